#pragma once

#include "core/puzzle/puzzles.hpp"

// What the step does to monuments alone. Use `puzzles.hpp` from outside.
namespace campwatch {

void hit_monuments(const Context& context, Puzzles& puzzles, const Hit& hit);

// Returns whether any of them is still lit or holds an aura.
bool settle_monuments(const Context& context, LivePuzzle& live);

}  // namespace campwatch
