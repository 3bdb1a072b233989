#include "web/panels/panels.hpp"

namespace campwatch::panels {

void set_up(float /*scale*/) {}
void draw(App& /*app*/) {}
bool should_pause(App& /*app*/, std::span<const Event> /*events*/) { return false; }
Rect free_view() { return {.min = {0, 0}, .max = ImGui::GetIO().DisplaySize}; }
std::optional<Rect> find_widget(std::string_view /*name*/) { return std::nullopt; }

}  // namespace campwatch::panels
