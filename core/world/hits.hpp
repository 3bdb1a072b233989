#pragma once

#include "core/world/stage.hpp"

namespace campwatch {

// Lands every hit that is due, and then those that they set off. Kits, enemies, reactions and the strike tool all
// come through here, and each hit goes shatter, internal cooldown, element, price, damage, poise.
void resolve_pending_hits(Stage& stage);

// Most ticks have none.
inline void resolve_hits(Stage& stage) {
    if (!stage.world.hits.empty()) {
        resolve_pending_hits(stage);
    }
}

}  // namespace campwatch
