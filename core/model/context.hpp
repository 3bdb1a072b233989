#pragma once

#include <cstdint>

#include "core/model/event.hpp"
#include "core/model/tuned.hpp"

namespace campwatch {

// What every phase of a step may read, and the two lists it may add to.
struct Context {
    Tick now = 0;
    std::uint64_t seed = 0;
    const Scenario& scenario;
    const Tuned& tuned;
    const Rules& rules;
    HitQueue& hits;
    Events& events;
};

template <class Body>
void emit(const Context& context, const Body& body) {
    context.events.emplace_back(context.now, body);
}

}  // namespace campwatch
