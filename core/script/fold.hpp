#pragma once

#include <span>
#include <vector>

#include "core/script/evaluate.hpp"

namespace campwatch {

// Appends to `out` what is left of a formula once the facts that are `settled` have been put in and worked through.
// What cannot change the result is dropped. A formula that draws a roll is kept whole, since the draw must be made.
void fold(const Facts& facts, std::span<const Term> formula, const Invocation& invocation,
          bool (*settled)(const Term& term, const Definition& definition), const Definition& definition,
          std::vector<Term>& out);

inline bool is_number(std::span<const Term> formula) { return formula.size() == 1 && formula[0].op == Op::Number; }
inline bool is_zero(std::span<const Term> formula) { return is_number(formula) && formula[0].number == 0.0; }

}  // namespace campwatch
