#include "core/geometry/zone.hpp"

#include <algorithm>
#include <limits>

#include "core/geometry/shape.hpp"

namespace campwatch {

bool zone_holds(const Zone& zone, Vec2 point) {
    return zone.outline.empty() ? distance(zone.centre, point) <= zone.radius : inside_outline(zone.outline, point);
}

Vec2 nearest_in_zone(const Zone& zone, Vec2 position, double body_radius) {
    if (zone.outline.empty()) {
        const double room = std::max(0.0, zone.radius - body_radius);
        const double out = distance(zone.centre, position);
        return out <= room ? position : zone.centre + ((position - zone.centre) * (room / out));
    }
    if (inside_outline(zone.outline, position)) {
        return position;
    }
    Vec2 nearest = position;
    double least = std::numeric_limits<double>::infinity();
    Vec2 start = zone.outline.back();
    for (const Vec2 end : zone.outline) {
        const Vec2 edge = end - start;
        const double along = edge == Vec2{0.0, 0.0} ? 0.0 : dot(position - start, edge) / length_squared(edge);
        const Vec2 foot = start + (edge * std::clamp(along, 0.0, 1.0));
        if (const double apart = distance_squared(position, foot); apart < least) {
            least = apart;
            nearest = foot;
        }
        start = end;
    }
    return nearest;
}

Vec2 point_inside(const Zone& zone) {
    const std::vector<Vec2>& corners = zone.outline;
    if (corners.empty()) {
        return zone.centre;
    }
    Vec2 middle{0.0, 0.0};
    for (const Vec2 corner : corners) {
        middle += corner / static_cast<double>(corners.size());
    }
    // A concave outline may not hold the mean of its corners, but some three in a row enclose only its inside.
    for (std::size_t first = 0; first < corners.size() && !inside_outline(corners, middle); ++first) {
        middle = (corners[first] + corners[(first + 1) % corners.size()] + corners[(first + 2) % corners.size()]) / 3.0;
    }
    return middle;
}

}  // namespace campwatch
