#pragma once

#include "web/panels/rewind/history.hpp"
#include "web/panels/rewind/time_axis.hpp"

// The rows of the tracks. Each takes its line in the layout, paints its name left of `axis`, and explains itself.
namespace campwatch::web::panels {

// States, health, poise and each aura that it has had.
void draw_enemy_lanes(App& app, const TimeAxis& axis, const Trace& trace);

// The member on the field, reactions, slider moves, and a lane for each buff.
void draw_fight_lanes(App& app, const TimeAxis& axis);

}  // namespace campwatch::web::panels
