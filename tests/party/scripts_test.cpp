#include "core/reports/limit_report.hpp"
#include "core/reports/state_json.hpp"
#include "tests/party/bout.hpp"

// The script engine, through kits written for each rule in docs/definitions.md.
namespace campwatch::testing {
namespace {

using Catch::Matchers::ContainsSubstring;

// A version 2 kit whose only attack runs `effects` and lasts 30 frames. `more` ends in a comma.
std::string scripted_kit(const std::string& who, const std::string& effects, const std::string& more = "") {
    return R"({"version":2,"character":")" + who + R"(",)" + more + R"("attack":{"cancel":{"else":30},"do":[)" +
           effects + "]}}";
}

Bout scripted(const std::string& effects, const std::string& more = "", const std::string& build = "") {
    return Bout(veteran("Kaeya", build), R"("kits":[)" + scripted_kit("Kaeya", effects, more) + "],");
}

double meter(const Bout& bout, std::string_view name, std::uint32_t member = 0) {
    std::optional<double> found;
    for_each_meter(bout.view(), member,
                   [&](const VariableRule& rule, double value) { found = rule.name == name ? value : found; });
    return found.value();
}

std::vector<Tick> landing_frames(const Bout& bout, std::string_view name) {
    std::vector<Tick> frames;
    for (const Event& event : bout.events) {
        const auto* hit = std::get_if<event::Damaged>(&event.body);
        if (hit != nullptr && bout.world.scenario->catalog->labels[hit->source.label] == name) {
            frames.push_back(event.tick - 1);
        }
    }
    return frames;
}

constexpr std::string_view counter = R"("variables":{"count":{"name":"Count","most":5}},)";
const std::string jab = R"("jab":{"type":"normal","circle":3,"damage":1})";

// 0.05 s and the 0.06 s of defence are 6.6 frames, of which 1% still pass: 7 are lost, by gcsim's rounding up.
const std::string heavy_hits = R"("hits":{)" + jab + R"(,"heavy":{"like":"jab","hitlag":0.05}},)";
constexpr Tick heavy_hitlag = 7;

}  // namespace

TEST_CASE("a variable keeps its value between actions, within its bounds") {
    Bout bout = scripted(R"({"set":{"count":"count + 2"}})", std::string(counter));
    for (const double expected : {2.0, 4.0, 5.0}) {
        bout.play(ActionType::Attack);
        CHECK(meter(bout, "Count") == expected);
    }
}

TEST_CASE("a local is read after a wait as it was set, whatever has changed since") {
    Bout bout = scripted(R"({"let":{"was":"count + 3"},"do":[{"at":5,"set":{"count":"was"}}]},{"set":{"count":1}})",
                         std::string(counter));
    bout.press(ActionType::Attack);
    CHECK(meter(bout, "Count") == 1.0);
    bout.run(5);
    CHECK(meter(bout, "Count") == 3.0);
}

TEST_CASE("two kits' statuses of one name are two, unless they share a key") {
    const auto gain = [](const std::string& shared) {
        const std::string buff =
            R"("statuses":{"buff":{)" + shared + R"("who":"team","lasts":900,"stats":{"mastery":50}}},)";
        Bout bout(R"("Kaeya","Amber")", R"("kits":[)" + scripted_kit("Kaeya", R"({"status":"buff"})", buff) + "," +
                                            scripted_kit("Amber", R"({"status":"buff"})", buff) + "],");
        bout.play(ActionType::Attack);
        bout.switch_to(1);
        bout.play(ActionType::Attack);
        return bout.gain(Stat::Mastery);
    };
    CHECK(gain("") == 100.0);
    CHECK(gain(R"("shared":"ours",)") == 50.0);
}

TEST_CASE("a modifier follows what it reads") {
    Bout bout = scripted(R"({"drain":"60% * hp"},{"at":10,"heal":"hp"})",
                         R"("modifiers":[{"if":"hp_share <= 50%","stats":{"pyro_bonus":0.33}}],)");
    CHECK(bout.gain(Stat::PyroBonus) == 0.0);
    bout.press(ActionType::Attack);
    CHECK(bout.gain(Stat::PyroBonus) == Approx(0.33));
    bout.run(10);
    CHECK(bout.gain(Stat::PyroBonus) == 0.0);
}

TEST_CASE("bonuses that are computed from stats do not feed each other") {
    const std::string modifiers =
        R"("modifiers":[{"stats":{"mastery":"50% * mastery"}},{"stats":{"mastery":"50% * mastery"}},{"stats":{"mastery":100}}],
        "statuses":{"gift":{"stats":{"mastery":"10% * mastery"}}},)";
    Bout bout = scripted(R"({"status":"gift"})", modifiers, R"(,"stats":{"mastery":100})");
    bout.play(ActionType::Attack);
    CHECK(bout.slot().stats[Stat::Mastery] == Approx(200.0 + 100.0 + 100.0 + 20.0));
}

