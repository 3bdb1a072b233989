#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/model/modules.hpp"
#include "web/panels/ui/paint.hpp"

namespace campwatch::web {
struct App;
}  // namespace campwatch::web

// What the page has, and where each thing goes. To add a panel, write its `draw` and give it a row in panel_list.cpp.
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

struct DockState {
    std::string_view chosen;  // a tab's name
    float size = 0.0F;        // in CSS pixels; 0 follows the window
    bool open = true;
};

// Which tabs are in front, how large the docks are, and which large view is open.
struct PanelLayout {
    std::array<DockState, 4> docks;  // by `Dock`
    DockState sheet{.open = false};  // in place of the docks, on a phone
    const LargeView* open_view = nullptr;
    bool sizes_loaded = false;
    bool shows_frame_stats = false;
};

// In the order that a phone's sheet shows them.
std::span<const Tab> tabs();
std::span<const LargeView> large_views();

// Brings it to the front, unfolding its dock.
void show_tab(PanelLayout& layout, std::string_view name);

// No name closes the one that is open.
void show_large_view(PanelLayout& layout, std::string_view name = {});
bool is_large_view_open(const PanelLayout& layout, std::string_view name);
void toggle_large_view(PanelLayout& layout, std::string_view name);

// For a panel whose code has yet to arrive. If it cannot be had, this says so and closes the panel.
void await_module(PanelLayout& layout, Module module);

// A window without decoration at a fixed place. Close it with `ImGui::End`.
void begin_pane(const char* id, Box box, Colour background, ImGuiWindowFlags flags = 0);

// Lays out and draws the docks, the sheet or a large view in `area`. Returns what is left for the 3D view.
Box draw_layout(App& app, Box area);

}  // namespace campwatch::web::panels
