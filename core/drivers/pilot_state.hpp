#pragma once

#include <cstdint>
#include <optional>

#include "core/geometry/shape.hpp"
#include "core/math/random.hpp"
#include "core/math/small_list.hpp"
#include "core/math/ticks.hpp"
#include "core/model/action.hpp"
#include "core/model/ids.hpp"

namespace campwatch {

// Whom the pilot or a rotation is after.
struct Pursuit {
    EntityId target;
    bool ordered = false;   // a person chose it
    bool selected = false;  // the driver set `Party::selected`, and clears it on handing over
    bool in_fight = false;  // somebody is engaged, or the target is within shooting range
    Tick next_glance_at = 0;
    std::int8_t detour = 0;  // round deep water: 1 clockwise, -1 the other way
};

// An attack on its way to the character.
struct Threat {
    EntityId enemy;
    bool is_missile = false;
    Area area;
    Tick noticed_at = never;
    Tick lands_at = 0;
};

struct Dodge {
    Vec2 direction = forward;
    Tick until = long_ago;
    bool wants_dash = false;
};

enum class PilotGoal : std::uint8_t { Rest, Travel, Chore, Approach, Fight, Dodge };

struct PilotState {
    PilotGoal goal = PilotGoal::Rest;
    ActionType next_action = ActionType::Attack;  // what it is closing in for
    std::uint8_t next_hold = 0;
    Tick wake_at = 0;
    Tick fought_at = long_ago;
    Tick healed_at = long_ago;
    SmallList<Threat, 8> threats;
    Dodge dodge;
    Vec2 chore{0.0, 0.0};  // the latest that it stood at
    Tick at_chore_since = never;
    std::optional<Vec2> hopeless_chore;
    std::uint32_t regions_toured = 0;
    std::optional<Vec2> tour_stop;  // a camp in the latest of those
    Random reaction_rolls;
    Random hesitation_rolls;
};

}  // namespace campwatch
