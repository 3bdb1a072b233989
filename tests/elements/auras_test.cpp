#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cmath>

#include "core/math/random.hpp"
#include "core/model/constant.hpp"
#include "tests/elements/target.hpp"

namespace campwatch {

TEST_CASE("an aura is taxed a fifth, and lasts 7 s plus 2.5 s a unit") {
    for (const auto& [gauge, ticks] : {std::pair{1.0, 570}, {1.5, 645}, {2.0, 720}, {4.0, 1020}}) {
        Dummy target;
        target.hit(Element::Cryo, gauge);
        CHECK(target[Aura::Cryo] == units(0.8 * gauge));
        CHECK(ticks_left(target.state, Aura::Cryo, target.rules) == ticks);
        CHECK(target.wait_out(Aura::Cryo) == ticks);
        CHECK(is_inert(target.state, target.now, target.rules));
    }
}

TEST_CASE("a refresh keeps the first hit's decay rate, but stronger Pyro brings its own") {
    Dummy wet;
    wet.hit(Element::Hydro, 1);
    wet.hit(Element::Hydro, 2);
    CHECK(wet.wait_out(Aura::Hydro) == 2 * 570);

    Dummy hot;
    hot.hit(Element::Pyro, 1);
    hot.hit(Element::Pyro, 2);
    hot.hit(Element::Pyro, 1);
    CHECK(hot.wait_out(Aura::Pyro) == 720);
}

TEST_CASE("an aura attaches only when the tick ends") {
    Dummy target;
    react(target.state, {.element = Element::Pyro, .gauge = 1}, 0, target.rules);
    CHECK(target[Aura::Pyro] == 0.0);
    CHECK_FALSE(is_inert(target.state, 0, target.rules));
    settle(target.state, target.rules);
    CHECK(target[Aura::Pyro] == units(0.8));
}

TEST_CASE("a resonance's rate factor shortens 1 U from 9.5 s to 5.7 s") {
    Dummy target;
    target.traits.rate_factors[std::to_underlying(Aura::Cryo)] = 1.0 / 0.6;
    target.hit(Element::Cryo, 1);
    CHECK(target.wait_out(Aura::Cryo) == 342);
}

TEST_CASE("a field's aura is untaxed and lasts as long as it says") {
    Dummy target;
    react(target.state, {.element = Element::Pyro, .gauge = 1, .lasts = 126}, 0, target.rules);
    settle(target.state, target.rules);
    CHECK(target[Aura::Pyro] == 1.0);
    CHECK(target.wait_out(Aura::Pyro) == 126);
}

TEST_CASE("an innate aura never decays, even after a stronger refresh, but reactions consume it") {
    Dummy target;
    set_innate_aura(target.state, Aura::Pyro, 1.0);
    target.hit(Element::Pyro, 2);
    target.wait(2000);
    CHECK(target[Aura::Pyro] == units(1.6));
    CHECK(ticks_left(target.state, Aura::Pyro, target.rules) == never);
    target.hit(Element::Hydro, 1);
    CHECK(target[Aura::Pyro] == 0.0);
}

TEST_CASE("a first freeze lasts sqrt(20 F + 16) - 4 seconds, and the next is shorter") {
    Dummy target;
    const auto freeze = [&] {
        target.hit(Element::Hydro, 1);
        target.hit(Element::Cryo, 1);
        REQUIRE(target[Aura::Frozen] == units(1.6));
        const Tick foreseen = ticks_left(target.state, Aura::Frozen, target.rules);
        REQUIRE(target.wait_out(Aura::Frozen) == foreseen);
        return foreseen;
    };
    const Tick first = freeze();
    CHECK(first == Catch::Approx(60 * (std::sqrt(48.0) - 4)).margin(1));
    CHECK(freeze() < first);
    target.wait(600);
    CHECK(freeze() == first);
}

TEST_CASE("freeze resistance speeds the thaw and leaves the starting gauge alone") {
    Dummy target{.traits = {.freeze_resistance = 0.5}};
    target.hit(Element::Hydro, 1);
    target.hit(Element::Cryo, 1);
    CHECK(target[Aura::Frozen] == units(1.6));
    CHECK(target.wait_out(Aura::Frozen) == Catch::Approx(60 * (std::sqrt(32.0) - 4)).margin(1));

    Dummy unfreezable{.traits = {.freeze_resistance = 1.0}};
    unfreezable.hit(Element::Hydro, 1);
    CHECK(reactions_of(unfreezable.hit(Element::Cryo, 1)) == std::vector{Reaction::Freeze});
    CHECK(unfreezable[Aura::Frozen] == 0.0);
}

TEST_CASE("under any hits and tuning, gauges stay sound, both decays agree, and everything wears off") {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Random random = random_stream(seed, "auras");
        Dummy target;
        for (const Constant& constant : constants()) {
            if (seed % 2 == 1 && draw_chance(random, 0.3)) {
                constant.write(target.rules, draw_chance(random, 0.5) ? constant.least : constant.most);
            }
        }
        for (int hit = 0; hit < 150; ++hit) {
            const auto element = static_cast<Element>(draw_index(random, 8));
            shatter(target.state, {.element = element, .blunt = hit % 7 == 0, .poise_damage = 50}, target.now,
                    target.rules);
            target.hit(element, draw_between(random, 0.0, 4.0));
            target.wait(static_cast<Tick>(draw_index(random, 30)));

            ElementalState quick = target.state;
            decay(quick, target.rules);
            target.wait(1);
            const bool drained = target.state.drain_at != quick.drain_at;
            REQUIRE((drained || quick.gauge == target.state.gauge));
            REQUIRE(std::ranges::all_of(target.state.gauge.values, [](double gauge) {
                return gauge == 0.0 || (gauge > least_gauge && gauge < 1000.0);
            }));
            REQUIRE(is_burning(target.state) == has_aura(target.state, Aura::Burning));
        }
        if (seed % 2 == 0) {
            target.wait(4000);
            CHECK(is_inert(target.state, target.now, target.rules));
        }
    }
}

}  // namespace campwatch
