#include <algorithm>
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <functional>

#include "core/content/builtin.hpp"
#include "core/content/scenario_file.hpp"
#include "core/lab/ranking.hpp"
#include "core/lab/shards.hpp"

namespace campwatch {
namespace {

using Catch::Approx;
using Catch::Matchers::ContainsSubstring;

Experiment experiment_on(std::string_view text, std::uint32_t runs, Tick seconds) {
    const Shared<Scenario> scenario = or_throw(read_scenario(text));
    return {.start = start_of(scenario),
            .driver = usual_driver(*scenario),
            .runs = runs,
            .time_limit = seconds * ticks_per_second};
}

// Strikes land on the tick of their time or the next, so times are compared to within two ticks.
Experiment scripted() {
    return experiment_on(R"({"camps": [{"id": "=c", "members": [
        {"id": "a", "kind": "Hilichurl Fighter", "level": 5, "spawn": [0, 0]}, {"id": "b", "kind": "Pyro Slime", "level": 5, "spawn": [40, 0]}]}],
      "script": [{"at": 1, "strike": {"target": "=c/a", "element": "hydro", "gauge": 1, "damage": 10, "poise_damage": 1000}},
                 {"at": 2, "strike": {"target": "=c/a", "element": "cryo", "gauge": 1, "damage": 10}},
                 {"at": 6, "strike": {"target": "=c/a", "damage": 100000}},
                 {"at": 8, "strike": {"target": "=c/b", "damage": 100000}}]})",
                         1, 10);
}

Experiment piloted(std::uint32_t runs) {
    return experiment_on(R"({"party": {"position": [0, -6], "members": [{"character": "Kaeya", "level": 20}]},
      "camps": [{"id": "c", "members": [{"id": "a", "kind": "Hilichurl Fighter", "level": 15, "spawn": [0, 0]}]}]})",
                         runs, 20);
}

Outcomes play_all(const Batch& batch) {
    Outcomes outcomes;
    for (std::size_t fight = 0; fight < fight_count(batch); ++fight) {
        outcomes.emplace_back(play_fight(batch, fight));
    }
    return outcomes;
}

Outcome play_once(const Experiment& experiment) { return play_fight(batch_of({.experiment = experiment}), 0); }

std::optional<double> value_of(const Outcome& outcome, std::string_view metric) {
    return outcome.values[find_metric(metric).value()];
}

// A fight that took `seconds` to clear, or ran out of time.
Outcome clear_in(std::optional<double> seconds) {
    Outcome outcome{.ending = seconds ? Ending::Cleared : Ending::TimedOut,
                    .length = to_ticks(seconds.value_or(120)),
                    .values = std::vector<std::optional<double>>(metrics().size())};
    outcome.values[time_to_clear_metric] = seconds;
    outcome.values[win_rate_metric] = seconds ? 1.0 : 0.0;
    return outcome;
}

Solution solve_curve(double target, const std::function<double(double)>& seconds_at,
                     std::uint32_t runs = fewest_equal_fights, double spread = 0.0) {
    Experiment experiment = scripted();
    experiment.runs = runs;
    Solver solver =
        make_solver(experiment,
                    {.key = "enemy.aggro_range", .from = 0, .to = 20, .metric = time_to_clear_metric, .target = target})
            .value();
    while (const std::optional<Batch> batch = next_batch(solver)) {
        Outcomes outcomes;
        for (const Tuning& point : batch->points) {
            for (std::uint32_t run = 0; run < runs; ++run) {
                outcomes.emplace_back(clear_in(seconds_at(point[0].value) + (run % 2 == 0 ? spread : -spread)));
            }
        }
        take_outcomes(solver, *batch, outcomes);
    }
    return solution_of(solver);
}

}  // namespace

