#pragma once

#include <sanitizer/common_interface_defs.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "core/content/edition.hpp"
#include "core/replay/timeline.hpp"
#include "core/reports/describe.hpp"
#include "core/reports/state_json.hpp"
#include "core/saves/link.hpp"
#include "core/saves/replay_file.hpp"
#include "core/saves/save_file.hpp"
#include "tests/fuzz/mutations.hpp"

// What the fuzzers ask of whatever a reader accepts: that it can be played, shown, shared and saved.
namespace campwatch::fuzz {

// True of about one input in `count`, and always of the same ones. Writing a scenario reads it several times over, so
// a program that asked everything of every input would try few.
inline bool one_in(std::uint64_t count, std::string_view text, std::string_view purpose) {
    return mix(hash_text(text), hash_text(purpose)) % count == 0;
}

inline void must(bool holds, const std::string& complaint) {
    if (!holds) {
        __sanitizer_report_error_summary(complaint.c_str());
        std::abort();
    }
}

template <class T>
T must_read_back(Result<T> result) {
    must(result.has_value(), result ? "" : "what we wrote does not read back: " + message_of(result.error()));
    return *std::move(result);
}

// A crowd is slow for no fault of a reader's.
inline bool is_small(const Scenario& scenario) {
    constexpr std::size_t most_enemies = 200;
    return scenario.spawns.size() <= most_enemies && scenario.camps.size() <= most_enemies;
}

inline World play_and_show(const Recording& recording, Tick ticks) {
    Timeline timeline(recording, no_history);
    std::string words;
    for (Events events; timeline.tick() < ticks && timeline.advance(events); events.clear()) {
        for (const Event& event : events) {
            describe_event(words, timeline.world(), event);
        }
    }
    words = json_text(state_json(timeline.world()));
    return timeline.world();
}

// `text` is the input that the replay came from.
inline void exercise(const Replay& replay, Tick ticks, std::string_view text, std::uint64_t written_one_in) {
    if (!is_small(*replay.recording.start.scenario)) {
        return;
    }
    const World world = play_and_show(replay.recording, ticks);
    const auto must_play_alike = [&](Result<Replay> written) {
        must(state_hash(play_and_show(must_read_back(std::move(written)).recording, ticks)) == state_hash(world),
             "what we wrote plays differently");
    };
    if (one_in(written_one_in, text, "save")) {
        must_read_back(read_save(write_save(world)));
    }
    if (one_in(written_one_in, text, "link")) {
        must_play_alike(read_link(write_link(replay)));
    }
    if (one_in(4 * written_one_in, text, "replay file")) {
        must_play_alike(read_replay(write_replay(replay)));
    }
}

}  // namespace campwatch::fuzz

// The editions are loaded first, or some input would be credited with all the code that reads them.
// NOLINTNEXTLINE(misc-definitions-in-headers): libFuzzer looks for it by name.
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
    for (std::int32_t edition = 1; edition <= campwatch::current_edition(); ++edition) {
        campwatch::fuzz::must_read_back(campwatch::find_edition(edition));
    }
    return 0;
}
