// What can be played but is hardly meant: a spawn inside a wall, or a camp that nobody can get to.
#include <algorithm>
#include <utility>

#include "core/content/encounter_file.hpp"
#include "core/geometry/shape.hpp"
#include "core/ground/paths.hpp"
#include "web/editor/parts.hpp"
#include "web/panels/ui/words.hpp"

namespace campwatch::web::panels::editor {
namespace {

// Of a larger scenario, an even sample is checked.
constexpr std::size_t most_checked_spawns = 2000;
// With more edges or spawns than this, a drag is checked only when it ends.
constexpr std::size_t most_checked_in_a_drag = 300;

struct Survey {
    Draft& draft;
    const Scenario& scenario;
    const Tuned& tuned;
    std::vector<Finding>& found;
    PathFinder finder;
    std::vector<Vec2> path;

    // Water is left out, since the character swims.
    [[nodiscard]] bool is_blocked(Vec2 position, double radius) const {
        return !has_room(tuned.terrain, {position, radius, true});
    }

    // Every search spreads from the party's start, so that all of one size share it.
    bool has_way_to_party(Vec2 position, double radius) {
        const Walker walker{free_spot(tuned.terrain, {position, radius, true}), radius, true};
        trace_path(finder, tuned.terrain, walker, scenario.party->position, path);
        return !path.empty();
    }

    [[nodiscard]] bool is_on_tower(Vec2 position) const {
        return std::ranges::any_of(scenario.obstacles, [position](const Obstacle& obstacle) {
            return obstacle.type == ObstacleType::Tower && is_within(obstacle, position);
        });
    }

    void note_buried(const MapObject& object, Vec2 position, std::string_view who) {
        const auto nearest = std::ranges::min_element(scenario.obstacles, {}, [position](const Obstacle& obstacle) {
            return obstacle.outline.empty() ? distance(position, obstacle.centre) - obstacle.radius
                                            : distance_to_outline(obstacle.outline, position);
        });
        if (!std::ranges::contains(found, std::pair(object, in_a_wall),
                                   [](const Finding& old) { return std::pair(old.object, old.tag); })) {
            found.push_back(
                {object, position, in_a_wall,
                 Text(who, " is inside ", nearest->name, ", and is moved to the nearest free ground.").c_str()});
        }
    }

    void check_camp(const Camp& camp) {
        const std::size_t stride = 1 + (scenario.spawns.size() / most_checked_spawns);
        const MapObject owner{.type = ObjectType::Camp, .index = object_of(draft, enemy_id(camp.first_spawn)).index};
        std::vector<Vec2> cut_off;
        std::size_t checked = 0;
        for (std::uint32_t index = camp.first_spawn; index < camp.first_spawn + camp.spawn_count; ++index) {
            if (index % stride != 0) {
                continue;
            }
            const Spawn& spawn = scenario.spawns[index];
            const double usual = tuned.kinds[spawn.kind].radius;
            const double radius = spawn.overrides ? spawn.overrides->radius.value_or(usual) : usual;
            const bool blocked = is_blocked(spawn.position, radius);
            const bool perched = blocked && is_on_tower(spawn.position);
            const MapObject object = object_of(draft, enemy_id(index));
            if (blocked && !perched) {
                note_buried(object, spawn.position, spawn_key(scenario, index));
            }
            ++checked;
            if (scenario.party && !has_way_to_party(spawn.position, tuned.rules.party.radius)) {
                cut_off.push_back(spawn.position);
            } else if (scenario.party && !perched && object.type == ObjectType::Enemy && spawn.idling != Idling::Post &&
                       camp.behaviour != Behaviour::Training && !has_way_to_party(spawn.position, radius)) {
                found.push_back({object, spawn.position, "Too wide",
                                 spawn_key(scenario, index) + " is too wide for every way to the party's start."});
            }
        }
        if (!cut_off.empty()) {
            found.push_back({owner, cut_off.front(), "No way in",
                             Text(cut_off.size() == checked ? "The camp " : "Part of the camp ", camp.id,
                                  " cannot be reached from the party's start.")
                                 .c_str()});
        }
        if (scenario.party && camp.arrival && camp.arrival->area) {
            check_area(*camp.arrival->area, camp, owner.index);
        }
    }

    void check_area(const Zone& area, const Camp& camp, std::size_t index) {
        const double radius = tuned.rules.party.radius;
        const auto is_reached = [&](Vec2 position) { return has_way_to_party(position, radius); };
        const Vec2 middle = point_inside(area);
        if (!is_reached(middle) && !is_reached(nearest_in_zone(area, scenario.party->position, 0.0)) &&
            std::ranges::none_of(area.outline, is_reached)) {
            found.push_back({{.type = ObjectType::Trigger, .index = index},
                             middle,
                             "No way in",
                             "The area that brings " + camp.id + " cannot be reached from the party's start."});
        }
    }

    // What `campwatch check` says of waves and the arena, each with the thing that its place names.
    void add_lint() {
        for (const Error& error : lint_encounter(scenario)) {
            MapObject object{.type = error.place == "party" ? ObjectType::Party : ObjectType::Arena};
            for (std::size_t index = 0; error.place.starts_with("camp ") && index < draft.camps.size(); ++index) {
                if (error.place == "camp \"" + scenario.camps[draft.camps[index]].id + "\"") {
                    object = {.type = ObjectType::Camp, .index = index};
                }
            }
            const bool placed = find_object(draft.document, object) != nullptr;
            found.push_back(
                {placed ? object : MapObject{}, placed ? position_of(draft.document, object) : Vec2(0.0), "",
                 Text(Title{error.place.substr(0, 1)}, error.place.substr(1), ": ", error.cause, ".").c_str()});
        }
    }

    static constexpr std::string_view in_a_wall = "In a wall";
};

}  // namespace

std::span<const Finding> findings(App& app) {
    Draft& draft = app.editor.draft;
    Findings& kept = app.editor.findings;
    const World& world = world_of(app.fight);
    const Scenario& scenario = *draft.scenario;
    const bool heavy = std::max(world.tuned->terrain.edges.size(), scenario.spawns.size()) > most_checked_in_a_drag;
    if (kept.of == draft.previews || world.scenario != draft.scenario || (heavy && app.editor.handles.drag)) {
        return kept.list;
    }
    kept = {.of = draft.previews};
    Survey survey{draft, scenario, *world.tuned, kept.list};
    if (!scenario.obstacles.empty()) {
        if (scenario.party && survey.is_blocked(scenario.party->position, world.tuned->rules.party.radius)) {
            survey.note_buried({.type = ObjectType::Party}, scenario.party->position, "The party's start");
        }
        for (const Camp& camp : scenario.camps) {
            if (camp.spawn_count > 0) {
                survey.check_camp(camp);
            }
        }
    }
    survey.add_lint();
    return kept.list;
}

}  // namespace campwatch::web::panels::editor
