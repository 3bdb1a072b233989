#include "web/page.hpp"

#include <emscripten/heap.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "web/allocations.hpp"
#include "web/downloads.hpp"
#include "web/editor/editor.hpp"
#include "web/fonts.hpp"
#include "web/pad_focus.hpp"
#include "web/panels/panels.hpp"
#include "web/session.hpp"
#include "web/shell.hpp"

namespace campwatch::web {
namespace {

constexpr double catch_up_budget_ms = 10.0;
// Long enough for a tooltip to appear.
constexpr double hover_ms = 700.0;

std::optional<Vec2> followed_place(const SceneBuilder& builder) {
    const View& view = builder.view;
    if (view.camera.follow == Follow::Selection && view.selected) {
        const std::optional<Row> row = find_row(builder.world.enemies, view.selected);
        return row ? enemy_pose(builder, *row).position : place_of(builder.world, view.selected);
    }
    const bool follows_party = view.camera.follow != Follow::Nobody && builder.world.party;
    return follows_party ? std::optional(party_pose(builder).position) : std::nullopt;
}

void move_camera(Page& page, float seconds) {
    App& app = page.app;
    follow_fight(app.view, {app.fight, app.view, page.poses, page.frame}, seconds);
    if (app.view.reduced_motion) {
        settle_camera(app.view.camera);
    }
    const bool turning = look_with_pad(app.view, page.controls, std::min(seconds, 0.1F));
    if (ease_camera(app.view.camera, seconds) || turning) {
        wake(page);
    }
    app.view.lens = lens_of(app.view.camera.shown, app.view.area, app.view.screen.size);
}

void draw_strike_preview(const Page& page, const SceneBuilder& builder, glm::vec2 pixel) {
    if (const std::optional<command::Strike> strike = strike_at(page, pixel)) {
        const Colour colour = colour_of(strike->element);
        const Shape shape = strike->shape.kind == ShapeKind::Single ? circle(0.9) : strike->shape;
        draw_area(builder, {shape, strike->origin, bearing(static_cast<float>(strike->degrees) / 360.0F)},
                  {.fill = faded(colour, 0.22F), .line = colour, .width = 2.5F});
        draw_area(builder, {circle(0.08), strike->origin}, {.fill = colour});
    }
}

void compose_view(Page& page) {
    App& app = page.app;
    // A camp's fire and an enemy's senses would only be in the way of a rehearsal.
    const Overlays chosen = app.view.overlays;
    if (app.editor.open && app.editor.moves.kind) {
        app.view.overlays.scenery = app.view.overlays.ranges = false;
    }
    const SceneBuilder builder{app.fight, app.view, page.poses, page.frame};
    compose_world(page, builder);
    if (const std::optional<glm::vec2> pixel = pixel_in_view(page)) {
        app.view.hovered = entity_at(page, *pixel);
        if (app.view.tool == Tool::Strike) {
            draw_strike_preview(page, builder, *pixel);
        }
    }
    compose_labels(page, builder);
    app.view.overlays = chosen;
    if (page.app.editor.open) {
        const auto hit_at = [&app](glm::vec2 pixel) { return editor::PointerHit{pixel, app.view.hovered}; };
        if_tools([&] { editor::paint_handles(app, pixel_in_view(page).transform(hit_at)); });
    }
}

std::string_view view_cursor(const Page& page) {
    const std::optional<glm::vec2> pixel = pixel_in_view(page);
    if (!pixel) {
        return page.pointer.gesture == Gesture::None ? "default" : "grabbing";
    }
    if (page.app.editor.open) {
        return page.app.editor.handles.cursor;
    }
    if (page.app.view.tool != Tool::Select) {
        return "crosshair";
    }
    return page.app.view.hovered || number_at(page.labels, *pixel) != nullptr ? "pointer" : "default";
}

void update_panels(Page& page) {
    App& app = page.app;
    const bool was_held = app.panels.holds_world || page.shell_status.typing;
    app.panels.holds_world = app.panels.animating = false;
    panels::draw(app);
    app.panels.requests = {};
    panels::finish_fields();
    if (!app.panels.holds_world) {
        page.widgets.pad.in_use = false;
        page.widgets.pad.focus.clear();
    }
    if (!was_held && (app.panels.holds_world || panels::is_typing())) {
        release_all(app, page.controls);
    }
}

void end_panels(Page& page) {
    report_status(page.app, page.shell_status, view_cursor(page));
    ImGui::Render();
}

void compose(Page& page, float seconds) {
    // The panels come first, since they may move the view or change the fight. One that highlights a body sets
    // `hovered` again.
    if (!pixel_in_view(page)) {
        page.app.view.hovered = {};
    }
    update_panels(page);
    move_camera(page, seconds);
    compose_view(page);
    end_panels(page);
}

}  // namespace

void begin_panels(Page& page, const Screen& screen) {
    if (refresh_fonts(page.fonts, screen.scale)) {
        panels::set_up(screen.scale);
        page.atlas_is_new = true;
        reset_lettering(page.lettering, page.fonts);
    } else if (page.lettering.full) {
        reset_lettering(page.lettering, page.fonts);
    }
    if (page.widgets.portraits.full) {
        empty_portraits(page.widgets.portraits);
    }
    const double now = shell::milliseconds();
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {screen.size.x, screen.size.y};
    io.DeltaTime = std::clamp(static_cast<float>(now - std::exchange(page.panels_ran_at, now)) / 1000.0F, 1e-5F, 1.0F);
    ImGui::NewFrame();
}

bool upload_new_atlas(Page& page) {
    const bool is_new = page.renderer && std::exchange(page.atlas_is_new, false);
    if (is_new) {
        upload_atlas(*page.renderer, page.lettering);
    }
    return is_new;
}

void follow_fight(View& view, const SceneBuilder& builder, float seconds) {
    const std::optional<Vec2> place = followed_place(builder);
    if (!place) {
        return;
    }
    Camera& camera = view.camera;
    // Slowly, so that the picture does not lurch as enemies come and go. A pause holds it.
    const bool drifts = builder.fight.playing && !view.reduced_motion;
    const double share = drifts ? 1.0 - std::exp(-1.5F * seconds) : 0.0;
    camera.lead += (lead_toward_fight(builder.fight, view) - camera.lead) * share;
    camera.wanted.focus = *place + (camera.follow == Follow::Party ? camera.lead : Vec2(0.0, 0.0));
    if (drifts && camera.fits_fight && camera.follow == Follow::Party) {
        // Out before anything is lost from view, and back in at leisure.
        const float gap = distance_for_fight(builder.fight, view) - camera.wanted.distance;
        camera.wanted.distance += gap * (1.0F - std::exp((gap > 0.0F ? -2.0F : -0.3F) * seconds));
    }
}

void compose_world(Page& page, const SceneBuilder& builder) {
    FrameData& frame = builder.frame;
    clear(frame.scene);
    frame.figures.clear();
    frame.captions.clear();
    frame.labelled.clear();
    frame.scene.seconds = builder.view.reduced_motion ? 0.0F : seconds_since(builder, 0);
    cast_bodies(builder);
    draw_landscape(builder, page.landscape);
    draw_obstacles(builder, page.obstacles);
    if_extras([&builder] { draw_encounter(builder); });
    draw_party(builder);
    if_extras([&builder] { draw_puzzles(builder); });
    draw_loot(builder);
    draw_enemies(builder);
    draw_effects(builder);
    draw_threats(builder);
    draw_wayfinding(builder, page.obstacles);
    const std::optional<Timeline>& pinned = builder.fight.pinned;
    if (pinned && builder.view.overlays.ghosts && pinned->tick() == builder.world.tick) {
        if_extras([&] { draw_ghosts(builder, pinned->world()); });
    }
}

void compose_labels(Page& page, const SceneBuilder& builder) {
    choose_labelled(builder);
    draw_ranges(builder);
    draw_labels(builder, page.labels);
}

void submit_frame(Page& page, const Lens& lens) {
    if (page.renderer) {
        FrameStats& stats = page.app.stats;
        upload_lettering(*page.renderer, page.lettering);
        upload_portraits(*page.renderer, page.widgets.portraits);
        stats.scene_draw_calls = draw_scene(*page.renderer, page.frame.scene, lens);
        stats.draw_calls = stats.scene_draw_calls + draw_panels(*page.renderer, *ImGui::GetDrawData());
    }
}

void start_panels(Page& page) {
    ImGui::SetAllocatorFunctions([](std::size_t size, void* /*unused*/) { return operator new(size); },
                                 [](void* block, void* /*unused*/) { operator delete(block); });
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.UserData = &page.widgets;
    io.Fonts->UserData = &page.lettering;
    io.IniFilename = nullptr;
    io.ConfigInputTrickleEventQueue = false;
    reserve(page.frame.scene);
    page.app.view.area = {.width = page.app.view.screen.size.x, .height = page.app.view.screen.size.y};
}

Result<void> start_graphics(Page& page) {
    return make_renderer().transform([&](const Renderer& renderer) {
        page.renderer = renderer;
        page.widgets.portraits.first_new_row = 0;
        page.fonts = {.largest_texture = renderer.largest_texture};
    });
}

Result<void> load_bodies(Page& page, const std::string& text) {
    return bodies::read_library(text).transform([&](bodies::Library library) {
        page.app.view.bodies = page.widgets.portraits.library =
            std::make_shared<const bodies::Library>(std::move(library));
        page.frame.casting = {};
        empty_portraits(page.widgets.portraits);
    });
}

void wake(Page& page) {
    page.frames_owed = 2;
    if (ImGui::GetIO().WantCaptureMouse) {
        page.awake_until = shell::milliseconds() + hover_ms;
    }
}

void run_panels(Page& page) {
    begin_panels(page, page.app.view.screen);
    update_panels(page);
    end_panels(page);
}

void lay_out(Page& page, float seconds) {
    begin_panels(page, page.app.view.screen);
    compose(page, seconds);
}

bool draw_frame(Page& page, double seconds) {
    App& app = page.app;
    if (repeat_pad(page)) {
        wake(page);
    }
    --page.frames_owed;
    if (app.fight.timeline.seeking() || app.fight.recent_is_stale) {
        catch_up(app.fight, shell::milliseconds() + catch_up_budget_ms);
    }
    const auto is_running = [&] {
        return app.fight.playing && !app.panels.holds_world && !page.dialog_open && page.renderer;
    };
    if (is_running() && !app.fight.timeline.seeking()) {
        play_for(page, seconds);
    } else {
        page.poses.blend = 1.0F;
        page.pacing = {.owed_ticks = 1.0};
        app.stats.slowed = false;
    }
    const bool caught_up = catch_up(app.fight, shell::milliseconds() + catch_up_budget_ms);

    const double started = shell::milliseconds();
    const std::uint32_t allocations_before = allocation_count();
    begin_panels(page, app.view.screen);
    const bool new_atlas = upload_new_atlas(page);
    compose(page, static_cast<float>(std::max(seconds, tick_seconds)));
    submit_frame(page, app.view.lens);
    FrameStats& stats = app.stats;
    stats.allocations = allocation_count() - allocations_before;
    stats.bodies_drawn = static_cast<std::uint32_t>(page.frame.figures.size());
    stats.memory_bytes = emscripten_get_heap_size();
    ++stats.frames;
    // Drawing the glyphs takes as long as a hundred frames, and would stay in the average for as many.
    if (!new_atlas) {
        smooth(stats.frame_ms, shell::milliseconds() - started);
    }

    return is_running() || !caught_up || app.fight.timeline.seeking() || app.panels.animating || page.frames_owed > 0 ||
           page.widgets.portraits.full || shell::milliseconds() < page.awake_until;
}

}  // namespace campwatch::web
