#pragma once

#include <algorithm>

#include "core/world/stage.hpp"

namespace campwatch {

// Lands every hit that is due, and then those that they set off. Kits, enemies, reactions and the strike tool all
// come through here, and each hit goes shatter, internal cooldown, element, price, damage, poise.
void resolve_pending_hits(Stage& stage);

inline bool has_due_hits(const Stage& stage) {
    return std::ranges::any_of(stage.world.hits, [now = stage.context.now](const Hit& hit) { return hit.due <= now; });
}

// Most ticks have none.
inline void resolve_hits(Stage& stage) {
    if (has_due_hits(stage)) {
        resolve_pending_hits(stage);
    }
}

}  // namespace campwatch
