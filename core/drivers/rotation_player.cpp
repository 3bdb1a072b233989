#include <algorithm>

#include "core/drivers/pursuit.hpp"
#include "core/drivers/reflexes.hpp"
#include "core/drivers/rotation_machine.hpp"
#include "core/model/modules.hpp"
#include "core/party/hooks.hpp"
#include "core/party/moves.hpp"

namespace campwatch::rotation {
namespace {

void report_recourse(const PartyTurn& turn, const RotationState& state, std::uint32_t instruction, ActionType action,
                     event::Recourse recourse) {
    emit(turn.context, PartyEvent{event::RotationRecovered{
                           member_on_field(turn.party), action, recourse,
                           static_cast<std::uint32_t>(state.program->instructions[instruction].place.line)}});
}

void schedule(const Compat& compat, RotationState& state, std::size_t index, Tick from) {
    const Supply& supply = state.program->supplies[index];
    const auto choices =
        static_cast<std::uint32_t>(supply.most_wait - supply.least_wait + (compat.closed_intervals ? 1 : 0));
    state.supplies_due[index] = from + supply.least_wait + static_cast<Tick>(draw_index(state.supply_rolls, choices));
}

void deliver(PartyTurn& turn, RotationState& state, const Supply& supply) {
    const double amount = draw_between(state.supply_rolls, supply.least_amount, supply.most_amount);
    if (supply.hurts) {
        hurt_party(turn, member_on_field(turn.party), supply.element, amount);
    } else if (turn.context.scenario.catalog->compat.first_language) {
        send_energy(turn, turn.party.position, supply.element, static_cast<std::int32_t>(amount), 0);
    } else {
        give_particles(turn, supply.element, static_cast<std::int32_t>(amount));
    }
}

void run_supplies(PartyTurn& turn, RotationState& state) {
    const Tick now = turn.context.now;
    const Compat& compat = turn.context.scenario.catalog->compat;
    for (std::size_t index = 0; index < state.supplies_due.size(); ++index) {
        if (state.supplies_due[index] == long_ago) {
            // gcsim counts a `once` from its first frame, and an `every` from the one before.
            const bool from_now = !state.program->supplies[index].repeats && !compat.first_language;
            schedule(compat, state, index, from_now ? now : now - 1);
        }
        const Supply& supply = state.program->supplies[index];
        // With no random wait to add, gcsim delivers on the next frame, but counts on from this one.
        const Tick late = supply.repeats && supply.most_wait - supply.least_wait <= 1 && !compat.first_language ? 1 : 0;
        if (state.supplies_due[index] > now - late) {
            continue;
        }
        deliver(turn, state, supply);
        state.supplies_due[index] = never;
        if (supply.repeats) {
            schedule(compat, state, index, now - late);
        }
    }
}

// The rotation goes on at `wake_at`, with the same action if it has repeats left.
void finish_action(RotationState& state, Tick wake_at) {
    state.wake_at = wake_at;
    state.obstacle = Obstacle::None;
    state.hindrance = {};
    state.blocked_since = never;
    if (--state.repeats_left <= 0) {
        state.phase = Phase::Reading;
    }
}

// It takes a tick, so that a loop round a fallen member's action is not taken for an endless one.
void pass_over(Machine& machine) {
    ++machine.state.passed_over;
    machine.state.repeats_left = 0;
    finish_action(machine.state, machine.arena.context.now + 1);
}

// It sleeps only through an animation. A cooldown can be cut short, so all else is tried again on the next tick.
void wait_for(Machine& machine, Obstacle obstacle, const Readiness& readiness) {
    RotationState& state = machine.state;
    const Tick now = machine.arena.context.now;
    state.obstacle = obstacle;
    state.hindrance = {.refusal = readiness.refusal,
                       .ends_at = readiness.wait == never ? never : now + readiness.wait,
                       .have = readiness.have,
                       .need = readiness.need};
    if (readiness.refusal == Refusal::Busy) {
        state.wake_at = now + std::clamp(readiness.wait, 1, limits::replay_ticks);
    }
    machine.held_up = true;
}

// A `delay` counts from when the animation would have let the next move start.
void begin_delay(Machine& machine, ActionType next) {
    const RunningAction& last = machine.arena.party.action;
    const Tick free_at = last.started_at + std::min(last.cancel[next], last.length);
    machine.state.wake_at = std::max(machine.arena.context.now, free_at) + machine.state.delay;
    machine.state.running_delay = std::exchange(machine.state.delay, 0);
    machine.state.obstacle = Obstacle::Delay;
}

// Moves, plunges and a charged attack that must follow its normal are done on the spot.
bool needs_approach(const PartyTurn& turn, const Drivers& drivers, const Action& action) {
    if (drivers.only_training_targets || action.type >= ActionType::Dash) {
        return false;
    }
    const ActionRule* rule = find_action(view_of(turn), turn.party.on_field, action.type, action.hold);
    return rule != nullptr && !rule->needs_normal && !is_in_range(turn, drivers.pursuit, action.type, action.hold);
}

Obstacle obstacle_to_reaching(const Enemies& enemies, const Pursuit& pursuit) {
    const std::optional<Row> row = trail_of(enemies, pursuit);
    if (row && !can_be_hit(enemies, *row)) {
        return Obstacle::Hidden;
    }
    return pursuit.target ? Obstacle::Range : Obstacle::NoEnemy;
}

bool has_lost_patience(Machine& machine, Refusal refusal) {
    const Context& context = machine.arena.context;
    const Tick patience = context.rules.pilot.rotation_patience;
    if (patience == 0 || (refusal != Refusal::Energy && refusal != Refusal::Cooldown)) {
        return false;
    }
    machine.state.blocked_since = std::min(machine.state.blocked_since, context.now);
    return context.now - machine.state.blocked_since >= patience;
}

void answer_refusal(Machine& machine, const Action& action, const Readiness& readiness) {
    const std::string& name = machine.arena.context.scenario.catalog->characters[action.character].name;
    // Among real enemies a string can be broken by a fall or a shove, which is no mistake of the rotation's.
    const bool string_broken = readiness.refusal == Refusal::NeedsNormal;
    if (readiness.refusal == Refusal::NoSuchMove) {
        stop(machine.state, machine.state.current, name + " has no such move");
    } else if (string_broken && machine.drivers.only_training_targets &&
               machine.arena.context.rules.pilot.rotation_patience == 0) {
        stop(machine.state, machine.state.current,
             name + "'s charged attack must come straight after a normal attack that is not the string's last");
    } else if (machine.state.disturbed && (string_broken || readiness.refusal == Refusal::NotNow)) {
        report_recourse(machine.arena, machine.state, machine.state.current, action.type, event::Recourse::BrokenChain);
        pass_over(machine);
    } else if (string_broken || has_lost_patience(machine, readiness.refusal)) {
        pass_over(machine);
    } else {
        wait_for(machine, Obstacle::None, readiness);
    }
}

void perform(Machine& machine, const Action& action) {
    RotationState& state = machine.state;
    const Tick now = machine.arena.context.now;
    Tick wake_at = now;
    if (action.type == ActionType::Switch) {
        state.repeats_left = 0;
    } else if (const Readiness readiness = start_action(machine.arena, action.type, action.hold, action.arguments);
               !readiness) {
        answer_refusal(machine, action, readiness);
        return;
    } else if (action.type == ActionType::Walk) {
        wake_at = now + action.frames;
        state.walking_until = wake_at;
    } else {
        const Party& party = machine.arena.party;
        wake_at = std::max(now + 1, party.action.started_at + queue_frame(party));
        // Only a retry finds the last action's cast forgotten and its tries still counted.
        state.tries = state.started_cast == 0 ? state.tries : 0;
        state.awaited_cast = state.started_cast = party.action.cast;
        state.started = state.current;
        state.started_action = action;
        state.disturbed = false;
    }
    state.previous_character = action.character;
    state.previous_action = action.type;
    finish_action(state, wake_at);
}

// As in gcsim, a `delay` begins only when nothing else holds the next move up.
void await_delay(Machine& machine, const Action& action, std::uint32_t slot) {
    const PartyView view = view_of(machine.arena);
    const bool switches = slot != view.party.slot;
    Readiness readiness;
    if (!view.catalog.compat.first_language && (switches || action.type != ActionType::Switch)) {
        readiness = switches ? switch_readiness(view, slot)
                             : action_readiness(view, action.type, action.hold, action.arguments);
    }
    if (readiness) {
        begin_delay(machine, switches ? ActionType::Switch : action.type);
    } else if (switches) {
        wait_for(machine, Obstacle::Switch, readiness);
    } else {
        answer_refusal(machine, action, readiness);
    }
}

// One try at the current action. It gets done, is held up, or sets a later `wake_at`.
void attempt(Machine& machine) {
    const Party& party = machine.arena.party;
    const Action& action = machine.state.action;
    const std::optional<std::uint32_t> slot = slot_of(party, action.character);
    if (!slot) {
        stop(
            machine.state, machine.state.current,
            machine.arena.context.scenario.catalog->characters[action.character].name + " is not in the deployed team");
    } else if (is_down(party.roster[deployed_team(party).members[*slot]])) {
        pass_over(machine);
    } else if (machine.drivers.reflexes.dodged_at == machine.arena.context.now) {
        wait_for(machine, Obstacle::Dodge, {});
    } else if (machine.state.delay > 0) {
        await_delay(machine, action, *slot);
    } else if (*slot != party.slot) {
        wait_for(machine, Obstacle::Switch, start_switch(machine.arena, *slot));
    } else if (needs_approach(machine.arena, machine.drivers, action)) {
        wait_for(machine, obstacle_to_reaching(machine.arena.enemies, machine.drivers.pursuit), {});
    } else {
        perform(machine, action);
    }
}

bool is_running(const RotationState& state) { return state.phase < Phase::Finished; }

void pursue(PartyTurn& turn, Drivers& drivers, const Surroundings& surroundings) {
    const RotationState& state = drivers.rotation;
    if (glance_round(turn, drivers.pursuit) && !turn.context.scenario.catalog->compat.plain_pilot) {
        const auto policy = static_cast<Dodging>(turn.context.rules.pilot.rotation_dodging);
        watch_strikes(turn, drivers.reflexes, surroundings, is_running(state) ? policy : Dodging::Never);
    }
    if (steer_clear(turn, drivers.reflexes)) {
        return;
    }
    if (state.phase == Phase::Acting && (state.obstacle == Obstacle::Range || state.obstacle == Obstacle::Hidden)) {
        close_in(turn, drivers.pursuit);
    } else if (turn.context.now <= state.walking_until) {
        close_in(turn, drivers.pursuit, Gait::Walk);
    } else {
        steer(turn.party, Gait::Still, turn.party.facing);
    }
}

// An action can be started again if the rotation has not read on, and its cooldown or energy has not been paid.
event::Recourse recourse_for_lost_action(const PartyTurn& turn, const RotationState& state) {
    const Action& action = state.started_action;
    const PartyView view = view_of(turn);
    const ActionRule* rule = find_action(view, turn.party.on_field, action.type, action.hold);
    const bool is_talent = action.type == ActionType::Skill || action.type == ActionType::Burst;
    if (rule == nullptr || rule->needs_normal) {
        return event::Recourse::BrokenChain;
    }
    if (state.awaited_cast == 0 ||
        (is_talent && !talent_readiness(view, turn.party.on_field, action.type, action.hold))) {
        return event::Recourse::Spent;
    }
    return state.tries < turn.context.rules.pilot.rotation_retries ? event::Recourse::Retry
                                                                   : event::Recourse::OutOfTries;
}

void answer_interruption(const PartyTurn& turn, RotationState& state) {
    state.interrupted_at = turn.party.plight.interrupted_at;
    state.disturbed = true;
    if (!is_running(state) || state.started_cast == 0 || state.started_cast != turn.party.plight.lost_cast) {
        return;
    }
    const event::Recourse recourse = recourse_for_lost_action(turn, state);
    report_recourse(turn, state, state.started, state.started_action.type, recourse);
    if (recourse == event::Recourse::Retry) {
        state.phase = Phase::Acting;
        state.repeats_left = std::max(state.repeats_left, 0) + 1;
        ++state.tries;
        ++state.retried;
    } else {
        state.tries = 0;
        ++state.passed_over;
    }
    state.wake_at = state.awaited_cast != 0 ? turn.context.now : state.wake_at;
    state.awaited_cast = state.started_cast = 0;
}

void answer_disturbance(PartyTurn& turn, Drivers& drivers) {
    RotationState& state = drivers.rotation;
    const Tick now = turn.context.now;
    if (drivers.reflexes.dodged_at == now) {
        state.disturbed = true;
        dash_if_due(turn, drivers.reflexes);
    }
    const bool interrupted = turn.party.plight.interrupted_at != state.interrupted_at;
    if (interrupted) {
        answer_interruption(turn, state);
    }
    // An effect, a hit or a dodge has changed when the running action ends.
    if ((turn.party.action.revised_at == now || interrupted || drivers.reflexes.dashed_at == now) &&
        (state.hindrance.refusal == Refusal::Busy || state.obstacle == Obstacle::Delay)) {
        state.delay = state.obstacle == Obstacle::Delay ? state.running_delay : state.delay;
        state.wake_at = now;
    }
}

// Since the rotation went to sleep, hitlag may have held the last action back, or the action may have begun a switch.
void await_queue_frame(const Party& party, RotationState& state, Tick now) {
    if (state.awaited_cast == 0 || now < state.wake_at) {
        return;
    }
    if (state.awaited_cast == party.action.cast && action_frame(party, now) < queue_frame(party)) {
        state.wake_at = party.action.started_at + queue_frame(party);
    } else if (party.switch_ends_at != never && party.switch_ends_at > now) {
        state.wake_at = party.switch_ends_at;
    } else {
        state.awaited_cast = 0;
    }
}

void play_on(PartyTurn& turn, Drivers& drivers, Pickups* pickups) {
    RotationState& state = drivers.rotation;
    const Context& context = turn.context;
    if (state.phase == Phase::Reading && state.next == 0) {
        state.rolls = random_stream(context.seed, "rotation");
        state.supply_rolls = random_stream(context.seed, "rotation supplies");
    }
    // They stand in for the particles and blows that an arena's enemies really give.
    if (context.rules.pilot.rotation_supplies && (!context.scenario.arena || drivers.only_training_targets)) {
        run_supplies(turn, state);
    }
    if (!is_running(state) && state.tick_hooks.empty()) {
        return;
    }
    await_queue_frame(turn.party, state, context.now);
    Machine machine{.arena = turn, .drivers = drivers, .state = state, .program = *state.program, .pickups = pickups};
    run_tick_hooks(machine);
    while (context.now >= state.wake_at && is_running(state) && !machine.held_up) {
        if (state.phase == Phase::Acting) {
            attempt(machine);
        } else {
            read_on(machine);
        }
    }
}

}  // namespace

void steer_by_rotation(PartyTurn& turn, Drivers& drivers, const Surroundings& surroundings) {
    if (!drivers.only_training_targets) {
        in_module<Module::Extras>([&] { pursue(turn, drivers, surroundings); });
    } else if (turn.party.action.type == ActionType::Dash) {
        // Steering without a step keeps even a dash on the spot.
        steer(turn.party, Gait::Still, turn.party.facing, false, 0.0);
    }
}

void play_rotation(PartyTurn& turn, Drivers& drivers, Pickups* pickups) {
    RotationState& state = drivers.rotation;
    const Tick now = turn.context.now;
    answer_disturbance(turn, drivers);
    if (state.obstacle == Obstacle::Delay && now <= turn.party.action.paused_until) {
        ++state.wake_at;
    }
    const auto is_due = [now](Tick moment) { return moment <= now; };
    if (is_due(state.wake_at) || std::ranges::any_of(state.supplies_due, is_due) || !state.tick_hooks.empty()) {
        in_module<Module::Extras>([&] { play_on(turn, drivers, pickups); });
    }
}

}  // namespace campwatch::rotation
