#include "web/panels/panels.hpp"

namespace campwatch::web::panels {

void set_up(float /*scale*/) {}
void draw(App& app) { app.view = {.width = app.screen.size.x, .height = app.screen.size.y}; }
std::string run_job(std::string_view /*request*/) { return {}; }

}  // namespace campwatch::web::panels
