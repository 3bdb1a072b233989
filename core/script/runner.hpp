#pragma once

#include "core/model/context.hpp"
#include "core/script/actor.hpp"
#include "core/script/evaluate.hpp"

// Runs definitions' effects: their waits, repeats, conditions, lockouts, picks, variables and triggers. What an effect
// does to the fight is left to the side that its owner is on.
namespace campwatch {

inline constexpr std::int32_t most_effects_a_tick = 1 << 16;
inline constexpr std::int32_t most_effect_depth = 24;
inline constexpr std::size_t most_tasks = 1024;

// The party or the enemies, as their scripts see them during a tick.
class Side : public Facts {
public:
    Side(const Context& of_tick, Scripts& state, EntityType type)
        : Facts(of_tick.now, &state.rolls), context(of_tick), scripts(state), actor_type(type) {}

    [[nodiscard]] virtual const Definition& definition(std::uint16_t index) const = 0;
    virtual Actor& actor(std::uint32_t owner) = 0;

    // The actor that `clock` names, or nobody for the world; and the first tick on which an actor's clock runs again.
    [[nodiscard]] virtual EntityId clock_holder(TimeOf clock, const Scope& scope) const = 0;
    [[nodiscard]] virtual Tick paused_until(EntityId holder) const = 0;

    // Whether no other move has started since the scope's.
    [[nodiscard]] virtual bool is_running_move(const Scope& scope) const = 0;

    // A serial, or 0 for none.
    [[nodiscard]] virtual std::uint32_t newest_summon(StatusId id, std::uint32_t owner) const = 0;
    [[nodiscard]] virtual bool summon_lasts(std::uint32_t serial) const = 0;
    [[nodiscard]] virtual Element absorbed_by(std::uint32_t serial) const = 0;
    virtual std::uint32_t place_summon(const Effect& effect, const Invocation& invocation) = 0;

    // Appends those that a pick chooses among, the preferred first.
    virtual void list_candidates(const Selection& selection, const Scope& scope, std::vector<Candidate>& out) = 0;

    // The scope's target was just picked.
    virtual void turn_to_target(const Scope& scope) = 0;

    // Gives a shared variable its value wherever it is kept.
    virtual void share(const VariableRule& /*rule*/, double /*value*/, Who /*who*/, const Scope& /*scope*/) {}

    // Any verb from `Hit` on but `Summon`.
    virtual void carry_out(const Effect& effect, const Invocation& invocation) = 0;

    const Context& context;
    Scripts& scripts;
    EntityType actor_type;
};

// Starts each effect, at once or after its wait. `skip` frames are taken off the waits.
void run_effects(Side& side, const Effects& effects, const Invocation& invocation, Tick skip = 0);

inline bool has_due_tasks(const Scripts& scripts, Tick now) {
    return !scripts.tasks.empty() && scripts.tasks.back().due <= now;
}
void run_due_tasks(Side& side);
void run_late_tasks(Side& side);

inline bool listens_to(const Definition& definition, TriggerType type) {
    return definition.first_trigger[std::to_underlying(type)] != definition.first_trigger[std::to_underlying(type) + 1];
}

// Whether a trigger of the payload's type is about it.
inline bool answers(const TriggerRule& trigger, std::uint32_t owner, const Payload& payload, bool actor_is_active) {
    const bool by = trigger.by == By::Self     ? payload.actor == owner
                    : trigger.by == By::Active ? actor_is_active
                                               : trigger.by == By::Anyone || payload.actor != owner;
    return by && (trigger.only & (1U << payload.kind)) != 0 &&
           (payload.signal == 0 || std::ranges::contains(trigger.signals, payload.signal));
}

// Runs one that answers the invocation's payload, if `condition` holds. The scope must name it.
inline void run_trigger(Side& side, const TriggerRule& trigger, std::span<const Term> condition,
                        const Invocation& invocation) {
    if ((trigger.self_triggers || invocation.payload->origin != origin_of(invocation.scope)) &&
        holds(side, condition, invocation)) {
        run_effects(side, trigger.effects, invocation);
    }
}

// Runs the triggers of that type in the scope's definition, for its owner. The invocation must have a payload, and is
// left with some trigger's number.
void run_triggers(Side& side, TriggerType type, Invocation& invocation, bool actor_is_active);

// An actor's clock has stopped for `ticks`.
void delay_tasks(Scripts& scripts, EntityId clock, Tick ticks);

// Says that a limit cost the scope's owner something.
void report_limit(const Side& side, Limit limit, const Scope& scope, Label label = no_label);

}  // namespace campwatch
