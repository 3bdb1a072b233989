#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/math/storage.hpp"
#include "core/model/character.hpp"
#include "core/model/compat.hpp"
#include "core/model/error.hpp"
#include "core/model/kind.hpp"
#include "core/model/kit.hpp"
#include "core/model/limits.hpp"
#include "core/model/rules.hpp"

namespace campwatch {

// A definition file that has yet to be read. Its kits are outlines, with only their names, until `read` fills
// them.
struct UnreadDefinition {
    std::vector<Shared<Kit>> outlines;
    std::function<Result<void>()> read;
};
using UnreadKits = std::vector<UnreadDefinition>;

// Everything that can be placed or played. It is constant, and shared by every world that uses it.
struct Catalog {
    std::vector<std::string> labels{fixed_labels.begin(), fixed_labels.end()};
    std::vector<Curve> curves;
    std::vector<Kind> kinds;
    std::vector<Item> items;
    std::vector<DropFamily> drop_families;
    std::vector<DropBand> drop_bands;
    std::array<std::int32_t, limits::world_level + 1> monster_levels{};  // by World Level; the first is unused
    std::vector<Character> characters;
    std::vector<Weapon> weapons;
    std::vector<ArtifactSet> artifact_sets;
    std::array<Label, 2> greenery_labels{};  // of the two timed bonuses of Sprawling Greenery
    std::vector<Shared<Kit>> kits;           // characters' and gear's; see `Kit::type`
    std::int32_t edition = 0;
    Rules defaults = default_rules();    // the edition's, which attacks are written for
    std::string additions;               // the curves, kinds and kits that a scenario brought, as JSON
    Compat compat;                       // the edition's
    std::shared_ptr<UnreadKits> unread;  // null in a program without an index
    std::function<Result<void>(Catalog&, std::uint32_t kind)> move_set_reader;
    std::function<Result<void>()> row_names_reader;  // set only where they are downloaded
};

// Reading a built-in move set adds names and parts to a catalog, so it is done to a copy: a scenario's own. The error
// says that the family's file has yet to arrive.
inline bool has_unread_move_set(const Kind& kind) { return kind.built_in_moves && !kind.move_set; }
Result<Shared<Catalog>> read_move_set(const Catalog& catalog, std::uint32_t kind);

// All but the parts, which come last.
std::span<const Kind> placeable_kinds(const Catalog& catalog);

// Whether its moves are borrowed from another kind, for want of data.
bool is_stand_in(const Kind& kind);
// What follows its name wherever that is shown.
inline std::string_view stand_in_mark(const Kind& kind) { return is_stand_in(kind) ? " (stand-in)" : ""; }

// Gives the outlines their statuses' and summons' names, which a rotation may ask after. The error says that their file
// has yet to arrive.
inline Result<void> require_row_names(const Catalog& catalog) {
    return catalog.row_names_reader ? catalog.row_names_reader() : Result<void>{};
}

// Call it before using more of a kit than its key, name and type, unless a checked build holds the kit. The error says
// that its file has yet to arrive.
Result<void> require_kit(const Catalog& catalog, std::size_t kit);
bool is_outline(const Catalog& catalog, std::size_t kit);

// An index into `kits`, if the trait has rules of its own.
std::optional<std::uint32_t> find_trait_kit(const Catalog& catalog, Trait trait);

// The label for `text`, added if it is new.
Label intern_label(Catalog& catalog, std::string_view text);

// An index into `kinds`, by name in any case and spacing or by id. It finds no part. The error suggests a near name.
Result<std::uint32_t> find_kind(const Catalog& catalog, std::string_view name_or_id);

// "Item 7" for an id that the catalog lacks.
std::string item_name(const Catalog& catalog, std::uint32_t item);

// Levels past the curve's end take its last value.
double stat_at(const Catalog& catalog, GrownStat stat, std::int32_t level);

}  // namespace campwatch
