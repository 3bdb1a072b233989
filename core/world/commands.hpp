#pragma once

#include "core/world/stage.hpp"

namespace campwatch {

// Uses whatever is in range of the character.
void interact(Stage& stage);

// Runs the steps of the scenario's script that have come due.
void run_script(World& world, Events& events);

}  // namespace campwatch
