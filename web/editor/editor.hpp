#pragma once

#include <imgui.h>

#include <optional>
#include <string_view>

#include "web/app.hpp"
#include "web/panels/ui/paint.hpp"

// The scenario editor and the gallery. While the editor is open, the open fight is the draft, standing at tick 0.
// It opens only once the tools have been downloaded; see `with_tools`.
namespace campwatch::web::panels::editor {

inline constexpr std::string_view first_hint =
    "Pick something under Add and click the ground. Drag things to move them, then press Play.";

// Goes back to the draft if that is what is playing, and otherwise starts one from the open scenario.
void edit_open_scenario(App& app);
void edit_new_scenario(App& app);
// The draft is kept.
void close_editor(App& app);
// Opens the draft that was open when the page was last closed, if one was.
bool resume_draft(App& app);

// Once a frame, open or not, before any panel is drawn.
void update(App& app);

// In place of the top bar's controls, and of the docks. `draw_workspace` returns what is left for the 3D view.
void draw_bar(App& app, Box row);
Box draw_workspace(App& app, Box area);

// Fits what is selected in the view, or else everything.
void frame_selection(App& app);

void draw_gallery(App& app);

// A pixel of the view, and the enemy or puzzle that is drawn there.
struct PointerHit {
    glm::vec2 pixel{0.0F};
    EntityId entity;
};

// Call after the frame's camera has been placed.
void paint_handles(App& app, const std::optional<PointerHit>& pointer);

void click(App& app, const PointerHit& pointer_hit);
// Starts a drag, unless there is nothing there to move. A cancelled drop puts it back.
bool grab(App& app, const PointerHit& pointer_hit);
void drag_to(App& app, glm::vec2 pixel);
void drop(App& app, bool cancelled);

// `code` is the physical key, and `key` what a text field would make of it. None leaves the key to the page's own
// bindings; otherwise, whether it did anything.
std::optional<bool> press_key(App& app, std::string_view code, ImGuiKey key, bool plain, bool shift);

}  // namespace campwatch::web::panels::editor

namespace campwatch::web {
namespace editor = panels::editor;
}  // namespace campwatch::web
