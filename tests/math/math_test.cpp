#include <algorithm>
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <numbers>
#include <string>

#include "core/geometry/grid.hpp"
#include "core/geometry/shape.hpp"
#include "core/math/random.hpp"
#include "core/math/small_list.hpp"
#include "core/math/trig.hpp"

using namespace campwatch;
using Catch::Approx;

TEST_CASE("our trigonometry agrees with the standard library's") {
    for (int tenth = -7200; tenth <= 7200; tenth += 7) {
        const double radians = tenth * std::numbers::pi / 1800;
        const Vec2 direction = direction_at(tenth / 10.0);
        REQUIRE(distance(direction, {std::sin(radians), std::cos(radians)}) < 1e-14);
        REQUIRE(std::abs(std::remainder(degrees_of(direction) - (tenth / 10.0), 360)) < 1e-12);
    }
    CHECK(direction_at(90) == Vec2{1, 0});
}

TEST_CASE("a stream gives SplitMix64's published sequence") {
    CHECK(scramble(golden_step) == 0xE220A8397B1DCDAFU);
    CHECK(scramble(2 * golden_step) == 0x6E789E6AA1B965F4U);
}

TEST_CASE("a small list can be a constant, or hold items that own memory") {
    static constexpr SmallList<int, 4> numbers{3, 5};
    STATIC_CHECK(numbers[1] == 5);
    SmallList<std::string, 4> words{"one", std::string(40, 'x'), "three"};
    words.erase(words.begin());
    CHECK(std::ranges::equal(words, std::array<std::string, 2>{std::string(40, 'x'), "three"}));
}

TEST_CASE("a rectangle reaches forward from the middle of its near side") {
    const Area area{.shape = rectangle(3, 5), .facing = direction_at(45)};
    for (const Vec2 corner : {Vec2{-1.06, 1.06}, {1.06, -1.06}, {4.60, 2.47}, {2.47, 4.60}}) {
        CHECK(distance_to(area, corner) < 0.01);
    }
    CHECK(distance_to(area, direction_at(225)) == Approx(1));
}

TEST_CASE("an offset turns with its shape") {
    Area area{.shape = circle(1), .facing = direction_at(90)};
    area.shape.offset = {0, 2};
    CHECK(centre_of(area) == Vec2{2, 0});
}

TEST_CASE("a fan hits a hurtbox that reaches its edge or tip, but detects only centres") {
    const Area fan{.shape = circle(3, 90)};
    CHECK(touches(fan, {0, 4}, 1));
    CHECK_FALSE(touches(fan, {0, 4.001}, 1));
    CHECK_FALSE(detects(fan, {0, 3.5}));
    CHECK(touches(fan, {0, -1}, 1));
    CHECK(detects(fan, {1, 1}));
    CHECK_FALSE(detects(fan, {1.001, 1}));
}

TEST_CASE("a fan of 0 degrees is a line, and one above 180 lacks a wedge behind") {
    CHECK(detects({.shape = circle(3, 0)}, {0, 2}));
    CHECK_FALSE(detects({.shape = circle(3, 0)}, {0, -2}));
    CHECK_FALSE(touches({.shape = circle(3, 0)}, {1.01, 2}, 1));
    CHECK(detects({.shape = circle(3, 270)}, {2, -1}));
    CHECK_FALSE(detects({.shape = circle(3, 270)}, {1, -2}));
}

TEST_CASE("a turn goes by the angle between the two directions") {
    Random random = random_stream(5, "turns");
    for (int trial = 0; trial < 2000; ++trial) {
        const Vec2 facing = direction_at(draw_between(random, 0, 360));
        const double most = trial % 50 == 0 ? 0.0 : draw_between(random, 0, trial % 2 == 0 ? 12 : 400);
        const double off = trial % 3 == 0 ? most * draw_between(random, 0.999, 1.001) : draw_between(random, -180, 180);
        const Vec2 wanted = to_world(direction_at(off), facing);
        const double apart = degrees_of(to_local(wanted, facing));
        REQUIRE(turned_toward(facing, wanted, most) ==
                (std::abs(apart) <= most ? wanted : direction_at(degrees_of(facing) + std::copysign(most, apart))));
    }
}

TEST_CASE("a point is near an outline when it is inside or within range of an edge") {
    const std::vector<Vec2> square{{0, 0}, {10, 0}, {10, 10}, {0, 10}};
    CHECK(is_near_outline(square, {5, 5}, 0));
    for (const Vec2 outward : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
        CHECK(is_near_outline(square, Vec2{5, 5} + (outward * 7.0), 2));
        CHECK_FALSE(is_near_outline(square, Vec2{5, 5} + (outward * 7.01), 2));
    }
    CHECK(is_near_outline(square, {13, 14}, 5));
    CHECK_FALSE(is_near_outline(square, {13, 14}, 4.9));
}

TEST_CASE("the grid offers every body in reach exactly once") {
    Random random = random_stream(3, "grid");
    const auto point = [&random](double spread) {
        const double x = draw_between(random, -spread, spread);
        return Vec2{x, draw_between(random, -spread, spread)};
    };
    for (const double spread : {5.0, 60.0, 90'000.0}) {
        BodyGrid grid;
        struct Placed {
            Vec2 position;
            double radius;
            std::uint32_t index;
        };
        std::vector<Placed> bodies;
        for (std::uint32_t index = 0; index < 900; ++index) {
            bodies.push_back({.position = point(spread), .radius = draw_between(random, 0.1, 2), .index = index});
            add_to_grid(grid, bodies.back().position, bodies.back().radius, index);
        }
        sort_grid(grid);
        for (std::size_t query = 0; query < 200; ++query) {
            const Vec2 centre = bodies[query].position + point(2);
            const double reach = draw_between(random, 0, 12);
            std::vector<int> offers(bodies.size());
            for_each_run_near(grid, centre, reach,
                              [&offers](const GridLayer& layer, std::uint32_t begin, std::uint32_t end) {
                                  for (std::uint32_t at = begin; at < end; ++at) {
                                      ++offers[layer.indices[at]];
                                  }
                              });
            REQUIRE(std::ranges::all_of(bodies, [&](const Placed& body) {
                return offers[body.index] == 1 ||
                       (offers[body.index] == 0 && distance(centre, body.position) > reach + body.radius);
            }));
        }
    }
}
