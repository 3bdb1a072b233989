#include "core/world/encounter_step.hpp"

#include <algorithm>

#include "core/drivers/rotation.hpp"
#include "core/enemy/behaviour.hpp"
#include "core/enemy/guards.hpp"
#include "core/enemy/spawn.hpp"
#include "core/world/impact.hpp"
#include "core/world/queries.hpp"

namespace campwatch {
namespace {

// The slot of the first who is not down.
std::optional<std::uint32_t> first_standing(const Party& party, std::uint32_t team) {
    const auto& members = party.teams[team].members;
    const auto* found =
        std::ranges::find_if(members, [&party](std::uint32_t member) { return !is_down(party.roster[member]); });
    return found != members.end() ? std::optional(static_cast<std::uint32_t>(found - members.begin())) : std::nullopt;
}

void clear_the_air(World& world) {
    world.hits.clear();
    world.missiles.clear();
    world.enemies.scripts.hazards.clear();
    world.cores.clear();
    world.shards.clear();
}

// Only health and energy are kept: cooldowns, statuses, shields and summons end.
void regroup(WorldStep& step, const PartySetup& setup) {
    Party& party = *step.world.party;
    Party fresh = make_party(step.context, setup);
    // A build says how its member started.
    for (std::size_t member = 0; member < party.roster.size(); ++member) {
        fresh.roster[member].build = party.roster[member].build;
        fresh.roster[member].energy_gained = party.roster[member].energy_gained;
        fresh.roster[member].energy_wasted = party.roster[member].energy_wasted;
    }
    fresh.ghost = party.ghost;
    fresh.plight.stays_down = party.plight.stays_down;
    fresh.scripts.rolls = party.scripts.rolls;
    fresh.scripts.casts = party.scripts.casts;
    fresh.attack_energy.rolls = party.attack_energy.rolls;
    fresh.summons_made = party.summons_made;
    fresh.facing = party.facing;
    if (step.world.drivers.driver == Driver::Person) {
        fresh.body.gait = party.body.gait;
        fresh.body.heading = party.body.heading;
        fresh.body.sprint_held = party.body.sprint_held;
    }
    party = std::move(fresh);
}

// A team plays its rotation from the top, and the pilot stands in for one that has none. A person keeps control, and so
// does a pilot who was asked to take over from a rotation.
void change_drivers(WorldStep& step, bool same_team) {
    Drivers& drivers = step.world.drivers;
    const Scenario& scenario = step.context.scenario;
    drivers.pursuit = {};
    drivers.reflexes = {.rolls = drivers.reflexes.rolls};
    const bool stands_in = drivers.driver == Driver::Pilot && drivers.rotation.phase == rotation::Phase::Finished;
    if (drivers.driver != Driver::Rotation && !stands_in) {
        return;
    }
    const std::string& written = step.world.party->deployed == 1 ? scenario.second_rotation : scenario.rotation;
    const std::string text = same_team ? std::string(rotation_text(drivers)) : written;
    if (text.empty()) {
        drivers.rotation = {};
        apply_to_drivers(*step.party_turn, drivers, command::SetDriver{Driver::Pilot});
    } else {
        apply_to_drivers(*step.party_turn, drivers, command::SetRotation{text});
    }
}

// Each half has the team of its number, if the party has one with anybody standing.
void field_team_for_round(WorldStep& step) {
    const Party& party = *step.world.party;
    const std::uint32_t half = step.world.encounter.round.half;
    PartySetup setup = setup_of(party);
    setup.position = step.context.scenario.party ? step.context.scenario.party->position : party.position;
    setup.deployed = first_standing(party, half) ? half : party.deployed;
    setup.slot = first_standing(party, setup.deployed).value_or(0);
    const bool same_team = setup.deployed == party.deployed;
    regroup(step, setup);
    change_drivers(step, same_team);
}

// Minions, and those who outlast a chamber that was held.
void dismiss_survivors(WorldStep& step) {
    Enemies& enemies = step.world.enemies;
    for (Row row = 0; row < enemy_count(enemies); ++row) {
        if (is_alive(enemies, row)) {
            enemies.vitals[row].hp = 0.0;
            enter_state(step.context, enemies, row, {.to = EnemyState::Dead, .cause = Cause::Dismissed}, {});
        }
    }
}

void run_arena(WorldStep& step) {
    World& world = step.world;
    Encounter& encounter = world.encounter;
    if (is_clock_running(encounter)) {
        judge_arena(step.context, encounter, world.party && !first_standing(*world.party, world.party->deployed));
        if (is_clock_running(encounter)) {
            return;
        }
        clear_the_air(world);
        if (!is_loss(encounter.result)) {
            dismiss_survivors(step);
        } else if (world.party) {
            regroup(step, setup_of(*world.party));
        }
        if (world.party) {
            world.party->plight.stays_down = encounter.result != ArenaResult::Won;
        }
    } else if (step.context.now >= encounter.resumes_at) {
        clear_the_air(world);
        begin_next_round(step.context, encounter);
        if (world.party) {
            field_team_for_round(step);
        }
    }
}

bool can_be_drawn_in(const Mind& mind) {
    return (mind.state == EnemyState::Idle || mind.state == EnemyState::Wander) && !mind.frozen &&
           mind.behaviour != Behaviour::Training;
}

// Outside an arena, only one whose target is within its leash.
void draw_into_fight(WorldStep& step, const Targets& targets, Row row) {
    const Context& context = step.context;
    Enemies& enemies = step.world.enemies;
    const Mind& mind = enemies.minds[row];
    if (!can_be_drawn_in(mind)) {
        return;
    }
    const Outlook outlook = outlook_of({context.scenario, context.tuned, enemies, targets, context.now}, row);
    if (outlook.target != nullptr && outlook.distance <= outlook.kind.leash_distance) {
        const EnemyState state = mind.behaviour == Behaviour::Proto ? EnemyState::Chase : EnemyState::Alert;
        enter_state(context, enemies, row, {.to = state, .cause = Cause::Challenged}, outlook.target->id);
    }
}

void bring_in_wave(WorldStep& step, const Camp& camp, std::uint32_t from, std::uint32_t to) {
    World& world = step.world;
    for (std::uint32_t spawn = camp.first_spawn + from; spawn < camp.first_spawn + to; ++spawn) {
        if (find_defeat(world, spawn) == nullptr) {
            world.scratch->rows.push_back(spawn);
            emit(step.context, event::Spawned{.enemy = enemy_id(spawn),
                                              .position = step.context.scenario.spawns[spawn].position,
                                              .refills = from > 0});
        }
    }
}

void release_waves(WorldStep& step) {
    World& world = step.world;
    const std::vector<Camp>& camps = step.context.scenario.camps;
    std::vector<std::uint32_t>& spawns = world.scratch->rows;
    spawns.clear();
    for (std::uint32_t camp = 0; camp < camps.size(); ++camp) {
        Wave& wave = world.encounter.waves[camp];
        if (camps[camp].round != world.encounter.round || (wave.arrived && wave.released == camps[camp].spawn_count)) {
            continue;
        }
        // One that is out of reach spawns when its region is loaded.
        if (const std::uint32_t before = release_members(wave_view(world), wave, camp);
            is_camp_loaded(world, camps[camp])) {
            bring_in_wave(step, camps[camp], before, wave.released);
        }
    }
    if (spawns.empty()) {
        return;
    }
    spawn_enemies(step.context, world.enemies, spawns, world.world_level);
    const Targets targets = targets_of(world);
    for (const std::uint32_t spawn : spawns) {
        draw_into_fight(step, targets, *find_row(world.enemies, enemy_id(spawn)));
    }
}

}  // namespace

void open_encounter(World& world) {
    const Scenario& scenario = *world.scenario;
    world.encounter = make_encounter(scenario);
    // A save's waves come again once they are due, and its arena starts afresh.
    std::erase_if(world.territory.defeats, [&](const Defeat& defeat) {
        return scenario.arena || (is_wave(scenario, scenario.camps[scenario.spawns[defeat.spawn].camp]) &&
                                  seconds_until_due(world, defeat).value_or(1) <= 0);
    });
    if (world.party) {
        world.party->plight.stays_down = scenario.arena != nullptr;
    }
}

void confine_to_arena(WorldStep& step) {
    const Zone& boundary = step.context.scenario.arena->boundary;
    confine_enemies(boundary, step.world.enemies);
    if (step.party_turn) {
        const Vec2 position = step.party_turn->party.position;
        move_party(*step.party_turn, nearest_in_zone(boundary, position, step.context.rules.party.radius) - position);
    }
}

void land_on_monolith(WorldStep& step, Hit& hit) {
    Encounter& encounter = step.world.encounter;
    if (encounter.monolith_hp <= 0.0 || !is_clock_running(encounter)) {
        return;
    }
    const Monolith& monolith = *chamber_of(step.context.scenario, encounter).monolith;
    Impact impact = impact_of(hit, monolith_id, monolith.position);
    work_out_damage(step.context, nullptr, {.defence = monolith.def}, impact);
    impact.report.amount = std::min(encounter.monolith_hp, impact.report.sum.total);
    encounter.monolith_hp -= impact.report.amount;
    emit(step.context, impact.report);
}

void settle_encounter(WorldStep& step) {
    World& world = step.world;
    const Scenario& scenario = step.context.scenario;
    count_fallen(scenario, world.encounter, world.enemies, world.territory.defeats);
    if (scenario.arena) {
        run_arena(step);
    }
    if (!is_clock_running(world.encounter)) {
        return;
    }
    release_waves(step);
    if (scenario.arena && std::ranges::any_of(world.enemies.minds, can_be_drawn_in)) {
        const Targets targets = targets_of(world);
        for (Row row = 0; row < enemy_count(world.enemies); ++row) {
            draw_into_fight(step, targets, row);
        }
    }
}

}  // namespace campwatch
