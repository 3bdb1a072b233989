#pragma once

#include "tests/fuzz/mutations.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* bytes, std::size_t size, std::size_t room);

namespace campwatch::fuzz {

// For documents and texts. A program whose inputs are neither sets its own.
inline std::string (*mutation)(std::string_view text, std::string_view donor, Random& random) = mutated;

// The size of what fits.
inline std::size_t put_text(std::string_view text, std::uint8_t* bytes, std::size_t room) {
    return static_cast<std::size_t>(std::ranges::copy(text.substr(0, room), bytes).out - bytes);
}

// The share of mutations that are left to libFuzzer, which knows the dictionary and tries the parsers.
inline constexpr double byte_mutations = 0.25;

}  // namespace campwatch::fuzz

// libFuzzer looks for these by name.
// NOLINTBEGIN(misc-definitions-in-headers)
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t size, std::size_t room, unsigned seed) {
    using namespace campwatch;
    Random random{seed};
    const std::string_view text = fuzz::text_of(bytes, size);
    return draw_chance(random, fuzz::byte_mutations) ? LLVMFuzzerMutate(bytes, size, room)
                                                     : fuzz::put_text(fuzz::mutation(text, text, random), bytes, room);
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* bytes, std::size_t size, const std::uint8_t* donor,
                                                 std::size_t donor_size, std::uint8_t* out, std::size_t room,
                                                 unsigned seed) {
    using namespace campwatch;
    Random random{seed};
    return fuzz::put_text(fuzz::mutation(fuzz::text_of(bytes, size), fuzz::text_of(donor, donor_size), random), out,
                          room);
}
// NOLINTEND(misc-definitions-in-headers)
