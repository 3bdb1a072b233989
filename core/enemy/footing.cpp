#include "core/enemy/footing.hpp"

#include <algorithm>

#include "core/enemy/wound.hpp"

namespace campwatch {

SmallList<Disc, most_decoys> constructs_against(const Ground& ground, const Enemies& enemies, Row row) {
    SmallList<Disc, most_decoys> discs;
    for (const Target& construct : ground.constructs) {
        if (stands_in_the_way(construct, ground, enemies, row)) {
            discs.push_back({construct.position, construct.radius});
        }
    }
    return discs;
}

bool stands_in_the_way(const Target& construct, const Ground& ground, const Enemies& enemies, Row row) {
    const Body& body = enemies.bodies[row];
    const Mind& mind = enemies.minds[row];
    return body.radius < ground.rules.trampling_radius && !mind.perched &&
           !(ground.character && covers({construct.position, construct.radius}, *ground.character)) &&
           (is_engaged(mind.state) || !covers({construct.position, construct.radius + body.radius}, body.home));
}

[[gnu::noinline]] Vec2 step_among_obstacles(const Ground& ground, Enemies& enemies, Row row, Vec2 step) {
    Walker walker = walker_of(enemies, row);
    walker.swims = walker.swims || enemies.errands[row].flung;
    std::vector<Vicinity>& vicinities = enemies.scratch->vicinities;
    if (row >= vicinities.size()) {
        vicinities.resize(enemies.bodies.capacity());
    }
    Vicinity& vicinity = vicinities[row];
    if (!stays_within(vicinity, walker, walker.position + step)) {
        vicinity = vicinity_of(ground.terrain, walker);
    }
    Vec2& position = enemies.bodies[row].position;
    position = ground.constructs.empty()
                   ? slide(ground.terrain, walker, step, {}, vicinity)
                   : slide(ground.terrain, walker, step, constructs_against(ground, enemies, row), vicinity);
    return position - walker.position;
}

void find_footing(const Context& context, Enemies& enemies, Row row) {
    const Scenario& scenario = context.scenario;
    Body& body = enemies.bodies[row];
    Mind& mind = enemies.minds[row];
    if (is_bare(context.tuned.terrain)) {
        return;
    }
    mind.swims = kind_of(scenario, spawn_of(scenario, mind.spawn)).immunity == Element::Hydro ||
                 context.tuned.kinds[mind.kind].move_set.posture.height.value_or(0.0) > 0.0 ||
                 in_deep_water(scenario, body.position);
    if (has_room(context.tuned.terrain, walker_of(enemies, row))) {
        return;
    }
    const auto tower = std::ranges::find_if(scenario.obstacles, [&](const Obstacle& obstacle) {
        return obstacle.type == ObstacleType::Tower && is_within(obstacle, body.position);
    });
    if (tower != scenario.obstacles.end() && !is_minion(scenario, mind.spawn)) {
        mind.perched = true;
        mind.patrols = false;
        mind.idling = Idling::Post;
        enemies.errands[row].perch = tower->height;
    } else {
        body.position = body.home = free_spot(context.tuned.terrain, walker_of(enemies, row));
    }
}

void drown_if_sunk(const Context& context, Enemies& enemies, Row row) {
    enemies.errands[row].flung = enemies.minds[row].sliding;
    if (is_alive(enemies, row) && !enemies.minds[row].swims &&
        in_deep_water(context.scenario, enemies.bodies[row].position)) {
        const double hp = std::exchange(enemies.vitals[row].hp, 0.0);
        kill_enemy(context, enemies, row, {}, hp, hp, Cause::Drowned);
    }
}

}  // namespace campwatch
