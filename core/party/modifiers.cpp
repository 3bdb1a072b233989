#include <utility>

#include "core/party/mechanics.hpp"

// Judging the deployed team's modifiers.
namespace campwatch {
namespace {

std::uint64_t lineup_of(const Party& party) {
    std::uint64_t lineup = party.on_field;
    for (const std::uint32_t member : deployed_team(party).members) {
        lineup = (lineup << 1U) | (is_down(party.roster[member]) ? 1U : 0U);
    }
    return lineup;
}

// Says whether any has changed since it was last read.
bool read_inputs(const Party& party, const PartyFacts& facts, Bindings& bound, Invocation& invocation) {
    bool changed = false;
    const auto renew = [&changed](auto& kept, auto value) { changed |= std::exchange(kept, value) != value; };
    renew(bound.lineup, lineup_of(party));
    const bool knows_stacks = std::exchange(bound.stacks_are_read, true) && !changed;
    for (ModifierInput& input : bound.inputs) {
        if (!knows_stacks || input.term.fact != Fact::Stacks) {
            judge_as(invocation.scope, party, input.judged);
            renew(input.value, input.term.op == Op::Now ? facts.now : facts.fact(input.term, invocation));
        }
    }
    return changed;
}

void add_modifier_lines(Party& party, const PartyFacts& facts, const Bindings& bound, Invocation& invocation) {
    for (const BoundModifier& modifier : bound.modifiers) {
        const Judged& judged = modifier.judged;
        if (is_down(party.roster[judged.owner]) || (modifier.on_field_only && judged.member != party.on_field)) {
            continue;
        }
        judge_as(invocation.scope, party, judged);
        if (!holds(facts, items_in(bound.terms, modifier.condition), invocation)) {
            continue;
        }
        for (const BoundLine& line : items_in(bound.lines, modifier.lines)) {
            add_stat_line(party.roster[judged.member], line.stat,
                          evaluate(facts, items_in(bound.terms, line.amount), invocation), modifier.reads_stats);
        }
    }
}

}  // namespace

// Most changes are to nothing that this team's modifiers read, and leave its stats as they are.
void apply_modifiers(const PartyTurn& turn) {
    Party& party = turn.party;
    Bindings& bound = bindings_of(turn);
    const PartyFacts facts(view_of(turn), &turn.enemies);
    Invocation invocation;
    if (read_inputs(party, facts, bound, invocation) || !bound.stats_are_judged) {
        refresh_stats(party, {});
        add_modifier_lines(party, facts, bound, invocation);
        bound.stats_are_judged = true;
    }
    party.scripts.changed = false;
    party.modified_at = turn.context.now;
}

}  // namespace campwatch
