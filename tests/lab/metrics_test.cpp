#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/content/scenario_file.hpp"
#include "core/lab/metric_names.hpp"
#include "core/lab/shards.hpp"

namespace campwatch {
namespace {

using Catch::Approx;
using Catch::Matchers::ContainsSubstring;

// A character stands idle before a post, which cannot walk. The post is alert from the first tick.
Sweep before_post(const std::string& move_set, double metres = 1.5, const std::string& character = "Kaeya",
                  const std::string& keys = "") {
    const Shared<Scenario> scenario = or_throw(
        read_scenario("{" + keys + R"("party": {"members": [{"level": 90, "character": ")" + character + R"("}]},
        "tuning": {"enemy.alert_time": 0},
        "kinds": [{"id": 9001, "name": "Post", "like": "Training Target",
                   "move_set": {"rest": 0, "planted": true, "senses": {"view": 50, "feel": 50}, )" +
                      move_set + R"(}}],
        "camps": [{"id": "c", "members": [{"id": "a", "kind": "Post", "level": 1, "hp": 1e9, "spawn": [0, )" +
                      std::to_string(metres) + "]}]}]}"));
    return {
        .experiment = {
            .start = start_of(scenario), .driver = scenario->driver, .runs = 1, .time_limit = 10 * ticks_per_second}};
}

const std::string waiting = R"("moves": {"wait": {"range": 50, "windup": 6000, "recovery": 60}})";

// Each starts once, at 0 s, 3 s and 6 s. The first two share a hit, and the last falls short.
const std::string three_moves = R"(
    "hits": {"jab": {"circle": 3, "damage": 1, "poise": 0}, "shove": {"circle": 3, "damage": 0, "poise": 1000, "impulse": 3},
             "swipe": {"circle": 0.1, "damage": 1}},
    "routines": {"flurry": [{"hit": "jab", "at": [10, 20]}]},
    "moves": {"one": {"priority": 3, "range": 9, "cooldown": 1200, "windup": 60, "recovery": 120, "do": [{"hit": "jab"}]},
              "two": {"priority": 2, "range": 9, "cooldown": 1200, "windup": 60, "recovery": 120,
                      "do": [{"run": "flurry"}, {"hit": "shove", "at": 30}]},
              "miss": {"priority": 1, "range": 9, "cooldown": 1200, "windup": 60, "recovery": 1200, "do": [{"hit": "swipe"}]},
              "never": {"combo_only": true, "range": 9, "windup": 60, "recovery": 60}})";

double measured(Sweep sweep, const std::string& metric) {
    or_throw(choose_metrics(sweep, std::vector{metric}));
    return metric_value(sweep.experiment, play_fight(batch_of(sweep), 0), sweep.metrics.at(0)).value();
}

std::vector<std::string> names_chosen(Sweep sweep, const std::string& name) {
    or_throw(choose_metrics(sweep, std::vector{name}));
    std::vector<std::string> names;
    for (const std::size_t metric : sweep.metrics) {
        names.push_back(metric_at(sweep.experiment, metric).name);
    }
    return names;
}

}  // namespace

TEST_CASE("each move has its own uses, hits and damage, even where two share a hit") {
    const Sweep sweep = before_post(three_moves);
    for (const auto& [move, uses, hits] :
         {std::tuple("one", 1, 1), std::tuple("two", 1, 3), std::tuple("miss", 1, 0), std::tuple("never", 0, 0)}) {
        CAPTURE(move);
        CHECK(measured(sweep, "move.9001." + std::string(move) + ".uses") == uses);
        CHECK(measured(sweep, "move.9001." + std::string(move) + ".hits") == hits);
    }
    const double taken = measured(sweep, "damage_taken");
    REQUIRE(taken > 0.0);
    CHECK(measured(sweep, "move.Post.one.damage") == Approx(taken / 3));
    CHECK(measured(sweep, "move.post.two.damage") == Approx(taken * 2 / 3));
    CHECK(measured(sweep, "interruptions") == 1.0);
}

TEST_CASE("a proto enemy's abilities are its moves, and a scope leaves out the moves of others") {
    const Shared<Scenario> scenario =
        or_throw(read_scenario(R"({"party": {"members": [{"character": "Kaeya", "level": 90}]},
      "camps": [{"id": "p", "members": [{"id": "a", "kind": "goblin", "spawn": [0, 1]}]},
                {"id": "c", "members": [{"id": "a", "kind": "Hilichurl Fighter", "spawn": [0, -2]}]}]})"));
    Sweep sweep{.experiment = {.start = start_of(scenario), .driver = Driver::Script, .runs = 1, .time_limit = 600}};
    sweep.experiment.focus = find_focus(*scenario, "goblin").value();
    double damage = 0.0;
    for (const std::string& name : names_chosen(sweep, "move.goblin.*.damage")) {
        damage += measured(sweep, name);
    }
    CHECK(damage > 0.0);
    CHECK(damage == Approx(measured(sweep, "damage_taken")));
    for (const std::string& name : names_chosen(sweep, "move.Hilichurl Fighter.*.uses")) {
        CHECK(measured(sweep, name) == 0.0);
    }
}

TEST_CASE("moves are named singly or as a family") {
    Sweep sweep = before_post(three_moves);
    CHECK(names_chosen(sweep, "moves").size() == 12);
    CHECK(names_chosen(sweep, "move.Post").size() == 12);
    CHECK(names_chosen(sweep, "move.*.*.damage").size() == 4);
    CHECK(names_chosen(sweep, "move.9001.two") ==
          std::vector<std::string>{"move.9001.two.uses", "move.9001.two.hits", "move.9001.two.damage"});
    CHECK(names_chosen(sweep, "all").size() == stars_metric() + 12);
    CHECK_THAT(choose_metrics(sweep, std::vector<std::string>{"move.9001.tow.uses"}).error().cause,
               ContainsSubstring("did you mean \"move.9001.two.uses\""));
    sweep.experiment.move_metrics = move_metrics_of({&sweep.experiment, 1});
    CHECK_THAT(find_metric(sweep.experiment, "move.9001.two").error().cause, ContainsSubstring("family"));
}

TEST_CASE("a target is out of reach while it is too far, hidden, too high or behind cover") {
    const auto seconds = [](const Sweep& sweep) { return measured(sweep, "time_out_of_reach"); };
    const Approx throughout = Approx(10).margin(0.1);
    CHECK(seconds(before_post(waiting)) == 0.0);
    CHECK(seconds(before_post(waiting, 9)) == throughout);
    CHECK(seconds(before_post(waiting, 9, "Amber")) == 0.0);
    CHECK(seconds(before_post(R"("height": 4, )" + waiting)) == throughout);
    CHECK(seconds(before_post(R"("height": 4, )" + waiting, 1.5, "Amber")) == 0.0);
    CHECK(seconds(before_post(R"("moves": {"dive": {"range": 50, "cooldown": 1200, "windup": 120, "recovery": 60,
                                                     "hidden": true}})")) == Approx(3).margin(0.1));
    CHECK(seconds(before_post(waiting, 9, "Amber",
                              R"("obstacles": [{"outline": [[-9, 4], [9, 4], [9, 5], [-9, 5]], "height": 9}],
                                 "script": [{"at": 0, "strike": {"target": "c/a", "damage": 1}}],)")) > 1.0);
}

TEST_CASE("a shield that breaks is counted, and one that is only worn is not") {
    const auto breaks = [](const std::string& gauge) {
        return measured(
            before_post(
                R"("shields": {"ward": {"element": "pyro", "gauge": 2, "at_start": true, "gauge_needed": {"hydro": 2}}}, )" +
                    waiting,
                1.5, "Kaeya",
                R"("script": [{"at": 1, "strike": {"target": "c/a", "element": "hydro", "gauge": )" + gauge + "}}],"),
            "shield_breaks");
    };
    CHECK(breaks("0.25") == 0.0);
    CHECK(breaks("4") == 1.0);
}

TEST_CASE("energy is wasted on a full burst, and gained by an empty one") {
    const Sweep full = before_post(waiting, 1.5, "Kaeya", R"("rotation": "kaeya skill;",)");
    Sweep empty = full;
    Scenario scenario = *full.experiment.start.scenario;
    scenario.party->roster[0].energy = 0.0;
    empty.experiment.start.scenario = std::make_shared<Scenario>(scenario);
    // Two or three particles of his own element, at 3 each and at least 100% recharge.
    CHECK(measured(full, "energy_wasted") >= 6.0);
    CHECK(measured(full, "energy_gained") == 0.0);
    CHECK(measured(empty, "energy_gained") == Approx(measured(full, "energy_wasted")));
    CHECK(measured(empty, "energy_wasted") == 0.0);
}

TEST_CASE("moves' metrics come through links and shards") {
    Sweep sweep = before_post(three_moves);
    or_throw(choose_metrics(sweep, std::vector<std::string>{"move.9001.two.hits", "interruptions"}));
    const Outcomes outcomes{play_fight(batch_of(sweep), 0)};
    CHECK(merge_shards(std::vector{ShardFile{"1", write_shard(sweep, ReportForm::Csv, {}, outcomes)}}).value() ==
          "runs,cleared,wiped,timed_out,move.9001.two.hits,move.9001.two.hits_low,move.9001.two.hits_high,"
          "interruptions,interruptions_low,interruptions_high\n1,0,0,1,3,3,3,1,1,1\n");
}

TEST_CASE("release 1's metrics keep their places, and its shards still merge") {
    const std::size_t listed = find_metric("burning_count").value() + 1;
    REQUIRE(listed == 12 + 9 + 9 + 17);  // the first twelve, and those of states, auras and reactions
    Sweep sweep = before_post(waiting);
    sweep.metrics = {find_metric("falls").value(), listed - 1};
    Json heading = parse_json(write_shard(sweep, ReportForm::Csv, {}, Outcomes(1))).value();
    heading.find("metrics")->as<Json::Array>()->resize(listed);
    Json row = Json::Array{0, "wiped", 60};
    for (std::size_t place = 0; place < listed; ++place) {
        row.push(place);
    }
    CHECK_THAT(merge_shards(std::vector{ShardFile{"1", json_text(heading) + "\n" + json_text(row)}}).value(),
               ContainsSubstring("\n1,0,1,0,4,4,4,46,46,46\n"));
}

}  // namespace campwatch
