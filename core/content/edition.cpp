#include "core/content/edition.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>

#include "core/content/character_tables.hpp"
#include "core/content/edition_index.hpp"
#include "core/content/party_file.hpp"
#include "core/math/heap_sort.hpp"
#include "core/model/names.hpp"
#include "core/puzzle/puzzles.hpp"

namespace campwatch {
namespace {

constexpr std::string_view scenario_folder = "scenarios/";
constexpr std::string_view json_extension = ".json";

std::string manifest_path(std::int32_t number) { return "editions/" + std::to_string(number) + ".json"; }

Compat compat_from(Cursor manifest) {
    std::vector<std::string_view> names;
    std::ranges::transform(compat_flags, std::back_inserter(names), &CompatFlag::name);
    Compat compat;
    for (const Cursor name : manifest.items_of("compat")) {
        compat.*compat_flags[name.name("compat flag", names)].flag = true;
    }
    return compat;
}

// "constants" has the default and range of those that the edition knew, and "defaults" its values for later ones.
Tuning defaults_from(Cursor manifest) {
    Tuning defaults;
    const auto keep = [&defaults](std::string_view key, Cursor value) {
        if (!std::ranges::contains(constants(), key, &Constant::key)) {
            value.fail("there is no such constant");
        }
        set_value(defaults, key, value.number() == todays_default(key) ? std::nullopt : std::optional(value.number()));
    };
    for (const auto& [key, row] : manifest.entries_of("constants")) {
        keep(key, row.items(3, 3).front());
    }
    for (const auto& [key, value] : manifest.entries_of("defaults")) {
        keep(key, value);
    }
    return defaults;
}

// A manifest without "files" is an open edition's, whose files are today's.
void find_files(Edition& edition, Cursor manifest, AssetList files) {
    if (!manifest.has("files")) {
        std::ranges::copy_if(files, std::back_inserter(edition.assets),
                             [](const Asset& file) { return !file.path.starts_with("editions/"); });
    }
    for (const auto& [path, hash] : manifest.entries_of("files")) {
        const auto found = std::ranges::find(files, hash.text(), &Asset::hash);
        if (found == files.end()) {
            hash.fail("this file has changed, and the old one is not archived; run node tools/archive-editions.mjs");
        }
        edition.assets.push_back(*found);
        edition.assets.back().path = *edition.rebuilt.emplace_back(std::make_shared<const std::string>(path));
    }
    heap_sort(edition.assets, &Asset::path);
}

void list_scenarios(Edition& edition) {
    for (const std::string_view name : scenario_names(edition)) {
        edition.scenarios.push_back(or_throw(read_json(*scenario_text(edition, name), [name](Cursor json) {
            return BuiltinScenario{.name = std::string(name),
                                   .title = json.text_or("name", name),
                                   .description = json.text_or("description", "")};
        })));
    }
}

// All are asked for before any is missed. The talents are read a kit at a time.
void download_tables(Edition& edition) {
    Result<void> all;
    for (Asset& file : edition.assets) {
        if (file.path.starts_with("data/") && file.path != talents_path) {
            if (Result<void> got = text_of(file).transform([&file](auto text) { file.text = text; }); !got) {
                all = std::move(got);
            }
        }
    }
    or_throw(all);
}

Shared<Edition> load_edition(std::int32_t number, AssetList files) {
    const auto edition = std::make_shared<Edition>(Edition{.number = number});
    const auto catalog = std::make_shared<Catalog>();
    catalog->edition = number;
    const auto index_text =
        asset_at(files, index_path(number)).transform([](const Asset& file) { return text_of(file); });
    const std::optional<Asset> brief = asset_at(files, brief_manifest_path(number));
    const std::string_view manifest_text =
        or_throw(text_of(brief ? *brief : asset_at(files, manifest_path(number)).value()));
    const Result<void> read = read_json(manifest_text, [&](Cursor manifest) {
        manifest.allow_keys({"compat", "defaults", "constants", "files"});
        catalog->compat = compat_from(manifest);
        edition->defaults = defaults_from(manifest);
        find_files(*edition, manifest, files);
    });
    if (!read) {
        throw BadInput{{.place = manifest_path(number), .cause = message_of(read.error())}};
    }
    for (const Constant& constant : constants()) {
        constant.write(catalog->defaults,
                       find_setting(edition->defaults, constant.key).value_or(constant.default_value));
    }
    download_tables(*edition);
    edition->kind_tables = add_builtin_kinds(*catalog, edition->assets);
    add_puzzle_items(*catalog);
    if (index_text) {
        const Json index = or_throw(index_text->and_then(parse_json));
        add_indexed_content(*edition, *catalog, Cursor(index), files);
    } else {
        add_party_data(*catalog, edition->assets);
        list_scenarios(*edition);
    }
    edition->catalog = catalog;
    return edition;
}

}  // namespace

std::int32_t current_edition(AssetList files) {
    std::int32_t number = 0;
    while (std::ranges::contains(files, manifest_path(number + 1), &Asset::path)) {
        ++number;
    }
    return number;
}

Result<Shared<Edition>> find_edition(std::int32_t number, AssetList files) {
    const std::int32_t current = current_edition(files);
    if (number > current) {
        return failure("", "this was made by a newer version of Campwatch: it needs edition " + std::to_string(number) +
                               " of the data, and this one has up to edition " + std::to_string(current));
    }
    if (number < 1) {
        return failure("", "this was made before the first release, with data that was never frozen");
    }
    const auto load = [number, files] { return guarded([&] { return load_edition(number, files); }); };
    if (files.data() != assets().data()) {
        return load();
    }
    // The page has one thread, and would download the messages of a lock's errors.
#if !defined(__EMSCRIPTEN__) || defined(__EMSCRIPTEN_PTHREADS__)
    static std::mutex turn;
    const std::scoped_lock lock(turn);
#endif
    static std::map<std::int32_t, Shared<Edition>> loaded;
    if (const auto found = loaded.find(number); found != loaded.end()) {
        return found->second;
    }
    return load().transform([number](const Shared<Edition>& edition) { return loaded[number] = edition; });
}

Shared<Edition> edition_from(Cursor document, AssetList files) {
    return or_throw(find_edition(document.whole_or("edition", current_edition(files), 0), files));
}

double todays_default(std::string_view key) {
    const auto found = std::ranges::find(constants(), key, &Constant::key);
    return found == constants().end() ? 0.0 : found->default_value;
}

std::vector<std::string_view> scenario_names(const Edition& edition) {
    std::vector<std::string_view> names;
    for (const Asset& asset : edition.assets) {
        if (asset.path.starts_with(scenario_folder) && asset.path.ends_with(json_extension)) {
            std::string_view name = asset.path.substr(scenario_folder.size());
            name.remove_suffix(json_extension.size());
            names.insert(name == "windrise" ? names.begin() : names.end(), name);
        }
    }
    return names;
}

Result<std::string_view> scenario_text(const Edition& edition, std::string_view name) {
    const std::vector<std::string_view> names = scenario_names(edition);
    const auto found = find_name(names, name);
    if (!found) {
        return failure("", unknown_name("built-in scenario", name, names));
    }
    return text_of(
        *asset_at(edition.assets, std::string(scenario_folder).append(names[*found]).append(json_extension)));
}

}  // namespace campwatch
