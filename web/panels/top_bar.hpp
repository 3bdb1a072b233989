#pragma once

#include "web/app.hpp"
#include "web/panels/ui/paint.hpp"

namespace campwatch::web::panels {

// The scenario picker, the transport, the tools, the views and Share.
void draw_top_bar(App& app, Box box);

// Tick time, frame time, draw calls and memory in a corner of `view`, if the View menu has asked for them.
void draw_frame_stats(App& app, Box view);

}  // namespace campwatch::web::panels
