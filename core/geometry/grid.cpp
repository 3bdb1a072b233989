#include "core/geometry/grid.hpp"

#include <algorithm>
#include <bit>

namespace campwatch {
namespace {

void size_table(GridLayer& layer) {
    constexpr std::size_t smallest_table = 256;
    constexpr double stride_room = 0.2;  // metres, so that a usual query spans three cells
    const auto size = static_cast<std::uint32_t>(std::bit_ceil(std::max(smallest_table, layer.added.size())));
    layer.mask = size - 1;
    // Odd, so that bodies on a regular lattice do not pile into a few cells.
    layer.row_stride = (static_cast<std::uint32_t>(std::sqrt(static_cast<double>(size))) - 1) | 1U;
    layer.cells_per_metre = 1.0 / ((2.0 * layer.largest_radius) + stride_room);
    layer.starts.assign(size + 1, 0);
}

// A counting sort, which keeps the order in which bodies were added.
void sort_layer(GridLayer& layer) {
    constexpr std::size_t too_few_to_sort = 16;
    const std::size_t count = layer.added.size();
    layer.largest_radius = 0.0;
    for (const GridBody& body : layer.added) {
        layer.largest_radius = std::max(layer.largest_radius, body.radius);
    }
    if (count <= too_few_to_sort) {
        layer.starts.clear();
        layer.bodies = layer.added;
        return;
    }
    size_table(layer);
    layer.cells.resize(count);
    layer.bodies.resize(count);
    for (std::size_t index = 0; index < count; ++index) {
        const Vec2 position = layer.added[index].position;
        layer.cells[index] =
            ((cell_along(layer, position.y) * layer.row_stride) + cell_along(layer, position.x)) & layer.mask;
        ++layer.starts[layer.cells[index]];
    }
    std::uint32_t total = 0;
    for (std::uint32_t& start : layer.starts) {
        total += start;
        start = total;
    }
    for (std::size_t index = count; index-- > 0;) {
        layer.bodies[--layer.starts[layer.cells[index]]] = layer.added[index];
    }
}

}  // namespace

void clear_grid(BodyGrid& grid) {
    for (GridLayer& layer : grid.layers) {
        layer.added.clear();
    }
}

void sort_grid(BodyGrid& grid) {
    for (GridLayer& layer : grid.layers) {
        sort_layer(layer);
    }
}

}  // namespace campwatch
