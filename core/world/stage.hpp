#pragma once

#include <optional>

#include "core/party/hooks.hpp"
#include "core/world/world.hpp"

namespace campwatch {

// A world while it is being changed, with the views of it that the lower layers take.
// It points into the world's tuning, so a change of tuning needs a new one.
class Stage {
public:
    Stage(World& changing, Events& events)
        : world(changing),
          context{.now = world.tick,
                  .seed = world.seed,
                  .scenario = *world.scenario,
                  .tuned = *world.tuned,
                  .rules = world.tuned->rules,
                  .hits = world.hits,
                  .events = events} {
        if (world.party) {
            arena.emplace(context, *world.party, world.enemies);
        }
    }
    Stage(const Stage&) = delete;
    Stage(Stage&&) = delete;
    Stage& operator=(const Stage&) = delete;
    Stage& operator=(Stage&&) = delete;
    ~Stage() = default;

    World& world;
    const Context context;
    std::optional<Arena> arena;  // none without a party
};

}  // namespace campwatch
