#pragma once

#include <string>
#include <string_view>

#include "core/formats/json_cursor.hpp"
#include "core/model/scenario.hpp"

// Scenario files, as docs/scenarios.md describes them.
namespace campwatch {

inline constexpr std::string_view scenario_format = "campwatch-scenario";
inline constexpr int scenario_version = 1;

Result<Shared<Scenario>> read_scenario(std::string_view text);

// Text that reads back as the same scenario, with the kinds, curves and kits that it carries.
std::string write_scenario(const Scenario& scenario);

// The same over documents, for formats that hold a scenario.
Shared<Scenario> scenario_from(Cursor json);
Json scenario_json(const Scenario& scenario);

// The scenario's text carrying the kit too, in place of any other for that character.
Result<std::string> with_kit(std::string_view scenario_text, std::string_view kit_text);

}  // namespace campwatch
