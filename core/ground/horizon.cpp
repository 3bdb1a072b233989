#include "core/ground/horizon.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/math/lanes.hpp"

namespace campwatch {
namespace {

constexpr float whole_turn = horizon_slices;
constexpr float quarter_turn = whole_turn / 4.0F;
constexpr float blur = 0.001F;  // of a slice; far more than floats are out by

// Measured in slices along a diamond, which orders directions as their angles do and needs no trigonometry. They grow
// anticlockwise, and start well above 0 so that truncating one rounds it down.
Floats bearings_of(Floats x, Floats y) {
    const Floats rise = y / (magnitudes(x) + magnitudes(y)) * quarter_turn;
    return (x < 0.0F ? (whole_turn / 2.0F) - rise : rise) + (2.0F * whole_turn);
}

Floats floats_of(double first, double second, double third, double fourth) {
    return Floats{static_cast<float>(first), static_cast<float>(second), static_cast<float>(third),
                  static_cast<float>(fourth)};
}

std::size_t slice_at(std::int32_t bearing) { return static_cast<std::size_t>(bearing) % horizon_slices; }

}  // namespace

Horizon::Horizon(const Walker& of_walker) : walker(of_walker) {
    least_depth_squared = std::numeric_limits<float>::infinity();
    depths_squared.fill(least_depth_squared);
}

// The shadow lies between the outer tangents to its two ends, beyond the farther end.
void cast_shadow(Horizon& horizon, const Edge& edge) {
    constexpr double leeway = 1e-4;  // so that a line which only grazes it stays open
    const double reach = horizon.walker.radius + edge.thickness - leeway;
    Vec2 right = edge.start - horizon.walker.position;
    Vec2 left = edge.end - horizon.walker.position;
    if (cross(right, left) < 0.0) {
        std::swap(right, left);
    }
    if ((horizon.walker.swims && edge.obstacle == shore) || reach <= 0.0 ||
        std::min(length_squared(right), length_squared(left)) <= reach * reach) {
        return;
    }
    const auto depth_squared = static_cast<float>(std::max(length_squared(right), length_squared(left)) * 1.001);
    right = to_world({reach, std::sqrt(length_squared(right) - (reach * reach))}, right);
    left = to_world({-reach, std::sqrt(length_squared(left) - (reach * reach))}, left);
    const Floats ends = bearings_of(floats_of(right.x, left.x, 1.0, 1.0), floats_of(right.y, left.y, 1.0, 1.0));
    const float last = ends[1] < ends[0] - blur ? ends[1] + whole_turn : ends[1];
    horizon.least_depth_squared = std::min(horizon.least_depth_squared, depth_squared);
    const auto end = static_cast<std::int32_t>(last - blur);
    for (std::int32_t bearing = static_cast<std::int32_t>(ends[0] + blur) + 1; bearing < end; ++bearing) {
        float& depth = horizon.depths_squared[slice_at(bearing)];
        depth = depth < depth_squared ? depth : depth_squared;
    }
}

bool is_hidden(const Horizon& horizon, Vec2 point) {
    const Vec2 offset = point - horizon.walker.position;
    const auto apart_squared = static_cast<float>(length_squared(offset));
    if (apart_squared <= horizon.least_depth_squared) {
        return false;
    }
    const float bearing = bearings_of(in_every_lane(offset.x), in_every_lane(offset.y))[0];
    return horizon.depths_squared[slice_at(static_cast<std::int32_t>(bearing))] < apart_squared;
}

bool is_hidden(const Horizon& horizon, const FourBoxes& boxes, int lane, float apart_squared) {
    if (apart_squared <= horizon.least_depth_squared) {
        return false;
    }
    Floats corners = bearings_of(boxes.x[lane] + (Floats{-1, -1, 1, 1} * boxes.half_x[lane]),
                                 boxes.y[lane] + (Floats{-1, 1, -1, 1} * boxes.half_y[lane]));
    // Seen from outside, a box spans less than half a turn. A wider span has crossed the place where bearings wrap.
    const Floats half_a_turn_back = largest_of(corners) - (whole_turn / 2.0F);
    corners = corners < half_a_turn_back ? corners + whole_turn : corners;
    const float first = -largest_of(-corners)[0];
    const float last = largest_of(corners)[0];
    // Too near half a turn to tell which half.
    if (last - first > (whole_turn / 2.0F) - 1.0F) {
        return false;
    }
    for (auto bearing = static_cast<std::int32_t>(first); bearing <= static_cast<std::int32_t>(last); ++bearing) {
        if (horizon.depths_squared[slice_at(bearing)] >= apart_squared) {
            return false;
        }
    }
    return true;
}

}  // namespace campwatch
