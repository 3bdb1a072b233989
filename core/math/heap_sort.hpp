#pragma once

#include <algorithm>

namespace campwatch {

// For a list that is short or seldom sorted. Each use of `std::ranges::sort` is a kilobyte more for the page to
// download. The keys must be distinct, since libraries order ties differently.
template <class Range, class Key>
void heap_sort(Range& items, const Key& key) {
    std::ranges::make_heap(items, {}, key);
    std::ranges::sort_heap(items, {}, key);
}

}  // namespace campwatch