TEST_CASE("a scripted fight's metrics are what its script did") {
    const Experiment experiment = scripted();
    const Outcome outcome = play_once(experiment);
    const World start = make_world(experiment.start);
    CHECK(outcome.ending == Ending::Cleared);
    CHECK(value_of(outcome, "time_to_clear") == Approx(8).margin(0.04));
    CHECK(value_of(outcome, "first_poise_break") == Approx(1).margin(0.04));
    // With nobody to chase, the fighter goes home and heals after each of the two small strikes.
    CHECK(value_of(outcome, "damage_dealt") ==
          Approx(20 + start.enemies.vitals[0].max_hp + start.enemies.vitals[1].max_hp));
    CHECK(value_of(outcome, "reactions") == 1.0);
    CHECK(value_of(outcome, "freeze_count") == 1.0);
}

TEST_CASE("a scope measures one enemy or one kind, and its fight ends with them") {
    Experiment experiment = scripted();
    experiment.focus = find_focus(*experiment.start.scenario, "=c/a").value();
    const Outcome fighter = play_once(experiment);
    CHECK(value_of(fighter, "time_to_clear") == Approx(6).margin(0.04));
    CHECK(value_of(fighter, "hydro_uptime") == Approx(1.0 / 6).margin(0.01));
    CHECK(value_of(fighter, "longest_stagger") == Approx(0.5).margin(0.04));
    // 1 U of Hydro after a second makes 1.43 U of Frozen, which lasts sqrt(20 F + 16) - 4 seconds.
    CHECK(value_of(fighter, "time_frozen") == Approx(2.68).margin(0.04));

    experiment.focus = find_focus(*experiment.start.scenario, "pyro slime").value();
    const Outcome slime = play_once(experiment);
    CHECK(value_of(slime, "reactions") == 0.0);
    CHECK_FALSE(value_of(slime, "first_poise_break"));
    CHECK_THAT(find_focus(*experiment.start.scenario, "Ruin Guard").error().cause, ContainsSubstring("places no"));
}

TEST_CASE("a fight ends as a wipe when the whole team falls") {
    Experiment experiment = piloted(1);
    experiment.driver = Driver::Script;
    experiment.start.tuning = {{.key = "enemy.strike_multiplier", .value = 20}};
    const Outcome outcome = play_once(experiment);
    CHECK(outcome.ending == Ending::Wiped);
    CHECK(value_of(outcome, "falls") == 1.0);
    CHECK(value_of(outcome, "strikes_landed") >= 1.0);
    CHECK_FALSE(value_of(outcome, "time_to_clear"));
}

TEST_CASE("an interval stops at the stars that an arena offers, and so does that of a change") {
    for (const auto& [name, offered] : {std::pair{"abyss-1-12-1", 3.0}, {"abyss-1-12", 9.0}}) {
        const Batch batch{.experiment = {.start = start_of(builtin_scenario(name).value()), .runs = 2},
                          .points = {Tuning{{"enemy.aggro_range", 5}}, Tuning{{"enemy.aggro_range", 6}}}};
        Outcomes outcomes;
        for (const double stars : {offered, 0.0, offered, offered}) {
            Outcome outcome;
            outcome.values.resize(metrics().size());
            outcome.values[stars_metric()] = stars;
            outcomes.emplace_back(outcome);
        }
        CHECK(summarise(batch, outcomes, 0, stars_metric()).value().estimate.high == offered);
        const Estimate change = rank_constants(batch, outcomes, stars_metric()).at(0).change.value();
        CHECK(change.low == -offered);
        CHECK(change.high == offered);
    }
}

TEST_CASE("fights that hit the time limit are counted apart, and never averaged in as clears") {
    const Batch batch = batch_of({.experiment = piloted(5)});
    const Outcomes outcomes{clear_in(30), clear_in(std::nullopt), clear_in(10), clear_in(20), std::nullopt};
    const Summary time = summarise(batch, outcomes, 0, time_to_clear_metric).value();
    CHECK(time.estimate.mean == 20.0);
    CHECK(time.estimate.high == Approx(20 + (4.303 * 10 / 1.73205)));
    CHECK(std::vector{time.best.fight, time.median.fight, time.worst.fight} == std::vector<std::size_t>{2, 3, 0});
    CHECK(tally_of(batch, outcomes, 0).timed_out == 1);
    CHECK(tally_of(batch, outcomes, 0).played == 4);

    const std::vector<Bin> bins = histogram(batch, outcomes, 0, time_to_clear_metric, 2);
    CHECK(std::vector{bins[0].count, bins[1].count} == std::vector<std::size_t>{1, 2});
}

