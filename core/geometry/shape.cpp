#include "core/geometry/shape.hpp"

#include <algorithm>
#include <limits>

#include "core/math/trig.hpp"

namespace campwatch {
namespace {

// Lets a point that is on an edge on paper stay on it after turning.
constexpr double edge_tolerance = 1e-9;

// `point` is in the shape's own axes, mirrored to its right half.
double distance_to_fan(const Shape& fan, const Vec2* right_edge, Vec2 point, double far_enough) {
    const double apart = length(point);
    const double past_rim = std::max({0.0, apart - fan.radius, fan.hole - apart});
    if (fan.fan_degrees >= 360.0 || past_rim > far_enough) {
        return past_rim;
    }
    const Vec2 edge = right_edge != nullptr ? *right_edge : right_edge_of(fan);
    const bool within_opening = to_local(point, edge).x < 0.0;
    return within_opening ? past_rim : distance_to_segment(point, edge * fan.hole, edge * fan.radius);
}

double distance_to_box(const Shape& box, Vec2 point) {
    return length({std::max(0.0, point.x - (box.width / 2.0)), std::max({0.0, -point.y, point.y - box.length})});
}

// Past `far_enough` the answer may be short, which spares most fans their trigonometry.
double distance_to_shape(const Area& area, const Vec2* right_edge, Vec2 point, double far_enough) {
    Vec2 local = to_local(point - area.origin, area.facing) - area.shape.offset;
    local.x = std::abs(local.x);
    return area.shape.kind == ShapeKind::Rectangle ? distance_to_box(area.shape, local)
                                                   : distance_to_fan(area.shape, right_edge, local, far_enough);
}

Vec2 corner_after(std::span<const Vec2> outline, std::size_t corner) {
    return outline[corner + 1 < outline.size() ? corner + 1 : 0];
}

}  // namespace

double extent_of(const Shape& shape) {
    return shape.kind == ShapeKind::Rectangle ? length({shape.width / 2.0, shape.length}) : shape.radius;
}

double distance_to(const Area& area, Vec2 point) {
    return distance_to_shape(area, nullptr, point, std::numeric_limits<double>::infinity());
}

bool touches(const Area& area, Vec2 centre, double radius) {
    return distance_to_shape(area, nullptr, centre, radius + edge_tolerance) <= radius + edge_tolerance;
}

Vec2 right_edge_of(const Shape& shape) {
    return direction_at(shape.fan_degrees < 360.0 ? shape.fan_degrees / 2.0 : 0.0);
}

bool touches(const Area& area, Vec2 right_edge, Vec2 centre, double radius) {
    return distance_to_shape(area, &right_edge, centre, radius + edge_tolerance) <= radius + edge_tolerance;
}

Vec2 nearest_on_segment(Vec2 point, Vec2 start, Vec2 end) {
    const Vec2 span = end - start;
    const double span_squared = length_squared(span);
    const double along = span_squared > 0.0 ? std::clamp(dot(point - start, span) / span_squared, 0.0, 1.0) : 0.0;
    return start + (span * along);
}

double distance_to_segment(Vec2 point, Vec2 start, Vec2 end) {
    return distance(point, nearest_on_segment(point, start, end));
}

bool inside_outline(std::span<const Vec2> outline, Vec2 point) {
    bool inside = false;
    for (std::size_t corner = 0; corner < outline.size(); ++corner) {
        const Vec2 a = outline[corner];
        const Vec2 b = corner_after(outline, corner);
        if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + ((point.y - a.y) / (b.y - a.y) * (b.x - a.x))) {
            inside = !inside;
        }
    }
    return inside;
}

double distance_to_outline(std::span<const Vec2> outline, Vec2 point) {
    if (inside_outline(outline, point)) {
        return 0.0;
    }
    double nearest = std::numeric_limits<double>::max();
    for (std::size_t corner = 0; corner < outline.size(); ++corner) {
        nearest = std::min(nearest, distance_to_segment(point, outline[corner], corner_after(outline, corner)));
    }
    return nearest;
}

bool is_near_outline(std::span<const Vec2> outline, Vec2 point, double range) {
    // Most are far off, with every corner past the same side of a square round the point.
    const double half_side = range + edge_tolerance;
    unsigned sides_passed = 0b1111;
    for (const Vec2 corner : outline) {
        const Vec2 offset = corner - point;
        sides_passed &= (offset.x > half_side ? 1U : 0U) | (offset.x < -half_side ? 2U : 0U) |
                        (offset.y > half_side ? 4U : 0U) | (offset.y < -half_side ? 8U : 0U);
        if (sides_passed == 0) {
            return distance_to_outline(outline, point) <= range;
        }
    }
    return false;
}

}  // namespace campwatch
