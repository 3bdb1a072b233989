#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/world/queries.hpp"
#include "web/render/stage.hpp"

// What flies, bursts or lies on the ground.
namespace campwatch::web {
namespace {

constexpr float effect_seconds = 0.45F;
constexpr int most_effects = 48;
constexpr Colour leather = rgb(0xA9753F);

bool is_near_view(const Stage& stage, Vec2 position, float radius = 1.5F) {
    const std::optional<float> depth = depth_in_view(stage.lens, raised(flat(stage, position), 0.0F), radius);
    return depth && *depth < stage.lens.focal * radius / 4.0F;
}

void draw_burst(const Stage& stage, Vec2 position, Colour colour, float share, std::uint32_t seed) {
    constexpr int sparks = 7;
    const float reach = 1.0F - ((1.0F - share) * (1.0F - share));
    const glm::vec2 foot = flat(stage, position);
    draw_light_pool(stage, foot, 2.4F, faded(colour, 0.7F * (1.0F - share)));
    for (std::uint32_t spark = 0; spark < sparks; ++spark) {
        const glm::vec2 way = bearing((static_cast<float>(spark) + chance(seed, spark)) / sparks);
        const float height = 0.9F + (reach * 1.3F * chance(seed, spark + sparks));
        draw_spark(stage, raised(foot + (way * (0.4F + (1.1F * reach))), height), 0.1F * (1.0F - share), colour);
    }
}

// Returns whether it drew anything.
bool draw_effect(const Stage& stage, const Event& event, float share) {
    if (const auto* struck = std::get_if<event::AreaStruck>(&event.body); struck && stage.app.overlays.hit_shapes) {
        const Colour colour = colour_of(struck->element);
        const float left = (1.0F - share) * (1.0F - share);
        draw_area(stage, struck->area, {.fill = faded(colour, 0.26F * left), .line = faded(colour, 0.9F * left)});
        return true;
    }
    if (const auto* reacted = std::get_if<event::Reacted>(&event.body)) {
        const std::uint32_t seed = scramble(event.tick, reacted->target.index, 0);
        draw_burst(stage, reacted->position, colour_of(reacted->reaction), share, seed);
        return true;
    }
    return false;
}

void draw_missile(const Stage& stage, const Missile& missile) {
    const Vec2 behind = missile.direction * (missile.speed * tick_seconds * (1.0 - stage.blend));
    const glm::vec3 tip = raised(flat(stage, missile.position - behind), 1.0F);
    const bool arrow = missile.hit.element == Element::Physical;
    stage.scene.bodies.push_back({.base = tip - raised(missile.direction, 0.0F),
                                  .radius = 0.025F,
                                  .tip = tip,
                                  .tip_radius = arrow ? 0.06F : 0.16F,
                                  .colour = colour_of(missile.hit.element),
                                  .glow = 120});
}

void draw_core(const Stage& stage, const DendroCore& core) {
    const float age = seconds_since(stage, core.appears_at);
    const float radius = std::min(0.3F, age * 2.0F) * (1.0F + (0.07F * std::sin(age * age * 3.0F)));
    const glm::vec2 foot = flat(stage, core.position);
    const Colour green = colour_of(Element::Dendro);
    stage.scene.bodies.push_back({.base = raised(foot, radius),
                                  .radius = radius,
                                  .tip = raised(foot, radius * 2.4F),
                                  .tip_radius = 0.03F,
                                  .colour = green,
                                  .rim = rgb(0xF1FFB8),
                                  .glow = 90});
    draw_light_pool(stage, foot, 1.1F, faded(green, 0.6F));
}

void draw_drop(const Stage& stage, const Drop& drop) {
    const Scenario& scenario = *stage.world.scenario;
    const glm::vec2 foot = flat(stage, drop.position);
    const bool from_proto = drop.from.type == EntityType::Enemy &&
                            scenario.camps[scenario.spawns[drop.from.index].camp].behaviour == Behaviour::Proto;
    if (from_proto) {
        draw_pouch(stage, foot, 1.0F);
        return;
    }
    const Colour colour = drop.contents.item == mora_item ? palette::accent : rgb(0xB9D4FF);
    const float hop = std::min(1.0F, seconds_since(stage, drop.fell_at) * 2.5F);
    const float height = 0.3F + (3.0F * hop * (1.0F - hop));
    draw_crystal(stage, raised(foot, height), 0.12F, colour, stage.scene.seconds * 0.25F);
    draw_light_pool(stage, foot, 0.7F, faded(colour, 0.7F));
}

void draw_blossom(const Stage& stage, Vec2 position) {
    constexpr int petals = 6;
    const glm::vec2 foot = flat(stage, position);
    const glm::vec3 heart = raised(foot, 1.3F);
    stage.scene.bodies.push_back({raised(foot, 0.1F), 0.13F, heart, 0.06F, {}, rgb(0x4E8F6A)});
    for (int petal = 0; petal < petals; ++petal) {
        const glm::vec3 tip = heart + raised(bearing(static_cast<float>(petal) / petals) * 0.55F, 0.3F);
        stage.scene.bodies.push_back({heart, 0.05F, tip, 0.19F, {}, rgb(0x9CC8FF)});
    }
    draw_spark(stage, raised(foot, 1.8F + (0.08F * std::sin(stage.scene.seconds * 2.0F))), 0.24F, rgb(0xFFE9A8));
    draw_light_pool(stage, foot, 3.0F, faded(palette::accent, 0.55F));
    const auto& party = stage.world.party;
    const bool in_range = party && distance(party->position, position) <= rules_of(stage.world).world.interact_range;
    stage.picture.captions.push_back({raised(foot, 2.6F), in_range ? "F: claim" : "Blossom", {}, palette::accent});
}

}  // namespace

void draw_pouch(const Stage& stage, glm::vec2 place, float size) {
    const glm::vec3 knot = raised(place, 0.5F * size);
    stage.scene.bodies.push_back({raised(place, 0.22F * size), 0.24F * size, knot, 0.07F * size, {}, leather});
    stage.scene.bodies.push_back({knot, 0.05F * size, raised(place, 0.62F * size), 0.11F * size, {}, palette::accent});
    draw_light_pool(stage, place, 0.9F, faded(palette::accent, 0.6F * size));
}

void stage_effects(const Stage& stage) {
    int drawn = 0;
    for (const Event& event : std::views::reverse(stage.app.recent)) {
        const float share = seconds_since(stage, event.tick) / effect_seconds;
        if (share >= 1.0F || drawn == most_effects) {
            break;
        }
        drawn += draw_effect(stage, event, share) ? 1 : 0;
    }
    for (const Missile& missile : stage.world.missiles) {
        if (is_near_view(stage, missile.position)) {
            draw_missile(stage, missile);
        }
    }
    for (const DendroCore& core : stage.world.cores) {
        if (stage.world.tick >= core.appears_at) {
            draw_core(stage, core);
        }
    }
    for (const Shard& shard : stage.world.shards) {
        if (stage.world.tick >= shard.appears_at) {
            const glm::vec2 foot = flat(stage, shard.position);
            draw_crystal(stage, raised(foot, 0.55F), 0.22F, colour_of(shard.element), stage.scene.seconds * 0.3F);
            draw_light_pool(stage, foot, 1.0F, faded(colour_of(shard.element), 0.6F));
        }
    }
}

void stage_loot(const Stage& stage) {
    constexpr int most_drops = 200;
    int drawn = 0;
    for (const Drop& drop : std::views::reverse(stage.world.loot.drops)) {
        if (drawn < most_drops && is_near_view(stage, drop.position, 0.5F)) {
            draw_drop(stage, drop);
            ++drawn;
        }
    }
    for (const Defeat& defeat : stage.world.territory.defeats) {
        if (has_blossom(stage.world, defeat) && is_near_view(stage, defeat.position, 3.0F)) {
            draw_blossom(stage, defeat.position);
        }
    }
}

}  // namespace campwatch::web
