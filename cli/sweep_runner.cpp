#include "cli/sweep_runner.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <format>
#include <thread>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>

// Emscripten's own isatty() says yes of a pipe or a file too.
// clang-format off
EM_JS(bool, errors_go_to_a_terminal, (), { return Boolean(process.stderr.isTTY); })
// clang-format on
#endif

namespace campwatch::cli {
namespace {

#ifdef __EMSCRIPTEN__
constexpr bool has_threads = false;
#else
constexpr bool has_threads = true;
bool errors_go_to_a_terminal() { return isatty(STDERR_FILENO) != 0; }
#endif

// Draws on one line of a terminal, and wipes it when it goes.
class ProgressBar {
public:
    explicit ProgressBar(std::size_t total) : total_(total) {}
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() {
        if (drawn_at_ != started_at_) {
            std::fputs("\r\033[K", stderr);
        }
    }

    void show(std::size_t done) {
        constexpr std::size_t width = 30;
        const auto now = Time::now();
        if (!on_terminal_ || now - drawn_at_ < std::chrono::milliseconds(100)) {
            return;
        }
        drawn_at_ = now;
        const double spent = std::chrono::duration<double>(now - started_at_).count();
        const double left = spent * static_cast<double>(total_ - done) / static_cast<double>(done);
        const std::string filled(width * done / total_, '#');
        std::fputs(
            std::format("\r[{:.<{}}] {} of {} fights, {:.0f} s left\033[K", filled, width, done, total_, left).c_str(),
            stderr);
    }

private:
    using Time = std::chrono::steady_clock;

    std::size_t total_;
    bool on_terminal_ = errors_go_to_a_terminal();
    Time::time_point started_at_ = Time::now();
    Time::time_point drawn_at_ = started_at_;
};

}  // namespace

std::size_t usual_jobs() { return std::max(std::thread::hardware_concurrency(), 1U); }

Outcomes play_batch(const Batch& batch, std::size_t jobs, SweepShard shard) {
    Outcomes outcomes(fight_count(batch));
    const std::vector<std::size_t> fights = fights_of(shard, outcomes.size());
    std::atomic<std::size_t> taken = 0;
    std::atomic<std::size_t> done = 0;
    const auto work = [&](ProgressBar* bar) {
        for (std::size_t next = taken++; next < fights.size(); next = taken++) {
            outcomes[fights[next]] = play_fight(batch, fights[next]);
            ++done;
            if (bar != nullptr) {
                bar->show(done);
            }
        }
    };
    ProgressBar bar(fights.size());
    std::vector<std::thread> threads;
    while (has_threads && threads.size() + 1 < std::min(jobs, fights.size())) {
        threads.emplace_back(work, nullptr);
    }
    work(&bar);
    for (std::thread& thread : threads) {
        thread.join();
    }
    return outcomes;
}

}  // namespace campwatch::cli
