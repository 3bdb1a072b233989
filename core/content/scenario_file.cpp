#include "core/content/scenario_file.hpp"

#include <algorithm>
#include <memory>
#include <set>

#include "core/content/abyss.hpp"
#include "core/content/builtin.hpp"
#include "core/content/command_json.hpp"
#include "core/content/edition.hpp"
#include "core/content/encounter_file.hpp"
#include "core/content/party_file.hpp"
#include "core/content/puzzle_file.hpp"
#include "core/content/scenario_camps.hpp"
#include "core/content/scenario_ground.hpp"
#include "core/content/tuning_file.hpp"
#include "core/drivers/rotation.hpp"
#include "core/model/modules.hpp"
#include "core/world/commands.hpp"

namespace campwatch {
namespace {

constexpr auto addition_keys = std::to_array<std::string_view>({"curves", "kinds", "kits"});
constexpr std::size_t most_carried_kits = 200;

Shared<Catalog> catalog_with_additions(Cursor json, const Edition& edition) {
    Json additions = Json::object();
    for (const std::string_view key : addition_keys) {
        if (const auto value = json.find(key)) {
            additions.set(key, value->json());
        }
    }
    if (additions == Json::object()) {
        return edition.catalog;
    }
    const auto catalog = std::make_shared<Catalog>(*edition.catalog);
    in_module<Module::Extras>([&] {
        add_carried_kinds(*catalog, *edition.kind_tables, json);
        for (const Cursor kit : json.items_of("kits", most_carried_kits)) {
            add_kit(*catalog, kit);
        }
    });
    catalog->additions = json_text(additions);
    return catalog;
}

std::vector<PuzzleSetup> placed_puzzles_from(Cursor json) {
    std::vector<PuzzleSetup> puzzles;
    std::set<std::string> ids;
    for (const Cursor puzzle : json.items_of("puzzles")) {
        puzzles.push_back(in_module<Module::Extras>([puzzle] { return puzzle_from(puzzle); }));
        if (!ids.insert(puzzles.back().id).second) {
            puzzle.fail("another puzzle has the id \"" + puzzles.back().id + "\"");
        }
    }
    return puzzles;
}

std::vector<ScriptStep> script_from(Cursor json, const Scenario& scenario) {
    SpawnKeys keys(scenario);
    KnownTunables known;
    std::vector<ScriptStep> script;
    for (const Cursor step : json.items_of("script")) {
        const CursorEntry action = action_of(step, "at", "walk_to");
        if (step["at"].number(0.0) > to_seconds(limits::replay_ticks)) {
            step["at"].fail("this is past the limit of 4 hours for a replay");
        }
        script.push_back({.at = step["at"].ticks()});
        if (action.key == "walk_to") {
            script.back().action = WalkTo{action.value.point()};
        } else {
            script.back().action = command_from(action, keys, known);
        }
    }
    std::ranges::stable_sort(script, {}, &ScriptStep::at);
    CommandLoad load;
    for (const ScriptStep& step : script) {
        if (const auto* command = std::get_if<Command>(&step.action)) {
            json["script"].check(count_command(load, scenario, step.at, *command));
        }
    }
    return script;
}

Json script_json(const Scenario& scenario) {
    return json_array(scenario.script, [&scenario](const ScriptStep& step) {
        Json json = Json::object({{"at", seconds_json(step.at)}});
        if (const auto* walk = std::get_if<WalkTo>(&step.action)) {
            json.set("walk_to", walk->position);
        } else {
            add_command(json, std::get<Command>(step.action), scenario);
        }
        return json;
    });
}

Driver usual_driver(const Scenario& scenario) { return scenario.rotation.empty() ? Driver::Script : Driver::Rotation; }

void read_players(Scenario& scenario, Cursor json) {
    if (const auto party = json.find("party")) {
        scenario.party = party_from(*party, *scenario.catalog);
    }
    if (const auto rotation = json.find("rotation")) {
        scenario.rotation = lines_from(*rotation);
        rotation->check(check_rotation(*scenario.catalog, scenario.rotation));
    }
    if (const auto rotation = json.find("second_rotation")) {
        scenario.second_rotation = lines_from(*rotation);
        rotation->check(check_rotation(*scenario.catalog, scenario.second_rotation));
    }
    scenario.driver = json.name_or("driver", usual_driver(scenario), driver_names);
    if (json.has("script")) {
        scenario.script = in_module<Module::Extras>([&] { return script_from(json, scenario); });
    }
}

Shared<Scenario> whole_scenario_from(Cursor json, const Edition& edition) {
    const auto scenario = std::make_shared<Scenario>();
    const Shared<Catalog> before_camps = catalog_with_additions(json, edition);
    const Catalog& catalog = *before_camps;
    scenario->catalog = before_camps;
    scenario->name = json.text_or("name", "");
    scenario->description = json.text_or("description", "");
    scenario->seed = json.find("seed").transform(seed_from).value_or(0);
    scenario->world_level = json.whole_or("world_level", 0, 0, limits::world_level);
    scenario->clock = json.find("clock").transform(clock_from);
    scenario->persistent = json.flag_or("persistent", false);
    const auto own_tuning = [&] { return tuning_from(json["tuning"], catalog); };
    scenario->tuning = merged(edition.defaults, json.has("tuning") ? in_module<Module::Extras>(own_tuning) : Tuning{});
    if (const auto bag = json.find("bag")) {
        scenario->bag = bag_from(*bag, catalog);
    }
    for (const Cursor line : json.items_of("not_modelled")) {
        scenario->not_modelled.push_back(line.text());
    }
    read_land(*scenario, json);
    scenario->arena =
        json.has("arena") ? in_module<Module::Extras>([json] { return arena_from(json["arena"]); }) : nullptr;
    add_camps(*scenario, json["camps"]);
    scenario->puzzles = placed_puzzles_from(json);
    read_players(*scenario, json);
    scenario->source = json_text(json.json());
    return scenario;
}

Json builtin_document(Cursor name, const Edition& edition) {
    return name.check(parse_json(name.check(builtin_text(edition, name.text()))));
}

Json expanded_in(Cursor json, const Edition& edition) {
    Json document = builtin_document(json["based_on"], edition);
    for (const auto& [key, value] : json.entries()) {
        document.set(key, value.json());
    }
    document.erase("based_on");
    return document;
}

// The keys of `changed` that differ from `base`'s, with null for those it lacks.
Json differences_from(const Json& base, const Json& changed, std::string_view base_name) {
    Json differences = Json::object({{"based_on", base_name}});
    for (const auto& [key, value] : *changed.as<Json::Object>()) {
        if (const Json* usual = base.find(key); usual == nullptr || *usual != value) {
            differences.set(key, value);
        }
    }
    for (const JsonMember& member : *base.as<Json::Object>()) {
        if (changed.find(member.key) == nullptr) {
            differences.set(member.key, {});
        }
    }
    return differences;
}

}  // namespace

Shared<Scenario> scenario_from(Cursor json, const Edition& edition) {
    if (json.is_text()) {
        return whole_scenario_from(Cursor(builtin_document(json, edition)), edition);
    }
    json.expect_format(scenario_format, scenario_version);
    json.allow_keys({"format",  "version",     "edition", "based_on",   "name",           "description",
                     "seed",    "world_level", "clock",   "persistent", "tuning",         "party",
                     "bag",     "camps",       "regions", "water",      "statues",        "obstacles",
                     "barrels", "puzzles",     "script",  "rotation",   "driver",         "not_modelled",
                     "curves",  "kinds",       "kits",    "arena",      "second_rotation"});
    return json.has("based_on") ? whole_scenario_from(Cursor(expanded_in(json, edition)), edition)
                                : whole_scenario_from(json, edition);
}

bool implies_edition_1(Cursor document) {
    return !document.has("edition") && document.whole_or("version", scenario_version, 1) == 1;
}

Shared<Edition> edition_of_scenario(Cursor document) {
    document.expect_format(scenario_format, scenario_version);
    return implies_edition_1(document) ? or_throw(find_edition(1)) : edition_from(document);
}

Json scenario_heading(std::int32_t edition) {
    // Release 1 can still read what is written for its edition.
    Json json = Json::object({{"format", scenario_format}, {"version", edition == 1 ? 1 : scenario_version}});
    json.set_unless("edition", edition, current_edition());
    return json;
}

Json expanded_scenario(Cursor json) {
    return json.has("based_on") ? expanded_in(json, *edition_of_scenario(json)) : json.json();
}

Shared<Scenario> scenario_from(Cursor json) {
    return scenario_from(json, *(json.is_text() ? builtin_edition() : edition_of_scenario(json)));
}

Result<Shared<Scenario>> read_scenario(std::string_view text) {
    return read_json(text, [](Cursor json) { return scenario_from(json); });
}

Json scenario_json(const Scenario& scenario) {
    const Catalog& catalog = *scenario.catalog;
    Json json = scenario_heading(catalog.edition);
    json.set_unless("name", scenario.name, "");
    json.set_unless("description", scenario.description, "");
    json.set_unless("not_modelled", json_array(scenario.not_modelled), Json::array());
    json.set_unless("seed", seed_json(scenario.seed), 0);
    json.set_unless("world_level", scenario.world_level, 0);
    if (scenario.clock) {
        json.set("clock", clock_text(*scenario.clock));
    }
    json.set_unless("persistent", scenario.persistent, false);
    json.set_unless("tuning", tuning_json(scenario.tuning), Json::object());
    if (scenario.party) {
        json.set("party", party_json(*scenario.party, catalog));
    }
    json.set_unless("bag", bag_json(scenario.bag, catalog), Json::object());
    json.set_unless("driver", name_of(scenario.driver), name_of(usual_driver(scenario)));
    json.set_unless("rotation", lines_json(scenario.rotation), "");
    json.set_unless("second_rotation", lines_json(scenario.second_rotation), "");
    if (scenario.arena) {
        json.set("arena", arena_json(*scenario.arena));
    }
    write_land(json, scenario);
    json.set("camps", camps_json(scenario));
    json.set_unless("puzzles", json_array(scenario.puzzles, puzzle_json), Json::array());
    json.set_unless("script", script_json(scenario), Json::array());
    const Json additions = parse_json(catalog.additions).value_or(Json::object());
    for (const auto& [key, value] : *additions.as<Json::Object>()) {
        json.set(key, value);
    }
    return json;
}

std::string write_scenario(const Scenario& scenario) { return json_text(scenario_json(scenario), Layout::Pretty); }

Json short_scenario_json(const Scenario& scenario, const Edition& edition) {
    const Json written = scenario_json(scenario);
    const auto rewritten = [&edition](const Json& document) {
        return guarded([&] { return scenario_json(*scenario_from(Cursor(document), edition)); });
    };
    std::vector<Json> choices{written};
    std::vector<BuiltinScenario> builtins = edition.scenarios;
    if (const std::optional<AbyssPlace> place = abyss_place_named(scenario.name)) {
        builtins.push_back({.name = abyss_name(*place), .title = scenario.name});
    }
    for (const BuiltinScenario& builtin : builtins) {
        if (builtin.title != scenario.name) {
            continue;
        }
        const Json base = rewritten(builtin.name).value_or(Json::object());
        if (base == written) {
            return builtin.name;
        }
        choices.push_back(differences_from(base, written, builtin.name));
    }
    choices.push_back(parse_json(scenario.source).value_or(Json()));
    std::erase_if(choices, [&](const Json& choice) { return choice != written && rewritten(choice) != written; });
    Json shortest = *std::ranges::min_element(choices, {}, [](const Json& choice) { return json_text(choice).size(); });
    // The format that holds it gives these.
    for (const std::string_view key : {"$schema", "format", "version", "edition"}) {
        shortest.erase(key);
    }
    return shortest;
}

Result<std::string> with_kit(std::string_view scenario_text, std::string_view kit_text) {
    return guarded([&] {
        const Json kit = or_throw(parse_json(kit_text));
        Json scenario = or_throw(read_json(scenario_text, expanded_scenario));
        Catalog trial = *edition_of_scenario(Cursor(scenario))->catalog;
        add_kit(trial, Cursor(kit));
        Json kits = json_array(Cursor(scenario).items_of("kits"), [](Cursor other) { return other.json(); });
        kits.push(kit);
        scenario.set("kits", std::move(kits));
        return json_text(scenario);
    });
}

}  // namespace campwatch
