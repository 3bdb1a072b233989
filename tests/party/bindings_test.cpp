#include "core/content/builtin.hpp"
#include "tests/party/bout.hpp"

namespace campwatch::testing {
namespace {

// Four characters from `first` on, at any constellation, with any weapon of their type and any set.
PartySetup random_team(const Catalog& catalog, std::uint32_t first, Random& rolls) {
    const auto any_of = [&rolls](const auto& list) {
        return draw_index(rolls, static_cast<std::uint32_t>(list.size()));
    };
    PartySetup party;
    for (std::uint32_t character = first; character < first + team_size; ++character) {
        Build build = default_build(catalog, character % static_cast<std::uint32_t>(catalog.characters.size()));
        build.level = 90;
        build.ascension = 6;
        build.constellation = static_cast<std::int32_t>(draw_index(rolls, most_constellation + 1));
        build.sets.push_back({any_of(catalog.artifact_sets), 4});
        do {
            build.weapon.weapon = any_of(catalog.weapons);
        } while (catalog.weapons[build.weapon.weapon].type != catalog.characters[build.character].weapon);
        if (check_build(catalog, build)) {
            party.roster.push_back(build);
        }
    }
    return party;
}

}  // namespace

TEST_CASE("a fight is the same when its modifiers are judged afresh on every tick") {
    const Shared<Scenario> camp = *read_scenario(
        one_camp(R"("driver":"pilot","tuning":{"party.free_bursts":1},)", member("a", "Ruin Guard", {0, 3}, 100)));
    Random rolls = random_stream(1, "teams");
    int modified = 0;
    for (std::uint32_t first = 0; first < camp->catalog->characters.size(); first += team_size) {
        auto scenario = std::make_shared<Scenario>(*camp);
        scenario->party = random_team(*camp->catalog, first, rolls);
        if (scenario->party->roster.empty()) {
            continue;
        }
        World kept = make_world(start_of(scenario));
        World afresh = kept;
        for (Events events; kept.tick < 12 * ticks_per_second; events.clear()) {
            Bindings& bindings = afresh.party->scratch->bindings;
            bindings.stats_are_judged = bindings.stacks_are_read = false;
            advance(kept, events);
            advance(afresh, events);
            if (active_member(*kept.party).stats != active_member(*afresh.party).stats) {
                FAIL("the team from character " << first << " parts on tick " << kept.tick);
            }
        }
        CHECK(state_hash(kept) == state_hash(afresh));
        modified += kept.party->scratch->bindings.inputs.empty() ? 0 : 1;
    }
    CHECK(modified >= 20);
}

}  // namespace campwatch::testing
