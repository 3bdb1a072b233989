#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/model/definition.hpp"

// The deployed team's modifiers and triggers as flat lists, with its builds folded into their formulas.
// They are working space: all of it follows from the party.
namespace campwatch {

// A run of one of the lists in `Bindings`.
struct Stretch {
    std::size_t first = 0;
    std::size_t count = 0;
};

template <class T>
std::span<const T> items_in(const std::vector<T>& list, Stretch stretch) {
    return {list.data() + stretch.first, stretch.count};
}

struct BoundLine {
    Stat stat = Stat::Hp;
    Stretch amount;
};

// Whose formula it is, and whom it is judged for.
struct Judged {
    std::uint32_t owner = 0;
    std::uint32_t member = 0;
    std::uint16_t kit = 0;

    bool operator==(const Judged&) const = default;
};

// A `Modifier` as it bears on one member.
struct BoundModifier {
    Judged judged;
    bool on_field_only = false;
    bool reads_stats = false;
    Stretch condition;
    Stretch lines;
};

// Something that a modifier reads, and what it was when they were last judged.
struct ModifierInput {
    Judged judged;
    Term term;
    double value = 0.0;
};

struct Listener {
    const TriggerRule* trigger = nullptr;
    std::uint32_t owner = 0;
    std::uint16_t kit = 0;
    std::uint16_t number = 0;  // see `Origin`
    Stretch condition;
};

struct Bindings {
    bool current = false;
    std::vector<BoundModifier> modifiers;  // in the order that they are judged
    std::vector<BoundLine> lines;
    std::vector<ModifierInput> inputs;
    bool raises_talents = false;      // some line adds levels, so a talent's number follows the modifiers
    std::uint64_t lineup = 0;         // who was on the field and who was down when the inputs were read
    bool stacks_are_read = false;     // no status has come, gone or been stacked since
    bool stats_are_judged = false;    // no status has changed them since
    std::vector<Listener> listeners;  // by type, and then in the order that they run
    std::array<Stretch, trigger_type_names.size()> listeners_to{};
    std::vector<Term> terms;
};

}  // namespace campwatch
