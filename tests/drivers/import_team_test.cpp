#include "core/imports/import_team.hpp"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <fstream>
#include <sstream>

#include "core/content/edition.hpp"
#include "core/json/json_cursor.hpp"
#include "core/model/names.hpp"
#include "tests/drivers/played.hpp"

namespace campwatch::played {
namespace {

constexpr std::string_view pair_config = R"(options swap_delay=12 iteration=100;
xl char lvl=80/90 cons=4 talent=6,9,10 +params=[start_energy=20];
xiangling add weapon="catch" refine=5 lvl=90/90;
xiangling add set="eosf" count=4;
xiangling add stats hp=4780 atk=311 cr=0.0331*10; # main and subs
xl add stats cr=.1 pyro%=0.466;

iansan char lvl=90/90 cons=0 talent=9,9,9;
iansan add weapon="favlance" refine=3 lvl=90/90;
iansan add set="gt" count=4;
target lvl=100 resist=0.1 pyro=0.4 radius=2 pos=0,2.4 hp=999999999 freeze_resist=0.5;
energy every interval=480,720 amount=1;
active iansan;

while 1 {
  iansan skill[travel=3], attack:2; # his
  set_player_pos(0, 0.5);
  if .iansan.burst.ready { iansan burst; }
  xl attack, skill;
  pick_up_crystallize("any");
}
)";

// The amounts are what the game shows for these pieces.
constexpr std::string_view small_export = R"({"format": "GOOD", "version": 3, "source": "a test",
  "characters": [
    {"key": "Kachina", "level": 90, "ascension": 6, "constellation": 0, "talent": {"auto": 9, "skill": 9, "burst": 9}},
    {"key": "Xingqiu", "level": 80, "ascension": 6, "constellation": 6, "talent": {"auto": 1, "skill": 8, "burst": 9}},
    {"key": "TravelerAnemo", "level": 50, "ascension": 2, "talent": {"auto": 1, "skill": 2, "burst": 3}},
    {"key": "Lisa", "level": 500}],
  "weapons": [
    {"key": "SacrificialSword", "level": 70, "ascension": 4, "refinement": 3, "location": "Xingqiu"},
    {"key": "SilverSword", "level": 20, "ascension": 1, "refinement": 1, "location": "Traveler"},
    {"key": "NoSuchThing", "location": ""}],
  "artifacts": [
    {"setKey": "NoblesseOblige", "slotKey": "flower", "rarity": 5, "level": 20, "mainStatKey": "hp", "location": "Xingqiu",
     "substats": [{"key": "critRate_", "value": 10.5}, {"key": "eleMas", "value": 23}, {"key": "", "value": 0}],
     "unactivatedSubstats": [{"key": "critRate_", "value": 3.9}]},
    {"setKey": "NoblesseOblige", "slotKey": "goblet", "rarity": 4, "level": 16, "mainStatKey": "hydro_dmg_",
     "location": "Xingqiu", "substats": [{"key": "hp", "value": 220}]},
    {"setKey": "NoblesseOblige", "slotKey": "plume", "rarity": 5, "level": 20, "mainStatKey": "atk", "location": ""}]})";

Result<TeamImport> imported(const Result<ForeignTeam>& team, const auto& adjust) {
    return team.and_then([&](const ForeignTeam& read) {
        TeamChoices choices = usual_choices(read);
        adjust(choices);
        return import_team(read, choices);
    });
}

Result<TeamImport> imported(const Result<ForeignTeam>& team) {
    return imported(team, [](TeamChoices& /*unchanged*/) {});
}

Played playing(const Result<TeamImport>& result) {
    return opened(result.and_then([](const TeamImport& import) { return read_scenario(import.scenario); }));
}

std::string outcome_of(const Result<TeamImport>& result) {
    return result ? report_text(*result) : message_of(result.error());
}

std::string config_member(Cursor member) {
    const std::string name = member["character"].text();
    const auto whole = [](Cursor json, std::string_view key) { return std::to_string(json[key].whole()); };
    const auto level = [&](Cursor json) {
        return " lvl=" + whole(json, "level") + "/" +
               std::to_string(level_caps[json["ascension"].whole<std::size_t>()]);
    };
    const Cursor talents = member["talents"];
    std::string text = name + " char" + level(member) + " cons=0 talent=" + whole(talents, "attack") + "," +
                       whole(talents, "skill") + "," + whole(talents, "burst") + ";\n" + name + " add weapon=\"" +
                       fold_name(member["weapon"]["name"].text()) + "\" refine=1" + level(member["weapon"]) + ";\n" +
                       name + " add stats cr=-1";
    for (const auto& [key, value] : member.entries_of("stats")) {
        const std::string word = key == "elemental_mastery" ? "em"
                                 : key == "energy_recharge" ? "er"
                                 : key.contains('_')        ? std::string(key.substr(0, key.find('_'))) + "%"
                                                            : std::string(key);
        text += " " + word + "=" + number_text(value.number());
    }
    return text + ";\n";
}

