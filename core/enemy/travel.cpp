#include "core/enemy/travel.hpp"

#include <algorithm>
#include <span>

#include "core/enemy/postures.hpp"
#include "core/math/trig.hpp"

namespace campwatch {
namespace {

Vec2 at_most(Vec2 origin, Vec2 goal, std::optional<double> metres) {
    return metres && distance(origin, goal) > *metres ? origin + (direction_to(origin, goal) * *metres) : goal;
}

Vec2 goal_of_leg(const Outlook& outlook, const Leg& leg, const Journey& journey) {
    const Vec2 origin = journey.origin;
    const Vec2 aim = outlook.enemies.errands[outlook.row].aim;
    const Vec2 toward = direction_to(origin, aim, journey.heading);
    const double gap = leg.gap.value_or(touching_distance(outlook));
    switch (leg.to) {
        case Destination::Target:
        case Destination::Chase:
            return at_most(origin, origin + (toward * std::max(0.0, distance(origin, aim) - gap)), leg.most);
        case Destination::BehindTarget:
            return at_most(origin, aim + (toward * gap), leg.most);
        case Destination::NearTarget:
            return at_most(origin, aim + (journey.side * gap), leg.most);
        case Destination::Home:
            return at_most(origin, outlook.body->home, leg.most);
        default: {
            const int quarters = std::to_underlying(leg.to) - std::to_underlying(Destination::Ahead);
            return origin + to_world(direction_at(90.0 * quarters) * leg.most.value_or(0.0), journey.heading);
        }
    }
}

// One that reappears does so facing where it aimed.
void arrive(Body& body, const Leg& leg, Vec2 aim) {
    if (leg.by >= Carriage::Blink || leg.to == Destination::NearTarget) {
        body.facing = direction_to(body.position, aim, body.facing);
    }
}

// Obstacles stop a leap. They hold up a blink or a burrow as well, but that `reappears` wherever there is room.
void cross_ground(Enemies& enemies, const Outlook& outlook, Vec2 step, bool reappears) {
    const Ground ground = ground_of(outlook);
    Walker walker = walker_of(enemies, outlook.row);
    walker.position += step;
    if (is_open(ground) || (reappears && !enemies.minds[outlook.row].perched)) {
        enemies.bodies[outlook.row].position = free_spot(ground.terrain, walker);
    } else {
        take_step(ground, enemies, outlook.row, step);
    }
}

Vec2 step_of_chase(Enemies& enemies, const Outlook& outlook, const Leg& leg) {
    Body& body = enemies.bodies[outlook.row];
    Vec2& aim = enemies.errands[outlook.row].aim;
    aim = outlook.target != nullptr ? outlook.target->position : aim;
    body.facing = direction_to(body.position, aim, body.facing);
    const double stride = leg.most ? *leg.most / std::max(1, leg.end - leg.first)
                                   : outlook.kind.run_speed * posture_of(enemies, outlook.row).pace * tick_seconds;
    const double room = distance(body.position, aim) - leg.gap.value_or(touching_distance(outlook));
    return body.facing * std::clamp(room, 0.0, stride);
}

}  // namespace

const Leg* find_leg(const Tuned& tuned, const Enemies& enemies, Row row) {
    const ScriptedEnemy* script = find_script(enemies, row);
    return script != nullptr && script->journey.under_way && is_in_move(enemies.minds[row])
               ? &latest_move(tuned, enemies, row).travel[script->journey.leg]
               : nullptr;
}

void carry_body(const Tuned& tuned, Enemies& enemies, const Outlook& outlook) {
    const Row row = outlook.row;
    const MoveRule& move = latest_move(outlook);
    Journey& journey = find_script(enemies, row)->journey;
    const Tick frame = frame_of_move(enemies.minds[row], move);
    if (journey.leg >= move.travel.size() || frame < move.travel[journey.leg].first) {
        return;
    }
    const Leg& leg = move.travel[journey.leg];
    Body& body = enemies.bodies[row];
    if (!std::exchange(journey.under_way, true)) {
        journey.origin = body.position;
        journey.heading = body.facing;
        refresh_posture(tuned, enemies, row);
    }
    const double frames_left = std::max(1, leg.end - frame);
    Vec2 step = leg.to == Destination::Chase ? step_of_chase(enemies, outlook, leg)
                                             : (goal_of_leg(outlook, leg, journey) - body.position) / frames_left;
    if (leg.by == Carriage::Foot) {
        // One that was held up does not make up for it with a jerk.
        const double usual =
            distance(journey.origin, goal_of_leg(outlook, leg, journey)) / std::max(1, leg.end - leg.first);
        step = leg.to == Destination::Chase ? step : at_most({0.0, 0.0}, step, 1.5 * usual);
        enemies.scratch->strides.push_back({.row = row, .step = step});
    } else {
        cross_ground(enemies, outlook, step, leg.by >= Carriage::Blink && frame + 1 >= leg.end);
        enemies.scratch->grid_is_current = false;
    }
    if (frame + 1 >= leg.end) {
        arrive(body, leg, enemies.errands[row].aim);
        journey.under_way = false;
        ++journey.leg;
        refresh_posture(tuned, enemies, row);
    }
}

void rise_or_fall(const Tuned& tuned, Enemies& enemies, Row row) {
    constexpr double climb = 8.0 * tick_seconds;
    ScriptedEnemy& script = *find_script(enemies, row);
    const double level = is_alive(enemies, row) ? script.posture.height.value_or(0.0) : 0.0;
    if (const Leg* leg = find_leg(tuned, enemies, row); leg != nullptr && leg->by == Carriage::Leap) {
        const Tick frame = frame_of_move(enemies.minds[row], latest_move(tuned, enemies, row));
        const double along = (frame + 1.0 - leg->first) / std::max(1, leg->end - leg->first);
        script.height = level + (4.0 * leg->height * along * (1.0 - along));
    } else {
        script.height += std::clamp(level - script.height, -2.0 * climb, climb);
    }
}

Body body_on_frame(const Outlook& outlook, Tick frame) {
    const Enemies& enemies = outlook.enemies;
    const MoveRule& move = latest_move(outlook);
    const Tick now = frame_of_move(enemies.minds[outlook.row], move);
    Body body = enemies.bodies[outlook.row];
    Journey journey = find_script(enemies, outlook.row)->journey;
    for (const Leg& leg : std::span(move.travel).subspan(journey.leg)) {
        const Tick from = std::max(leg.first, now + 1);
        if (frame <= from && frame < leg.end) {
            break;
        }
        if (!std::exchange(journey.under_way, false)) {
            journey.origin = body.position;
            journey.heading = body.facing;
        }
        const double share = frame >= leg.end ? 1.0 : static_cast<double>(frame - from) / (leg.end - from);
        if (leg.to != Destination::Chase) {
            body.position += (goal_of_leg(outlook, leg, journey) - body.position) * share;
        }
        if (frame >= leg.end) {
            arrive(body, leg, enemies.errands[outlook.row].aim);
        }
    }
    return body;
}

}  // namespace campwatch
