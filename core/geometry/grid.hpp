#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/math/vec2.hpp"

namespace campwatch {

struct GridBody {
    Vec2 position{0.0, 0.0};
    double radius = 0.0;
    std::uint32_t index = 0;  // the caller's
    bool solid = true;
};

// Bodies of like size, sorted by cell. The endless plane of cells is folded into a table, row after row, so that
// neighbours along x lie side by side in memory and far-apart bodies cost nothing for the space between them.
struct GridLayer {
    std::vector<GridBody> added;
    std::vector<GridBody> bodies;
    std::vector<std::uint32_t> cells;
    std::vector<std::uint32_t> starts;  // of each cell's bodies; empty when there are too few to sort
    double largest_radius = 0.0;
    double cells_per_metre = 1.0;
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

inline void add_to_grid(BodyGrid& grid, const GridBody& body) {
    constexpr double small = 0.6;
    constexpr double medium = 1.5;
    const std::size_t layer =
        static_cast<std::size_t>(body.radius > small) + static_cast<std::size_t>(body.radius > medium);
    grid.layers[layer].added.push_back(body);
}

// Wraps for coordinates that are negative or absurdly far out, which only ever adds candidates.
inline std::uint32_t cell_along(const GridLayer& layer, double coordinate) {
    constexpr double bias = 0x1p40;  // makes truncation round down
    return static_cast<std::uint32_t>(static_cast<std::int64_t>((coordinate * layer.cells_per_metre) + bias));
}

// Calls `visit` with runs of bodies that between them hold, once each, every body whose edge is within `reach` of
// `centre`, and some that are not.
template <class Visit>
void for_each_run_near(const BodyGrid& grid, Vec2 centre, double reach, const Visit& visit) {
    for (const GridLayer& layer : grid.layers) {
        const std::span<const GridBody> bodies = layer.bodies;
        if (bodies.empty()) {
            continue;
        }
        const double extent = reach + layer.largest_radius;
        const double span_cells = (2.0 * extent * layer.cells_per_metre) + 2.0;
        if (layer.starts.empty() || span_cells + 2.0 >= layer.row_stride) {
            visit(bodies);
            continue;
        }
        const std::uint32_t left = cell_along(layer, centre.x - extent);
        const std::uint32_t width = cell_along(layer, centre.x + extent) - left + 1;
        const std::uint32_t past_last_row = cell_along(layer, centre.y + extent) + 1;
        for (std::uint32_t row = cell_along(layer, centre.y - extent); row != past_last_row; ++row) {
            const std::uint32_t first = ((row * layer.row_stride) + left) & layer.mask;
            const std::uint32_t begin = layer.starts[first];
            if (first + width <= layer.mask + 1) {
                visit(bodies.subspan(begin, layer.starts[first + width] - begin));
            } else {
                visit(bodies.subspan(begin));
                visit(bodies.first(layer.starts[(first + width) & layer.mask]));
            }
        }
    }
}

}  // namespace campwatch
