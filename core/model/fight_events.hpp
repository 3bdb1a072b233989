#pragma once

#include <cstdint>

#include "core/model/enemy_state.hpp"
#include "core/model/hit.hpp"

namespace campwatch {

// What became of a hit's element.
enum class Application : std::uint8_t {
    NoGauge,
    Applied,
    InternalCooldown,  // see `icd_hit` and `icd_every`
    WoreShield,        // an enemy's elemental shield took the hit
    Immune,            // to this element's damage
    Returning,         // the enemy was going home, and the hit was skipped whole
    Missed,
    Hidden,      // under the ground or between two places, so the hit was skipped whole
    OutOfReach,  // too high for a melee weapon; likewise
    Obstructed,  // by an obstacle; likewise
};

// Why a reaction dealt no damage.
enum class Gate : std::uint8_t { Open, SharedCooldown, Limit };

enum class ShieldChange : std::uint8_t { Raised, Broken, Lowered, Ended };
inline constexpr auto shield_change_names = std::to_array<std::string_view>({"raised", "broken", "lowered", "ended"});

}  // namespace campwatch

namespace campwatch::event {

struct StateChanged {
    EntityId enemy;
    Transition transition;
};

// A shape came down, whether or not it touched anyone.
struct AreaStruck {
    HitSource source;
    Area area;
    Element element = Element::Physical;
};

// A hit reached one target.
struct Damaged {
    HitSource source;
    EntityId target;
    Vec2 position{0.0, 0.0};
    Element element = Element::Physical;
    double amount = 0.0;  // health lost: `sum.total` less shields and overkill
    DamageSum sum;
    bool crit = false;
    Reaction boost = Reaction::None;  // Vaporize, Melt, Aggravate or Spread
    Gate gate = Gate::Open;
    Application application = Application::NoGauge;
    double gauge = 0.0;
    std::uint8_t icd_hit = 0;    // its place in the cooldown window, from 1; 0 without a tag
    std::uint8_t icd_every = 0;  // one hit in this many applies; 0: only the first
    double poise_lost = 0.0;
};

struct Reacted {
    EntityId owner;
    EntityId target;
    Vec2 position{0.0, 0.0};
    Reaction reaction = Reaction::None;
    Element element = Element::Physical;  // swirled or crystallized; otherwise the trigger's
    double trigger_gauge = 0.0;
    double aura_consumed = 0.0;
    Gate gate = Gate::Open;
};

struct PoiseBroken {
    EntityId enemy;
    EntityId by;
};

struct ShieldBroken {
    EntityId enemy;
    Element element = Element::Physical;
};

// An enemy's attack ended. For a miss, `distance` is how far the target was and `reach` how far the attack went.
struct Struck {
    EntityId enemy;
    EntityId target;
    Label attack = no_label;
    bool landed = false;
    double distance = 0.0;
    double reach = 0.0;
};

// An enemy began a move's windup.
struct MoveStarted {
    EntityId enemy;
    std::uint16_t move = 0;  // index into its `KindRules::move_set`
    bool in_combo = false;
    double distance = 0.0;  // to its target
    double range = 0.0;
    bool provoked = false;  // an effect started it, whatever its guards
};

// What became of one of a move set's shields.
struct EnemyShieldChanged {
    EntityId enemy;
    std::uint8_t shield = 0;
    ShieldChange change = ShieldChange::Raised;
};

struct StanceTaken {
    EntityId enemy;
    std::uint8_t stance = 0;
};

// An enemy arrived in mid-fight.
struct Spawned {
    EntityId enemy;
    EntityId summoner;
    Vec2 position{0.0, 0.0};
    bool refills = false;  // it takes the place of a camp-mate who fell
};

struct EnergyDropped {
    EntityId enemy;
    Element element = Element::Physical;
    double hp_share = 0.0;
    std::int32_t particles = 0;
    std::int32_t orbs = 0;
};

// A dead enemy's body left the world.
struct Defeated {
    EntityId enemy;
    Vec2 position{0.0, 0.0};
    std::int64_t mora = 0;
    std::int32_t exp = 0;
    std::int32_t materials = 0;
};

struct PickedUp {
    std::uint32_t item = 0;
    std::int64_t count = 0;
    Vec2 position{0.0, 0.0};
};

struct BlossomClaimed {
    EntityId boss;
    std::int64_t mora = 0;
    std::int32_t adventure_exp = 0;
};

struct RegionChanged {
    std::uint32_t region = 0;
    bool loaded = false;
    double distance = 0.0;
    double reach = 0.0;
};

}  // namespace campwatch::event
