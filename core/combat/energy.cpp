#include "core/combat/energy.hpp"

#include <algorithm>

namespace campwatch {
namespace {

double particle_worth(Element particle, Element member, const EnergyRules& rules) {
    if (particle == Element::Physical) {
        return rules.clear;
    }
    return particle == member ? rules.own_element : rules.other_element;
}

}  // namespace

double energy_after(const EnergyPickup& pickup, const EnergyTaker& taker, const Rules& rules) {
    const double particles = pickup.particles + (pickup.orbs * rules.energy.orb_size);
    const double field = taker.on_field ? 1.0 : 1.0 - (rules.energy.off_field_loss * taker.party_size);
    const double gain =
        particles * particle_worth(pickup.element, taker.element, rules.energy) * field * taker.recharge;
    return std::min(taker.energy + std::max(gain, 0.0), taker.max_energy);
}

}  // namespace campwatch
