#include "core/calls/inquiry.hpp"

#include <algorithm>
#include <array>

#include "core/calls/fight_calls.hpp"
#include "core/calls/set_ups.hpp"
#include "core/compare/findings_report.hpp"
#include "core/content/abyss.hpp"
#include "core/content/edition.hpp"
#include "core/json/json_values.hpp"
#include "core/lab/choices.hpp"
#include "core/lab/metric_names.hpp"

namespace campwatch {
namespace {

// Each point is a request of its own, which carries the scenario.
constexpr std::size_t most_called_points = 10'000;

// One text, or a list of them.
std::vector<Cursor> texts_from(Cursor json) { return json.is_array() ? json.items() : std::vector{json}; }

// An input among the options may be a scenario as an object.
std::string input_text_from(Cursor json) { return json.is_object() ? json_text(json.json()) : json.text(); }

// A team or a chamber is a built-in one's name, or a link.
Axis axis_called(Cursor json) {
    Axis axis = json.check(read_axis(json.text()));
    for (const std::string& name : possible_file_names(axis)) {
        if (looks_like_link(name)) {
            json.check(carry_scenario(axis, name, json.check(read_link(name)).recording.start));
        }
    }
    return axis;
}

Sweep sweep_called(std::string_view input, Cursor options) {
    options.allow_keys({"vary", "runs", "seconds", "metrics", "scope", "driver", "seed", "set", "edition"});
    Sweep sweep = or_throw(usual_sweep(input_from(input, options, edition_option_from(options)).replay));
    Experiment& experiment = sweep.experiment;
    const Scenario& scenario = *experiment.start.scenario;
    experiment.runs = options.whole_or("runs", experiment.runs, 1, most_fights);
    experiment.time_limit = options.ticks_or("seconds", experiment.time_limit);
    experiment.driver = options.name_or("driver", experiment.driver, driver_names);
    experiment.own_time_limits &= !options.has("seconds");
    experiment.own_drivers &= !options.has("driver");
    if (const auto scope = options.find("scope")) {
        experiment.focus = scope->check(find_focus(scenario, scope->text()));
    }
    if (const auto vary = options.find("vary")) {
        sweep.axes.clear();
        for (const Cursor axis : texts_from(*vary)) {
            sweep.axes.push_back(axis_called(axis));
        }
    }
    or_throw(check_sweep(sweep));
    std::vector<std::string> names = chosen_metric_names(sweep);
    const std::optional<Cursor> asked = options.find("metrics");
    if (asked) {
        names.clear();
        for (const Cursor name : texts_from(*asked)) {
            names.push_back(name.text());
        }
    }
    asked.value_or(options).check(choose_metrics(sweep, names));
    return sweep;
}

Matchup fresh_matchup_called(std::string_view input, Cursor options) {
    const std::optional<std::int32_t> named = edition_option_from(options);
    const Shared<Edition> edition = or_throw(find_edition(named.value_or(current_edition())));
    const Cursor camps_json = options["camps"];
    const std::optional<Cursor> versus = options.find("versus");
    const std::string camps = input_text_from(camps_json);
    std::vector<std::string> teams{or_throw(team_as_input(input, *edition))};
    if (versus) {
        teams.push_back(versus->check(team_as_input(input_text_from(*versus), *edition)));
    }
    const std::int32_t played = named ? *named : newest_edition({camps, teams.front(), teams.back()});
    const auto start_in = [&](const std::string& text) {
        return guarded([&] { return input_from(text, options, played).replay.recording.start; });
    };
    // The team first, so that a slip in the options is not laid at the camps' door.
    const Start first = or_throw(start_in(teams.front()));
    std::vector<Shared<Scenario>> trained{or_throw(on_training_targets(first))};
    if (versus) {
        trained.push_back(versus->check(start_in(teams.back()).and_then(on_training_targets)));
    }
    return matchup_from(
        camps_json.check(start_in(camps)), builtin_text(*edition, camps).has_value(), std::move(trained), first.seed,
        options.find("world_level").transform([](Cursor level) { return level.whole(0, limits::world_level); }));
}

Matchup matchup_called(std::string_view input, Cursor options) {
    constexpr auto keys = std::to_array<std::string_view>(
        {"camps", "versus", "runs", "seconds", "world_level", "seed", "set", "edition"});
    options.allow_keys(keys);
    const Result<Replay> linked = looks_like_link(input) ? read_link(input) : failure("", "");
    const bool is_whole = linked && holds_matchup(*linked);
    for (const std::string_view key : keys) {
        if (is_whole && options.has(key) && !goes_with_linked_matchup(key)) {
            options[key].fail("a link to a comparison carries its own teams and camps, so this cannot go with it");
        }
    }
    Matchup matchup = is_whole ? or_throw(matchup_of(*linked)) : fresh_matchup_called(input, options);
    matchup.camps.seed = options.find("seed").transform(seed_from).value_or(matchup.camps.seed);
    matchup.runs = options.whole_or("runs", matchup.runs, 1, most_compared_runs);
    if (const auto seconds = options.find("seconds")) {
        matchup.time_limit = seconds->ticks();
    }
    return matchup;
}

Json plan_json(const std::vector<std::string>& requests, const std::vector<std::string>& guesses) {
    const auto warning = [](const std::string& guess) { return Json("guessed or not modelled: " + guess); };
    return Json::object({{"requests", json_array(requests)}, {"warnings", json_array(guesses, warning)}});
}

// Files every line of `answers` with `take`, and refuses a gap.
void take_all(auto& results, std::string_view answers, const auto& take) {
    while (!answers.empty()) {
        const std::string_view line = answers.substr(0, answers.find('\n'));
        or_throw(take(results, line));
        answers.remove_prefix(std::min(line.size() + 1, answers.size()));
    }
    if (!std::ranges::all_of(results, [](const auto& result) { return result.has_value(); })) {
        throw BadInput{{.cause = "some of the fights were not played"}};
    }
}

}  // namespace

Result<Json> inquiry_plan(const Inquiry& inquiry, std::size_t jobs) {
    return read_json(inquiry.options, [&](Cursor options) {
        if (inquiry.method == "compare") {
            const Matchup matchup = matchup_called(inquiry.input, options);
            // This also sends for whatever the page has yet to download.
            or_throw(ladders_of(matchup));
            return plan_json(comparison_requests(matchup, 1 + (trial_count(matchup) / jobs)), {});
        }
        const Batch batch = batch_of(sweep_called(inquiry.input, options));
        if (batch.points.size() > most_called_points) {
            throw BadInput{{.place = "vary", .cause = "past the limit of 10,000 points; the program takes more"}};
        }
        return plan_json(job_requests(batch, 1 + (fight_count(batch) / jobs)), guesses_of_choices(batch));
    });
}

std::string answer_request(std::string_view request) {
    return is_comparison_request(request) ? answer_comparison_request(request) : answer_job(request);
}

Result<std::string> inquiry_report(const Inquiry& inquiry, std::string_view answers) {
    return read_json(inquiry.options, [&](Cursor options) {
        if (inquiry.method == "compare") {
            const Matchup matchup = matchup_called(inquiry.input, options);
            Trials trials(trial_count(matchup));
            const std::vector<Ladder> ladders = or_throw(ladders_of(matchup));
            take_all(trials, answers,
                     [&](Trials& all, std::string_view line) { return take_trials(all, ladders, line); });
            return comparison_report(matchup, findings_of(ladders, trials), ReportForm::Json);
        }
        const Sweep sweep = sweep_called(inquiry.input, options);
        const Batch batch = batch_of(sweep);
        Outcomes outcomes(fight_count(batch));
        take_all(outcomes, answers, [](Outcomes& all, std::string_view line) { return take_answer(all, line); });
        return sweep_report(sweep, batch, outcomes, ReportForm::Json);
    });
}

}  // namespace campwatch
