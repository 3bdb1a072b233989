#include "core/ground/first_turn.hpp"

#include <tuple>

#include "core/ground/viewpoint.hpp"

namespace campwatch {

// A near corner soon sets a length to beat. Any better one lies in an ellipse, whose foci are the walker and the goal.
std::optional<std::uint32_t> first_turn(const Terrain& terrain, const Chart& chart, const Search& search,
                                        const Walker& walker, double bound) {
    const Vec2 from = walker.position;
    const Vec2 goal = search.reached[0].position;
    const Vec2 ahead = direction_to(from, goal);
    const Floats goal_x = in_every_lane(goal.x - from.x);
    const Floats goal_y = in_every_lane(goal.y - from.y);
    const Floats right_x = in_every_lane(ahead.y);
    const Floats right_y = in_every_lane(-ahead.x);
    const Floats straight_squared = in_every_lane(distance_squared(from, goal));
    // No way through a box is shorter than either of these.
    const auto least_way = [&](const FourBoxes& boxes) {
        const Floats aside = at_least_zero(gaps_along(boxes, right_x, right_y));
        const Floats by_swerving = square_roots(straight_squared + (4.0F * aside * aside));
        const Floats by_gaps = square_roots(gaps_squared(boxes)) + square_roots(gaps_squared(boxes, goal_x, goal_y));
        return by_swerving < by_gaps ? by_gaps : by_swerving;
    };
    double shortest = bound;
    std::uint32_t best = UINT32_MAX;
    Viewpoint view(terrain, chart, walker);
    view.look_outward(least_way, shortest, [&](std::uint32_t corner) {
        const Vec2 position = chart.corners[corner].position;
        const double total = search.offers[corner] + distance(from, position);
        if (total <= shortest && std::tie(total, corner) < std::tie(shortest, best) && search.places[corner] != 0 &&
            view.can_reach(position)) {
            shortest = total;
            best = corner;
        }
    });
    return best != UINT32_MAX ? std::optional(search.places[best]) : std::nullopt;
}

}  // namespace campwatch
