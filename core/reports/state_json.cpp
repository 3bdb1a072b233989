#include "core/reports/state_json.hpp"

#include "core/content/tuning_file.hpp"
#include "core/drivers/rotation.hpp"
#include "core/enemy/postures.hpp"
#include "core/json/json_values.hpp"
#include "core/math/trig.hpp"
#include "core/reports/describe.hpp"
#include "core/reports/encounter_report.hpp"
#include "core/reports/event_types.hpp"
#include "core/reports/limit_report.hpp"
#include "core/reports/party_report.hpp"
#include "core/reports/puzzle_report.hpp"
#include "core/world/queries.hpp"

namespace campwatch {
namespace {

Json enemy_auras_json(const Enemies& enemies, Row row) {
    Json auras = Json::object();
    for (std::size_t aura = 0; aura < aura_names.size(); ++aura) {
        auras.set_unless(aura_names[aura], aura_on(enemies, row, static_cast<Aura>(aura)), 0.0);
    }
    return auras;
}

Json enemy_state_json(const World& world, Row row) {
    const Enemies& enemies = world.enemies;
    const Mind& mind = enemies.minds[row];
    const Vitals& vitals = enemies.vitals[row];
    Json json = Json::object({{"id", spawn_key(*world.scenario, mind.spawn)},
                              {"kind", kind_of(*world.scenario, spawn_of(*world.scenario, mind.spawn)).name},
                              {"state", name_of(mind.state)},
                              {"position", enemies.bodies[row].position},
                              {"level", vitals.level},
                              {"hp", vitals.hp},
                              {"max_hp", vitals.max_hp},
                              {"poise", enemies.poises[row].value},
                              {"auras", enemy_auras_json(enemies, row)}});
    json.set_unless("poise_broken", enemies.poises[row].broken, false);
    json.set_unless("shield", vitals.shield, 0.0);
    json.set_unless("height", height_of(enemies, row), 0.0);
    if (mind.unsighted) {
        json.set("last_known", enemies.errands[row].tracking.last_known);
    }
    if (is_in_move(mind)) {
        json.set("move", latest_move(*world.tuned, enemies, row).key);
    }
    if (const StanceRule* stance = find_stance(*world.tuned, enemies, row)) {
        json.set("stance", stance->key);
    }
    if (const ScriptedEnemy* script = find_script(enemies, row)) {
        const ShieldRule* shield = find_shield(*world.tuned, enemies, row);
        json.set_unless("shield_key", shield != nullptr ? shield->key : "", "");
        json.set_unless("tactic", mind.state == EnemyState::Chase ? name_of(script->footwork.tactic) : "", "");
        json.set("facing", degrees_of(enemies.bodies[row].facing));
        json.set_unless("hidden", mind.hidden, false);
        json.set_unless("invisible", script->posture.invisible.value_or(false), false);
        json.set_unless("stand_in", move_set_of(world, enemy_id(mind.spawn)).stand_in, false);
    }
    return json;
}

Json defeated_state_json(const World& world, const Defeat& defeat) {
    const auto due_in = seconds_until_due(world, defeat);
    Json json =
        Json::object({{"id", spawn_key(*world.scenario, defeat.spawn)}, {"due_in", due_in ? Json(*due_in) : Json()}});
    json.set_unless("blossom", has_blossom(world, defeat), false);
    return json;
}

// Adds the fields of one event of each type.
struct EventFields {
    Json& json;
    const World& world;

    void add(std::initializer_list<JsonMember> fields) const {
        json.as<Json::Object>()->insert(json.as<Json::Object>()->end(), fields);
    }

    template <class... Arguments>
    [[nodiscard]] static std::string words(void (*describe)(std::string&, Arguments...),
                                           std::type_identity_t<Arguments>... arguments) {
        std::string text;
        describe(text, arguments...);
        return text;
    }

    [[nodiscard]] Json key(EntityId id) const { return id ? Json(words(describe_key, world, id)) : Json(); }

    void add_source(const HitSource& source) const {
        add({{"owner", key(source.owner)},
             {"hit_type", name_of(source.type)},
             {"source", words(describe_source, world, source)}});
    }

    void operator()(const event::StateChanged& change) const {
        add({{"enemy", key(change.enemy)},
             {"from", name_of(change.transition.from)},
             {"to", name_of(change.transition.to)},
             {"reason", words(describe_transition, world, change.transition)}});
    }

    void operator()(const event::AreaStruck& struck) const {
        add_source(struck.source);
        add({{"element", name_of(struck.element)}, {"position", centre_of(struck.area)}});
    }

    void operator()(const event::Damaged& hit) const {
        add_source(hit.source);
        add({{"target", key(hit.target)},
             {"element", name_of(hit.element)},
             {"amount", hit.amount},
             {"total", hit.sum.total},
             {"crit", hit.crit},
             {"reaction", hit.boost == Reaction::None ? Json() : Json(name_of(hit.boost))},
             {"gauge", hit.application == Application::Applied ? hit.gauge : 0.0},
             {"poise_lost", hit.poise_lost},
             {"sum", words(describe_sum, hit)},
             {"application", words(describe_application, hit)}});
    }

    void operator()(const event::Reacted& reacted) const {
        add({{"reaction", name_of(reacted.reaction)},
             {"element", name_of(reacted.element)},
             {"owner", key(reacted.owner)},
             {"target", key(reacted.target)},
             {"aura_consumed", reacted.aura_consumed}});
        json.set_unless("reason", title_of(reacted.gate), "");
    }

