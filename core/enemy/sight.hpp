#pragma once

#include "core/enemy/guards.hpp"

// Losing sight of a target, and looking for it.
namespace campwatch {

// Whether an engaged enemy looks for its target on this tick. One that has just been roused does so at once.
inline bool is_due_to_look(const Outlook& outlook) {
    return outlook.target != nullptr &&
           (outlook.glances || outlook.enemies.errands[outlook.row].tracking.known_at == long_ago);
}

// Brings its `Tracking` and its `Mind::unsighted` up to date.
void look_for_target(Enemies& enemies, const Outlook& outlook);

// One tick of Chase without sight of the target: to where it was last known, and then round about there.
Tactic seek(Enemies& enemies, const Outlook& outlook);

}  // namespace campwatch
