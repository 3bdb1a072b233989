#include <memory>

#include "core/content/kit_file.hpp"
#include "core/content/lint_file.hpp"
#include "core/content/scenario_file.hpp"
#include "tests/fuzz/fuzzing.hpp"
#include "tests/fuzz/mutator.hpp"

// A file of gear or a trait. No scenario can carry one, so it goes straight into the catalog, as the built-in ones do.
namespace campwatch::fuzz {
namespace {

// A member for each type of weapon. The one whose type fits leads, with a weapon and a set that the file is for.
void equip(PartySetup& party, const Catalog& catalog, std::size_t first_new_kit) {
    const auto weapon =
        std::ranges::find_if(catalog.weapons, [&](const Weapon& one) { return one.kit >= first_new_kit; });
    if (weapon != catalog.weapons.end()) {
        std::swap(party.roster.front(), party.roster[std::to_underlying(weapon->type)]);
        party.roster.front().weapon =
            held_weapon(catalog, static_cast<std::uint32_t>(weapon - catalog.weapons.begin()), 90);
    }
    const auto set = std::ranges::find_if(catalog.artifact_sets, [&](const ArtifactSet& one) {
        return std::max(one.two_piece, one.four_piece) >= first_new_kit;
    });
    if (set != catalog.artifact_sets.end()) {
        party.roster.front().sets = {{static_cast<std::uint32_t>(set - catalog.artifact_sets.begin()), 4}};
    }
    party.roster.resize(2);
    party.teams.clear();
}

}  // namespace
}  // namespace campwatch::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    using namespace campwatch;
    static const Shared<Scenario> camp = fuzz::must_read_back(read_scenario(R"({"driver": "pilot",
        "party": {"members": [{"character": "Kaeya", "level": 90}, {"character": "Noelle", "level": 90},
                              {"character": "Xiangling", "level": 90}, {"character": "Barbara", "level": 90},
                              {"character": "Fischl", "level": 90}],
                  "teams": [{"members": ["Kaeya"]}]},
        "camps": [{"move_set": "basic", "fill": {"kind": "Pyro Slime", "level": 100, "count": 2, "centre": [0, 2]}}]})"));
    const Catalog& known = *camp->catalog;
    const Result<Shared<Catalog>> catalog = read_json(fuzz::text_of(bytes, size), [&known](Cursor json) {
        const auto fuller = std::make_shared<Catalog>(known);
        json.has("trait") ? add_trait_file(*fuller, json) : add_gear_file(*fuller, json);
        return Shared<Catalog>(fuller);
    });
    if (!catalog) {
        return 0;
    }
    lint_additions(**catalog, known);
    const auto scenario = std::make_shared<Scenario>(*camp);
    scenario->catalog = *catalog;
    fuzz::equip(*scenario->party, **catalog, known.kits.size());
    if (check_build(**catalog, scenario->party->roster.front())) {
        fuzz::play_and_show({.start = start_of(scenario)}, 300);
    }
    return 0;
}
