#pragma once

#include <vector>

#include "core/model/kind_rules.hpp"
#include "core/model/scenario.hpp"

namespace campwatch {

// A scenario's numbers with a tuning applied. It is rebuilt on each change, so a tick never looks up a key.
struct Tuned {
    Rules rules;
    std::vector<KindRules> kinds;   // beside `Scenario::kinds`
    std::vector<Shared<Kit>> kits;  // beside `Catalog::kits`
};

Shared<Tuned> make_tuned(const Scenario& scenario, const Tuning& tuning);

}  // namespace campwatch