std::string config_of_question(Cursor question) {
    std::string text = "options hitlag=false duration=90;\n";
    for (const Cursor member : question.items_of("party")) {
        text += config_member(member);
    }
    for (const Cursor target : question.items_of("targets")) {
        const auto number = [](Cursor json) { return number_text(json.number()); };
        text += "target lvl=" + number(target["level"]) + " resist=" + number(target["resistance"]) +
                " radius=" + number(target["radius"]) + " pos=" + number(target["position"]["x"]) + "," +
                number(target["position"]["y"]) + ";\n";
    }
    for (const Cursor action : question.items_of("actions")) {
        text += action.text() + ";\n";
    }
    return text;
}

}  // namespace

TEST_CASE("a character whom the catalog lacks is told of in one line, which names the substitute") {
    const Result<TeamImport> result =
        imported(read_gcsim("newcomer char lvl=90/90 cons=0 talent=1,1,1; active newcomer; newcomer attack;"));
    REQUIRE(result.has_value());
    std::vector<std::string> lines = result->not_modelled;
    std::erase_if(lines, [](const std::string& line) { return !line.contains("newcomer"); });
    REQUIRE(lines.size() == 1);
    CHECK(lines[0].contains("is the substitute"));
    CHECK(lines[0].contains("since there is no character \"newcomer\""));
}

TEST_CASE("a config's characters, gear, targets and options are read") {
    const Played played = playing(imported(read_gcsim(pair_config)));
    const Scenario& scenario = *played.world.scenario;
    const Build& build = scenario.party->roster[0];
    CHECK((build.level == 80 && build.ascension == 6 && build.energy == 20.0));
    CHECK(build.constellation == 4);
    CHECK(build.talents == TalentLevels{6, 9, 10});
    CHECK(same_name(scenario.catalog->weapons[build.weapon.weapon].name, "The Catch"));
    CHECK(build.weapon.refinement == 5);
    CHECK(scenario.catalog->artifact_sets[build.sets.at(0).set].name == "Emblem of Severed Fate");
    CHECK(build.stats[Stat::CritRate] == 0.431);
    CHECK(scenario.party->slot == 1);
    CHECK(find_setting(scenario.tuning, "party.switch_time") == 0.2);
    const Spawn& target = scenario.spawns.at(0);
    CHECK((target.level == 100 && target.position == Vec2{0.0, 2.4} && target.overrides->radius == 2.0));
    CHECK(target.overrides->hp == 999'999'999.0);
    CHECK(target.overrides->resistance[Element::Pyro] == 0.5);
    CHECK(target.overrides->resistance[Element::Cryo] == 0.1);
    CHECK(target.overrides->freeze_resistance == 0.5);
}

namespace {

Played playing_kaeya(std::string_view rest) {
    return playing(imported(read_gcsim("kaeya char lvl=90/90 cons=0 talent=9,9,9;" + std::string(rest))));
}

}  // namespace

TEST_CASE("a later line replaces an earlier one, and a setting may be a sum") {
    const Played played = playing_kaeya(R"(kaeya char lvl=70/90, cons=2 +params=[start_hp=1000];
        kaeya add set="noblesse" count=4; kaeya add set="noblesse" count=2; kaeya add stats atk=(1+2)*10-7/2 hp=5;)");
    const Member& kaeya = played.world.party->roster[0];
    CHECK((kaeya.build.level == 70 && kaeya.build.ascension == 6 && kaeya.build.constellation == 2));
    CHECK((kaeya.build.talents.skill == 9 && kaeya.build.sets.at(0).pieces == 2));
    CHECK(kaeya.build.stats[Stat::Atk] == 27.0);
    CHECK(std::abs((kaeya.hp_share * max_hp_of(kaeya)) - 1000.0) < 1e-6);
}

