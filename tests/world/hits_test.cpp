#include "tests/support/sandbox.hpp"

using namespace campwatch;
using namespace campwatch::testing;
using enum Element;

namespace {

// Targets with 10% resistance and a radius of 1 m: "c/a" at the origin, "c/b" and "c/far" along +x.
Sandbox targets(double b_x, const std::string& keys = "") {
    return Sandbox(one_camp(keys,
                            member("a", "Training Target", {0, 0}, 90) + "," +
                                member("b", "Training Target", {b_x, 0}, 90) + "," +
                                member("far", "Training Target", {40, 0}, 90),
                            "training"));
}

command::Strike dose(Element element, double gauge = 1) { return {.element = element, .gauge = gauge, .level = 90}; }

double damage_by(const Sandbox& box, Reaction reaction, std::string_view key) {
    double total = 0;
    for (const event::Damaged& hit : box.all<event::Damaged>()) {
        total += hit.source.reaction == reaction && hit.target == box.id(key) ? hit.amount : 0;
    }
    return total;
}

// A level 90 reaction with no mastery, against 10% resistance.
Approx reaction_damage(double multiplier) { return Approx(multiplier * 1446.8535 * 0.9); }

}  // namespace

TEST_CASE("a scripted strike's damage is final, but for its reaction") {
    Sandbox box = targets(10);
    box.strike({.element = Pyro, .gauge = 1, .damage = 20});
    box.strike({.element = Hydro, .gauge = 1, .damage = 20});
    CHECK(box.all<event::Damaged>().at(0).amount == 20);
    CHECK(box.all<event::Damaged>().at(1).amount == 40);
}

TEST_CASE("two lethal hits in one tick make one death, one set of drops and no overkill") {
    Sandbox box = duel(50);
    const double hp = box.vitals().hp;
    box.give(command::Strike{.target = box.id(), .damage = 500});
    box.strike({.damage = 500});
    box.run(200);
    CHECK(box.world.totals.damage_dealt == hp);
    CHECK(box.all<event::StateChanged>().size() == 1);
    CHECK(box.all<event::Defeated>().size() == 1);
    CHECK(box.all<event::EnergyDropped>().size() == 2);
    CHECK(std::ranges::count(box.world.loot.drops, mora_item, [](const Drop& drop) { return drop.contents.item; }) ==
          1);
}

TEST_CASE("freeze resistance speeds the thaw and leaves the starting gauge alone") {
    Sandbox plain = targets(10);
    Sandbox resistant = plain;
    resistant.tune("kind.1.freeze_resistance", 0.5);
    for (Sandbox* box : {&plain, &resistant}) {
        box->strike(dose(Hydro));
        box->strike(dose(Cryo));
    }
    const double gauge = plain.aura(Aura::Frozen);
    CHECK(resistant.aura(Aura::Frozen) == gauge);
    plain.run(30);
    resistant.run(30);
    CHECK(gauge - resistant.aura(Aura::Frozen) == Approx(2 * (gauge - plain.aura(Aura::Frozen))));
}

TEST_CASE("Overloaded reaches hurtboxes within 3 m") {
    for (const auto& [x, reached] : {std::pair{4.0, true}, {4.01, false}}) {
        Sandbox box = targets(x);
        box.strike(dose(Pyro));
        box.strike(dose(Electro));
        box.run(1);
        CHECK(damage_by(box, Reaction::Overloaded, "c/a") == reaction_damage(2.75));
        CHECK(damage_by(box, Reaction::Overloaded, "c/b") == reaction_damage(reached ? 2.75 : 0));
    }
}

TEST_CASE("Superconduct takes 40% Physical RES off everything it touches, for 720 ticks") {
    Sandbox box = targets(3);
    box.strike(dose(Cryo));
    box.strike(dose(Electro));
    box.run(720);
    CHECK(defence_of(box.world, box.row("c/b"), Physical).resistance == Approx(-0.3));
    CHECK(defence_of(box.world, box.row("c/far"), Physical).resistance == Approx(0.1));
    box.run(1);
    CHECK(defence_of(box.world, box.row("c/b"), Physical).resistance == Approx(0.1));
}

TEST_CASE("1 U of Anemo on a large aura spreads 2.2 U to the neighbours, 5 ticks later") {
    Sandbox box = targets(5.9);
    box.strike(dose(Pyro, 4));
    box.strike(dose(Anemo));
    box.run(4);
    CHECK(box.aura(Aura::Pyro, "c/b") == 0);
    box.run(1);
    CHECK(box.aura(Aura::Pyro, "c/b") == Approx(0.8 * 2.2));
    CHECK(box.aura(Aura::Pyro, "c/far") == 0);
    CHECK(damage_by(box, Reaction::Swirl, "c/a") == reaction_damage(0.6));
    CHECK(damage_by(box, Reaction::Swirl, "c/b") == reaction_damage(0.6));
}

