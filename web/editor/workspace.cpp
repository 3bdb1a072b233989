// The editor's bar, its panels round the view, and its keys.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "web/editor/editor.hpp"
#include "web/editor/parts.hpp"
#include "web/move_editor/move_editor.hpp"
#include "web/panels/layout.hpp"
#include "web/panels/tools/tools.hpp"
#include "web/panels/ui/words.hpp"

namespace campwatch::web::panels::editor {
namespace {

constexpr auto page_keys = std::to_array<std::string_view>({"add", "selection", "scenario", "tuning", "waves"});
constexpr std::array page_functions{draw_palette, draw_selection_form, draw_scenario_form, draw_tuning,
                                    draw_wave_timeline};

// Selecting brings the selection's form forward, but not while a phone's one sheet is being used for something else.
void follow_selection(Editor& editor) {
    Draft& draft = editor.draft;
    if (selection(draft).size() < 2) {
        draft.group.clear();
    }
    if (!is_sketching(draft)) {
        draft.sketch.clear();
    }
    const MapObject now = whole(draft.selected);
    const bool changed = std::exchange(editor.last_selected, now) != now;
    if (is_narrow() && editor.front_page == page_keys.size() - 1 && now.type == ObjectType::Camp) {
        return;
    }
    if (is_narrow() && draft.brush > Brush::Several && draft.brush != Brush::Patrol && draft.brush != Brush::Trigger) {
        editor.front_page = changed ? 0 : editor.front_page;
    } else if (changed && now.type != ObjectType::None && !(is_narrow() && ImGui::IsAnyItemActive())) {
        editor.front_page = selection_page;
    } else if (changed && editor.front_page == selection_page) {
        editor.front_page = is_narrow() ? 0 : scenario_page;
    }
}

// One of `count` pages from `first` on, under their tabs.
void draw_pages(App& app, const char* id, Box box, std::size_t first, std::size_t count) {
    const std::size_t shown = std::clamp(app.editor.front_page, first, first + count - 1);
    begin_pane(id, box, palette::panel);
    Box strip = box.cut_top(control_height() + 8_px);
    paint_box(Box(strip).cut_bottom(1_px), shade::line, 0.0F);
    strip.cut_left(2_px);
    for (std::size_t page = first; page < first + count; ++page) {
        const Text title(Title{page_keys[page]});
        const Box tab = strip.cut_left(std::ceil(width_of(title, Font::Strong)) + (count > 4 ? 12_px : 18_px));
        if (tab_button(Text("editor/", page_keys[page]), title, page == shown, tab) && count > 1) {
            app.editor.front_page = page;
        }
    }
    ImGui::SetCursorScreenPos(box.min);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {10_px, 10_px});
    begin_scroll(Text(page_keys[shown]).c_str(), box.size(), true);
    ImGui::PopStyleVar();
    page_functions[shown](app);
    end_scroll();
    ImGui::End();
}

bool button_at_right(Box& row, const Button& look, float gap = 6_px) {
    ImGui::SetCursorScreenPos(row.cut_right(width_of(look)).min);
    row.cut_right(gap);
    return button(look);
}

bool is_timeline_shown(const Draft& draft) {
    return draft.shows_timeline.value_or(
        std::ranges::any_of(draft.scenario->camps, [](const Camp& camp) { return camp.arrival != nullptr; }));
}

void draw_timeline_pane(App& app, Box box) {
    app.editor.draft.shows_timeline = true;
    begin_pane("editor timeline", box, palette::panel);
    box = box.inset(10_px, 8_px);
    ImGui::SetCursorScreenPos(box.min);
    begin_scroll("timeline", box.size());
    draw_wave_timeline(app);
    end_scroll();
    ImGui::End();
}

void draw_advice(App& app, Box box) {
    Draft& draft = app.editor.draft;
    const std::optional<Drag>& drag = app.editor.handles.drag;
    begin_pane("advice", box, shade::bar);
    box = box.inset(8_px, 3_px);
    if (!draft.sketch.empty()) {
        if (button_at_right(box, {.name = "editor/finish",
                                  .label = "Finish",
                                  .tip = "Enter. Backspace takes a point back, and Esc all.",
                                  .look = Look::Primary,
                                  .enabled = can_finish_sketch(draft)})) {
            finish_sketch(app);
        }
    } else if (const bool shown = is_timeline_shown(draft);
               !is_narrow() && button_at_right(box, {.name = "editor/waves",
                                                     .label = "Timeline",
                                                     .icon = shown ? Icon::Down : Icon::Up,
                                                     .tip = "When each camp comes, and the script's steps",
                                                     .look = Look::Quiet})) {
        draft.shows_timeline = !shown;
    }
    const bool refused = drag && !drag->refusal.empty();
    const std::string_view words =
        refused ? std::string_view(drag->refusal) : brush_advice(draft, app.view.screen.touch);
    const Colour usual = draft.brush != Brush::Select ? palette::accent : palette::muted;
    paint_text(box, words,
               {refused ? palette::bad : usual, is_narrow() || width_of(words) > box.width() ? Font::Small : Font::Body,
                Align::Centre});
    ImGui::End();
}

void start_playing_here(App& app) {
    if (move_editor::is_open(app)) {
        move_editor::close(app);
    }
    Brush& brush = app.editor.draft.brush;
    brush = brush == Brush::PlayHere ? Brush::Select : Brush::PlayHere;
}

struct Action {
    Button look;
    void (*act)(App&);
};

constexpr auto file_actions = std::to_array<Action>({
    {{"editor/new", "New", Icon::Plus, "An empty field. This scenario stays in the Gallery.", Look::Quiet},
     edit_new_scenario},
    {{"editor/open", "Open…", Icon::None, "A scenario or replay file. Dropping one on the page works too.",
      Look::Quiet},
     ask_for_file},
    {{"editor/save", "Save file", Icon::None, "Download this scenario as JSON", Look::Quiet},
     [](App& app) { download_draft(app.editor.draft); }},
    {{"editor/json", "JSON…", Icon::None, "Edit the whole scenario as text", Look::Quiet}, edit_as_json},
    {{"view/gallery", "Gallery", Icon::None, "Your scenarios, and the built-in ones", Look::Quiet},
     [](App& app) { toggle_large_view(app.panels.layout, "gallery"); }},
});

void draw_actions(App& app, Box& row) {
    if (button_at_right(
            row, {.name = "share", .label = "Share", .icon = Icon::Share, .tip = "A link that holds this scenario"})) {
        show_share_box();
    }
    if (button_at_right(row,
                        {.name = "editor/play_here",
                         .label = "Play from here",
                         .icon = Icon::Flag,
                         .tip = "Try it with the party dropped in wherever you click",
                         .on = app.editor.draft.brush == Brush::PlayHere},
                        14_px)) {
        start_playing_here(app);
    }
    for (std::size_t index = file_actions.size(); index-- > 0;) {
        if (button_at_right(row, file_actions[index].look, 0.0F)) {
            file_actions[index].act(app);
        }
    }
    row.cut_right(10_px);
}

void draw_actions_menu(App& app, Box& row) {
    const Button opener{.name = "menu", .icon = Icon::Menu};
    ImGui::SetCursorScreenPos(row.cut_right(width_of(opener)).min);
    row.cut_right(6_px);
    if (!begin_menu(opener)) {
        return;
    }
    if (option("Play from here")) {
        start_playing_here(app);
    }
    if (option("Share")) {
        show_share_box();
    }
    for (const Action& action : file_actions) {
        if (option(action.look.label)) {
            action.act(app);
        }
    }
    end_menu();
}

// By the screen's own axes, to the nearest of the ground's.
void nudge_selection(App& app, ImGuiKey arrow, double metres) {
    const glm::vec3 right = app.view.lens.right;
    const Vec2 across = std::abs(right.x) > std::abs(right.y) ? Vec2(std::copysign(1.0, right.x), 0.0)
                                                              : Vec2(0.0, std::copysign(1.0, right.y));
    const bool sideways = arrow == ImGuiKey_LeftArrow || arrow == ImGuiKey_RightArrow;
    const bool back = arrow == ImGuiKey_LeftArrow || arrow == ImGuiKey_DownArrow;
    move_selection(app.editor, (sideways ? across : Vec2(-across.y, across.x)) * (back ? -metres : metres));
    commit(app);
}

bool press_selection_key(App& app, ImGuiKey key, bool shift) {
    if (key == ImGuiKey_D) {
        duplicate_selection(app);
    } else if (key == ImGuiKey_Delete || key == ImGuiKey_Backspace) {
        delete_selection(app);
    } else if (key >= ImGuiKey_LeftArrow && key <= ImGuiKey_DownArrow) {
        nudge_selection(app, key, shift ? 1.0 : 0.1);
    } else if (key == ImGuiKey_Escape) {
        select_only(app.editor.draft, {});
    } else {
        return false;
    }
    return true;
}

}  // namespace

