#include "core/content/encounter_file.hpp"
#include "core/lab/batch.hpp"
#include "tests/encounter/helpers.hpp"

namespace campwatch::testing {

using Catch::Matchers::ContainsSubstring;

TEST_CASE("a camp comes on the tick that the last of the camps it waits for is killed") {
    Sandbox box(
        with_camps(party_at({0, 0}), {wave("late", R"("after":["one","two"],)"), wave("one", "", 2), wave("two")}));
    slay(box, "one/a");
    slay(box, "two/a");
    box.run(300);
    CHECK_FALSE(box.has("late/a"));
    slay(box, "one/b");
    CHECK(box.state("late/a") == EnemyState::Alert);
    CHECK(latest_spawn_reason(box) == "one is defeated and two is defeated");
    CHECK(box.all<event::Spawned>().size() == 1);
}

TEST_CASE("a camp comes at its time, and after its delay") {
    Sandbox box(with_camps("", {wave("timed", R"("at":2,)"), wave("slow", R"("at":2,"delay":0.5,)")}));
    box.run(119);
    CHECK(enemy_count(box.world.enemies) == 0);
    box.run(1);
    CHECK(box.state("timed/a") == EnemyState::Idle);
    box.run(29);
    CHECK_FALSE(box.has("slow/a"));
    box.run(1);
    CHECK(box.has("slow/a"));
}

TEST_CASE("a camp comes on a count of kills, or at a share of health") {
    Sandbox box(with_camps(party_at({0, 0}), {wave("c", "", 3), wave("kills", R"("after_kills":2,)"),
                                              wave("hurt", R"("after_health":{"enemy":"c/c","share":0.5},)")}));
    slay(box, "c/a");
    CHECK_FALSE(box.has("kills/a"));
    slay(box, "c/b");
    CHECK(latest_spawn_reason(box) == "2 enemies have been killed");
    const double max_hp = box.vitals("c/c").max_hp;
    box.strike({.damage = max_hp * 0.49}, "c/c");
    CHECK_FALSE(box.has("hurt/a"));
    box.strike({.damage = max_hp * 0.02}, "c/c");
    CHECK(latest_spawn_reason(box) == "c/c is down to 50% health");
}

TEST_CASE("a camp comes when its area is entered, which the pilot goes and does") {
    Sandbox box(with_camps(
        party_at({0, 0}),
        {wave("c", R"("on_enter":{"outline":[[10,0],[20,0],[20,9],[18,9],[18,2],[12,2],[12,9],[10,9]]},)")}));
    box.teleport(15, 5);
    box.run(60);
    CHECK_FALSE(box.has());
    box.give(command::SetDriver{Driver::Pilot});
    box.run(180);
    CHECK(box.all<event::Spawned>().size() == 1);
}

TEST_CASE("a camp keeps so many on the field, in order, and never respawns") {
    Sandbox box(with_camps(party_at({0, 0}), {wave("c", R"("on_field":2,)", 3)}));
    CHECK(enemy_count(box.world.enemies) == 2);
    box.give(command::SetWorldLevel{3});
    CHECK(enemy_count(box.world.enemies) == 2);
    slay(box, "c/b");
    CHECK(box.has("c/c"));
    CHECK(latest_spawn_reason(box) == "its camp keeps 2 on the field");
    box.run(200);
    box.give(command::AdvanceClock{86'400});
    box.teleport(5000, 0);
    CHECK_FALSE(box.has("c/b"));
}

TEST_CASE("a wave that falls due out of reach is there when its region is") {
    Sandbox box(with_camps(party_at({5000, 0}) + R"("regions":[{"id":"r","outline":[[-50,-50],[50,-50],[0,50]]}],)",
                           {wave("c", R"("at":1,)"), wave("later", R"("after":"c",)")}));
    box.run(90);
    CHECK_FALSE(box.has());
    box.teleport(0, 0);
    CHECK(box.has());
    CHECK_FALSE(box.has("later/a"));
}

TEST_CASE("a save keeps a defeated wave defeated") {
    Sandbox box(
        with_camps(party_at({0, 0}), {wave("c"), wave("two", R"("after":"c",)"), wave("three", R"("after":"two",)")}));
    slay(box, "c/a");
    slay(box, "two/a");
    box.run(200);
    box.world = make_world({.scenario = box.world.scenario, .progress = progress_of(box.world)});
    box.run(2);
    CHECK(enemy_count(box.world.enemies) == 1);
    CHECK(box.has("three/a"));
}

TEST_CASE("a camp's and a member's HP factors multiply") {
    const Sandbox box(
        with_camps("", {wave("plain"), R"({"id":"c","hp_factor":2.5,"members":[)" +
                                           member("a", "Hilichurl", {0, 0}, 2, R"(,"hp_factor":2)") + "]}"}));
    CHECK(box.vitals().max_hp == Approx(5.0 * box.vitals("plain/a").max_hp));
}

TEST_CASE("the lab waits for every wave") {
    const Sandbox box(with_camps(R"("script":[{"at":1,"strike":{"target":"c/a","damage":9999}},
                                               {"at":5,"strike":{"target":"late/a","damage":9999}}],)",
                                 {wave("c"), wave("late", R"("at":3,)")}));
    CHECK(measure_recording({.start = start_of(box.world.scenario)}, 600).values[time_to_clear_metric] == 5.0);
}

TEST_CASE("waves that could never come are refused") {
    CHECK(refusal_of(with_camps("", {wave("a", R"("after":"b",)"), wave("b", R"("after":"c",)"),
                                     wave("c", R"("after_health":{"enemy":"b/a","share":0.5},)")})) ==
          R"(camps[1].after: this goes round in a cycle: "b" waits for "c" waits for "b")");
    CHECK_THAT(refusal_of(with_camps("", {wave("a", R"("after":"a",)")})), ContainsSubstring("cycle"));
    CHECK_THAT(refusal_of(with_camps("", {wave("first"), wave("b", R"("after":"frist",)")})),
               ContainsSubstring(R"(camps[1].after: no camp "frist")"));
    CHECK(refusal_of(with_camps("", {wave("a", "", 2), wave("b", R"("after_kills":3,)")})) ==
          "camps[1].after_kills: no more than 2 can be killed before this camp comes");
    CHECK_THAT(refusal_of(with_camps("", {wave("a", R"("half":2,)")})), ContainsSubstring("needs an \"arena\""));
    CHECK_THAT(refusal_of(with_camps(R"("arena":{"radius":20},)", {wave("a"), wave("b", R"("half":2,"after":"a",)")})),
               ContainsSubstring("another half"));
    CHECK_THAT(refusal_of(with_camps("", {wave("a", R"("at":1,"repeat":{"rows":2001,"spacing":1},)")})),
               ContainsSubstring("limit of 2,000"));
    const std::string far_area = R"("on_enter":{"centre":[0,99999],"radius":1},"repeat":{"rows":2,"spacing":5},)";
    CHECK(refusal_of(with_camps("", {wave("a", far_area)})) ==
          "camps[0].on_enter: this comes to lie beyond the limit of 100 km from the origin");
}

TEST_CASE("the linter finds what is legal but cannot be meant") {
    const Sandbox box(with_camps(R"("arena":{"radius":5,"time_limit":60,"stars":[60]},)", {wave("c", R"("at":60,)")}));
    const std::vector<Error> findings = lint_encounter(*box.world.scenario);
    REQUIRE(findings.size() == 3);
    CHECK_THAT(findings[0].cause, ContainsSubstring("star"));
    CHECK_THAT(findings[1].cause, ContainsSubstring("outside the arena"));
    CHECK_THAT(findings[2].cause, ContainsSubstring("after the time limit"));
}

}  // namespace campwatch::testing
