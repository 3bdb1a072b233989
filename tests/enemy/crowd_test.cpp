#include "core/enemy/crowd.hpp"

#include "core/math/trig.hpp"
#include "tests/support/sandbox.hpp"

using namespace campwatch;
using namespace campwatch::testing;

namespace {

// 200 enemies on a jittered lattice to one side of the character.
Sandbox throng(std::uint64_t seed, const std::array<std::string_view, 2>& kinds, const std::string& behaviour) {
    Random random = random_stream(seed, "throng");
    std::string members;
    for (int index = 0; index < 200; ++index) {
        const int rank = index / 14;
        const double x = (((index % 14) - 7) * 2.2) + draw_between(random, 0, 0.3);
        const double y = 3 + (rank * 2.2) + draw_between(random, 0, 0.3);
        members +=
            (index == 0 ? "" : ",") + member(std::to_string(index), kinds[draw_chance(random, 0.1) ? 1 : 0], {x, y});
    }
    return Sandbox(one_camp(party_at({0, 0}) + R"("tuning":{"enemy.leash_distance":90,"proto.aggro_range":60,
        "proto.stray_distance":90,"proto.knockback":0,"proto.rest_time":20},)",
                            members, behaviour));
}

double deepest_overlap(const World& world) {
    const std::vector<Body>& bodies = world.enemies.bodies;
    double deepest = 0;
    for (std::size_t a = 0; a < bodies.size(); ++a) {
        deepest = std::max(deepest, bodies[a].radius + 0.3 - distance(bodies[a].position, world.party->position));
        for (std::size_t b = 0; b < a; ++b) {
            if (std::abs(bodies[a].position.x - bodies[b].position.x) < 2) {
                deepest = std::max(
                    deepest, bodies[a].radius + bodies[b].radius - distance(bodies[a].position, bodies[b].position));
            }
        }
    }
    return deepest;
}

// The most ground that any body covers in `ticks` beyond what takes it from where it began to where it ends.
double most_wasted_motion(Sandbox& box, Tick ticks) {
    const std::vector<Body> first = box.world.enemies.bodies;
    std::vector<double> walked(first.size());
    for (Tick tick = 0; tick < ticks; ++tick) {
        const std::vector<Body> before = box.world.enemies.bodies;
        box.run(1);
        for (std::size_t row = 0; row < first.size(); ++row) {
            walked[row] += distance(before[row].position, box.world.enemies.bodies[row].position);
        }
    }
    double most = 0;
    for (std::size_t row = 0; row < first.size(); ++row) {
        most = std::max(most, walked[row] - distance(first[row].position, box.world.enemies.bodies[row].position));
    }
    return most;
}

}  // namespace

TEST_CASE("200 enemies closing on one character never overlap, come to rest, and get home afterwards") {
    for (const std::uint64_t seed : {1U, 2U}) {
        CAPTURE(seed);
        Sandbox box = seed == 1 ? throng(seed, {"Hilichurl", "Blazing Axe Mitachurl"}, "camp")
                                : throng(seed, {"Goblin", "Ogre"}, "proto");
        double deepest = 0;
        for (int sample = 0; sample < 150; ++sample) {
            box.run(8);
            deepest = std::max(deepest, deepest_overlap(box.world));
        }
        CHECK(deepest <= 0.01);
        CHECK(box.world.totals.damage_taken > 0);
        CHECK(std::ranges::count_if(box.world.enemies.bodies,
                                    [](const Body& body) { return length(body.position) < 12; }) > 150);
        CHECK(most_wasted_motion(box, 120) < 0.02);

        box.give(command::SetGhost{true});
        box.run(900);
        CHECK(std::ranges::all_of(box.world.enemies.minds,
                                  [](const Mind& mind) { return mind.state == EnemyState::Idle; }));
        CHECK(
            std::ranges::all_of(box.world.enemies.bodies, [](const Body& body) { return body.position == body.home; }));
    }
}

