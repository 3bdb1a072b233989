#include "web/panels/lab/study.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/lab/metric_names.hpp"
#include "web/shell.hpp"

namespace campwatch::web::panels {
namespace {

// Enough for a smooth progress bar, and few enough that the requests of a large sweep stay small.
constexpr std::size_t jobs_for_each_worker = 100;
constexpr double milliseconds_between_findings = 150.0;

void play_batch(Study& study, const Batch& batch);

void end_study(Study& study, StudyState state) {
    study.state = state;
    study.ended_at = shell::milliseconds();
}

void continue_solving(Study& study, const Solver& solver) {
    if (std::optional<Batch> next = next_batch(solver)) {
        study.round = std::move(*next);
        study.round_outcomes.assign(fight_count(study.round), std::nullopt);
        study.batch.points.insert(study.batch.points.end(), study.round.points.begin(), study.round.points.end());
        study.outcomes.resize(fight_count(study.batch));
        play_batch(study, study.round);
        return;
    }
    const Solution& solution = study.solution.emplace(solution_of(solver));
    for (std::size_t point = 0; point < study.batch.points.size(); ++point) {
        if (solution.nearest && value_at(study, point) == solution.nearest->value &&
            (!solution.second || value_at(study, point, 1) == solution.second->value)) {
            study.chosen = point;
        }
    }
    end_study(study, StudyState::Done);
}

// The solver's rounds number their fights from 0, and the charts read them all as one batch.
void merge_round(Study& study) {
    const std::size_t first = study.outcomes.size() - study.round_outcomes.size();
    for (std::size_t fight = 0; fight < study.round_outcomes.size(); ++fight) {
        if (!study.outcomes[first + fight]) {
            study.outcomes[first + fight] = study.round_outcomes[fight];
        }
    }
}

void take_job_answer(Study& study, const Result<std::string>& answer) {
    const Result<std::size_t> fights = answer.and_then([&study](const std::string& text) {
        return take_answer(study.solver ? study.round_outcomes : study.outcomes, text);
    });
    if (!fights) {
        study.fault = message_of(fights.error());
        stop_study(study);
        return;
    }
    study.played += *fights;
    merge_round(study);
    if (study.played < study.outcomes.size()) {
        return;
    }
    if (study.solver) {
        take_outcomes(*study.solver, study.round, study.round_outcomes);
        continue_solving(study, *study.solver);
    } else {
        end_study(study, StudyState::Done);
    }
}

void play_batch(Study& study, const Batch& batch) {
    const std::size_t jobs = jobs_for_each_worker * static_cast<std::size_t>(shell::worker_count());
    shell::start_jobs(
        job_requests(batch, 1 + (fight_count(batch) / jobs)),
        [&study](std::size_t /*index*/, const Result<std::string>& answer) { take_job_answer(study, answer); });
}

void summarise_points(const Study& study, Findings& findings) {
    for (std::size_t point = 0; point < study.batch.points.size(); ++point) {
        const Tally tally = tally_of(study.batch, study.outcomes, point);
        findings.points.push_back({summarise(study.batch, study.outcomes, point, findings.metric), tally});
        findings.tally.played += tally.played;
        findings.tally.cleared += tally.cleared;
        findings.tally.wiped += tally.wiped;
        findings.tally.timed_out += tally.timed_out;
        findings.tally.reached_limit += tally.reached_limit;
    }
    if (study.method == Method::Rank) {
        findings.ranking = rank_constants(study.batch, study.outcomes, findings.metric);
    } else if (study.parameters.size() == 1 && study.batch.variants.empty()) {
        findings.by_value.resize(findings.points.size());
        std::iota(findings.by_value.begin(), findings.by_value.end(), 0);
        std::ranges::stable_sort(findings.by_value, {}, [&study](std::size_t point) { return value_at(study, point); });
    }
}

}  // namespace

void start_study(Study& study, const Plan& plan) {
    study = {.method = plan.method, .batch = {.experiment = plan.experiment}, .started_at = shell::milliseconds()};
    if (plan.method != Method::Rank) {
        std::ranges::transform(plan.varied, std::back_inserter(study.parameters), &Varied::parameter);
    }
    if (plan.method == Method::Solve) {
        continue_solving(study, study.solver.emplace(*planned_solver(plan)));
        return;
    }
    if (plan.method == Method::Rank) {
        const std::vector<std::string> keys = planned_ranking(plan);
        study.batch = *ranking_batch(plan.experiment, keys, plan.nudge);
        for (const std::string& key : keys) {
            study.parameters.push_back(*std::ranges::find(
                plan.parameters, key, [](const LabParameter& parameter) { return parameter.tunable.key; }));
        }
    } else {
        const Sweep sweep = planned_sweep(plan);
        study.axes = sweep.axes;
        study.batch = batch_of(sweep);
        study.batch.experiment.move_metrics = move_metrics_of(experiments_of(study.batch));
        study.guesses = guesses_of_choices(study.batch);
        study.chosen = study.batch.variants.empty() ? std::nullopt : std::optional<std::size_t>(0);
    }
    study.outcomes.resize(fight_count(study.batch));
    play_batch(study, study.batch);
}

void stop_study(Study& study) {
    if (study.state == StudyState::Running) {
        shell::cancel_jobs();
        end_study(study, StudyState::Stopped);
        if (study.solver) {
            take_outcomes(*study.solver, study.round, study.round_outcomes);
        }
    }
}

void refresh_findings(Study& study, std::size_t metric) {
    Findings& findings = study.findings;
    const double now = shell::milliseconds();
    const bool is_due = study.state != StudyState::Running || now > findings.made_at + milliseconds_between_findings;
    const bool is_stale = findings.metric != metric || findings.points.size() != study.batch.points.size() ||
                          (findings.played != study.played && is_due);
    if (is_stale) {
        findings = {.metric = metric, .played = study.played, .made_at = now};
        summarise_points(study, findings);
    }
    const std::size_t point = study.chosen.value_or(findings.ranking.empty() ? findings.points.size() / 2
                                                                             : findings.ranking.front().low_point);
    if (std::exchange(findings.point, point) != point || is_stale) {
        findings.bins = histogram(study.batch, study.outcomes, point, metric);
        for (std::size_t stars = 1; stars <= most_stars; ++stars) {
            findings.star_chances[stars - 1] = summarise(study.batch, study.outcomes, point, star_chance_metric(stars))
                                                   .transform([](const Summary& summary) { return summary.estimate; });
        }
    }
}

double progress_share(const Study& study) {
    return static_cast<double>(study.played) / static_cast<double>(study.outcomes.size());
}

double value_at(const Study& study, std::size_t point, std::size_t parameter) {
    return find_setting(study.batch.points[point], study.parameters[parameter].tunable.key).value_or(0.0);
}

Text setting_at(const Study& study, std::size_t point, std::size_t parameter) {
    return is_choice(study.parameters[parameter])
               ? Text(study.axes[parameter].choices[step_at(study.axes, parameter, point)])
               : setting_text(value_at(study, point, parameter), study.parameters[parameter].tunable.unit);
}

Text point_title(const Study& study, std::size_t point) {
    Text title;
    for (std::size_t place = 0; place < study.parameters.size(); ++place) {
        const LabParameter& parameter = study.parameters[place];
        if (is_choice(parameter) || find_setting(study.batch.points[point], parameter.tunable.key)) {
            title.add(title.empty() ? "" : ", ", parameter.title, " ", setting_at(study, point, place));
        }
    }
    return title.empty() ? Text("As it is") : title;
}

std::string study_report(const Study& study, std::vector<std::size_t> columns, ReportForm form) {
    if (study.solver) {
        return solver_report(*study.solver, form);
    }
    if (study.method == Method::Rank) {
        return ranking_report(study.findings.ranking, metric_shown(study), form);
    }
    return sweep_report({.experiment = study.batch.experiment, .axes = study.axes, .metrics = std::move(columns)},
                        study.batch, study.outcomes, form);
}

}  // namespace campwatch::web::panels
