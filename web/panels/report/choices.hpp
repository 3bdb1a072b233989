#pragma once

#include "web/panels/report/state.hpp"

namespace campwatch::web {
struct App;
}

// From the form and the open fight to a matchup.
namespace campwatch::web::panels::report {

// The choices outlast a reload of this tab. Call this after changing them.
void note_choices(ReportPanel& panel);

// Brings back those of before the reload, once. It fails only for want of a download.
Result<void> recall_choices(ReportPanel& panel);

// On every frame of the view. It works the choices out again, once their files have come, if they or the open fight
// have changed.
void follow_choices(App& app);

// With the chosen runs, seed and time limit.
Matchup chosen_matchup(const Prepared& prepared, const Choices& choices);

// The controls that edit them.
void draw_form(App& app);

}  // namespace campwatch::web::panels::report
