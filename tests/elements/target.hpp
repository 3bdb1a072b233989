#pragma once

#include <catch2/catch_approx.hpp>
#include <vector>

#include "core/elements/reactions.hpp"

namespace campwatch {

inline Catch::Approx units(double gauge) { return Catch::Approx(gauge).margin(1e-9); }

// One target, stepped in the order of a tick. Every tick of Electro-Charged after the first is taken to hurt.
struct Dummy {
    Rules rules = default_rules();
    DecayTraits traits;
    ElementalState state;
    Tick now = 0;
    std::vector<Tick> burning_ticks;
    std::vector<Tick> charged_ticks;
    std::optional<LateBloom> late_bloom;

    FiredList hit(Element element, double gauge, std::uint32_t attacker = 0) {
        const FiredList fired = react(state, {.element = element, .gauge = gauge, .owner = {.id = member_id(attacker)}},
                                      now, rules, traits.freeze_resistance);
        late_bloom = settle(state, rules);
        return fired;
    }

    void wait(Tick ticks) {
        for (const Tick end = now + ticks; now < end;) {
            if (burning_tick_due(state, ++now, rules)) {
                burning_ticks.push_back(now);
            }
            decay(state, rules, traits);
            if (run_electro_charged(state, now, rules)) {
                charged_ticks.push_back(now);
                note_electro_charged_damage(state, now, rules);
            }
        }
    }

    Tick wait_out(Aura aura) {
        const Tick start = now;
        while (has_aura(state, aura)) {
            wait(1);
        }
        return now - start;
    }

    double operator[](Aura aura) const { return state.gauge[aura]; }
};

inline std::vector<Reaction> reactions_of(const FiredList& fired) {
    std::vector<Reaction> reactions;
    for (const Fired& one : fired) {
        reactions.push_back(one.reaction);
    }
    return reactions;
}

}  // namespace campwatch
