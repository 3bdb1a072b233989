#include <algorithm>
#include <cmath>

#include "cli/batch_runner.hpp"
#include "cli/console.hpp"
#include "cli/files.hpp"
#include "cli/input_options.hpp"
#include "core/calls/set_ups.hpp"
#include "core/compare/findings_report.hpp"
#include "core/compare/moment.hpp"
#include "core/content/abyss.hpp"
#include "core/model/names.hpp"
#include "core/model/number_format.hpp"
#include "core/model/utf8.hpp"

namespace campwatch::cli {
namespace {

// `arguments` for another operand, without the options that do not concern it.
Arguments narrowed(Arguments arguments, const std::string& operand, std::initializer_list<std::string_view> dropped) {
    arguments.operands = {operand};
    std::erase_if(arguments.options, [&](const auto& option) { return std::ranges::contains(dropped, option.first); });
    return arguments;
}

// A gcsim config is imported on the way.
InputText team_text(const Arguments& arguments, const std::string& operand) {
    const Shared<Edition> edition = edition_asked(arguments);
    InputText given = input_text(operand, *edition);
    const bool is_empty = without_leading_blanks(given.text).empty();
    const Result<std::string> team =
        is_empty ? failure("", "this is empty; expected a gcsim config, scenario, save, replay or link")
                 : team_as_input(given.text, *edition);
    given.text = from_source(given.source, team);
    return given;
}

Matchup fresh_matchup(Arguments arguments, InputText first) {
    const std::optional<std::string> camps_operand = arguments.text("--camps");
    if (!camps_operand) {
        throw BadUsage{"compare needs --camps INPUT, such as --camps abyss-113-12-1"};
    }
    const InputText camps = input_text(*camps_operand, *edition_asked(arguments));
    const bool built_in = builtin_text(*edition_asked(arguments), *camps_operand) == camps.text;
    std::vector<InputText> teams{std::move(first)};
    if (const auto versus = arguments.text("--versus")) {
        teams.push_back(team_text(arguments, *versus));
    }
    if (!arguments.has("--edition")) {
        // One that cannot be opened alone, for want of a --kit or --catalog, says so later.
        const std::int32_t newest = newest_edition({camps.text, teams.front().text, teams.back().text});
        arguments.options.emplace_back("--edition", std::to_string(newest));
    }
    std::vector<Shared<Scenario>> trained;
    std::optional<std::uint64_t> seed;
    for (const InputText& team : teams) {
        const Start start = load_input(narrowed(arguments, team.source, {"--slice"}), team).replay.recording.start;
        seed = seed.value_or(start.seed);
        trained.push_back(from_source(team.source, on_training_targets(start)));
    }
    const auto level = arguments.whole("--world-level", 0, limits::world_level);
    return matchup_from(load_input(narrowed(arguments, *camps_operand, {"--party"}), camps).replay.recording.start,
                        built_in, std::move(trained), seed.value_or(0),
                        level.transform([](std::uint64_t asked) { return static_cast<std::int32_t>(asked); }));
}

// A link to a comparison gives every setting, and options replace its runs, seconds and seed.
Matchup matchup_asked(const Arguments& arguments) {
    InputText first = team_text(arguments, arguments.operands.front());
    const Result<Replay> linked = looks_like_link(first.text) ? read_link(first.text) : failure("", "");
    const bool is_whole = linked && holds_matchup(*linked);
    for (const auto& [option, value] : arguments.options) {
        constexpr auto own = std::to_array<std::string_view>({"--json", "--csv", "--link", "--watch", "--jobs"});
        if (is_whole && !std::ranges::contains(own, option) && !goes_with_linked_matchup(option.substr(2))) {
            throw BadUsage{"a link to a comparison carries its own teams and camps, so " + std::string(option) +
                           " cannot go with it"};
        }
    }
    Matchup matchup = is_whole ? or_throw(matchup_of(*linked)) : fresh_matchup(arguments, std::move(first));
    matchup.camps.seed = arguments.whole("--seed").value_or(matchup.camps.seed);
    matchup.runs = static_cast<std::uint32_t>(arguments.whole("--runs", 1, most_compared_runs).value_or(matchup.runs));
    matchup.time_limit = arguments.has("--seconds") ? ticks_asked(arguments) : matchup.time_limit;
    return matchup;
}

std::string figure_text(const std::optional<Estimate>& estimate, int decimals = 0, double scale = 1.0) {
    const auto text = [&](double value) {
        return std::string(format_number(value * scale, {.decimals = decimals, .grouped = true}));
    };
    if (!estimate) {
        return "-";
    }
    return text(estimate->mean) + (text(estimate->low) == text(estimate->high)
                                       ? ""
                                       : " (" + text(estimate->low) + " to " + text(estimate->high) + ")");
}

// Of a `FightFindings` or a `Margin`.
std::vector<std::string> headline_cells(std::string title, const auto& fight) {
    return {std::move(title), figure_text(fight.damage_per_second), figure_text(fight.time_to_clear, 1),
            figure_text(fight.falls, 1), figure_text(fight.win_rate, 0, 100.0)};
}

std::vector<std::string> headline_titles() { return {"", "Damage a second", "Seconds to clear", "Falls", "Wins, %"}; }

std::string members_text(const TeamFindings& team) {
    const auto both = [](const Estimate& dummy, const Estimate& real, int decimals, double scale = 1.0) {
        return figure_text(Estimate{dummy.mean}, decimals, scale) + " > " +
               figure_text(Estimate{real.mean}, decimals, scale);
    };
    Table rows{{"Targets > real", "Damage a second", "Energy a second", "Uptime, %"}};
    for (std::size_t slot = 0; slot < team.real.members.size(); ++slot) {
        const MemberFindings& dummy = team.dummy.members[slot];
        const MemberFindings& real = team.real.members[slot];
        rows.push_back({real.name, both(dummy.damage_per_second, real.damage_per_second, 0),
                        both(dummy.energy_per_second, real.energy_per_second, 1), ""});
        for (const BuffFindings& buff : real.buffs) {
            const auto before = std::ranges::find(dummy.buffs, buff.name, &BuffFindings::name);
            rows.push_back({"  " + buff.name, "", "",
                            both(before != dummy.buffs.end() ? before->uptime : Estimate{}, buff.uptime, 0, 100.0)});
        }
    }
    return table_text(rows, "  ");
}

std::string team_summary(const TeamFindings& team) {
    Table losses{{"Cause, in the order switched on", "Damage a second lost", ""}};
    for (const Loss& loss : team.losses) {
        const Estimate& lost = loss.damage_per_second;
        const char* remark =
            could_be_luck(lost) ? (lost.mean == 0.0 ? "" : "could be luck") : (lost.mean < 0.0 ? "a gain" : "");
        losses.push_back({std::string(words_of(loss.cause).title), figure_text(lost), remark});
    }
    losses.push_back({"In all", figure_text(team.loss), ""});
    std::vector<std::string> on_targets = headline_cells("Training targets", team.dummy);
    on_targets.back() = team.dummy.time_to_clear ? on_targets.back() : "-";
    return '\n' + team.team + '\n' + team.words + "\n\n" +
           table_text({headline_titles(), on_targets, headline_cells("Real enemies", team.real)}, "  ") + '\n' +
           table_text(losses, "  ") + '\n' + members_text(team);
}

std::string summary_of(const Findings& findings) {
    std::string text = (findings.camps.empty() ? "The camps" : findings.camps) + ", " + std::to_string(findings.runs) +
                       (findings.runs == 1 ? " run, which has no intervals\n" : " runs, with 95% intervals\n");
    for (const TeamFindings& team : findings.teams) {
        text += team_summary(team);
    }
    if (findings.difference) {
        text += '\n' + findings.difference->words + "\n\n" +
                table_text({headline_titles(), headline_cells("Second less first", *findings.difference)}, "  ");
    }
    return text;
}

LossCause cause_asked(const std::string& name) {
    std::vector<std::string_view> names;
    for (const LossWords& words : loss_words) {
        names.push_back(words.name);
    }
    const std::optional<std::size_t> place = find_name(names, name);
    if (!place) {
        throw BadUsage{"--watch: " + unknown_name("cause", name, names)};
    }
    return static_cast<LossCause>(*place);
}

void tell_of_doubts(const Findings& findings) {
    for (const TeamFindings& team : findings.teams) {
        if (!team.warning.empty()) {
            warn(team.warning);
        }
    }
    if (std::ranges::any_of(findings.teams, [](const TeamFindings& team) { return !team.not_modelled.empty(); })) {
        tell("Approximate, since some things are not modelled; --json lists them.");
    }
}

int run_compare(const Arguments& arguments) {
    if (int{arguments.has("--json")} + int{arguments.has("--csv")} +
            int{arguments.has("--link") || arguments.has("--watch")} >
        1) {
        throw BadUsage{"give only one of --json, --csv and a link"};
    }
    const std::optional<LossCause> watched = arguments.text("--watch").transform(cause_asked);
    const std::string base = arguments.text("--link").value_or("");
    const Matchup matchup = matchup_asked(arguments);
    const std::vector<Ladder> ladders = or_throw(ladders_of(matchup));
    if (arguments.has("--link") && !watched) {
        print(write_link(replay_of(matchup), base) + '\n');
        return 0;
    }
    BatchRunner runner{.jobs = jobs_asked(arguments)};
    Trials trials(trial_count(matchup));
    play_each(runner, fights_of({}, trials.size()),
              [&](std::size_t trial) { trials[trial] = play_trial(ladders, trial); });
    const Findings findings = findings_of(ladders, trials);
    if (findings.runs == 0) {
        throw std::bad_alloc();
    }
    if (watched) {
        const Loss& loss = findings.teams[0].losses[std::to_underlying(*watched)];
        print(write_link(moment_of(ladders[0], *watched, loss.typical_run), base) + '\n');
    } else if (arguments.has("--json") || arguments.has("--csv")) {
        print(comparison_report(matchup, findings, arguments.has("--json") ? ReportForm::Json : ReportForm::Csv));
    } else {
        print(summary_of(findings));
    }
    tell_of_doubts(findings);
    tell_of_trouble(runner);
    return played_all(runner) ? 0 : 1;
}

const Registration compare_registration(
    {.name = "compare",
     .operands = "INPUT",
     .summary = "Say what a team loses against real enemies, and to what.",
     .options = input_options({{"--camps", "INPUT", "The enemies: a scenario or an Abyss chamber. Required."},
                               {"--versus", "INPUT", "A second team, on the same enemies and seeds."},
                               {"--runs", "N", "Seeds to play (20)."},
                               {"--seconds", "S", "The time limit of every fight (90, or an arena's own)."},
                               {"--world-level", "N", "The camps' World Level. A built-in scenario's suits the team."},
                               {"--json", "", "Print JSON."},
                               {"--csv", "", "Print CSV, a row for each figure."},
                               {"--link", "URL", "Print a link that opens this report in the page at URL."},
                               {"--watch", "CAUSE", "Print a link to a moment where that loss happens."},
                               jobs_option}),
     .details =
         "INPUT is the team: a scenario, a gcsim config, or a link to a report. It is played on its own training\n"
         "targets, or else on one of its own level. Then each cause is switched on in turn: settings,\n"
         "fight_length, overkill, levels, energy, chasing, crowd, shields, interruption, dodging and falls.",
     .run = run_compare});

}  // namespace
}  // namespace campwatch::cli
