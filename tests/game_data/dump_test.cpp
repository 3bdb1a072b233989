#include <algorithm>
#include <catch2/catch_approx.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <format>
#include <map>

#include "core/content/builtin.hpp"
#include "core/content/scenario_file.hpp"
#include "core/imports/import_enemies.hpp"
#include "core/imports/import_merge.hpp"
#include "tests/game_data/samples.hpp"

namespace campwatch::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

DumpTables sample_dump(std::string_view folder) {
    DumpTables tables;
    std::ranges::transform(dump_table_files, tables.begin(),
                           [folder](std::string_view file) { return sample(std::format("{}/{}", folder, file)); });
    return tables;
}

// Made up: a variant of the Hilichurl, then rows that cannot be used. Its one curve ends at level 2.
DumpTables small_dump() {
    const auto row = [](int id, int describe_id, std::string_view curve) {
        return std::format(R"({{"id": {0}, "monsterName": "Test", "describeId": {1}, "hpBase": 100, "attackBase": 2,
            "fireSubHurt": 0.30000001192092896, "hpDrops": [{{"dropId": 22010056, "hpPercent": 50}}, {{}}],
            "killDropId": 99, "propGrowCurves": [{{"type": "FIGHT_PROP_BASE_DEFENSE", "growCurve": "GROW_CURVE_HP"}},
            {{"type": "FIGHT_PROP_BASE_HP", "growCurve": "GROW_CURVE_{2}"}},
            {{"type": "FIGHT_PROP_BASE_ATTACK", "growCurve": "GROW_CURVE_HP"}}]}})",
                           id, describe_id, curve);
    };
    return {std::format("[{}, {}, {}, {}, 5]", row(21019901, 7, "HP"), row(21019902, 7, "ODD"), row(21019903, 8, "HP"),
                        row(21019901, 7, "HP")),
            R"([{"level": 2, "curveInfos": [{"type": "GROW_CURVE_HP", "value": 3}]},
                {"level": 1, "curveInfos": [{"type": "GROW_CURVE_HP", "value": 2}]},
                {"level": 4, "curveInfos": [{"type": "GROW_CURVE_HP", "value": 5}]}])",
            R"([{"id": 21010101, "type": "CODEX_MONSTER", "describeId": 7, "sortOrder": 1}])"};
}

std::string placing(std::string_view kind, int level = 1) {
    return std::format(
        R"({{"camps": [{{"id": "c", "members": [{{"id": "a", "kind": {}, "level": {}, "spawn": [0, 0]}}]}}]}})", kind,
        level);
}

Result<EnemyImport> import_of(const DumpTables& tables, std::optional<std::string_view> scenario = {}) {
    return import_enemies(tables, *builtin_catalog(), scenario);
}

// A scenario that places every kind of the catalog, and carries their rows.
Shared<Scenario> placing_all(const std::string& catalog) {
    const Json json = accepted(parse_json(catalog));
    const Json members = json_array(Cursor(json)["kinds"].items(), [](Cursor kind) {
        return Json::object({{"id", json_text(kind["id"].json())},
                             {"kind", kind["name"].text()},
                             {"level", 1},
                             {"spawn", Vec2{0.0, 0.0}}});
    });
    const std::string scenario = std::format(R"({{"camps": [{{"id": "c", "members": {}}}]}})", json_text(members));
    return accepted(read_scenario(accepted(with_catalog(scenario, catalog))));
}

// Made once, since it takes seconds.
const Scenario& placing_all_of_5_4() {
    static const Shared<Scenario> scenario = placing_all(accepted(import_of(sample_dump("v5.4"))).catalog);
    return *scenario;
}

// The built-in Kairagi: Fiery Might keeps a special form's id, and has the figures of the ordinary one.
const Kind& ordinary_form(const Catalog& imported, std::uint32_t id) {
    return *std::ranges::find(imported.kinds, id == 25100202 ? 25100201U : id, &Kind::id);
}

// How many of the scenario's kinds are built in too. Each must agree with the built-in one.
int compare_with_builtin(const Scenario& scenario, std::initializer_list<int> levels,
                         const std::map<std::uint32_t, double>& older_base_atk = {}) {
    const Catalog& builtin = *builtin_catalog();
    int compared = 0;
    for (const std::uint32_t index : scenario.kinds) {
        const auto known = std::ranges::find(builtin.kinds, scenario.catalog->kinds[index].id, &Kind::id);
        if (known == builtin.kinds.end()) {
            continue;
        }
        const Kind& kind = ordinary_form(*scenario.catalog, known->id);
        Kind expected = *known;
        expected.atk.base = older_base_atk.contains(kind.id) ? older_base_atk.at(kind.id) : known->atk.base;
        CAPTURE(kind.name);
        ++compared;
        for (const int level : levels) {
            for (const auto stat : {&Kind::hp, &Kind::atk, &Kind::def}) {
                CHECK(stat_at(*scenario.catalog, kind.*stat, level) ==
                      Catch::Approx(stat_at(builtin, expected.*stat, level)).epsilon(1e-6));
            }
        }
        CHECK(kind.resistance == known->resistance);
        CHECK(kind.family == known->family);
        CHECK(kind.rank == known->rank);
    }
    return compared;
}

}  // namespace

TEST_CASE("every kind in both the 5.4 dump and the built-in table agrees at levels 1, 50 and 90") {
    const Scenario& scenario = placing_all_of_5_4();
    CHECK(compare_with_builtin(scenario, {1, 50, 90}) == 271);
}

