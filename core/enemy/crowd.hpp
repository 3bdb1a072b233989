#pragma once

#include <optional>

#include "core/enemy/enemies.hpp"
#include "core/enemy/targets.hpp"

// Overlap is prevented rather than repaired: in one tick no body closes more than half its gap to any neighbour, so
// two that both move can at most touch. What a neighbour forbids of a step is slid along it.
namespace campwatch {

// What is left of the character's step among the enemies. Call it before they move.
Vec2 step_among_enemies(const Enemies& enemies, const Rules& rules, const Target& character, Vec2 step);

// Takes the strides that the behaviours asked for, as far as the neighbours and the character allow.
void move_enemies(Enemies& enemies, const Rules& rules, const std::optional<Target>& character);

}  // namespace campwatch