TEST_CASE("a boost is judged for each hit and its target") {
    Bout bout =
        scripted(R"({"hit":"jab"},{"hit":"other"},{"at":5,"pick":"primary","status":"mark"},{"at":9,"hit":"jab"})",
                 R"("hits":{)" + jab + R"(,"other":{"like":"jab"}},"statuses":{"mark":{"who":"enemy"}},
        "modifiers":[{"if":"hit.jab","boost":{"flat":"100 + 50 * target.mark"}}],)");
    bout.play(ActionType::Attack);
    REQUIRE(bout.hits("Jab").size() == 2);
    CHECK(bout.hits("Jab")[0].sum.flat == 100.0);
    CHECK(bout.hits("Jab")[1].sum.flat == 150.0);
    CHECK(bout.hits("Other").at(0).sum.flat == 0.0);
}

TEST_CASE("a trigger does not set itself off unless it says so") {
    const auto echoes = [](const std::string& flag) {
        Bout bout =
            scripted(R"({"hit":"jab"})", R"("hits":{)" + jab + R"(,"echo":{"like":"jab"}},"triggers":[{"on":"hit",)" +
                                             flag + R"("do":[{"at":10,"hit":"echo"}]}],)");
        bout.press(ActionType::Attack);
        bout.run(35);
        return bout.hits("Echo").size();
    };
    CHECK(echoes("") == 1);
    CHECK(echoes(R"("self_triggers":true,)") == 3);
}

TEST_CASE("a heal's trigger is told what was restored and what was over") {
    Bout bout = scripted(R"({"drain":300},{"heal":1000})", R"("variables":{"got":{"name":"Got"},"over":{"name":"Over"}},
        "triggers":[{"on":"healed","do":[{"set":{"got":"amount","over":"excess"}}]}],)");
    bout.press(ActionType::Attack);
    CHECK(meter(bout, "Got") == Approx(300.0));
    CHECK(meter(bout, "Over") == Approx(700.0));
}

TEST_CASE("a heal in answer to lethal damage saves the member") {
    Bout bout =
        scripted(R"({"energy":1})", R"("triggers":[{"on":"lethal_damage","do":[{"lockout":600,"heal":"25% * hp"}]}],)");
    bout.fell();
    CHECK(bout.slot().hp_share == Approx(0.25));
    CHECK(bout.told<event::Fell>().empty());
    bout.fell();
    CHECK(bout.told<event::Fell>().size() == 1);
}

TEST_CASE("an effect that restarts drops its earlier wait") {
    Bout bout = scripted(R"({"at":40,"restarts":true,"hit":"jab"})", R"("hits":{)" + jab + "},");
    bout.play(ActionType::Attack);
    bout.play(ActionType::Attack);
    bout.run(60);
    CHECK(bout.hits("Jab").size() == 1);
}

