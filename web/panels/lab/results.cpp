#include "web/panels/lab/results.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/lab/metric_names.hpp"
#include "web/panels/abyss/abyss.hpp"
#include "web/panels/lab/charts.hpp"
#include "web/panels/ui/widgets.hpp"
#include "web/shell.hpp"

namespace campwatch::web::panels {
namespace {

// The usual metrics or all that apply, and the one on show if it is not among them.
std::vector<std::size_t> columns_of(const Study& study, bool all = false) {
    std::vector<std::size_t> columns = all ? all_metrics(study.batch) : usual_metrics(study.batch);
    if (!std::ranges::contains(columns, study.findings.metric)) {
        columns.push_back(study.findings.metric);
    }
    return columns;
}

// A link opens on the first of its metrics.
void share_sweep(const Study& study) {
    std::vector<std::size_t> columns = columns_of(study);
    const auto shown = std::ranges::find(columns, study.findings.metric);
    std::rotate(columns.begin(), shown, shown + 1);
    const Sweep sweep{.experiment = study.batch.experiment, .axes = study.axes, .metrics = std::move(columns)};
    shell::share_fragment("Share this sweep", write_link(replay_of(sweep)));
}

void draw_save_menu(const Study& study, const Button& opener) {
    if (!begin_menu(opener, 210_px)) {
        return;
    }
    const auto save = [&study](bool all, ReportForm form) {
        shell::download(Text("campwatch-", method_names[std::to_underlying(study.method)],
                             form == ReportForm::Csv ? ".csv" : ".json"),
                        study_report(study, columns_of(study, all), form));
    };
    if (option("CSV")) {
        save(false, ReportForm::Csv);
    }
    if (study.method == Method::Sweep && option("CSV with every metric")) {
        save(true, ReportForm::Csv);
    }
    if (option("JSON")) {
        save(false, ReportForm::Json);
    }
    end_menu();
}

void draw_results_bar(Study& study, std::string& name) {
    const Button save{.name = "lab/save", .label = "Save", .icon = Icon::Down, .enabled = study.played > 0};
    const Button share{.name = "lab/share",
                       .label = is_narrow() ? "" : "Share sweep",
                       .icon = Icon::Share,
                       .tip = "A link that runs this sweep again, with the same results"};
    const bool shares = study.method == Method::Sweep;
    const float left = room() - width_of(save) - (shares ? width_of(share) + 6_px : 0.0F) - 6_px;
    const Experiment& experiment = study.batch.experiment;
    std::size_t metric = metric_named(experiment, name);
    const float width = is_narrow() ? left : std::min(left - 7_px, metric < metrics().size() ? 200_px : 300_px);
    if (choose_metric("lab/metric", experiment, metric, width)) {
        name = metric_at(experiment, metric).name;
    }
    refresh_findings(study, metric);
    if (!is_narrow()) {
        ImGui::SameLine();
        paint_text(take(control_height(), std::max(left - width - 6_px, 1_px)).inset(4_px, 0.0F),
                   metric_shown(study).meaning, small_print);
    }
    ImGui::SameLine();
    draw_save_menu(study, save);
    if (shares) {
        ImGui::SameLine();
        if (button(share)) {
            share_sweep(study);
        }
    }
}

void draw_verdict(const Study& study, const Solution& solution) {
    constexpr auto headlines = std::to_array<std::string_view>(
        {"", "No value hits the target", "This range holds no answer", "Too few runs to tell", "Stopped"});
    static_assert(headlines.size() == verdict_names.size());
    Text headline(headlines[std::to_underlying(solution.verdict)]);
    if (solution.verdict == Verdict::Found && solution.nearest) {
        const auto setting = [&study](std::size_t place, const Probe& probe) {
            const LabParameter& parameter = study.parameters[place];
            return Text(parameter.title, " ", setting_text(probe.value, parameter.tunable.unit));
        };
        headline = setting(0, *solution.nearest);
        if (solution.second) {
            headline.add(", ", setting(1, *solution.second));
        }
    } else if (study.solver->pair && (solution.verdict == Verdict::NoAnswer || solution.verdict == Verdict::Jumps)) {
        // The search can pass over a pair, so it does not say that there is none.
        headline = Text("No pair was found for both targets");
    }
    paragraph(headline,
              {.colour = solution.verdict == Verdict::Found ? palette::good : palette::warning, .font = Font::Title});
    name_widget(Text("lab/verdict/", verdict_names[std::to_underlying(solution.verdict)]));
    paragraph(solution.words, {});
    if (solution.verdict == Verdict::NoAnswer && study.batch.experiment.runs < fewest_fights) {
        caution("lab/few_runs", "With so few runs this is rough. Add runs to narrow the interval.");
    }
}

void draw_guesses(const std::vector<std::string>& guesses) {
    constexpr std::size_t most_in_tip = 12;
    caution("lab/guesses", Text("Guessed or not modelled in these choices: ", guesses.front(),
                                guesses.size() > 1 ? Text(", and ", guesses.size() - 1, " more.") : Text(".")));
    if (guesses.size() > 1 && begin_tip()) {
        for (const std::string& guess : std::span(guesses).first(std::min(guesses.size(), most_in_tip))) {
            paragraph(guess, {});
        }
        end_tip();
    }
}

void draw_study_notes(const Study& study) {
    const Experiment& experiment = study.batch.experiment;
    const Scenario& scenario = *experiment.start.scenario;
    if (study.solution) {
        draw_verdict(study, *study.solution);
    }
    const bool moved = std::ranges::any_of(study.axes, changes_team_or_chamber);
    paragraph(Text(scenario.name, " · ", focus_title(scenario, experiment.focus), " · played by ",
                   moved && experiment.own_drivers ? Text("each team's rotation or the pilot")
                                                   : Text("the ", name_of(experiment.driver)),
                   " · ", experiment.runs, " runs of at most ", Number{to_seconds(experiment.time_limit), 2},
                   moved && experiment.own_time_limits ? " s, or an arena's own limit," : " s",
                   " at each point, from seed ", experiment.start.seed));
    if (study.state == StudyState::Stopped) {
        caution("lab/stopped",
                Text("Stopped after ", study.played, " of ", study.outcomes.size(), " fights. ", study.fault),
                study.fault.empty() ? palette::warning : palette::bad);
    }
    if (const Tally& tally = study.findings.tally; tally.timed_out > 0 && !has_only_training_targets(scenario)) {
        caution("lab/timed_out", Text(tally.timed_out, " of ", tally.played,
                                      " fights hit the time limit. They are not wins and have no time to clear; "
                                      "other metrics stop at the limit."));
    }
    if (const Tally& tally = study.findings.tally; tally.reached_limit > 0) {
        caution("lab/reached_limit",
                Text(tally.reached_limit, " of ", tally.played,
                     " fights reached a limit and dropped something, so these results are not to be trusted."));
    }
    if (!scenario.not_modelled.empty()) {
        caution("lab/approximate", "Approximate: some of this is guessed or not modelled. The Party tab says what.");
    }
    if (!study.guesses.empty()) {
        draw_guesses(study.guesses);
    }
}

// At the chosen point.
void draw_star_chances(const Study& study) {
    const auto& chances = study.findings.star_chances;
    if (!chances.front()) {
        return;
    }
    const float width = std::min(share_of_room(most_stars), 230_px);
    for (std::size_t stars = 1; stars <= most_stars && chances[stars - 1]; ++stars) {
        const Estimate& chance = *chances[stars - 1];
        if (stars > 1) {
            ImGui::SameLine(0.0F, 6_px);
        }
        Box box = take(46_px, width);
        name_widget(Text("lab/stars/", stars, "/", Percent{chance.mean}));
        tip(metrics()[star_chance_metric(stars)].meaning);
        paint_box(box, palette::raised, 6_px);
        box = box.inset(10_px, 4_px);
        paint_text(box.cut_bottom(15_px), Text("95%: ", Percent{chance.low}, " to ", Percent{chance.high}),
                   small_figure);
        paint_text(box, Text(Percent{chance.mean}), {.font = Font::Title, .align = Align::Right});
        for (std::size_t star = 0; star < stars; ++star) {
            paint_star(box.cut_left(15_px).centre(), 7_px, true);
        }
    }
}

Text estimate_text(const PointResult& result, const Metric& metric) {
    if (!result.summary) {
        return Text(result.tally.played > 0 ? "no fight had this metric" : "");
    }
    const Estimate& estimate = result.summary->estimate;
    if (result.summary->count == 1) {
        return Text(measured_text(estimate.mean, metric.unit), ", from one fight alone");
    }
    return Text("mean ", measured_text(estimate.mean, metric.unit), " (95%: ", measured_text(estimate.low, metric.unit),
                " to ", measured_text(estimate.high, metric.unit), ")");
}

// A click chooses a point, and a double click watches its median run.
void click_point(Study& study, std::size_t point, ResultActions& actions) {
    const std::optional<Summary>& summary = study.findings.points[point].summary;
    study.chosen = point;
    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && summary) {
        actions.watch = {.fight = summary->median.fight, .title = "The median run"};
    }
}

void answer_pointer(Study& study, std::size_t point, ResultActions& actions) {
    const PointResult& result = study.findings.points[point];
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (ImGui::IsItemClicked()) {
        click_point(study, point, actions);
    }
    if (study.chosen != point && begin_tip(true)) {
        paragraph(point_title(study, point), {.font = Font::Strong});
        paragraph(estimate_text(result, metric_shown(study)), {});
        paragraph(Text(endings_text(result.tally), ". Click for its fights."));
        end_tip();
    }
}

void draw_chart_key(const Study& study, Box box) {
    const Tally& tally = study.findings.tally;
    const std::array counts{tally.cleared, tally.wiped, tally.timed_out};
    for (std::size_t ending = 0; ending < counts.size(); ++ending) {
        paint_icon(box.cut_left(12_px).centre(), Icon::Dot, colour_of_ending(static_cast<Ending>(ending)), 0.9F);
        box.cut_left(paint_text(box, Text(Title{ending_names[ending]}, " ", counts[ending]), small_print) + 12_px);
    }
    if (!is_narrow() && study.method == Method::Rank) {
        paint_text(box, "The change from low to high, with its 95% interval. Grey could be luck.", small_figure);
    } else if (!is_narrow() && !study.batch.variants.empty()) {
        paint_text(box, "Means and their 95% intervals, on the same seeds", small_figure);
    } else if (!is_narrow() && study.solver && study.solver->pair) {
        paint_text(box, "Each dot is a pair that was tried", small_figure);
    } else if (!is_narrow() && study.parameters.size() == 1) {
        paint_text(box, "Means, in their 95% confidence band", small_figure);
    }
}

void draw_chart(Study& study, Box box, ResultActions& actions) {
    draw_chart_key(study, box.cut_bottom(22_px));
    paint_box(box, palette::ink, 6_px);
    if (study.method == Method::Rank) {
        const std::optional<std::size_t> clicked = draw_ranking(study, box);
        study.chosen = clicked ? clicked : study.chosen;
    } else if (!study.batch.variants.empty()) {
        if (const std::optional<std::size_t> clicked = draw_bars(study, box)) {
            click_point(study, *clicked, actions);
        }
    } else if (const auto hovered = study.parameters.size() == 1 ? draw_curve(study, box)
                                    : study.solver               ? draw_tried_pairs(study, box)
                                                                 : draw_heat_map(study, box)) {
        answer_pointer(study, *hovered, actions);
    }
}

bool draw_run(const Study& study, std::string_view key, const Sample& sample, Box box) {
    ImGui::SetCursorScreenPos(box.min);
    const Pressed press = pressable(Text("lab/watch/", key), box.height(), box.width());
    const Tick length =
        study.outcomes[sample.fight].transform([](const Outcome& outcome) { return outcome.length; }).value_or(0);
    // One fight's win rate would only repeat its ending.
    const Text figure = is_chance(study.findings.metric) ? Text("at ", Time{to_seconds(length), 0})
                                                         : measured_text(sample.value, metric_shown(study).unit);
    const Ending ending = study.outcomes[sample.fight]
                              .transform([](const Outcome& outcome) { return outcome.ending; })
                              .value_or(Ending::TimedOut);
    name_widget(Text("lab/watch/", key, "/", figure));
    paint_box(box, press.hovered ? palette::hovered : palette::raised);
    box = box.inset(8_px, 0.0F);
    paint_icon(box.cut_left(12_px).centre(), Icon::Play, palette::accent, 0.85F);
    box.cut_left(8_px);
    paint_text(box.cut_left(116_px), Text("Watch the ", key));
    paint_text(box, Text(Title{ending_names[std::to_underlying(ending)]}),
               {.colour = colour_of_ending(ending), .font = Font::Small});
    paint_text(box, figure, {.font = Font::Strong, .align = Align::Right});
    return press.clicked;
}

void draw_point_actions(Study& study, Box box, ResultActions& actions) {
    const float pitch = control_height() + 4_px;
    if (const std::optional<Summary>& summary = study.findings.points[study.findings.point].summary) {
        for (const auto& [key, title, sample] : {std::tuple("best", "The best run", summary->best),
                                                 std::tuple("median", "The median run", summary->median),
                                                 std::tuple("worst", "The worst run", summary->worst)}) {
            if (draw_run(study, key, sample, box.cut_top(pitch).cut_top(control_height()))) {
                actions.watch = {.fight = sample.fight, .title = title};
            }
        }
    } else {
        paint_text(box.cut_top(3 * pitch), "Click a bar to watch one of these fights.", small_print);
    }
    ImGui::SetCursorScreenPos(box.min);
    if (study.method == Method::Rank) {
        constexpr auto ends = std::to_array<std::string_view>({"low", "high"});
        const float width = (box.width() - 6_px) * 0.5F;
        if (std::size_t end = study.findings.point % 2; segments("lab/end", ends, end, width)) {
            study.chosen = (study.findings.point / 2 * 2) + end;
        }
        ImGui::SameLine();
        actions.sweep = button({.name = "lab/sweep_this", .label = "Sweep it", .icon = Icon::Chart, .width = width});
    } else if (!study.batch.variants.empty()) {
        actions.adopt = button({.name = "lab/adopt",
                                .label = "Open this fight",
                                .icon = Icon::Check,
                                .tip = "Open the fight with this choice made, in place of yours",
                                .width = box.width()});
    } else if (!study.parameters.empty()) {
        actions.adopt = button({.name = "lab/adopt",
                                .label = study.parameters.size() == 1 ? "Use this value" : "Use these values",
                                .icon = Icon::Check,
                                .tip = "Start your fight again with this, and all else as it is now",
                                .width = box.width()});
    }
}

float point_actions_height() { return (4 * control_height()) + (3 * 4_px); }

void draw_point(Study& study, Box box, ResultActions& actions) {
    const PointResult& result = study.findings.points[study.findings.point];
    Box title = box.cut_top(26_px);
    title.cut_left(
        paint_text(title, point_title(study, study.findings.point), {.colour = palette::accent, .font = Font::Strong}) +
        12_px);
    title.cut_right(paint_text(title, endings_text(result.tally), small_figure) + 6_px);
    paint_text(is_narrow() ? box.cut_top(22_px).cut_top(16_px) : title, estimate_text(result, metric_shown(study)));
    draw_point_actions(study, is_narrow() ? box.cut_top(point_actions_height() + 8_px) : box.cut_right(290_px),
                       actions);
    box.cut_right(is_narrow() ? 0.0F : 10_px);
    paint_box(box, palette::ink, 6_px);
    if (const std::optional<std::size_t> fight = draw_histogram(study, box)) {
        actions.watch = {.fight = *fight, .title = "A run"};
    }
}

}  // namespace

ResultActions draw_results(Study& study, std::string& metric) {
    ResultActions actions;
    draw_results_bar(study, metric);
    draw_study_notes(study);
    draw_star_chances(study);
    const float point_height = point_actions_height() + (is_narrow() ? 170_px : 26_px);
    const float chart_height =
        is_narrow() ? 270_px : std::max(ImGui::GetContentRegionAvail().y - point_height - 1.0F, 200_px);
    Box box = take(chart_height + point_height);
    if (!study.parameters.empty()) {
        draw_chart(study, box.cut_top(chart_height), actions);
    }
    draw_point(study, box, actions);
    return actions;
}

}  // namespace campwatch::web::panels
