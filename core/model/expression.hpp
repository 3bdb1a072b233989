#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace campwatch {

// One instruction of an expression. Those before `Negate` push a value; the rest replace their operands with the
// result.
enum class Op : std::uint8_t {
    Number,
    Local,  // `index` is its slot
    Fact,
    Random,
    Gauss,
    Round,
    Now,
    IsElement,  // `index` is an `Element`
    OnEnemy,
    ElementNumber,
    // Of whatever set a trigger off.
    Crit,
    Killed,
    Damage,
    Amount,
    Excess,
    WeakPoint,
    HitPoise,
    IsHit,      // `index` into `Definition::hits`
    IsHitType,  // `index` is a `HitType`
    Cleared,
    HitAge,
    HitGauge,
    HitOffence,  // `index` is into `hit_terms`
    HitStat,
    Involves,    // `index` is an `Element`
    IsReaction,  // `index` is a `Reaction`
    // From one value.
    Negate,
    Not,
    Floor,
    Ceiling,
    Absolute,
    SquareRoot,
    // From two.
    Add,
    Subtract,
    Multiply,
    Divide,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
    Modulo,
    Min,
    Max,
    // From three.
    Choose,
};

// What an expression can ask of the fight. The side that runs the script answers.
enum class Fact : std::uint8_t {
    Talent,    // `index` into `Definition::talents`
    Variable,  // `index` into `Definition::variables`
    // These are about the actor that `Whose` names.
    Stat,       // `index` is a `Stat`
    PlainStat,  // likewise, without the bonuses that are computed from other stats
    Level,
    Ascension,
    Constellation,
    OnField,
    IsOwner,
    HpShare,
    Health,
    Energy,
    BurstCost,
    SkillCooldown,
    BurstCooldown,
    Hexerei,
    HasElement,  // `index` is an `Element`
    Wields,      // `index` is a `WeaponType`
    Bond,
    Slot,
    OwnElement,
    Infusion,
    SkillCharges,
    HasTrait,        // `index` is a `Trait`
    HasBody,         // `index` is a `BodyType`
    SharedVariable,  // `index` is its `VariableRule::id`
    AppliedGauge,    // `index` is an `Aura`
    HailsFrom,       // `index` is a `Homeland`
    Affected,        // `index` is an `Aura`
    Stacks,          // `index` is a `StatusId`
    BoostStacks,     // likewise: those that the owner gave, and that count for this tick's hits
    TicksLeft,       // likewise
    // About the team.
    SameElement,
    OtherElement,
    TeamElement,  // `index` is an `Element`
    TeamHexerei,
    TeamTrait,  // `index` is a `Trait`
    Stamina,
    Shielded,
    ShieldHp,  // `index` is a `StatusId`
    Moving,
    // About the running action.
    Combo,
    Frame,
    Lead,
    SecondLead,
    Step,
    Hold,
    Manual,
    EndsString,
    Airborne,
    During,  // `index` is an `ActionType`
    After,   // likewise
    // About places, summons and enemies.
    Distance,
    SummonCount,  // `index` is a `StatusId`
    Absorbed,
    Present,
    Constructs,
    Inside,  // `index` is a `StatusId`
    HitTag,  // likewise
    Selected,
    TargetStacks,  // `index` is a `StatusId`
    TargetAura,    // `index` is an `Aura`
    TargetHpShare,
    TargetTicksLeft,  // `index` is a `StatusId`
    TargetInside,     // likewise
    TargetRadius,
    TargetIsPrimary,
    TargetStaggered,
    EnemiesNear,    // within `number` metres
    TargetNamed,    // `index` is the `shared_status_id` of a word in its kind's name
    MarkedEnemies,  // `index` is a `StatusId`
    // Only an enemy has these. `index` is into its move set's table.
    InStance,
    InMove,
    AfterMove,
    MinionCount,
    ShieldGauge,
    OwnAura,  // `index` is an `Aura`
    AllyHpShare,
    TargetShielded,
    TargetAiling,  // `index` is a `StatusId`
};

// `Actor` set the trigger off. `Member` is the one that an effect was picked for, or that a modifier is judged for.
// The last four are the deployed team's places. Every fact about an empty one is 0.
enum class Whose : std::uint8_t { Owner, Active, Actor, Member, First, Second, Third, Fourth };

struct Term {
    Op op = Op::Number;
    Fact fact = Fact::Talent;
    Whose whose = Whose::Owner;
    std::uint32_t index = 0;
    double number = 0.0;

    bool operator==(const Term&) const = default;
};

// An amount or a condition, compiled to postfix order. Zero is false. An empty one was left out.
using Expression = std::vector<Term>;

inline constexpr std::size_t most_expression_terms = 160;

}  // namespace campwatch