TEST_CASE("a constellation adds three levels to the talent that the kit names") {
    const auto multiplier = [](int constellation) {
        Bout bout =
            scripted(R"({"hit":"jab"})", R"("constellations":{"c3":"skill","c5":"attack"},"numbers":{"a1":[1,2,3,4,5]},
            "hits":{"jab":{"type":"normal","circle":3,"damage":"a1 + 10 * c4"}},)",
                     R"(,"constellation":)" + std::to_string(constellation));
        bout.play(ActionType::Attack);
        return bout.hits("Jab").at(0).sum.multiplier;
    };
    CHECK(multiplier(3) == 1.0);
    CHECK(multiplier(4) == 11.0);
    CHECK(multiplier(5) == 14.0);
}

TEST_CASE("a talent's number has a modifier's levels, whatever has just happened to the stats") {
    for (const std::string before : {"", R"({"status":"gift"},)", R"({"status":"gift"},{"status":"gift"},)"}) {
        CAPTURE(before);
        Bout bout =
            scripted(before + R"({"set":{"count":"a1"}})", std::string(counter) + R"("numbers":{"a1":[1,2,3,4,5]},
            "statuses":{"gift":{"stats":{"mastery":10}}},"modifiers":[{"stats":{"attack_levels":2}}],)");
        bout.play(ActionType::Attack);
        CHECK(meter(bout, "Count") == 3.0);
    }
}

TEST_CASE("hitlag delays what follows the attacker's clock, and nothing else") {
    const std::string effects =
        R"({"at":5,"hit":"heavy"},{"at":10,"hit":"jab"},{"at":11,"clock":"world","hit":"jab"},{"status":"own"},{"status":"fixed"})";
    Bout bout =
        scripted(effects, heavy_hits + R"("statuses":{"own":{"lasts":100},"fixed":{"lasts":100,"clock":"world"}},)");
    bout.press(ActionType::Attack);
    bout.run(29 + heavy_hitlag);
    CHECK(landing_frames(bout, "Jab") == std::vector{11, 10 + heavy_hitlag});
    CHECK(bout.left("Own") - bout.left("Fixed") == heavy_hitlag);
    CHECK(action_readiness(bout.view(), ActionType::Attack).refusal == Refusal::Busy);
    bout.run(1);
    CHECK(action_readiness(bout.view(), ActionType::Attack));
}

TEST_CASE("hitlag can be switched off, and edition 1 has none") {
    const std::string kit =
        R"("kits":[)" + scripted_kit("Kaeya", R"({"at":5,"hit":"heavy"},{"at":10,"hit":"jab"})", heavy_hits) + "],";
    for (const std::string keys : {R"("tuning":{"kit.hitlag":0},)", R"("edition":1,)"}) {
        Bout bout(veteran("Kaeya"), keys + kit);
        bout.play(ActionType::Attack);
        CHECK(landing_frames(bout, "Jab") == std::vector{10});
    }
}

TEST_CASE("hitlag stops its victim's auras, statuses and state") {
    const std::string kit = R"("kits":[)" +
                            scripted_kit("Kaeya", R"({"pick":"primary","status":"mark"},{"at":5,"hit":"heavy"})",
                                         heavy_hits + R"("statuses":{"mark":{"who":"enemy","lasts":100}},)") +
                            "],";
    Sandbox lagged(one_camp(kit + party_at({0, 2.5}), member("a", "Stonehide Lawachurl", {0, 0}, 90)));
    lagged.strike({.element = Element::Pyro, .gauge = 1.0});
    lagged.give(command::Act{});
    lagged.run(6);
    const auto reading = [](const Sandbox& box) {
        const Debuff& mark = find_afflictions(box.world.enemies, box.row())->debuffs[0];
        return std::tuple(box.aura(Aura::Pyro), box.world.enemies.minds[box.row()].state_ticks,
                          mark.until - box.world.tick);
    };
    const auto [gauge, state_ticks, left] = reading(lagged);
    CHECK(left == 95 + heavy_hitlag);
    lagged.run(heavy_hitlag);
    CHECK((reading(lagged) == std::tuple(gauge, state_ticks, 95)));
    lagged.run(1);
    CHECK(std::get<1>(reading(lagged)) != state_ticks);
}

