#include "core/enemy/crowd.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "core/enemy/neighbours.hpp"

namespace campwatch {
namespace {

constexpr std::uint32_t character_index = UINT32_MAX;
constexpr std::size_t batch_size = 32;

// The share of `step` that no neighbour forbids.
double allowed_share(std::span<const Contacts> neighbours, Vec2 step) {
    constexpr float rounding = 1e-7F;
    const Floats x = in_every_lane(step.x);
    const Floats y = in_every_lane(step.y);
    Floats overshoot = in_every_lane(1.0);
#pragma GCC unroll 1
    for (const Contacts& contacts : neighbours) {
        const Floats times_the_room = ((x * contacts.normal_x) + (y * contacts.normal_y)) / (contacts.room + rounding);
        overshoot = overshoot < times_the_room ? times_the_room : overshoot;
    }
    return 1.0 / static_cast<double>(largest_of(overshoot)[0]);
}

int count_within(std::span<const Contacts> neighbours, double room) {
    Ints found{};
#pragma GCC unroll 1
    for (const Contacts& contacts : neighbours) {
        found -= contacts.room < in_every_lane(room);
    }
    return sum_of(found);
}

// Of those who are equally in the way, the farthest to the left of the step. Following order, it is the last of those
// who come first in their lane.
std::uint32_t find_blocker(const Squeeze& squeeze, std::span<const Contacts> neighbours, bool follows_order) {
    const auto side_of = [&](std::uint32_t number) {
        const Contacts& block = neighbours[number / lane_count];
        return (static_cast<float>(squeeze.wanted.x) * block.normal_y[number % lane_count]) -
               (static_cast<float>(squeeze.wanted.y) * block.normal_x[number % lane_count]);
    };
    std::uint32_t blocker = 0;
    std::uint32_t lanes_met = 0;
    std::uint32_t first = 0;
    for (const Contacts& contacts : neighbours) {
        for (std::uint32_t bits = lane_bits(contacts.excess == squeeze.excess); bits != 0; bits &= bits - 1) {
            const auto lane = static_cast<std::uint32_t>(std::countr_zero(bits));
            if (lanes_met == 0 ||
                (follows_order ? (lanes_met & (1U << lane)) == 0 : side_of(first + lane) >= side_of(blocker))) {
                blocker = first + lane;
            }
            lanes_met |= 1U << lane;
        }
        first += lane_count;
    }
    return blocker;
}

bool is_escaping(const Squeeze& squeeze) { return length_squared(squeeze.escape) > 0.0; }

// Slides along the neighbour that is most in the way, as far as the others allow.
void deflect(Squeeze& squeeze, std::span<const Contacts> neighbours, bool follows_order) {
    squeeze.blocker = find_blocker(squeeze, neighbours, follows_order);
    const Contacts& block = neighbours[squeeze.blocker / lane_count];
    const std::uint32_t lane = squeeze.blocker % lane_count;
    const Vec2 slide =
        squeeze.wanted - (Vec2{block.normal_x[lane], block.normal_y[lane]} * static_cast<double>(squeeze.excess));
    squeeze.step = slide * allowed_share(neighbours, slide);
    squeeze.blocker_distance = block.apart[lane];
}

// Every step taken gains ground, so a packed crowd comes to rest instead of shuffling.
void stop_or_go_round(Squeeze& squeeze, std::span<const Contacts> neighbours, const CrowdRules& rules) {
    const Vec2 wanted = squeeze.wanted;
    if (dot(squeeze.step, wanted) >= rules.least_progress * length_squared(wanted)) {
        return;
    }
    const double stride = squeeze.stride;
    if (count_within(neighbours, stride) != 1) {
        squeeze.step = {0.0, 0.0};
        return;
    }
    // Met head on by one body alone, it goes round on the side that it already leans to.
    const Contacts& block = neighbours[squeeze.blocker / lane_count];
    const std::uint32_t lane = squeeze.blocker % lane_count;
    const Vec2 normal{block.normal_x[lane], block.normal_y[lane]};
    const Vec2 right{normal.y, -normal.x};
    squeeze.step = (right * (dot(right, wanted) < 0.0 ? -0.5 : 0.5) * stride) +
                   (normal * std::min(static_cast<double>(block.room[lane]), 0.5 * stride));
}

// Each stage ends in a long wait for roots and quotients. Taking a batch through one stage at a time overlaps them.
void squeeze_batch(std::span<Squeeze> batch, const CrowdRules& rules, bool follows_order, EnemyScratch& scratch) {
    survey_neighbours(batch, rules, follows_order, scratch);
    // Whether a body is free, escaping or blocked cannot be foretold, so they are sorted without a branch.
    std::array<Squeeze*, batch_size> escaping;
    std::array<Squeeze*, batch_size> blocked;
    std::size_t escaping_count = 0;
    std::size_t blocked_count = 0;
    for (Squeeze& squeeze : batch) {
        squeeze.step = squeeze.wanted;
        squeeze.blocker_distance = 0.0;
        const auto escapes = static_cast<std::size_t>(is_escaping(squeeze));
        escaping[escaping_count] = blocked[blocked_count] = &squeeze;
        escaping_count += escapes;
        blocked_count += static_cast<std::size_t>(squeeze.excess > 0.0F) & ~escapes;
    }
    for (Squeeze* squeeze : std::span(escaping).first(escaping_count)) {
        squeeze->step = squeeze->escape * (rules.separation_speed * tick_seconds / length(squeeze->escape));
    }
    const std::span<const Contacts> contacts = scratch.contacts;
    for (Squeeze* squeeze : std::span(blocked).first(blocked_count)) {
        deflect(*squeeze, contacts.subspan(squeeze->first_block, squeeze->blocks), follows_order);
    }
    for (Squeeze* squeeze : std::span(blocked).first(blocked_count)) {
        stop_or_go_round(*squeeze, contacts.subspan(squeeze->first_block, squeeze->blocks), rules);
    }
}

// A walker whose waypoint is occupied, or who is hemmed in, takes where it stands for the waypoint.
void give_up_blocked_waypoint(Enemies& enemies, const Squeeze& squeeze) {
    const EnemyState state = enemies.minds[squeeze.index].state;
    if ((state != EnemyState::Idle && state != EnemyState::Wander) || squeeze.blocker_distance == 0.0) {
        return;
    }
    Vec2& goal = enemies.errands[squeeze.index].goal;
    if (length_squared(squeeze.step) == 0.0 || distance(squeeze.position, goal) <= 2.0 * squeeze.blocker_distance) {
        goal = squeeze.position + squeeze.step;
    }
}

// Returns the longest step taken.
double take_strides(Enemies& enemies, const CrowdRules& rules, bool follows_order, const Ground* ground) {
    EnemyScratch& scratch = *enemies.scratch;
    double longest_squared = 0.0;
    const auto move = [&](Row row, Vec2 step) __attribute__((always_inline)) {
        if (ground == nullptr) {
            enemies.bodies[row].position += step;
        } else {
            step = take_step(*ground, enemies, row, step);
        }
        longest_squared = std::max(longest_squared, length_squared(step));
    };
    std::array<Squeeze, batch_size> batch;
    for (auto stride = scratch.strides.begin(); stride != scratch.strides.end();) {
        std::size_t count = 0;
        for (; stride != scratch.strides.end() && count < batch.size(); ++stride) {
            if (is_solid(enemies.minds[stride->row], rules.camps) && length_squared(stride->step) > 0.0) {
                const Body& body = enemies.bodies[stride->row];
                Squeeze& squeeze = batch[count++];
                squeeze.position = body.position;
                squeeze.wanted = stride->step;
                squeeze.radius = body.radius;
                squeeze.index = stride->row;
            } else {
                move(stride->row, stride->step);
            }
        }
        squeeze_batch({batch.data(), count}, rules, follows_order, scratch);
        for (const Squeeze& squeeze : std::span(batch.data(), count)) {
            give_up_blocked_waypoint(enemies, squeeze);
            move(squeeze.index, squeeze.step);
        }
    }
    scratch.strides.clear();
    return std::sqrt(longest_squared);
}

// A flag for each square of 4 m, folded every kilometre.
using Patches = std::array<bool, std::size_t{256} * 256>;

std::int32_t patch_along(double metres) { return static_cast<std::int32_t>(rounded_low_bits(metres / 4.0)); }
std::size_t patch_at(std::int32_t x, std::int32_t y) {
    return (std::size_t{static_cast<std::uint8_t>(y)} * 256) + static_cast<std::uint8_t>(x);
}

void mark_patches(Patches& patches, Vec2 centre, double extent) {
    for (std::int32_t y = patch_along(centre.y - extent); y <= patch_along(centre.y + extent); ++y) {
        for (std::int32_t x = patch_along(centre.x - extent); x <= patch_along(centre.x + extent); ++x) {
            patches[patch_at(x, y)] = true;
        }
    }
}

// When few are moving, most bodies are nobody's neighbour and need not be sorted. Such a grid is no use to hits.
[[gnu::noinline]] void add_neighbours_of_movers(Enemies& enemies, const CrowdRules& rules,
                                                const std::optional<Target>& character, Vec2 character_step) {
    constexpr double usual_radius = 1.5;  // larger bodies are always added
    EnemyScratch& scratch = *enemies.scratch;
    Patches patches{};
    for (const Stride& stride : scratch.strides) {
        const Body& body = enemies.bodies[stride.row];
        mark_patches(patches, body.position, reach_of_step(body.radius, length(stride.step), rules) + usual_radius);
    }
    if (character) {
        mark_patches(patches, character->position,
                     reach_of_step(character->radius, length(character_step), rules) + usual_radius);
    }
    clear_grid(scratch.grid);
    scratch.grid_is_current = false;
    // Who is near cannot be foretold, so they are listed without a branch.
    scratch.near_places.resize(std::max(scratch.near_places.size(), enemies.bodies.capacity()));
    Row* const near = scratch.near_places.data();
    std::size_t count = 0;
    for (Row row = 0; const Body& body : enemies.bodies) {
        const bool marked = patches[patch_at(patch_along(body.position.x), patch_along(body.position.y))];
        near[count] = row++;
        count += static_cast<std::size_t>(marked) | static_cast<std::size_t>(body.radius > usual_radius);
    }
    for (const Row row : std::span(near, count)) {
        if (is_solid(enemies.minds[row], rules.camps)) {
            add_to_grid(scratch.grid, enemies.bodies[row].position, enemies.bodies[row].radius, row);
        }
    }
}

}  // namespace

Vec2 move_crowd(Enemies& enemies, const CrowdRules& rules, const std::optional<Target>& character, Vec2 character_step,
                bool follows_order, const Ground* ground) {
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

    scratch.grid_slack = take_strides(enemies, rules, follows_order, ground);

    if (!character_moves) {
        return character_step;
    }
    Squeeze squeeze{character->position, character_step, character->radius, character_index};
    squeeze_batch({&squeeze, 1}, rules, follows_order, scratch);
    // One who has landed inside a body walks out under their own power.
    return is_escaping(squeeze) ? character_step : squeeze.step;
}

}  // namespace campwatch
