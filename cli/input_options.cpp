#include "cli/input_options.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include "cli/console.hpp"
#include "cli/files.hpp"
#include "core/content/abyss.hpp"
#include "core/content/builtin.hpp"
#include "core/content/edition.hpp"
#include "core/content/entrants.hpp"
#include "core/content/scenario_file.hpp"
#include "core/content/tuning_file.hpp"
#include "core/imports/import_merge.hpp"
#include "core/imports/import_team.hpp"
#include "core/lab/batch.hpp"
#include "core/saves/replay_file.hpp"
#include "core/saves/save_file.hpp"

namespace campwatch::cli {
namespace {

// Where a file of each sort that is no INPUT goes.
struct FileUse {
    std::string_view format;
    std::string_view title;
    std::string_view use;
};

constexpr auto file_uses = std::to_array<FileUse>({
    {"gcsim", "gcsim config", "campwatch import gcsim"},
    {"GOOD", "player's account", "campwatch import good"},
    {"slice", "slice of puzzles", "--slice"},
    {catalog_format, "catalog of kinds", "--catalog"},
    {tuning_format, "tuning file", "--tuning"},
    {"campwatch-kit", "kit", "--kit"},
});

// As `from_source`, and says where the file goes if that is not `option`.
template <class T>
T from_file(std::string_view source, std::string_view text, std::string_view option, Result<T> result) {
    if (!result) {
        const std::optional<TeamFormat> team = team_format_of(text);
        const std::string format = team             ? (team == TeamFormat::Gcsim ? "gcsim" : "GOOD")
                                   : is_slice(text) ? "slice"
                                                    : declared_format(text);
        const auto known = std::ranges::find(file_uses, format, &FileUse::format);
        if (known != file_uses.end() && known->use != option) {
            result.error().cause += "\nIt looks like a " + std::string(known->title) + ", which goes after " +
                                    std::string(known->use) + ".";
        }
    }
    return from_source(source, std::move(result));
}

void require_scenario(const InputText& input, std::string_view option) {
    const std::string format = declared_format(input.text);
    if (looks_like_link(input.text) || format == save_format || format == replay_format) {
        throw BadUsage{std::string(option) + " goes with a scenario; a link, replay or save carries its own data"};
    }
}

void carry_files(InputText& input, const Arguments& arguments, std::optional<std::int32_t> edition) {
    for (const auto& [option, path] : arguments.options) {
        if (option != "--kit" && option != "--catalog" && option != "--slice") {
            continue;
        }
        require_scenario(input, option);
        from_file(input.source, input.text, "", read_json(input.text, [](Cursor json) { return json.has("camps"); }));
        if (edition) {
            input.text = from_source(input.source, with_edition(input.text, *edition));
        }
        const std::string file = read_file(path);
        input.text = from_file(path, file, option,
                               option == "--kit"       ? with_kit(input.text, file)
                               : option == "--catalog" ? with_catalog(input.text, file)
                                                       : with_slice(input.text, file, path));
    }
}

void bring_teams(InputText& input, const Arguments& arguments, const Edition& edition) {
    std::vector<Entrant> entrants;
    for (const std::string& operand : arguments.texts("--party")) {
        const InputText given = input_text(operand, edition);
        const Start start = from_file(given.source, given.text, "", open_input(given.text)).replay.recording.start;
        const std::optional<PartySetup>& party = party_at_start(start);
        if (!party) {
            throw BadInput{{.place = given.source, .cause = "it has no party"}};
        }
        entrants.push_back(entrant_from(*start.scenario, *party, party->deployed));
    }
    if (entrants.size() > most_halves) {
        throw BadUsage{"--party is given once, or twice for an arena's two halves"};
    }
    if (!entrants.empty()) {
        require_scenario(input, "--party");
        input.text = from_source(input.source, with_entrants(input.text, entrants));
    }
}

void change_start(Recording& recording, const Arguments& arguments) {
    Start& start = recording.start;
    const Catalog& catalog = *start.scenario->catalog;
    const Start before = start;
    start.seed = arguments.whole("--seed").value_or(start.seed);
    for (const std::string& path : arguments.texts("--tuning")) {
        const std::string file = read_file(path);
        start.tuning = merged(start.tuning, from_file(path, file, "--tuning", read_tuning(catalog, file)));
    }
    for (const std::string& text : arguments.texts("--set")) {
        if (!text.contains('=')) {
            throw BadUsage{"--set needs KEY=VALUE, like --set enemy.aggro_range=8"};
        }
        const Setting setting = from_source("--set " + text, read_setting(catalog, text));
        set_value(start.tuning, setting.key, setting.value);
    }
    if (start.seed != before.seed || start.tuning != before.tuning) {
        recording.digests.clear();
    }
}

}  // namespace

Shared<Edition> edition_asked(const Arguments& arguments) {
    const std::string asked = arguments.text("--edition").value_or("latest");
    if (asked == "latest") {
        return builtin_edition();
    }
    for (std::int32_t number = 1; number <= current_edition(); ++number) {
        if (asked == std::to_string(number)) {
            return or_throw(find_edition(number));
        }
    }
    throw BadUsage{"--edition takes \"latest\" or a number from 1 to " + std::to_string(current_edition())};
}

InputText input_text(const std::string& operand, const Edition& edition) {
    std::error_code problem;
    const auto status = std::filesystem::status(operand, problem);
    const bool is_file = std::filesystem::exists(status) && !std::filesystem::is_directory(status);
    if (!is_file && looks_like_link(operand)) {
        return {.text = operand};
    }
    if (is_file || operand == "-" || operand.find_first_of("./\\") != std::string::npos) {
        return {.source = operand == "-" ? "standard input" : operand, .text = read_file(operand)};
    }
    const Result<std::string> builtin = builtin_text(edition, operand);
    if (!builtin) {
        throw BadInput{{.cause = "no such file, and " + builtin.error().cause}};
    }
    return {.source = operand, .text = *builtin};
}

std::vector<Option> input_options(std::initializer_list<Option> own) {
    std::vector<Option> options(own);
    options.insert(options.end(),
                   {edition_option,
                    {"--seed", "N", "Use this seed instead of the scenario's."},
                    {"--set", "KEY=VALUE...", "Set a constant from the start. See \"campwatch list constants\"."},
                    {"--tuning", "FILE...", "Set the constants in a tuning file. --set wins over it."},
                    {"--party", "INPUT...", "Play with that scenario's team; twice for an arena's two halves."},
                    {"--kit", "FILE...", "Add a character's kit, or replace a built-in one."},
                    {"--catalog", "FILE...", "Take kinds from the output of \"import enemies\"."},
                    {"--slice", "FILE...", "Add the puzzles of a slice from \"import puzzles\"."}});
    return options;
}

InputText input_text(const Arguments& arguments) {
    return input_text(arguments.operands.front(), *edition_asked(arguments));
}

Input load_input(const Arguments& arguments) { return load_input(arguments, input_text(arguments)); }

Input load_input(const Arguments& arguments, InputText text) {
    const Shared<Edition> edition = edition_asked(arguments);
    const auto asked = arguments.has("--edition") ? std::optional(edition->number) : std::nullopt;
    bring_teams(text, arguments, *edition);
    carry_files(text, arguments, asked);
    Input input =
        from_file(text.source, text.text, "", asked ? open_input_in(text.text, *asked) : open_input(text.text));
    if (!asked && input.type == InputType::Scenario && read_json(text.text, implies_edition_1).value_or(false)) {
        tell("campwatch: " + text.source +
             " is a version 1 scenario, so it plays in edition 1. To update it, change its \"version\" to " +
             std::to_string(scenario_version) + "; to keep it as it is, add \"edition\": 1.");
    }
    change_start(input.replay.recording, arguments);
    return input;
}

std::string checked_to_open(std::string text) {
    if (const Result<Input> opened = open_input(text); !opened) {
        throw BadInput{
            {.cause = "nothing was written, since it could not be opened again: " + message_of(opened.error())}};
    }
    return text;
}

std::optional<Tick> ticks_asked(const Arguments& arguments) {
    const auto seconds = arguments.number("--seconds", 0.0);
    if (seconds > to_seconds(limits::replay_ticks)) {
        throw BadInput{{.place = "--seconds", .cause = "this is past the limit of 4 hours (14400 s) for a replay"}};
    }
    return seconds.transform(to_ticks);
}

Tick ticks_to_play(const Arguments& arguments, const Input& input) {
    const bool recorded = input.type == InputType::Link || input.type == InputType::ReplayFile;
    const Recording& recording = input.replay.recording;
    if (const std::optional<Tick> asked = ticks_asked(arguments)) {
        return *asked;
    }
    if (recorded) {
        return recording.length;
    }
    const Tick longest = usual_time_limit(recording.start, 60 * ticks_per_second);
    return recording.start.scenario->arena ? measure_recording(recording, longest).length : longest;
}

}  // namespace campwatch::cli