TEST_CASE("attack speed shortens a normal attack, by half as much past 10%") {
    Bout bout = scripted(R"({"energy":1})", "", R"(,"stats":{"attack_speed":0.3})");
    bout.press(ActionType::Attack);
    CHECK(bout.party().action.cancel[ActionType::Attack] == 24);
    // Kaeya's first blow lands on frame 14, and speed does not let him leave before it.
    Bout kaeya(veteran("Kaeya", R"(,"stats":{"attack_speed":0.6})"));
    kaeya.press(ActionType::Attack);
    CHECK(kaeya.party().action.cancel[ActionType::Switch] == 14);
}

TEST_CASE("a rotation passes parameters, and waits for an end that an effect sets") {
    const std::string kit = R"("kits":[{"version":2,"character":"Kaeya","hits":{)" + jab +
                            R"(},"attack":{"params":{"travel":4},"cancel":{"else":900},"queue_at":1,
        "do":[{"hit":"jab","flight":"param.travel"},{"at":20,"cancel":{"else":10}}]}}],)";
    Bout bout(veteran("Kaeya"), kit + R"("driver":"rotation","rotation":"kaeya attack; kaeya attack[travel=9];",)");
    bout.run(60);
    CHECK(landing_frames(bout, "Jab") == std::vector{4, 39});
}

TEST_CASE("whatever a limit drops is reported with its definition, and marks the run") {
    const auto check = [](const std::string& effects, const std::string& more, Limit limit) {
        Bout bout = scripted(effects, more);
        CHECK(limits_reached(bout.world).empty());
        bout.press(ActionType::Attack);
        bout.run(2);
        const std::vector reports = bout.all<event::LimitReached>();
        const auto report = std::ranges::find(reports, limit, &event::LimitReached::limit);
        REQUIRE(report != reports.end());
        CHECK_THAT(json_text(event_json(bout.world, {.body = *report})), ContainsSubstring(R"("definition":"kaeya")"));
        CHECK(std::ranges::contains(limits_reached(bout.world), name_of(limit)));
    };
    check(R"({"run":"loop"})", R"("routines":{"loop":[{"run":"loop"}]},)", Limit::Depth);
    check(R"({"times":1000,"do":[{"times":1000,"energy":1}]})", "", Limit::Effects);
    check(R"({"times":600,"do":[{"at":[50,60],"energy":1}]})", "", Limit::WaitingEffects);
    check(R"({"times":600,"do":[{"times":2,"particles":1}]})", "", Limit::Particles);
    check(R"({"times":9,"summon":"doll"})", R"("summons":{"doll":{"look":"taunt","lasts":60,"limit":16}},)",
          Limit::Decoys);
    check(R"({"times":999,"do":[{"times":5,"hit":"jab","flight":30}]},{"hit":"jab"})", R"("hits":{)" + jab + "},",
          Limit::QueuedHits);
}

TEST_CASE("Fischl's first passive does not set itself off, in either edition") {
    for (const std::string edition : {"1", "2"}) {
        Bout bout(
            veteran("Fischl"),
            R"("edition":)" + edition +
                R"(,"driver":"rotation","tuning":{"pilot.follows_rotation":0},"rotation":"fischl skill; wait(60); fischl aim;",)",
            {0, 2});
        bout.run(1100);
        // Oz's arrival, his ten shots, and her arrow.
        CHECK(bout.all<event::Damaged>().size() == 12);
    }
}

TEST_CASE("a kit with no version is read as version 1, and is told when it needs version 2") {
    CHECK_THAT(complaint(R"("kits":[{"character":"Kaeya","variables":{"count":0},"attack":{"cancel":{"else":9}}}])"),
               ContainsSubstring("kits[0].variables") && ContainsSubstring(R"(needs "version": 2)"));
}

TEST_CASE("a name that formulas already know cannot be a variable's") {
    CHECK_THAT(
        complaint(R"("kits":[)" + scripted_kit("Kaeya", R"({"energy":1})", R"("variables":{"energy":0},)") + "]"),
        ContainsSubstring("variables.energy") && ContainsSubstring("already know"));
}

}  // namespace campwatch::testing
