#include "web/page.hpp"

#include <emscripten/heap.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "web/allocations.hpp"
#include "web/editor/editor.hpp"
#include "web/fonts.hpp"
#include "web/panels/panels.hpp"
#include "web/session.hpp"
#include "web/shell.hpp"

namespace campwatch::web {
namespace {

constexpr double catch_up_budget_ms = 10.0;
// Long enough for a tooltip to appear.
constexpr double hover_ms = 700.0;

std::optional<Vec2> followed_place(const Stage& stage) {
    const App& app = stage.app;
    if (app.camera.follow == Follow::Selection && app.selected) {
        const std::optional<Row> row = find_row(stage.world.enemies, app.selected);
        return row ? enemy_pose(stage, *row).position : place_of(stage.world, app.selected);
    }
    const bool follows_party = app.camera.follow != Follow::Nobody && stage.world.party;
    return follows_party ? std::optional(party_pose(stage).position) : std::nullopt;
}

void move_camera(Page& page, float seconds) {
    App& app = page.app;
    if (const std::optional<Vec2> place = followed_place({app, world_of(app), page.poses, page.picture})) {
        // Slowly, so that the picture does not lurch as enemies come and go. A pause holds it.
        const double share = app.playing ? 1.0 - std::exp(-1.5 * seconds) : 0.0;
        app.camera.lead += (lead_toward_fight(app) - app.camera.lead) * share;
        app.camera.wanted.focus = *place + (app.camera.follow == Follow::Party ? app.camera.lead : Vec2(0.0, 0.0));
    }
    const bool turning = look_with_pad(app, page.controls, std::min(seconds, 0.1F));
    if (ease_camera(app.camera, seconds) || turning) {
        wake(page);
    }
    app.lens = lens_of(app.camera.shown, app.view, app.screen.size);
}

void stage_strike_preview(const Page& page, const Stage& stage, glm::vec2 pixel) {
    if (const std::optional<command::Strike> strike = strike_at(page, pixel)) {
        const Colour colour = colour_of(strike->element);
        const Shape shape = strike->shape.kind == ShapeKind::Single ? circle(0.9) : strike->shape;
        draw_area(stage, {shape, strike->origin, bearing(static_cast<float>(strike->degrees) / 360.0F)},
                  {.fill = faded(colour, 0.22F), .line = colour, .width = 2.5F});
        draw_area(stage, {circle(0.08), strike->origin}, {.fill = colour});
    }
}

void compose_view(Page& page) {
    App& app = page.app;
    Picture& picture = page.picture;
    clear(picture.scene);
    picture.figures.clear();
    picture.captions.clear();
    picture.foremost.clear();
    const Stage stage{app, world_of(app), page.poses, picture};
    picture.scene.seconds = seconds_since(stage, 0);
    stage_landscape(stage, page.landscape);
    stage_party(stage);
    stage_puzzles(stage);
    stage_loot(stage);
    stage_enemies(stage);
    stage_effects(stage);
    if (app.pinned && app.overlays.ghosts && app.pinned->tick() == app.timeline.tick()) {
        stage_ghosts(stage, app.pinned->world());
    }
    if (const std::optional<glm::vec2> pixel = pixel_in_view(page)) {
        app.hovered = entity_at(page, *pixel);
        if (app.tool == Tool::Strike) {
            stage_strike_preview(page, stage, *pixel);
        }
    }
    choose_foremost(stage);
    stage_ranges(stage);
    draw_labels(stage, page.labels);
    if (editor::is_open()) {
        editor::paint_handles(
            app, pixel_in_view(page).transform([&](glm::vec2 pixel) { return editor::Spot{pixel, app.hovered}; }));
    }
}

std::string_view view_cursor(const Page& page) {
    const std::optional<glm::vec2> pixel = pixel_in_view(page);
    if (!pixel) {
        return page.pointer.gesture == Gesture::None ? "default" : "grabbing";
    }
    if (editor::is_open()) {
        return editor::cursor();
    }
    if (page.app.tool != Tool::Select) {
        return "crosshair";
    }
    return page.app.hovered || number_at(page.labels, *pixel) != nullptr ? "pointer" : "default";
}

void begin_panels(Page& page) {
    const Screen& screen = page.app.screen;
    if (refresh_fonts(screen.scale)) {
        panels::set_up(screen.scale);
        page.atlas_is_new = true;
    }
    const double now = shell::milliseconds();
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {screen.size.x, screen.size.y};
    io.DeltaTime = std::clamp(static_cast<float>(now - std::exchange(page.panels_ran_at, now)) / 1000.0F, 1e-5F, 1.0F);
    ImGui::NewFrame();
}

void update_panels(Page& page) {
    App& app = page.app;
    const bool was_held = app.held || page.reported.typing;
    app.held = app.animating = false;
    panels::draw(app);
    app.requests = {};
    if (!was_held && (app.held || ImGui::GetIO().WantTextInput)) {
        release_all(app, page.controls);
    }
}

void end_panels(Page& page) {
    report_status(page.app, page.reported, view_cursor(page));
    ImGui::Render();
}

void compose(Page& page, float seconds) {
    // The panels come first, since they may move the view or change the fight. One that lights a body up does so anew.
    if (!pixel_in_view(page)) {
        page.app.hovered = {};
    }
    update_panels(page);
    move_camera(page, seconds);
    compose_view(page);
    end_panels(page);
}

}  // namespace

void start_panels(Page& page) {
    ImGui::SetAllocatorFunctions([](std::size_t size, void* /*unused*/) { return operator new(size); },
                                 [](void* block, void* /*unused*/) { operator delete(block); });
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigInputTrickleEventQueue = false;
    io.ConfigInputTextCursorBlink = false;
    io.SetClipboardTextFn = [](void* /*unused*/, const char* text) { shell::copy_text(text); };
    reserve(page.picture.scene);
    page.app.view = {.width = page.app.screen.size.x, .height = page.app.screen.size.y};
}

Result<void> start_graphics(Page& page) {
    return make_renderer().transform([&](const Renderer& renderer) {
        page.renderer = renderer;
        page.atlas_is_new = true;
    });
}

void wake(Page& page) {
    page.frames_owed = 2;
    if (ImGui::GetIO().WantCaptureMouse) {
        page.awake_until = shell::milliseconds() + hover_ms;
    }
}

void run_panels(Page& page) {
    begin_panels(page);
    update_panels(page);
    end_panels(page);
}

void lay_out(Page& page, float seconds) {
    begin_panels(page);
    compose(page, seconds);
}

bool draw_frame(Page& page, double seconds) {
    App& app = page.app;
    --page.frames_owed;
    if (app.timeline.seeking() || app.recent_is_stale) {
        catch_up(app, shell::milliseconds() + catch_up_budget_ms);
    }
    const auto is_running = [&] { return app.playing && !app.held && !page.dialog_open && page.renderer; };
    if (is_running() && !app.timeline.seeking()) {
        play_for(page, seconds);
    } else {
        page.poses.blend = 1.0F;
        page.pacing = {.owed_ticks = 1.0};
        app.stats.slowed = false;
    }
    const bool caught_up = catch_up(app, shell::milliseconds() + catch_up_budget_ms);

    const double started = shell::milliseconds();
    const std::uint32_t allocations_before = allocations_so_far();
    begin_panels(page);
    const bool new_atlas = page.renderer && std::exchange(page.atlas_is_new, false);
    if (new_atlas) {
        upload_atlas(*page.renderer);
    }
    compose(page, static_cast<float>(std::max(seconds, tick_seconds)));
    const Scene& scene = page.picture.scene;
    FrameStats& stats = app.stats;
    if (page.renderer) {
        stats.scene_draw_calls = draw_scene(*page.renderer, scene, app.lens);
        stats.draw_calls = stats.scene_draw_calls + draw_panels(*page.renderer, *ImGui::GetDrawData());
    }
    stats.allocations = allocations_so_far() - allocations_before;
    stats.bodies_drawn = static_cast<std::uint32_t>(page.picture.figures.size());
    stats.memory_bytes = emscripten_get_heap_size();
    ++stats.frames;
    // Drawing the glyphs takes as long as a hundred frames, and would stay in the average for as many.
    if (!new_atlas) {
        smooth(stats.frame_ms, shell::milliseconds() - started);
    }

    return is_running() || !caught_up || app.timeline.seeking() || app.animating || page.frames_owed > 0 ||
           shell::milliseconds() < page.awake_until;
}

}  // namespace campwatch::web
