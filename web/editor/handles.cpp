// The editor in the 3D view: names and points to take hold of, and dragging them.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/geometry/shape.hpp"
#include "core/math/trig.hpp"
#include "web/editor/editor.hpp"
#include "web/editor/parts.hpp"

namespace campwatch::web::panels::editor {
namespace {

// Farther off than this, a name becomes a dot.
constexpr float naming_depth = 170.0F;

enum class Grip : std::uint8_t { Name, Dot, Point, Between };

// `Between` adds a point after the one that `thing` names.
struct Handle {
    Thing thing;
    Vec2 position{0.0, 0.0};
    Grip grip = Grip::Dot;
    std::string_view caption{};  // for a point that has nothing to see there
    Box box{};
};

struct Drag {
    Vec2 taken_at{0.0, 0.0};  // on the ground
    Vec2 from{0.0, 0.0};      // of the thing
    Vec2 moved{0.0, 0.0};
    Vec2 wanted{0.0, 0.0};
};

struct View {
    std::vector<Pin> pins;
    std::uint32_t pins_of = 0;
    std::vector<Point> points;  // of the selection
    Thing points_of;
    std::vector<Handle> handles;
    std::optional<Drag> drag;
    std::string_view cursor = "default";
} view;

void pin_camp(Json& document, std::size_t index) {
    const Thing camp{.sort = Sort::Camp, .index = index};
    const std::size_t place = view.pins.size();
    view.pins.push_back({.thing = camp, .position = position_of(document, camp)});
    for (Thing enemy{.sort = Sort::Enemy, .index = index}; find_thing(document, enemy) != nullptr; ++enemy.member) {
        const Vec2 home = position_of(document, enemy);
        view.pins.push_back({.thing = enemy, .position = home});
        view.pins[place].radius = std::max(view.pins[place].radius, distance(home, view.pins[place].position) + 0.5);
    }
}

void refresh_pins() {
    Draft& draft = the_draft();
    const bool stale = std::exchange(view.pins_of, draft.previews) != draft.previews;
    if (std::exchange(view.points_of, whole(draft.selected)) != whole(draft.selected) || stale) {
        const Sort sort = draft.selected.sort;
        const bool has_points =
            sort == Sort::Enemy || sort == Sort::Region || sort == Sort::Water || sort == Sort::Puzzle;
        view.points = has_points ? points_in(*find_thing(draft.document, draft.selected)) : std::vector<Point>();
    }
    if (!stale) {
        return;
    }
    view.pins.clear();
    if (draft.scenario->party) {
        view.pins.push_back({.thing = {.sort = Sort::Party}, .position = draft.scenario->party->position});
    }
    for (std::size_t index = 0; index < draft.camps.size(); ++index) {
        pin_camp(draft.document, index);
    }
    for (std::size_t index = 0; index < draft.scenario->puzzles.size(); ++index) {
        view.pins.push_back({{.sort = Sort::Puzzle, .index = index}, draft.scenario->puzzles[index].position, 0.8});
    }
    for (const Sort sort : {Sort::Statue, Sort::Water, Sort::Region}) {
        for (Thing thing{.sort = sort}; find_thing(draft.document, thing) != nullptr; ++thing.index) {
            // The middle of a region is likely to be taken.
            const Vec2 position = sort == Sort::Region ? draft.scenario->regions[thing.index].outline.front()
                                                       : position_of(draft.document, thing);
            view.pins.push_back({.thing = thing, .position = position});
        }
    }
}

// Names of things at one place go under one another. In a crowd of them, that is given up.
void clear_of_names(Box& box) {
    constexpr std::size_t most_compared = 100;
    for (const Handle& other : std::span(view.handles).first(std::min(view.handles.size(), most_compared))) {
        if (other.grip == Grip::Name &&
            other.box.inset(-box.width() / 2.0F, -box.height() / 2.0F).contains(box.centre())) {
            const ImVec2 down(0.0F, other.box.max.y + 2_px - box.min.y);
            box = {box.min + down, box.max + down};
        }
    }
}

void add_handle(const App& app, Handle handle) {
    const std::optional<glm::vec3> pixel = project(app.lens, handle.position);
    if (!pixel || !contains(app.view, *pixel)) {
        return;
    }
    ImVec2 centre(std::round(pixel->x), std::round(pixel->y));
    ImVec2 half = app.screen.touch ? ImVec2(16_px, 16_px) : ImVec2(8_px, 8_px);
    if (handle.grip == Grip::Name && pixel->z > naming_depth && handle.thing != the_draft().selected) {
        handle.grip = Grip::Dot;
    } else if (handle.grip == Grip::Name) {
        centre.y += 20_px;
        half = {std::round(std::min(width_of(title_of_thing(handle.thing), Font::Small), 140_px) / 2.0F) + 14_px,
                10_px};
    }
    handle.box = {centre - half, centre + half};
    if (handle.grip == Grip::Name) {
        clear_of_names(handle.box);
    }
    view.handles.push_back(handle);
}

// The last is on top.
void lay_handles_out(const App& app) {
    const Vec2 nearer = Vec2(app.lens.right.y, -app.lens.right.x);
    view.handles.clear();
    for (const Pin& pin : pins()) {
        const bool enemy = pin.thing.sort == Sort::Enemy;
        // An enemy in a region that is out of reach has no body to take hold of.
        if (!enemy || !find_row(world_of(app).enemies, entity_of(pin.thing))) {
            add_handle(app, {pin.thing, pin.position + (nearer * pin.radius), enemy ? Grip::Dot : Grip::Name});
        }
    }
    Thing thing = the_draft().selected;
    const Vec2 home =
        thing.sort == Sort::Enemy ? the_draft().scenario->spawns[entity_of(thing).index].position : Vec2(0.0, 0.0);
    for (std::size_t index = 0; index < view.points.size(); ++index) {
        const Point& point = view.points[index];
        thing.point = index;
        if (point.key == "outline" || (point.key == "patrol" && point.place + 1 < point.list->size())) {
            const std::size_t next = index - point.place + ((point.place + 1) % point.list->size());
            add_handle(app, {thing, (point.position + view.points[next].position) / 2.0, Grip::Between});
        }
        // A stop at an enemy's home would be in the way of its body.
        if (thing.sort != Sort::Enemy || point.position != home) {
            add_handle(app, {thing, point.position, Grip::Point,
                             point.key == "chest" || point.key == "court" ? point.key : ""});
        }
    }
}

// Whether the pixel is on someone or something that stands this tall.
bool is_on_upright(const App& app, glm::vec2 pixel, Vec2 foot, float height, float radius) {
    const auto low = project(app.lens, foot);
    const auto high = project(app.lens, foot, height);
    return low && high && distance_to_segment(Vec2(pixel), Vec2(*low), Vec2(*high)) < radius * app.lens.focal / low->z;
}

// From the handles as last laid out.
Handle handle_at(const App& app, const Spot& spot) {
    for (std::size_t index = view.handles.size(); index-- > 0;) {
        if (view.handles[index].box.contains({spot.pixel.x, spot.pixel.y})) {
            return view.handles[index];
        }
    }
    Handle found{.thing = thing_of(spot.entity)};
    for (const Pin& pin : pins()) {
        const bool statue = pin.thing.sort == Sort::Statue;
        if (found.thing.sort == Sort::None && (statue || pin.thing.sort == Sort::Party) &&
            is_on_upright(app, spot.pixel, pin.position, statue ? 4.0F : 1.5F, statue ? 1.6F : 0.6F)) {
            found.thing = pin.thing;
        }
    }
    return found;
}

Thing water_at(Vec2 position) {
    const std::vector<Water>& lakes = the_draft().scenario->water;
    for (std::size_t index = 0; index < lakes.size(); ++index) {
        if (inside_outline(lakes[index].outline, position)) {
            return {.sort = Sort::Water, .index = index};
        }
    }
    return {};
}

void paint_words(ImDrawList& list, Box box, const Text& words, Colour colour) {
    const ImFont* face = font(Font::Small);
    const ImVec4 clip(box.min.x, box.min.y, box.max.x + 2_px, box.max.y);
    list.AddText(face, face->FontSize, {box.min.x, std::round(box.centre().y - (face->FontSize / 2.0F))}, colour,
                 words.c_str(), nullptr, 0.0F, &clip);
}

void paint_handle(ImDrawList& list, const Handle& handle, bool hovered) {
    const bool chosen = handle.grip != Grip::Between && handle.thing == the_draft().selected;
    const Colour colour = chosen ? palette::accent : colour_of_sort(handle.thing.sort);
    const ImVec2 centre = handle.box.centre();
    if (handle.grip == Grip::Name) {
        const Box& box = handle.box;
        const Colour plain = hovered ? palette::hovered : faded(palette::ink, 0.85F);
        list.AddRectFilled(box.min, box.max, chosen ? palette::accent : plain, 10_px);
        list.AddCircleFilled({box.min.x + 11_px, centre.y}, 3_px, chosen ? palette::ink : colour);
        paint_words(list, {box.min + ImVec2(19_px, 0.0F), box.max - ImVec2(8_px, 0.0F)}, title_of_thing(handle.thing),
                    chosen ? palette::ink : palette::text);
        return;
    }
    const bool faint = handle.grip == Grip::Between && !hovered;
    const float radius = (faint ? 3_px : 5_px) + (hovered ? 1_px : 0.0F);
    const Colour fill = chosen || handle.grip == Grip::Dot ? colour : palette::white;
    list.AddCircleFilled(centre, radius + 2_px, faded(palette::ink, faint ? 0.45F : 0.85F));
    list.AddCircleFilled(centre, radius, faded(fill, faint ? 0.7F : 1.0F));
    if (!handle.caption.empty()) {
        const Box tag{centre + ImVec2(10_px, -9_px), centre + ImVec2(50_px, 9_px)};
        list.AddRectFilled(tag.min, tag.max, faded(palette::ink, 0.7F), 4_px);
        paint_words(list, tag.inset(5_px, 0.0F), Text(Title{handle.caption}), palette::text);
    }
}

void mark_handle(const Handle& handle) {
    const Rect rect = rect_of(handle.box);
    if (handle.thing.point) {
        mark(Text(handle.grip == Grip::Between ? "between/" : "point/", *handle.thing.point), rect);
    } else if (handle.thing.sort != Sort::Enemy) {
        mark(Text("pin/", list_key(handle.thing.sort), "/", handle.thing.index), rect);
    }
}

void paint_ground_ring(ImDrawList& list, const Lens& lens, Vec2 centre, double radius, Colour colour) {
    constexpr int sides = 40;
    for (int side = 0; side < sides; ++side) {
        if (const auto pixel = project(lens, centre + (direction_at(side * 360.0 / sides) * radius))) {
            list.PathLineTo({pixel->x, pixel->y});
        }
    }
    list.PathStroke(colour, ImDrawFlags_Closed, 2_px);
}

Vec2 snapped(Vec2 position) {
    const double steps_a_metre = ImGui::GetIO().KeyShift ? 1.0 : 10.0;
    return Vec2(std::round(position.x * steps_a_metre), std::round(position.y * steps_a_metre)) / steps_a_metre;
}

// Once a frame rather than at each move of the pointer, since the whole scenario is read again.
void catch_drag_up(App& app) {
    Draft& draft = the_draft();
    if (view.drag && view.drag->wanted != view.drag->moved && draft.selected.sort != Sort::None) {
        Drag& drag = *view.drag;
        move_thing(draft.document, draft.selected, drag.wanted - std::exchange(drag.moved, drag.wanted));
        preview(app);
    }
}

}  // namespace

std::span<const Pin> pins() {
    refresh_pins();
    return view.pins;
}

Text title_of_thing(const Thing& thing) {
    Draft& draft = the_draft();
    const Scenario& scenario = *draft.scenario;
    switch (thing.sort) {
        case Sort::None:
        case Sort::Party:
            return Text("Party");
        case Sort::Camp:
            return Text(text_in(*find_thing(draft.document, thing), "id"));
        case Sort::Enemy:
            return Text(kind_of(scenario, scenario.spawns[entity_of(thing).index]).name);
        case Sort::Region:
            return Text(scenario.regions[thing.index].name);
        case Sort::Water:
            return Text("Water");
        case Sort::Statue:
            return scenario.statues[thing.index].name.empty() ? Text("Statue")
                                                              : Text(scenario.statues[thing.index].name);
        case Sort::Puzzle:
            return Text(scenario.puzzles[thing.index].id);
    }
    std::unreachable();
}

Colour colour_of_sort(Sort sort) {
    constexpr std::array colours{palette::muted, palette::party_health,     palette::warning,          palette::health,
                                 palette::text,  colour_of(Element::Hydro), colour_of(Element::Anemo), palette::poise};
    return colours[std::to_underlying(sort)];
}

void paint_handles(App& app, const std::optional<Spot>& pointer) {
    const Draft& draft = the_draft();
    lay_handles_out(app);
    const Handle hovered = pointer ? handle_at(app, *pointer) : Handle{};
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    for (const Pin& pin : pins()) {
        const Sort sort = pin.thing.sort;
        if (pin.thing == draft.selected && (sort == Sort::Camp || sort == Sort::Party || sort == Sort::Statue)) {
            paint_ground_ring(list, app.lens, pin.position, pin.radius + 0.7, palette::accent);
        }
    }
    for (const Handle& handle : view.handles) {
        paint_handle(list, handle, handle.thing == hovered.thing && handle.grip == hovered.grip);
        mark_handle(handle);
    }
    const std::optional<Vec2> ground = pointer ? ground_at(app.lens, pointer->pixel) : std::nullopt;
    view.cursor = hovered.thing.sort != Sort::None ? "grab" : "default";
    if (ground && draft.brush != Brush::Select && hovered.thing.sort == Sort::None) {
        paint_ground_ring(list, app.lens, snapped(*ground), 0.6, palette::accent);
        view.cursor = "crosshair";
    }
}

std::string_view cursor() { return view.cursor; }

void click(App& app, const Spot& spot) {
    Draft& draft = the_draft();
    lay_handles_out(app);
    const Handle handle = handle_at(app, spot);
    const std::optional<Vec2> ground = ground_at(app.lens, spot.pixel);
    if (handle.grip == Grip::Between) {
        draft.selected = insert_point(draft.document, handle.thing, handle.position);
        commit(app);
    } else if (draft.brush != Brush::Select && ground) {
        use_brush(app, snapped(*ground), handle.thing);
    } else {
        draft.selected = handle.thing.sort == Sort::None && ground ? water_at(*ground) : handle.thing;
    }
}

bool grab(App& app, const Spot& spot) {
    Draft& draft = the_draft();
    lay_handles_out(app);
    const Handle handle = handle_at(app, spot);
    const std::optional<Vec2> ground = ground_at(app.lens, spot.pixel);
    if (handle.thing.sort == Sort::None || !ground) {
        return false;
    }
    draft.selected = handle.thing;
    if (handle.grip == Grip::Between) {
        draft.selected = insert_point(draft.document, handle.thing, handle.position);
        preview(app);
    }
    view.drag = {.taken_at = *ground, .from = position_of(draft.document, draft.selected)};
    return true;
}

void drag_to(App& app, glm::vec2 pixel) {
    if (const std::optional<Vec2> ground = ground_at(app.lens, pixel); ground && view.drag) {
        view.drag->wanted = snapped(view.drag->from + *ground - view.drag->taken_at) - view.drag->from;
    }
}

void drop(App& app, bool cancelled) {
    catch_drag_up(app);
    if (std::exchange(view.drag, std::nullopt) && is_open()) {
        cancelled ? revert(app) : commit(app);
    }
}

bool follow_drag(App& app) {
    catch_drag_up(app);
    return view.drag.has_value();
}

}  // namespace campwatch::web::panels::editor
