#include "core/content/command_json.hpp"

#include <algorithm>

#include "core/content/party_file.hpp"
#include "core/content/tuning_file.hpp"
#include "core/world/world.hpp"

namespace campwatch {
namespace {

constexpr auto gait_keys = std::to_array<std::string_view>({"still", "walk", "run"});
constexpr auto luck_keys = std::to_array<std::string_view>({"rolled", "plain", "crit", "miss"});
constexpr auto team_operation_keys =
    std::to_array<std::string_view>({"deploy", "set_members", "add", "rename", "disband"});

// Slots and teams count from 1 in a file, as on the screen.
std::uint8_t ordinal_from(Cursor json, std::size_t count) {
    return static_cast<std::uint8_t>(json.whole<std::size_t>(1, count) - 1);
}

Shape strike_shape_from(Cursor json) {
    const bool is_circle = !json.has("width") && !json.has("length");
    is_circle ? json.allow_keys({"radius", "fan_angle", "offset"}) : json.allow_keys({"width", "length", "offset"});
    Shape shape = is_circle ? circle(json["radius"].number(0.0), json.number_or("fan_angle", 360.0, 0.0, 360.0))
                            : rectangle(json["width"].number(0.0), json["length"].number(0.0));
    shape.offset = json.point_or("offset", shape.offset);
    return shape;
}

Json strike_shape_json(const Shape& shape) {
    Json json = shape.kind == ShapeKind::Circle ? Json::object({{"radius", shape.radius}})
                                                : Json::object({{"width", shape.width}, {"length", shape.length}});
    if (shape.kind == ShapeKind::Circle) {
        json.set_unless("fan_angle", shape.fan_degrees, 360.0);
    }
    json.set_unless("offset", shape.offset, {0.0, 0.0});
    return json;
}

double usual_gauge(Element element) { return element == Element::Physical ? 0.0 : 1.0; }

void read_command(command::Move& move, Cursor json, SpawnKeys& /*keys*/) {
    json.allow_keys({"gait", "heading"});
    move.gait = json.name_or("gait", Gait::Run, gait_keys);
    move.heading = json.whole_or<std::uint8_t>("heading", 0, 0, command::headings - 1);
}
Json command_value(const command::Move& move, const Scenario& /*scenario*/) {
    return Json::object({{"gait", gait_keys[std::to_underlying(move.gait)]}, {"heading", move.heading}});
}

void read_command(command::Sprint& sprint, Cursor json, SpawnKeys& /*keys*/) { sprint.held = json.flag(); }
Json command_value(const command::Sprint& sprint, const Scenario& /*scenario*/) { return sprint.held; }

void read_command(command::Act& act, Cursor json, SpawnKeys& /*keys*/) {
    if (json.is_object()) {
        json.allow_keys({"action", "hold"});
        act.hold = json.whole_or<std::uint8_t>("hold", 0);
    }
    const auto playable = std::span(action_names).first(std::to_underlying(ActionType::Jump) + 1);
    act.action = (json.is_object() ? json["action"] : json).name<ActionType>("action", playable);
}
Json command_value(const command::Act& act, const Scenario& /*scenario*/) {
    return act.hold == 0 ? Json(name_of(act.action))
                         : Json::object({{"action", name_of(act.action)}, {"hold", act.hold}});
}

void read_command(command::Switch& change, Cursor json, SpawnKeys& /*keys*/) {
    if (json.is_object()) {
        json.allow_keys({"slot", "burst"});
        change.then_burst = json.flag_or("burst", false);
    }
    change.slot = ordinal_from(json.is_object() ? json["slot"] : json, team_size);
}
Json command_value(const command::Switch& change, const Scenario& /*scenario*/) {
    return change.then_burst ? Json::object({{"slot", change.slot + 1}, {"burst", true}}) : Json(change.slot + 1);
}

void read_command(command::Target& target, Cursor json, SpawnKeys& keys) {
    target.enemy = json.json().is_null() ? EntityId{} : keys.entity_from(json);
}
Json command_value(const command::Target& target, const Scenario& scenario) {
    return entity_json(scenario, target.enemy);
}

void read_command(command::Interact& /*interact*/, Cursor json, SpawnKeys& /*keys*/) {
    if (!json.flag()) {
        json.fail("write true, or leave the step out");
    }
}
Json command_value(const command::Interact& /*interact*/, const Scenario& /*scenario*/) { return true; }

void read_command(command::EditTeam& edit, Cursor json, SpawnKeys& keys) {
    json.allow_keys({"operation", "team", "characters", "name"});
    edit.operation = json["operation"].name<command::TeamOperation>("operation", team_operation_keys);
    edit.team = json.has("team") ? ordinal_from(json["team"], UINT8_MAX + 1) : 0;
    for (const Cursor name : json.items_of("characters", UINT8_MAX)) {
        edit.characters.push_back(name.check(find_character(*keys.scenario().catalog, name.text())));
    }
    edit.name = json.text_or("name", "");
}
Json command_value(const command::EditTeam& edit, const Scenario& scenario) {
    Json json =
        Json::object({{"operation", team_operation_keys[std::to_underlying(edit.operation)]}, {"team", edit.team + 1}});
    const auto name_at = [&scenario](std::uint32_t character) { return scenario.catalog->characters[character].name; };
    json.set_unless("characters", json_array(edit.characters, name_at), Json::array());
    json.set_unless("name", edit.name, "");
    return json;
}

void read_command(command::SetBuild& set, Cursor json, SpawnKeys& keys) {
    set.build = build_from(json, *keys.scenario().catalog);
}
Json command_value(const command::SetBuild& set, const Scenario& scenario) {
    return build_json(set.build, *scenario.catalog);
}

void read_command(command::Strike& strike, Cursor json, SpawnKeys& keys) {
    json.allow_keys({"target", "shape", "position", "angle", "element", "gauge", "damage", "poise_damage", "blunt",
                     "impulse", "icd_tag", "attacker", "level", "mastery", "luck", "weak_point"});
    if (!json.has("target") && !json.has("shape")) {
        json.fail(R"(a strike needs a "target", a "shape" or both)");
    }
    strike.target = json.has("target") ? keys.entity_from(json["target"]) : EntityId{};
    strike.shape = json.has("shape") ? strike_shape_from(json["shape"]) : Shape{};
    strike.origin = json.point_or("position", strike.origin);
    strike.degrees = json.number_or("angle", 0.0);
    strike.element = json.name_or("element", Element::Physical, element_names);
    strike.gauge = json.number_or("gauge", usual_gauge(strike.element), 0.0);
    strike.damage = json.number_or("damage", 0.0, 0.0);
    strike.poise_damage = json.number_or("poise_damage", 0.0, 0.0);
    strike.blunt = json.flag_or("blunt", false);
    strike.impulse = json.whole_or("impulse", strike.impulse);
    strike.icd_tag = json.whole_or("icd_tag", strike.icd_tag);
    strike.attacker = json.whole_or("attacker", strike.attacker);
    strike.level = json.whole_or("level", strike.level, 0);
    strike.mastery = json.number_or("mastery", 0.0, 0.0);
    strike.luck = json.name_or("luck", Luck::Plain, luck_keys);
    strike.weak_point = json.flag_or("weak_point", false);
}
Json command_value(const command::Strike& strike, const Scenario& scenario) {
    Json json = Json::object();
    if (strike.shape.kind != ShapeKind::Single) {
        json.set("shape", strike_shape_json(strike.shape));
    }
    json.set_unless("element", name_of(strike.element), name_of(Element::Physical));
    json.set_unless("gauge", strike.gauge, usual_gauge(strike.element));
    json.set_unless("damage", strike.damage, 0.0);
    json.set_unless("poise_damage", strike.poise_damage, 0.0);
    json.set_unless("blunt", strike.blunt, false);
    json.set_unless("impulse", strike.impulse, 0);
    json.set_unless("icd_tag", strike.icd_tag, 0);
    json.set_unless("attacker", strike.attacker, 0);
    json.set_unless("level", strike.level, 0);
    json.set_unless("mastery", strike.mastery, 0.0);
    json.set_unless("luck", luck_keys[std::to_underlying(strike.luck)], "plain");
    json.set_unless("weak_point", strike.weak_point, false);
    // What changes from one strike to the next comes last, so that a link packs the rest as one repeat.
    if (strike.target || strike.shape.kind == ShapeKind::Single) {
        json.set("target", entity_json(scenario, strike.target));
    }
    json.set_unless("position", strike.origin, {0.0, 0.0});
    json.set_unless("angle", strike.degrees, 0.0);
    return json;
}

command::Tune tune_from(Cursor json, const Catalog& catalog, KnownTunables& known) {
    const std::vector<CursorEntry> entries = json.entries();
    if (entries.size() != 1) {
        json.fail(R"(a step tunes one constant, like {"enemy.aggro_range": 8})");
    }
    const auto& [key, value] = entries.front();
    const bool resets = value.json().is_null();
    const Tunable& tunable = *(resets ? json : value).check(find_tunable(known, catalog, key));
    return {.key = std::string(key), .value = resets ? std::nullopt : std::optional(setting_from(value, tunable))};
}
Json command_value(const command::Tune& tune, const Scenario& /*scenario*/) {
    return Json::object({{tune.key, tune.value ? Json(*tune.value) : Json()}});
}

void read_command(command::Teleport& teleport, Cursor json, SpawnKeys& /*keys*/) { teleport.position = json.point(); }
Json command_value(const command::Teleport& teleport, const Scenario& /*scenario*/) { return teleport.position; }

void read_command(command::AdvanceClock& jump, Cursor json, SpawnKeys& /*keys*/) {
    jump.seconds = json.whole<std::int64_t>();
}
Json command_value(const command::AdvanceClock& jump, const Scenario& /*scenario*/) { return jump.seconds; }

void read_command(command::SetClock& set, Cursor json, SpawnKeys& /*keys*/) {
    const Clock clock = clock_from(json);
    set = {.unix_seconds = clock.unix_seconds, .utc_offset_seconds = clock.utc_offset_seconds};
}
Json command_value(const command::SetClock& set, const Scenario& /*scenario*/) {
    return clock_text({.unix_seconds = set.unix_seconds, .utc_offset_seconds = set.utc_offset_seconds});
}

void read_command(command::SetWorldLevel& set, Cursor json, SpawnKeys& /*keys*/) {
    set.level = json.whole(0, limits::world_level);
}
Json command_value(const command::SetWorldLevel& set, const Scenario& /*scenario*/) { return set.level; }

void read_command(command::SetGhost& set, Cursor json, SpawnKeys& /*keys*/) { set.ghost = json.flag(); }
Json command_value(const command::SetGhost& set, const Scenario& /*scenario*/) { return set.ghost; }

void read_command(command::SetDriver& set, Cursor json, SpawnKeys& /*keys*/) {
    set.driver = json.name<Driver>("driver", driver_names);
}
Json command_value(const command::SetDriver& set, const Scenario& /*scenario*/) { return name_of(set.driver); }

void read_command(command::SetRotation& set, Cursor json, SpawnKeys& /*keys*/) { set.text = lines_from(json); }
Json command_value(const command::SetRotation& set, const Scenario& /*scenario*/) { return lines_json(set.text); }

template <std::size_t... Index>
Command blank_command(std::size_t index, std::index_sequence<Index...> /*alternatives*/) {
    Command command;
    ((index == Index ? (void)command.emplace<Index>() : void()), ...);
    return command;
}

}  // namespace

CursorEntry action_of(Cursor step, std::string_view time_key, std::string_view also_allowed) {
    std::array<std::string_view, command_keys.size() + 2> keys{also_allowed, time_key};
    std::ranges::copy(command_keys, keys.begin() + 2);
    step.allow_keys(std::span(keys).subspan(also_allowed.empty() ? 1 : 0));
    std::vector<CursorEntry> actions = step.entries();
    std::erase_if(actions, [time_key](const CursorEntry& entry) { return entry.key == time_key; });
    if (actions.size() != 1) {
        step.fail(actions.empty() ? R"(this step does nothing; give it an action such as "strike" or "teleport")"
                                  : "a step has one action; write several steps with the same time");
    }
    return actions.front();
}

Command command_from(const CursorEntry& action, SpawnKeys& keys, KnownTunables& known) {
    Command command = blank_command(action.value.index_of(action.key, "action", command_keys),
                                    std::make_index_sequence<command_keys.size()>());
    std::visit(
        [&]<class Alternative>(Alternative& alternative) {
            if constexpr (std::same_as<Alternative, command::Tune>) {
                alternative = tune_from(action.value, *keys.scenario().catalog, known);
            } else {
                read_command(alternative, action.value, keys);
            }
        },
        command);
    // A tune is checked as it is read.
    if (!std::holds_alternative<command::Tune>(command)) {
        action.value.check(check_command(keys.scenario(), command));
    }
    return command;
}

Command command_from(const CursorEntry& action, SpawnKeys& keys) {
    KnownTunables known;
    return command_from(action, keys, known);
}

void add_command(Json& step, const Command& command, const Scenario& scenario) {
    step.set(
        command_keys[command.index()],
        std::visit([&scenario](const auto& alternative) { return command_value(alternative, scenario); }, command));
}

std::string lines_from(Cursor json) {
    if (!json.is_array()) {
        return json.text();
    }
    std::string text;
    for (const Cursor line : json.items()) {
        text += line.text() + "\n";
    }
    text.resize(text.empty() ? 0 : text.size() - 1);
    return text;
}

Json lines_json(std::string_view text) {
    Json lines = Json::array();
    for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
        lines.push(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    if (lines == Json::array()) {
        return text;
    }
    lines.push(text);
    return lines;
}

}  // namespace campwatch
