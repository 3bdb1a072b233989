#pragma once

#include <cstdint>

#include "core/model/element.hpp"
#include "core/model/rules.hpp"

namespace campwatch {

struct EnergyPickup {
    Element element = Element::Physical;  // `Physical` is clear energy
    double particles = 0.0;
    double orbs = 0.0;
};

// One member of the party that picks it up.
struct EnergyTaker {
    Element element = Element::Physical;
    bool on_field = true;
    std::int32_t party_size = 1;
    double recharge = 1.0;
    double energy = 0.0;
    double max_energy = 0.0;
};

// The member's new total.
double energy_after(const EnergyPickup& pickup, const EnergyTaker& taker, const Rules& rules);

}  // namespace campwatch
