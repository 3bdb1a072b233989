// The controls that edit a `Plan`. Each part returns whether it changed anything.
#include <algorithm>
#include <array>
#include <utility>

#include "web/panels/lab/choice_form.hpp"
#include "web/panels/ui/search_menu.hpp"
#include "web/panels/ui/slider.hpp"
#include "web/panels/ui/widgets.hpp"
#include "web/panels/ui/words.hpp"

namespace campwatch::web::panels {
namespace {

constexpr auto method_purposes = std::to_array<std::string_view>(
    {"Try a constant over a range, or compare weapons, sets, kinds, teams or chambers.",
     "Find the value of a constant that brings a metric to a target, or of two for two.",
     "Nudge each constant down and up alone, to see which of them matter."});

std::optional<Varied> choose_parameter(const Plan& plan, SearchMenu menu) {
    // Only a sweep takes choices.
    const std::size_t choices = plan.method == Method::Sweep ? plan.choice_parameters.size() : 0;
    const auto parameter_at = [&plan, choices](std::size_t index) -> const LabParameter& {
        return index < choices ? plan.choice_parameters[index] : plan.parameters[index - choices];
    };
    menu.hint = choices > 0 ? "Search constants, gear, teams and kinds" : "Search constants";
    menu.count = choices + plan.parameters.size();
    const std::optional<std::size_t> picked = search_menu(menu, [&parameter_at](std::size_t index) {
        const LabParameter& parameter = parameter_at(index);
        return MenuEntry{Text(parameter.tunable.key), Text(parameter.title), Text(parameter.group),
                         parameter.tunable.meaning};
    });
    return picked.transform([&](std::size_t index) {
        const LabParameter& parameter = parameter_at(index);
        return Varied{.parameter = parameter,
                      .axis = index < choices ? usual_choices(plan.experiment.start, parameter.tunable.key)
                                              : usual_axis(parameter)};
    });
}

bool edit_range(std::string_view name, Varied& varied) {
    const Tunable& tunable = varied.parameter.tunable;
    const auto edit_end = [&](std::string_view end, double& value) {
        return slider({.name = Text(name, "/", end),
                       .label = Text(Title{end}),
                       .least = tunable.least,
                       .most = tunable.most,
                       .usual = tunable.default_value,
                       .unit = symbol_of(tunable.unit),
                       .whole = tunable.unit == Unit::Count,
                       .percent = tunable.unit == Unit::Fraction},
                      value) != SliderEdit::No;
    };
    bool changed = edit_end("from", varied.axis.from);
    changed |= edit_end("to", varied.axis.to);
    changed |= slider({.name = Text(name, "/steps"), .label = "Steps", .least = 2, .most = 41, .usual = 7},
                      varied.axis.steps) != SliderEdit::No;
    if (const std::uint32_t steps = fitted_axis(varied.axis, varied.parameter).steps; steps != varied.axis.steps) {
        paragraph(Text("Only ", steps, " even steps fit this range."));
    }
    return changed;
}

bool edit_varied(Plan& plan, std::size_t index) {
    const Text name("lab/vary/", index + 1);
    Varied& varied = plan.varied[index];
    const bool removable = plan.varied.size() > 1;
    const Text remove_name(name, "/remove");
    const Button remove{.name = remove_name, .icon = Icon::Close, .tip = "Stop varying this", .look = Look::Quiet};
    heading(index == 0 ? "Vary" : "And",
            is_choice(varied.parameter)
                ? Text()
                : Text("now ", setting_text(varied.parameter.value, varied.parameter.tunable.unit)));
    const std::optional<Varied> picked =
        choose_parameter(plan, {.name = name,
                                .chosen = full_title(varied.parameter),
                                .width = removable ? room() - width_of(remove) - 6_px : 0.0F});
    tip(varied.parameter.tunable.meaning);
    if (picked) {
        varied = *picked;
    }
    if (removable) {
        ImGui::SameLine();
        if (button(remove)) {
            plan.varied.erase(plan.varied.begin() + static_cast<std::ptrdiff_t>(index));
            return true;
        }
    }
    if (is_choice(varied.parameter)) {
        return edit_choices(name, plan, varied) || picked.has_value();
    }
    return (varied.parameter.tunable.unit != Unit::Switch && edit_range(name, varied)) || picked.has_value();
}

bool edit_axes(Plan& plan) {
    bool changed = false;
    for (std::size_t index = 0; index < plan.varied.size(); ++index) {
        changed |= edit_varied(plan, index);
    }
    if (plan.varied.size() < most_axes) {
        const std::string_view words = plan.varied.empty()            ? "Add something to vary"
                                       : plan.method == Method::Solve ? "Add a second, for two targets"
                                                                      : "Add a second, to cross with it";
        if (const std::optional<Varied> picked = choose_parameter(plan, {.name = "lab/add", .chosen = words})) {
            plan.varied.push_back(*picked);
            changed = true;
        }
    }
    return changed;
}

struct TargetScale {
    double usual = 0.0;
    double most = 0.0;
};

TargetScale target_scale(Unit unit) {
    switch (unit) {
        case Unit::Fraction:
            return {.usual = 0.8, .most = 1.0};
        case Unit::Seconds:
            return {.usual = 30.0, .most = to_seconds(limits::replay_ticks)};
        case Unit::Count:
            return {.usual = 5.0, .most = 1e4};
        default:
            return {.usual = 5000.0, .most = 1e8};
    }
}

bool edit_target(Plan& plan, std::size_t place) {
    Target& target = plan.targets[place];
    const std::string_view which = place == 0 ? "" : "/2";
    heading(place == 0 ? "Until" : "And until");
    const bool chose = choose_metric(Text("lab/goal", which), plan.experiment, target.metric);
    const Unit unit = metric_at(plan.experiment, target.metric).unit;
    const TargetScale scale = target_scale(unit);
    target.value = chose ? scale.usual : target.value;
    return slider({.name = Text("lab/target", which),
                   .label = "Comes to",
                   .most = scale.most,
                   .usual = scale.usual,
                   .unit = symbol_of(unit),
                   .percent = unit == Unit::Fraction},
                  target.value) != SliderEdit::No ||
           chose;
}

bool edit_ranking(Plan& plan) {
    heading("Constants", Text(plan.fights / plan.experiment.runs / 2, " chosen"));
    bool changed = search_field("lab/rank/search", "Enemies, knockback and the pilot", plan.rank_query);
    paragraph("Type to rank others, such as \"poise\", a kind or a character.");
    changed |=
        slider(
            {.name = "lab/nudge", .label = "Nudge", .least = 0.01, .most = 1.0, .usual = usual_nudge, .percent = true},
            plan.nudge) != SliderEdit::No;
    return changed;
}

// All enemies, then each kind, then each enemy.
Focus focus_at(const Scenario& scenario, std::size_t index) {
    if (index > scenario.kinds.size()) {
        return {.type = Focus::Type::Enemy, .index = static_cast<std::uint32_t>(index - scenario.kinds.size() - 1)};
    }
    return index == 0 ? Focus{} : Focus{.type = Focus::Type::Kind, .index = static_cast<std::uint32_t>(index - 1)};
}

bool edit_focus(Experiment& experiment) {
    const Scenario& scenario = *experiment.start.scenario;
    row_label("Measure", 66_px);
    const std::optional<std::size_t> picked =
        search_menu({.name = "lab/scope",
                     .chosen = focus_title(scenario, experiment.focus),
                     .hint = "Search kinds and enemies",
                     .count = 1 + scenario.kinds.size() + scenario.spawns.size()},
                    [&scenario](std::size_t index) {
                        const Focus focus = focus_at(scenario, index);
                        MenuEntry entry{focus_title(scenario, focus), focus_title(scenario, focus), Text()};
                        if (focus.type == Focus::Type::Enemy) {
                            entry.aside.add(marked_name(kind_of(scenario, scenario.spawns[focus.index])));
                        }
                        entry.aside.add(focus.type == Focus::Type::Kind ? "every one" : "");
                        return entry;
                    });
    tip("The enemies that the metrics are about. A fight is cleared when they are dead.");
    experiment.focus = picked ? focus_at(scenario, *picked) : experiment.focus;
    return picked.has_value();
}

bool edit_driver(Experiment& experiment) {
    const Scenario& scenario = *experiment.start.scenario;
    const Driver before = experiment.driver;
    row_label("Played by", 66_px);
    if (begin_choice("lab/driver", Text("the ", name_of(before)))) {
        for (const auto& [driver, offered] : {std::pair(Driver::Pilot, scenario.party.has_value()),
                                              std::pair(Driver::Rotation, !scenario.rotation.empty()),
                                              std::pair(Driver::Script, !scenario.script.empty() || !scenario.party)}) {
            if (offered && option(Text("the ", name_of(driver)), driver == before)) {
                experiment.driver = driver;
            }
        }
        end_menu();
    }
    return experiment.driver != before;
}

bool edit_first_seed(Plan& plan) {
    std::uint64_t& seed = plan.experiment.start.seed;
    auto value = static_cast<double>(seed);
    const bool changed = slider({.name = "lab/seed", .label = "First seed", .most = 1e6, .usual = 1000, .whole = true},
                                value) != SliderEdit::No;
    if (changed) {
        plan.first_seed = seed = static_cast<std::uint64_t>(value);
    }
    tip("An answer holds for the seeds that gave it. Confirm it on others.");
    return changed;
}

bool edit_experiment(Plan& plan) {
    Experiment& experiment = plan.experiment;
    const std::size_t tuned = experiment.start.tuning.size();
    heading("Fights", tuned == 0 ? Text("default constants") : Text(tuned, " tuned, as in the open fight"));
    bool changed = slider({.name = "lab/runs", .label = "Runs at each value", .least = 1, .most = 2000, .usual = 20},
                          experiment.runs) != SliderEdit::No;
    tip("Each run has its own seed, and every value gets the same seeds.");
    changed |= edit_first_seed(plan);
    double seconds = to_seconds(experiment.time_limit);
    if (slider({.name = "lab/limit",
                .label = "Time limit",
                .least = 1,
                .most = 3600,
                .usual = 120,
                .unit = "s",
                .whole = true},
               seconds) != SliderEdit::No) {
        experiment.time_limit = static_cast<Tick>(seconds * ticks_per_second);
        changed = true;
    }
    changed |= edit_focus(experiment);
    changed |= edit_driver(experiment);
    if (plan.method == Method::Sweep && std::ranges::any_of(plan.varied, changes_team_or_chamber, &Varied::axis)) {
        changed |= toggle("lab/own_drivers", "Each team plays its own way", experiment.own_drivers);
        tip("By its rotation if it has one, and otherwise by the pilot, whatever is chosen above.");
        changed |= toggle("lab/own_limits", "Each arena keeps its own time limit", experiment.own_time_limits);
    }
    return changed;
}

}  // namespace

bool choose_metric(std::string_view name, const Experiment& experiment, std::size_t& metric, float width) {
    const std::optional<std::size_t> picked =
        search_menu({.name = name,
                     .chosen = metric_at(experiment, metric).title,
                     .hint = "Search metrics, kinds and moves",
                     .count = metrics().size() + experiment.move_metrics.size(),
                     .width = width},
                    [&experiment](std::size_t index) {
                        const Metric& entry = metric_at(experiment, index);
                        return MenuEntry{Text(entry.name), Text(entry.title), Text(), entry.meaning};
                    });
    return std::exchange(metric, picked.value_or(metric)) != metric;
}

void draw_plan(Plan& plan) {
    std::size_t method = std::to_underlying(plan.method);
    bool changed = segments("lab/method", method_names, method);
    plan.method = static_cast<Method>(method);
    paragraph(method_purposes[method]);
    changed |= plan.method == Method::Rank ? edit_ranking(plan) : edit_axes(plan);
    for (std::size_t place = 0; plan.method == Method::Solve && place < plan.varied.size(); ++place) {
        changed |= edit_target(plan, place);
    }
    changed |= edit_experiment(plan);
    if (changed) {
        validate_plan(plan);
        keep_form(plan);
    }
}

}  // namespace campwatch::web::panels
