#include "core/imports/import_arithmetic.hpp"

#include <cmath>

#include "core/drivers/rotation_state.hpp"

namespace campwatch {
namespace {

using rotation::Value;

Value read_sum(TokenReader& tokens, std::size_t depth);

Value read_factor(TokenReader& tokens, std::size_t depth) {
    constexpr std::size_t deepest = 64;
    if (depth > deepest) {
        tokens.fail(tokens.peek(), "this is nested deeper than the limit of " + std::to_string(deepest));
        return {};
    }
    if (tokens.accept("-")) {
        const Value value = read_factor(tokens, depth + 1);
        return {-value.number, value.whole};
    }
    if (tokens.accept("(")) {
        const Value value = read_sum(tokens, depth + 1);
        tokens.expect(")");
        return value;
    }
    if (tokens.accept("true") || tokens.accept("false")) {
        return rotation::truth(tokens.previous().text == "true");
    }
    const Token& number = tokens.expect(TokenType::Number, "a number");
    return {number.number, !number.text.contains('.')};
}

Value read_product(TokenReader& tokens, std::size_t depth) {
    Value product = read_factor(tokens, depth);
    while (tokens.sees("*") || tokens.sees("/")) {
        const Token& sign = tokens.take();
        const Value other = read_factor(tokens, depth);
        product.whole = product.whole && other.whole;
        if (sign.text == "*") {
            product.number *= other.number;
        } else if (other.number == 0.0) {
            tokens.fail(sign, "division by zero");
        } else {
            product.number = product.whole ? std::trunc(product.number / other.number) : product.number / other.number;
        }
    }
    return product;
}

Value read_sum(TokenReader& tokens, std::size_t depth) {
    Value sum = read_product(tokens, depth);
    while ((tokens.sees("+") || tokens.sees("-")) && starts_arithmetic(tokens.peek(1))) {
        const double sign = tokens.take().text == "+" ? 1.0 : -1.0;
        const Value other = read_product(tokens, depth);
        sum = {sum.number + (sign * other.number), sum.whole && other.whole};
    }
    return sum;
}

}  // namespace

bool starts_arithmetic(const Token& token) {
    return token.type == TokenType::Number || token.text == "-" || token.text == "(";
}

double read_arithmetic(TokenReader& tokens) {
    const double number = read_sum(tokens, 0).number;
    if (!std::isfinite(number)) {
        tokens.fail(tokens.previous(), "this number is too large");
        return 0.0;
    }
    return number;
}

}  // namespace campwatch
