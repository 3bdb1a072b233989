#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "core/drivers/pilot_state.hpp"
#include "core/drivers/rotation_state.hpp"
#include "core/enemy/hazard.hpp"
#include "core/enemy/missile.hpp"
#include "core/party/party.hpp"

namespace campwatch {

// The memory of what plays without a person.
struct Drivers {
    Driver driver = Driver::Script;
    std::uint32_t next_script_step = 0;
    std::optional<Vec2> walk_to;         // the script's; the rotation and the pilot wait for it
    bool only_training_targets = false;  // then the party stays where it stands
    Pursuit pursuit;
    RotationState rotation;
    PilotState pilot;
    Reflexes reflexes;
};

// Something that a driver may go to when there is nobody to fight: a drop, a blossom or a puzzle.
struct Chore {
    Vec2 position{0.0, 0.0};
    bool needs_interact = false;
};

// What reactions have left lying about. No element means any.
class Pickups {
public:
    Pickups() = default;
    Pickups(const Pickups&) = delete;
    Pickups(Pickups&&) = delete;
    Pickups& operator=(const Pickups&) = delete;
    Pickups& operator=(Pickups&&) = delete;
    virtual ~Pickups() = default;

    [[nodiscard]] virtual std::int32_t cores() const = 0;
    [[nodiscard]] virtual std::int32_t shards(std::optional<Element> element) const = 0;  // that can be picked up
    virtual bool take_shard(std::optional<Element> element) = 0;                          // the oldest, however far
};

// What the drivers are shown of the world beyond the party and the enemies, and the one thing they can ask of it.
struct Surroundings {
    std::span<const Missile> missiles;  // as with `hazards`, only while the party is steered
    std::optional<Chore> nearest_chore;
    bool interact = false;  // set by a driver
    std::span<const Hazard> hazards;
    Pickups* pickups = nullptr;  // only while actions are started
};

// Whether `Surroundings::nearest_chore` will be read on this tick.
inline bool looks_for_chores(const Drivers& drivers) {
    return drivers.driver == Driver::Pilot && !drivers.pursuit.in_fight;
}

Drivers make_drivers(const Scenario& scenario);

// Acts on `SetDriver`, `SetRotation` and `Target`, and hands the party to the person when they move, act or switch.
// The script's own commands do not come through here.
void apply_to_drivers(PartyTurn& turn, Drivers& drivers, const Command& command);

// A script's `walk_to`. It is ignored once a person has taken over.
void start_walk(PartyTurn& turn, Drivers& drivers, Vec2 destination);

// Before movement: where the script, rotation or pilot walks on this tick.
void steer_party(PartyTurn& turn, Drivers& drivers, Surroundings& surroundings);

// Last in the tick: the action that the rotation or pilot starts.
void drive_party_action(PartyTurn& turn, Drivers& drivers, Surroundings& surroundings);

}  // namespace campwatch
