// The move editor's panels round the view, its list of moves, its loop and its keys.
#include <algorithm>
#include <cmath>
#include <utility>

#include "core/enemy/postures.hpp"
#include "core/enemy/travel.hpp"
#include "core/math/trig.hpp"
#include "core/reports/describe.hpp"
#include "core/world/queries.hpp"
#include "web/move_editor/forms.hpp"
#include "web/panels/layout.hpp"
#include "web/panels/ui/pictures.hpp"
#include "web/panels/ui/widget_state.hpp"

namespace campwatch::web::panels::move_editor {
namespace {

constexpr auto page_names =
    std::to_array<std::string_view>({"moves", "time", "move", "hit", "guards", "phases", "kind"});

// In the whole fight, what holds it back just now; otherwise, what it needs.
Text move_summary(const Desk& desk, const MoveRule& move, Colour& colour) {
    const World& world = world_of(desk.app.fight);
    const auto index = static_cast<std::size_t>(&move - desk.now.set->moves.data());
    const std::optional<Row> row = find_living_row(world.enemies, enemy_id(0));
    if (desk.state.whole_fight && row && desk.state.reading.get() == &desk.now) {
        const Targets targets = targets_of(world);
        const Check guard =
            guard_of_move({*world.scenario, *world.tuned, world.enemies, targets, world.tick}, *row, index);
        const bool running = is_in_move(world.enemies.minds[*row]) && world.enemies.errands[*row].move == index;
        colour = running ? palette::accent : holds(guard) ? palette::good : colour;
        return running ? Text("running") : holds(guard) ? Text("open") : described(describe_check, guard);
    }
    const MoveGuards& guards = move.guards;
    Text words(Fixed{to_seconds(move.windup_time + move.recovery_time), 1}, " s");
    if (guards.combo_only) {
        words.add(" · only in a combo");
    } else if (at_path(desk.now.written, path_of_row("moves", move.key)).find("range") != nullptr) {
        words.add(" · ", Number{guards.range.least, 1}, " to ", Number{guards.range.most, 1}, " m");
    }
    return move.combo.empty() ? words
                              : words.add(" · then ", name_of(desk.now, desk.now.set->moves[move.combo.front()].label));
}

void draw_move_row(const Desk& desk, const MoveRule& move, std::size_t index) {
    const Pressed press = list_row(static_cast<int>(index), &move == desk.now.move, 38_px);
    name_widget(Text("moves/move/", move.key));
    Box box = press.box.inset(4_px, 2_px);
    paint_icon(box.cut_left(16_px).centre(), move.strike ? Icon::Diamond : Icon::Dot,
               move.strike ? colour_of(move.strike->element) : shade::faint, 0.9F);
    box.cut_left(4_px);
    paint_text(box.cut_top(box.height() * 0.55F), name_of(desk.now, move.label),
               {.colour = &move == desk.now.move ? palette::accent : palette::text});
    Colour colour = palette::muted;
    const Text summary = move_summary(desk, move, colour);
    paint_text(box, summary, {.colour = colour, .font = Font::Small});
    if (press.clicked) {
        choose_move(desk.app, index);
    }
}

void draw_move_buttons(const Desk& desk) {
    const std::size_t count = desk.now.set->moves.size();
    const std::string& key = desk.now.move->key;
    const float width = share_of_room(3, 4_px);
    if (button({.name = "moves/add",
                .label = "New",
                .icon = Icon::Plus,
                .tip = "A new move, with one swing",
                .width = width})) {
        change(desk, [](Json& set) { add_move(set); });
        choose_move(desk.app, count);
    }
    ImGui::SameLine(0.0F, 4_px);
    if (button({.name = "moves/duplicate",
                .label = "Duplicate",
                .tip = "This move, with hits of its own",
                .width = width})) {
        change(desk, [&key](Json& set) { duplicate_move(set, key); });
        choose_move(desk.app, count);
    }
    ImGui::SameLine(0.0F, 4_px);
    if (button({.name = "moves/delete",
                .label = "Delete",
                .tip = "This move, and each mention of it. A kind keeps at least one.",
                .enabled = count > 1,
                .width = width})) {
        change(desk, [&key](Json& set) {
            remove_row(set, "moves", key);
            remove_unused_hits(set);
        });
        choose_move(desk.app, desk.state.move);
    }
}

void draw_rehearsal_controls(const Desk& desk) {
    constexpr auto modes = std::to_array<std::string_view>({"this_move", "whole_fight"});
    MoveEditor& state = desk.state;
    heading("Against the dummy");
    std::size_t mode = state.whole_fight ? 1 : 0;
    bool changed = segments("rehearse", modes, mode);
    tip("Loop the chosen move and its combo, or let the kind choose by its guards.");
    state.framed = state.framed && !changed;
    state.whole_fight = mode == 1;
    const Vec2 dummy = state.dummy.value_or(forward);
    double metres = std::round(length(dummy) * 100.0) / 100.0;
    if (slider({.name = "rehearse/distance", .label = "Distance", .least = 0.5, .most = 30, .usual = 3, .unit = "m"},
               metres) != SliderEdit::No) {
        state.dummy = direction_to({0.0, 0.0}, dummy) * metres;
        changed = changed || distance(*state.dummy, dummy) > 1e-6;
    }
    if (const double before = state.health; state.whole_fight) {
        slider({.name = "rehearse/health", .label = "Its health", .least = 0.01, .most = 1, .percent = true},
               state.health);
        tip("Its health drops to this after a second, which begins the phases on the way.");
        changed = changed || state.health != before;
    }
    if (changed) {
        editor::preview(desk.app);
    }
}

// Constants of the kind's own would hide, in the scenario, what is changed here.
void draw_tuning_note(const Desk& desk) {
    const Text prefix("kind.", std::to_string(desk.now.kind->id), ".");
    const auto is_its_own = [&prefix](const auto& row) { return row.key.starts_with(std::string_view(prefix)); };
    if (std::ranges::none_of(desk.now.draft->tuning, is_its_own)) {
        return;
    }
    paragraph("The scenario's Tuning overrides some of this kind's figures. The rehearsal leaves that out.",
              {.colour = palette::warning, .font = Font::Small});
    if (wide_button("moves/untune", "Clear those constants")) {
        Json document = committed_document(desk.app);
        std::erase_if(*document.find("tuning")->as<Json::Object>(), is_its_own);
        finish_change(desk.app, std::move(document), SliderEdit::Done);
    }
}

void draw_page(const Desk& desk, Page page, Box box) {
    ImGui::SetCursorScreenPos(box.min);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {10_px, 8_px});
    begin_scroll(Text(page_names[std::to_underlying(page)]).c_str(), box.size(), true);
    ImGui::PopStyleVar();
    switch (page) {
        case Page::Moves:
            draw_move_list(desk);
            break;
        case Page::Timeline:
            draw_timeline(desk);
            break;
        case Page::Move:
            draw_move_form(desk);
            break;
        case Page::Step:
            draw_step_form(desk);
            break;
        case Page::Guards:
            draw_guard_form(desk);
            break;
        case Page::Phases:
            draw_phase_form(desk);
            break;
        case Page::Kind:
            draw_kind_form(desk);
            break;
    }
    end_scroll();
}

void draw_lone_page(const Desk& desk, const char* id, Page page, Box box) {
    begin_pane(id, box, palette::panel);
    paint_outline(box.inset(-0.5F, -0.5F), shade::line, 0.0F);
    draw_page(desk, page, box);
    ImGui::End();
}

// The pages from `first` on, under their tabs.
void draw_tabbed_pages(const Desk& desk, Page first, Box box) {
    const Page shown = std::max(desk.state.page, first);
    begin_pane("moves forms", box, palette::panel);
    Box strip = box.cut_top(control_height() + 8_px);
    paint_box(Box(strip).cut_bottom(1_px), shade::line, 0.0F);
    const float width = strip.width() / static_cast<float>(page_names.size() - std::to_underlying(first));
    for (std::size_t index = std::to_underlying(first); index < page_names.size(); ++index) {
        const auto page = static_cast<Page>(index);
        const Step* step = page == Page::Step ? chosen_step(desk) : nullptr;
        const std::string_view title = step == nullptr || step->hit != nullptr ? page_names[index]
                                       : step->is_leg                          ? "travel"
                                                                               : "effect";
        if (tab_button(Text("moves/tab/", page_names[index]), Text(Title{title}), page == shown,
                       strip.cut_left(width))) {
            desk.state.framed = desk.state.framed && (page == Page::Guards) == (shown == Page::Guards);
            desk.state.page = page;
        }
    }
    draw_page(desk, shown, box);
    ImGui::End();
}

void keep_looping(App& app) {
    MoveEditor& state = app.editor.moves;
    // A pad or a script can give the rehearsal commands, which would play again in every loop.
    if (!app.fight.timeline.recording().commands.empty()) {
        editor::preview(app);
    }
    if (state.reading && app.fight.playing && app.fight.timeline.tick() >= state.reading->rehearsal.length) {
        seek_to(app.fight, 0);
    }
}

bool press_step_key(const Desk& desk, ImGuiKey key, bool shift) {
    const Step* step = chosen_step(desk);
    if (step == nullptr) {
        return false;
    }
    const std::size_t mark = std::min(desk.state.mark, step->frames.size() - 1);
    const Tick nudge = (key == ImGuiKey_LeftArrow ? -1 : 1) * (shift ? 6 : 1);
    const bool nudges = key == ImGuiKey_LeftArrow || key == ImGuiKey_RightArrow;
    if (key == ImGuiKey_Delete || key == ImGuiKey_Backspace) {
        remove_mark(desk, *step);
    } else if (nudges && step->is_leg) {
        set_leg_frames(desk, *step, step->frames[0] + nudge, step->frames[1] + nudge, SliderEdit::Done);
    } else if (nudges && !step->computed) {
        retime_step(desk, *step, mark, step->frames[mark] + nudge, SliderEdit::Done);
    } else if (key == ImGuiKey_D && !step->is_leg && !step->computed) {
        duplicate_mark(desk, *step);
    } else {
        return false;
    }
    return true;
}

}  // namespace

