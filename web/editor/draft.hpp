#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "web/app.hpp"
#include "web/editor/document.hpp"

// The scenario being edited. Change `document`, then `preview` or `commit` it: what the reader refuses is taken back.
namespace campwatch::web::panels::editor {

// What a click on the ground does.
enum class Brush : std::uint8_t {
    Select,
    Enemy,
    Camp,
    Patrol,
    Party,
    Statue,
    Water,
    Region,
    Monuments,
    Seelie,
    Trial,
    Shrine,
    PlayHere,
};

struct Revision {
    std::string text;
    Thing selected;
};

struct Draft {
    Json document;
    Shared<Scenario> scenario;         // as read from it
    std::vector<std::uint32_t> camps;  // for each camp in the document, its first in the scenario
    std::uint32_t previews = 0;        // counts the readings
    Thing selected;
    Brush brush = Brush::Select;

    Revision committed;
    std::vector<Revision> undos;
    std::vector<Revision> redos;

    int number = 0;      // in the store; 0 until it is first changed
    std::string stored;  // as last written there
    bool unsaved = false;
};

Draft& the_draft();

std::string_view name_or_untitled(const Scenario& scenario);

// Shows the document as it is now, in the middle of a drag.
void preview(App& app);
// Makes it a step that can be undone, and stores it.
void commit(App& app);
void revert(App& app);
// Commits a whole new document, unless it is refused.
Result<void> replace_document(App& app, const Json& document);

void undo(App& app);
void redo(App& app);

// The enemy or puzzle that a thing is, and the other way round. An enemy of a `fill` or `repeat` is its camp.
EntityId entity_of(const Thing& thing);
Thing thing_of(EntityId entity);

// Closes the editor and plays the draft. `from` moves the party for this run only.
void play(App& app, std::optional<Vec2> from = std::nullopt);
Result<void> edit_stored_draft(App& app, int number);
void delete_stored_draft(int number);
void download_draft();

Json starting_party(Vec2 position);

}  // namespace campwatch::web::panels::editor
