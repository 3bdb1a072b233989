#pragma once

#include <optional>
#include <string_view>

#include "core/enemy/enemies.hpp"
#include "core/enemy/targets.hpp"
#include "core/model/tuned.hpp"

// The state machines as an inspector shows them. The step decides with the same guards that these report.
namespace campwatch {

enum class Quantity : std::uint8_t {
    TargetDistance,  // metres; `Check::value` means nothing unless `Check::known`
    HasTarget,       // 1 or 0
    TimeInState,     // seconds, as are the two below
    TimeSinceAttack,
    TimeSinceDamage,
    HomeDistance,
    ChaseStartDistance,
    GoalDistance,
    CampAlarm,  // 1 or 0
    Poise,
    Health,
    WasHit,  // 1 or 0
    // A scripted move's guards.
    MoveCooldown,  // seconds
    TargetAngle,   // degrees
    HealthShare,
    Stance,  // 1 or 0, as are the two below
    Combo,
    Formula,
    SharedCooldown,  // seconds, as is the one below
    PackCooldown,
    Attackers,
    OpenMove,  // 1 or 0, as are the two below
    Provoked,
    Dazed,
    TargetFromHome,  // metres
    Sight,           // 1 or 0
    TimeSearching,   // seconds, as is the one below
    TimeCutOff,
};

enum class Comparison : std::uint8_t { AtMost, AtLeast, Above };

// One live value against its limit.
struct Check {
    Quantity quantity = Quantity::HasTarget;
    Comparison comparison = Comparison::AtMost;
    double value = 0.0;
    double limit = 0.0;
    bool known = true;
    std::string_view blocker;  // of `Sight`
};

// Running exactly up to a range must count as being in it, whatever the rounding.
inline constexpr double range_tolerance = 1e-9;

[[gnu::always_inline]] inline bool holds(const Check& check) {
    const bool at_most = check.value <= check.limit + range_tolerance;
    switch (check.comparison) {
        case Comparison::AtMost:
            return check.known && at_most;
        case Comparison::AtLeast:
            return check.known && check.value >= check.limit;
        case Comparison::Above:
            return check.known && !at_most;
    }
    return false;
}

// One way out of a state. It is taken when both checks hold.
struct Exit {
    EnemyState to = EnemyState::Idle;
    Cause cause = Cause::Spawned;
    Check check;
    std::optional<Check> also;
    std::uint16_t move = 0;  // that a way into `Windup` starts
};

[[gnu::always_inline]] inline bool is_open(const Exit& exit) {
    return holds(exit.check) && (!exit.also || holds(*exit.also));
}

// Whether a hit that neither kills nor staggers sets this enemy chasing.
inline bool is_roused_by_a_hit(const Mind& mind) {
    return mind.behaviour == Behaviour::Proto ? mind.state != EnemyState::Chase
                                              : mind.state == EnemyState::Idle || mind.state == EnemyState::Alert;
}

// Everything that one enemy's guards read.
struct Situation {
    const Scenario& scenario;
    const Tuned& tuned;
    const Enemies& enemies;
    const Targets& targets;
    Tick now = 0;
};

// Every way out of the enemy's state with its live values: the step's own in order of priority, then those that
// an alarm or a hit opens. Of the ways into `Windup` it has the best open one, or else the first. The way out of `Dead`
// leads to `Dead`, and removes the body.
SmallList<Exit, 8> exits_of(const Situation& situation, Row row);

// Whether one of a camp enemy's moves could start: the guard that holds it back, or else one that holds. A move that
// the running one can chain into is judged as its combo.
Check guard_of_move(const Situation& situation, Row row, std::size_t move);

// How far one of a scripted enemy's moves is through its own cooldown, in seconds.
Check cooldown_of_move(const Situation& situation, Row row, std::size_t move);

struct StateEdge {
    EnemyState from = EnemyState::Idle;
    EnemyState to = EnemyState::Idle;
    Cause cause = Cause::Spawned;
};

// A behaviour's whole graph.
std::vector<StateEdge> state_graph(Behaviour behaviour);

// Whom the enemy is after: the nearest taunt within its aggro range, or else the character.
std::optional<Target> target_of(const Situation& situation, Row row);

// The first that `foresee_strikes` gives for an enemy that is winding up.
std::optional<Area> threatened_area(const Situation& situation, Row row);

// The corners of the hex that a proto enemy with this home wanders along.
std::array<Vec2, 6> territory_of(Vec2 home, const Rules& rules);

}  // namespace campwatch
