#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "core/world/world.hpp"

// Running totals of a fight, for the summary.
namespace campwatch::web::panels {

template <class Body>
const Body* party_event(const Event& event) {
    return std::get_if<Body>(std::get_if<PartyEvent>(&event.body));
}

// How many enemies were in the fight on one tick, and what was on them.
struct Census {
    Tick tick = 0;
    std::uint32_t fighting = 0;  // engaged, or a training target
    std::uint32_t staggered = 0;
    PerAura<std::uint32_t> with_aura;
};

inline constexpr Tick census_interval = 6;
Census census_of(const World& world);

struct RunningTotals {
    double dealt = 0.0;
    double taken = 0.0;
    double dealt_by_tool = 0.0;
    std::vector<double> dealt_by_member;    // by place in the roster
    PerReaction<double> dealt_by_reaction;  // its own damage, and the whole of the hits that it boosted
    PerReaction<std::int32_t> reactions;
    std::int32_t kills = 0;
    std::int32_t falls = 0;
    std::int32_t staggers = 0;
    std::int32_t poise_breaks = 0;
    std::int32_t strikes_landed = 0;
    std::int32_t strikes_missed = 0;
    // Sums over the censuses.
    double fighting = 0.0;
    double staggered = 0.0;
    PerAura<double> with_aura;
};

void add_event(RunningTotals& totals, const Event& event);
void add_census(RunningTotals& totals, const Census& census);

// A sum over the censuses, as a share of the time that enemies spent fighting.
inline double uptime(const RunningTotals& totals, double sum) {
    return totals.fighting > 0.0 ? sum / totals.fighting : 0.0;
}

}  // namespace campwatch::web::panels