void draw_bar(App& app, Box row) {
    const Draft& draft = app.editor.draft;
    const bool wide = row.width() > 800_px;
    const bool plays = button_at_right(row, {.name = "editor/play",
                                             .label = "Play",
                                             .icon = Icon::Play,
                                             .tip = "Play it from the start (P). Edit brings you back.",
                                             .look = Look::Primary});
    wide ? draw_actions(app, row) : draw_actions_menu(app, row);
    if (button_at_right(
            row,
            {.name = "editor/redo", .icon = Icon::Redo, .tip = "Redo (Ctrl+Shift+Z)", .enabled = !draft.redos.empty()},
            2_px)) {
        redo(app);
    }
    if (button_at_right(
            row,
            {.name = "editor/undo", .icon = Icon::Undo, .tip = "Undo (Ctrl+Z)", .enabled = !draft.undos.empty()})) {
        undo(app);
    }
    paint_icon(row.cut_left(20_px).centre(), Icon::Pencil, palette::accent);
    row.cut_left(4_px);
    row.cut_left(paint_text(row, name_or_untitled(*draft.scenario), {.font = Font::Strong}) + 10_px);
    if (draft.unsaved) {
        paint_text(row, "Not kept: save it as a file", {.colour = palette::warning, .font = Font::Small});
    } else if (draft.number != 0 && row.width() > 110_px) {
        paint_text(row, "Kept in this browser", small_print);
    }
    if (plays) {
        play(app);
    }
}

