#pragma once

#include "core/math/lanes.hpp"
#include "core/math/vec2.hpp"

namespace campwatch {

// A box in each lane, with its sides along the axes. They only rule things out, so floats will do if they are made a
// little too large.
struct FourBoxes {
    Floats x{};  // of the centre
    Floats y{};
    Floats half_x{};  // of the size
    Floats half_y{};
};

// The same boxes with a place as their origin, and grown by so much on each side.
struct BoxView {
    BoxView(Vec2 origin, Vec2 growth)
        : x(in_every_lane(origin.x)),
          y(in_every_lane(origin.y)),
          growth_x(in_every_lane(growth.x)),
          growth_y(in_every_lane(growth.y)) {}

    FourBoxes operator()(const FourBoxes& boxes) const {
        return {boxes.x - x, boxes.y - y, boxes.half_x + growth_x, boxes.half_y + growth_y};
    }

    Floats x;
    Floats y;
    Floats growth_x;
    Floats growth_y;
};

inline Floats at_least_zero(Floats lanes) { return lanes < 0.0F ? Floats{} : lanes; }

// From a point to the nearest part of each.
inline Floats gaps_squared(const FourBoxes& boxes, Floats x = {}, Floats y = {}) {
    const Floats beyond_x = at_least_zero(magnitudes(boxes.x - x) - boxes.half_x);
    const Floats beyond_y = at_least_zero(magnitudes(boxes.y - y) - boxes.half_y);
    return (beyond_x * beyond_x) + (beyond_y * beyond_y);
}

// From the origin along one axis alone, times that axis's length. It is below 0 where they overlap.
inline Floats gaps_along(const FourBoxes& boxes, Floats axis_x, Floats axis_y) {
    return magnitudes((axis_x * boxes.x) + (axis_y * boxes.y)) -
           ((magnitudes(axis_x) * boxes.half_x) + (magnitudes(axis_y) * boxes.half_y));
}

}  // namespace campwatch
