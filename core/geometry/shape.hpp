#pragma once

#include <cstdint>
#include <span>

#include "core/math/vec2.hpp"

namespace campwatch {

// `Single` has no geometry: it stands for a hit on one named target.
enum class ShapeKind : std::uint8_t { Single, Circle, Rectangle };

// A hitbox as if it faced +y. A rectangle starts at its centre and reaches only forward.
struct Shape {
    ShapeKind kind = ShapeKind::Single;
    double radius = 0.0;
    double fan_degrees = 360.0;  // the whole opening; 0 is a line
    double width = 0.0;
    double length = 0.0;
    Vec2 offset{0.0, 0.0};  // to the right and ahead
    double hole = 0.0;      // the radius of what a ring leaves out

    bool operator==(const Shape&) const = default;
};

inline Shape circle(double radius, double fan_degrees = 360.0) {
    return {.kind = ShapeKind::Circle, .radius = radius, .fan_degrees = fan_degrees};
}
inline Shape rectangle(double width, double length) {
    return {.kind = ShapeKind::Rectangle, .width = width, .length = length};
}

// A shape laid on the ground. `facing` is a unit vector.
struct Area {
    Shape shape;
    Vec2 origin{0.0, 0.0};
    Vec2 facing = forward;
};

inline Vec2 centre_of(const Area& area) { return area.origin + to_world(area.shape.offset, area.facing); }

// How far from its centre a shape extends.
double extent_of(const Shape& shape);

// From `point` to the nearest part of the filled area; 0 inside it.
double distance_to(const Area& area, Vec2 point);

// Whether the area overlaps a round hurtbox. Touching counts.
bool touches(const Area& area, Vec2 centre, double radius);

// The same for many questions of one area, which share the trigonometry of a fan.
Vec2 right_edge_of(const Shape& shape);
bool touches(const Area& area, Vec2 right_edge, Vec2 centre, double radius);

// Whether the area holds a target's centre, which is how fields and other detection areas judge.
inline bool detects(const Area& area, Vec2 centre) { return touches(area, centre, 0.0); }

Vec2 nearest_on_segment(Vec2 point, Vec2 start, Vec2 end);
double distance_to_segment(Vec2 point, Vec2 start, Vec2 end);

// An outline is a closed polygon, in either winding.
bool inside_outline(std::span<const Vec2> outline, Vec2 point);

// 0 inside it.
double distance_to_outline(std::span<const Vec2> outline, Vec2 point);
bool is_near_outline(std::span<const Vec2> outline, Vec2 point, double range);  // that distance is at most `range`

}  // namespace campwatch
