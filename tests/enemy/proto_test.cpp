#include "core/enemy/exits.hpp"
#include "tests/support/sandbox.hpp"

using namespace campwatch;
using namespace campwatch::testing;
using enum EnemyState;

namespace {

// Their radii come to 0.7 m.
Sandbox goblin_at(double edge_to_edge) { return duel(edge_to_edge + 0.7, "Goblin", "proto"); }

double stride_of(Sandbox& box) {
    const Vec2 before = box.body().position;
    box.run(1);
    return distance(before, box.body().position) * ticks_per_second;
}

}  // namespace

TEST_CASE("proto: aggro is 16 m between the bodies' edges") {
    for (const auto& [metres, expected] : {std::pair{16.001, Idle}, {16.0, Chase}, {15.999, Chase}}) {
        Sandbox box = goblin_at(metres);
        box.run(1);
        CHECK(box.state() == expected);
    }
}

TEST_CASE("proto: kinds are factors on one baseline") {
    Sandbox box(one_camp("", member("a", "Goblin", {0, 0}, 1) + "," + member("b", "Glass Cannon", {5, 0}, 1), "proto"));
    box.tune("proto.health", 500);
    box.tune("proto.damage", 10);
    CHECK(box.vitals("c/a").max_hp == Approx(500));
    CHECK(box.vitals("c/a").atk == Approx(10));
    CHECK(box.vitals("c/b").max_hp < 500);
    CHECK(box.vitals("c/b").atk > 10);
    const double before = box.vitals("c/b").max_hp;
    box.tune("proto.health", 1000);
    CHECK(box.vitals("c/b").max_hp == Approx(2 * before));
}

TEST_CASE("proto: it wanders at its base speed, chases at twice that and goes home, healed, at four times") {
    Sandbox box = goblin_at(100);
    box.tune("proto.speed", 1.5);
    box.tune("proto.regeneration", 0);
    box.run_until(Wander);
    CHECK(stride_of(box) == Approx(1.5));
    box.strike({.damage = 10});
    REQUIRE(box.state() == Chase);
    box.run(120);
    CHECK(stride_of(box) == Approx(3));
    box.give(command::SetGhost{true});
    box.expect_change_after(1, Return);
    CHECK(box.vitals().hp == box.vitals().max_hp);
    CHECK(stride_of(box) == Approx(6));
    box.run_until(Idle);
    CHECK(box.body().position == Vec2{0, 0});
}

TEST_CASE("proto: it gives up on a target beyond twice its aggro range") {
    for (const auto& [metres, expected] : {std::pair{31.999, Chase}, {32.0, Chase}, {32.001, Return}}) {
        Sandbox box = goblin_at(10);
        box.run_until(Chase);
        box.teleport(0, metres + 0.7);
        box.run(1);
        CHECK(box.state() == expected);
    }
}

TEST_CASE("proto: it gives up over 40 m from where the chase began, not from its spawn") {
    Sandbox box = goblin_at(200);
    box.tune("proto.speed", 3);
    box.tune("proto.give_up_factor", 10);
    box.run_until(Wander);
    box.run(200);
    const Vec2 start = box.body().position;
    box.teleport(start.x + 10, start.y);
    box.run_until(Chase);
    box.teleport(start.x + 100, start.y);
    box.run(400);
    CHECK(distance(start, box.body().position) == Approx(40));
    box.expect_change_after(2, Return);
    CHECK(box.cause() == Cause::StrayedTooFar);
}

TEST_CASE("proto: for 30 s after being damaged it never gives up") {
    Sandbox box = goblin_at(5000);
    box.strike({.damage = 1});
    box.expect_change_after(1800, Return);
}

TEST_CASE("proto: every walk ends on the edge of a hex 28 m a side") {
    Sandbox box(one_camp("", member("a", "Goblin", {50, 50}), "proto"));
    const std::array<Vec2, 6> hex = territory_of({50, 50}, default_rules());
    CHECK(inside_outline(hex, {50, 50}));
    CHECK(distance(hex[0], hex[1]) == Approx(28));
    for (int walk = 0; walk < 5; ++walk) {
        box.run_until(Wander);
        box.run_until(Idle);
        double to_edge = 1e9;
        for (std::size_t side = 0; side < 6; ++side) {
            to_edge = std::min(to_edge, distance_to_segment(box.body().position, hex[side], hex[(side + 1) % 6]));
        }
        CHECK(to_edge <= 0.1);
    }
}

