#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace campwatch {

// A name as it is compared: ASCII letters in lower case, without spaces or punctuation.
std::string fold_name(std::string_view name);

// Whether two names fold to the same.
bool same_name(std::string_view a, std::string_view b);

std::optional<std::size_t> find_name(std::span<const std::string_view> names, std::string_view name);

// `no kind "Figther"; did you mean "Fighter"?`, with the suggestion only when one is close.
std::string unknown_name(std::string_view what, std::string_view name, std::span<const std::string_view> known);

// A number as people write it: "12", "0.8", "1446.8535". At most `decimals` places, and no trailing zeros.
std::string number_text(double value, int decimals = 4);

}  // namespace campwatch
