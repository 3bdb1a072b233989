#pragma once

#include "core/world/stage.hpp"

namespace campwatch {

// Lands every hit that is due, and then those that they set off. Kits, enemies, reactions and the strike tool all
// come through here, and each hit goes shatter, internal cooldown, element, price, damage, poise.
void resolve_hits(Stage& stage);

}  // namespace campwatch
