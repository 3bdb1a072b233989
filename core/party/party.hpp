#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/enemy/enemies.hpp"
#include "core/enemy/targets.hpp"
#include "core/model/context.hpp"
#include "core/party/bindings.hpp"
#include "core/script/actor.hpp"
#include "core/script/scripts.hpp"

// The party's state. Every moment is a tick of the world, and `until` is the first tick without the thing.
namespace campwatch {

// Charges come back one after another, each `length` after the last.
struct Cooldown {
    Tick starts_at = long_ago;
    Tick full_at = long_ago;
    Tick length = 1;
};

// One character of the roster, however many teams hold it.
struct Member {
    Build build;  // its `energy` and `hp_share` are only where the two below started
    Element element = Element::Physical;
    double hp_share = 1.0;
    double energy = 0.0;
    double burst_cost = 0.0;
    Cooldown skill;
    Cooldown burst;
    Tick benched_at = 0;     // cooldowns stand still outside the deployed team
    Stats resting;           // with gear and resonances
    Stats stats;             // with statuses and modifiers too
    bool has_auras = false;  // or may have
    ElementalState auras;
    HitMemory memory;
    SmallList<std::uint16_t, 12>
        kits;         // indices into `Tuned::kits`: the character's, its gear's, then traits' that it runs
    Stats converted;  // the part of `stats` that is computed from other stats
    Actor actor;
    Tick paused_until = long_ago;  // by hitlag
    bool started = false;          // its `start` triggers have run
    bool hexerei = false;
    std::int32_t extra_charges = 0;        // of its skill
    std::int32_t hits_without_energy = 0;  // since its attacks last gave any
    Poise poise;
    bool shaken = false;         // its poise is not full
    double vulnerability = 1.0;  // what is left by each source of resistance to interruption, multiplied together
    Traits traits = 0;
    double bond = 0.0;                    // of Life, in HP
    std::optional<Tick> particle_flight;  // a rotation's, instead of the kit's
    Tick dash_until = long_ago;           // the window for a second dash, or the lockout after one
    bool dash_locked = false;
    double energy_gained = 0.0;  // since it joined, and
    double energy_wasted = 0.0;  // what found no room
};

inline bool is_down(const Member& member) { return member.hp_share <= 0.0; }
inline double max_hp_of(const Member& member) { return std::max(1.0, total_hp(member.stats)); }

enum class Resonance : std::uint8_t {
    FerventFlames,
    SoothingWater,
    ImpetuousWinds,
    HighVoltage,
    SprawlingGreenery,
    ShatteringIce,
    EnduringRock,
    ProtectiveCanopy,
};
inline constexpr auto resonance_names =
    std::to_array<std::string_view>({"Fervent Flames", "Soothing Water", "Impetuous Winds", "High Voltage",
                                     "Sprawling Greenery", "Shattering Ice", "Enduring Rock", "Protective Canopy"});
constexpr std::string_view name_of(Resonance resonance) { return resonance_names[std::to_underlying(resonance)]; }
using Resonances = SmallList<Resonance, 2>;

enum class Motion : std::uint8_t { Idle, Walk, Run, Sprint, Dash, Jump, Act, Stagger, Swim, SwimDash, Drown };
inline constexpr auto motion_names = std::to_array<std::string_view>(
    {"idle", "walk", "run", "sprint", "dash", "jump", "act", "stagger", "swim", "swim_dash", "drown"});
constexpr std::string_view name_of(Motion motion) { return motion_names[std::to_underlying(motion)]; }

// The one body that the members share.
struct Locomotion {
    Gait gait = Gait::Still;  // with the next three, what the player holds down
    Vec2 heading = forward;
    bool sprint_held = false;
    std::optional<double> longest_step;
    Motion motion = Motion::Idle;
    bool in_water = false;
    double height = 0.0;  // of a jump or a launch, in metres
    Tick stamina_used_at = long_ago;
    Tick next_stroke_at = 0;
    Tick drowned_at = never;
    Vec2 safe_position{0.0, 0.0};  // where stamina was last full on foot
    Vec2 shove{0.0, 0.0};          // a tick
    Tick shove_ticks_left = 0;
    Tick against_construct = 0;   // for how long they have kept moving against one
    double gathers_within = 0.0;  // shards, as of that tick
    Tick gathered_at = long_ago;
    std::optional<Tick> switch_cooldown;       // a rotation's, instead of the constant
    std::optional<Tick> last_switch_cooldown;  // as that was at the latest switch
};

// The action that was started last, which may be over.
struct RunningAction {
    ActionType type = ActionType::Walk;  // `Walk`: none
    std::uint8_t step = 0;               // of a normal string, from 1
    std::uint8_t hold = 0;
    bool ends_string = false;
    Tick started_at = long_ago;  // its frame 0, which lies before the press if a wind-up was skipped
    Tick length = 0;
    Tick lead = 0;        // the frame on which coordinated attacks join it
    CancelFrames cancel;  // the first frame on which each next action may start
    std::uint32_t cast = 0;
    Tick second_lead = 0;
    std::optional<Tick> queue_at;  // see `ActionRule`, as for the next
    std::uint16_t ignores_hitlag = 0;
    Tick paused_until = long_ago;  // `started_at` has already been moved by the whole pause
    Tick revised_at = long_ago;    // when an effect last changed `cancel`
    Tick pressed_at = long_ago;
    Tick invulnerable = 0;              // a burst's frames of it
    std::optional<std::uint8_t> combo;  // see `ActionRule`
    bool airborne = false;
    bool has_hit = false;  // an enemy
};

// What hits have done to the body. A renderer needs only this and `Locomotion::height`.
struct Reeling {
    Stagger stagger = Stagger::None;
    Tick since = long_ago;
    Tick until = long_ago;
    Tick lands_at = long_ago;  // it is in the air until then, and lies and gets up after
    double peak = 0.0;         // metres
    Vec2 away = forward;       // the way that the hit pushed
};

// One hit's worth of an `AilmentRule`.
struct Ailment {
    StatusId id = 0;
    Label label = no_label;
    EntityId by;
    Tick since = 0;
    Tick until = 0;
    double drains = 0.0;
    double slows = 0.0;
};

// What enemies' hits have left on the party, besides damage and auras.
struct Plight {
    bool active = false;  // some of it has yet to pass
    Reeling reeling;
    Tick interrupted_at = long_ago;
    std::uint32_t lost_cast = 0;    // of the latest action that was cut short
    std::vector<Ailment> ailments;  // oldest first
    bool stays_down = false;        // a fallen team is not revived, as in an arena
};

// What a person asked for, kept briefly until it can start.
struct Press {
    ActionType action = ActionType::Attack;
    std::uint8_t hold = 0;  // for a switch, the slot
    bool then_burst = false;
    Tick until = 0;
};

struct Shield {
    Label label = no_label;  // none: from Crystallize
    Element element = Element::Physical;
    double hp = 0.0;
    double max_hp = 0.0;
    Tick until = 0;
    StatusId id = 0;  // of the status that it ends with
};

struct Status {
    Label label = no_label;
    EntityId holder;  // a member, or nobody for the whole team
    std::uint32_t owner = 0;
    std::uint8_t stacks = 1;
    bool shown = true;  // false for a kit's own bookkeeping
    Element infusion = Element::Physical;
    Tick since = 0;
    Tick until = 0;
    SmallList<StatLine, most_status_lines> lines;  // for each stack
    std::uint8_t converted_lines = 0;              // a bit for each that was computed from a stat
    StatusId id = 0;
    Element element = Element::Physical;  // tells apart those of one id that can be held together
    EntityId clock;                       // the member whose hitlag makes it last longer, if any
    std::uint8_t priority = 0;            // among infusions
    std::uint16_t kit = 0;
    std::optional<std::uint16_t> rule;                // index into that kit's `statuses`
    SmallList<Tick, most_independent_stacks> sooner;  // how long before `until` each older stack ends, oldest first
    Tick struck_at = long_ago;       // a hit's damage added stacks then, which spare that tick's other hits
    std::uint8_t stacks_before = 0;  // that tick
    std::uint8_t rounding = 0;       // hundredths of a tick that hitlag has put on a plain infusion unduly
};

// Anything that a kit leaves in the world: a creature, a field, a taunt or a wall.
struct Summon {
    std::uint32_t serial = 0;  // the index of its `EntityId`
    Label label = no_label;
    std::uint32_t owner = 0;
    std::uint16_t kit = 0;
    std::uint16_t rule = 0;  // index into `Kit::summons`
    SummonLook look = SummonLook::Hidden;
    Element element = Element::Physical;   // its owner's
    Element absorbed = Element::Physical;  // none yet
    Area area;                             // where it is, and the ground that it covers
    bool follows = false;                  // the character
    double hp = 0.0;
    double max_hp = 0.0;  // 0: it cannot be hurt
    Tick appears_at = 0;  // it cannot be seen before
    Tick until = 0;
    Tick aura_until = long_ago;  // it carries its element, which some hits can swirl
    double aura_gauge = 0.0;
    std::uint32_t cast = 0;
    Stats snapshot;
    StatusId id = 0;
    std::uint16_t trigger = 0;  // see `Origin`
    Construct construct = Construct::No;
    bool solid = false;
};

inline EntityId id_of(const Summon& summon) { return {.type = EntityType::Summon, .index = summon.serial}; }

// Whether it stands in enemies' way.
inline bool is_wall(const Summon& summon) { return summon.look == SummonLook::Wall || summon.solid; }

// The aura of a summon that takes one from the party's own hits.
struct SummonAura {
    std::uint32_t serial = 0;
    Element takes = Element::Physical;
    ElementalState auras;
    HitMemory memory;
};

// Energy on its way from `from` to the character.
struct Particles {
    Vec2 from{0.0, 0.0};
    Element element = Element::Physical;
    std::int32_t particles = 0;
    std::int32_t orbs = 0;
    Tick left_at = 0;
    Tick arrives_at = 0;
};

// Normal and charged attacks now and then give a point of energy.
struct AttackEnergy {
    Tick given_at = long_ago;
    Random rolls;
};

struct PartyScratch {
    std::vector<Row> rows;
    Bindings bindings;
};

struct Party {
    Vec2 position{0.0, 0.0};
    Vec2 facing = forward;
    EntityId selected;         // the enemy faced instead of the closest, until it dies
    std::optional<Vec2> mark;  // a puzzle piece ahead, to aim at when there is no enemy
    bool ghost = false;
    std::vector<Member> roster;
    std::vector<Team> teams;
    std::uint32_t deployed = 0;
    std::uint32_t slot = 0;
    std::uint32_t on_field = 0;  // the place in the roster of that slot's member
    Tick switched_at = long_ago;
    Tick switch_ends_at = never;
    std::uint32_t switching_to = 0;  // a slot
    Resonances resonances;
    DecayTraits aura_decay;  // of members' auras, with those resonances
    Tick high_voltage_at = long_ago;
    double stamina = 0.0;
    Locomotion body;
    RunningAction action;
    std::optional<Press> press;
    SmallList<Shield, 8> shields;
    std::vector<Status> statuses;
    std::vector<Summon> summons;   // oldest first
    std::vector<Summon> departed;  // ended, but what they threw has yet to land
    std::vector<SummonAura> summon_auras;
    std::vector<Particles> particles;
    Scripts scripts;
    Tick next_due_at = never;     // no summon ends and no particle arrives before this
    Tick next_expiry_at = never;  // nor does a status or shield run out before this
    bool has_auras = false;       // some member may have one
    bool auras_touched = false;   // on this tick
    bool unsettled = false;       // somebody may have fallen
    bool has_newcomers = false;   // a deployed member may not have `started`
    bool has_modifiers = false;
    Tick modified_at = long_ago;      // when they were last judged
    std::uint32_t trigger_types = 0;  // a bit for each that some member listens to
    std::uint32_t summons_made = 0;
    AttackEnergy attack_energy;
    Scratch<PartyScratch> scratch;
    Plight plight;
};

inline const Team& deployed_team(const Party& party) { return party.teams[party.deployed]; }
inline const Member& active_member(const Party& party) { return party.roster[party.on_field]; }

inline Traits team_traits(const Party& party) {
    Traits traits = 0;
    for (const std::uint32_t member : deployed_team(party).members) {
        traits |= party.roster[member].traits;
    }
    return traits;
}

// How far off an effect of the last tick draws shards from.
inline double shard_reach(const Party& party, Tick now) {
    return now - party.body.gathered_at <= 1 ? party.body.gathers_within : 0.0;
}

inline bool resonates(const Party& party, Resonance resonance) {
    return std::ranges::find(party.resonances, resonance) != party.resonances.end();
}

// What the party's rules work on during a step.
struct PartyTurn {
    const Context& context;
    Party& party;
    Enemies& enemies;
};

// What questions about a party need. For a world: `{*world.party, *world.tuned, *world.scenario->catalog, world.tick}`.
struct PartyView {
    const Party& party;
    const Tuned& tuned;
    const Catalog& catalog;
    Tick now = 0;
};

inline PartyView view_of(const PartyTurn& turn) {
    return {turn.party, turn.context.tuned, *turn.context.scenario.catalog, turn.context.now};
}

}  // namespace campwatch

#if __has_include("old_names/party.hpp")
#include "old_names/party.hpp"
#endif
