#include "core/model/progress.hpp"

#include <algorithm>

namespace campwatch {

void add_to_bag(std::vector<ItemCount>& bag, std::uint32_t item, std::int64_t count) {
    auto entry = std::ranges::lower_bound(bag, item, {}, &ItemCount::item);
    if (entry == bag.end() || entry->item != item) {
        entry = bag.insert(entry, {.item = item});
    }
    entry->count += count;
    if (entry->count <= 0) {
        bag.erase(entry);
    }
}

std::int64_t count_in_bag(const std::vector<ItemCount>& bag, std::uint32_t item) {
    const auto entry = std::ranges::find(bag, item, &ItemCount::item);
    return entry == bag.end() ? 0 : entry->count;
}

}  // namespace campwatch
