#include "core/enemy/sight.hpp"

#include <algorithm>

#include "core/enemy/postures.hpp"
#include "core/enemy/tactics.hpp"
#include "core/math/trig.hpp"

namespace campwatch {
namespace {

std::optional<Obstruction> obstacle_in_view(const Outlook& outlook) {
    const double eye = outlook.rules.ground.eye_height;
    return first_obstruction(outlook.tuned->terrain, {outlook.body->position, outlook.target->position,
                                                      eye + height_of(outlook.enemies, outlook.row), eye});
}

// One that cannot walk round a construct looks past it.
bool is_behind_construct(const Outlook& outlook) {
    const Vec2 position = outlook.body->position;
    const Ground ground = ground_of(outlook);
    return !holds_its_ground(outlook) && std::ranges::any_of(ground.constructs, [&](const Target& construct) {
        return !construct.low && stands_in_the_way(construct, ground, outlook.enemies, outlook.row) &&
               distance_to_segment(construct.position, position, outlook.target->position) < construct.radius;
    });
}

}  // namespace

Check line_of_sight(const Outlook& outlook) {
    std::string_view blocker;
    if (const auto obstruction = outlook.target != nullptr ? obstacle_in_view(outlook) : std::nullopt) {
        blocker = outlook.scenario->obstacles[obstruction->obstacle].name;
    } else if (outlook.target != nullptr && is_behind_construct(outlook)) {
        blocker = "a construct";
    }
    Check check = flag_is_set(Quantity::Sight, blocker.empty());
    check.blocker = blocker;
    return check;
}

[[gnu::noinline]] void look_for_target(Enemies& enemies, const Outlook& outlook) {
    Mind& mind = enemies.minds[outlook.row];
    Tracking& tracking = enemies.errands[outlook.row].tracking;
    const Tick glance_time = outlook.rules.ground.glance_time;
    // Whatever roused it also told it where the target is.
    const bool just_roused = tracking.known_at == long_ago;
    const bool hidden = obstacle_in_view(outlook).has_value();
    mind.unsighted = hidden || is_behind_construct(outlook);
    enemies.sightings.resize(outlook.scenario->camps.size(), long_ago);
    Tick& seen_by_camp_at = enemies.sightings[mind.camp];
    seen_by_camp_at = hidden ? seen_by_camp_at : outlook.now;
    const Tick since = outlook.now - glance_time;
    if (just_roused || seen_by_camp_at > since || enemies.vitals[outlook.row].hit_at >= since ||
        hears_target(outlook)) {
        tracking.last_known = outlook.target->position;
        tracking.known_at = outlook.now;
        tracking.searched = 0;
    }
}

[[gnu::noinline]] Tactic seek(Enemies& enemies, const Outlook& outlook) {
    Blackboard& blackboard = enemies.errands[outlook.row];
    Tracking& tracking = blackboard.tracking;
    const Body& body = enemies.bodies[outlook.row];
    const double pace = posture_of(enemies, outlook.row).pace * tick_seconds;
    const auto go_to = [&](Vec2 point, double speed) {
        const bool there = distance(body.position, point) <= touching_distance(outlook);
        return !there && walk_toward(enemies, outlook, point, speed * pace);
    };
    if (holds_its_ground(outlook)) {
        ++tracking.searched;
        return Tactic::HoldPost;
    }
    if (tracking.searched == 0 && go_to(tracking.last_known, outlook.kind.run_speed)) {
        return Tactic::Investigate;
    }
    if (tracking.searched++ == 0 || !go_to(tracking.search_point, outlook.kind.walk_speed)) {
        const Vec2 heading = direction_at(draw_between(blackboard.wander_rolls, 0.0, 360.0));
        blackboard.route = {};
        tracking.search_point = tracking.last_known + (heading * outlook.rules.ground.search_radius);
    }
    return Tactic::Search;
}

}  // namespace campwatch
