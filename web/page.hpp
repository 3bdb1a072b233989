#pragma once

#include <optional>
#include <string>

#include "web/app.hpp"
#include "web/controls.hpp"
#include "web/film.hpp"
#include "web/lettering.hpp"
#include "web/pacing.hpp"
#include "web/page_captions.hpp"
#include "web/panels/ui/widget_state.hpp"
#include "web/pointer.hpp"
#include "web/render/labels.hpp"
#include "web/render/landscape.hpp"
#include "web/render/obstacles.hpp"
#include "web/render/renderer.hpp"

namespace campwatch::web {

// All the state of the page's C++: the app, its input devices and its renderer.
struct Page {
    App app;
    Fonts fonts;
    Lettering lettering;
    panels::WidgetState widgets;
    Controls controls;
    Pointer pointer;
    Pacing pacing;
    Poses poses;
    FrameData frame;
    Landscape landscape;
    Obstacles obstacles;
    Labels labels;
    ShellStatus shell_status;
    std::optional<Renderer> renderer;  // none while the context is lost
    std::optional<Film> film;          // while there is one, it has the canvas
    bool dialog_open = false;          // one of the shell's, for which the world waits
    bool atlas_is_new = false;
    double panels_ran_at = 0.0;
    double awake_until = 0.0;
    int frames_owed = 0;
};

// Sets ImGui up. There is one page for the life of the program.
void start_panels(Page& page);

// With the WebGL context current: when the page starts, and when a lost context comes back.
Result<void> start_graphics(Page& page);

// From text such as that of assets/bodies/. They take the place of those before.
Result<void> load_bodies(Page& page, const std::string& text);

// Lets the panels see the input so far, and draws nothing.
void run_panels(Page& page);

// Lays the view and the panels out as the next frame would, and draws nothing.
void lay_out(Page& page, float seconds);

// `seconds` have passed since the last one, or 0 after a rest. Returns whether another should follow.
bool draw_frame(Page& page, double seconds);

// The parts of a frame that a film's share, in their order. `view` is the builder's.
void begin_panels(Page& page, const Screen& screen);
bool upload_new_atlas(Page& page);
void follow_fight(View& view, const SceneBuilder& builder, float seconds);
void compose_world(Page& page, const SceneBuilder& builder);
void compose_labels(Page& page, const SceneBuilder& builder);
void submit_frame(Page& page, const Lens& lens);

// Something has happened that the next frames should show.
void wake(Page& page);

// Where a control that the panels `mark`, or a thing in the view, is on the canvas.
std::optional<Rect> locate(Page& page, std::string_view name);

// A running average that follows within a few dozen samples.
inline void smooth(double& average, double sample) { average += (sample - average) * (average == 0.0 ? 1.0 : 0.08); }

}  // namespace campwatch::web
