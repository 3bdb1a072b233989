// Adding objects: the brushes, the kinds that they place, and the list of what is there.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/content/party_file.hpp"
#include "core/json/json_values.hpp"
#include "core/math/trig.hpp"
#include "core/replay/recording.hpp"
#include "web/downloads.hpp"
#include "web/editor/editor.hpp"
#include "web/editor/parts.hpp"
#include "web/editor/shapes.hpp"
#include "web/panels/ui/pictures.hpp"
#include "web/panels/ui/slider.hpp"
#include "web/panels/ui/words.hpp"

namespace campwatch::web::panels::editor {
namespace {

// A new enemy this near a member of a camp of its own behaviour joins that camp.
constexpr double joining_metres = 9.0;

struct BrushRow {
    std::string_view key;
    ObjectType type;
    std::string_view tip;
    std::string_view advice;
};

constexpr auto brush_rows = std::to_array<BrushRow>({
    {"select", ObjectType::None, "Select and move things (Esc)",
     "Drag a thing to move it · Shift selects several · Right-drag pans"},
    {"several", ObjectType::None, "Select many things at once. With a keyboard, Shift does the same.",
     "Click things or drag a box to select them, then drag one to move all."},
    {"party", ObjectType::Party, "Where the party starts.", "Click where the party should start."},
    {"enemy", ObjectType::Enemy, "One enemy of any kind. It joins a camp nearby, or starts one.",
     "Click the ground to place an enemy. Pick Select when done."},
    {"camp", ObjectType::Camp, "A group that wakes and respawns together.", "Click the ground to pitch a camp."},
    {"patrol", ObjectType::Enemy, "Points that an enemy walks in a loop.",
     "Click the ground for each stop on the patrol. Pick Select when done."},
    {"wall", ObjectType::Obstacle, "A stone wall, drawn as a line.",
     "Click each corner of the wall, or drag a straight one."},
    {"fence", ObjectType::Obstacle, "A palisade, drawn as a line.",
     "Click each corner of the fence, or drag a straight one."},
    {"polygon", ObjectType::Obstacle, "A solid obstacle of any shape.", "Click each corner in turn."},
    {"circle", ObjectType::Obstacle, "A round obstacle, such as a rock or a hut.",
     "Click its middle, then drag the dot on its rim."},
    {"tower", ObjectType::Obstacle, "A watchtower with an archer on top, out of a sword's reach.",
     "Click the ground to raise a watchtower."},
    {"barrel", ObjectType::Barrel, "It explodes when it is hit.",
     "Click the ground for each barrel. Pick Select when done."},
    {"trigger", ObjectType::Trigger, "An area that brings a camp when the character enters it.",
     "Click the middle of the area that brings this camp."},
    {"arena", ObjectType::Arena, "A boundary that nobody leaves, with a goal, a time limit and stars.",
     "Click the middle of the arena."},
    {"water", ObjectType::Water, "Deep water, of any shape.", "Click the ground for a pond, then drag its corners."},
    {"region", ObjectType::Region, "An area whose camps exist only while it is in reach.",
     "Click the middle of the region, then drag its corners."},
    {"statue", ObjectType::Statue, "Where a fallen team revives.", "Click the ground to raise a statue."},
    {"monuments", ObjectType::Puzzle, "A puzzle: light each with its element.",
     "Click the ground to place the monuments."},
    {"seelie", ObjectType::Puzzle, "A puzzle: lead it to its court.", "Click where the Seelie should wait."},
    {"trial", ObjectType::Puzzle, "A puzzle: reach the targets in time.", "Click where the time trial should start."},
    {"shrine", ObjectType::Puzzle, "A puzzle: it opens with a key from a chest.",
     "Click the ground to place the shrine."},
});

const Catalog& draft_catalog(const Draft& draft) { return *draft.scenario->catalog; }

std::uint32_t picked_kind(const Editor& editor) {
    return find_kind(draft_catalog(editor.draft), editor.picker.kind).value_or(0);
}

Json ring_of_points(Vec2 centre, double radius, int count, double first_degrees = 0.0) {
    Json points = Json::array();
    for (int place = 0; place < count; ++place) {
        points.push(to_centimetres(centre + (direction_at(first_degrees + (place * 360.0 / count)) * radius)));
    }
    return points;
}

MapObject add_enemy(Editor& editor, std::size_t camp, std::uint32_t kind, Json position) {
    Json& owner = items_in(editor.draft.document, "camps")[camp];
    Json member = Json::object({{"id", unused_id(items_in(owner, "members"), "e")},
                                {"kind", kind_json(draft_catalog(editor.draft), kind)},
                                {"level", editor.picker.level},
                                {"spawn", std::move(position)}});
    return {.type = ObjectType::Enemy, .index = camp, .member = append(owner, "members", std::move(member))};
}

std::size_t camp_to_join(Editor& editor, std::uint32_t kind_index, Vec2 position) {
    Draft& draft = editor.draft;
    const Kind& kind = draft_catalog(draft).kinds[kind_index];
    const Behaviour fighting = kind.proto ? Behaviour::Proto : Behaviour::Camp;
    const Behaviour behaviour = kind.id == training_target_kind ? Behaviour::Training : fighting;
    std::optional<std::size_t> nearest;
    double least = joining_metres;
    for (const Anchor& anchor : anchors(editor)) {
        if (anchor.object.type == ObjectType::Enemy && distance(anchor.position, position) < least &&
            draft.scenario->camps[draft.camps[anchor.object.index]].behaviour == behaviour) {
            least = distance(anchor.position, position);
            nearest = anchor.object.index;
        }
    }
    return nearest ? *nearest : add_empty_camp(draft.document);
}

MapObject add_camp_at(Editor& editor, Vec2 position) {
    const std::size_t camp = add_empty_camp(editor.draft.document);
    const double radius = (1.6 + (0.3 * editor.picker.camp_size)) *
                          std::max(1.0, draft_catalog(editor.draft).kinds[picked_kind(editor)].size / 2.0);
    Json places = ring_of_points(position, radius, editor.picker.camp_size);
    for (Json& place : *places.as<Json::Array>()) {
        add_enemy(editor, camp, picked_kind(editor), std::move(place));
    }
    return {.type = ObjectType::Camp, .index = camp};
}

// A route starts at home, so that one click makes a walk there and back.
void add_patrol_stop(Json& enemy, Vec2 position) {
    if (text_in(enemy, "idle") == name_of(Idling::Wander)) {
        enemy.erase("idle");
    }
    if (items_in(enemy, "patrol").empty()) {
        append(enemy, "patrol", *enemy.find("spawn"));
    }
    append(enemy, "patrol", to_centimetres(position));
}

Json new_puzzle(Draft& draft, Brush brush, Vec2 at) {
    const std::string_view type = brush_rows[std::to_underlying(brush)].key;
    Json puzzle = Json::object({{"id", unused_id(items_in(draft.document, "puzzles"), type)}, {"type", type}});
    Vec2 chest = at + Vec2(0.0, -3.0);
    if (brush == Brush::Monuments) {
        for (const auto& [element, x] : {std::pair("pyro", -3.0), std::pair("cryo", 3.0)}) {
            append(puzzle, "monuments",
                   Json::object({{"position", to_centimetres(at + Vec2(x, 0.0))}, {"element", element}}));
        }
    } else {
        puzzle.set("position", to_centimetres(at));
    }
    if (brush == Brush::Seelie) {
        puzzle.set("court", to_centimetres(at + Vec2(9.0, 4.0)));
        chest += Vec2(9.0, 4.0);
    } else if (brush == Brush::Trial) {
        puzzle.set("targets", ring_of_points(at, 6.0, 4, 45.0));
    } else if (brush == Brush::Shrine) {
        puzzle.set("region", nation_names.front());
    }
    puzzle.set("chest", to_centimetres(chest));
    return puzzle;
}

// A new arena holds all who have been placed. There is only one, so a second click moves it.
MapObject place_arena(Draft& draft, Vec2 at) {
    constexpr double least_radius = 12.0;
    constexpr double margin = 3.0;
    const MapObject arena{.type = ObjectType::Arena};
    if (const Json* json = find_object(draft.document, arena)) {
        move_object(draft.document, arena, at - centre_in(*json));
        return arena;
    }
    double reach = draft.scenario->party ? distance(draft.scenario->party->position, at) : 0.0;
    for (const Spawn& spawn : draft.scenario->spawns) {
        reach = std::max(reach, distance(spawn.position, at));
    }
    draft.document.set("arena", Json::object({{"centre", to_centimetres(at)},
                                              {"radius", std::max(least_radius, std::ceil(reach + margin))}}));
    return arena;
}

bool stands_for_camp(const MapObject& object) {
    return object.type == ObjectType::Camp || object.type == ObjectType::Enemy || object.type == ObjectType::Trigger;
}

MapObject add_with_brush(Editor& editor, Brush brush, Vec2 at) {
    Json& document = editor.draft.document;
    const ObjectType type = brush_rows[std::to_underlying(brush)].type;
    Json added;
    switch (type) {
        case ObjectType::Enemy:
            return add_enemy(editor, camp_to_join(editor, picked_kind(editor), at), picked_kind(editor),
                             to_centimetres(at));
        case ObjectType::Camp:
            return add_camp_at(editor, at);
        case ObjectType::Party:
            if (Json* party = document.find("party")) {
                party->set("position", to_centimetres(at));
            } else {
                document.set("party", starting_party(at));
            }
            return {.type = type};
        case ObjectType::Obstacle:
            added =
                brush == Brush::Tower
                    ? Json::object({{"type", "tower"}, {"centre", to_centimetres(at)}, {"radius", 1.1}, {"height", 4}})
                    : Json::object({{"type", "rock"}, {"centre", to_centimetres(at)}, {"radius", 1.5}, {"height", 2}});
            if (brush == Brush::Tower) {
                add_archer(editor, at);
            }
            break;
        case ObjectType::Barrel:
            added = to_centimetres(at);
            break;
        case ObjectType::Trigger:
            items_in(document, "camps")[editor.draft.selected.index].set(
                "on_enter", Json::object({{"centre", to_centimetres(at)}, {"radius", 3}}));
            return {.type = type, .index = editor.draft.selected.index};
        case ObjectType::Arena:
            return place_arena(editor.draft, at);
        case ObjectType::Statue:
            added = Json::object({{"name", "Statue"}, {"position", to_centimetres(at)}});
            break;
        case ObjectType::Water:
            added = Json::object({{"outline", ring_of_points(at, 4.5, 7)}});
            break;
        case ObjectType::Region:
            added = Json::object({{"id", unused_id(items_in(document, "regions"), "region")},
                                  {"outline", ring_of_points(at, 12.0, 4, 225.0)}});
            break;
        default:
            added = new_puzzle(editor.draft, brush, at);
    }
    return {.type = type, .index = append(document, list_key(type), std::move(added))};
}

// The rest of the panel, which on a phone scrolls.
float list_height() { return is_narrow() ? 200_px : 0.0F; }

void draw_brushes(App& app) {
    Draft& draft = app.editor.draft;
    const int across = is_narrow() ? 4 : 3;
    const float width = share_of_room(across, 4_px);
    for (std::size_t index = 0; index < brush_rows.size(); ++index) {
        const BrushRow& row = brush_rows[index];
        const bool on = std::to_underlying(draft.brush) == index;
        if (static_cast<int>(index) % across != 0) {
            ImGui::SameLine(0.0F, 4_px);
        }
        if (button({.name = Text("add/", row.key),
                    .label = Text(Title{row.key}),
                    .tip = row.tip,
                    .on = on,
                    .width = width})) {
            finish_sketch(app);
            draft.sketch.clear();
            draft.brush = on ? Brush::Select : static_cast<Brush>(index);
        }
    }
}

void bring_into_view(View& view, Vec2 position) {
    if (const auto pixel = project(view.lens, position); !pixel || !contains(view.area, *pixel)) {
        look_at(view, position);
    }
}

void draw_warnings(App& app) {
    constexpr std::size_t most_shown = 3;
    const std::span<const Finding> all = findings(app);
    if (all.empty()) {
        return;
    }
    heading("Warnings", all.size() > most_shown ? Text(most_shown, " of ", all.size()) : Text());
    for (std::size_t index = 0; index < std::min(all.size(), most_shown); ++index) {
        caution(Text("warning/", index), all[index].words, palette::bad);
        if (ImGui::IsItemClicked() && all[index].object.type != ObjectType::None) {
            select_only(app.editor.draft, all[index].object);
            bring_into_view(app.view, all[index].position);
        }
    }
}

void draw_anchor_row(App& app, const Anchor& anchor, int index) {
    Draft& draft = app.editor.draft;
    const MapObject& object = anchor.object;
    const bool enemy = object.type == ObjectType::Enemy;
    const bool within_camp = enemy || object.type == ObjectType::Trigger;
    const Pressed press = list_row(index, is_selected(draft, object));
    name_widget(Text("list/", index));
    Box box = press.box.inset(4_px, 0.0F);
    box.cut_left(within_camp ? 14_px : 0.0F);
    paint_icon(box.cut_left(14_px).centre(), enemy ? Icon::Dot : Icon::Diamond, colour_of_type(object.type), 0.8F);
    box.cut_left(5_px);
    Text aside;
    if (enemy) {
        aside.add("Lv ", draft.scenario->spawns[entity_of(draft, object).index].level);
    } else if (object.type == ObjectType::Camp) {
        const Camp& camp = draft.scenario->camps[draft.camps[object.index]];
        aside.add(camp.arrival ? "wave of " : "camp of ", camp.spawn_count);
    } else if (object.type == ObjectType::Obstacle) {
        aside.add(Number{draft.scenario->obstacles[object.index].height, 1}, " m high");
    }
    const std::span<const Finding> all = findings(app);
    if (const auto finding = std::ranges::find(all, object, &Finding::object); finding != all.end()) {
        tip(finding->words);
        box.cut_right(paint_text(box, finding->tag.empty() ? "Warning" : finding->tag,
                                 {palette::bad, Font::Small, Align::Right}) +
                      6_px);
    } else {
        box.cut_right(paint_text(box, aside, small_figure) + 6_px);
    }
    paint_text(box, title_of_object(draft, object));
    if (press.clicked && (draft.brush == Brush::Several || ImGui::GetIO().KeyShift)) {
        toggle_selected(draft, object);
    } else if (press.clicked) {
        select_only(draft, object);
        bring_into_view(app.view, anchor.position);
    }
}

void draw_contents(App& app) {
    const std::size_t enemies = app.editor.draft.scenario->spawns.size();
    draw_warnings(app);
    heading("In this scenario", Text(enemies, enemies == 1 ? " enemy" : " enemies"));
    begin_scroll("contents", {0.0F, list_height()});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0.0F, 0.0F});
    const std::span<const Anchor> all = anchors(app.editor);
    clipped(all.size(), [&](std::size_t index) { draw_anchor_row(app, all[index], static_cast<int>(index)); });
    ImGui::PopStyleVar();
    end_scroll();
}

