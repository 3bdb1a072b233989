#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/elements/elemental_state.hpp"
#include "core/elements/hit_memory.hpp"
#include "core/model/context.hpp"
#include "core/model/progress.hpp"

namespace campwatch {

struct Monument {
    Tick lit_at = never;
    ElementalState auras;
    HitMemory memory;
};

// A puzzle with something going on. No other is stepped.
struct LivePuzzle {
    std::uint32_t puzzle = 0;
    Tick since = 0;  // when it became active
    Tick led_ticks = 0;
    Tick unfollowed_ticks = 0;
    std::uint32_t targets_done = 0;  // a bit for each
    std::vector<Monument> monuments;
};

enum class SpotType : std::uint8_t { Monument, Start, Chest };

// A fixed place where a puzzle can be touched.
struct PuzzleSpot {
    Vec2 position{0.0, 0.0};
    std::uint32_t puzzle = 0;
    std::uint8_t piece = 0;
    SpotType type = SpotType::Start;
};

struct Puzzles {
    std::vector<PuzzleState> states;        // beside `Scenario::puzzles`
    std::vector<LivePuzzle> live;           // by puzzle
    Shared<std::vector<PuzzleSpot>> spots;  // by x, so that only those near a point are ever looked at
};

// Who is there to solve them.
struct Visitor {
    std::optional<Vec2> position;  // none without a party
    const std::vector<ItemCount>& bag;
};

// `saved` may name puzzles that the scenario no longer has.
Puzzles make_puzzles(const Scenario& scenario, std::span<const PuzzleProgress> saved = {});
std::vector<PuzzleProgress> puzzle_progress(const Scenario& scenario, const Puzzles& puzzles);

// Before a tick's hits: monuments' auras decay and tick, and timed ones go out. It may queue hits.
void run_puzzle_timers(const Context& context, Puzzles& puzzles);

// A hit that is not an enemy's comes down on `hit.area`, which has been centred. It may queue hits.
void hit_puzzles(const Context& context, Puzzles& puzzles, const Hit& hit);

// After a tick's hits: auras attach, Seelies move, trials count, and puzzles change state.
void settle_puzzles(const Context& context, Puzzles& puzzles, const Visitor& visitor);

// Uses the nearest marker, shrine or chest in range, and says whether there was one.
bool interact_with_puzzles(const Context& context, Puzzles& puzzles, Vec2 position, std::vector<ItemCount>& bag,
                           std::int64_t& adventure_exp);

// Every spot whose x is within `reach` of the point's.
std::span<const PuzzleSpot> spots_near(const Puzzles& puzzles, Vec2 point, double reach);

// Null for a puzzle with nothing going on.
const LivePuzzle* find_live(const Puzzles& puzzles, std::uint32_t puzzle);

// Adds the record if it is missing, which may move the others.
LivePuzzle& make_live(Puzzles& puzzles, const Scenario& scenario, std::uint32_t puzzle);

inline bool is_solved(const Puzzles& puzzles, std::uint32_t puzzle) {
    return puzzles.states[puzzle] >= PuzzleState::Solved;
}

// Primogems and the shrines' keys.
void add_puzzle_items(Catalog& catalog);

}  // namespace campwatch
