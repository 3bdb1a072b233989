#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/content/builtin.hpp"
#include "core/content/lint_file.hpp"
#include "core/content/scenario_file.hpp"

// Definitions whose few bytes would take the stack, the memory or a slot that is not there.
namespace campwatch {
namespace {

using Catch::Matchers::ContainsSubstring;

// `before`, a number and `after`, for each number from 0.
std::string numbered(int count, const std::string& before, const std::string& after) {
    std::string text;
    for (int number = 0; number < count; ++number) {
        text.append(number == 0 ? "" : ",").append(before).append(std::to_string(number)).append(after);
    }
    return text;
}

std::string refusal_of_file(const std::string& text) {
    const auto read = lint_definition_file(text, *builtin_catalog());
    return read ? "" : message_of(read.error());
}

std::string refusal_of_effects(const std::string& effects) {
    return refusal_of_file(R"({"version":2,"character":"Kaeya","attack":{"cancel":{"else":9},"do":[)" + effects +
                           "]}}");
}

}  // namespace

TEST_CASE("a name in a formula cannot have prefixes without end") {
    std::string name = "level";
    CHECK(refusal_of_effects(R"({"energy":"active.member.)" + name + "\"}").empty());
    while (name.size() < 1'000'000) {
        name = "active." + name.substr(0, name.size() - std::string_view("level").size()) + name;
    }
    CHECK_THAT(refusal_of_effects(R"({"energy":")" + name + "\"}"),
               ContainsSubstring("attack.do[0].energy") && ContainsSubstring("at most 16 dots"));
}

TEST_CASE("a local of a bare pick counts toward the limit") {
    const auto after = [](int locals) {
        return refusal_of_effects(R"({"energy":1,"let":{)" + numbered(locals, "\"x", "\":1") +
                                  R"(}},{"pick":"nearest","let":{"more":1}})");
    };
    CHECK(after(13).empty());
    CHECK_THAT(after(14), ContainsSubstring("attack.do[1].let.more") && ContainsSubstring("at most 14 names"));
}

TEST_CASE("\"like\" cannot multiply a definition without bound") {
    const auto copies = [](int count, const std::string& move_set) {
        const auto read = read_scenario(
            R"({"camps":[],"kinds":[{"id":9001,"name":"Ogre King","like":"Hilichurl","move_set":)" + move_set + "}," +
            numbered(count, R"({"like":"Hilichurl","move_set":{"like":9001},"id":800)", "}") + "]}");
        return read ? "" : message_of(read.error());
    };
    const std::string busy = R"({"routines":{"mend":[{"heal":1,"at":[)" + numbered(4000, "", "") + "]}]}}";
    CHECK(copies(11, busy).empty());
    CHECK_THAT(copies(1000, busy), ContainsSubstring("kinds[12].move_set") && ContainsSubstring("50,000 effects"));
    CHECK_THAT(copies(1000, R"({"notes":[")" + std::string(1'000'000, 'x') + "\"]}"),
               ContainsSubstring("kinds[8].move_set") && ContainsSubstring("8 MiB"));

    const auto gear = [](int count) {
        return refusal_of_file(R"({"format":"campwatch-gear","version":2,"gear":[{"name":"First"},)" +
                               numbered(count - 1, R"({"like":"First","name":"Copy )", "\"}") + "]}");
    };
    CHECK(gear(129).empty());
    CHECK_THAT(gear(130), ContainsSubstring("gear[129]: at most 128 of a file's entries can be like another"));
    CHECK(refusal_of_file(R"({"format":"campwatch-gear","version":1,"gear":[)" +
                          numbered(300, R"({"name":"Own )", "\"}") + "]}")
              .empty());
}

}  // namespace campwatch
