#pragma once

#include <imgui.h>

#include <cstdint>
#include <optional>
#include <string_view>

#include "web/app.hpp"
#include "web/panels/ui/paint.hpp"

// The move editor is a mode of the scenario editor. It changes one of the draft's own kinds, and so shares the draft's
// undo, storage and link. Meanwhile the open fight is a rehearsal: that kind against a dummy.
namespace campwatch::web::panels::move_editor {

inline bool is_open(const App& app) { return app.editor.open && app.editor.moves.kind; }

bool can_edit(const Catalog& catalog, const Kind& kind);
// Nor can an enemy's be, if it runs no move set.
bool can_edit(const Scenario& scenario, EntityId enemy);

inline constexpr std::string_view edit_tip =
    "Edit its moves. A built-in kind is copied first, and this enemy becomes the copy.";

// Opens it once its files have arrived. A kind that is not the scenario's own is copied, and `enemy` becomes the copy.
void edit_moves(App& app, std::uint32_t kind_id, EntityId enemy = {});

// The kind whose moves a reload goes back to.
std::optional<std::uint32_t> remembered_kind();
void remember_kind(std::optional<std::uint32_t> kind_id);

// Changes nothing if it fails.
Result<void> open(App& app, std::uint32_t kind_id, EntityId enemy);
void close(App& app);

// Reads the kind from the draft, and makes its rehearsal the open fight. False if the draft no longer has it.
bool stage(App& app);

// The scenario's own kinds, and a search for one to copy.
void draw_own_kinds(App& app);

// As the scenario editor's of the same names.
Box draw_workspace(App& app, Box area);
void frame_rehearsal(App& app);
void paint_grips(App& app, std::optional<glm::vec2> pointer);
bool grab(App& app, glm::vec2 pixel);
void drag_to(App& app, glm::vec2 pixel);
void drop(App& app, bool cancelled);
bool press_key(App& app, std::string_view code, ImGuiKey key, bool plain, bool shift);

}  // namespace campwatch::web::panels::move_editor
