#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/lab/batch.hpp"

namespace campwatch {

inline constexpr std::size_t most_axes = 2;

// `steps` evenly spaced values, both ends included.
struct Axis {
    std::string key;
    double from = 0.0;
    double to = 0.0;
    std::uint32_t steps = 1;
};

struct Sweep {
    Experiment experiment;
    std::vector<Axis> axes;            // the last changes fastest; none gives one point
    std::vector<std::size_t> metrics;  // the columns to print; none gives the headline ones
};

// JSON's numbers, and ".5" and "+5" as people type them.
std::optional<double> typed_number(std::string text);

// "enemy.windup_time=0.2:1.4:7". It is not yet checked.
Result<Axis> read_axis(std::string_view text);

// Refuses unknown keys, values out of range or not whole where they must be, and too many fights.
// Everything below takes a checked sweep.
Result<void> check_sweep(const Sweep& sweep);

double axis_value(const Axis& axis, std::uint32_t step);

Batch batch_of(const Sweep& sweep);

// For `write_link`, and from `read_link` when its `sweep` is not null. The second checks what it reads.
Replay replay_of(const Sweep& sweep);
Result<Sweep> sweep_of(const Replay& replay);

}  // namespace campwatch