TEST_CASE("a config that is not UTF-8 plays where only comments and strings show it, and is otherwise refused") {
    const Played played = playing_kaeya("# d\xE9j\xE0\nprint(\"\x93h\x94\"); kaeya skill;");
    CHECK(played.world.party->roster[0].build.talents.skill == 9);
    // A stray later byte, a first byte without its followers, an overlong form, a surrogate and a no-break space.
    for (const std::string bytes : {"\x93", "\xE9", "\xE0\x80\x80", "\xED\xA0\x80", "\xA0"}) {
        const Result<TeamImport> result = imported(read_gcsim("kaeya char lvl=90/90;\nlet x" + bytes + "y = 1;"));
        REQUIRE_FALSE(result);
        CHECK(message_of(result.error()) == "line 2, column 6: this is not UTF-8 text; save the file as UTF-8");
    }
}

TEST_CASE("random substats are drawn from the seed, on top of the main stats") {
    const Result<TeamImport> result = imported(read_gcsim(
        "kaeya char lvl=90/90; kaeya add stats geo%=1; kaeya add stats random sand=er goblet=cryo% circlet=cr;"));
    REQUIRE(result);
    const auto stats = [&](std::uint64_t seed) {
        return opened(read_scenario(result->scenario), {}, seed).world.party->roster[0].build.stats;
    };
    CHECK((stats(1) == stats(1) && stats(1) != stats(2)));
    CHECK((stats(1)[Stat::CryoBonus] == 0.466 && stats(1)[Stat::GeoBonus] == 0.0 && stats(1)[Stat::Hp] >= 4780.0));
}

TEST_CASE("a target drops particles for each stretch of damage") {
    Played played =
        playing_kaeya("target lvl=90 pos=0,1 particle_threshold=100 particle_drop_count=2; kaeya attack:5;");
    std::int32_t particles = 0;
    for (const auto& [tick, drop] : played.seconds(5).all<event::EnergyDropped>()) {
        particles += drop.particles;
    }
    CHECK(particles > 0);
    CHECK(particles == 2 * static_cast<std::int32_t>(played.world.totals.damage_dealt / 100.0));
}

TEST_CASE("a target's type gives its health, resistances and drops") {
    const Played played =
        playing_kaeya("target lvl=90 type=ruinguard; target lvl=90 type=ruinguard[hp_mult=1,particles=0];");
    const SpawnOverrides& usual = *played.world.scenario->spawns.at(0).overrides;
    const SpawnOverrides& plain = *played.world.scenario->spawns.at(1).overrides;
    CHECK(usual.resistance[Element::Physical] == 0.7);
    CHECK(std::abs((*usual.hp / *plain.hp) - 2.5) < 1e-9);
    std::vector<std::tuple<double, int, int>> drops;
    for (const EnergyThreshold& at : usual.drops.value().at) {
        drops.emplace_back(at.hp_share, at.particles, at.orbs);
    }
    // A particle and an orb at each quarter of its health, and an orb for the kill.
    CHECK(drops == decltype(drops){{0.75, 1, 1}, {0.5, 1, 1}, {0.25, 1, 1}, {0.0, 0, 1}});
    CHECK_FALSE(plain.drops);
}

TEST_CASE("the report lists all that is not modelled, and the scenario carries it") {
    const Result<TeamImport> result = imported(read_gcsim(pair_config));
    const std::string report = outcome_of(result);
    for (const std::string_view loss :
         {"Iansan has no kit", "line 16: Raiden Shogun's skill has no parameter \"travel\"", "iteration"}) {
        CAPTURE(report, loss);
        CHECK(report.contains(loss));
    }
    CHECK(playing(result).world.scenario->not_modelled == result->not_modelled);
}

TEST_CASE("constellations and hitlag are reported only in edition 1, which lacks them") {
    const std::string latest = outcome_of(imported(read_gcsim(pair_config)));
    const std::string first = outcome_of(imported(read_gcsim_in(pair_config, **find_edition(1))));
    for (const std::string_view loss : {"constellation 4", "hitlag"}) {
        CAPTURE(latest, first, loss);
        CHECK_FALSE(latest.contains(loss));
        CHECK(first.contains(loss));
    }
}

