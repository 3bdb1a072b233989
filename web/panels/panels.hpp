#pragma once

#include <imgui.h>

#include <optional>
#include <span>
#include <string_view>

#include "core/model/event.hpp"

namespace campwatch {
struct App;
}

// Every Dear ImGui panel. They read the world and submit commands. All lengths are CSS pixels.
namespace campwatch::panels {

struct Rect {
    ImVec2 min;
    ImVec2 max;
};

// Sets the style for a device pixel ratio. The font atlas must hold, in this order, the regular face at 16 px, the
// semibold at 16 px, the regular at 14 px and the semibold at 20 px.
void set_up(float scale);

// Between `ImGui::NewFrame` and `ImGui::Render`.
void draw(App& app);

// After each tick that is played, with what happened on it: whether it hit a breakpoint.
bool should_pause(App& app, std::span<const Event> events);

// The part of the window that the last `draw` left to the 3D view.
Rect free_view();

// Where the last `draw` put a named control ("play", "tuning/enemy.aggro_range"), if it is in sight.
std::optional<Rect> find_widget(std::string_view name);

}  // namespace campwatch::panels
