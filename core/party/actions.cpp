#include <algorithm>
#include <cmath>

#include "core/math/heap_sort.hpp"
#include "core/party/mechanics.hpp"

namespace campwatch {
namespace {

Tick cooldown_length(const PartyTurn& turn, std::uint32_t member, ActionType type, double frames) {
    constexpr double rounding = 1e-9;
    const ResonanceRules& rules = turn.context.rules.resonance;
    const double own = live_stats(turn, member)[Stat::CooldownSaving];
    const double saving = own + (resonates(turn.party, Resonance::ImpetuousWinds) ? rules.cooldown_saving : 0.0);
    if (!rules.shortens_bursts) {
        return whole_ticks(frames * (1.0 - (type == ActionType::Skill ? saving : own)));
    }
    // gcsim also drops the fraction of a frame.
    return whole_ticks(std::floor((whole_ticks(frames) * (1.0 - saving)) + rounding));
}

CancelFrames cancel_frames_of(const PartyTurn& turn, const ActionRule& action, Tick stretch) {
    const KitRules& rules = turn.context.rules.kit;
    double saved = 0.0;
    if (action.hastened) {
        const double speed =
            std::clamp(live_stats(turn, turn.party.on_field)[Stat::AttackSpeed], -1.0, rules.attack_speed_cap);
        saved = std::min(speed, (rules.attack_speed_knee + speed) / 2.0);
    }
    CancelFrames cancel = action.cancel;
    // The blow lands on its usual frame, and speed must not let the next action cut it off.
    const Tick soonest = std::ranges::min(cancel.values);
    const Tick earliest = action.queue_at.value_or(soonest < action.length ? soonest : 0);
    for (Tick& frame : cancel.values) {
        const Tick sped = std::max(std::min(frame, earliest), frame - static_cast<Tick>(saved * frame));
        frame = std::max(1, sped + stretch);
    }
    return cancel;
}

void perform(PartyTurn& turn, const ActionRequest& request, const ActionRule& action) {
    Party& party = turn.party;
    PartySide side(turn);
    const Tick paused_until = active_member(party).paused_until;
    Invocation invocation = invocation_for(party, request, action);
    invocation.scope.cast = ++party.scripts.casts;
    assign_locals(side, action.locals, invocation);
    const Tick stretch = std::max(1 - action.length, evaluate_ticks(side, action.stretch, invocation));
    std::optional<std::uint8_t> combo;
    if (!action.combo.empty()) {
        combo =
            static_cast<std::uint8_t>(std::clamp(evaluate_ticks(side, action.combo, invocation), 0, Tick{UINT8_MAX}));
    }
    const Tick skip = std::clamp(evaluate_ticks(side, action.skip, invocation), 0, action.length);
    spend_stamina(party, stamina_cost(view_of(turn), request, action), side.now);
    if (is_talent(action.type)) {
        face_target(turn);
    }
    party.action = {
        .type = action.type,
        .step = action.step,
        .hold = action.hold,
        .ends_string = action.last || action.step == kit_at(turn, invocation.scope.definition).string_length,
        .started_at = std::max(side.now, paused_until) - skip,
        .length = action.length + stretch,
        .lead = action.lead,
        .cancel = cancel_frames_of(turn, action, stretch),
        .cast = invocation.scope.cast,
        .second_lead = action.second_lead,
        .queue_at = action.queue_at.transform([stretch](Tick frame) { return frame + stretch; }),
        .ignores_hitlag = action.ignores_hitlag,
        .paused_until = paused_until,
        .pressed_at = side.now,
        .invulnerable = action.invulnerable,
        .combo = combo,
        .airborne = action.airborne};
    party.scripts.changed = true;
    if (!action.free && (action.type == ActionType::Skill || action.type == ActionType::Burst)) {
        const double frames = action.cooldown * evaluate(side, action.cooldown_factor, invocation, 1.0);
        start_cooldown(turn, party.on_field, action.type, frames,
                       side.now - skip + evaluate_ticks(side, action.cooldown_at, invocation));
    }
    announce(turn, event::ActionStarted{member_on_field(party), action.type, action.step, action.hold,
                                        party.action.length - skip});

    // Triggers come first, so that a snapshot on frame 0 holds what casting gives.
    if (!action.silent) {
        raise(turn, TriggerType::Action, {.actor = party.on_field, .kind = std::to_underlying(action.type)},
              {.cast = invocation.scope.cast});
    }
    run_effects(side, action.timeline, invocation, skip);
}

void begin_switch(PartyTurn& turn, std::uint32_t slot) {
    const Tick time = turn.context.rules.party.switch_time;
    turn.party.action = plain_action(ActionType::Switch, turn.context.now, time, time);
    turn.party.switch_ends_at = turn.context.now + time;
    turn.party.switching_to = slot;
}

void count_dash(Member& member, const Context& context) {
    const PartyRules& rules = context.rules.party;
    member.dash_locked = context.now < member.dash_until;
    member.dash_until = context.now + (member.dash_locked ? rules.dash_lockout : rules.dash_window);
}

void dash_or_jump(PartyTurn& turn, ActionType type) {
    Party& party = turn.party;
    live_stats(turn, party.on_field);
    party.scripts.changed = true;
    party.action = type == ActionType::Dash ? usual_dash(view_of(turn)) : usual_jump(view_of(turn));
    party.action.pressed_at = turn.context.now;
    if (type == ActionType::Dash) {
        spend_stamina(party, turn.context.rules.party.dash_cost * stamina_factor(party, true), turn.context.now);
    }
    announce(turn,
             event::ActionStarted{.member = member_on_field(party), .action = type, .length = party.action.length});
    raise(turn, TriggerType::Action, {.actor = party.on_field, .kind = std::to_underlying(type)});
}

// One button holds for a charged attack whatever the weapon, and an aimed shot is a bow's. A skill that is
// cooling down may have a second use, such as moving its summon. An attack in the air is a plunge.
Press as_kit_has_it(const PartyView& view, Press press) {
    if (press.action == ActionType::Attack) {
        press.action = plunge_at_hand(view).value_or(press.action);
    }
    if (press.action == ActionType::Charge && find_action(view, view.party.on_field, ActionType::Charge) == nullptr) {
        press.action = ActionType::Aim;
        press.hold = 1;
    }
    if (press.action == ActionType::Skill && charges_of(view, view.party.on_field, press.action).ready == 0) {
        for (const ActionRule& action : kit_of(view, view.party.on_field).actions) {
            if (action.free && action.type == ActionType::Skill &&
                talent_readiness(view, view.party.on_field, action.type, action.hold)) {
                press.hold = action.hold;
            }
        }
    }
    return press;
}

[[gnu::noinline]] void answer_press(PartyTurn& turn) {
    Party& party = turn.party;
    const Tick now = turn.context.now;
    Press press = as_kit_has_it(view_of(turn), *party.press);
    if (press.then_burst && press.hold == party.slot) {
        press = {.action = ActionType::Burst, .until = press.until};
    }
    if (press.action == ActionType::Dash) {
        lower_bow(turn);
    }
    const bool switching = press.action == ActionType::Switch;
    const Readiness readiness =
        switching ? start_switch(turn, press.hold)
                  : start_action(turn, press.action, press.hold, at_weak_point(turn, press.action, press.hold));
    if (!readiness && readiness.wait <= press.until - now) {
        return;
    }
    party.press.reset();
    if (readiness && press.then_burst) {
        party.press = {.action = ActionType::Burst, .until = party.switch_ends_at};
    } else if (!readiness) {
        const auto& team = deployed_team(party).members;
        const EntityId asked = switching && press.hold < team.size() ? member_id(team[press.hold]) : EntityId{};
        announce(turn, event::ActionRefused{switching ? asked : member_on_field(party), press.action, readiness});
    }
}

}  // namespace

void start_cooldown(PartyTurn& turn, std::uint32_t member, ActionType type, double frames, Tick starts_at) {
    Member& holder = turn.party.roster[member];
    Cooldown& cooldown = type == ActionType::Skill ? holder.skill : holder.burst;
    cooldown.length = std::max(1, cooldown_length(turn, member, type, frames));
    if (cooldown.full_at <= turn.context.now) {
        cooldown.full_at = cooldown.starts_at = starts_at;
    }
    cooldown.full_at += cooldown.length;
}

bool is_in_stance(const PartyView& view) {
    const std::uint32_t member = view.party.on_field;
    return evaluate(PartyFacts(view), kit_of(view, member).pilot.stay,
                    invocation_of(member, view.party.roster[member].kits[0])) != 0.0;
}

std::optional<std::uint8_t> wanted_recast(const PartyView& view) {
    const std::uint32_t member = view.party.on_field;
    const PilotHints& hints = kit_of(view, member).pilot;
    if (evaluate(PartyFacts(view), hints.recast, invocation_of(member, view.party.roster[member].kits[0])) == 0.0) {
        return std::nullopt;
    }
    for (const std::uint8_t hold : {hints.skill_hold, as_kit_has_it(view, {.action = ActionType::Skill}).hold}) {
        if (talent_readiness(view, member, ActionType::Skill, hold)) {
            return hold;
        }
    }
    return std::nullopt;
}

double kit_field_value(const PartyView& view, const Enemies& enemies, std::uint32_t member, std::uint32_t field) {
    return evaluate(PartyFacts(view, &enemies), kit_of(view, member).fields[field].value,
                    invocation_of(member, view.party.roster[member].kits[0]));
}

Readiness start_action(PartyTurn& turn, ActionType action, std::uint8_t hold, const Arguments& arguments) {
    const Readiness readiness = action == ActionType::Switch ? Readiness{.refusal = Refusal::NoSuchMove, .wait = never}
                                                             : action_readiness(view_of(turn), action, hold, arguments);
    if (!readiness) {
        return readiness;
    }
    const ActionRequest request{turn.party.on_field, action, hold, &arguments};
    if (action == ActionType::Dash && !turn.context.scenario.catalog->compat.no_dash_lockout) {
        // A kit's own dash that takes no stamina is free of the lockout as well.
        if (const ActionRule* own = first_variant(view_of(turn), request); own == nullptr || !own->stamina.empty()) {
            count_dash(turn.party.roster[request.member], turn.context);
        }
    }
    if (action == ActionType::Walk) {
        turn.party.action = {};
    } else if (const ActionRule* variant = draw_variant(turn, request)) {
        perform(turn, request, *variant);
    } else {
        dash_or_jump(turn, action);
    }
    return readiness;
}

Readiness start_switch(PartyTurn& turn, std::uint32_t slot) {
    const Readiness readiness = switch_readiness(view_of(turn), slot);
    if (readiness) {
        begin_switch(turn, slot);
    }
    return readiness;
}

void switch_ahead(PartyTurn& turn, std::uint32_t slots) {
    const Party& party = turn.party;
    const auto& team = deployed_team(party).members;
    for (std::uint32_t ahead = slots; ahead < slots + team.size(); ++ahead) {
        const auto slot = static_cast<std::uint32_t>((party.slot + ahead) % team.size());
        if (!is_down(party.roster[team[slot]])) {
            begin_switch(turn, slot);
            return;
        }
    }
}

[[gnu::noinline]] void finish_switch(PartyTurn& turn) {
    Party& party = turn.party;
    party.switch_ends_at = never;
    if (is_down(party.roster[deployed_team(party).members[party.switching_to]])) {
        party.press.reset();
        return;
    }
    party.switched_at = turn.context.now;
    party.body.last_switch_cooldown = party.body.switch_cooldown;
    take_field(turn, party.switching_to, event::SwitchCause::Asked);
}

void start_party_action(PartyTurn& turn) {
    if (turn.party.press) {
        answer_press(turn);
    }
}

Tick earliest_cancel(const Party& party) {
    return party.action.started_at + std::ranges::min(party.action.cancel.values);
}

Tick queue_frame(const Party& party) {
    return party.action.queue_at.value_or(std::ranges::min(party.action.cancel.values));
}

SmallList<HoldLevel, 8> hold_levels(const Kit& kit, ActionType type) {
    SmallList<HoldLevel, 8> levels;
    for (const ActionRule& action : kit.actions) {
        if (action.type == type && !action.free && std::ranges::count(levels, action.hold, &HoldLevel::hold) == 0) {
            levels.push_back({.hold = action.hold, .held_for = action.held_for});
        }
    }
    heap_sort(levels, [](const HoldLevel& level) { return std::pair(level.held_for, level.hold); });
    return levels;
}

}  // namespace campwatch