TEST_CASE("a substitute takes over the build and the part in the action list") {
    Played played = playing(imported(read_gcsim(pair_config), [](TeamChoices& choices) {
        choices.picks[1].substitute = *find_character(*builtin_catalog(), "Lisa");
    }));
    const Scenario& scenario = *played.world.scenario;
    CHECK(scenario.catalog->weapons[scenario.party->roster[1].weapon.weapon].name == "Favonius Codex");
    CHECK(scenario.rotation == R"(energy every interval=480,720 amount=1;

while 1 {
  lisa skill, attack:2; # his
  set_player_pos(0, 0.5);
  if .lisa.burst.ready { lisa burst; }
  xl attack, skill;
  pick_up_crystallize("any");
})");
    CHECK(played.seconds(20).reactions(Reaction::Overloaded) > 0);
}

TEST_CASE("the offered substitute shares the element and is not already in the team") {
    const auto team = read_gcsim("iansan char lvl=1/20; raiden char lvl=1/20; travelerdendro char lvl=1/20;");
    REQUIRE(team);
    const std::vector<std::uint32_t> cast = cast_of(*team, usual_choices(*team));
    CHECK(builtin_catalog()->characters[cast[0]].element == Element::Electro);
    CHECK(cast[0] != cast[1]);
    CHECK(builtin_catalog()->characters[cast[2]].element == Element::Dendro);
}

TEST_CASE("a config's targets can be swapped for any built-in scenario's camps") {
    for (const BuiltinScenario& camps : builtin_scenarios()) {
        CAPTURE(camps.name);
        const Played played =
            playing(imported(read_gcsim(pair_config), [&](TeamChoices& choices) { choices.camps = camps.name; }));
        CHECK(played.world.scenario->spawns.size() == (*builtin_scenario(camps.name))->spawns.size());
        CHECK_FALSE(played.world.scenario->persistent);
        CHECK_FALSE(played.world.scenario->rotation.contains("set_player_pos"));
    }
    Played played =
        playing(imported(read_gcsim(pair_config), [](TeamChoices& choices) { choices.camps = "windrise"; }));
    CHECK(played.seconds(20).world.totals.damage_dealt > 1000.0);
}

TEST_CASE("a slip in a config's settings is read as it was meant, or noted") {
    const auto with = [](const std::string& line) {
        return imported(read_gcsim("kaeya char lvl=90/90 talent=9,9,9; active kaeya; kaeya attack;" + line)).value();
    };
    const auto notes = [&](const std::string& line, const std::string& note) {
        return std::ranges::contains(with(line).notes, note);
    };
    CHECK_FALSE(with("options ignore_burst_energy=FALSE;").scenario.contains("free_bursts"));
    CHECK(with("options ignore_burst_energy=True;").scenario.contains("free_bursts"));
    CHECK(notes("options hitlag=off;", "the option hitlag takes true or false; \"off\" is read as true"));
    CHECK(notes("options hitlg=false;", "the option hitlg is not known, and is not used"));
    CHECK(notes("target lvl=90 type=dummy[hp_mul=3];",
                "the target's parameter hp_mul is not used; only hp_mult and particles are"));
    CHECK(with("kaeya add stats cr=62;").notes.size() == with("kaeya add stats cr=5 em=62;").notes.size() + 1);
}

TEST_CASE("a mistake in a config is given at its own line and column") {
    const auto refusal = [](std::string_view rest) {
        return outcome_of(imported(read_gcsim("bennett char lvl=90/90 cons=0 talent=9,9,9;\n" + std::string(rest))));
    };
    CHECK(refusal("bennett add stats atk=1 crit=2;").starts_with(R"(line 2, column 25: no stat "crit")"));
    CHECK(refusal("target lvl=100; bennett atack;").starts_with(R"(line 2, column 25: no action "atack")"));
    CHECK(refusal("xq add stats atk=1;") == R"(line 2, column 1: "xq" has no "char" line)");
    CHECK(refusal("xq char lvl=90/80;") == "line 2, column 9: level 90 is over its cap of 80");
    CHECK(refusal("if .bennett.luck { }") == "line 2, column 4: there is no field .bennett.luck");
    CHECK(refusal("bennett add stats atk=1/0;") == "line 2, column 24: division by zero");
    CHECK(refusal("xq attack;") == R"(line 2, column 1: no character "xq" is in the team)");
    CHECK(outcome_of(imported(read_gcsim(""))).starts_with("this config has no characters"));
}

