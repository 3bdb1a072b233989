#include "core/ground/frontier.hpp"

#include <bit>
#include <cstddef>
#include <span>

namespace campwatch {
namespace {

// Costs are in the order of their bits, which lets one comparison settle ties too, without a branch.
bool comes_first(const CornerOffer& a, const CornerOffer& b) {
    return std::bit_cast<std::uint64_t>(a.cost) <
           std::bit_cast<std::uint64_t>(b.cost) + static_cast<std::uint64_t>(a.corner < b.corner);
}

void put_in_slot(Frontier& frontier, std::size_t slot, const CornerOffer& offer) {
    frontier.slots[offer.corner] = static_cast<std::uint32_t>(slot);
    frontier.heap[slot] = offer;
}

void rise_from(Frontier& frontier, std::size_t slot, const CornerOffer& offer) {
    for (; slot > 0 && comes_first(offer, frontier.heap[(slot - 1) / 2]); slot = (slot - 1) / 2) {
        put_in_slot(frontier, slot, frontier.heap[(slot - 1) / 2]);
    }
    put_in_slot(frontier, slot, offer);
}

}  // namespace

void add_offer(Frontier& frontier, CornerOffer offer) {
    frontier.heap.push_back(offer);
    rise_from(frontier, frontier.heap.size() - 1, offer);
}

void better_offer(Frontier& frontier, CornerOffer offer) { rise_from(frontier, frontier.slots[offer.corner], offer); }

// The hole sinks all the way, since the last offer, which is to fill it, nearly always belongs at the bottom.
CornerOffer take_cheapest(Frontier& frontier) {
    const std::span<const CornerOffer> heap = frontier.heap;
    const CornerOffer cheapest = heap.front();
    const CornerOffer last = heap.back();
    std::size_t hole = 0;
    for (std::size_t child = 1; child + 1 < heap.size(); child = (2 * hole) + 1) {
        child += static_cast<std::size_t>(comes_first(heap[child + 1], heap[child]));
        put_in_slot(frontier, hole, heap[child]);
        hole = child;
    }
    if (hole + 1 < heap.size()) {
        rise_from(frontier, hole, last);
    }
    frontier.heap.pop_back();
    return cheapest;
}

}  // namespace campwatch
