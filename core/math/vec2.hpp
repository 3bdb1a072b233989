#pragma once

#include <cmath>
#include <glm/vec2.hpp>

namespace campwatch {

// A point or direction on the ground, in metres. Angles run clockwise from +y.
using Vec2 = glm::dvec2;

inline constexpr Vec2 forward{0.0, 1.0};

inline double dot(Vec2 a, Vec2 b) { return (a.x * b.x) + (a.y * b.y); }
inline double length_squared(Vec2 v) { return dot(v, v); }
inline double length(Vec2 v) { return std::sqrt(length_squared(v)); }
inline double distance_squared(Vec2 a, Vec2 b) { return length_squared(b - a); }
inline double distance(Vec2 a, Vec2 b) { return length(b - a); }

// The unit vector from `from` to `to`, or `fallback` when they coincide.
inline Vec2 direction_to(Vec2 from, Vec2 to, Vec2 fallback = forward) {
    const Vec2 offset = to - from;
    const double gap = length(offset);
    return gap > 0.0 ? offset / gap : fallback;
}

// `local.x` to the right and `local.y` ahead of a unit `facing`, in world axes.
inline Vec2 to_world(Vec2 local, Vec2 facing) {
    return {(local.x * facing.y) + (local.y * facing.x), (local.y * facing.y) - (local.x * facing.x)};
}

// The inverse of `to_world`.
inline Vec2 to_local(Vec2 offset, Vec2 facing) {
    return {(offset.x * facing.y) - (offset.y * facing.x), dot(offset, facing)};
}

}  // namespace campwatch
