#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "core/compare/matchup.hpp"
#include "core/content/edition.hpp"
#include "core/lab/sweep.hpp"

// What a sweep's and a comparison's settings mean, on the command line and in JavaScript alike.
namespace campwatch {

// The sweep that a link holds, or else one point of its start.
Result<Sweep> usual_sweep(const Replay& replay);

// For choosing those of a link again, since other choices have other moves.
std::vector<std::string> chosen_metric_names(const Sweep& sweep);

// A gcsim config becomes a scenario. Any other text stays as it is.
Result<std::string> team_as_input(std::string_view text, const Edition& edition);

// Among inputs. One that cannot be opened does not count.
std::int32_t newest_edition(std::initializer_list<std::string_view> inputs);

// A save's progress is dropped, since it holds a World Level of its own.
Start at_world_level(Start start, std::int32_t level);

// A link to a comparison carries its own teams and camps, so few settings may go with it. `option` has no dashes.
bool goes_with_linked_matchup(std::string_view option);

// `teams` come from `on_training_targets`. Without a `world_level`, camps that are built in take the one that suits the
// first team, and any others keep their own.
Matchup matchup_from(const Start& camps, bool built_in, std::vector<Shared<Scenario>> teams, std::uint64_t seed,
                     std::optional<std::int32_t> world_level);

}  // namespace campwatch
