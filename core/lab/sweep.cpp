#include "core/lab/sweep.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/lab/choices.hpp"
#include "core/lab/metric_names.hpp"
#include "core/model/known_tunables.hpp"
#include "core/model/names.hpp"

namespace campwatch {
namespace {

// Only a sweep with choices is written as version 2, so that release 1 still reads the rest.
constexpr int sweep_version = 2;
constexpr std::size_t most_metric_names = 20'000;

Result<void> check_experiment(const Experiment& experiment) {
    const Scenario& scenario = *experiment.start.scenario;
    if (experiment.runs == 0) {
        return failure("runs", "there must be at least one");
    }
    if (experiment.time_limit < 1 || experiment.time_limit > limits::replay_ticks) {
        return failure("seconds", "a fight lasts from one tick to the limit of 4 hours");
    }
    if (experiment.driver == Driver::Person) {
        return failure("driver", "the lab's fights are played by the pilot, a rotation or a script");
    }
    if (experiment.driver == Driver::Rotation && scenario.rotation.empty()) {
        return failure("driver", "this scenario has no rotation");
    }
    return {};
}

Result<void> check_axis(const Catalog& catalog, const Axis& axis) {
    if (has_choices(axis) || choice_type_of(axis.key)) {
        return check_choice_list(axis);
    }
    if (axis.steps == 0 || (axis.steps == 1 && axis.from != axis.to)) {
        return failure(axis.key, "a range needs at least 2 steps, one for each end");
    }
    return find_tunable(catalog, axis.key).and_then([&axis](const Tunable& tunable) {
        Result<void> checked;
        for (std::uint32_t step = 0; checked && step < axis.steps; ++step) {
            checked = check_value(tunable, axis_value(axis, step));
        }
        return checked;
    });
}

Result<void> check_axes(const Catalog& catalog, const Sweep& sweep) {
    Result<void> checked;
    for (const Axis& axis : sweep.axes) {
        checked = checked.and_then([&] { return check_axis(catalog, axis); });
    }
    return checked;
}

std::vector<Axis> axes_with_choices(const Sweep& sweep) {
    std::vector<Axis> axes;
    std::ranges::copy_if(sweep.axes, std::back_inserter(axes), has_choices);
    return axes;
}

Experiment make_variant(const Experiment& base, std::span<const Axis> axes, std::size_t place) {
    Experiment variant{.start = base.start, .driver = base.driver, .runs = base.runs, .time_limit = base.time_limit};
    std::string title;
    for (std::size_t type = 0; type < choice_type_names.size(); ++type) {
        for (std::size_t axis = 0; axis < axes.size(); ++axis) {
            if (choice_type_of(axes[axis].key) == static_cast<ChoiceType>(type)) {
                const std::uint32_t step = step_at(axes, axis, place);
                variant.start = or_throw(with_choice(variant.start, axes[axis], step, base.start));
                title += (title.empty() ? "" : ", ") + axes[axis].key + "=" + axes[axis].choices[step];
            }
        }
    }
    const Scenario& scenario = *variant.start.scenario;
    if (std::ranges::any_of(axes, changes_team_or_chamber)) {
        variant.driver = base.own_drivers ? usual_driver(scenario) : base.driver;
        variant.time_limit = base.own_time_limits ? usual_time_limit(variant.start, base.time_limit) : base.time_limit;
    }
    const Result<Focus> focus = find_focus(scenario, focus_text(*base.start.scenario, base.focus));
    if (const Result<void> checked = focus.and_then([&](Focus) { return check_experiment(variant); }); !checked) {
        throw BadInput{{.place = title, .cause = (focus ? "" : "scope: ") + message_of(checked.error())}};
    }
    variant.focus = *focus;
    return variant;
}

}  // namespace

std::optional<double> typed_number(std::string text) {
    text.erase(0, text.find_first_not_of(' '));
    if (text.starts_with('+')) {
        text.erase(0, 1);
    }
    if (const std::size_t digits = text.starts_with('-') ? 1 : 0; text.size() > digits && text[digits] == '.') {
        text.insert(digits, "0");
    }
    const Result<double> number = read_json(text, [](Cursor json) { return json.number(); });
    return number ? std::optional(*number) : std::nullopt;
}

std::vector<std::string> split_names(std::string_view text, char separator) {
    std::vector<std::string> names;
    for (const auto range : std::views::split(text, separator)) {
        const std::string_view part(range);
        if (const std::size_t first = part.find_first_not_of(' '); first != std::string_view::npos) {
            names.emplace_back(part.substr(first, part.find_last_not_of(' ') + 1 - first));
        }
    }
    return names;
}

Result<Axis> read_axis(std::string_view text) {
    const std::size_t equals = text.find('=');
    if (const auto named = split_names(text.substr(0, equals), '='); !named.empty() && choice_type_of(named[0])) {
        Axis axis{.key = named[0], .choices = split_names(text.substr(std::min(equals, text.size() - 1) + 1), ',')};
        axis.steps = static_cast<std::uint32_t>(axis.choices.size());
        return check_choice_list(axis).transform([&axis] { return axis; });
    }
    const std::size_t first = text.find(':', equals);
    const std::size_t second = text.rfind(':');
    if (first == std::string_view::npos || first == second) {
        return failure(std::string(text),
                       "expected KEY=FROM:TO:STEPS, such as enemy.windup_time=0.2:1.4:7, or names with commas after "
                       "chamber=, team=, kind=, weapon.CHARACTER= or set.CHARACTER=");
    }
    const auto from = typed_number(std::string(text.substr(equals + 1, first - equals - 1)));
    const auto to = typed_number(std::string(text.substr(first + 1, second - first - 1)));
    const auto steps = typed_number(std::string(text.substr(second + 1)));
    if (!from || !to) {
        return failure(std::string(text), "FROM and TO must be numbers, with a point for decimals");
    }
    if (!steps || *steps < 1.0 || *steps > most_fights || *steps != std::floor(*steps)) {
        return failure(std::string(text), "STEPS is how many values to try, a whole number from 1 to a million");
    }
    std::string key(text.substr(0, equals));
    std::erase(key, ' ');
    return Axis{.key = std::move(key), .from = *from, .to = *to, .steps = static_cast<std::uint32_t>(*steps)};
}

Json axis_json(const Axis& axis) {
    if (!choice_type_of(axis.key)) {
        return Json::object({{"key", axis.key}, {"from", axis.from}, {"to", axis.to}, {"steps", axis.steps}});
    }
    Json json = Json::object({{"key", axis.key}, {"choices", json_array(axis.choices)}});
    json.set_unless("carried", axis.carried, Json::object());
    return json;
}

Axis axis_from(Cursor json) {
    if (!json.has("choices")) {
        return {.key = json["key"].text(),
                .from = json["from"].number(),
                .to = json["to"].number(),
                .steps = json["steps"].whole<std::uint32_t>()};
    }
    Axis axis{.key = json["key"].text()};
    for (const Cursor choice : json["choices"].items(0, most_variants)) {
        axis.choices.push_back(choice.text());
    }
    axis.steps = static_cast<std::uint32_t>(axis.choices.size());
    if (const std::optional<Cursor> carried = json.find("carried"); carried && !carried->entries().empty()) {
        axis.carried = carried->json();
    }
    return axis;
}

Result<std::vector<Experiment>> variants_of(const Sweep& sweep) {
    if (const Result<void> checked = check_sweep_outline(sweep); !checked) {
        return std::unexpected(checked.error());
    }
    const std::vector<Axis> axes = axes_with_choices(sweep);
    const std::size_t count = axes.empty() ? 0 : axes.front().steps * (axes.size() > 1 ? axes.back().steps : 1);
    std::vector<Experiment> variants;
    std::optional<Error> first_error;
    // It goes on after a failure, so that the page asks for all the files that it lacks at once.
    for (std::size_t place = 0; place < count; ++place) {
        Result<Experiment> variant = guarded([&] { return make_variant(sweep.experiment, axes, place); });
        if (variant) {
            variants.push_back(*std::move(variant));
        } else if (!first_error) {
            first_error = variant.error();
        }
    }
    if (first_error) {
        return std::unexpected(*first_error);
    }
    return variants;
}

Result<void> check_sweep_outline(const Sweep& sweep) {
    if (sweep.axes.size() > most_axes) {
        return failure("", "a sweep varies at most two things");
    }
    if (const std::vector<Axis>& axes = sweep.axes;
        axes.size() == most_axes && (axes[0].key == axes[1].key || (choice_type_of(axes[0].key) >= ChoiceType::Weapon &&
                                                                    same_name(axes[0].key, axes[1].key)))) {
        return failure(axes[0].key, "it is varied twice");
    }
    double fights = sweep.experiment.runs;
    double variants = 1.0;
    for (const Axis& axis : sweep.axes) {
        fights *= axis.steps;
        variants *= has_choices(axis) ? axis.steps : 1;
    }
    if (variants > most_variants) {
        return failure("", number_text(variants) + " choices are past the limit of " + number_text(most_variants));
    }
    return check_fight_count(fights).and_then(
        [&] { return check_axes(*sweep.experiment.start.scenario->catalog, sweep); });
}

Result<void> check_sweep(const Sweep& sweep) {
    return guarded([&] {
        const std::vector<Experiment> variants = or_throw(variants_of(sweep));
        if (variants.empty()) {
            or_throw(check_experiment(sweep.experiment));
        }
        for (const Experiment& variant : variants) {
            or_throw(check_axes(*variant.start.scenario->catalog, sweep));
        }
    });
}

double axis_value(const Axis& axis, std::uint32_t step) {
    if (step == 0 || step + 1 == axis.steps) {
        return step == 0 ? axis.from : axis.to;
    }
    // Six decimals, so that a value can be read off the report and typed in again.
    const double value = axis.from + ((axis.to - axis.from) * step / (axis.steps - 1));
    return std::round(value * 1e6) / 1e6;
}

std::uint32_t step_at(std::span<const Axis> axes, std::size_t axis, std::size_t point) {
    for (const Axis& faster : axes.subspan(axis + 1)) {
        point /= faster.steps;
    }
    return static_cast<std::uint32_t>(point % axes[axis].steps);
}

Batch batch_of(const Sweep& sweep) {
    Batch batch{.experiment = sweep.experiment};
    if (std::ranges::any_of(sweep.axes, has_choices)) {
        batch.variants = or_throw(variants_of(sweep));
    }
    std::size_t points = 1;
    for (const Axis& axis : sweep.axes) {
        points *= axis.steps;
    }
    batch.points.resize(points);
    batch.variant_at.resize(batch.variants.empty() ? 0 : points);
    for (std::size_t point = 0; point < points; ++point) {
        for (std::size_t place = 0; place < sweep.axes.size(); ++place) {
            const Axis& axis = sweep.axes[place];
            const std::uint32_t step = step_at(sweep.axes, place, point);
            if (has_choices(axis)) {
                batch.variant_at[point] = (batch.variant_at[point] * axis.steps) + step;
            } else {
                set_value(batch.points[point], axis.key, axis_value(axis, step));
            }
        }
    }
    return batch;
}

Replay replay_of(const Sweep& sweep) {
    const Experiment& experiment = sweep.experiment;
    const bool chooses = std::ranges::any_of(sweep.axes, has_choices);
    Json json = Json::object({{"version", chooses ? sweep_version : 1},
                              {"vary", json_array(sweep.axes, axis_json)},
                              {"runs", experiment.runs},
                              {"seconds", to_seconds(experiment.time_limit)},
                              {"driver", name_of(experiment.driver)},
                              {"scope", focus_text(*experiment.start.scenario, experiment.focus)},
                              {"metrics", json_array(sweep.metrics, [&](std::size_t metric) {
                                   return metric_at(experiment, metric).name;
                               })}});
    json.set_unless("own_drivers", chooses && experiment.own_drivers, false);
    json.set_unless("own_time_limits", chooses && experiment.own_time_limits, false);
    return {.recording = {.start = experiment.start}, .sweep = std::move(json)};
}

Result<Sweep> sweep_of(const Replay& replay) {
    return guarded([&] {
        const Json document = Json::object({{"sweep", replay.sweep}});
        const Cursor json = Cursor(document)["sweep"];
        json.expect_format("campwatch-sweep", sweep_version);
        const Start& start = replay.recording.start;
        Sweep sweep{.experiment = {.start = start,
                                   .driver = json["driver"].name<Driver>("driver", driver_names),
                                   .focus = json["scope"].check(find_focus(*start.scenario, json["scope"].text())),
                                   .runs = json["runs"].whole<std::uint32_t>(),
                                   .time_limit = json["seconds"].ticks(),
                                   .own_drivers = json.flag_or("own_drivers", false),
                                   .own_time_limits = json.flag_or("own_time_limits", false)}};
        for (const Cursor axis : json.items_of("vary")) {
            sweep.axes.push_back(axis_from(axis));
        }
        json.check(check_sweep(sweep));
        std::vector<std::string> names;
        for (const Cursor metric : json.items_of("metrics", most_metric_names)) {
            names.push_back(metric.text());
        }
        json.find("metrics").value_or(json).check(choose_metrics(sweep, names));
        return sweep;
    });
}

}  // namespace campwatch
