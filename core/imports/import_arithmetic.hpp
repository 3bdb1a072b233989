#pragma once

#include "core/drivers/tokens.hpp"

// The arithmetic in a config's settings, such as `atk%=0.0496*(2+4)`.
namespace campwatch {

bool starts_arithmetic(const Token& token);

// It stops at the `+` of `+params`. Whole numbers divide without a remainder, as in a rotation.
double read_arithmetic(TokenReader& tokens);

}  // namespace campwatch
