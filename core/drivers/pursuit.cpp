#include "core/drivers/pursuit.hpp"

#include <algorithm>
#include <limits>

#include "core/math/trig.hpp"
#include "core/party/hooks.hpp"
#include "core/party/moves.hpp"

namespace campwatch {
namespace {

struct Sighting {
    std::optional<Row> row;
    double distance_squared = std::numeric_limits<double>::infinity();
};

double gap_to(const Arena& arena, Row row) {
    const Body& body = arena.enemies.bodies[row];
    return distance(arena.party.position, body.position) - body.radius;
}

std::optional<Row> likeliest_target(const Arena& arena) {
    const Enemies& enemies = arena.enemies;
    const double seek_range = arena.context.rules.pilot.seek_range;
    Sighting engaged;
    Sighting resting{.distance_squared = seek_range * seek_range};
    for (Row row = 0; row < enemy_count(enemies); ++row) {
        const bool fights = is_engaged(enemies.minds[row].state);
        Sighting& best = fights ? engaged : resting;
        const Vec2 position = enemies.bodies[row].position;
        const double apart = distance_squared(arena.party.position, position);
        if (apart < best.distance_squared && can_be_hit(enemies, row) &&
            (fights || !in_deep_water(arena.context.scenario, position))) {
            best = {row, apart};
        }
    }
    return engaged.row ? engaged.row : resting.row;
}

bool is_worth_keeping(const Arena& arena, Row held, Row rival) {
    const auto& minds = arena.enemies.minds;
    return is_engaged(minds[held].state) == is_engaged(minds[rival].state) &&
           gap_to(arena, held) < gap_to(arena, rival) + arena.context.rules.pilot.target_loyalty;
}

// The character faces the closest enemy by itself, so a selection is needed only when that is the wrong one.
void face_target(Arena& arena, Pursuit& pursuit, Row row) {
    if (pursuit.in_fight && arena.party.selected != pursuit.target &&
        primary_target(arena.party, arena.enemies, arena.context.rules) != row) {
        apply_to_party(arena, command::Target{pursuit.target});
        pursuit.selected = true;
    }
}

// The room asked for widens with distance, so that a walk along a shore stands off it and clears its corners.
bool is_dry_ahead(const Arena& arena, Vec2 heading, double reach, double room_a_metre) {
    constexpr int samples = 4;
    for (int sample = 1; sample <= samples; ++sample) {
        const double along = reach * sample / samples;
        const Vec2 point = arena.party.position + (heading * along);
        if (std::ranges::any_of(arena.context.scenario.water, [&](const Water& water) {
                return is_near_outline(water.outline, point, along * room_a_metre);
            })) {
            return false;
        }
    }
    return true;
}

}  // namespace

bool glance_round(Arena& arena, Pursuit& pursuit) {
    const Context& context = arena.context;
    if (context.now < pursuit.next_glance_at) {
        return false;
    }
    pursuit.next_glance_at = context.now + context.rules.pilot.glance_time;
    const std::optional<Row> held = quarry_of(arena.enemies, pursuit);
    pursuit.ordered = pursuit.ordered && held;
    std::optional<Row> row = pursuit.ordered ? held : likeliest_target(arena);
    if (held && row && is_worth_keeping(arena, *held, *row)) {
        row = held;
    }
    pursuit.target = row ? id_of(arena.enemies, *row) : EntityId{};
    pursuit.in_fight = row && (is_engaged(arena.enemies.minds[*row].state) ||
                               gap_to(arena, *row) <= context.rules.pilot.shooting_range);
    if (row) {
        face_target(arena, pursuit, *row);
    }
    return true;
}

std::optional<Row> quarry_of(const Enemies& enemies, const Pursuit& pursuit) {
    const std::optional<Row> row = find_row(enemies, pursuit.target);
    return row && can_be_hit(enemies, *row) ? row : std::nullopt;
}

bool is_in_range(const Arena& arena, const Pursuit& pursuit, ActionType action, std::uint8_t hold) {
    const std::optional<Row> row = quarry_of(arena.enemies, pursuit);
    if (!row) {
        return false;
    }
    const Rules& rules = arena.context.rules;
    const std::optional<double> reach = reach_of(view_of(arena), arena.party.on_field, action, hold);
    const double wanted =
        reach ? std::min(*reach * rules.pilot.reach_share, rules.pilot.shooting_range) : rules.pilot.shooting_range;
    return gap_to(arena, *row) <= std::max(wanted, rules.party.radius + rules.pilot.closest_gap);
}

// It turns the least that is dry, and keeps to that side until the way is clear, which takes it along a shore.
Vec2 dry_heading(const Arena& arena, Pursuit& pursuit, Vec2 destination) {
    const Party& party = arena.party;
    const Vec2 straight = direction_to(party.position, destination, party.facing);
    if (arena.context.scenario.water.empty()) {
        return straight;
    }
    if (party.body.in_water) {
        return direction_to(party.position, party.body.safe_position, straight);
    }
    const double reach = arena.context.rules.pilot.shore_distance;
    constexpr double room_a_metre = 0.5;
    const double left = distance(party.position, destination);
    // The destination itself may be right on the shore.
    if (left < 2.0 * reach ? is_dry_ahead(arena, straight, left, 0.0)
                           : is_dry_ahead(arena, straight, reach, room_a_metre)) {
        pursuit.detour = 0;
        return straight;
    }
    constexpr int degrees_a_try = 10;
    for (int degrees = degrees_a_try; degrees < 360; degrees += degrees_a_try) {
        for (const int side : {1, -1}) {
            const Vec2 heading = to_world(direction_at(degrees * side), straight);
            if (pursuit.detour != -side && is_dry_ahead(arena, heading, reach, room_a_metre)) {
                pursuit.detour = static_cast<std::int8_t>(side);
                return heading;
            }
        }
    }
    return straight;
}

void close_in(Arena& arena, Pursuit& pursuit, Gait gait) {
    if (const std::optional<Row> row = quarry_of(arena.enemies, pursuit)) {
        steer(arena.party, gait, dry_heading(arena, pursuit, arena.enemies.bodies[*row].position));
    } else {
        steer(arena.party, Gait::Still, arena.party.facing);
    }
}

void end_pursuit(Arena& arena, Pursuit& pursuit) {
    if (pursuit.selected) {
        apply_to_party(arena, command::Target{});
    }
    pursuit = {};
}

}  // namespace campwatch
