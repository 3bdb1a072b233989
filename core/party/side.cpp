#include <algorithm>

#include "core/party/mechanics.hpp"

// What the script runner asks of the party.
namespace campwatch {
namespace {

void list_enemies(PartyTurn& turn, const Selection& selection, Vec2 centre, std::vector<Candidate>& out) {
    Enemies& enemies = turn.enemies;
    const auto add = [&](Row row) { out.push_back({id_of(enemies, row), enemies.bodies[row].position}); };
    const auto apart = [&](Row row) { return distance(centre, enemies.bodies[row].position); };
    std::optional<Row> primary =
        selection.pick == Pick::Primary ? primary_target(turn.party, enemies, turn.context.rules) : std::nullopt;
    primary = primary && apart(*primary) <= selection.range ? primary : std::nullopt;

    const bool by_distance = selection.pick == Pick::Primary || selection.pick == Pick::Nearest;
    if (by_distance && selection.where.empty() && selection.most == 1) {
        if (const auto row = primary ? primary : nearest_enemy(enemies, centre, selection.range)) {
            add(*row);
        }
        return;
    }
    std::vector<Row>& rows = turn.party.scratch->rows;
    enemies_detected(enemies, {.shape = circle(selection.range), .origin = centre}, rows);
    if (by_distance) {
        std::ranges::sort(rows, {}, [&](Row row) { return std::tuple(row != primary, apart(row), row); });
    }
    std::ranges::for_each(rows, add);
}

Tick next_summon_end_or_particle(const Party& party) {
    Tick next = never;
    for (const Summon& summon : party.summons) {
        next = std::min(next, summon.until);
    }
    for (const Particles& particles : party.particles) {
        next = std::min(next, particles.arrives_at);
    }
    return next;
}

bool hears(const Party& party, const Listener& listener, const Payload& payload) {
    return answers(*listener.trigger, listener.owner, payload, payload.actor == party.on_field) &&
           (listener.owner == payload.actor || !is_down(party.roster[listener.owner]));
}

[[gnu::noinline]] void run_listeners(PartyTurn& turn, std::span<const Listener> listeners, const Payload& payload,
                                     const Scope& scope) {
    PartySide side(turn);
    Invocation invocation{.scope = scope, .payload = &payload};
    invocation.scope.member = scope.member.value_or(payload.actor);
    const std::vector<Term>& terms = turn.party.scratch->bindings.terms;
    for (const Listener& listener : listeners) {
        if (hears(turn.party, listener, payload)) {
            invocation.scope.owner = listener.owner;
            invocation.scope.definition = listener.kit;
            invocation.scope.trigger = listener.number;
            run_trigger(side, *listener.trigger, items_in(terms, listener.condition), invocation);
        }
    }
}

[[gnu::noinline]] void start_members(PartyTurn& turn) {
    turn.party.has_newcomers = false;
    for (const std::uint32_t member : deployed_team(turn.party).members) {
        if (!std::exchange(turn.party.roster[member].started, true)) {
            raise_for_member(turn, member, TriggerType::Start, {.actor = member});
        }
    }
}

[[gnu::noinline]] void run_what_is_due(PartyTurn& turn) {
    Party& party = turn.party;
    PartySide side(turn);
    // Particles set out long before most waits began, so they come first.
    if (party.next_due_at <= side.now && !turn.context.scenario.catalog->compat.hits_in_queue_order) {
        receive_particles(turn);
    }
    run_due_tasks(side);
    if (party.next_due_at <= side.now || !party.departed.empty()) {
        end_due_summons(side);
        receive_particles(turn);
        party.next_due_at = next_summon_end_or_particle(party);
    }
}

}  // namespace

double PartySide::fact(const Term& term, const Invocation& invocation) const {
    if (term.fact == Fact::Stat || term.fact == Fact::PlainStat || term.fact == Fact::Health ||
        (term.fact == Fact::Talent && bindings_of(turn).raises_talents)) {
        live_stats(turn, invocation.scope.owner);
    }
    return facts_.fact(term, invocation);
}

EntityId PartySide::clock_holder(TimeOf clock, const Scope& scope) const {
    switch (clock) {
        case TimeOf::World:
            return {};
        case TimeOf::Owner:
            return member_id(scope.owner);
        case TimeOf::Target:
            return scope.target.type == EntityType::Enemy ? scope.target : EntityId{};
        case TimeOf::Active:
            return member_on_field(turn.party);
        case TimeOf::Member:
            return member_id(scope.member.value_or(scope.owner));
    }
    std::unreachable();
}

Tick PartySide::paused_until(EntityId holder) const {
    if (holder.type == EntityType::Member) {
        return turn.party.roster[holder.index].paused_until;
    }
    const std::optional<Row> row = find_row(turn.enemies, holder);
    return row ? turn.enemies.minds[*row].paused_until : long_ago;
}

bool PartySide::is_running_move(const Scope& scope) const { return turn.party.action.cast == scope.cast; }

std::uint32_t PartySide::newest_summon(StatusId id, std::uint32_t owner) const {
    const Summon* summon = find_newest_summon(turn.party, id, owner);
    return summon != nullptr ? summon->serial : 0;
}

bool PartySide::summon_lasts(std::uint32_t serial) const {
    return std::ranges::contains(turn.party.summons, serial, &Summon::serial);
}

Element PartySide::absorbed_by(std::uint32_t serial) const {
    const Summon* summon = find_summon(turn.party, serial);
    return summon != nullptr ? summon->absorbed : Element::Physical;
}

void PartySide::list_candidates(const Selection& selection, const Scope& scope, std::vector<Candidate>& out) {
    const Party& party = turn.party;
    if (selection.pick == Pick::Player) {
        out.push_back({.point = party.position});
    } else if (selection.pick == Pick::Members) {
        for (const std::uint32_t member : deployed_team(party).members) {
            if (!is_down(party.roster[member])) {
                out.push_back({.id = member_id(member)});
            }
        }
    } else if (selection.pick == Pick::Summons) {
        for (const Summon& summon : party.summons) {
            if (summon.id == selection.summons &&
                (summon.owner == scope.owner || kit_at(turn, summon.kit).summons[summon.rule].shared)) {
                out.push_back({.id = id_of(summon)});
            }
        }
    } else if (selection.pick == Pick::Constructs) {
        const Summon* own = find_summon(party, scope.summon);
        for (const Summon& summon : party.summons) {
            if (summon.construct != Construct::No && (own == nullptr || own->id != summon.id) &&
                distance(summon.area.origin, place_of(party, scope)) <= selection.range) {
                out.push_back({.point = summon.area.origin});
            }
        }
    } else {
        const Vec2 centre = place_of(party, selection.around_target ? scope : Scope{.summon = scope.summon});
        list_enemies(turn, selection, centre, out);
    }
}

void PartySide::share(const VariableRule& rule, double value, Who who, const Scope& scope) {
    for (const std::uint32_t index : members_meant(turn.party, who, scope)) {
        Member& member = turn.party.roster[index];
        for (const std::uint16_t kit : member.kits) {
            const std::vector<VariableRule>& rules = kit_at(turn, kit).variables;
            if (const auto same = std::ranges::find(rules, rule.id, &VariableRule::id); same != rules.end()) {
                variables_of(member.actor, kit)[static_cast<std::size_t>(same - rules.begin())] =
                    std::clamp(value, same->least, same->most);
            }
        }
    }
}

void PartySide::turn_to_target(const Scope& scope) {
    if (Summon* summon = find_summon(turn.party, scope.summon);
        summon != nullptr && summon->look == SummonLook::Creature) {
        summon->area.facing = direction_to(summon->area.origin, place_of(turn.party, scope), summon->area.facing);
    }
}

void raise_for_team(PartyTurn& turn, TriggerType type, const Payload& payload, const Scope& scope) {
    const Party& party = turn.party;
    const Bindings& bound = bindings_of(turn);
    const auto listeners = items_in(bound.listeners, bound.listeners_to[std::to_underlying(type)]);
    const auto first = std::ranges::find_if(listeners, [&](const Listener& one) { return hears(party, one, payload); });
    if (first != listeners.end()) {
        run_listeners(turn, {first, listeners.end()}, payload, scope);
    }
}

void raise_for_member(PartyTurn& turn, std::uint32_t member, TriggerType type, const Payload& payload) {
    PartySide side(turn);
    Invocation invocation{.scope = {.owner = member, .member = member}, .payload = &payload};
    for (const std::uint16_t kit : turn.party.roster[member].kits) {
        invocation.scope.definition = kit;
        run_triggers(side, type, invocation, member == turn.party.on_field);
    }
}

void run_late_effects(PartyTurn& turn) {
    PartySide side(turn);
    run_late_tasks(side);
}

void run_kits(PartyTurn& turn) {
    Party& party = turn.party;
    const Tick now = turn.context.now;
    if (party.has_newcomers) {
        start_members(turn);
    }
    if (now >= party.switch_ends_at && !turn.context.scenario.catalog->compat.switch_after_hits) {
        finish_switch(turn);
    }
    if (now >= party.next_due_at || has_due_tasks(party.scripts, now)) {
        run_what_is_due(turn);
    }
}

}  // namespace campwatch
