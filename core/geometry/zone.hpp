#pragma once

#include <vector>

#include "core/math/vec2.hpp"

namespace campwatch {

// A piece of ground: its outline if it has one, and otherwise a circle.
struct Zone {
    Vec2 centre{0.0, 0.0};
    double radius = 0.0;
    std::vector<Vec2> outline;
};

bool zone_holds(const Zone& zone, Vec2 point);

// The nearest place inside for a body. A circle holds all of the body, and an outline its centre.
Vec2 nearest_in_zone(const Zone& zone, Vec2 position, double body_radius);

// A point well inside it.
Vec2 point_inside(const Zone& zone);

}  // namespace campwatch
