#include <catch2/catch_test_macros.hpp>

#include "core/elements/reaction_hits.hpp"
#include "tests/elements/target.hpp"

namespace campwatch {

TEST_CASE("each pair of elements reacts at its own ratio, and the trigger leaves no aura") {
    using enum Element;
    struct Pairing {
        Element aura;
        Element trigger;
        Reaction reaction;
        double consumed;
        double boost = 0;
    };
    for (const Pairing& pair : std::vector<Pairing>{{Hydro, Pyro, Reaction::Vaporize, 0.5, 1.5},
                                                    {Pyro, Hydro, Reaction::Vaporize, 2, 2},
                                                    {Cryo, Pyro, Reaction::Melt, 2, 2},
                                                    {Pyro, Cryo, Reaction::Melt, 0.5, 1.5},
                                                    {Electro, Pyro, Reaction::Overloaded, 1},
                                                    {Pyro, Electro, Reaction::Overloaded, 1},
                                                    {Cryo, Electro, Reaction::Superconduct, 1},
                                                    {Electro, Cryo, Reaction::Superconduct, 1},
                                                    {Hydro, Cryo, Reaction::Freeze, 1},
                                                    {Cryo, Hydro, Reaction::Freeze, 1},
                                                    {Dendro, Hydro, Reaction::Bloom, 0.5},
                                                    {Hydro, Dendro, Reaction::Bloom, 2},
                                                    {Dendro, Electro, Reaction::Quicken, 1},
                                                    {Electro, Dendro, Reaction::Quicken, 1},
                                                    {Pyro, Anemo, Reaction::Swirl, 0.5},
                                                    {Cryo, Geo, Reaction::Crystallize, 0.5}}) {
        CAPTURE(name_of(pair.aura), name_of(pair.trigger));
        Dummy target;
        target.hit(pair.aura, 4);
        const FiredList fired = target.hit(pair.trigger, 1);
        REQUIRE(reactions_of(fired) == std::vector{pair.reaction});
        CHECK(fired[0].boost == pair.boost);
        CHECK(target[*aura_left_by(pair.aura)] == units(3.2 - pair.consumed));
        CHECK(target[aura_left_by(pair.trigger).value_or(Aura::Fuel)] == 0.0);
    }
}

TEST_CASE("Pyro on Electro-Charged overloads, then vaporizes with what is left") {
    Dummy target;
    set_innate_aura(target.state, Aura::Electro, 0.6);
    set_innate_aura(target.state, Aura::Hydro, 1.1);
    CHECK(reactions_of(target.hit(Element::Pyro, 2)) == std::vector{Reaction::Overloaded, Reaction::Vaporize});
    CHECK(target[Aura::Hydro] == units(0.4));
    CHECK(target[Aura::Pyro] == 0.0);
}

TEST_CASE("Electro-Charged ticks each second for its latest owner, and drains 6 ticks later") {
    Dummy target;
    set_innate_aura(target.state, Aura::Hydro, 1.0);
    CHECK(target.hit(Element::Electro, 4)[0].deals_damage);
    CHECK_FALSE(target.hit(Element::Electro, 1, 2)[0].deals_damage);
    CHECK(target.state.charged_owner.id == member_id(2));
    target.wait(75);
    CHECK(target[Aura::Hydro] == 1.0);
    target.wait(1);
    CHECK(target[Aura::Hydro] == units(0.6));
    target.wait(300);
    CHECK(target.charged_ticks == std::vector{70, 130, 190});
    CHECK_FALSE(is_electro_charged(target.state));
}

TEST_CASE("a blunt hit wears Frozen down and shatters what remains, and so does any Geo hit") {
    const auto shatters = [](const Hit& hit) {
        Dummy target;
        target.hit(Element::Hydro, 1);
        target.hit(Element::Cryo, 1);
        return shatter(target.state, hit, 0, target.rules).has_value();
    };
    CHECK(shatters({.blunt = true, .poise_damage = 266}));
    CHECK_FALSE(shatters({.blunt = true, .poise_damage = 267}));
    CHECK(shatters({.element = Element::Geo, .poise_damage = 1000}));
    CHECK_FALSE(shatters({.poise_damage = 100}));
}

TEST_CASE("Quicken lasts 6 s plus 5 s a unit, and Aggravate consumes none of it") {
    Dummy target;
    target.hit(Element::Dendro, 1);
    target.hit(Element::Electro, 1);
    CHECK(reactions_of(target.hit(Element::Electro, 1)) == std::vector{Reaction::Aggravate});
    CHECK(target[Aura::Electro] == units(0.8));
    CHECK(target.wait_out(Aura::Quicken) == 600);
}

TEST_CASE("Dendro on Electro-Charged gives Quicken, Bloom, and another Bloom as the tick ends") {
    Dummy target;
    target.hit(Element::Hydro, 2);
    target.hit(Element::Electro, 1);
    CHECK(reactions_of(target.hit(Element::Dendro, 1, 3)) == std::vector{Reaction::Quicken, Reaction::Bloom});
    REQUIRE(target.late_bloom);
    CHECK(target.late_bloom->owner.id == member_id(3));
    CHECK(target[Aura::Hydro] == 0.0);
    CHECK(target[Aura::Quicken] == units(0.2));
}

TEST_CASE("Burning ticks four times a second, skips its ninth, and ends with its fuel") {
    Dummy target;
    target.hit(Element::Dendro, 1.5);
    CHECK(reactions_of(target.hit(Element::Pyro, 1)) == std::vector{Reaction::Burning});
    CHECK(target.hit(Element::Pyro, 1).empty());
    CHECK(ticks_left(target.state, Aura::Burning, target.rules) == 180);
    CHECK(target.wait_out(Aura::Burning) == 180);
    CHECK(target.burning_ticks == std::vector{15, 30, 45, 60, 75, 90, 105, 120, 150, 165, 180});
    CHECK(target[Aura::Dendro] == 0.0);
    CHECK(target[Aura::Pyro] > 0.0);
}

TEST_CASE("Hydro that puts out Burning blooms with the Dendro underneath") {
    Dummy target;
    target.hit(Element::Dendro, 2);
    target.hit(Element::Pyro, 1);
    CHECK(reactions_of(target.hit(Element::Hydro, 2)) == std::vector{Reaction::Vaporize, Reaction::Bloom});
    CHECK_FALSE(is_burning(target.state));
    CHECK(target[Aura::Dendro] == units(1.1));
}

TEST_CASE("a Swirl spreads by the Anemo it spent, or by the aura if that ran out first") {
    Dummy target;
    target.hit(Element::Hydro, 1);
    const Fired swirl = target.hit(Element::Anemo, 1)[0];
    CHECK(swirl.spread_gauge == units(2.2));
    CHECK(target.hit(Element::Anemo, 1)[0].spread_gauge == units((1.25 * 0.3) + 0.95));

    const Hit spread = swirl_spread_hit(swirl, {.target = enemy_id(4), .now = 10}, target.rules);
    CHECK(spread.due == 15);
    CHECK(spread.spared == enemy_id(4));
    CHECK(spread.element == Element::Hydro);
    CHECK(spread.offence.multiplier == 0.0);
}

TEST_CASE("Overloaded inside its shared cooldown consumes gauge but deals nothing") {
    for (const Tick gap : {5, 6, 7}) {
        Dummy target;
        set_innate_aura(target.state, Aura::Pyro, 3);
        target.hit(Element::Electro, 1);
        target.wait(gap);
        CHECK(target.hit(Element::Electro, 1, 1)[0].gate == (gap < 6 ? Gate::SharedCooldown : Gate::Open));
        CHECK(target[Aura::Pyro] == units(1));
    }
}

TEST_CASE("Geo neither reacts nor consumes for a second after a Crystallize, and the target remembers that") {
    for (const Tick gap : {59, 60, 61}) {
        Dummy target;
        target.hit(Element::Pyro, 1);
        target.hit(Element::Geo, 2);
        target.wait(gap);
        CHECK(is_inert(target.state, target.now, target.rules) == (gap >= 60));
        target.hit(Element::Pyro, 1);
        CHECK(target.hit(Element::Geo, 1).empty() == (gap < 60));
    }
}

}  // namespace campwatch
