#include "core/json/json_cursor.hpp"
#include "core/saves/link_bytes.hpp"
#include "tests/fuzz/fuzzing.hpp"
#include "tests/fuzz/mutator.hpp"

// A changed link almost never passes its checksum, so an input is a link or else the payload of a sound one.
namespace campwatch::fuzz {
namespace {

// The outline and the columns. There is at least one.
std::vector<std::string> blocks_in(std::string_view text) {
    std::vector<std::string> blocks;
    static_cast<void>(guarded([&] {
        const std::string payload = has_link_fragment(text) ? unpack_link(text) : std::string(text);
        for (std::string_view left = payload; !left.empty();) {
            blocks.emplace_back(take_block(left));
        }
    }));
    blocks.resize(std::max<std::size_t>(blocks.size(), 1));
    return blocks;
}

// Changes one block, and keeps the lengths right.
std::string mutated_payload(std::string_view text, std::string_view donor, Random& random) {
    std::vector<std::string> blocks = blocks_in(text);
    const std::vector<std::string> others = blocks_in(donor);
    const std::size_t place = draw_chance(random, 0.3) ? 0 : any_place(random, blocks.size());
    std::string& block = blocks[place];
    if (place == 0 || (block.starts_with('{') && draw_chance(random, 0.8))) {
        block = mutated(block, others[std::min(place, others.size() - 1)], random);
    } else if (text != donor && draw_chance(random, 0.5)) {
        blocks.resize(1);
        blocks.insert(blocks.end(), others.begin() + 1, others.end());
    } else if (!block.empty() && draw_chance(random, 0.6)) {
        any_of(random, block) = static_cast<char>(draw_index(random, draw_chance(random, 0.7) ? 48 : 256));
    } else {
        const std::size_t size = block.size();
        block.resize(size + 8);
        block.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(block.data()), size, block.size()));
    }
    std::string payload;
    for (const std::string& each : blocks) {
        put_block(payload, each);
    }
    return payload;
}

}  // namespace
}  // namespace campwatch::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    using namespace campwatch;
    fuzz::mutation = fuzz::mutated_payload;
    const std::string_view text = fuzz::text_of(bytes, size);
    const std::string link = text.contains("#cw") ? std::string(text) : pack_link(text);
    if (const auto replay =
            fuzz::one_in(16, text, "edition") ? read_link_in(link, current_edition()) : read_link(link)) {
        fuzz::exercise(*replay, 60, text, 6);
    }
    return 0;
}
