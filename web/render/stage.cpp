#include "web/render/stage.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>
#include <limits>

namespace campwatch::web {
namespace {

// A body that moved farther than this in a tick was put there.
constexpr double longest_stride = 4.0;
constexpr std::size_t most_labelled = 40;

Pose between(const Pose& before, const Pose& now, float blend) {
    if (before.spawn != now.spawn ||
        distance_squared(before.position, now.position) > longest_stride * longest_stride) {
        return now;
    }
    const bool turned_about = glm::dot(before.facing, now.facing) < 0.0F;
    return {
        .position = glm::mix(before.position, now.position, static_cast<double>(blend)),
        .facing = turned_about ? now.facing : glm::normalize(glm::mix(before.facing, now.facing, blend)),
        .spawn = now.spawn,
    };
}

Pose pose_now(const Enemies& enemies, Row row) {
    const Body& body = enemies.bodies[row];
    return {.position = body.position, .facing = body.facing, .spawn = enemies.minds[row].spawn};
}

Decal inked(const Stage& stage, const Ink& ink, Decal decal) {
    decal.line_width = line_width(stage, ink.width);
    decal.dash = ink.dash;
    decal.progress = ink.progress;
    decal.fill = ink.fill;
    decal.line = ink.line;
    return decal;
}

}  // namespace

void remember_poses(Poses& poses, const World& world) {
    poses.tick = world.tick;
    poses.enemies.resize(enemy_count(world.enemies));
    for (Row row = 0; row < enemy_count(world.enemies); ++row) {
        poses.enemies[row] = pose_now(world.enemies, row);
    }
    if (world.party) {
        poses.party = {.position = world.party->position, .facing = world.party->facing};
        poses.party_height = static_cast<float>(world.party->body.height);
    }
}

Pose enemy_pose(const Stage& stage, Row row) {
    const Pose now = pose_now(stage.world.enemies, row);
    const bool known = stage.blend < 1.0F && row < stage.poses.enemies.size();
    return known ? between(stage.poses.enemies[row], now, stage.blend) : now;
}

Pose party_pose(const Stage& stage) {
    const Pose now{.position = stage.world.party->position, .facing = stage.world.party->facing};
    return stage.blend < 1.0F ? between(stage.poses.party, now, stage.blend) : now;
}

void draw_area(const Stage& stage, const Area& area, const Ink& ink) {
    const Shape& shape = area.shape;
    Decal decal{.centre = flat(stage, centre_of(area)), .facing = area.facing};
    if (shape.kind == ShapeKind::Rectangle) {
        decal.form = form::box;
        decal.size = glm::vec2(shape.width, shape.length) / 2.0F;
        decal.centre += decal.facing * decal.size.y;
    } else {
        decal.size = {shape.radius, glm::radians(shape.fan_degrees) / 2.0};
    }
    if (shape.kind != ShapeKind::Single && extent_of(shape) > 0.0) {
        stage.scene.decals.push_back(inked(stage, ink, decal));
    }
}

void draw_ring(const Stage& stage, Vec2 centre, double radius, const Ink& ink) {
    const auto size = static_cast<float>(radius);
    if (size <= 0.0F || !depth_in_view(stage.lens, raised(flat(stage, centre), 0.0F), size)) {
        return;
    }
    const float fade = ink.fill == 0 ? 0.0F : std::min(size, 0.4F + (size * 0.08F));
    Decal decal = inked(stage, ink, {.centre = flat(stage, centre), .size = {size, fade}, .form = form::ring});
    if (decal.dash > 0.0F) {
        const float around = full_turn * size;
        decal.dash = around / std::max(1.0F, std::round(around / decal.dash));
    }
    stage.scene.rings.push_back(decal);
}

void draw_segment(const Stage& stage, Vec2 start, Vec2 end, const Ink& ink) {
    const glm::vec2 middle = flat(stage, (start + end) / 2.0);
    const auto half = static_cast<float>(distance(start, end) / 2.0);
    if (half > 0.0F && depth_in_view(stage.lens, raised(middle, 0.0F), half)) {
        stage.scene.decals.push_back(
            inked(stage, ink,
                  {.centre = middle, .facing = direction_to(start, end), .size = {0.0F, half}, .form = form::box}));
    }
}

void draw_outline(const Stage& stage, std::span<const Vec2> corners, const Ink& ink) {
    // Two corners have one side between them, not two.
    const std::size_t sides = corners.size() == 2 ? 1 : corners.size();
    for (std::size_t side = 0; side < sides; ++side) {
        draw_segment(stage, corners[side], corners[(side + 1) % corners.size()], ink);
    }
}

void draw_light_pool(const Stage& stage, glm::vec2 centre, float radius, Colour colour) {
    stage.scene.decals.push_back({.centre = centre, .size = {radius, 0.0F}, .form = form::glow, .fill = colour});
}

void draw_spark(const Stage& stage, glm::vec3 centre, float radius, Colour colour) {
    Solid spark = ball(centre, radius, colour);
    spark.glow = 255;
    stage.scene.glows.push_back(spark);
}

void draw_shell(const Stage& stage, const Solid& inside, float gap, Colour colour) {
    stage.scene.glows.push_back({.base = inside.base,
                                 .radius = inside.radius + gap,
                                 .tip = inside.tip,
                                 .tip_radius = inside.tip_radius + gap,
                                 .colour = faded(colour, 0.16F),
                                 .rim = faded(colour, 0.7F),
                                 .glow = 255});
}

void draw_crystal(const Stage& stage, glm::vec3 centre, float radius, Colour colour, float turns) {
    for (const float side : {-1.5F, 1.5F}) {
        Solid half = pillar(centre, radius * side, {radius, 0.0F}, colour, 4);
        half.facing = bearing(turns);
        half.glow = 110;
        stage.scene.prisms.push_back(half);
    }
}

void choose_foremost(const Stage& stage) {
    Picture& picture = stage.picture;
    const float deepest = stage.lens.focal / (5.0F * stage.app.screen.scale);
    const auto rank = [&](std::uint32_t index) {
        const Figure& figure = picture.figures[index];
        const bool singled_out = figure.id == stage.app.selected || figure.id == stage.app.hovered;
        return singled_out ? -1.0F : glm::dot(figure.foot, figure.foot);
    };
    const auto sooner = [&](std::uint32_t a, std::uint32_t b) { return rank(a) < rank(b); };
    std::vector<std::uint32_t>& heap = picture.foremost;
    float cut_off = std::numeric_limits<float>::max();
    for (std::uint32_t index = 0; index < picture.figures.size(); ++index) {
        const float own = rank(index);
        if (own >= cut_off || (own >= 0.0F && picture.figures[index].depth > deepest)) {
            continue;
        }
        heap.push_back(index);
        std::ranges::push_heap(heap, sooner);
        if (heap.size() > most_labelled) {
            std::ranges::pop_heap(heap, sooner);
            cut_off = rank(heap.back());
            heap.pop_back();
        }
    }
    std::ranges::sort_heap(heap, sooner);
}

EntityId pick_figure(const Picture& picture, const Lens& lens, glm::vec2 pixel, float slack) {
    EntityId best;
    std::pair best_rank{slack, std::numeric_limits<float>::max()};
    for (const Figure& figure : picture.figures) {
        const auto foot = project(lens, raised(figure.foot, figure.radius));
        const float scale = lens.focal / std::max(figure.depth, 0.1F);
        if (!foot || std::abs(foot->x - pixel.x) > (figure.height * scale) + slack) {
            continue;
        }
        const glm::vec3 head = project(lens, raised(figure.foot, figure.height - figure.radius)).value_or(*foot);
        const double from_axis = distance_to_segment(Vec2(pixel), Vec2(*foot), Vec2(head));
        const std::pair rank{std::max(0.0F, static_cast<float>(from_axis) - (figure.radius * scale)), figure.depth};
        if (rank < best_rank) {
            best = figure.id;
            best_rank = rank;
        }
    }
    return best;
}

}  // namespace campwatch::web
