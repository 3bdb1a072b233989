#include "web/render/obstacles.hpp"

#include <algorithm>
#include <glm/common.hpp>

#include "core/math/heap_sort.hpp"
#include "core/world/barrels.hpp"

namespace campwatch::web {
namespace {

using bodies::Form;

constexpr Colour masonry = rgb(0x9B9F9C);
constexpr Colour timber = rgb(0x7A5A3C);
constexpr Colour thatch = rgb(0xC9A760);
constexpr std::size_t most_stakes = 400;  // on one fence; a longer one spaces them out

// Adds the parts of one obstacle.
struct Builder {
    const Obstacle& obstacle;
    ObstacleModel& model;
    float height = static_cast<float>(obstacle.height);

    [[nodiscard]] glm::vec2 corner(std::size_t index) const {
        return obstacle.outline[index % obstacle.outline.size()] - model.anchor;
    }

    void column(glm::vec2 place, float from, float to, float radius, Colour colour, float taper = 1.0F) const {
        model.parts.push_back(
            {Form::Rod,
             {{{radius, 0, 0}, {0, radius, 0}, {0, 0, to - from}, raised(place, from)}, taper, 0.0F, colour}});
    }

    void wedge(glm::vec2 a, glm::vec2 b, glm::vec2 c, float from, float to, Colour colour) const {
        if (glm::distance(a, b) > 1e-4F) {
            const glm::vec3 half{0.0F, 0.0F, (to - from) / 2.0F};
            model.parts.push_back(
                {Form::Plate,
                 {{raised(b - a, 0.0F), raised(c - a, 0.0F), half, raised(a, from) + half}, 1.0F, 0.0F, colour}});
        }
    }

    // Between the levels of two corners, a polygon's inside is a row of trapezoids.
    void fill(float from, float to, Colour colour) const {
        if (obstacle.outline.empty()) {
            column({0.0F, 0.0F}, from, to, model.extent * 1.04F, colour);
            return;
        }
        std::vector<float> levels;
        for (std::size_t index = 0; index < obstacle.outline.size(); ++index) {
            levels.push_back(corner(index).y);
        }
        heap_sort(levels, std::identity{});
        for (std::size_t level = 1; level < levels.size(); ++level) {
            const float low = levels[level - 1];
            const float high = levels[level];
            std::vector<glm::vec2> sides;  // each one's x at the two levels
            for (std::size_t index = 0; low < high && index < obstacle.outline.size(); ++index) {
                const glm::vec2 a = corner(index);
                const glm::vec2 b = corner(index + 1);
                if ((a.y <= low) != (b.y <= low)) {
                    sides.push_back(a.x + ((glm::vec2(low, high) - a.y) * ((b.x - a.x) / (b.y - a.y))));
                }
            }
            heap_sort(sides, [](glm::vec2 side) { return side.x + side.y; });
            for (std::size_t side = 1; side < sides.size(); side += 2) {
                const glm::vec2 left = sides[side - 1];
                const glm::vec2 right = sides[side];
                wedge({left.x, low}, {right.x, low}, {right.y, high}, from, to, colour);
                wedge({right.y, high}, {left.y, high}, {left.x, low}, from, to, colour);
            }
        }
    }

    // Calls `visit(place, number)` along its edge, about `spacing` apart and at each corner.
    void along_edge(float spacing, const auto& visit) const {
        std::uint32_t number = 0;
        if (obstacle.outline.empty()) {
            const float count = std::clamp(std::round(full_turn * model.extent / spacing), 4.0F, float{most_stakes});
            for (; static_cast<float>(number) < count; ++number) {
                visit(bearing((static_cast<float>(number) + 0.5F) / count) * model.extent * 0.9F, number);
            }
        }
        for (std::size_t index = 0; index < obstacle.outline.size(); ++index) {
            const auto count = std::clamp<std::size_t>(
                static_cast<std::size_t>(glm::distance(corner(index), corner(index + 1)) / spacing), 1,
                1 + (most_stakes / obstacle.outline.size()));
            for (std::size_t step = 0; step < count; ++step) {
                visit(glm::mix(corner(index), corner(index + 1), static_cast<float>(step) / static_cast<float>(count)),
                      number++);
            }
        }
    }

    void wall() const {
        const float coping = std::min(0.18F, height / 4.0F);
        fill(0.0F, height - coping, masonry);
        fill(height - coping, height, rgb(0xB9BCB6));
    }

    void rock() const {
        if (!obstacle.outline.empty()) {
            fill(0.0F, height, rgb(0x8E918A));
            return;
        }
        column({0.0F, 0.0F}, 0.0F, height * 0.7F, model.extent * 1.04F, rgb(0x8E918A), 0.85F);
        column({0.0F, 0.0F}, height * 0.7F, height, model.extent * 0.884F, rgb(0x9DA199), 0.5F);
    }

    void hut() const {
        const float eaves = height * 0.48F;
        fill(0.0F, eaves, rgb(0x8A6844));
        if (!obstacle.outline.empty()) {
            fill(eaves, height, thatch);
            return;
        }
        column({0.0F, 0.0F}, eaves - 0.05F, height, model.extent * 1.3F, thatch, 0.04F);
        column({0.0F, -model.extent * 0.66F}, 0.0F, eaves * 0.8F, model.extent * 0.36F, rgb(0x2B221B));
    }

