#include "core/puzzle/puzzle_exits.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "core/math/trig.hpp"

namespace campwatch {
namespace {

constexpr PuzzleEdge claim_edge{PuzzleState::Solved, PuzzleState::Claimed, PuzzleCause::ChestOpened};
constexpr auto monument_edges =
    std::to_array<PuzzleEdge>({{PuzzleState::Idle, PuzzleState::Solved, PuzzleCause::AllLit},
                               {PuzzleState::Idle, PuzzleState::Active, PuzzleCause::FirstLit},
                               {PuzzleState::Active, PuzzleState::Solved, PuzzleCause::AllLit},
                               {PuzzleState::Active, PuzzleState::Idle, PuzzleCause::AllOut},
                               claim_edge});
constexpr auto seelie_edges =
    std::to_array<PuzzleEdge>({{PuzzleState::Idle, PuzzleState::Active, PuzzleCause::Followed},
                               {PuzzleState::Active, PuzzleState::Solved, PuzzleCause::ReachedCourt},
                               {PuzzleState::Active, PuzzleState::Idle, PuzzleCause::LeftBehind},
                               claim_edge});
// Targets come before the clock, so one done on the last tick counts.
constexpr auto trial_edges =
    std::to_array<PuzzleEdge>({{PuzzleState::Idle, PuzzleState::Active, PuzzleCause::Started},
                               {PuzzleState::Active, PuzzleState::Solved, PuzzleCause::AllTargets},
                               {PuzzleState::Active, PuzzleState::Failed, PuzzleCause::TimeUp},
                               {PuzzleState::Failed, PuzzleState::Active, PuzzleCause::Started},
                               claim_edge});
constexpr auto shrine_edges =
    std::to_array<PuzzleEdge>({{PuzzleState::Idle, PuzzleState::Solved, PuzzleCause::KeyUsed}, claim_edge});

PuzzleExit at_least(double value, double limit) { return {.value = value, .limit = limit, .met = value >= limit}; }

PuzzleExit after_ticks(Tick ticks, Tick limit) { return at_least(to_seconds(ticks), to_seconds(limit)); }

PuzzleExit within(const Visitor& visitor, Vec2 place, double range) {
    if (!visitor.position) {
        return {.limit = range};
    }
    const double gap = distance(*visitor.position, place);
    return {.value = gap, .limit = range, .met = gap <= range};
}

PuzzleExit guard_of(const PuzzleView& view, std::uint32_t puzzle, PuzzleCause cause) {
    static const LivePuzzle untouched;
    const LivePuzzle* found = find_live(view.puzzles, puzzle);
    const LivePuzzle& live = found != nullptr ? *found : untouched;
    const PuzzleSetup& setup = view.scenario.puzzles[puzzle];
    const PuzzleRules& rules = view.rules.puzzle;
    const auto lit = static_cast<double>(
        std::ranges::count_if(live.monuments, [](const Monument& one) { return one.lit_at != never; }));
    switch (cause) {
        case PuzzleCause::FirstLit:
            return at_least(lit, 1.0);
        case PuzzleCause::AllLit:
            return at_least(lit, std::max(1.0, static_cast<double>(setup.monuments.size())));
        case PuzzleCause::AllOut:
            return {.value = lit, .met = lit == 0.0};
        case PuzzleCause::Followed:
            return within(view.visitor, seelie_position(view, puzzle), rules.seelie_follow_range);
        case PuzzleCause::LeftBehind:
            return after_ticks(live.unfollowed_ticks, rules.seelie_patience);
        case PuzzleCause::ReachedCourt:
            return after_ticks(live.led_ticks, rules.seelie_route_time);
        case PuzzleCause::AllTargets:
            return at_least(std::popcount(live.targets_done), setup.targets_needed);
        case PuzzleCause::TimeUp:
            return after_ticks(view.now - live.since, time_limit_of(setup, view.rules));
        default:
            break;
    }
    PuzzleExit exit =
        within(view.visitor, cause == PuzzleCause::ChestOpened ? setup.chest : setup.position, rules.interact_range);
    exit.needs_interact = true;
    exit.lacks_key = cause == PuzzleCause::KeyUsed && count_in_bag(view.visitor.bag, key_item(setup.nation)) == 0;
    return exit;
}

void for_each_standing_target(const PuzzleView& view, std::uint32_t puzzle, const auto& visit) {
    const std::vector<Vec2>& targets = view.scenario.puzzles[puzzle].targets;
    for (std::uint32_t target = 0; target < targets.size(); ++target) {
        if (target_stands(view.puzzles, puzzle, target)) {
            visit(targets[target]);
        }
    }
}

// Keeps the nearest of the places offered.
struct ChorePick {
    Vec2 from{0.0, 0.0};
    double gap = 0.0;
    std::optional<PuzzleChore> chore;

