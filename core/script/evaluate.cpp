#include "core/script/evaluate.hpp"

#include <algorithm>
#include <cmath>

#include "core/math/trig.hpp"

namespace campwatch {
namespace {

// Results are kept within this, so that no state can become infinite or not a number.
constexpr double largest_result = 1e12;

double roll(const Facts& facts) { return facts.rolls != nullptr ? draw_unit(*facts.rolls) : 0.5; }

// Twelve uniform rolls sum to a variance of 1, and need no logarithm.
double gaussian_roll(const Facts& facts) {
    constexpr int rolls = 12;
    double sum = -rolls / 2.0;
    for (int count = 0; count < rolls; ++count) {
        sum += roll(facts);
    }
    return sum;
}

// `element` is the one that the reaction reports: its trigger's, or the one swirled or crystallized.
bool involves(Reaction reaction, Element element, Element asked) {
    using enum Element;
    // By `Reaction`. Physical stands for the reported one.
    constexpr auto pairs = std::to_array<std::array<Element, 2>>(
        {{Physical, Physical}, {Pyro, Hydro},     {Pyro, Cryo},     {Pyro, Electro},   {Cryo, Electro},
         {Hydro, Electro},     {Hydro, Cryo},     {Cryo, Cryo},     {Anemo, Physical}, {Geo, Physical},
         {Dendro, Electro},    {Dendro, Electro}, {Dendro, Dendro}, {Dendro, Hydro},   {Dendro, Electro},
         {Dendro, Pyro},       {Dendro, Pyro},    {Hydro, Electro}, {Dendro, Hydro},   {Geo, Hydro},
         {Cryo, Electro}});
    static_assert(pairs.size() == reaction_names.size());
    const auto [first, second] = pairs[std::to_underlying(reaction)];
    return reaction != Reaction::None && (asked == first || asked == (second == Physical ? element : second));
}

double payload_value(const Term& term, const Payload& payload, const Scope& scope, Tick now) {
    const Hit* hit = payload.hit;
    switch (term.op) {
        case Op::Crit:
            return payload.crit;
        case Op::Killed:
            return payload.killed;
        case Op::Damage:
            return payload.damage;
        case Op::Amount:
            return payload.amount;
        case Op::Excess:
            return payload.excess;
        case Op::WeakPoint:
            return hit != nullptr && hit->weak_point;
        case Op::HitPoise:
            return hit != nullptr ? hit->poise_damage : 0.0;
        case Op::Cleared:
            return payload.cleared;
        case Op::HitAge:
            return hit != nullptr ? now - hit->made_at : 0;
        case Op::HitGauge:
            return hit != nullptr ? hit->gauge : 0.0;
        case Op::HitOffence:
            return hit != nullptr ? hit->offence.*hit_terms[term.index] : 0.0;
        case Op::HitStat:
            return hit != nullptr ? hit->offence.stat : 0.0;
        case Op::Involves:
            return involves(payload.reaction, scope.element, static_cast<Element>(term.index));
        case Op::IsHit:
            return hit != nullptr && hit->effect == hit_mark(scope.definition, term.index);
        case Op::IsHitType:
            return hit != nullptr && std::to_underlying(hit->source.type) == term.index;
        default:
            return std::to_underlying(payload.reaction) == term.index;
    }
}

// Any operand but a number, a local or a fact.
[[gnu::noinline]] double other_operand(const Facts& facts, const Term& term, const Invocation& invocation) {
    const Scope& scope = invocation.scope;
    switch (term.op) {
        case Op::Random:
            return roll(facts);
        case Op::Gauss:
            return gaussian_roll(facts);
        case Op::Round:
            return scope.round;
        case Op::Now:
            return facts.now;
        case Op::IsElement:
            return std::to_underlying(scope.element) == term.index;
        case Op::ElementNumber:
            return std::to_underlying(scope.element);
        case Op::OnEnemy:
            return scope.target.type == EntityType::Enemy;
        default:
            return invocation.payload != nullptr ? payload_value(term, *invocation.payload, scope, facts.now) : 0.0;
    }
}

double bounded(double value) { return std::min(largest_result, std::max(-largest_result, value)); }
double truth(bool holds) { return holds ? 1.0 : 0.0; }

// What a term leaves on top of the stack. `below` is the place after the values under `top`.
[[gnu::always_inline]] inline double run_term(const Facts& facts, const Term& term, const Invocation& invocation,
                                              double*& below, double top) {
    switch (term.op) {
        case Op::Number:
            *below++ = top;
            return bounded(term.number);
        case Op::Local:
            *below++ = top;
            return bounded(invocation.scope.locals[term.index]);
        case Op::Fact:
            *below++ = top;
            return bounded(facts.fact(term, invocation));
        case Op::Negate:
            return -top;
        case Op::Not:
            return truth(top == 0.0);
        case Op::Floor:
            return std::floor(top);
        case Op::Ceiling:
            return std::ceil(top);
        case Op::Absolute:
            return std::abs(top);
        case Op::SquareRoot:
            return std::sqrt(std::max(0.0, top));
        case Op::Add:
            return bounded(*--below + top);
        case Op::Subtract:
            return bounded(*--below - top);
        case Op::Multiply:
            return bounded(*--below * top);
        case Op::Divide:
            --below;
            return top == 0.0 ? 0.0 : bounded(*below / top);
        case Op::Less:
            return truth(*--below < top);
        case Op::AtMost:
            return truth(*--below <= top);
        case Op::Greater:
            return truth(*--below > top);
        case Op::AtLeast:
            return truth(*--below >= top);
        case Op::Equal:
            return truth(*--below == top);
        case Op::Unequal:
            return truth(*--below != top);
        case Op::And:
            return *--below != 0.0 ? truth(top != 0.0) : 0.0;
        case Op::Or:
            return *--below != 0.0 ? 1.0 : truth(top != 0.0);
        case Op::Modulo:
            --below;
            return top == 0.0 ? 0.0 : bounded(*below - (top * std::floor(*below / top)));
        case Op::Min:
            return std::min(*--below, top);
        case Op::Max:
            return std::max(*--below, top);
        case Op::Choose:
            below -= 2;
            return below[0] != 0.0 ? below[1] : top;
        default:
            *below++ = top;
            return bounded(other_operand(facts, term, invocation));
    }
}

}  // namespace

double evaluate_terms(const Facts& facts, std::span<const Term> expression, const Invocation& invocation) {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): a place is written before it is read
    std::array<double, most_expression_terms> stack;
    double* below = stack.data();
    double top = 0.0;
    for (const Term& term : expression) {
        top = run_term(facts, term, invocation, below, top);
    }
    return top;
}

Vec2 scatter_offset(const Scatter& by, Random& rolls) {
    if (by.most <= 0.0) {
        return {0.0, 0.0};
    }
    const Vec2 direction = direction_at(draw_between(rolls, 0.0, 360.0));
    return direction * (by.by_radius ? draw_between(rolls, by.least, by.most)
                                     : std::sqrt(draw_between(rolls, by.least * by.least, by.most * by.most)));
}

void assign_locals(const Facts& facts, const std::vector<Assignment>& locals, Invocation& invocation) {
    for (const Assignment& local : locals) {
        invocation.scope.locals[local.slot] = evaluate(facts, local.value, invocation);
    }
}

}  // namespace campwatch
