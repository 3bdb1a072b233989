#include "core/imports/import_team.hpp"

#include <algorithm>

#include "cli/console.hpp"
#include "cli/files.hpp"
#include "cli/input_options.hpp"
#include "core/content/abyss.hpp"
#include "core/content/edition.hpp"
#include "core/content/scenario_file.hpp"

namespace campwatch::cli {
namespace {

constexpr std::string_view training_word = "training";

std::vector<TeamPick> named_picks(const ForeignTeam& team, const std::vector<std::string>& names) {
    std::vector<TeamPick> picks;
    for (const std::string& name : names) {
        picks.push_back({.member = from_source("--team", find_member(team, name))});
    }
    return picks;
}

void choose_substitute(const Catalog& catalog, const ForeignTeam& team, TeamChoices& choices, std::string_view pair) {
    const std::size_t sign = pair.find('=');
    if (sign == std::string_view::npos) {
        throw BadUsage{"--substitute needs two names, as in raiden=lisa"};
    }
    const std::size_t member = from_source("--substitute", find_member(team, pair.substr(0, sign)));
    const auto pick = std::ranges::find(choices.picks, member, &TeamPick::member);
    if (pick == choices.picks.end()) {
        throw BadInput{{.place = "--substitute", .cause = team.members[member].name + " is not in the team"}};
    }
    pick->substitute = from_source("--substitute", find_character(catalog, pair.substr(sign + 1)));
}

// As `TeamChoices` holds them.
std::string camps_asked(const std::string& operand, const Edition& edition) {
    const InputText given = input_text(operand, edition);
    const Input input = from_source(given.source, open_input_in(given.text, edition.number));
    const bool builtin = builtin_text(edition, operand) == given.text;
    return builtin ? operand : write_scenario(*input.replay.recording.start.scenario);
}

int print_import(const Arguments& arguments, const ForeignTeam& team, TeamChoices choices) {
    const Shared<Edition> edition = edition_asked(arguments);
    for (const std::string& pair : arguments.texts("--substitute")) {
        choose_substitute(*edition->catalog, team, choices, pair);
    }
    if (const auto camps = arguments.text("--camps")) {
        choices.camps = *camps == training_word ? "" : camps_asked(*camps, *edition);
    }
    if (const auto level = arguments.whole("--world-level", 0, limits::world_level)) {
        if (choices.camps.empty()) {
            throw BadUsage{"--world-level needs --camps"};
        }
        choices.world_level = static_cast<std::int32_t>(*level);
    }
    const TeamImport imported = from_source(arguments.operands.front(), import_team(team, choices));
    print(imported.scenario);
    std::string report = report_text(imported);
    report.pop_back();
    tell(report);
    if (std::ranges::any_of(choices.picks, [&](const TeamPick& pick) {
            return !pick.substitute && !team.members[pick.member].playable;
        })) {
        tell("To choose another substitute, add --substitute NAME=OTHER.");
    }
    return 0;
}

int import_config(const Arguments& arguments) {
    const std::string& path = arguments.operands.front();
    const ForeignTeam team = from_source(path, read_gcsim_in(read_file(path), *edition_asked(arguments)));
    return print_import(arguments, team, usual_choices(team));
}

int import_account(const Arguments& arguments) {
    const std::string& path = arguments.operands.front();
    const ForeignTeam team = from_source(path, read_good_in(read_file(path), *edition_asked(arguments)));
    const std::vector<std::string> names = arguments.listed("--team");
    if (names.empty()) {
        std::string playable;
        for (const ForeignMember& member : team.members) {
            playable += member.playable ? (playable.empty() ? "" : ", ") + member.name : "";
        }
        throw BadUsage{"import good needs --team A,B,C,D. Those in this export with a kit: " +
                       (playable.empty() ? "none" : playable)};
    }
    TeamChoices choices = usual_choices(team);
    choices.picks = named_picks(team, names);
    return print_import(arguments, team, choices);
}

constexpr Option substitute_option{"--substitute", "NAME=OTHER...", "Let OTHER play NAME's part."};
constexpr Option world_level_option{"--world-level", "N", "The camps' World Level. By default it suits the team."};

const Registration import_gcsim_registration(
    {.name = "import gcsim",
     .operands = "FILE",
     .summary = "Print a scenario made from a gcsim config.",
     .options = {{"--camps", "INPUT", "Fight this scenario's camps in place of the config's targets."},
                 world_level_option,
                 substitute_option,
                 edition_option},
     .details = "What is not modelled is reported on standard error.",
     .run = import_config});

const Registration import_good_registration(
    {.name = "import good",
     .operands = "FILE",
     .summary = "Print a scenario made from a GOOD account export.",
     .options = {{"--team", "A,B,C,D", "The characters to take, in slot order. Required."},
                 {"--camps", "INPUT", "The scenario to fight, or \"training\". By default, windrise."},
                 world_level_option,
                 substitute_option,
                 edition_option},
     .details = "What is not modelled is reported on standard error.",
     .run = import_account});

}  // namespace
}  // namespace campwatch::cli
