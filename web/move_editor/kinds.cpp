// The way into the move editor and out of it: copying a kind, naming it and giving it to enemies.
#include <algorithm>
#include <cstdlib>
#include <utility>

#include "core/content/scenario_file.hpp"
#include "core/model/names.hpp"
#include "web/downloads.hpp"
#include "web/editor/editor.hpp"
#include "web/editor/parts.hpp"
#include "web/move_editor/reading.hpp"
#include "web/panels/layout.hpp"
#include "web/panels/ui/search_menu.hpp"
#include "web/panels/ui/words.hpp"
#include "web/shell.hpp"

namespace campwatch::web::panels::move_editor {
namespace {

constexpr std::uint32_t first_own_id = 9001;
constexpr std::string_view kind_preference = "current-moves";

bool names_kind(const Json& value, const Kind& kind) {
    return value == Json(kind.id) ||
           (value.as<std::string>() != nullptr && same_name(*value.as<std::string>(), kind.name));
}

// Wherever a camp, a minion or another kind names it. Returns how often.
std::size_t replace_kind(Json& json, const Kind& kind, const Json& replacement, bool is_a_kind = false) {
    if (is_a_kind && names_kind(json, kind)) {
        json = replacement;
        return 1;
    }
    std::size_t count = 0;
    if (auto* items = json.as<Json::Array>()) {
        for (Json& item : *items) {
            count += replace_kind(item, kind, replacement, is_a_kind);
        }
    } else if (auto* members = json.as<Json::Object>()) {
        for (auto& [key, value] : *members) {
            count += key == "hits" ? 0 : replace_kind(value, kind, replacement, key == "kind" || key == "like");
        }
    }
    return count;
}

// Returns its id.
std::uint32_t add_copy(Json& document, const Catalog& catalog, const Kind& kind, std::string& name) {
    std::uint32_t id = first_own_id;
    while (std::ranges::contains(catalog.kinds, id, &Kind::id)) {
        ++id;
    }
    name = "My " + kind.name;
    for (int number = 2; find_kind(catalog, name); ++number) {
        name = "My " + kind.name + " " + std::to_string(number);
    }
    const bool name_is_its_own = catalog.kinds[find_kind(catalog, kind.name).value_or(0)].id == kind.id;
    editor::append(document, "kinds",
                   Json::object({{"id", id},
                                 {"name", name},
                                 {"like", name_is_its_own ? Json(kind.name) : Json(kind.id)},
                                 {"move_set", spelt_out_set(catalog, kind, true)}}));
    return id;
}

void show_kind(App& app, std::uint32_t id) {
    app.editor.moves = {.kind = id, .page = is_narrow() ? Page::Timeline : Page::Move};
    app.editor.draft.brush = editor::Brush::Select;
    app.fight.playing = true;
    ++app.fight.openings;
    remember_kind(id);
    show_large_view(app.panels.layout);
    editor::commit(app);
}

}  // namespace

bool can_edit(const Catalog& catalog, const Kind& kind) {
    return catalog.edition > 1 && !kind.proto && !kind.is_part && kind.id != training_target_kind;
}

bool can_edit(const Scenario& scenario, EntityId enemy) {
    const Spawn& spawn = spawn_of(scenario, enemy.index);
    return can_edit(*scenario.catalog, kind_of(scenario, spawn)) && uses_move_sets(scenario.camps[spawn.camp]);
}

void edit_moves(App& app, std::uint32_t kind_id, EntityId enemy) {
    when_downloaded([&app, kind_id, enemy] { return with_tools([&] { return open(app, kind_id, enemy); }); });
}

std::optional<std::uint32_t> remembered_kind() {
    const std::string text = shell::preference(kind_preference);
    return text.empty() ? std::nullopt : std::optional<std::uint32_t>(std::strtoul(text.c_str(), nullptr, 10));
}

void remember_kind(std::optional<std::uint32_t> kind_id) {
    shell::set_preference(kind_preference, kind_id ? std::to_string(*kind_id) : "");
}

Result<void> open(App& app, std::uint32_t kind_id, EntityId enemy) {
    editor::Draft& draft = app.editor.draft;
    // Reading this sends for the dummy's kit, and for the families of the kind and its minions.
    const Json trial = rehearsal_document(app.editor.open ? draft.document : scenario_json(scenario_of(app.fight)),
                                          kind_id, 1, forward);
    const Result<Shared<Scenario>> read = guarded([&trial] { return scenario_from(Cursor(trial)); });
    if (!read) {
        return std::unexpected(read.error());
    }
    const Kind& kind = kind_of(**read, (*read)->spawns.front());
    if (!app.editor.open) {
        app.editor.moves = {};
        editor::edit_open_scenario(app);
    }
    if (Json* own = find_own_kind(draft.document, kind_id)) {
        own->set("move_set", spelt_out_set(*(*read)->catalog, kind, own->find("move_set") == nullptr));
        show_kind(app, kind_id);
        return {};
    }
    std::string name;
    const std::uint32_t id = add_copy(draft.document, *(*read)->catalog, kind, name);
    const editor::MapObject object = editor::object_of(draft, enemy);
    Json* placed = object.type == editor::ObjectType::None ? nullptr : editor::find_object(draft.document, object);
    if (placed != nullptr) {
        replace_kind(*placed, kind, name);
        draft.selected = object;
    }
    show_kind(app, id);
    return {};
}

void close(App& app) {
    app.editor.moves = {};
    ++app.fight.openings;
    remember_kind(std::nullopt);
    editor::preview(app);
    app.fight.speed = 1.0;
    app.view.camera.wanted.yaw = 0.0F;
    editor::frame_selection(app);
}

void rename_kind(const Desk& desk, std::string_view name) {
    const Catalog& catalog = *desk.now.draft->catalog;
    const Result<std::uint32_t> taken = find_kind(catalog, name);
    if (name.find_first_not_of("0123456789 ") == std::string_view::npos ||
        (taken && &catalog.kinds[*taken] != desk.now.kind)) {
        notify(taken ? "Not changed: another kind has that name." : "Not changed: a name needs a letter.",
               Tone::Warning);
        return;
    }
    Json document = committed_document(desk.app);
    replace_kind(document, *desk.now.kind, name);
    find_own_kind(document, desk.now.kind->id)->set("name", name);
    finish_change(desk.app, std::move(document), SliderEdit::Done);
}

void replace_original(const Desk& desk) {
    const Catalog& catalog = *desk.now.draft->catalog;
    Json document = committed_document(desk.app);
    if (const Result<std::uint32_t> original = find_kind(catalog, desk.now.kind->like.front())) {
        replace_kind(*document.find("camps"), catalog.kinds[*original], desk.now.kind->name);
        finish_change(desk.app, std::move(document), SliderEdit::Done);
    }
}

void delete_kind(const Desk& desk) {
    const Kind& kind = *desk.now.kind;
    Json document = committed_document(desk.app);
    const Json row = *find_own_kind(document, kind.id);
    std::erase(*document.find("kinds")->as<Json::Array>(), row);
    if (replace_kind(document, kind, *row.find("like")) > 0) {
        notify("Each " + kind.name + " is now what it was copied from. Undo brings them back.");
    }
    finish_change(desk.app, std::move(document), SliderEdit::Done);
}

void start_placing(const Desk& desk) {
    editor::Editor& scenario_editor = desk.app.editor;
    scenario_editor.picker.kind = std::to_string(desk.now.kind->id);
    scenario_editor.picker.query = desk.now.kind->name;
    scenario_editor.draft.selected = {};
    close(desk.app);
    scenario_editor.draft.brush = editor::Brush::Enemy;
    scenario_editor.front_page = 0;
}

void draw_own_kinds(App& app) {
    const Catalog& catalog = *app.editor.draft.scenario->catalog;
    const std::span<const Kind> kinds = placeable_kinds(catalog);
    if (catalog.edition == 1) {
        return;
    }
    heading("Its own kinds", "with moves of your design");
    // A catalog that was dropped on the page may have brought hundreds.
    for (const Json& row : editor::items_in(app.editor.draft.document, "kinds")) {
        const auto kind = row.find("move_set") == nullptr
                              ? kinds.end()
                              : std::ranges::find(kinds, editor::number_in(row, "id", -1.0), &Kind::id);
        if (kind != kinds.end() && can_edit(catalog, *kind) &&
            button({.name = Text("edit/own/", std::to_string(kind->id)),
                    .label = kind->name,
                    .icon = Icon::Pencil,
                    .tip = "Edit its moves",
                    .width = room()})) {
            edit_moves(app, kind->id);
        }
    }
    const auto entry_at = [&kinds](std::size_t index) { return entry_of_kind(kinds[index]); };
    if (const auto picked = search_menu(
            {.name = "edit/copy_kind", .chosen = "Copy a kind and edit its moves…", .count = kinds.size()}, entry_at)) {
        can_edit(catalog, kinds[*picked])
            ? edit_moves(app, kinds[*picked].id)
            : notify("A proto enemy or a training target runs no move set.", Tone::Warning);
    }
}

}  // namespace campwatch::web::panels::move_editor
