#include <algorithm>
#include <catch2/catch_test_macros.hpp>

#include "tests/drivers/played.hpp"

namespace campwatch::played {
namespace {

const Tuning keen{{"pilot.lapse_chance", 0}, {"pilot.reaction_spread", 0}, {"pilot.reaction_time", 0.1}};

std::string sturdy_team(std::initializer_list<std::string_view> names) {
    std::string members;
    for (const std::string_view name : names) {
        members += (members.empty() ? R"({"character":")" : R"(,{"character":")") + std::string(name) +
                   R"(","level":80,"talents":6,"stats":{"hp":900000,"atk":1500}})";
    }
    return R"("party":{"position":[0,3],"members":[)" + members + "]},";
}

// The team meets one enemy. The pilot plays it, unless there is a rotation.
Played facing(const std::string& kind, const std::string& team, const Tuning& tuning, const std::string& rotation = "",
              const std::string& keys = "") {
    const std::string driver = rotation.empty() ? R"("driver":"pilot",)" : R"("rotation":")" + rotation + "\",";
    return opened(read_scenario("{" + keys + team + driver + R"("camps":[{"members":[{"kind":")" + kind +
                                R"(","level":60,"spawn":[0,0]}]}]})"),
                  tuning);
}

// It is rooted, and cannot be staggered or killed.
Played facing_set(const std::string& move_set, const std::string& team, const Tuning& tuning,
                  const std::string& rotation = "") {
    return facing("Subject", team, merged(tuning, {{"enemy.hp_factor", 100}}), rotation,
                  R"("kinds":[{"id":900,"name":"Subject","like":"Hilichurl","move_set":{"tactics":{"rooted":true},
                     "poise_taken":0,"planted":true,"unfreezable":true,)" +
                      move_set + "}}],");
}

// One hit every few seconds.
std::string repeating(const std::string& hit, int windup = 60, int rest = 150) {
    return R"("hits":{"x":{"damage":0.1,)" + hit + R"(}},"moves":{"m":{"range":30,"recovery":10,"windup":)" +
           std::to_string(windup) + R"(,"rest":)" + std::to_string(rest) + R"(,"do":[{"hit":"x"}]}})";
}

const std::string harmless = R"("moves":{"wait":{"range":30,"if":0,"windup":1,"recovery":1}})";
const std::string heavy_swing = R"("circle":3,"poise":1000,"impulse":4)";

std::size_t times_hurt(const Played& played) {
    return played.all<event::Damaged>([](const event::Damaged& hit) { return hit.target.type == EntityType::Member; })
        .size();
}

std::size_t recourses(const Played& played, event::Recourse recourse) {
    return played.all<event::RotationRecovered>([=](const auto& one) { return one.recourse == recourse; }).size();
}

std::uint32_t busiest_attacker(const Played& played) {
    std::array<int, team_size> attacks{};
    for (const auto& [tick, start] : played.all<event::ActionStarted>()) {
        attacks[start.member.index] += start.action <= ActionType::Aim ? 1 : 0;
    }
    return static_cast<std::uint32_t>(std::ranges::max_element(attacks) - attacks.begin());
}

Tuning dodging(int policy) { return merged(keen, {{"pilot.rotation_dodging", static_cast<double>(policy)}}); }

}  // namespace

TEST_CASE("a rotation's own dash is no dodge") {
    const Played played = facing_set(harmless, sturdy_team({"Kaeya"}), keen, "kaeya attack, dash, attack;").seconds(3);
    REQUIRE(played.frames_of(ActionType::Dash).size() == 1);
    CHECK(played.world.drivers.reflexes.dodged_at == long_ago);
}

TEST_CASE("the pilot dodges swings, missiles and fields if it sees them in time") {
    for (const auto& [name, hit] : {std::pair<std::string_view, std::string>{"Kaeya", heavy_swing},
                                    {"Lisa", R"("circle":0.2,"speed":50,"range":30)"},
                                    {"Lisa", R"("circle":0.3,"speed":5,"range":8,"homing":20)"},
                                    {"Lisa", R"("circle":1.5,"lobbed":true,"speed":6)"},
                                    {"Lisa", R"("circle":2,"on":"ground","lasts":120,"every":20)"}}) {
        CAPTURE(hit);
        const auto hurt = [&](double lapses) {
            return times_hurt(
                facing_set(repeating(hit), sturdy_team({name}), merged(keen, {{"pilot.lapse_chance", lapses}}))
                    .seconds(40));
        };
        CHECK(hurt(0.0) * 2 < hurt(1.0));
    }
}

