#pragma once

#include <initializer_list>
#include <optional>
#include <vector>

#include "cli/subcommand.hpp"
#include "core/content/edition.hpp"
#include "core/saves/input.hpp"

// INPUT, and the options that change it, for every subcommand that plays one.
namespace campwatch::cli {

struct InputText {
    std::string source;  // for messages
    std::string text;
};

inline constexpr Option edition_option{"--edition", "N|latest", "Use this edition of the data and rules."};

// The one that --edition names, or else the latest.
Shared<Edition> edition_asked(const Arguments& arguments);

// The text that an INPUT stands for. A built-in name is looked up in `edition`.
InputText input_text(const std::string& operand, const Edition& edition);

// `own` followed by --edition, --seed, --set, --tuning, --party, --kit, --catalog and --slice.
std::vector<Option> input_options(std::initializer_list<Option> own = {});

// Opens the first operand with those options applied. Changing a replay's edition, seed or tuning drops its digests.
Input load_input(const Arguments& arguments);

// The same in two steps, for a subcommand that looks at the text first.
InputText input_text(const Arguments& arguments);
Input load_input(const Arguments& arguments, InputText text);

// `text`, which is about to be written, once it is known to open as an INPUT.
std::string checked_to_open(std::string text);

// --seconds, if it is given.
std::optional<Tick> ticks_asked(const Arguments& arguments);

// How long to play it: --seconds, or else a replay's own length, an arena's time to its result, or a minute.
Tick ticks_to_play(const Arguments& arguments, const Input& input);

}  // namespace campwatch::cli
