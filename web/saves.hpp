#pragma once

#include "web/app.hpp"

// The viewer's own worlds: one save in the browser's store for each persistent scenario. No link reads or writes one.
namespace campwatch::web {

// Opens the scenario where its save left off, or afresh, and keeps it saved.
void open_saved_world(App& app, const Shared<Scenario>& scenario);

// Opens the world that the last visit ended in, if it did end in one.
bool resume_saved_world(App& app);

// The next visit starts as a first one does.
void forget_last_world();

// Opens a save file. It replaces a stored save only once the person agrees.
void import_save(App& app, const Start& start);

// Writes the save, unless the fight is rewound.
void save_world(App& app);

// Whether the store holds the open world, or soon will.
inline bool is_kept(const App& app) { return app.saving.active && !app.saving.failing; }

// Before something else is opened. Returns the world's save if the store could not take it, and otherwise nothing.
std::string leave_saved_world(App& app);

// Offers that as a file, if there is any.
void offer_unsaved_world(const std::string& save);

// Keeps the world's calendar with the browser's, through recorded commands.
void keep_clock(App& app);

void yield_to_other_tab(App& app);

}  // namespace campwatch::web
