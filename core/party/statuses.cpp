#include <algorithm>

#include "core/model/names.hpp"
#include "core/party/mechanics.hpp"

namespace campwatch {
namespace {

void announce_status(const PartyTurn& turn, const Status& status) {
    if (status.shown) {
        announce(turn, event::StatusChanged{status.holder, member_id(status.owner), status.label, status.stacks,
                                            status.until});
    }
}

void note_stacks_changed(Party& party) { party.scratch->bindings.stacks_are_read = false; }

void run_status_end(PartyTurn& turn, const Status& status) {
    if (!status.rule) {
        return;
    }
    PartySide side(turn);
    Invocation invocation = invocation_of(status.owner, status.kit);
    invocation.scope.member = status.holder ? status.holder.index : status.owner;
    run_effects(side, kit_at(turn, status.kit).statuses[*status.rule].on_end, invocation);
}

// Those that their ends put on are left alone.
template <class Unwanted>
void remove_statuses(PartyTurn& turn, const Unwanted& unwanted) {
    Party& party = turn.party;
    for (std::size_t index = 0, left = party.statuses.size(); left > 0 && index < party.statuses.size(); --left) {
        if (!unwanted(party.statuses[index])) {
            ++index;
            continue;
        }
        Status status = party.statuses[index];
        party.statuses.erase(party.statuses.begin() + static_cast<std::ptrdiff_t>(index));
        party.shields.erase_if([&](const Shield& shield) { return shield.id == status.id; });
        party.scripts.changed = true;
        note_stacks_changed(party);
        if (!status.lines.empty()) {
            refresh_stats(party, status.holder);
        }
        if (status.until > turn.context.now) {
            status.until = turn.context.now;
            status.stacks = 0;
            announce_status(turn, status);
        }
        run_status_end(turn, status);
    }
}

// The one that `status` would renew.
Status* find_held(Party& party, const Status& status) {
    const auto found = std::ranges::find_if(party.statuses, [&](const Status& old) {
        return old.id == status.id && old.holder == status.holder && old.element == status.element;
    });
    return found == party.statuses.end() ? nullptr : &*found;
}

// Whether a holder's stats change when `status` takes the place of `old`, which may be null.
bool changes_stats(const Status* old, const Status& status) {
    if (old == nullptr || old->lines.empty()) {
        return !status.lines.empty();
    }
    return old->stacks != status.stacks || old->converted_lines != status.converted_lines ||
           !std::ranges::equal(old->lines, status.lines, [](const StatLine& one, const StatLine& other) {
               return one.stat == other.stat && one.amount == other.amount;
           });
}

std::uint8_t stacked(const StatusRule& rule, double stacks) {
    return static_cast<std::uint8_t>(std::clamp<double>(stacks, 1, rule.most_stacks));
}

Tick first_end_of(const Status& status) { return status.until - (status.sooner.empty() ? 0 : status.sooner[0]); }

// The stacks that `status` keeps from `old` are its newest.
void keep_stack_timers(Status& status, const Status* old, double added) {
    status.sooner.clear();
    const int fresh = static_cast<int>(std::clamp<double>(added, 1, status.stacks));
    for (int kept = status.stacks - fresh; kept > 0; --kept) {
        const auto place = static_cast<std::size_t>(old->stacks - kept);
        const Tick ends = old->until - (place < old->sooner.size() ? old->sooner[place] : 0);
        status.sooner.push_back(std::max(0, status.until - ends));
    }
    while (status.sooner.size() + 1 < status.stacks) {
        status.sooner.push_back(0);
    }
}

void drop_stacks(PartyTurn& turn, Status& status, int count) {
    status.stacks = static_cast<std::uint8_t>(std::max(0, status.stacks - count));
    note_stacks_changed(turn.party);
    while (!status.sooner.empty() && status.sooner.size() >= status.stacks) {
        status.sooner.erase(status.sooner.begin());
    }
    if (status.stacks > 0) {
        refresh_stats(turn.party, status.holder);
        announce_status(turn, status);
    }
}

void put_on_enemy(PartySide& side, const StatusRule& rule, const Invocation& invocation, double stacks, Tick until) {
    const Scope& scope = invocation.scope;
    Enemies& enemies = side.turn.enemies;
    const auto row = find_living_row(enemies, scope.target);
    if (!row) {
        return;
    }
    const Debuff* old = find_debuff_by_id(enemies, *row, rule.id, side.now);
    const bool has_element = rule.weakens == Weakens::Resistance || rule.per_element;
    const Debuff debuff{.label = rule.label,
                        .weakness = static_cast<Weakness>(rule.weakens),
                        .element = has_element ? rule.element.value_or(scope.element) : Element::Physical,
                        .stacks = stacked(rule, stacks + (old != nullptr ? old->stacks : 0)),
                        .amount = evaluate(side, rule.weakens_by, invocation),
                        .until = until,
                        .id = rule.id,
                        .follows_holder = rule.follows_holder};
    put_debuff(side.context, enemies, *row, debuff);
    if (rule.shown) {
        announce(side.turn,
                 event::StatusChanged{scope.target, member_id(scope.owner), rule.label, debuff.stacks, until});
    }
}

void consume_on_enemy(PartySide& side, const StatusRule& rule, const Invocation& invocation, int taken) {
    const Scope& scope = invocation.scope;
    Enemies& enemies = side.turn.enemies;
    const auto row = find_row(enemies, scope.target);
    const Debuff* debuff = row ? find_debuff_by_id(enemies, *row, rule.id, side.now) : nullptr;
    if (debuff != nullptr && debuff->stacks > taken) {
        put_on_enemy(side, rule, invocation, -taken, debuff->until);
    } else if (debuff != nullptr) {
        debuffs_of(enemies, *row).erase_if([&](const Debuff& held) { return held.id == rule.id; });
        announce(side.turn, event::StatusChanged{scope.target, member_id(scope.owner), rule.label, 0, side.now});
    }
}

// It has no holder or stacks yet.
Status status_of(const PartySide& side, const Effect& effect, const Invocation& invocation, Tick until) {
    const Scope& scope = invocation.scope;
    const StatusRule& rule = side.definition(scope.definition).statuses[effect.subject];
    const Element element = rule.element.value_or(scope.element);
    Status status{.label = rule.label,
                  .owner = scope.owner,
                  .shown = rule.shown,
                  .infusion = rule.infuses ? element : Element::Physical,
                  .since = side.now,
                  .until = until,
                  .id = rule.id,
                  .element = rule.per_element ? element : Element::Physical,
                  .priority = rule.priority,
                  .kit = scope.definition,
                  .rule = rule.on_end.empty() ? std::nullopt : std::optional(effect.subject)};
    for (const StatBonus& line : rule.stats) {
        status.converted_lines |= line.converted ? 1U << status.lines.size() : 0U;
        status.lines.push_back({stat_meant(line, element), evaluate(side, line.amount, invocation)});
    }
    return status;
}

template <class Rule>
std::optional<Label> label_among(const std::vector<Rule>& rules, const Catalog& catalog, std::string_view name) {
    const auto is_name = [name](const std::string& text) { return same_name(text, name); };
    for (const Rule& rule : rules) {
        if (is_name(rule.key) || is_name(catalog.labels[rule.label]) || std::ranges::any_of(rule.aliases, is_name)) {
            return rule.label;
        }
    }
    return std::nullopt;
}

}  // namespace

SmallList<std::uint32_t, team_size> members_meant(const Party& party, Who who, const Scope& scope) {
    if (who == Who::Member) {
        return {scope.member.value_or(scope.owner)};
    }
    if (who == Who::Self || who == Who::Active) {
        return {who == Who::Self ? scope.owner : party.on_field};
    }
    auto members = deployed_team(party).members;
    members.erase_if([&](std::uint32_t member) {
        return (who == Who::Others && member == scope.owner) ||
               (who == Who::Matching && party.roster[member].element != scope.element);
    });
    return members;
}

const Status* find_status(const Party& party, StatusId id, std::uint32_t member) {
    for (const Status& status : party.statuses) {
        if (status.id == id && (!status.holder || status.holder.index == member)) {
            return &status;
        }
    }
    return nullptr;
}

Tick duration_of(const Facts& facts, const Effect& effect, const Invocation& invocation, Tick usual) {
    const Tick lasts = evaluate_ticks(facts, effect.lasts, invocation, usual);
    return lasts == never ? never : lasts + evaluate_ticks(facts, effect.longer, invocation);
}

void put_status(PartyTurn& turn, const Status& status) {
    Party& party = turn.party;
    Status* const old = find_held(party, status);
    const bool changes = changes_stats(old, status);
    if (old == nullptr || old->stacks != status.stacks) {
        note_stacks_changed(party);
    }
    if (old != nullptr) {
        *old = status;
    } else {
        party.statuses.push_back(status);
    }
    party.next_expiry_at = std::min(party.next_expiry_at, first_end_of(status));
    party.scripts.changed = party.scripts.changed || !status.lines.empty();
    party.scratch->bindings.stats_are_judged &= !changes;
    // In edition 1, a status without stats that replaces one with them leaves those until the next are put on.
    if (turn.context.scenario.catalog->compat.replaced_stats_linger ? !status.lines.empty() : changes) {
        refresh_stats(party, status.holder);
    }
    announce_status(turn, status);
}

[[gnu::noinline]] void apply_status(PartySide& side, const Effect& effect, const Invocation& invocation) {
    PartyTurn& turn = side.turn;
    const Scope& scope = invocation.scope;
    const StatusRule& rule = side.definition(scope.definition).statuses[effect.subject];
    const Tick lasts = duration_of(side, effect, invocation, rule.lasts);
    const Tick until = lasts == never ? never : side.now + lasts;
    const double stacks = evaluate(side, effect.amount, invocation, 1.0);
    const Who who = effect.who.value_or(rule.who);
    if (lasts <= 0) {
        return;
    }
    if (who == Who::Enemy) {
        put_on_enemy(side, rule, invocation, stacks, until);
        return;
    }
    Status status = status_of(side, effect, invocation, until);
    const auto give = [&](EntityId holder, std::uint32_t clock) {
        status.holder = holder;
        status.clock = rule.follows_holder ? member_id(clock) : EntityId{};
        const Status* old = find_held(turn.party, status);
        status.stacks = stacked(rule, stacks + (old != nullptr ? old->stacks : 0));
        if (rule.independent) {
            keep_stack_timers(status, old, stacks);
        }
        if (invocation.payload != nullptr && invocation.payload->damage > 0.0) {
            status.struck_at = side.now;
            status.stacks_before = old == nullptr ? 0 : old->struck_at == side.now ? old->stacks_before : old->stacks;
        }
        put_status(turn, status);
    };
    if (who == Who::Team) {
        give({}, scope.owner);
    } else {
        for (const std::uint32_t member : members_meant(turn.party, who, scope)) {
            give(member_id(member), member);
        }
    }
    if (const double hp = evaluate(side, effect.shield, invocation); hp > 0.0) {
        raise_shield(turn, {rule.label, rule.element.value_or(scope.element), hp, hp, until, rule.id},
                     origin_of(scope));
    }
}

void consume_status(PartySide& side, const Effect& effect, const Invocation& invocation) {
    PartyTurn& turn = side.turn;
    const Scope& scope = invocation.scope;
    const StatusRule& rule = side.definition(scope.definition).statuses[effect.subject];
    const auto taken =
        static_cast<int>(std::clamp<double>(evaluate(side, effect.amount, invocation, UINT8_MAX), 0, UINT8_MAX));
    if (rule.who == Who::Enemy) {
        consume_on_enemy(side, rule, invocation, taken);
        return;
    }
    const auto holders = members_meant(turn.party, effect.who.value_or(Who::Team), scope);
    const auto is_meant = [&](const Status& status) {
        return status.id == rule.id && status.owner == scope.owner &&
               (!effect.who || !status.holder || std::ranges::contains(holders, status.holder.index));
    };
    for (Status& status : turn.party.statuses) {
        if (is_meant(status)) {
            drop_stacks(turn, status, taken);
        }
    }
    remove_statuses(turn, [](const Status& status) { return status.stacks == 0; });
}

void end_status(PartyTurn& turn, StatusId id) {
    remove_statuses(turn, [id](const Status& status) { return status.id == id; });
}

// What gear that has been taken off would otherwise go on doing for ever. Its timed statuses run their course.
void forget_shed_gear(PartyTurn& turn, std::uint32_t member) {
    const auto is_shed = [&](std::uint32_t owner, std::uint16_t kit) {
        const KitType type = kit_at(turn, kit).type;
        return owner == member && (type == KitType::Weapon || type == KitType::SetBonus) &&
               !std::ranges::contains(turn.party.roster[member].kits, kit);
    };
    remove_statuses(turn,
                    [&](const Status& status) { return status.until == never && is_shed(status.owner, status.kit); });
    std::erase_if(turn.party.scripts.tasks,
                  [&](const Task& task) { return is_shed(task.scope.owner, task.scope.definition); });
}

void extend(PartyTurn& turn, StatusId id, const Scope& scope, Tick by, std::optional<Who> who) {
    Party& party = turn.party;
    const Tick now = turn.context.now;
    const auto later = [&](Tick until) {
        return std::clamp(until + by, now, std::max(until, now + limits::replay_ticks));
    };
    if (const auto row = find_row(turn.enemies, scope.target);
        row && find_debuff_by_id(turn.enemies, *row, id, now) != nullptr) {
        for (Debuff& debuff : debuffs_of(turn.enemies, *row)) {
            debuff.until = debuff.id == id ? later(debuff.until) : debuff.until;
        }
    }
    const auto holders = members_meant(party, who.value_or(Who::Team), scope);
    for (Status& status : party.statuses) {
        if (status.id == id && (who ? !status.holder || std::ranges::contains(holders, status.holder.index)
                                    : status.owner == scope.owner)) {
            status.until = later(status.until);
            party.next_expiry_at = std::min(party.next_expiry_at, first_end_of(status));
            announce_status(turn, status);
        }
    }
    for (Shield& shield : party.shields) {
        shield.until = shield.id == id ? later(shield.until) : shield.until;
    }
    for (Summon& summon : party.summons) {
        if (summon.id == id && summon.owner == scope.owner) {
            summon.until = later(summon.until);
            party.next_due_at = std::min(party.next_due_at, summon.until);
            announce_summon(turn, summon);
        }
    }
}

[[gnu::noinline]] void expire_statuses(PartyTurn& turn) {
    Party& party = turn.party;
    const Tick now = turn.context.now;
    remove_statuses(turn, [now](const Status& status) { return status.until <= now; });
    party.shields.erase_if([now](const Shield& shield) { return shield.until <= now; });
    party.next_expiry_at = never;
    for (Status& status : party.statuses) {
        while (!status.sooner.empty() && first_end_of(status) <= now) {
            drop_stacks(turn, status, 1);
        }
        party.next_expiry_at = std::min(party.next_expiry_at, first_end_of(status));
    }
    for (const Shield& shield : party.shields) {
        party.next_expiry_at = std::min(party.next_expiry_at, shield.until);
    }
}

std::optional<Label> find_status_label(const Catalog& catalog, std::string_view name) {
    // Gear has many plain keys, such as "seal", which must not hide a character's.
    std::optional<Label> of_gear;
    for (const Shared<Kit>& kit : catalog.kits) {
        const auto label =
            label_among(kit->statuses, catalog, name).or_else([&] { return label_among(kit->summons, catalog, name); });
        if (label && kit->type != KitType::Weapon && kit->type != KitType::SetBonus) {
            return label;
        }
        of_gear = of_gear ? of_gear : label;
    }
    return of_gear;
}

Tick status_ticks_left(const Party& party, Label label, Tick now) {
    Tick until = now;
    for (const Status& status : party.statuses) {
        until = status.label == label ? std::max(until, status.until) : until;
    }
    for (const Summon& summon : party.summons) {
        until = summon.label == label ? std::max(until, summon.until) : until;
    }
    return until - now;
}

std::int32_t status_stacks(const Party& party, Label label, Tick now) {
    auto stacks = static_cast<std::int32_t>(std::ranges::count(party.summons, label, &Summon::label));
    for (const Status& status : party.statuses) {
        if (status.label == label && status.until > now) {
            stacks = std::max<std::int32_t>(stacks, status.stacks);
        }
    }
    return stacks;
}

}  // namespace campwatch