TEST_CASE("intervals match the published tables") {
    const Estimate wins =
        summarise(batch_of({.experiment = piloted(10)}), Outcomes(10, clear_in(5)), 0, win_rate_metric)->estimate;
    CHECK(wins.low == Approx(0.7225).margin(1e-4));
    CHECK(wins.high == Approx(1.0));

    std::vector<double> samples(21, 1.0);  // ten at 1, ten at -1 and one at 0 have a deviation of 1
    std::fill_n(samples.begin(), 10, -1.0);
    samples.back() = 0.0;
    CHECK(estimate_mean(samples).high == Approx(2.086 / 4.58258).margin(1e-4));
}

TEST_CASE("workers, shards and links all give the very same sweep") {
    const Sweep sweep{
        .experiment = piloted(3),
        .axes = {read_axis("enemy.windup_time=.2:1:2").value(), read_axis("enemy.hp_factor=1:2:2").value()}};
    const Batch batch = batch_of(sweep);
    const Outcomes outcomes = play_all(batch);
    REQUIRE(outcomes[0]->ending == Ending::Cleared);
    REQUIRE(outcomes[0] != outcomes[3]);

    Outcomes farmed(outcomes.size());
    for (const std::string& request : job_requests(batch, 2)) {
        REQUIRE(take_answer(farmed, answer_job(request)));
    }
    CHECK(farmed == outcomes);
    CHECK_FALSE(take_answer(farmed, answer_job("{}")));

    const Replay watched = read_link(write_link({.recording = recording_of(batch, 7)})).value();
    CHECK(measure_recording(watched.recording, sweep.experiment.time_limit) == outcomes[7]);

    const auto shard = [&](std::uint32_t index, std::uint32_t count = 3, ReportForm form = ReportForm::Csv) {
        return ShardFile{.name = std::to_string(index), .text = write_shard(sweep, form, {index, count}, outcomes)};
    };
    const auto refusal = [](const std::vector<ShardFile>& files) { return message_of(merge_shards(files).error()); };
    CHECK(refusal({ShardFile{"pasted", "```"}}).contains("prints (not valid JSON: a backtick"));
    CHECK(merge_shards(std::vector{shard(3), shard(1), shard(2)}).value() ==
          sweep_report(sweep, outcomes, ReportForm::Csv));
    CHECK(refusal({shard(1), shard(3)}) == "missing shard 2/3");
    CHECK_THAT(refusal({shard(1), shard(2), shard(3), shard(2)}), ContainsSubstring("repeated"));
    CHECK_THAT(refusal({shard(1), shard(2, 4)}), ContainsSubstring("one of 4"));
    CHECK_THAT(refusal({shard(1), shard(2, 3, ReportForm::Json)}), ContainsSubstring("another sweep"));
    ShardFile cut = shard(3);
    cut.text.resize(cut.text.rfind('['));
    CHECK_THAT(refusal({shard(1), shard(2), cut}), ContainsSubstring("cut short"));
    ShardFile doubled = shard(3);
    doubled.text += doubled.text.substr(cut.text.size());
    CHECK_THAT(refusal({shard(1), shard(2), doubled}), ContainsSubstring("fight 11 is repeated"));
    Outcomes impossible = outcomes;
    impossible[0]->values[win_rate_metric] = 2.0;
    CHECK_THAT(refusal({ShardFile{"odd", write_shard(sweep, ReportForm::Csv, {}, impossible)}}),
               ContainsSubstring("odd, line 2: [4]: 2 is out of range; it must be from 0 to 1"));
    ShardFile foreign = shard(3);
    foreign.text.insert(foreign.text.find("win_rate"), "old_");
    CHECK_THAT(refusal({shard(1), shard(2), foreign}), ContainsSubstring("one version"));
}

