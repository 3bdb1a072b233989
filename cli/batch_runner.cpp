#include "cli/batch_runner.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <format>
#include <memory>
#include <new>
#include <thread>

#include "cli/console.hpp"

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

// Returns how many threads played. One that runs out of memory stops, and leaves its fight in `fights`.
std::size_t play_on_threads(std::vector<std::size_t>& fights, std::size_t jobs,
                            const std::function<void(std::size_t)>& play) {
    constexpr std::size_t played = SIZE_MAX;
    std::atomic<std::size_t> taken = 0;
    std::atomic<std::size_t> done = 0;
    const auto work = [&](ProgressBar* bar) {
        try {
            for (std::size_t next = taken++; next < fights.size(); next = taken++) {
                play(fights[next]);
                fights[next] = played;
                ++done;
                if (bar != nullptr) {
                    bar->show(done);
                }
            }
        } catch (const std::bad_alloc&) {
            return;
        }
    };
    ProgressBar bar(fights.size());
    std::vector<std::thread> threads;
    try {
        while (threads.size() + 1 < jobs) {
            threads.emplace_back(work, nullptr);
        }
    } catch (const std::exception&) {
        // The system has no more threads to give, or no memory for one.
    }
    work(&bar);
    for (std::thread& thread : threads) {
        thread.join();
    }
    std::erase(fights, played);
    return threads.size() + 1;
}

}  // namespace

std::size_t jobs_asked(const Arguments& arguments) {
    constexpr std::uint64_t most_jobs = 1024;
    return static_cast<std::size_t>(
        arguments.whole("--jobs", 1, most_jobs).value_or(std::max(std::thread::hardware_concurrency(), 1U)));
}

void play_each(BatchRunner& runner, std::vector<std::size_t> fights, const std::function<void(std::size_t)>& play) {
    const std::size_t wanted = fights.size();
    const std::size_t jobs = has_threads ? std::min(runner.jobs, wanted) : 1;
    std::size_t threads = 0;
    {
        // Kept back, so that there is memory to report with. Being volatile, it is not optimised away.
        constexpr std::size_t reserve_bytes = 16 * limits::mebibyte;
        const std::unique_ptr<char[]> reserve = std::make_unique_for_overwrite<char[]>(reserve_bytes);
        [[maybe_unused]] const char* volatile const held = reserve.get();
        threads = play_on_threads(fights, jobs, play);
        if (threads > 1 && !fights.empty()) {
            threads = play_on_threads(fights, 1, play);
        }
    }
    if (threads < jobs) {
        warn(std::format("there were not the threads or the memory for {} jobs, so it went on with {}", jobs, threads));
        runner.jobs = threads;
    }
    runner.played += wanted - fights.size();
    runner.unplayed += fights.size();
}

Outcomes play_batch(BatchRunner& runner, const Batch& batch, SweepShard shard) {
    Outcomes outcomes(fight_count(batch));
    play_each(runner, fights_of(shard, outcomes.size()),
              [&](std::size_t fight) { outcomes[fight] = play_fight(batch, fight); });
    runner.reached_limit += static_cast<std::size_t>(
        std::ranges::count_if(outcomes, [](const auto& outcome) { return outcome && outcome->reached_limit; }));
    return outcomes;
}

void tell_of_trouble(const BatchRunner& runner) {
    if (runner.reached_limit > 0) {
        warn(
            std::format("{} of {} fights reached a limit and dropped something, so the rows with a "
                        "reached_limit are not to be trusted; \"campwatch run\" names the limit",
                        runner.reached_limit, runner.played));
    }
    if (runner.unplayed > 0) {
        tell(std::format(
            "campwatch: out of memory after {} of {} fights; only those are reported. Use fewer runs, or --shard",
            runner.played, runner.played + runner.unplayed));
    }
}

}  // namespace campwatch::cli
