#include "core/content/encounter_file.hpp"

#include <algorithm>
#include <map>
#include <memory>

#include "core/json/json_values.hpp"
#include "core/model/names.hpp"

namespace campwatch {
namespace {

constexpr std::size_t most_waiting_camps = 2000;
constexpr std::size_t most_awaited_camps = 32;
constexpr std::size_t most_zone_corners = 256;
constexpr std::size_t most_chambers = 12;
constexpr double longest_wait = to_seconds(limits::replay_ticks);
constexpr auto arrival_keys =
    std::to_array<std::string_view>({"after", "at", "after_kills", "after_health", "on_enter", "delay"});
constexpr auto chamber_keys = std::to_array<std::string_view>({"goal", "time_limit", "monolith", "stars"});
constexpr auto target_names = std::to_array<std::string_view>({"monolith", "party"});

Zone zone_from(Cursor json, Vec2 shift = {0.0, 0.0}) {
    if (json.has("outline") == json.has("radius") || (json.has("outline") && json.has("centre"))) {
        json.fail(R"(give either an "outline", or a "radius" and a "centre")");
    }
    const auto shifted = [&](Vec2 point) {
        if (length(point + shift) > limits::position_metres) {
            json.fail("this comes to lie beyond the limit of 100 km from the origin");
        }
        return point + shift;
    };
    Zone zone;
    if (const auto outline = json.find("outline")) {
        for (const Cursor corner : outline->items(3, most_zone_corners)) {
            zone.outline.push_back(shifted(corner.point()));
        }
        if (crosses_itself(zone.outline)) {
            outline->fail("this outline crosses itself; list its corners in order round it");
        }
    } else {
        zone.centre = shifted(json.point_or("centre", {0.0, 0.0}));
        zone.radius = json["radius"].number(0.5, limits::position_metres);
    }
    return zone;
}

Json zone_json(const Zone& zone) {
    return zone.outline.empty() ? Json::object({{"centre", zone.centre}, {"radius", zone.radius}})
                                : Json::object({{"outline", json_array(zone.outline)}});
}

Monolith monolith_from(Cursor json, const Zone& boundary) {
    json.allow_keys({"position", "hp", "def", "radius"});
    return {.position = json.point_or("position", point_inside(boundary)),
            .hp = json["hp"].number(1.0),
            .def = json.number_or("def", 0.0, 0.0),
            .radius = json.number_or("radius", Monolith{}.radius, 0.1, 20.0)};
}

Chamber chamber_from(Cursor json, const Zone& boundary) {
    const ArenaGoal usual = json.has("monolith") ? ArenaGoal::Defend : ArenaGoal::Defeat;
    Chamber chamber{.goal = json.name_or("goal", usual, arena_goal_names)};
    if (json.has("time_limit") || chamber.goal == ArenaGoal::Hold) {
        chamber.time_limit = to_ticks(json["time_limit"].number(1.0, longest_wait));
    }
    if (chamber.goal != ArenaGoal::Defeat) {
        chamber.monolith = monolith_from(json["monolith"], boundary);
    } else if (json.has("monolith")) {
        json["monolith"].fail(R"(a monolith goes with the goal "defend" or "hold")");
    }
    for (const Cursor star : json.items_of("stars", most_stars)) {
        if (!chamber.monolith && !chamber.time_limit) {
            star.fail(R"(stars are seconds left, so they need a "time_limit")");
        }
        const double mark = star.number(0.0, chamber.monolith ? 100.0 : longest_wait);
        if (!chamber.stars.empty() && mark < chamber.stars.back()) {
            star.fail("each star must ask for at least as much as the one before");
        }
        chamber.stars.push_back(mark);
    }
    return chamber;
}

void add_chamber_keys(Json& json, const Chamber& chamber) {
    json.set("goal", name_of(chamber.goal));
    if (chamber.time_limit) {
        json.set("time_limit", seconds_json(*chamber.time_limit));
    }
    if (const std::optional<Monolith>& monolith = chamber.monolith) {
        Json& keys = json.set("monolith", Json::object({{"position", monolith->position}, {"hp", monolith->hp}}));
        keys.set_unless("def", monolith->def, 0.0);
        keys.set_unless("radius", monolith->radius, Monolith{}.radius);
    }
    json.set_unless("stars", json_array(chamber.stars), Json::array());
}

Round round_from(Cursor json, const Scenario& scenario) {
    if (!scenario.arena) {
        for (const std::string_view key : {"chamber", "half"}) {
            if (json.has(key)) {
                json[key].fail(R"(this needs an "arena")");
            }
        }
        return {};
    }
    const auto chambers = static_cast<std::uint32_t>(scenario.arena->chambers.size());
    return {.chamber = json.whole_or<std::uint32_t>("chamber", 1, 1, chambers) - 1,
            .half = json.whole_or<std::uint32_t>("half", 1, 1, most_halves) - 1};
}

class ArrivalReader {
public:
    explicit ArrivalReader(const Scenario& scenario) : scenario_(&scenario), spawns_(scenario) {}

