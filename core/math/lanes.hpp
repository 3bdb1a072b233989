#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

// Four numbers at a time: SSE2 or NEON natively, and SIMD128 in WebAssembly. Every operation used on them is exactly
// specified, so the results are the same everywhere.
namespace campwatch {

inline constexpr std::uint32_t lane_count = 4;
using Floats = float __attribute__((vector_size(16)));
using Ints = std::int32_t __attribute__((vector_size(16)));  // a comparison gives -1 in the lanes where it holds
using Words = std::uint32_t __attribute__((vector_size(16)));
using Doubles = double __attribute__((vector_size(16)));  // only two

template <class Lanes, class T>
Lanes load_lanes(const T* first) {
    Lanes lanes;
    std::memcpy(&lanes, first, sizeof lanes);
    return lanes;
}

template <class Lanes, class T>
void store_lanes(T* first, Lanes lanes) {
    std::memcpy(first, &lanes, sizeof lanes);
}

// Differences that have wrapped below zero come out negative.
inline Floats signed_floats(Words words) {
    return __builtin_convertvector(__builtin_convertvector(words, Ints), Floats);
}

inline Floats in_every_lane(double value) {
    const auto one = static_cast<float>(value);
    return Floats{one, one, one, one};
}

inline Floats magnitudes(Floats lanes) { return std::bit_cast<Floats>(std::bit_cast<Ints>(lanes) & INT32_MAX); }

// A bit for each lane in which a comparison holds, with the first lane's lowest.
inline std::uint32_t lane_bits(Ints holds) {
#if defined(__SSE2__)
    return static_cast<std::uint32_t>(__builtin_ia32_movmskps(std::bit_cast<Floats>(holds)));
#elif defined(__wasm_simd128__)
    return __builtin_wasm_bitmask_i32x4(holds);
#else
    const Ints bits = holds & Ints{1, 2, 4, 8};
    return static_cast<std::uint32_t>((bits[0] | bits[1]) | (bits[2] | bits[3]));
#endif
}

inline Floats square_roots(Floats lanes) {
    return Floats{std::sqrt(lanes[0]), std::sqrt(lanes[1]), std::sqrt(lanes[2]), std::sqrt(lanes[3])};
}

template <class Lanes>
auto sum_of(Lanes lanes) {
    return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]);
}

// In every lane.
template <class Lanes>
Lanes largest_of(Lanes lanes) {
    const Lanes pairs_swapped = __builtin_shufflevector(lanes, lanes, 1, 0, 3, 2);
    lanes = lanes < pairs_swapped ? pairs_swapped : lanes;
    const Lanes halves_swapped = __builtin_shufflevector(lanes, lanes, 2, 3, 0, 1);
    return lanes < halves_swapped ? halves_swapped : lanes;
}

}  // namespace campwatch
