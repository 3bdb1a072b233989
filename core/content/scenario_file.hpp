#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/json/json_cursor.hpp"
#include "core/model/scenario.hpp"

// Scenario files, as docs/scenarios.md describes them.
namespace campwatch {

struct Edition;

inline constexpr std::string_view scenario_format = "campwatch-scenario";
inline constexpr int scenario_version = 2;

Result<Shared<Scenario>> read_scenario(std::string_view text);

// Text that reads back as the same scenario, with the kinds, curves and kits that it carries.
std::string write_scenario(const Scenario& scenario);

// The same over documents. Text in place of a document is a built-in scenario's name.
Shared<Scenario> scenario_from(Cursor json);
Shared<Scenario> scenario_from(Cursor json, const Edition& edition);
Json scenario_json(const Scenario& scenario);

// Whether it says "version": 1 and names no edition, and so plays in edition 1.
bool implies_edition_1(Cursor document);

// The edition that a scenario document plays in.
Shared<Edition> edition_of_scenario(Cursor document);

// The start of a scenario document that plays in this edition: its format, version and, if need be, edition.
Json scenario_heading(std::int32_t edition);

// The document with the keys that it takes from the scenario it is "based_on".
Json expanded_scenario(Cursor json);

// The shortest that reads back the same in the scenario's own edition, for the formats that hold one: a built-in
// scenario's name, what differs from one, or the document that it was read from.
Json short_scenario_json(const Scenario& scenario, const Edition& edition);

// The scenario's text carrying the kit too, in place of any other for that character.
Result<std::string> with_kit(std::string_view scenario_text, std::string_view kit_text);

}  // namespace campwatch