    Shared<Arrival> read(const CampSource& source, const Camp& camp) {
        const Cursor json = source.json;
        const auto arrival = std::make_shared<Arrival>();
        if (const auto after = json.find("after")) {
            for (const Cursor id : after->is_array() ? after->items(1, most_awaited_camps) : std::vector{*after}) {
                arrival->after.push_back(camp_named(id));
                check_same_round(id, camp, arrival->after.back());
            }
        }
        arrival->at = json.ticks_or("at", 0, longest_wait);
        arrival->kills = json.whole_or<std::uint32_t>("after_kills", 0, 0, limits::enemies);
        if (const auto health = json.find("after_health")) {
            health->allow_keys({"enemy", "share"});
            const Cursor key = (*health)["enemy"];
            const EntityId enemy = spawns_.entity_from(key);
            if (enemy.type != EntityType::Enemy || is_minion(*scenario_, enemy.index)) {
                key.fail(R"(name a member of a camp, such as "fire/a")");
            }
            check_same_round(key, camp, scenario_->spawns[enemy.index].camp);
            arrival->health = {.spawn = enemy.index, .share = (*health)["share"].number(0.0, 1.0)};
        }
        if (const auto area = json.find("on_enter")) {
            area->allow_keys({"centre", "radius", "outline"});
            arrival->area = zone_from(*area, source.shift);
        }
        arrival->delay = json.ticks_or("delay", 0, longest_wait);
        const bool waits = !arrival->after.empty() || arrival->at > 0 || arrival->kills > 0 || arrival->health ||
                           arrival->area || arrival->delay > 0;
        return waits ? arrival : nullptr;
    }

private:
    std::uint32_t camp_named(Cursor json) {
        for (std::size_t camp = camps_.size(); camp < scenario_->camps.size(); ++camp) {
            camps_.emplace(scenario_->camps[camp].id, static_cast<std::uint32_t>(camp));
        }
        const std::string id = json.is_number() ? std::to_string(json.whole()) : json.text();
        if (const auto found = camps_.find(id); found != camps_.end()) {
            return found->second;
        }
        std::vector<std::string_view> ids;
        std::ranges::transform(camps_, std::back_inserter(ids), [](const auto& entry) { return entry.first; });
        json.fail(unknown_name("camp", id, ids));
    }

    void check_same_round(Cursor place, const Camp& camp, std::uint32_t other) const {
        if (scenario_->camps[other].round != camp.round) {
            place.fail("the camp \"" + scenario_->camps[other].id + "\" is in another half or chamber");
        }
    }

