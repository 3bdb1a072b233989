#include "core/enemy/neighbours.hpp"

#include <bit>
#include <utility>

namespace campwatch {
namespace {

constexpr float metres_per_grid_unit = static_cast<float>(1.0 / grid_units_per_metre);
constexpr float endless_room = 1e6F;

// The mover in every lane, and what its neighbours have added up to so far. Far bodies change the order in which
// neighbours come, so nothing here may depend on it: sums are exact, and ties are settled by geometry.
struct Survey {
    Words x;
    Words y;
    Words index;
    Floats radius;
    Floats wanted_x;
    Floats wanted_y;
    Floats worst_excess;
    Floats escape_x;
    Floats escape_y;
    Contacts* next_block;
};

// To the nearest 16,384th, so that floats add them exactly.
Floats coarsened(Floats metres) {
    constexpr float big = 768.0F;
    return (metres + big) - big;
}

Ints first_lanes(std::uint32_t count) { return Ints{0, 1, 2, 3} < static_cast<std::int32_t>(count); }

// Measures the four bodies whose entries `read` takes from a column. `real` is clear in the lanes that hold no
// neighbour.
template <bool FollowsOrder, class Read>
[[gnu::always_inline]] inline void survey_block(Survey& survey, const GridLayer& layer, Ints real, const Read& read) {
    constexpr float rounding = 2 * metres_per_grid_unit;
    constexpr float overlap_to_ignore = 0.001F;
    const Floats dy = signed_floats(read(layer.ys, Words{}) - survey.y);
    Floats dx = signed_floats(read(layer.xs, Words{}) - survey.x);
    Floats units_squared = (dx * dx) + (dy * dy);
    // Two who stand on one spot part along x, in the order they spawned.
    if (const Ints nudged = FollowsOrder ? ~Ints{} : units_squared == 0.0F; lane_bits(nudged) != 0) {
        const Floats nudge = read(layer.indices, Words{}) > survey.index ? Floats{} + 0.01F : Floats{} - 0.01F;
        dx += nudged != 0 ? nudge : Floats{};
        units_squared = (dx * dx) + (dy * dy);
    }
    const Floats units_apart = square_roots(units_squared);
    const Floats reciprocal = 1.0F / units_apart;
    const Floats normal_x = dx * reciprocal;
    const Floats normal_y = dy * reciprocal;
    const Floats apart = units_apart * metres_per_grid_unit;
    const Floats gap =
        real != 0 ? apart - survey.radius - read(layer.radii, Floats{}) - rounding : Floats{} + endless_room;
    const Floats room = (gap < 0.0F ? Floats{} : gap) * 0.5F;
    const Floats excess = (survey.wanted_x * normal_x) + (survey.wanted_y * normal_y) - room;
    *survey.next_block++ = {normal_x, normal_y, room, apart, excess};
    survey.worst_excess = survey.worst_excess < excess ? excess : survey.worst_excess;
    const Floats overlap = gap < -overlap_to_ignore ? gap : Floats{};
    survey.escape_x += FollowsOrder ? normal_x * overlap : coarsened(normal_x * overlap);
    survey.escape_y += FollowsOrder ? normal_y * overlap : coarsened(normal_y * overlap);
}

template <class Item>
void make_room(std::vector<Item>& items, std::size_t count) {
    if (items.size() < count) [[unlikely]] {
        constexpr std::size_t room_for_a_batch = 512;
        items.resize(count + room_for_a_batch);
    }
}

// The end of as much of a run as the mover may still look at.
std::uint32_t heeded_end(Squeeze& squeeze, std::uint32_t begin, std::uint32_t end) {
    const std::uint32_t blocks = (end - begin + lane_count - 1) / lane_count;
    if (blocks > squeeze.blocks_left) [[unlikely]] {
        return begin + (std::exchange(squeeze.blocks_left, 0) * lane_count);
    }
    squeeze.blocks_left -= blocks;
    return end;
}

// Under `Compat::crowds_follow_order` a neighbour's lane shows in the result, so the grid's runs are taken as they lie.
[[gnu::always_inline]] inline void survey_runs(Survey& survey, Squeeze& squeeze, const GridLayer& layer) {
    const std::uint32_t extent = extent_in_layer(layer, squeeze.reach);
    for_each_run_in(layer, squeeze.x, squeeze.y, extent, [&](std::uint32_t begin, std::uint32_t end) {
        end = heeded_end(squeeze, begin, end);
        for (std::uint32_t first = begin; first < end; first += lane_count) {
            const auto read = [first]<class Lanes>(const auto& column, Lanes) {
                return load_lanes<Lanes>(&column[first]);
            };
            survey_block<true>(survey, layer, first_lanes(end - first) & (read(layer.indices, Words{}) != survey.index),
                               read);
        }
    });
}

// The lanes that four bits name, moved to the front.
struct PackedLanes {
    std::array<std::array<std::uint32_t, lane_count>, 16> lanes{};
    std::array<std::uint32_t, 16> counts{};
};

constexpr PackedLanes packed_lanes = [] {
    PackedLanes packed;
    for (std::uint32_t bits = 0; bits < packed.counts.size(); ++bits) {
        for (std::uint32_t left = bits; left != 0; left &= left - 1) {
            packed.lanes[bits][packed.counts[bits]++] = static_cast<std::uint32_t>(std::countr_zero(left));
        }
    }
    return packed;
}();

constexpr auto low_bits = std::to_array<std::uint32_t>({0, 1, 3, 7, 15, 31, 63, 127, 255});

// Most bodies in the cells round a mover are out of its reach. Sifting them out, eight at a time and with no branch,
// usually leaves one block to measure. Returns how many places it has listed.
[[gnu::always_inline]] inline std::uint32_t sift_layer(Squeeze& squeeze, const GridLayer& layer,
                                                       std::uint32_t* const places) {
    const std::uint32_t extent = extent_in_layer(layer, squeeze.reach);
    const Words x = Words{} + squeeze.x;
    const Words y = Words{} + squeeze.y;
    const Words index = Words{} + squeeze.index;
    const Floats farthest = signed_floats(Words{} + extent) * 1.001F;
    const Floats farthest_squared = farthest * farthest;
    const std::uint32_t* const xs = layer.xs.data();
    const std::uint32_t* const ys = layer.ys.data();
    const std::uint32_t* const indices = layer.indices.data();
    std::size_t count = 0;
    const auto sift = [&](std::size_t first, Words firsts, std::uint32_t real) __attribute__((always_inline)) {
        const Floats dx = signed_floats(load_lanes<Words>(xs + first) - x);
        const Floats dy = signed_floats(load_lanes<Words>(ys + first) - y);
        const std::uint32_t near = real & lane_bits(((dx * dx) + (dy * dy) < farthest_squared) &
                                                    (load_lanes<Words>(indices + first) != index));
        store_lanes(places + count, load_lanes<Words>(packed_lanes.lanes[near].data()) + firsts);
        count += packed_lanes.counts[near];
    };
    for_each_run_in(layer, squeeze.x, squeeze.y, extent,
                    [&](std::uint32_t begin, std::uint32_t end) __attribute__((always_inline)) {
                        end = heeded_end(squeeze, begin, end);
                        for (std::uint32_t first = begin; first < end; first += 2 * lane_count) {
                            const std::uint32_t real = low_bits[std::min(end - first, 2 * lane_count)];
                            const Words firsts = Words{} + first;
                            sift(first, firsts, real);
                            sift(std::size_t{first} + lane_count, firsts + lane_count, real >> lane_count);
                        }
                    });
    return static_cast<std::uint32_t>(count);
}

[[gnu::noinline]] void sift_batch(std::span<Squeeze> batch, EnemyScratch& scratch) {
    std::vector<std::uint32_t>& places = scratch.near_places;
    std::uint32_t used = 0;
    for (std::size_t number = 0; number < layer_count; ++number) {
        const GridLayer& layer = scratch.grid.layers[number];
        if (layer.added.empty()) {
            continue;
        }
        for (Squeeze& squeeze : batch) {
            // Sifting stores whole vectors, past the last place that it keeps.
            constexpr std::uint32_t spare_blocks = 2;
            make_room(places, used + ((squeeze.blocks_left + spare_blocks) * lane_count));
            squeeze.near[number] = {used, sift_layer(squeeze, layer, &places[used])};
            used += squeeze.near[number].count;
        }
        // A block reads four places, so the last must be followed by more of this layer's.
        make_room(places, used + lane_count);
        store_lanes(&places[used], Words{});
        used += lane_count;
    }
}

[[gnu::always_inline]] inline void survey_places(Survey& survey, const GridLayer& layer, const std::uint32_t* places,
                                                 std::uint32_t count) {
    for (std::uint32_t done = 0; done < count; done += lane_count) {
        const std::uint32_t* const at = places + done;
        survey_block<false>(survey, layer, first_lanes(count - done),
                            [at]<class Lanes>(const auto& column, Lanes) __attribute__((always_inline)) {
                                return Lanes{column[at[0]], column[at[1]], column[at[2]], column[at[3]]};
                            });
    }
}

// Only a heap of bodies placed on one spot needs more. Stopping there keeps the cost of such a heap linear.
std::uint32_t most_blocks(double reach) { return static_cast<std::uint32_t>(64.0 * (1.0 + (reach * reach))); }

template <bool FollowsOrder>
[[gnu::noinline]] void survey_batch(std::span<Squeeze> batch, EnemyScratch& scratch) {
    SmallList<std::size_t, layer_count> filled;
    for (std::size_t number = 0; number < layer_count; ++number) {
        if (!scratch.grid.layers[number].added.empty()) {
            filled.push_back(number);
        }
    }
    std::uint32_t blocks_used = 0;
    for (Squeeze& squeeze : batch) {
        make_room(scratch.contacts, blocks_used + most_blocks(squeeze.reach));
        Contacts* const first_block = scratch.contacts.data() + blocks_used;
        Survey survey{.x = Words{} + squeeze.x,
                      .y = Words{} + squeeze.y,
                      .index = Words{} + squeeze.index,
                      .radius = in_every_lane(squeeze.radius),
                      .wanted_x = in_every_lane(squeeze.wanted.x),
                      .wanted_y = in_every_lane(squeeze.wanted.y),
                      .next_block = first_block};
        for (const std::size_t number : filled) {
            const GridLayer& layer = scratch.grid.layers[number];
            if constexpr (FollowsOrder) {
                survey_runs(survey, squeeze, layer);
            } else {
                survey_places(survey, layer, &scratch.near_places[squeeze.near[number].first],
                              squeeze.near[number].count);
            }
        }
        squeeze.first_block = blocks_used;
        squeeze.blocks = static_cast<std::uint32_t>(survey.next_block - first_block);
        squeeze.excess = largest_of(survey.worst_excess)[0];
        squeeze.escape = {sum_of(survey.escape_x), sum_of(survey.escape_y)};
        blocks_used += squeeze.blocks;
    }
}

}  // namespace

// Sifting waits on memory, and measuring on how many there are. Kept apart, neither holds up the other.
void survey_neighbours(std::span<Squeeze> batch, const CrowdRules& rules, bool follows_order, EnemyScratch& scratch) {
    for (Squeeze& squeeze : batch) {
        squeeze.stride = length(squeeze.wanted);
        squeeze.reach = reach_of_step(squeeze.radius, squeeze.stride, rules);
        squeeze.x = grid_units(squeeze.position.x);
        squeeze.y = grid_units(squeeze.position.y);
        squeeze.blocks_left = most_blocks(squeeze.reach);
    }
    if (follows_order) {
        survey_batch<true>(batch, scratch);
    } else {
        sift_batch(batch, scratch);
        survey_batch<false>(batch, scratch);
    }
}

}  // namespace campwatch
