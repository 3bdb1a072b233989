#pragma once

#include <cstdint>

#include "core/model/puzzle.hpp"

namespace campwatch {

// Each comment names what the event's `value` and `limit` hold.
enum class PuzzleCause : std::uint8_t {
    // Ways out of a state.
    FirstLit,      // monuments lit, 1
    AllLit,        // monuments lit, all of them
    AllOut,        // monuments lit, 0
    Followed,      // metres to the character, the range
    LeftBehind,    // seconds unfollowed, its patience
    ReachedCourt,  // seconds led, the route's time
    Started,       // metres to the marker, the range
    AllTargets,    // targets done, those needed
    TimeUp,        // seconds run, the limit
    KeyUsed,       // metres to the shrine, the range
    ChestOpened,   // metres to the chest, the range
    // What happens within a state.
    MonumentLit,  // nothing
    MonumentOut,  // seconds lit, the limit
    TargetDone,   // targets done, those needed
    NoKey,        // nothing
};

}  // namespace campwatch

namespace campwatch::event {

struct PuzzleChanged {
    std::uint32_t puzzle = 0;
    PuzzleCause cause = PuzzleCause::FirstLit;
    PuzzleState from = PuzzleState::Idle;
    PuzzleState to = PuzzleState::Idle;
    std::uint32_t piece = 0;             // the monument or target concerned
    Reaction reaction = Reaction::None;  // that lit a monument
    double value = 0.0;
    double limit = 0.0;
};

}  // namespace campwatch::event
