#pragma once

#include <cmath>
#include <cstdint>

namespace campwatch {

// A moment or a span, in sixtieths of a second. The game's community says "frame".
using Tick = std::int32_t;

inline constexpr Tick ticks_per_second = 60;
inline constexpr double tick_seconds = 1.0 / ticks_per_second;

// Stand-ins for "never has" and "never will" that are safe to subtract from any real tick.
inline constexpr Tick long_ago = -1'000'000'000;
inline constexpr Tick never = 1'000'000'000;

inline Tick to_ticks(double seconds) { return static_cast<Tick>(std::round(seconds * ticks_per_second)); }
constexpr double to_seconds(Tick ticks) { return static_cast<double>(ticks) / ticks_per_second; }

}  // namespace campwatch
