#include "core/enemy/crowd.hpp"

#include <algorithm>
#include <bitset>
#include <span>

namespace campwatch {
namespace {

constexpr std::uint32_t character_index = UINT32_MAX;
constexpr float metres_per_grid_unit = static_cast<float>(1.0 / grid_units_per_metre);
constexpr float endless_room = 1e6F;

struct Mover {
    Vec2 position{0.0, 0.0};
    double radius = 0.0;
    std::uint32_t index = 0;
    Vec2 wanted{0.0, 0.0};
};

// The mover in every lane, and what its neighbours have added up to so far.
struct Survey {
    Words x;
    Words y;
    Words index;
    Floats radius;
    Floats wanted_x;
    Floats wanted_y;
    Floats escape_x{};  // away from the bodies that it is already inside
    Floats escape_y{};
    Floats worst_excess{};  // of the wanted step over a neighbour's room
    Ints worst{};           // which neighbour that is
    Ints numbers{0, 1, 2, 3};
};

// Measures four neighbours. `real` is clear in the lanes past the end of their run.
[[gnu::always_inline]] inline void survey_block(Survey& survey, const GridLayer& layer, std::uint32_t first, Ints real,
                                                Contacts& contacts) {
    constexpr float rounding = 2 * metres_per_grid_unit;
    constexpr float overlap_to_ignore = 0.001F;
    const auto indices = load_lanes<Words>(&layer.indices[first]);
    const Floats dy = signed_floats(load_lanes<Words>(&layer.ys[first]) - survey.y);
    // A nudge too small to matter, unless two stand on one spot: they then part along x, in the order they spawned.
    const Floats dx = signed_floats(load_lanes<Words>(&layer.xs[first]) - survey.x) +
                      (indices > survey.index ? Floats{} + 0.01F : Floats{} - 0.01F);
    const Floats units_apart = square_roots((dx * dx) + (dy * dy));
    const Floats reciprocal = 1.0F / units_apart;
    contacts.normal_x = dx * reciprocal;
    contacts.normal_y = dy * reciprocal;
    contacts.apart = units_apart * metres_per_grid_unit;
    Floats gap = contacts.apart - survey.radius - load_lanes<Floats>(&layer.radii[first]) - rounding;
    gap = (real & (indices != survey.index)) != 0 ? gap : Floats{} + endless_room;
    contacts.room = gap < 0.0F ? Floats{} : gap * 0.5F;

    const Floats overlap = gap < -overlap_to_ignore ? gap : Floats{};
    survey.escape_x += contacts.normal_x * overlap;
    survey.escape_y += contacts.normal_y * overlap;
    const Floats excess = (survey.wanted_x * contacts.normal_x) + (survey.wanted_y * contacts.normal_y) - contacts.room;
    survey.worst = survey.worst_excess < excess ? survey.numbers : survey.worst;
    survey.worst_excess = survey.worst_excess < excess ? excess : survey.worst_excess;
    survey.numbers += static_cast<std::int32_t>(lane_count);
}

Floats in_every_lane(double value) { return Floats{} + static_cast<float>(value); }

// The share of `step` that no neighbour forbids.
double allowed_share(std::span<const Contacts> neighbours, Vec2 step) {
    constexpr float rounding = 1e-7F;
    const Floats x = in_every_lane(step.x);
    const Floats y = in_every_lane(step.y);
    Floats overshoot = in_every_lane(1.0);
    for (const Contacts& contacts : neighbours) {
        const Floats times_the_room = ((x * contacts.normal_x) + (y * contacts.normal_y)) / (contacts.room + rounding);
        overshoot = overshoot < times_the_room ? times_the_room : overshoot;
    }
    return 1.0 / static_cast<double>(largest_of(overshoot)[0]);
}

int count_within(std::span<const Contacts> neighbours, double room) {
    Ints found{};
    for (const Contacts& contacts : neighbours) {
        found -= contacts.room < in_every_lane(room);
    }
    return sum_of(found);
}

struct Squeezed {
    Vec2 step{0.0, 0.0};
    double blocker_distance = 0.0;  // to the centre of the body that turned it aside, if any did
    bool escaping = false;          // from inside another body
};

// Slides along the neighbour that is most in the way, as far as the others allow.
Squeezed deflect(std::span<const Contacts> neighbours, const Survey& survey, Vec2 wanted, const CrowdRules& rules) {
    const Floats excess = largest_of(survey.worst_excess);
    if (excess[0] <= 0.0F) {
        return {.step = wanted};
    }
    const auto worst = static_cast<std::uint32_t>(largest_of(survey.worst_excess == excess ? survey.worst : Ints{})[0]);
    const Contacts& block = neighbours[worst / lane_count];
    const std::uint32_t lane = worst % lane_count;
    const Vec2 normal{block.normal_x[lane], block.normal_y[lane]};
    Squeezed squeezed{.step = wanted - (normal * static_cast<double>(excess[0])),
                      .blocker_distance = block.apart[lane]};
    squeezed.step *= allowed_share(neighbours, squeezed.step);
    // Every step taken gains ground, so a packed crowd comes to rest instead of shuffling.
    if (dot(squeezed.step, wanted) >= rules.least_progress * length_squared(wanted)) {
        return squeezed;
    }
    // Met head on by one body alone, it goes round on the side that it already leans to.
    const double stride = length(wanted);
    const Vec2 right{normal.y, -normal.x};
    const Vec2 aside = (right * (dot(right, wanted) < 0.0 ? -0.5 : 0.5) * stride) +
                       (normal * std::min(static_cast<double>(block.room[lane]), 0.5 * stride));
    squeezed.step = count_within(neighbours, stride) == 1 ? aside : Vec2{0.0, 0.0};
    return squeezed;
}

// From a mover's centre to the edge of any neighbour that could limit its step.
double reach_of_step(double radius, Vec2 step, const CrowdRules& rules) {
    return radius + (2.0 * std::max(length(step), rules.separation_speed * tick_seconds));
}

Squeezed squeeze(EnemyScratch& scratch, const Mover& mover, const CrowdRules& rules) {
    const double separation = rules.separation_speed * tick_seconds;
    const double reach = reach_of_step(mover.radius, mover.wanted, rules);
    // Only a heap of bodies placed on one spot needs more. Stopping there keeps the cost of such a heap linear.
    const auto most_blocks = static_cast<std::size_t>(64.0 * (1.0 + (reach * reach)));
    if (scratch.contacts.size() < most_blocks) {
        scratch.contacts.resize(most_blocks);
    }
    Survey survey{.x = Words{} + grid_units(mover.position.x),
                  .y = Words{} + grid_units(mover.position.y),
                  .index = Words{} + mover.index,
                  .radius = in_every_lane(mover.radius),
                  .wanted_x = in_every_lane(mover.wanted.x),
                  .wanted_y = in_every_lane(mover.wanted.y)};
    Contacts* const contacts = scratch.contacts.data();
    std::size_t blocks = 0;
    for_each_run_near(
        scratch.grid, mover.position, reach,
        [&](const GridLayer& layer, std::uint32_t begin, std::uint32_t end) __attribute__((always_inline)) {
            for (std::uint32_t first = begin; first < end && blocks < most_blocks; first += lane_count) {
                survey_block(survey, layer, first, Ints{0, 1, 2, 3} < static_cast<std::int32_t>(end - first),
                             contacts[blocks++]);
            }
        });
    if (const Vec2 escape{sum_of(survey.escape_x), sum_of(survey.escape_y)}; length_squared(escape) > 0.0) {
        return {.step = escape * (separation / length(escape)), .escaping = true};
    }
    return deflect({contacts, blocks}, survey, mover.wanted, rules);
}

// A walker whose waypoint is occupied, or who is hemmed in, takes where it stands for the waypoint.
void give_up_blocked_waypoint(Enemies& enemies, const Mover& mover, const Squeezed& squeezed) {
    const EnemyState state = enemies.minds[mover.index].state;
    if ((state != EnemyState::Idle && state != EnemyState::Wander) || squeezed.blocker_distance == 0.0) {
        return;
    }
    Vec2& goal = enemies.errands[mover.index].goal;
    if (length_squared(squeezed.step) == 0.0 || distance(mover.position, goal) <= 2.0 * squeezed.blocker_distance) {
        goal = mover.position + squeezed.step;
    }
}

// A bit for each square of 4 m, folded every kilometre.
using Patches = std::bitset<std::size_t{256} * 256>;
constexpr std::uint32_t patch_shift = 15;

std::uint32_t patch_along(double metres) { return cell_along(grid_units(metres), patch_shift); }
std::size_t patch_at(std::uint32_t x, std::uint32_t y) { return ((y % 256U) * 256U) + (x % 256U); }

void mark_patches(Patches& patches, Vec2 centre, double extent) {
    for (std::uint32_t y = patch_along(centre.y - extent); y <= patch_along(centre.y + extent); ++y) {
        for (std::uint32_t x = patch_along(centre.x - extent); x <= patch_along(centre.x + extent); ++x) {
            patches[patch_at(x, y)] = true;
        }
    }
}

// When few are moving, most bodies are nobody's neighbour and need not be sorted. Such a grid is no use to hits.
void add_neighbours_of_movers(Enemies& enemies, const CrowdRules& rules, const std::optional<Target>& character,
                              Vec2 character_step) {
    constexpr double usual_radius = 1.5;  // larger bodies are always added
    EnemyScratch& scratch = *enemies.scratch;
    Patches patches;
    for (const Stride& stride : scratch.strides) {
        const Body& body = enemies.bodies[stride.row];
        mark_patches(patches, body.position, reach_of_step(body.radius, stride.step, rules) + usual_radius);
    }
    if (character) {
        mark_patches(patches, character->position,
                     reach_of_step(character->radius, character_step, rules) + usual_radius);
    }
    clear_grid(scratch.grid);
    scratch.grid_is_current = false;
    Row row = 0;
    for (const Body& body : enemies.bodies) {
        const bool near = patches[patch_at(patch_along(body.position.x), patch_along(body.position.y))];
        if ((near || body.radius > usual_radius) && is_solid(enemies.minds[row], rules.camps)) {
            add_to_grid(scratch.grid, body.position, body.radius, row);
        }
        ++row;
    }
}

}  // namespace

Vec2 move_crowd(Enemies& enemies, const CrowdRules& rules, const std::optional<Target>& character,
                Vec2 character_step) {
    EnemyScratch& scratch = *enemies.scratch;
    const bool character_is_solid = character && rules.blocks_character;
    const bool character_moves = character_is_solid && length_squared(character_step) > 0.0;
    if (scratch.strides.empty() && !character_moves) {
        return character_step;
    }
    constexpr Row many_bodies = 256;
    constexpr Row bodies_to_a_mover = 8;
    if (enemy_count(enemies) > many_bodies && scratch.strides.size() < enemy_count(enemies) / bodies_to_a_mover) {
        add_neighbours_of_movers(enemies, rules, character, character_step);
    } else {
        add_enemies_to_grid(enemies, rules.camps);
    }
    if (character_is_solid) {
        add_to_grid(scratch.grid, character->position, character->radius, character_index);
    }
    sort_grid(scratch.grid);

    double longest = 0.0;
    for (const Stride& stride : scratch.strides) {
        Body& body = enemies.bodies[stride.row];
        Vec2 step = stride.step;
        if (is_solid(enemies.minds[stride.row], rules.camps) && length_squared(step) > 0.0) {
            const Mover mover{body.position, body.radius, stride.row, step};
            const Squeezed squeezed = squeeze(scratch, mover, rules);
            give_up_blocked_waypoint(enemies, mover, squeezed);
            step = squeezed.step;
        }
        body.position += step;
        longest = std::max(longest, length_squared(step));
    }
    scratch.grid_slack = std::sqrt(longest);
    scratch.strides.clear();

    if (!character_moves) {
        return character_step;
    }
    // One who has landed inside a body walks out under their own power.
    const Squeezed squeezed =
        squeeze(scratch, {character->position, character->radius, character_index, character_step}, rules);
    return squeezed.escaping ? character_step : squeezed.step;
}

}  // namespace campwatch
