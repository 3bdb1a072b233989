#include "web/panels/report/report.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <utility>

#include "core/compare/moment.hpp"
#include "core/content/scenario_file.hpp"
#include "web/downloads.hpp"
#include "web/panels/layout.hpp"
#include "web/panels/report/choices.hpp"
#include "web/panels/report/contest.hpp"
#include "web/panels/report/results.hpp"
#include "web/panels/ui/plot.hpp"
#include "web/panels/ui/widgets.hpp"
#include "web/shell.hpp"

namespace campwatch::web::panels::report {
namespace {

// A larger report in a link waits to be asked for.
constexpr std::size_t most_trials_unasked = 200;

void show_view(App& app, RunWish wish) {
    app.panels.report.wish = wish;
    app.panels.report.prepared_for.reset();
    show_large_view(app.panels.layout, view_name);
}

// Its last team becomes the open fight, so that it can be changed like any other.
Result<void> open_link(App& app, const Replay& replay) {
    return matchup_of(replay).transform([&app](const Matchup& matchup) {
        ReportPanel& panel = app.panels.report;
        const bool has_two = matchup.teams.size() == most_compared_teams;
        panel.choices = {.foes = Foes::Given,
                         .given = matchup.camps,
                         .kept = has_two ? std::optional(start_of(matchup.teams.front())) : std::nullopt,
                         .runs = matchup.runs,
                         .seed = matchup.camps.seed,
                         .time_limit = matchup.time_limit};
        note_choices(panel);
        open_start(app, start_of(matchup.teams.back()));
        show_view(app, trial_count(matchup) <= most_trials_unasked ? RunWish::Now : RunWish::None);
    });
}

bool is_stale(const ReportPanel& panel) {
    return !panel.contest || !panel.prepared || !panel.problem.empty() ||
           panel.contest->baseline != panel.prepared->baseline;
}

void grant_wish(ReportPanel& panel) {
    if (panel.preparations_waiting > 0) {
        return;
    }
    const RunWish wish = std::exchange(panel.wish, RunWish::None);
    const bool runs = wish == RunWish::Now || (wish == RunWish::IfStale && is_stale(panel));
    if (runs && panel.prepared && panel.problem.empty()) {
        const Result<void> started =
            start_contest(panel.contest, chosen_matchup(*panel.prepared, panel.choices), panel.prepared->baseline);
        panel.problem = started ? "" : message_of(started.error());
        panel.page = 1;
    }
}

// "Switched on: …", for the rung of `reached`.
std::string causes_up_to(LossCause reached) {
    std::string words;
    for (const LossWords& cause : std::span(loss_words).first(std::to_underlying(reached) + 1U)) {
        words += (words.empty() ? "Switched on: " : " · ") + std::string(cause.title);
    }
    return words +
           (&words_of(reached) == &loss_words.back() ? ". This is the real fight." : ". The rest is still off.");
}

void watch_bar(App& app, const Contest& contest, Bar bar) {
    const Ladder& ladder = contest.ladders[contest.shown_team];
    const TeamFindings& team = contest.findings.teams[contest.shown_team];
    const std::uint32_t run = bar.cause ? team.losses[std::to_underlying(*bar.cause)].typical_run : 0;
    Replay replay = bar.cause
                        ? moment_of(ladder, *bar.cause, run)
                        : Replay{.recording = recording_of(bar.is_real ? ladder.rungs.back() : ladder.rungs[0], run)};
    const std::string_view end = bar.is_real ? "Real enemies" : "Training targets";
    const std::string_view letter = contest.shown_team == 0 ? " · A" : " · B";
    const Text caption(bar.cause ? words_of(*bar.cause).title : end, contest.ladders.size() > 1 ? letter : "",
                       " · seed ", std::to_string(replay.recording.start.seed));
    // A finger cannot hover over a bar, so its meaning is given here too.
    const std::string meaning = bar.cause ? std::string(words_of(*bar.cause).meaning) + " " : "";
    app.panels.report.switched_on = bar.cause || bar.is_real
                                        ? meaning + causes_up_to(bar.cause.value_or(team.losses.back().cause))
                                        : "No cause is switched on.";
    watch_replay(app, std::move(replay), caption, view_name);
    show_large_view(app.panels.layout);
}

void draw_run_controls(ReportPanel& panel) {
    if (panel.contest && panel.contest->running) {
        Contest& contest = *panel.contest;
        const Button cancel{.name = "report/cancel", .label = "Cancel", .tip = "Stop, and keep what has been played"};
        progress_bar(contest.played > 0 ? "report/progress" : "report/starting", progress_text(contest),
                     progress_share(contest), room() - width_of(cancel) - 6_px);
        ImGui::SameLine();
        if (button(cancel)) {
            stop_contest(contest);
        }
        paragraph("It carries on if you close this view.");
        return;
    }
    const bool has_two = panel.prepared && panel.prepared->teams.size() == most_compared_teams;
    if (button({.name = "report/run",
                .label = has_two ? "Compare A and B" : "Run",
                .icon = Icon::Play,
                .look = Look::Primary,
                .width = room()})) {
        panel.wish = RunWish::Now;
        // A download that failed is tried again.
        panel.prepared_for = panel.problem.empty() ? panel.prepared_for : std::nullopt;
        return;
    }
    if (!panel.problem.empty()) {
        caution("report/problem", Text("This cannot be run: ", panel.problem), palette::bad);
    } else if (panel.wish == RunWish::None && panel.contest && panel.contest->played == panel.contest->trials.size()) {
        const Contest& contest = *panel.contest;
        paragraph(Text("Played ", contest.matchup.runs, contest.matchup.runs == 1 ? " run in " : " runs in ",
                       Fixed{(contest.ended_at - contest.started_at) / 1000.0, 1}, " s."));
        name_widget("report/done");
    } else {
        paragraph(Text("In the background, on ", shell::worker_count(), " of this machine's cores."));
    }
}

void draw_welcome() {
    empty_results(Icon::Strike, "What does this team lose, and to what?",
                  "It is played on training targets and on real enemies,",
                  "and the difference is split into its causes.");
}

void draw_contest(App& app) {
    ReportPanel& panel = app.panels.report;
    if (!panel.contest) {
        draw_welcome();
        return;
    }
    if (panel.preparations_waiting == 0 && is_stale(panel)) {
        paragraph("These results are stale: the team or the enemies have changed since. Run again to measure them now.",
                  {.colour = palette::warning});
        name_widget("report/stale");
    }
    refresh_findings(*panel.contest);
    if (const std::optional<Bar> bar = draw_results(*panel.contest)) {
        watch_bar(app, *panel.contest, *bar);
    }
}

// What is above them scrolls, so that the button stays in sight.
void draw_above_run_controls(App& app, bool with_results) {
    ReportPanel& panel = app.panels.report;
    begin_scroll(with_results ? "results" : "form",
                 {0.0F, -(control_height() + (panel.problem.empty() ? 31_px : 76_px))});
    with_results ? draw_contest(app) : draw_form(app);
    end_scroll();
    ImGui::Spacing();
    draw_run_controls(panel);
}

// `watching` is whether the open fight is one of the report's.
void draw_note_buttons(App& app, Box& line, bool watching) {
    ReportPanel& panel = app.panels.report;
    const bool is_running = panel.contest && panel.contest->running;
    const Button leave{.name = "report/leave",
                       .label = is_narrow() ? "" : "My fight",
                       .icon = Icon::Undo,
                       .tip = "Back to the fight that was open before"};
    const Button dismiss{.name = "report/dismiss",
                         .icon = Icon::Close,
                         .tip = "Hide this. The report stays in the scenario menu and the Party tab.",
                         .look = Look::Quiet};
    const Button open{.name = "report/open",
                      .label = watching ? "Report" : view_title,
                      .icon = Icon::Chart,
                      .tip = watching ? "Back to the results" : view_purpose};
    if (watching || !is_running) {
        ImGui::SetCursorScreenPos(line.cut_right(width_of(watching ? leave : dismiss)).min);
        line.cut_right(6_px);
        if (button(watching ? leave : dismiss)) {
            return_to_own_fight(app);
            panel.offered_at = watching ? std::optional(app.fight.openings) : std::nullopt;
        }
    }
    ImGui::SetCursorScreenPos(line.cut_right(width_of(open)).min);
    line.cut_right(6_px);
    if (button(open)) {
        show_view(app, watching ? RunWish::None : RunWish::IfStale);
    }
}

}  // namespace

void take_link(App& app) {
    if (app.fight.sweep.is_null()) {
        return;
    }
    const Replay replay{.recording = {.start = app.fight.timeline.recording().start}, .sweep = app.fight.sweep};
    if (holds_matchup(replay)) {
        app.fight.sweep = Json();
        when_downloaded(
            [&app, replay] { return with_tools([&] { return open_link(app, replay); }); },
            [](const Error& error) { notify("This link's report cannot be run. " + message_of(error), Tone::Error); });
    }
}

void draw_view(App& app) {
    ReportPanel& panel = app.panels.report;
    panel.offered_at = app.fight.openings;
    follow_choices(app);
    grant_wish(panel);
    if (!panel.prepared && panel.problem.empty()) {
        paragraph("Loading…");
    } else if (is_narrow()) {
        constexpr auto pages = std::to_array<std::string_view>({"question", "results"});
        segments("report/page", pages, panel.page);
        ImGui::Spacing();
        draw_above_run_controls(app, panel.page == 1);
    } else {
        begin_scroll("question", {300_px, 0.0F});
        draw_above_run_controls(app, false);
        end_scroll();
        ImGui::SameLine(0.0F, 20_px);
        begin_scroll("results");
        draw_contest(app);
        end_scroll();
    }
}

Result<void> open_import(App& app, bool with_camps) {
    return guarded([&] {
        ReportPanel& panel = app.panels.report;
        const ImportDraft& draft = *app.panels.import_panel.draft;
        const ForeignTeam team = or_throw(draft.team);
        TeamChoices on_targets = draft.choices;
        const std::string camps = std::exchange(on_targets.camps, "");
        or_throw(recall_choices(panel));
        Choices choices = panel.choices;
        // A second team meets the first one's enemies.
        const bool takes_camps = with_camps && !camps.empty() && !choices.kept;
        if (takes_camps && camps.contains('{')) {
            choices.foes = Foes::Given;
            const std::string text = or_throw(import_team(team, draft.choices)).scenario;
            const auto given = std::make_shared<Scenario>(*or_throw(read_scenario(text)));
            // An import is named after its team.
            given->name = draft.camps_title;
            choices.given = start_of(given);
        } else if (takes_camps) {
            choices.foes = Foes::BuiltIn;
            choices.built_in = camps;
            choices.world_level = draft.choices.world_level;
        }
        or_throw(open_text(app, or_throw(import_team(team, on_targets)).scenario));
        panel.choices = std::move(choices);
        note_choices(panel);
        show_view(app, RunWish::Now);
    });
}

void draw_note(App& app, Box& view) {
    const ReportPanel& panel = app.panels.report;
    const std::optional<WatchedRun>& watched = app.panels.lab.watched;
    const bool watching = watched && watched->view == view_name;
    const bool is_running = panel.contest && panel.contest->running;
    if (!watching && !is_running && (watched || panel.offered_at != app.fight.openings)) {
        return;
    }
    const Text words = watching     ? Text(watched->caption)
                       : is_running ? progress_text(*panel.contest)
                                    : Text(is_narrow() ? "What does it lose?" : view_purpose);
    // Wrapping wastes the end of each line.
    const float lines = std::ceil(width_of(panel.switched_on, Font::Small) / std::max(view.width() - 70_px, 70_px));
    Box box = view.cut_top(control_height() + 10_px + (watching ? lines * 16_px : 0.0F));
    begin_pane("report note", box, shade::bar);
    box = box.inset(8_px, 5_px);
    Box line = box.cut_top(control_height());
    draw_note_buttons(app, line, watching);
    paint_text(line, words, {.font = watching ? Font::Strong : Font::Small});
    name_widget("report/note", line);
    if (watching) {
        ImGui::SetCursorScreenPos(box.min);
        paragraph(panel.switched_on);
        name_widget(Text("report/note/", panel.switched_on));
    }
    ImGui::End();
}

}  // namespace campwatch::web::panels::report
