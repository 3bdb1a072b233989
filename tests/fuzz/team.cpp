#include "core/content/scenario_file.hpp"
#include "core/imports/import_team.hpp"
#include "tests/fuzz/fuzzing.hpp"
#include "tests/fuzz/mutator.hpp"

// A gcsim config or a GOOD export. The scenario that it is turned into must be readable.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    using namespace campwatch;
    const std::string_view text = fuzz::text_of(bytes, size);
    const Shared<Edition> edition = *find_edition(fuzz::one_in(8, text, "edition") ? 1 : current_edition());
    // An import plays thousands of ticks to see whether the rotation stalls, so most are stopped at once.
    const std::string opening = fuzz::one_in(64, text, "trial") ? "" : "1 / 0;\n";
    const Result<ForeignTeam> team = team_format_of(text) == TeamFormat::Good
                                         ? read_good_in(text, *edition)
                                         : read_gcsim_in(opening + std::string(text), *edition);
    if (!team) {
        return 0;
    }
    TeamChoices choices = usual_choices(*team);
    choices.camps = fuzz::one_in(6, text, "camps") ? "proto" : "";
    if (const Result<TeamImport> imported = import_team(*team, choices)) {
        report_text(*imported);
        fuzz::play_and_show({.start = start_of(fuzz::must_read_back(read_scenario(imported->scenario)))}, 10);
    }
    return 0;
}
