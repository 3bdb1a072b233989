#include "web/panels/panels.hpp"

#include <utility>

#include "web/downloads.hpp"
#include "web/editor/editor.hpp"
#include "web/panels/abyss/abyss.hpp"
#include "web/panels/import/import.hpp"
#include "web/panels/inspect/inspect.hpp"
#include "web/panels/lab/lab.hpp"
#include "web/panels/layout.hpp"
#include "web/panels/party/party.hpp"
#include "web/panels/report/report.hpp"
#include "web/panels/rewind/history.hpp"
#include "web/panels/rewind/rewind.hpp"
#include "web/panels/top_bar.hpp"
#include "web/panels/ui/widget_state.hpp"
#include "web/panels/ui/widgets.hpp"

namespace campwatch::web::panels {
namespace {

void answer_requests(App& app) {
    PanelLayout& layout = app.panels.layout;
    const Requests& requests = app.panels.requests;
    for (const auto& [asked, name] :
         {std::pair(requests.party_setup, "party"), std::pair(requests.map, "map"), std::pair(requests.help, "help")}) {
        if (asked) {
            toggle_large_view(layout, name);
        }
    }
    if (requests.menu && !close_menus()) {
        // A pad has no key for Party Setup, and reaches it through its menu button.
        show_large_view(layout, app.view.screen.gamepad && !is_large_view_open(layout, "party") ? "party" : "");
    }
    if (requests.explain) {
        explain_hit(app.panels.hit_panel, layout, *requests.explain);
    }
}

// Choosing an enemy or taking up the strike tool brings its panel forward, as does opening a comparison. An embed
// opens on the fight alone.
void follow_choices(App& app) {
    PanelLayout& layout = app.panels.layout;
    LastChoices& last = app.panels.last_choices;
    const bool opened = std::exchange(last.opening, app.fight.openings) != app.fight.openings;
    const bool chosen = std::exchange(last.selected, app.view.selected) != app.view.selected && app.view.selected;
    if (opened && app.fight.pinned) {
        show_tab(layout, "compare");
    } else if (chosen && !(opened && app.view.screen.embedded)) {
        show_tab(layout, "inspector");
    }
    if (std::exchange(last.tool, app.view.tool) != app.view.tool && app.view.tool == Tool::Strike) {
        show_tab(layout, "strike");
    }
}

void warn_of_rotation(RotationWatch& watch, const World& world, std::span<const Event> events) {
    const RotationTrouble before = watch.trouble;
    watch_rotation(watch, world, events);
    if (watch.trouble != before && watch.trouble != RotationTrouble::None) {
        notify(described(describe_rotation_trouble, watch, world), Tone::Warning);
    }
}

}  // namespace

void set_up(float scale) { apply_theme(scale); }

bool after_tick(App& app, std::span<const Event> events) {
    // A rehearsal has no history, and no breakpoint stops it.
    if (app.editor.open) {
        return false;
    }
    record_played_tick(app.panels.history, app.fight, world_of(app.fight), events);
    warn_of_rotation(app.panels.history.rotation_watch, world_of(app.fight), events);
    return if_extras([&] { return hits_breakpoint(app, events); });
}

void draw(App& app) {
    const float height = is_narrow() && !app.view.screen.embedded ? 34_px : 25_px;
    ImGui::GetStyle().FramePadding.y = std::floor((height - ImGui::GetFontSize()) * 0.5F);
    if_tools([&app] { editor::update(app); });
    if (!app.editor.open) {
        follow_choices(app);
    }
    answer_requests(app);

    Box area{{0.0F, 0.0F}, ImGui::GetIO().DisplaySize};
    draw_top_bar(app, area.cut_top(control_height() + (app.view.screen.embedded ? 10_px : 16_px)));
    // After the top bar, which may have opened another fight.
    if (!app.editor.open) {
        update_history(app);
        if_extras([&app] { update_comparison(app); });
    }
    if_extras([&app] {
        report::take_link(app);
        update_lab(app);
    });
    if_tools([&app] { update_import(app); });
    if (Box view = draw_layout(app, area); view.height() > 0.0F) {
        if_tools([&] {
            draw_lab_note(app, view);
            if (!app.editor.open) {
                report::draw_note(app, view);
            }
        });
        draw_approximate_mark(app, view);
        if (!app.editor.open) {
            if_extras([&] { draw_arena_status(app, view); });
        }
        app.view.area = rect_of(view);
        if (!app.editor.open) {
            draw_hud(app.fight, view);
        }
        draw_frame_stats(app, view);
    }
}

}  // namespace campwatch::web::panels
