#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/content/edition.hpp"

// An index lets an edition be used before its definitions and scenarios have been downloaded. It gives every kit the
// place, and every name the label, that it has when all are read, so a fight cannot tell what has been downloaded.
namespace campwatch {

std::string index_path(std::int32_t edition);

// Stands for the latest edition's manifest, which the page would otherwise have to carry. It is an open edition's for
// as long as today's files and defaults are the frozen ones.
std::string brief_manifest_path(std::int32_t edition);

struct IndexFile {
    std::string path;  // as an asset's
    std::string text;
};

// The index of an edition that was read whole, the names of its kits' rows, and each kit's own part of the table of
// talents. Throws `BadInput`.
std::vector<IndexFile> index_files(const Edition& edition);

// Lists the edition's scenarios, and gives `catalog` its party tables and an outline of each kit, which
// `require_kit` completes. `files` holds what `index_files` made. Throws `BadInput`.
void add_indexed_content(Edition& edition, Catalog& catalog, Cursor index, AssetList files);

}  // namespace campwatch
