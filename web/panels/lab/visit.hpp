#pragma once

#include <optional>
#include <string>

#include "web/app.hpp"
#include "web/panels/lab/results.hpp"

// Between the lab and the open fight: what the lab studies, and watching one of its runs.
namespace campwatch::web::panels {

// One of the lab's fights is the open one.
struct Visit {
    Start watched;
    Start studied;  // what it was a run of
    std::string caption;
    std::optional<Replay> set_aside;  // the fight that was open before, if anyone had acted in it
};

// Forgets a visit once another fight has been opened.
void check_visit(const App& app, std::optional<Visit>& visit);

// The open fight from its beginning, with the tuning, team, rotation and World Level that it has by now.
// Watching a run does not make that run's seed and values the ones to study.
Start start_to_study(const App& app, const std::optional<Visit>& visit);

// Opens that very fight, with a marker where its measurement ended.
void watch_fight(App& app, const Study& study, const FightPick& pick, std::optional<Visit>& visit);

// Starts the studied fight again with the values of the findings' point.
void adopt_point(App& app, const Study& study);

}  // namespace campwatch::web::panels
