#pragma once

#include "core/enemy/guards.hpp"

// Lunges, leaps, blinks and the like: the legs of a move that carry its body.
namespace campwatch {

// The frame of its running move, where 0 ends the windup.
inline Tick frame_of_move(const Mind& mind, const MoveRule& move) {
    return mind.state == EnemyState::Windup ? mind.state_ticks - move.windup_time : mind.state_ticks;
}

// Null unless it is on one.
const Leg* find_leg(const Tuned& tuned, const Enemies& enemies, Row row);

// One tick of the running move's travel.
void carry_body(const Tuned& tuned, Enemies& enemies, const Outlook& outlook);

// Whether it is on the ground, with no cause to leave it.
inline bool stays_on_the_ground(const Outlook& outlook) {
    return !is_in_move(*outlook.mind) && outlook.script->height == 0.0 && !outlook.script->posture.height;
}

// Brings it toward its posture's height, or along its leap.
void rise_or_fall(const Tuned& tuned, Enemies& enemies, Row row);

// Its body as it will be on that frame of its running move, if its aim holds and nothing is in its way.
Body body_on_frame(const Outlook& outlook, Tick frame);

}  // namespace campwatch
