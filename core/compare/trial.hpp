#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/compare/ladder.hpp"
#include "core/lab/metrics.hpp"

// One seed on every rung of one team's ladder.
namespace campwatch {

// A status that a member put on the party, or a weakness that they put on an enemy.
struct BuffUptime {
    std::string name;
    double share = 0.0;  // of the fight

    bool operator==(const BuffUptime&) const = default;
};

struct MemberRecord {
    std::string name;
    double damage_per_second = 0.0;
    double energy_per_second = 0.0;  // gained
    double energy_wasted_per_second = 0.0;
    std::vector<BuffUptime> buffs;

    bool operator==(const MemberRecord&) const = default;
};

struct FightRecord {
    std::optional<double> time_to_clear;  // none unless it was won
    double falls = 0.0;
    std::vector<MemberRecord> members;

    bool operator==(const FightRecord&) const = default;
};

struct Trial {
    std::vector<double> damage_per_second;  // beside `Ladder::rungs`
    FightRecord dummy;
    FightRecord real;
    std::string warning;  // of the first rung that reached a limit, or whose rotation stopped on a fault

    bool operator==(const Trial&) const = default;
};

// By trial; see `trial_count`. Those not yet played are none.
using Trials = std::vector<std::optional<Trial>>;

// It changes nothing shared, so threads may call it at once.
Trial play_trial(std::span<const Ladder> ladders, std::size_t trial);

// Self-contained requests for workers, each of at most `trials_each` trials.
std::vector<std::string> comparison_requests(const Matchup& matchup, std::size_t trials_each);

// Whether a worker's request is one of those, and not a sweep's.
bool is_comparison_request(std::string_view request);

// What a worker does. A bad request gets an answer that `take_trials` reports.
std::string answer_comparison_request(std::string_view request);

// Files an answer in `trials`, and returns how many it held.
Result<std::size_t> take_trials(Trials& trials, std::span<const Ladder> ladders, std::string_view answer);

}  // namespace campwatch
