#include "core/world/aftermath.hpp"

#include <algorithm>

#include "core/elements/reaction_hits.hpp"
#include "core/enemy/innate.hpp"
#include "core/world/leavings.hpp"

namespace campwatch {
namespace {

ReactionSite site_on_enemy(const Stage& stage, Row row, const ReactionOwner& owner) {
    const Enemies& enemies = stage.world.enemies;
    return {.owner = owner,
            .target = id_of(enemies, row),
            .position = enemies.bodies[row].position,
            .now = stage.context.now};
}

// To the nearest wet neighbours. An arc is marked by the enemy that it `spared`, and goes no further.
void arc_from(Stage& stage, Row source, const Hit& tick) {
    Enemies& enemies = stage.world.enemies;
    const ReactionRules& rules = stage.context.rules.reaction;
    const Vec2 centre = enemies.bodies[source].position;
    std::vector<Row>& wet = stage.world.scratch->neighbours;
    enemies_detected(enemies, {.shape = circle(rules.arc_range), .origin = centre}, wet);
    std::erase_if(wet, [&](Row row) {
        return row == source || !can_be_hit(enemies, row) || aura_on(enemies, row, Aura::Hydro) == 0.0;
    });
    for (std::int32_t arc = 0; arc < rules.arc_targets && !wet.empty(); ++arc) {
        const auto nearest = std::ranges::min_element(
            wet, {}, [&](Row row) { return distance_squared(centre, enemies.bodies[row].position); });
        Hit hit = electro_charged_tick_hit(site_on_enemy(stage, *nearest, owner_of(tick.source.owner, tick.offence)),
                                           stage.context.rules);
        hit.spared = id_of(enemies, source);
        stage.context.hits.push_back(hit);
        wet.erase(nearest);
    }
}

Row row_of(const Enemies& enemies, const Mind& mind) { return static_cast<Row>(&mind - enemies.minds.data()); }

[[gnu::noinline]] void decay_compound(Stage& stage, Mind& mind, ElementalState& auras) {
    const Context& context = stage.context;
    const Row row = row_of(stage.world.enemies, mind);
    if (const auto owner = burning_tick_due(auras, context.now, context.rules)) {
        context.hits.push_back(
            reaction_hit(Reaction::Burning, Element::Pyro, site_on_enemy(stage, row, *owner), context.rules));
    }
    decay_on_enemy(auras, mind, context.tuned);
    if (is_electro_charged(auras) || auras.drain_at != never) {
        stage.world.scratch->charged.push_back(row);
    }
}

// Renews an innate aura, or gives back a state that no longer matters.
[[gnu::noinline]] void tend_auras(Stage& stage, Mind& mind, const ElementalState& auras) {
    const Context& context = stage.context;
    Enemies& enemies = stage.world.enemies;
    if (mind.has_innate_aura) {
        tend_innate_aura(context.scenario.catalog->kinds[context.scenario.kinds[mind.kind]], enemies,
                         row_of(enemies, mind), context.now);
    } else if (is_inert(auras, context.now, context.rules)) {
        release(enemies.auras, mind.aura_slot);
    }
}

// Null if the enemy has died since it was listed.
ElementalState* auras_in_play(Enemies& enemies, Row row) {
    const Slot slot = enemies.minds[row].aura_slot;
    return slot == no_slot ? nullptr : &enemies.auras.items[slot];
}

}  // namespace

ReactionOwner reaction_owner(const Stage& stage, EntityId attacker, const Offence& as_read, Reaction reaction) {
    const bool member = stage.arena && attacker.type == EntityType::Member;
    return owner_of(attacker, member ? reaction_offence(*stage.arena, attacker, reaction) : as_read);
}

void announce_reaction(Stage& stage, const event::Reacted& reaction) {
    emit(stage.context, reaction);
    if (stage.arena && reaction.owner.type == EntityType::Member) {
        after_reaction(*stage.arena, reaction);
    }
}

void follow_reaction(Stage& stage, const ReactionScene& scene, EntityId attacker, const Offence& as_read,
                     const Fired& fired) {
    const Context& context = stage.context;
    announce_reaction(stage, {.owner = attacker,
                              .target = scene.target,
                              .position = scene.position,
                              .reaction = fired.reaction,
                              .element = fired.element,
                              .trigger_gauge = fired.trigger_gauge,
                              .aura_consumed = fired.aura_consumed,
                              .gate = fired.gate});
    // What an enemy sets off on the party stays on its victim.
    const bool spreads = scene.target.type == EntityType::Enemy;
    if (fired.deals_damage) {
        const ReactionSite site{reaction_owner(stage, attacker, as_read, fired.reaction), scene.target, scene.position,
                                context.now};
        context.hits.push_back(reaction_hit(fired.reaction, fired.element, site, context.rules));
        if (fired.reaction == Reaction::Swirl && spreads) {
            context.hits.push_back(swirl_spread_hit(fired, site, context.rules));
        }
    } else if (fired.reaction == Reaction::Bloom && spreads) {
        leave_core(stage, scene, attacker, as_read);
    } else if (fired.reaction == Reaction::Crystallize && spreads) {
        leave_shard(stage, scene, fired.element, reaction_owner(stage, attacker, as_read, fired.reaction));
    }
}

void follow_reaction_damage(Stage& stage, Row row, const Hit& hit, double damage) {
    const Context& context = stage.context;
    const ReactionRules& rules = context.rules.reaction;
    if (hit.source.reaction == Reaction::Superconduct) {
        put_debuff(stage.world.enemies, row,
                   {.label = superconduct_label,
                    .weakness = Weakness::Resistance,
                    .element = Element::Physical,
                    .amount = rules.superconduct_shred,
                    .until = context.now + rules.superconduct_time},
                   context.now);
    } else if (hit.source.reaction == Reaction::ElectroCharged && damage > 0.0) {
        if (ElementalState* auras = auras_in_play(stage.world.enemies, row)) {
            note_electro_charged_damage(*auras, context.now, context.rules);
        }
        if (!hit.spared && rules.arc_targets > 0) {
            arc_from(stage, row, hit);
        }
    }
}

void decay_auras(Stage& stage) {
    Enemies& enemies = stage.world.enemies;
    if (enemies.auras.items.size() == enemies.auras.free.size()) {
        return;
    }
    const Tick now = stage.context.now;
    ElementalState* const pool = enemies.auras.items.data();
    for (Mind& mind : enemies.minds) {
        if (mind.aura_slot == no_slot) {
            continue;
        }
        ElementalState& auras = pool[mind.aura_slot];
        if (auras.compound) [[unlikely]] {
            decay_compound(stage, mind, auras);
        } else {
            decay_plain_auras(auras);
        }
        if (mind.has_innate_aura || ticks_until_tidying(mind, now) == 0) [[unlikely]] {
            tend_auras(stage, mind, auras);
        }
    }
}

void tick_electro_charged(Stage& stage) {
    const Context& context = stage.context;
    for (const Row row : stage.world.scratch->charged) {
        if (ElementalState* auras = auras_in_play(stage.world.enemies, row)) {
            if (const auto owner = run_electro_charged(*auras, context.now, context.rules)) {
                context.hits.push_back(electro_charged_tick_hit(site_on_enemy(stage, row, *owner), context.rules));
            }
        }
    }
    stage.world.scratch->charged.clear();
}

void attach_auras(Stage& stage) {
    Enemies& enemies = stage.world.enemies;
    for (const Row row : stage.world.scratch->unsettled) {
        ElementalState* auras = auras_in_play(enemies, row);
        if (const auto bloom = auras == nullptr ? std::nullopt : settle(*auras, stage.context.rules)) {
            const Body& body = enemies.bodies[row];
            follow_reaction(stage, {id_of(enemies, row), body.position, body.radius}, bloom->owner.id,
                            {.level = bloom->owner.level, .mastery = bloom->owner.mastery}, bloom->fired);
        }
    }
    stage.world.scratch->unsettled.clear();
}

}  // namespace campwatch
