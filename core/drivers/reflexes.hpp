#pragma once

#include <optional>
#include <span>

#include "core/drivers/drivers.hpp"

// Seeing strikes coming and getting out of them, for the pilot and rotations alike.
namespace campwatch {

// In the order of `pilot.rotation_dodging`.
enum class Dodging : std::uint8_t { Never, Heavy, Always };

// When an attack that began at that tick is seen; `never` for a lapse.
Tick draw_notice(const Context& context, Random& rolls, Tick began_at);

// Whether the area leaves a character at that place less room than a driver wants.
bool covers(const Rules& rules, const Area& area, Vec2 position);

// The path that a missile has yet to fly.
Area path_of(const Missile& missile);

// Of the noticed threats that cover `position`, the first to land. Null if there is none.
const Threat* first_threat(const PartyTurn& turn, std::span<const Threat> threats, Vec2 position);

// The heading that is safe soonest, and stays dry for as far as a dash carries. A tie goes to the nearest to
// `favoured`. There are at most `most_threats`.
std::optional<Vec2> way_out(const PartyTurn& turn, std::span<const Threat> threats, Vec2 favoured);

// Lists afresh what threatens the ground near the character, as far as the policy cares.
void watch_strikes(const PartyTurn& turn, Reflexes& reflexes, const Surroundings& surroundings, Dodging policy);

// Gives this tick to keeping safe, unless the driver has run out of patience with that. Says whether it did.
bool hold_back(const PartyTurn& turn, Reflexes& reflexes);

// Says whether the driver is dodging or holding back for a dodge on this tick. It has then steered the party.
bool steer_clear(PartyTurn& turn, Reflexes& reflexes);

// Starts the dash that `steer_clear` asked for, as soon as the running action lets it.
void dash_if_due(PartyTurn& turn, Reflexes& reflexes);

}  // namespace campwatch
