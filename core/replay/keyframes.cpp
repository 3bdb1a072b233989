#include "core/replay/keyframes.hpp"

#include <algorithm>
#include <cassert>

namespace campwatch {
namespace {

// More would cost memory and gain nothing that can be felt: a seek already plays under 1/256 of the fight.
constexpr std::size_t most_keyframes = 512;

void recount(Keyframes& keyframes) {
    keyframes.bytes = 0;
    for (const Playhead& frame : keyframes.frames) {
        keyframes.bytes += state_bytes(frame.world);
    }
}

bool is_due(const Keyframes& keyframes, Tick tick) {
    return tick == static_cast<std::int64_t>(keyframes.frames.size()) * keyframes.interval;
}

void thin(Keyframes& keyframes) {
    keyframes.interval *= 2;
    std::erase_if(keyframes.frames, [&](const Playhead& frame) { return frame.world.tick % keyframes.interval != 0; });
    recount(keyframes);
}

}  // namespace

void offer_keyframe(Keyframes& keyframes, const Playhead& playhead, std::size_t memory_limit) {
    while (is_due(keyframes, playhead.world.tick)) {
        const std::size_t bytes = state_bytes(playhead.world);
        if (keyframes.frames.empty() ||
            (keyframes.frames.size() < most_keyframes && keyframes.bytes + bytes <= memory_limit)) {
            keyframes.frames.push_back(playhead);
            keyframes.bytes += state_bytes(keyframes.frames.back().world);
        } else {
            thin(keyframes);
        }
    }
}

const Playhead& keyframe_before(const Keyframes& keyframes, Tick tick) {
    assert(!keyframes.frames.empty() && tick >= 0);
    return keyframes.frames[std::min(static_cast<std::size_t>(tick / keyframes.interval), keyframes.frames.size() - 1)];
}

void drop_keyframes_after(Keyframes& keyframes, Tick tick) {
    std::erase_if(keyframes.frames, [tick](const Playhead& frame) { return frame.world.tick > tick; });
    recount(keyframes);
    if (keyframes.frames.size() <= 1) {
        keyframes.interval = Keyframes{}.interval;
    }
}

}  // namespace campwatch
