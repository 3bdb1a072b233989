#include "core/script/runner.hpp"

#include <algorithm>
#include <span>

namespace campwatch {
namespace {

// An effect in the course of being run.
struct Running {
    Side& side;
    const Effect& effect;
    std::uint16_t index = 0;
    bool ends_with_summon = false;
};

void fire(const Running& running, const Invocation& invocation);

[[gnu::cold, gnu::noinline]] void report_effect(const Running& running, Limit limit, const Scope& scope) {
    report_limit(running.side.context, {.limit = limit,
                                        .owner = {running.side.actor_type, scope.owner},
                                        .definition = scope.definition,
                                        .effect = running.index});
}

// Counts one unit against the tick's budget, and says whether there was any left.
bool spend_work(const Running& running, const Scope& scope) {
    ScriptScratch& scratch = *running.side.scripts.scratch;
    if (scratch.worked_at != running.side.now) {
        scratch.worked_at = running.side.now;
        scratch.work = 0;
    }
    if (scratch.work >= most_effects_a_tick) [[unlikely]] {
        report_effect(running, Limit::Effects, scope);
        return false;
    }
    ++scratch.work;
    return true;
}

// A new task is usually among the next few, so its place is sought from the end. Of those due together, the first to
// be queued runs first.
void schedule(const Running& running, Tick wait, const Scope& scope, std::int32_t round) {
    Side& side = running.side;
    std::vector<Task>& tasks = side.scripts.tasks;
    if (tasks.size() >= most_tasks) {
        report_effect(running, Limit::WaitingEffects, scope);
        return;
    }
    const TimeOf clock = running.effect.timing.clock;
    const EntityId holder = clock == TimeOf::World ? EntityId{} : side.clock_holder(clock, scope);
    const Tick due = (holder ? std::max(side.now, side.paused_until(holder)) : side.now) + wait;
    // A task is large, and `insert` would copy it three times.
    Task* const last = &tasks.emplace_back();
    Task* task = last;
    while (task != tasks.data() && task[-1].due <= due) {
        --task;
    }
    std::move_backward(task, last, last + 1);
    *task = {.due = due,
             .since = side.now,
             .clock = holder,
             .effect = running.index,
             .ends_with_summon = running.ends_with_summon,
             .scope = scope};
    task->scope.round = round;
}

[[gnu::noinline]] void drop_earlier_start(const Running& running, const Scope& scope) {
    const bool by_target = running.effect.timing.restarts == Restarts::ByTarget;
    const bool by_member = running.effect.timing.restarts == Restarts::ByMember;
    std::erase_if(running.side.scripts.tasks, [&](const Task& task) {
        return task.effect == running.index && task.scope.definition == scope.definition &&
               task.scope.owner == scope.owner && (!by_target || task.scope.target == scope.target) &&
               (!by_member || task.scope.member == scope.member);
    });
}

Invocation in_round(const Invocation& invocation, std::int32_t round) {
    Invocation own = invocation;
    own.scope.round = round;
    return own;
}

void wait_or_fire(const Running& running, const Invocation& invocation, Tick skip) {
    const Timing& timing = running.effect.timing;
    if (const Tick wait = timing.at - skip + evaluate_ticks(running.side, timing.delay, invocation); wait > 0) {
        schedule(running, wait, invocation.scope, invocation.scope.round);
    } else {
        fire(running, invocation);
    }
}

void start_effects(Side& side, const Effects& effects, const Invocation& invocation, Tick skip, bool ends_with_summon) {
    const Definition& definition = side.definition(invocation.scope.definition);
    for (const std::uint16_t index : effects) {
        const Running running{side, definition.effects[index], index, ends_with_summon};
        const Timing& timing = running.effect.timing;
        if (!spend_work(running, invocation.scope)) {
            return;
        }
        if (timing.restarts != Restarts::Never) {
            drop_earlier_start(running, invocation.scope);
        }
        if (timing.times == 1 || invocation.scope.round == 0) {
            wait_or_fire(running, invocation, skip);
        } else {
            wait_or_fire(running, in_round(invocation, 0), skip);
        }
    }
}

// Whether the effect's lockout and its once a cast let it run. If they do, both are used up.
[[gnu::noinline]] bool pass_lockout(const Running& running, const Invocation& invocation) {
    const Effect& effect = running.effect;
    const Scope& scope = invocation.scope;
    std::vector<Lockout>& lockouts = running.side.actor(scope.owner).lockouts;
    auto lockout = std::ranges::find_if(lockouts, [&](const Lockout& held) {
        return held.definition == scope.definition && held.effect == running.index;
    });
    if (lockout == lockouts.end()) {
        lockout = lockouts.insert(lockout, {scope.definition, running.index, effect.lockout_clock == TimeOf::Owner});
    } else if (running.side.now < lockout->until || (effect.once_a_cast && scope.cast <= lockout->cast)) {
        return false;
    }
    lockout->until = running.side.now + evaluate_ticks(running.side, effect.lockout, invocation);
    lockout->cast = scope.cast;
    return true;
}

void set_variables(Side& side, const Effect& effect, const Invocation& invocation) {
    const Scope& scope = invocation.scope;
    for (const Assignment& assignment : effect.assignments) {
        const VariableRule& rule = side.definition(scope.definition).variables[assignment.slot];
        const double value = std::clamp(evaluate(side, assignment.value, invocation), rule.least, rule.most);
        if (rule.sharing == Sharing::None) {
            variables_of(side.actor(scope.owner), scope.definition)[assignment.slot] = value;
        } else {
            side.share(rule, value, rule.sharing == Sharing::Team ? Who::Team : effect.who.value_or(Who::Self), scope);
        }
        side.scripts.changed = true;
    }
}

void boost_hit(const Side& side, const Effect& effect, const Invocation& invocation) {
    if (invocation.payload == nullptr || invocation.payload->offence == nullptr) {
        return;
    }
    for (const Assignment& boost : effect.assignments) {
        invocation.payload->offence->*hit_terms[boost.slot] += evaluate(side, boost.value, invocation);
    }
}

// The effect's own list joins the new summon's timeline.
[[gnu::noinline]] void summon_and_run(Side& side, const Effect& effect, const Invocation& caller) {
    const Invocation invocation{.scope = {.owner = caller.scope.owner,
                                          .definition = caller.scope.definition,
                                          .trigger = caller.scope.trigger,
                                          .cast = caller.scope.cast,
                                          .summon = side.place_summon(effect, caller),
                                          .locals = caller.scope.locals},
                                .payload = caller.payload,
                                .waited_since = caller.waited_since};
    const Scope& scope = invocation.scope;
    side.scripts.changed = true;
    if (scope.summon != 0) {
        start_effects(side, side.definition(scope.definition).summons[effect.subject].timeline, invocation, 0, true);
        start_effects(side, effect.then, invocation, 0, true);
    }
}

void act(Side& side, const Effect& effect, const Invocation& invocation) {
    switch (effect.verb) {
        case Verb::Group:
            break;
        case Verb::Run:
            run_effects(side, side.definition(invocation.scope.definition).routines[effect.subject].effects,
                        invocation);
            break;
        case Verb::Set:
            set_variables(side, effect, invocation);
            break;
        case Verb::Boost:
            boost_hit(side, effect, invocation);
            break;
        case Verb::Prevent:
            if (double* share = invocation.payload != nullptr ? invocation.payload->prevented : nullptr) {
                *share += (1.0 - *share) * std::clamp(evaluate(side, effect.amount, invocation), 0.0, 1.0);
            }
            break;
        case Verb::Summon:
            summon_and_run(side, effect, invocation);
            return;
        default:
            side.carry_out(effect, invocation);
            side.scripts.changed = side.scripts.changed || effect.verb != Verb::Hit;
    }
    run_effects(side, effect.then, invocation);
}

[[gnu::noinline]] void act_in_own_scope(Side& side, const Effect& effect, const Invocation& invocation) {
    Invocation own = invocation;
    if (effect.element_source == ElementSource::Formula) {
        own.scope.element = static_cast<Element>(
            std::clamp(evaluate_ticks(side, effect.element_number, own), 0, Tick{std::to_underlying(Element::Geo)}));
    } else if (effect.element_source != ElementSource::Trigger) {
        own.scope.element =
            effect.element_source == ElementSource::Fixed ? effect.element : side.absorbed_by(own.scope.summon);
    }
    assign_locals(side, effect.locals, own);
    act(side, effect, own);
}

void prepare_and_act(Side& side, const Effect& effect, const Invocation& invocation) {
    if (effect.locals.empty() && effect.element_source == ElementSource::Trigger) {
        act(side, effect, invocation);
    } else {
        act_in_own_scope(side, effect, invocation);
    }
}

Invocation aimed_at(const Side& side, const Invocation& invocation, const Candidate& candidate) {
    Invocation own = invocation;
    Scope& scope = own.scope;
    if (candidate.id.type == side.actor_type) {
        scope.member = candidate.id.index;
    } else if (candidate.id.type == EntityType::Summon) {
        scope.summon = candidate.id.index;
        scope.target = {};
        scope.point.reset();
    } else {
        scope.target = candidate.id;
        scope.point = candidate.point;
    }
    return own;
}

// Leaves the chosen on top of the stack, from `first`.
void choose_candidates(const Running& running, const Invocation& invocation, std::size_t first) {
    Side& side = running.side;
    const Selection& selection = running.effect.selection;
    std::vector<Candidate>& stack = side.scripts.scratch->candidates;
    side.list_candidates(selection, invocation.scope, stack);
    if (!selection.where.empty()) {
        const auto fails = [&](const Candidate& candidate) {
            return !spend_work(running, invocation.scope) ||
                   !holds(side, selection.where, aimed_at(side, invocation, candidate));
        };
        stack.erase(std::remove_if(stack.begin() + static_cast<std::ptrdiff_t>(first), stack.end(), fails),
                    stack.end());
    }
    const std::size_t chosen = first + std::min<std::size_t>(selection.most, stack.size() - first);
    for (std::size_t place = first; selection.pick == Pick::Random && place < chosen; ++place) {
        const auto left = static_cast<std::uint32_t>(stack.size() - place);
        std::swap(stack[place], stack[place + draw_index(side.scripts.rolls, left)]);
    }
    stack.resize(chosen);
}

// Whether there was anybody to pick.
[[gnu::noinline]] bool pick_and_act(const Running& running, const Invocation& invocation) {
    Side& side = running.side;
    std::vector<Candidate>& stack = side.scripts.scratch->candidates;
    const std::size_t first = stack.size();
    choose_candidates(running, invocation, first);
    const std::size_t end = stack.size();
    for (std::size_t place = first; place < end && spend_work(running, invocation.scope); ++place) {
        const Invocation own = aimed_at(side, invocation, stack[place]);
        if (stack[place].id && stack[place].id == own.scope.target) {
            side.turn_to_target(own.scope);
        }
        prepare_and_act(side, running.effect, own);
    }
    stack.resize(first);
    return end > first;
}

// Whether its condition held and it found its target.
[[gnu::always_inline]] inline bool attempt(const Running& running, const Invocation& invocation) {
    if (!holds(running.side, running.effect.condition, invocation)) {
        return false;
    }
    if ((!running.effect.lockout.empty() || running.effect.once_a_cast) && !pass_lockout(running, invocation)) {
        return true;
    }
    if (running.effect.selection.pick != Pick::None) {
        return pick_and_act(running, invocation);
    }
    prepare_and_act(running.side, running.effect, invocation);
    return true;
}

// The same, for an effect that must first find its summon.
[[gnu::noinline]] bool attempt_from_summon(const Running& running, StatusId summon, const Invocation& invocation) {
    Invocation own = invocation;
    own.scope.summon = running.side.newest_summon(summon, own.scope.owner);
    return own.scope.summon != 0 && attempt(running, own);
}

void schedule_repeat(Running running, const Invocation& invocation) {
    const Timing& timing = running.effect.timing;
    const Scope& scope = invocation.scope;
    const bool with_summon = timing.times == 0 && timing.lasts_while.empty();
    if (with_summon ? running.side.summon_lasts(scope.summon) : timing.times == 0 || scope.round + 1 < timing.times) {
        running.ends_with_summon = running.ends_with_summon || with_summon;
        schedule(running, std::max(1, evaluate_ticks(running.side, timing.every, invocation)), scope, scope.round + 1);
    }
}

[[gnu::always_inline]] inline void attempt_or_else(const Running& running, const Invocation& invocation) {
    const Effect& effect = running.effect;
    if (effect.from ? !attempt_from_summon(running, *effect.from, invocation) : !attempt(running, invocation)) {
        run_effects(running.side, effect.otherwise, invocation);
    }
}

// Those after the first, each in a round of its own.
[[gnu::noinline]] void attempt_copies(const Running& running, const Invocation& invocation, std::int32_t copies) {
    Invocation own = invocation;
    while (--copies > 0 && spend_work(running, own.scope)) {
        ++own.scope.round;
        attempt_or_else(running, own);
    }
}

void fire(const Running& running, const Invocation& invocation) {
    Side& side = running.side;
    const Timing& timing = running.effect.timing;
    std::int32_t& depth = side.scripts.scratch->depth;
    if (depth >= most_effect_depth) {
        report_effect(running, Limit::Depth, invocation.scope);
        return;
    }
    if ((timing.cancellable && !side.is_running_move(invocation.scope)) ||
        !holds(side, timing.lasts_while, invocation)) {
        return;
    }
    if (!timing.every.empty()) {
        schedule_repeat(running, invocation);
    }
    ++depth;
    const std::int32_t copies = timing.every.empty() ? timing.times : 1;
    if (copies > 0 && spend_work(running, invocation.scope)) {
        attempt_or_else(running, invocation);
    }
    if (copies > 1) {
        attempt_copies(running, invocation, copies);
    }
    --depth;
}

Invocation invocation_of(const Task& task) {
    return {.scope = task.scope, .waited_since = task.clock ? long_ago : task.since};
}

Running running_of(Side& side, const Task& task) {
    return {side, side.definition(task.scope.definition).effects[task.effect], task.effect, task.ends_with_summon};
}

}  // namespace

void run_effects(Side& side, const Effects& effects, const Invocation& invocation, Tick skip) {
    if (!effects.empty()) {
        start_effects(side, effects, invocation, skip, false);
    }
}

void run_due_tasks(Side& side) {
    std::vector<Task>& tasks = side.scripts.tasks;
    while (has_due_tasks(side.scripts, side.now)) {
        const Running running = running_of(side, tasks.back());
        if (running.effect.timing.after_hits) {
            side.scripts.late.push_back(tasks.back());
            tasks.pop_back();
        } else {
            const Invocation invocation = invocation_of(tasks.back());
            tasks.pop_back();
            fire(running, invocation);
        }
    }
}

void run_late_tasks(Side& side) {
    for (const Task& task : side.scripts.late) {
        fire(running_of(side, task), invocation_of(task));
    }
    side.scripts.late.clear();
}

void run_triggers(Side& side, TriggerType type, Invocation& invocation, bool actor_is_active) {
    Scope& scope = invocation.scope;
    const Payload& payload = *invocation.payload;
    const Definition& definition = side.definition(scope.definition);
    const std::uint16_t end = definition.first_trigger[std::to_underlying(type) + 1];
    for (std::uint16_t index = definition.first_trigger[std::to_underlying(type)]; index < end; ++index) {
        const TriggerRule& trigger = definition.triggers[index];
        scope.trigger = static_cast<std::uint16_t>(index + 1);
        if (answers(trigger, scope.owner, payload, actor_is_active)) {
            run_trigger(side, trigger, trigger.condition, invocation);
        }
    }
}

void delay_tasks(Scripts& scripts, EntityId clock, Tick ticks) {
    std::vector<Task>& tasks = scripts.tasks;
    // From the latest to the next, so that those which are moved keep their order.
    for (auto task = tasks.begin(); task != tasks.end(); ++task) {
        if (task->clock == clock) {
            task->due += ticks;
            const auto place = std::ranges::upper_bound(tasks.begin(), task, task->due, std::greater{}, &Task::due);
            std::rotate(place, task, task + 1);
        }
    }
}

void report_limit(const Side& side, Limit limit, const Scope& scope, Label label) {
    report_limit(
        side.context,
        {.limit = limit, .owner = {side.actor_type, scope.owner}, .definition = scope.definition, .label = label});
}

}  // namespace campwatch