TEST_CASE("sifting a mover's neighbours gives the step that measuring every body in its cells does") {
    Random random = random_stream(3, "sifting");
    Enemies sifted;
    for (Row row = 0; row < 600; ++row) {
        const double x = draw_between(random, -15, 15);
        sifted.bodies.push_back({.position = {x, draw_between(random, -15, 15)},
                                 .radius = draw_between(random, 0.1, row % 40 == 0 ? 2.0 : 0.5)});
        sifted.minds.push_back({.spawn = row, .state = EnemyState::Chase});
    }
    Enemies measured = sifted;
    for (Row row = 0; row < 600; ++row) {
        const Vec2 heading = direction_at(draw_between(random, 0, 360));
        sifted.scratch->strides.push_back({row, heading * draw_between(random, 0.01, 0.3)});
    }
    measured.scratch->strides = sifted.scratch->strides;
    move_crowd(sifted, default_rules().crowd, std::nullopt, {0, 0}, false);
    move_crowd(measured, default_rules().crowd, std::nullopt, {0, 0}, true);
    // Following order rounds in its own way.
    for (Row row = 0; row < 600; ++row) {
        REQUIRE(distance(sifted.bodies[row].position, measured.bodies[row].position) < 0.002);
    }
}

TEST_CASE("with crowding off, camp enemies run through each other") {
    Sandbox box(
        one_camp(party_at({0, 10}), member("a", "Hilichurl", {0, 0}) + "," + member("b", "Hilichurl", {0, -3})));
    Sandbox crowded = box;
    box.tune("crowd.camps", 0);
    box.run(400);
    crowded.run(400);
    CHECK(distance(box.body("c/a").position, box.body("c/b").position) < 1e-6);
    CHECK(distance(crowded.body("c/a").position, crowded.body("c/b").position) >= 0.79);
    CHECK(distance(crowded.body("c/b").position, {0, 10}) == Approx(2));
}

TEST_CASE("enemies placed on one spot part as they move") {
    Sandbox box(one_camp(party_at({0, 10}), member("a", "Hilichurl", {0, 0}) + "," + member("b", "Hilichurl", {0, 0})));
    box.run(120);
    CHECK(distance(box.body("c/a").position, box.body("c/b").position) >= 0.79);
}

TEST_CASE("a patrol goes round a mate in its way, and does not wait for an occupied point") {
    Sandbox box(one_camp("", member("a", "Hilichurl", {0, 0}, 2, R"(,"patrol":[[0,8],[0,-8]])") + "," +
                                 member("b", "Hilichurl", {0, 4}) + "," + member("d", "Hilichurl", {0, 8})));
    box.run(60 * 15);
    CHECK(box.body().position.y < -3);
}

TEST_CASE("the character walks round an enemy met head on") {
    Sandbox box = duel(-3);
    box.tune("enemy.aggro_range", 0);
    box.give(command::Move{.gait = Gait::Run, .heading = 0});
    for (int tick = 0; tick < 120; ++tick) {
        box.run(1);
        REQUIRE(deepest_overlap(box.world) < 1e-3);
    }
    CHECK(box.world.party->position.y > 3);
}

TEST_CASE("a lone patrol through a large idle crowd overlaps nobody, and hits still reach them all") {
    std::string members = member("a", "Hilichurl", {-3, 0.1}, 2, R"(,"patrol":[[40,0.1]])");
    for (int index = 0; index < 300; ++index) {
        const int rank = index / 10;
        members += "," + member(std::to_string(index), "Hilichurl", {(index % 10) * 3.9, rank * 3.9});
    }
    Sandbox box(one_camp("", members));
    for (int sample = 0; sample < 100; ++sample) {
        box.run(6);
        REQUIRE(std::ranges::count_if(box.world.enemies.bodies, [&box](const Body& other) {
                    return distance(other.position, box.body().position) < 0.79;
                }) == 1);
    }
    CHECK(box.body().position.x > 8);
    box.give(command::Strike{.shape = circle(500), .damage = 1});
    box.run(1);
    CHECK(box.world.totals.damage_dealt == 301);
}
