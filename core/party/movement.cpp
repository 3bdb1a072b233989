#include <algorithm>
#include <array>
#include <cmath>

#include "core/party/mechanics.hpp"

namespace campwatch {
namespace {

struct BodySpeeds {
    double walk = 0.0;
    double run = 0.0;
    double sprint = 0.0;
    double dash = 0.0;
    double dash_seconds = 0.0;
    double swim = 0.0;
    double swim_dash = 0.0;
};

// By `BodyType`: the root motion of the game's animation clips.
constexpr std::array<BodySpeeds, body_type_names.size()> body_speeds{{
    {1.15, 5.25, 6.69, 7.86, 1.22, 1.8, 3.6},
    {1.23, 5.33, 6.86, 8.15, 1.28, 1.17, 3.6},
    {0.99, 4.8, 6.43, 7.24, 1.28, 1.8, 3.6},
    {1.24, 5.68, 7.17, 7.89, 1.4, 1.95, 3.9},
    {1.2, 5.74, 7.5, 9.47, 1.18, 1.38, 3.9},
}};

// How a body type's frames differ from a girl's, which the constants give. All are gcsim's.
struct BodyFrames {
    Tick dash = 0;
    Tick jump = 0;
    Tick jump_from_dash = 0;
    Tick dash_to_jump = 0;  // this one is no difference, but the frame itself
};
constexpr std::array<BodyFrames, body_type_names.size()> body_frames{{
    {0, 0, 3, 4},
    {1, 0, 3, 2},
    {1, -2, 6, 4},
    {2, 1, 6, 3},
    {-1, -3, 6, 3},
}};

constexpr double least_stamina = 1e-9;

std::size_t body_on_field(const PartyView& view) {
    return std::to_underlying(view.catalog.characters[active_member(view.party).build.character].body);
}

const BodySpeeds& speeds_of(const PartyView& view) { return body_speeds[body_on_field(view)]; }

bool is_doing(const Party& party, ActionType type, Tick now) {
    return party.action.type == type && action_frame(party, now) <= party.action.length;
}

[[gnu::noinline]] Motion swim(PartyTurn& turn) {
    Party& party = turn.party;
    Locomotion& body = party.body;
    const PartyRules& rules = turn.context.rules.party;
    const Tick now = turn.context.now;
    const bool entering = body.motion != Motion::Swim && body.motion != Motion::SwimDash;
    const bool fast = body.sprint_held && body.gait != Gait::Still;
    double cost = 0.0;
    if (fast) {
        cost =
            (rules.swim_dash_cost * tick_seconds) + (body.motion == Motion::SwimDash ? 0 : rules.swim_dash_start_cost);
    }
    if (entering || (!fast && now >= body.next_stroke_at)) {
        cost += rules.stroke_cost;
        body.next_stroke_at = now + rules.stroke_time;
    }
    party.action = {};
    spend_stamina(party, cost * stamina_factor(party, false), now);
    if (party.stamina <= 0.0) {
        drown(turn);
        return Motion::Drown;
    }
    return fast ? Motion::SwimDash : Motion::Swim;
}

// Walking cancels whatever the body was doing, once that allows it.
Motion motion_on_foot(PartyTurn& turn) {
    Party& party = turn.party;
    const Tick now = turn.context.now;
    const bool steered = party.body.gait != Gait::Still;
    const bool free = action_frame(party, now) > party.action.cancel[ActionType::Walk];
    if (is_doing(party, ActionType::Dash, now) && (steered || !free)) {
        return Motion::Dash;
    }
    if (party.action.type == ActionType::Dash) {
        party.action.length = std::min(party.action.length, action_frame(party, now) - 1);
    }
    if (!free || (is_acting(party, now) && (!steered || party.press))) {
        return Motion::Act;
    }
    if (!steered) {
        return Motion::Idle;
    }
    party.action = {};
    if (party.body.sprint_held && party.stamina > 0.0) {
        spend_stamina(party, turn.context.rules.party.sprint_cost * tick_seconds * stamina_factor(party, true), now);
        return Motion::Sprint;
    }
    return party.body.gait == Gait::Walk ? Motion::Walk : Motion::Run;
}

double height_on_arc(double peak, Tick frame, Tick length) {
    const double share = static_cast<double>(frame) / length;
    return 4.0 * peak * share * (1.0 - share);
}

Motion next_motion(PartyTurn& turn) {
    Party& party = turn.party;
    const Tick now = turn.context.now;
    const PartyRules& rules = turn.context.rules.party;
    party.body.height = 0.0;
    if (party.body.drowned_at != never) {
        if (now - party.body.drowned_at < rules.drowning_time) {
            return Motion::Drown;
        }
        party.stamina = rules.stamina;
        place_party(turn.context, party, party.body.safe_position);
        return Motion::Idle;
    }
    if (is_helpless(party)) {
        const Reeling& reeling = party.plight.reeling;
        if (now < reeling.lands_at) {
            party.body.height = height_on_arc(reeling.peak, now - reeling.since, reeling.lands_at - reeling.since);
        }
        return Motion::Stagger;
    }
    if (is_doing(party, ActionType::Jump, now)) {
        party.body.height =
            height_on_arc(party.action.airborne ? turn.context.rules.kit.high_jump_height : rules.jump_height,
                          action_frame(party, now), party.action.length);
        return Motion::Jump;
    }
    return party.body.in_water ? swim(turn) : motion_on_foot(turn);
}

void refill_stamina(Party& party, const PartyRules& rules, Tick now) {
    Locomotion& body = party.body;
    if (body.motion == Motion::Sprint || body.motion == Motion::Dash || body.motion >= Motion::Swim) {
        body.stamina_used_at = now;
    } else if (party.stamina < rules.stamina && now - body.stamina_used_at > rules.stamina_wait) {
        party.stamina = std::min(rules.stamina, party.stamina + (rules.stamina_refill * tick_seconds));
    }
    if (party.stamina >= rules.stamina && !body.in_water) {
        body.safe_position = party.position;
    }
}

bool moves_itself(const Locomotion& body) {
    return body.gait == Gait::Still
               ? body.motion == Motion::Dash
               : body.motion != Motion::Act && body.motion != Motion::Stagger && body.motion != Motion::Drown;
}

[[gnu::noinline]] Vec2 own_step(PartyTurn& turn) {
    Party& party = turn.party;
    const Locomotion& body = party.body;
    if (body.gait != Gait::Still) {
        party.facing = body.heading;
    }
    const double stride = speed_of(view_of(turn), body.motion) * tick_seconds;
    return party.facing * std::min(stride, body.longest_step.value_or(stride));
}

[[gnu::noinline]] void stand_at(const Context& context, Party& party, Vec2 position) {
    constexpr double edge = limits::position_metres;
    party.position = {std::clamp(position.x, -edge, edge), std::clamp(position.y, -edge, edge)};
    party.body.in_water = in_deep_water(context.scenario, party.position);
    for (Summon& summon : party.summons) {
        if (summon.follows) {
            summon.area.origin = party.position;
            summon.area.facing = party.facing;
        }
    }
}

[[gnu::noinline]] void take_step(PartyTurn& turn, Vec2 step) {
    Locomotion& body = turn.party.body;
    const Context& context = turn.context;
    const Walker walker{turn.party.position, context.rules.party.radius, true};
    auto constructs = constructs_against(turn.party);
    const bool presses = body.gait != Gait::Still &&
                         std::ranges::any_of(constructs, [&](const Disc& disc) { return is_at_foot_of(disc, walker); });
    body.against_construct = presses ? body.against_construct + 1 : 0;
    if (body.against_construct > context.rules.ground.climb_time) {
        constructs.clear();
    }
    stand_at(context, turn.party, slide(context.tuned.terrain, walker, step, constructs));
}

}  // namespace

double speed_of(const PartyView& view, Motion motion) {
    const BodySpeeds& speeds = speeds_of(view);
    const double scale = view.tuned.rules.party.speed * (1.0 - slowness_of(view.party));
    const double on_land = scale * std::clamp(1.0 + active_member(view.party).stats[Stat::Speed], 0.0, 10.0);
    switch (motion) {
        case Motion::Walk:
            return speeds.walk * on_land;
        case Motion::Run:
            return speeds.run * on_land;
        case Motion::Jump:
            return (view.party.body.gait == Gait::Walk ? speeds.walk : speeds.run) * on_land;
        case Motion::Sprint:
            return speeds.sprint * on_land;
        case Motion::Dash:
            return speeds.dash * on_land;
        case Motion::Swim:
            return speeds.swim * scale;
        case Motion::SwimDash:
            return speeds.swim_dash * scale;
        default:
            return 0.0;
    }
}

// An action that any other can follow from the same frame.
RunningAction plain_action(ActionType type, Tick now, Tick length, Tick cancel) {
    RunningAction action{.type = type, .started_at = now, .length = length};
    action.cancel.values.fill(cancel);
    return action;
}

RunningAction usual_dash(const PartyView& view) {
    const Tick length = to_ticks(speeds_of(view).dash_seconds);
    const Tick cancel = view.tuned.rules.party.dash_cancel;
    if (view.catalog.compat.uniform_dash) {
        return plain_action(ActionType::Dash, view.now, length, cancel);
    }
    const BodyFrames& frames = body_frames[body_on_field(view)];
    RunningAction dash = plain_action(ActionType::Dash, view.now, length, std::max(1, cancel + frames.dash));
    dash.cancel[ActionType::Jump] = std::min(cancel, frames.dash_to_jump);
    return dash;
}

RunningAction usual_jump(const PartyView& view) {
    if (const Member& member = active_member(view.party); member.stats[Stat::HighJump] > 0.0) {
        // gcsim's frames. A sword or a polearm takes one more.
        constexpr Tick low = 4;
        constexpr Tick high = 8;
        const WeaponType weapon = view.catalog.characters[member.build.character].weapon;
        const Tick later = weapon == WeaponType::Sword || weapon == WeaponType::Polearm ? 1 : 0;
        const Tick time = view.tuned.rules.kit.high_jump_time;
        RunningAction jump = plain_action(ActionType::Jump, view.now, time, time);
        jump.cancel[ActionType::LowPlunge] = low + later;
        jump.cancel[ActionType::HighPlunge] = high + later;
        jump.airborne = true;
        return jump;
    }
    const PartyRules& rules = view.tuned.rules.party;
    const auto seconds_under = [&](double gravity) { return std::sqrt(2.0 * rules.jump_height / gravity); };
    Tick length = to_ticks(2.0 * seconds_under(rules.gravity));
    if (!view.catalog.compat.uniform_dash) {
        const BodyFrames& frames = body_frames[body_on_field(view)];
        length = to_ticks(seconds_under(rules.gravity) + seconds_under(rules.fall_gravity)) +
                 (view.party.action.type == ActionType::Dash ? frames.jump_from_dash : frames.jump);
    }
    return plain_action(ActionType::Jump, view.now, length, length);
}

double stamina_factor(const Party& party, bool sprinting) {
    const Stats& stats = active_member(party).stats;
    return std::max(0.0, 1.0 - stats[Stat::StaminaSaving] - (sprinting ? stats[Stat::SprintSaving] : 0.0));
}

void spend_stamina(Party& party, double amount, Tick now) {
    if (amount > 0.0) {
        party.stamina = party.stamina - amount > least_stamina ? party.stamina - amount : 0.0;
        party.body.stamina_used_at = now;
    }
}

void steer(Party& party, Gait gait, Vec2 direction, bool sprint, std::optional<double> longest_step) {
    party.body.gait = gait;
    party.body.heading = direction;
    party.body.sprint_held = sprint;
    party.body.longest_step = longest_step;
}

Vec2 plan_party_step(PartyTurn& turn) {
    Party& party = turn.party;
    Locomotion& body = party.body;
    const Tick now = turn.context.now;
    const PartyRules& rules = turn.context.rules.party;
    body.motion = next_motion(turn);
    refill_stamina(party, rules, now);
    Vec2 step = moves_itself(body) ? own_step(turn) : Vec2{0.0, 0.0};
    if (body.shove_ticks_left > 0) {
        --body.shove_ticks_left;
        step += body.shove;
    }
    return step;
}

void move_party(PartyTurn& turn, Vec2 step) {
    if (step.x == 0.0 && step.y == 0.0) {
        turn.party.body.against_construct = 0;
    } else {
        take_step(turn, step);
    }
}

void place_party(const Context& context, Party& party, Vec2 position) {
    party.body.drowned_at = never;
    party.body.shove_ticks_left = 0;
    party.body.motion = Motion::Idle;
    party.body.height = 0.0;
    stand_at(context, party, free_spot(context.tuned.terrain, {position, context.rules.party.radius, true}));
    if (!party.body.in_water) {
        party.body.safe_position = party.position;
    }
}

void shove_party(PartyTurn& turn, Vec2 offset) {
    Party& party = turn.party;
    const double give = std::clamp(1.0 - live_stats(turn, party.on_field)[Stat::InterruptionResistance], 0.0, 1.0);
    party.body.shove_ticks_left = std::max(1, turn.context.rules.knockback.time);
    party.body.shove = offset * (give / party.body.shove_ticks_left);
}

}  // namespace campwatch
