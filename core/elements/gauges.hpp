#pragma once

#include "core/elements/elemental_state.hpp"

// The two edits that both decay and reactions make.
namespace campwatch {

// Returns what was there to take.
inline double take_gauge(ElementalState& state, Aura aura, double wanted) {
    const double held = state.gauge[aura];
    const double left = held - wanted;
    state.gauge[aura] = left > least_gauge ? left : 0.0;
    return left > 0.0 ? wanted : held;
}

inline void put_out_burning(ElementalState& state) {
    state.gauge[Aura::Burning] = 0.0;
    state.gauge[Aura::Fuel] = 0.0;
    state.burning_since = never;
}

}  // namespace campwatch
