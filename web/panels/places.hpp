#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "web/app.hpp"
#include "web/panels/ui/paint.hpp"

// What the page has, and where each thing goes. To add a panel, write its `draw` and give it a row in places.cpp.
namespace campwatch::web::panels {

enum class Dock : std::uint8_t { Left, Right, LowerRight, Bottom };

struct Tab {
    std::string_view name;  // "tab/<name>" to a script
    std::string_view title;
    Dock dock = Dock::Left;
    void (*draw)(App&) = nullptr;         // into a padded area that scrolls
    void (*draw_header)(App&) = nullptr;  // one line of controls, beside the tabs where there is room
    bool (*is_offered)(const App&) = nullptr;
    std::string_view tip;
};

// Where the button that opens a large view is.
enum class Opener : std::uint8_t { TopBar, ScenarioMenu, None };

// Takes everything under the top bar until it is closed, by its own button or Escape.
struct LargeView {
    std::string_view name;  // its button is "view/<name>" to a script
    std::string_view title;
    Icon icon = Icon::None;
    void (*draw)(App&) = nullptr;
    Opener opener = Opener::TopBar;
    bool holds_world = true;
    std::string_view tip;
};

// In the order that a phone's sheet shows them.
std::span<const Tab> tabs();
std::span<const LargeView> large_views();

// Brings it to the front, unfolding its dock.
void show_tab(std::string_view name);

// No name closes the one that is open.
void show_large_view(std::string_view name = {});
bool is_large_view_open(std::string_view name);
void toggle_large_view(std::string_view name);

// A window without decoration at a fixed place. Close it with `ImGui::End`.
void begin_pane(const char* id, Box box, Colour background, ImGuiWindowFlags flags = 0);

// Lays out and draws the docks, the sheet or a large view in `area`. Returns what is left for the 3D view.
Box draw_places(App& app, Box area);

}  // namespace campwatch::web::panels
