#include "cli/console.hpp"
#include "cli/fight_summary.hpp"
#include "cli/files.hpp"
#include "cli/input_options.hpp"
#include "core/content/encounter_file.hpp"
#include "core/content/lint_file.hpp"
#include "core/reports/describe.hpp"

namespace campwatch::cli {
namespace {

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
    return std::to_string(count) + " " + std::string(count == 1 ? one : many);
}

void verify_digests(const Recording& recording, std::string_view place) {
    Timeline timeline(recording, no_history);
    timeline.seek(recording.digests.empty() ? 0 : recording.digests.back().tick);
    if (const auto difference = timeline.first_difference()) {
        throw BadInput{{.place = std::string(place), .cause = difference_text(*difference)}};
    }
}

int check_definition(const Arguments& arguments, const InputText& text) {
    const std::vector<Error> findings =
        from_source(text.source, lint_definition_file(text.text, *edition_asked(arguments)->catalog));
    for (const Error& finding : findings) {
        tell("campwatch: " + text.source + ": " + message_of(finding));
    }
    print(findings.empty() ? "ok: a valid definition\n" : "");
    return findings.empty() ? 0 : 1;
}

int check_input(const Arguments& arguments) {
    InputText text = input_text(arguments);
    if (is_definition_file(text.text)) {
        return check_definition(arguments, text);
    }
    constexpr auto type_titles = std::to_array<std::string_view>({"scenario", "scenario", "save", "link", "replay"});
    const Input input = load_input(arguments, std::move(text));
    const Recording& recording = input.replay.recording;
    const Scenario& scenario = *recording.start.scenario;
    verify_digests(recording, "");
    if (input.replay.pinned) {
        verify_digests(*input.replay.pinned, "the pinned run");
    }
    // These do not fail the check, since the fight plays all the same.
    for (const Error& finding :
         lint_additions(*scenario.catalog, *or_throw(find_edition(scenario.catalog->edition))->catalog)) {
        warn(message_of(finding));
    }
    for (const Error& finding : lint_encounter(scenario)) {
        warn(message_of(finding));
    }
    std::string line = "ok: a valid " + std::string(type_titles[std::to_underlying(input.type)]) +
                       (scenario.name.empty() ? "" : ", \"" + scenario.name + "\",") + " with " +
                       counted(scenario.spawns.size(), "enemy", "enemies") + " in " +
                       counted(scenario.camps.size(), "camp", "camps");
    if (input.type == InputType::Link || input.type == InputType::ReplayFile) {
        line += "; " + counted(recording.commands.size(), "command", "commands") + " over ";
        describe_time(line, recording.length);
        line += "; " + counted(recording.digests.size(), "digest matches", "digests match");
    }
    print(line + "\n");
    return 0;
}

const Registration check_registration(
    {.name = "check",
     .operands = "INPUT",
     .summary = "Validate it, lint its definitions, and verify a replay's digests by playing it.",
     .options = input_options(),
     .run = check_input});

}  // namespace
}  // namespace campwatch::cli
