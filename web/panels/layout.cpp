// The layout: four docks round the view on a desktop, one sheet on a phone or in an embed, or one large view.
#include "web/panels/layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "web/app.hpp"
#include "web/downloads.hpp"
#include "web/editor/editor.hpp"
#include "web/panels/rewind/rewind.hpp"
#include "web/panels/ui/widget_state.hpp"
#include "web/panels/ui/widgets.hpp"
#include "web/shell.hpp"

namespace campwatch::web::panels {
namespace {

DockState& state_of(PanelLayout& layout, Dock dock) { return layout.docks[std::to_underlying(dock)]; }

float header_height() { return control_height() + 8_px; }

void load_layout(PanelLayout& layout) {
    for (std::size_t dock = 0; dock < layout.docks.size(); ++dock) {
        const float stored = std::strtof(shell::preference(Text("dock", dock)).c_str(), nullptr);
        layout.docks[dock].size = stored > 0.0F ? stored : 0.0F;
    }
}

// In device pixels.
float size_of(const DockState& state, float usual, float least, float most) {
    return std::round(std::clamp(state.size > 0.0F ? px(state.size) : usual, std::min(least, most), most));
}

// A strip on the edge that faces the view. `way` is the direction in which dragging it makes the dock larger.
void draw_grip(PanelLayout& layout, Dock dock, Box& box, ImVec2 way) {
    const Box whole = box;
    const float thickness = 5_px;
    const Box grip = way.x > 0   ? box.cut_right(thickness)
                     : way.x < 0 ? box.cut_left(thickness)
                                 : Box(box).cut_top(thickness);
    Box edge = grip;
    edge = way.x > 0 ? edge.cut_right(1_px) : way.x < 0 ? edge.cut_left(1_px) : edge.cut_top(1_px);
    DockState& state = state_of(layout, dock);
    Pressed press;
    if (state.open) {
        ImGui::SetCursorScreenPos(grip.min);
        press = pressable(Text("grip/", std::to_underlying(dock)), grip.height(), grip.width());
    }
    paint_box(edge, press.hovered || press.held ? palette::accent : shade::line, 0.0F);
    if (press.hovered || press.held) {
        ImGui::SetMouseCursor(way.x != 0.0F ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    }
    if (press.held && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
        const ImVec2 reach = (ImGui::GetMousePos() - (way.x > 0 ? whole.min : whole.max)) * way;
        state.size = std::max(reach.x + reach.y, 1.0F) / pixel_ratio();
    }
    if (state.open && ImGui::IsItemDeactivated()) {
        shell::set_preference(Text("dock", std::to_underlying(dock)), std::to_string(state.size));
    }
}

using TabList = SmallList<const Tab*, 32>;

TabList tabs_in(const App& app, std::optional<Dock> dock) {
    TabList list;
    for (const Tab& tab : tabs()) {
        if (tab.dock == dock.value_or(tab.dock) && (tab.is_offered == nullptr || tab.is_offered(app))) {
            list.push_back(&tab);
        }
    }
    return list;
}

const Tab& front_tab(const TabList& list, const DockState& state) {
    const auto* found = std::ranges::find(list, state.chosen, &Tab::name);
    return found == list.end() ? *list[0] : **found;
}

float tab_width(const Tab& tab, float padding = 18_px) {
    return std::ceil(width_of(tab.title, Font::Strong)) + padding;
}

// The padding with which every tab fits in `width`, unless that would crowd them.
std::optional<float> padding_to_fit(const TabList& list, float width) {
    for (const Tab* tab : list) {
        width -= tab_width(*tab, 0.0F);
    }
    const float padding = std::floor(width / static_cast<float>(list.size()));
    return padding >= 6_px ? std::optional(std::min(padding, 18_px)) : std::nullopt;
}

void draw_tab(const Tab& tab, bool in_front, DockState& state, Box box) {
    const bool clicked = tab_button(Text("tab/", tab.name), tab.title, in_front, box);
    tip(tab.tip);
    if (clicked) {
        state.chosen = tab.name;
        state.open = true;
    }
}

// Tabs that do not fit go in a menu. Takes what it uses from `strip`.
void draw_tab_strip(const TabList& list, DockState& state, Box& strip) {
    const Tab& front = front_tab(list, state);
    const float more_width = 58_px;
    const std::optional<float> padding = padding_to_fit(list, strip.width());
    std::size_t shown = 0;
    for (; shown < list.size(); ++shown) {
        const float width = tab_width(*list[shown], padding.value_or(18_px));
        if (!padding && width + more_width > strip.width()) {
            break;
        }
        draw_tab(*list[shown], state.open && list[shown] == &front, state, strip.cut_left(width));
    }
    if (shown == list.size()) {
        return;
    }
    const std::span rest(list.begin() + shown, list.end());
    const bool holds_front = state.open && std::ranges::find(rest, &front) != rest.end();
    const Box box = strip.cut_left(std::min(strip.width(), holds_front ? tab_width(front) : more_width));
    ImGui::SetCursorScreenPos(box.min + ImVec2(0.0F, 4_px));
    const std::string_view title = holds_front ? front.title : "More";
    if (begin_menu({.name = "tab/more", .label = title, .look = Look::Quiet, .on = holds_front, .width = box.width()},
                   170_px)) {
        for (const Tab* tab : rest) {
            if (option(tab->title, tab == &front)) {
                state = {.chosen = tab->name, .size = state.size};
            }
            name_widget(Text("tab/", tab->name));
        }
        end_menu();
    }
}

bool fold_button(std::string_view name, Box box, Icon icon, bool open) {
    ImGui::SetCursorScreenPos(box.min + ImVec2(0.0F, 4_px));
    return button({.name = name, .icon = icon, .tip = open ? "Fold this panel away" : "Unfold", .look = Look::Quiet});
}

void draw_body(App& app, const Tab& tab, Box box, bool with_header) {
    ImGui::SetCursorScreenPos(box.min);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {8_px, tab.dock == Dock::Bottom ? 4_px : 8_px});
    begin_scroll(Text(tab.name).c_str(), box.size(), true);
    ImGui::PopStyleVar();
    if (with_header && tab.draw_header != nullptr) {
        tab.draw_header(app);
    }
    tab.draw(app);
    end_scroll();
}

// The header and the body. `folds` is the arrow that folds it, and `unfolds` the one that brings it back.
void draw_tabbed(App& app, Dock dock, Box box, Icon folds, Icon unfolds) {
    DockState& state = state_of(app.panels.layout, dock);
    const TabList list = tabs_in(app, dock);
    Box strip = box.cut_top(header_height());
    paint_box(Box(strip).cut_bottom(1_px), shade::line, 0.0F);
    const bool fold = fold_button(Text("fold/", std::to_underlying(dock)), strip.cut_right(control_height() + 4_px),
                                  state.open ? folds : unfolds, state.open);
    draw_tab_strip(list, state, strip);
    const Tab& front = front_tab(list, state);
    const bool header_fits = strip.width() > (dock == Dock::Bottom ? 300_px : 200_px);
    if (state.open && header_fits && front.draw_header != nullptr) {
        strip = strip.inset(6_px, 4_px);
        ImGui::SetCursorScreenPos(strip.min);
        ImGui::BeginChild("header", strip.size(), 0, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
        front.draw_header(app);
        ImGui::EndChild();
    }
    if (state.open && box.height() > 1.0F) {
        draw_body(app, front, box, !header_fits);
    }
    state.open = state.open != fold;
}

// Returns false if the side is folded to a rail.
bool begin_side(PanelLayout& layout, const char* id, Dock dock, Box& box, ImVec2 way) {
    begin_pane(id, box, palette::panel);
    DockState& state = state_of(layout, dock);
    const Box rail = box.inset(3_px, 0.0F);
    draw_grip(layout, dock, box, way);
    if (!state.open) {
        state.open =
            fold_button(Text("fold/", std::to_underlying(dock)), rail, way.x > 0 ? Icon::Right : Icon::Left, false);
        return false;
    }
    return true;
}

float side_width(PanelLayout& layout, Dock dock, float usual, float least, Box area) {
    const DockState& state = state_of(layout, dock);
    return state.open ? size_of(state, usual, least, area.width() * 0.38F) : control_height() + 8_px;
}

Box draw_docks(App& app, Box area) {
    PanelLayout& layout = app.panels.layout;
    const float left_width =
        side_width(layout, Dock::Left, std::clamp(area.width() * 0.16F, 260_px, 310_px), 220_px, area);
    const float right_width =
        side_width(layout, Dock::Right, std::clamp(area.width() * 0.23F, 340_px, 440_px), 310_px, area);
    if (Box box = area.cut_left(left_width); begin_side(layout, "left", Dock::Left, box, {1, 0})) {
        box.cut_left(2_px);
        draw_tabbed(app, Dock::Left, box, Icon::Left, Icon::Right);
    }
    ImGui::End();

    if (Box box = area.cut_right(right_width); begin_side(layout, "right", Dock::Right, box, {-1, 0})) {
        const DockState& tuning = state_of(layout, Dock::LowerRight);
        Box lower = box.cut_bottom(tuning.open ? size_of(tuning, box.height() * 0.34F, 130_px, box.height() - 90_px)
                                               : header_height());
        draw_tabbed(app, Dock::Right, box, Icon::Right, Icon::Left);
        ImGui::PushID("lower");
        paint_box(Box(lower).cut_top(header_height()), shade::bar, 0.0F);
        draw_grip(layout, Dock::LowerRight, lower, {0, -1});
        draw_tabbed(app, Dock::LowerRight, lower, Icon::Down, Icon::Up);
        ImGui::PopID();
    }
    ImGui::End();

    const DockState& bottom = state_of(layout, Dock::Bottom);
    const float folded = 2 * header_height();
    Box box = area.cut_bottom(
        bottom.open ? size_of(bottom, std::max(area.height() * 0.27F, 204_px), folded + 60_px, area.height() * 0.75F)
                    : folded);
    begin_pane("bottom", box, palette::panel);
    draw_grip(layout, Dock::Bottom, box, {0, -1});
    draw_scrubber(app, box.cut_top(header_height()).inset(8_px, 0.0F));
    draw_tabbed(app, Dock::Bottom, box, Icon::Down, Icon::Up);
    ImGui::End();
    return area;
}

// It opens upward on a tall screen, and at the side on a wide one.
Box draw_sheet(App& app, Box area) {
    PanelLayout& layout = app.panels.layout;
    const bool wide = area.width() > area.height() * 1.2F;
    const TabList list = tabs_in(app, std::nullopt);
    const float body_height = layout.sheet.open && !wide ? std::round(area.height() * 0.44F) : 0.0F;
    Box box = area.cut_bottom((2 * header_height()) + body_height);
    begin_pane("sheet", box, palette::panel);
    draw_scrubber(app, box.cut_top(header_height()).inset(8_px, 0.0F));
    Box strip = box.cut_top(header_height());
    paint_box(Box(strip).cut_bottom(1_px), shade::line, 0.0F);
    const bool fold = fold_button("fold/sheet", strip.cut_right(control_height() + 4_px),
                                  layout.sheet.open ? Icon::Down : Icon::Up, layout.sheet.open);
    draw_tab_strip(list, layout.sheet, strip);
    if (body_height > 0.0F) {
        draw_body(app, front_tab(list, layout.sheet), box, true);
    }
    ImGui::End();
    if (layout.sheet.open && wide) {
        const Box side = area.cut_right(std::min(350_px, area.width() * 0.55F));
        begin_pane("sheet side", side, palette::panel);
        draw_body(app, front_tab(list, layout.sheet), side, true);
        ImGui::End();
    }
    layout.sheet.open = layout.sheet.open != fold;
    return area;
}

void draw_large_view(App& app, const LargeView& view, Box area) {
    app.panels.holds_world = app.panels.holds_world || view.holds_world;
    begin_pane("large", area, palette::panel);
    Box strip = area.cut_top(header_height() + 10_px);
    paint_box(Box(strip).cut_bottom(1_px), shade::line, 0.0F);
    strip = strip.inset(14_px, 9_px);
    const Button close{.name = "view/close", .label = "Close", .icon = Icon::Close, .tip = "Back to the fight (Esc)"};
    ImGui::SetCursorScreenPos(strip.cut_right(width_of(close)).min);
    const bool closing = button(close);
    strip.cut_left(paint_text(strip, view.title, {.font = Font::Title}) + 12_px);
    if (widget_state().pad.in_use) {
        paint_text(strip, "Bottom button chooses · Right button goes back · Bumpers and triggers move a slider",
                   small_print);
    } else if (view.holds_world && !is_narrow()) {
        paint_text(strip, "The world waits while this is open.", small_print);
    }
    ImGui::SetCursorScreenPos(area.min);
    // A view sets itself up as its window appears, so there is no window until it can be drawn.
    if (need_module(Module::Tools)) {
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {14_px, 12_px});
        begin_scroll(Text(view.name).c_str(), area.size(), true);
        ImGui::PopStyleVar();
        view.draw(app);
        end_scroll();
    } else {
        ImGui::Dummy(area.size());
        await_module(app.panels.layout, Module::Tools);
    }
    ImGui::End();
    if (closing) {
        show_large_view(app.panels.layout);
    }
}

}  // namespace

void show_tab(PanelLayout& layout, std::string_view name) {
    const Tab& tab = *std::ranges::find(tabs(), name, &Tab::name);
    for (DockState* state : {&state_of(layout, tab.dock), &layout.sheet}) {
        *state = {.chosen = tab.name, .size = state->size};
    }
    if (tab.dock == Dock::LowerRight) {
        state_of(layout, Dock::Right).open = true;
    }
}

void show_large_view(PanelLayout& layout, std::string_view name) {
    layout.open_view = name.empty() ? nullptr : &*std::ranges::find(large_views(), name, &LargeView::name);
}

bool is_large_view_open(const PanelLayout& layout, std::string_view name) {
    return layout.open_view != nullptr && layout.open_view->name == name;
}

void toggle_large_view(PanelLayout& layout, std::string_view name) {
    show_large_view(layout, is_large_view_open(layout, name) ? "" : name);
}

void await_module(PanelLayout& layout, Module module) {
    if (downloads().awaited >= module) {
        return;
    }
    downloads().awaited = module;
    when_downloaded([module] { return need_module(module); },
                    [&layout](const Error& error) {
                        downloads().awaited = Module::First;
                        notify(message_of(error), Tone::Error);
                        show_large_view(layout);
                        // The first tab of each dock is in the first module.
                        if (downloads().arrived == Module::First) {
                            layout.sheet.chosen = {};
                            for (DockState& dock : layout.docks) {
                                dock.chosen = {};
                            }
                        }
                    });
}

void begin_pane(const char* id, Box box, Colour background, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(box.min);
    ImGui::SetNextWindowSize(box.size());
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0.0F, 0.0F});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, background);
    ImGui::Begin(id, nullptr,
                 flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                     ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
}

Box draw_layout(App& app, Box area) {
    PanelLayout& layout = app.panels.layout;
    if (!std::exchange(layout.sizes_loaded, true)) {
        load_layout(layout);
    }
    if (layout.open_view != nullptr) {
        draw_large_view(app, *layout.open_view, area);
        return {};
    }
    if (app.editor.open) {
        return if_tools([&] { return editor::draw_workspace(app, area); });
    }
    return is_narrow() || app.view.screen.embedded ? draw_sheet(app, area) : draw_docks(app, area);
}

}  // namespace campwatch::web::panels