void draw_move_list(const Desk& desk) {
    const Kind& kind = *desk.now.kind;
    if (button({.name = "moves/back",
                .label = "Scenario",
                .icon = Icon::Left,
                .tip = "Back to the scenario (Esc). All is kept.",
                .width = share_of_room(2)})) {
        return close(desk.app);
    }
    ImGui::SameLine();
    if (wide_button("moves/place", "Place in a camp",
                    "Goes back to the scenario, where a click on the ground places one.")) {
        return start_placing(desk);
    }
    Box title = take(44_px);
    paint_kind(title.cut_left(title.height()), kind);
    title.cut_left(8_px);
    paint_text(title.cut_top(title.height() * 0.55F), kind.name, {.font = Font::Strong});
    paint_text(title, kind.like.empty() ? Text() : Text("copied from ", kind.like.front()), small_print);
    name_widget(Text("moves/kind/", kind.name));
    draw_tuning_note(desk);
    draw_rehearsal_controls(desk);
    heading("Moves", Text(desk.now.set->moves.size()));
    draw_move_buttons(desk);
    begin_scroll("list", {0.0F, is_narrow() ? 200_px : 0.0F});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0.0F, 0.0F});
    for (std::size_t index = 0; const JsonMember& row : rows_in(desk.now.written, "moves")) {
        draw_move_row(desk, move_called(*desk.now.set, row.key), index++);
        if (row.key == desk.now.move->key && !desk.state.framed && !ImGui::IsItemVisible()) {
            ImGui::SetScrollHereY();
        }
    }
    ImGui::PopStyleVar();
    end_scroll();
}

