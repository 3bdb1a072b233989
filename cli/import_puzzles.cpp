#include "core/imports/import_puzzles.hpp"

#include <algorithm>
#include <filesystem>
#include <format>
#include <map>

#include "cli/console.hpp"
#include "cli/files.hpp"
#include "cli/subcommand.hpp"
#include "core/imports/import_merge.hpp"
#include "core/math/random.hpp"
#include "core/model/names.hpp"

namespace campwatch::cli {
namespace slices {
namespace {

namespace fs = std::filesystem;

// Says what the last import wrote, so that the next can tell those files from a person's own.
constexpr std::string_view manifest_file = ".campwatch-import";

using Files = std::map<std::string, std::string>;  // by name

std::string checksum_of(std::string_view text) { return std::format("{:016x}", hash_text(text)); }

Files last_checksums(const fs::path& folder) {
    if (!fs::exists(folder / manifest_file)) {
        return {};
    }
    const std::string path = (folder / manifest_file).string();
    return from_source(path, read_json(read_file(path), [](Cursor json) {
                           Files checksums;
                           for (const auto& [name, checksum] : json.entries()) {
                               checksums[fs::path(name).filename().string()] = checksum.text();
                           }
                           return checksums;
                       }));
}

void refuse_strangers(const fs::path& folder, const Files& files, const Files& ours) {
    for (const auto& [name, text] : files) {
        const fs::path path = folder / name;
        if (fs::exists(path) && !(fs::is_regular_file(path) && (ours.contains(name) || is_slice(read_file(path))))) {
            throw BadInput{{.place = path.string(),
                            .cause = "it is in the way, and no import wrote it; move it, or choose another --out"}};
        }
    }
}

// Writes every file before it replaces any, so that a full disk leaves the earlier output whole.
void replace_together(const fs::path& folder, const Files& files) {
    fs::path drafts;
    for (int attempt = 0; drafts.empty() || !fs::create_directory(drafts); ++attempt) {
        drafts = folder / std::format(".part{}", attempt);
    }
    const Result<void> written = guarded([&] {
        for (const auto& [name, text] : files) {
            write_file(drafts / name, text);
        }
    });
    if (written) {
        for (const auto& [name, text] : files) {
            fs::rename(drafts / name, folder / name);
        }
    }
    fs::remove_all(drafts);
    or_throw(written);
}

void remove_stale(const fs::path& folder, const Files& files, const Files& ours) {
    for (const auto& [name, checksum] : ours) {
        const fs::path path = folder / name;
        if (files.contains(name) || !fs::is_regular_file(path)) {
            continue;
        }
        if (checksum_of(read_file(path)) == checksum) {
            fs::remove(path);
        } else {
            tell(
                std::format("campwatch: {} has no places now, but was kept because it has been edited", path.string()));
        }
    }
}

void publish(const fs::path& folder, const PuzzleImport& result) {
    Files files{{"report.txt", result.report}};
    for (const Slice& slice : result.slices) {
        files[slice.region + ".json"] = slice.text;
    }
    for (const auto& [name, text] : files) {
        refuse_to_overwrite(folder / name);
    }
    try {
        const Files ours = last_checksums(folder);
        refuse_strangers(folder, files, ours);
        Json manifest = Json::object();
        for (const auto& [name, text] : files) {
            manifest.set(name, checksum_of(text));
        }
        files.emplace(manifest_file, json_text(manifest, Layout::Pretty));
        fs::create_directories(folder);
        replace_together(folder, files);
        remove_stale(folder, files, ours);
    } catch (const fs::filesystem_error& error) {
        throw BadInput{{.place = folder.string(), .cause = "cannot write there: " + error.code().message()}};
    }
}

Vec2 point_option(const Arguments& arguments, std::string_view option, Vec2 fallback) {
    const auto text = arguments.text(option);
    const Result<Vec2> point = text ? read_json("[" + *text + "]", [](Cursor json) { return json.point(); }) : fallback;
    if (!point) {
        throw BadUsage{
            std::format("{} needs two numbers within 100 km, like 1889.99,-1266.85, not \"{}\"", option, *text)};
    }
    return *point;
}

MapTransform given_transform(const Arguments& arguments) {
    constexpr double least_scale = 0.001;
    const MapTransform usual;
    return {.mirrored = !arguments.has("--no-mirror"),
            .turn_degrees = arguments.number("--turn").value_or(usual.turn_degrees),
            .scale = arguments.number("--scale", least_scale).value_or(usual.scale),
            .offset = point_option(arguments, "--offset", usual.offset)};
}

MapTransform fitted_transform(const std::string& path, std::span<const MapPoint> points) {
    const std::vector<Vec2> scene = from_source(path, read_scene_anchors(read_file(path)));
    const auto [transform, pairs, residual] = from_source(path, fit_map_transform(map_anchors(points), scene));
    tell(std::format("Fitted {} pairs, {} m apart: --turn {} --scale {} --offset {},{}{}", pairs,
                     number_text(residual, 2), number_text(transform.turn_degrees, 6), number_text(transform.scale, 7),
                     number_text(transform.offset.x, 3), number_text(transform.offset.y, 3),
                     transform.mirrored ? "" : " --no-mirror"));
    return transform;
}

int import_points(const Arguments& arguments) {
    const auto out = arguments.text("--out");
    const auto fit = arguments.text("--fit");
    if (!out) {
        throw BadUsage{"import puzzles needs --out DIR"};
    }
    for (const std::string_view part : {"--turn", "--scale", "--offset", "--no-mirror"}) {
        if (fit && arguments.has(part)) {
            throw BadUsage{std::format("--fit finds the whole transform, so it cannot go with {}", part)};
        }
    }
    const MapTransform given = given_transform(arguments);
    const Vec2 origin = point_option(arguments, "--origin", windrise_oak);
    const std::string& path = arguments.operands.front();
    const std::vector<MapPoint> points = from_source(path, read_map_points(read_file(path)));
    if (const auto tree = arguments.text("--labels")) {
        std::ranges::for_each(label_notes(points, from_source(*tree, read_map_labels(read_file(*tree)))), tell);
    }
    const PuzzleImport result =
        from_source(path, import_puzzles(points, fit ? fitted_transform(*fit, points) : given, origin));
    publish(*out, result);
    print(result.report);
    return 0;
}

const Registration registration(
    {.name = "import puzzles",
     .operands = "POINTS",
     .summary = "Make a slice of puzzles for each region from the official map's points.",
     .options = {{"--out", "DIR", "Write the slices and the report here. Required."},
                 {"--labels", "FILE", "The map's label tree, to name the puzzles that are passed over."},
                 {"--turn", "DEGREES", "The turn from the map's axes to the game's, anticlockwise."},
                 {"--scale", "S", "Metres in one of the map's units."},
                 {"--offset", "X,Z", "Where the map's origin lies in the game."},
                 {"--no-mirror", "", "Do not mirror the map's y first."},
                 {"--fit", "FILE", "Fit those four to the game's statues and waypoints: a JSON list of [x, z]."},
                 {"--origin", "X,Z", "The place in the game that becomes (0, 0). The default is Windrise's oak."}},
     .details = "Use a slice with --slice, or open it in the page.",
     .run = import_points});

}  // namespace
}  // namespace slices
}  // namespace campwatch::cli
