#pragma once

#include <imgui.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "web/camera.hpp"
#include "web/panels/ui/field.hpp"
#include "web/panels/ui/text.hpp"
#include "web/portraits.hpp"

namespace campwatch::web::panels {

// A script is looking for the control of this name.
struct LocateQuery {
    std::string_view name;  // empty while nobody is asking
    std::optional<Rect> found;
};

// A control that a pad can reach.
struct PadTarget {
    ImGuiID id = 0;
    ImGuiID window = 0;
    Box box;
    bool is_slider = false;
};

struct PadFocus {
    bool in_use = false;
    std::vector<ImGuiID> focus;  // in the view, then in each menu that is open over it
    bool listing = false;        // controls add themselves to `targets`
    std::vector<PadTarget> targets;
    int steps = 0;           // for the slider in focus to take
    std::uint32_t held = 0;  // buttons
    double repeats_at = 0.0;

    [[nodiscard]] bool is_on(ImGuiID id) const { return in_use && !focus.empty() && focus.back() == id; }
};

// Of the one menu that is open.
struct MenuSearch {
    std::string query;
    std::size_t searched = 0;  // entries
    std::vector<std::size_t> found;
    std::array<std::size_t, 2> filters{};  // the menu's own; 0 lets everything through
};

// What the controls remember from one frame to the next. The page owns it, and ImGui's `UserData` points to it, so that
// our controls are called as ImGui's own are.
struct WidgetState {
    float pixel_ratio = 1.0F;
    Text open_menu_name = Text();
    int options_drawn = 0;  // in that menu
    MenuSearch menu_search;
    OpenField field;
    ImGuiID entered_field = 0;
    bool opens_next_field = false;
    bool tap_acted = false;  // it pressed a control
    PadFocus pad;
    LocateQuery locating;
    Portraits portraits;
    std::string scratch = std::string(512, ' ');  // for `described`
};

inline WidgetState& widget_state() { return *static_cast<WidgetState*>(ImGui::GetIO().UserData); }

// What one of the core's `describe_…` functions says, without allocating.
Text described(const auto& describe, const auto&... about) {
    std::string& words = widget_state().scratch;
    words.clear();
    describe(words, about...);
    return Text(words);
}

}  // namespace campwatch::web::panels