    void offer(const PuzzleChore& candidate) {
        if (const double candidate_gap = distance(from, candidate.position); candidate_gap < gap) {
            gap = candidate_gap;
            chore = candidate;
        }
    }
};

void offer_active_puzzle(const PuzzleView& view, std::uint32_t puzzle, ChorePick& pick) {
    const PuzzleSetup& setup = view.scenario.puzzles[puzzle];
    if (setup.type == PuzzleType::Seelie) {
        pick.offer({.position = seelie_position(view, puzzle)});
    }
    for_each_standing_target(view, puzzle, [&](Vec2 target) { pick.offer({.position = target}); });
}

void offer_spot(const PuzzleView& view, const PuzzleSpot& spot, ChorePick& pick) {
    const PuzzleState wanted = spot.type == SpotType::Chest ? PuzzleState::Solved : PuzzleState::Idle;
    if (spot.type == SpotType::Monument || view.puzzles.states[spot.puzzle] != wanted) {
        return;
    }
    if (const PuzzleExit exit = puzzle_exits(view, spot.puzzle)[0]; !exit.lacks_key) {
        pick.offer({.position = spot.position, .needs_interact = exit.needs_interact});
    }
}

}  // namespace

std::span<const PuzzleEdge> puzzle_graph(PuzzleType type) {
    switch (type) {
        case PuzzleType::Monuments:
            return monument_edges;
        case PuzzleType::Seelie:
            return seelie_edges;
        case PuzzleType::Trial:
            return trial_edges;
        case PuzzleType::Shrine:
            return shrine_edges;
    }
    return {};
}

SmallList<PuzzleExit, 2> puzzle_exits(const PuzzleView& view, std::uint32_t puzzle) {
    SmallList<PuzzleExit, 2> exits;
    for (const PuzzleEdge& edge : puzzle_graph(view.scenario.puzzles[puzzle].type)) {
        if (edge.from == view.puzzles.states[puzzle]) {
            PuzzleExit& exit = exits.push_back(guard_of(view, puzzle, edge.cause));
            exit.to = edge.to;
            exit.cause = edge.cause;
        }
    }
    return exits;
}

bool is_lit(const Puzzles& puzzles, std::uint32_t puzzle, std::uint32_t monument) {
    const LivePuzzle* live = find_live(puzzles, puzzle);
    return is_solved(puzzles, puzzle) || (live != nullptr && live->monuments[monument].lit_at != never);
}

std::optional<Tick> lit_ticks_left(const PuzzleView& view, std::uint32_t puzzle, std::uint32_t monument) {
    const LivePuzzle* live = find_live(view.puzzles, puzzle);
    if (live == nullptr || live->monuments[monument].lit_at == never ||
        !view.scenario.puzzles[puzzle].monuments[monument].timed) {
        return std::nullopt;
    }
    return live->monuments[monument].lit_at + view.rules.puzzle.monument_lit_time - view.now;
}

const ElementalState* monument_auras(const Puzzles& puzzles, std::uint32_t puzzle, std::uint32_t monument) {
    const LivePuzzle* live = find_live(puzzles, puzzle);
    return live != nullptr ? &live->monuments[monument].auras : nullptr;
}

Vec2 seelie_position(const PuzzleView& view, std::uint32_t puzzle) {
    const PuzzleSetup& setup = view.scenario.puzzles[puzzle];
    const LivePuzzle* live = find_live(view.puzzles, puzzle);
    if (live == nullptr) {
        return is_solved(view.puzzles, puzzle) ? setup.court : setup.position;
    }
    const double progress = static_cast<double>(live->led_ticks) / view.rules.puzzle.seelie_route_time;
    return setup.position + ((setup.court - setup.position) * std::min(progress, 1.0));
}

bool target_stands(const Puzzles& puzzles, std::uint32_t puzzle, std::uint32_t target) {
    return puzzles.states[puzzle] == PuzzleState::Active &&
           (find_live(puzzles, puzzle)->targets_done & (1U << target)) == 0;
}

std::optional<Vec2> puzzle_mark(const PuzzleView& view, Vec2 facing) {
    if (!view.visitor.position || view.puzzles.states.empty()) {
        return std::nullopt;
    }
    const Vec2 from = *view.visitor.position;
    const double range = view.rules.kit.target_range;
    double straightest = direction_at(view.rules.puzzle.aim_angle).y;
    std::optional<Vec2> mark;
    const auto offer = [&](Vec2 place) {
        const double straightness = dot(direction_to(from, place, facing), facing);
        const bool nearer = mark && distance(from, place) < distance(from, *mark);
        if (distance(from, place) <= range && (straightness > straightest || (straightness == straightest && nearer))) {
            straightest = straightness;
            mark = place;
        }
    };
    for (const PuzzleSpot& spot : spots_near(view.puzzles, from, range)) {
        if (spot.type == SpotType::Monument && !is_solved(view.puzzles, spot.puzzle)) {
            offer(spot.position);
        }
    }
    for (const LivePuzzle& live : view.puzzles.live) {
        for_each_standing_target(view, live.puzzle, offer);
    }
    return mark;
}

std::optional<PuzzleChore> next_puzzle_chore(const PuzzleView& view) {
    if (!view.visitor.position) {
        return std::nullopt;
    }
    ChorePick pick{.from = *view.visitor.position, .gap = view.rules.puzzle.notice_range};
    for (const LivePuzzle& live : view.puzzles.live) {
        offer_active_puzzle(view, live.puzzle, pick);
    }
    if (!pick.chore) {
        for (const PuzzleSpot& spot : spots_near(view.puzzles, pick.from, pick.gap)) {
            offer_spot(view, spot, pick);
        }
    }
    return pick.chore;
}

}  // namespace campwatch
