#pragma once

#include <cstdint>

namespace campwatch::event {

struct PuzzleChanged {
    std::uint32_t puzzle = 0;
};

}  // namespace campwatch::event
