#include "core/enemy/behaviour.hpp"

#include <algorithm>
#include <optional>
#include <span>

#include "core/enemy/guards.hpp"
#include "core/enemy/postures.hpp"
#include "core/enemy/scripting.hpp"
#include "core/enemy/sight.hpp"
#include "core/enemy/tactics.hpp"
#include "core/enemy/travel.hpp"
#include "core/math/trig.hpp"

namespace campwatch {
namespace {

void face(Body& body, Vec2 point) { body.facing = direction_to(body.position, point, body.facing); }

void face_target(Body& body, const Outlook& outlook) {
    if (outlook.target != nullptr) {
        face(body, outlook.target->position);
    }
}

// Runs at the target, stopping at `range`.
void close_in(Enemies& enemies, const Outlook& outlook, double speed, double range) {
    if (outlook.distance > range + range_tolerance) {
        chase_target(enemies, outlook, std::min(speed * tick_seconds, outlook.distance - range));
    } else {
        face_target(enemies.bodies[outlook.row], outlook);
    }
}

void restore(const EnemyTurn& turn, const Outlook& outlook) {
    Enemies& enemies = turn.enemies;
    restore_shield(turn.context.tuned, enemies, outlook.row);
    enemies.vitals[outlook.row].hp = enemies.vitals[outlook.row].max_hp;
    enemies.poises[outlook.row] = {.value = outlook.kind.poise.length};
    if (find_script(enemies, outlook.row) != nullptr) {
        reset_script(turn.context.tuned, enemies, outlook.row);
    }
}

void arrive_home(Enemies& enemies, Row row) {
    Body& body = enemies.bodies[row];
    face(body, body.home);
    body.position = body.home;
    enemies.scratch->grid_is_current = false;
}

// One with no way home is put there, so that every camp settles.
void go_home(Enemies& enemies, const Outlook& outlook, double metres) {
    if (!walk_toward(enemies, outlook, enemies.bodies[outlook.row].home, metres)) {
        enemies.scratch->strides.pop_back();
        arrive_home(enemies, outlook.row);
    }
}

// A body whose death has passed keeps its state until it is removed.
template <auto Effect>
[[gnu::noinline]] void leave_by(const EnemyTurn& turn, const Outlook& outlook, EnemyState to, Cause cause,
                                std::uint16_t move, double value, double limit) {
    if (cause == Cause::DeathOver) {
        turn.enemies.scratch->passed.push_back(outlook.row);
    } else {
        enter_state(turn.context, turn.enemies, outlook.row, {to, cause, {.value = value, .limit = limit}},
                    outlook.target == nullptr ? EntityId{} : outlook.target->id);
    }
    Effect(turn, outlook, cause, move);
}

// Accepts the first open exit. Inlined, a guard that fails costs no more than its comparison.
template <auto Effect>
struct ExitTaker {
    const EnemyTurn& turn;
    const Outlook& outlook;

