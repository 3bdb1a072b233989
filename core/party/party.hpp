#pragma once

#include "core/enemy/enemies.hpp"
#include "core/enemy/targets.hpp"
#include "core/model/context.hpp"

namespace campwatch {

struct Party {
    Vec2 position{0.0, 0.0};
    Vec2 facing = forward;
    EntityId selected;  // the enemy faced instead of the closest, until it dies
    bool ghost = false;
};

// What the party's rules work on during a step.
struct Arena {
    const Context& context;
    Party& party;
    Enemies& enemies;
};

}  // namespace campwatch