TEST_CASE("Electro-Charged arcs to a wet neighbour without applying Electro, and not to a dry one") {
    for (const bool wet : {true, false}) {
        Sandbox box = targets(3);
        box.strike(dose(wet ? Hydro : Cryo), "c/b");
        box.strike(dose(Hydro));
        box.strike(dose(Electro));
        box.run(20);
        CHECK(damage_by(box, Reaction::ElectroCharged, "c/a") == reaction_damage(2));
        CHECK(damage_by(box, Reaction::ElectroCharged, "c/b") == reaction_damage(wet ? 2 : 0));
        CHECK(box.aura(Aura::Electro, "c/b") == 0);
    }
}

TEST_CASE("a Dendro core appears after 30 ticks, and ends in Bloom, Burgeon or Hyperbloom") {
    Sandbox box = targets(20, party_at({0, 2}));
    box.strike(dose(Hydro));
    box.strike(dose(Dendro));
    REQUIRE(box.world.cores.size() == 1);
    CHECK(length(box.world.cores[0].position) == Approx(1.5));
    const auto touch_core = [&box](Element element) {
        box.give(command::Strike{
            .shape = circle(0.1), .origin = box.world.cores[0].position, .element = element, .gauge = 1, .level = 90});
        box.run(1);
    };
    box.run(28);
    touch_core(Pyro);
    REQUIRE(box.world.cores.size() == 1);

    SECTION("left alone, it bursts 301 ticks later, and the character takes 2%") {
        box.run(301);
        CHECK(damage_by(box, Reaction::Bloom, "c/a") == 0);
        box.run(1);
        CHECK(damage_by(box, Reaction::Bloom, "c/a") == reaction_damage(2));
        CHECK(box.world.totals.damage_taken == Approx(0.02 * 2 * 1446.8535));
    }
    SECTION("Pyro bursts it on the next tick") {
        touch_core(Pyro);
        box.run(1);
        CHECK(damage_by(box, Reaction::Burgeon, "c/a") == reaction_damage(3));
    }
    SECTION("Electro sends it at the nearest enemy in 60 ticks") {
        touch_core(Electro);
        box.run(59);
        CHECK(damage_by(box, Reaction::Hyperbloom, "c/a") == 0);
        box.run(1);
        CHECK(damage_by(box, Reaction::Hyperbloom, "c/a") == reaction_damage(3));
    }
    CHECK(box.world.cores.empty());
}

TEST_CASE("a bonus that is added as a hit lands counts once for each enemy") {
    Sandbox box = targets(1, R"("driver":"rotation","rotation":"kaeya burst;","party":{"position":[0,-2],"members":[
        {"character":"Kaeya","level":90,"sets":{"Emblem of Severed Fate":4}}]},)");
    box.run(60);
    // A quarter of his Energy Recharge: 100%, the set's 20%, and 26.7% from ascending.
    std::vector<double> bonuses;
    for (const event::Damaged& hit : box.all<event::Damaged>()) {
        if (hit.source.type == HitType::Burst) {
            bonuses.push_back(hit.sum.bonus);
        }
    }
    REQUIRE(bonuses.size() == 2);
    CHECK(bonuses[0] == Approx(0.25 * 1.467).epsilon(0.001));
    CHECK(bonuses[1] == bonuses[0]);
}

TEST_CASE("a sixth core bursts the oldest") {
    Sandbox box = targets(20);
    box.strike(dose(Dendro, 8));
    for (int bloom = 0; bloom < 6; ++bloom) {
        box.strike(dose(Hydro));
    }
    box.run(31);
    REQUIRE(box.world.cores.size() == 5);
    CHECK(box.world.cores.front().serial == 1);
    CHECK(damage_by(box, Reaction::Bloom, "c/a") == reaction_damage(2));
}

TEST_CASE("a shard can be picked up 54 ticks after its Crystallize, and gives a shield") {
    Sandbox box = targets(20, party_at({0, 30}));
    box.strike(dose(Pyro));
    box.strike(dose(Geo));
    box.give(command::Teleport{box.world.shards.at(0).position});
    box.run(53);
    CHECK(box.world.party->shields.empty());
    box.run(1);
    CHECK(box.world.shards.empty());
    CHECK(box.world.party->shields.size() == 1);
}

TEST_CASE("a hit that applies nothing says where it fell in its cooldown window") {
    Sandbox box = targets(20);
    box.strike({.element = Pyro, .gauge = 1, .icd_tag = 1});
    box.strike({.element = Pyro, .gauge = 1, .icd_tag = 1});
    const event::Damaged second = box.all<event::Damaged>().at(1);
    CHECK(second.application == Application::InternalCooldown);
    CHECK(second.icd_hit == 2);
    CHECK(second.icd_every == 3);
}
