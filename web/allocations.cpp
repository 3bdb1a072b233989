#include "web/allocations.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>

namespace {
std::uint32_t allocation_count = 0;
}  // namespace

std::uint32_t campwatch::web::allocations_so_far() { return allocation_count; }

void* operator new(std::size_t size) {
    ++allocation_count;
    if (void* block = std::malloc(std::max<std::size_t>(size, 1))) {
        return block;
    }
    throw std::bad_alloc();
}

void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { std::free(block); }
