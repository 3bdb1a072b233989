// Writes each edition's index under FOLDER, for the builds of the program and the page. Usage: index_editions FOLDER
#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <fstream>

#include "core/content/edition_index.hpp"

namespace campwatch {
namespace {

// Whether its defaults are today's, and its folders hold today's files.
bool is_as_today(const Edition& edition) {
    std::vector<Asset> todays;
    std::ranges::copy_if(assets(), std::back_inserter(todays), [&edition](const Asset& file) {
        const std::string_view folder = file.path.substr(0, file.path.find('/') + 1);
        return std::ranges::any_of(edition.assets, [folder](const Asset& own) { return own.path.starts_with(folder); });
    });
    const auto is_same = [](const Asset& one, const Asset& other) {
        return one.path == other.path && one.hash == other.hash;
    };
    return edition.defaults.empty() && std::ranges::equal(todays, edition.assets, is_same);
}

IndexFile brief_manifest(const Edition& edition) {
    const std::string_view whole = asset_text("editions/" + std::to_string(edition.number) + ".json");
    return {.path = brief_manifest_path(edition.number), .text = std::string(is_as_today(edition) ? "{}" : whole)};
}

void write_indexes(const std::filesystem::path& folder) {
    for (std::int32_t number = 1; number <= current_edition(); ++number) {
        const Shared<Edition> edition = or_throw(find_edition(number));
        std::vector<IndexFile> files = index_files(*edition);
        if (number == current_edition()) {
            files.push_back(brief_manifest(*edition));
        }
        for (const IndexFile& file : files) {
            const std::filesystem::path path = folder / file.path;
            std::filesystem::create_directories(path.parent_path());
            if (!(std::ofstream(path, std::ios::binary) << file.text << std::flush)) {
                throw BadInput{{.place = path.string(), .cause = "it could not be written"}};
            }
        }
    }
}

}  // namespace
}  // namespace campwatch

int main(int count, char** words) {
    using namespace campwatch;
    const Result<void> done =
        count == 2 ? guarded([&] { write_indexes(words[1]); }) : failure("", "usage: index_editions FOLDER");
    if (!done) {
        (void)std::fprintf(stderr, "index_editions: %s\n", message_of(done.error()).c_str());
    }
    return done ? 0 : 1;
}
