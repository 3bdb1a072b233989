#include "web/panels/rewind/totals.hpp"

#include <algorithm>

namespace campwatch::web::panels {
namespace {

void add_damage(RunningTotals& totals, const event::Damaged& hit) {
    if (hit.target.type == EntityType::Member) {
        totals.taken += hit.amount;
    }
    if (hit.target.type != EntityType::Enemy) {
        return;
    }
    totals.dealt += hit.amount;
    totals.dealt_by_reaction[hit.source.type == HitType::Reaction ? hit.source.reaction : hit.boost] += hit.amount;
    if (const EntityId owner = hit.source.owner; owner.type == EntityType::Member) {
        totals.dealt_by_member.resize(std::max<std::size_t>(totals.dealt_by_member.size(), owner.index + 1));
        totals.dealt_by_member[owner.index] += hit.amount;
    } else {
        totals.dealt_by_tool += hit.amount;
    }
}

}  // namespace

Census census_of(const World& world) {
    Census census{.tick = world.tick};
    for (const Mind& mind : world.enemies.minds) {
        if (!is_engaged(mind.state) && mind.behaviour != Behaviour::Training) {
            continue;
        }
        ++census.fighting;
        census.staggered += mind.state == EnemyState::Stagger ? 1 : 0;
        if (const ElementalState* auras = find(world.enemies.auras, mind.aura_slot)) {
            for (std::size_t aura = 0; aura < aura_names.size(); ++aura) {
                census.with_aura.values[aura] += auras->gauge.values[aura] > 0.0 ? 1 : 0;
            }
        }
    }
    return census;
}

void add_event(RunningTotals& totals, const Event& event) {
    const Overloaded add{
        [&](const event::Damaged& hit) { add_damage(totals, hit); },
        [&](const event::Reacted& reacted) { ++totals.reactions[reacted.reaction]; },
        [&](const event::Struck& strike) { ++(strike.landed ? totals.strikes_landed : totals.strikes_missed); },
        [&](const event::PoiseBroken&) { ++totals.poise_breaks; },
        [&](const event::StateChanged& change) {
            totals.staggers += change.transition.to == EnemyState::Stagger ? 1 : 0;
            totals.kills += change.transition.cause == Cause::Killed ? 1 : 0;
        },
        [&](const PartyEvent& body) { totals.falls += std::holds_alternative<event::Fell>(body) ? 1 : 0; },
        [](const auto&) {},
    };
    std::visit(add, event.body);
}

void add_census(RunningTotals& totals, const Census& census) {
    totals.fighting += census.fighting;
    totals.staggered += census.staggered;
    for (std::size_t aura = 0; aura < aura_names.size(); ++aura) {
        totals.with_aura.values[aura] += census.with_aura.values[aura];
    }
}

}  // namespace campwatch::web::panels
