#include <catch2/catch_test_macros.hpp>
#include <string>
#include <vector>

#include "core/model/names.hpp"
#include "core/model/number_format.hpp"
#include "core/model/utf8.hpp"

using namespace campwatch;

TEST_CASE("a number is written with its places, groups and sign") {
    const auto text = [](double value, NumberFormat format) { return std::string(format_number(value, format)); };
    CHECK(text(0.8, {.decimals = 2}) == "0.80");
    CHECK(text(0.8, {.decimals = 2, .trimmed = true}) == "0.8");
    CHECK(text(100.0, {.decimals = 2, .trimmed = true}) == "100");
    CHECK(text(100.0, {.trimmed = true}) == "100");
    CHECK(text(-123456.78, {.decimals = 1, .grouped = true}) == "-123,456.8");
    CHECK(text(-0.004, {.decimals = 2}) == "0.00");
    CHECK(text(1.5e20, {.trimmed = true, .grouped = true}) == "1.5e+20");
    CHECK(text(-1e300, {.grouped = true, .exponent_digits = 0}).starts_with("-10,000,"));
}

TEST_CASE("UTF-8 text is stepped through by whole characters") {
    constexpr std::string_view text = "aé胡🔥";  // of 1, 2, 3 and 4 bytes
    CHECK(count_characters(text) == 4);
    CHECK(skip_characters(text, 1, 2) == 6);
    CHECK(skip_characters(text, 0, 9) == text.size());
    CHECK(first_bytes(text, 5) == "aé");
    CHECK(first_bytes(text, 10) == text);
}

TEST_CASE("the search for a near name gives up among very many long ones") {
    const std::string far(120, 'a');
    const std::string near(120, 'b');
    const std::string asked = std::string(119, 'b') + "c";
    std::vector<std::string_view> known(1000, far);
    known.emplace_back(near);
    CHECK(unknown_name("enemy", asked, known).ends_with(near + "\"?"));
    known.insert(known.begin(), 200'000, far);
    CHECK(unknown_name("enemy", asked, known) == "no enemy \"" + asked + "\"");
}