    void operator()(const event::PoiseBroken& broken) const {
        add({{"enemy", key(broken.enemy)}, {"by", key(broken.by)}});
    }

    void operator()(const event::ShieldBroken& broken) const {
        add({{"enemy", key(broken.enemy)}, {"element", name_of(broken.element)}});
    }

    void operator()(const event::Struck& struck) const {
        add({{"enemy", key(struck.enemy)},
             {"target", key(struck.target)},
             {"attack", world.scenario->catalog->labels[struck.attack]},
             {"landed", struck.landed},
             {"distance", struck.distance},
             {"reach", struck.reach}});
    }

    void operator()(const event::MoveStarted& started) const {
        add({{"enemy", key(started.enemy)},
             {"move", move_set_of(world, started.enemy).moves[started.move].key},
             {"reason", words(describe_move_reason, started)}});
    }

    void operator()(const event::StanceTaken& taken) const {
        add({{"enemy", key(taken.enemy)}, {"stance", move_set_of(world, taken.enemy).stances[taken.stance].key}});
    }

    void operator()(const event::EnemyShieldChanged& turned) const {
        add({{"enemy", key(turned.enemy)},
             {"shield", move_set_of(world, turned.enemy).shields[turned.shield].key},
             {"change", shield_change_names[std::to_underlying(turned.change)]}});
    }

    void operator()(const event::Spawned& spawned) const {
        add({{"enemy", key(spawned.enemy)},
             {"summoner", key(spawned.summoner)},
             {"position", spawned.position},
             {"reason", words(describe_spawn_reason, world, spawned)}});
    }

    void operator()(const event::EnergyDropped& energy) const {
        add({{"enemy", key(energy.enemy)},
             {"element", name_of(energy.element)},
             {"hp_share", energy.hp_share},
             {"particles", energy.particles},
             {"orbs", energy.orbs}});
    }

    void operator()(const event::Defeated& defeated) const {
        add({{"enemy", key(defeated.enemy)},
             {"position", defeated.position},
             {"mora", defeated.mora},
             {"exp", defeated.exp},
             {"materials", defeated.materials}});
    }

    void operator()(const event::PickedUp& picked) const {
        add({{"item", item_key(*world.scenario->catalog, picked.item)}, {"count", picked.count}});
    }

    void operator()(const event::BlossomClaimed& claimed) const {
        add({{"enemy", key(claimed.boss)}, {"mora", claimed.mora}, {"adventure_exp", claimed.adventure_exp}});
    }

    void operator()(const event::RegionChanged& change) const {
        add({{"region", world.scenario->regions[change.region].id},
             {"loaded", change.loaded},
             {"distance", change.distance},
             {"reach", change.reach}});
    }

    void operator()(const PartyEvent& event) const { add_party_event_fields(json, world, event); }
    void operator()(const event::PuzzleChanged& change) const { add_puzzle_event_fields(json, world, change); }
    void operator()(const event::ArenaChanged& change) const { add_arena_event_fields(json, world, change); }
    void operator()(const event::LimitReached& limit) const { add_limit_fields(json, world, limit); }
    void operator()(const event::DriverChanged& change) const { add({{"driver", name_of(change.driver)}}); }
};

}  // namespace

Json state_json(const World& world) {
    const Catalog& catalog = *world.scenario->catalog;
    Json json = Json::object({{"tick", world.tick},
                              {"hash", hash_text_of(world)},
                              {"damage_dealt", world.totals.damage_dealt},
                              {"damage_taken", world.totals.damage_taken},
                              {"clock", clock_text(clock_of(world))},
                              {"world_level", world.world_level},
                              {"driver", name_of(world.drivers.driver)},
                              {"tuning", tuning_json(world.tuning)}});
    Json& enemies = json.set("enemies", Json::array());
    for (Row row = 0; row < enemy_count(world.enemies); ++row) {
        enemies.push(enemy_state_json(world, row));
    }
    json.set("defeated", json_array(world.territory.defeats,
                                    [&world](const Defeat& defeat) { return defeated_state_json(world, defeat); }));
    json.set("driver_status", driver_status(world));
    json.set("party", world.party ? party_state_json(world) : Json());
    json.set("drops", json_array(world.loot.drops, [&catalog](const Drop& drop) {
                 return Json::object({{"item", item_key(catalog, drop.contents.item)},
                                      {"count", drop.contents.count},
                                      {"position", drop.position}});
             }));
    json.set("bag", bag_json(world.loot.bag, catalog));
    json.set("adventure_exp", world.loot.adventure_exp);
    json.set("puzzles", puzzles_state_json(world));
    add_encounter_state(json, world);
    json.set_unless("limits_reached", json_array(limits_reached(world)), Json::array());
    json.set_unless("not_modelled", json_array(world.scenario->not_modelled), Json::array());
    return json;
}

std::string driver_status(const World& world) {
    std::string text;
    if (world.party) {
        describe_driver(text, world.drivers, {*world.party, *world.tuned, *world.scenario->catalog, world.tick});
    }
    return text;
}

Json event_json(const World& world, const Event& event) {
    Json json = Json::object({{"tick", event.tick}, {"type", type_of(event)}});
    visit_directly(EventFields{json, world}, event.body);
    return json;
}

std::string hash_text_of(const World& world) {
    constexpr std::string_view digits = "0123456789abcdef";
    const std::uint64_t hash = state_hash(world);
    std::string text;
    for (int shift = 60; shift >= 0; shift -= 4) {
        text += digits[(hash >> static_cast<unsigned>(shift)) & 0xFU];
    }
    return text;
}

}  // namespace campwatch
