#include <algorithm>

#include "core/enemy/exits.hpp"
#include "core/world/queries.hpp"
#include "web/render/stage.hpp"

namespace campwatch::web {
namespace {

constexpr Colour aggro_colour = colour_of(EnemyState::Alert);
constexpr Colour threat_colour = rgb(0xFF5A4F);
constexpr Colour leash_colour = rgb(0x8DBBFF);
// Beyond this many, faint rings would only be noise.
constexpr std::size_t most_ringed = 14;

// Names a ring at the first place in view, going round from the camera's left.
void draw_named_ring(const Stage& stage, Vec2 centre, double radius, const Ink& ink, Caption caption) {
    draw_ring(stage, centre, radius, ink);
    const float margin = 56.0F * stage.app.screen.scale;
    const Rect& view = stage.app.view;
    const Rect inner{view.x + margin, view.y + margin, view.width - (2 * margin), view.height - (2 * margin)};
    constexpr int tries = 24;
    for (int step = 0; step < tries; ++step) {
        const float turns = (stage.app.camera.shown.yaw / full_turn) + 0.66F - (static_cast<float>(step) / tries);
        caption.place = raised(flat(stage, centre) + (bearing(turns) * static_cast<float>(radius)), 0.0F);
        const auto pixel = project(stage.lens, caption.place);
        if (pixel && contains(inner, *pixel)) {
            caption.colour = mixed(ink.line | 0xFF000000U, palette::white, 0.35F);
            stage.picture.captions.push_back(caption);
            return;
        }
    }
}

void draw_range(const Stage& stage, Vec2 centre, double radius, const Ink& ink, std::string_view name) {
    draw_named_ring(stage, centre, radius, ink, {.text = name, .number = radius});
}

Ink strong(Colour colour, float dash = 0.0F) {
    return {.fill = faded(colour, 0.16F), .line = faded(colour, 0.9F), .dash = dash};
}

void draw_camp_ranges(const Stage& stage, Row row, Vec2 position, bool singled_out) {
    const Mind& mind = stage.world.enemies.minds[row];
    const KindRules& kind = stage.world.tuned->kinds[mind.kind];
    if (!singled_out) {
        const float strength = is_engaged(mind.state) ? 0.13F : 0.4F;
        draw_ring(stage, position, kind.aggro_range, {.line = faded(aggro_colour, strength), .width = 1.0F});
        return;
    }
    const Vec2 home = stage.world.enemies.bodies[row].home;
    draw_range(stage, position, kind.aggro_range, strong(aggro_colour), "Aggro");
    draw_range(stage, home, kind.leash_distance, strong(leash_colour, 1.5F), "Leash");
    if (!kind.attacks.empty()) {
        draw_range(stage, position, kind.attacks[0].range, strong(threat_colour), "Attack");
    }
    draw_ring(stage, home, 0.3, {.line = faded(leash_colour, 0.9F)});
    draw_segment(stage, home, position, {.line = faded(leash_colour, 0.55F), .width = 1.2F, .dash = 0.4F});
}

void draw_proto_ranges(const Stage& stage, Row row, Vec2 position, bool singled_out) {
    const Enemies& enemies = stage.world.enemies;
    const Rules& rules = rules_of(stage.world);
    const double aggro_range = stage.world.tuned->kinds[enemies.minds[row].kind].aggro_range;
    const double reach = enemies.bodies[row].radius + aggro_range;
    draw_outline(stage, territory_of(enemies.bodies[row].home, rules),
                 {.line = faded(colour_of(EnemyState::Wander), singled_out ? 1.0F : 0.5F), .width = 2.5F});
    if (!singled_out) {
        draw_ring(stage, position, reach, {.line = faded(aggro_colour, 0.5F), .width = 1.2F, .dash = 1.2F});
        return;
    }
    draw_named_ring(stage, position, reach, strong(aggro_colour, 1.2F), {.text = "Aggro", .number = aggro_range});
    if (enemies.minds[row].state == EnemyState::Chase) {
        draw_range(stage, enemies.errands[row].chase_start, rules.proto.stray_distance, strong(leash_colour, 1.5F),
                   "Gives up at");
    }
}

void draw_patrol(const Stage& stage, Row row, bool singled_out) {
    const std::vector<Vec2>& route = stage.world.scenario->spawns[stage.world.enemies.minds[row].spawn].patrol;
    const Colour chalk = faded(rgb(0xF4EFD8), singled_out ? 0.9F : 0.4F);
    draw_outline(stage, route, {.line = chalk, .dash = 0.55F});
    for (const Vec2 stop : route) {
        draw_area(stage, {.shape = circle(0.16), .origin = stop}, {.fill = chalk});
    }
}

void draw_threat(const Stage& stage, const Situation& situation, Row row) {
    const std::optional<Area> area = threatened_area(situation, row);
    if (!area) {
        return;
    }
    const Mind& mind = stage.world.enemies.minds[row];
    const Attack& attack = stage.world.tuned->kinds[mind.kind].attacks[0];
    const Colour colour = attack.element == Element::Physical ? threat_colour : colour_of(attack.element);
    const float progress = static_cast<float>(mind.state_ticks) / static_cast<float>(std::max(attack.windup_time, 1));
    draw_area(stage, *area, {.fill = faded(colour, 0.1F), .line = faded(colour, 0.85F), .progress = progress});
}

void draw_halo(const Stage& stage, const Figure& figure) {
    const Vec2 position = stage.lens.origin + Vec2(figure.foot);
    if (figure.id == stage.app.selected) {
        draw_area(stage, {.shape = circle(figure.radius + 0.22), .origin = position},
                  {.fill = faded(palette::accent, 0.3F), .line = palette::accent, .width = 2.5F});
    } else if (figure.id == stage.app.hovered) {
        draw_area(stage, {.shape = circle(figure.radius + 0.22), .origin = position}, {.line = palette::white});
    }
}

void draw_ranges(const Stage& stage, Row row, bool singled_out) {
    const Behaviour behaviour = stage.world.enemies.minds[row].behaviour;
    if (stage.app.overlays.patrols) {
        draw_patrol(stage, row, singled_out);
    }
    if (stage.app.overlays.ranges && behaviour != Behaviour::Training && is_alive(stage.world.enemies, row)) {
        const auto draw = behaviour == Behaviour::Camp ? draw_camp_ranges : draw_proto_ranges;
        draw(stage, row, enemy_pose(stage, row).position, singled_out);
    }
}

}  // namespace

void stage_ranges(const Stage& stage) {
    const World& world = stage.world;
    const Targets targets = targets_of(world);
    const Situation situation{*world.scenario, *world.tuned, world.enemies, targets, world.tick};
    // The selected enemy's ranges may be in view when it is not.
    if (const std::optional<Row> row = find_row(world.enemies, stage.app.selected)) {
        draw_ranges(stage, *row, true);
    }
    const bool crowded = stage.picture.figures.size() > 4 * most_ringed;
    std::size_t ringed = 0;
    for (const std::uint32_t index : stage.picture.foremost) {
        const Figure& figure = stage.picture.figures[index];
        draw_halo(stage, figure);
        if (figure.id.type != EntityType::Enemy) {
            continue;
        }
        if (figure.id != stage.app.selected && !crowded && ringed++ < most_ringed) {
            draw_ranges(stage, figure.row, false);
        }
        if (stage.app.overlays.hit_shapes && world.enemies.minds[figure.row].state == EnemyState::Windup) {
            draw_threat(stage, situation, figure.row);
        }
    }
}

}  // namespace campwatch::web
