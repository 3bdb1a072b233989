#pragma once

#include <optional>

#include "core/world/stage.hpp"

namespace campwatch {

// Notes a dead enemy's defeat, scatters its drops and gives its EXP. The body is the caller's to remove.
void record_defeat(Stage& stage, Row row);

// Does that for every body whose death has passed on this tick, and removes them.
void remove_defeated(Stage& stage);

// Puts the drops near the character in the bag.
void pick_up_drops(Stage& stage);

// Claims a blossom in range, and says whether there was one.
bool claim_blossom(Stage& stage);

// The nearest drop or blossom on land.
std::optional<Chore> nearest_loot(const World& world, Vec2 position);

}  // namespace campwatch
