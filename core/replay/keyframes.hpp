#pragma once

#include <cstddef>
#include <vector>

#include "core/replay/recording.hpp"

namespace campwatch {

// Copies of a world at evenly spaced ticks from 0, each from before the commands of its tick.
struct Keyframes {
    std::vector<Playhead> frames;
    Tick interval = ticks_per_second;
    std::size_t bytes = 0;
};

// Keeps a copy if the playhead's tick is the next one due. When there are too many, or they take more than
// `memory_limit`, every other one goes. The first always stays.
void offer_keyframe(Keyframes& keyframes, const Playhead& playhead, std::size_t memory_limit);

// The latest at or before `tick`. There must be one.
const Playhead& keyframe_before(const Keyframes& keyframes, Tick tick);

void drop_keyframes_after(Keyframes& keyframes, Tick tick);

}  // namespace campwatch