TEST_CASE("proto: regeneration starts 5 s after damage, and never while it chases or is targeted") {
    Sandbox box = goblin_at(200);
    box.give(command::SetGhost{true});
    box.strike({.damage = 50});
    const double hurt = box.vitals().hp;
    box.run(299);
    CHECK(box.vitals().hp == hurt);
    SECTION("left alone") {
        box.run(1);
        CHECK(box.vitals().hp > hurt);
    }
    SECTION("targeted") {
        box.give(command::SetGhost{false});
        box.give(command::Target{box.id()});
        box.run(60);
        CHECK(box.vitals().hp == hurt);
    }
    SECTION("chasing") {
        box.give(command::SetGhost{false});
        box.strike({});
        const double chasing = box.vitals().hp;
        box.run(60);
        CHECK(box.vitals().hp == chasing);
    }
}

TEST_CASE("proto: a ghost draws no aggro") {
    Sandbox box = goblin_at(1);
    box.give(command::SetGhost{true});
    box.run(60);
    CHECK(box.state() == Idle);
}

TEST_CASE("proto: a blow knocks the character back and gives them its attacker as a target") {
    Sandbox box = goblin_at(0.5);
    box.tune("proto.miss_chance", 0);
    box.run(30);
    CHECK(box.world.party->selected == box.id());
    CHECK(box.world.party->position.y == Approx(1.2 + default_rules().proto.knockback));
}

TEST_CASE("proto: each ability waits for its own reach and cooldown") {
    Sandbox box = duel(9, "Ogre", "proto");
    box.tune("proto.knockback", 0);
    box.run(80);
    const auto used = [&box](std::string_view name) {
        return std::ranges::count_if(box.all<event::Struck>(), [&](const event::Struck& struck) {
            return box.world.scenario->catalog->labels[struck.attack] == name;
        });
    };
    CHECK(used("Rock") == 1);
    CHECK(used("Club") == 0);
    box.run(340);
    CHECK(used("Rock") == 2);
    CHECK(used("Club") == 2);
}

TEST_CASE("proto: a miss deals nothing and moves nobody; a crit deals 1.75 times") {
    Sandbox box = goblin_at(5);
    box.give(command::SetGhost{true});
    box.strike({.element = Element::Pyro, .gauge = 1, .damage = 10, .luck = Luck::Miss});
    box.run(20);
    CHECK(box.world.totals.damage_dealt == 0);
    CHECK(box.aura(Aura::Pyro) == 0);
    CHECK(box.body().position.y == 0);
    box.strike({.damage = 10, .luck = Luck::Crit});
    box.run(20);
    CHECK(box.world.totals.damage_dealt == Approx(17.5));
    CHECK(box.body().position.y == Approx(-default_rules().proto.knockback));
}

TEST_CASE("proto: one blow in ten misses and one in ten is critical, both ways") {
    Sandbox box = goblin_at(0.5);
    box.tune("proto.knockback", 0);
    box.tune("proto.damage", 0);
    box.tune("kind.11.ability.stab.cooldown", 0);
    for (int blow = 0; blow < 5000; ++blow) {
        box.strike({.luck = Luck::Rolled});
    }
    for (const EntityType victim : {EntityType::Enemy, EntityType::Member}) {
        double blows = 0;
        double misses = 0;
        double crits = 0;
        for (const event::Damaged& hit : box.all<event::Damaged>()) {
            if (hit.target.type == victim) {
                ++blows;
                misses += hit.application == Application::Missed ? 1 : 0;
                crits += hit.crit ? 1 : 0;
            }
        }
        CHECK(misses / blows == Approx(0.1).margin(0.017));
        CHECK(crits / (blows - misses) == Approx(0.1).margin(0.018));
    }
}
