#include <algorithm>
#include <filesystem>
#include <format>

#include "cli/batch_runner.hpp"
#include "cli/console.hpp"
#include "cli/files.hpp"
#include "cli/input_options.hpp"
#include "core/calls/set_ups.hpp"
#include "core/lab/choices.hpp"
#include "core/lab/metric_names.hpp"
#include "core/model/names.hpp"

namespace campwatch::cli {
namespace {

// For an option's value whose very form is wrong.
template <class T>
T usable(std::string_view option, Result<T> result) {
    if (!result) {
        throw BadUsage{std::format("{} {}", option, message_of(result.error()))};
    }
    return *std::move(result);
}

Driver driver_asked(const std::string& name) {
    const auto place = find_name(driver_names, name);
    if (!place) {
        throw BadUsage{"--driver takes pilot, rotation or script"};
    }
    return static_cast<Driver>(*place);
}

// As for INPUT, a file wins over anything else of its name.
Axis axis_asked(const Arguments& arguments, const std::string& text) {
    Axis axis = usable("--vary", read_axis(text));
    for (const std::string& name : possible_file_names(axis)) {
        std::error_code problem;
        if (std::filesystem::is_regular_file(name, problem) || name.ends_with(".json") || looks_like_link(name)) {
            const Input input = from_source(name, open_input(input_text(name, *edition_asked(arguments)).text));
            from_source(name, carry_scenario(axis, name, input.replay.recording.start));
        }
    }
    return axis;
}

// A link to a sweep gives every setting, and options replace them.
Sweep sweep_asked(const Arguments& arguments) {
    const Replay replay = load_input(arguments).replay;
    const Start& start = replay.recording.start;
    Sweep sweep = or_throw(usual_sweep(replay));
    if (replay.sweep.is_null() && !replay.recording.commands.empty()) {
        tell("Each fight starts afresh: this replay's recorded input and slider moves are not used.");
    }
    Experiment& experiment = sweep.experiment;
    experiment.runs = static_cast<std::uint32_t>(arguments.whole("--runs", 1, most_fights).value_or(experiment.runs));
    experiment.time_limit = ticks_asked(arguments).value_or(experiment.time_limit);
    experiment.driver = arguments.text("--driver").transform(driver_asked).value_or(experiment.driver);
    experiment.own_time_limits &= !arguments.has("--seconds");
    experiment.own_drivers &= !arguments.has("--driver");
    if (const auto scope = arguments.text("--scope")) {
        experiment.focus = from_source("--scope", find_focus(*start.scenario, *scope));
    }
    if (arguments.has("--vary")) {
        sweep.axes.clear();
    }
    for (const std::string& text : arguments.texts("--vary")) {
        sweep.axes.push_back(axis_asked(arguments, text));
    }
    return sweep;
}

// A name without a dot is a group of constants.
std::vector<std::string> ranking_keys_asked(const Arguments& arguments, const Experiment& experiment) {
    std::vector<std::string> keys;
    for (const std::string& name : arguments.listed("--key")) {
        const std::size_t before = keys.size();
        for (const Constant& constant : constants()) {
            if (constant.key.starts_with(name + '.')) {
                keys.emplace_back(constant.key);
            }
        }
        if (keys.size() == before) {
            keys.push_back(name);
        }
    }
    return keys.empty() ? usual_ranking_keys(experiment) : keys;
}

Solver solver_asked(const Arguments& arguments, Sweep sweep) {
    const std::vector<std::string> wanted = arguments.texts("--solve");
    if (wanted.size() > most_axes || sweep.axes.size() != wanted.size()) {
        throw BadUsage{"give one --solve and one --vary, or two of each; the STEPS are the first scan"};
    }
    Experiment& experiment = sweep.experiment;
    experiment.move_metrics = move_metrics_of({&experiment, 1});
    const auto goal = [&](std::size_t place) {
        return usable("--solve", read_goal(wanted[place], sweep.axes[place], experiment));
    };
    return or_throw(wanted.size() == 1 ? make_solver(experiment, goal(0)) : make_solver(experiment, goal(0), goal(1)));
}

int solve_for(Solver solver, BatchRunner& runner, ReportForm form) {
    while (const std::optional<Batch> batch = next_batch(solver)) {
        take_outcomes(solver, *batch, play_batch(runner, *batch));
    }
    const Solution solution = solution_of(solver);
    print(solver_report(solver, form));
    tell(solution.words);
    tell_of_trouble(runner);
    return played_all(runner) && solution.verdict == Verdict::Found ? 0 : 1;
}

void print_ranking(const Arguments& arguments, Experiment experiment, BatchRunner& runner, ReportForm form) {
    experiment.move_metrics = move_metrics_of({&experiment, 1});
    const std::size_t metric = from_source("--rank", find_metric(experiment, *arguments.text("--rank")));
    const Batch batch = or_throw(ranking_batch(experiment, ranking_keys_asked(arguments, experiment)));
    print(
        ranking_report(rank_constants(batch, play_batch(runner, batch), metric), metric_at(experiment, metric), form));
}

void refuse_mixed_modes(const Arguments& arguments) {
    constexpr auto modes = std::to_array<std::string_view>({"--shard", "--solve", "--rank", "--link"});
    if (std::ranges::count_if(modes, [&](std::string_view mode) { return arguments.has(mode); }) > 1) {
        throw BadUsage{"give only one of --shard, --solve, --rank and --link"};
    }
    if (arguments.has(arguments.has("--rank") ? "--vary" : "--key")) {
        throw BadUsage{"--rank takes its constants from --key, and everything else from --vary"};
    }
}

int run_sweep(const Arguments& arguments) {
    refuse_mixed_modes(arguments);
    BatchRunner runner{.jobs = jobs_asked(arguments)};
    const ReportForm form = arguments.has("--json") ? ReportForm::Json : ReportForm::Csv;
    const SweepShard shard = usable("--shard", read_shard(arguments.text("--shard").value_or("1/1")));
    Sweep sweep = sweep_asked(arguments);
    if (arguments.has("--solve")) {
        return solve_for(solver_asked(arguments, sweep), runner, form);
    }
    or_throw(check_sweep(sweep));
    from_source("--metric", choose_metrics(sweep, arguments.has("--metric") ? arguments.listed("--metric")
                                                                            : chosen_metric_names(sweep)));
    if (arguments.has("--rank")) {
        print_ranking(arguments, sweep.experiment, runner, form);
    } else if (const auto base = arguments.text("--link")) {
        print(write_link(replay_of(sweep), *base) + '\n');
    } else {
        const Batch batch = batch_of(sweep);
        for (const std::string& guess : guesses_of_choices(batch)) {
            tell("campwatch: guessed or not modelled: " + guess);
        }
        const Outcomes outcomes = play_batch(runner, batch, shard);
        print(arguments.has("--shard") ? write_shard(sweep, form, shard, outcomes)
                                       : sweep_report(sweep, batch, outcomes, form));
    }
    tell_of_trouble(runner);
    return played_all(runner) ? 0 : 1;
}

const Registration sweep_registration(
    {.name = "sweep",
     .operands = "INPUT",
     .summary = "Run many fights and print CSV, a row for each point.",
     .options = input_options(
         {{"--vary", "KEY=FROM:TO:STEPS...", "Try STEPS values of a constant, or KEY=A,B (below); twice for a grid."},
          {"--runs", "N", "Fights at each point, each with its own seed (20)."},
          {"--seconds", "S", "The time limit of a fight (120, or an arena's own)."},
          {"--metric", "NAME...", "Print these metrics, or all, instead of the first ten."},
          {"--scope", "WHO", "Measure one kind, or one enemy such as fire/a."},
          {"--driver", "WHO", "Who plays: pilot, rotation or script."},
          {"--json", "", "Print JSON, with the seeds of the best, median and worst runs."},
          jobs_option,
          {"--shard", "I/N", "Run part I of N, from 1, and print it for merge."},
          {"--solve", "METRIC=TARGET...", "Meet a target, such as win_rate=80%; twice with two --vary."},
          {"--rank", "METRIC", "Rank constants by how far a 25% nudge moves a metric."},
          {"--key", "KEY...", "A constant, or a group such as pilot, for --rank."},
          {"--link", "URL", "Print a link that opens this sweep in the page at URL."}}),
     .details = "Metrics: time_to_clear, win_rate, damage_dealt, damage_taken, falls, staggers, strikes_landed,\n"
                "strikes_dodged, first_poise_break, longest_stagger, damage_per_second, time_frozen, time_<state>,\n"
                "aura_uptime, <aura>_uptime, reactions, <reaction>_count, shield_breaks, interruptions,\n"
                "time_out_of_reach, energy_gained and energy_wasted. Each comes with the two ends of its 95%\n"
                "confidence interval. A fight that is not cleared has no time_to_clear. An arena adds stars,\n"
                "star_1 to star_3 (the chance of each) and monolith_health. An enemy's move has\n"
                "move.<kind>.<key>.uses, .hits and .damage; moves, move.<kind> and move.*.*.damage name many.\n"
                "\n"
                "Choices for --vary:\n"
                "  \"weapon.xiangling=The Catch R5,Dragon's Bane\"      a character's weapon\n"
                "  \"set.xiangling=Gilded Dreams,Instructor+Gambler\"   four pieces, two and two, or none\n"
                "  \"kind=Ruin Guard,Pyro Slime\"                       every enemy, or kind.<WHO> as for --scope\n"
                "  team=vaporize,mine.json,one.json+two.json          a scenario's team, or one of the party's\n"
                "  chamber=abyss-113-12-1,windrise,mine.json          where the team fights",
     .run = run_sweep});

}  // namespace
}  // namespace campwatch::cli
