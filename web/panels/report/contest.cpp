#include "web/panels/report/contest.hpp"

#include <utility>

#include "web/panels/ui/words.hpp"
#include "web/shell.hpp"

namespace campwatch::web::panels::report {
namespace {

// Each job carries the whole matchup, and builds its ladders again.
constexpr std::size_t jobs_for_each_worker = 40;
constexpr double milliseconds_between_findings = 150.0;

void take_trials_answer(Contest& contest, const Result<std::string>& answer) {
    const Result<std::size_t> taken = answer.and_then(
        [&contest](const std::string& text) { return take_trials(contest.trials, contest.ladders, text); });
    contest.played += taken.value_or(0);
    contest.fault = taken ? "" : message_of(taken.error());
    if (!taken || contest.played == contest.trials.size()) {
        stop_contest(contest);
    }
}

}  // namespace

Result<void> start_contest(std::optional<Contest>& slot, const Matchup& matchup, std::string baseline) {
    return ladders_of(matchup).transform([&](std::vector<Ladder>&& ladders) {
        Contest& contest = slot.emplace(Contest{.matchup = matchup,
                                                .ladders = std::move(ladders),
                                                .baseline = std::move(baseline),
                                                .trials = Trials(trial_count(matchup)),
                                                .started_at = shell::milliseconds()});
        const std::size_t jobs = jobs_for_each_worker * static_cast<std::size_t>(shell::worker_count());
        shell::start_jobs(
            comparison_requests(matchup, 1 + (contest.trials.size() / jobs)),
            [&contest](std::size_t /*index*/, const Result<std::string>& answer) {
                take_trials_answer(contest, answer);
            },
            shell::Pool::Report);
    });
}

void stop_contest(Contest& contest) {
    shell::cancel_jobs(shell::Pool::Report);
    contest.running = false;
    contest.ended_at = shell::milliseconds();
}

void refresh_findings(Contest& contest) {
    const double now = shell::milliseconds();
    const bool is_due = !contest.running || now > contest.found_at + milliseconds_between_findings;
    if (is_due && std::exchange(contest.played_when_found, contest.played) != contest.played) {
        contest.findings = findings_of(contest.ladders, contest.trials);
        contest.found_at = now;
    }
}

double progress_share(const Contest& contest) {
    return static_cast<double>(contest.played) / static_cast<double>(contest.trials.size());
}

Text progress_text(const Contest& contest) {
    Text text(contest.played / contest.ladders.size(), " of ", contest.matchup.runs, " runs");
    if (const double share = progress_share(contest); contest.played > 1) {
        add_time_left(text, shell::milliseconds() - contest.started_at, share);
    }
    return text;
}

}  // namespace campwatch::web::panels::report
