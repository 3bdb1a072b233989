#include "core/enemy/crowd.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace campwatch {
namespace {

// A neighbour close enough to matter: a step may have at most `room` along `normal`, which points at it.
struct Contact {
    double normal_x;
    double normal_y;
    double room;
};

// One body finding its way. The lists are left unset past their counts, since this is made for every stride.
// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init)
struct Squeeze {
    static constexpr std::size_t most_contacts = 48;

    GridBody mover;
    double reach = 0.0;     // from its centre to the edge of any neighbour that could limit it
    Vec2 escape{0.0, 0.0};  // away from the bodies that it is already inside
    double widest = 0.0;    // the largest radius among the contacts
    std::size_t count = 0;
    std::array<Contact, most_contacts> contacts;
};

double along(const Contact& contact, Vec2 step) { return (step.x * contact.normal_x) + (step.y * contact.normal_y); }

void begin_squeeze(Squeeze& squeeze, const GridBody& mover, Vec2 step, const CrowdRules& rules) {
    squeeze.mover = mover;
    squeeze.reach = mover.radius + (2.0 * std::max(length(step), rules.separation_speed * tick_seconds));
    squeeze.escape = {0.0, 0.0};
    squeeze.widest = 0.0;
    squeeze.count = 0;
}

void add_contact(Squeeze& squeeze, const GridBody& other) {
    constexpr double overlap_to_ignore = 1e-6;
    const Vec2 offset = other.position - squeeze.mover.position;
    const double apart = length(offset);
    // Two on one spot part along x, in the order they spawned.
    const Vec2 normal =
        apart > 0.0 ? offset * (1.0 / apart) : Vec2{other.index > squeeze.mover.index ? 1.0 : -1.0, 0.0};
    const double gap = apart - squeeze.mover.radius - other.radius;
    if (gap < -overlap_to_ignore) {
        squeeze.escape += normal * gap;
    }
    squeeze.widest = std::max(squeeze.widest, other.radius);
    squeeze.contacts[squeeze.count++] = {normal.x, normal.y, std::max(0.0, gap) * 0.5};
}

bool is_within_reach(const Squeeze& squeeze, const GridBody& other) {
    const double limit = squeeze.reach + other.radius;
    return distance_squared(squeeze.mover.position, other.position) < limit * limit;
}

// Only a heap of bodies placed on one spot fills the list. Stopping there keeps the cost of such a heap linear.
void add_contacts(Squeeze& squeeze, std::span<const GridBody> run) {
    for (const GridBody& other : run) {
        if (is_within_reach(squeeze, other) && other.solid && other.index != squeeze.mover.index) {
            if (squeeze.count == Squeeze::most_contacts) {
                return;
            }
            add_contact(squeeze, other);
        }
    }
}

// The share of `step` that no contact forbids.
double allowed_share(std::span<const Contact> contacts, Vec2 step) {
    constexpr double rounding = 1e-12;
    double share = 1.0;
    for (const Contact& contact : contacts) {
        if (const double closing = along(contact, step); closing * share > contact.room + rounding) {
            share = contact.room / closing;
        }
    }
    return share;
}

// Met head on, a body goes round on the side it already leans to. It waits instead if there is no room for that.
Vec2 sidestep(std::span<const Contact> contacts, const Contact& ahead, Vec2 wanted) {
    const Vec2 right{ahead.normal_y, -ahead.normal_x};
    const Vec2 aside = right * (length(wanted) * (dot(right, wanted) < 0.0 ? -0.5 : 0.5));
    const Vec2 step = aside + (Vec2{ahead.normal_x, ahead.normal_y} * std::min(ahead.room, length(aside)));
    return contacts.size() == 1 ? step : Vec2{0.0, 0.0};
}

Vec2 squeezed_step(const Squeeze& squeeze, Vec2 wanted, const CrowdRules& rules) {
    const std::span<const Contact> contacts(squeeze.contacts.data(), squeeze.count);
    if (const double depth = length_squared(squeeze.escape); depth > 0.0) {
        return squeeze.escape * (rules.separation_speed * tick_seconds / std::sqrt(depth));
    }
    Vec2 step = wanted;
    const Contact* blocker = nullptr;
    for (const Contact& contact : contacts) {
        if (const double excess = along(contact, step) - contact.room; excess > 0.0) {
            step -= Vec2{contact.normal_x, contact.normal_y} * excess;
            blocker = &contact;
        }
    }
    if (blocker == nullptr) {
        return wanted;
    }
    step *= allowed_share(contacts, step);
    // Every step taken gains ground, so a packed crowd comes to rest instead of shuffling.
    return dot(step, wanted) >= rules.least_progress * length_squared(wanted) ? step
                                                                              : sidestep(contacts, *blocker, wanted);
}

// A walker whose waypoint is occupied, or who is hemmed in, takes where it stands for the waypoint.
void give_up_blocked_waypoint(Enemies& enemies, Row row, const Squeeze& squeeze, Vec2 step) {
    const Mind& mind = enemies.minds[row];
    if (mind.state != EnemyState::Idle && mind.state != EnemyState::Wander) {
        return;
    }
    Vec2& goal = enemies.errands[row].goal;
    const Vec2 position = squeeze.mover.position;
    if (length_squared(step) == 0.0 || distance(position, goal) <= squeeze.reach + (2.0 * squeeze.widest)) {
        goal = position + step;
    }
}

}  // namespace

