#include "core/enemy/tactics.hpp"

#include <algorithm>
#include <cmath>

#include "core/math/trig.hpp"
#include "tests/enemy/move_set_sandbox.hpp"

namespace campwatch::testing {
namespace {

const std::string poke = R"("hits":{"poke":{"circle":2,"damage":0.1}},)";

double metres_apart(const Sandbox& box, std::string_view key = "c/a") {
    return distance(box.body(key).position, box.world.party->position);
}

// Subjects "c/0", "c/1" and so on, in a bunch 6 m from the character.
Sandbox pack_of(int count, const std::string& move_set) {
    std::string members;
    for (int index = 0; index < count; ++index) {
        members += (index > 0 ? "," : "") + member(std::to_string(index), "Subject", {index - (count / 2.0), 0});
    }
    return Sandbox(one_camp(subject_kind(move_set) + party_at({0, 6}), members));
}

bool notices(const std::string& member_keys, Vec2 party, const std::string& move_set = "") {
    Sandbox box(
        one_camp(subject_kind(R"("senses":{"view":20,"field":120,"feel":6},)" + move_set + idle_move) + party_at(party),
                 member("a", "Subject", {0, 0}, 2, member_keys)));
    box.run(2);
    return box.state() != EnemyState::Idle;
}

}  // namespace

TEST_CASE("an enemy sees ahead, feels all round, and notices less as it sits or sleeps") {
    CHECK(notices("", {0, 19}));
    CHECK_FALSE(notices("", {0, 21}));
    CHECK(notices("", direction_at(59) * 15.0));
    CHECK_FALSE(notices("", direction_at(61) * 15.0));
    CHECK(notices(R"(,"facing":180)", {0, -19}));
    CHECK(notices("", {0, -5.9}));
    CHECK_FALSE(notices("", {0, -6.1}));
    CHECK(notices(R"(,"idle":"sit")", {0, 9}));
    CHECK_FALSE(notices(R"(,"idle":"sit")", {0, 11}));
    CHECK(notices(R"(,"idle":"sleep")", {0, 2.9}));
    CHECK_FALSE(notices(R"(,"idle":"sleep")", {0, 3.1}));
    CHECK_FALSE(notices("", {0, 19}, R"("territory":15,)"));
}

TEST_CASE("it hears a character who attacks behind it, and not one who stands there") {
    Sandbox box(one_camp(subject_kind(idle_move) + party_at({0, -10}), member("a", "Subject", {0, 0})));
    box.run(60);
    REQUIRE(box.state() == EnemyState::Idle);
    box.give(command::Act{.action = ActionType::Attack});
    box.run(10);
    CHECK(box.state() == EnemyState::Alert);
}

TEST_CASE("a wanderer rests, roams, and stays within its radius") {
    Sandbox box(one_camp(subject_kind(R"("wander":{"radius":5,"step":[2,4],"rest":[30,60]},)" + idle_move),
                         member("a", "Subject", {0, 0}, 2, R"(,"idle":"wander")")));
    double farthest = 0.0;
    int still = 0;
    for (int tick = 0; tick < 3600; ++tick) {
        const Vec2 before = box.body().position;
        box.run(1);
        farthest = std::max(farthest, length(box.body().position));
        still += box.body().position == before ? 1 : 0;
    }
    CHECK(farthest > 3.0);
    CHECK(farthest <= 5.0 + 1e-9);
    CHECK(still > 600);
    CHECK(still < 2400);
}

TEST_CASE("it closes in only from beyond its start, and then to its stop") {
    const std::string set = R"("tactics":{"close_in":[4,8]},)" + idle_move;
    Sandbox near = scripted_duel(7, set);
    near.run(120);
    CHECK(metres_apart(near) == 7.0);
    Sandbox far = scripted_duel(12, set);
    far.run(180);
    CHECK(metres_apart(far) == Approx(4.0).margin(0.11));
}

TEST_CASE("a strafer backs into its band, and circles within it facing its target") {
    Sandbox box = scripted_duel(1, R"("tactics":{"strafe":[3,5],"sideways":1},)" + idle_move);
    box.run(2);
    CHECK(script_of(box).footwork.tactic == Tactic::KeepDistance);
    box.run(120);
    double walked = 0.0;
    for (int tick = 0; tick < 600; ++tick) {
        const Vec2 before = box.body().position;
        box.run(1);
        walked += distance(before, box.body().position);
        REQUIRE(metres_apart(box) == Approx(4.0).margin(1.11));
        REQUIRE(dot(box.body().facing, direction_to(box.body().position, box.world.party->position)) > 0.99);
    }
    CHECK(walked == Approx(1.5 * 10).epsilon(0.02));
}

TEST_CASE("it flees so far, and not again until its cooldown is over") {
    Sandbox box = scripted_duel(2, R"("tactics":{"flee":{"within":3,"distance":6,"cooldown":600}},)" + idle_move);
    box.run(150);
    CHECK(metres_apart(box) == Approx(8.0).margin(0.1));
    box.teleport(0, box.body().position.y + 2);
    box.run(300);
    CHECK(metres_apart(box) == Approx(2.0));
    box.run(400);
    CHECK(metres_apart(box) > 7.0);
}

TEST_CASE("a rooted enemy and one at a post never walk, and give up on a target that leaves") {
    const std::string moves = poke + R"("moves":{"poke":{"range":2,"windup":10,"recovery":10,"do":[{"hit":"poke"}]}})";
    Sandbox rooted = scripted_duel(10, R"("tactics":{"rooted":true},)" + moves);
    Sandbox posted(
        one_camp(subject_kind(moves) + party_at({0, 10}), member("a", "Subject", {0, 0}, 2, R"(,"idle":"post")")));
    for (Sandbox* box : {&rooted, &posted}) {
        box->run(300);
        CHECK(box->body().position == Vec2(0, 0));
        CHECK(script_of(*box).footwork.tactic == Tactic::HoldPost);
        box->teleport(0, 41);
        box->run(1);
        CHECK(box->cause() == Cause::TargetLeft);
    }
}

TEST_CASE("an enemy that runs out of patience walks to the range of an attack, near or far") {
    for (const auto& [start, range] : {std::pair{9.0, "2"}, {2.0, "[6,20]"}}) {
        Sandbox box = scripted_duel(start, poke + R"("tactics":{"strafe":[1,10]},"rest":0,"moves":{"poke":{"range":)" +
                                               range + R"(,"windup":10,"recovery":10,"do":[{"hit":"poke"}]}})");
        const Tick began = box.world.tick;
        box.run_until(EnemyState::Windup);
        CHECK(box.world.tick - began <= 360);
        CHECK(moves_made(box) == std::vector<std::string>{"poke"});
        CHECK(metres_apart(box) == Approx(start > 6.0 ? 2.0 : 6.0).margin(0.11));
    }
}

TEST_CASE("a move is chosen in its range and started once it has closed in, ahead of lesser ones") {
    Sandbox box =
        scripted_duel(7, R"("moves":{"grab":{"priority":1,"range":[5,8],"close_to":1.5,"windup":9,"recovery":9},
        "jeer":{"range":30,"windup":9,"recovery":9}})");
    box.run_until(EnemyState::Windup);
    CHECK(moves_made(box) == std::vector<std::string>{"grab"});
    CHECK(metres_apart(box) == Approx(1.5).margin(0.07));
}

