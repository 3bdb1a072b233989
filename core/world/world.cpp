#include "core/world/world.hpp"

#include <algorithm>
#include <memory>

#include "core/enemy/behaviour.hpp"
#include "core/enemy/crowd.hpp"
#include "core/enemy/minions.hpp"
#include "core/model/modules.hpp"
#include "core/world/aftermath.hpp"
#include "core/world/barrels.hpp"
#include "core/world/commands.hpp"
#include "core/world/cores_and_shards.hpp"
#include "core/world/encounter_step.hpp"
#include "core/world/hits.hpp"
#include "core/world/loot.hpp"
#include "core/world/queries.hpp"
#include "core/world/statues.hpp"
#include "core/world/territory.hpp"

namespace campwatch {
namespace {

Progress first_visit(const Scenario& scenario) {
    Progress progress{
        .clock = scenario.clock.value_or(Clock{}), .world_level = scenario.world_level, .party = scenario.party};
    for (const ItemCount& held : scenario.bag) {
        add_to_bag(progress.bag, held.item, held.count);
    }
    return progress;
}

Territory untouched_territory(const Scenario& scenario) {
    auto ranks = std::make_shared<std::vector<Rank>>();
    for (const Camp& camp : scenario.camps) {
        ranks->push_back(rank_of(scenario, camp));
    }
    return {.loaded = std::vector<std::uint8_t>(scenario.regions.size()), .camp_ranks = ranks};
}

[[gnu::noinline]] std::optional<Chore> nearest_chore(const World& world) {
    const Vec2 position = world.party->position;
    std::optional<Chore> nearest = nearest_loot(world, position);
    const std::optional<PuzzleChore> puzzle = next_puzzle_chore(puzzle_view(world));
    if (puzzle && (!nearest || distance(position, puzzle->position) < distance(position, nearest->position))) {
        nearest = {.position = puzzle->position, .needs_interact = puzzle->needs_interact};
    }
    if (const std::optional<Vec2> area = nearest ? std::nullopt : area_to_enter(wave_view(world))) {
        nearest = {.position = *area};
    }
    return nearest;
}

void run_timers(WorldStep& step) {
    if (step.party_turn) {
        if (!step.world.puzzles.states.empty()) {
            step.party_turn->party.mark = puzzle_mark(puzzle_view(step.world), step.party_turn->party.facing);
        }
        run_party_timers(*step.party_turn);
        if (step.party_turn->party.plight.active) {
            step.world.totals.damage_taken += run_plight(*step.party_turn);
        }
    }
    decay_auras(step);
    age_cores_and_shards(step);
    if (!step.world.barrels.empty()) {
        explode_barrels(step);
    }
    if (!step.world.puzzles.live.empty()) {
        run_puzzle_timers(step.context, step.world.puzzles);
    }
}

[[gnu::always_inline]] inline Vec2 step_wanted_by_party(WorldStep& step, Surroundings& surroundings) {
    if (!step.party_turn) {
        return {0.0, 0.0};
    }
    steer_party(*step.party_turn, step.world.drivers, surroundings);
    return plan_party_step(*step.party_turn);
}

// Gives what is left of the party's step.
[[gnu::noinline]] Vec2 decide_and_move_enemies(WorldStep& step, Surroundings& surroundings) {
    World& world = step.world;
    const Targets targets = targets_of(world);
    run_behaviours({step.context, world.enemies, targets, world.missiles});
    surroundings.missiles = world.missiles;
    surroundings.hazards = world.enemies.scripts.hazards;
    const Ground ground = ground_of(*world.scenario, *world.tuned, targets);
    const Vec2 party_step =
        move_crowd(world.enemies, step.context.rules.crowd, targets.character, step_wanted_by_party(step, surroundings),
                   world.scenario->catalog->compat.crowds_follow_order, is_open(ground) ? nullptr : &ground);
    for (const Row row : world.enemies.scratch->flung) {
        drown_if_sunk(step.context, world.enemies, row);
    }
    world.enemies.scratch->flung.clear();
    return party_step;
}

void decide_and_move(WorldStep& step, Surroundings& surroundings) {
    World& world = step.world;
    // Training targets have nothing to decide and stand in nobody's way.
    const Vec2 party_step = world.drivers.only_training_targets ? step_wanted_by_party(step, surroundings)
                                                                : decide_and_move_enemies(step, surroundings);
    if (step.party_turn) {
        move_party(*step.party_turn, party_step);
    }
    if (step.context.scenario.arena) {
        confine_to_arena(step);
    }
    if (!world.missiles.empty()) {
        fly_missiles(step.context, targets_of(world), world.missiles);
    }
    if (!world.enemies.scripts.hazards.empty()) {
        run_hazards(step.context, targets_of(world), world.enemies.scripts.hazards);
    }
}

void land_hits(WorldStep& step) {
    step.world.scratch->landings = 0;
    if (step.party_turn) {
        run_kits(*step.party_turn);
    }
    resolve_hits(step);
    if (step.party_turn && !step.party_turn->party.scripts.late.empty()) {
        run_late_effects(*step.party_turn);
        resolve_hits(step);
    }
    if (!step.world.scratch->charged.empty()) {
        tick_electro_charged(step);
        resolve_hits(step);
    }
}

void settle_accounts(WorldStep& step) {
    if (step.party_turn) {
        settle_party(*step.party_turn);
        if (!step.context.scenario.statues.empty()) {
            revive_at_statues(step);
        }
    }
    if (!step.world.puzzles.states.empty()) {
        in_module<Module::Extras>(
            [&] { settle_puzzles(step.context, step.world.puzzles, puzzle_view(step.world).visitor); });
    }
    answer_alarms(step.context, step.world.enemies);
    remove_defeated(step);
    if (!step.world.enemies.scripts.minions.empty()) {
        settle_minions(step.context, step.world.enemies);
    }
    if (!step.world.encounter.waves.empty() || step.context.scenario.arena) {
        in_module<Module::Extras>([&step] { settle_encounter(step); });
    }
    pick_up_drops(step);
    if (has_travelled_since_reach_check(step)) {
        check_reach(step);
    }
}

void start_actions(WorldStep& step, Surroundings& surroundings) {
    if (step.party_turn && !is_loss(step.world.encounter.result)) {
        WorldPickups pickups(step);
        surroundings.pickups = &pickups;
        drive_party_action(*step.party_turn, step.world.drivers, surroundings);
        surroundings.pickups = nullptr;
        start_party_action(*step.party_turn);
        settle_stats(*step.party_turn);
    }
    if (surroundings.interact) {
        interact(step);
    }
}

}  // namespace

World make_world(const Start& start) {
    const Scenario& scenario = *start.scenario;
    Progress progress = start.progress ? *start.progress : first_visit(scenario);
    World world{
        .scenario = start.scenario,
        .tuned = make_tuned(scenario, start.tuning),
        .seed = start.seed,
        .tuning = start.tuning,
        .world_level = progress.world_level,
        .clock_at_start = progress.clock,
        .drivers = make_drivers(scenario),
        .scatter_rolls = random_stream(start.seed, "scatter"),
        .territory = untouched_territory(scenario),
        .loot = {.drops = std::move(progress.drops),
                 .bag = std::move(progress.bag),
                 .adventure_exp = progress.adventure_exp},
    };
    world.puzzles = make_puzzles(scenario, progress.puzzles);
    world.enemies.scripts.running.rolls = random_stream(start.seed, "move sets");
    for (const Vec2 position : scenario.barrels) {
        world.barrels.push_back({position});
    }
    world.territory.defeats = std::move(progress.defeats);
    Events unheard;
    WorldStep step(world, unheard);
    if (progress.party) {
        world.party = make_party(step.context, *progress.party);
    }
    open_encounter(world);
    spawn_all_camps(step);
    if (world.party) {
        PartyTurn turn{step.context, *world.party, world.enemies};
        settle_stats(turn);
    }
    return world;
}

void advance(World& world, Events& events) {
    ++world.tick;
    // A lost arena stays as it was when it was lost.
    if (is_loss(world.encounter.result)) {
        return;
    }
    if (!world.scenario->script.empty()) {
        run_script(world, events);
    }
    WorldStep step(world, events);
    run_timers(step);
    Surroundings surroundings;
    if (looks_for_chores(world.drivers) && world.party) {
        surroundings.nearest_chore = nearest_chore(world);
    }
    decide_and_move(step, surroundings);
    land_hits(step);
    attach_auras(step);
    settle_accounts(step);
    start_actions(step, surroundings);
}

void step(World& world, std::span<const Command> commands, Events& events) {
    for (const Command& command : commands) {
        apply(world, command, events);
    }
    advance(world, events);
}

Progress progress_of(const World& world) {
    return {.clock = clock_of(world),
            .world_level = world.world_level,
            .party = world.party.transform(setup_of),
            .defeats = world.territory.defeats,
            .drops = world.loot.drops,
            .bag = world.loot.bag,
            .adventure_exp = world.loot.adventure_exp,
            .puzzles = puzzle_progress(*world.scenario, world.puzzles)};
}

Clock clock_of(const World& world) {
    return {.unix_seconds = world.clock_at_start.unix_seconds + (world.tick / ticks_per_second),
            .utc_offset_seconds = world.clock_at_start.utc_offset_seconds};
}

}  // namespace campwatch
