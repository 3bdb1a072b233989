#include "core/drivers/rotation.hpp"

#include "core/content/entrants.hpp"
#include "core/content/scenario_file.hpp"
#include "tests/fuzz/fuzzing.hpp"
#include "tests/fuzz/mutator.hpp"

// The config language's action list: compiled and run, and adapted as an import would.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    using namespace campwatch;
    static const Shared<Scenario> scenario = fuzz::must_read_back(read_scenario(R"({
        "party": {"members": ["Bennett", "Xiangling", "Xingqiu", "Kaeya"]},
        "camps": [{"fill": {"kind": "Training Target", "level": 90, "count": 2, "centre": [0, 2]}}]})"));
    const std::string_view text = fuzz::text_of(bytes, size);
    if (fuzz::one_in(4, text, "adapt")) {
        Adaptation adaptation{.against_camps = true};
        for (const Build& build : scenario->party->roster) {
            adaptation.cast.push_back({scenario->catalog->characters[build.character].name, build.character});
        }
        if (const auto repairs = adapt_rotation(*scenario->catalog, text, adaptation)) {
            repaired(text, *repairs);
        }
    }
    if (const Command rotation = command::SetRotation{std::string(text)}; check_command(*scenario, rotation)) {
        fuzz::play_and_show({.start = start_of(scenario), .commands = {{.command = rotation}}}, 120);
    }
    return 0;
}
