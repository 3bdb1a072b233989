#pragma once

#include <string_view>

#include "web/app.hpp"

namespace campwatch::web::panels {

void draw_tuning(App& app);
void draw_tuning_mode(App& app);

// The sliders of one group of constants, such as "puzzle." or, for a kind that is placed, "kind.21010101.".
void draw_group_tuning(App& app, std::string_view prefix);

void draw_strike_form(App& app);
void draw_world(App& app);
void draw_map(App& app);
void draw_help(App& app);

}  // namespace campwatch::web::panels
