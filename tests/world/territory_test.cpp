#include "tests/support/sandbox.hpp"

using namespace campwatch;
using namespace campwatch::testing;

namespace {

constexpr std::int64_t hour = 3600;
constexpr std::int64_t new_year = 1'767'225'600;  // 2026-01-01T00:00:00Z

// "c/a" and "c/b" in a region 20 m square, with the character beside them but unnoticed.
Sandbox region_with(std::string_view b_kind) {
    return Sandbox("{" + party_at({0, 0}) +
                   R"("tuning":{"enemy.aggro_range":0,"enemy.death_time":0,"enemy.camps_wake_together":0},
        "regions":[{"id":"r","outline":[[-10,-10],[10,-10],[10,10],[-10,10]]}],
        "camps":[{"id":"c","region":"r","members":[)" +
                   member("a", "Hilichurl", {5, 0}) + "," + member("b", b_kind, {-8, 0}) + "]}]}");
}

void defeat_at(Sandbox& box, Clock clock, std::string_view key = "c/a") {
    box.give(command::SetClock{clock.unix_seconds, clock.utc_offset_seconds});
    box.strike({.damage = 1e9}, key);
    box.run(1);
    REQUIRE_FALSE(box.has(key));
}

// Whether it is there when the character comes back at that time.
bool is_back_at(Sandbox box, Clock clock, std::string_view key = "c/a") {
    box.teleport(0, 5000);
    box.give(command::SetClock{clock.unix_seconds, clock.utc_offset_seconds});
    box.teleport(0, 0);
    return box.has(key);
}

void expect_due_at(const Sandbox& box, Clock due, std::string_view key = "c/a") {
    CHECK_FALSE(is_back_at(box, {due.unix_seconds - 1, due.utc_offset_seconds}, key));
    CHECK(is_back_at(box, due, key));
    CHECK(is_back_at(box, {due.unix_seconds + 1, due.utc_offset_seconds}, key));
}

}  // namespace

TEST_CASE("a region's camps are in the world within 1,500 m of its outline, and survivors come back fresh") {
    Sandbox box = region_with("Hilichurl");
    box.strike({.damage = 50});
    box.teleport(0, 1510);
    CHECK(box.vitals().hp < box.vitals().max_hp);
    box.teleport(0, 1510.01);
    CHECK(enemy_count(box.world.enemies) == 0);
    box.teleport(0, 1510);
    CHECK(box.vitals().hp == box.vitals().max_hp);
    CHECK(box.all<event::RegionChanged>().size() == 2);
}

TEST_CASE("on foot, reach is checked every 64 m") {
    Sandbox box = region_with("Hilichurl");
    box.teleport(0, 1509);
    box.give(command::Move{.gait = Gait::Run, .heading = 0});
    while (box.has() && box.world.tick < 2000) {
        box.run(1);
    }
    CHECK(box.world.party->position.y == Approx(1509 + 64).margin(0.2));
}

TEST_CASE("a common camp's member is due 12 hours after its own defeat, and never reappears in view") {
    Sandbox box = region_with("Hilichurl");
    defeat_at(box, {new_year + (20 * hour)});
    defeat_at(box, {new_year + (21 * hour)}, "c/b");
    expect_due_at(box, {new_year + (32 * hour)});
    expect_due_at(box, {new_year + (33 * hour)}, "c/b");
    box.give(command::AdvanceClock{100 * hour});
    box.run(60);
    CHECK_FALSE(box.has());
}

TEST_CASE("with an elite, even a common member is due at the next 04:00 in the player's zone") {
    for (const std::int32_t offset : {0, 8 * 3600, -5 * 3600, 19'800}) {
        const std::int64_t midnight = new_year - offset;
        for (const auto& [defeated, due] : {std::pair{std::int64_t{-1}, 4 * hour},
                                            {0, 4 * hour},
                                            {(4 * hour) - 1, 4 * hour},
                                            {4 * hour, 28 * hour},
                                            {(4 * hour) + 1, 28 * hour}}) {
            CAPTURE(offset, defeated);
            Sandbox box = region_with("Pyro Abyss Mage");
            defeat_at(box, {midnight + defeated, offset});
            expect_due_at(box, {midnight + due, offset});
        }
    }
}

TEST_CASE("the reset follows a change of daylight saving") {
    // Central Europe moves from +01:00 to +02:00 at 01:00 UTC on 29 March 2026, and back on 25 October.
    constexpr std::int64_t march_29 = new_year + (hour * 24 * 87);
    constexpr std::int64_t october_25 = new_year + (hour * 24 * 297);
    Sandbox spring = region_with("Blazing Axe Mitachurl");
    defeat_at(spring, {march_29 - (2 * hour), 3600});
    expect_due_at(spring, {march_29 + (2 * hour), 7200});

    Sandbox autumn = region_with("Blazing Axe Mitachurl");
    defeat_at(autumn, {october_25 - (2 * hour), 7200});
    expect_due_at(autumn, {october_25 + (3 * hour), 3600});
}

TEST_CASE("a boss drops nothing, leaves a blossom, and is due 5 s after the claim") {
    Sandbox box = region_with("Pyro Regisvine");
    defeat_at(box, {new_year}, "c/b");
    CHECK(box.world.loot.drops.empty());
    CHECK_FALSE(is_back_at(box, {new_year + (1000 * hour)}, "c/b"));
    box.give(command::Interact{});
    CHECK(box.all<event::BlossomClaimed>().empty());

    box.teleport(-6, 0);
    box.give(command::SetClock{new_year + hour, 0});
    box.give(command::Interact{});
    box.give(command::Interact{});
    CHECK(box.all<event::BlossomClaimed>().size() == 1);
    CHECK(count_in_bag(box.world.loot.bag, mora_item) == default_rules().world.blossom_mora);
    expect_due_at(box, {new_year + hour + 5}, "c/b");
}

TEST_CASE("changing the World Level keeps defeats") {
    Sandbox box = region_with("Hilichurl");
    defeat_at(box, {new_year});
    box.give(command::SetWorldLevel{3});
    CHECK_FALSE(box.has("c/a"));
    CHECK(box.vitals("c/b").level == 31);
}

TEST_CASE("one who is dying when its region is dropped stays defeated") {
    Sandbox box = region_with("Hilichurl");
    box.strike({.damage = 1e9});
    box.teleport(0, 5000);
    box.teleport(0, 0);
    CHECK_FALSE(box.has());
    CHECK(box.all<event::Defeated>().size() == 1);
}

TEST_CASE("a camp outside every region gets its fallen back only out of the character's reach") {
    Sandbox box = duel(50);
    box.strike({.damage = 1e9});
    box.run(120);
    box.give(command::AdvanceClock{12 * hour});
    CHECK_FALSE(box.has());
    box.teleport(0, 1501);
    CHECK(box.has());
}

TEST_CASE("drops lie where the enemy fell until the character is near, and a save keeps them with the defeat") {
    Sandbox box = region_with("Hilichurl");
    defeat_at(box, {new_year});
    REQUIRE_FALSE(box.world.loot.drops.empty());
    CHECK(distance(box.world.loot.drops[0].position, {5, 0}) <= default_rules().world.drop_scatter);
    CHECK(box.world.loot.bag.empty());

    Start saved = start_of(box.world.scenario);
    saved.progress = progress_of(box.world);
    box.world = make_world(saved);
    CHECK_FALSE(box.has());
    box.teleport(5, 0);
    box.run(1);
    CHECK(box.world.loot.drops.empty());
    CHECK(count_in_bag(box.world.loot.bag, mora_item) == box.all<event::Defeated>().at(0).mora);
}