    void fence() const {
        fill(0.0F, height * 0.7F, mixed(timber, palette::ink, 0.25F));
        along_edge(0.42F, [this](glm::vec2 place, std::uint32_t number) {
            const float top = height * (0.9F + (0.1F * chance(number, 0)));
            const Colour colour = mixed(timber, thatch, 0.25F * chance(number, 1));
            column(place, 0.0F, top * 0.85F, 0.14F, colour);
            column(place, top * 0.85F, top, 0.14F, colour, 0.1F);
        });
    }

    void tower() const {
        fill(0.0F, std::min(0.7F, height / 4.0F), masonry);
        fill(height * 0.5F, (height * 0.5F) + 0.1F, timber);
        fill(std::max(0.0F, height - 0.2F), height, mixed(timber, thatch, 0.5F));
        along_edge(1.8F, [this](glm::vec2 place, std::uint32_t /*number*/) {
            column(place, 0.0F, height + 0.6F, 0.12F, timber);
        });
    }
};

ObstacleModel model_of(const Obstacle& obstacle) {
    ObstacleModel model{.anchor = obstacle.centre, .extent = static_cast<float>(obstacle.radius)};
    if (!obstacle.outline.empty()) {
        model.anchor = (obstacle.outline.front() + obstacle.outline[obstacle.outline.size() / 2]) / 2.0;
        for (const Vec2 corner : obstacle.outline) {
            model.extent = std::max(model.extent, static_cast<float>(distance(corner, model.anchor)));
        }
    }
    constexpr std::array shapers{&Builder::wall, &Builder::rock, &Builder::hut, &Builder::fence, &Builder::tower};
    static_assert(shapers.size() == obstacle_type_names.size());
    (Builder{obstacle, model}.*shapers[std::to_underlying(obstacle.type)])();
    return model;
}

// The first obstacle between each fighter and the eye.
SmallList<std::uint32_t, 16> obstacles_in_the_way(const SceneBuilder& builder) {
    SmallList<std::uint32_t, 16> found;
    const Lens& lens = builder.lens;
    const auto look_from = [&](glm::vec3 chest) {
        const Ray ray{lens.origin + Vec2(chest), lens.origin + Vec2(lens.eye), chest.z - 0.3, lens.eye.z};
        if (const auto obstruction = first_obstruction(builder.world.tuned->terrain, ray)) {
            found.push_back(obstruction->obstacle);
        }
    };
    if (builder.frame.subject) {
        look_from(*builder.frame.subject);
    }
    std::ranges::for_each(builder.frame.fighters, look_from);
    return found;
}

void draw_barrel(const SceneBuilder& builder, const Barrel& barrel) {
    constexpr auto radius = static_cast<float>(barrel_body_radius);
    const glm::vec2 foot = flat(builder, barrel.position);
    if (!depth_in_view(builder.lens, raised(foot, 0.5F), 1.0F)) {
        return;
    }
    const bool lit = barrel.explodes_at != never;
    const Colour flame = colour_of(Element::Pyro);
    const Colour staves = lit ? flame : rgb(0xA8412F);
    std::vector<Solid>& prisms = builder.scene.prisms;
    prisms.push_back(pillar(raised(foot, 0.0F), 0.42F, {radius * 0.8F, radius}, staves));
    prisms.push_back(pillar(raised(foot, 0.42F), 0.14F, {radius * 1.05F, radius * 1.05F}, rgb(0xF0C75A)));
    prisms.push_back(pillar(raised(foot, 0.56F), 0.42F, {radius, radius * 0.8F}, staves));
    if (lit) {
        draw_spark(builder, raised(foot, 1.15F), 0.22F, flame);
        draw_area(builder, {circle(rules_of(builder.world).ground.barrel_radius), barrel.position},
                  {.fill = faded(flame, 0.2F), .line = palette::threat, .width = 2.0F});
    }
}

}  // namespace

void draw_obstacles(const SceneBuilder& builder, Obstacles& obstacles) {
    const Scenario& scenario = *builder.world.scenario;
    if (obstacles.scenario != builder.world.scenario) {
        obstacles = {.scenario = builder.world.scenario};
        std::ranges::transform(scenario.obstacles, std::back_inserter(obstacles.models), model_of);
    }
    const auto in_the_way = obstacles_in_the_way(builder);
    for (std::uint32_t index = 0; index < obstacles.models.size(); ++index) {
        const ObstacleModel& model = obstacles.models[index];
        const Obstacle& obstacle = scenario.obstacles[index];
        const glm::vec3 anchor = raised(flat(builder, model.anchor), 0.0F);
        if (!depth_in_view(builder.lens, anchor, model.extent + static_cast<float>(obstacle.height))) {
            continue;
        }
        const float opacity = std::ranges::contains(in_the_way, index) ? 0.35F : 1.0F;
        for (const ObstaclePart& part : model.parts) {
            bodies::Instance& instance = builder.scene.parts[std::to_underlying(part.form)].emplace_back(part.instance);
            instance.frame[3] += anchor;
            instance.colour = faded(instance.colour, opacity);
        }
    }
    for (const Barrel& barrel : builder.world.barrels) {
        draw_barrel(builder, barrel);
    }
}

}  // namespace campwatch::web
