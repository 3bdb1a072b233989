#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>

#include "core/replay/timeline.hpp"

namespace campwatch::cli {

// What a fight came to, gathered tick by tick for a person to read.
class FightSummary {
public:
    void note(std::span<const Event> events);
    [[nodiscard]] std::string text(const World& world) const;

private:
    struct Dealt {
        double damage = 0.0;
        std::int64_t hits = 0;
    };

    [[nodiscard]] std::string outcome_lines(const World& world) const;
    [[nodiscard]] std::string damage_table(const World& world) const;

    std::map<EntityId, Dealt> dealt_;
    PerReaction<std::int64_t> reactions_;
    std::int64_t deaths_ = 0;
    std::int64_t staggers_ = 0;
    std::int64_t strikes_ = 0;
    std::int64_t strikes_landed_ = 0;
    std::int64_t falls_ = 0;
    Tick last_death_ = 0;
};

// Says where a replay stopped matching its digests, and why it may have.
std::string difference_text(const Difference& difference);

}  // namespace campwatch::cli
