#include <algorithm>
#include <memory>

#include "core/formats/kit_reader.hpp"
#include "core/formats/party_file.hpp"
#include "core/model/names.hpp"

// Filling a catalog with characters, weapons and artifact sets, and giving them their kits.
namespace campwatch {
namespace {

constexpr int kit_format_version = 1;
constexpr double largest_base_stat = 1e9;

// Calls `read` with a built-in file's root. An error names the file.
template <class Read>
void read_party_asset(const Asset& file, const Read& read) {
    if (const auto done = read_json(file.text, read); !done) {
        throw BadInput{{.place = std::string(file.path), .cause = message_of(done.error())}};
    }
}

void add_growth_curves(Catalog& catalog, Cursor json) {
    for (const auto& [name, values] : json.entries_of("curves")) {
        Curve& curve = catalog.curves.emplace_back(Curve{.name = std::string(name)});
        for (const Cursor value : values.items(1)) {
            curve.values.push_back(value.number());
        }
    }
}

// A plain number stays the same at every level.
GrownStat grown_stat_from(Cursor json, Catalog& catalog) {
    if (json.is_number()) {
        catalog.curves.push_back({.values = {1.0}});
        return {json.number(0.0, largest_base_stat), static_cast<std::uint32_t>(catalog.curves.size() - 1)};
    }
    json.allow_keys({"stat", "base", "curve"});
    const auto found =
        std::ranges::find(catalog.curves.rbegin(), catalog.curves.rend(), json["curve"].text(), &Curve::name);
    if (found == catalog.curves.rend()) {
        json["curve"].fail("no curve \"" + json["curve"].text() +
                           R"("; four-star characters use "HP_S4" and "ATTACK_S4")");
    }
    return {json["base"].number(0.0, largest_base_stat), static_cast<std::uint32_t>(catalog.curves.rend() - found - 1)};
}

Promotions promotions_of(Cursor json, std::string_view key) {
    Promotions promotions{};
    std::ranges::transform(json.items_of(key, promotions.size()), promotions.begin(),
                           [](Cursor total) { return total.number(0.0, largest_base_stat); });
    return promotions;
}

void read_character_growth(Character& character, Cursor json, Catalog& catalog, bool inherits) {
    const auto read = [&](std::string_view key, GrownStat& stat, Promotions& promotions) {
        if (!inherits || json.has(key)) {
            stat = grown_stat_from(json[key], catalog);
            promotions = {};
        }
        if (json.has("promotions") && json["promotions"].has(key)) {
            promotions = promotions_of(json["promotions"], key);
        }
    };
    read("hp", character.hp, character.hp_promotions);
    read("atk", character.atk, character.atk_promotions);
    read("def", character.def, character.def_promotions);
    character.ascension_stat = json.name_or("ascension_stat", character.ascension_stat, stat_names);
    if (const auto promotions = json.find("promotions")) {
        promotions->allow_keys({"hp", "atk", "def", "ascension_stat"});
        character.stat_promotions = promotions_of(*promotions, "ascension_stat");
    }
}

Character character_from(Cursor json, Catalog& catalog) {
    json.allow_keys(
        {"name", "like", "element", "weapon", "body", "rarity", "hp", "atk", "def", "ascension_stat", "promotions"});
    const auto like = json.find("like");
    Character character = like ? catalog.characters[like->check(find_character(catalog, like->text()))] : Character{};
    character.name = json["name"].text();
    if (kit_key_of(character.name).empty()) {
        json["name"].fail("a name needs a letter or a digit");
    }
    character.aliases.clear();
    character.kit.reset();
    if (!like || json.has("element")) {
        character.element = json["element"].name<Element>("element", element_names);
    }
    if (!like || json.has("weapon")) {
        character.weapon = json["weapon"].name<WeaponType>("weapon type", weapon_type_names);
    }
    character.body = json.name_or("body", character.body, body_type_names);
    character.rarity = json.whole_or("rarity", character.rarity, 1, 5);
    read_character_growth(character, json, catalog, like.has_value());
    return character;
}

Weapon weapon_from(Cursor json, Catalog& catalog) {
    Weapon weapon{.name = json["name"].text(),
                  .type = json["type"].name<WeaponType>("weapon type", weapon_type_names),
                  .rarity = json["rarity"].whole(1, 5),
                  .atk = grown_stat_from(json["atk"], catalog),
                  .promotions = promotions_of(json, "promotions"),
                  .most_ascension = static_cast<std::int32_t>(json["promotions"].items(1).size()) - 1};
    if (const auto substat = json.find("substat")) {
        weapon.substat = (*substat)["stat"].name<Stat>("stat", stat_names);
        weapon.substat_amount = grown_stat_from(*substat, catalog);
    }
    return weapon;
}

template <class Row>
void add_short_names(std::vector<Row>& rows, Cursor json, std::string_view key) {
    for (const auto& [name, aliases] : json.entries_of(key)) {
        const auto row = std::ranges::find(rows, name, &Row::name);
        for (const Cursor alias : row == rows.end() ? std::vector<Cursor>{} : aliases.items()) {
            row->aliases.push_back(alias.text());
        }
    }
}

// A character that a kit describes replaces the one of that name, and keeps its place, kit and aliases.
std::uint32_t kit_character_from(Cursor json, Catalog& catalog) {
    if (json.is_text()) {
        return json.check(find_character(catalog, json.text()));
    }
    Character character = character_from(json, catalog);
    auto& characters = catalog.characters;
    auto old =
        std::ranges::find_if(characters, [&](const Character& other) { return same_name(other.name, character.name); });
    if (old == characters.end()) {
        old = characters.emplace(old);
    }
    character.aliases = old->aliases;
    character.kit = old->kit;
    *old = std::move(character);
    return static_cast<std::uint32_t>(old - characters.begin());
}

PilotHints pilot_hints_from(Cursor json) {
    json.allow_keys({"skill_hold", "charge_after", "field"});
    return {.skill_hold = json.whole_or<std::uint8_t>("skill_hold", 0),
            .charge_after = json.whole_or("charge_after", 0, 0, 100),
            .field = json.number_or("field", PilotHints{}.field, 0.0, 1.0)};
}

std::uint32_t shelve_kit(Catalog& catalog, Kit kit, std::optional<std::uint32_t> place = {}) {
    if (!place) {
        place = static_cast<std::uint32_t>(catalog.kits.size());
        catalog.kits.emplace_back();
    }
    catalog.kits[*place] = std::make_shared<const Kit>(std::move(kit));
    return *place;
}

// `talents` holds the built-in numbers, by character. Without it, a kit takes over those of the kit that it replaces.
void add_character_kit(Catalog& catalog, Cursor json, std::optional<Cursor> talents) {
    json.expect_format("campwatch-kit", kit_format_version);
    json.allow_keys({"format",  "version", "character",  "notes",   "burst_cost", "skill_charges", "pilot",
                     "numbers", "stats",   "team_stats", "icd",     "hits",       "attack",        "charge",
                     "aim",     "skill",   "burst",      "summons", "statuses",   "routines",      "triggers"});
    KitDraft draft{.catalog = catalog, .character = kit_character_from(json["character"], catalog)};
    Character& character = catalog.characters[*draft.character];
    Kit& kit = draft.kit;
    kit.name = character.name;
    kit.key = kit_key_of(kit.name);
    kit.source = talents ? "" : json_text(json.json());
    if (const auto numbers = talents ? talents->find(kit.name) : std::nullopt) {
        read_kit_numbers(kit, *numbers);
    } else if (character.kit) {
        kit.parameters = catalog.kits[*character.kit]->parameters;
    }
    kit.burst_cost = json.has("burst") ? json["burst_cost"].number(0.0, 400.0) : 0.0;
    kit.skill_charges = json.whole_or("skill_charges", 1, 1, 9);
    if (const auto pilot = json.find("pilot")) {
        kit.pilot = pilot_hints_from(*pilot);
    }
    read_kit_mechanisms(draft, json);
    read_kit_actions(draft, json);
    character.kit = shelve_kit(catalog, std::move(kit), character.kit);
}

void add_gear(Catalog& catalog, Cursor json) {
    json.allow_keys({"name", "notes", "weapons", "sets", "pieces", "numbers", "stats", "team_stats", "icd", "hits",
                     "summons", "statuses", "routines", "triggers"});
    KitDraft draft{.catalog = catalog};
    draft.kit.name = json["name"].text();
    draft.kit.key = kit_key_of(draft.kit.name);
    draft.kit.type = json.has("weapons") ? KitType::Weapon : KitType::SetBonus;
    read_kit_mechanisms(draft, json);
    const std::uint32_t kit = shelve_kit(catalog, std::move(draft.kit));
    for (const Cursor name : json.items_of("weapons")) {
        catalog.weapons[name.check(find_weapon(catalog, name.text()))].kit = kit;
    }
    for (const Cursor name : json.items_of("sets")) {
        ArtifactSet& set = catalog.artifact_sets[name.check(find_artifact_set(catalog, name.text()))];
        (json["pieces"].whole(2, 4) == 2 ? set.two_piece : set.four_piece) = kit;
    }
}

const Asset& party_asset(std::span<const Asset> files, std::string_view path) {
    const auto found = std::ranges::find(files, path, &Asset::path);
    if (found == files.end()) {
        throw BadInput{{.place = std::string(path), .cause = "this table is missing"}};
    }
    return *found;
}

void add_party_tables(Catalog& catalog, std::span<const Asset> files) {
    read_party_asset(party_asset(files, "data/characters.json"), [&](Cursor json) {
        add_growth_curves(catalog, json);
        for (const Cursor row : json["characters"].items()) {
            catalog.characters.push_back(character_from(row, catalog));
        }
    });
    read_party_asset(party_asset(files, "data/weapons.json"), [&](Cursor json) {
        add_growth_curves(catalog, json);
        for (const Cursor row : json["weapons"].items()) {
            catalog.weapons.push_back(weapon_from(row, catalog));
        }
    });
    read_party_asset(party_asset(files, "data/artifact_sets.json"), [&](Cursor json) {
        for (const Cursor name : json["sets"].items()) {
            catalog.artifact_sets.push_back({.name = name.text()});
        }
    });
    read_party_asset(party_asset(files, "data/short_names.json"), [&](Cursor json) {
        add_short_names(catalog.characters, json, "characters");
        add_short_names(catalog.weapons, json, "weapons");
        add_short_names(catalog.artifact_sets, json, "sets");
    });
}

void add_gear_file(Catalog& catalog, Cursor json) {
    json.expect_format("campwatch-gear", kit_format_version);
    json.allow_keys({"format", "version", "notes", "gear", "one_piece_sets"});
    for (const Cursor gear : json["gear"].items()) {
        add_gear(catalog, gear);
    }
    for (const Cursor name : json.items_of("one_piece_sets")) {
        catalog.artifact_sets[name.check(find_artifact_set(catalog, name.text()))].one_piece = true;
    }
}

}  // namespace

void add_party_data(Catalog& catalog, std::span<const Asset> files) {
    catalog.greenery_labels = {intern_label(catalog, "Sprawling Greenery I"),
                               intern_label(catalog, "Sprawling Greenery II")};
    add_party_tables(catalog, files);
    const Json talents = or_throw(parse_json(party_asset(files, "data/talents.json").text));
    for (const Asset& file : files) {
        if (file.path.starts_with("kits/")) {
            read_party_asset(file, [&](Cursor json) { add_character_kit(catalog, json, Cursor(talents)["talents"]); });
        } else if (file.path.starts_with("gear/")) {
            read_party_asset(file, [&](Cursor json) { add_gear_file(catalog, json); });
        }
    }
}

void add_kit(Catalog& catalog, Cursor json) { add_character_kit(catalog, json, std::nullopt); }

}  // namespace campwatch
