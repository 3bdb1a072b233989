#pragma once

#include "core/enemy/exits.hpp"
#include "core/enemy/footing.hpp"

// The guards of both state machines. The step takes the first exit that is open, and the inspector lists them all.
namespace campwatch {

// What a chasing enemy's guards say of all its moves.
struct MoveChoice {
    std::optional<std::uint16_t> chosen;  // the best that is open, though it may have to run in for it
    std::optional<std::uint16_t> wanted;  // the attack that it has waited long enough to walk to
    bool keeps_back_turned = false;       // a move for a target behind it needs only its turn
};

// What one enemy's guards read on one tick.
struct Outlook {
    const Rules& rules;
    const KindRules& kind;
    const Enemies& enemies;
    Row row = 0;
    Tick now = 0;
    const Target* target = nullptr;
    double distance = 0.0;  // to the target: between centres for a camp enemy, between edges for a proto one
    const Scenario* scenario = nullptr;
    const Targets* targets = nullptr;
    MoveChoice choice;  // see `weigh_moves`
    const Tuned* tuned = nullptr;
    // Its own row, which nearly every guard reads.
    const Mind* mind = &enemies.minds[row];
    const Body* body = &enemies.bodies[row];
    const ScriptedEnemy* script = nullptr;  // null without one
    bool glances = false;                   // on this tick
};

inline Ground ground_of(const Outlook& outlook) {
    return ground_of(*outlook.scenario, *outlook.tuned, *outlook.targets);
}

inline bool meets_constructs(const Outlook& outlook) {
    return !outlook.targets->walls.empty() && !ground_of(outlook).constructs.empty();
}

inline bool is_on_open_ground(const Outlook& outlook) {
    return is_bare(outlook.tuned->terrain) && !meets_constructs(outlook);
}

inline double distance_as_judged(const Mind& mind, const Body& body, const Target& target) {
    const double apart = distance(body.position, target.position);
    return mind.behaviour == Behaviour::Proto ? apart - body.radius - target.radius : apart;
}

[[gnu::always_inline]] inline Outlook outlook_of(const Situation& situation, Row row) {
    const Mind& mind = situation.enemies.minds[row];
    const Body& body = situation.enemies.bodies[row];
    Outlook outlook{.rules = situation.tuned.rules,
                    .kind = situation.tuned.kinds[mind.kind],
                    .enemies = situation.enemies,
                    .row = row,
                    .now = situation.now,
                    .scenario = &situation.scenario,
                    .targets = &situation.targets,
                    .tuned = &situation.tuned,
                    .script = find_script(situation.enemies, row),
                    .glances = glances(situation.tuned.rules.ground, mind, situation.now)};
    double nearest = mind.behaviour == Behaviour::Proto ? outlook.rules.proto.aggro_range : outlook.kind.aggro_range;
    for (const Target& taunt : situation.targets.taunts) {
        if (const double apart = distance_as_judged(mind, body, taunt); apart <= nearest) {
            nearest = apart;
            outlook.target = &taunt;
            outlook.distance = apart;
        }
    }
    const Targets& targets = situation.targets;
    const std::optional<Target>& foe = mind.besieges && targets.monolith ? targets.monolith : targets.character;
    if (outlook.target == nullptr && foe) {
        outlook.target = &*foe;
        outlook.distance = distance_as_judged(mind, body, *outlook.target);
    }
    if (mind.perched) [[unlikely]] {
        outlook.distance = length({outlook.distance, situation.enemies.errands[row].perch});
    }
    return outlook;
}

inline Check elapsed(Quantity quantity, Tick ticks, Tick limit) {
    return {.quantity = quantity,
            .comparison = Comparison::AtLeast,
            .value = ticks * tick_seconds,
            .limit = limit * tick_seconds};
}

inline Check state_lasted(const Outlook& outlook, Tick limit) {
    return elapsed(Quantity::TimeInState, outlook.mind->state_ticks, limit);
}

inline Check target_is(const Outlook& outlook, Comparison comparison, double range) {
    return {.quantity = Quantity::TargetDistance,
            .comparison = comparison,
            .value = outlook.distance,
            .limit = range,
            .known = outlook.target != nullptr};
}

inline Check lacks_target(const Outlook& outlook) {
    return {.quantity = Quantity::HasTarget, .value = outlook.target == nullptr ? 0.0 : 1.0};
}

inline Check flag_is_set(Quantity quantity, bool set) {
    return {.quantity = quantity, .comparison = Comparison::AtLeast, .value = set ? 1.0 : 0.0, .limit = 1.0};
}

inline Check point_is(const Outlook& outlook, Quantity quantity, Vec2 point, Comparison comparison, double range) {
    return {.quantity = quantity,
            .comparison = comparison,
            .value = distance(outlook.body->position, point),
            .limit = range};
}

// How near a point counts as arriving, for a body that covers `speed`.
inline double arrival_range(const Rules& rules, double speed) {
    return std::max(speed * tick_seconds, rules.enemy.arrival_distance);
}

inline Exit arrival_home(const Outlook& outlook, double speed) {
    return {EnemyState::Idle, Cause::ArrivedHome,
            point_is(outlook, Quantity::HomeDistance, outlook.body->home, Comparison::AtMost,
                     arrival_range(outlook.rules, speed))};
}

inline Exit end_of_death(const Outlook& outlook) {
    return {EnemyState::Dead, Cause::DeathOver, state_lasted(outlook, outlook.rules.enemy.death_time)};
}

inline double proto_speed(const Outlook& outlook) { return outlook.rules.proto.speed * outlook.kind.speed_factor; }

inline std::uint16_t index_of_move(const Outlook& outlook, const MoveRule& move) {
    return static_cast<std::uint16_t>(&move - outlook.kind.move_set.moves.data());
}

inline const MoveRule& latest_move(const Outlook& outlook) {
    return outlook.kind.move_set.moves[outlook.enemies.errands[outlook.row].move];
}

inline Check has_rested(const Outlook& outlook, Tick rest) {
    return elapsed(Quantity::TimeSinceAttack, outlook.mind->cooldown_ticks, rest);
}

// Bodies never quite touch, and crowding keeps them this far apart at most.
inline constexpr double contact_margin = 0.1;

inline double touching_distance(const Outlook& outlook) {
    return outlook.body->radius + (outlook.target != nullptr ? outlook.target->radius : outlook.rules.party.radius) +
           contact_margin;
}

// No range is shorter than its body allows.
inline double least_range(const Outlook& outlook) { return touching_distance(outlook) + contact_margin; }
inline double start_range(const Outlook& outlook, double range) { return std::max(range, least_range(outlook)); }

// A scripted enemy's: its stance's, or else its move set's.
inline const Tactics& tactics_of(const Outlook& outlook) {
    const MoveSet& set = outlook.kind.move_set;
    if (set.stances.empty()) {
        return set.tactics;
    }
    const std::optional<Tactics>& own = set.stances[outlook.script->stance].tactics;
    return own ? *own : set.tactics;
}

inline bool is_rooted(const Outlook& outlook) {
    return outlook.mind->idling == Idling::Post || tactics_of(outlook).rooted;
}

inline bool holds_its_ground(const Outlook& outlook) {
    return outlook.kind.scripted ? is_rooted(outlook) : outlook.mind->idling == Idling::Post;
}

// Whether a noise gives the target away, whatever stands between them.
bool hears_target(const Outlook& outlook);

// What stands between it and its target just now. The check holds if nothing does.
Check line_of_sight(const Outlook& outlook);

// The same as of its latest glance, which is what its moves go by. It names no `blocker`.
inline Check has_sight(const Outlook& outlook) { return flag_is_set(Quantity::Sight, !outlook.mind->unsighted); }

// How near its target must be for an idle enemy to notice it, as things stand.
double notice_range(const Outlook& outlook);

// Of a scripted move: its own cooldown; and the first of its guards that fails, or else the last.
Check cooldown_of_move(const Outlook& outlook, std::size_t move);
Check deciding_guard(const Outlook& outlook, const MoveRule& move, bool in_combo);

MoveChoice choose_move(const Outlook& outlook);

// Gives the outlook the `choice` that a scripted enemy needs to take its turn.
inline void weigh_moves(Outlook& outlook) {
    if (outlook.kind.scripted && outlook.mind->state == EnemyState::Chase) {
        outlook.choice = choose_move(outlook);
    }
}

[[gnu::always_inline]] inline Exit start_of_scripted_move(const Outlook& outlook) {
    if (!outlook.choice.chosen) {
        return {EnemyState::Windup, Cause::InAttackRange,
                flag_is_set(outlook.mind->unsighted ? Quantity::Sight : Quantity::OpenMove, false)};
    }
    const MoveGuards& guards = outlook.kind.move_set.moves[*outlook.choice.chosen].guards;
    const double range = start_range(outlook, std::min(guards.range.most, guards.close_to.value_or(guards.range.most)));
    return {EnemyState::Windup, Cause::InAttackRange, target_is(outlook, Comparison::AtMost, range),
            flag_is_set(Quantity::OpenMove, true), *outlook.choice.chosen};
}

// A move without a script has no guards but its range and its rest.
inline Exit start_of_plain_attack(const Outlook& outlook) {
    const MoveGuards& guards = outlook.kind.move_set.moves.front().guards;
    return {EnemyState::Windup, Cause::InAttackRange, target_is(outlook, Comparison::AtMost, guards.range.most),
            outlook.mind->unsighted ? has_sight(outlook) : has_rested(outlook, guards.rest)};
}

inline Check target_from_home(const Outlook& outlook, Comparison comparison, double range) {
    const Vec2 home = outlook.body->home;
    return {.quantity = Quantity::TargetFromHome,
            .comparison = comparison,
            .value = outlook.target != nullptr ? distance(home, outlook.target->position) : 0.0,
            .limit = range,
            .known = outlook.target != nullptr};
}

// A scripted enemy ignores what is outside its territory.
inline Exit notice_of_target(const Outlook& outlook) {
    Exit exit{EnemyState::Alert, Cause::TargetNear, target_is(outlook, Comparison::AtMost, notice_range(outlook)),
              outlook.kind.scripted
                  ? std::optional(target_from_home(outlook, Comparison::AtMost, outlook.kind.leash_distance))
                  : std::nullopt};
    if (is_open(exit) && (!outlook.scenario->obstacles.empty() || meets_constructs(outlook)) &&
        !hears_target(outlook)) {
        exit.also = line_of_sight(outlook);
    }
    return exit;
}

// Each is offered only while its clock runs.
template <class Offer>
[[gnu::always_inline]] inline bool offer_giving_up(const Outlook& outlook, const Offer& offer) {
    const Tracking& tracking = outlook.enemies.errands[outlook.row].tracking;
    const Tick limit = outlook.rules.ground.search_time;
    if (outlook.mind->unsighted) {
        return offer(Exit{EnemyState::Return, Cause::LostTarget,
                          elapsed(Quantity::TimeSearching, tracking.searched, std::max(1, limit))});
    }
    return tracking.cut_off > 0 && !is_bare(outlook.tuned->terrain) &&
           offer(Exit{EnemyState::Return, Cause::CutOff, elapsed(Quantity::TimeCutOff, tracking.cut_off, limit)});
}

inline bool has_dazed_stance(const Outlook& outlook) {
    const std::vector<StanceRule>& stances = outlook.kind.move_set.stances;
    return !stances.empty() && stances[outlook.script->stance].dazed;
}

// What an effect has brought on an engaged enemy comes before all else. These are offered only while they are open.
template <class Offer>
[[gnu::always_inline]] inline bool offer_exits_by_effects(const Outlook& outlook, const Offer& offer) {
    const ScriptedEnemy& script = *outlook.script;
    const Mind& mind = *outlook.mind;
    const bool sinks = mind.state != EnemyState::Stagger && !(script.provoked && is_in_move(mind));
    return (script.forced && offer(Exit{EnemyState::Windup, Cause::Provoked, flag_is_set(Quantity::Provoked, true),
                                        std::nullopt, *script.forced})) ||
           (sinks && has_dazed_stance(outlook) &&
            offer(Exit{EnemyState::Stagger, Cause::Dazed, flag_is_set(Quantity::Dazed, true)}));
}

template <class Offer>
[[gnu::always_inline]] inline bool offer_scripted_chase_exits(const Outlook& outlook, const Offer& offer) {
    const double farthest = outlook.kind.leash_distance + outlook.rules.enemy.territory_margin;
    return offer(Exit{EnemyState::Return, Cause::TargetLeft, target_from_home(outlook, Comparison::Above, farthest)}) ||
           offer(start_of_scripted_move(outlook));
}

inline Exit end_of_stagger(const Outlook& outlook) {
    return {EnemyState::Chase, Cause::StaggerOver, state_lasted(outlook, outlook.kind.stagger_time),
            has_dazed_stance(outlook) ? std::optional(Check{.quantity = Quantity::Dazed, .value = 1.0}) : std::nullopt};
}

template <class Offer>
[[gnu::noinline]] bool offer_ends_of_recovery(const Outlook& outlook, Offer offer) {
    const MoveRule& move = latest_move(outlook);
    const Check over = state_lasted(outlook, move.recovery_time);
    for (const std::uint16_t next : move.combo) {
        if (offer(Exit{EnemyState::Windup, Cause::Combo, over,
                       deciding_guard(outlook, outlook.kind.move_set.moves[next], true), next})) {
            return true;
        }
    }
    return offer(Exit{EnemyState::Chase, Cause::RecoveryOver, over});
}

// Offers a camp enemy's exits in order of priority until `offer` accepts one, and says whether it did.
template <class Offer>
[[gnu::always_inline]] inline bool offer_camp_exits(const Outlook& outlook, const Offer& offer) {
    using enum EnemyState;
    const Mind& mind = *outlook.mind;
    const KindRules& kind = outlook.kind;
    if (kind.scripted && is_engaged(mind.state) && offer_exits_by_effects(outlook, offer)) {
        return true;
    }
    switch (mind.state) {
        case Idle:
        case Wander:
            return offer(notice_of_target(outlook));
        case Alert:
            return offer(Exit{Chase, Cause::AlertOver, state_lasted(outlook, kind.alert_time)});
        [[likely]] case Chase:
            return offer(Exit{Return, Cause::NoTarget, lacks_target(outlook)}) ||
                   offer(Exit{Return, Cause::PastLeash,
                              point_is(outlook, Quantity::HomeDistance, outlook.body->home, Comparison::Above,
                                       kind.leash_distance)}) ||
                   offer_giving_up(outlook, offer) ||
                   (kind.scripted ? offer_scripted_chase_exits(outlook, offer) : offer(start_of_plain_attack(outlook)));
        case Windup:
            return offer(Exit{Recovery, Cause::WindupOver, state_lasted(outlook, latest_move(outlook).windup_time)});
        case Recovery:
            return offer_ends_of_recovery(outlook, offer);
        case Stagger:
            return offer(end_of_stagger(outlook));
        case Return:
            return offer(arrival_home(outlook, kind.run_speed));
        case Dead:
            return offer(end_of_death(outlook));
    }
    return false;
}

// The same for a proto enemy.
template <class Offer>
bool offer_proto_exits(const Outlook& outlook, const Offer& offer) {
    using enum EnemyState;
    const ProtoRules& proto = outlook.rules.proto;
    const Blackboard& blackboard = outlook.enemies.errands[outlook.row];
    const Exit aggro{Chase, Cause::TargetNear, target_is(outlook, Comparison::AtMost, proto.aggro_range)};
    const Check calm = elapsed(Quantity::TimeSinceDamage, outlook.now - outlook.enemies.vitals[outlook.row].damaged_at,
                               proto.grudge_time);
    switch (outlook.mind->state) {
        case Wander:
            return offer(aggro) ||
                   offer(Exit{Idle, Cause::ReachedEdge,
                              point_is(outlook, Quantity::GoalDistance, blackboard.goal, Comparison::AtMost,
                                       arrival_range(outlook.rules, proto_speed(outlook)))});
        case Chase:
            return offer(Exit{Return, Cause::NoTarget, lacks_target(outlook)}) ||
                   offer(Exit{Return, Cause::TargetTooFar,
                              target_is(outlook, Comparison::Above, proto.give_up_factor * proto.aggro_range), calm}) ||
                   offer(Exit{Return, Cause::StrayedTooFar,
                              point_is(outlook, Quantity::ChaseStartDistance, blackboard.chase_start, Comparison::Above,
                                       proto.stray_distance),
                              calm});
        case Return:
            return offer(arrival_home(outlook, proto_speed(outlook) * proto.return_factor));
        case Dead:
            return offer(end_of_death(outlook));
        default:
            return offer(aggro) || offer(Exit{Wander, Cause::Rested, state_lasted(outlook, proto.rest_time)});
    }
}

}  // namespace campwatch
