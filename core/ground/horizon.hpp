#pragma once

#include <array>

#include "core/ground/terrain.hpp"

// What the edges round a walker are sure to keep it from walking straight to. It errs only toward calling a place open.
namespace campwatch {

inline constexpr std::int32_t horizon_slices = 128;

struct Horizon {
    explicit Horizon(const Walker& of_walker);

    Walker walker;
    float least_depth_squared = 0.0F;
    std::array<float, horizon_slices> depths_squared{};  // in each slice of the compass, all that is farther is hidden
};

void cast_shadow(Horizon& horizon, const Edge& edge);

bool is_hidden(const Horizon& horizon, Vec2 point);

// For one lane of boxes that have the walker as their origin, and that one's `gaps_squared`.
bool is_hidden(const Horizon& horizon, const FourBoxes& boxes, int lane, float apart_squared);

}  // namespace campwatch
