#pragma once

#include <cstdint>
#include <vector>

// The corners that a search has been offered a way to, and has yet to take.
namespace campwatch {

struct CornerOffer {
    double cost = 0.0;  // never negative
    std::uint32_t corner = 0;
    std::uint32_t next = 0;  // index into `Search::reached`
};

// A heap with the cheapest first. A tie goes to the chart's first corner.
struct Frontier {
    std::vector<CornerOffer> heap;
    std::vector<std::uint32_t> slots;  // of each corner that is in the heap
};

void add_offer(Frontier& frontier, CornerOffer offer);

// Replaces that corner's offer with one that costs no more.
void better_offer(Frontier& frontier, CornerOffer offer);

CornerOffer take_cheapest(Frontier& frontier);

}  // namespace campwatch
