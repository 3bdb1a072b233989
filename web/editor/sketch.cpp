// Drawing walls, fences and polygons, a click for each point.
#include <utility>

#include "web/editor/parts.hpp"
#include "web/editor/shapes.hpp"

namespace campwatch::web::panels::editor {
namespace {

bool is_at_pixel(const View& view, Vec2 position, glm::vec2 pixel) {
    const auto seen = project(view.lens, position);
    return seen && distance(Vec2(*seen), Vec2(pixel)) <= (view.screen.touch ? 18_px : 9_px);
}

}  // namespace

bool is_sketching(const Draft& draft) {
    return draft.brush == Brush::Wall || draft.brush == Brush::Fence || draft.brush == Brush::Polygon;
}

bool can_finish_sketch(const Draft& draft) {
    return is_sketching(draft) && draft.sketch.size() >= (draft.brush == Brush::Polygon ? 3U : 2U);
}

void add_to_sketch(App& app, Vec2 position, glm::vec2 pixel) {
    Draft& draft = app.editor.draft;
    std::vector<Vec2>& sketch = draft.sketch;
    if (!sketch.empty() && (position == sketch.back() || is_at_pixel(app.view, sketch.back(), pixel))) {
        finish_sketch(app);
    } else if (sketch.size() > 2 && (position == sketch.front() || is_at_pixel(app.view, sketch.front(), pixel))) {
        if (draft.brush != Brush::Polygon) {
            sketch.push_back(sketch.front());
        }
        finish_sketch(app);
    } else {
        sketch.push_back(position);
    }
}

void finish_sketch(App& app) {
    Draft& draft = app.editor.draft;
    if (!can_finish_sketch(draft)) {
        return;
    }
    const auto add = [&draft](const char* type, double height, const std::vector<Vec2>& outline) {
        Json obstacle = Json::object({{"type", type}, {"outline", json_array(outline)}, {"height", height}});
        return MapObject{.type = ObjectType::Obstacle,
                         .index = append(draft.document, "obstacles", std::move(obstacle))};
    };
    const bool fence = draft.brush == Brush::Fence;
    const std::size_t before = draft.scenario->obstacles.size();
    std::vector<MapObject> added;
    if (draft.brush == Brush::Polygon) {
        added.push_back(add("rock", 2.0, draft.sketch));
    } else {
        for (const WallLine& line : uncrossed_lines({draft.sketch, fence ? 0.2 : 0.6})) {
            added.push_back(add(fence ? "fence" : "wall", fence ? 2.4 : 3.0, outline_of_line(line)));
        }
    }
    select_all(draft, std::move(added));
    commit(app);
    // One that is refused stays, to be put right.
    if (draft.scenario->obstacles.size() > before) {
        draft.sketch.clear();
        draft.brush = Brush::Select;
    }
}

}  // namespace campwatch::web::panels::editor
