#include "web/film.hpp"

#include <imgui.h>

#include "web/page.hpp"
#include "web/panels/party/party.hpp"
#include "web/session.hpp"
#include "web/shell.hpp"

namespace campwatch::web {
namespace {

constexpr Tick longest_glide = 2;
constexpr double film_seek_ms = 30.0;
constexpr std::size_t film_history_bytes = 32 * limits::mebibyte;

Result<void> need_graphics(const Page& page) {
    return page.renderer ? Result<void>{} : failure("", "The browser has taken the graphics away. Try again.");
}

Film film_of(const App& app) {
    Film film{.fight = {.timeline = Timeline(app.fight.timeline.recording(), film_history_bytes)}, .view = app.view};
    if (app.fight.pinned) {
        film.fight.pinned.emplace(app.fight.pinned->recording(), film_history_bytes);
    }
    film.view.hovered = {};
    // So that its first shot is a cut, even at the start.
    timeline_changed(film.fight);
    return film;
}

// Returns whether it has arrived.
bool wind_film(Fight& fight, Tick tick, bool glides) {
    while (glides && fight.timeline.tick() < tick && play_unwatched(fight)) {
    }
    if (fight.timeline.seek_goal() != tick) {
        fight.timeline.start_seek(tick);
        timeline_changed(fight);
    }
    return catch_up(fight, shell::milliseconds() + film_seek_ms);
}

void aim_film_camera(View& view, const SceneBuilder& builder, float seconds) {
    follow_fight(view, builder, seconds);
    ease_camera(view.camera, seconds);
    view.lens = lens_of(view.camera.shown, view.area, view.screen.size);
}

// To where it would have come to rest, since how far back it stands depends on what it sees.
void cut_film_camera(View& view, const SceneBuilder& builder) {
    constexpr int resting_seconds = 12;
    aim_film_camera(view, builder, 0.0F);
    for (int second = 0; second < resting_seconds; ++second) {
        aim_film_camera(view, builder, 1.0F);
    }
}

void draw_without_panels(Page& page, Fight& fight, const SceneBuilder& builder, bool with_party) {
    pointer_leave(page);
    begin_panels(page, builder.view.screen);
    upload_new_atlas(page);
    compose_world(page, builder);
    compose_labels(page, builder);
    if (const Rect& area = builder.view.area; with_party) {
        panels::draw_hud(fight, {{area.x, area.y}, {area.x + area.width, area.y + area.height}});
    }
    ImGui::Render();
    submit_frame(page, builder.lens);
}

}  // namespace

Result<bool> draw_film(Page& page, const Shot& shot) {
    return need_graphics(page).transform([&] {
        Film& film = page.film ? *page.film : page.film.emplace(film_of(page.app));
        const Tick ahead = shot.tick - film.fight.timeline.tick();
        const bool glides = !film.fight.recent_is_stale && film.view.screen.size == shot.screen.size && ahead >= 0 &&
                            ahead <= longest_glide;
        if (!wind_film(film.fight, shot.tick, glides)) {
            return false;
        }
        film.view.screen = shot.screen;
        film.view.area = {.width = shot.screen.size.x, .height = shot.screen.size.y};
        const SceneBuilder builder{film.fight, film.view, film.poses, page.frame};
        if (glides) {
            aim_film_camera(film.view, builder, static_cast<float>(to_seconds(ahead)));
        } else {
            film.view.camera = page.app.view.camera;
            cut_film_camera(film.view, builder);
        }
        draw_without_panels(page, film.fight, builder, shot.with_party);
        return true;
    });
}

Result<Rect> draw_still(Page& page) {
    return need_graphics(page).transform([&page] {
        App& app = page.app;
        draw_without_panels(page, app.fight, {app.fight, app.view, page.poses, page.frame}, !app.editor.open);
        return app.view.area;
    });
}

}  // namespace campwatch::web
