#include "core/party/hooks.hpp"

#include <algorithm>

#include "core/math/trig.hpp"
#include "core/party/mechanics.hpp"

namespace campwatch {
namespace {

[[gnu::noinline]] bool is_gone(const Enemies& enemies, EntityId enemy) { return !find_living_row(enemies, enemy); }

bool has_lost_selection(const Arena& arena) {
    return arena.party.selected && is_gone(arena.enemies, arena.party.selected);
}

}  // namespace

void apply_to_party(Arena& arena, const Command& command) {
    Party& party = arena.party;
    Locomotion& body = party.body;
    // A command falls between ticks, so the next tick is the first on which a press can start.
    const Tick kept_until = arena.context.now + 1 + arena.context.rules.party.press_buffer;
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
                   [&](const command::EditTeam& edit) { edit_team(arena, edit); },
                   [&](const command::SetBuild& change) { set_build(arena, change.build); },
                   [&](const command::Teleport& teleport) { place_party(arena.context, party, teleport.position); },
                   [&](const command::SetGhost& ghost) { party.ghost = ghost.ghost; },
                   [](const auto& /*unused*/) {},
               },
               command);
}

void retune_party(Arena& arena) {
    arena.party.stamina = std::min(arena.party.stamina, arena.context.rules.party.stamina);
    rebuild_attributes(arena.context, arena.party);
}

void run_party_timers(Arena& arena) {
    Party& party = arena.party;
    party.effects_left = most_effects_a_tick;
    if (arena.context.now >= party.next_expiry_at) {
        expire_statuses(arena);
    }
    if (party.has_auras) {
        run_member_auras(arena);
    }
}

void settle_party(Arena& arena) {
    Party& party = arena.party;
    if (party.auras_touched) {
        settle_member_auras(arena);
    }
    if (arena.context.now >= party.switch_ends_at) {
        finish_switch(arena);
    }
    if (party.unsettled) {
        settle_falls(arena);
    }
    if (has_lost_selection(arena)) {
        party.selected = {};
    }
}

Tick party_rests_until(const Party& party) {
    return stands_still(party) && !needs_settling(party) ? party.next_expiry_at : 0;
}

Tick party_due_at(const Arena& arena) {
    const Party& party = arena.party;
    return party.press || has_lost_selection(arena) ? 0 : std::min(party.next_task_at, party.switch_ends_at);
}

void rest_party(Party& party, const Rules& rules, Tick now) {
    party.effects_left = most_effects_a_tick;
    keep_standing(party, rules.party, now);
}

}  // namespace campwatch
