#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/combat/poise.hpp"
#include "core/elements/elemental_state.hpp"
#include "core/elements/hit_memory.hpp"
#include "core/enemy/script_state.hpp"
#include "core/geometry/grid.hpp"
#include "core/ground/paths.hpp"
#include "core/math/lanes.hpp"
#include "core/math/random.hpp"
#include "core/math/storage.hpp"
#include "core/model/context.hpp"
#include "core/model/enemy_state.hpp"
#include "core/model/scenario.hpp"

namespace campwatch {

// An enemy's place in the columns. It shifts when others spawn or leave, so keep an `EntityId` between ticks.
using Row = std::uint32_t;

struct Body {
    Vec2 position{0.0, 0.0};
    Vec2 facing = forward;
    Vec2 home{0.0, 0.0};
    double radius = 0.0;
};

struct Mind {
    std::uint32_t spawn = 0;  // the index of its `EntityId`; see `spawn_of`
    std::uint32_t camp = 0;
    std::uint32_t kind = 0;  // index into `Scenario::kinds` and `Tuned::kinds`
    Behaviour behaviour = Behaviour::Camp;
    EnemyState state = EnemyState::Idle;
    bool frozen = false;
    bool patrols = false;
    bool has_innate_aura = false;
    bool sliding = false;       // thrown or pulled; see `Blackboard::slide`
    bool raised_alarm = false;  // on this tick
    bool called = false;        // by an alarm that it has yet to answer
    Tick state_ticks = 0;
    Tick cooldown_ticks = never;  // since its last recovery ended
    Slot aura_slot = no_slot;
    Tick paused_until = long_ago;  // the last tick of its hitlag
    Slot script_slot = no_slot;
    bool hidden = false;  // see `Posture`
    Idling idling = Idling::Stand;
    bool swims = false;      // or flies, so that water does not stop it
    bool perched = false;    // on a tower
    bool unsighted = false;  // it is engaged, and could not see its target at its latest glance
    bool besieges = false;   // it goes for the monolith, while there is one
};

struct Vitals {
    double hp = 0.0;
    double max_hp = 0.0;
    double atk = 0.0;
    double def = 0.0;
    double shield = 0.0;  // gauge left of its elemental shield
    std::int32_t level = 1;
    std::uint32_t thresholds_paid = 0;
    Tick hit_at = long_ago;
    Tick damaged_at = long_ago;
    Tick innate_lost_at = never;
    Slot marks_slot = no_slot;
    std::uint8_t shield_rule = 0;  // see `find_shield`
    double damage_taken = 0.0;     // counted only for `ParticleDrops`
};

// What an engaged enemy knows of its target, where there are obstacles.
struct Tracking {
    Vec2 last_known{0.0, 0.0};
    Tick known_at = long_ago;
    Tick searched = 0;  // since it got there
    Tick cut_off = 0;   // spent with no way to the target, since its last move
    Vec2 search_point{0.0, 0.0};
};

// What an enemy seldom needs.
struct Blackboard {
    Transition last_transition;
    std::uint32_t patrol_index = 0;
    Vec2 goal{0.0, 0.0};         // the point it patrols or wanders to
    Vec2 aim{0.0, 0.0};          // where its target stood when the windup began
    Vec2 chase_start{0.0, 0.0};  // of a proto enemy
    Vec2 slide{0.0, 0.0};        // a tick
    Tick slide_ticks_left = 0;
    std::array<Tick, most_attacks> ability_used_at{long_ago, long_ago, long_ago, long_ago};
    Random wander_rolls;  // and a scripted enemy's cooldowns
    Random blow_rolls;
    Random drop_rolls;
    std::uint16_t move = 0;  // its latest; see `latest_move`
    Tick rest_left = 0;      // before it wanders on
    bool flung = false;      // it is sliding, and light enough to go over a shore
    double perch = 0.0;      // its tower's height
    Route route;
    Tracking tracking;
};

enum class Weakness : std::uint8_t { None, Resistance, Defence, Attack };

// A timed status on an enemy. With `Weakness::None` it only counts stacks.
struct Debuff {
    Label label = no_label;
    Weakness weakness = Weakness::None;
    Element element = Element::Physical;  // whose resistance it lowers
    std::uint8_t stacks = 1;
    double amount = 0.0;  // a fraction taken off, whatever the stacks; an enemy's own may be negative
    Tick until = 0;       // the first tick without it
    StatusId id = 0;
    bool follows_holder = true;  // the enemy's hitlag makes it last longer
};

using Debuffs = SmallList<Debuff, 18>;

// What hits leave behind. It holds only moments, so nothing has to step it.
struct Afflictions {
    HitMemory memory;
    Debuffs debuffs;
};

// A step that an enemy wants to take on this tick.
struct Stride {
    Row row = 0;
    Vec2 step{0.0, 0.0};
};

// Four neighbours of a moving body. Its step may have at most `room` along the normal, which points at each.
struct Contacts {
    Floats normal_x;
    Floats normal_y;
    Floats room;
    Floats apart;
    Floats excess;  // of the step that it wants over that room
};

// How many enemies stand in each direction from the character.
inline constexpr std::size_t sector_count = 8;
using Sectors = std::array<std::int32_t, sector_count>;

struct EnemyScratch {
    BodyGrid grid;
    bool grid_is_current = false;
    double grid_slack = 0.0;  // the farthest that a body has moved since the grid was filled
    std::vector<Stride> strides;
    std::vector<Contacts> contacts;
    std::vector<Row> passed;     // whose death ended on this tick
    bool alarms_matter = false;  // on this tick
    std::vector<Row> allies;
    Sectors sectors{};
    Tick sectors_counted_at = long_ago;
    PathFinder paths;
    std::vector<Vicinity> vicinities;        // by row, though any will do for any
    std::vector<std::uint32_t> near_places;  // of movers' neighbours, in the grid or the columns
    std::vector<Row> flung;                  // on this tick
};

// Every enemy in reach, as columns in spawn order.
struct Enemies {
    std::vector<Body> bodies;
    std::vector<Mind> minds;
    std::vector<Poise> poises;
    std::vector<Vitals> vitals;
    std::vector<Blackboard> errands;
    Pool<ElementalState> auras;
    Pool<Afflictions> marks;
    Scratch<EnemyScratch> scratch;
    EnemyScripts scripts;
    std::vector<Tick> sightings;  // when each camp last saw its target; empty on open ground
};

inline Row enemy_count(const Enemies& enemies) { return static_cast<Row>(enemies.minds.size()); }
inline EntityId id_of(const Enemies& enemies, Row row) { return enemy_id(enemies.minds[row].spawn); }
inline bool is_alive(const Enemies& enemies, Row row) { return enemies.minds[row].state != EnemyState::Dead; }

inline bool is_in_move(const Mind& mind) {
    return mind.state == EnemyState::Windup || mind.state == EnemyState::Recovery;
}

// The one that it is in, during Windup and Recovery.
inline const MoveRule& latest_move(const Tuned& tuned, const Enemies& enemies, Row row) {
    return tuned.kinds[enemies.minds[row].kind].move_set.moves[enemies.errands[row].move];
}

// Null for an enemy without a script.
template <class SomeEnemies>
auto* find_script(SomeEnemies& enemies, Row row) {
    const Slot slot = enemies.minds[row].script_slot;
    return slot != no_slot ? &enemies.scripts.enemies.items[slot] : nullptr;
}

// For one that is known to have it.
inline ScriptedEnemy& script_of(Enemies& enemies, const Mind& mind) {
    return enemies.scripts.enemies.items[mind.script_slot];
}

// Whether it is alive and has not given up. A camp enemy is immune on its way home.
inline bool stands_its_ground(const Mind& mind) {
    return mind.state != EnemyState::Dead && (mind.state != EnemyState::Return || mind.behaviour == Behaviour::Proto);
}

inline bool can_be_hit(const Enemies& enemies, Row row) {
    const Mind& mind = enemies.minds[row];
    return stands_its_ground(mind) && !mind.hidden;
}

// Whether others must go round it. One that is going home passes through, so that it always gets there.
inline bool is_solid(const Mind& mind, bool camps_are_solid) {
    return mind.state != EnemyState::Dead && mind.state != EnemyState::Return && !mind.hidden &&
           (mind.behaviour == Behaviour::Proto || (mind.behaviour == Behaviour::Camp && camps_are_solid));
}

// None for an enemy that is defeated or out of reach, and for any other type of id.
std::optional<Row> find_row(const Enemies& enemies, EntityId id);
// The same, and none for one that still has a row but is not alive.
std::optional<Row> find_living_row(const Enemies& enemies, EntityId id);

// Null when the enemy has none.
inline const ElementalState* find_auras(const Enemies& enemies, Row row) {
    return find(enemies.auras, enemies.minds[row].aura_slot);
}
inline const Afflictions* find_afflictions(const Enemies& enemies, Row row) {
    return find(enemies.marks, enemies.vitals[row].marks_slot);
}

double aura_on(const Enemies& enemies, Row row, Aura aura);

// Replaces a debuff of the same label, id, weakness and element. With no room, the one nearest its end makes way:
// the first returns that one's label, and the second reports it.
Label put_debuff(Enemies& enemies, Row row, const Debuff& debuff, Tick now);
void put_debuff(const Context& context, Enemies& enemies, Row row, const Debuff& debuff);
Debuffs& debuffs_of(Enemies& enemies, Row row);
void remove_debuff(Enemies& enemies, Row row, Label label);
// Null once it has run out.
const Debuff* find_debuff(const Enemies& enemies, Row row, Label label, Tick now);
const Debuff* find_debuff_by_id(const Enemies& enemies, Row row, StatusId id, Tick now);

// Stops its clock: what it is doing, its auras' decay and its statuses.
void pause_enemy(Enemies& enemies, Row row, Tick now, Tick ticks);
inline bool is_paused(const Mind& mind, Tick now) { return now <= mind.paused_until; }
// The sum of the running debuffs of one sort. `element` matters to resistance alone.
double weakness_of(const Enemies& enemies, Row row, Weakness weakness, Tick now, Element element = Element::Physical);

// The closest living enemy whose centre is within `range`; a tie goes to the first spawned.
std::optional<Row> nearest_enemy(const Enemies& enemies, Vec2 position, double range);

// Starts `scratch->grid` afresh with every living enemy. The caller sorts it.
void add_enemies_to_grid(Enemies& enemies, bool camps_are_solid);

// Living enemies whose hurtbox the area touches, or whose centre it holds, in spawn order. `rows` is overwritten.
void enemies_touching(Enemies& enemies, const Area& area, std::vector<Row>& rows);
void enemies_detected(Enemies& enemies, const Area& area, std::vector<Row>& rows);

}  // namespace campwatch

#if __has_include("old_names/enemies.hpp")
#include "old_names/enemies.hpp"
#endif
