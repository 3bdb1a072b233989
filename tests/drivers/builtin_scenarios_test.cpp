#include <catch2/catch_test_macros.hpp>
#include <set>

#include "core/world/queries.hpp"
#include "tests/drivers/played.hpp"

namespace campwatch::played {
namespace {

Played watching(std::string_view name, const Tuning& tuning = {}) {
    const auto scenario = builtin_scenario(name);
    return opened(scenario, tuning, scenario ? (*scenario)->seed : 0);
}

EntityId enemy_called(const Played& played, std::string_view key) {
    return enemy_id(find_spawn(*played.world.scenario, key).value());
}

// When the enemy first left a state for this cause.
Tick first_time(const Played& played, std::string_view key, Cause cause) {
    const EntityId id = enemy_called(played, key);
    const auto changes = played.all<event::StateChanged>(
        [&](const event::StateChanged& change) { return change.enemy == id && change.transition.cause == cause; });
    return changes.empty() ? never : changes.front().first;
}

bool is_won(const Played& played) {
    return played.transitions(Cause::Killed) == played.world.scenario->spawns.size() &&
           played.all<event::Revived>().empty();
}

std::size_t enemies_engaged(const Played& played) {
    return static_cast<std::size_t>(std::ranges::count_if(played.world.enemies.minds, is_engaged, &Mind::state));
}

}  // namespace

TEST_CASE("every built-in scenario opens, and has the title and the description that it is listed with") {
    for (const BuiltinScenario& scenario : builtin_scenarios()) {
        CAPTURE(scenario.name);
        const Played played = watching(scenario.name);
        CHECK(played.world.scenario->name == scenario.title);
        CHECK(played.world.scenario->description == scenario.description);
        CHECK(scenario.description.ends_with('.'));
    }
}

TEST_CASE("windrise is in a fight within a second, and is a contest that the party usually wins") {
    CHECK(enemies_engaged(watching("windrise").seconds(1)) == 7);
    int wins = 0;
    std::size_t interruptions = 0;
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        CAPTURE(seed);
        Played played = opened(builtin_scenario("windrise"), {}, seed);
        played.seconds(90);
        const std::size_t hits_taken = played
                                           .all<event::Damaged>([](const event::Damaged& hit) {
                                               return hit.target.type == EntityType::Member && hit.amount > 0.0;
                                           })
                                           .size();
        const std::size_t staggers = played.transitions(Cause::PoiseBroke) + played.transitions(Cause::HitWhileBroken);
        CHECK(hits_taken >= 12);
        CHECK(staggers >= 15);
        CHECK(staggers < 10 * hits_taken);
        interruptions += played.all<event::Interrupted>().size();
        CHECK(played.all<event::Reacted>().size() >= 15);
        wins += is_won(played.seconds(400)) ? 1 : 0;
    }
    CHECK(interruptions >= 16);
    CHECK(wins >= 3);
}

TEST_CASE("a wider aggro range wakes windrise's neighbours") {
    CHECK(enemies_engaged(watching("windrise").seconds(3)) == 7);
    CHECK(enemies_engaged(watching("windrise", {{"enemy.aggro_range", 24}}).seconds(3)) > 7);
}

TEST_CASE("the close call goes either way by seed, and a longer windup wins more of it") {
    const auto wins = [](double windup) {
        int count = 0;
        for (std::uint64_t seed = 1; seed <= 12; ++seed) {
            count += is_won(opened(builtin_scenario("close-call"), {{"enemy.windup_time", windup}}, seed).seconds(90))
                         ? 1
                         : 0;
        }
        return count;
    };
    const int middling = wins(0.72);
    CHECK(wins(0.4) < middling);
    CHECK(middling < wins(1.2));
}

TEST_CASE("the leash lesson shows a return, an ignored hit and the healing") {
    const Played played = watching("leash").seconds(20);
    CHECK(played.transitions(Cause::PastLeash) == 3);
    CHECK(
        played.all<event::Damaged>([](const auto& hit) { return hit.application == Application::Returning; }).size() ==
        1);
    CHECK(played.world.totals.damage_dealt > 0.0);
    CHECK(played.world.enemies.vitals[0].hp == played.world.enemies.vitals[0].max_hp);
}

