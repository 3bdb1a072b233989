#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/math/small_list.hpp"
#include "core/puzzle/puzzles.hpp"

// Puzzles as a renderer, an inspector or the pilot sees them. The step decides with the exits given here.
namespace campwatch {

struct PuzzleView {
    const Scenario& scenario;
    const Rules& rules;
    const Puzzles& puzzles;
    Visitor visitor;
    Tick now = 0;
};

// One way out of a state, with its live value against its limit. `PuzzleCause` says what they measure.
struct PuzzleExit {
    PuzzleState to = PuzzleState::Idle;
    PuzzleCause cause = PuzzleCause::FirstLit;
    std::optional<double> value;  // none: a distance, with nobody there
    double limit = 0.0;
    bool met = false;
    bool needs_interact = false;  // it is taken only when the character asks
    bool lacks_key = false;
};

// In order of priority.
SmallList<PuzzleExit, 2> puzzle_exits(const PuzzleView& view, std::uint32_t puzzle);

struct PuzzleEdge {
    PuzzleState from = PuzzleState::Idle;
    PuzzleState to = PuzzleState::Idle;
    PuzzleCause cause = PuzzleCause::FirstLit;
};

std::span<const PuzzleEdge> puzzle_graph(PuzzleType type);

// A solved puzzle's monuments stay lit.
bool is_lit(const Puzzles& puzzles, std::uint32_t puzzle, std::uint32_t monument);

// Until a monument goes out. None unless it is timed, lit and unsolved.
std::optional<Tick> lit_ticks_left(const PuzzleView& view, std::uint32_t puzzle, std::uint32_t monument);

// Null for a monument with no auras.
const ElementalState* monument_auras(const Puzzles& puzzles, std::uint32_t puzzle, std::uint32_t monument);

Vec2 seelie_position(const PuzzleView& view, std::uint32_t puzzle);

// Whether a target stands: its trial is running and it is not yet done.
bool target_stands(const Puzzles& puzzles, std::uint32_t puzzle, std::uint32_t target);

inline Tick time_limit_of(const PuzzleSetup& trial, const Rules& rules) {
    return trial.time_limit.value_or(rules.puzzle.trial_time);
}

// What attacks aim at when there is no enemy: the unsolved monument or standing target most nearly straight ahead.
std::optional<Vec2> puzzle_mark(const PuzzleView& view, Vec2 facing);

struct PuzzleChore {
    Vec2 position{0.0, 0.0};
    bool needs_interact = false;
};

// Where walking or interacting would next do some good. Monuments and failed trials are left to a person.
std::optional<PuzzleChore> next_puzzle_chore(const PuzzleView& view);

}  // namespace campwatch
