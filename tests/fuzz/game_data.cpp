#include "core/content/scenario_file.hpp"
#include "core/imports/import_enemies.hpp"
#include "core/imports/import_merge.hpp"
#include "core/imports/import_puzzles.hpp"
#include "tests/fuzz/fuzzing.hpp"
#include "tests/fuzz/mutator.hpp"

// The importers of the game's tables and of the map, and what they write. Each takes several files, so an input is an
// object of them: "monsters", "curves" and "codex"; "points", "labels" and "anchors"; a "catalog", a "slice" or a
// "kit"; and with any of those a "scenario".
namespace campwatch::fuzz {
namespace {

std::string file_in(Cursor files, std::string_view key, std::string_view otherwise = "") {
    return files.has(key) ? json_text(files[key].json()) : std::string(otherwise);
}

std::string scenario_in(Cursor files) { return file_in(files, "scenario", R"({"camps": []})"); }

void play_merged(const Result<std::string>& text) {
    if (const auto scenario = text.and_then(read_scenario); scenario && is_small(**scenario)) {
        play_and_show({.start = start_of(*scenario)}, 20);
    }
}

void import_dump(Cursor files) {
    const DumpTables tables{file_in(files, "monsters"), file_in(files, "curves"), file_in(files, "codex")};
    const std::string scenario = scenario_in(files);
    const EnemyImport imported = or_throw(import_enemies(
        tables, *builtin_catalog(), files.has("scenario") ? std::optional<std::string_view>(scenario) : std::nullopt));
    must(is_catalog(imported.catalog), "what we wrote is no catalog");
}

void import_map(Cursor files) {
    // A fit takes the square of their number, some hundreds of times.
    constexpr std::size_t most_anchors = 16;
    const std::vector<MapPoint> points = or_throw(read_map_points(file_in(files, "points")));
    if (files.has("labels")) {
        label_notes(points, or_throw(read_map_labels(file_in(files, "labels"))));
    }
    MapTransform transform;
    if (files.has("anchors")) {
        const std::vector<Vec2> scene = or_throw(read_scene_anchors(file_in(files, "anchors")));
        const std::vector<Vec2> anchors = map_anchors(points);
        if (std::max(scene.size(), anchors.size()) <= most_anchors) {
            transform = or_throw(fit_map_transform(anchors, scene)).transform;
        }
    }
    for (const Slice& slice : or_throw(import_puzzles(points, transform)).slices) {
        must(is_slice(slice.text), "what we wrote is no slice");
        play_merged(with_slice(scenario_in(files), slice.text, slice.region));
    }
}

}  // namespace
}  // namespace campwatch::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    using namespace campwatch;
    using namespace campwatch::fuzz;
    static_cast<void>(read_json(text_of(bytes, size), [](Cursor files) {
        if (files.has("monsters")) {
            import_dump(files);
        } else if (files.has("points")) {
            import_map(files);
        } else if (files.has("catalog")) {
            play_merged(with_catalog(scenario_in(files), file_in(files, "catalog")));
        } else if (files.has("kit")) {
            play_merged(with_kit(scenario_in(files), file_in(files, "kit")));
        } else {
            play_merged(with_slice(scenario_in(files), file_in(files, "slice")));
        }
    }));
    return 0;
}
