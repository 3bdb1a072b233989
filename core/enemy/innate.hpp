#pragma once

#include "core/enemy/enemies.hpp"

// What some kinds are born with: an aura that does not decay, or an elemental shield.
namespace campwatch {

// Gives the enemy its kind's aura in full, if the kind has one.
void grow_innate_aura(const Kind& kind, Enemies& enemies, Row row);

// Brings back an aura that is never consumed, or one that has been gone for its regrowth time.
void tend_innate_aura(const Kind& kind, Enemies& enemies, Row row, Tick now);

inline double full_shield(const Kind& kind) { return kind.shield ? kind.shield->gauge : 0.0; }

// Wears down a standing shield by `gauge` units of the hit's element, and by its bluntness. Says whether it broke.
bool wear_shield(const ElementalShield& shield, Vitals& vitals, const Hit& hit, double gauge);

}  // namespace campwatch
