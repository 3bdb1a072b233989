#include "web/panels/lab/visit.hpp"

#include <utility>

#include "web/saves.hpp"
#include "web/session.hpp"
#include "web/set_up.hpp"

namespace campwatch::web::panels {
namespace {

// A run that was pinned for comparison stays, if it is of the same scenario.
void open_beside_pinned(App& app, Recording recording) {
    const bool keeps_pin = app.pinned && app.pinned->recording().start.scenario == recording.start.scenario;
    open_replay(app, {.recording = std::move(recording),
                      .pinned = keeps_pin ? std::optional(app.pinned->recording()) : std::nullopt});
}

}  // namespace

void check_visit(const App& app, std::optional<Visit>& visit) {
    const Start& open = app.timeline.recording().start;
    if (visit && (open.scenario != visit->watched.scenario || open.seed != visit->watched.seed)) {
        visit.reset();
    }
}

Start start_to_study(const App& app, const std::optional<Visit>& visit) {
    const Tuning& now = world_of(app).tuning;
    Start start = visit ? visit->studied : app.timeline.recording().start;
    const Tuning before = visit ? visit->watched.tuning : start.tuning;
    for (const Setting& setting : merged(before, now)) {
        if (const std::optional<double> value = find_setting(now, setting.key);
            value != find_setting(before, setting.key)) {
            set_value(start.tuning, setting.key, value);
        }
    }
    return with_set_up(app, std::move(start));
}

void watch_fight(App& app, const Study& study, const FightPick& pick, std::optional<Visit>& visit) {
    const std::optional<Outcome>& outcome = study.outcomes[pick.fight];
    if (!outcome) {
        return;
    }
    const Metric& metric = metrics()[study.findings.metric];
    const std::optional<double> value = outcome->values[study.findings.metric];
    Text result(Title{ending_names[std::to_underlying(outcome->ending)]});
    if (value && study.findings.metric != win_rate_metric) {
        result.add(" · ", metric.title, " ", measured_text(*value, metric.unit));
    }
    Recording recording = recording_of(study.batch, pick.fight);
    recording.length = outcome->length;
    recording.markers.push_back({.tick = outcome->length, .note = result.c_str()});

    std::optional<Replay> set_aside = visit ? std::move(visit->set_aside) : std::nullopt;
    const Recording& open = app.timeline.recording();
    if (!visit && !is_kept(app) && !(open.commands.empty() && open.markers.empty())) {
        set_aside = replay_of(app, app.timeline.tick());
    }
    visit = {
        .watched = recording.start,
        .studied = study.batch.experiment.start,
        .caption = Text(pick.title, " · ", point_title(study, pick.fight / study.batch.experiment.runs), " · ", result)
                       .c_str(),
        .set_aside = std::move(set_aside)};
    open_beside_pinned(app, std::move(recording));
}

void adopt_point(App& app, const Study& study) {
    open_beside_pinned(app, recording_of(study.batch, study.findings.point * study.batch.experiment.runs));
    notify(Text("The fight starts again with ", point_title(study, study.findings.point), "."));
}

}  // namespace campwatch::web::panels
