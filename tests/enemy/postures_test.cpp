#include "core/enemy/postures.hpp"

#include "tests/enemy/move_set_sandbox.hpp"

namespace campwatch::testing {
namespace {

Sandbox standing(const std::string& keys, double metres = 1.5) {
    return scripted_duel(metres,
                         R"("tactics":{"rooted":true},)" + keys + (keys.contains("\"moves\"") ? "" : "," + idle_move));
}

Sandbox behind_shield(const std::string& shield) {
    return standing(R"("stances":{"calm":{},"down":{"dazed":true,"lasts":120,"on_end":[{"raise":"s"}]}},
        "shields":{"s":{"at_start":true,"on_break":[{"stance":"down"}],)" +
                    shield + "}}");
}

std::vector<Reaction> reactions_in(const Sandbox& box) {
    std::vector<Reaction> reactions;
    std::ranges::transform(box.all<event::Reacted>(), std::back_inserter(reactions), &event::Reacted::reaction);
    return reactions;
}

}  // namespace

TEST_CASE("a shield stops damage, reacts, breaks at its cost, dazes its owner and returns") {
    Sandbox box = behind_shield(R"("element":"pyro","gauge":12,"gauge_needed":{"hydro":6,"cryo":24})");
    box.strike({.element = Element::Dendro, .gauge = 4, .damage = 5});
    CHECK(box.vitals().shield == 12.0);
    box.strike({.element = Element::Hydro, .gauge = 4, .damage = 5});
    CHECK(box.vitals().shield == Approx(4.0));
    CHECK(reactions_in(box).back() == Reaction::Vaporize);
    CHECK(box.aura(Aura::Hydro) == 0.0);
    box.strike({.element = Element::Hydro, .gauge = 2, .damage = 5});
    CHECK(box.all<event::ShieldBroken>().size() == 1);
    CHECK(box.world.totals.damage_dealt == 0.0);
    box.strike({.damage = 5});
    CHECK(box.world.totals.damage_dealt == 5.0);
    CHECK(box.cause() == Cause::Dazed);
    box.expect_change_after(119, EnemyState::Chase);
    CHECK(box.vitals().shield == 12.0);
}

TEST_CASE("an element that does not wear a shield does not react with it") {
    Sandbox box = behind_shield(R"("element":"dendro","gauge":4,"gauge_needed":{"pyro":2})");
    box.strike({.element = Element::Hydro, .gauge = 1});
    box.strike({.element = Element::Electro, .gauge = 1});
    CHECK(reactions_in(box).empty());
}

TEST_CASE("Cryo on a Hydro shield freezes its owner") {
    Sandbox box = behind_shield(R"("element":"hydro","gauge":12,"gauge_needed":{"cryo":12})");
    box.strike({.element = Element::Cryo, .gauge = 1});
    CHECK(box.world.enemies.minds[box.row()].frozen);
    CHECK(box.vitals().shield == Approx(11.0));
}

TEST_CASE("blunt hits and damage wear a shield, and one that decays ends by itself") {
    Sandbox box = behind_shield(R"("element":"geo","gauge":8,"blunt":0.014,"wear":2)");
    box.strike({.poise_damage = 100});
    CHECK(box.vitals().shield == 8.0);
    box.strike({.poise_damage = 100, .blunt = true});
    CHECK(box.vitals().shield == Approx(6.6));
    box.strike({.damage = box.vitals().max_hp / 16});
    CHECK(box.vitals().shield == Approx(5.6));
    Sandbox fading = behind_shield(R"("element":"cryo","gauge":8,"lasts":400,"decays":true)");
    const double before = fading.vitals().shield;
    fading.run(100);
    CHECK(fading.vitals().shield == Approx(before - 2.0));
    fading.run(300);
    CHECK(fading.all<event::EnemyShieldChanged>().back().change == ShieldChange::Ended);
    CHECK(fading.state() == EnemyState::Chase);
}

TEST_CASE("armour lets damage through, and its posture lasts as long as it does") {
    Sandbox box = behind_shield(
        R"("element":"cryo","gauge":8,"type":"armour","gauge_needed":{"electro":2},"damage_taken":0.2,"poise_taken":0)");
    box.strike({.damage = 10, .poise_damage = 1000});
    CHECK(box.world.totals.damage_dealt == Approx(2.0));
    CHECK(box.state() == EnemyState::Chase);
    box.strike({.element = Element::Electro, .gauge = 2});
    CHECK(posture_of(box.world.enemies, box.row()).damage_taken == 1.0);
}

TEST_CASE("a held shield blocks only in front") {
    Sandbox box = behind_shield(R"("gauge":4,"arc":180)");
    const auto strike_from = [&box](Vec2 place) {
        box.give(command::Strike{.shape = circle(5), .origin = place, .damage = 5});
        box.run(1);
        return box.world.totals.damage_dealt;
    };
    CHECK(strike_from({0, 3}) == 0.0);
    CHECK(strike_from({3, 0.2}) == 0.0);
    CHECK(strike_from({3, -0.2}) == 5.0);
    CHECK(strike_from({0, -3}) == 10.0);
}

TEST_CASE("postures add their resistances, and the last to give a flag decides it") {
    Sandbox box =
        standing(R"("resistance":0.25,"hidden":true,"stances":{"a":{"resistance":{"pyro":1},"immune":["hydro"]}},
        "moves":{"m":{"first_cooldown":100,"hidden":false,"windup":100,"recovery":9}})");
    CHECK(defence_of(box.world, box.row(), Element::Pyro).resistance == Approx(1.35));
    CHECK(defence_of(box.world, box.row(), Element::Geo).resistance == Approx(0.35));
    CHECK_FALSE(can_be_hit(box.world.enemies, box.row()));
    box.run_until(EnemyState::Windup);
    box.strike({.element = Element::Hydro, .gauge = 1, .damage = 5});
    CHECK(box.all<event::Damaged>().back().application == Application::Immune);
    CHECK(box.aura(Aura::Hydro) == Approx(default_rules().aura.tax));
}

TEST_CASE("hits stop at a floor of health, and a drain goes through it and can kill") {
    Sandbox box = standing(
        R"("health_floor":0.2,"triggers":[{"on":"health_lost","if":"hp_share <= 20%","do":[{"drain":"hp","at":30}]}])");
    box.strike({.damage = 1e9});
    CHECK(box.vitals().hp == Approx(0.2 * box.vitals().max_hp));
    box.run(30);
    CHECK(box.cause() == Cause::Killed);
}

TEST_CASE("a sword cannot reach a flier, though a skill can") {
    Sandbox box = standing(R"("height":4)");
    box.give(command::Act{.action = ActionType::Attack});
    box.run(60);
    CHECK(box.all<event::Damaged>().at(0).application == Application::OutOfReach);
    box.give(command::Act{.action = ActionType::Skill});
    box.run(60);
    CHECK(box.world.totals.damage_dealt > 0.0);
}

TEST_CASE("only an enemy with a weak point is hit on one") {
    for (const bool has_one : {false, true}) {
        Sandbox box = standing(std::string(R"("weak_point":)") + (has_one ? "true" : "false"));
        box.strike({.damage = 1, .weak_point = true});
        CHECK(box.all<event::Damaged>().back().crit == has_one);
    }
}

TEST_CASE("a planted body is not thrown, and an unfreezable one is not held") {
    Sandbox box = standing(R"("planted":true,"unfreezable":true)");
    box.strike({.element = Element::Hydro, .gauge = 1, .poise_damage = 1000, .impulse = 8});
    box.strike({.element = Element::Cryo, .gauge = 1});
    box.run(10);
    CHECK(box.body().position == Vec2(0, 0));
    CHECK(reactions_in(box) == std::vector{Reaction::Freeze});
    CHECK_FALSE(box.world.enemies.minds[box.row()].frozen);
}

TEST_CASE("an effect starts a move whatever its guards, and cuts short the one that was running") {
    Sandbox box = standing(
        R"("hits":{"x":{"circle":5,"damage":1}},"triggers":[{"on":"hurt","if":"hit_poise >= 30","do":[{"start":"counter"}]}],
        "moves":{"slow":{"windup":1,"recovery":200,"do":[{"hit":"x","at":100}]},"counter":{"combo_only":true,"range":0.1,"windup":5,"recovery":900}})");
    box.run(20);
    box.strike({.poise_damage = 29, .impulse = 0});
    box.run(60);
    box.strike({.poise_damage = 30});
    box.run(200);
    CHECK(moves_made(box) == std::vector<std::string>{"slow", "counter"});
    CHECK(blows_taken(box).empty());
}

TEST_CASE("a death sets off the dead one's triggers and its camp-mates'") {
    Sandbox box(one_camp(subject_kind(R"("hits":{"burst":{"circle":9,"damage":1}},"stances":{"calm":{},"angry":{}},
        "triggers":[{"on":"death","do":[{"hit":"burst","at":30}]},{"on":"ally_died","do":[{"stance":"angry"}]}],)" +
                                      idle_move) +
                             party_at({0, 3}),
                         member("a", "Subject", {0, 0}) + "," + member("b", "Subject", {3, 0})));
    box.strike({.damage = 1e9});
    box.run(40);
    CHECK(blows_taken(box).size() == 1);
    CHECK(script_of(box, "c/b").stance == 1);
}

TEST_CASE("a part has a share of its owner's health and its own constants, and can be dismissed") {
    const std::string totem =
        R"("minions":{"totem":{"kind":{"like":"Hilichurl","move_set":{"tactics":{"rooted":true}}},"limit":1,"hp":0.25,"right":3}},
        "triggers":[{"on":"start","do":[{"spawn":"totem"}]},{"on":"hurt","do":[{"dismiss":"totem"}]}])";
    Sandbox box = standing(totem);
    CHECK(box.vitals("c/totem/1").max_hp == Approx(box.vitals().max_hp / 4));
    const Kind& part = box.world.scenario->catalog->kinds.back();
    CHECK_FALSE(find_kind(*box.world.scenario->catalog, part.name));
    box.tune("kind." + std::to_string(part.id) + ".radius", 2);
    CHECK(box.body("c/totem/1").radius == 2.0);
    box.strike({.damage = 1});
    CHECK(box.cause("c/totem/1") == Cause::Dismissed);
}

}  // namespace campwatch::testing
