#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/model/constant.hpp"

namespace campwatch {

struct Kit {
    std::string key;  // as in "kit.kaeya.skill.cooldown"
};

// Every "kit.<key>.…" constant of a kit, with the kit's own values as defaults.
std::vector<Tunable> kit_tunables(const Kit& kit);

// Sets one of those.
void tune_kit(Kit& kit, std::string_view key, double value);

}  // namespace campwatch
