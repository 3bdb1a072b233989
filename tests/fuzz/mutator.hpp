#pragma once

#include "tests/fuzz/mutations.hpp"

// Gives a program the mutations for documents and texts. libFuzzer looks for these by name.
// NOLINTBEGIN(misc-definitions-in-headers)
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t size, std::size_t room, unsigned seed) {
    using namespace campwatch;
    Random random{seed};
    const std::string_view text = fuzz::text_of(bytes, size);
    return draw_chance(random, fuzz::byte_mutations) ? LLVMFuzzerMutate(bytes, size, room)
                                                     : fuzz::put_text(fuzz::mutated(text, text, random), bytes, room);
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* bytes, std::size_t size, const std::uint8_t* donor,
                                                 std::size_t donor_size, std::uint8_t* out, std::size_t room,
                                                 unsigned seed) {
    using namespace campwatch;
    Random random{seed};
    return fuzz::put_text(fuzz::mutated(fuzz::text_of(bytes, size), fuzz::text_of(donor, donor_size), random), out,
                          room);
}
// NOLINTEND(misc-definitions-in-headers)
