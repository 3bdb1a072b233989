#include "core/json/json_values.hpp"
#include "core/model/limits.hpp"
#include "tests/formats/helpers.hpp"

namespace campwatch::test {

TEST_CASE("a byte-order mark, CRLF and comments change nothing") {
    CHECK(accepted(parse_json("\xEF\xBB\xBF// first\r\n{\"a\": /* one */ 1,\r\n \"b\": [true, null]}\r\n")) ==
          accepted(parse_json(R"({"a":1,"b":[true,null]})")));
}

TEST_CASE("a syntax error gives its line, and its column in characters") {
    CHECK(refusal(parse_json("{\n \"丘丘\": [1, 2,]\n}")) ==
          "line 2, column 14: a trailing comma before ']'; remove it");
    CHECK(refusal(parse_json("\xEF\xBB\xBF{\"a\" 1}")).starts_with("line 1, column 6: not valid JSON"));
    CHECK_THAT(refusal(parse_json("{\"a\": [1,\n")), ContainsSubstring("end of input"));
    CHECK_THAT(refusal(parse_json("{\"a\": \"caf\xE9\"}")), ContainsSubstring("save the file as UTF-8"));
    CHECK_THAT(refusal(parse_json("[1e999]")), ContainsSubstring("finite"));
    CHECK_THAT(refusal(parse_json("{'a': NaN}")), ContainsSubstring("straight double quotes"));
    CHECK_THAT(refusal(parse_json("```json\n{}\n```")), ContainsSubstring("remove the Markdown fence lines"));
    CHECK_THAT(refusal(parse_json("{}\n```")), ContainsSubstring("remove the Markdown fence lines"));
    CHECK_FALSE(parse_json("{} {}"));
    CHECK_FALSE(parse_json(std::string_view("{}\0{}", 5)));
}

TEST_CASE("a repeated key is refused with its place") {
    CHECK(refusal(parse_json(R"({"camps": [{}, {"id": 1, "x": 2, "id": 3}]})")) ==
          R"(camps[1]: the key "id" is given twice; keep one of them)");
}

TEST_CASE("a document may nest 64 deep and no deeper") {
    const auto nested = [](std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
    CHECK(parse_json(nested(64)));
    CHECK_THAT(refusal(parse_json(nested(65))), ContainsSubstring("limit of 64"));
    CHECK_THAT(refusal(parse_json(nested(1'000'000))), ContainsSubstring("limit of 64"));
}

TEST_CASE("written text reads back as the same value in either layout") {
    const Json value = Json::object({{"text", "a \"b\"\n\\ 丘"},
                                     {"numbers", Json::Array{0.1, -3, 1e-9, 0x1p53, 1e300, 1.0 / 3.0}},
                                     {"long", json_array(std::vector<Vec2>(40, {1.5, -2.25}))},
                                     {"empty", Json::object()},
                                     {"flags", Json::Array{true, Json()}}});
    CHECK(accepted(parse_json(json_text(value))) == value);
    CHECK(accepted(parse_json(json_text(value, Layout::Pretty))) == value);
    CHECK(json_text(Json::object({{"a", Json::Array{1, 2.5}}}), Layout::Pretty) == "{\n  \"a\": [1, 2.5]\n}\n");
}

TEST_CASE("texts that are alike, or come again, are each written as themselves") {
    const Json texts = Json::Array{"", "ab", "ac", "ab", "a\"", "a\"", "", "a\xFF", "a\xFF"};
    CHECK(json_text(texts) == "[\"\",\"ab\",\"ac\",\"ab\",\"a\\\"\",\"a\\\"\",\"\",\"a\uFFFD\",\"a\uFFFD\"]");
}

TEST_CASE("an object is made from a list of members as from braces") {
    const JsonMember member{"level", 5};
    const std::initializer_list<JsonMember> members{member, {"id", "fire"}};
    CHECK(json_text(Json::object(members)) == R"({"level":5,"id":"fire"})");
    CHECK(Json::object({member, {"id", "fire"}}) == Json::object({{.key = "level", .value = 5}, {"id", "fire"}}));
    CHECK(Json::object({}) == Json::object());
}

TEST_CASE("a clock is read as ISO 8601 writes it") {
    const auto read = [](const std::string& text) { return read_json("\"" + text + "\"", clock_from); };
    // 2026-01-01T00:00:00Z is 20,454 days after the epoch.
    constexpr std::int64_t new_year = std::int64_t{20'454} * 86'400;
    CHECK(accepted(read("2026-01-01T12:00:00+01:00")).unix_seconds == new_year + 39'600);
    CHECK(accepted(read("2026-01-01T00:00:00.250Z")).unix_seconds == new_year);
    CHECK(accepted(read("2026-01-01 00:01")).unix_seconds == new_year + 60);
    CHECK(accepted(read("2026-01-01T00:00-0330")).utc_offset_seconds == -12'600);
    CHECK(clock_text(accepted(read("2024-02-29T23:59:59-03:30"))) == "2024-02-29T23:59:59-03:30");
    CHECK_THAT(refusal(read("1969-12-31T23:59:59Z")), ContainsSubstring("1970 to 9999"));
    for (const char* bad :
         {"2026-02-29T00:00:00Z", "01/02/2026", "2026-01-01T24:00:00Z", "2026-01-01T12:00:00 CET", ""}) {
        CHECK_THAT(refusal(read(bad)), ContainsSubstring("written like"));
    }
}

}  // namespace campwatch::test
