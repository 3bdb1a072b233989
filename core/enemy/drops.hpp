#pragma once

#include <cstdint>

#include "core/math/random.hpp"
#include "core/math/small_list.hpp"
#include "core/model/scenario.hpp"

namespace campwatch {

inline constexpr std::size_t most_materials = 12;

struct ExpectedMaterial {
    std::uint32_t item = 0;
    double count = 0.0;
};

// What a kind drops at a level. A boss drops nothing.
struct ExpectedDrops {
    std::int32_t exp = 0;
    double mora_least = 0.0;
    double mora_most = 0.0;
    SmallList<ExpectedMaterial, most_materials> materials;
};

struct RolledDrops {
    std::int32_t exp = 0;
    std::int64_t mora = 0;
    SmallList<ItemCount, most_materials> materials;  // no zero counts
};

ExpectedDrops expected_drops(const Catalog& catalog, const Kind& kind, std::int32_t level);
RolledDrops roll_drops(const ExpectedDrops& expected, Random& random);

}  // namespace campwatch
