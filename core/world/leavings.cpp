#include "core/world/leavings.hpp"

#include <algorithm>

#include "core/combat/damage.hpp"
#include "core/elements/reaction_hits.hpp"
#include "core/math/trig.hpp"

namespace campwatch {
namespace {

Vec2 point_beside(World& world, const ReactionScene& scene, double gap) {
    return scene.position + (direction_at(draw_between(world.scatter_rolls, 0.0, 360.0)) * (scene.radius + gap));
}

void burst_core(Stage& stage, const DendroCore& core, Reaction reaction, EntityId owner, const Offence& as_read) {
    const ReactionSite site{
        .owner = reaction_owner(stage, owner, as_read, reaction), .position = core.position, .now = stage.context.now};
    stage.context.hits.push_back(reaction_hit(reaction, Element::Dendro, site, stage.context.rules));
}

// How many more than `cap` have appeared. The oldest come first in the list.
template <class Leaving>
std::ptrdiff_t excess_of(const std::vector<Leaving>& leavings, Tick now, std::int32_t cap) {
    return std::ranges::count_if(leavings, [now](const Leaving& leaving) { return leaving.appears_at <= now; }) - cap;
}

void age_cores(Stage& stage) {
    const Tick now = stage.context.now;
    const ReactionRules& rules = stage.context.rules.reaction;
    std::ptrdiff_t excess = excess_of(stage.world.cores, now, rules.core_cap);
    end_each_that(stage.world.cores, [&](const DendroCore& core) {
        const bool bursts = core.appears_at <= now && (excess-- > 0 || now - core.appears_at >= rules.core_lifetime);
        if (bursts) {
            burst_core(stage, core, Reaction::Bloom, core.owner, core.offence);
        }
        return bursts;
    });
}

void age_shards(Stage& stage) {
    const Tick now = stage.context.now;
    const Rules& rules = stage.context.rules;
    std::ptrdiff_t excess = excess_of(stage.world.shards, now, rules.reaction.shard_cap);
    end_each_that(stage.world.shards, [&](const Shard& shard) {
        const Tick age = now - shard.appears_at;
        if (age >= 0 && (excess-- > 0 || age >= rules.reaction.shard_lifetime)) {
            return true;
        }
        const bool taken = stage.arena && age >= rules.reaction.shard_pickup_delay &&
                           distance(stage.arena->party.position, shard.position) < rules.world.pickup_range;
        if (taken) {
            give_crystallize_shield(*stage.arena, shard.element, shard.shield_hp);
        }
        return taken;
    });
}

}  // namespace

void leave_core(Stage& stage, const ReactionScene& scene, EntityId owner, const Offence& as_read) {
    const ReactionRules& rules = stage.context.rules.reaction;
    const Vec2 position = point_beside(stage.world, scene, rules.core_gap);
    stage.world.cores.push_back({.serial = stage.world.cores_made++,
                                 .position = position,
                                 .appears_at = stage.context.now + rules.core_delay,
                                 .owner = owner,
                                 .offence = as_read});
}

void leave_shard(Stage& stage, const ReactionScene& scene, Element element, const ReactionOwner& owner) {
    const Rules& rules = stage.context.rules;
    const Vec2 position = point_beside(stage.world, scene, rules.reaction.shard_gap);
    stage.world.shards.push_back({.position = position,
                                  .appears_at = stage.context.now + rules.reaction.shard_delay,
                                  .element = element,
                                  .shield_hp = crystallize_shield_hp(owner.level, owner.mastery, rules)});
}

void strike_cores(Stage& stage, const Hit& hit) {
    if (hit.gauge <= 0.0 || (hit.element != Element::Pyro && hit.element != Element::Electro)) {
        return;
    }
    const Reaction reaction = hit.element == Element::Pyro ? Reaction::Burgeon : Reaction::Hyperbloom;
    end_each_that(stage.world.cores, [&](const DendroCore& core) {
        if (core.appears_at > stage.context.now ||
            !touches(hit.area, core.position, stage.context.rules.reaction.core_radius)) {
            return false;
        }
        announce_reaction(stage, {.owner = hit.source.owner,
                                  .target = {.type = EntityType::Core, .index = core.serial},
                                  .position = core.position,
                                  .reaction = reaction,
                                  .element = hit.element,
                                  .trigger_gauge = hit.gauge});
        burst_core(stage, core, reaction, hit.source.owner, hit.offence);
        return true;
    });
}

void age_leavings(Stage& stage) {
    if (!stage.world.cores.empty()) {
        age_cores(stage);
    }
    if (!stage.world.shards.empty()) {
        age_shards(stage);
    }
}

}  // namespace campwatch
