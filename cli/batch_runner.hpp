#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "cli/subcommand.hpp"
#include "core/lab/shards.hpp"

namespace campwatch::cli {

inline constexpr Option jobs_option{"--jobs", "J", "Threads (one for each core)."};

// The Node build has only one, whatever is asked.
std::size_t jobs_asked(const Arguments& arguments);

// Plays the batches of one command, and counts what went wrong in them.
struct BatchRunner {
    std::size_t jobs = 1;
    std::size_t played = 0;
    std::size_t unplayed = 0;       // for want of memory
    std::size_t reached_limit = 0;  // of those played
};

// Plays the fights on `jobs` threads, with a progress bar if standard error is a terminal. Short of threads or memory
// it goes on with fewer threads, and if one alone runs out of memory, the fights that are left are not played.
void play_each(BatchRunner& runner, std::vector<std::size_t> fights, const std::function<void(std::size_t)>& play);

// The same for a shard of a batch.
Outcomes play_batch(BatchRunner& runner, const Batch& batch, SweepShard shard = {});

// Tells of fights that reached a limit, or were not played.
void tell_of_trouble(const BatchRunner& runner);

inline bool played_all(const BatchRunner& runner) { return runner.unplayed == 0; }

}  // namespace campwatch::cli
