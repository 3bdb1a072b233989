// Reading the kind from the draft, and staging it against a dummy.
#include <algorithm>
#include <bit>
#include <memory>
#include <utility>

#include "core/content/definition_reader.hpp"
#include "core/content/scenario_file.hpp"
#include "core/enemy/attacks.hpp"
#include "core/enemy/facts.hpp"
#include "core/math/trig.hpp"
#include "core/model/names.hpp"
#include "core/world/queries.hpp"
#include "web/move_editor/reading.hpp"

namespace campwatch::web::panels::move_editor {
namespace {

constexpr Tick longest_rehearsal = 60 * ticks_per_second;
constexpr Tick curtain = 40;
constexpr int deepest_step = 6;

std::string title_of_effect(const Reading& reading, const Json& effect) {
    constexpr auto verbs = std::to_array<std::pair<std::string_view, std::string_view>>({{"run", ""},
                                                                                         {"stance", "Becomes "},
                                                                                         {"spawn", "Calls "},
                                                                                         {"dismiss", "Dismisses "},
                                                                                         {"start", "Starts "},
                                                                                         {"status", "Gains "},
                                                                                         {"consume", "Loses "},
                                                                                         {"raise", "Raises "},
                                                                                         {"lower", "Lowers "}});
    if (const std::string_view hit = editor::text_in(effect, "hit"); !hit.empty()) {
        return name_of(reading, std::ranges::find(reading.set->hits, hit, &HitRule::key)->label);
    }
    for (const auto& [verb, words] : verbs) {
        if (const std::string_view subject = editor::text_in(effect, verb); !subject.empty()) {
            return std::string(words) + title_of_key(subject);
        }
    }
    if (const std::span<const JsonMember> variables = rows_in(effect, "set"); !variables.empty()) {
        return "Sets " + title_of_key(variables.front().key);
    }
    for (const char* verb : {"heal", "drain", "aura"}) {
        if (effect.find(verb) != nullptr) {
            return title_of_key(verb);
        }
    }
    if (effect.find("if") != nullptr) {
        return "If " + std::string(editor::text_in(effect, "if"));
    }
    return editor::text_in(effect, "pick") == "primary" ? "Aims afresh" : "Together";
}

void read_step_timing(Step& step, const Json& effect) {
    const Json zero = 0;
    const Json* at = effect.find("at") != nullptr ? effect.find("at") : &zero;
    for (const Json& frame : at->as<Json::Array>() != nullptr ? list_in(effect, "at") : std::span(at, 1)) {
        step.computed = step.computed || frame.as<double>() == nullptr;
        step.frames.push_back(frame.as<double>() != nullptr ? static_cast<Tick>(*frame.as<double>()) : 0);
    }
    step.computed = step.computed || !editor::text_in(effect, "every").empty() || effect.find("while") != nullptr;
    step.times = static_cast<int>(editor::number_in(effect, "times", 1.0));
    step.every = static_cast<Tick>(editor::number_in(effect, "every", 0.0));
}

void gather_steps(Reading& reading, const Path& owner, std::string_view list, Tick base, int depth) {
    const std::span<const Json> effects = list_in(at_path(reading.written, owner), list);
    for (std::size_t index = 0; index < effects.size() && depth <= deepest_step; ++index) {
        const Json& effect = effects[index];
        Step step{.path = below(owner, list, index),
                  .title = (list == "else" ? "Else: " : "") + title_of_effect(reading, effect),
                  .depth = depth,
                  .base = base};
        const auto hit = std::ranges::find(reading.set->hits, editor::text_in(effect, "hit"), &HitRule::key);
        step.hit = hit == reading.set->hits.end() ? nullptr : &*hit;
        read_step_timing(step, effect);
        reading.steps.push_back(step);
        const Tick start = base + step.frames.front();
        const std::string_view routine = editor::text_in(effect, "run");
        // Routines may run each other.
        if (!routine.empty() && reading.steps.size() < most_definition_rows) {
            gather_steps(reading, {{"routines"}}, routine, start, depth + 1);
        }
        gather_steps(reading, step.path, "do", start, depth + 1);
        gather_steps(reading, step.path, "else", start, depth + 1);
    }
}

void gather_legs(Reading& reading) {
    for (std::size_t index = 0; const Leg& leg : reading.move->travel) {
        constexpr auto ways = std::to_array<std::string_view>({"Run", "Leap", "Blink", "Burrow"});
        constexpr auto goals = std::to_array<std::string_view>({" to target", " behind target", " near target", " home",
                                                                " after target", " ahead", " right", " back", " left"});
        static_assert(ways.size() == carriage_names.size() && goals.size() == destination_names.size());
        reading.steps.push_back(
            {.path = below(path_of_move(reading), "travel", index++),
             .title = std::string(ways[std::to_underlying(leg.by)]).append(goals[std::to_underlying(leg.to)]),
             .is_leg = true,
             .frames = {leg.first, leg.end}});
    }
}

// Where the move's guards would let it start.
Vec2 usual_dummy_place(const Reading& reading) {
    constexpr double far_enough = 8.0;
    const MoveGuards& guards = reading.move->guards;
    const double touching = (reading.kind->size * reading.draft->catalog->defaults.enemy.body_radius) + 0.6;
    const std::optional<Attack>& strike = reading.move->strike;
    double metres = std::max(guards.range.least, std::min(guards.range.most * 0.8, far_enough));
    if (strike && strike->delivery == Delivery::Swing && reading.move->travel.empty()) {
        const double reach = extent_of(strike->shape) + strike->shape.offset.y;
        metres = std::max(guards.range.least, std::min(metres, reach * 0.8));
    }
    metres = std::max(touching, std::min(metres, guards.close_to.value_or(metres)));
    const double degrees = guards.angle.least > 0.0 ? (guards.angle.least + guards.angle.most) / 2.0 : 0.0;
    return to_centimetres(direction_at(degrees) * metres);
}

// It stands still, and starts no move but the chosen one and its combo.
void single_out_move(Json& set, const Reading& reading, Json& opening) {
    set.set("tactics", Json::object({{"rooted", true}}));
    for (const MoveRule& move : reading.set->moves) {
        Json& row = at_path(set, path_of_row("moves", move.key));
        row.set("combo_only", true);
        row.erase("first_cooldown");
    }
    for (const StanceRule& stance : reading.set->stances) {
        at_path(set, path_of_row("stances", stance.key)).erase("tactics");
    }
    const auto stance = static_cast<std::size_t>(std::countr_zero(reading.move->guards.stances));
    if (stance > 0) {
        opening.push(Json::object({{"stance", reading.set->stances[stance].key}}));
    }
    opening.push(Json::object({{"start", reading.move->key}, {"at", lead_in}}));
}

Json staged_document(const App& app, const Reading& reading) {
    const MoveEditor& state = app.editor.moves;
    const Vec2 dummy = state.dummy.value_or(forward);
    const auto placed = std::ranges::find(reading.draft->spawns, reading.kind->id,
                                          [&](const Spawn& spawn) { return kind_of(*reading.draft, spawn).id; });
    const std::int32_t level = placed != reading.draft->spawns.end() ? placed->level : app.editor.picker.level;
    // It turns to a target as it notices it, so one that is to stand behind it goes there once the move has begun.
    const bool slips_round = !state.whole_fight && !reading.move->turns;
    Json document = rehearsal_document(app.editor.draft.document, reading.kind->id, level,
                                       slips_round ? forward * length(dummy) : dummy);
    if (slips_round) {
        editor::append(document, "script", Json::object({{"at", to_seconds(lead_in + 3)}, {"teleport", dummy}}));
    }
    Json& set = *find_own_kind(document, reading.kind->id)->find("move_set");
    set.set("senses", Json::object({{"feel", longest_script_distance}}));
    set.set("territory", longest_script_distance);
    Json opening = Json::array();
    if (!state.whole_fight) {
        single_out_move(set, reading, opening);
    } else if (state.health < 1.0) {
        opening.push(Json::object({{"drain", "hp * " + number_text(1.0001 - state.health)}, {"at", ticks_per_second}}));
    }
    editor::append(set, "triggers", Json::object({{"on", "start"}, {"do", std::move(opening)}}));
    return document;
}

// With the function that makes the hit, but without its effect's own turn.
Placement placement_in(const World& world, Row row, const HitRule& hit) {
    const Targets targets = targets_of(world);
    const Outlook outlook = outlook_of({*world.scenario, *world.tuned, world.enemies, targets, world.tick}, row);
    const Body& body = world.enemies.bodies[row];
    const Area area = launch_of_hit(EnemyFacts(outlook), {}, {}, hit, body, world.enemies.errands[row].aim).area;
    return {.area = area, .anchor = area.origin - to_world(hit.shape.offset, body.facing), .facing = body.facing};
}

// Returns whether there is more to see.
bool note_rehearsed_tick(Reading& reading, const World& world, std::span<const Event> events) {
    Rehearsal& rehearsal = reading.rehearsal;
    for (const Event& event : events) {
        const auto* started = std::get_if<event::MoveStarted>(&event.body);
        const auto* hit = std::get_if<event::Damaged>(&event.body);
        // The reader puts the same moves in the same order.
        if (started != nullptr && started->enemy == enemy_id(0) &&
            (!rehearsal.moves.empty() || &reading.set->moves[started->move] == reading.move)) {
            rehearsal.moves.push_back({&reading.set->moves[started->move], event.tick});
        } else if (hit != nullptr && hit->source.owner == enemy_id(0) && hit->target.type != EntityType::Enemy) {
            rehearsal.landings.push_back(event.tick);
            rehearsal.damage += hit->amount;
        }
    }
    const std::optional<Row> row = find_living_row(world.enemies, enemy_id(0));
    const Tick frame =
        rehearsal.moves.empty() ? -never : world.tick - rehearsal.moves.front().from - reading.move->windup_time;
    for (std::size_t index = 0; row && index < reading.steps.size(); ++index) {
        if (const Step& step = reading.steps[index];
            step.hit != nullptr && (frame == 0 || frame == step.base + step.frames.front())) {
            rehearsal.placements[index] = placement_in(world, *row, *step.hit);
        }
    }
    constexpr Tick longest_aftermath = 4 * ticks_per_second;
    constexpr std::size_t longest_combo = 8;
    const bool moving = row && is_in_move(world.enemies.minds[*row]) && rehearsal.moves.size() <= longest_combo;
    const bool in_flight = !world.missiles.empty() || !world.enemies.scripts.hazards.empty();
    if (moving && rehearsal.moves.size() == 1 && !reading.move->combo.empty()) {
        const Targets targets = targets_of(world);
        rehearsal.combo_guard = guard_of_move({*world.scenario, *world.tuned, world.enemies, targets, world.tick}, *row,
                                              reading.move->combo.front());
    }
    rehearsal.length = moving ? world.tick : rehearsal.length;
    return moving || world.tick < 2 * lead_in || (in_flight && world.tick < rehearsal.length + longest_aftermath);
}

void play_ahead(Reading& reading, const Timeline& timeline) {
    reading.rehearsal.placements.resize(reading.steps.size());
    reading.rehearsal.length =
        curtain + timeline.replay(0, longest_rehearsal, [&reading](const World& world, std::span<const Event> events) {
            return note_rehearsed_tick(reading, world, events);
        });
}

}  // namespace

const MoveRule& move_called(const MoveSet& set, std::string_view key) {
    return *std::ranges::find(set.moves, key, &MoveRule::key);
}

Json* find_own_kind(Json& document, std::uint32_t id) {
    for (Json& kind : editor::items_in(document, "kinds")) {
        if (editor::number_in(kind, "id", -1.0) == id) {
            return &kind;
        }
    }
    return nullptr;
}

Json rehearsal_document(const Json& document, std::uint32_t kind_id, std::int32_t level, Vec2 dummy) {
    Json party = editor::starting_party(dummy);
    Json member = editor::items_in(party, "members").front();
    member.set("level", std::min(level, 90));
    member.set("stats", Json::object({{"hp", 1e7}}));
    party.set("members", Json::Array{std::move(member)});
    const Json enemy = Json::object({{"kind", kind_id}, {"level", level}, {"spawn", Vec2(0.0, 0.0)}});
    Json rehearsal = Json::object(
        {{"party", std::move(party)},
         {"camps",
          Json::Array{Json::object({{"id", "rehearsal"}, {"behaviour", "camp"}, {"members", Json::Array{enemy}}})}}});
    for (const std::string_view key : {"format", "version", "edition", "name", "curves", "kinds"}) {
        if (const Json* value = document.find(key)) {
            rehearsal.set(key, *value);
        }
    }
    return rehearsal;
}

bool stage(App& app) {
    MoveEditor& state = app.editor.moves;
    editor::Draft& draft = app.editor.draft;
    const Json* row = find_own_kind(draft.document, state.kind.value_or(0));
    const auto reading = std::make_shared<Reading>(Reading{.draft = draft.scenario});
    const Catalog& catalog = *draft.scenario->catalog;
    if (row == nullptr || row->find("move_set") == nullptr) {
        return false;
    }
    reading->kind = &*std::ranges::find(catalog.kinds, state.kind, &Kind::id);
    reading->set = reading->kind->move_set.get();
    reading->written = *row->find("move_set");
    // Undoing, or typing JSON, can bring back what the forms cannot change.
    if (reading->set == nullptr || reading->written != spelt_out_set(catalog, *reading->kind, false)) {
        return false;
    }
    const std::span<const JsonMember> moves = rows_in(reading->written, "moves");
    state.move = std::min(state.move, moves.size() - 1);
    reading->move = &move_called(*reading->set, moves[state.move].key);
    gather_steps(*reading, path_of_move(*reading), "do", 0, 0);
    gather_legs(*reading);
    state.step = std::min(state.step, std::max<std::size_t>(reading->steps.size(), 1) - 1);
    state.dummy = state.dummy.value_or(usual_dummy_place(*reading));

    const Json document = staged_document(app, *reading);
    const Result<Shared<Scenario>> scenario = guarded([&document] { return scenario_from(Cursor(document)); });
    if (!scenario) {
        notify("It cannot be rehearsed: " + message_of(scenario.error()), Tone::Error);
        return false;
    }
    const Tick tick = state.reading && !state.whole_fight ? app.fight.timeline.seek_goal() : 0;
    app.fight.timeline = Timeline({.start = start_of(*scenario)});
    reading->rehearsal.length = longest_rehearsal;
    if (!state.whole_fight) {
        play_ahead(*reading, app.fight.timeline);
    }
    app.fight.timeline.seek(std::min(tick, reading->rehearsal.length));
    state.reading = reading;
    return true;
}

void choose_move(App& app, std::size_t index) {
    MoveEditor& state = app.editor.moves;
    state.move = index;
    state.step = state.mark = 0;
    state.dummy.reset();
    state.reading = nullptr;
    state.whole_fight = state.framed = false;
    editor::preview(app);
}

}  // namespace campwatch::web::panels::move_editor