TEST_CASE("the poise lesson breaks the two lighter bars, and only with quick blows") {
    Played played = watching("poise");
    CHECK(played.seconds(13).transitions(Cause::PoiseBroke) == 0);
    played.seconds(32);
    CHECK(first_time(played, "yard/a", Cause::PoiseBroke) < first_time(played, "yard/b", Cause::PoiseBroke));
    CHECK(first_time(played, "yard/b", Cause::PoiseBroke) < never);
    CHECK(first_time(played, "yard/c", Cause::PoiseBroke) == never);
    CHECK(played.transitions(Cause::HitWhileBroken) > 5);
}

TEST_CASE("the elements lesson shows each reaction that it names, as its script strikes for it") {
    const Played played = watching("elements").seconds(36);
    for (const auto& [reaction, seconds] : {std::pair{Reaction::Vaporize, 3.0},
                                            {Reaction::Melt, 8.0},
                                            {Reaction::Overloaded, 13.0},
                                            {Reaction::ElectroCharged, 18.0},
                                            {Reaction::Freeze, 23.0},
                                            {Reaction::Shatter, 24.5},
                                            {Reaction::Hyperbloom, 29.5},
                                            {Reaction::Swirl, 33.0}}) {
        CAPTURE(name_of(reaction));
        const auto shown =
            played.all<event::Reacted>([&](const event::Reacted& one) { return one.reaction == reaction; });
        REQUIRE(shown.size() == 1);
        CHECK(shown.front().first == to_ticks(seconds));
    }
}

TEST_CASE("each team wins by its own reaction") {
    for (const auto& [name, reaction] : {std::pair{"vaporize", Reaction::Vaporize},
                                         {"freeze", Reaction::Freeze},
                                         {"freeze", Reaction::Shatter},
                                         {"hyperbloom", Reaction::Hyperbloom}}) {
        CAPTURE(name, name_of(reaction));
        const Played played = watching(name).seconds(100);
        CHECK(played.reactions(reaction) >= 6);
        CHECK(is_won(played));
    }
}

TEST_CASE("the taunt draws strikes, and then shields take them") {
    const Played played = watching("taunt").seconds(30);
    CHECK(
        played
            .all<event::Struck>([](const auto& blow) { return blow.landed && blow.target.type == EntityType::Summon; })
            .size() >= 3);
    CHECK(played
              .all<event::Damaged>([](const event::Damaged& hit) {
                  return hit.target.type == EntityType::Member && hit.sum.total > 0.0 && hit.amount == 0.0;
              })
              .size() >= 3);
}

TEST_CASE("the varied enemies use many attacks between them, and their shields break") {
    const Played played = watching("varied").seconds(360);
    std::set<Label> attacks;
    for (const auto& [tick, blow] : played.all<event::Struck>()) {
        attacks.insert(blow.attack);
    }
    CHECK(attacks.size() >= 12);
    CHECK(played.all<event::ShieldBroken>().size() >= 3);
    CHECK(is_won(played));
}

TEST_CASE("beside hilichurls on their leash, goblins stray and a wounded one keeps coming") {
    const Played played = watching("proto").seconds(25);
    CHECK(played.transitions(Cause::PastLeash) == 3);
    CHECK(first_time(played, "hex/b", Cause::StrayedTooFar) < never);
    CHECK(played.world.enemies.minds[*find_row(played.world.enemies, enemy_called(played, "hex/a"))].state ==
          EnemyState::Chase);
}

TEST_CASE("the overworld loads and drops regions as the party travels") {
    Played played = watching("overworld");
    const Scenario& scenario = *played.world.scenario;
    CHECK(scenario.persistent);
    CHECK(scenario.camps.size() >= 36);
    CHECK(played.seconds(60).transitions(Cause::Killed) >= 3);
    const Camp& boss = scenario.camps.back();
    CHECK(rank_of(scenario, boss) == Rank::Boss);
    CHECK_FALSE(is_camp_loaded(played.world, boss));
    played.given(command::Teleport{scenario.statues.back().position}).seconds(61);
    CHECK(is_camp_loaded(played.world, boss));
    CHECK_FALSE(is_camp_loaded(played.world, scenario.camps.front()));
}

TEST_CASE("the whole horde chases, and elements react in it") {
    Played played = watching("horde");
    CHECK(enemies_engaged(played.seconds(2)) == 10'000);
    CHECK(played.all<event::Reacted>().size() > 200);
}

TEST_CASE("the ten-minute brawl still chases and reacts in its last minute") {
    Played played = watching("endurance");
    played.seconds(540).events.clear();
    played.seconds(600);
    CHECK(played.transitions(Cause::InAttackRange) > 20);
    CHECK(played.all<event::Reacted>().size() > 20);
}

}  // namespace campwatch::played