Box draw_workspace(App& app, Box area) {
    if (move_editor::is_open(app)) {
        return move_editor::draw_workspace(app, area);
    }
    follow_drag(app);
    follow_selection(app.editor);
    if (is_narrow()) {
        const Box sheet = area.width() > area.height() * 1.6F ? area.cut_right(320_px)
                                                              : area.cut_bottom(std::round(area.height() * 0.42F));
        draw_pages(app, "editor sheet", sheet, 0, page_keys.size());
    } else {
        draw_pages(app, "editor left", area.cut_left(272_px), 0, 1);
        draw_pages(app, "editor right", area.cut_right(320_px), 1, page_keys.size() - 2);
        if (is_timeline_shown(app.editor.draft)) {
            draw_timeline_pane(app, area.cut_bottom(timeline_height(app.editor.draft)));
        }
    }
    draw_advice(app, area.cut_bottom(control_height() + 6_px));
    return area;
}

std::optional<bool> press_key(App& app, std::string_view code, ImGuiKey key, bool plain, bool shift) {
    Draft& draft = app.editor.draft;
    const bool covered = app.panels.holds_world || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    const bool sets_party_up = code == "KeyL" && !move_editor::is_open(app);
    if (!app.editor.open || code == "KeyV" || code == "KeyH" || sets_party_up || (covered && key == ImGuiKey_Escape)) {
        return std::nullopt;
    }
    if (move_editor::is_open(app)) {
        return move_editor::press_key(app, code, key, plain, shift);
    }
    if (app.editor.handles.drag) {
        if (key == ImGuiKey_Escape) {
            drop(app, true);
        }
    } else if (!draft.sketch.empty() &&
               (key == ImGuiKey_Backspace || key == ImGuiKey_Delete || (key == ImGuiKey_Z && !shift))) {
        draft.sketch.pop_back();
    } else if (!draft.sketch.empty() && code.ends_with("Enter")) {
        finish_sketch(app);
    } else if (key == ImGuiKey_Z || key == ImGuiKey_Y) {
        key == ImGuiKey_Y || shift ? redo(app) : undo(app);
    } else if (covered || ImGui::IsAnyItemActive()) {
        return false;
    } else if (key == ImGuiKey_Escape && draft.brush != Brush::Select) {
        draft.brush = Brush::Select;
    } else if (plain && code == "KeyP") {
        play(app);
    } else if (plain && code == "KeyC") {
        frame_selection(app);
    } else {
        return draft.selected.type != ObjectType::None && press_selection_key(app, key, shift);
    }
    return true;
}

}  // namespace campwatch::web::panels::editor