Box draw_workspace(App& app, Box area) {
    follow_ground_drag(app, SliderEdit::Dragging);
    keep_looping(app);
    const Shared<Reading> reading = app.editor.moves.reading;
    if (!reading) {
        return area;
    }
    const Desk desk{app, app.editor.moves, *reading};
    if (is_narrow()) {
        draw_tabbed_pages(desk, Page::Moves,
                          area.width() > area.height() * 1.6F ? area.cut_right(380_px)
                                                              : area.cut_bottom(std::round(area.height() * 0.5F)));
    } else {
        draw_lone_page(desk, "moves list", Page::Moves, area.cut_left(256_px));
        draw_tabbed_pages(desk, Page::Move, area.cut_right(300_px));
        draw_lone_page(desk, "moves timeline", Page::Timeline,
                       area.cut_bottom(std::round(std::clamp(area.height() * 0.33F, 190_px, 320_px))));
    }
    desk.state.drag_cancelled = desk.state.drag_cancelled && ImGui::IsMouseDown(ImGuiMouseButton_Left);
    // A pass later for a move that was just chosen, so that its row is first brought into sight.
    if (desk.state.reading == reading && !desk.state.framed) {
        frame_rehearsal(app);
    }
    app.panels.animating = app.panels.animating || desk.state.reading != reading;
    return area;
}

bool press_key(App& app, std::string_view code, ImGuiKey key, bool plain, bool shift) {
    const Shared<Reading> reading = app.editor.moves.reading;
    const Desk desk{app, app.editor.moves, *reading};
    if (desk.state.drag || ImGui::IsAnyItemActive()) {
        if (key == ImGuiKey_Escape) {
            desk.state.drag_cancelled = !desk.state.drag;
            drop(app, true);
        }
    } else if (key == ImGuiKey_Z || key == ImGuiKey_Y) {
        key == ImGuiKey_Y || shift ? editor::redo(app) : editor::undo(app);
    } else if (app.panels.holds_world || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
        return false;
    } else if (key == ImGuiKey_Escape) {
        close(app);
    } else if (plain && code == "Space") {
        app.fight.playing = !app.fight.playing;
    } else if (plain && code == "KeyP") {
        editor::play(app);
    } else if (plain && code == "KeyC") {
        frame_rehearsal(app);
    } else if (code == "Comma" || code == "Period") {
        step_by(app, code == "Comma" ? -1 : 1);
    } else {
        return press_step_key(desk, key, shift);
    }
    return true;
}

}  // namespace campwatch::web::panels::move_editor