TEST_CASE("the pilot gives up an aimed shot to dodge") {
    const Played played =
        facing_set(R"("weak_point":true,)" + repeating(R"("single":true,"range":30)"), sturdy_team({"Fischl"}), keen)
            .seconds(40);
    CHECK(played.frames_of(ActionType::Aim).size() > 10);
    CHECK(times_hurt(played) * 3 < played.all<event::Evaded>().size());
}

TEST_CASE("the pilot does not wait for ever outside a field") {
    const Played played =
        facing_set(repeating(R"("circle":6,"lasts":6000,"every":60)", 5, 6000), sturdy_team({"Kaeya"}), keen)
            .seconds(40);
    CHECK(played.frames_of(ActionType::Attack).back() > to_ticks(30));
}

TEST_CASE("the pilot fights with whoever breaks the shield soonest") {
    const auto breaker = [](const std::string& shield) {
        return busiest_attacker(
            facing_set(R"("shields":{"s":{"at_start":true,"gauge":100,)" + shield + "}}," + harmless,
                       sturdy_team({"Kaeya", "Lisa", "Barbara", "Noelle"}), keen)
                .seconds(40));
    };
    CHECK(breaker(R"("element":"pyro","gauge_needed":{"hydro":50,"electro":100})") == 2);
    CHECK(breaker(R"("element":"cryo","gauge_needed":{"electro":100})") == 1);
    CHECK(breaker(R"("element":"geo","gauge_needed":{},"blunt":0.014)") == 3);
}

TEST_CASE("the pilot goes round a held shield") {
    Played played =
        facing_set(R"("shields":{"s":{"at_start":true,"element":"geo","gauge":100,"gauge_needed":{},"arc":160}},
                      "moves":{"m":{"range":30,"windup":30,"recovery":200,"rest":60}})",
                   sturdy_team({"Kaeya"}), keen);
    const auto has_hurt = [&] {
        return !played
                    .all<event::Damaged>([](const event::Damaged& hit) {
                        return hit.source.type == HitType::Normal && hit.amount > 0.0;
                    })
                    .empty();
    };
    while (!has_hurt()) {
        REQUIRE(played.until(played.world.tick + 1).world.tick < to_ticks(20));
    }
    // The enemy stands at the origin, and its shield covers 80 degrees to each side of where it faces.
    constexpr double cosine_of_80_degrees = 0.1737;
    const Vec2 place = played.world.party->position;
    CHECK(dot(place, played.world.enemies.bodies[0].facing) / length(place) < cosine_of_80_degrees);
}

TEST_CASE("the pilot shoots a flier, and aims at a weak point") {
    CHECK(busiest_attacker(
              facing_set(R"("height":6,)" + harmless, sturdy_team({"Kaeya", "Fischl"}), keen).seconds(30)) == 1);
    const auto aimed_hits = [](const std::string& posture) {
        return facing_set(posture + harmless, sturdy_team({"Fischl"}), keen)
            .seconds(30)
            .all<event::Damaged>([](const event::Damaged& hit) { return hit.source.type == HitType::Charged; });
    };
    const auto shots = aimed_hits(R"("weak_point":true,)");
    CHECK(shots.size() > 10);
    CHECK(std::ranges::all_of(shots, [](const auto& shot) { return shot.second.crit; }));
    CHECK(aimed_hits("").empty());
}

TEST_CASE("the pilot and a rotation wait for a hidden enemy") {
    for (const std::string rotation : {"", "while 1 { kaeya attack; }"}) {
        Played played =
            facing_set(R"("stances":{"under":{"hidden":true,"lasts":300,"then":"over"},"over":{}},)" + harmless,
                       sturdy_team({"Kaeya"}), keen, rotation);
        CHECK(played.seconds(4).status().contains("its target to show"));
        CHECK(played.all<event::ActionStarted>().empty());
        CHECK(played.seconds(10).world.totals.damage_dealt > 0.0);
        CHECK(played.all<event::ActionStarted>().at(0).first >= 300);
    }
}

