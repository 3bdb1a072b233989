#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/math/vec2.hpp"

namespace campwatch {

// The grid counts in 8192ths of a metre. Differences are then exact and small enough for floats, however far from the
// origin they are taken. Coordinates wrap round every 524 km.
inline constexpr double grid_units_per_metre = 8192.0;

inline std::uint32_t rounded_low_bits(double number) {
    // Adding this rounds to a whole number and leaves it in the low bits, which is quicker than converting.
    constexpr double whole = 0x1.8p52;
    return static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(number + whole));
}

inline std::uint32_t grid_units(double metres) { return rounded_low_bits(metres * grid_units_per_metre); }

// Reading this many entries past the end of a layer's columns is safe, so that they can be read in whole vectors.
inline constexpr std::uint32_t grid_padding = 8;

struct GridBody {
    std::uint32_t x = 0;
    std::uint32_t y = 0;
    float radius = 0.0F;      // in metres; far below zero for a body that others pass through
    std::uint32_t index = 0;  // the caller's
};

// Bodies of like size, as columns sorted by cell. The plane of cells is folded into a table, row after row, so that
// neighbours along x lie side by side in memory and far-apart bodies cost nothing for the space between them.
struct GridLayer {
    std::vector<GridBody> added;
    std::vector<std::uint32_t> xs;
    std::vector<std::uint32_t> ys;
    std::vector<float> radii;
    std::vector<std::uint32_t> indices;
    std::vector<std::uint32_t> starts;  // of each cell's bodies; empty when there are too few to sort
    double largest_radius = 0.0;
    std::uint32_t cell_shift = 0;  // a cell is this power of two of grid units wide
    std::uint32_t row_stride = 1;
    std::uint32_t mask = 0;
};

// Finds round bodies near a point. Sizes are kept apart, so one giant does not coarsen everyone's cells.
struct BodyGrid {
    std::array<GridLayer, 3> layers;
};

// To fill a grid: clear it, add every body, then sort it. Its memory is kept from one filling to the next.
void clear_grid(BodyGrid& grid);
void sort_grid(BodyGrid& grid);

inline void add_to_grid(BodyGrid& grid, Vec2 position, double radius, std::uint32_t index, bool solid = true) {
    constexpr double small = 0.6;
    constexpr double medium = 1.5;
    constexpr float intangible = -1e6F;
    GridLayer& layer =
        grid.layers[static_cast<std::size_t>(radius > small) + static_cast<std::size_t>(radius > medium)];
    layer.largest_radius = radius > layer.largest_radius ? radius : layer.largest_radius;
    layer.added.push_back(
        {grid_units(position.x), grid_units(position.y), solid ? static_cast<float>(radius) : intangible, index});
}

// Moves the wrap far from anywhere that a body can be.
inline std::uint32_t cell_along(std::uint32_t units, std::uint32_t cell_shift) {
    return (units + 0x8000'0000U) >> cell_shift;
}

// How far from a place, in grid units, a layer's centres can be if their edges are within `reach` of it.
inline std::uint32_t extent_in_layer(const GridLayer& layer, double reach) {
    return grid_units(reach + layer.largest_radius) + 2;
}

// Calls `visit(begin, end)` with runs of the layer's bodies that between them hold, once each, every one whose centre
// is within `extent` of a place, and some that are not.
template <class Visit>
[[gnu::always_inline]] inline void for_each_run_in(const GridLayer& layer, std::uint32_t x, std::uint32_t y,
                                                   std::uint32_t extent, const Visit& visit) {
    const std::uint32_t left = cell_along(x - extent, layer.cell_shift);
    const std::uint32_t bottom = cell_along(y - extent, layer.cell_shift);
    const std::uint32_t width = cell_along(x + extent, layer.cell_shift) - left + 1;
    const std::uint32_t height = cell_along(y + extent, layer.cell_shift) - bottom + 1;
    const std::uint32_t stride = layer.row_stride;
    const std::uint32_t mask = layer.mask;
    if (layer.starts.empty() || width >= stride || height >= stride) {
        visit(0U, static_cast<std::uint32_t>(layer.added.size()));
        return;
    }
    const std::uint32_t* const starts = layer.starts.data();
    std::uint32_t first = ((bottom * stride) + left) & mask;
    for (std::uint32_t rows_left = height; rows_left > 0; --rows_left, first = (first + stride) & mask) {
        if (first + width <= mask + 1) [[likely]] {
            visit(starts[first], starts[first + width]);
        } else {
            visit(starts[first], starts[mask + 1]);
            visit(0U, starts[(first + width) & mask]);
        }
    }
}

// Calls `visit(layer, begin, end)` with such runs of each layer, for the bodies whose edge is within `reach` of
// `centre`.
template <class Visit>
void for_each_run_near(const BodyGrid& grid, Vec2 centre, double reach, const Visit& visit) {
    for (const GridLayer& layer : grid.layers) {
        if (!layer.added.empty()) {
            for_each_run_in(layer, grid_units(centre.x), grid_units(centre.y), extent_in_layer(layer, reach),
                            [&](std::uint32_t begin, std::uint32_t end) { visit(layer, begin, end); });
        }
    }
}

}  // namespace campwatch
