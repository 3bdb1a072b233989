#include "cli/assets.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "core/content/edition.hpp"

// The program's own `assets()`, in place of the core's.
namespace campwatch::cli {
namespace {

struct DraftAssets {
    std::deque<std::string> texts;
    std::vector<Asset> files;
};

std::string text_of_draft(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

// The definitions under `root` take the place of the built-in ones. The indexes would be stale, so they are left out.
DraftAssets drafts_under(const std::filesystem::path& root) {
    DraftAssets drafts;
    const std::string manifest = "editions/" + std::to_string(current_edition(embedded_assets())) + ".json";
    for (const Asset& file : embedded_assets()) {
        if (file.path == manifest) {
            // A frozen edition would find its own files by their hashes, so the latest is opened.
            drafts.files.push_back({.path = file.path, .text = "{}"});
        } else if (!file.path.ends_with("/index.json") && !file.path.ends_with("/manifest.json")) {
            drafts.files.push_back(file);
        }
    }
    std::error_code problem;
    if (!std::filesystem::is_directory(root, problem)) {
        (void)std::fprintf(stderr, "campwatch: CAMPWATCH_ASSETS: there is no folder %s\n", root.c_str());
        std::exit(2);  // NOLINT(concurrency-mt-unsafe): no thread has started
    }
    for (const std::string folder : {"gear/", "kits/", "traits/"}) {
        if (!std::filesystem::is_directory(root / folder, problem)) {
            continue;
        }
        // An old edition finds its files by their hashes, wherever they lie.
        for (Asset& file : drafts.files) {
            file.path = file.path.starts_with(folder) ? "editions/replaced" : file.path;
        }
        for (const auto& entry : std::filesystem::recursive_directory_iterator(root / folder, problem)) {
            if (entry.path().extension() == ".json") {
                const std::string& path =
                    drafts.texts.emplace_back(entry.path().lexically_relative(root).generic_string());
                drafts.files.push_back({.path = path, .text = drafts.texts.emplace_back(text_of_draft(entry.path()))});
            }
        }
    }
    std::ranges::stable_sort(drafts.files, {}, &Asset::path);
    return drafts;
}

}  // namespace
}  // namespace campwatch::cli

std::span<const campwatch::Asset> campwatch::assets() {
    static const char* const root = std::getenv("CAMPWATCH_ASSETS");  // NOLINT(concurrency-mt-unsafe): nothing sets it
    if (root == nullptr) {
        return cli::embedded_assets();
    }
    static const cli::DraftAssets drafts = cli::drafts_under(root);
    return drafts.files;
}
