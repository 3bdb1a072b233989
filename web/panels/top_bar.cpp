#include "web/panels/top_bar.hpp"

#include <array>
#include <utility>

#include "core/content/builtin.hpp"
#include "web/downloads.hpp"
#include "web/editor/editor.hpp"
#include "web/panels/layout.hpp"
#include "web/panels/ui/widgets.hpp"
#include "web/panels/ui/words.hpp"

namespace campwatch::web::panels {
namespace {

constexpr auto tool_keys = std::to_array<std::string_view>({"select", "play", "strike"});
constexpr std::array speeds{slowest_speed, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, fastest_speed};

void draw_view_options(PanelLayout& layout, Opener opener) {
    for (const LargeView& view : large_views()) {
        if (view.opener == opener) {
            if (option(view.title)) {
                show_large_view(layout, view.name);
            }
            name_widget(Text("view/", view.name));
            tip(view.tip);
        }
    }
}

void draw_scenario_picker(App& app, float width) {
    PanelLayout& layout = app.panels.layout;
    if (!begin_choice("scenario", name_or_untitled(scenario_of(app.fight)), width, 280_px)) {
        return;
    }
    // Close rows, so that most are in sight without scrolling.
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0.0F, 1_px});
    if (option("Gallery", false, "yours and the built-in ones")) {
        show_large_view(layout, "gallery");
    }
    name_widget("view/gallery");
    if (option("New scenario")) {
        editor::edit_new_scenario(app);
    }
    draw_view_options(layout, Opener::ScenarioMenu);
    if (option("Open a file…")) {
        ask_for_file(app);
    }
    if (option("Paste a link or text…")) {
        ask_for_link(app);
    }
    ImGui::Separator();
    for (const BuiltinScenario& scenario : builtin_scenarios()) {
        if (option(scenario.title, scenario.name == app.fight.built_in)) {
            show_large_view(layout);
            open_built_in(app, scenario.name);
        }
        name_widget(Text("scenario/", scenario.name));
        tip(scenario.description);
    }
    ImGui::PopStyleVar();
    end_menu();
}

void draw_edit_button(App& app, std::string_view words) {
    if (button(
            {.name = "edit", .label = words, .icon = Icon::Pencil, .tip = "Place and move things in this scenario"})) {
        when_downloaded([&app] { return with_tools([&app] { editor::edit_open_scenario(app); }); });
    }
}

void draw_play_button(Fight& fight) {
    if (button({.name = "play",
                .icon = fight.playing ? Icon::Pause : Icon::Play,
                .tip = fight.playing ? "Pause (P)" : "Play (P)",
                .on = !fight.playing,
                .width = 40_px})) {
        fight.playing = !fight.playing;
    }
}

void draw_step_button(App& app, const Button& look, Tick ticks) {
    ImGui::PushButtonRepeat(true);
    if (button(look)) {
        app.fight.playing = false;
        step_by(app, ticks);
    }
    ImGui::PopButtonRepeat();
}

void draw_transport(App& app) {
    if (button({.name = "restart",
                .icon = Icon::Restart,
                .tip = "Restart, keeping the tuning and the team. It can be undone."})) {
        restart(app.fight);
    }
    ImGui::SameLine(0.0F, 2_px);
    draw_step_button(app, {.name = "step_back", .icon = Icon::StepBack, .tip = "Back one tick (,)"}, -1);
    ImGui::SameLine(0.0F, 2_px);
    draw_play_button(app.fight);
    ImGui::SameLine(0.0F, 2_px);
    draw_step_button(app, {.name = "step", .icon = Icon::Step, .tip = "Forward one tick, a sixtieth of a second (.)"},
                     1);
}

void draw_speed(Fight& fight) {
    if (begin_choice("speed", Text(Number{fight.speed, 2}, "×"), 66_px, 90_px)) {
        for (const double speed : speeds) {
            if (option(Text(Number{speed, 2}, "×"), speed == fight.speed)) {
                fight.speed = speed;
            }
        }
        end_menu();
    } else {
        tip("Speed ([ and ])");
    }
}