// An exact name comes first, so that Enter picks it. With no query, the hilichurls do.
void match_kinds(KindPicker& picker, const Catalog& catalog) {
    picker.matching.clear();
    for (const bool exact : {true, false}) {
        for (std::uint32_t index = 0; index < placeable_kinds(catalog).size(); ++index) {
            const Kind& kind = catalog.kinds[index];
            const bool named = matches(kind.name, picker.query);
            const bool first =
                picker.query.empty() ? kind.family == "hilichurl" : named && matches(picker.query, kind.name);
            if (first == exact && (named || matches(kind.family, picker.query))) {
                picker.matching.push_back(index);
            }
        }
    }
}

// A search field over a list. Returns a kind that was picked.
std::optional<std::uint32_t> pick_kind(Editor& editor, std::uint32_t chosen) {
    const Catalog& catalog = draft_catalog(editor.draft);
    std::optional<std::uint32_t> picked;
    const bool typed = search_field("add/search", Text("Search ", placeable_kinds(catalog).size(), " kinds").c_str(),
                                    editor.picker.query);
    const bool entered = was_entered();
    match_kinds(editor.picker, catalog);
    if (editor.picker.matching.empty()) {
        paragraph("No kind has that in its name or family.");
        return picked;
    }
    begin_scroll("kinds", {0.0F, list_height()});
    if (typed) {
        ImGui::SetScrollY(0.0F);
    }
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0.0F, 0.0F});
    clipped(editor.picker.matching.size(), [&](std::size_t row) {
        const std::uint32_t index = editor.picker.matching[row];
        const Kind& kind = catalog.kinds[index];
        const Pressed press = list_row(static_cast<int>(index), index == chosen, 36_px);
        name_widget(Text("kind/", kind.name));
        tip(Text(kind.name, ": ", name_of(kind.rank), ", ", kind.family, ", id ", std::to_string(kind.id)));
        Box box = press.box.inset(4_px, 0.0F);
        paint_kind(box.cut_left(box.height()).inset(0.0F, 1_px), kind);
        box.cut_left(5_px);
        if (is_stand_in(kind)) {
            paint_text(box.cut_bottom(15_px), "stand-in", {.colour = palette::warning, .font = Font::Small});
            name_widget(Text("stand_in/", kind.name));
        }
        box.cut_left(paint_text(box, kind.name, {.colour = index == chosen ? palette::accent : palette::text}) + 6_px);
        paint_text(box, kind.rank == Rank::Common || box.width() < 28_px ? "" : name_of(kind.rank), small_figure);
        picked = press.clicked ? index : picked;
    });
    ImGui::PopStyleVar();
    end_scroll();
    return entered ? editor.picker.matching.front() : picked;
}

}  // namespace