TEST_CASE("a sweep refuses what it cannot run") {
    const auto runs = [](std::string_view axis) {
        return read_axis(axis)
            .and_then([](const Axis& read) { return check_sweep({.experiment = scripted(), .axes = {read}}); })
            .has_value();
    };
    CHECK(runs("enemy.aggro_range=12:4:3"));
    CHECK(runs("enemy.aggro_range = .5 : +4 : 3"));
    // The key is looked up once. For each step, that would read the kind's move set for many minutes.
    CHECK(check_sweep({.experiment = {.start = scripted().start, .runs = 1},
                       .axes = {*read_axis("kind.24010101.poise.length=1:2:1000000")}}));
    for (const char* axis :
         {"enemy.aggro_range", "enemy.aggro_range=1:2", "enemy.aggro_range=0,5:2:3", "enemy.aggro_range=1:2:1",
          "enemy.aggro_range=1:2:0.5", "enemy.aggro_range=1:900:3", "enemy.agro_range=1:2:3", "aura.icd_every=1:2:3"}) {
        CAPTURE(axis);
        CHECK_FALSE(runs(axis));
    }
}

TEST_CASE("the solver finds a crossing, and says when there is none or only a jump") {
    const Solution found = solve_curve(50, [](double value) { return value * value; });
    CHECK(found.verdict == Verdict::Found);
    CHECK(found.nearest->value == Approx(7.07).margin(0.05));
    CHECK(solve_curve(13, [](double value) { return 30 - value; }).nearest->value == Approx(17));

    const Solution none = solve_curve(500, [](double value) { return value * value; });
    CHECK(none.verdict == Verdict::NoAnswer);
    CHECK_THAT(none.words, ContainsSubstring("No enemy.aggro_range from 0 to 20"));
    CHECK(solve_curve(50, [](double value) { return value < 6 ? 10 : 90; }).verdict == Verdict::Jumps);
}

TEST_CASE("the solver claims no answer that could be luck, or that it did not reach") {
    const auto line = [](double value) { return 30 + value; };
    CHECK(solve_curve(43, line, 1).verdict == Verdict::TooFewRuns);
    CHECK(solve_curve(43, line, 18, 5.0).verdict == Verdict::TooFewRuns);
    CHECK(solve_curve(43, line, 20, 5.0).verdict == Verdict::Found);

    Solver solver =
        make_solver(scripted(), {.key = "enemy.aggro_range", .to = 20, .metric = time_to_clear_metric, .target = 30})
            .value();
    CHECK(solution_of(solver).verdict == Verdict::Unfinished);
    const Batch scan = next_batch(solver).value();
    Outcomes outcomes(fight_count(scan));
    outcomes.front() = clear_in(30);
    take_outcomes(solver, scan, outcomes);
    CHECK_FALSE(next_batch(solver));
    CHECK_THAT(solver_report(solver, ReportForm::Json),
               ContainsSubstring("unfinished") && ContainsSubstring("\"answer\": null"));
    CHECK_THAT(solver_report(solver, ReportForm::Csv), ContainsSubstring("\n0,30,30,30,0\n"));
}

TEST_CASE("a ranking puts the constant that matters first, and one that cannot matter at exactly nothing") {
    const Batch batch = ranking_batch(piloted(2), {"puzzle.trial_time", "enemy.hp_factor"}).value();
    const std::vector<Influence> ranking = rank_constants(batch, play_all(batch), find_metric("damage_dealt").value());
    CHECK(ranking[0].key == "enemy.hp_factor");
    CHECK(ranking[0].change->mean == Approx(0.5 * make_world(batch.experiment.start).enemies.vitals[0].max_hp));
    CHECK(ranking[1].change->mean == 0.0);
}

TEST_CASE("text in a CSV cell never becomes a formula") {
    CHECK(csv_cell("fire/a") == "fire/a");
    CHECK(csv_cell("@SUM(1)") == "'@SUM(1)");
    CHECK(csv_cell(" -1+1") == "' -1+1");
    CHECK(csv_cell(R"(=A("x",1))") == R"csv("'=A(""x"",1)")csv");

    Sweep sweep{.experiment = scripted()};
    sweep.experiment.focus = {.type = Focus::Type::Enemy};
    CHECK_THAT(sweep_report(sweep, play_all(batch_of(sweep)), ReportForm::Csv), ContainsSubstring("\n'=c/a,1,1,0,0,"));
}

}  // namespace campwatch
