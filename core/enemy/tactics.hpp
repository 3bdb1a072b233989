#pragma once

#include "core/enemy/guards.hpp"

// Where a camp enemy walks between its moves.
namespace campwatch {

// Which of the `Sectors` an offset points into.
std::size_t sector_of(Vec2 offset);

// Faces the point and asks for a step toward it.
void stride_toward(Enemies& enemies, Row row, Vec2 point, double metres);

// The same along a path. Says whether there is one; without any it still makes straight for the point.
bool walk_toward(Enemies& enemies, const Outlook& outlook, Vec2 point, double metres);

// The same toward its target, and counts the ticks for which there is no way.
void chase_target(Enemies& enemies, const Outlook& outlook, double metres);

// One tick of Idle, for an enemy that patrols or wanders.
void roam(Enemies& enemies, const Outlook& outlook);

// One tick of Chase in which a scripted enemy started no move. The outlook must have its `choice`.
void follow_tactics(Enemies& enemies, const Outlook& outlook);

}  // namespace campwatch
