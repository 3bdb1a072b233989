#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/action.hpp"
#include "core/model/character_stats.hpp"
#include "core/model/constant.hpp"
#include "core/model/hit.hpp"
#include "core/model/kit_formula.hpp"

// What a character, a weapon's passive or a set bonus does, with every name resolved. docs/kits.md has the format.
namespace campwatch {

// Indices into `Kit::effects`.
using Effects = std::vector<std::uint16_t>;

// A table of numbers, and what picks one.
enum class Ranking : std::uint8_t { Attack, Skill, Burst, Refinement };
struct Parameter {
    std::string key;
    Ranking ranking = Ranking::Attack;
    std::vector<double> values;  // ranks past the end take the last
};

struct StatFormula {
    Stat stat = Stat::Hp;
    Formula amount;
};

// What a shape or a summon is placed on.
enum class Anchor : std::uint8_t { Player, Target, Summon };

struct HitRule {
    std::string key;
    Label label = no_label;
    HitType type = HitType::Normal;
    Shape shape;
    Anchor anchor = Anchor::Player;
    std::optional<double> range;  // a hit placed on a target any farther falls short
    double scatter_least = 0.0;   // metres from the anchor, in a random direction
    double scatter_most = 0.0;
    Element element = Element::Physical;
    bool absorbed = false;  // it takes the element that its summon absorbed, and is skipped without one
    double gauge = 0.0;
    IcdRule icd;
    bool blunt = false;
    bool pulls = false;
    bool swirls_summons = false;
    double poise = 0.0;
    std::uint8_t impulse = 0;
    Formula multiplier;
    double damage_factor = 1.0;  // for tuning
    Scaling scaling = Scaling::Atk;
    Formula crit_rate;  // added
    Effects on_hit;     // once, if it reaches an enemy
    Effects on_each;    // for every enemy that it reaches
};

enum class SummonLook : std::uint8_t { Hidden, Creature, Field, Orbit, Taunt, Wall, Pickup };
inline constexpr auto summon_look_names =
    std::to_array<std::string_view>({"hidden", "creature", "field", "orbit", "taunt", "wall", "pickup"});

struct SummonRule {
    std::string key;
    Label label = no_label;
    std::vector<std::string> aliases;
    SummonLook look = SummonLook::Hidden;
    Shape shape;  // its offset is where it is placed
    Anchor anchor = Anchor::Player;
    bool follows = false;
    bool snapshots = true;  // its hits use the stats that its owner had when it was summoned
    Tick appears = 0;
    Tick lasts = 0;
    std::int32_t limit = 1;  // one more replaces the oldest
    Formula hp;
    Effects timeline;
    Effects on_end;     // when its time or health runs out
    Effects on_struck;  // by a charged or aimed attack
};

// Who gets a status, a heal or energy. `Matching` is the members of the element that set the effect off.
enum class Who : std::uint8_t { Self, Active, Team, Others, Matching, Enemy };

// Follows `Weakness`.
enum class Weakens : std::uint8_t { Nothing, Resistance, Defence, Attack };

inline constexpr std::size_t most_status_lines = 4;

struct StatusRule {
    std::string key;
    Label label = no_label;
    std::vector<std::string> aliases;
    Who who = Who::Self;
    bool shown = true;
    Tick lasts = never;
    std::int32_t most_stacks = 1;
    std::vector<StatFormula> stats;  // read when it is put on
    bool infuses = false;
    std::optional<Element> element;  // infused, weakened, or of its shield; none: the one that set it off
    Weakens weakens = Weakens::Nothing;
    Formula weakens_by;
};

enum class Verb : std::uint8_t {
    Group,  // only runs `then`
    Hit,
    Summon,
    Dismiss,  // `subject` is a label
    Status,
    Consume,
    Extend,  // a status or summon by `subject` as a label
    Heal,
    Particles,
    Energy,
    Shorten,  // `subject` is an `ActionType`
    Aura,
    Absorb,
    Run,
    Boost,
    Drain,  // the burst's energy
};

enum class Pick : std::uint8_t { None, Primary, Nearest, Random, Each, Player };

struct Effect {
    Verb verb = Verb::Group;
    std::uint16_t subject = 0;  // an index into the kit's table for the verb
    // When.
    Tick at = 0;
    Formula delay;    // added to `at`
    Tick flight = 0;  // a hit lands this long after its stats are read
    Tick every = 0;
    std::int32_t times = 1;  // 0: for as long as its summon lasts
    bool cancellable = false;
    // Whether.
    Formula condition;
    Formula lockout;
    bool once_a_cast = false;
    // About what.
    std::optional<Label> from;  // a summon
    Pick pick = Pick::None;
    double range = 0.0;
    // How much.
    Formula amount;
    Formula lasts;
    Formula shield;
    Who who = Who::Active;
    std::optional<Element> element;
    std::vector<Element> priority;  // of an absorption
    Shape shape;                    // likewise
    std::vector<StatFormula> stats;
    Effects then;
    Effects otherwise;
};

struct ActionRule {
    std::string key;  // "attack.1", "skill", "skill.hold_1"
    ActionType type = ActionType::Attack;
    std::uint8_t step = 0;  // of a normal string, from 1
    std::uint8_t hold = 0;
    Tick held_for = 0;
    Formula condition;
    bool tossed = false;        // it is drawn at random from those whose condition holds
    bool needs_normal = false;  // see `Refusal::NeedsNormal`
    bool free = false;          // it neither needs nor starts the cooldown
    Formula skip;               // frames taken off its start
    Tick lead = 0;
    Tick length = 0;
    EnumArray<ActionType, Tick, action_names.size()> cancel;
    Formula stamina;
    Tick cooldown = 0;
    Tick cooldown_at = 0;
    Formula cooldown_factor;
    std::optional<double> stated_reach;
    std::optional<double> reach;  // infinite for hits placed on the target
    bool heals = false;
    bool shields = false;
    Effects timeline;
};

enum class Cue : std::uint8_t { Action, BeforeHit, Hit, Reaction, Particle, SwitchOut, Hurt };
inline constexpr auto cue_names =
    std::to_array<std::string_view>({"action", "before_hit", "hit", "reaction", "particle", "switch_out", "hurt"});

// Whose doing sets a trigger off.
enum class By : std::uint8_t { Self, Active, Anyone };

struct TriggerRule {
    Cue cue = Cue::Hit;
    By by = By::Self;
    std::uint32_t only = UINT32_MAX;  // a bit for each `ActionType`, `HitType` or `Reaction`
    Effects effects;
};

struct Routine {
    std::string key;
    Effects effects;
};

enum class KitType : std::uint8_t { Character, Weapon, SetBonus };

// How the pilot plays a character.
struct PilotHints {
    std::uint8_t skill_hold = 0;
    std::int32_t charge_after = 0;  // normal attacks before a charged or aimed one; 0: it uses none
    double field = 0.5;             // how much it wants to stay on the field, from 0 to 1
};

struct Kit {
    std::string key;  // as in "kit.kaeya.skill.cooldown"
    std::string name;
    KitType type = KitType::Character;
    PilotHints pilot;
    std::string source;  // the JSON of a kit that is not built in, so that a link can carry it
    double burst_cost = 0.0;
    std::int32_t skill_charges = 1;
    std::uint8_t string_length = 0;
    std::vector<Parameter> parameters;
    std::vector<StatFormula> stats;       // its owner always has these
    std::vector<StatFormula> team_stats;  // and the whole team these, while its owner stands
    std::vector<ActionRule> actions;
    std::vector<HitRule> hits;
    std::vector<SummonRule> summons;
    std::vector<StatusRule> statuses;
    std::vector<Routine> routines;
    std::vector<TriggerRule> triggers;
    std::vector<Effect> effects;
};

// Works out each action's `reach`, `heals` and `shields` from its effects.
void survey_actions(Kit& kit);

// Every "kit.<key>.…" constant of a kit, with the kit's own values as defaults.
std::vector<Tunable> kit_tunables(const Kit& kit);

// Sets one of those.
void tune_kit(Kit& kit, std::string_view key, double value);

}  // namespace campwatch
