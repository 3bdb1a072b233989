#pragma once

#include <cstdint>

// The page's code is downloaded in parts, which tools/split-module.mjs makes. See docs/building.md.
namespace campwatch {

// Each needs those before it.
enum class Module : std::uint8_t {
    First,   // plays the first scenario, with the panels that are open at first
    Extras,  // opens any other fight, and has the other tabs
    Tools,   // the large views, the importers and the editors
};

// tools/linked-module.mjs knows it by its name.
template <Module Home, class Work>
auto module_entry(const Work& work) {
    return work();
}

// Runs `work`. Code and constants that are reached only through it go to `Home`, which must have arrived. So the core
// uses it only for what the first scenario never does, and the page through the guards in web/downloads.hpp.
template <Module Home, class Work>
auto in_module(const Work& work) {
    // No optimiser can then fold the entry into its caller.
    auto* const volatile entry = &module_entry<Home, Work>;
    return entry(work);
}

}  // namespace campwatch
