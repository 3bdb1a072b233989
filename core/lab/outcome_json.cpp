#include "core/lab/outcome_json.hpp"

#include <algorithm>

namespace campwatch {
namespace {

std::vector<MoveTotals> move_totals_from(Cursor json) {
    std::vector<MoveTotals> moves;
    for (const auto& [move, sums] : json.entries()) {
        std::ranges::transform(sums.items(move_measure_names.size(), move_measure_names.size()),
                               moves.emplace_back(std::string(move)).sums.values.begin(),
                               [](Cursor sum) { return sum.number(0.0, largest_measurement); });
    }
    return moves;
}

// Those of the metrics from `metric` on. A chance has an interval only if each fight gives it 0 or 1.
void read_values(Outcome& outcome, std::size_t metric, std::span<const Cursor> cells) {
    for (const Cursor cell : cells) {
        if (!cell.json().is_null()) {
            outcome.values[metric] =
                is_chance(metric) ? cell.whole(0, 1) : cell.number(-largest_measurement, largest_measurement);
        }
        ++metric;
    }
}

}  // namespace

std::string worker_answer(std::string_view request, Json (*play)(Cursor)) {
    const Result<Json> rows = read_json(request, play);
    return json_text(rows ? *rows : Json(message_of(rows.error())));
}

std::vector<Cursor> rows_of_answer(Cursor answer) {
    if (answer.is_text()) {
        answer.fail(answer.text());
    }
    return answer.items();
}

// After the values come, each only if there is one: a flag for a limit, a list of an arena's, and an object of moves.
Json outcome_row(std::size_t fight, const Outcome& outcome) {
    const auto cell = [](const std::optional<double>& value) { return value ? Json(*value) : Json(); };
    Json row = Json::Array{fight, ending_names[std::to_underlying(outcome.ending)], outcome.length};
    for (const std::optional<double>& value : std::span(outcome.values).first(stars_metric())) {
        row.push(cell(value));
    }
    if (outcome.reached_limit) {
        row.push(true);
    }
    const auto of_arena = std::span(outcome.values).subspan(stars_metric());
    if (std::ranges::any_of(of_arena, [](const std::optional<double>& value) { return value.has_value(); })) {
        row.push(json_array(of_arena, cell));
    }
    if (!outcome.moves.empty()) {
        Json& moves = row.push(Json::object());
        for (const MoveTotals& totals : outcome.moves) {
            moves.set(totals.move, json_array(totals.sums.values));
        }
    }
    return row;
}

std::size_t file_outcome_row(Outcomes& outcomes, Cursor row, std::size_t listed) {
    constexpr std::size_t heading = 3;
    constexpr std::size_t extras = 3;
    const std::vector<Cursor> cells = row.items(heading + listed, heading + listed + extras);
    const auto fight = cells[0].whole<std::uint32_t>();
    if (fight >= outcomes.size()) {
        cells[0].fail("there is no such fight");
    }
    Outcome outcome{.ending = cells[1].name<Ending>("ending", ending_names), .length = cells[2].whole(0)};
    outcome.values.resize(metrics().size());
    read_values(outcome, 0, std::span(cells).subspan(heading, listed));
    for (const Cursor extra : std::span(cells).subspan(heading + listed)) {
        if (extra.is_array()) {
            read_values(outcome, stars_metric(), extra.items(arena_metrics, arena_metrics));
        } else if (extra.is_object()) {
            outcome.moves = move_totals_from(extra);
        } else {
            outcome.reached_limit = extra.flag();
        }
    }
    outcomes[fight] = std::move(outcome);
    return fight;
}

}  // namespace campwatch
