#pragma once

#include <cstddef>

#include "core/lab/shards.hpp"

namespace campwatch::cli {

// One for each core. The Node build has only one.
std::size_t usual_jobs();

// Plays a shard's fights on `jobs` threads, with a progress bar if standard error is a terminal.
Outcomes play_batch(const Batch& batch, std::size_t jobs, SweepShard shard = {});

}  // namespace campwatch::cli
