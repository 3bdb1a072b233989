#include <algorithm>

#include "core/party/mechanics.hpp"
#include "core/script/fold.hpp"

// Most of what a formula asks is settled by the builds and the team, so that part is worked out only when they change.
namespace campwatch {
namespace {

// Whether the fact stays as it is until `rebuild_attributes` is next called, for any one `Scope::member`.
bool is_settled_for_modifier(const Term& term, const Definition& definition) {
    switch (term.fact) {
        case Fact::Talent:
            // Statuses can raise the other two.
            return definition.talents[term.index].ranking >= Ranking::Burst;
        case Fact::Variable:
            return definition.variables[term.index].option;
        case Fact::Level:
        case Fact::Ascension:
        case Fact::Constellation:
        case Fact::IsOwner:
        case Fact::BurstCost:
        case Fact::Hexerei:
        case Fact::HasElement:
        case Fact::Wields:
        case Fact::Slot:
        case Fact::OwnElement:
        case Fact::HasTrait:
        case Fact::HasBody:
        case Fact::HailsFrom:
            return term.whose != Whose::Active && term.whose != Whose::Actor;
        default:
            return term.fact >= Fact::SameElement && term.fact <= Fact::TeamTrait;
    }
}

bool is_settled_for_trigger(const Term& term, const Definition& definition) {
    return term.whose != Whose::Member && is_settled_for_modifier(term, definition);
}

Stretch bind_formula(const PartyTurn& turn, const Expression& formula, const Invocation& invocation,
                     bool (*settled)(const Term&, const Definition&)) {
    std::vector<Term>& terms = turn.party.scratch->bindings.terms;
    const std::size_t first = terms.size();
    fold(PartyFacts(view_of(turn)), formula, invocation, settled, kit_at(turn, invocation.scope.definition), terms);
    return {first, terms.size() - first};
}

// Stats are no input, since they follow from the statuses and the other inputs.
void note_inputs(Bindings& bound, const Judged& judged, Stretch formula) {
    for (Term term : items_in(bound.terms, formula)) {
        term.fact = term.fact == Fact::Health ? Fact::HpShare : term.fact;
        const bool is_stat = term.fact == Fact::Talent || term.fact == Fact::Stat || term.fact == Fact::PlainStat;
        Judged about = judged;
        about.member = term.whose == Whose::Member ? judged.member : judged.owner;
        const auto is_same = [&](const ModifierInput& input) { return input.judged == about && input.term == term; };
        if ((term.op == Op::Fact ? !is_stat : term.op == Op::Now) && std::ranges::none_of(bound.inputs, is_same)) {
            bound.inputs.push_back({about, term});
        }
    }
}

// What can never add anything is left out.
void bind_modifier(const PartyTurn& turn, const Modifier& modifier, const Judged& judged) {
    Bindings& bound = turn.party.scratch->bindings;
    Invocation invocation;
    judge_as(invocation.scope, turn.party, judged);
    const Stretch condition = bind_formula(turn, modifier.condition, invocation, is_settled_for_modifier);
    if (is_zero(items_in(bound.terms, condition))) {
        return;
    }
    const std::size_t first_line = bound.lines.size();
    for (const StatBonus& line : modifier.stats) {
        const Stretch amount = bind_formula(turn, line.amount, invocation, is_settled_for_modifier);
        if (!is_zero(items_in(bound.terms, amount))) {
            bound.lines.push_back({stat_meant(line, turn.party.roster[judged.member].element), amount});
            bound.raises_talents |= line.stat == Stat::AttackLevels || line.stat == Stat::SkillLevels;
        }
    }
    if (bound.lines.size() > first_line) {
        note_inputs(bound, judged, {condition.first, bound.terms.size() - condition.first});
        bound.modifiers.push_back({.judged = judged,
                                   .on_field_only = modifier.who == Who::Active,
                                   .reads_stats = modifier.reads_stats,
                                   .condition = condition,
                                   .lines = {first_line, bound.lines.size() - first_line}});
    }
}

void bind_modifiers(const PartyTurn& turn, std::uint32_t owner, std::uint16_t kit, bool those_that_read_stats) {
    for (const Modifier& modifier : kit_at(turn, kit).modifiers) {
        if (modifier.reads_stats == those_that_read_stats) {
            const Who who = modifier.who == Who::Active ? Who::Everyone : modifier.who;
            for (const std::uint32_t member : members_meant(turn.party, who, {.owner = owner})) {
                bind_modifier(turn, modifier, {owner, member, kit});
            }
        }
    }
}

// One whose condition can never hold is left out.
void bind_triggers(const PartyTurn& turn, std::uint32_t owner, std::uint16_t kit, std::size_t type) {
    Bindings& bound = turn.party.scratch->bindings;
    const Kit& definition = kit_at(turn, kit);
    for (std::uint16_t index = definition.first_trigger[type]; index < definition.first_trigger[type + 1]; ++index) {
        const TriggerRule& trigger = definition.triggers[index];
        Stretch condition = bind_formula(turn, trigger.condition, invocation_of(owner, kit), is_settled_for_trigger);
        if (const std::span<const Term> terms = items_in(bound.terms, condition); !is_zero(terms)) {
            condition.count = is_number(terms) ? 0 : condition.count;
            bound.listeners.push_back({&trigger, owner, kit, static_cast<std::uint16_t>(index + 1), condition});
        }
    }
}

void for_each_deployed_kit(const Party& party, const auto& visit) {
    for (const std::uint32_t owner : deployed_team(party).members) {
        for (const std::uint16_t kit : party.roster[owner].kits) {
            visit(owner, kit);
        }
    }
}

}  // namespace

[[gnu::noinline]] void bind_team(const PartyTurn& turn) {
    Bindings& bound = turn.party.scratch->bindings;
    bound.current = true;
    bound.raises_talents = bound.stacks_are_read = bound.stats_are_judged = false;
    bound.modifiers.clear();
    bound.lines.clear();
    bound.inputs.clear();
    bound.listeners.clear();
    bound.terms.clear();
    for (const bool those_that_read_stats : {false, true}) {
        for_each_deployed_kit(turn.party, [&](std::uint32_t owner, std::uint16_t kit) {
            bind_modifiers(turn, owner, kit, those_that_read_stats);
        });
    }
    for (std::size_t type = 0; type < trigger_type_names.size(); ++type) {
        const std::size_t first = bound.listeners.size();
        for_each_deployed_kit(turn.party,
                              [&](std::uint32_t owner, std::uint16_t kit) { bind_triggers(turn, owner, kit, type); });
        bound.listeners_to[type] = {first, bound.listeners.size() - first};
    }
}

}  // namespace campwatch
