#pragma once

#include <string>

namespace campwatch {

struct PuzzleSetup {
    std::string id;
};

// What a save keeps of one puzzle.
struct PuzzleProgress {
    std::string id;
};

}  // namespace campwatch
