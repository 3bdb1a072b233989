#include "web/panels/lab/lab.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "web/downloads.hpp"
#include "web/panels/lab/watched_run.hpp"
#include "web/panels/layout.hpp"
#include "web/panels/ui/plot.hpp"
#include "web/panels/ui/widgets.hpp"
#include "web/panels/ui/words.hpp"
#include "web/session.hpp"
#include "web/shell.hpp"

namespace campwatch::web::panels {
namespace {

// A larger sweep in a link waits to be asked for.
constexpr std::size_t most_fights_unasked = 2000;

std::optional<Study>& shown_study(Lab& lab) { return lab.studies[std::to_underlying(lab.plan.method)]; }

Study* running_study(Lab& lab) {
    for (std::optional<Study>& study : lab.studies) {
        if (study && study->state == StudyState::Running) {
            return &*study;
        }
    }
    return nullptr;
}

void start_plan(Lab& lab) {
    if (Study* running = running_study(lab)) {
        stop_study(*running);
    }
    start_study(shown_study(lab).emplace(), lab.plan);
    shown_study(lab)->baseline = lab.baseline;
    if (lab.plan.method == Method::Solve) {
        lab.plan.metric = metric_at(lab.plan.experiment, lab.plan.targets[0].metric).name;
    }
    lab.page = 1;
}

// The form may have changed while its files were on their way.
Result<void> start_sweep_of_choices(Lab& lab) {
    if (lab.plan.method != Method::Sweep || !lab.plan.problem.empty()) {
        return {};
    }
    return check_sweep(planned_sweep(lab.plan)).transform([&lab] { start_plan(lab); });
}

void run_plan(Lab& lab) {
    if (lab.plan.method == Method::Sweep && std::ranges::any_of(lab.plan.varied, has_choices, &Varied::axis)) {
        when_downloaded([&lab] { return start_sweep_of_choices(lab); });
    } else {
        start_plan(lab);
    }
}

void study_open_fight(App& app) {
    Lab& lab = app.panels.lab;
    const Start start = start_to_study(app);
    rebase(lab.plan, start);
    lab.baseline = write_link({.recording = {.start = start}});
    lab.opening = app.fight.openings;
    lab.tuned = world_of(app.fight).tuned;
}

Result<void> show_linked_sweep(App& app, const Replay& replay) {
    const Result<Sweep> sweep = sweep_of(replay);
    if (!sweep) {
        return std::unexpected(sweep.error());
    }
    Lab& lab = app.panels.lab;
    lab.plan = plan_of(*sweep);
    lab.watched.reset();
    study_open_fight(app);
    show_large_view(app.panels.layout, "lab");
    if (lab.plan.problem.empty() && lab.plan.fights <= most_fights_unasked) {
        start_plan(lab);
    }
    return {};
}

void open_linked_sweep(App& app) {
    const Replay replay{.recording = {.start = app.fight.timeline.recording().start},
                        .sweep = std::exchange(app.fight.sweep, Json())};
    when_downloaded(
        [&app, replay] { return with_tools([&] { return show_linked_sweep(app, replay); }); },
        [](const Error& error) { notify("This link's sweep cannot be run. " + message_of(error), Tone::Error); });
}

Text progress_text(const Study& study) {
    if (study.solver) {
        return Text("Solving: ", study.played, " fights at ", study.batch.points.size(),
                    study.solver->pair ? " pairs" : " values");
    }
    Text text(study.played, " of ", study.outcomes.size(), " fights");
    if (const double share = progress_share(study); share > 0.03) {
        add_time_left(text, shell::milliseconds() - study.started_at, share);
    }
    return text;
}

void draw_progress(Study& study) {
    const Button cancel{.name = "lab/cancel", .label = "Cancel", .tip = "Stop, and keep what has been played"};
    progress_bar(study.played > 0 ? "lab/progress" : "lab/starting", progress_text(study), progress_share(study),
                 room() - width_of(cancel) - 6_px);
    ImGui::SameLine();
    if (button(cancel)) {
        stop_study(study);
    }
}

void draw_run_controls(Lab& lab) {
    const Plan& plan = lab.plan;
    if (Study* running = running_study(lab)) {
        draw_progress(*running);
        paragraph("It carries on if you close the lab.");
        return;
    }
    const std::optional<Study>& last = shown_study(lab);
    if (button({.name = "lab/run",
                .label = plan.method == Method::Solve
                             ? Text("Solve")
                             : Text("Run ", plan.fights, plan.fights == 1 ? " fight" : " fights"),
                .icon = Icon::Play,
                .look = Look::Primary,
                .enabled = plan.problem.empty(),
                .width = room()})) {
        run_plan(lab);
    }
    if (!plan.problem.empty()) {
        caution("lab/problem", plan.problem, palette::bad);
    } else if (last && last->state == StudyState::Done) {
        paragraph(Text("Played ", last->played, " fights in ", Fixed{(last->ended_at - last->started_at) / 1000.0, 1},
                       " s."));
        name_widget("lab/done");
    } else {
        paragraph(Text("In the background, on ", shell::worker_count(), " of this machine's cores."));
    }
}

void draw_empty_results(const Lab& lab) {
    const Plan& plan = lab.plan;
    const std::size_t metric =
        plan.method == Method::Solve ? plan.targets[0].metric : metric_named(plan.experiment, plan.metric);
    Text question(metric_at(plan.experiment, metric).title);
    if (plan.method == Method::Rank) {
        question.add(": which constants move it most?");
    } else if (!plan.varied.empty()) {
        question.add(" against ", plan.varied.front().parameter.title);
    }
    empty_results(Icon::Chart, question,
                  Text("Run it to measure “", name_or_untitled(*plan.experiment.start.scenario), "”."),
                  "Then choose any metric, and watch any point's fights.");
}

void draw_findings(App& app) {
    Lab& lab = app.panels.lab;
    std::optional<Study>& study = shown_study(lab);
    if (!study) {
        draw_empty_results(lab);
        return;
    }
    if (study->baseline != lab.baseline) {
        paragraph(
            "These results are stale: the scenario, its team or its tuning has changed since. Run again to measure it "
            "as it is now.",
            {.colour = palette::warning});
        name_widget("lab/stale");
    }
    const ResultActions actions = draw_results(*study, lab.plan.metric);
    if (actions.watch) {
        watch_fight(app, *study, *actions.watch);
        show_large_view(app.panels.layout);
    } else if (actions.adopt) {
        adopt_point(app, *study);
        show_large_view(app.panels.layout);
    } else if (actions.sweep) {
        // The open fight may be another by now, without that constant.
        const auto parameter =
            std::ranges::find(lab.plan.parameters, study->parameters[study->findings.point / 2].tunable.key,
                              [](const LabParameter& one) { return one.tunable.key; });
        if (parameter != lab.plan.parameters.end()) {
            lab.plan.method = Method::Sweep;
            lab.plan.varied = {{.parameter = *parameter, .axis = usual_axis(*parameter)}};
            validate_plan(lab.plan);
            keep_form(lab.plan);
            lab.page = 0;
        }
    }
}

// What is above it scrolls, so that the button stays in sight.
void draw_above_run_controls(Lab& lab, const char* id, const auto& draw) {
    begin_scroll(id, {0.0F, -(control_height() + (lab.plan.problem.empty() ? 31_px : 60_px))});
    draw();
    end_scroll();
    ImGui::Spacing();
    draw_run_controls(lab);
}

}  // namespace

void update_lab(App& app) {
    check_watched_run(app.fight, app.panels.lab.watched);
    if (!app.fight.sweep.is_null()) {
        open_linked_sweep(app);
    }
    if (!is_large_view_open(app.panels.layout, "lab")) {
        app.panels.lab.tuned = nullptr;
    }
}

void draw_lab(App& app) {
    Lab& lab = app.panels.lab;
    if (lab.opening != app.fight.openings || lab.tuned != world_of(app.fight).tuned) {
        study_open_fight(app);
    }
    const auto form = [&lab] { draw_plan(lab.plan); };
    if (is_narrow()) {
        constexpr auto pages = std::to_array<std::string_view>({"question", "results"});
        segments("lab/page", pages, lab.page);
        ImGui::Spacing();
        if (lab.page == 0) {
            draw_above_run_controls(lab, "form", form);
        } else {
            draw_above_run_controls(lab, "results", [&app] { draw_findings(app); });
        }
        return;
    }
    begin_scroll("question", {300_px, 0.0F});
    draw_above_run_controls(lab, "form", form);
    end_scroll();
    ImGui::SameLine(0.0F, 20_px);
    begin_scroll("results");
    draw_findings(app);
    end_scroll();
}

void draw_lab_note(App& app, Box& view) {
    Lab& lab = app.panels.lab;
    const Study* running = running_study(lab);
    if (running == nullptr && (!lab.watched || lab.watched->view != "lab")) {
        return;
    }
    const Text words = running != nullptr ? progress_text(*running) : Text(lab.watched->caption);
    const Button open{.name = "lab/back", .label = "Lab", .icon = Icon::Chart, .tip = "Back to the results"};
    const Button leave{.name = "lab/leave",
                       .label = is_narrow() ? "" : "My fight",
                       .icon = Icon::Undo,
                       .tip = "Back to the fight that was open before"};
    const bool can_leave = lab.watched.has_value();
    Box box = view.cut_top(control_height() + 10_px);
    begin_pane("lab note", box, shade::bar);
    box = box.inset(8_px, 5_px);
    ImGui::SetCursorScreenPos(box.cut_right(width_of(open) + (can_leave ? width_of(leave) + 6_px : 0.0F)).min);
    if (button(open)) {
        show_large_view(app.panels.layout, "lab");
    }
    ImGui::SameLine();
    if (can_leave && button(leave)) {
        return_to_own_fight(app);
    }
    ImGui::SetCursorScreenPos(box.min);
    paint_text(take(box.height(), box.width() - 6_px), words, {.font = Font::Small});
    name_widget("lab/note");
    tip(words);
    ImGui::End();
}

}  // namespace campwatch::web::panels
