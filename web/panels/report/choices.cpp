#include "web/panels/report/choices.hpp"

#include <algorithm>
#include <utility>

#include "core/calls/set_ups.hpp"
#include "core/content/builtin.hpp"
#include "core/content/scenario_file.hpp"
#include "core/imports/import_team.hpp"
#include "web/app.hpp"
#include "web/downloads.hpp"

namespace campwatch::web::panels::report {
namespace {

bool has_real_enemies(const Scenario& scenario) {
    return !scenario.spawns.empty() && !has_only_training_targets(scenario);
}

std::int32_t edition_of(const Start& start) { return start.scenario->catalog->edition; }

Start in_edition(const Start& start, std::int32_t edition) {
    return edition_of(start) == edition
               ? start
               : or_throw(read_link_in(write_link({.recording = {.start = start}}), edition)).recording.start;
}

Start trained(const Start& start) {
    Start team = start_of(or_throw(on_training_targets(start)));
    team.seed = start.seed;
    return team;
}

Start chamber_chosen(ReportPanel& panel) {
    AbyssPlace& place = panel.choices.place;
    panel.periods = or_throw(abyss_periods(*builtin_edition()));
    if (place.period == 0 || place.period > panel.periods.size()) {
        place.period = static_cast<std::uint32_t>(panel.periods.size());
    }
    return start_of(or_throw(builtin_scenario(abyss_name(place))));
}

Prepared prepared_from(ReportPanel& panel, const Start& open) {
    Choices& choices = panel.choices;
    Prepared prepared{.own = trained(open), .given_is_open = has_real_enemies(*open.scenario)};
    if (prepared.given_is_open) {
        choices.given = open;
    }
    prepared.foes = choices.foes.value_or(prepared.given_is_open ? Foes::Given : Foes::BuiltIn);
    const Start first = choices.kept.value_or(prepared.own);
    const bool built_in = prepared.foes != Foes::Abyss && !(prepared.foes == Foes::Given && choices.given);
    const Start camps = built_in                       ? start_of(or_throw(builtin_scenario(choices.built_in)))
                        : prepared.foes == Foes::Abyss ? chamber_chosen(panel)
                                                       : *choices.given;
    // As the program does, all play in the newest edition that any of them names.
    const std::int32_t edition = std::max({edition_of(camps), edition_of(first), edition_of(open)});
    const Shared<Scenario> own =
        edition_of(open) == edition ? prepared.own.scenario : trained(in_edition(open, edition)).scenario;
    Matchup& matchup = prepared.matchup;
    matchup =
        matchup_from(in_edition(camps, edition), built_in, {choices.kept ? in_edition(first, edition).scenario : own},
                     first.seed, built_in ? choices.world_level : std::nullopt);
    if (choices.kept && write_scenario(*own) != write_scenario(*matchup.teams.front())) {
        matchup.teams.push_back(own);
    }
    // This also reads every file that the workers will need, since they cannot download.
    for (const Ladder& ladder : or_throw(ladders_of(matchup))) {
        prepared.teams.push_back(ladder.team);
        prepared.baseline += write_scenario(*ladder.rungs.front().start.scenario);
        prepared.baseline += write_scenario(*ladder.rungs.back().start.scenario);
    }
    return prepared;
}

Result<void> prepare(App& app) {
    ReportPanel& panel = app.panels.report;
    return guarded([&] {
        or_throw(recall_choices(panel));
        panel.prepared = prepared_from(panel, start_to_study(app));
        panel.problem.clear();
        --panel.preparations_waiting;
    });
}

}  // namespace

void follow_choices(App& app) {
    ReportPanel& panel = app.panels.report;
    const Timeline& timeline = app.fight.timeline;
    const FightStamp now{app.fight.openings, timeline.revision(), timeline.recording().commands.size()};
    if (std::exchange(panel.prepared_for, now) == now) {
        return;
    }
    ++panel.preparations_waiting;
    when_downloaded([&app] { return prepare(app); },
                    [&panel](const Error& error) {
                        panel.problem = message_of(error);
                        --panel.preparations_waiting;
                    });
}

Matchup chosen_matchup(const Prepared& prepared, const Choices& choices) {
    Matchup matchup = prepared.matchup;
    matchup.camps.seed = choices.seed.value_or(matchup.camps.seed);
    matchup.runs = choices.runs;
    matchup.time_limit = choices.time_limit;
    return matchup;
}

}  // namespace campwatch::web::panels::report
