#include "web/panels/lab/plan.hpp"

#include <algorithm>

#include "core/lab/metric_names.hpp"

namespace campwatch::web::panels {
namespace {

// Every fight's outcome is kept, at some 800 bytes.
constexpr std::size_t most_fights_in_page = 100'000;
constexpr std::size_t most_points_in_page = 2'500;

// A scenario that was opened again, or given another team, is a new value with the same enemies.
bool has_same_enemies(const Scenario& one, const Scenario& other) {
    return one.name == other.name && one.kinds == other.kinds && one.spawns.size() == other.spawns.size() &&
           one.catalog->edition == other.catalog->edition && one.catalog->additions == other.catalog->additions;
}

Result<std::size_t> planned_points(const Plan& plan) {
    if (plan.method == Method::Rank) {
        const std::size_t keys = planned_ranking(plan).size();
        return keys > 0 ? Result<std::size_t>(2 * keys) : failure("", "No constant matches.");
    }
    if (plan.method == Method::Solve) {
        return planned_solver(plan).transform([](const Solver& solver) { return next_batch(solver)->points.size(); });
    }
    const Sweep sweep = planned_sweep(plan);
    std::size_t points = 1;
    for (const Axis& axis : sweep.axes) {
        if (const std::optional<ChoiceType> type = choice_type_of(axis.key); type && !has_choices(axis)) {
            return failure("", "Add a " + std::string(choice_type_names[std::to_underlying(*type)]) + " to try.");
        }
        points *= axis.steps;
    }
    return (std::ranges::any_of(sweep.axes, has_choices) ? check_sweep_outline(sweep) : check_sweep(sweep))
        .transform([points] { return points; });
}

}  // namespace

Plan usual_plan(const Start& start) {
    const Scenario& scenario = *start.scenario;
    // What matters in an arena is how its fights spread, as things stand.
    if (scenario.arena) {
        return plan_of({.experiment = {.start = start,
                                       .driver = usual_driver(scenario),
                                       .time_limit = usual_time_limit(start, 300 * ticks_per_second)}});
    }
    // Training targets neither fight back nor die, so what matters there is the pace of the damage.
    const bool training = has_only_training_targets(scenario);
    Axis axis{.key = "party.switch_time", .from = 0.1, .to = 0.7, .steps = 7};
    if (!training) {
        axis = usual_axis(
            parameter_of(start, all_camps_are(scenario, Behaviour::Proto) ? "proto.damage" : "enemy.windup_time"));
    }
    return plan_of({.experiment = {.start = start,
                                   .driver = usual_driver(scenario),
                                   .time_limit = (training ? 90 : 300) * ticks_per_second},
                    .axes = {axis},
                    .metrics = {*find_metric(training ? "damage_per_second" : "damage_taken")}});
}

Plan plan_of(const Sweep& sweep) {
    Plan plan{
        .experiment = sweep.experiment,
        .parameters = parameters_of(sweep.experiment.start),
        .choice_parameters = choice_parameters_of(sweep.experiment.start),
        .metric =
            metric_at(sweep.experiment, sweep.metrics.empty() ? time_to_clear_metric : sweep.metrics.front()).name};
    plan.experiment.move_metrics = move_metrics_of({&sweep.experiment, 1});
    if (std::ranges::none_of(sweep.axes, changes_team_or_chamber)) {
        plan.experiment.own_drivers = plan.experiment.own_time_limits = true;
    }
    for (const Axis& axis : sweep.axes) {
        plan.varied.push_back({.parameter = parameter_of(sweep.experiment.start, axis.key), .axis = axis});
    }
    validate_plan(plan);
    return plan;
}

void rebase(Plan& plan, const Start& start) {
    const Shared<Scenario> before = plan.experiment.start.scenario;
    if (!before || !has_same_enemies(*before, *start.scenario)) {
        plan = usual_plan(start);
        restore_form(plan);
        return;
    }
    if (before->rotation != start.scenario->rotation || before->driver != start.scenario->driver) {
        plan.experiment.driver = usual_driver(*start.scenario);
    }
    plan.experiment.start = start;
    plan.experiment.start.seed = plan.first_seed.value_or(start.seed);
    plan.parameters = parameters_of(start);
    plan.choice_parameters = choice_parameters_of(start);
    for (Varied& varied : plan.varied) {
        varied.parameter = parameter_of(start, varied.axis.key);
        varied.offers.clear();
    }
    validate_plan(plan);
}

void validate_plan(Plan& plan) {
    const Result<std::size_t> points = planned_points(plan);
    plan.fights = points.value_or(0) * plan.experiment.runs;
    plan.problem = points ? "" : message_of(points.error());
    if (plan.fights > most_fights_in_page || points.value_or(0) > most_points_in_page) {
        plan.problem = Text("The page's limit is ", most_fights_in_page, " fights at ", most_points_in_page,
                            " points. \"campwatch sweep\" takes more.")
                           .c_str();
    }
}

Sweep planned_sweep(const Plan& plan) {
    Sweep sweep{.experiment = plan.experiment};
    for (const Varied& varied : plan.varied) {
        sweep.axes.push_back(fitted_axis(varied.axis, varied.parameter));
    }
    return sweep;
}

Result<Solver> planned_solver(const Plan& plan) {
    if (plan.varied.empty()) {
        return failure("", "Add a constant to solve for.");
    }
    const auto goal = [&plan](std::size_t place) {
        const Axis& axis = plan.varied[place].axis;
        return Goal{.key = axis.key,
                    .from = axis.from,
                    .to = axis.to,
                    .metric = plan.targets[place].metric,
                    .target = plan.targets[place].value,
                    .scan_steps = axis.steps};
    };
    return plan.varied.size() == 1 ? make_solver(plan.experiment, goal(0))
                                   : make_solver(plan.experiment, goal(0), goal(1));
}

std::vector<std::string> planned_ranking(const Plan& plan) {
    if (plan.rank_query.empty()) {
        return usual_ranking_keys(plan.experiment);
    }
    std::vector<std::string> keys;
    for (const LabParameter& parameter : plan.parameters) {
        if (matches(Text(parameter.group, " ", parameter.tunable.key), plan.rank_query)) {
            keys.push_back(parameter.tunable.key);
        }
    }
    return keys;
}

}  // namespace campwatch::web::panels