    [[gnu::always_inline]] bool operator()(const Exit& exit) const {
        if (!is_open(exit)) [[likely]] {
            return false;
        }
        leave_by<Effect>(turn, outlook, exit.to, exit.cause, exit.move, exit.check.value, exit.check.limit);
        return true;
    }
};

// The camp enemy.

void take_aim(Enemies& enemies, const Outlook& outlook, bool turns = true) {
    if (outlook.target != nullptr) {
        enemies.errands[outlook.row].aim = outlook.target->position;
    }
    if (turns) {
        face_target(enemies.bodies[outlook.row], outlook);
    }
}

void start_move(const EnemyTurn& turn, const Outlook& outlook, std::uint16_t index, Cause cause) {
    turn.enemies.errands[outlook.row].move = index;
    if (latest_move(outlook).strike) {
        turn.enemies.errands[outlook.row].tracking.cut_off = 0;
    }
    const MoveRule& move = latest_move(outlook);
    take_aim(turn.enemies, outlook, move.turns);
    emit(turn.context, event::MoveStarted{.enemy = id_of(turn.enemies, outlook.row),
                                          .move = index,
                                          .in_combo = cause == Cause::Combo,
                                          .distance = outlook.distance,
                                          .range = move.guards.range.most,
                                          .provoked = cause == Cause::Provoked});
    if (outlook.kind.scripted) {
        start_scripted_move(turn, outlook.row, cause == Cause::Provoked);
    }
}

void release_move(const EnemyTurn& turn, const Outlook& outlook) {
    const MoveRule& move = latest_move(outlook);
    if (move.tracks >= 0) {
        take_aim(turn.enemies, outlook);
    }
    if (!outlook.kind.scripted) {
        release_attack(turn, outlook.row, *move.strike, outlook.target);
        return;
    }
    // A stagger in its recovery does not spare it the rest.
    Tick& rested = turn.enemies.minds[outlook.row].cooldown_ticks;
    rested = move.tires ? 0 : rested;
    run_move_timeline(turn, outlook.row);
}

void after_camp_exit(const EnemyTurn& turn, const Outlook& outlook, Cause cause, std::uint16_t move) {
    Enemies& enemies = turn.enemies;
    Mind& mind = enemies.minds[outlook.row];
    switch (cause) {
        case Cause::TargetNear:
        case Cause::AlertOver:
            face_target(enemies.bodies[outlook.row], outlook);
            break;
        case Cause::InAttackRange:
        case Cause::Combo:
        case Cause::Provoked:
            start_move(turn, outlook, move, cause);
            break;
        case Cause::WindupOver:
            release_move(turn, outlook);
            break;
        case Cause::RecoveryOver:
            mind.cooldown_ticks = latest_move(outlook).tires ? 0 : mind.cooldown_ticks;
            break;
        case Cause::ArrivedHome:
            arrive_home(enemies, outlook.row);
            restore(turn, outlook);
            if (outlook.kind.scripted) {
                enemies.bodies[outlook.row].facing = direction_at(spawn_of(turn.context.scenario, mind.spawn).facing);
            }
            break;
        default:
            break;
    }
}

void stay_in_camp_state(const EnemyTurn& turn, const Outlook& outlook) {
    Enemies& enemies = turn.enemies;
    const Mind& mind = *outlook.mind;
    const KindRules& kind = outlook.kind;
    if (mind.state == EnemyState::Chase && kind.scripted) [[likely]] {
        follow_tactics(enemies, outlook);
    } else if (mind.state == EnemyState::Idle && mind.patrols) {
        roam(enemies, outlook);
    } else if (mind.state == EnemyState::Chase && mind.unsighted) {
        seek(enemies, outlook);
    } else if (mind.state == EnemyState::Chase) {
        close_in(enemies, outlook, kind.run_speed, mind.idling == Idling::Post ? outlook.distance : kind.chase_range);
    } else if (mind.state == EnemyState::Return) {
        go_home(enemies, outlook, kind.run_speed * tick_seconds);
    } else if (mind.state == EnemyState::Alert) {
        face_target(enemies.bodies[outlook.row], outlook);
    } else if (is_in_move(mind) && latest_move(outlook).tracks >= frame_of_move(mind, latest_move(outlook)) &&
               (kind.scripted || mind.state == EnemyState::Windup)) {
        take_aim(enemies, outlook);
    }
}

void finish_scripted_turn(const EnemyTurn& turn, const Outlook& outlook) {
    if (is_in_move(*outlook.mind)) {
        carry_body(turn.context.tuned, turn.enemies, outlook);
        if (ScriptedEnemy& script = *find_script(turn.enemies, outlook.row);
            latest_move(outlook).guards.cooldown_from_end) {
            script.moves[turn.enemies.errands[outlook.row].move].at = script.fight_ticks + 1;
        }
    }
    if (!stays_on_the_ground(outlook)) {
        rise_or_fall(turn.context.tuned, turn.enemies, outlook.row);
    }
}

void take_camp_turn(const EnemyTurn& turn, Outlook& outlook, Mind& mind, bool undisturbed) {
    weigh_moves(outlook);
    if (undisturbed || !offer_camp_exits(outlook, ExitTaker<after_camp_exit>{turn, outlook})) {
        stay_in_camp_state(turn, outlook);
    }
    if (outlook.kind.scripted) {
        finish_scripted_turn(turn, outlook);
    }
    if (is_engaged(mind.state) && !mind.unsighted &&
        holds(target_is(outlook, Comparison::AtMost, outlook.kind.aggro_range))) {
        mind.raised_alarm = true;
    }
}

// The proto enemy.

Vec2 random_point_on_edge(const std::array<Vec2, 6>& corners, Random& rolls) {
    const std::uint32_t side = draw_index(rolls, 6);
    return corners[side] + ((corners[(side + 1) % 6] - corners[side]) * draw_unit(rolls));
}

void after_proto_exit(const EnemyTurn& turn, const Outlook& outlook, Cause cause, std::uint16_t /*move*/) {
    Enemies& enemies = turn.enemies;
    Blackboard& blackboard = enemies.errands[outlook.row];
    if (cause == Cause::Rested) {
        blackboard.goal = random_point_on_edge(territory_of(enemies.bodies[outlook.row].home, outlook.rules),
                                               blackboard.wander_rolls);
    } else if (cause == Cause::ArrivedHome) {
        arrive_home(enemies, outlook.row);
    } else if (enemies.minds[outlook.row].state == EnemyState::Return) {
        restore(turn, outlook);
    }
}

void chase_and_use_abilities(const EnemyTurn& turn, const Outlook& outlook) {
    const KindRules& kind = outlook.kind;
    const double shortest = std::ranges::min_element(kind.attacks, {}, &Attack::range)->range - kind.range_growth;
    close_in(turn.enemies, outlook, proto_speed(outlook) * outlook.rules.proto.chase_factor, shortest);
    Blackboard& blackboard = turn.enemies.errands[outlook.row];
    for (std::size_t index = 0; index < kind.attacks.size(); ++index) {
        const Attack& ability = kind.attacks[index];
        const double range = ability.range - kind.range_growth;
        if (outlook.now - blackboard.ability_used_at[index] < ability.cooldown ||
            !holds(target_is(outlook, Comparison::AtMost, range))) {
            continue;
        }
        blackboard.ability_used_at[index] = outlook.now;
        blackboard.aim = outlook.target->position;
        // With no windup it cannot be out of reach, once that is measured from the centre as attacks do.
        Attack released = ability;
        released.reach =
            std::max(ability.reach, range + turn.enemies.bodies[outlook.row].radius + outlook.target->radius);
        release_attack(turn, outlook.row, released, outlook.target);
    }
}

void regenerate(const EnemyTurn& turn, const Outlook& outlook) {
    const Mind& mind = turn.enemies.minds[outlook.row];
    Vitals& vitals = turn.enemies.vitals[outlook.row];
    const bool targeted = turn.targets.character && turn.targets.selected == enemy_id(mind.spawn);
    const bool in_combat = mind.state == EnemyState::Chase || targeted ||
                           outlook.now - vitals.damaged_at < outlook.rules.proto.regeneration_delay;
    if (!in_combat && mind.state != EnemyState::Dead) {
        vitals.hp =
            std::min(vitals.max_hp, vitals.hp + (vitals.max_hp * outlook.rules.proto.regeneration * tick_seconds));
    }
}

[[gnu::noinline]] void take_proto_turn(const EnemyTurn& turn, const Outlook& outlook) {
    regenerate(turn, outlook);
    if (offer_proto_exits(outlook, ExitTaker<after_proto_exit>{turn, outlook})) {
        return;
    }
    Enemies& enemies = turn.enemies;
    const double stride = proto_speed(outlook) * tick_seconds;
    if (const EnemyState state = enemies.minds[outlook.row].state; state == EnemyState::Wander) {
        if (Vec2& goal = enemies.errands[outlook.row].goal; !walk_toward(enemies, outlook, goal, stride)) {
            goal = enemies.bodies[outlook.row].position;
        }
    } else if (state == EnemyState::Return) {
        go_home(enemies, outlook, stride * outlook.rules.proto.return_factor);
    } else if (state == EnemyState::Chase) {
        chase_and_use_abilities(turn, outlook);
    }
}

// A circle outside which no idle enemy could notice a target.
struct Earshot {
    Vec2 centre{0.0, 0.0};
    double radius_squared = -1.0;  // without a target
};

[[gnu::noinline]] Earshot earshot_of(const Targets& targets, std::span<const KindRules> kinds) {
    double well_out_of_range = 0.0;
    for (const KindRules& kind : kinds) {
        well_out_of_range = std::max(well_out_of_range, kind.aggro_range + 1.0);
    }
    Earshot earshot;
    for_each_target(targets, [&](const Target& target) {
        earshot.centre = earshot.radius_squared < 0.0 ? target.position : earshot.centre;
        const double radius = distance(earshot.centre, target.position) + well_out_of_range;
        earshot.radius_squared = std::max(earshot.radius_squared, radius * radius);
    });
    return earshot;
}

bool is_out_of(const Earshot& earshot, const Body& body) {
    return distance_squared(body.position, earshot.centre) > earshot.radius_squared;
}

void count_ticks(Mind& mind) {
    mind.cooldown_ticks = std::min(mind.cooldown_ticks + 1, never);
    mind.state_ticks += mind.frozen ? 0 : 1;
}

bool stands_idle(const Mind& mind) {
    return mind.state == EnemyState::Idle && mind.behaviour == Behaviour::Camp &&
           int{mind.patrols} + int{mind.sliding} + int{mind.raised_alarm} + int{mind.called} == 0;
}

// Most of a world stands idle, so far from any target that no guard of its can hold. This gives such enemies their
// turns from `row` on, and returns the first that needs more.
[[gnu::noinline]] Row pass_undisturbed(Enemies& enemies, std::span<const KindRules> kinds, Earshot earshot, Row row) {
    const std::span<Mind> minds = enemies.minds;
    const std::span<const Body> bodies = enemies.bodies;
    const std::span<const Poise> poises = enemies.poises;
    for (; row < minds.size() && stands_idle(minds[row]); ++row) {
        if (!is_out_of(earshot, bodies[row]) || poises[row].broken ||
            poises[row].value != kinds[minds[row].kind].poise.length) {
            break;
        }
        count_ticks(minds[row]);
    }
    return row;
}

// A thrown or pulled body goes where it is sent, instead of where it meant to.
[[gnu::noinline]] void slide(Enemies& enemies, Row row) {
    Blackboard& blackboard = enemies.errands[row];
    Mind& mind = enemies.minds[row];
    mind.sliding = --blackboard.slide_ticks_left > 0;
    if (blackboard.flung) {
        enemies.scratch->flung.push_back(row);
    }
    if (mind.frozen || !stands_its_ground(mind)) {
        return;
    }
    std::vector<Stride>& strides = enemies.scratch->strides;
    if (!strides.empty() && strides.back().row == row) {
        strides.pop_back();
    }
    strides.push_back({.row = row, .step = blackboard.slide});
}

// One that has come home from a fight would only give up again, unless that fight has since come near its territory.
bool has_left_the_fight(const Context& context, const Enemies& enemies, Row row, EntityId fighter) {
    const KindRules& kind = context.tuned.kinds[enemies.minds[row].kind];
    const double apart = distance(enemies.bodies[row].home, enemies.bodies[*find_row(enemies, fighter)].position);
    return kind.scripted && enemies.errands[row].last_transition.cause == Cause::ArrivedHome &&
           apart > kind.leash_distance + context.rules.enemy.territory_margin - kind.aggro_range;
}

// Rows `first` up to `end` are one camp.
void answer_camp_alarm(const Context& context, Enemies& enemies, Row first, Row end) {
    bool raised = false;
    EntityId engaged;
    for (Row row = end; row-- > first;) {
        Mind& mind = enemies.minds[row];
        raised = std::exchange(mind.raised_alarm, false) || raised;
        engaged = is_engaged(mind.state) ? enemy_id(mind.spawn) : engaged;
    }
    const bool sounding = engaged && context.rules.enemy.camps_wake_together;
    for (Row row = first; row < end; ++row) {
        Mind& mind = enemies.minds[row];
        mind.called = sounding && (mind.called || raised) && !is_engaged(mind.state);
        if (mind.called && mind.state == EnemyState::Idle && !mind.frozen) {
            mind.called = false;
            if (!has_left_the_fight(context, enemies, row, engaged)) {
                enter_state(context, enemies, row, {.to = EnemyState::Alert, .cause = Cause::CampAlarm}, engaged);
            }
        }
    }
}

// A camp in which nobody has raised or awaits an alarm has nothing to answer.
[[gnu::noinline]] void answer_every_camp(const Context& context, Enemies& enemies) {
    const std::span<const Mind> minds = enemies.minds;
    for (Row row = 0; row < minds.size();) {
        const Mind& mind = minds[row++];
        if (mind.raised_alarm || mind.called) {
            Row first = row - 1;
            while (first > 0 && minds[first - 1].camp == mind.camp) {
                --first;
            }
            while (row < minds.size() && minds[row].camp == mind.camp) {
                ++row;
            }
            answer_camp_alarm(context, enemies, first, row);
        }
    }
}

void run_own_timers(const EnemyTurn& turn, Row row, Mind& mind) {
    const KindRules& kind = turn.context.tuned.kinds[mind.kind];
    count_ticks(mind);
    if (mind.state != EnemyState::Dead) {
        recover_poise(turn.enemies.poises[row], kind.poise);
    }
    if (!mind.frozen && mind.script_slot != no_slot && is_engaged(mind.state)) {
        ++script_of(turn.enemies, mind).fight_ticks;
        if (!kind.move_set.stances.empty() || !kind.move_set.shields.empty()) {
            age_posture(turn, row);
        }
    }
}

}  // namespace

void run_behaviours(const EnemyTurn& turn) {
    const Context& context = turn.context;
    Enemies& enemies = turn.enemies;
    if (!enemies.scripts.enemies.items.empty()) {
        run_enemy_scripts(turn);
    }
    const Situation situation{context.scenario, context.tuned, enemies, turn.targets, context.now};
    std::optional<Earshot> earshot;
    const Row count = enemy_count(enemies);
    const bool sight_matters = !context.scenario.obstacles.empty() || !turn.targets.walls.empty();
    bool alarms_matter = false;
    for (Row row = 0; row < count; ++row) {
        if (enemies.minds[row].state == EnemyState::Idle && enemies.minds[row].behaviour == Behaviour::Camp) {
            earshot = earshot ? earshot : earshot_of(turn.targets, context.tuned.kinds);
            row = pass_undisturbed(enemies, context.tuned.kinds, *earshot, row);
            if (row == count) {
                break;
            }
        }
        Mind& mind = enemies.minds[row];
        if (mind.behaviour == Behaviour::Training || is_paused(mind, context.now)) {
            continue;
        }
        run_own_timers(turn, row, mind);
        Outlook outlook = outlook_of(situation, row);
        if (mind.behaviour == Behaviour::Camp) {
            if ((sight_matters || mind.unsighted) && is_engaged(mind.state) && is_due_to_look(outlook)) {
                look_for_target(enemies, outlook);
            }
            if (!mind.frozen) {
                take_camp_turn(turn, outlook, mind,
                               mind.state == EnemyState::Idle && earshot && is_out_of(*earshot, *outlook.body));
            }
        } else if (!mind.frozen) {
            take_proto_turn(turn, outlook);
        }
        if (mind.sliding) {
            slide(enemies, row);
        }
        alarms_matter = alarms_matter || mind.raised_alarm || mind.called;
    }
    enemies.scratch->alarms_matter = alarms_matter;
}

void answer_alarms(const Context& context, Enemies& enemies) {
    if (enemies.scratch->alarms_matter) {
        enemies.scratch->alarms_matter = false;
        answer_every_camp(context, enemies);
    }
}

void enter_state(const Context& context, Enemies& enemies, Row row, const Exit& exit, EntityId other) {
    Mind& mind = enemies.minds[row];
    Blackboard& blackboard = enemies.errands[row];
    blackboard.last_transition = {.tick = context.now,
                                  .from = mind.state,
                                  .to = exit.to,
                                  .cause = exit.cause,
                                  .other = other,
                                  .value = exit.check.value,
                                  .limit = exit.check.limit};
    mind.state = exit.to;
    mind.state_ticks = 0;
    if (!is_engaged(exit.to)) {
        mind.unsighted = false;
        blackboard.tracking = {};
        blackboard.route = {};
    }
    if (exit.to == EnemyState::Chase) {
        blackboard.chase_start = enemies.bodies[row].position;
    } else if (exit.to == EnemyState::Dead) {
        mind.frozen = false;
        release(enemies.auras, mind.aura_slot);
    }
    if (mind.script_slot != no_slot) {
        if (exit.to == EnemyState::Stagger || exit.to == EnemyState::Dead || exit.to == EnemyState::Return) {
            interrupt_script(enemies, row);
        }
        // A new move's posture is taken as the move starts.
        if (exit.to != EnemyState::Windup) {
            refresh_posture(context.tuned, enemies, row);
        }
    }
    emit(context, event::StateChanged{.enemy = enemy_id(mind.spawn), .transition = blackboard.last_transition});
}

}  // namespace campwatch