void draw_tools(View& view, float width) {
    std::size_t tool = std::to_underlying(view.tool);
    if (segments("tool", tool_keys, tool, width)) {
        view.tool = static_cast<Tool>(tool);
    }
    tip("What a click in the view does: select an enemy, attack as the character, or land the hit from the Strike tab "
        "(G).");
}

void draw_view_settings(App& app) {
    constexpr auto follow_keys = std::to_array<std::string_view>({"nobody", "party", "selection"});
    heading("Camera follows");
    std::size_t follow = std::to_underlying(app.view.camera.follow);
    if (segments("follow", follow_keys, follow)) {
        app.view.camera.follow = static_cast<Follow>(follow);
    }
    toggle("top_view", "Top view (V)", app.view.camera.top_view);
    if (option("Frame the fight", false, "C")) {
        frame_fight(app);
    }
    toggle("keep_in_frame", "Zoom to keep the fight in frame", app.view.camera.fits_fight);
    toggle("reduced_motion", "Reduced motion", app.view.reduced_motion);
    heading("Show");
    Overlays& overlays = app.view.overlays;
    toggle("show/capsules", "Capsules, tinted by state", overlays.capsules);
    toggle("show/hitboxes", "Hitboxes", overlays.hitboxes);
    toggle("show/ranges", "Senses, attack and leash ranges", overlays.ranges);
    toggle("show/patrols", "Patrol routes and paths", overlays.patrols);
    toggle("show/hit_shapes", "Hit shapes", overlays.hit_shapes);
    toggle("show/labels", "Health bars, states and auras", overlays.labels);
    toggle("show/numbers", "Damage numbers", overlays.numbers);
    toggle("show/scenery", "Scenery", overlays.scenery);
    toggle("show/ghosts", "Ghosts of the pinned run", overlays.ghosts);
    toggle("show/stats", "Frame statistics", app.panels.layout.shows_frame_stats);
}

void draw_share_button(Box& box) {
    const Button share{.name = "share",
                       .label = "Share",
                       .icon = Icon::Share,
                       .tip = "A link that replays exactly this fight, slider moves included; or a picture or a video",
                       .look = Look::Primary};
    ImGui::SetCursorScreenPos(box.cut_right(width_of(share)).min);
    if (button(share)) {
        show_share_box();
    }
    box.cut_right(6_px);
}

void draw_wordmark(Box& box, bool with_name) {
    paint_icon(box.cut_left(20_px).centre(), Icon::Flame, palette::accent, 1.2F);
    box.cut_left(6_px);
    if (with_name) {
        box.cut_left(paint_text(box, "Campwatch", {.font = Font::Title}) + 14_px);
    }
}

void draw_wide_bar(App& app, Box box) {
    const bool roomy = box.width() > 1180_px;
    draw_wordmark(box, box.width() > 1000_px);
    draw_share_button(box);
    for (std::size_t index = large_views().size(); index-- > 0;) {
        const LargeView& view = large_views()[index];
        const Text name("view/", view.name);
        const Button opener{.name = name,
                            .label = roomy && view.icon != Icon::Help ? view.title : "",
                            .icon = view.icon,
                            .tip = view.tip,
                            .look = Look::Quiet,
                            .on = is_large_view_open(app.panels.layout, view.name)};
        if (view.opener == Opener::TopBar) {
            ImGui::SetCursorScreenPos(box.cut_right(width_of(opener) + 2_px).min);
            if (button(opener)) {
                toggle_large_view(app.panels.layout, view.name);
            }
        }
    }
    const Button settings{.name = "view_menu",
                          .label = roomy ? "View" : "",
                          .icon = Icon::Eye,
                          .tip = "The camera, and what is drawn",
                          .look = Look::Quiet};
    ImGui::SetCursorScreenPos(box.cut_right(width_of(settings) + 2_px).min);
    if (begin_menu(settings, 250_px)) {
        draw_view_settings(app);
        end_menu();
    }
    ImGui::SetCursorScreenPos(box.min);
    draw_scenario_picker(app, std::clamp(box.width() - 470_px, 110_px, 260_px));
    ImGui::SameLine(0.0F, 2_px);
    draw_edit_button(app, "Edit");
    ImGui::SameLine(0.0F, 16_px);
    draw_transport(app);
    ImGui::SameLine();
    draw_speed(app.fight);
    ImGui::SameLine(0.0F, 16_px);
    draw_tools(app.view, 170_px);
}