TEST_CASE("moves of one priority take turns, and those that share a cooldown wait for each other") {
    const std::string timing = R"("range":30,"rest":0,"windup":10,"recovery":9)";
    Sandbox even =
        scripted_duel(2, R"("moves":{"a":{)" + timing + R"(},"b":{)" + timing + R"(},"c":{)" + timing + "}}");
    even.run(110);
    CHECK(moves_made(even) == std::vector<std::string>{"a", "b", "c", "a", "b", "c"});
    Sandbox shared = scripted_duel(2, R"("cooldowns":{"both":{"lasts":100}},"moves":{"a":{"shares":["both"],)" +
                                          timing + R"(},"b":{"shares":["both"],)" + timing + "}}");
    const Tick start = shared.world.tick;
    shared.run(250);
    CHECK(ticks_of<event::MoveStarted>(shared, start) == std::vector<Tick>{1, 101, 201});
}

TEST_CASE("a cooldown can count from a move's end, and a move need not tire") {
    Sandbox box = scripted_duel(2, R"("rest":600,"moves":{"a":{"range":30,"cooldown":100,"cooldown_from_end":true,
        "tires":false,"windup":10,"recovery":40}})");
    const Tick start = box.world.tick;
    box.run(200);
    CHECK(ticks_of<event::MoveStarted>(box, start) == std::vector<Tick>{1, 151});
}

