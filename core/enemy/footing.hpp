#pragma once

#include <utility>

#include "core/enemy/enemies.hpp"
#include "core/enemy/targets.hpp"

// What obstacles, water and the party's constructs do to an enemy's body.
namespace campwatch {

// All that can stand in a body's way on one tick.
struct Ground {
    const Terrain& terrain;
    const GroundRules& rules;
    std::span<const Target> constructs;
    std::optional<Vec2> character;
};

inline Ground ground_of(const Scenario& scenario, const Tuned& tuned, const Targets& targets) {
    return {tuned.terrain, tuned.rules.ground,
            scenario.catalog->compat.open_ground ? std::span<const Target>{} : targets.walls,
            targets.character.transform([](const Target& target) { return target.position; })};
}

inline bool is_open(const Ground& ground) { return is_bare(ground.terrain) && ground.constructs.empty(); }

inline Walker walker_of(const Enemies& enemies, Row row) {
    return {enemies.bodies[row].position, enemies.bodies[row].radius, enemies.minds[row].swims};
}

// A construct that the character stands in is no shelter, and one on an enemy's home does not keep it from there.
bool stands_in_the_way(const Target& construct, const Ground& ground, const Enemies& enemies, Row row);

// The constructs that stand in its way.
SmallList<Disc, most_decoys> constructs_against(const Ground& ground, const Enemies& enemies, Row row);

// `take_step` for one that may meet something.
Vec2 step_among_obstacles(const Ground& ground, Enemies& enemies, Row row, Vec2 step);

// Moves it by as much of the step as the ground allows, and returns that.
[[gnu::always_inline]] inline Vec2 take_step(const Ground& ground, Enemies& enemies, Row row, Vec2 step) {
    const std::vector<Vicinity>& vicinities = enemies.scratch->vicinities;
    Body& body = enemies.bodies[row];
    if (enemies.minds[row].perched) {
        return {0.0, 0.0};
    }
    if (row < vicinities.size() && vicinities[row].edges.empty() && ground.constructs.empty() &&
        stays_within(vicinities[row], {body.position, body.radius}, body.position + step)) {
        const Vec2 from = std::exchange(body.position, body.position + step);
        return body.position - from;
    }
    return step_among_obstacles(ground, enemies, row, step);
}

// Whether this is one of the ticks on which it looks and plans. Enemies take these in turn.
inline bool glances(const GroundRules& rules, const Mind& mind, Tick now) {
    return (static_cast<std::uint32_t>(now) + mind.spawn) %
               static_cast<std::uint32_t>(std::max(1, rules.glance_time)) ==
           0;
}

// For an enemy that has just been placed: puts it on its tower, or out of the obstacle that it is in.
void find_footing(const Context& context, Enemies& enemies, Row row);

// Drowns a light enemy that has been thrown into deep water.
void drown_if_sunk(const Context& context, Enemies& enemies, Row row);

}  // namespace campwatch
