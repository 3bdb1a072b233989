#include "core/content/move_set_reader.hpp"

#include <algorithm>
#include <memory>

#include "core/json/json_values.hpp"

namespace campwatch {
namespace {

// Of all a scenario's own move sets. Each is several times what the built-in ones come to.
constexpr std::size_t most_carried_effects = 50'000;
constexpr std::size_t most_carried_bytes = 8 * limits::mebibyte;

struct MoveSetOwner {
    std::uint32_t kind = 0;
    const KindTables& tables;
    bool built_in = false;
};

std::uint32_t part_from(Cursor row, const MoveSetOwner& owner, std::uint32_t number, Label name, Catalog& catalog) {
    if (catalog.kinds[owner.kind].is_part || row.has("id") || row.has("name")) {
        row.fail(R"(a part has no "id" or "name", and no parts of its own)");
    }
    static_cast<void>(row["like"]);
    Json named = row.json();
    named.set("id", first_part_id + (owner.kind * most_parts) + number);
    named.set("name", catalog.labels[name]);
    return read_as_if_at(row, named, [&](Cursor json) { return add_part(catalog, owner.tables, json); });
}

void read_minion_rule(MinionRule& minion, Cursor json, const MoveSetOwner& owner, std::uint32_t number,
                      Catalog& catalog) {
    json.allow_keys({"name", "kind", "limit", "hp", "on", "ahead", "right", "scatter", "scatter_by"});
    minion.kind = json["kind"].is_object() ? part_from(json["kind"], owner, number, minion.label, catalog)
                                           : kind_from(json["kind"], catalog);
    minion.limit = json["limit"].whole(1, most_minions);
    minion.hp_share = json.number_or("hp", 0.0, 1e-6, 100.0);
    minion.anchor = enemy_anchor_of(json, Anchor::Player);
    Shape place = circle(0.0);
    read_shape(place, json);
    minion.offset = place.offset;
    override_scatter(minion.scatter, json);
}

void read_ailment_rule(AilmentRule& ailment, Cursor json) {
    json.allow_keys({"name", "lasts", "drains", "slows", "holds", "cooldowns", "energy"});
    ailment.id = shared_status_id(ailment.key);
    ailment.lasts = frames_of(json, "lasts", 0);
    ailment.drains = json.number_or("drains", 0.0, 0.0, 1.0);
    ailment.slows = json.number_or("slows", 0.0, 0.0, 1.0);
    ailment.holds = json.flag_or("holds", false);
    ailment.cooldowns = frames_of(json, "cooldowns", 0);
    ailment.energy = json.number_or("energy", 0.0, 0.0, 1000.0);
    if (ailment.lasts == 0 && (ailment.drains > 0.0 || ailment.slows > 0.0 || ailment.holds)) {
        json.fail(R"(it needs to know how long it "lasts")");
    }
}

void read_shared_cooldown(SharedCooldown& cooldown, Cursor json) {
    json.allow_keys({"name", "lasts", "pack"});
    cooldown.id = shared_status_id(cooldown.key);
    cooldown.lasts = json["lasts"].whole(0, longest_script_time);
    cooldown.pack = json.flag_or("pack", false);
}

// Keys that mean something only to a party member are refused before the shared reader sees them.
void allow_enemy_keys(Cursor json) {
    allow_keys_of(json, posture_keys, {"format", "version",   "like",       "as_element", "stand_in",    "left_out",
                                       "notes",  "element",   "rest",       "cooldowns",  "tactics",     "senses",
                                       "wander", "territory", "walk_speed", "run_speed",  "turn_speed",  "variables",
                                       "icd",    "hits",      "ailments",   "statuses",   "routines",    "triggers",
                                       "moves",  "stances",   "shields",    "minions",    "first_stance"});
    for (const CursorEntry& hit : json.entries_of("hits")) {
        hit.value.allow_keys({"name",      "like",   "source", "circle",  "fan",     "hole",       "box",     "single",
                              "ahead",     "right",  "turn",   "on",      "range",   "speed",      "lobbed",  "homing",
                              "turn_rate", "flight", "lasts",  "every",   "scatter", "scatter_by", "element", "gauge",
                              "icd",       "damage", "poise",  "impulse", "blunt",   "pulls",      "inflicts"});
    }
    for (const CursorEntry& status : json.entries_of("statuses")) {
        status.value.allow_keys({"name", "shared", "lasts", "clock", "stacks", "element", "weakens", "by"});
    }
    for (const Cursor trigger : json.items_of("triggers")) {
        trigger.allow_keys({"on", "if", "do"});
        static_cast<void>(trigger["on"].name(
            "event for an enemy", std::to_array<std::string_view>({"start", "action", "hit", "hurt", "health_lost",
                                                                   "lethal_damage", "death", "ally_died"})));
    }
}

template <class Row>
void declare_enemy_rows(Catalog& catalog, std::vector<Row>& rows, Cursor json, std::string_view table) {
    for (const CursorEntry& row : rows_of_table(json, table)) {
        rows.push_back({.key = std::string(row.key), .label = label_of_row(catalog, row)});
    }
}

void declare_move_set(DefinitionDraft& draft, MoveSet& set, Cursor json) {
    declare_definition(draft, json);
    for (StatusRule& status : set.statuses) {
        status.who = Who::Enemy;
    }
    declare_enemy_rows(draft.catalog, set.moves, json, "moves");
    declare_enemy_rows(draft.catalog, set.stances, json, "stances");
    declare_enemy_rows(draft.catalog, set.minions, json, "minions");
    declare_enemy_rows(draft.catalog, set.shields, json, "shields");
    declare_enemy_rows(draft.catalog, set.ailments, json, "ailments");
    declare_enemy_rows(draft.catalog, set.cooldowns, json, "cooldowns");
    if (set.stances.size() > most_stances) {
        json["stances"].fail("at most " + std::to_string(most_stances) + " can be listed");
    }
    if (const auto first = json.find("first_stance")) {
        const auto stance = set.stances.begin() + row_of_key(*first, first->text(), "stance", set.stances);
        std::rotate(set.stances.begin(), stance, stance + 1);
    }
    for (MoveRule& move : set.moves) {
        move.priority = json["moves"][move.key].whole_or("priority", 0);
    }
    std::ranges::stable_sort(set.moves, std::greater{}, &MoveRule::priority);
}

void finish_enemy_hits(MoveSet& set, Cursor json, bool built_in) {
    const std::optional<Element> as_element = json.find("as_element").transform(element_from);
    for (HitRule& hit : set.hits) {
        check_enemy_hit(hit, json["hits"][hit.key]);
        hit.from_game = built_in && json["hits"][hit.key].has("source");
        hit.element = hit.element == Element::Physical ? hit.element : as_element.value_or(hit.element);
    }
}

void read_enemy_tables(DefinitionDraft& draft, MoveSet& set, Cursor json, const MoveSetOwner& owner) {
    for (AilmentRule& ailment : set.ailments) {
        read_ailment_rule(ailment, json["ailments"][ailment.key]);
    }
    for (SharedCooldown& cooldown : set.cooldowns) {
        read_shared_cooldown(cooldown, json["cooldowns"][cooldown.key]);
    }
    for (StanceRule& stance : set.stances) {
        read_stance_rule(draft, set, stance, json["stances"][stance.key]);
    }
    for (ShieldRule& shield : set.shields) {
        read_shield_rule(draft, shield, json["shields"][shield.key]);
    }
    for (std::uint32_t number = 0; MinionRule & minion : set.minions) {
        read_minion_rule(minion, json["minions"][minion.key], owner, number++, draft.catalog);
    }
}

// "like" and a list under "at" each make much of a few bytes, so the limit on a document does not bound them.
void check_room_for(const MoveSet& set, Cursor json, const Catalog& catalog) {
    std::size_t effects = set.effects.size();
    std::size_t bytes = set.source.size();
    for (const Kind& kind : catalog.kinds) {
        if (kind.move_set && !kind.built_in_moves) {
            effects += kind.move_set->effects.size();
            bytes += kind.move_set->source.size();
        }
    }
    if (effects > most_carried_effects || bytes > most_carried_bytes) {
        json.fail(R"(with all that they are "like", the move sets are past the limit of 50,000 effects or 8 MiB)");
    }
}

std::shared_ptr<MoveSet> whole_move_set_from(Cursor json, const MoveSetOwner& owner, Catalog& catalog) {
    allow_enemy_keys(json);
    const auto set = std::make_shared<MoveSet>();
    set->is_move_set = true;
    set->key = "kind." + std::to_string(catalog.kinds[owner.kind].id);
    set->name = catalog.kinds[owner.kind].name;
    set->size = catalog.kinds[owner.kind].size;
    set->source = json_text(json.json());
    set->stand_in = json.flag_or("stand_in", false);
    set->posture = posture_from(json);
    read_habits(*set, json);
    DefinitionDraft draft{.catalog = catalog,
                          .definition = *set,
                          .element = json.name_or("element", Element::Physical, element_names),
                          .clock = TimeOf::Owner};
    declare_move_set(draft, *set, json);
    read_definition(draft, json);
    finish_enemy_hits(*set, json, owner.built_in && !set->stand_in);
    read_enemy_tables(draft, *set, json, owner);
    const Tick usual_rest = frames_of(json, "rest", catalog.defaults.enemy.attack_cooldown);
    for (MoveRule& move : set->moves) {
        read_move_rule(draft, *set, move, json["moves"][move.key], usual_rest);
    }
    survey_moves(*set);
    for (MoveRule& move : set->moves) {
        finish_move_rule(move, json["moves"][move.key], owner.built_in && !set->stand_in);
    }
    if (!owner.built_in) {
        check_room_for(*set, json, catalog);
    }
    return set;
}

}  // namespace

void patch_move_set(Json& base, const Json& changes) {
    for (const auto& [key, value] : *changes.as<Json::Object>()) {
        Json* old = base.find(key);
        if (value == Json()) {
            base.erase(key);
        } else if (old != nullptr && old->as<Json::Object>() != nullptr && value.as<Json::Object>() != nullptr) {
            patch_move_set(*old, value);
        } else {
            base.set(key, value);
        }
    }
}

Shared<MoveSet> move_set_from(Cursor json, std::uint32_t kind, Catalog& catalog, const KindTables& tables) {
    json.expect_format("campwatch-move-set", definition_version);
    if (json.whole_or("version", definition_version) != definition_version) {
        json["version"].fail("move sets begin at version 2");
    }
    const MoveSetOwner owner{kind, tables};
    const auto like = json.find("like");
    if (!like) {
        return whole_move_set_from(json, owner, catalog);
    }
    const Kind& parent = catalog.kinds[kind_from(*like, catalog)];
    if (!parent.move_set && !parent.built_in_moves) {
        like->fail(parent.name + " has no move set to start from; one of this file's must be listed first");
    }
    WrittenMoveSet merged = written_move_set(parent, tables);
    patch_move_set(merged.json, json.json());
    merged.json.erase("like");
    const auto set =
        read_as_if_at(json, merged.json, [&](Cursor whole) { return whole_move_set_from(whole, owner, catalog); });
    set->size = merged.size;
    return set;
}

Shared<MoveSet> built_in_move_set(std::uint32_t kind, Catalog& catalog, const KindTables& tables) {
    const WrittenMoveSet written = written_move_set(catalog.kinds[kind], tables);
    const std::string name = catalog.kinds[kind].built_in_moves->kind;
    const auto set = guarded([&] { return whole_move_set_from(Cursor(written.json), {kind, tables, true}, catalog); });
    if (!set) {
        throw BadInput{{.place = "the move set of " + name, .cause = message_of(set.error())}};
    }
    (*set)->size = written.size;
    return *set;
}

}  // namespace campwatch
