#pragma once

#include <cstdint>

#include "core/math/small_list.hpp"
#include "core/math/ticks.hpp"

namespace campwatch {

// One plain aura that is decaying.
struct Drain {
    std::uint32_t holder = 0;  // a slot in `Enemies::auras`, or a place in the roster
    std::uint32_t aura = 0;
    double loss = 0.0;  // a tick
};

// A stretch of ticks on which nobody moves and the timers only decay auras, as is usual among training targets.
// Passing through one gives the same world as running every phase, so it may be forgotten at any time.
struct Lull {
    Tick ends_at = 0;     // the first tick that is not in it
    Tick stirs_at = 0;    // the first on which a hit, a kit or a driver is due
    Tick tidying_at = 0;  // the first on which an empty aura state may be given back
    SmallList<Drain, 16> of_enemies;
    SmallList<Drain, 16> of_members;
    SmallList<std::uint32_t, 16> compound;  // rows of enemies that are Frozen, Quickened or lately thawed
};

}  // namespace campwatch
