#include "core/content/lint_file.hpp"
#include "core/content/scenario_file.hpp"
#include "tests/fuzz/fuzzing.hpp"
#include "tests/fuzz/mutator.hpp"

// The input is what a kind's "move_set" holds. It is linted, and two of the kind fight the pilot.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    using namespace campwatch;
    const std::string_view text = fuzz::text_of(bytes, size);
    const Result<Shared<Scenario>> scenario = read_json(text, [](Cursor move_set) {
        Json document = *parse_json(R"({"driver": "pilot", "party": {"members": [{"character": "Kaeya", "level": 90}]},
            "camps": [{"fill": {"kind": "Subject", "level": 50, "count": 2, "centre": [0, 4]}}]})");
        const Json kind =
            Json::object({{"id", 9001}, {"name", "Subject"}, {"like", "Hilichurl"}, {"move_set", move_set.json()}});
        document.set("kinds", Json::Array{kind});
        return scenario_from(Cursor(document));
    });
    if (scenario) {
        lint_additions(*(*scenario)->catalog, *builtin_catalog());
        fuzz::exercise({.recording = {.start = start_of(*scenario)}}, 500, text, 24);
    }
    return 0;
}
