#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "core/enemy/enemies.hpp"

// Finds and measures the bodies that could limit a mover's step.
namespace campwatch {

inline constexpr std::size_t layer_count = std::tuple_size_v<decltype(BodyGrid::layers)>;

// A stretch of `EnemyScratch::near_places`.
struct NearPlaces {
    std::uint32_t first;
    std::uint32_t count;
};

// One body's step among its neighbours.
struct Squeeze {
    Vec2 position;
    Vec2 wanted;
    double radius;
    std::uint32_t index;
    // What follows from those.
    double stride;    // the length of the wanted step
    double reach;     // see `reach_of_step`
    std::uint32_t x;  // in grid units
    std::uint32_t y;
    std::uint32_t blocks_left;  // of the grid's bodies that it may still look at
    // What the survey finds.
    std::array<NearPlaces, layer_count> near;  // of its neighbours in each layer
    std::uint32_t first_block;                 // of its `Contacts`
    std::uint32_t blocks;
    float excess;  // of the wanted step over the room of the neighbour most in the way
    Vec2 escape;   // away from the bodies that it is already inside
    // The outcome.
    std::uint32_t blocker;  // that neighbour
    Vec2 step;
    double blocker_distance;  // to its centre, if it turned the step aside
};

// From a mover's centre to the edge of any neighbour that could limit a step of that length.
inline double reach_of_step(double radius, double stride, const CrowdRules& rules) {
    return radius + (2.0 * std::max(stride, rules.separation_speed * tick_seconds));
}

// Fills in all but the outcome of each, and `scratch.contacts` afresh, from `scratch.grid`.
void survey_neighbours(std::span<Squeeze> batch, const CrowdRules& rules, bool follows_order, EnemyScratch& scratch);

}  // namespace campwatch