TEST_CASE("the energy drops of the 5.4 dump are those of the built-in traits") {
    const Scenario& scenario = placing_all_of_5_4();
    const auto same = [](const EnergyThreshold& a, const EnergyThreshold& b) {
        return a.hp_share == b.hp_share && a.particles == b.particles && a.orbs == b.orbs;
    };
    for (const Kind& known : builtin_catalog()->kinds) {
        const Kind& kind = ordinary_form(*scenario.catalog, known.id);
        CAPTURE(kind.name);
        // The tables give the weekly bosses no energy.
        CHECK((known.provisional_traits || (kind.energy.empty() && known.rank == Rank::Boss) ||
               (std::ranges::equal(kind.energy, known.energy, same) && kind.element == known.element)));
    }
}

TEST_CASE("dumps with PascalCase, omitted defaults or scrambled keys give the same kinds") {
    for (const std::string_view folder : {"variants/v1.4", "variants/v3.8", "variants/v5.5"}) {
        CAPTURE(folder);
        const EnemyImport result = accepted(import_of(sample_dump(folder)));
        CHECK(result.report == "Kinds imported: 7\n");
        // The Pyro Abyss Mage's and Ruin Guard's ATK changed after version 1.4.
        using Bases = std::map<std::uint32_t, double>;
        const Bases older = folder.ends_with("1.4") ? Bases{{22010101, 37.68}, {24010101, 75.36}} : Bases{};
        CHECK(compare_with_builtin(*placing_all(result.catalog), {1, 10}, older) == 7);
    }
}

TEST_CASE("the mislabelled 2.5 dump is refused, saying why") {
    const DumpTables mislabelled = sample_dump("variants/v2.5");
    CHECK_THAT(refusal(import_of(mislabelled)),
               StartsWith("AnimalCodexExcelConfigData.json: [0].SubType: ") && ContainsSubstring("mislabelled"));
}

TEST_CASE("rows that cannot be used are counted with the reason") {
    CHECK(accepted(import_of(small_dump())).report ==
          "Kinds imported: 1\n"
          "Rows left out: 1, an earlier row has the same id (21019901)\n"
          "Rows left out: 1, expected an object, not 5 ([4])\n"
          "Rows left out: 1, no entry among the monsters of AnimalCodexExcelConfigData.json (21019903)\n"
          "Rows left out: 1, the curve GROW_CURVE_ODD is not in MonsterCurveExcelConfigData.json (21019902)\n");
}

TEST_CASE("a variant has its own figures and its archive kind's traits, and the scenario keeps them") {
    const std::string catalog = accepted(import_of(small_dump())).catalog;
    CHECK(is_catalog(catalog));
    const auto merged =
        accepted(read_scenario(accepted(with_catalog(placing("\"hilichurl (21019901)\"", 2), catalog))));
    const auto scenario = accepted(read_scenario(write_scenario(*merged)));
    const Kind& kind = kind_of(*scenario, scenario->spawns.at(0));
    CHECK(stat_at(*scenario->catalog, kind.hp, 2) == 300.0);
    CHECK(kind.resistance[Element::Pyro] == 0.3);
    CHECK(kind.resistance[Element::Hydro] == 0.0);
    CHECK(kind.poise.length == 60.0);
    CHECK(kind.element == Element::Cryo);
    REQUIRE(kind.energy.size() == 1);
    CHECK((kind.energy[0].hp_share == 0.5 && kind.energy[0].orbs == 1 && kind.energy[0].particles == 3));
}

TEST_CASE("with a scenario only its kinds are taken, and built-in curves are not carried again") {
    const std::string scenario = placing("\"Blazing Axe Mitachurl\"", 90);
    const EnemyImport result = accepted(import_of(sample_dump("v5.4"), scenario));
    CHECK(result.report == "Kinds imported: 1\n");
    const Json merged = accepted(parse_json(accepted(with_catalog(scenario, result.catalog))));
    CHECK(Cursor(merged)["kinds"].items().size() == 1);
    CHECK(merged.find("curves") == nullptr);
}

TEST_CASE("a kind in use with no row, codex entry, curve or level is an error that names the place") {
    DumpTables tables = small_dump();
    tables[0].replace(tables[0].rfind(", 5]"), 4, "]");
    CHECK(refusal(import_of(tables, placing("21019902"))) ==
          "MonsterExcelConfigData.json: [1].propGrowCurves[1]: the scenario places monster 21019902, but: the curve "
          "GROW_CURVE_ODD is not in MonsterCurveExcelConfigData.json");
    CHECK_THAT(refusal(import_of(tables, placing("21019903"))), StartsWith("MonsterExcelConfigData.json: [2]: "));
    CHECK_THAT(refusal(import_of(tables, placing("21019904"))), ContainsSubstring("21019904, which has no row"));
    CHECK_THAT(refusal(import_of(tables, placing("\"Hilichurl Figther\""))),
               StartsWith("scenario: camps[0].members[0].kind: "));
    CHECK(import_of(tables, placing("21019901", 2)).has_value());
    CHECK_THAT(refusal(import_of(tables, placing("21019901", 3))), ContainsSubstring("has no row for level 3"));
}

TEST_CASE("a file that is another table, or no table, is named") {
    for (std::size_t wrong = 0; wrong < dump_table_files.size(); ++wrong) {
        for (const std::string& text : {small_dump()[(wrong + 1) % 3], std::string("{}"), std::string("[]")}) {
            DumpTables tables = small_dump();
            tables[wrong] = text;
            CHECK_THAT(refusal(import_of(tables)), StartsWith(std::format("{}: this is not", dump_table_files[wrong])));
        }
    }
}

}  // namespace campwatch::test
