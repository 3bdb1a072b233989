#include <array>

#include "web/app.hpp"
#include "web/downloads.hpp"
#include "web/editor/editor.hpp"
#include "web/panels/abyss/abyss.hpp"
#include "web/panels/import/import.hpp"
#include "web/panels/inspect/inspect.hpp"
#include "web/panels/lab/lab.hpp"
#include "web/panels/layout.hpp"
#include "web/panels/party/party.hpp"
#include "web/panels/report/report.hpp"
#include "web/panels/rewind/rewind.hpp"
#include "web/panels/tools/tools.hpp"

namespace campwatch::web::panels {
namespace {

// A tab whose code is among the extras. It is empty until they have come.
template <void (*Draw)(App&)>
void extra(App& app) {
    if (!with_extras([&app] { Draw(app); })) {
        await_module(app.panels.layout, Module::Extras);
    }
}

// The layout waits for the tools before it draws a large view.
template <void (*Draw)(App&)>
void tool(App& app) {
    if_tools([&app] { Draw(app); });
}

bool has_party(const App& app) { return world_of(app.fight).party.has_value(); }

constexpr auto tab_table = std::to_array<Tab>({
    {"inspector", "Inspector", Dock::Right, draw_inspector, nullptr, nullptr, "The selected enemy or puzzle, live."},
    {"tuning", "Tuning", Dock::LowerRight, draw_tuning, draw_tuning_mode, nullptr, "Every constant in the rules."},
    {"camps", "Camps", Dock::Left, draw_camps, nullptr, nullptr, "Every camp and enemy in the scenario."},
    {"tracks", "Tracks", Dock::Bottom, draw_tracks, draw_track_controls, nullptr, "The fight, laid out in time."},
    {"log", "Log", Dock::Bottom, extra<draw_log>, extra<draw_log_filters>, nullptr,
     "Everything that happened, and why."},
    {"strike", "Strike", Dock::Left, extra<draw_strike_form>, nullptr, nullptr, "Design a hit, and land it anywhere."},
    {"party", "Party", Dock::Left, extra<draw_party>, nullptr, has_party, "Who plays the party, and its stats."},
    {"world", "World", Dock::Left, extra<draw_world>, nullptr, nullptr,
     "World Level, the clock, respawns and the bag."},
    {"hit", "Hit", Dock::Right, extra<draw_hit>, nullptr, nullptr, "The sum behind one damage number."},
    {"summary", "Summary", Dock::Right, extra<draw_summary>, nullptr, nullptr,
     "Damage, aura uptime and staggers so far."},
    {"compare", "Compare", Dock::Right, extra<draw_comparison>, nullptr, nullptr,
     "This run against one that you pinned."},
    {"breakpoints", "Breakpoints", Dock::Bottom, extra<draw_breakpoints>, extra<draw_breakpoint_controls>, nullptr,
     "Pause when something happens."},
});

constexpr auto large_view_table = std::to_array<LargeView>({
    {"lab", "Lab", Icon::Chart, tool<draw_lab>, Opener::TopBar, true, "Measure many fights: sweep, solve and rank"},
    {"abyss", "The Spiral Abyss", Icon::Flag, tool<draw_abyss>, Opener::ScenarioMenu, true,
     "Pick a chamber, and bring one team or two"},
    {"import", "Import a team", Icon::Person, tool<draw_import>, Opener::ScenarioMenu, true,
     "From a gcsim config or a GOOD account export"},
    {report::view_name, report::view_title, Icon::Chart, tool<report::draw_view>, Opener::ScenarioMenu, true,
     report::view_purpose},
    {"party", "Party Setup", Icon::Person, tool<draw_party_setup>, Opener::TopBar, true, "Teams, builds and gear (L)"},
    {"map", "Map", Icon::Map, tool<draw_map>, Opener::TopBar, true, "See the whole world, and teleport (M)"},
    {"gallery", "Gallery", Icon::None, tool<editor::draw_gallery>, Opener::None, true, ""},
    {"help", "Help", Icon::Help, tool<draw_help>, Opener::TopBar, true, "Controls, and what to try (H)"},
});

}  // namespace

std::span<const Tab> tabs() { return tab_table; }
std::span<const LargeView> large_views() { return large_view_table; }

}  // namespace campwatch::web::panels
