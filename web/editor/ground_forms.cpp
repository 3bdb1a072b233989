// The forms for an obstacle, a trigger area and the arena.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "web/editor/form_rows.hpp"
#include "web/editor/shapes.hpp"
#include "web/panels/ui/words.hpp"

namespace campwatch::web::panels::editor {
namespace {

constexpr double first_monolith_hp = 20'000.0;
constexpr double first_hold_seconds = 60.0;

void edit_thickness(Editor& editor, Json& json, WallLine line) {
    const SliderEdit edit =
        slider({.name = "edit/thickness", .label = "Thickness", .least = 0.1, .most = 5, .usual = 0.6, .unit = "m"},
               line.thickness);
    if (edit != SliderEdit::No) {
        line.thickness = std::round(line.thickness * 20.0) / 20.0;
        set_line(json, line);
        editor.form.change = std::max(editor.form.change, edit);
    }
    if (toggle("edit/corners", "Reshape by its corners", editor.draft.by_corners)) {
        editor.draft.selected = whole(editor.draft.selected);
        editor.handles.grips_of = {};
    }
    tip("In place of its line. Once its two sides differ, it is a polygon like any other.");
}

void edit_watch(App& app, const Obstacle& tower) {
    const Scenario& scenario = *app.editor.draft.scenario;
    const auto watcher = std::ranges::find_if(
        scenario.spawns, [&tower](const Spawn& spawn) { return is_within(tower, spawn.position); });
    if (watcher != scenario.spawns.end()) {
        row_label("On top");
        if (wide_button("edit/watcher", marked_name(kind_of(scenario, *watcher)), "Selects it")) {
            const auto spawn = static_cast<std::uint32_t>(watcher - scenario.spawns.begin());
            select_only(app.editor.draft, object_of(app.editor.draft, enemy_id(spawn)));
        }
    } else if (wide_button("edit/archer", "Put an archer on top", "Or click it with any enemy from Add")) {
        add_archer(app.editor, standing_place(tower));
        app.editor.form.change = SliderEdit::Done;
    }
}

// A goal brings what it needs. Stars go when they would come to mean something else.
void set_goal(Form& form, Json& chamber, ArenaGoal goal, Vec2 middle) {
    if ((goal == ArenaGoal::Defeat) != (chamber.find("monolith") == nullptr)) {
        chamber.erase("stars");
        set_key(form, chamber, "monolith",
                goal == ArenaGoal::Defeat ? Json() : Json::object({{"position", middle}, {"hp", first_monolith_hp}}));
    }
    if (goal == ArenaGoal::Hold && chamber.find("time_limit") == nullptr) {
        chamber.set("time_limit", first_hold_seconds);
    }
    set_key(form, chamber, "goal", name_of(goal));
}

void edit_stars(Form& form, Json& json, const Chamber& chamber) {
    Text marks;
    for (const double star : chamber.stars) {
        marks.add(marks.empty() ? "" : ", ", json_text(star));
    }
    if (const auto typed = text_row("edit/stars", "Stars", marks, chamber.monolith ? "20, 40, 60" : "30, 60, 90")) {
        set_key(form, json, "stars", typed->empty() ? Json() : parse_json("[" + *typed + "]").value_or(Json(*typed)));
    }
    paragraph(chamber.monolith     ? "Up to three rising marks to beat: the monolith's health, in percent."
              : chamber.time_limit ? "Up to three rising marks to beat: seconds left."
                                   : "Stars are seconds left, so they need a time limit.");
}

void edit_chamber(Form& form, Json& json, const Chamber& chamber, Vec2 middle) {
    constexpr auto goal_advice =
        std::to_array<std::string_view>({"Defeat every camp.", "Defeat every camp before the monolith falls.",
                                         "Keep the monolith up until time runs out."});
    std::size_t goal = std::to_underlying(chamber.goal);
    row_label("Goal");
    if (segments("edit/goal", arena_goal_names, goal)) {
        set_goal(form, json, static_cast<ArenaGoal>(goal), middle);
    }
    paragraph(goal_advice[goal]);
    edit_optional(
        form, json, "time_limit", 0,
        {.name = "edit/time_limit", .label = "Time limit", .most = 3600, .usual = 90, .unit = "s", .whole = true},
        "0 for none");
    if (form.change != SliderEdit::No && json.find("time_limit") == nullptr && json.find("monolith") == nullptr) {
        json.erase("stars");
    }
    edit_stars(form, json, chamber);
    if (Json* monolith = json.find("monolith")) {
        heading("Monolith", "drag its dot to move it");
        edit_number(form, *monolith, "hp", 1,
                    {.name = "edit/monolith_hp",
                     .label = "HP",
                     .least = 1,
                     .most = 1e7,
                     .usual = first_monolith_hp,
                     .whole = true});
        edit_optional(form, *monolith, "def", 0,
                      {.name = "edit/monolith_def", .label = "DEF", .most = 5000, .whole = true});
    }
}

}  // namespace

Vec2 standing_place(const Obstacle& tower) { return point_inside({tower.centre, tower.radius, tower.outline}); }

void edit_zone(Form& form, Json& json, double least_radius, double usual_radius) {
    constexpr auto shapes = std::to_array<std::string_view>({"circle", "polygon"});
    row_label("Shape");
    if (std::size_t shape = is_round(json) ? 0 : 1; segments("edit/shape", shapes, shape)) {
        swap_shape(json);
        form.change = SliderEdit::Done;
    }
    if (is_round(json)) {
        edit_number(form, json, "radius", 1,
                    {.name = "edit/radius",
                     .label = "Radius",
                     .least = least_radius,
                     .most = 200,
                     .usual = usual_radius,
                     .unit = "m"});
    } else {
        paragraph("Drag a point to reshape it, or the small dot between two to add one.");
    }
}

void edit_obstacle(App& app, Json& json) {
    Form& form = app.editor.form;
    const Obstacle& obstacle = app.editor.draft.scenario->obstacles[app.editor.draft.selected.index];
    edit_text(form, json, "name", "edit/title", obstacle.name.c_str());
    edit_choice(form, json, "type", obstacle_type_names, std::to_underlying(obstacle.type));
    tip("It decides the look. Whoever spawns within a tower stands on top.");
    edit_number(form, json, "height", obstacle.height,
                {.name = "edit/height", .label = "Height", .most = 50, .usual = 3, .unit = "m"});
    paragraph(obstacle.height < rules_of(world_of(app.fight)).ground.eye_height
                  ? "It stops bodies. Sight and shots pass over it."
                  : "It stops bodies, sight and shots.");
    if (const std::optional<WallLine> line = line_in(json)) {
        edit_thickness(app.editor, json, *line);
        paragraph("Drag a point to reshape it, or the small dot between two to add one.");
    } else {
        const bool was_round = is_round(json);
        edit_zone(form, json, 0.1, 1.5);
        // Left out, the type would go by the shape.
        if (is_round(json) != was_round) {
            json.set("type", name_of(obstacle.type));
        }
    }
    if (obstacle.type == ObstacleType::Tower) {
        edit_watch(app, obstacle);
    }
}

void edit_arena(Editor& editor, Json& json) {
    Form& form = editor.form;
    const ArenaSetup& arena = *editor.draft.scenario->arena;
    edit_zone(form, json, 0.5, 20);
    heading("Winning");
    const std::span<Json> chambers = items_in(json, "chambers");
    const auto count = static_cast<std::uint32_t>(arena.chambers.size());
    form.chamber = std::min(form.chamber, count);
    if (count > 1) {
        slider({.name = "edit/chamber", .label = "Chamber", .least = 1, .most = static_cast<double>(count)},
               form.chamber);
    }
    edit_chamber(form, chambers.empty() ? json : chambers[form.chamber - 1], arena.chambers[form.chamber - 1],
                 centre_in(json));
}

}  // namespace campwatch::web::panels::editor
