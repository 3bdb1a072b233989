#include <algorithm>

#include "cli/console.hpp"
#include "cli/files.hpp"
#include "cli/input_options.hpp"
#include "core/content/abyss.hpp"
#include "core/model/kind_rules.hpp"
#include "core/model/names.hpp"

namespace campwatch::cli {
namespace {

Json listed_scenarios(const Edition& edition) {
    return json_array(edition.scenarios, [](const BuiltinScenario& scenario) {
        return Json::object(
            {{"name", scenario.name}, {"title", scenario.title}, {"description", scenario.description}});
    });
}

// The table has no room for each chamber's enemies and guesses.
Json listed_chambers(const Edition& edition, bool in_full) {
    const std::vector<AbyssPeriod> periods = or_throw(abyss_periods(edition));
    return json_array(distinct_chambers(periods), [&](AbyssPlace place) {
        const Json document = or_throw(abyss_document(edition, place));
        const Cursor json(document);
        const Cursor chamber = json["arena"]["chambers"].items().front();
        const auto has_floor = [&](const AbyssPeriod& period) {
            return std::ranges::contains(period.floors,
                                         periods[place.period - 1].floors[place.floor - first_abyss_floor]);
        };
        Json enemies = Json::array();
        for (const Cursor camp : json["camps"].items()) {
            for (const Cursor member : camp["members"].items()) {
                enemies.push(member["kind"].json());
            }
        }
        Json row = Json::object({{"name", abyss_name(place)},
                                 {"period", place.period},
                                 {"opens", periods[place.period - 1].opens},
                                 {"closes", std::find_if(periods.rbegin(), periods.rend(), has_floor)->closes},
                                 {"floor", place.floor},
                                 {"chamber", place.chamber},
                                 {"level", json["camps"].items().front()["members"].items().front()["level"].json()},
                                 {"goal", chamber.has("monolith") ? "defend" : "defeat"},
                                 {"stars", chamber["stars"].json()},
                                 {"enemies", in_full ? enemies : Json(enemies.as<Json::Array>()->size())}});
        if (in_full) {
            row.set("title", abyss_title(place));
            row.set("not_modelled", json["not_modelled"].json());
        }
        return row;
    });
}

Json listed_kinds(const Catalog& catalog) {
    return json_array(catalog.kinds, [](const Kind& kind) {
        return Json::object({{"id", kind.id},
                             {"name", kind.name},
                             {"rank", name_of(kind.rank)},
                             {"family", kind.family},
                             {"attack_style", kind.attack_style},
                             {"poise_type", kind.poise_type},
                             {"provisional_traits", kind.provisional_traits},
                             {"stand_in", is_stand_in(kind)}});
    });
}

Json listed_characters(const Catalog& catalog) {
    Json rows = Json::array();
    for (const Character& character : catalog.characters) {
        if (character.kit) {
            rows.push(Json::object({{"name", character.name},
                                    {"element", name_of(character.element)},
                                    {"weapon", name_of(character.weapon)},
                                    {"rarity", character.rarity},
                                    {"kit", catalog.kits[*character.kit]->key}}));
        }
    }
    return rows;
}

Json guessed_fields(const MoveRule& move) {
    Json::Array fields;
    if (move.range_source == Source::Provisional) {
        fields.insert(fields.end(), {"min_range", "max_range"});
    }
    if (move.cooldown_source == Source::Provisional) {
        fields.insert(fields.end(), {"cooldown", "max_cooldown"});
    }
    fields.insert(fields.end(), {"windup", "recovery"});
    return fields;
}

Json listed_moves(const Catalog& catalog, const Arguments& arguments) {
    const auto name = arguments.text("--kind");
    if (!name) {
        throw BadUsage{"\"list moves\" needs --kind"};
    }
    const std::uint32_t kind = from_source("--kind", find_kind(catalog, *name));
    if (has_unread_move_set(catalog.kinds[kind])) {
        return listed_moves(*from_source("--kind", read_move_set(catalog, kind)), arguments);
    }
    const MoveSet set = make_kind_rules(catalog, catalog.kinds[kind], catalog.defaults, {}).move_set;
    return json_array(set.moves, [&](const MoveRule& move) {
        const RandomWait wait = catalog.kinds[kind].move_set ? move.guards.cooldown : RandomWait{move.guards.rest};
        return Json::object({{"key", move.key},
                             {"name", catalog.labels[move.label]},
                             {"priority", move.priority},
                             {"min_range", move.guards.range.least},
                             {"max_range", move.guards.range.most},
                             {"cooldown", to_seconds(wait.least)},
                             {"max_cooldown", to_seconds(wait.least + wait.spread)},
                             {"windup", to_seconds(move.windup_time)},
                             {"recovery", to_seconds(move.recovery_time)},
                             {"stand_in", set.stand_in},
                             {"provisional", guessed_fields(move)}});
    });
}

std::vector<Tunable> tunables_asked(const Edition& edition, const Arguments& arguments) {
    const Catalog& catalog = *edition.catalog;
    if (const auto name = arguments.text("--kind")) {
        return kind_tunables(catalog, catalog.kinds[from_source("--kind", find_kind(catalog, *name))],
                             catalog.defaults);
    }
    if (const auto name = arguments.text("--kit")) {
        std::vector<std::string_view> keys;
        for (const Shared<Kit>& kit : catalog.kits) {
            keys.emplace_back(kit->key);
        }
        const Json asked(*name);
        const std::size_t kit = Cursor(asked).name("kit", keys);
        or_throw(require_kit(catalog, kit));
        return kit_tunables(*catalog.kits[kit]);
    }
    std::vector<Tunable> general;
    for (const Constant& constant : constants()) {
        general.push_back(tunable_of(constant));
        general.back().default_value = find_setting(edition.defaults, constant.key).value_or(constant.default_value);
    }
    return general;
}

Json listed_constant(const Tunable& tunable) {
    const std::string_view unit = tunable.unit == Unit::Fraction ? "fraction"
                                  : tunable.unit == Unit::Switch ? "switch"
                                                                 : symbol_of(tunable.unit);
    return Json::object({{"key", tunable.key},
                         {"default", tunable.default_value},
                         {"unit", unit},
                         {"min", tunable.least},
                         {"max", tunable.most},
                         {"source", name_of(tunable.source)},
                         {"applies", name_of(tunable.applies)},
                         {"meaning", tunable.meaning}});
}

std::string cell_text(const Json& value) {
    if (const auto* flag = value.as<bool>()) {
        return *flag ? "yes" : "no";
    }
    if (const auto* items = value.as<Json::Array>()) {
        std::string text;
        for (const Json& item : *items) {
            text += (text.empty() ? "" : ", ") + cell_text(item);
        }
        return text;
    }
    return value.as<double>() != nullptr ? number_text(*value.as<double>()) : *value.as<std::string>();
}

std::string listing_text(const Json& objects) {
    Table rows(1);
    for (const Json& object : *objects.as<Json::Array>()) {
        rows.front().clear();
        rows.emplace_back();
        for (const auto& [key, value] : *object.as<Json::Object>()) {
            rows.front().push_back(key);
            rows.back().push_back(cell_text(value));
        }
    }
    return table_text(rows);
}

int list_builtins(const Arguments& arguments) {
    constexpr auto topics =
        std::to_array<std::string_view>({"scenarios", "kinds", "characters", "constants", "moves", "chambers"});
    const std::string& topic = arguments.operands.front();
    if (!std::ranges::contains(topics, topic)) {
        throw BadUsage{unknown_name("list", topic, topics)};
    }
    if (topic != "constants" && ((topic != "moves" && arguments.has("--kind")) || arguments.has("--kit"))) {
        throw BadUsage{"--kind and --kit go with \"list constants\", and --kind with \"list moves\""};
    }
    const Shared<Edition> edition = edition_asked(arguments);
    const Catalog& catalog = *edition->catalog;
    const Json objects = topic == "scenarios"    ? listed_scenarios(*edition)
                         : topic == "chambers"   ? listed_chambers(*edition, arguments.has("--json"))
                         : topic == "kinds"      ? listed_kinds(catalog)
                         : topic == "moves"      ? listed_moves(catalog, arguments)
                         : topic == "characters" ? listed_characters(catalog)
                                                 : json_array(tunables_asked(*edition, arguments), listed_constant);
    print(arguments.has("--json") ? json_text(objects, Layout::Pretty) : listing_text(objects));
    return 0;
}

const Registration list_registration({.name = "list",
                                      .operands = "scenarios|kinds|characters|constants|moves|chambers",
                                      .summary = "List what is built in.",
                                      .options = {{"--json", "", "Print an array of objects."},
                                                  {"--kind", "KIND", "List this kind's own constants, or its moves."},
                                                  {"--kit", "NAME", "List this kit's constants."},
                                                  edition_option},
                                      .run = list_builtins});

}  // namespace
}  // namespace campwatch::cli
