#include "core/elements/hit_memory.hpp"

#include <catch2/catch_test_macros.hpp>
#include <vector>

#include "core/elements/reaction_hits.hpp"

namespace campwatch {
namespace {

Hit tagged(IcdRule rule, std::uint32_t attacker = 0) {
    return {.source = {.owner = member_id(attacker)}, .element = Element::Pyro, .gauge = 1, .icd = rule};
}

// Of 30 hits on one tick.
std::vector<int> applying_hits(IcdRule rule) {
    HitMemory memory;
    std::vector<int> places;
    for (int place = 1; place <= 30; ++place) {
        if (count_hit(memory, tagged(rule), 0, default_rules()).applies) {
            places.push_back(place);
        }
    }
    return places;
}

}  // namespace

TEST_CASE("each internal cooldown has its pattern, and an untagged hit always applies") {
    CHECK(applying_hits({.tag = 1}) == std::vector{1, 4, 7, 10, 13, 16, 19, 22});
    CHECK(applying_hits({.tag = 1, .window = 300, .every = 4}) == std::vector{1, 5, 9, 13, 17, 21});
    CHECK(applying_hits({.tag = 1, .window = 180}) == std::vector{1});
    CHECK(applying_hits({}).size() == 30);
}

TEST_CASE("the standard window closes 150 ticks after its first hit, whatever came since") {
    for (const Tick later : {149, 150, 151}) {
        HitMemory memory;
        for (const Tick now : {0, 50, 100, 140}) {
            count_hit(memory, tagged({.tag = 1}), now, default_rules());
        }
        CHECK(is_inert(memory, later) == (later >= 150));
        CHECK(count_hit(memory, tagged({.tag = 1}), later, default_rules()).place == (later < 150 ? 5 : 1));
    }
}

TEST_CASE("counters are kept by attacker and tag, but Burning's Pyro has one for everyone") {
    const Rules& rules = default_rules();
    HitMemory memory;
    CHECK(count_hit(memory, tagged({.tag = 1}), 0, rules).applies);
    CHECK(count_hit(memory, tagged({.tag = 2}), 0, rules).applies);
    CHECK(count_hit(memory, tagged({.tag = 1}, 1), 0, rules).applies);

    const auto tick_of = [&](std::uint32_t owner) {
        return reaction_hit(Reaction::Burning, Element::Pyro, {.owner = {.id = member_id(owner)}}, rules);
    };
    CHECK(count_hit(memory, tick_of(0), 0, rules).applies);
    CHECK_FALSE(count_hit(memory, tick_of(1), 119, rules).applies);
    CHECK(count_hit(memory, tick_of(1), 120, rules).applies);
}

TEST_CASE("a cooldown that blocks damage stops all but its first hit") {
    HitMemory memory;
    const Hit thrust = tagged({.tag = 1, .window = 30, .blocks_damage = true});
    CHECK(count_hit(memory, thrust, 0, default_rules()).deals_damage);
    CHECK_FALSE(count_hit(memory, thrust, 1, default_rules()).deals_damage);
}

TEST_CASE("a full memory forgets the window nearest to closing") {
    HitMemory memory;
    for (std::uint16_t tag = 1; tag <= 17; ++tag) {
        count_hit(memory, tagged({.tag = tag}), tag, default_rules());
    }
    CHECK(count_hit(memory, tagged({.tag = 2}), 20, default_rules()).place == 2);
    CHECK(count_hit(memory, tagged({.tag = 1}), 20, default_rules()).place == 1);
}

TEST_CASE("one attacker's reaction damage is limited for 30 ticks") {
    HitMemory memory;
    const auto hurts = [&](Reaction reaction, Element element, Tick now, std::uint32_t owner = 0) {
        return within_damage_limit(
            memory, reaction_hit(reaction, element, {.owner = {.id = member_id(owner)}}, default_rules()), now,
            default_rules());
    };
    CHECK(hurts(Reaction::Overloaded, Element::Pyro, 0));
    CHECK(hurts(Reaction::Overloaded, Element::Pyro, 1, 1));
    CHECK_FALSE(hurts(Reaction::Overloaded, Element::Pyro, 29));
    CHECK(hurts(Reaction::Overloaded, Element::Pyro, 30));
    for (int count = 1; count <= 3; ++count) {
        CHECK(hurts(Reaction::Swirl, Element::Pyro, 40) == (count <= 2));
        CHECK(hurts(Reaction::Swirl, Element::Cryo, 40) == (count <= 2));
        CHECK(hurts(Reaction::Burning, Element::Pyro, 40));
    }
}

}  // namespace campwatch
