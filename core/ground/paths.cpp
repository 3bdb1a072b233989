#include "core/ground/paths.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

#include "core/geometry/shape.hpp"
#include "core/ground/first_turn.hpp"
#include "core/ground/viewpoint.hpp"
#include "core/math/trig.hpp"

namespace campwatch {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

// Bodies share a chart by their radius, rounded up to 5 cm.
double charted_radius(double radius) { return std::max(1.0, std::ceil((radius * 20.0) - 1e-6)) / 20.0; }

// The corners of a polygon round the bend, which stands off it by no more than about 10 cm.
void add_corners(Chart& chart, const Terrain& terrain, const Bend& bend) {
    constexpr double clearance = 0.01;
    const double radius = bend.thickness + chart.radius + clearance;
    const double in_a_turn = std::clamp(std::ceil(7.0 * std::sqrt(radius)), 8.0, 32.0);
    const auto count = static_cast<int>(std::max(1.0, std::ceil((in_a_turn * bend.degrees / 360.0) - 1e-6)));
    const double degrees = bend.degrees / count;
    const Vec2 half = direction_at(degrees / 2.0);
    chart.stand_off = std::max(chart.stand_off, (radius / half.y) - bend.thickness + clearance);
    for (int index = 0; index < count; ++index) {
        const Vec2 normal = to_world(direction_at(-degrees * (index + 0.5)), bend.first_normal);
        const Vec2 position = bend.point + (normal * (radius / half.y));
        if (has_room(terrain, {position, chart.radius, chart.swims})) {
            chart.corners.push_back({.position = position, .normal = normal, .slack = half.x + 1e-6});
        }
    }
}

Chart& chart_for(PathFinder& finder, const Terrain& terrain, const Search& search) {
    for (Chart& chart : finder.charts) {
        if (chart.radius == search.radius && chart.swims == search.swims) {
            return chart;
        }
    }
    if (finder.charts.size() == most_searches) {
        finder.charts.erase(finder.charts.begin());
    }
    Chart& chart = finder.charts.emplace_back(search.radius, search.swims);
    chart.first_corners.push_back(0);
    for (const Bend& bend : terrain.bends) {
        if (!bend.on_shore || !chart.swims) {
            add_corners(chart, terrain, bend);
        }
        chart.first_corners.push_back(static_cast<std::uint32_t>(chart.corners.size()));
    }
    chart.link_runs.resize(chart.corners.size());
    return chart;
}

bool is_tangent(const Corner& corner, Vec2 span) {
    const double outward = dot(span, corner.normal);
    return outward * outward <= corner.slack * corner.slack * length_squared(span);
}

// A shortest path is tangent to each bend that it turns at, which rules out most pairs before any edge is looked at.
[[gnu::noinline]] void find_links(Chart& chart, const Terrain& terrain, std::uint32_t index) {
    const Corner& corner = chart.corners[index];
    const auto off_the_tangents = [&](const FourBoxes& boxes) {
        const Floats far_x = magnitudes(boxes.x) + boxes.half_x;
        const Floats far_y = magnitudes(boxes.y) + boxes.half_y;
        return gaps_along(boxes, in_every_lane(corner.normal.x), in_every_lane(corner.normal.y)) -
               (in_every_lane(corner.slack) * square_roots((far_x * far_x) + (far_y * far_y)));
    };
    LinkRun& run = chart.link_runs[index];
    run.first = static_cast<std::uint32_t>(chart.links.size());
    Viewpoint view(terrain, chart, {corner.position, chart.radius, chart.swims});
    view.look_outward(off_the_tangents, 0.0, [&](std::uint32_t other) {
        const Corner& far = chart.corners[other];
        const Vec2 span = far.position - corner.position;
        if (other != index && is_tangent(corner, span) && is_tangent(far, span) && view.can_reach(far.position)) {
            chart.links.push_back({length(span), other});
            ++run.count;
        }
    });
}

std::span<const CornerLink> links_of(Chart& chart, const Terrain& terrain, std::uint32_t corner) {
    const LinkRun& run = chart.link_runs[corner];
    if (run.first == LinkRun::unknown) {
        find_links(chart, terrain, corner);
    }
    return std::span(chart.links).subspan(run.first, run.count);
}

// In place of the corner's best so far, which must not have been reached.
void put_offer(Search& search, CornerOffer offer) {
    if (std::exchange(search.offers[offer.corner], offer.cost) == endless) {
        add_offer(search.frontier, offer);
    } else {
        better_offer(search.frontier, offer);
    }
}

// To the corners that see the goal, in rings that double, so that a short path does not pay for a large map. The
// straight way wins a tie, so the size of the rings decides nothing.
void offer_straight_ways(Search& search, const Chart& chart, const Terrain& terrain, double range) {
    if (search.offered_within == 0.0) {
        search.offers.assign(chart.corners.size(), endless);
        search.places.assign(chart.corners.size(), 0);
        search.frontier.heap.clear();
        search.frontier.slots.resize(chart.corners.size());
    }
    const Vec2 goal = search.reached[0].position;
    const double inner = std::exchange(search.offered_within, endless);
    Viewpoint view(terrain, chart, {goal, chart.radius, chart.swims});
    const auto offer_to = [&](std::uint32_t corner) {
        const Vec2 position = chart.corners[corner].position;
        if (const double apart = distance(position, goal); apart >= range) {
            search.offered_within = range;
        } else if (apart >= inner && apart <= search.offers[corner] && search.places[corner] == 0 &&
                   view.can_reach(position)) {
            put_offer(search, {apart, corner, 0});
        }
    };
    if (view.look_outward([](const FourBoxes& boxes) { return square_roots(gaps_squared(boxes)); }, range, offer_to)) {
        search.offered_within = range;
    }
}

bool is_full(const Search& search) { return search.reached.size() > most_searched_corners; }

bool is_spent(const Search& search) {
    return is_full(search) || (search.frontier.heap.empty() && search.offered_within == endless);
}

void spread(Search& search, Chart& chart, const Terrain& terrain, double most_cost) {
    if (search.offered_within <= most_cost) {
        offer_straight_ways(search, chart, terrain, 2.0 * most_cost);
    }
    const std::vector<CornerOffer>& heap = search.frontier.heap;
    const std::span<const double> offers = search.offers;
    while (!is_full(search) && !heap.empty() && heap.front().cost <= most_cost) {
        const CornerOffer best = take_cheapest(search.frontier);
        const auto place = static_cast<std::uint32_t>(search.reached.size());
        search.reached.push_back({best.cost, best.next, chart.corners[best.corner].position});
        search.places[best.corner] = place;
        for (const CornerLink& link : links_of(chart, terrain, best.corner)) {
            if (const double cost = best.cost + link.length; cost < offers[link.corner]) {
                put_offer(search, {cost, link.corner, place});
            }
        }
    }
}

// None that was used on this tick makes way, so whether there is room does not depend on earlier ticks.
Search* search_for(PathFinder& finder, const Terrain& terrain, const Walker& walker, Vec2 goal, Tick now) {
    const double radius = charted_radius(walker.radius);
    auto search = std::ranges::find_if(finder.searches, [&](const Search& old) {
        return old.goal == goal && old.radius == radius && old.swims == walker.swims && !old.reached.empty();
    });
    if (search == finder.searches.end()) {
        finder.searches.resize(most_searches);
        search = std::ranges::min_element(finder.searches, {}, &Search::used_at);
        if (search->used_at == now) {
            return nullptr;
        }
        search->radius = radius;
        search->swims = walker.swims;
        search->goal = goal;
        search->offered_within = 0.0;
        search->reached.assign(1, {.position = free_spot(terrain, {goal, radius, walker.swims})});
    }
    search->used_at = now;
    return &*search;
}

// A body that has been pressed into something plans from the nearest place with room.
Walker unwedged(const Terrain& terrain, Walker walker) {
    if (!can_walk_straight(terrain, walker, walker.position)) {
        walker.position = free_spot(terrain, walker);
    }
    return walker;
}

// For a body that cannot walk straight to the goal: the place in `reached` through which its way is shortest. It looks
// within an ellipse that widens.
std::optional<std::uint32_t> first_stop(PathFinder& finder, const Terrain& terrain, Search& search,
                                        const Walker& body) {
    const Walker walker = unwedged(terrain, body);
    const Vec2 end = search.reached[0].position;
    if ((walker.position != body.position || end != search.goal) && can_walk_straight(terrain, walker, end)) {
        return 0;
    }
    Chart& chart = chart_for(finder, terrain, search);
    const double straight = distance(walker.position, end);
    constexpr double usual_detour = 0.06;
    for (double extra = 1.0 + (usual_detour * straight);; extra *= 3.0) {
        const double bound = straight + extra;
        spread(search, chart, terrain, bound);
        // No way through a corner that has been reached is longer than twice its cost more than the straight one.
        const bool last = is_spent(search) && extra > 2.0 * search.reached.back().cost;
        if (const auto stop = first_turn(terrain, chart, search, walker, bound); stop || last) {
            return stop;
        }
    }
}

// The point beside a disc on the walker's right, or for -1 its left. Discs that leave no gap count as one.
Vec2 flank_of(std::span<const Disc> discs, const Disc& first, const Walker& walker, double side) {
    const auto beside = [&](const Disc& disc) {
        return disc.centre +
               to_world({side * (disc.radius + walker.radius), 0.0}, direction_to(walker.position, disc.centre));
    };
    const Disc* outer = &first;
    for (std::size_t pass = 1; pass < discs.size(); ++pass) {
        for (const Disc& disc : discs) {
            const Vec2 heading = direction_to(walker.position, beside(*outer));
            if (&disc != outer &&
                covers({outer->centre, outer->radius + disc.radius + (2.0 * walker.radius)}, disc.centre) &&
                side * to_local(beside(disc) - walker.position, heading).x > 0.0) {
                outer = &disc;
            }
        }
    }
    return beside(*outer);
}

}  // namespace

