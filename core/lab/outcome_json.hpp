#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/json/json_cursor.hpp"
#include "core/lab/batch.hpp"

// Outcomes on their way from a worker or a shard. They read back exactly.
namespace campwatch {

// The most that a measurement may be: past what a person may type, and its square is still finite.
inline constexpr double largest_measurement = 1e150;

// A worker's answer is the list of rows that `play` makes of the request, or else the text of what was wrong with it.
std::string worker_answer(std::string_view request, Json (*play)(Cursor));

// Throws the text of an answer that has no rows.
std::vector<Cursor> rows_of_answer(Cursor answer);

// [fight, ending, ticks, value, value, ...].
Json outcome_row(std::size_t fight, const Outcome& outcome);

// Files the row in `outcomes`, and returns its fight. A row of an earlier release has only the first `listed` values.
std::size_t file_outcome_row(Outcomes& outcomes, Cursor row, std::size_t listed = stars_metric());

}  // namespace campwatch