TEST_CASE("the pilot beats enemies that take more than attacking") {
    for (const std::string kind : {"Ruin Guard", "Hydro Abyss Mage", "Rock Shieldwall Mitachurl", "Cryo Regisvine",
                                   "Anemo Hypostasis", "Geo Hypostasis"}) {
        CAPTURE(kind);
        Played played = facing(kind, sturdy_team({"Kaeya", "Amber", "Barbara", "Noelle"}), {});
        const auto stands = [&played] { return find_living_row(played.world.enemies, enemy_id(0)).has_value(); };
        while (stands() && played.world.tick < to_ticks(240)) {
            played.until(played.world.tick + 60);
        }
        CHECK_FALSE(stands());
    }
}

TEST_CASE("a rotation dodges nothing, heavy hits or everything, as its policy says") {
    const auto hurt = [](const std::string& hit, int policy) {
        return times_hurt(
            facing_set(repeating(hit), sturdy_team({"Kaeya"}), dodging(policy), "while 1 { kaeya attack; }")
                .seconds(30));
    };
    const std::string light_swing = R"("circle":3,"poise":10,"impulse":2)";
    CHECK(hurt(heavy_swing, 0) >= 6);
    CHECK(hurt(heavy_swing, 1) == 0);
    CHECK(hurt(light_swing, 1) >= 6);
    CHECK(hurt(light_swing, 2) == 0);
}

TEST_CASE("a rotation loses damage to hits, and dodging wins some of it back") {
    const auto dealt = [](const Tuning& tuning) {
        return facing_set(repeating(R"("circle":3,"poise":1000,"impulse":8)"), sturdy_team({"Kaeya"}), tuning,
                          "while 1 { kaeya attack; }")
            .seconds(60)
            .world.totals.damage_dealt;
    };
    CHECK(dealt(dodging(0)) < 0.8 * dealt(merged(dodging(0), {{"stagger.vulnerability", 0}})));
    CHECK(dealt(dodging(0)) < dealt(dodging(1)));
}

TEST_CASE("a rotation retries an interrupted action, and passes over it in the end") {
    // Lisa's held skill takes 116 frames, and her first can start just before the enemy's first hit.
    const auto holding = [](int rest) {
        return facing_set(repeating(R"("circle":30,"poise":1000,"impulse":2)", 30, rest), sturdy_team({"Lisa"}),
                          dodging(0), "wait(40); lisa skill[hold=1];")
            .seconds(12);
    };
    const Played once = holding(600);
    CHECK(recourses(once, event::Recourse::Retry) == 1);
    CHECK(once.all<event::Damaged>([](const auto& hit) { return hit.source.type == HitType::Skill; }).size() == 1);
    CHECK(once.status() == "finished; actions retried: 1");
    const Played often = holding(30);
    CHECK(recourses(often, event::Recourse::OutOfTries) == 1);
    CHECK(often.world.totals.damage_dealt == 0.0);
    CHECK(often.status() == "finished; actions retried: 2; actions passed over: 1");
}

TEST_CASE("no rotation stalls under a hail of hits") {
    for (const auto& [name, actions] :
         {std::pair<std::string, std::string>{"Neuvillette", "neuvillette charge, attack"},
          {"Kaedehara Kazuha", "kazuha skill, high_plunge, attack:12"},
          {"Hu Tao", "hutao attack, charge, jump"},
          {"Noelle", "noelle attack, charge:3, dash"},
          {"Amber", "amber aim, attack"}}) {
        for (const int policy : {0, 2}) {
            CAPTURE(name, policy);
            const Played played = facing_set(repeating(R"("circle":30,"poise":5000,"impulse":3)", 30, 57),
                                             sturdy_team({name}), dodging(policy), "while 1 { " + actions + "; }")
                                      .seconds(40);
            Tick last = 0;
            Tick longest = 0;
            for (const auto& [tick, start] : played.all<event::ActionStarted>()) {
                longest = std::max(longest, tick - std::exchange(last, tick));
            }
            CHECK(std::max(longest, played.world.tick - last) < to_ticks(8));
        }
    }
}

}  // namespace campwatch::played
