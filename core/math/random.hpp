#pragma once

#include <cstdint>
#include <string_view>

namespace campwatch {

// Scrambles 64 bits, one to one (the SplitMix64 finaliser).
constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
}

inline constexpr std::uint64_t golden_step = 0x9E3779B97F4A7C15U;

constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t value) { return scramble((hash + golden_step) ^ value); }

constexpr std::uint64_t hash_text(std::string_view text) {
    std::uint64_t hash = text.size();
    for (const char letter : text) {
        hash = mix(hash, static_cast<std::uint8_t>(letter));
    }
    return hash;
}

// One stream of random numbers. Each purpose and entity has its own, so a change to one does not reshuffle the rest.
struct Random {
    std::uint64_t state = 0;
};

constexpr Random random_stream(std::uint64_t seed, std::string_view purpose, std::uint64_t key = 0) {
    return {mix(mix(seed, hash_text(purpose)), key)};
}

// Uniform in [0, 1).
constexpr double draw_unit(Random& random) {
    random.state += golden_step;
    return static_cast<double>(scramble(random.state) >> 11U) * 0x1p-53;
}

constexpr double draw_between(Random& random, double least, double most) {
    return least + ((most - least) * draw_unit(random));
}

// Uniform in [0, count).
constexpr std::uint32_t draw_index(Random& random, std::uint32_t count) {
    return static_cast<std::uint32_t>(draw_unit(random) * count);
}

constexpr bool draw_chance(Random& random, double chance) { return draw_unit(random) < chance; }

}  // namespace campwatch
