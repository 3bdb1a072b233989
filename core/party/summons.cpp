#include <algorithm>

#include "core/elements/reaction_hits.hpp"
#include "core/party/mechanics.hpp"

namespace campwatch {
namespace {

template <class AnyParty>
auto* summon_by_serial(AnyParty& party, std::uint32_t serial) {
    decltype(party.summons.data()) found = nullptr;
    for (auto* list : {&party.summons, &party.departed}) {
        for (auto& summon : *list) {
            found = summon.serial == serial ? &summon : found;
        }
    }
    return found;
}

Scope scope_of(const Summon& summon) {
    return {.owner = summon.owner, .kit = summon.kit, .cast = summon.cast, .summon = summon.serial};
}

void depart(Arena& arena, std::vector<Summon>::iterator summon) {
    Party& party = arena.party;
    summon->until = arena.context.now;
    announce_summon(arena, *summon);
    std::erase_if(party.tasks,
                  [&](const Task& task) { return task.scope.summon == summon->serial && task.ends_with_summon; });
    if (party.departed.size() >= most_summons) {
        party.departed.erase(party.departed.begin());
    }
    party.departed.push_back(*summon);
    party.summons.erase(summon);
}

bool carries(const ElementalState* auras, Element element) {
    const auto aura = aura_left_by(element);
    return auras != nullptr && aura &&
           (has_aura(*auras, *aura) || (element == Element::Cryo && has_aura(*auras, Aura::Frozen)) ||
            (element == Element::Pyro && has_aura(*auras, Aura::Burning)));
}

bool offers(Arena& arena, const Area& area, const std::vector<Row>& rows, Element element) {
    const Party& party = arena.party;
    const auto on_enemy = [&](Row row) { return carries(find_auras(arena.enemies, row), element); };
    const auto on_summon = [&](const Summon& summon) {
        return summon.element == element && summon.aura_until > arena.context.now &&
               touches(area, summon.area.origin, summon.area.shape.radius);
    };
    return std::ranges::any_of(rows, on_enemy) || std::ranges::any_of(party.summons, on_summon) ||
           (carries(&active_member(party).auras, element) &&
            touches(area, party.position, arena.context.rules.party.radius));
}

void swirl_summon(Arena& arena, const Hit& hit, const Summon& summon) {
    const Context& context = arena.context;
    ElementalState auras;
    set_innate_aura(auras, *aura_left_by(summon.element), summon.aura_gauge);
    const IncomingElement anemo{.element = hit.element, .gauge = context.rules.kit.summon_swirl_gauge};
    const ReactionOwner owner = owner_of(hit.source.owner, reaction_offence(arena, hit.source.owner, Reaction::Swirl));
    for (const Fired& fired : react(auras, anemo, context.now, context.rules)) {
        if (fired.reaction == Reaction::Swirl) {
            context.hits.push_back(
                swirl_spread_hit(fired, {owner, {}, summon.area.origin, context.now}, context.rules));
            const event::Reacted reacted{owner.id,      id_of(summon),       summon.area.origin, fired.reaction,
                                         fired.element, fired.trigger_gauge, fired.aura_consumed};
            emit(context, reacted);
            after_reaction(arena, reacted);
            return;
        }
    }
}

}  // namespace

const Summon* find_summon(const Party& party, std::uint32_t serial) {
    return serial == 0 ? nullptr : summon_by_serial(party, serial);
}
Summon* find_summon(Party& party, std::uint32_t serial) {
    return serial == 0 ? nullptr : summon_by_serial(party, serial);
}

const Summon* newest_summon(const Party& party, Label label, std::uint32_t owner) {
    const Summon* newest = nullptr;
    for (const Summon& summon : party.summons) {
        newest = summon.label == label && summon.owner == owner ? &summon : newest;
    }
    return newest;
}

Vec2 place_of(const Party& party, const Scope& scope) {
    if (scope.point) {
        return *scope.point;
    }
    const Summon* summon = find_summon(party, scope.summon);
    return summon != nullptr ? summon->area.origin : party.position;
}

void announce_summon(const Arena& arena, const Summon& summon) {
    if (summon.look != SummonLook::Hidden) {
        announce(arena, event::SummonChanged{id_of(summon), member_id(summon.owner), summon.label, summon.area.origin,
                                             summon.until, summon.until <= arena.context.now});
    }
}

// Returns its serial, or 0 if there is no room.
std::uint32_t place_summon(Arena& arena, const Effect& effect, const Occasion& occasion) {
    Party& party = arena.party;
    const Scope& scope = occasion.scope;
    const SummonRule& rule = kit_at(arena, scope.kit).summons[effect.subject];
    const Tick now = arena.context.now;
    const Tick lasts = effect.lasts.empty() ? rule.lasts : whole_ticks(evaluate(arena, effect.lasts, occasion));
    const double hp = std::max(0.0, evaluate(arena, rule.hp, occasion));
    Area area = placement_of(arena, rule.anchor, scope).area;
    area.shape = rule.shape;
    area.origin = centre_of(area);
    area.shape.offset = {0.0, 0.0};

    const auto is_same = [&](const Summon& other) { return other.label == rule.label && other.owner == scope.owner; };
    if (std::ranges::count_if(party.summons, is_same) >= rule.limit) {
        depart(arena, std::ranges::find_if(party.summons, is_same));
    }
    if (party.summons.size() >= most_summons) {
        return 0;
    }
    const Member& owner = party.roster[scope.owner];
    const Summon& summon = party.summons.emplace_back(Summon{.serial = ++party.summons_made,
                                                             .label = rule.label,
                                                             .owner = scope.owner,
                                                             .kit = scope.kit,
                                                             .rule = effect.subject,
                                                             .look = rule.look,
                                                             .element = owner.element,
                                                             .area = area,
                                                             .follows = rule.follows,
                                                             .hp = hp,
                                                             .max_hp = hp,
                                                             .appears_at = now + rule.appears,
                                                             .until = now + std::max(1, lasts),
                                                             .cast = scope.cast,
                                                             .snapshot = owner.stats});
    party.next_task_at = std::min(party.next_task_at, summon.until);
    announce_summon(arena, summon);
    return summon.serial;
}

void dismiss_summons(Arena& arena, Label label, std::uint32_t owner) {
    while (const Summon* summon = newest_summon(arena.party, label, owner)) {
        depart(arena, arena.party.summons.begin() + (summon - arena.party.summons.data()));
    }
}

void end_due_summons(Arena& arena) {
    Party& party = arena.party;
    const auto is_due = [now = arena.context.now](const Summon& summon) { return summon.until <= now; };
    for (auto summon = std::ranges::find_if(party.summons, is_due); summon != party.summons.end();
         summon = std::ranges::find_if(party.summons, is_due)) {
        const Occasion occasion{.scope = scope_of(*summon)};
        const SummonRule& rule = kit_at(arena, summon->kit).summons[summon->rule];
        depart(arena, summon);
        run_effects(arena, rule.on_end, occasion);
    }
    std::erase_if(party.departed, [&](const Summon& summon) {
        return std::ranges::none_of(party.tasks, [&](const Task& task) { return task.scope.summon == summon.serial; });
    });
}

void absorb_element(Arena& arena, const Effect& effect, const Scope& scope) {
    Summon* summon = find_summon(arena.party, scope.summon);
    if (summon == nullptr || summon->absorbed != Element::Physical) {
        return;
    }
    Area area = placement_of(arena, effect.who == Who::Active ? Anchor::Player : Anchor::Summon, scope).area;
    area.shape = effect.shape;
    std::vector<Row>& rows = arena.party.scratch->rows;
    enemies_touching(arena.enemies, area, rows);
    const auto found =
        std::ranges::find_if(effect.priority, [&](Element element) { return offers(arena, area, rows, element); });
    summon->absorbed = found == effect.priority.end() ? Element::Physical : *found;
}

void hit_summons(Arena& arena, const Hit& hit) {
    const HitRule* rule = rule_of(arena, hit);
    if (rule == nullptr || (!rule->swirls_summons && rule->type != HitType::Charged)) {
        return;
    }
    // By index, since an answer may summon or dismiss.
    for (std::size_t index = 0; index < arena.party.summons.size(); ++index) {
        const Summon& summon = arena.party.summons[index];
        if (!touches(hit.area, summon.area.origin, summon.area.shape.radius)) {
            continue;
        }
        if (rule->swirls_summons && summon.aura_until > arena.context.now && aura_left_by(summon.element)) {
            swirl_summon(arena, hit, summon);
        } else if (rule->type == HitType::Charged && hit.source.owner.index == summon.owner) {
            Occasion occasion{.scope = scope_of(summon)};
            occasion.scope.element = hit.element;
            run_effects(arena, kit_at(arena, summon.kit).summons[summon.rule].on_struck, occasion);
        }
    }
}

Targets targets_of(const Party& party, const Rules& rules) {
    Targets targets{.selected = party.selected};
    if (!party.ghost) {
        targets.character = {.id = member_on_field(party), .position = party.position, .radius = rules.party.radius};
    }
    for (const Summon& summon : party.summons) {
        auto& list = summon.look == SummonLook::Taunt ? targets.taunts : targets.walls;
        const bool stands = summon.look == SummonLook::Taunt || summon.look == SummonLook::Wall;
        if (stands && (summon.hp > 0.0 || summon.max_hp == 0.0) && !list.full()) {
            list.push_back({.id = id_of(summon), .position = summon.area.origin, .radius = summon.area.shape.radius});
        }
    }
    return targets;
}

}  // namespace campwatch
