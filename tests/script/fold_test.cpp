#include "core/script/fold.hpp"

#include <catch2/catch_test_macros.hpp>
#include <cmath>

namespace campwatch {
namespace {

// A fact is worth its index, and energy also that many times `energy`.
class Numbers final : public Facts {
public:
    explicit Numbers(double energy) : Facts(0, nullptr), energy_(energy) {}

    [[nodiscard]] double fact(const Term& term, const Invocation& /*invocation*/) const override {
        return term.index * (term.fact == Fact::Energy ? energy_ : 1.0);
    }

private:
    double energy_;
};

Expression folded(const Expression& formula) {
    Expression out;
    fold(
        Numbers(99.0), formula, {}, [](const Term& term, const Definition&) { return term.fact == Fact::Level; }, {},
        out);
    return out;
}

void add_random_formula(Expression& formula, Random& rolls, int depth) {
    if (depth == 0 || draw_chance(rolls, 0.2)) {
        formula.push_back({.op = draw_chance(rolls, 0.3) ? Op::Number : Op::Fact,
                           .fact = draw_chance(rolls, 0.5) ? Fact::Level : Fact::Energy,
                           .index = draw_index(rolls, 3),
                           .number = draw_index(rolls, 3) - 1.0});
        return;
    }
    constexpr std::uint32_t first = std::to_underlying(Op::Negate);
    const auto op = static_cast<Op>(first + draw_index(rolls, std::to_underlying(Op::Choose) + 1 - first));
    for (int operands = op < Op::Add ? 1 : op < Op::Choose ? 2 : 3; operands > 0; --operands) {
        add_random_formula(formula, rolls, depth - 1);
    }
    formula.push_back({.op = op});
}

TEST_CASE("a folded formula gives what the whole one does") {
    Random rolls = random_stream(1, "formulas");
    for (int trial = 0; trial < 2000; ++trial) {
        Expression formula;
        add_random_formula(formula, rolls, 4);
        const Numbers facts(draw_index(rolls, 5) - 2.0);
        CAPTURE(trial);
        REQUIRE(evaluate(facts, folded(formula), {}) == evaluate(facts, formula, {}));
    }
}

TEST_CASE("what a settled fact rules out is folded away") {
    const Term none{.op = Op::Fact, .fact = Fact::Level};
    const Term energy{.op = Op::Fact, .fact = Fact::Energy, .index = 1};
    CHECK(is_zero(folded({energy, none, {.op = Op::And}})));
    CHECK(folded({none, {.number = 7.0}, energy, {.op = Op::Choose}}) == Expression{energy});
}

TEST_CASE("a roll is never folded away, since later rolls follow from it") {
    const Expression formula{{.op = Op::Random}, {.op = Op::Fact, .fact = Fact::Level}, {.op = Op::And}};
    CHECK(folded(formula) == formula);
}

TEST_CASE("frames are rounded half away from zero") {
    for (const double half : {0.5, 1.5, 2.5, 1000.5, -0.5, -2.5}) {
        for (const double frames : {std::nextafter(half, 0.0), half, std::nextafter(half, 2.0 * half)}) {
            CHECK(whole_ticks(frames) == std::lround(frames));
        }
    }
}

}  // namespace
}  // namespace campwatch
