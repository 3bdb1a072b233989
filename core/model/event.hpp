#pragma once

#include <variant>
#include <vector>

#include "core/model/driver_events.hpp"
#include "core/model/encounter.hpp"
#include "core/model/fight_events.hpp"
#include "core/model/overrun.hpp"
#include "core/model/party_events.hpp"
#include "core/model/puzzle_events.hpp"

namespace campwatch {

using EventBody =
    std::variant<event::StateChanged, event::AreaStruck, event::Damaged, event::Reacted, event::PoiseBroken,
                 event::ShieldBroken, event::Struck, event::EnergyDropped, event::Defeated, event::PickedUp,
                 event::BlossomClaimed, event::RegionChanged, PartyEvent, event::PuzzleChanged, event::DriverChanged,
                 event::LimitReached, event::MoveStarted, event::StanceTaken, event::Spawned, event::EnemyShieldChanged,
                 event::ArenaChanged>;

// Something that happened, with the numbers that decided it. The world at `tick` is the first to show it.
// Events are output only: no rule reads one.
struct Event {
    Tick tick = 0;
    EventBody body;
};

using Events = std::vector<Event>;

}  // namespace campwatch
