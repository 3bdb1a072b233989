#include "web/bodies/statements.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "core/json/json_cursor.hpp"

namespace campwatch::web::bodies {

void Statement::trim() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" ,\r"), rest_.size()));
    rest_ = rest_.substr(0, rest_.find_last_not_of(" \r") + 1);
}

bool Statement::at_number() const { return !done() && std::string_view("-.0123456789").contains(rest_.front()); }

void Statement::fail(const std::string& cause) const {
    throw BadInput{failure(std::string(block_) + ": \"" + std::string(whole_) + "\"", cause).error()};
}

std::string_view Statement::word() {
    if (done()) {
        fail("it ends too soon");
    }
    const std::string_view found = rest_.substr(0, rest_.find_first_of(" ,"));
    rest_.remove_prefix(found.size());
    trim();
    return found;
}

bool Statement::take(std::string_view wanted) {
    return !done() && rest_.substr(0, rest_.find_first_of(" ,")) == wanted && !word().empty();
}

std::size_t Statement::one_of(std::span<const std::string_view> names) {
    const std::string_view name = word();
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        fail("unknown word " + std::string(name));
    }
    return static_cast<std::size_t>(found - names.begin());
}

float Statement::number() {
    constexpr double largest_number = 10'000.0;
    const std::string_view digits = word();
    char* end = nullptr;
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): a separator or the text's zero byte stops it.
    const double value = std::strtod(digits.data(), &end);
    if (end != std::to_address(digits.end())) {
        fail("expected a number, not " + std::string(digits));
    }
    // Written so as to refuse "nan" too.
    if (!(std::abs(value) <= largest_number)) {
        fail("a number is at most 10,000 either way, not " + std::string(digits));
    }
    return static_cast<float>(value);
}

glm::vec3 Statement::point() { return glm::vec3{number(), number(), number()}; }
glm::vec3 Statement::numbers() { return glm::vec3{number_or(0.0F), number_or(0.0F), number_or(0.0F)}; }

glm::vec3 Statement::sizes() {
    const float first = number();
    return at_number() ? glm::vec3{first, number(), number()} : glm::vec3(first);
}

void Statement::finish() const {
    if (!done()) {
        fail("did not expect " + std::string(rest_));
    }
}

std::vector<Block> blocks_of(const std::string& text) {
    constexpr auto sorts = std::to_array<std::string_view>({"body", "figure", "kinds", "piece", "clips", "words"});
    std::vector<Block> blocks;
    for (std::string_view left = text; !left.empty();) {
        const std::size_t end = std::min(left.find_first_of(left.front() == '#' ? "\n" : "\n;#"), left.size());
        Statement statement(left.substr(0, left.front() == '#' ? 0 : end), blocks.empty() ? "" : blocks.back().name);
        left.remove_prefix(end < left.size() && left[end] != '#' ? end + 1 : end);
        if (statement.done()) {
            continue;
        }
        if (std::ranges::contains(sorts, Statement(statement).word())) {
            Block& block = blocks.emplace_back(statement.word());
            block.name = block.sort == "body" ? statement.word() : statement.rest();
            block.title = block.sort == "body" ? statement.rest() : "";
        } else if (blocks.empty()) {
            statement.fail("expected a heading, such as body or piece");
        } else {
            blocks.back().statements.push_back(statement);
        }
    }
    return blocks;
}

}  // namespace campwatch::web::bodies
