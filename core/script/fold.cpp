#include "core/script/fold.hpp"

#include <algorithm>

#include "core/math/small_list.hpp"

namespace campwatch {
namespace {

using Operands = SmallList<std::span<const Term>, 3>;

std::size_t operand_count(Op op) { return op < Op::Negate ? 0 : op < Op::Add ? 1 : op < Op::Choose ? 2 : 3; }

// Whether one operand is a number that settles the result, whatever the other is.
std::optional<double> forced_result(Op op, const Operands& operands) {
    const auto is_true = [](std::span<const Term> operand) { return is_number(operand) && !is_zero(operand); };
    if ((op == Op::And || op == Op::Multiply) && std::ranges::any_of(operands, is_zero)) {
        return 0.0;
    }
    return op == Op::Or && std::ranges::any_of(operands, is_true) ? std::optional(1.0) : std::nullopt;
}

}  // namespace

void fold(const Facts& facts, std::span<const Term> formula, const Invocation& invocation,
          bool (*settled)(const Term& term, const Definition& definition), const Definition& definition,
          std::vector<Term>& out) {
    if (std::ranges::any_of(formula, [](const Term& term) { return term.op == Op::Random || term.op == Op::Gauss; })) {
        out.insert(out.end(), formula.begin(), formula.end());
        return;
    }
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): a place is written before it is read
    std::array<std::size_t, most_expression_terms + 1> starts;  // in `out`, of each value on the stack
    std::size_t depth = 0;
    for (const Term& term : formula) {
        starts[depth] = out.size();
        out.push_back(term);
        const std::size_t first = depth - operand_count(term.op);
        Operands operands;
        for (std::size_t place = first; place < depth; ++place) {
            operands.push_back(std::span(out).subspan(starts[place], starts[place + 1] - starts[place]));
        }
        depth = first + 1;

        const std::span<Term> whole = std::span(out).subspan(starts[first]);
        const bool known = operands.empty() ? term.op == Op::Fact && settled(term, definition)
                                            : std::ranges::all_of(operands, is_number);
        if (const auto number = known ? evaluate_terms(facts, whole, invocation) : forced_result(term.op, operands)) {
            whole[0] = {.number = *number};
            out.resize(starts[first] + 1);
        } else if (term.op == Op::Choose && is_number(operands[0])) {
            const std::span<const Term> chosen = operands[is_zero(operands[0]) ? 2 : 1];
            std::ranges::copy(chosen, whole.begin());
            out.resize(starts[first] + chosen.size());
        }
    }
}

}  // namespace campwatch
