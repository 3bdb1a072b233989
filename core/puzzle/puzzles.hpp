#pragma once

#include <vector>

#include "core/model/context.hpp"
#include "core/model/progress.hpp"

namespace campwatch {

struct Puzzles {
    Tick unused = 0;
};

}  // namespace campwatch