std::optional<Route> plan_route(PathFinder& finder, const Terrain& terrain, const Walker& walker, Vec2 goal, Tick now) {
    Route route{.planned_at = now, .goal = goal, .waypoint = goal};
    if (can_walk_straight(terrain, walker, goal)) {
        return route;
    }
    Search* search = search_for(finder, terrain, walker, goal, now);
    if (search == nullptr) {
        return std::nullopt;
    }
    std::optional<std::uint32_t> stop = first_stop(finder, terrain, *search, walker);
    while (stop && distance(walker.position, search->reached[*stop].position) <= at_waypoint) {
        stop = *stop == 0 ? std::nullopt : std::optional(search->reached[*stop].next);
    }
    route.way = stop ? Way::Detour : Way::None;
    route.waypoint = stop ? search->reached[*stop].position : goal;
    return route;
}

void replan_route(PathFinder& finder, const Terrain& terrain, const Walker& walker, Vec2 goal, Tick now, Route& route) {
    const Route old = route;
    route = plan_route(finder, terrain, walker, goal, now)
                .value_or(Route{
                    .way = old.way == Way::None ? Way::Straight : old.way, .goal = goal, .waypoint = old.waypoint});
    route.side = old.side;
}

Vec2 way_round(const Terrain& terrain, std::span<const Disc> discs, const Walker& walker, Vec2 waypoint, Vec2 goal,
               Route& route) {
    const Disc* first = nullptr;
    for (const Disc& disc : discs) {
        constexpr double graze = 0.01;
        const double room = std::min(
            {disc.radius + walker.radius, distance(disc.centre, walker.position), distance(disc.centre, goal)});
        if (distance_to_segment(disc.centre, walker.position, waypoint) < room - graze &&
            (first == nullptr || distance(walker.position, disc.centre) < distance(walker.position, first->centre))) {
            first = &disc;
        }
    }
    if (first == nullptr) {
        route.side = 0;
        return waypoint;
    }
    const auto cost = [&](std::int8_t side) {
        const Vec2 point = flank_of(discs, *first, walker, side);
        return std::tuple(!has_room(terrain, {point, walker.radius, walker.swims}), side != route.side,
                          distance(walker.position, point) + distance(point, waypoint));
    };
    route.side = std::ranges::min(std::array<std::int8_t, 2>{1, -1}, {}, cost);
    return flank_of(discs, *first, walker, route.side);
}

void trace_path(PathFinder& finder, const Terrain& terrain, const Walker& walker, Vec2 goal, std::vector<Vec2>& path) {
    path.clear();
    if (can_walk_straight(terrain, walker, goal)) {
        path.insert(path.end(), {walker.position, goal});
        return;
    }
    // Outside a world each question is a tick of its own.
    const auto latest = std::ranges::max_element(finder.searches, {}, &Search::used_at);
    Search& search =
        *search_for(finder, terrain, walker, goal, latest == finder.searches.end() ? 0 : latest->used_at + 1);
    std::optional<std::uint32_t> stop = first_stop(finder, terrain, search, walker);
    if (stop) {
        path.push_back(walker.position);
    }
    for (; stop; stop = *stop == 0 ? std::nullopt : std::optional(search.reached[*stop].next)) {
        path.push_back(search.reached[*stop].position);
    }
}

}  // namespace campwatch
