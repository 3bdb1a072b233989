#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "web/panels/rewind/lanes.hpp"
#include "web/panels/rewind/rewind.hpp"
#include "web/panels/ui/widgets.hpp"

namespace campwatch::web::panels {
namespace {

constexpr double shortest_span = 30.0;
constexpr double least_whole_span = 20.0 * ticks_per_second;

// It grows in steps, so that the tracks stand still while they fill.
double whole_span(const Fight& fight) {
    double span = least_whole_span;
    while (span < fight.timeline.length()) {
        span *= 1.5;
    }
    return span;
}

// The tick `around` stays where it is.
void zoom_tracks(TrackZoom& track_zoom, const Fight& fight, double factor, double around) {
    const double before = track_zoom.span.value_or(whole_span(fight));
    const double after = std::max(before * factor, shortest_span);
    track_zoom.first = around - ((around - track_zoom.first) * after / before);
    track_zoom.span = after < whole_span(fight) ? std::optional(after) : std::nullopt;
}

TimeAxis track_axis(TrackZoom& track_zoom, const Fight& fight, Box box) {
    const double span = std::min(track_zoom.span.value_or(whole_span(fight)), whole_span(fight));
    const Tick now = playhead_of(fight);
    if (std::exchange(track_zoom.followed, now) != now && (now < track_zoom.first || now > track_zoom.first + span)) {
        track_zoom.first = now - (span * (now < track_zoom.first ? 0.9 : 0.1));
    }
    track_zoom.first = std::clamp(track_zoom.first, 0.0, whole_span(fight) - span);
    return {.box = box, .first = track_zoom.first, .span = span};
}

void paint_ruler(const TimeAxis& axis) {
    constexpr std::array<Tick, 14> steps{6, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 18'000, 54'000, 216'000};
    const double least = axis.span * 54_px / axis.box.width();
    const Tick step =
        *std::ranges::find_if(steps.begin(), steps.end() - 1, [least](Tick ticks) { return ticks >= least; });
    const int decimals = step < ticks_per_second ? 2 : 0;
    for (Tick tick = (axis.first_tick() + step - 1) / step * step; tick < axis.last_tick(); tick += step) {
        const float x = axis.x_of(tick);
        const Text time(Time{to_seconds(tick), decimals});
        paint_vertical_line(x, Box(axis.box).cut_bottom(8_px), shade::faint);
        if (x + 4_px + width_of(time, Font::Small) < axis.box.max.x) {
            paint_text({{x + 4_px, axis.box.min.y}, axis.box.max}, time, {.colour = shade::faint, .font = Font::Small});
        }
    }
}

// Over the ruler the wheel zooms. Over the lanes it scrolls them, and zooms with Ctrl, which a pinch on a pad sends.
void steer_tracks(App& app, const TimeAxis& axis, bool over_ruler) {
    const ImGuiIO& io = ImGui::GetIO();
    if (io.MouseWheel != 0.0F && (over_ruler || io.KeyCtrl)) {
        zoom_tracks(app.panels.track_zoom, app.fight, std::pow(0.8F, io.MouseWheel), axis.time_at(io.MousePos.x));
    }
    const bool dragged = ImGui::IsMouseDown(ImGuiMouseButton_Right) || ImGui::IsMouseDown(ImGuiMouseButton_Middle);
    app.panels.track_zoom.first -=
        axis.span * ((io.MouseWheelH * 0.1) + (dragged ? io.MouseDelta.x / axis.box.width() : 0.0));
}

}  // namespace

void draw_track_controls(App& app) {
    TrackZoom& track_zoom = app.panels.track_zoom;
    const Button fit{
        .name = "tracks/fit", .label = "Whole fight", .look = Look::Quiet, .enabled = track_zoom.span.has_value()};
    const Button in{.name = "tracks/zoom_in",
                    .icon = Icon::Plus,
                    .tip = "Zoom in, as does the wheel over the ruler. Drag with the right button to pan.",
                    .look = Look::Quiet};
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + room() - width_of(fit) - (2 * width_of(in)));
    if (button({.name = "tracks/zoom_out",
                .icon = Icon::Minus,
                .tip = "Zoom out",
                .look = Look::Quiet,
                .enabled = fit.enabled})) {
        zoom_tracks(track_zoom, app.fight, 2.0, playhead_of(app.fight));
    }
    ImGui::SameLine(0.0F, 0.0F);
    if (button(in)) {
        zoom_tracks(track_zoom, app.fight, 0.5, playhead_of(app.fight));
    }
    ImGui::SameLine(0.0F, 0.0F);
    if (button(fit)) {
        track_zoom.span.reset();
    }
}

void draw_tracks(App& app) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0.0F, 2_px});
    Pressed ruler = pressable("tracks/header", 16_px);
    ruler.box.cut_left(is_narrow() ? 84_px : 119_px);
    ruler.box.cut_right(ImGui::GetStyle().ScrollbarSize + 2_px);
    const TimeAxis axis = track_axis(app.panels.track_zoom, app.fight, ruler.box);
    name_widget("tracks/ruler", ruler.box);
    paint_ruler(axis);

    begin_scroll("lanes");
    TimeAxis lanes = axis;
    lanes.box.min.y = ImGui::GetWindowPos().y;
    lanes.box.max.y = lanes.box.min.y + ImGui::GetWindowHeight();
    name_widget("tracks/lanes", lanes.box);
    const std::span<const Trace> traces = whole_traces(app.panels.history);
    for (const Trace& trace : traces) {
        draw_enemy_lanes(app, axis, trace);
    }
    draw_fight_lanes(app, axis);
    if (traces.empty()) {
        paint_text({{axis.box.min.x, take(18_px).min.y}, last_item().max},
                   "Select an enemy to add its states, health, poise and auras.",
                   {.colour = shade::faint, .font = Font::Small});
    }
    ImGui::PushClipRect(lanes.box.min - ImVec2(1_px, 0.0F), lanes.box.max + ImVec2(1_px, 0.0F), true);
    paint_markers(app.panels.comparison, app.fight, lanes);
    paint_vertical_line(axis.x_of(playhead_of(app.fight)), lanes.box, palette::text);
    ImGui::PopClipRect();
    const ImVec2 mouse = ImGui::GetMousePos();
    const bool over_lanes = ImGui::IsWindowHovered() && lanes.box.contains(mouse);
    ImGui::SetCursorScreenPos(lanes.box.min);
    const bool held = pressable("tracks/scrub", lanes.box.height(), lanes.box.width()).held;
    end_scroll();
    ImGui::PopStyleVar();

    if ((ruler.held || held) && ImGui::IsMousePosValid()) {
        scrub_to(app.fight, axis.tick_at(std::clamp(mouse.x, axis.box.min.x, axis.box.max.x)));
    }
    if (ruler.hovered || over_lanes) {
        steer_tracks(app, axis, ruler.hovered);
    }
}

}  // namespace campwatch::web::panels
