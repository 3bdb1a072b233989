#include "core/party/hooks.hpp"

#include <algorithm>

#include "core/math/trig.hpp"
#include "core/party/mechanics.hpp"

namespace campwatch {
namespace {

[[gnu::noinline]] bool is_gone(const Enemies& enemies, EntityId enemy) { return !find_living_row(enemies, enemy); }

[[gnu::noinline]] void decay_summon_auras(PartyTurn& turn) {
    for (SummonAura& held : turn.party.summon_auras) {
        decay(held.auras, turn.context.rules);
    }
}

bool has_lost_selection(const PartyTurn& turn) {
    return turn.party.selected && is_gone(turn.enemies, turn.party.selected);
}

}  // namespace

void apply_to_party(PartyTurn& turn, const Command& command) {
    Party& party = turn.party;
    Locomotion& body = party.body;
    // A command falls between ticks, so the next tick is the first on which a press can start.
    const Tick kept_until = turn.context.now + 1 + turn.context.rules.party.press_buffer;
    std::visit(Overloaded{
                   [&](const command::Move& move) {
                       steer(party, move.gait, direction_at(360.0 * move.heading / command::headings),
                             body.sprint_held);
                   },
                   [&](const command::Sprint& sprint) { body.sprint_held = sprint.held; },
                   [&](const command::Act& act) {
                       if (act.action <= ActionType::Jump) {
                           party.press = {.action = act.action, .hold = act.hold, .until = kept_until};
                       }
                   },
                   [&](const command::Switch& change) {
                       party.press = {ActionType::Switch, change.slot, change.then_burst, kept_until};
                   },
                   [&](const command::Target& target) { party.selected = target.enemy; },
                   [&](const command::EditTeam& edit) { edit_team(turn, edit); },
                   [&](const command::SetBuild& change) { set_build(turn, change.build); },
                   [&](const command::Teleport& teleport) { place_party(turn.context, party, teleport.position); },
                   [&](const command::SetGhost& ghost) { party.ghost = ghost.ghost; },
                   [](const auto& /*unused*/) {},
               },
               command);
}

void retune_party(PartyTurn& turn) {
    turn.party.stamina = std::min(turn.party.stamina, turn.context.rules.party.stamina);
    rebuild_attributes(turn.context, turn.party);
}

void run_party_timers(PartyTurn& turn) {
    Party& party = turn.party;

    if (turn.context.now >= party.next_expiry_at) {
        expire_statuses(turn);
    }
    if (!party.summon_auras.empty()) {
        decay_summon_auras(turn);
    }
    if (party.has_auras) {
        run_member_auras(turn);
    }
}

void settle_party(PartyTurn& turn) {
    Party& party = turn.party;
    if (party.auras_touched) {
        settle_member_auras(turn);
    }
    if (turn.context.now >= party.switch_ends_at) {
        finish_switch(turn);
    }
    if (party.unsettled) {
        settle_falls(turn);
    }
    if (has_lost_selection(turn)) {
        party.selected = {};
    }
}

void settle_stats(PartyTurn& turn) {
    if (turn.party.has_modifiers && turn.party.scripts.changed) {
        apply_modifiers(turn);
    }
}

}  // namespace campwatch
