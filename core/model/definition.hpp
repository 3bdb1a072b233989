#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/action.hpp"
#include "core/model/character_stats.hpp"
#include "core/model/expression.hpp"
#include "core/model/hit.hpp"
#include "core/model/knob.hpp"

// What a kit, a piece of gear or a move set does, with every name resolved. docs/definitions.md has the format.
namespace campwatch {

// Indices into `Definition::effects`.
using Effects = std::vector<std::uint16_t>;

// A table of numbers, and the rank that picks one.
enum class Ranking : std::uint8_t { Attack, Skill, Burst, Refinement };
struct TalentTable {
    std::string key;
    Ranking ranking = Ranking::Attack;
    std::vector<double> values;  // ranks past the end take the last
    bool is_own = false;         // it is under "numbers", and not one of the character's built-in talents
};

inline constexpr std::size_t most_variables = 33;  // one is kept for a kit's Hexerei option

// Variables of one key that are shared are kept equal: among one member's definitions, or among the whole team's.
enum class Sharing : std::uint8_t { None, Member, Team };

// A number that an actor keeps from one effect to the next.
struct VariableRule {
    std::string key;
    std::string name;  // empty: it is not shown
    double start = 0.0;
    double least = 0.0;
    double most = 0.0;
    bool option = false;             // a build may give it another value, and no effect may
    std::optional<double> in_gcsim;  // the value at which the kit plays as gcsim has it, where that is not the game
    Sharing sharing = Sharing::None;
    StatusId id = 0;  // of a shared one
};

inline constexpr std::size_t most_locals = 14;

// A value for a variable or a local.
struct Assignment {
    std::uint8_t slot = 0;
    Expression value;
};

struct StatBonus {
    Stat stat = Stat::Hp;
    bool by_element = false;  // `stat` is the first of a run by element, and the effect's element picks from it
    bool converted = false;   // it is computed from a stat
    Expression amount;
};

// What a shape or a summon is placed on. `Ground` is where the target stands, and does not follow it.
enum class Anchor : std::uint8_t { Player, Target, Summon, Ground };

// Metres from an anchor, in a random direction.
struct Scatter {
    double least = 0.0;
    double most = 0.0;
    bool by_radius = false;  // every distance is as likely, instead of every place
};

struct HitlagRule {
    double seconds = 0.0;
    double speed = 0.01;           // at which the slowed run meanwhile
    bool halts_on_defence = true;  // it lasts `kit.defence_halt` longer
    bool target_only = false;
    bool weak_point_only = false;
};

// Where a hit's or an effect's element comes from.
enum class ElementSource : std::uint8_t { Fixed, Absorbed, Trigger, Formula };

// What brings an enemy's hit: a missile, a lob or a field.
struct Carrier {
    double speed = 0.0;
    bool lobbed = false;
    Tick homing = 0;
    double turn_rate = 180.0;  // degrees a second
    Tick lasts = 0;
    Tick every = 0;
};

struct HitRule {
    std::string key;
    Label label = no_label;
    HitType type = HitType::Normal;
    Shape shape;
    Anchor anchor = Anchor::Player;
    std::optional<double> range;  // a hit placed on a target any farther falls short
    Scatter scatter;
    Expression flight;
    Element element = Element::Physical;
    ElementSource element_source = ElementSource::Fixed;
    double gauge = 0.0;
    IcdRule icd;
    bool blunt = false;
    bool pulls = false;
    bool swirls_summons = false;
    double poise = 0.0;
    std::uint8_t impulse = 0;
    std::optional<HitlagRule> hitlag;
    Expression multiplier;
    Expression flat;
    double damage_factor = 1.0;  // for tuning
    Scaling scaling = Scaling::Atk;
    Expression crit_rate;  // added
    Expression weak_point;
    Effects on_hit;           // once, if it reaches a target
    Effects on_each;          // for every target that it reaches
    bool is_pattern = false;  // another is "like" it
    // Only an enemy's has these.
    Carrier carrier;
    double turn = 0.0;                      // degrees
    std::optional<std::uint16_t> inflicts;  // index into `MoveSet::ailments`
    bool from_game = false;                 // its figures are the game's own
    // And only a kit's has this.
    double weak_point_poise = 1.0;       // multiplies `poise` on a weak point
    Reaction reaction = Reaction::None;  // whose damage it counts as
    bool raw = false;
    bool bursts_cores = false;
    bool missile = false;           // an obstacle between its thrower and its target stops it
    bool by_member = false;         // the effect's `member` deals it, with their own stats
    Expression contributors;        // the members whose shares make up its damage
    std::vector<Assignment> boost;  // to each of `hit_terms`, as it is made
    std::vector<StatusId> tags;
};

enum class Construct : std::uint8_t { No, Limited, Unlimited };

enum class SummonLook : std::uint8_t { Hidden, Creature, Field, Orbit, Taunt, Wall, Pickup };
inline constexpr auto summon_look_names =
    std::to_array<std::string_view>({"hidden", "creature", "field", "orbit", "taunt", "wall", "pickup"});

struct SummonRule {
    std::string key;
    Label label = no_label;
    StatusId id = 0;
    std::vector<std::string> aliases;
    SummonLook look = SummonLook::Hidden;
    Shape shape;  // its offset is where it is placed
    Anchor anchor = Anchor::Player;
    Scatter scatter;
    bool follows = false;
    bool snapshots = true;  // its hits use the stats that its owner had when it was summoned
    bool self_triggers = false;
    Tick appears = 0;
    Tick lasts = 0;
    std::int32_t limit = 1;  // one more replaces the oldest
    Expression hp;
    Effects timeline;
    Effects on_end;     // when its time or health runs out
    Effects on_struck;  // by a charged or aimed attack
    Effects on_absorb;
    std::optional<Element> takes_aura;  // the party's hits leave this element on it, and react with it
    bool is_pattern = false;
    bool channelled = false;  // it ends if the action that made it is cut short
    Construct construct = Construct::No;
    bool missile = false;  // it is thrown, so an obstacle stops it
    bool solid = false;    // it stops every body, the character's too
    bool shared = false;   // every kit that knows its key counts it
};

// Who gets a status, a heal or energy. A `Team` status is one for all, and `Everyone` gives each their own.
// `Matching` is the members of the effect's element.
enum class Who : std::uint8_t { Self, Active, Team, Others, Matching, Enemy, Everyone, Member };
inline constexpr auto who_names =
    std::to_array<std::string_view>({"self", "active", "team", "others", "matching", "enemy", "everyone", "member"});

// Follows `Weakness`.
enum class Weakens : std::uint8_t { Nothing, Resistance, Defence, Attack };

inline constexpr std::size_t most_status_lines = 8;

inline constexpr std::size_t most_independent_stacks = 16;

struct StatusRule {
    std::string key;
    Label label = no_label;
    StatusId id = 0;
    std::vector<std::string> aliases;
    Who who = Who::Self;
    bool shown = true;
    bool follows_holder = true;  // its holder's hitlag makes it last longer
    bool per_element = false;    // one of each element can be held at once
    Tick lasts = never;
    std::int32_t most_stacks = 1;
    std::vector<StatBonus> stats;  // read when it is put on
    bool infuses = false;
    std::uint8_t priority = 0;       // among infusions
    std::optional<Element> element;  // infused, weakened, or of its shield; none: the effect's
    Weakens weakens = Weakens::Nothing;
    Expression weakens_by;
    Effects on_end;
    bool independent = false;  // each stack runs out by itself
};

// Stats that are judged afresh whenever they are read.
struct Modifier {
    Who who = Who::Self;
    Expression condition;
    std::vector<StatBonus> stats;
    bool reads_stats = false;  // so it is judged after those that do not
};

// The terms of the damage formula that a `before_hit` trigger can add to.
inline constexpr auto hit_term_names = std::to_array<std::string_view>(
    {"damage_bonus", "crit_rate", "crit_damage", "flat", "defence_ignore", "reaction_bonus", "base_bonus", "elevation",
     "gauge_bonus", "multiplier", "mastery", "freeze_bonus"});
inline constexpr std::array hit_terms{&Offence::damage_bonus, &Offence::crit_rate,      &Offence::crit_damage,
                                      &Offence::flat,         &Offence::defence_ignore, &Offence::reaction_bonus,
                                      &Offence::base_bonus,   &Offence::elevation,      &Offence::gauge_bonus,
                                      &Offence::multiplier,   &Offence::mastery,        &Offence::freeze_bonus};

// The first frame of a move on which each next action may start.
using CancelFrames = EnumArray<ActionType, Tick, action_names.size()>;

enum class Verb : std::uint8_t {
    // The runner does these itself.
    Group,  // only runs `then`
    Run,
    Set,
    Boost,
    Prevent,
    // The actor's side does these.
    Hit,
    Summon,
    Dismiss,
    Status,
    Consume,
    Extend,
    Heal,
    Drain,
    Particles,
    Energy,
    SpendEnergy,
    Stamina,
    Shorten,  // `subject` is an `ActionType`
    Cancel,
    Aura,
    Absorb,
    Bond,
    Signal,
    Cooldown,  // `subject` is an `ActionType`
    Wear,      // `subject` is an `Aura`
    GatherShards,
    Combo,
    Switch,
    Revive,
    // Only an enemy does these.
    Spawn,
    Stance,
    Raise,
    Lower,
    Start,
};
inline constexpr auto verb_names = std::to_array<std::string_view>(
    {"do",           "run",    "set",    "boost",  "prevent",   "hit",      "summon",    "dismiss",       "status",
     "consume",      "extend", "heal",   "drain",  "particles", "energy",   "energy_at", "stamina",       "shorten",
     "cancel",       "aura",   "absorb", "bond",   "signal",    "cooldown", "wear",      "gather_shards", "go_on_from",
     "switch_ahead", "revive", "spawn",  "stance", "raise",     "lower",    "start"});

enum class Pick : std::uint8_t { None, Primary, Nearest, Random, Each, Player, Members, Summons, Constructs };

// Whose time a wait counts. Hitlag stops an actor's, and never the world's.
enum class TimeOf : std::uint8_t { World, Owner, Target, Active, Member };

// Whether starting an effect drops what is still waiting from its last start: all of it, or what is about the same one.
enum class Restarts : std::uint8_t { Never, Always, ByTarget, ByMember };

struct Timing {
    Tick at = 0;
    Expression delay;  // added to `at`
    Expression every;
    std::int32_t times = 1;  // 0: for as long as its summon lasts, or `lasts_while` holds
    Expression lasts_while;
    TimeOf clock = TimeOf::World;
    bool cancellable = false;
    Restarts restarts = Restarts::Never;
    bool after_hits = false;  // when its wait ends, that tick's hits land first
};

struct Selection {
    Pick pick = Pick::None;
    double range = 0.0;
    bool around_target = false;
    StatusId summons = 0;  // those that `Pick::Summons` lists
    Expression where;
    std::uint32_t most = UINT32_MAX;
};

struct Effect {
    Verb verb = Verb::Group;
    std::uint16_t subject = 0;  // an index into the definition's table for the verb
    StatusId id = 0;            // of what is dismissed or extended; 0 is the summon that runs it
    Timing timing;
    // Whether.
    Expression condition;
    Expression lockout;
    TimeOf lockout_clock = TimeOf::Owner;
    bool once_a_cast = false;
    // About what.
    std::optional<StatusId> from;  // a summon
    Selection selection;
    std::optional<Who> who;
    ElementSource element_source = ElementSource::Trigger;
    Element element = Element::Physical;
    std::vector<Assignment> locals;
    // How much.
    Expression amount;
    std::optional<Element> particle_element;  // none: the owner's
    Expression flight;
    Expression lasts;
    Expression longer;
    Expression shield;
    Expression turn;                      // of an enemy's hit
    Expression ahead;                     // likewise
    std::vector<Assignment> assignments;  // to variables, or for a boost to each of `hit_terms`
    Anchor anchor = Anchor::Player;       // of an aura or an absorption
    std::vector<Element> priority;        // of an absorption
    Shape shape;                          // likewise
    std::vector<Tick> cancel;             // by `ActionType`, then the length; `never` leaves one as it is
    Effects then;
    Effects otherwise;
    Expression element_number;  // for `ElementSource::Formula`
    Expression bonus;           // of a heal, in place of the healer's Healing Bonus
};

enum class TriggerType : std::uint8_t {
    Start,
    Action,
    BeforeHit,
    Hit,
    Reaction,
    Kill,
    Particle,
    EnergySpent,
    SwitchIn,
    SwitchOut,
    Hurt,
    HealthLost,
    LethalDamage,
    Healed,
    Shielded,
    BeforeHeal,
    BeforeHurt,
    Signal,
    // Only an enemy has these.
    Death,
    AllyDied,
};
inline constexpr auto trigger_type_names = std::to_array<std::string_view>(
    {"start",        "action",      "before_hit",  "hit",    "reaction",    "kill",          "particle",
     "energy_spent", "switch_in",   "switch_out",  "hurt",   "health_lost", "lethal_damage", "healed",
     "shielded",     "before_heal", "before_hurt", "signal", "death",       "ally_died"});

// Whose doing sets a trigger off.
enum class By : std::uint8_t { Self, Active, Anyone, Others };

struct TriggerRule {
    TriggerType type = TriggerType::Hit;
    By by = By::Self;
    std::uint32_t only = UINT32_MAX;  // a bit for each `ActionType`, `HitType` or `Reaction`
    bool self_triggers = false;       // what its own effects cause may set it off again
    Expression condition;
    Effects effects;
    std::uint16_t place = 0;  // in the file's list
    std::vector<StatusId> signals;
};

struct Routine {
    std::string key;
    Effects effects;
};

struct Definition {
    std::string key;  // as in "kit.kaeya.skill.cooldown"
    std::string name;
    std::string source;  // the JSON of one that is not built in, so that a link can carry it
    std::vector<TalentTable> talents;
    std::vector<VariableRule> variables;
    std::vector<std::string> locals;  // by slot; an action's parameter is "param.travel"
    std::vector<HitRule> hits;
    std::vector<SummonRule> summons;
    std::vector<StatusRule> statuses;
    std::vector<Modifier> modifiers;
    std::vector<Routine> routines;
    std::vector<TriggerRule> triggers;                                         // in order of type
    std::array<std::uint16_t, trigger_type_names.size() + 1> first_trigger{};  // of each type, and then the end
    std::vector<Effect> effects;
    bool is_move_set = false;  // see `as_move_set`
};

// A bit for each `TriggerType` that it listens to.
std::uint32_t trigger_types_of(const Definition& definition);

// `hit "oz"`, `run "wave"` or `particles`, for messages.
std::string effect_name(const Definition& definition, const Effect& effect);

// Offers the numbers of its hits, summons and statuses, under paths such as "hit.frostgnaw.damage".
void turn_definition_knobs(const KnobTurner& turner, Definition& definition);

}  // namespace campwatch
