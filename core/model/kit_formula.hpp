#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace campwatch {

// One step of a formula. Those before `Negate` push a value; the rest replace their operands with the result.
enum class FormulaOp : std::uint8_t {
    Number,
    Parameter,  // `index` into `Kit::parameters`
    OwnStat,    // `index` is a `Stat`
    Ascension,
    OnField,
    ActiveHpShare,
    SkillCooldown,
    Moving,
    Distance,
    Random,
    Round,
    Combo,
    Frame,
    Lead,
    Step,
    Hold,
    During,  // `index` is an `ActionType`
    After,
    SameElement,
    OtherElement,
    Stacks,  // `index` is a `Label`
    ActorStacks,
    TargetStacks,
    SummonCount,
    TicksLeft,
    TargetAura,  // `index` is an `Aura`
    IsElement,   // `index` is an `Element`
    Selected,
    Crit,
    Killed,
    Damage,
    Negate,
    Not,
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
    Min,
    Max,
};

struct FormulaTerm {
    FormulaOp op = FormulaOp::Number;
    std::uint16_t index = 0;
    double number = 0.0;
};

// An amount or a condition of a kit, in postfix order. Zero is false. An empty one was left out.
using Formula = std::vector<FormulaTerm>;

inline constexpr std::size_t most_formula_terms = 64;

}  // namespace campwatch
