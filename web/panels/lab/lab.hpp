#pragma once

#include "web/app.hpp"
#include "web/panels/ui/paint.hpp"

// The lab: many fights, played by workers, as curves that lead back to single fights. See docs/lab.md.
namespace campwatch::web::panels {

// On every frame. It opens the sweep that a link carried.
void update_lab(App& app);

void draw_lab(App& app);

// While the lab is closed: its progress, or which of its fights is being watched. Takes what it uses from `view`.
void draw_lab_note(App& app, Box& view);

}  // namespace campwatch::web::panels
