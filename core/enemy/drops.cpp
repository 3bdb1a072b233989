#include "core/enemy/drops.hpp"

#include <algorithm>
#include <cmath>

namespace campwatch {

ExpectedDrops expected_drops(const Catalog& catalog, const Kind& kind, std::int32_t level) {
    if (kind.rank == Rank::Boss) {
        return {};
    }
    constexpr std::size_t levels_in_a_band = 5;
    const DropBand& band =
        catalog.drop_bands[std::min(static_cast<std::size_t>(level) / levels_in_a_band, catalog.drop_bands.size() - 1)];
    const bool elite = kind.rank == Rank::Elite;
    ExpectedDrops expected{.exp = elite ? band.elite_exp : band.common_exp};
    if (!kind.drop_family) {
        return expected;
    }
    const DropFamily& family = catalog.drop_families[*kind.drop_family];
    expected.mora_least = family.base_mora * (elite ? band.elite_mora : band.common_mora_least);
    expected.mora_most = family.base_mora * (elite ? band.elite_mora : band.common_mora_most);
    for (const MaterialSet& set : family.materials) {
        for (std::uint32_t tier = 0; tier < set.expected.size(); ++tier) {
            expected.materials.push_back(
                {.item = set.first_item + tier, .count = set.expected[tier] * band.tier_shares[tier]});
        }
    }
    return expected;
}

RolledDrops roll_drops(const ExpectedDrops& expected, Random& random) {
    RolledDrops rolled{.exp = expected.exp};
    const bool varies = expected.mora_most > expected.mora_least;
    rolled.mora =
        std::llround(varies ? draw_between(random, expected.mora_least, expected.mora_most) : expected.mora_least);
    for (const ExpectedMaterial& material : expected.materials) {
        const double whole = std::floor(material.count);
        const std::int64_t count =
            static_cast<std::int64_t>(whole) + (draw_chance(random, material.count - whole) ? 1 : 0);
        if (count > 0) {
            rolled.materials.push_back({.item = material.item, .count = count});
        }
    }
    return rolled;
}

}  // namespace campwatch
