#include <emscripten.h>
#include <emscripten/html5_webgl.h>
#include <imgui.h>

#include <limits>
#include <memory>

#include "core/calls/inquiry.hpp"
#include "core/content/builtin.hpp"
#include "core/content/scenario_file.hpp"
#include "core/reports/describe.hpp"
#include "core/reports/state_json.hpp"
#include "core/saves/replay_file.hpp"
#include "web/allocations.hpp"
#include "web/bridge.hpp"
#include "web/downloads.hpp"
#include "web/editor/editor.hpp"
#include "web/kept_fights.hpp"
#include "web/keyboard.hpp"
#include "web/move_editor/move_editor.hpp"
#include "web/pad_focus.hpp"
#include "web/page.hpp"
#include "web/panels/panels.hpp"
#include "web/saves.hpp"
#include "web/session.hpp"
#include "web/updating.hpp"
#include "web/window_api.hpp"

// What the shell calls, through shell/engine.js. A function that returns text gives JSON: {"value"} or {"error"}.
namespace campwatch::web {
namespace {

constexpr std::string_view first_scenario = "windrise";
// The opening fight starts at its first blow, or this far in if there is none.
constexpr Tick longest_prelude = 15 * ticks_per_second;
constexpr double no_deadline = std::numeric_limits<double>::infinity();

// The program's only mutable global: the exported functions have no other way to their state.
struct Root {
    std::unique_ptr<Page> page;  // none in a worker
    std::string reply;
    Callbacks callbacks;
    std::optional<Downloads> downloads;
    std::uint32_t allocations = 0;
    ListenedTypes listened;
};

constinit Root root;

// For a call that may change what is shown. Each starts a new undo step, unless a control is being dragged.
Page& touched() {
    if (!ImGui::IsAnyItemActive() || !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        root.page->app.fight.timeline.end_edit();
    }
    wake(*root.page);
    return *root.page;
}

App& settled() {
    catch_up(root.page->app.fight, no_deadline);
    return root.page->app;
}

Replay shared_replay(Tick open_at) {
    const App& app = settled();
    if (panels::move_editor::is_open(app)) {
        return {.recording = {.start = start_of(app.editor.draft.scenario)}};
    }
    Replay replay = replay_of(app.fight, app.view, open_at);
    // A draft stands still only because it is being edited.
    replay.paused = replay.paused && !app.editor.open;
    return replay;
}

// Valid until the next reply.
const char* reply(Result<Json> result) {
    root.reply = json_text(reply_json(std::move(result)));
    return root.reply.c_str();
}

const char* done(const Result<void>& result) {
    return reply(result.transform([] { return Json(); }));
}

// For a call into the tools, which is tried again once they and the files that it reads have arrived.
const char* reply_from_tools(const auto& work) {
    Result<Json> result;
    const Result<void> ready = with_tools([&] { return without_misses([&] { result = work(); }); });
    return ready ? reply(std::move(result)) : done(ready);
}

void open_in_mid_fight(App& app) {
    Tick first_blow = 0;
    app.fight.timeline.replay(0, longest_prelude, [&](const World& world, std::span<const Event> events) {
        first_blow = world.tick;
        for (const Event& event : events) {
            if (const auto* hit = std::get_if<event::Damaged>(&event.body);
                hit && hit->target.type == EntityType::Enemy) {
                app.view.selected = hit->target;
            }
        }
        return !app.view.selected;
    });
    seek_to(app.fight, first_blow);
    catch_up(app.fight, no_deadline);
    frame_fight(app);
    settle_camera(app.view.camera);
}

Modifiers modifiers_of(unsigned bits) {
    const Modifiers modifiers{.command = (bits & 1U) != 0, .shift = (bits & 2U) != 0, .alt = (bits & 4U) != 0};
    set_modifiers(modifiers);
    return modifiers;
}

// [x, y, width, height] for each, in CSS pixels.
Json rects_json(std::span<const Rect> rects, float scale) {
    return json_array(rects, [scale](const Rect& rect) {
        return json_array(std::array{rect.x / scale, rect.y / scale, rect.width / scale, rect.height / scale});
    });
}

Json stats_json(const Page& page) {
    const App& app = page.app;
    const FrameStats& stats = app.stats;
    const Orbit& orbit = app.view.camera.wanted;
    std::string selected;
    if (app.view.selected) {
        describe_key(selected, world_of(app.fight), app.view.selected);
    }
    return Json::object({
        {"tick", app.fight.timeline.seek_goal()},
        {"length", app.fight.timeline.length()},
        {"playing", app.fight.playing},
        {"speed", app.fight.speed},
        {"achieved_speed", stats.achieved_speed},
        {"slowed", stats.slowed},
        {"tick_ms", stats.tick_ms},
        {"frame_ms", stats.frame_ms},
        {"frame_allocations", stats.allocations},
        {"frames", stats.frames},
        {"frames_per_second", stats.frames_per_second},
        {"draw_calls", stats.draw_calls},
        {"scene_draw_calls", stats.scene_draw_calls},
        {"enemies", enemy_count(world_of(app.fight).enemies)},
        {"bodies_drawn", stats.bodies_drawn},
        {"parts_drawn", part_count(page.frame.scene)},
        {"labels", rects_json(page.labels.taken, app.view.screen.scale)},
        {"kept_clear", rects_json(page.labels.kept_clear, app.view.screen.scale)},
        {"memory_bytes", stats.memory_bytes},
        {"history_bytes", app.fight.timeline.memory_used()},
        {"commands", app.fight.timeline.recording().commands.size()},
        {"selected", app.view.selected ? Json(selected) : Json()},
        {"camera",
         Json::object(
             {{"focus", orbit.focus}, {"yaw", orbit.yaw}, {"pitch", orbit.pitch}, {"distance", orbit.distance}})},
    });
}

}  // namespace

Callbacks& shell_callbacks() { return root.callbacks; }
Downloads& downloads() { return root.downloads ? *root.downloads : root.downloads.emplace(); }
ListenedTypes& listened_types() { return root.listened; }
std::uint32_t& allocation_count() { return root.allocations; }

extern "C" {

// The page's life.

EMSCRIPTEN_KEEPALIVE const char* page_start(float width, float height, float scale, bool embedded, bool touch) {
    root.page = std::make_unique<Page>(App{
        .fight = {.timeline = Timeline({.start = start_of(read_scenario(R"({"camps": []})").value())})},
        .view = {.screen = {.size = {width, height}, .scale = scale, .touch = touch, .embedded = embedded}},
    });
    start_panels(*root.page);
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.alpha = false;
    attributes.stencil = true;
    attributes.enableExtensionsByDefault = false;
    const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context("#view", &attributes);
    if (context == 0) {
        return done(failure("",
                            "This browser gave no WebGL2 context. It may be switched off, or blocked for this "
                            "graphics driver; try turning hardware acceleration on."));
    }
    emscripten_webgl_make_context_current(context);
    return done(start_graphics(*root.page).and_then([] { return load_bodies(*root.page, first_bodies()); }));
}

// The fight, draft or saved world that was left open, if `resume` allows it, or else the first scenario.
EMSCRIPTEN_KEEPALIVE const char* page_open_first(bool resume) {
    App& app = touched().app;
    for (const auto resume_from : {resume_kept_fight, editor::resume_draft, resume_saved_world}) {
        bool resumed = false;
        if (const Result<void> tried = without_misses([&] { resumed = resume && resume_from(app); });
            resumed || !tried) {
            return done(resumed ? Result<void>{} : tried);
        }
    }
    return done(builtin_scenario(first_scenario).transform([&app](const Shared<Scenario>& scenario) {
        open_start(app, start_of(scenario));
        open_in_mid_fight(app);
    }));
}

EMSCRIPTEN_KEEPALIVE const char* page_update_edition() {
    return done(with_extras([] { return update_edition(touched().app); }));
}

EMSCRIPTEN_KEEPALIVE const char* page_add_module(Module module) {
    downloads().arrived = module;
    const bool brings_bodies = module == Module::Extras && root.page;
    return done(brings_bodies ? with_extras([] { return load_bodies(*root.page, all_bodies()); }) : Result<void>{});
}

EMSCRIPTEN_KEEPALIVE void page_resize(float width, float height, float scale) {
    Page& page = touched();
    page.app.view.screen.size = {width, height};
    page.app.view.screen.scale = scale;
    run_panels(page);
}

EMSCRIPTEN_KEEPALIVE bool page_frame(double seconds) { return !root.page->film && draw_frame(*root.page, seconds); }
EMSCRIPTEN_KEEPALIVE void page_lose_graphics() { root.page->renderer.reset(); }
EMSCRIPTEN_KEEPALIVE const char* page_restore_graphics() { return done(start_graphics(touched())); }

EMSCRIPTEN_KEEPALIVE void page_reduce_motion(bool reduced) { touched().app.view.reduced_motion = reduced; }

EMSCRIPTEN_KEEPALIVE void page_fonts_loaded() { touched().fonts.scale = 0.0F; }

EMSCRIPTEN_KEEPALIVE void page_set_dialog(bool open) { touched().dialog_open = open; }

// Every few seconds, and on `leaving`. Returns whether leaving now would lose anything.
EMSCRIPTEN_KEEPALIVE bool page_save(bool leaving) {
    App& app = root.page->app;
    sync_clock(app.fight);
    save_world(app.fight);
    if (leaving || app.fight.keeping.dirty) {
        keep_fight(app);
    }
    return has_unkept_work(app);
}

EMSCRIPTEN_KEEPALIVE void page_yield_save() { yield_to_other_tab(root.page->app.fight); }

// Input. Places are in device pixels.

EMSCRIPTEN_KEEPALIVE void page_pointer_down(int id, float x, float y, bool finger, int button, unsigned modifiers) {
    modifiers_of(modifiers);
    pointer_down(touched(), {id, {x, y}, finger}, static_cast<Button>(button));
}

EMSCRIPTEN_KEEPALIVE void page_pointer_move(int id, float x, float y, bool finger) {
    pointer_move(touched(), {id, {x, y}, finger});
}

EMSCRIPTEN_KEEPALIVE void page_pointer_up(int id, float x, float y, bool finger, int button, bool cancelled) {
    pointer_up(touched(), {id, {x, y}, finger}, static_cast<Button>(button), cancelled);
}

EMSCRIPTEN_KEEPALIVE void page_pointer_leave() { pointer_leave(touched()); }

EMSCRIPTEN_KEEPALIVE void page_wheel(float across, float down, unsigned modifiers) {
    modifiers_of(modifiers);
    turn_wheel(touched(), {across, down});
}

EMSCRIPTEN_KEEPALIVE bool page_key_down(const char* code, const char* key, unsigned modifiers, bool repeat) {
    return key_down(touched(), code, key, modifiers_of(modifiers), repeat);
}

EMSCRIPTEN_KEEPALIVE void page_key_up(const char* code, unsigned modifiers) {
    modifiers_of(modifiers);
    release_key(touched().app, root.page->controls, code);
}

EMSCRIPTEN_KEEPALIVE void page_field(const char* text, int event) {
    panels::open_field().text = text;
    tell_field(touched(), static_cast<panels::FieldEvent>(event));
}

EMSCRIPTEN_KEEPALIVE void page_pad(unsigned buttons, float move_x, float move_y, float look_x, float look_y) {
    use_pad(touched(), {buttons, {move_x, move_y}, {look_x, look_y}});
}

EMSCRIPTEN_KEEPALIVE void page_release_all() {
    modifiers_of(0);
    release_all(touched().app, root.page->controls);
}

// Text from the person, and answers to what the shell was asked.

EMSCRIPTEN_KEEPALIVE const char* page_open(const char* text, const char* file_name) {
    return done(open_text(touched().app, text, file_name));
}

EMSCRIPTEN_KEEPALIVE const char* page_answer(std::uint32_t ticket, std::size_t index, const char* text, bool failed) {
    touched();
    return done(answer_shell(ticket, index, failed ? failure("", text) : Result<std::string_view>(text)));
}

EMSCRIPTEN_KEEPALIVE void page_forget(std::uint32_t ticket) { forget_ticket(ticket); }
EMSCRIPTEN_KEEPALIVE std::size_t page_largest_file() { return limits::document_bytes; }
EMSCRIPTEN_KEEPALIVE std::size_t page_comfortable_link() { return comfortable_link_length; }

EMSCRIPTEN_KEEPALIVE const char* page_link(const char* base, Tick open_at) {
    return reply(write_link(shared_replay(open_at), base));
}

EMSCRIPTEN_KEEPALIVE const char* page_replay_file(Tick open_at) { return reply(write_replay(shared_replay(open_at))); }

// Pictures and videos.

EMSCRIPTEN_KEEPALIVE const char* page_draw_still() {
    return reply(with_tools([] {
        settled();
        return draw_still(*root.page).transform([](const Rect& area) { return rects_json({&area, 1}, 1.0F); });
    }));
}

EMSCRIPTEN_KEEPALIVE const char* page_draw_film(Tick tick, float width, float height, float scale, bool with_party) {
    const Shot shot{.tick = tick, .screen = {.size = {width, height}, .scale = scale}, .with_party = with_party};
    return reply(
        with_tools([&shot] { return draw_film(*root.page, shot).transform([](bool drawn) { return Json(drawn); }); }));
}

EMSCRIPTEN_KEEPALIVE void page_end_film() { root.page->film.reset(); }

// In a worker, which has no page.
EMSCRIPTEN_KEEPALIVE const char* page_run_job(const char* request) {
    return reply(with_tools([request] { return Json(answer_request(request)); }));
}

EMSCRIPTEN_KEEPALIVE const char* page_report(const char* method, const char* input, const char* options,
                                             const char* answers) {
    return reply(with_tools([&] {
        return inquiry_report({method, input, options}, answers).transform([](const std::string& text) {
            return Json(text);
        });
    }));
}

// `window.campwatch`.

EMSCRIPTEN_KEEPALIVE const char* page_load(const char* text) {
    return done(open_fight(touched().app, text).transform([] {
        editor::close_editor(settled());
        root.page->app.fight.playing = false;
    }));
}

EMSCRIPTEN_KEEPALIVE void page_set_playing(bool playing) { touched().app.fight.playing = playing; }

EMSCRIPTEN_KEEPALIVE const char* page_step(double ticks) {
    return done(checked_ticks(ticks, -limits::replay_ticks).transform([](Tick count) {
        Page& page = touched();
        step_by(settled(), std::min(count, 0));
        while (count > 0 && play_with_controls(page)) {
            --count;
        }
    }));
}

EMSCRIPTEN_KEEPALIVE const char* page_seek(double tick) {
    return done(checked_ticks(tick, 0).transform([](Tick goal) {
        seek_to(touched().app.fight, goal);
        settled();
    }));
}

EMSCRIPTEN_KEEPALIVE const char* page_set(const char* key, double value, bool reset) {
    return done(try_submit(touched().app.fight, command::Tune{key, reset ? std::nullopt : std::optional(value)}));
}

EMSCRIPTEN_KEEPALIVE const char* page_command(const char* text) {
    Fight& fight = touched().app.fight;
    return done(with_extras([&] {
        return read_lone_command(scenario_of(fight), text).and_then([&fight](const Command& command) {
            return submit_from_script(fight, command);
        });
    }));
}

EMSCRIPTEN_KEEPALIVE const char* page_listen(const char* type, bool listens) {
    return reply_from_tools(
        [&] { return set_listening(listened_types(), type, listens).transform([] { return Json(); }); });
}

EMSCRIPTEN_KEEPALIVE const char* page_events(double tick) {
    return reply_from_tools([&] { return events_since(settled().fight.timeline, tick); });
}

EMSCRIPTEN_KEEPALIVE const char* page_plan(const char* method, const char* input, const char* options,
                                           std::size_t jobs) {
    return reply_from_tools([&] { return inquiry_plan({method, input, options}, jobs); });
}

EMSCRIPTEN_KEEPALIVE const char* page_select(const char* key) {
    App& app = touched().app;
    const Result<EntityId> id = *key == '\0' ? EntityId{} : find_entity(scenario_of(app.fight), key);
    return done(id.transform([&](EntityId found) { select(app.view, found); }));
}

EMSCRIPTEN_KEEPALIVE const char* page_state() { return reply(state_json(world_of(settled().fight))); }
EMSCRIPTEN_KEEPALIVE const char* page_stats() { return reply(stats_json(*root.page)); }

EMSCRIPTEN_KEEPALIVE const char* page_locate(const char* name) {
    const std::optional<Rect> rect = locate(touched(), name);
    const float scale = root.page->app.view.screen.scale;
    return reply(rect ? Json::object({{"x", rect->x / scale},
                                      {"y", rect->y / scale},
                                      {"width", rect->width / scale},
                                      {"height", rect->height / scale}})
                      : Json());
}

}  // extern "C"

}  // namespace campwatch::web
