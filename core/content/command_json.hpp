#pragma once

#include <string_view>

#include "core/json/json_values.hpp"
#include "core/model/command.hpp"
#include "core/model/known_tunables.hpp"

// A command is one member of an object, in scripts, replay files and links alike: "teleport": [0, -200].
namespace campwatch {

// Beside `Command`'s alternatives.
inline constexpr auto command_keys = std::to_array<std::string_view>(
    {"move", "sprint", "act", "switch", "target", "interact", "edit_team", "set_build", "strike", "tune", "teleport",
     "advance_clock", "set_clock", "set_world_level", "ghost", "driver", "rotation"});
static_assert(command_keys.size() == std::variant_size_v<Command>);

// The one member of `step` that is not its time. Its key is one of `command_keys`, or else `also_allowed`.
CursorEntry action_of(Cursor step, std::string_view time_key, std::string_view also_allowed = "");

// The command, checked against the scenario. The second is for one of many.
Command command_from(const CursorEntry& action, SpawnKeys& keys);
Command command_from(const CursorEntry& action, SpawnKeys& keys, KnownTunables& known);

void add_command(Json& step, const Command& command, const Scenario& scenario);

// Text, or a list of its lines.
std::string lines_from(Cursor json);
Json lines_json(std::string_view text);

}  // namespace campwatch
