#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include "core/combat/damage.hpp"
#include "tests/party/bout.hpp"

// The mechanisms that the wider roster needs, each through a kit written for it.
namespace campwatch::testing {
namespace {

// A kit whose only attack runs `effects` and lasts 30 frames. `more` ends in a comma.
std::string kit_doing(const std::string& who, const std::string& effects, const std::string& more = "") {
    return R"({"version":2,"character":")" + who + R"(",)" + more + R"("attack":{"cancel":{"else":30},"do":[)" +
           effects + "]}}";
}

Bout kaeya_doing(const std::string& effects, const std::string& more = "") {
    return Bout(veteran("Kaeya"), R"("kits":[)" + kit_doing("Kaeya", effects, more) + "],");
}

double shown(const Bout& bout, std::uint32_t member = 0) {
    double found = -1.0;
    for_each_meter(bout.view(), member,
                   [&](const VariableRule& rule, double value) { found = rule.name == "Shown" ? value : found; });
    return found;
}

const std::string shown_variable = R"("variables":{"shown":{"name":"Shown"}},)";

auto close_to(double value) { return Catch::Matchers::WithinAbs(value, 1e-6); }

// A member of level 90 who never crits.
std::string luckless(const std::string& name) { return veteran(name, R"(,"stats":{"crit_rate":-1})"); }

}  // namespace

TEST_CASE("nth picks from its list, and the later functions are arithmetic") {
    const std::vector<std::pair<std::string, double>> formulas{
        {"nth(0, 5, 6, 7)", 5}, {"nth(1, 5, 2 * 3, 7)", 6}, {"nth(9, 5, 6, 7)", 7}, {"nth(3, 4)", 4},
        {"mod(-1, 3)", 2},      {"ceil(1.2) + abs(-2)", 4}, {"sqrt(9)", 3}};
    for (const auto& [formula, expected] : formulas) {
        Bout bout = kaeya_doing(R"({"set":{"shown":")" + formula + R"("}})", shown_variable);
        bout.play(ActionType::Attack);
        CHECK(shown(bout) == expected);
    }
}

TEST_CASE("a kit's own name outranks a word that formulas learned later") {
    Bout bout = kaeya_doing(R"({"set":{"shown":"bond"}})", R"("variables":{"shown":{"name":"Shown"},"bond":7},)");
    bout.play(ActionType::Attack);
    CHECK(shown(bout) == 7.0);
}

TEST_CASE("healing clears the Bond of Life before it restores health") {
    Bout bout = kaeya_doing(R"({"drain":2000},{"bond":600},{"heal":1000})",
                            shown_variable + R"("triggers":[{"on":"healed","do":[{"set":{"shown":"cleared"}}]}],)");
    bout.play(ActionType::Attack);
    CHECK(shown(bout) == 600.0);
    CHECK(bout.slot().bond == 0.0);
    CHECK_THAT((1.0 - bout.slot().hp_share) * max_hp_of(bout.slot()), close_to(1600.0));
}

TEST_CASE("a trigger can prevent part of a heal") {
    Bout bout =
        kaeya_doing(R"({"drain":2000},{"heal":1000})", R"("triggers":[{"on":"before_heal","do":[{"prevent":0.25}]}],)");
    bout.play(ActionType::Attack);
    CHECK_THAT((1.0 - bout.slot().hp_share) * max_hp_of(bout.slot()), close_to(1250.0));
}

TEST_CASE("a status's stats go when a shared one without any takes its place") {
    Bout bout =
        kaeya_doing(R"({"status":"keen"},{"at":10,"status":"blunt"})",
                    R"("statuses":{"keen":{"shared":"edge","stats":{"mastery":80}},"blunt":{"shared":"edge"}},)");
    bout.press(ActionType::Attack);
    bout.run(5);
    CHECK(bout.slot().stats[Stat::Mastery] == 80.0);
    bout.run(10);
    CHECK(bout.slot().stats[Stat::Mastery] == 0.0);
}

TEST_CASE("a team variable and a signal reach another member's kit") {
    const std::string pool = R"("variables":{"shown":{"name":"Shown"},"pool":{"shared":"team"}},)";
    const std::string listens =
        R"("triggers":[{"on":"signal","by":"others","only":["ping"],"do":[{"set":{"shown":"shown + pool + amount"}}]}],)";
    Bout bout(R"("Kaeya","Amber")",
              R"("kits":[)" +
                  kit_doing("Kaeya", R"({"set":{"pool":30}},{"signal":"ping","amount":4},{"signal":"pong"})", pool) +
                  "," + kit_doing("Amber", "", pool + listens) + "],");
    bout.play(ActionType::Attack);
    CHECK(shown(bout, 1) == 34.0);
}

TEST_CASE("a fourth construct ends the oldest") {
    Bout bout = kaeya_doing(
        R"({"times":5,"summon":"rock"})",
        shown_variable +
            R"("summons":{"rock":{"construct":"limited","lasts":900,"limit":9,"on_end":[{"set":{"shown":"shown + 1"}}]}},)");
    bout.play(ActionType::Attack);
    CHECK(bout.party().summons.size() == 3);
    CHECK(shown(bout) == 2.0);
}

TEST_CASE("only a high jump can be plunged from") {
    Bout bout = kaeya_doing(
        R"({"status":"lift"})",
        R"("statuses":{"lift":{"stats":{"high_jump":1}}},"low_plunge":{"if":"airborne","cancel":{"else":40}},)");
    bout.press(ActionType::Jump);
    CHECK_FALSE(plunge_at_hand(bout.view()));
    bout.play(ActionType::Attack);
    bout.press(ActionType::Jump);
    CHECK(action_readiness(bout.view(), ActionType::LowPlunge).wait == 5);
}

TEST_CASE("a hit by a member uses their stats and counts as theirs") {
    const std::string hit = R"("hits":{"lent":{"type":"passive","circle":5,"by":"member","damage":1}},)";
    Bout bout(veteran("Kaeya") + "," + veteran("Amber"),
              R"("kits":[)" +
                  kit_doing("Kaeya", R"({"pick":"members","where":"not member.is_self","hit":"lent"})", hit) + "],");
    bout.play(ActionType::Attack);
    REQUIRE(bout.hits("Lent").size() == 1);
    CHECK(bout.hits("Lent")[0].source.owner == member_id(1));
    CHECK(bout.hits("Lent")[0].sum.stat == total_atk(bout.slot(1).stats));
}

TEST_CASE("Lunar-Charged pools 60% of the best share and 30% of the next") {
    const std::string hits =
        R"("hits":{"wet":{"type":"skill","circle":5,"element":"hydro","by":"member"},"zap":{"type":"skill","circle":5,"element":"electro"}},)";
    Bout bout(
        luckless("Kaeya") + "," + luckless("Amber"),
        R"("kits":[)" +
            kit_doing("Kaeya", R"({"pick":"members","where":"not member.is_self","hit":"wet"},{"at":5,"hit":"zap"})",
                      R"("traits":["lunar_charged"],)" + hits) +
            "],");
    bout.play(ActionType::Attack);
    REQUIRE(bout.hits("Lunar-Charged").size() == 1);
    const double resisted = 1.0 - bout.resistance(Element::Electro);
    CHECK_THAT(bout.hits("Lunar-Charged")[0].sum.total, close_to(0.9 * 3.0 * level_multiplier(90) * resisted));
    CHECK(bout.all<event::Reacted>().back().reaction == Reaction::LunarCharged);
}

TEST_CASE("Stellar-Conduct deals no damage, and leaves a field that raises Cryo damage and shreds Physical RES") {
    Bout bout = kaeya_doing(R"({"hit":"chill"})",
                            R"("traits":["stellar_conduct"],"hits":{"chill":{"type":"skill","circle":5}},)");
    const double resistance = bout.resistance(Element::Physical);
    bout.put_aura(Element::Electro);
    bout.run(1);
    bout.play(ActionType::Attack);
    CHECK(bout.all<event::Reacted>().back().reaction == Reaction::StellarConduct);
    CHECK(bout.world.totals.damage_dealt == 0.0);
    CHECK_THAT(bout.gain(Stat::CryoBonus), close_to(0.2));
    CHECK_THAT(bout.resistance(Element::Physical), close_to(resistance - 0.4));
}

TEST_CASE("a reaction trigger can keep a Bloom from leaving its core") {
    for (const int prevented : {0, 1}) {
        Bout bout = kaeya_doing(
            R"({"hit":"seed"})",
            R"("hits":{"seed":{"type":"skill","circle":5,"element":"dendro"}},"triggers":[{"on":"reaction","do":[{"prevent":)" +
                std::to_string(prevented) + "}]}],");
        bout.put_aura(Element::Hydro);
        bout.run(1);
        bout.play(ActionType::Attack);
        CHECK(bout.world.cores.empty() == (prevented == 1));
    }
}

}  // namespace campwatch::testing
