#pragma once

#include <span>

#include "core/content/assets.hpp"
#include "core/json/json_cursor.hpp"
#include "core/model/catalog.hpp"

// Builds kinds from the tables that docs/data.md describes.
namespace campwatch {

// What completes a kind's row of stats: traits, attack styles and sizes.
struct KindTables;

// Adds the kinds with their curves, drops and items. Throws `BadInput`.
Shared<KindTables> add_builtin_kinds(Catalog& catalog, std::span<const Asset> assets);

// Adds the "kinds" that a document carries, with its "curves". A row replaces the kind with its id.
void add_carried_kinds(Catalog& catalog, const KindTables& tables, Cursor document);

// The "gauge", "gauge_needed" and "blunt_hits_needed" of a kind's shield or a move set's.
ElementalShield shield_costs_from(Cursor json, Element element);

// Adds a kind that a move set declares, and returns its index.
std::uint32_t add_part(Catalog& catalog, const KindTables& tables, Cursor row);

// A kind's move set as JSON with nothing left to inherit, and the size of the kind that it was written for.
struct WrittenMoveSet {
    Json json;
    double size = 1.0;
};

// The kind must have a move set, read or built in.
WrittenMoveSet written_move_set(const Kind& kind, const KindTables& tables);

}  // namespace campwatch
