#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/math/vec2.hpp"

namespace campwatch {

// A character as the game's tables give it.
struct Character {
    std::string name;
};

// One person's copy of a character.
struct Build {
    std::uint32_t character = 0;  // index into `Catalog::characters`
    std::int32_t level = 1;
};

// A party as a scenario or a save gives it.
struct PartySetup {
    Vec2 position{0.0, 0.0};
    std::vector<Build> roster;
};

}  // namespace campwatch