void draw_compact_bar(App& app, Box box) {
    const bool fits_transport = box.width() > 560_px;
    draw_wordmark(box, box.width() > 700_px);
    draw_share_button(box);
    const Button menu{.name = "menu", .icon = Icon::Menu};
    ImGui::SetCursorScreenPos(box.cut_right(width_of(menu)).min);
    if (begin_menu(menu, 270_px)) {
        if (!fits_transport) {
            draw_transport(app);
            ImGui::SameLine();
        }
        draw_speed(app.fight);
        draw_tools(app.view, room());
        draw_view_options(app.panels.layout, Opener::TopBar);
        ImGui::Separator();
        draw_view_settings(app);
        end_menu();
    }
    ImGui::SetCursorScreenPos(box.min);
    fits_transport ? draw_transport(app) : draw_play_button(app.fight);
    ImGui::SameLine();
    box.min.x = ImGui::GetCursorScreenPos().x;
    box.cut_right(6_px);
    if (app.view.screen.embedded) {
        paint_text(box, scenario_of(app.fight).name, {.colour = palette::muted});
    } else {
        draw_scenario_picker(app, std::min(box.width() - control_height() - 4_px, 260_px));
        ImGui::SameLine(0.0F, 2_px);
        draw_edit_button(app, "");
    }
}

}  // namespace

void draw_top_bar(App& app, Box box) {
    begin_pane("top", box, shade::bar);
    paint_box(Box(box).cut_bottom(1_px), shade::line, 0.0F);
    const Box row = box.inset(10_px, std::floor((box.height() - control_height()) * 0.5F));
    if (app.editor.open) {
        if_tools([&] { editor::draw_bar(app, row); });
    } else {
        is_narrow() || app.view.screen.embedded ? draw_compact_bar(app, row) : draw_wide_bar(app, row);
    }
    ImGui::End();
}

void draw_frame_stats(App& app, Box view) {
    const World& world = world_of(app.fight);
    if (!app.panels.layout.shows_frame_stats) {
        return;
    }
    constexpr int lines = 7;
    const float height = (lines * ImGui::GetTextLineHeightWithSpacing()) + 12_px;
    // Clear of the party, which lies along the bottom of a small view.
    const Box box = view.inset(10_px, 58_px).cut_left(190_px).cut_bottom(height);
    begin_pane("stats", box, faded(palette::ink, 0.85F), ImGuiWindowFlags_NoInputs);
    name_widget("stats", box);
    ImGui::SetCursorPos({10_px, 8_px});
    ImGui::BeginChild("lines", box.inset(10_px, 4_px).size(), 0,
                      ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar);
    const FrameStats& stats = app.stats;
    fact("Tick", Text(Fixed{stats.tick_ms, 3}, " ms"), stats.slowed ? palette::warning : palette::text);
    fact("Frame", Text(Fixed{stats.frame_ms, 2}, " ms"));
    fact("Frames a second", Text(Number{stats.frames_per_second}));
    fact("Draw calls", Text(stats.draw_calls));
    fact("Enemies in reach", Text(enemy_count(world.enemies)));
    fact("Bodies drawn", Text(stats.bodies_drawn));
    fact("Memory", Text(stats.memory_bytes / limits::mebibyte, " MiB"));
    ImGui::EndChild();
    ImGui::End();
}

}  // namespace campwatch::web::panels
