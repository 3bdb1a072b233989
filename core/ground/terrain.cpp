#include "core/ground/terrain.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/common.hpp>

#include "core/geometry/shape.hpp"
#include "core/math/trig.hpp"

namespace campwatch {
namespace {

constexpr double graze = 1e-6;  // metres of overlap that count as touching

Vec2 outward_normal(Vec2 start, Vec2 end) { return to_world({1.0, 0.0}, direction_to(start, end)); }

void add_outline(Terrain& terrain, std::span<const Vec2> outline, double height, std::uint32_t obstacle) {
    std::vector<Vec2> ring(outline.begin(), outline.end());
    ring.erase(std::ranges::unique(ring).begin(), ring.end());
    if (ring.size() > 1 && ring.front() == ring.back()) {
        ring.pop_back();
    }
    double area = 0.0;
    for (std::size_t index = 0; index < ring.size(); ++index) {
        area += cross(ring[index] - ring[0], ring[(index + 1) % ring.size()] - ring[0]);
    }
    // A rim is solid on its outside.
    if ((area < 0.0) != (obstacle == rim)) {
        std::ranges::reverse(ring);
    }
    for (std::size_t index = 0; index < ring.size(); ++index) {
        const Vec2 before = ring[(index + ring.size() - 1) % ring.size()];
        const Vec2 point = ring[index];
        const Vec2 after = ring[(index + 1) % ring.size()];
        terrain.edges.push_back({.start = point, .end = after, .height = height, .obstacle = obstacle});
        const double turn = -degrees_of(to_local(after - point, direction_to(before, point)));
        if (turn > 0.0 || turn == -180.0) {
            terrain.edges.back().bend = static_cast<std::uint32_t>(terrain.bends.size());
            terrain.bends.push_back({point, outward_normal(before, point), std::abs(turn), 0.0, obstacle == shore});
        }
    }
}

// A circle becomes a polygon that lies within about 5 cm of it.
std::vector<Vec2> outline_of(const Zone& zone) {
    std::vector<Vec2> outline = zone.outline;
    const auto count = outline.empty() ? static_cast<int>(std::clamp(10.0 * std::sqrt(zone.radius), 16.0, 256.0)) : 0;
    for (int index = 0; index < count; ++index) {
        outline.push_back(zone.centre + (direction_at(360.0 * index / count) * zone.radius));
    }
    return outline;
}

struct Enclosure {
    Vec2 least;
    Vec2 most;
    double height = 0.0;
};

Enclosure enclosure_of(std::span<const Edge> edges) {
    Enclosure box{edges[0].start, edges[0].start};
    for (const Edge& edge : edges) {
        box.least = glm::min(box.least, glm::min(edge.start, edge.end) - edge.thickness);
        box.most = glm::max(box.most, glm::max(edge.start, edge.end) + edge.thickness);
        box.height = std::max(box.height, edge.height);
    }
    return box;
}

// Halves the edges along their box's longer side so many times, or until a leaf holds them.
void halve(std::span<Edge> edges, int times, SmallList<std::span<Edge>, lane_count>& parts) {
    if (times == 0 || edges.size() <= lane_count) {
        parts.push_back(edges);
        return;
    }
    const Enclosure box = enclosure_of(edges);
    const int axis = box.most.x - box.least.x >= box.most.y - box.least.y ? 0 : 1;
    std::ranges::stable_sort(edges, {}, [axis](const Edge& edge) { return edge.start[axis] + edge.end[axis]; });
    halve(edges.first(edges.size() / 2), times - 1, parts);
    halve(edges.subspan(edges.size() / 2), times - 1, parts);
}

// The halvings that are left before each part fits a leaf.
int halvings_of(std::size_t edges) { return static_cast<int>(std::bit_width((edges - 1) / lane_count)); }

std::uint32_t add_node(Terrain& terrain, std::span<Edge> edges) {
    const auto index = static_cast<std::uint32_t>(terrain.nodes.size());
    terrain.nodes.emplace_back();
    EdgeNode node{.is_leaf = edges.size() <= lane_count};
    SmallList<std::span<Edge>, lane_count> parts;
    if (node.is_leaf) {
        std::ranges::for_each(edges, [&parts](Edge& edge) { parts.push_back({&edge, 1}); });
    } else {
        // An odd halving is spent at the root, so that the nodes under it are full.
        halve(edges, index == 0 && halvings_of(edges.size()) % 2 == 1 ? 1 : 2, parts);
    }
    for (std::uint32_t lane = 0; lane < parts.size(); ++lane) {
        const Enclosure box = enclosure_of(parts[lane]);
        const Vec2 centre = (box.least + box.most) * 0.5;
        node.boxes.x[lane] = static_cast<float>(centre.x);
        node.boxes.y[lane] = static_cast<float>(centre.y);
        node.boxes.half_x[lane] = static_cast<float>(box.most.x - centre.x);
        node.boxes.half_y[lane] = static_cast<float>(box.most.y - centre.y);
        node.heights[lane] = static_cast<float>(box.height);
        node.children[lane] = node.is_leaf ? static_cast<std::uint32_t>(parts[lane].data() - terrain.edges.data())
                                           : add_node(terrain, parts[lane]);
    }
    terrain.nodes[index] = node;
    return index;
}

// Offers the edges that may lie within `margin` of a segment, in order, until `accept` takes one. It may leave out any
// that are lower than `lowest`.
template <class Accept>
bool any_edge_along(const Terrain& terrain, Vec2 from, Vec2 to, double margin, bool swims, const Accept& accept,
                    double lowest = 0.0) {
    if (is_bare(terrain)) {
        return false;
    }
    const BoxView view((from + to) * 0.5, Vec2{margin + float_leeway(terrain, glm::abs(from) + glm::abs(to))});
    const Floats half_x = in_every_lane((to.x - from.x) * 0.5);
    const Floats half_y = in_every_lane((to.y - from.y) * 0.5);
    const Floats least_height = in_every_lane(std::max(0.0, lowest));
    // Each level of the tree leaves at most three nodes waiting.
    std::array<std::uint32_t, 64> waiting;  // NOLINT(cppcoreguidelines-pro-type-member-init): written before it is read
    waiting[0] = 0;
    for (std::size_t count = 1; count > 0;) {
        const EdgeNode& node = terrain.nodes[waiting[--count]];
        const FourBoxes boxes = view(node.boxes);
        std::uint32_t met = lane_bits((magnitudes(boxes.x) <= boxes.half_x + magnitudes(half_x)) &
                                      (magnitudes(boxes.y) <= boxes.half_y + magnitudes(half_y)) &
                                      (gaps_along(boxes, half_y, -half_x) <= 0.0F) & (node.heights >= least_height));
        if (!node.is_leaf) {
            for (std::uint32_t lane = lane_count; lane-- > 0;) {
                waiting[count] = node.children[lane];
                count += (met >> lane) & 1U;
            }
            continue;
        }
        for (; met != 0; met &= met - 1) {
            const Edge& edge = terrain.edges[node.children[static_cast<std::size_t>(std::countr_zero(met))]];
            if ((!swims || edge.obstacle != shore) && accept(edge)) {
                return true;
            }
        }
    }
    return false;
}

// The same for a body on its way to `to`.
template <class Accept>
bool any_edge_near(const Terrain& terrain, const Vicinity& vicinity, const Walker& walker, Vec2 to,
                   const Accept& accept) {
    if (!stays_within(vicinity, walker, to)) {
        return any_edge_along(terrain, walker.position, to, walker.radius, walker.swims, accept);
    }
    for (const std::uint32_t index : vicinity.edges) {
        if (const Edge& edge = terrain.edges[index]; (!walker.swims || edge.obstacle != shore) && accept(edge)) {
            return true;
        }
    }
    return false;
}

bool crosses(const Edge& edge, Vec2 from, Vec2 to) {
    const Vec2 span = to - from;
    const Vec2 side = edge.end - edge.start;
    return cross(span, edge.start - from) * cross(span, edge.end - from) < 0.0 &&
           cross(side, from - edge.start) * cross(side, to - edge.start) < 0.0;
}

[[gnu::always_inline]] inline bool passes_within(const Edge& edge, Vec2 from, Vec2 to, double radius) {
    const double reach = radius + edge.thickness;
    // Most edges lie well to one side of the whole line.
    const Vec2 span = to - from;
    const double start_aside = cross(span, edge.start - from);
    const double end_aside = cross(span, edge.end - from);
    if (start_aside * end_aside > 0.0 &&
        std::min(start_aside * start_aside, end_aside * end_aside) > reach * reach * length_squared(span)) {
        return false;
    }
    const auto is_near = [reach](Vec2 point, Vec2 start, Vec2 end) {
        return distance_squared(point, nearest_on_segment(point, start, end)) < reach * reach;
    };
    if (edge.thickness > 0.0) {
        return is_near(edge.start, from, to);
    }
    return crosses(edge, from, to) || is_near(edge.start, from, to) || is_near(edge.end, from, to) ||
           is_near(from, edge.start, edge.end) || is_near(to, edge.start, edge.end);
}

bool is_clear(const Terrain& terrain, const Vicinity& vicinity, const Walker& walker, Vec2 to) {
    return !any_edge_near(terrain, vicinity, walker, to,
                          [&](const Edge& edge) { return passes_within(edge, walker.position, to, walker.radius); });
}

double radius_of(const Walker& walker) { return std::max(walker.radius, thinnest_body); }

// What of a body must be clear of an edge for the edge not to stop it.
double solid_radius_of(const Walker& walker) { return radius_of(walker) - (2.0 * graze); }

Vec2 nearest_on_edge(const Edge& edge, Vec2 point) {
    return edge.thickness > 0.0 ? edge.start : nearest_on_segment(point, edge.start, edge.end);
}

// By the winding number along +x, so that polygons may overlap.
bool is_enclosed(const Terrain& terrain, Vec2 point, bool swims) {
    int winding = terrain.has_rim ? 1 : 0;
    any_edge_along(terrain, point, {terrain.extent + 1.0, point.y}, graze, swims, [&](const Edge& edge) {
        const bool rises = edge.end.y > point.y;
        if ((edge.start.y > point.y) != rises && (cross(edge.end - edge.start, point - edge.start) > 0.0) == rises) {
            winding += rises ? 1 : -1;
        }
        return false;
    });
    return winding != 0;
}

struct Overlap {
    double depth = 0.0;
    Vec2 away = forward;
};

Overlap deepest_overlap(const Terrain& terrain, const Vicinity& vicinity, const Walker& walker,
                        std::span<const Disc> discs) {
    const Vec2 centre = walker.position;
    const double radius = radius_of(walker);
    Overlap deepest;
    const auto measure = [&](Vec2 nearest, double thickness) {
        if (const double depth = radius + thickness - distance(nearest, centre); depth > deepest.depth) {
            deepest = {depth, direction_to(nearest, centre)};
        }
    };
    any_edge_near(terrain, vicinity, {centre, radius, walker.swims}, centre, [&](const Edge& edge) {
        measure(nearest_on_edge(edge, centre), edge.thickness);
        return false;
    });
    for (const Disc& disc : discs) {
        measure(disc.centre, disc.radius);
    }
    return deepest;
}

// Pushes it out of what it overlaps, by at most `longest_push` at a time. Returns the depth that is left.
double settle(const Terrain& terrain, const Vicinity& vicinity, Walker& walker, std::span<const Disc> discs,
              double longest_push) {
    constexpr int most_pushes = 4;
    Overlap overlap = deepest_overlap(terrain, vicinity, walker, discs);
    for (int push = 0; push < most_pushes && overlap.depth > graze; ++push) {
        walker.position += overlap.away * std::min(overlap.depth, longest_push);
        overlap = deepest_overlap(terrain, vicinity, walker, discs);
    }
    return overlap.depth;
}

// The share of the way at which a ray goes in.
std::optional<double> entry_into(const Edge& edge, Vec2 from, Vec2 span) {
    const Vec2 offset = edge.start - from;
    if (edge.thickness > 0.0) {
        const double span_squared = length_squared(span);
        const double along = dot(offset, span);
        const double outside = length_squared(offset) - (edge.thickness * edge.thickness);
        const double discriminant = (along * along) - (span_squared * outside);
        return outside > 0.0 && along > 0.0 && discriminant > 0.0
                   ? std::optional((along - std::sqrt(discriminant)) / span_squared)
                   : std::nullopt;
    }
    const Vec2 side = edge.end - edge.start;
    const double facing = cross(side, span);
    if (facing <= 0.0) {
        return std::nullopt;
    }
    const double on_edge = cross(span, offset) / facing;
    return on_edge >= 0.0 && on_edge <= 1.0 ? std::optional(cross(side, offset) / facing) : std::nullopt;
}

}  // namespace

bool is_within(const Obstacle& obstacle, Vec2 point) {
    return obstacle.outline.empty() ? distance(point, obstacle.centre) < obstacle.radius
                                    : inside_outline(obstacle.outline, point);
}

bool crosses_itself(std::span<const Vec2> outline) {
    for (std::size_t first = 0; first + 1 < outline.size(); ++first) {
        const Edge edge{.start = outline[first], .end = outline[first + 1]};
        for (std::size_t second = first + 2; second < outline.size(); ++second) {
            if (crosses(edge, outline[second], outline[(second + 1) % outline.size()])) {
                return true;
            }
        }
    }
    return false;
}

Terrain make_terrain(std::span<const Obstacle> obstacles, std::span<const std::span<const Vec2>> lakes,
                     const Zone* boundary) {
    Terrain terrain;
    for (std::uint32_t index = 0; index < obstacles.size(); ++index) {
        if (const Obstacle& obstacle = obstacles[index]; obstacle.outline.empty()) {
            terrain.edges.push_back({obstacle.centre, obstacle.centre, obstacle.radius, obstacle.height, index,
                                     static_cast<std::uint32_t>(terrain.bends.size())});
            terrain.bends.push_back({.point = obstacle.centre, .degrees = 360.0, .thickness = obstacle.radius});
        } else {
            add_outline(terrain, obstacle.outline, obstacle.height, index);
        }
    }
    for (const std::span<const Vec2> lake : lakes) {
        add_outline(terrain, lake, 0.0, shore);
    }
    // An empty circle is in nobody's way, and stays bare.
    terrain.has_rim = boundary != nullptr && !(is_bare(terrain) && boundary->outline.empty());
    if (terrain.has_rim) {
        add_outline(terrain, outline_of(*boundary), 0.0, rim);
    }
    if (!is_bare(terrain)) {
        const Enclosure all = enclosure_of(terrain.edges);
        terrain.extent = std::max({-all.least.x, -all.least.y, all.most.x, all.most.y});
        add_node(terrain, terrain.edges);
    }
    return terrain;
}

bool can_walk_straight(const Terrain& terrain, const Walker& walker, Vec2 to) {
    return edge_in_the_way(terrain, walker, to) == nullptr;
}

const Edge* edge_in_the_way(const Terrain& terrain, const Walker& walker, Vec2 to) {
    const Edge* found = nullptr;
    any_edge_along(terrain, walker.position, to, radius_of(walker), walker.swims, [&](const Edge& edge) {
        found = is_in_the_way(edge, walker, to) ? &edge : nullptr;
        return found != nullptr;
    });
    return found;
}

bool is_in_the_way(const Edge& edge, const Walker& walker, Vec2 to) {
    return passes_within(edge, walker.position, to, solid_radius_of(walker));
}

// Where more edges come near than it can list, the circle stops short of the rest.
Vicinity vicinity_of(const Terrain& terrain, const Walker& walker) {
    constexpr double most_room = 1.0;
    const Vec2 centre = walker.position;
    Vicinity vicinity{.circle = {centre, radius_of(walker) + most_room}};
    double& radius = vicinity.circle.radius;
    any_edge_along(terrain, centre, centre, radius, false, [&](const Edge& edge) {
        const double gap = distance(centre, nearest_on_edge(edge, centre)) - edge.thickness - graze;
        if (gap < radius && vicinity.edges.full()) {
            radius = gap;
        } else if (gap < radius) {
            vicinity.edges.push_back(static_cast<std::uint32_t>(&edge - terrain.edges.data()));
        }
        return false;
    });
    return vicinity;
}

bool has_room(const Terrain& terrain, const Walker& walker) {
    return is_bare(terrain) || (can_walk_straight(terrain, walker, walker.position) &&
                                !is_enclosed(terrain, walker.position, walker.swims));
}

// It tries the outside of each edge, looking twice as far each time.
Vec2 free_spot(const Terrain& terrain, const Walker& walker) {
    constexpr double widest_map = 400'000.0;
    const Vec2 centre = walker.position;
    const double radius = radius_of(walker);
    Vec2 best = centre;
    double best_gap = has_room(terrain, walker) ? 0.0 : widest_map;
    for (double range = radius; range < 2.0 * best_gap; range *= 2.0) {
        any_edge_along(terrain, centre, centre, range, walker.swims, [&](const Edge& edge) {
            const Vec2 nearest = nearest_on_edge(edge, centre);
            const Vec2 out =
                edge.thickness > 0.0 ? direction_to(nearest, centre) : outward_normal(edge.start, edge.end);
            Walker trial{nearest + (out * (edge.thickness + radius)), radius, walker.swims};
            if (distance(centre, trial.position) < best_gap + radius &&
                settle(terrain, {}, trial, {}, radius) <= graze && distance(centre, trial.position) < best_gap &&
                has_room(terrain, trial)) {
                best = trial.position;
                best_gap = distance(centre, best);
            }
            return false;
        });
    }
    return best;
}

Vec2 slide(const Terrain& terrain, const Walker& walker, Vec2 step, std::span<const Disc> discs,
           const Vicinity& vicinity) {
    const double radius = radius_of(walker);
    const Vec2 wanted = walker.position + step;
    const auto stops_it = [&](const Disc& disc) {
        return distance_to_segment(disc.centre, walker.position, wanted) < disc.radius + radius - graze;
    };
    if (is_clear(terrain, vicinity, {walker.position, solid_radius_of(walker), walker.swims}, wanted) &&
        std::ranges::none_of(discs, stops_it)) {
        return wanted;
    }
    // A step too long for this many pieces is cut short.
    constexpr double most_pieces = 256.0;
    const double longest_piece = radius / 2.0;
    const double needed = std::max(1.0, std::ceil(length(step) / longest_piece));
    Walker moving = walker;
    double depth = deepest_overlap(terrain, vicinity, moving, discs).depth;
    for (auto pieces = static_cast<int>(std::min(needed, most_pieces)); pieces > 0; --pieces) {
        Walker trial{moving.position + (step / needed), radius, walker.swims};
        const double left = settle(terrain, vicinity, trial, discs, longest_piece);
        // One that starts with an overlap may keep some of it, but a disc must not squeeze it into a wall.
        const bool squeezed =
            !discs.empty() && deepest_overlap(terrain, vicinity, trial, {}).depth >
                                  std::max(deepest_overlap(terrain, vicinity, moving, {}).depth, graze);
        if (left > std::max(depth, graze) || squeezed ||
            (depth < radius - graze &&
             !is_clear(terrain, vicinity, {moving.position, graze, walker.swims}, trial.position))) {
            break;
        }
        moving = trial;
        depth = left;
    }
    return moving.position;
}

std::optional<Obstruction> first_obstruction(const Terrain& terrain, const Ray& ray) {
    std::optional<Obstruction> first;
    const auto note_entry = [&](const Edge& edge) {
        const std::optional<double> share = entry_into(edge, ray.from, ray.to - ray.from);
        if (share && *share >= 0.0 && *share <= 1.0 && (!first || *share < first->share) &&
            edge.height > ray.from_height + ((ray.to_height - ray.from_height) * *share) +
                              (4.0 * ray.arc * *share * (1.0 - *share))) {
            first = {edge.obstacle, *share};
        }
        return false;
    };
    const double lowest = std::min(ray.from_height, ray.to_height) + std::min(0.0, ray.arc) - graze;
    any_edge_along(terrain, ray.from, ray.to, graze, true, note_entry, lowest);
    return first;
}

}  // namespace campwatch