Vec2 step_among_enemies(const Enemies& enemies, const Rules& rules, const Target& character, Vec2 step) {
    if (!rules.crowd.blocks_character || length_squared(step) == 0.0) {
        return step;
    }
    Squeeze squeeze;
    begin_squeeze(squeeze, {.position = character.position, .radius = character.radius, .index = UINT32_MAX}, step,
                  rules.crowd);
    for (Row row = 0; row < enemy_count(enemies) && squeeze.count < Squeeze::most_contacts; ++row) {
        const GridBody other{
            .position = enemies.bodies[row].position, .radius = enemies.bodies[row].radius, .index = row};
        if (is_within_reach(squeeze, other) && is_solid(enemies.minds[row], rules.crowd.camps)) {
            add_contact(squeeze, other);
        }
    }
    // One who has landed inside a body walks out under their own power.
    return length_squared(squeeze.escape) > 0.0 ? step : squeezed_step(squeeze, step, rules.crowd);
}

void move_enemies(Enemies& enemies, const Rules& rules, const std::optional<Target>& character) {
    EnemyScratch& scratch = *enemies.scratch;
    if (scratch.strides.empty()) {
        return;
    }
    fill_grid(enemies, rules.crowd.camps);
    Squeeze squeeze;
    double longest = 0.0;
    for (const Stride& stride : scratch.strides) {
        Body& body = enemies.bodies[stride.row];
        Vec2 step = stride.step;
        if (is_solid(enemies.minds[stride.row], rules.crowd.camps) && length_squared(step) > 0.0) {
            begin_squeeze(squeeze, {.position = body.position, .radius = body.radius, .index = stride.row}, step,
                          rules.crowd);
            if (character && rules.crowd.blocks_character) {
                const GridBody other{.position = character->position, .radius = character->radius, .index = UINT32_MAX};
                add_contacts(squeeze, {&other, 1});
            }
            for_each_run_near(scratch.grid, body.position, squeeze.reach,
                              [&squeeze](std::span<const GridBody> run) { add_contacts(squeeze, run); });
            step = squeezed_step(squeeze, step, rules.crowd);
            if (step != stride.step) {
                give_up_blocked_waypoint(enemies, stride.row, squeeze, step);
            }
        }
        body.position += step;
        longest = std::max(longest, length_squared(step));
    }
    scratch.grid_slack = std::sqrt(longest);
    scratch.strides.clear();
}

}  // namespace campwatch
