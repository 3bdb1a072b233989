#pragma once

#include "web/fight.hpp"
#include "web/render/scene_builder.hpp"
#include "web/view.hpp"

// The view without its panels, for shell/capture.js to take from the canvas.
namespace campwatch::web {

struct Page;

// A copy of the open fight, so that the person's place, history and camera are never touched.
struct Film {
    Fight fight;
    View view;
    Poses poses;
};

struct Shot {
    Tick tick = 0;
    Screen screen;  // the whole canvas
    bool with_party = true;
};

// Draws that tick of `page.film`, which it first makes if there is none. False if the film is still on its way there.
// The camera glides to a tick that closely follows the last, and cuts to any other.
Result<bool> draw_film(Page& page, const Shot& shot);

// Draws the open fight as it stands, and returns the part of the canvas that it covers.
Result<Rect> draw_still(Page& page);

}  // namespace campwatch::web
