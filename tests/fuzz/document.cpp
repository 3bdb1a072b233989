#include "core/content/encounter_file.hpp"
#include "core/content/tuning_file.hpp"
#include "core/saves/input.hpp"
#include "tests/fuzz/fuzzing.hpp"
#include "tests/fuzz/mutator.hpp"

// Scenarios, saves, replay files, tuning files and built-in names.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    using namespace campwatch;
    const std::string_view text = fuzz::text_of(bytes, size);
    if (text.contains(tuning_format)) {
        static const Start start = open_input("proto")->replay.recording.start;
        if (const Result<Tuning> tuning = read_tuning(*start.scenario->catalog, text)) {
            fuzz::must_read_back(read_tuning(*start.scenario->catalog, write_tuning(*tuning)));
            fuzz::play_and_show({.start = {.scenario = start.scenario, .tuning = *tuning}}, 60);
        }
    } else if (const auto input = fuzz::one_in(16, text, "edition") ? open_input_in(text, 1) : open_input(text)) {
        lint_encounter(*input->replay.recording.start.scenario);
        fuzz::exercise(input->replay, 60, text, 6);
    }
    return 0;
}
