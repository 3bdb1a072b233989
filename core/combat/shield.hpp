#pragma once

#include <algorithm>

#include "core/model/element.hpp"
#include "core/model/rules.hpp"

namespace campwatch {

// Damage stopped by each point of a shield's HP, before Shield Strength.
double shield_absorption(Element shield, Element damage, const Rules& rules);

// Takes `damage` off one shield's `hp`, which is 0 once it breaks, and returns what gets past.
double absorb(double& hp, Element shield, Element element, double damage, double shield_strength, const Rules& rules);

// Shields do not add up: each takes the full damage, and the least that gets past any of them is returned.
// `shields` is a range of live shields, each with an `hp` and an `element`.
template <class Shields>
double absorb_with_all(Shields& shields, Element element, double damage, double shield_strength, const Rules& rules) {
    double passed = damage;
    for (auto& shield : shields) {
        passed = std::min(passed, absorb(shield.hp, shield.element, element, damage, shield_strength, rules));
    }
    return passed;
}

}  // namespace campwatch
