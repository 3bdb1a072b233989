#include "core/geometry/grid.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>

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

// From the last added to the first.
template <class Place>
void place_bodies(GridLayer& layer, const Place& place_of) {
    const std::span<const GridBody> added = layer.added;
    const std::span<std::uint32_t> xs = layer.xs;
    const std::span<std::uint32_t> ys = layer.ys;
    const std::span<float> radii = layer.radii;
    const std::span<std::uint32_t> indices = layer.indices;
    for (std::size_t index = added.size(); index-- > 0;) {
        const GridBody body = added[index];
        const std::size_t at = place_of(index);
        xs[at] = body.x;
        ys[at] = body.y;
        radii[at] = body.radius;
        indices[at] = body.index;
    }
}

// A counting sort, which keeps the order in which bodies were added.
void sort_by_cell(GridLayer& layer) {
    size_table(layer);
    // Held in locals, since the compiler must otherwise assume that writing a count changes them.
    const auto cell_of = [shift = layer.cell_shift, stride = layer.row_stride,
                          mask = layer.mask](const GridBody& body) {
        return ((cell_along(body.y, shift) * stride) + cell_along(body.x, shift)) & mask;
    };
    const std::span<const GridBody> added = layer.added;
    const std::span<std::uint32_t> starts = layer.starts;
    for (const GridBody& body : added) {
        ++starts[cell_of(body)];
    }
    std::inclusive_scan(starts.begin(), starts.end(), starts.begin());
    place_bodies(layer, [&](std::size_t index) { return --starts[cell_of(added[index])]; });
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
    place_bodies(layer, [](std::size_t index) { return index; });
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
