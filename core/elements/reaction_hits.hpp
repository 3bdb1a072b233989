#pragma once

#include "core/elements/reactions.hpp"
#include "core/model/hit.hpp"

namespace campwatch {

// Where and when a reaction's damage starts, and for whom.
struct ReactionSite {
    ReactionOwner owner;
    EntityId target;  // the one reacting, or a Hyperbloom's victim; none for a core that bursts where it lies
    Vec2 position{0.0, 0.0};
    Tick now = 0;
};

// The damage of Overloaded, Superconduct, Shatter, Swirl (of `element`), a tick of Burning, the first tick of
// Electro-Charged, or a core that ends in Bloom, Burgeon or Hyperbloom. It is due after that reaction's own delay.
Hit reaction_hit(Reaction reaction, Element element, const ReactionSite& site, const Rules& rules);

// A later tick of Electro-Charged, or an arc to `site.target`. It is due at once.
Hit electro_charged_tick_hit(const ReactionSite& site, const Rules& rules);

// What a Swirl carries to everyone round its target. Hydro's has a multiplier of 0.
Hit swirl_spread_hit(const Fired& swirl, const ReactionSite& site, const Rules& rules);

inline ReactionOwner owner_of(EntityId id, const Offence& offence) {
    return {.id = id, .level = offence.level, .mastery = offence.mastery, .bonus = offence.reaction_bonus};
}

}  // namespace campwatch
