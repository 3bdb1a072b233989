#pragma once

#include <cstdint>
#include <optional>

#include "core/geometry/shape.hpp"
#include "core/ground/paths.hpp"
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
    Route route;
    Tick cut_off = 0;                 // how long it has had no way to the target
    SmallList<EntityId, 16> shunned;  // those that it found no way to, oldest first
};

// An attack on its way to the character.
struct Threat {
    EntityId enemy;
    bool is_missile = false;
    Area area;
    Tick noticed_at = never;
    Tick lands_at = 0;
    Tick lingers = 0;      // as a field
    bool follows = false;  // it will be aimed afresh, so only invulnerable frames help
};

struct Dodge {
    Vec2 direction = forward;
    Tick until = long_ago;
    bool wants_dash = false;
};

// When a driver sees one move of one enemy, and whatever that move looses.
struct Notice {
    EntityId enemy;
    std::uint32_t cast = 0;
    Tick noticed_at = never;
    Tick met_at = long_ago;  // the latest glance that found any of it
};

inline constexpr std::size_t most_threats = 16;  // that a driver keeps in mind

// What the pilot and a rotation dodge with.
struct Reflexes {
    SmallList<Notice, 16> notices;
    SmallList<Threat, most_threats> threats;
    Dodge dodge;
    Tick dashed_at = long_ago;
    Tick dodged_at = long_ago;  // the latest tick given to dodging
    Tick held_back = 0;         // how many of those since the last attack
    Random rolls;
};

enum class PilotGoal : std::uint8_t { Rest, Travel, Chore, Approach, Fight, Dodge, Wait, Flank };

struct PilotState {
    PilotGoal goal = PilotGoal::Rest;
    ActionType next_action = ActionType::Attack;  // what it is closing in for
    std::uint8_t next_hold = 0;
    Tick wake_at = 0;
    Tick fought_at = long_ago;
    Tick healed_at = long_ago;
    SmallList<Threat, 8> threats;  // this and `dodge` serve only `Compat::plain_pilot`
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