void add_archer(Editor& editor, Vec2 position) {
    const std::uint32_t kind =
        find_kind(draft_catalog(editor.draft), "Hilichurl Shooter").value_or(picked_kind(editor));
    add_enemy(editor, camp_to_join(editor, kind, position), kind, to_centimetres(position));
}

void use_brush(App& app, Vec2 position, const MapObject& under) {
    Draft& draft = app.editor.draft;
    const Brush brush = draft.brush;
    const auto read_party = [catalog = draft.scenario->catalog] {
        return guarded([&] { party_from(Cursor(starting_party({})), *catalog); });
    };
    if ((brush == Brush::PlayHere || brush == Brush::Party) && !draft.scenario->party && !read_party()) {
        when_downloaded([&app, position, brush, read_party] {
            return read_party().transform([&] {
                if (app.editor.draft.brush == brush) {
                    use_brush(app, position, {});
                }
            });
        });
    } else if (brush == Brush::PlayHere) {
        play(app, position);
    } else if (under.type == ObjectType::Enemy && (brush == Brush::Enemy || brush == Brush::Patrol)) {
        select_only(draft, under);
    } else if (brush == Brush::Trigger && !stands_for_camp(draft.selected)) {
        select_only(draft,
                    stands_for_camp(under) ? MapObject{.type = ObjectType::Camp, .index = under.index} : MapObject{});
    } else if (brush != Brush::Patrol) {
        if (brush == Brush::Enemy && under.type == ObjectType::Obstacle &&
            draft.scenario->obstacles[under.index].type == ObstacleType::Tower) {
            position = standing_place(draft.scenario->obstacles[under.index]);
        }
        select_only(draft, add_with_brush(app.editor, brush, position));
        draft.brush = brush == Brush::Enemy || brush == Brush::Barrel ? brush : Brush::Select;
        commit(app);
        // Its name and its rim are likely to be out of sight.
        if (brush == Brush::Arena) {
            frame_selection(app);
        }
    } else if (draft.selected.type == ObjectType::Enemy) {
        add_patrol_stop(*find_object(draft.document, draft.selected), position);
        commit(app);
    }
}