TEST_CASE("a pack takes turns at a move with a pack's cooldown") {
    Sandbox box = pack_of(4, R"("cooldowns":{"leap":{"lasts":300,"pack":true}},
        "moves":{"leap":{"range":30,"shares":["leap"],"cooldown":1000,"windup":10,"recovery":10}})");
    box.run(1100);
    const std::vector<Tick> starts = ticks_of<event::MoveStarted>(box);
    REQUIRE(starts.size() == 4);
    for (std::size_t index = 1; index < starts.size(); ++index) {
        CHECK(starts[index] - starts[index - 1] == 300);
        CHECK(box.all<event::MoveStarted>()[index].enemy == box.id("c/" + std::to_string(index)));
    }
}

TEST_CASE("no more wind up an attack at once than there are slots") {
    Sandbox box = pack_of(8, poke + R"("moves":{"poke":{"range":30,"windup":60,"recovery":10,"do":[{"hit":"poke"}]}})");
    box.tune("enemy.attack_slots", 3);
    std::ptrdiff_t most = 0;
    for (int tick = 0; tick < 600; ++tick) {
        box.run(1);
        most = std::max(most, std::ranges::count(box.world.enemies.minds, EnemyState::Windup, &Mind::state));
    }
    CHECK(most == 3);
}

TEST_CASE("a pack that arrives from one side spreads round its target") {
    Sandbox box = pack_of(5, R"("tactics":{"close_in":[4,6],"strafe":[2.5,4.5]},)" + idle_move);
    box.run(20 * ticks_per_second);
    Vec2 sum{0.0, 0.0};
    for (const Body& body : box.world.enemies.bodies) {
        sum += direction_to(box.world.party->position, body.position);
    }
    CHECK(length(sum) / 5 < 0.5);
}

TEST_CASE("it keeps its back turned for a move that strikes behind it") {
    Sandbox box = scripted_duel(3, R"("rest":60,"moves":{"bite":{"range":5,"angle":45,"windup":10,"recovery":30},
        "tail":{"range":5,"angle":[120,180],"turns":false,"windup":10,"recovery":10}})");
    box.run_until(EnemyState::Recovery);
    box.teleport(0, -3);
    box.run(100);
    CHECK(moves_made(box) == std::vector<std::string>{"bite", "tail"});
    CHECK(box.body().facing.y == Approx(1.0));
}

TEST_CASE("a camp can choose the basic move set beside one that keeps the kind's own") {
    Sandbox box("{" + party_at({0, 3}) + R"("camps":[{"id":"c","move_set":"basic","members":[)" +
                member("a", "Hilichurl Fighter", {-2, 0}) + R"(]},{"id":"d","members":[)" +
                member("a", "Hilichurl Fighter", {2, 0}) + "]}]}");
    box.run(600);
    for (const event::MoveStarted& started : box.all<event::MoveStarted>()) {
        CHECK((move_set_of(box.world, started.enemy).moves[started.move].key == "attack") ==
              (started.enemy == box.id("c/a")));
    }
    CHECK(moves_made(box).size() >= 4);
    CHECK(write_scenario(**read_scenario(write_scenario(*box.world.scenario))).contains(R"("move_set": "basic")"));
}

TEST_CASE("the sectors run clockwise from behind, 45 degrees each") {
    for (int degrees = -180; degrees < 180; ++degrees) {
        CHECK(sector_of(direction_at(degrees + 0.5) * 7.0) == static_cast<std::size_t>((degrees + 180) / 45));
    }
    CHECK(sector_of({0, 3}) == 4);
    CHECK(sector_of({3, 0}) == 6);
    CHECK(sector_of({0, -3}) == 0);
}

}  // namespace campwatch::testing
