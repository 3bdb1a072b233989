#pragma once

#include <algorithm>
#include <cstdint>

#include "core/model/kind.hpp"

namespace campwatch {

struct Poise {
    double value = 0.0;
    bool broken = false;
    Tick broken_ticks = 0;  // since it broke
};

enum class PoiseResult : std::uint8_t { Held, Broke, WasBroken };

// One tick: a broken bar waits out its reset and jumps to full, and an unbroken one refills.
inline void recover_poise(Poise& poise, const PoiseRules& rules) {
    if (!poise.broken) {
        poise.value = std::min(rules.length, poise.value + (rules.refill * tick_seconds));
    } else if (++poise.broken_ticks >= rules.reset_time) {
        poise = {.value = rules.length};
    }
}

// Anything but `Held` staggers. A bar with no reset time is full again at once.
inline PoiseResult drain_poise(Poise& poise, const PoiseRules& rules, double poise_damage) {
    if (poise.broken) {
        return PoiseResult::WasBroken;
    }
    constexpr double rounding = 1e-9;
    poise.value -= poise_damage * rules.endurance;
    if (poise.value > rounding) {
        return PoiseResult::Held;
    }
    poise = rules.reset_time > 0 ? Poise{.broken = true} : Poise{.value = rules.length};
    return PoiseResult::Broke;
}

}  // namespace campwatch
