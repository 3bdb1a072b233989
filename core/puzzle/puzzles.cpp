#include "core/puzzle/puzzles.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <memory>

#include "core/puzzle/monuments.hpp"
#include "core/puzzle/puzzle_exits.hpp"

namespace campwatch {
namespace {

std::vector<PuzzleSpot> spots_of(const Scenario& scenario) {
    std::vector<PuzzleSpot> spots;
    for (std::uint32_t puzzle = 0; puzzle < scenario.puzzles.size(); ++puzzle) {
        const PuzzleSetup& setup = scenario.puzzles[puzzle];
        std::uint8_t piece = 0;
        for (const MonumentSetup& monument : setup.monuments) {
            spots.push_back(
                {.position = monument.position, .puzzle = puzzle, .piece = piece++, .type = SpotType::Monument});
        }
        if (setup.type != PuzzleType::Monuments) {
            spots.push_back({.position = setup.position, .puzzle = puzzle, .type = SpotType::Start});
        }
        spots.push_back({.position = setup.chest, .puzzle = puzzle, .type = SpotType::Chest});
    }
    std::ranges::stable_sort(spots, {}, [](const PuzzleSpot& spot) { return spot.position.x; });
    return spots;
}

PuzzleView view_of(const Context& context, const Puzzles& puzzles, const Visitor& visitor) {
    return {.scenario = context.scenario,
            .rules = context.rules,
            .puzzles = puzzles,
            .visitor = visitor,
            .now = context.now};
}

void take_puzzle_exit(const Context& context, Puzzles& puzzles, std::uint32_t puzzle, const PuzzleExit& exit) {
    emit(context, event::PuzzleChanged{.puzzle = puzzle,
                                       .cause = exit.cause,
                                       .from = puzzles.states[puzzle],
                                       .to = exit.to,
                                       .value = exit.value.value_or(0.0),
                                       .limit = exit.limit});
    puzzles.states[puzzle] = exit.to;
    if (exit.to == PuzzleState::Active) {
        make_live(puzzles, context.scenario, puzzle).since = context.now;
    }
}

void take_open_puzzle_exit(const Context& context, Puzzles& puzzles, const Visitor& visitor, std::uint32_t puzzle) {
    for (const PuzzleExit& exit : puzzle_exits(view_of(context, puzzles, visitor), puzzle)) {
        if (exit.met && !exit.needs_interact) {
            take_puzzle_exit(context, puzzles, puzzle, exit);
            return;
        }
    }
}

void finish_targets_in(const Context& context, LivePuzzle& live, const Area& area) {
    const PuzzleSetup& setup = context.scenario.puzzles[live.puzzle];
    for (std::uint32_t target = 0; target < setup.targets.size(); ++target) {
        const std::uint32_t bit = 1U << target;
        if ((live.targets_done & bit) == 0 &&
            touches(area, setup.targets[target], context.rules.puzzle.target_radius)) {
            live.targets_done |= bit;
            emit(context, event::PuzzleChanged{.puzzle = live.puzzle,
                                               .cause = PuzzleCause::TargetDone,
                                               .from = PuzzleState::Active,
                                               .to = PuzzleState::Active,
                                               .piece = target,
                                               .value = static_cast<double>(std::popcount(live.targets_done)),
                                               .limit = static_cast<double>(setup.targets_needed)});
        }
    }
}

void lead_seelie(const PuzzleView& view, LivePuzzle& live) {
    const std::optional<Vec2>& character = view.visitor.position;
    if (character &&
        distance(*character, seelie_position(view, live.puzzle)) <= view.rules.puzzle.seelie_follow_range) {
        live.unfollowed_ticks = 0;
        ++live.led_ticks;
    } else {
        ++live.unfollowed_ticks;
    }
}

// Returns whether the puzzle still has anything going on.
bool settle_live_puzzle(const Context& context, Puzzles& puzzles, const Visitor& visitor, LivePuzzle& live) {
    const PuzzleType type = context.scenario.puzzles[live.puzzle].type;
    if (type == PuzzleType::Seelie && live.since != context.now) {
        lead_seelie(view_of(context, puzzles, visitor), live);
    } else if (type == PuzzleType::Trial && visitor.position) {
        finish_targets_in(context, live, {.shape = circle(0.0), .origin = *visitor.position});
    }
    const bool stirring = settle_monuments(context, live);
    take_open_puzzle_exit(context, puzzles, visitor, live.puzzle);
    const PuzzleState state = puzzles.states[live.puzzle];
    return state == PuzzleState::Active || (state == PuzzleState::Idle && stirring);
}

void open_chest(const Context& context, const PuzzleSetup& setup, std::vector<ItemCount>& bag,
                std::int64_t& adventure_exp) {
    const auto give = [&](std::uint32_t item, std::int64_t count) {
        if (count > 0) {
            add_to_bag(bag, item, count);
            emit(context, event::PickedUp{.item = item, .count = count, .position = setup.chest});
        }
    };
    const PuzzleRules& rules = context.rules.puzzle;
    const bool shrine = setup.type == PuzzleType::Shrine;
    give(mora_item, rules.chest_mora);
    give(primogem_item, shrine ? rules.shrine_primogems : rules.chest_primogems);
    for (const Nation nation : setup.keys) {
        give(key_item(nation), 1);
    }
    adventure_exp += shrine ? rules.shrine_adventure_exp : rules.chest_adventure_exp;
}

struct Usable {
    std::uint32_t puzzle = 0;
    PuzzleExit exit;
};

// A shrine that cannot be opened comes last, so that it never hides a chest beside it.
std::optional<Usable> nearest_usable(const PuzzleView& view) {
    const auto rank = [](const PuzzleExit& exit) { return std::pair(exit.lacks_key, exit.value); };
    std::optional<Usable> nearest;
    for (const PuzzleSpot& spot : spots_near(view.puzzles, *view.visitor.position, view.rules.puzzle.interact_range)) {
        for (const PuzzleExit& exit : puzzle_exits(view, spot.puzzle)) {
            if (exit.met && exit.needs_interact && (!nearest || rank(exit) < rank(nearest->exit))) {
                nearest = Usable{.puzzle = spot.puzzle, .exit = exit};
            }
        }
    }
    return nearest;
}

}  // namespace

Puzzles make_puzzles(const Scenario& scenario, std::span<const PuzzleProgress> saved) {
    std::map<std::string_view, PuzzleState> solved;
    for (const PuzzleProgress& progress : saved) {
        solved[progress.id] = progress.claimed ? PuzzleState::Claimed : PuzzleState::Solved;
    }
    Puzzles puzzles{.spots = std::make_shared<const std::vector<PuzzleSpot>>(spots_of(scenario))};
    for (const PuzzleSetup& setup : scenario.puzzles) {
        const auto found = solved.find(setup.id);
        puzzles.states.push_back(found != solved.end() ? found->second : PuzzleState::Idle);
    }
    return puzzles;
}

std::vector<PuzzleProgress> puzzle_progress(const Scenario& scenario, const Puzzles& puzzles) {
    std::vector<PuzzleProgress> saved;
    for (std::uint32_t puzzle = 0; puzzle < puzzles.states.size(); ++puzzle) {
        if (is_solved(puzzles, puzzle)) {
            saved.push_back(
                {.id = scenario.puzzles[puzzle].id, .claimed = puzzles.states[puzzle] == PuzzleState::Claimed});
        }
    }
    return saved;
}

void hit_puzzles(const Context& context, Puzzles& puzzles, const Hit& hit) {
    if (puzzles.states.empty() || hit.area.shape.kind == ShapeKind::Single) {
        return;
    }
    const Hit landed = hit;  // the caller's may lie in the queue, which reactions add to
    hit_monuments(context, puzzles, landed);
    for (LivePuzzle& live : puzzles.live) {
        finish_targets_in(context, live, landed.area);
    }
}

void settle_puzzles(const Context& context, Puzzles& puzzles, const Visitor& visitor) {
    if (visitor.position) {
        for (const PuzzleSpot& spot :
             spots_near(puzzles, *visitor.position, context.rules.puzzle.seelie_follow_range)) {
            if (spot.type == SpotType::Start && puzzles.states[spot.puzzle] == PuzzleState::Idle) {
                take_open_puzzle_exit(context, puzzles, visitor, spot.puzzle);
            }
        }
    }
    for (auto live = puzzles.live.begin(); live != puzzles.live.end();) {
        live = settle_live_puzzle(context, puzzles, visitor, *live) ? live + 1 : puzzles.live.erase(live);
    }
}

bool interact_with_puzzles(const Context& context, Puzzles& puzzles, Vec2 position, std::vector<ItemCount>& bag,
                           std::int64_t& adventure_exp) {
    const std::optional<Usable> usable = nearest_usable(view_of(context, puzzles, {.position = position, .bag = bag}));
    if (!usable) {
        return false;
    }
    if (usable->exit.lacks_key) {
        emit(context, event::PuzzleChanged{.puzzle = usable->puzzle, .cause = PuzzleCause::NoKey});
        return true;
    }
    const PuzzleSetup& setup = context.scenario.puzzles[usable->puzzle];
    take_puzzle_exit(context, puzzles, usable->puzzle, usable->exit);
    if (usable->exit.cause == PuzzleCause::KeyUsed) {
        add_to_bag(bag, key_item(setup.nation), -1);
    } else if (usable->exit.cause == PuzzleCause::ChestOpened) {
        open_chest(context, setup, bag, adventure_exp);
    }
    return true;
}

std::span<const PuzzleSpot> spots_near(const Puzzles& puzzles, Vec2 point, double reach) {
    if (puzzles.states.empty()) {
        return {};
    }
    const auto x_of = [](const PuzzleSpot& spot) { return spot.position.x; };
    return {std::ranges::lower_bound(*puzzles.spots, point.x - reach, {}, x_of),
            std::ranges::upper_bound(*puzzles.spots, point.x + reach, {}, x_of)};
}

const LivePuzzle* find_live(const Puzzles& puzzles, std::uint32_t puzzle) {
    const auto live = std::ranges::lower_bound(puzzles.live, puzzle, {}, &LivePuzzle::puzzle);
    return live != puzzles.live.end() && live->puzzle == puzzle ? &*live : nullptr;
}

LivePuzzle& make_live(Puzzles& puzzles, const Scenario& scenario, std::uint32_t puzzle) {
    auto live = std::ranges::lower_bound(puzzles.live, puzzle, {}, &LivePuzzle::puzzle);
    if (live == puzzles.live.end() || live->puzzle != puzzle) {
        live = puzzles.live.insert(
            live, {.puzzle = puzzle, .monuments = std::vector<Monument>(scenario.puzzles[puzzle].monuments.size())});
    }
    return *live;
}

void add_puzzle_items(Catalog& catalog) {
    catalog.items.push_back({.id = primogem_item, .name = "Primogem"});
    for (std::size_t nation = 0; nation < nation_titles.size(); ++nation) {
        catalog.items.push_back({.id = key_item(static_cast<Nation>(nation)),
                                 .name = std::string(nation_titles[nation]) + " Shrine of Depths Key"});
    }
}

}  // namespace campwatch