std::string_view brush_advice(const Draft& draft, bool touch) {
    if (draft.brush == Brush::PlayHere) {
        return "Click where the party should drop in. The scenario keeps its own start.";
    }
    if (draft.brush == Brush::Patrol && draft.selected.type != ObjectType::Enemy) {
        return "Click the enemy that should patrol.";
    }
    if (draft.brush == Brush::Trigger && !stands_for_camp(draft.selected)) {
        return "Click the camp that the area should bring.";
    }
    if (can_finish_sketch(draft)) {
        return touch ? "Tap the next corner, or Finish."
                     : "Click the last point again to end it, or the first to close it.";
    }
    return touch && draft.brush == Brush::Select ? "Tap a thing to select it, and drag it to move it."
                                                 : brush_rows[std::to_underlying(draft.brush)].advice;
}

void draw_palette(App& app) {
    Draft& draft = app.editor.draft;
    KindPicker& picker = app.editor.picker;
    const Brush brush = draft.brush;
    draw_brushes(app);
    if (brush != Brush::Enemy && brush != Brush::Camp) {
        draw_contents(app);
        return;
    }
    const std::uint32_t kind = picked_kind(app.editor);
    heading("Placing", marked_name(draft_catalog(draft).kinds[kind]));
    slider({.name = "add/level", .label = "Level", .least = 1, .most = limits::enemy_level, .usual = 50}, picker.level);
    if (brush == Brush::Camp) {
        slider({.name = "add/count", .label = "Members", .least = 1, .most = 30, .usual = 6}, picker.camp_size);
    }
    if (const auto picked = pick_kind(app.editor, kind)) {
        picker.kind = std::to_string(draft_catalog(draft).kinds[*picked].id);
    }
}

}  // namespace campwatch::web::panels::editor
