#include "core/content/kit_file.hpp"

#include "core/content/kit_actions.hpp"
#include "core/content/kit_upgrade.hpp"
#include "core/content/party_file.hpp"
#include "core/model/modules.hpp"
#include "core/model/names.hpp"

namespace campwatch {
namespace {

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

PilotHints pilot_hints_from(Cursor json, const Kit& kit) {
    json.allow_keys({"skill_hold", "charge_after", "field", "stay", "recast"});
    return {.skill_hold = json.whole_or<std::uint8_t>("skill_hold", 0),
            .charge_after = json.whole_or("charge_after", 0, 0, 100),
            .field = json.number_or("field", PilotHints{}.field, 0.0, 1.0),
            .stay = expression_of(json, "stay", kit),
            .recast = expression_of(json, "recast", kit)};
}

std::uint32_t store_kit(Catalog& catalog, Kit kit, std::optional<std::uint32_t> place = {}) {
    if (!place) {
        place = static_cast<std::uint32_t>(catalog.kits.size());
        catalog.kits.emplace_back();
    }
    catalog.kits[*place] = std::make_shared<const Kit>(std::move(kit));
    return *place;
}

bool is_version_1(Cursor json, std::string_view format) {
    json.expect_format(format, definition_version);
    return json.whole_or("version", 1) < definition_version;
}

// A member's character, weapon and set each number their ICD tags from their own start.
std::uint16_t first_icd_tag_of(KitType type) { return 1 + (std::to_underlying(type) * 2 * most_definition_rows); }

void read_kit_mechanisms(DefinitionDraft& draft, Kit& kit, Cursor json) {
    declare_definition(draft, json);
    kit.stats = stat_bonuses_of(json, "stats", kit, StatReading::Total);
    kit.team_stats = stat_bonuses_of(json, "team_stats", kit, StatReading::Total);
    read_definition(draft, json);
}

// {"c3": "skill", "c5": "burst"} names the talents that gain levels.
void read_constellations(Kit& kit, Cursor json) {
    constexpr auto talents = std::to_array<std::string_view>({"attack", "skill", "burst"});
    json.allow_keys({"c3", "c5"});
    kit.has_constellations = true;
    for (const auto& [key, talent] : json.entries()) {
        kit.talent_bonus_at[talent.name("talent", talents)] = key == "c3" ? 3 : 5;
    }
}

void add_kit_for(Catalog& catalog, Cursor who, Cursor json, std::optional<Cursor> talents, std::string source) {
    allow_keys_of(
        json, definition_keys,
        {"format",         "version", "character", "burst_cost", "skill_charges", "extra_charges", "particle_flight",
         "constellations", "hexerei", "options",   "pilot",      "stats",         "team_stats",    "attack",
         "charge",         "aim",     "skill",     "burst",      "dash",          "jump",          "high_plunge",
         "low_plunge",     "traits",  "fields"});
    Character& character = catalog.characters[kit_character_from(who, catalog)];
    Kit kit;
    kit.name = character.name;
    kit.key = kit_key_of(kit.name);
    kit.source = std::move(source);
    if (const auto numbers = talents ? talents->find(kit.name) : std::nullopt) {
        read_talent_tables(kit, *numbers);
    } else if (character.kit) {
        or_throw(require_kit(catalog, *character.kit));
        kit.talents = catalog.kits[*character.kit]->talents;
        for (TalentTable& table : kit.talents) {
            table.is_own = false;
        }
    }
    kit.burst_cost = json.has("burst") ? json["burst_cost"].number(0.0, 400.0) : 0.0;
    kit.particle_flight = frames_of(json, "particle_flight", 0);
    kit.skill_charges = json.whole_or("skill_charges", 1, 1, 9);

    if (const auto constellations = json.find("constellations")) {
        read_constellations(kit, *constellations);
    }
    DefinitionDraft draft{catalog, kit, character.element,
                          character.weapon == WeaponType::Catalyst ? character.element : Element::Physical,
                          first_icd_tag_of(kit.type)};
    declare_variables(kit, json, "options");
    for (const Cursor trait : json.items_of("traits")) {
        kit.traits |= 1U << trait.name("trait", trait_names);
    }
    kit.hexerei = json.flag_or("hexerei", false);
    read_kit_mechanisms(draft, kit, json);
    kit.extra_charges = expression_of(json, "extra_charges", kit);

    if (const auto pilot = json.find("pilot")) {
        kit.pilot = pilot_hints_from(*pilot, kit);
    }
    read_kit_actions(draft, kit, json);
    for (const auto& [key, formula] : json.entries_of("fields")) {
        kit.fields.push_back({std::string(key), expression_from(formula, kit)});
    }
    if (kit.hexerei) {
        // After the formulas are read, where the word is about a member.
        kit.variables.push_back({.key = std::string(hexerei_option), .start = 1.0, .most = 1.0, .option = true});
    }
    character.kit = store_kit(catalog, std::move(kit), character.kit);
}

// Twins share a file.
void add_current_kit(Catalog& catalog, Cursor json, std::optional<Cursor> talents, const std::string& source) {
    const Cursor named = json["character"];
    for (const Cursor who : named.is_array() ? named.items(1, 2) : std::vector{named}) {
        add_kit_for(catalog, who, json, talents, source);
    }
}

void add_gear(Catalog& catalog, Cursor json) {
    allow_keys_of(json, definition_keys,
                  {"name", "like", "weapons", "sets", "pieces", "options", "stats", "team_stats"});
    Kit gear;
    gear.name = json["name"].text();
    gear.key = kit_key_of(gear.name);
    gear.type = json.has("weapons") ? KitType::Weapon : KitType::SetBonus;
    DefinitionDraft draft{.catalog = catalog, .definition = gear, .first_icd_tag = first_icd_tag_of(gear.type)};
    declare_variables(gear, json, "options");
    read_kit_mechanisms(draft, gear, json);
    const std::uint32_t kit = store_kit(catalog, std::move(gear));
    for (const Cursor name : json.items_of("weapons")) {
        catalog.weapons[name.check(find_weapon(catalog, name.text()))].kit = kit;
    }
    for (const Cursor name : json.items_of("sets")) {
        ArtifactSet& set = catalog.artifact_sets[name.check(find_artifact_set(catalog, name.text()))];
        (json["pieces"].whole(2, 4) == 2 ? set.two_piece : set.four_piece) = kit;
    }
}

// The entry with whatever it leaves out taken from the earlier one that it is "like", but for whose it is.
Json inherited_gear(Cursor json, const std::vector<Json>& earlier) {
    std::vector<std::string_view> names;
    for (const Json& gear : earlier) {
        names.emplace_back(*gear.find("name")->as<std::string>());
    }
    Json merged = earlier[json["like"].name("earlier gear", names)];
    for (const std::string_view key : {"name", "weapons", "sets"}) {
        merged.erase(key);
    }
    for (const auto& [key, value] : json.entries()) {
        merged.set(key, value.json());
    }
    return merged;
}

}  // namespace

void add_character_kit(Catalog& catalog, Cursor json, std::optional<Cursor> talents) {
    const std::string source = talents ? "" : json_text(json.json());
    if (is_version_1(json, "campwatch-kit")) {
        const Json upgraded = in_module<Module::Extras>([json] { return upgraded_kit(json); });
        read_as_if_at(json, upgraded, [&](Cursor current) { add_current_kit(catalog, current, talents, source); });
    } else {
        add_current_kit(catalog, json, talents, source);
    }
}

void add_gear_file(Catalog& catalog, Cursor json) {
    if (is_version_1(json, "campwatch-gear")) {
        const Json upgraded = in_module<Module::Extras>([json] { return upgraded_gear_file(json); });
        add_gear_file(catalog, Cursor(upgraded));
        return;
    }
    json.allow_keys({"format", "version", "notes", "gear", "one_piece_sets"});
    std::vector<Json> entries;
    std::size_t heirs = 0;
    for (const Cursor gear : json["gear"].items()) {
        // Each is a whole copy, for a few bytes of the file.
        if (gear.has("like") && ++heirs > most_definition_rows) {
            gear.fail("at most " + std::to_string(most_definition_rows) + " of a file's entries can be like another");
        }
        entries.push_back(gear.has("like") ? inherited_gear(gear, entries) : gear.json());
        read_as_if_at(gear, entries.back(), [&catalog](Cursor whole) { add_gear(catalog, whole); });
    }
    for (const Cursor name : json.items_of("one_piece_sets")) {
        catalog.artifact_sets[name.check(find_artifact_set(catalog, name.text()))].one_piece = true;
    }
}

void add_trait_file(Catalog& catalog, Cursor json) {
    json.expect_format("campwatch-trait", definition_version);
    allow_keys_of(json, definition_keys, {"format", "version", "trait"});
    Kit rules;
    rules.key = trait_names[json["trait"].name("trait", trait_names)];
    rules.name = title_of_key(rules.key);
    rules.type = KitType::Trait;
    DefinitionDraft draft{.catalog = catalog, .definition = rules, .first_icd_tag = first_icd_tag_of(rules.type)};
    read_kit_mechanisms(draft, rules, json);
    store_kit(catalog, std::move(rules));
}

void add_kit(Catalog& catalog, Cursor json) { add_character_kit(catalog, json, std::nullopt); }

}  // namespace campwatch
