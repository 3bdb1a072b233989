#include "core/enemy/tactics.hpp"

#include <algorithm>
#include <cmath>

#include "core/enemy/sight.hpp"
#include "core/math/trig.hpp"

namespace campwatch {
namespace {

Tick draw_wait(Random& rolls, RandomWait wait) { return wait.least + whole_ticks(wait.spread * draw_unit(rolls)); }

// A step of any length in any direction, drawn back toward home if it would leave the circle.
void choose_next_stop(const WanderRule& rule, const Body& body, Blackboard& blackboard) {
    Random& rolls = blackboard.wander_rolls;
    const Vec2 heading = direction_at(draw_between(rolls, 0.0, 360.0));
    const Vec2 stop = body.position + (heading * draw_between(rolls, rule.step.least, rule.step.most));
    blackboard.goal = body.home + (direction_to(body.home, stop) * std::min(rule.radius, distance(body.home, stop)));
    blackboard.rest_left = draw_wait(rolls, rule.rest);
}

[[gnu::noinline]] Vec2 way_round_constructs(Enemies& enemies, const Outlook& outlook, Vec2 waypoint, Vec2 goal) {
    const Ground ground = ground_of(outlook);
    return way_round(ground.terrain, constructs_against(ground, enemies, outlook.row), walker_of(enemies, outlook.row),
                     waypoint, goal, enemies.errands[outlook.row].route);
}

// The point to head for on its way to the goal, where the ground is not open. Its `route` says whether there is a way.
[[gnu::always_inline]] inline Vec2 next_waypoint(Enemies& enemies, const Outlook& outlook, Route& route, Vec2 goal) {
    if (outlook.mind->perched) {
        return goal;
    }
    const GroundRules& rules = outlook.rules.ground;
    const Walker walker = walker_of(enemies, outlook.row);
    constexpr Tick glances_a_far_plan = 4;
    const bool due = outlook.glances && (distance(walker.position, goal) <= far_walk ||
                                         outlook.now - route.planned_at > (glances_a_far_plan - 1) * rules.glance_time);
    const Vec2 point =
        follow_route(enemies.scratch->paths, outlook.tuned->terrain, walker, goal, outlook.now, due, route);
    return meets_constructs(outlook) ? way_round_constructs(enemies, outlook, point, goal) : point;
}

[[gnu::always_inline]] inline Vec2 waypoint_to_target(Enemies& enemies, const Outlook& outlook) {
    if (is_on_open_ground(outlook)) {
        return outlook.target->position;
    }
    Blackboard& blackboard = enemies.errands[outlook.row];
    const Vec2 point = next_waypoint(enemies, outlook, blackboard.route, outlook.target->position);
    blackboard.tracking.cut_off = blackboard.route.way == Way::None ? blackboard.tracking.cut_off + 1 : 0;
    return point;
}

// One scripted enemy's tick of Chase.
struct Manoeuvre {
    Enemies& enemies;
    const Outlook& outlook;
    ScriptedEnemy& script;
    Body& body;
};

enum class Course : std::uint8_t {
    Settled,  // its tactic has already done all that there is to do
    Stand,    // it faces its target for this and the next two
    Back,
    Circle,
    Approach,  // on a detour it looks where it is going
    Flee,
};

// What its tactics ask of its body on this tick.
struct Intent {
    Tactic tactic = Tactic::Wait;
    Course course = Course::Settled;
    double speed = 0.0;
    double most = limits::position_metres;
};

Vec2 toward_target(const Outlook& outlook) {
    return direction_to(outlook.body->position, outlook.target->position, outlook.body->facing);
}

Intent run_in(const Outlook& outlook, Tactic tactic, double stop) {
    const double most = outlook.distance - std::max(stop, touching_distance(outlook));
    return {tactic, most > 0.0 ? Course::Approach : Course::Stand, outlook.kind.run_speed, most};
}

[[gnu::always_inline]] inline void carry_out(const Manoeuvre& manoeuvre, const Intent& intent) {
    const Outlook& outlook = manoeuvre.outlook;
    Body& body = manoeuvre.body;
    Vec2 faced{0.0, 0.0};
    Vec2 heading{0.0, 0.0};
    if (intent.course == Course::Approach) {
        const Vec2 waypoint = waypoint_to_target(manoeuvre.enemies, outlook);
        if (const double apart = distance(body.position, waypoint); apart > 0.0) [[likely]] {
            faced = (waypoint - body.position) / apart;
        } else {
            faced = toward_target(outlook);
        }
        heading = faced;
    } else {
        const Vec2 toward = toward_target(outlook);
        faced = intent.course == Course::Flee ? -toward : toward;
        heading =
            intent.course == Course::Circle ? to_world({manoeuvre.script.footwork.circling, 0.0}, toward) : -toward;
    }
    body.facing = turned_toward(body.facing, faced, outlook.kind.move_set.turn_speed * tick_seconds);
    const double metres = std::min(intent.most, intent.speed * manoeuvre.script.posture.pace * tick_seconds);
    if (intent.course != Course::Stand && metres > 0.0) {
        manoeuvre.enemies.scratch->strides.push_back({.row = outlook.row, .step = heading * metres});
    }
}

// How many are engaged on each side of the character. It is counted once a tick, and only if someone asks.
[[gnu::noinline]] const Sectors& crowding_round(Enemies& enemies, const Outlook& outlook) {
    EnemyScratch& scratch = *enemies.scratch;
    if (std::exchange(scratch.sectors_counted_at, outlook.now) != outlook.now) {
        const Vec2 centre = outlook.targets->character.value_or(*outlook.target).position;
        scratch.sectors = {};
        for (Row row = 0; row < enemy_count(enemies); ++row) {
            if (is_engaged(enemies.minds[row].state)) {
                ++scratch.sectors[sector_of(enemies.bodies[row].position - centre)];
            }
        }
    }
    return scratch.sectors;
}

// For a second or two. One that shares its side of the target always moves, toward the emptier flank.
[[gnu::noinline]] void choose_circling(Manoeuvre manoeuvre, double sideways) {
    constexpr RandomWait spell{60, 90};
    Random& rolls = manoeuvre.enemies.errands[manoeuvre.outlook.row].wander_rolls;
    const Sectors& crowding = crowding_round(manoeuvre.enemies, manoeuvre.outlook);
    const std::size_t own = sector_of(-toward_target(manoeuvre.outlook));
    const auto flank = [&](std::size_t way) {
        return (2 * crowding[(own + way) % sector_count]) + crowding[(own + (2 * way)) % sector_count];
    };
    // Going to its right takes it anticlockwise.
    const std::int32_t lean = flank(1) - flank(sector_count - 1);
    const bool goes_right = lean != 0 ? lean > 0 : draw_chance(rolls, 0.5);
    const bool moves = draw_chance(rolls, sideways) || (sideways > 0.0 && crowding[own] > 1);
    Footwork& footwork = manoeuvre.script.footwork;
    footwork.circling = static_cast<std::int8_t>(moves ? (goes_right ? 1 : -1) : 0);
    footwork.circles_until = manoeuvre.script.fight_ticks + draw_wait(rolls, spell);
}

Intent strafe(const Manoeuvre& manoeuvre, const Tactics& tactics) {
    constexpr double worth_running = 3.0;
    const Outlook& outlook = manoeuvre.outlook;
    const double walk = outlook.kind.walk_speed;
    const double farthest = std::max(tactics.strafe->most, touching_distance(outlook));
    if (outlook.distance > farthest + worth_running && !tactics.close_in) {
        return run_in(outlook, Tactic::CloseIn, farthest);
    }
    if (outlook.distance > farthest + contact_margin) {
        return {Tactic::CloseIn, Course::Approach, walk};
    }
    if (outlook.distance < tactics.strafe->least) {
        return {Tactic::KeepDistance, Course::Back, walk};
    }
    if (manoeuvre.script.fight_ticks >= manoeuvre.script.footwork.circles_until) {
        choose_circling(manoeuvre, tactics.sideways);
    }
    return {Tactic::Strafe, manoeuvre.script.footwork.circling == 0 ? Course::Stand : Course::Circle, walk};
}

// Says whether it is running away.
bool flee(const Manoeuvre& manoeuvre, const FleeRule& rule) {
    const Outlook& outlook = manoeuvre.outlook;
    Footwork& footwork = manoeuvre.script.footwork;
    if (footwork.flight_left <= 0.0 && outlook.distance < rule.within &&
        manoeuvre.script.fight_ticks - footwork.fled_at >= rule.cooldown) {
        Random& rolls = manoeuvre.enemies.errands[outlook.row].wander_rolls;
        footwork.flight_left = draw_between(rolls, rule.distance.least, rule.distance.most);
    }
    if (footwork.flight_left <= 0.0) {
        return false;
    }
    footwork.flight_left -= outlook.kind.run_speed * manoeuvre.script.posture.pace * tick_seconds;
    footwork.fled_at = manoeuvre.script.fight_ticks;
    return true;
}

// A move that it cannot get to counts as made, so that others have their turn.
Intent pursue(const Manoeuvre& manoeuvre, std::uint16_t move) {
    constexpr Tick longest_pursuit = 6 * ticks_per_second;
    ScriptedEnemy& script = manoeuvre.script;
    if (std::exchange(script.footwork.pursued, move) != move) {
        script.footwork.pursuing_since = script.fight_ticks;
    } else if (script.fight_ticks - script.footwork.pursuing_since > longest_pursuit) {
        script.moves[move].used = true;
        script.moves[move].at = script.fight_ticks;
        script.footwork.pursued.reset();
    }
    return run_in(manoeuvre.outlook, Tactic::TakePosition, 0.0);
}

Intent take_position(const Outlook& outlook, const MoveGuards& guards) {
    return outlook.distance < guards.range.least ? Intent{Tactic::TakePosition, Course::Back, outlook.kind.walk_speed}
                                                 : run_in(outlook, Tactic::TakePosition, guards.range.most);
}

[[gnu::always_inline]] inline Intent choose_intent(const Manoeuvre& manoeuvre) {
    const Outlook& outlook = manoeuvre.outlook;
    const MoveChoice& choice = outlook.choice;
    const Tactics& tactics = tactics_of(outlook);
    if (outlook.mind->unsighted) {
        return {seek(manoeuvre.enemies, outlook)};
    }
    if (choice.keeps_back_turned && !choice.chosen) {
        return {Tactic::Wait};
    }
    if (is_rooted(outlook)) {
        return {Tactic::HoldPost, Course::Stand};
    }
    if (choice.chosen) {
        return pursue(manoeuvre, *choice.chosen);
    }
    if (choice.wanted) {
        return take_position(outlook, outlook.kind.move_set.moves[*choice.wanted].guards);
    }
    if (tactics.flee && flee(manoeuvre, *tactics.flee)) {
        return {Tactic::Flee, Course::Flee, outlook.kind.run_speed};
    }
    const bool was_closing = manoeuvre.script.footwork.tactic == Tactic::CloseIn;
    if (const auto& close_in = tactics.close_in) {
        const double limit = std::max(was_closing ? close_in->least : close_in->most, touching_distance(outlook));
        if (outlook.distance > limit + contact_margin) {
            return run_in(outlook, Tactic::CloseIn, close_in->least);
        }
    }
    if (tactics.strafe) {
        return strafe(manoeuvre, tactics);
    }
    const double shortest = std::max(outlook.kind.chase_range, touching_distance(outlook));
    return !tactics.close_in && outlook.distance > shortest + range_tolerance
               ? run_in(outlook, Tactic::CloseIn, shortest)
               : Intent{Tactic::Wait, Course::Stand};
}

}  // namespace

// Counted clockwise from -y. Comparing the two lengths settles it without the angle, but for a hair from a border.
std::size_t sector_of(Vec2 offset) {
    static_assert(sector_count == 8);
    const Vec2 size{std::abs(offset.x), std::abs(offset.y)};
    if (std::min({size.x, size.y, std::abs(size.x - size.y)}) <= 1e-9 * (size.x + size.y)) [[unlikely]] {
        return static_cast<std::size_t>((degrees_of(offset) + 180.0) / 360.0 * sector_count) % sector_count;
    }
    // Mirroring in either axis reverses the order of the sectors.
    return (size.x > size.y ? 1U : 0U) ^ (offset.y > 0.0 ? 3U : 0U) ^ (offset.x > 0.0 ? 7U : 0U);
}

void stride_toward(Enemies& enemies, Row row, Vec2 point, double metres) {
    Body& body = enemies.bodies[row];
    body.facing = direction_to(body.position, point, body.facing);
    enemies.scratch->strides.push_back({.row = row, .step = body.facing * metres});
}

bool walk_toward(Enemies& enemies, const Outlook& outlook, Vec2 point, double metres) {
    Route& route = enemies.errands[outlook.row].route;
    const bool open = is_on_open_ground(outlook);
    stride_toward(enemies, outlook.row, open ? point : next_waypoint(enemies, outlook, route, point), metres);
    return open || route.way != Way::None;
}

void chase_target(Enemies& enemies, const Outlook& outlook, double metres) {
    stride_toward(enemies, outlook.row, waypoint_to_target(enemies, outlook), metres);
}

void roam(Enemies& enemies, const Outlook& outlook) {
    Blackboard& blackboard = enemies.errands[outlook.row];
    if (blackboard.rest_left > 0) {
        --blackboard.rest_left;
        return;
    }
    const double gap = distance(enemies.bodies[outlook.row].position, blackboard.goal);
    const bool arrives = gap <= arrival_range(outlook.rules, outlook.kind.walk_speed);
    // A stop that it cannot get to is passed over.
    if (walk_toward(enemies, outlook, blackboard.goal, arrives ? gap : outlook.kind.walk_speed * tick_seconds) &&
        !arrives) {
        return;
    }
    blackboard.route = {};
    if (const std::vector<Vec2>& route = spawn_of(*outlook.scenario, enemies.minds[outlook.row].spawn).patrol;
        route.empty()) {
        choose_next_stop(outlook.kind.move_set.wander, enemies.bodies[outlook.row], blackboard);
    } else {
        blackboard.patrol_index = (blackboard.patrol_index + 1) % static_cast<std::uint32_t>(route.size());
        blackboard.goal = route[blackboard.patrol_index];
    }
}

void follow_tactics(Enemies& enemies, const Outlook& outlook) {
    ScriptedEnemy& script = script_of(enemies, *outlook.mind);
    if (!outlook.choice.chosen) {
        script.footwork.pursued.reset();
    }
    const Manoeuvre manoeuvre{enemies, outlook, script, enemies.bodies[outlook.row]};
    const Intent intent = choose_intent(manoeuvre);
    script.footwork.tactic = intent.tactic;
    if (intent.course != Course::Settled) {
        carry_out(manoeuvre, intent);
    }
}

}  // namespace campwatch
