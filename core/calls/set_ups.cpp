#include "core/calls/set_ups.hpp"

#include <algorithm>
#include <memory>

#include "core/imports/import_team.hpp"
#include "core/json/json_cursor.hpp"
#include "core/saves/input.hpp"

namespace campwatch {

Result<Sweep> usual_sweep(const Replay& replay) {
    if (!replay.sweep.is_null()) {
        return sweep_of(replay);
    }
    const Start& start = replay.recording.start;
    Sweep sweep{.experiment = {.start = start, .driver = usual_driver(*start.scenario)}};
    sweep.experiment.time_limit = usual_time_limit(start, sweep.experiment.time_limit);
    sweep.experiment.own_drivers = sweep.experiment.own_time_limits = true;
    return sweep;
}

std::vector<std::string> chosen_metric_names(const Sweep& sweep) {
    std::vector<std::string> names;
    for (const std::size_t metric : sweep.metrics) {
        names.push_back(metric_at(sweep.experiment, metric).name);
    }
    return names;
}

Result<std::string> team_as_input(std::string_view text, const Edition& edition) {
    if (looks_like_link(text) || team_format_of(text) != TeamFormat::Gcsim) {
        return std::string(text);
    }
    return guarded([&] {
        const ForeignTeam team = or_throw(read_gcsim_in(text, edition));
        return or_throw(import_team(team, usual_choices(team))).scenario;
    });
}

std::int32_t newest_edition(std::initializer_list<std::string_view> inputs) {
    std::int32_t newest = 1;
    for (const std::string_view text : inputs) {
        if (const Result<Input> input = open_input(text)) {
            newest = std::max(newest, input->replay.recording.start.scenario->catalog->edition);
        }
    }
    return newest;
}

Start at_world_level(Start start, std::int32_t level) {
    const auto raised = std::make_shared<Scenario>(*start.scenario);
    raised->world_level = level;
    start.scenario = raised;
    start.progress.reset();
    return start;
}

bool goes_with_linked_matchup(std::string_view option) {
    return option == "runs" || option == "seconds" || option == "seed";
}

Matchup matchup_from(const Start& camps, bool built_in, std::vector<Shared<Scenario>> teams, std::uint64_t seed,
                     std::optional<std::int32_t> world_level) {
    if (!world_level && built_in && !camps.scenario->arena) {
        world_level = world_level_for(*camps.scenario, *teams.front()->party);
    }
    Matchup matchup{.camps = world_level ? at_world_level(camps, *world_level) : camps, .teams = std::move(teams)};
    matchup.camps.seed = seed;
    return matchup;
}

}  // namespace campwatch
