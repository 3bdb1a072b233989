#include "core/geometry/grid.hpp"

#include <algorithm>
#include <bit>

namespace campwatch {
namespace {

void size_table(GridLayer& layer) {
    constexpr std::size_t smallest_table = 256;
    const auto size = static_cast<std::uint32_t>(std::bit_ceil(std::max(smallest_table, layer.added.size())));
    layer.mask = size - 1;
    // Odd, so that bodies on a regular lattice do not pile into a few cells.
    layer.row_stride = (static_cast<std::uint32_t>(std::sqrt(static_cast<double>(size))) - 1) | 1U;
    // About a body wide, so that a usual query spans three cells.
    layer.cell_shift = static_cast<std::uint32_t>(std::bit_width(grid_units(1.5 * layer.largest_radius)));
    layer.starts.assign(size + 1, 0);
}

void place(GridLayer& layer, std::size_t at, const GridBody& body) {
    layer.xs[at] = body.x;
    layer.ys[at] = body.y;
    layer.radii[at] = body.radius;
    layer.indices[at] = body.index;
}

// A counting sort, which keeps the order in which bodies were added.
void sort_by_cell(GridLayer& layer) {
    size_table(layer);
    const auto cell_of = [&layer, stride = layer.row_stride, mask = layer.mask](const GridBody& body) {
        return ((cell_along(layer, body.y) * stride) + cell_along(layer, body.x)) & mask;
    };
    for (const GridBody& body : layer.added) {
        ++layer.starts[cell_of(body)];
    }
    std::uint32_t total = 0;
    for (std::uint32_t& start : layer.starts) {
        total += start;
        start = total;
    }
    for (std::size_t index = layer.added.size(); index-- > 0;) {
        place(layer, --layer.starts[cell_of(layer.added[index])], layer.added[index]);
    }
}

void sort_layer(GridLayer& layer) {
    constexpr std::size_t too_few_to_sort = 16;
    const std::size_t count = layer.added.size();
    if (layer.xs.size() < count + grid_padding) {
        layer.xs.resize(count + grid_padding);
        layer.ys.resize(count + grid_padding);
        layer.radii.resize(count + grid_padding);
        layer.indices.resize(count + grid_padding);
    }
    if (count > too_few_to_sort) {
        sort_by_cell(layer);
        return;
    }
    layer.starts.clear();
    for (std::size_t index = 0; index < count; ++index) {
        place(layer, index, layer.added[index]);
    }
}

}  // namespace

void clear_grid(BodyGrid& grid) {
    for (GridLayer& layer : grid.layers) {
        layer.added.clear();
        layer.largest_radius = 0.0;
    }
}

void sort_grid(BodyGrid& grid) {
    for (GridLayer& layer : grid.layers) {
        sort_layer(layer);
    }
}

}  // namespace campwatch
