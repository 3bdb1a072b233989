#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/math/ticks.hpp"
#include "core/math/vec2.hpp"
#include "core/model/element.hpp"
#include "core/model/ids.hpp"

namespace campwatch {

enum class PuzzleType : std::uint8_t { Monuments, Seelie, Trial, Shrine };
inline constexpr auto puzzle_type_names = std::to_array<std::string_view>({"monuments", "seelie", "trial", "shrine"});
constexpr std::string_view name_of(PuzzleType type) { return puzzle_type_names[std::to_underlying(type)]; }

// A solved puzzle has a chest, until that is claimed. Only a trial can fail, and a shrine is never active.
enum class PuzzleState : std::uint8_t { Idle, Active, Failed, Solved, Claimed };

// Each type has its own words: an active Seelie is "led", and an active trial "running".
constexpr std::string_view name_of(PuzzleType type, PuzzleState state) {
    constexpr std::array<std::array<std::string_view, 5>, puzzle_type_names.size()> names{{
        {"unlit", "partly_lit", "", "solved", "claimed"},
        {"resting", "led", "", "settled", "claimed"},
        {"idle", "running", "failed", "solved", "claimed"},
        {"shut", "", "", "open", "claimed"},
    }};
    return names[std::to_underlying(type)][std::to_underlying(state)];
}

// The regions that have Shrines of Depths, each with a key of its own.
enum class Nation : std::uint8_t { Mondstadt, Liyue, Inazuma, Sumeru, Fontaine, Natlan, NodKrai, Snezhnaya };
inline constexpr auto nation_names = std::to_array<std::string_view>(
    {"mondstadt", "liyue", "inazuma", "sumeru", "fontaine", "natlan", "nod-krai", "snezhnaya"});
inline constexpr auto nation_titles = std::to_array<std::string_view>(
    {"Mondstadt", "Liyue", "Inazuma", "Sumeru", "Fontaine", "Natlan", "Nod-Krai", "Snezhnaya"});

inline constexpr std::uint32_t primogem_item = 201;

// These ids are our own.
constexpr std::uint32_t key_item(Nation nation) { return 900'001U + std::to_underlying(nation); }

// Of monuments or targets in one puzzle.
inline constexpr std::size_t most_puzzle_pieces = 32;

struct MonumentSetup {
    Vec2 position{0.0, 0.0};
    Element element = Element::Pyro;
    bool timed = false;
};

struct PuzzleSetup {
    std::string id;
    PuzzleType type = PuzzleType::Monuments;
    Vec2 position{0.0, 0.0};  // a Seelie's start, a trial's marker, a shrine, or the middle of the monuments
    Vec2 chest{0.0, 0.0};
    std::vector<Nation> keys;  // in its chest
    std::vector<MonumentSetup> monuments;
    Vec2 court{0.0, 0.0};
    std::vector<Vec2> targets;
    std::uint32_t targets_needed = 0;
    std::optional<Tick> time_limit;     // none: the constant
    Nation nation = Nation::Mondstadt;  // of a shrine
};

// What a save keeps of a solved puzzle.
struct PuzzleProgress {
    std::string id;
    bool claimed = false;
};

// A whole puzzle, by its place in `Scenario::puzzles`.
constexpr EntityId puzzle_id(std::uint32_t puzzle) { return {.type = EntityType::Puzzle, .index = puzzle}; }

}  // namespace campwatch
