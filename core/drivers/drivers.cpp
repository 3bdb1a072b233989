#include "core/drivers/drivers.hpp"

#include <algorithm>
#include <variant>

#include "core/drivers/pilot.hpp"
#include "core/drivers/pursuit.hpp"
#include "core/drivers/rotation_machine.hpp"
#include "core/model/modules.hpp"
#include "core/party/hooks.hpp"
#include "core/party/moves.hpp"

namespace campwatch {
namespace {

[[gnu::noinline]] void hand_over(PartyTurn& turn, Drivers& drivers, Driver driver) {
    if (drivers.driver == driver) {
        return;
    }
    drivers.driver = driver;
    drivers.walk_to.reset();
    drivers.reflexes = {.rolls = drivers.reflexes.rolls};
    end_pursuit(turn, drivers.pursuit);
    steer(turn.party, Gait::Still, turn.party.facing);
    emit(turn.context, event::DriverChanged{driver});
}

// Letting go of a key is no reason to stop the pilot.
bool is_a_persons_move(const Command& command) {
    const auto* move = std::get_if<command::Move>(&command);
    return (move != nullptr && move->gait != Gait::Still) || std::holds_alternative<command::Act>(command) ||
           std::holds_alternative<command::Switch>(command);
}

void start_rotation(Drivers& drivers, const Catalog& catalog, std::string_view text) {
    const auto load = [&] { return rotation::load(catalog, text); };
    drivers.rotation = text.empty() ? RotationState{} : in_module<Module::Extras>(load);
}

[[gnu::noinline]] void walk_on(PartyTurn& turn, Drivers& drivers) {
    constexpr double rounding = 1e-9;
    Party& party = turn.party;
    const double left = distance(party.position, *drivers.walk_to);
    const Vec2 point = waypoint_to(turn, drivers.pursuit, *drivers.walk_to, true);
    const bool has_way = drivers.pursuit.route.way != Way::None;
    if (left > rounding && has_way) {
        steer(party, Gait::Run, direction_to(party.position, point), false, left);
        return;
    }
    party.position = has_way ? *drivers.walk_to : party.position;
    drivers.walk_to.reset();
    steer(party, Gait::Still, party.facing);
}

}  // namespace

Drivers make_drivers(const Scenario& scenario) {
    Drivers drivers{.driver = scenario.driver, .only_training_targets = has_only_training_targets(scenario)};
    start_rotation(drivers, *scenario.catalog, scenario.rotation);
    return drivers;
}

void apply_to_drivers(PartyTurn& turn, Drivers& drivers, const Command& command) {
    const Catalog& catalog = *turn.context.scenario.catalog;
    if (const auto* rotation = std::get_if<command::SetRotation>(&command)) {
        start_rotation(drivers, catalog, rotation->text);
        hand_over(turn, drivers, Driver::Rotation);
    } else if (const auto* choice = std::get_if<command::SetDriver>(&command)) {
        if (choice->driver == Driver::Rotation && drivers.rotation.phase >= rotation::Phase::Finished) {
            start_rotation(drivers, catalog, rotation_text(drivers));
        }
        hand_over(turn, drivers, choice->driver);
    } else if (const auto* target = std::get_if<command::Target>(&command)) {
        drivers.pursuit = {.target = target->enemy, .ordered = static_cast<bool>(target->enemy)};
    } else if (drivers.driver != Driver::Person && is_a_persons_move(command)) {
        hand_over(turn, drivers, Driver::Person);
        if (std::holds_alternative<command::Move>(command)) {
            // Handing over let go of every key, this one included.
            apply_to_party(turn, command);
        }
    }
}

void start_walk(PartyTurn& /*turn*/, Drivers& drivers, Vec2 destination) {
    if (drivers.driver != Driver::Person) {
        drivers.walk_to = destination;
        drivers.pursuit.route = {};
    }
}

void steer_party(PartyTurn& turn, Drivers& drivers, Surroundings& surroundings) {
    if (drivers.walk_to) {
        walk_on(turn, drivers);
    } else if (drivers.driver == Driver::Rotation) {
        rotation::steer_by_rotation(turn, drivers, surroundings);
    } else if (drivers.driver == Driver::Pilot) {
        pilot::steer_by_pilot(turn, drivers, surroundings);
    }
}

void drive_party_action(PartyTurn& turn, Drivers& drivers, Surroundings& surroundings) {
    if (drivers.walk_to) {
        return;
    }
    if (drivers.driver == Driver::Pilot) {
        pilot::play_pilot(turn, drivers);
    } else if (drivers.driver == Driver::Rotation) {
        rotation::play_rotation(turn, drivers, surroundings.pickups);
        if (drivers.rotation.phase == rotation::Phase::Finished && turn.context.rules.pilot.follows_rotation) {
            hand_over(turn, drivers, Driver::Pilot);
        }
    }
}

}  // namespace campwatch
