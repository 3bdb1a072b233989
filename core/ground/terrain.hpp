#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/geometry/zone.hpp"
#include "core/ground/four_boxes.hpp"
#include "core/ground/obstacle.hpp"
#include "core/math/small_list.hpp"

// Obstacles and shores as edges in a tree of boxes, and what they do to a body or a ray.
namespace campwatch {

inline constexpr std::uint32_t shore = UINT32_MAX;  // in place of an obstacle's index
inline constexpr std::uint32_t rim = shore - 1;     // likewise, for an arena's boundary, which has no height

inline constexpr std::uint32_t no_bend = UINT32_MAX;

// A segment with its obstacle on its left. A circle is one of no length, with a thickness.
struct Edge {
    Vec2 start{0.0, 0.0};
    Vec2 end{0.0, 0.0};
    double thickness = 0.0;
    double height = 0.0;
    std::uint32_t obstacle = shore;
    std::uint32_t bend = no_bend;  // the one at its start
};

// Above 0 if `b` points to the left of `a`.
inline double cross(Vec2 a, Vec2 b) { return (a.x * b.y) - (a.y * b.x); }

// Where an outline turns outward. Its normal swings anticlockwise through `degrees`.
struct Bend {
    Vec2 point{0.0, 0.0};
    Vec2 first_normal = forward;
    double degrees = 0.0;
    double thickness = 0.0;
    bool on_shore = false;
};

// Up to four branches of the tree, with a box round each.
struct EdgeNode {
    FourBoxes boxes;
    Floats heights{-1.0F, -1.0F, -1.0F, -1.0F};        // of the tallest edge in each; below 0 in an empty lane
    std::array<std::uint32_t, lane_count> children{};  // indices into `Terrain::nodes`, or a leaf's into `edges`
    bool is_leaf = false;
};

struct Terrain {
    std::vector<Edge> edges;
    std::vector<EdgeNode> nodes;  // the first is the root
    std::vector<Bend> bends;
    double extent = 0.0;  // nothing is farther from the origin along either axis
    bool has_rim = false;
};

// How much to grow the tree's boxes, seen from that place, for what floats lose.
inline double float_leeway(const Terrain& terrain, Vec2 place) {
    return 1e-6 * (terrain.extent + std::abs(place.x) + std::abs(place.y));
}

Terrain make_terrain(std::span<const Obstacle> obstacles, std::span<const std::span<const Vec2>> lakes = {},
                     const Zone* boundary = nullptr);

inline bool is_bare(const Terrain& terrain) { return terrain.edges.empty(); }

inline constexpr double thinnest_body = 0.05;  // so that no body slips through an edge

// A round body. A shore stops it unless it `swims`.
struct Walker {
    Vec2 position{0.0, 0.0};
    double radius = 0.0;
    bool swims = false;
};

// Something round that stands only for a while, so that the tree does not hold it.
struct Disc {
    Vec2 centre{0.0, 0.0};
    double radius = 0.0;
};

inline bool covers(const Disc& disc, Vec2 point) { return distance(disc.centre, point) <= disc.radius; }

inline bool is_at_foot_of(const Disc& disc, const Walker& walker) {
    constexpr double a_stride = 0.15;
    return covers({disc.centre, disc.radius + walker.radius + a_stride}, walker.position);
}

// Whether it could go straight there. Grazing an edge does not stop it.
bool can_walk_straight(const Terrain& terrain, const Walker& walker, Vec2 to);

// The same in two parts: some edge that is in its way, or null; and whether a given one is.
const Edge* edge_in_the_way(const Terrain& terrain, const Walker& walker, Vec2 to);
bool is_in_the_way(const Edge& edge, const Walker& walker, Vec2 to);

// A circle, and every edge that comes into it. A question that stays within it is spared the tree.
struct Vicinity {
    Disc circle;
    SmallList<std::uint32_t, 9> edges;  // indices into `Terrain::edges`, in order
};

Vicinity vicinity_of(const Terrain& terrain, const Walker& walker);

// Whether its body is inside the circle all the way there.
inline bool stays_within(const Vicinity& vicinity, const Walker& walker, Vec2 to) {
    const Disc& circle = vicinity.circle;
    const double room = circle.radius - std::max(walker.radius, thinnest_body);
    return room > 0.0 && std::max(distance_squared(circle.centre, walker.position),
                                  distance_squared(circle.centre, to)) < room * room;
}

// Whether its body is clear of every obstacle.
bool has_room(const Terrain& terrain, const Walker& walker);

// Where it stands if it has room, and otherwise the nearest place that has.
Vec2 free_spot(const Terrain& terrain, const Walker& walker);

// Where a step takes it, sliding along whatever it meets. It never passes through an edge, however long the step.
// Any vicinity of the terrain gives the same answer.
Vec2 slide(const Terrain& terrain, const Walker& walker, Vec2 step, std::span<const Disc> discs = {},
           const Vicinity& vicinity = {});

// A line of sight or of flight. `arc` is how far its middle rises above the straight line.
struct Ray {
    Vec2 from{0.0, 0.0};
    Vec2 to{0.0, 0.0};
    double from_height = 0.0;
    double to_height = 0.0;
    double arc = 0.0;
};

struct Obstruction {
    std::uint32_t obstacle = 0;
    double share = 0.0;  // of the way
};

// Where something thrown along that line drops.
inline Vec2 foot_of(const Obstruction& obstruction, Vec2 from, Vec2 to) {
    constexpr double just_short = 0.99;
    return from + ((to - from) * (obstruction.share * just_short));
}

// The first obstacle that it enters without clearing it. One that it starts in, or on, does not count.
std::optional<Obstruction> first_obstruction(const Terrain& terrain, const Ray& ray);

}  // namespace campwatch