    const Scenario* scenario_;
    SpawnKeys spawns_;
    std::map<std::string_view, std::uint32_t> camps_;
};

// The first camp that this one waits for and that never comes.
std::optional<std::uint32_t> missing_camp(const Scenario& scenario, const std::vector<bool>& comes,
                                          std::uint32_t camp) {
    const Arrival& arrival = *scenario.camps[camp].arrival;
    const auto missing = std::ranges::find_if(arrival.after, [&comes](std::uint32_t other) { return !comes[other]; });
    if (missing != arrival.after.end()) {
        return *missing;
    }
    const auto holder = arrival.health.transform([&](HealthMark mark) { return scenario.spawns[mark.spawn].camp; });
    return holder && !comes[*holder] ? holder : std::nullopt;
}

// Plays the waves out with every enemy dying, and refuses one that would still never come.
void check_all_can_come(const Scenario& scenario, const std::vector<CampSource>& sources) {
    std::vector<bool> comes(scenario.camps.size());
    std::vector<std::uint32_t> kills(most_chambers * most_halves);
    std::vector<std::uint32_t> waiting;
    const auto kills_of = [&](std::uint32_t camp) -> std::uint32_t& {
        const Round round = scenario.camps[camp].round;
        return kills[(round.chamber * most_halves) + round.half];
    };
    const auto try_to_come = [&](std::uint32_t camp) -> bool {
        const Shared<Arrival>& arrival = scenario.camps[camp].arrival;
        comes[camp] = !arrival || (kills_of(camp) >= arrival->kills && !missing_camp(scenario, comes, camp));
        kills_of(camp) += comes[camp] ? scenario.camps[camp].spawn_count : 0;
        return comes[camp];
    };
    for (std::uint32_t camp = 0; camp < scenario.camps.size(); ++camp) {
        if (!try_to_come(camp)) {
            waiting.push_back(camp);
        }
    }
    while (std::erase_if(waiting, try_to_come) > 0) {
    }
    if (waiting.empty()) {
        return;
    }
    std::vector<std::uint32_t> path{waiting.front()};
    while (const std::optional<std::uint32_t> next = missing_camp(scenario, comes, path.back())) {
        if (const auto seen = std::ranges::find(path, *next); seen != path.end()) {
            std::string circle;
            for (const std::uint32_t camp : std::span(seen, path.end())) {
                circle += "\"" + scenario.camps[camp].id + "\" waits for ";
            }
            const Cursor json = sources[*next].json;
            json[json.has("after") ? "after" : "after_health"].fail("this goes round in a cycle: " + circle + "\"" +
                                                                    scenario.camps[*next].id + "\"");
        }
        path.push_back(*next);
    }
    sources[path.back()].json["after_kills"].fail("no more than " + std::to_string(kills_of(path.back())) +
                                                  " can be killed before this camp comes");
}

void count_halves(Scenario& scenario) {
    const auto arena = std::make_shared<ArenaSetup>(*scenario.arena);
    for (const Camp& camp : scenario.camps) {
        std::uint32_t& halves = arena->chambers[camp.round.chamber].halves;
        halves = std::max(halves, camp.round.half + 1);
    }
    scenario.arena = arena;
}

bool never_dies(const Scenario& scenario, const Camp& camp) {
    return camp.behaviour == Behaviour::Training &&
           std::ranges::any_of(std::span(scenario.spawns).subspan(camp.first_spawn, camp.spawn_count),
                               [](const Spawn& spawn) { return !spawn.overrides || !spawn.overrides->hp; });
}

void lint_camp_in_arena(const Scenario& scenario, const Camp& camp, std::vector<Error>& findings) {
    const Zone& boundary = scenario.arena->boundary;
    const Chamber& chamber = scenario.arena->chambers[camp.round.chamber];
    const std::string place = "camp \"" + camp.id + "\"";
    const auto spawns = std::span(scenario.spawns).subspan(camp.first_spawn, camp.spawn_count);
    if (std::ranges::any_of(spawns, [&](const Spawn& spawn) { return !zone_holds(boundary, spawn.position); })) {
        findings.push_back({place, "a member spawns outside the arena, and is moved to its edge"});
    }
    if (chamber.goal != ArenaGoal::Hold && never_dies(scenario, camp)) {
        findings.push_back({place, R"(a training target without "hp" never dies, so the arena cannot be won)"});
    }
    if (camp.arrival && camp.arrival->at + camp.arrival->delay >= chamber.time_limit.value_or(never)) {
        findings.push_back({place, "it comes after the time limit"});
    }
    if (camp.arrival && camp.arrival->area &&
        !zone_holds(*camp.arrival->area, nearest_in_zone(boundary, point_inside(*camp.arrival->area), 0.0))) {
        findings.push_back({place, R"(its "on_enter" area lies outside the arena)"});
    }
}

void lint_arena(const Scenario& scenario, std::vector<Error>& findings) {
    const ArenaSetup& arena = *scenario.arena;
    if (scenario.party && !zone_holds(arena.boundary, scenario.party->position)) {
        findings.push_back({"party", "it starts outside the arena, and is moved to its edge"});
    }
    for (std::uint32_t index = 0; index < arena.chambers.size(); ++index) {
        const Chamber& chamber = arena.chambers[index];
        const std::string place = arena.chambers.size() > 1 ? "chamber " + std::to_string(index + 1) : "arena";
        const double best = chamber.monolith ? 100.0 : to_seconds(chamber.time_limit.value_or(0));
        if (!chamber.stars.empty() && chamber.stars.back() >= best) {
            findings.push_back({place, "its last star cannot be earned"});
        }
        if (chamber.monolith && !zone_holds(arena.boundary, chamber.monolith->position)) {
            findings.push_back({place, "its monolith stands outside the boundary"});
        }
        if (!std::ranges::contains(scenario.camps, Round{.chamber = index}, &Camp::round)) {
            findings.push_back({place, "its first half has no camp, and is won at once"});
        }
    }
}

}  // namespace

Shared<ArenaSetup> arena_from(Cursor json) {
    json.allow_keys({"centre", "radius", "outline", "goal", "time_limit", "monolith", "stars", "chambers"});
    const auto arena = std::make_shared<ArenaSetup>(ArenaSetup{.boundary = zone_from(json)});
    const auto chambers = json.find("chambers");
    if (!chambers) {
        arena->chambers.push_back(chamber_from(json, arena->boundary));
        return arena;
    }
    for (const std::string_view key : chamber_keys) {
        if (json.has(key)) {
            json[key].fail(R"(with "chambers", this goes in each chamber)");
        }
    }
    for (const Cursor chamber : chambers->items(1, most_chambers)) {
        chamber.allow_keys(chamber_keys);
        arena->chambers.push_back(chamber_from(chamber, arena->boundary));
    }
    return arena;
}

Json arena_json(const ArenaSetup& arena) {
    Json json = zone_json(arena.boundary);
    if (arena.chambers.size() == 1) {
        add_chamber_keys(json, arena.chambers.front());
        return json;
    }
    Json& chambers = json.set("chambers", Json::array());
    for (const Chamber& chamber : arena.chambers) {
        add_chamber_keys(chambers.push(Json::object()), chamber);
    }
    return json;
}

void read_waves(Scenario& scenario, const std::vector<CampSource>& sources) {
    for (std::size_t camp = 0; camp < sources.size(); ++camp) {
        const Cursor json = sources[camp].json;
        scenario.camps[camp].round = round_from(json, scenario);
        scenario.camps[camp].on_field = json.whole_or<std::uint32_t>("on_field", 0, 1, limits::enemies);
        scenario.camps[camp].hp_factor = json.number_or("hp_factor", 1.0, 0.001, 1000.0);
    }
    ArrivalReader reader(scenario);
    std::size_t waiting = 0;
    for (std::size_t camp = 0; camp < sources.size(); ++camp) {
        const Cursor json = sources[camp].json;
        if (std::ranges::any_of(arrival_keys, [json](std::string_view key) { return json.has(key); })) {
            if (++waiting > most_waiting_camps) {
                json.fail("the scenario has more than the limit of 2,000 camps that arrive later");
            }
            scenario.camps[camp].arrival = reader.read(sources[camp], scenario.camps[camp]);
        }
    }
    if (waiting > 0) {
        check_all_can_come(scenario, sources);
    }
    if (scenario.arena) {
        count_halves(scenario);
    }
}

void add_wave_keys(Json& json, const Scenario& scenario, const Camp& camp) {
    json.set_unless("chamber", camp.round.chamber + 1, 1);
    json.set_unless("half", camp.round.half + 1, 1);
    if (const Shared<Arrival>& arrival = camp.arrival) {
        const auto id_of_camp = [&scenario](std::uint32_t other) { return Json(scenario.camps[other].id); };
        json.set_unless(
            "after",
            arrival->after.size() == 1 ? id_of_camp(arrival->after[0]) : json_array(arrival->after, id_of_camp),
            Json::array());
        json.set_unless("at", seconds_json(arrival->at), 0.0);
        json.set_unless("after_kills", arrival->kills, 0);
        if (arrival->health) {
            json.set("after_health", Json::object({{"enemy", spawn_key(scenario, arrival->health->spawn)},
                                                   {"share", arrival->health->share}}));
        }
        if (arrival->area) {
            json.set("on_enter", zone_json(*arrival->area));
        }
        json.set_unless("delay", seconds_json(arrival->delay), 0.0);
    }
    json.set_unless("on_field", camp.on_field, 0);
    json.set_unless("hp_factor", camp.hp_factor, 1.0);
}

void read_member_role(Spawn& spawn, Cursor member, Cursor camp) {
    spawn.hp_factor = member.number_or("hp_factor", 1.0, 0.001, 1000.0);
    spawn.spares_monolith = member.name_or("target", camp.name_or("target", false, target_names), target_names);
}

void add_member_role(Json& json, const Spawn& spawn) {
    json.set_unless("hp_factor", spawn.hp_factor, 1.0);
    json.set_unless("target", target_names[spawn.spares_monolith ? 1 : 0], target_names[0]);
}

std::vector<Error> lint_encounter(const Scenario& scenario) {
    std::vector<Error> findings;
    if (scenario.arena) {
        lint_arena(scenario, findings);
    }
    for (const Camp& camp : scenario.camps) {
        if (scenario.arena) {
            lint_camp_in_arena(scenario, camp, findings);
        }
        for (const std::uint32_t other : camp.arrival ? camp.arrival->after : std::vector<std::uint32_t>{}) {
            if (never_dies(scenario, scenario.camps[other])) {
                findings.push_back({"camp \"" + camp.id + "\"", R"(it waits for a training target without "hp")"});
            }
        }
    }
    const bool has_second_team =
        scenario.party && scenario.party->teams.size() > 1 && !scenario.party->teams[1].members.empty();
    if (!scenario.second_rotation.empty() && !(scenario.arena && has_second_team)) {
        findings.push_back({"second_rotation", "it needs an arena and a second team, and is never played"});
    }
    return findings;
}

}  // namespace campwatch
