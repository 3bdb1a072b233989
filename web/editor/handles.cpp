// The editor in the 3D view: names and points to take hold of, and dragging them.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/geometry/shape.hpp"
#include "web/editor/editor.hpp"
#include "web/editor/parts.hpp"
#include "web/editor/shapes.hpp"
#include "web/lettering.hpp"
#include "web/move_editor/move_editor.hpp"
#include "web/panels/ui/words.hpp"

namespace campwatch::web::panels::editor {
namespace {

// Farther off than this, a name becomes a dot.
constexpr float naming_depth = 170.0F;
// A shorter drag is taken for a click that slipped.
constexpr double shortest_dragged_wall = 0.8;

void anchor_camp(Handles& handles, Json& document, std::size_t index) {
    const MapObject camp{.type = ObjectType::Camp, .index = index};
    const std::size_t place = handles.anchors.size();
    handles.anchors.push_back({.object = camp, .position = position_of(document, camp)});
    for (MapObject enemy{.type = ObjectType::Enemy, .index = index}; find_object(document, enemy) != nullptr;
         ++enemy.member) {
        const Vec2 home = position_of(document, enemy);
        handles.anchors.push_back({.object = enemy, .position = home});
        handles.anchors[place].radius =
            std::max(handles.anchors[place].radius, distance(home, handles.anchors[place].position) + 0.5);
    }
}

std::string_view caption_of_point(ObjectType type, const Point& point) {
    if (type == ObjectType::Arena && point.key == "position") {
        return "monolith";
    }
    if (type == ObjectType::Step) {
        return point.key == "position" ? "strike" : point.key == "walk_to" ? "walk_to" : "teleport";
    }
    return point.key == "chest" ? "chest" : point.key == "court" ? "court" : "";
}

void add_line_grips(std::vector<Handle>& grips, MapObject object, const WallLine& line) {
    object.grip = Grip::Line;
    for (std::size_t index = 0; index < line.points.size(); ++index) {
        object.point = index;
        if (index + 1 < line.points.size()) {
            grips.push_back({object, (line.points[index] + line.points[index + 1]) / 2.0, HandleType::Between});
        }
        grips.push_back({object, line.points[index], HandleType::Point});
    }
}

// The points by which one thing is reshaped.
void find_grips(std::vector<Handle>& grips, Draft& draft, MapObject object) {
    const ObjectType type = object.type;
    grips.clear();
    if (type <= ObjectType::Camp || type == ObjectType::Statue || type == ObjectType::Barrel) {
        return;
    }
    Json& json = *find_object(draft.document, object);
    if (const auto line = type == ObjectType::Obstacle && !draft.by_corners ? line_in(json) : std::nullopt) {
        return add_line_grips(grips, object, *line);
    }
    const Vec2 home = position_of(draft.document, object);
    const std::vector<Point> points = points_in(json);
    for (std::size_t index = 0; index < points.size(); ++index) {
        const Point& point = points[index];
        object.point = index;
        if (point.key == "outline" || (point.key == "patrol" && point.place + 1 < point.list->size())) {
            const std::size_t next = index - point.place + ((point.place + 1) % point.list->size());
            grips.push_back({object, (point.position + points[next].position) / 2.0, HandleType::Between});
        }
        if (point.key == "centre") {
            const MapObject rim{.type = type, .index = object.index, .point = 0, .grip = Grip::Rim};
            grips.push_back({rim, position_of(draft.document, rim), HandleType::Point});
        } else if (type != ObjectType::Enemy || point.position != home) {
            // A stop at an enemy's home would be in the way of its body.
            grips.push_back({object, point.position, HandleType::Point, caption_of_point(type, point)});
        }
    }
}

// Its name stands at its edge, since the middle is likely to be taken.
void anchor_zone(Handles& handles, Json& document, const MapObject& object) {
    if (const Json* json = find_object(document, object)) {
        handles.anchors.push_back(
            {object, is_round(*json) ? centre_in(*json) : rim_of(*json).front(), number_in(*json, "radius", 0)});
    }
}

void refresh_anchors(Editor& editor) {
    Handles& handles = editor.handles;
    Draft& draft = editor.draft;
    const bool stale = std::exchange(handles.anchors_of, draft.previews) != draft.previews;
    const MapObject alone = selection(draft).size() == 1 ? whole(draft.selected) : MapObject{};
    if (std::exchange(handles.grips_of, alone) != alone || stale) {
        find_grips(handles.grips, draft, alone);
    }
    if (!stale) {
        return;
    }
    handles.anchors.clear();
    if (draft.scenario->party) {
        handles.anchors.push_back({.object = {.type = ObjectType::Party}, .position = draft.scenario->party->position});
    }
    for (std::size_t index = 0; index < draft.camps.size(); ++index) {
        anchor_camp(handles, draft.document, index);
        anchor_zone(handles, draft.document, {.type = ObjectType::Trigger, .index = index});
    }
    anchor_zone(handles, draft.document, {.type = ObjectType::Arena});
    for (std::size_t index = 0; index < draft.scenario->puzzles.size(); ++index) {
        handles.anchors.push_back(
            {{.type = ObjectType::Puzzle, .index = index}, draft.scenario->puzzles[index].position, 0.8});
    }
    for (const ObjectType type :
         {ObjectType::Statue, ObjectType::Water, ObjectType::Region, ObjectType::Obstacle, ObjectType::Barrel}) {
        for (MapObject object{.type = type}; find_object(draft.document, object) != nullptr; ++object.index) {
            // A region's name goes at its first corner, since a camp's is likely to be in the middle.
            const Vec2 position = type == ObjectType::Region ? draft.scenario->regions[object.index].outline.front()
                                                             : position_of(draft.document, object);
            handles.anchors.push_back({.object = object, .position = position});
        }
    }
}

// Moves a name below those that it would overlap. Only the first hundred are compared.
void clear_of_names(const Handles& handles, Box& box) {
    constexpr std::size_t most_compared = 100;
    for (const Handle& other : std::span(handles.shown).first(std::min(handles.shown.size(), most_compared))) {
        if (other.type == HandleType::Name &&
            other.box.inset(-box.width() / 2.0F, -box.height() / 2.0F).contains(box.centre())) {
            const ImVec2 down(0.0F, other.box.max.y + 2_px - box.min.y);
            box = {box.min + down, box.max + down};
        }
    }
}

void add_handle(Editor& editor, const View& view, Handle handle) {
    const std::optional<glm::vec3> pixel = project(view.lens, handle.position);
    if (!pixel || !contains(view.area, *pixel)) {
        return;
    }
    ImVec2 centre(std::round(pixel->x), std::round(pixel->y));
    ImVec2 half = view.screen.touch ? ImVec2(16_px, 16_px) : ImVec2(8_px, 8_px);
    if (handle.type == HandleType::Name && pixel->z > naming_depth && handle.object != editor.draft.selected) {
        handle.type = HandleType::Dot;
    } else if (handle.type == HandleType::Name) {
        centre.y += 20_px;
        half = {
            std::round(std::min(width_of(title_of_object(editor.draft, handle.object), Font::Small), 140_px) / 2.0F) +
                14_px,
            10_px};
    }
    handle.box = {centre - half, centre + half};
    if (handle.type == HandleType::Name) {
        clear_of_names(editor.handles, handle.box);
    }
    editor.handles.shown.push_back(handle);
}

// The last is on top.
void place_handles(App& app) {
    Draft& draft = app.editor.draft;
    Handles& handles = app.editor.handles;
    const Vec2 nearer = Vec2(app.view.lens.right.y, -app.view.lens.right.x);
    handles.shown.clear();
    for (const Anchor& anchor : anchors(app.editor)) {
        const bool enemy = anchor.object.type == ObjectType::Enemy;
        if (anchor.object.type == ObjectType::Obstacle || anchor.object.type == ObjectType::Barrel) {
            continue;
        }
        // An enemy that is yet to come, or whose region is out of reach, has no body to take hold of.
        if (!enemy || !find_row(world_of(app.fight).enemies, entity_of(draft, anchor.object))) {
            add_handle(app.editor, app.view,
                       {anchor.object, anchor.position + (nearer * anchor.radius),
                        enemy ? HandleType::Dot : HandleType::Name});
        }
    }
    for (const Handle& grip : is_sketching(draft) ? std::span<const Handle>() : handles.grips) {
        add_handle(app.editor, app.view, grip);
    }
}

// Whether the pixel is on someone or something that stands this tall.
bool is_on_upright(const View& view, glm::vec2 pixel, Vec2 foot, float height, float radius) {
    const auto low = project(view.lens, foot);
    const auto high = project(view.lens, foot, height);
    return low && high && distance_to_segment(Vec2(pixel), Vec2(*low), Vec2(*high)) < radius * view.lens.focal / low->z;
}

// Whether the line of sight passes through it. `foot` is where that meets the ground, and `top` where it is as high.
bool is_in_sight_line(const Obstacle& obstacle, Vec2 foot, Vec2 top) {
    // So that a thin fence can be hit from above.
    constexpr double slack = 0.2;
    if (obstacle.outline.empty()) {
        return distance_to_segment(obstacle.centre, foot, top) < obstacle.radius;
    }
    const int steps = std::clamp(static_cast<int>(distance(foot, top) / slack), 1, 64);
    for (int step = 0; step <= steps; ++step) {
        if (is_near_outline(obstacle.outline, foot + ((top - foot) * (static_cast<double>(step) / steps)), slack)) {
            return true;
        }
    }
    return false;
}

// Of several, the tallest, which is the likeliest to be in front.
MapObject obstacle_at(const Scenario& scenario, const Lens& lens, glm::vec2 pixel) {
    const std::optional<Vec2> foot = ground_at(lens, pixel);
    MapObject found;
    double tallest = -1.0;
    for (std::size_t index = 0; foot && index < scenario.obstacles.size(); ++index) {
        const Obstacle& obstacle = scenario.obstacles[index];
        const Vec2 top = *foot + ((lens.origin + Vec2(lens.eye) - *foot) * std::min(1.0, obstacle.height / lens.eye.z));
        if (obstacle.height > tallest && is_in_sight_line(obstacle, *foot, top)) {
            found = {.type = ObjectType::Obstacle, .index = index};
            tallest = obstacle.height;
        }
    }
    return found;
}

// From the handles as last laid out.
Handle handle_at(Editor& editor, const View& view, const PointerHit& pointer_hit) {
    for (std::size_t index = editor.handles.shown.size(); index-- > 0;) {
        if (editor.handles.shown[index].box.contains({pointer_hit.pixel.x, pointer_hit.pixel.y})) {
            return editor.handles.shown[index];
        }
    }
    Handle found{.object = object_of(editor.draft, pointer_hit.entity)};
    for (const Anchor& anchor : anchors(editor)) {
        const bool statue = anchor.object.type == ObjectType::Statue;
        if (found.object.type == ObjectType::None &&
            (statue || anchor.object.type == ObjectType::Party || anchor.object.type == ObjectType::Barrel) &&
            is_on_upright(view, pointer_hit.pixel, anchor.position,
                          statue                                     ? 4.0F
                          : anchor.object.type == ObjectType::Barrel ? 0.6F
                                                                     : 1.5F,
                          statue ? 1.6F : 0.6F)) {
            found.object = anchor.object;
        }
    }
    if (found.object.type == ObjectType::None) {
        found.object = obstacle_at(*editor.draft.scenario, view.lens, pointer_hit.pixel);
    }
    return found;
}

MapObject water_at(const Draft& draft, Vec2 position) {
    const std::vector<Water>& lakes = draft.scenario->water;
    for (std::size_t index = 0; index < lakes.size(); ++index) {
        if (inside_outline(lakes[index].outline, position)) {
            return {.type = ObjectType::Water, .index = index};
        }
    }
    return {};
}

void paint_words(ImDrawList& list, Box box, const Text& words, Colour colour) {
    const std::string_view line = words;
    write_line(list, Font::Small, {box.min.x, std::round(box.centre().y - (font(Font::Small)->FontSize / 2.0F))},
               colour, line.substr(0, fit_line(Font::Small, line, box.width() + 2_px).bytes));
}

void paint_handle(const Draft& draft, ImDrawList& list, const Handle& handle, bool hovered) {
    const bool chosen =
        handle.type != HandleType::Between &&
        (handle.object == draft.selected || (selection(draft).size() > 1 && is_selected(draft, handle.object)));
    const Colour colour = chosen ? palette::accent : colour_of_type(handle.object.type);
    const ImVec2 centre = handle.box.centre();
    if (handle.type == HandleType::Name) {
        const Box& box = handle.box;
        const Colour plain = hovered ? palette::hovered : faded(palette::ink, 0.85F);
        list.AddRectFilled(box.min, box.max, chosen ? palette::accent : plain, 10_px);
        list.AddCircleFilled({box.min.x + 11_px, centre.y}, 3_px, chosen ? palette::ink : colour);
        paint_words(list, {box.min + ImVec2(19_px, 0.0F), box.max - ImVec2(8_px, 0.0F)},
                    title_of_object(draft, handle.object), chosen ? palette::ink : palette::text);
        return;
    }
    const bool faint = handle.type == HandleType::Between && !hovered;
    const float radius = (faint ? 3_px : 5_px) + (hovered ? 1_px : 0.0F);
    const Colour fill = chosen || handle.type == HandleType::Dot ? colour : palette::white;
    list.AddCircleFilled(centre, radius + 2_px, faded(palette::ink, faint ? 0.45F : 0.85F));
    list.AddCircleFilled(centre, radius, faded(fill, faint ? 0.7F : 1.0F));
    if (!handle.caption.empty()) {
        const float width = width_of(Text(Title{handle.caption}), Font::Small);
        const Box tag{centre + ImVec2(10_px, -9_px), centre + ImVec2(width + 20_px, 9_px)};
        list.AddRectFilled(tag.min, tag.max, faded(palette::ink, 0.7F), 4_px);
        paint_words(list, tag.inset(5_px, 0.0F), Text(Title{handle.caption}), palette::text);
    }
}

void mark_handle(const Handle& handle) {
    const Rect rect = rect_of(handle.box);
    if (handle.object.grip == Grip::Rim) {
        mark("point/radius", rect);
    } else if (handle.object.type == ObjectType::Trigger && !handle.object.point) {
        mark(Text("pin/area/", handle.object.index), rect);
    } else if (handle.object.point) {
        mark(Text(handle.type == HandleType::Between ? "between/" : "point/", *handle.object.point), rect);
    } else if (handle.object.type != ObjectType::Enemy) {
        mark(Text("pin/", list_key(handle.object.type), "/", handle.object.index), rect);
    }
}

Vec2 snapped(Vec2 position) {
    const double steps_a_metre = ImGui::GetIO().KeyShift ? 1.0 : 10.0;
    return Vec2(std::round(position.x * steps_a_metre), std::round(position.y * steps_a_metre)) / steps_a_metre;
}

void move_dragged(Draft& draft, const Drag& drag, Vec2 offset) {
    draft.document = drag.before;
    for (const MapObject& object : drag.objects) {
        move_object(draft.document, object, offset);
    }
}

bool adds_to_selection(const Draft& draft) {
    return draft.brush == Brush::Several || (draft.brush == Brush::Select && ImGui::GetIO().KeyShift);
}

void start_moving(App& app, const Handle& handle, Vec2 ground) {
    Draft& draft = app.editor.draft;
    if (selection(draft).size() == 1 || !is_selected(draft, handle.object)) {
        select_only(draft, handle.object);
    }
    if (handle.type == HandleType::Between) {
        draft.selected = insert_point(draft.document, handle.object, handle.position);
        preview(app);
    }
    const MapObject lead = handle.type == HandleType::Between ? draft.selected : handle.object;
    app.editor.handles.drag = Drag{.taken_at = ground,
                                   .from = position_of(draft.document, lead),
                                   .before = draft.document,
                                   .objects = carried_objects(app.editor)};
    // A shape moves by whole steps, since its middle lies on none.
    if (!lead.point && !rim_of(*find_object(draft.document, lead), 0).empty()) {
        app.editor.handles.drag->from = {0.0, 0.0};
    }
}

}  // namespace

std::span<const Anchor> anchors(Editor& editor) {
    refresh_anchors(editor);
    return editor.handles.anchors;
}

Text title_of_object(const Draft& draft, const MapObject& object) {
    const Scenario& scenario = *draft.scenario;
    switch (object.type) {
        case ObjectType::None:
        case ObjectType::Party:
            return Text("Party");
        case ObjectType::Camp:
            return Text(text_in((*draft.document.find("camps")->as<Json::Array>())[object.index], "id"));
        case ObjectType::Enemy:
            return marked_name(kind_of(scenario, scenario.spawns[entity_of(draft, object).index]));
        case ObjectType::Region:
            return Text(scenario.regions[object.index].name);
        case ObjectType::Water:
            return Text("Water");
        case ObjectType::Statue:
            return scenario.statues[object.index].name.empty() ? Text("Statue")
                                                               : Text(scenario.statues[object.index].name);
        case ObjectType::Puzzle:
            return Text(scenario.puzzles[object.index].id);
        case ObjectType::Obstacle:
            return Text(scenario.obstacles[object.index].name);
        case ObjectType::Barrel:
            return Text("Barrel");
        case ObjectType::Trigger:
            return Text("Brings ", title_of_object(draft, {.type = ObjectType::Camp, .index = object.index}));
        case ObjectType::Arena:
            return Text("Arena");
        case ObjectType::Step:
            return Text("Step ", object.index + 1);
    }
    std::unreachable();
}

Colour colour_of_type(ObjectType type) {
    constexpr std::array colours{palette::muted, palette::party_health,     palette::warning,          palette::health,
                                 palette::text,  colour_of(Element::Hydro), colour_of(Element::Anemo), palette::poise,
                                 rgb(0xC9B99B),  colour_of(Element::Pyro),  palette::stamina,          shade::slider,
                                 shade::slider};
    return colours[std::to_underlying(type)];
}

void paint_handles(App& app, const std::optional<PointerHit>& pointer) {
    if (move_editor::is_open(app)) {
        return move_editor::paint_grips(app, pointer.transform([](const PointerHit& hit) { return hit.pixel; }));
    }
    Handles& handles = app.editor.handles;
    const Draft& draft = app.editor.draft;
    place_handles(app);
    const Handle hovered = pointer ? handle_at(app.editor, app.view, *pointer) : Handle{};
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const std::optional<Vec2> ground = pointer ? ground_at(app.view.lens, pointer->pixel) : std::nullopt;
    const bool places =
        ground && draft.brush > Brush::Several && (is_sketching(draft) || hovered.object.type == ObjectType::None);
    paint_marks(app, places ? MapObject{} : hovered.object, places ? std::optional(snapped(*ground)) : std::nullopt);
    for (const Handle& handle : handles.shown) {
        paint_handle(app.editor.draft, list, handle, handle.object == hovered.object && handle.type == hovered.type);
        mark_handle(handle);
    }
    handles.cursor = hovered.object.type != ObjectType::None ? "grab" : "default";
    if (places) {
        paint_ground_ring(app.view.lens, snapped(*ground), is_sketching(draft) ? 0.25 : 0.6, palette::accent);
        handles.cursor = "crosshair";
    }
}

void click(App& app, const PointerHit& pointer_hit) {
    if (move_editor::is_open(app)) {
        return;
    }
    Draft& draft = app.editor.draft;
    place_handles(app);
    const Handle handle = handle_at(app.editor, app.view, pointer_hit);
    const std::optional<Vec2> ground = ground_at(app.view.lens, pointer_hit.pixel);
    const MapObject thing = handle.object.type == ObjectType::None && ground ? water_at(draft, *ground) : handle.object;
    if (is_sketching(draft) && ground) {
        add_to_sketch(app, snapped(*ground), pointer_hit.pixel);
    } else if (adds_to_selection(draft)) {
        if (thing.type != ObjectType::None && thing.type != ObjectType::Step) {
            toggle_selected(draft, whole(thing));
        } else if (draft.brush == Brush::Several) {
            select_only(draft, {});
        }
    } else if (handle.type == HandleType::Between) {
        draft.selected = insert_point(draft.document, handle.object, handle.position);
        commit(app);
    } else if (draft.brush != Brush::Select && ground) {
        use_brush(app, snapped(*ground), handle.object);
    } else {
        select_only(draft, thing);
    }
}

bool grab(App& app, const PointerHit& pointer_hit) {
    if (move_editor::is_open(app)) {
        return move_editor::grab(app, pointer_hit.pixel);
    }
    Draft& draft = app.editor.draft;
    std::optional<Drag>& drag = app.editor.handles.drag;
    place_handles(app);
    const Handle handle = handle_at(app.editor, app.view, pointer_hit);
    const std::optional<Vec2> ground = ground_at(app.view.lens, pointer_hit.pixel);
    const bool on_thing = handle.object.type != ObjectType::None;
    if (is_sketching(draft)) {
        // A drag draws a straight wall. Once points have been clicked, it turns the view.
        if (ground && draft.sketch.empty() && draft.brush != Brush::Polygon) {
            draft.sketch.push_back(snapped(*ground));
            drag = Drag{.type = DragType::Sketch, .taken_at = *ground, .from = draft.sketch.back()};
        }
    } else if (adds_to_selection(draft) &&
               (!on_thing || (draft.brush == Brush::Several && !is_selected(draft, whole(handle.object))))) {
        drag = Drag{.type = DragType::Box, .first_pixel = pointer_hit.pixel, .pixel = pointer_hit.pixel};
    } else if (on_thing && ground) {
        start_moving(app, handle, *ground);
    }
    return drag.has_value();
}

void drag_to(App& app, glm::vec2 pixel) {
    move_editor::drag_to(app, pixel);
    if (std::optional<Drag>& drag = app.editor.handles.drag) {
        drag->pixel = pixel;
        if (const std::optional<Vec2> ground = ground_at(app.view.lens, pixel)) {
            drag->wanted = snapped(drag->from + *ground - drag->taken_at) - drag->from;
        }
    }
}

void drop(App& app, bool cancelled) {
    if (move_editor::is_open(app)) {
        return move_editor::drop(app, cancelled);
    }
    follow_drag(app);
    const std::optional<Drag> drag = std::exchange(app.editor.handles.drag, std::nullopt);
    std::vector<Vec2>& sketch = app.editor.draft.sketch;
    if (!drag || !app.editor.open) {
        return;
    }
    if (drag->type == DragType::Move) {
        cancelled ? revert(app) : commit(app);
    } else if (cancelled) {
        sketch.clear();
    } else if (drag->type == DragType::Box) {
        select_in_box(app, box_of_drag(*drag));
    } else if (length(drag->wanted) >= shortest_dragged_wall) {
        sketch.push_back(snapped(drag->from + drag->wanted));
        finish_sketch(app);
    }
}

// Once a frame rather than at each move of the pointer, since the whole scenario is read again.
void follow_drag(App& app) {
    std::optional<Drag>& drag = app.editor.handles.drag;
    Draft& draft = app.editor.draft;
    if (!drag || drag->type != DragType::Move || draft.selected.type == ObjectType::None ||
        std::exchange(drag->tried, drag->wanted) == drag->wanted) {
        return;
    }
    move_dragged(draft, *drag, drag->wanted);
    const Result<void> shown = try_preview(app);
    drag->refusal = shown ? "" : "It can go no farther: " + shown.error().cause + ".";
    if (shown) {
        drag->moved = drag->wanted;
    } else {
        move_dragged(draft, *drag, drag->moved);
    }
}

Box box_of_drag(const Drag& drag) {
    const glm::vec2 least = glm::min(drag.first_pixel, drag.pixel);
    const glm::vec2 most = glm::max(drag.first_pixel, drag.pixel);
    return {{least.x, least.y}, {most.x, most.y}};
}

}  // namespace campwatch::web::panels::editor
