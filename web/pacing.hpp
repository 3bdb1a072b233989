#pragma once

namespace campwatch::web {

struct Page;

// How the browser's time becomes ticks.
struct Pacing {
    double owed_ticks = 0.0;
    // Over the last second or so.
    double wall_seconds = 0.0;
    double ticks_played = 0.0;
    double ticks_wanted = 0.0;
    int frames = 0;
};

// Plays the ticks that `seconds` are worth, or as many as fit in a frame's budget. The rest are dropped.
void play_for(Page& page, double seconds);

// One tick with the person's held keys and buttons. False if the fight should stop there.
bool play_with_controls(Page& page);

}  // namespace campwatch::web