TEST_CASE("a config that says the same as the benchmark fight gives the same total") {
    std::stringstream question;
    question << std::ifstream("../shared/conformance/bench/national-90s.json").rdbuf();
    if (question.view().empty()) {
        SKIP("there is no ../shared");
    }
    const Result<TeamImport> result = imported(read_gcsim(read_json(question.view(), config_of_question).value()));
    Played played = playing(result);
    CHECK(result->not_modelled.empty());
    constexpr double total_in_gcsim = 1'229'537.5;
    CHECK(std::abs(played.until(5400).world.totals.damage_dealt / total_in_gcsim - 1.0) < 1e-6);
}

TEST_CASE("an export gives levels, talents, weapons and the stats of equipped artifacts") {
    const Result<ForeignTeam> team = read_good(small_export);
    const Result<TeamImport> result = imported(team, [](TeamChoices& choices) { choices.picks.resize(2); });
    const Played played = playing(result);
    const Build& xingqiu = played.world.scenario->party->roster.at(0);
    CHECK((xingqiu.level == 80 && xingqiu.ascension == 6 && xingqiu.talents == TalentLevels{1, 8, 9}));
    CHECK((xingqiu.weapon.level == 70 && xingqiu.weapon.refinement == 3));
    CHECK(xingqiu.stats[Stat::Hp] == 4780.0 + 220.0);
    CHECK(xingqiu.stats[Stat::HydroBonus] == 0.348);
    CHECK(xingqiu.stats[Stat::CritRate] == 0.105);
    CHECK(xingqiu.stats[Stat::Atk] == 0.0);
    CHECK(xingqiu.sets.at(0).pieces == 2);
    const Build& traveler = played.world.scenario->party->roster.at(1);
    CHECK(builtin_catalog()->weapons[traveler.weapon.weapon].name == "Silver Sword");
    CHECK_FALSE(result->scenario.contains("Kachina"));
    CHECK(played.world.drivers.driver == Driver::Pilot);
}

TEST_CASE("a fault in an export matters only for those who are picked") {
    const Result<ForeignTeam> team = read_good(small_export);
    CHECK(outcome_of(imported(team)).starts_with("characters[3].level"));
    CHECK(outcome_of(imported(team, [](TeamChoices& choices) {
              choices.picks.resize(3);
          })).contains("Kachina has no kit"));
    CHECK(outcome_of(imported(team, [](TeamChoices& choices) { choices.picks = {{0}, {0}}; })) ==
          "Xingqiu is in the team twice");
}

TEST_CASE("version 1 gives the Traveler's element beside the key") {
    const auto team = read_good(R"({"format": "GOOD", "version": 1, "characters": [
        {"key": "Traveler", "elementKey": "geo", "level": 20}]})");
    REQUIRE(team);
    CHECK(team->members[0].playable);
    CHECK(team->members[0].element == Element::Geo);
}

TEST_CASE("version 2 has materials, and a Traveler for each element who share one set of gear") {
    const auto team = read_good(R"({"format": "GOOD", "version": 2, "materials": {"Mora": 5},
        "characters": [{"key": "TravelerGeo", "level": 40}, {"key": "TravelerAnemo", "level": 40}],
        "weapons": [{"key": "SilverSword", "level": 20, "location": "Traveler"}],
        "artifacts": [{"setKey": "Instructor", "slotKey": "plume", "rarity": 5, "level": 20, "mainStatKey": "atk",
                       "location": "Traveler"}]})");
    REQUIRE(team);
    CHECK(team->members.at(0).element != team->members.at(1).element);
    for (const ForeignMember& member : team->members) {
        CHECK((member.playable && member.armed && member.build.stats[Stat::Atk] == 311.0));
    }
}

TEST_CASE("what is not a usable export is refused with the reason") {
    CHECK(outcome_of(imported(read_good(R"({"camps": []})"))).contains("not a GOOD export"));
    CHECK(outcome_of(imported(read_good(R"({"format": "GOOD", "version": 4})"))).contains("versions 1 to 3"));
    CHECK(outcome_of(imported(read_good(R"({"format": "GOOD", "artifacts": []})"))).contains("lists no characters"));
    CHECK(outcome_of(imported(read_good(pair_config))) == "this is a gcsim config, not a GOOD export");
    CHECK(team_format_of("kaeya\u00A0char\u00A0lvl=90/90;") == TeamFormat::Gcsim);
    CHECK(team_format_of("kaeya char level = 90/90;") == TeamFormat::Gcsim);
    CHECK(team_format_of(small_export) == TeamFormat::Good);
    CHECK(team_format_of("bennett skill, burst; kaeya charge;") == std::nullopt);
}

}  // namespace campwatch::played
