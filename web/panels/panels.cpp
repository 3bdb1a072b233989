#include "web/panels/panels.hpp"

#include <utility>

#include "core/lab/batch.hpp"
#include "web/editor/editor.hpp"
#include "web/panels/import/import.hpp"
#include "web/panels/inspect/inspect.hpp"
#include "web/panels/lab/lab.hpp"
#include "web/panels/party/party.hpp"
#include "web/panels/places.hpp"
#include "web/panels/rewind/history.hpp"
#include "web/panels/rewind/rewind.hpp"
#include "web/panels/top_bar.hpp"
#include "web/panels/ui/widgets.hpp"

namespace campwatch::web::panels {
namespace {

void answer_requests(App& app) {
    const Requests& requests = app.requests;
    for (const auto& [asked, name] :
         {std::pair(requests.party_setup, "party"), std::pair(requests.map, "map"), std::pair(requests.help, "help")}) {
        if (asked) {
            toggle_large_view(name);
        }
    }
    if (requests.menu && !close_menus()) {
        // A pad has no key for Party Setup, and reaches it through its menu button.
        show_large_view(app.screen.gamepad && !is_large_view_open("party") ? "party" : "");
    }
    if (requests.explain) {
        explain_hit(*requests.explain);
    }
}

// Choosing an enemy or taking up the strike tool brings its panel forward, as does opening a comparison. An embed
// opens on the fight alone.
void follow_choices(const App& app) {
    static std::uint32_t opening = 0;
    static EntityId selected;
    static Tool tool = Tool::Select;
    const bool opened = std::exchange(opening, app.openings) != app.openings;
    const bool chosen = std::exchange(selected, app.selected) != app.selected && app.selected;
    if (opened && app.pinned) {
        show_tab("compare");
    } else if (chosen && !(opened && app.screen.embedded)) {
        show_tab("inspector");
    }
    if (std::exchange(tool, app.tool) != app.tool && app.tool == Tool::Strike) {
        show_tab("strike");
    }
}

}  // namespace

void set_up(float scale) { apply_theme(scale); }

void draw(App& app) {
    if (!app.after_tick) {
        app.after_tick = [&app](const World& world, std::span<const Event> events) {
            note_played_tick(app, world, events);
            return hits_breakpoint(app, events);
        };
    }
    const float height = is_narrow() && !app.screen.embedded ? 34_px : 25_px;
    ImGui::GetStyle().FramePadding.y = std::floor((height - ImGui::GetFontSize()) * 0.5F);
    editor::update(app);
    if (!editor::is_open()) {
        follow_choices(app);
    }
    answer_requests(app);

    Box area{{0.0F, 0.0F}, ImGui::GetIO().DisplaySize};
    draw_top_bar(app, area.cut_top(control_height() + (app.screen.embedded ? 10_px : 16_px)));
    // After the top bar, which may have opened another fight.
    if (!editor::is_open()) {
        update_history(app);
        update_comparison(app);
    }
    update_lab(app);
    update_import(app);
    if (Box view = draw_places(app, area); view.height() > 0.0F) {
        draw_lab_note(app, view);
        draw_approximate_mark(app, view);
        app.view = rect_of(view);
        if (!editor::is_open()) {
            draw_hud(app, view);
        }
        draw_frame_stats(app, view);
    }
}

std::string run_job(std::string_view request) { return answer_job(request); }

}  // namespace campwatch::web::panels
