#pragma once

#include <span>

#include "web/app.hpp"

// Every Dear ImGui panel. They read the world and submit commands.
namespace campwatch::web::panels {

// Sets the style for a device pixel ratio.
void set_up(float scale);

// After each tick that is played or stepped, with its events. Returns whether to pause there.
bool after_tick(App& app, std::span<const Event> events);

// Between `ImGui::NewFrame` and `ImGui::Render`.
void draw(App& app);

}  // namespace campwatch::web::panels
