#include "core/lab/choices.hpp"

#include <algorithm>
#include <memory>
#include <set>

#include "core/content/abyss.hpp"
#include "core/content/edition.hpp"
#include "core/content/entrants.hpp"
#include "core/content/scenario_file.hpp"
#include "core/json/json_values.hpp"
#include "core/model/names.hpp"

namespace campwatch {
namespace choices {
namespace {

[[noreturn]] void refuse(std::string cause) { throw BadInput{{.cause = std::move(cause)}}; }

const PartySetup& party_of(const Start& start) {
    const std::optional<PartySetup>& party = party_at_start(start);
    if (!party) {
        refuse("there is no party");
    }
    return *party;
}

Shared<Edition> edition_of(const Start& start) { return or_throw(find_edition(start.scenario->catalog->edition)); }

// The same start in another scenario.
Start moved_to(const Start& start, const Shared<Scenario>& scenario) {
    const Tuning& written = start.scenario->tuning;
    Start moved = start;
    moved.scenario = scenario;
    moved.tuning = scenario->tuning;
    for (const Setting& setting : written) {
        if (!find_setting(start.tuning, setting.key)) {
            set_value(moved.tuning, setting.key, std::nullopt);
        }
    }
    for (const Setting& setting : start.tuning) {
        if (find_setting(written, setting.key) != setting.value) {
            or_throw(check_setting(*scenario->catalog, setting.key, setting.value));
            set_value(moved.tuning, setting.key, setting.value);
        }
    }
    return moved;
}

// Teams and chambers

Json entrant_json(const Entrant& entrant) {
    return Json::object({{"name", entrant.name},
                         {"members", entrant.members},
                         {"rotation", entrant.rotation},
                         {"kits", entrant.kits},
                         {"tuning", entrant.tuning},
                         {"tuning_on_targets", entrant.tuning_on_targets},
                         {"not_modelled", json_array(entrant.not_modelled)}});
}

Entrant carried_entrant(Cursor json) {
    json.allow_keys({"name", "members", "rotation", "kits", "tuning", "tuning_on_targets", "not_modelled"});
    Entrant entrant{.name = json.text_or("name", ""), .rotation = json.text_or("rotation", "")};
    for (const Cursor member : json["members"].items(1, team_size)) {
        entrant.members.push_back(member.json());
    }
    for (const Cursor kit : json.items_of("kits")) {
        entrant.kits.push_back(kit.json());
    }
    for (const auto& [key, value] : json.entries_of("tuning")) {
        entrant.tuning.push_back({std::string(key), value.json()});
    }
    for (const auto& [key, value] : json.entries_of("tuning_on_targets")) {
        entrant.tuning_on_targets.push_back({std::string(key), value.json()});
    }
    for (const Cursor line : json.items_of("not_modelled")) {
        entrant.not_modelled.push_back(line.text());
    }
    return entrant;
}

Entrant deployed_entrant(const Start& start) {
    return entrant_from(*start.scenario, party_of(start), party_of(start).deployed);
}

// By its name or its number.
std::optional<Entrant> own_team(const Start& home, std::string_view name) {
    const std::optional<PartySetup>& party = party_at_start(home);
    const std::vector<Team> teams = party ? teams_in_full(*party) : std::vector<Team>{};
    for (std::uint32_t team = 0; team < teams.size(); ++team) {
        const std::string title = team_name(teams[team], team);
        const bool named = fold_name(name).empty() ? title == name : same_name(title, name);
        if (!teams[team].members.empty() && (named || name == std::to_string(team + 1))) {
            return entrant_from(*home.scenario, *party, team);
        }
    }
    return std::nullopt;
}

Entrant team_called(const Axis& axis, const std::string& name, const Start& home) {
    if (const Json* carried = axis.carried.find(name)) {
        return carried_entrant(Cursor(*carried));
    }
    if (std::optional<Entrant> own = own_team(home, name)) {
        return *std::move(own);
    }
    const Result<std::string> text = builtin_text(*edition_of(home), name);
    if (!text) {
        refuse("the party has no such team, and " + text.error().cause);
    }
    return deployed_entrant(start_of(scenario_from(Cursor(Json(name)), *edition_of(home))));
}

// `entrants` take the place of the document's party.
Shared<Scenario> hosting(const Json& document, std::span<const Entrant> entrants) {
    return or_throw(with_entrants(json_text(document), entrants).and_then(read_scenario));
}

Start with_team(const Start& start, const Axis& axis, const std::string& choice, const Start& home) {
    const std::vector<std::string> names = own_team(home, choice) ? std::vector{choice} : split_names(choice, '+');
    if (names.size() > most_halves) {
        refuse("give one team, or two for an arena's two halves");
    }
    std::vector<Entrant> entrants;
    for (const std::string& name : names) {
        entrants.push_back(team_called(axis, name, home));
    }
    Start changed = moved_to(start, hosting(without_its_team(*start.scenario), entrants));
    if (changed.progress) {
        const Vec2 position = start.progress->party ? start.progress->party->position : Vec2{0.0, 0.0};
        changed.progress->party = party_of(start_of(changed.scenario));
        changed.progress->party->position = position;
    }
    return changed;
}

Json chamber_document(const Start& start, const Axis& axis, const std::string& choice) {
    const Shared<Edition> edition = edition_of(start);
    const Json* carried = axis.carried.find(choice);
    Json document = carried != nullptr ? *carried : or_throw(builtin_text(*edition, choice).and_then(parse_json));
    if (!Cursor(document).is_object()) {
        refuse("what the sweep carries for it is no scenario");
    }
    document.set("edition", edition->number);
    return expanded_scenario(Cursor(document));
}

// Both of an arena's teams go, unless the chamber is a second half alone.
Start with_chamber(const Start& start, const Axis& axis, const std::string& choice) {
    const Json document = chamber_document(start, axis, choice);
    const PartySetup& party = party_of(start);
    std::vector<Entrant> entrants{deployed_entrant(start)};
    if (start.scenario->arena && party.deployed == 0 && !teams_in_full(party)[1].members.empty()) {
        entrants.push_back(entrant_from(*start.scenario, party, 1));
        if (abyss_place_named(choice).value_or(AbyssPlace{}).half == most_halves) {
            entrants.erase(entrants.begin());
        }
    }
    Start changed = moved_to(start, hosting(document, entrants));
    changed.progress.reset();
    return changed;
}

// Kinds

Start with_kind(const Start& start, std::string_view who, const std::string& choice) {
    const Scenario& scenario = *start.scenario;
    const Focus focus = or_throw(find_focus(scenario, who.empty() ? "all" : who));
    const std::uint32_t kind = or_throw(find_kind(*scenario.catalog, choice));
    if (scenario.spawns.empty()) {
        refuse("there are no enemies to replace");
    }
    Json document = scenario_json(scenario);
    std::uint32_t spawn = 0;
    for (Json& camp : *document.find("camps")->as<Json::Array>()) {
        for (Json& member : *camp.find("members")->as<Json::Array>()) {
            if (is_in_focus(scenario, focus, spawn++)) {
                member.set("kind", kind_json(*scenario.catalog, kind));
            }
        }
    }
    if (const Kind& placed = scenario.catalog->kinds[kind]; is_stand_in(placed)) {
        document.set("not_modelled", json_array(scenario.not_modelled))
            .push("moves borrowed from another kind: " + placed.name);
    }
    return moved_to(start, scenario_from(Cursor(document)));
}

// Gear

// "The Catch", or "The Catch R5". It takes the level of the one that it replaces.
void hand_weapon(const Catalog& catalog, Build& build, std::string_view choice) {
    constexpr std::size_t suffix = std::string_view(" R5").size();
    const std::string_view end = choice.substr(choice.size() - std::min(choice.size(), suffix));
    const bool refined = (end.starts_with(" R") || end.starts_with(" r")) && end.back() >= '0' && end.back() <= '9';
    const std::uint32_t weapon =
        or_throw(find_weapon(catalog, choice.substr(0, choice.size() - (refined ? suffix : 0))));
    const HeldWeapon before = build.weapon;
    build.weapon = held_weapon(catalog, weapon, before.level);
    build.weapon.refinement = refined ? end.back() - '0' : 1;
    if (build.weapon.level == before.level) {
        build.weapon.ascension = std::min(before.ascension, catalog.weapons[weapon].most_ascension);
    }
}

// Four pieces of one set, two each of "A+B", or "none".
void dress(const Catalog& catalog, Build& build, const std::string& choice) {
    const std::vector<std::string> names = split_names(same_name(choice, "none") ? "" : choice, '+');
    build.sets.clear();
    for (const std::string& name : names) {
        build.sets.push_back({or_throw(find_artifact_set(catalog, name)), names.size() == 1 ? 4 : 2});
    }
}

void drop_stale_options(const Catalog& catalog, Build& build, const Build& before) {
    const std::vector<OfferedOption> now = options_offered(catalog, build);
    const std::vector<OfferedOption> then = options_offered(catalog, before);
    std::erase_if(build.options, [&](const KitOption& option) {
        const auto offered = std::ranges::find(now, option.key, &OfferedOption::key);
        return offered == now.end() || offered->kit != std::ranges::find(then, option.key, &OfferedOption::key)->kit;
    });
}

Start with_gear(const Start& start, ChoiceType type, std::string_view who, const std::string& choice) {
    const Catalog& catalog = *start.scenario->catalog;
    const std::uint32_t character = or_throw(find_character(catalog, who));
    PartySetup party = party_of(start);
    const auto found = std::ranges::find(party.roster, character, &Build::character);
    if (found == party.roster.end()) {
        refuse(catalog.characters[character].name + " is not in the party");
    }
    Build& build = *found;
    const Build before = build;
    type == ChoiceType::Weapon ? hand_weapon(catalog, build, choice) : dress(catalog, build, choice);
    or_throw(require_kits(catalog, build));
    drop_stale_options(catalog, build, before);
    if (const Result<void> checked = check_build(catalog, build); !checked) {
        refuse(checked.error().cause);
    }
    const auto scenario = std::make_shared<Scenario>(*start.scenario);
    std::ranges::copy_if(not_modelled(catalog, build), std::back_inserter(scenario->not_modelled),
                         [known = not_modelled(catalog, before)](const std::string& line) {
                             return !std::ranges::contains(known, line);
                         });
    Start changed = start;
    (changed.progress ? changed.progress->party : scenario->party) = std::move(party);
    changed.scenario = scenario;
    return changed;
}

}  // namespace
}  // namespace choices

std::optional<ChoiceType> choice_type_of(std::string_view key) {
    const std::string_view subject = subject_of_choices(key);
    const auto* const name = std::ranges::find(choice_type_names, key.substr(0, key.find('.')));
    if (name == choice_type_names.end()) {
        return std::nullopt;
    }
    const auto type = static_cast<ChoiceType>(name - choice_type_names.begin());
    // An enemy's key may hold a dot, but only a kind's constant has one and no slash.
    const bool is_constant = type == ChoiceType::Kind && subject.contains('.') && !subject.contains('/');
    return is_constant || (type < ChoiceType::Kind && key.contains('.')) ? std::nullopt : std::optional(type);
}

std::string_view subject_of_choices(std::string_view key) {
    const std::size_t dot = key.find('.');
    return dot == std::string_view::npos ? "" : key.substr(dot + 1);
}

Result<void> check_choice_list(const Axis& axis) {
    const std::optional<ChoiceType> type = choice_type_of(axis.key);
    if (!type) {
        return failure(axis.key, "a list of names goes with chamber, team, kind, weapon.CHARACTER or set.CHARACTER");
    }
    if (type >= ChoiceType::Weapon && subject_of_choices(axis.key).empty()) {
        return failure(axis.key, "say whose it is, as in " + std::string(choice_type_names[std::to_underlying(*type)]) +
                                     ".CHARACTER");
    }
    if (axis.choices.empty() || axis.steps != axis.choices.size()) {
        return failure(axis.key, "it takes a list of one name or more, with a step for each");
    }
    std::set<std::string_view> seen;
    for (const std::string& choice : axis.choices) {
        if (split_names(choice, '+').empty() || !seen.insert(choice).second) {
            return failure(axis.key, "\"" + choice + "\" is listed twice, or names nothing");
        }
    }
    return {};
}

std::vector<std::string> possible_file_names(const Axis& axis) {
    const std::optional<ChoiceType> type = choice_type_of(axis.key);
    std::vector<std::string> names = type == ChoiceType::Chamber ? axis.choices : std::vector<std::string>{};
    for (const std::string& choice : type == ChoiceType::Team ? std::span(axis.choices) : std::span<std::string>{}) {
        std::ranges::copy(split_names(choice, '+'), std::back_inserter(names));
    }
    return names;
}

Result<void> carry_scenario(Axis& axis, const std::string& name, const Start& start) {
    return guarded([&] {
        axis.carried.set(name, choice_type_of(axis.key) == ChoiceType::Team
                                   ? choices::entrant_json(choices::deployed_entrant(start))
                                   : short_scenario_json(*start.scenario, *choices::edition_of(start)));
    });
}

Result<Start> with_choice(const Start& start, const Axis& axis, std::uint32_t step, const Start& home) {
    using namespace choices;
    const std::string& choice = axis.choices[step];
    Result<Start> changed = guarded([&] {
        switch (const ChoiceType type = *choice_type_of(axis.key)) {
            case ChoiceType::Chamber:
                return with_chamber(start, axis, choice);
            case ChoiceType::Team:
                return with_team(start, axis, choice, home);
            case ChoiceType::Kind:
                return with_kind(start, subject_of_choices(axis.key), choice);
            default:
                return with_gear(start, type, subject_of_choices(axis.key), choice);
        }
    });
    return changed ? changed : failure(axis.key + "=" + choice, message_of(changed.error()));
}

std::vector<std::string> guesses_of_choices(const Batch& batch) {
    const std::vector<std::string>& own = batch.experiment.start.scenario->not_modelled;
    std::set<std::string_view> seen(own.begin(), own.end());
    std::vector<std::string> guesses;
    for (const Experiment& variant : batch.variants) {
        std::ranges::copy_if(variant.start.scenario->not_modelled, std::back_inserter(guesses),
                             [&seen](const std::string& line) { return seen.insert(line).second; });
    }
    return guesses;
}

}  // namespace campwatch
