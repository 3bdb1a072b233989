#include "core/ground/paths.hpp"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <numbers>

#include "core/ground/first_turn.hpp"
#include "core/ground/viewpoint.hpp"
#include "tests/ground/mazes.hpp"

namespace campwatch::testing {
namespace {

using Catch::Approx;

// 0 where there is none.
double path_length(const std::vector<Obstacle>& obstacles, const Walker& walker, Vec2 goal) {
    PathFinder finder;
    std::vector<Vec2> path;
    trace_path(finder, make_terrain(obstacles), walker, goal, path);
    double metres = 0.0;
    for (std::size_t index = 1; index < path.size(); ++index) {
        metres += distance(path[index - 1], path[index]);
    }
    return metres;
}

std::vector<Obstacle> yard_with_gate(double width) {
    return {block({-6, -6}, {6, -5}), block({-6, -6}, {-5, 6}), block({5, -6}, {6, 6}), block({-6, 5}, {-width / 2, 6}),
            block({width / 2, 5}, {6, 6})};
}

TEST_CASE("the path round a circle is two tangents and an arc") {
    // With the body's radius the circle's is 5, and from 10 m off each tangent spans 60 degrees of it.
    const double shortest = (2.0 * std::sqrt(75.0)) + (5.0 * std::numbers::pi / 3.0);
    CHECK(path_length({{.radius = 4.5, .height = 3}}, {{0, -10}, 0.5}, {0, 10}) == Approx(shortest).epsilon(0.01));
}

TEST_CASE("a gate lets through only the bodies that fit") {
    CHECK(path_length(yard_with_gate(1.0), {{4, 9}, 0.45}, {4, 0}) > 9.0);
    CHECK(path_length(yard_with_gate(1.0), {{4, 9}, 0.55}, {4, 0}) == 0.0);
    CHECK(path_length(yard_with_gate(0.0), {{4, 9}, 0.1}, {4, 0}) == 0.0);
}

TEST_CASE("a path out of a U-shaped wall starts away from its goal, whichever way the outline winds") {
    Obstacle wall{.outline = {{-4, -4}, {-3, -4}, {-3, 3}, {3, 3}, {3, -4}, {4, -4}, {4, 4}, {-4, 4}}, .height = 3};
    for (int winding = 0; winding < 2; ++winding, std::ranges::reverse(wall.outline)) {
        PathFinder finder;
        const auto route = plan_route(finder, make_terrain({&wall, 1}), {{1, 2}, 0.4}, {1, 8}, 0);
        CHECK(route->way == Way::Detour);
        CHECK(distance(route->waypoint, {3, -4}) < 0.5);
    }
}

TEST_CASE("a crowd with one goal shares one search, and a tick's searches are limited") {
    const Terrain terrain = make_terrain(yard_with_gate(2.0));
    PathFinder finder;
    for (int walker = 0; walker < 100; ++walker) {
        CHECK(plan_route(finder, terrain, {{(walker * 0.1) - 5.0, -9}, 0.4}, {0, 0}, 7)->way == Way::Detour);
    }
    CHECK(std::ranges::count(finder.searches, 7, &Search::used_at) == 1);
    for (std::size_t goal = 1; goal <= most_searches; ++goal) {
        const Vec2 place{static_cast<double>(goal) / 100.0, 0.0};
        CHECK(plan_route(finder, terrain, {{0, -9}, 0.4}, place, 7).has_value() == (goal < most_searches));
    }
    CHECK(plan_route(finder, terrain, {{0, -9}, 0.4}, {1, 1}, 8).has_value());
}

TEST_CASE("a ray is stopped by what is higher than it is there") {
    const Terrain terrain =
        make_terrain(std::vector{block({-1, 4}, {1, 5}, 2.0), Obstacle{.centre = {0, 8}, .radius = 1, .height = 9}});
    CHECK(first_obstruction(terrain, {{0, 0}, {0, 10}, 1.2, 1.2})->share == Approx(0.4));
    CHECK(first_obstruction(terrain, {{0, 0}, {0, 10}, 4.0, 1.2})->share == Approx(0.7));
    CHECK(!first_obstruction(terrain, {{0, 0}, {0, 6}, 1.2, 1.2, 1.0}));
    CHECK(!first_obstruction(terrain, {{0, 8}, {5, 8}, 1.2, 1.2}));
    CHECK(!first_obstruction(terrain, {{1.5, 0}, {1.5, 10}, 1.2, 1.2}));
}

TEST_CASE("in random mazes no step enters an obstacle, and a free spot has room") {
    Random rolls = random_stream(1, "steps");
    for (int maze = 0; maze < 12; ++maze) {
        const std::vector<Obstacle> obstacles = random_maze(rolls);
        const Terrain terrain = make_terrain(obstacles);
        Walker walker{.position = obstacles[1].centre, .radius = draw_between(rolls, 0.1, 1.5)};
        walker.position = free_spot(terrain, walker);
        double least = clearance(obstacles, walker.position);
        for (int step = 0; step < 200; ++step) {
            const Vec2 heading = direction_to(walker.position, {0, 0}) + direction_at(draw_between(rolls, 0.0, 360.0));
            walker.position = slide(terrain, walker, heading * draw_between(rolls, 0.0, step % 10 == 0 ? 6.0 : 0.3));
            least = std::min(least, clearance(obstacles, walker.position));
        }
        CHECK(least == Approx(walker.radius).margin(1e-5));
    }
}

TEST_CASE("in random mazes a walker gets wherever a flood fill does, and earlier searches change no answer") {
    Random rolls = random_stream(2, "paths");
    for (int maze = 0; maze < 10; ++maze) {
        const std::vector<Obstacle> obstacles = random_maze(rolls);
        const Terrain terrain = make_terrain(obstacles);
        const double radius = draw_between(rolls, 0.2, 1.2);
        const std::vector<Vec2> open = open_points(obstacles, radius);
        const auto any_point = [&] { return open[draw_index(rolls, static_cast<std::uint32_t>(open.size()))]; };
        const Vec2 goal = open.back();
        PathFinder used;
        for (int trip = 0; trip < 5; ++trip) {
            CAPTURE(maze, trip);
            Walker walker{any_point(), radius};
            PathFinder fresh;
            CHECK(plan_route(used, terrain, walker, goal, 0)->waypoint ==
                  plan_route(fresh, terrain, walker, goal, 0)->waypoint);
            Route route;
            for (Tick now = 0; now < 1500 && distance(walker.position, goal) > 0.25; ++now) {
                const Vec2 point = follow_route(used, terrain, walker, goal, now, now % 12 == 0, route);
                walker.position = slide(terrain, walker, direction_to(walker.position, point) * 0.1);
            }
            CHECK(distance(walker.position, goal) <= 0.25);
        }
    }
}

TEST_CASE("in random mazes the first turn is the best of all the corners that the walker can go straight to") {
    Random rolls = random_stream(3, "turns");
    for (int maze = 0; maze < 10; ++maze) {
        const std::vector<Obstacle> obstacles = random_maze(rolls);
        const Terrain terrain = make_terrain(obstacles);
        // A walk from far behind a rock spreads the search over the whole maze.
        const Vec2 goal{20, 20};
        PathFinder finder;
        plan_route(finder, terrain, {goal + ((obstacles[0].centre - goal) * 9.0), 0.4}, goal, 0);
        REQUIRE(finder.charts.size() == 1);
        const Search& search = *std::ranges::find(finder.searches, 0, &Search::used_at);
        for (int trip = 0; trip < 10; ++trip) {
            Walker walker{{draw_between(rolls, -14.0, 14.0), draw_between(rolls, -14.0, 14.0)}, 0.4};
            walker.position = free_spot(terrain, walker);
            const auto length_through = [&](const Reached& corner) {
                return corner.cost + distance(walker.position, corner.position);
            };
            constexpr double bound = 500.0;
            double shortest = bound;
            for (const Reached& corner : std::span(search.reached).subspan(1)) {
                if (can_walk_straight(terrain, walker, corner.position)) {
                    shortest = std::min(shortest, length_through(corner));
                }
            }
            const auto turn = first_turn(terrain, finder.charts[0], search, walker, bound);
            CAPTURE(maze, trip);
            CHECK((turn ? length_through(search.reached[*turn]) : bound) == shortest);
        }
    }
}

// Two mazes over each other with a lake, at the origin or where floats lose centimetres.
Terrain crowded_terrain(Random& rolls, Vec2 place) {
    std::vector<Obstacle> obstacles = random_maze(rolls);
    std::ranges::copy(random_maze(rolls), std::back_inserter(obstacles));
    for (Obstacle& obstacle : obstacles) {
        obstacle.centre = (obstacle.centre * 2.0) + place;
        std::ranges::for_each(obstacle.outline, [place](Vec2& point) { point = (point * 2.0) + place; });
    }
    const std::vector<Vec2> lake = block(place + Vec2{3, 3}, place + Vec2{9, 5}).outline;
    const std::span<const Vec2> outline = lake;
    return make_terrain(obstacles, {&outline, 1});
}

Vec2 point_near(Random& rolls, Vec2 place, double range) {
    const double x = draw_between(rolls, -range, range);
    return place + Vec2{x, draw_between(rolls, -range, range)};
}

constexpr std::array<Vec2, 2> near_and_far{Vec2{0, 0}, Vec2{99'000, -98'000}};

TEST_CASE("the tree finds an edge in the way whenever there is one") {
    Random rolls = random_stream(5, "tree");
    for (const Vec2 place : near_and_far) {
        const Terrain terrain = crowded_terrain(rolls, place);
        for (int trip = 0; trip < 600; ++trip) {
            const Walker walker{point_near(rolls, place, 30.0), 0.3};
            const Vec2 to = point_near(rolls, walker.position, trip % 3 == 0 ? 0.0 : 8.0);
            const auto stops_it = [&](const Edge& edge) { return is_in_the_way(edge, walker, to); };
            REQUIRE(can_walk_straight(terrain, walker, to) == std::ranges::none_of(terrain.edges, stops_it));
        }
    }
}

TEST_CASE("a viewpoint finds exactly the corners that a walker can go straight to") {
    Random rolls = random_stream(6, "views");
    for (const Vec2 place : near_and_far) {
        const Terrain terrain = crowded_terrain(rolls, place);
        PathFinder finder;
        plan_route(finder, terrain, {place + Vec2{-40, -40}, 0.4}, place + Vec2{40, 40}, 0);
        const Chart& chart = finder.charts.at(0);
        for (int view = 0; view < 40; ++view) {
            Walker walker{point_near(rolls, place, 28.0), draw_between(rolls, 0.01, 0.4), view % 4 == 0};
            walker.position = free_spot(terrain, walker);
            Viewpoint viewpoint(terrain, chart, walker);
            std::vector<bool> found(chart.corners.size());
            std::vector<bool> open;
            viewpoint.look_outward(
                [](const FourBoxes& /*boxes*/) { return Floats{}; }, 0.0,
                [&](std::uint32_t corner) { found[corner] = viewpoint.can_reach(chart.corners[corner].position); });
            for (const Corner& corner : chart.corners) {
                open.push_back(can_walk_straight(terrain, walker, corner.position));
            }
            REQUIRE(found == open);
        }
    }
}

TEST_CASE("the frontier gives up its offers by cost, and then by corner") {
    Random rolls = random_stream(7, "offers");
    Frontier frontier{.slots = std::vector<std::uint32_t>(200)};
    std::vector<std::pair<double, std::uint32_t>> expected;
    for (std::uint32_t corner = 0; corner < 200; ++corner) {
        expected.emplace_back(20.0 + draw_index(rolls, 20), corner);
        add_offer(frontier, {expected.back().first, corner});
        auto& [cost, bettered] = expected[draw_index(rolls, corner + 1)];
        cost = std::max(0.0, cost - draw_index(rolls, 8));
        better_offer(frontier, {cost, bettered});
    }
    std::ranges::sort(expected);
    for (const auto& [cost, corner] : expected) {
        REQUIRE(take_cheapest(frontier).corner == corner);
    }
    CHECK(frontier.heap.empty());
}

TEST_CASE("a step ends in the same place whatever vicinity it is given") {
    Random rolls = random_stream(4, "vicinities");
    const Terrain terrain = crowded_terrain(rolls, {0, 0});
    int spared = 0;
    int turned = 0;
    for (int trip = 0; trip < 20; ++trip) {
        Walker walker{point_near(rolls, {0, 0}, 20.0), draw_between(rolls, 0.1, 2.0), trip % 4 == 0};
        walker.position = free_spot(terrain, walker);
        const Vec2 step = direction_at(draw_between(rolls, 0.0, 360.0)) * draw_between(rolls, 0.02, 0.3);
        Vicinity vicinity;
        for (int count = 0; count < 100; ++count) {
            vicinity = count % 7 == 0 ? vicinity_of(terrain, walker) : vicinity;
            const Vec2 end = slide(terrain, walker, step);
            REQUIRE(slide(terrain, walker, step, {}, vicinity) == end);
            spared += stays_within(vicinity, walker, end) ? 1 : 0;
            turned += end != walker.position + step ? 1 : 0;
            walker.position = end;
        }
    }
    CHECK(spared > 500);
    CHECK(turned > 200);
}

}  // namespace
}  // namespace campwatch::testing
