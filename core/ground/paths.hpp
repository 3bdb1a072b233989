#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/ground/frontier.hpp"
#include "core/ground/terrain.hpp"
#include "core/math/ticks.hpp"

// Shortest paths over the corners of the obstacles. A search spreads out from its goal, so all who go there share it.
namespace campwatch {

inline constexpr std::size_t most_searches = 32;             // for different goals or sizes of body, on one tick
inline constexpr std::size_t most_searched_corners = 16384;  // by one search, nearest to its goal first
inline constexpr double far_walk = 25.0;  // metres, from which a goal's small moves hardly bend the way

inline constexpr double at_waypoint = 0.2;  // metres

// A place just outside a bend, where a path can turn.
struct Corner {
    Vec2 position{0.0, 0.0};
    Vec2 normal = forward;
    double slack = 0.0;  // the sine of the widest angle that a tangent there makes with the bend
};

// A corner that a path can go on to.
struct CornerLink {
    double length = 0.0;
    std::uint32_t corner = 0;
};

// One corner's stretch of `Chart::links`.
struct LinkRun {
    static constexpr std::uint32_t unknown = UINT32_MAX;
    std::uint32_t first = unknown;
    std::uint32_t count = 0;
};

// The corners for bodies of one size.
struct Chart {
    double radius = 0.0;
    bool swims = false;
    std::vector<Corner> corners;
    std::vector<std::uint32_t> first_corners;  // of each bend, and then the end
    double stand_off = 0.0;                    // the farthest that a corner is from its obstacle
    std::vector<CornerLink> links;
    std::vector<LinkRun> link_runs;  // beside `corners`; each is found when first needed
};

// A corner whose shortest way to the goal is known.
struct Reached {
    double cost = 0.0;
    std::uint32_t next = 0;  // index into `Search::reached`
    Vec2 position{0.0, 0.0};
};

// Dijkstra's search, taken only as far as it has been asked.
struct Search {
    double radius = 0.0;
    bool swims = false;
    Vec2 goal{0.0, 0.0};
    Tick used_at = long_ago;
    double offered_within = 0.0;   // corners this near have been offered the straight way; 0 before it spreads
    std::vector<Reached> reached;  // by cost. The first is the goal, or the nearest place to it with room
    Frontier frontier;
    std::vector<double> offers;         // the best for each corner
    std::vector<std::uint32_t> places;  // of each corner in `reached`; 0 until it is there
};

// Work that is kept for one terrain. No answer depends on what it holds.
struct PathFinder {
    std::vector<Chart> charts;
    std::vector<Search> searches;
};

enum class Way : std::uint8_t {
    Straight,
    Detour,
    None,  // or it is as near as it can get
};

// What a walker remembers of its way.
struct Route {
    Way way = Way::Straight;
    std::int8_t side = 0;  // by which it is passing a disc: 1 for its right, -1 for its left
    Tick planned_at = long_ago;
    Vec2 goal{0.0, 0.0};
    Vec2 waypoint{0.0, 0.0};
};

// None if the tick has no search left for it.
std::optional<Route> plan_route(PathFinder& finder, const Terrain& terrain, const Walker& walker, Vec2 goal, Tick now);

// With no search left for it, it goes on as before and asks again on the next tick.
void replan_route(PathFinder& finder, const Terrain& terrain, const Walker& walker, Vec2 goal, Tick now, Route& route);

// Whether a goal has moved so far that the way there may be another.
[[gnu::always_inline]] inline bool has_jumped(Vec2 walker, Vec2 old_goal, Vec2 goal) {
    constexpr double least_jump = 2.0;
    if (distance_squared(goal, old_goal) <= least_jump * least_jump) [[likely]] {
        return false;
    }
    const double apart = distance(walker, goal);
    return distance(goal, old_goal) > (apart > far_walk ? apart / 4.0 : least_jump);
}

// The point to head for, which is the goal unless the way is a detour. It plans afresh when `due`, at a waypoint, and
// for a goal that has jumped.
[[gnu::always_inline]] inline Vec2 follow_route(PathFinder& finder, const Terrain& terrain, const Walker& walker,
                                                Vec2 goal, Tick now, bool due, Route& route) {
    constexpr Tick stale = ticks_per_second;
    if (due || now - route.planned_at > stale || has_jumped(walker.position, route.goal, goal) ||
        (distance(walker.position, route.waypoint) <= at_waypoint && route.way == Way::Detour)) {
        replan_route(finder, terrain, {walker.position, walker.radius, walker.swims}, goal, now, route);
    }
    return route.way == Way::Detour ? route.waypoint : goal;
}

// Discs come and go, so no search knows of them. On its way to `waypoint` it makes for the shorter open way round the
// first that it would meet, and keeps to that side. One that covers the goal is walked up to.
Vec2 way_round(const Terrain& terrain, std::span<const Disc> discs, const Walker& walker, Vec2 waypoint, Vec2 goal,
               Route& route);

// The whole path from the walker on, or nothing if there is none.
void trace_path(PathFinder& finder, const Terrain& terrain, const Walker& walker, Vec2 goal, std::vector<Vec2>& path);

}  // namespace campwatch
