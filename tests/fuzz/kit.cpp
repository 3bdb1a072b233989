#include "core/content/lint_file.hpp"
#include "core/content/scenario_file.hpp"
#include "tests/fuzz/fuzzing.hpp"
#include "tests/fuzz/mutator.hpp"

// The kit is linted, and its character plays against a camp.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    using namespace campwatch;
    const std::string_view text = fuzz::text_of(bytes, size);
    const Result<Shared<Scenario>> scenario = read_json(text, [text](Cursor kit) {
        const Cursor who = kit["character"].is_array() ? kit["character"].items(1).front() : kit["character"];
        const Json member =
            Json::object({{"character", who.is_object() ? who["name"].text() : who.text()},
                          {"level", 90},
                          {"constellation", kit.has("constellations") && !fuzz::one_in(4, text, "c0") ? 6 : 0}});
        // Plain attacks, since a built-in move set would be read again for each input.
        Json document = *parse_json(R"({"driver": "pilot", "camps": [{"move_set": "basic",
            "fill": {"kind": "Pyro Slime", "level": 100, "count": 2, "centre": [0, 2]}}]})");
        document.set("party", Json::object({{"members", Json::Array{member}}}));
        document.set("kits", Json::Array{kit.json()});
        return scenario_from(Cursor(document));
    });
    if (scenario) {
        lint_additions(*(*scenario)->catalog, *builtin_catalog());
        fuzz::exercise({.recording = {.start = start_of(*scenario)}}, 400, text, 24);
    }
    return 0;
}
