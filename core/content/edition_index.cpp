#include "core/content/edition_index.hpp"

#include <algorithm>
#include <memory>

#include "core/content/character_tables.hpp"
#include "core/model/names.hpp"

namespace campwatch {
namespace {

std::string talents_part_path(std::int32_t edition, std::string_view definition) {
    return "editions/" + std::to_string(edition) + "/talents/" + std::string(definition);
}

// The kits that a definition file adds when it is read in its turn, which is after the catalog's first `first`.
std::vector<Shared<Kit>> kits_of_file(const Catalog& catalog, std::size_t first, const Asset& file, Cursor talents) {
    Catalog earlier = catalog;
    earlier.kits.resize(first);
    for (Character& character : earlier.characters) {
        if (character.kit >= first) {
            character.kit.reset();
        }
    }
    add_definition(earlier, file, talents);
    if (earlier.labels != catalog.labels || earlier.curves.size() != catalog.curves.size()) {
        throw BadInput{{.place = std::string(file.path), .cause = "it adds names or curves that no index can hold"}};
    }
    return {earlier.kits.begin() + static_cast<std::ptrdiff_t>(first), earlier.kits.end()};
}

// A rotation may ask after any kit's statuses and summons, so an outline has their names: [label, key, aliases…].
template <class Row>
Json row_names_json(const std::vector<Row>& rows) {
    return json_array(rows, [](const Row& row) {
        Json::Array names{row.label, row.key};
        names.insert(names.end(), row.aliases.begin(), row.aliases.end());
        return names;
    });
}

template <class Row>
void read_row_names(std::vector<Row>& rows, Cursor json) {
    for (const Cursor item : json.items()) {
        const std::vector<Cursor> names = item.items(2);
        Row& row = rows.emplace_back();
        row.label = names[0].whole<Label>();
        row.key = names[1].text();
        for (const Cursor alias : std::span(names).subspan(2)) {
            row.aliases.push_back(alias.text());
        }
    }
}

std::string row_names_path(std::int32_t edition) { return "editions/" + std::to_string(edition) + "/row_names.json"; }

using Outlines = std::vector<std::shared_ptr<Kit>>;

// The file has [statuses, summons] for each kit. One that has been read has its rows already.
void add_row_names(const Outlines& outlines, const Asset& file) {
    const Json names = or_throw(text_of(file).and_then(parse_json));
    auto outline = outlines.begin();
    for (const Cursor rows : Cursor(names)["kits"].items(outlines.size(), outlines.size())) {
        if (Kit& kit = **outline++; kit.statuses.empty() && kit.summons.empty()) {
            read_row_names(kit.statuses, rows.items(2, 2)[0]);
            read_row_names(kit.summons, rows.items(2, 2)[1]);
        }
    }
}

// They are over a third of an index, and only rotations need them, so the page downloads them apart.
void provide_row_names(Catalog& catalog, Outlines outlines, const Asset& file) {
    if (file.download == nullptr) {
        add_row_names(outlines, file);
        return;
    }
    catalog.row_names_reader = [unnamed = std::make_shared<Outlines>(std::move(outlines)), file] {
        return unnamed->empty() ? Result<void>{} : guarded([&] {
            add_row_names(*unnamed, file);
            unnamed->clear();
        });
    };
}

Json outline_json(const Shared<Kit>& kit) { return Json::Array{kit->key, kit->name, std::to_underlying(kit->type)}; }

std::shared_ptr<Kit> outline_from(Cursor json) {
    const std::vector<Cursor> parts = json.items(3, 3);
    auto kit = std::make_shared<Kit>();
    kit->key = parts[0].text();
    kit->name = parts[1].text();
    kit->type = static_cast<KitType>(parts[2].whole<std::uint8_t>());
    return kit;
}

// Calls `visit(key, rows, column)` for each column of the party tables that definitions fill.
template <class AnyCatalog, class Visit>
void for_each_kit_column(AnyCatalog& catalog, const Visit& visit) {
    visit("characters", catalog.characters, &Character::kit);
    visit("weapons", catalog.weapons, &Weapon::kit);
    visit("two_piece", catalog.artifact_sets, &ArtifactSet::two_piece);
    visit("four_piece", catalog.artifact_sets, &ArtifactSet::four_piece);
}

void write_kit_columns(Json& index, const Catalog& catalog) {
    for_each_kit_column(catalog, [&index](std::string_view key, const auto& rows, auto column) {
        index.set(key,
                  json_array(rows, [column](const auto& row) { return row.*column ? Json(*(row.*column)) : Json(); }));
    });
    index.set("one_piece", json_array(catalog.artifact_sets, [](const ArtifactSet& set) { return set.one_piece; }));
}

void read_kit_columns(Catalog& catalog, Cursor index) {
    for_each_kit_column(catalog, [index](std::string_view key, auto& rows, auto column) {
        auto row = rows.begin();
        for (const Cursor kit : index[key].items(rows.size(), rows.size())) {
            (*row++).*column = kit.is_number() ? std::optional(kit.whole<std::uint32_t>()) : std::nullopt;
        }
    });
    auto set = catalog.artifact_sets.begin();
    for (const Cursor flag : index["one_piece"].items(0, catalog.artifact_sets.size())) {
        (set++)->one_piece = flag.flag();
    }
}

// A definition file that has yet to be read, and the outlines that stand for its kits.
struct UnreadFile {
    Asset file;
    std::optional<Asset> talents;
    std::size_t first = 0;
    Outlines outlines;
};

// Each outline is completed where it lies, so every copy of the catalog, and every world, has the kit from then on.
void read_unread_file(const Catalog& indexed, UnreadFile unread) {
    // Both are asked for before either is missed.
    const Result<std::string_view> talents_text = unread.talents ? text_of(*unread.talents) : R"({"talents": {}})";
    unread.file.text = or_throw(text_of(unread.file));
    const Json talents = or_throw(talents_text.and_then(parse_json));
    const std::vector<Shared<Kit>> kits = kits_of_file(indexed, unread.first, unread.file, Cursor(talents));
    for (std::size_t index = 0; index < unread.outlines.size(); ++index) {
        *unread.outlines[index] = *kits.at(index);
    }
}

void leave_unread(Catalog& catalog, std::vector<UnreadFile> files) {
    const auto indexed = std::make_shared<const Catalog>(catalog);
    catalog.unread = std::make_shared<UnreadKits>();
    for (UnreadFile& file : files) {
        const std::vector<Shared<Kit>> outlines(file.outlines.begin(), file.outlines.end());
        catalog.unread->push_back({.outlines = outlines, .read = [indexed, unread = std::move(file)] {
                                       return guarded([&] { read_unread_file(*indexed, unread); });
                                   }});
    }
}

Json talents_of(const std::vector<Shared<Kit>>& kits, Cursor table) {
    Json part = Json::object();
    for (const auto& [name, numbers] : table["talents"].entries()) {
        const auto is_theirs = [name](const Shared<Kit>& kit) {
            return kit->type == KitType::Character && same_name(kit->name, name);
        };
        if (std::ranges::any_of(kits, is_theirs)) {
            part.set(name, numbers.json());
        }
    }
    return part;
}

}  // namespace

std::string index_path(std::int32_t edition) { return "editions/" + std::to_string(edition) + "/index.json"; }

std::string brief_manifest_path(std::int32_t edition) {
    return "editions/" + std::to_string(edition) + "/manifest.json";
}

std::vector<IndexFile> index_files(const Edition& edition) {
    const Catalog& catalog = *edition.catalog;
    const Json table = or_throw(parse_json(asset_at(edition.assets, talents_path).value().text));
    std::vector<IndexFile> made;
    Json::Array definitions;
    Json::Array row_names;
    std::size_t first = 0;
    for (const Asset& file : edition.assets) {
        if (!is_definition(file)) {
            continue;
        }
        const std::vector<Shared<Kit>> kits = kits_of_file(catalog, first, file, Cursor(table));
        first += kits.size();
        definitions.push_back(json_array(kits, outline_json));
        for (const Shared<Kit>& kit : kits) {
            row_names.emplace_back(Json::Array{row_names_json(kit->statuses), row_names_json(kit->summons)});
        }
        if (const Json part = talents_of(kits, Cursor(table)); part != Json::object()) {
            made.push_back({.path = talents_part_path(edition.number, file.path),
                            .text = json_text(Json::object({{"talents", part}}))});
        }
    }
    const auto scenario_row = [](const BuiltinScenario& each) {
        return Json::Array{each.name, each.title, each.description};
    };
    Json index = Json::object({{"scenarios", json_array(edition.scenarios, scenario_row)},
                               {"labels", json_array(catalog.labels)},
                               {"definitions", std::move(definitions)}});
    write_kit_columns(index, catalog);
    made.push_back({.path = index_path(edition.number), .text = json_text(index)});
    made.push_back(
        {.path = row_names_path(edition.number), .text = json_text(Json::object({{"kits", std::move(row_names)}}))});
    return made;
}

void add_indexed_content(Edition& edition, Catalog& catalog, Cursor index, AssetList files) {
    for (const Cursor scenario : index["scenarios"].items()) {
        const std::vector<Cursor> row = scenario.items(3, 3);
        edition.scenarios.push_back({.name = row[0].text(), .title = row[1].text(), .description = row[2].text()});
    }
    add_party_tables(catalog, edition.assets);
    read_kit_columns(catalog, index);
    catalog.labels.clear();
    for (const Cursor label : index["labels"].items()) {
        catalog.labels.push_back(label.text());
    }
    std::vector<UnreadFile> unread;
    Outlines outlines;
    const std::vector<Cursor> definitions = index["definitions"].items();
    for (const Asset& file : edition.assets) {
        if (!is_definition(file)) {
            continue;
        }
        const Cursor kits = definitions.at(unread.size());
        unread.push_back({.file = file,
                          .talents = asset_at(files, talents_part_path(edition.number, file.path)),
                          .first = catalog.kits.size()});
        for (const Cursor kit : kits.items()) {
            outlines.push_back(outline_from(kit));
            unread.back().outlines.push_back(outlines.back());
            catalog.kits.push_back(outlines.back());
        }
    }
    provide_row_names(catalog, std::move(outlines), asset_at(files, row_names_path(edition.number)).value());
    leave_unread(catalog, std::move(unread));
}

}  // namespace campwatch
