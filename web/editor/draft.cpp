#include "web/editor/draft.hpp"

#include <algorithm>
#include <utility>

#include "core/content/party_file.hpp"
#include "core/content/scenario_file.hpp"
#include "core/content/tuning_file.hpp"
#include "core/replay/recording.hpp"
#include "web/downloads.hpp"
#include "web/editor/draft_store.hpp"
#include "web/editor/editor.hpp"
#include "web/editor/parts.hpp"
#include "web/editor/shapes.hpp"
#include "web/kept_fights.hpp"
#include "web/move_editor/move_editor.hpp"
#include "web/panels/layout.hpp"
#include "web/panels/ui/words.hpp"
#include "web/saves.hpp"
#include "web/set_up.hpp"
#include "web/shell.hpp"

namespace campwatch::web::panels::editor {
namespace {

constexpr std::size_t most_undo_bytes = 32 * limits::mebibyte;

Result<Shared<Scenario>> read_document(const Json& document) {
    return guarded([&document] { return scenario_from(Cursor(document)); });
}

// The move editor's kind needs its minions' move sets, whether or not it has been placed.
Result<Shared<Scenario>> read_draft(const Editor& editor, const Json& document) {
    return read_document(document).and_then([&editor](const Shared<Scenario>& scenario) {
        Scenario trial{.catalog = scenario->catalog};
        const Result<std::uint32_t> kind =
            find_kind(*trial.catalog, std::to_string(editor.moves.kind.value_or(training_target_kind)));
        return (editor.moves.kind && kind ? require_move_sets(trial, *kind) : Result<void>{}).transform([&] {
            return scenario;
        });
    });
}

// The open fight is now the draft, or a run of it.
void note_shown(Editor& editor, Fight& fight) {
    editor.shown_scenario = world_of(fight).scenario;
    fight.keeping = {.borrowed = true};
}

void show_scenario(App& app, Shared<Scenario> scenario) {
    Draft& draft = app.editor.draft;
    draft.scenario = std::move(scenario);
    ++draft.previews;
    draft.camps.clear();
    std::uint32_t place = 0;
    for (const Json& camp : items_in(draft.document, "camps")) {
        draft.camps.push_back(std::exchange(place, place + copies_of(camp)));
    }
    if (!find_point(draft.document, draft.selected)) {
        draft.selected = find_object(draft.document, draft.selected) != nullptr ? whole(draft.selected) : MapObject{};
    }
    if (std::ranges::any_of(
            draft.group, [&draft](const MapObject& thing) { return find_object(draft.document, thing) == nullptr; })) {
        draft.group.clear();
    }
    if (!move_editor::is_open(app)) {
        app.fight.timeline = Timeline({.start = start_of(draft.scenario)});
    } else if (!move_editor::stage(app)) {
        return move_editor::close(app);
    }
    app.view.selected = move_editor::is_open(app) ? EntityId{} : entity_of(draft, draft.selected);
    app.view.hovered = {};
    timeline_changed(app.fight);
    note_shown(app.editor, app.fight);
}

void download_text(std::string_view name, std::string_view text) {
    shell::download(std::string(name) + ".json", json_text(parse_json(text).value_or(Json()), Layout::Pretty));
}

void offer_file(const Draft& draft, std::string_view why) {
    shell::offer(why, {{"Save as a file", [name = std::string(name_or_untitled(*draft.scenario)),
                                           text = draft.committed.text] { download_text(name, text); }}});
}

void keep_draft(Draft& draft) {
    // If another tab has written to it meanwhile, each keeps its own.
    if (draft.number == 0 || stored_draft(draft.number) != draft.stored) {
        draft.number = last_draft_number() + 1;
        draft.stored.clear();
    }
    const bool was_unsaved = std::exchange(draft.unsaved, !store_draft(draft.number, draft.committed.text));
    if (!draft.unsaved) {
        draft.stored = draft.committed.text;
        set_current_draft_number(draft.number);
    } else if (!was_unsaved) {
        offer_file(draft, "This browser's storage is full or blocked, so a reload would lose your changes.");
    }
}

// Says where the draft has gone. Opening clears the notices, so this comes after it.
void close_draft(Editor& editor) {
    const Draft& draft = editor.draft;
    if (std::exchange(editor.shown_scenario, nullptr) == nullptr) {
        return;
    }
    const std::string name = "“" + std::string(name_or_untitled(*draft.scenario)) + "”";
    if (draft.unsaved) {
        offer_file(draft, name + " could not be kept in this browser. This is the last chance to save it.");
    } else if (draft.number != 0) {
        notify(name + " is kept in the Gallery, under Your scenarios.");
    }
    set_current_draft_number(0);
}

// The Tuning panel and Party Setup give commands to the standing fight, which become part of the document.
void merge_commands(Editor& editor, const Fight& fight) {
    Json& document = editor.draft.document;
    const World& world = world_of(fight);
    if (const Tuning tuning = tuning_as_set_up(fight); tuning != world.scenario->tuning) {
        document.set("tuning", tuning_json(tuning));
    }
    if (world.party && world.scenario->party &&
        std::ranges::any_of(fight.timeline.recording().commands, edits_party, &TimedCommand::command)) {
        PartySetup setup = fresh_setup(*world.party, world.scenario->party->position);
        setup.slot = world.party->slot;
        document.set("party", party_json(setup, *world.scenario->catalog));
    }
}

bool show_document(App& app, const Result<Shared<Scenario>>& scenario) {
    if (scenario) {
        show_scenario(app, *scenario);
    } else {
        notify("Not changed: " + scenario.error().cause + ".", Tone::Warning);
    }
    return scenario.has_value();
}

// Such as the move set of a kind that has just been placed.
void commit_when_downloaded(App& app) {
    Draft& draft = app.editor.draft;
    when_downloaded([&app, &draft, document = draft.document, selected = draft.selected, base = draft.committed.text] {
        return read_draft(app.editor, document).and_then([&](const Shared<Scenario>& /*scenario*/) -> Result<void> {
            if (!app.editor.open || draft.committed.text != base) {
                return failure("", "A change was dropped, since another came while its files were being downloaded.");
            }
            draft.document = document;
            draft.selected = selected;
            commit(app);
            return {};
        });
    });
    revert(app);
}

void step_through(App& app, std::vector<Revision>& from, std::vector<Revision>& to) {
    Draft& draft = app.editor.draft;
    if (!from.empty()) {
        to.push_back(std::exchange(draft.committed, std::move(from.back())));
        from.pop_back();
        draft.selected = draft.committed.selected;
        draft.group = draft.committed.group;
        const Shared<Catalog> before = draft.scenario->catalog;
        revert(app);
        // A step that is not the move editor's must not go unseen.
        if (move_editor::is_open(app) && draft.scenario->catalog->additions == before->additions) {
            move_editor::close(app);
        }
        keep_draft(draft);
    }
}

// Stops the fight and stands `scenario` in its place, with the camera where it was.
void show_paused(App& app, const Shared<Scenario>& scenario) {
    const Camera camera = app.view.camera;
    open_start(app, start_of(scenario));
    forget_last_world();
    forget_kept_fight();
    show_large_view(app.panels.layout);
    app.view.camera = camera;
    app.view.camera.follow = Follow::Nobody;
    app.fight.playing = false;
    if (!std::exchange(app.editor.open, true)) {
        app.editor.had_labels = std::exchange(app.view.overlays.labels, false);
    }
}

void start_draft(App& app, const Shared<Scenario>& scenario) {
    Draft& draft = app.editor.draft;
    show_paused(app, scenario);
    close_draft(app.editor);
    app.editor.moves = {};
    move_editor::remember_kind(std::nullopt);
    draft = {.document = document_of(*scenario), .previews = draft.previews, .original = scenario};
    draft.original_text = draft.committed.text = json_text(draft.document);
    show_scenario(app, scenario);
}

void look_from_above(App& app) {
    app.view.camera.wanted = {.pitch = 0.9F};
    frame_selection(app);
    settle_camera(app.view.camera);
}

}  // namespace

void preview(App& app) {
    if (!show_document(app, read_document(app.editor.draft.document))) {
        revert(app);
    }
}

Result<void> try_preview(App& app) {
    return read_document(app.editor.draft.document).transform([&app](const Shared<Scenario>& scenario) {
        show_scenario(app, scenario);
    });
}

void revert(App& app) {
    Draft& draft = app.editor.draft;
    draft.document = parse_json(draft.committed.text).value_or(Json());
    show_document(app, read_document(draft.document));
}

void commit(App& app) {
    Draft& draft = app.editor.draft;
    if (!move_editor::is_open(app)) {
        merge_commands(app.editor, app.fight);
    }
    Result<Shared<Scenario>> scenario;
    if (!without_misses([&] { scenario = read_draft(app.editor, draft.document); }) && !scenario) {
        return commit_when_downloaded(app);
    }
    if (!show_document(app, scenario)) {
        revert(app);
    }
    spell_out_behaviours(draft.document, *draft.scenario);
    std::string text = json_text(draft.document);
    if (text == draft.committed.text) {
        return;
    }
    draft.undos.push_back(
        std::exchange(draft.committed, {.text = std::move(text), .selected = draft.selected, .group = draft.group}));
    draft.redos.clear();
    if (draft.undos.size() > 1 + (most_undo_bytes / draft.committed.text.size())) {
        draft.undos.erase(draft.undos.begin());
    }
    keep_draft(draft);
}

Result<void> replace_document(App& app, const Json& document) {
    return read_document(document).transform([&app](const Shared<Scenario>& scenario) {
        app.editor.draft.document = document_of(*scenario);
        commit(app);
    });
}

void undo(App& app) { step_through(app, app.editor.draft.undos, app.editor.draft.redos); }
void redo(App& app) { step_through(app, app.editor.draft.redos, app.editor.draft.undos); }

EntityId entity_of(const Draft& draft, const MapObject& object) {
    if (object.type == ObjectType::Enemy) {
        return enemy_id(draft.scenario->camps[draft.camps[object.index]].first_spawn +
                        static_cast<std::uint32_t>(object.member));
    }
    return object.type == ObjectType::Puzzle ? puzzle_id(static_cast<std::uint32_t>(object.index)) : EntityId{};
}

MapObject object_of(Draft& draft, EntityId entity) {
    const Scenario& scenario = *draft.scenario;
    // What was drawn may be a frame behind the draft.
    if (entity.type == EntityType::Puzzle && entity.index < scenario.puzzles.size()) {
        return {.type = ObjectType::Puzzle, .index = entity.index};
    }
    if (entity.type != EntityType::Enemy || entity.index >= scenario.spawns.size()) {
        return {};
    }
    const auto after = std::ranges::upper_bound(draft.camps, scenario.spawns[entity.index].camp);
    const MapObject enemy{.type = ObjectType::Enemy,
                          .index = static_cast<std::size_t>(after - draft.camps.begin() - 1),
                          .member = entity.index - scenario.camps[*(after - 1)].first_spawn};
    return find_object(draft.document, enemy) != nullptr ? enemy
                                                         : MapObject{.type = ObjectType::Camp, .index = enemy.index};
}

Json starting_party(Vec2 position) {
    Json party = Json::object({{"position", to_centimetres(position)}});
    for (const Json& name : starting_team()) {
        append(party, "members", Json::object({{"character", name}, {"level", 20}}));
    }
    return party;
}

void edit_open_scenario(App& app) {
    Draft& draft = app.editor.draft;
    return_to_own_fight(app);
    const Shared<Scenario> scenario = world_of(app.fight).scenario;
    // What was set up in a saved world is in its save, and would only part the scenario from it.
    const Start set_up = is_saving(app.fight) ? start_of(scenario) : start_as_set_up(app.fight);
    const Shared<Scenario>& as_set_up = set_up.scenario;
    const bool tuned = set_up.tuning != scenario->tuning;
    if (scenario == app.editor.shown_scenario) {
        show_paused(app, draft.scenario);
        show_scenario(app, draft.scenario);
        set_current_draft_number(draft.number);
        app.fight.playing = move_editor::is_open(app);
    } else {
        start_draft(app, scenario);
        app.view.camera.wanted.distance *= 1.4F;
    }
    if (as_set_up != scenario) {
        const Json written = scenario_json(*as_set_up);
        for (const char* key : {"party", "rotation", "driver", "world_level"}) {
            const Json* value = written.find(key);
            draft.document.set(key, value != nullptr ? *value : Json());
        }
    }
    if (tuned) {
        draft.document.set("tuning", tuning_json(set_up.tuning));
    }
    if (as_set_up != scenario || tuned) {
        commit(app);
        notify("What you set up and the constants that you moved are now part of the scenario. Undo takes them out.");
    }
}

void edit_new_scenario(App& app) {
    const auto start = [&app] {
        const Json blank = Json::object({{"name", "My encounter"},
                                         {"driver", "pilot"},
                                         {"party", starting_party({0.0, -8.0})},
                                         {"camps", Json::array()}});
        return read_document(blank).transform([&app](const Shared<Scenario>& scenario) {
            start_draft(app, scenario);
            look_from_above(app);
            app.view.camera.wanted.focus = {0.0, -1.0};
            settle_camera(app.view.camera);
            app.editor.draft.brush = Brush::Enemy;
        });
    };
    when_downloaded([start] { return with_tools(start); });
}

Result<void> edit_stored_draft(App& app, int number) {
    Draft& draft = app.editor.draft;
    if (number == draft.number && app.editor.shown_scenario != nullptr) {
        edit_open_scenario(app);
        return {};
    }
    const std::string text = stored_draft(number);
    return read_scenario(text).transform([&](const Shared<Scenario>& scenario) {
        start_draft(app, scenario);
        look_from_above(app);
        draft.number = number;
        draft.stored = text;
        set_current_draft_number(number);
    });
}

bool resume_draft(App& app) {
    const auto resume = [&app] {
        const std::optional<std::uint32_t> kind = move_editor::remembered_kind();
        return edit_stored_draft(app, current_draft_number()).transform([&] {
            if (kind && find_kind(*app.editor.draft.scenario->catalog, std::to_string(*kind))) {
                move_editor::edit_moves(app, *kind);
            }
        });
    };
    return current_draft_number() != 0 && with_tools(resume);
}

void delete_stored_draft(Draft& draft, int number) {
    store_draft(number, "");
    if (draft.number == number) {
        draft.number = 0;
    }
}

void download_draft(const Draft& draft) { download_text(name_or_untitled(*draft.scenario), draft.committed.text); }

void close_editor(App& app) {
    if (std::exchange(app.editor.open, false)) {
        app.view.overlays.labels = app.editor.had_labels;
        app.editor.draft.brush = Brush::Select;
        app.editor.moves.framed = false;
    }
}

void play(App& app, std::optional<Vec2> from) {
    commit(app);
    Json document = app.editor.draft.document;
    if (Json* party = document.find("party"); from && party != nullptr) {
        party->set("position", to_centimetres(*from));
    } else if (from) {
        document.set("party", starting_party(*from));
    }
    const Result<Shared<Scenario>> scenario = read_document(document);
    if (!scenario) {
        notify(message_of(scenario.error()), Tone::Warning);
        return;
    }
    close_editor(app);
    show_large_view(app.panels.layout);
    const Draft& draft = app.editor.draft;
    if ((*scenario)->persistent && !from && !app.view.screen.embedded) {
        const bool changed = draft.committed.text != draft.original_text;
        const auto open = [&app, world = changed ? *scenario : draft.original] {
            return open_saved_world(app, world).transform([&app] { note_shown(app.editor, app.fight); });
        };
        if (!open()) {
            when_downloaded(open);
            return;
        }
        if (changed) {
            notify("An edited world has a save of its own. That of the world as it was is kept too.");
        }
    } else {
        open_start(app, start_of(*scenario));
        if (from && (*scenario)->persistent) {
            notify("This trial run is not saved. Play, in the editor, opens the saved world.");
        }
    }
    note_shown(app.editor, app.fight);
    // A reload goes back to a saved world, and otherwise to the draft.
    if (is_saving(app.fight)) {
        set_current_draft_number(0);
    }
}

void update(App& app) {
    const Shared<Scenario> open = world_of(app.fight).scenario;
    if (app.editor.shown_scenario != nullptr && open != app.editor.shown_scenario && !app.panels.lab.watched) {
        // A scenario that is opened in the editor is edited. A recording or a save is for playing.
        if (app.editor.open && !app.fight.from_link && !app.fight.timeline.recording().start.progress) {
            start_draft(app, open);
            look_from_above(app);
        } else {
            close_editor(app);
            close_draft(app.editor);
        }
    }
    app.view.tool = app.editor.open ? Tool::Select : app.view.tool;
    if (app.editor.open && !move_editor::is_open(app)) {
        app.fight.playing = false;
        const bool touched = !app.fight.timeline.recording().commands.empty() || app.fight.timeline.tick() != 0 ||
                             app.fight.timeline.can_undo();
        if (touched && !ImGui::IsAnyItemActive()) {
            commit(app);
        }
        app.view.selected = entity_of(app.editor.draft, app.editor.draft.selected);
    }
}

void frame_selection(App& app) {
    constexpr float least_radius = 13.0F;
    if (move_editor::is_open(app)) {
        return move_editor::frame_rehearsal(app);
    }
    Draft& draft = app.editor.draft;
    Bounds bounds;
    const auto include = [&](const MapObject& object) {
        Json& json = *find_object(draft.document, object);
        bounds = bounds_of(json, bounds);
        const bool zone = object.type >= ObjectType::Obstacle && is_round(json);
        for (const Vec2 point : zone ? rim_of(json, 8) : std::vector<Vec2>()) {
            bounds.include(point);
        }
    };
    std::ranges::for_each(selection(draft), include);
    for (const Anchor& anchor : selection(draft).empty() ? anchors(app.editor) : std::span<const Anchor>()) {
        if (anchor.object.type != ObjectType::Region) {
            include(anchor.object);
        }
    }
    const double radius = length(bounds.size()) / 2.0;
    look_at(app.view, bounds.centre());
    app.view.camera.wanted.distance = distance_to_fit(std::max(least_radius, static_cast<float>(radius)));
}

}  // namespace campwatch::web::panels::editor
