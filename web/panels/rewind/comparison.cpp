#include <algorithm>
#include <utility>

#include "core/lab/metrics.hpp"
#include "core/reports/describe.hpp"
#include "web/panels/rewind/history.hpp"
#include "web/panels/rewind/rewind.hpp"
#include "web/panels/ui/widget_state.hpp"
#include "web/panels/ui/widgets.hpp"
#include "web/shell.hpp"

namespace campwatch::web::panels {
namespace {

constexpr double noticeable_metres = 0.01;

std::optional<Text> enemy_difference(const World& a, const World& b, Row row) {
    const auto name = [&] { return described(describe_key, b, id_of(b.enemies, row)); };
    const EnemyState was = a.enemies.minds[row].state;
    const EnemyState is = b.enemies.minds[row].state;
    if (was != is) {
        return Text(name(), " is in ", Title{name_of(was)}, " in A, and in ", Title{name_of(is)}, " here");
    }
    if (a.enemies.vitals[row].hp != b.enemies.vitals[row].hp) {
        return Text(name(), " has ", Number{a.enemies.vitals[row].hp, 1}, " HP in A, and ",
                    Number{b.enemies.vitals[row].hp, 1}, " here");
    }
    if (a.enemies.poises[row].value != b.enemies.poises[row].value) {
        return Text(name(), " has ", Number{a.enemies.poises[row].value, 2}, " poise in A, and ",
                    Number{b.enemies.poises[row].value, 2}, " here");
    }
    if (distance(a.enemies.bodies[row].position, b.enemies.bodies[row].position) > noticeable_metres) {
        return Text(name(), " stands somewhere else");
    }
    for (std::size_t index = 0; index < aura_names.size(); ++index) {
        if (const auto aura = static_cast<Aura>(index);
            aura_on(a.enemies, row, aura) != aura_on(b.enemies, row, aura)) {
            return Text(name(), "'s ", title_of(aura), " gauge differs");
        }
    }
    return std::nullopt;
}

// The first thing that a person could see is not the same, in words.
std::optional<Text> visible_difference(const World& a, const World& b) {
    if (!std::ranges::equal(a.enemies.minds, b.enemies.minds, {}, &Mind::spawn, &Mind::spawn)) {
        return Text("different enemies are in the world");
    }
    for (Row row = 0; row < enemy_count(b.enemies); ++row) {
        if (const std::optional<Text> difference = enemy_difference(a, b, row)) {
            return difference;
        }
    }
    if (a.party && b.party && a.party->on_field != b.party->on_field) {
        return Text("another member is on the field");
    }
    if (a.party && b.party && distance(a.party->position, b.party->position) > noticeable_metres) {
        return Text("the character stands somewhere else");
    }
    return a.totals.damage_taken == b.totals.damage_taken
               ? std::nullopt
               : std::optional(Text("the party has lost another amount of health"));
}

MeasuredRun start_measuring(ComparisonPanel& comparison, const Timeline& timeline) {
    comparison.events.clear();
    Playhead playhead = start_playing(timeline.recording(), comparison.events);
    Meter meter = make_meter(playhead.world);
    return {.playhead = std::move(playhead), .meter = std::move(meter)};
}

void measure_tick(ComparisonPanel& comparison, MeasuredRun& run, const Timeline& timeline) {
    comparison.events.clear();
    catch_up(run.playhead, timeline.recording(), comparison.events);
    play_tick(run.playhead, timeline.recording(), comparison.events);
    observe(run.meter, run.playhead.world, comparison.events);
}

void look_for_divergence(ComparisonPanel& comparison) {
    const World& now = comparison.current->playhead.world;
    if (comparison.divergence) {
        return;
    }
    if (const std::optional<Text> how = visible_difference(comparison.pinned->playhead.world, now)) {
        comparison.divergence = {.tick = now.tick, .how = *how};
    }
}

bool has_more_to_compare(const ComparisonPanel& comparison, const Fight& fight) {
    const bool settled =
        comparison.divergence && has_ended(comparison.pinned->meter) && has_ended(comparison.current->meter);
    return !settled && comparison.current->playhead.world.tick < fight.timeline.length();
}

void pin_run(App& app) {
    app.fight.pinned.emplace(app.fight.timeline.recording());
    app.fight.pinned->start_seek(playhead_of(app.fight));
    note_edit(app.fight);
    ++app.panels.comparison.pins;
}

// One line of the table.
void draw_compared(std::string_view what, std::string_view a, std::string_view b, Colour b_colour,
                   Font face = Font::Body) {
    Box box = take(ImGui::GetFontSize());
    const float column = std::round(box.width() * 0.22F);
    paint_text(box.cut_right(column), b, {.colour = b_colour, .font = face, .align = Align::Right});
    paint_text(box.cut_right(column), a,
               {.colour = face == Font::Body ? palette::text : palette::pinned, .font = face, .align = Align::Right});
    paint_text(box, what, {.colour = face == Font::Body ? palette::muted : palette::text, .font = face});
}

Text metric_text(const Metric& metric, std::optional<double> value) {
    if (!value) {
        return Text("–");
    }
    if (metric.unit == Unit::Fraction) {
        return Text(Percent{*value, 1});
    }
    return metric.unit == Unit::Seconds ? Text(Fixed{*value, 2}, " s") : Text(Number{*value, *value < 100.0 ? 1 : 0});
}

// An outcome is a new list each time, so while it keeps changing it is taken only now and then.
void draw_outcomes(ComparisonPanel& comparison, bool changing) {
    constexpr Tick refresh_ticks = ticks_per_second / 2;
    MeasuredRun& a = *comparison.pinned;
    MeasuredRun& b = *comparison.current;
    const Tick tick = b.playhead.world.tick;
    if (comparison.measured_at != tick && (!changing || tick >= comparison.measured_at + refresh_ticks)) {
        a.outcome = outcome_of(a.meter);
        b.outcome = outcome_of(b.meter);
        comparison.measured_at = tick;
    }
    const auto ending = [](const Outcome& outcome) {
        return outcome.ending == Ending::TimedOut ? Text("Going on")
                                                  : Text(Title{ending_names[std::to_underlying(outcome.ending)]});
    };
    ImGui::Spacing();
    draw_compared(Text("By ", Time{to_seconds(comparison.measured_at), 1}), "A", "This run", palette::text,
                  Font::Strong);
    name_widget("compare/outcomes");
    draw_compared("The fight", ending(a.outcome), ending(b.outcome), palette::text);
    for (std::size_t index = 0; index < (comparison.all_metrics ? metrics().size() : headline_metrics); ++index) {
        const Metric& metric = metrics()[index];
        const std::optional<double> was = a.outcome.values[index];
        const std::optional<double> is = b.outcome.values[index];
        if (index == win_rate_metric ||
            (index >= headline_metrics && was.value_or(0.0) == 0.0 && is.value_or(0.0) == 0.0)) {
            continue;
        }
        const Colour verdict = (is > was) == metric.more_is_better ? palette::good : palette::bad;
        draw_compared(metric.title, metric_text(metric, was), metric_text(metric, is),
                      was && is && was != is ? verdict : palette::text);
        tip(Text(metric.meaning, " Green is better for the party."));
    }
    toggle("compare/all", "Every metric", comparison.all_metrics);
}

Text setting_text(const Tuning& tuning, std::string_view key) {
    const std::optional<double> value = find_setting(tuning, key);
    const auto general = std::ranges::find(constants(), key, &Constant::key);
    if (general == constants().end()) {
        return value ? Text(Number{*value, 3}) : Text("default");
    }
    return Text(Number{value.value_or(general->default_value), 3});
}

void draw_tuning_differences(const Tuning& a, const Tuning& b) {
    const auto draw_key = [&](const std::string& key) {
        draw_compared(key, setting_text(a, key), setting_text(b, key), palette::accent);
        tip(key);
    };
    if (a == b) {
        return;
    }
    ImGui::Spacing();
    draw_compared("Tuning now", "A", "This run", palette::text, Font::Strong);
    for (const Setting& setting : b) {
        if (find_setting(a, setting.key) != setting.value) {
            draw_key(setting.key);
        }
    }
    for (const Setting& setting : a) {
        if (!find_setting(b, setting.key)) {
            draw_key(setting.key);
        }
    }
}

void draw_divergence(App& app) {
    ComparisonPanel& comparison = app.panels.comparison;
    if (!comparison.divergence) {
        paragraph(has_more_to_compare(comparison, app.fight) && !app.fight.playing
                      ? "Comparing…"
                      : "The runs are the same so far. Move a slider from the start, or act in the past.",
                  {.colour = palette::muted});
        return;
    }
    const Divergence& divergence = *comparison.divergence;
    if (button({.name = "compare/parting",
                .label = Text("They part at ", Time{to_seconds(divergence.tick)}),
                .icon = Icon::Diamond,
                .tip = Text("Go to tick ", divergence.tick),
                .width = room()})) {
        scrub_to(app.fight, divergence.tick);
    }
    paragraph(Text("There, ", divergence.how, "."));
}

}  // namespace

void update_comparison(App& app) {
    ComparisonPanel& comparison = app.panels.comparison;
    if (!app.fight.pinned) {
        comparison.pinned.reset();
        comparison.current.reset();
        comparison.divergence.reset();
        return;
    }
    const ComparedRuns runs{
        .opening = app.fight.openings, .revision = app.fight.timeline.revision(), .pins = comparison.pins};
    if (std::exchange(comparison.runs, runs) != runs || !comparison.current) {
        comparison.pinned = start_measuring(comparison, *app.fight.pinned);
        comparison.current = start_measuring(comparison, app.fight.timeline);
        comparison.divergence.reset();
        comparison.measured_at = long_ago;
        look_for_divergence(comparison);
    }
    const double deadline = slice_deadline(app.fight);
    while (has_more_to_compare(comparison, app.fight) && shell::milliseconds() < deadline) {
        measure_tick(comparison, *comparison.pinned, *app.fight.pinned);
        measure_tick(comparison, *comparison.current, app.fight.timeline);
        look_for_divergence(comparison);
    }
    app.panels.animating = app.panels.animating || has_more_to_compare(comparison, app.fight);
}

std::optional<Tick> first_divergence(const ComparisonPanel& comparison) {
    return comparison.divergence.transform([](const Divergence& divergence) { return divergence.tick; });
}

void draw_comparison(App& app) {
    ComparisonPanel& comparison = app.panels.comparison;
    if (!app.fight.pinned || !comparison.current) {
        empty_note(
            "What if?",
            "Pin this run as A, then move a slider from the start, or act in the past. A's bodies stay in the view as "
            "ghosts, "
            "the moment where the runs part is marked, and their outcomes are set side by side. Share sends both.");
        ImGui::Spacing();
        if (button({.name = "compare/pin", .label = "Pin this run as A", .icon = Icon::Pin, .look = Look::Primary})) {
            pin_run(app);
        }
        return;
    }
    const float width = share_of_room(2);
    const bool repin =
        button({.name = "compare/pin", .label = "Pin this run instead", .icon = Icon::Pin, .width = width});
    ImGui::SameLine();
    const bool unpin = button({.name = "compare/unpin", .label = "Unpin A", .icon = Icon::Close, .width = width});
    if (!scenario_of(app.fight).not_modelled.empty()) {
        paragraph("Approximate: some of this is guessed or not modelled.",
                  {.colour = palette::warning, .font = Font::Small});
    }
    draw_divergence(app);
    draw_tuning_differences(app.fight.pinned->world().tuning, world_of(app.fight).tuning);
    draw_outcomes(comparison, app.fight.playing && comparison.current->playhead.world.tick == playhead_of(app.fight));
    if (repin) {
        pin_run(app);
    } else if (unpin) {
        app.fight.pinned.reset();
    }
}

}  // namespace campwatch::web::panels
