#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/lab/sweep.hpp"

// Axes over things that are not numbers. Each choice turns a start into another, and docs/lab.md says how.
namespace campwatch {

// In the order in which two of them are applied, so that a weapon goes to a team that is already in its chamber.
enum class ChoiceType : std::uint8_t { Chamber, Team, Kind, Weapon, Set };
inline constexpr auto choice_type_names = std::to_array<std::string_view>({"chamber", "team", "kind", "weapon", "set"});

// Of "chamber", "team", "kind", "kind.WHO", "weapon.CHARACTER" or "set.CHARACTER". None for a constant's key.
std::optional<ChoiceType> choice_type_of(std::string_view key);

// Whether an axis changes who plays or where, and so could change the driver and the time limit.
inline bool changes_team_or_chamber(const Axis& axis) {
    return choice_type_of(axis.key).value_or(ChoiceType::Set) <= ChoiceType::Team;
}

// "xiangling" of "weapon.xiangling". Empty if the key has no such part.
std::string_view subject_of_choices(std::string_view key);

// Refuses a list that is empty or repeats itself. It looks nothing up.
Result<void> check_choice_list(const Axis& axis);

// The names in an axis of teams or chambers that could be scenarios, and so files.
std::vector<std::string> possible_file_names(const Axis& axis);

// Puts what the axis needs of such a file into it, so that its link needs no file.
Result<void> carry_scenario(Axis& axis, const std::string& name, const Start& start);

// `start` with one of the axis's choices made. It keeps its seed, and the constants that were set over its scenario's.
// `home` is the sweep's own start, whose party's teams can be named. In the page, the error may say that a file has yet
// to arrive.
Result<Start> with_choice(const Start& start, const Axis& axis, std::uint32_t step, const Start& home);

// What a batch's choices bring that is guessed or not modelled, each once.
std::vector<std::string> guesses_of_choices(const Batch& batch);

}  // namespace campwatch
