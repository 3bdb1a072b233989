#include "core/drivers/pilot.hpp"

#include <algorithm>

#include "core/drivers/pursuit.hpp"
#include "core/party/moves.hpp"

namespace campwatch::pilot {
namespace {

void stand(Arena& arena) { steer(arena.party, Gait::Still, arena.party.facing); }

// It sprints on the top quarter of its stamina, and so arrives able to dodge.
void travel(Arena& arena, Pursuit& pursuit, Vec2 destination) {
    const Rules& rules = arena.context.rules;
    const Party& party = arena.party;
    const double left = distance(party.position, destination);
    const double least_stamina = rules.party.stamina * (party.body.sprint_held ? rules.pilot.sprint_stamina : 1.0);
    const bool sprints = left > rules.pilot.chore_range && party.stamina >= least_stamina;
    steer(arena.party, Gait::Run, dry_heading(arena, pursuit, destination), sprints, left);
}

// Says whether it took the chore up.
bool see_to_chore(Arena& arena, Drivers& drivers, Surroundings& surroundings, double range) {
    const Context& context = arena.context;
    PilotState& state = drivers.pilot;
    const std::optional<Chore>& chore = surroundings.nearest_chore;
    const double gap = chore ? distance(arena.party.position, chore->position) : 0.0;
    if (!chore || gap > range || chore->position == state.hopeless_chore ||
        in_deep_water(context.scenario, chore->position)) {
        return false;
    }
    state.goal = PilotGoal::Chore;
    const WorldRules& rules = context.rules.world;
    if (gap > (chore->needs_interact ? rules.interact_range : rules.pickup_range) / 2.0) {
        state.at_chore_since = never;
        travel(arena, drivers.pursuit, chore->position);
        return true;
    }
    stand(arena);
    surroundings.interact = chore->needs_interact;
    state.at_chore_since = chore->position == state.chore ? std::min(state.at_chore_since, context.now) : context.now;
    state.chore = chore->position;
    if (context.now - state.at_chore_since > context.rules.pilot.rest_time) {
        state.hopeless_chore = chore->position;
        state.at_chore_since = never;
    }
    return true;
}

// Enemies in a region out of reach cannot be seen, so with none in sight it calls at each region once.
std::optional<Vec2> next_tour_stop(const Arena& arena, PilotState& state) {
    const Scenario& scenario = arena.context.scenario;
    const PilotRules& rules = arena.context.rules.pilot;
    const double gap = state.tour_stop ? distance(arena.party.position, *state.tour_stop) : 0.0;
    if (gap > rules.shooting_range && gap <= rules.seek_range) {
        return state.tour_stop;
    }
    state.tour_stop.reset();
    if (state.regions_toured < scenario.regions.size()) {
        const std::uint32_t region = state.regions_toured++;
        const auto camp = std::ranges::find_if(scenario.camps, [&](const Camp& one) {
            return one.region == region && one.spawn_count > 0 &&
                   !in_deep_water(scenario, scenario.spawns[one.first_spawn].position);
        });
        if (camp != scenario.camps.end()) {
            state.tour_stop = scenario.spawns[camp->first_spawn].position;
        }
    }
    return std::nullopt;
}

// Near chores, a rest while the fallen leave their drops, the next camp, chores farther off, and then other regions.
void roam(Arena& arena, Drivers& drivers, Surroundings& surroundings) {
    const Context& context = arena.context;
    PilotState& state = drivers.pilot;
    const std::optional<Row> target = quarry_of(arena.enemies, drivers.pursuit);
    if (see_to_chore(arena, drivers, surroundings,
                     target ? context.rules.pilot.chore_range : context.rules.pilot.seek_range)) {
        return;
    }
    std::optional<Vec2> destination;
    if (arena.party.body.in_water) {
        destination = arena.party.body.safe_position;
    } else if (context.now - state.fought_at >= context.rules.pilot.rest_time) {
        destination = target ? arena.enemies.bodies[*target].position : next_tour_stop(arena, state);
    }
    state.goal = destination ? PilotGoal::Travel : PilotGoal::Rest;
    if (destination) {
        travel(arena, drivers.pursuit, *destination);
    } else {
        stand(arena);
    }
}

// It does not walk into an attack that it has seen coming.
void fight(Arena& arena, Drivers& drivers) {
    PilotState& state = drivers.pilot;
    const Party& party = arena.party;
    state.fought_at = arena.context.now;
    const bool in_range = is_in_range(arena, drivers.pursuit, state.next_action, state.next_hold);
    state.goal = in_range ? PilotGoal::Fight : PilotGoal::Approach;
    if (in_range) {
        stand(arena);
        return;
    }
    close_in(arena, drivers.pursuit);
    const Vec2 ahead = party.position + (party.body.heading * arena.context.rules.party.radius);
    if (danger_at(arena, state, ahead) != never && danger_at(arena, state, party.position) == never) {
        stand(arena);
    }
}

// A dash goes wherever it is steered, so the dodge lasts until the dash can be stopped.
bool is_dodging(const Arena& arena, const PilotState& state) {
    const Tick now = arena.context.now;
    return (arena.party.action.type == ActionType::Dash && now <= earliest_cancel(arena.party)) ||
           (now <= state.dodge.until && danger_at(arena, state, arena.party.position) != never);
}

void pause_after_move(Arena& arena, PilotState& state, bool hesitates) {
    const auto longest = static_cast<std::uint32_t>(arena.context.rules.pilot.hesitation);
    const Tick pause = hesitates ? static_cast<Tick>(draw_index(state.hesitation_rolls, longest + 1)) : 0;
    state.wake_at = earliest_cancel(arena.party) + pause;
}

// Says whether a switch is what it is doing now. It fights on through the switch cooldown.
bool try_switch(Arena& arena, PilotState& state, Row target) {
    const std::uint32_t slot = choose_slot(arena, state, target);
    if (slot == arena.party.slot) {
        return false;
    }
    const Readiness readiness = start_switch(arena, slot);
    if (readiness) {
        pause_after_move(arena, state, true);
    }
    return readiness || readiness.refusal == Refusal::Busy;
}

void try_action(Arena& arena, Drivers& drivers, Row target) {
    PilotState& state = drivers.pilot;
    const Choice choice = choose_action(arena, target, danger_at(arena, state, arena.party.position) != never);
    state.next_action = choice.action;
    state.next_hold = choice.hold;
    if (!drivers.only_training_targets && !is_in_range(arena, drivers.pursuit, choice.action, choice.hold)) {
        return;
    }
    const ActionRule* rule = find_action(view_of(arena), arena.party.on_field, choice.action, choice.hold);
    if (start_action(arena, choice.action, choice.hold)) {
        state.healed_at = rule->heals ? arena.context.now : state.healed_at;
        pause_after_move(arena, state, choice.action == ActionType::Skill || choice.action == ActionType::Burst);
    }
}

}  // namespace

void steer_by_pilot(Arena& arena, Drivers& drivers, Surroundings& surroundings) {
    PilotState& state = drivers.pilot;
    if (state.reaction_rolls.state == 0) {
        state.reaction_rolls = random_stream(arena.context.seed, "pilot reactions");
        state.hesitation_rolls = random_stream(arena.context.seed, "pilot hesitation");
    }
    if (glance_round(arena, drivers.pursuit) && (drivers.pursuit.in_fight || !surroundings.missiles.empty())) {
        watch_threats(arena, state, surroundings.missiles);
    }
    consider_dodging(arena, state);
    if (is_dodging(arena, state)) {
        state.goal = PilotGoal::Dodge;
        steer(arena.party, Gait::Run, state.dodge.direction);
    } else if (drivers.only_training_targets && drivers.pursuit.target) {
        state.goal = PilotGoal::Fight;
        stand(arena);
    } else if (drivers.pursuit.in_fight) {
        fight(arena, drivers);
    } else {
        roam(arena, drivers, surroundings);
    }
}

void play_pilot(Arena& arena, Drivers& drivers) {
    PilotState& state = drivers.pilot;
    if (state.goal == PilotGoal::Dodge) {
        state.dodge.wants_dash = state.dodge.wants_dash && !start_action(arena, ActionType::Dash);
        return;
    }
    if (arena.context.now < state.wake_at || (state.goal != PilotGoal::Fight && state.goal != PilotGoal::Approach)) {
        return;
    }
    const std::optional<Row> target = quarry_of(arena.enemies, drivers.pursuit);
    if (target && !try_switch(arena, state, *target)) {
        try_action(arena, drivers, *target);
    }
}

}  // namespace campwatch::pilot
