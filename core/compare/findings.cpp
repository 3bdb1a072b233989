#include "core/compare/findings.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <tuple>

#include "core/model/number_format.hpp"

namespace campwatch {
namespace {

// Fewer have an interval that says nothing.
constexpr std::size_t fewest_runs_to_tell = 3;

// One team's trials, in the order of the runs that every team has played.
using Played = std::vector<const Trial*>;

template <class Read>
std::vector<double> samples_of(const Played& played, const Read& read) {
    std::vector<double> samples;
    for (const Trial* trial : played) {
        if (const std::optional<double> sample = read(*trial)) {
            samples.push_back(*sample);
        }
    }
    return samples;
}

// Of something that cannot be negative.
template <class Read>
Estimate amount_of(const Played& played, const Read& read) {
    Estimate estimate = estimate_mean(samples_of(played, read));
    estimate.low = std::max(estimate.low, 0.0);
    return estimate;
}

MemberFindings member_findings(const Played& played, FightRecord Trial::* fight, std::size_t slot) {
    const auto of = [&](double MemberRecord::* field) {
        return amount_of(played, [&](const Trial& trial) { return (trial.*fight).members[slot].*field; });
    };
    MemberFindings member{(played[0]->*fight).members[slot].name, of(&MemberRecord::damage_per_second),
                          of(&MemberRecord::energy_per_second), of(&MemberRecord::energy_wasted_per_second)};
    for (const Trial* trial : played) {
        for (const BuffUptime& buff : (trial->*fight).members[slot].buffs) {
            if (std::ranges::contains(member.buffs, buff.name, &BuffFindings::name)) {
                continue;
            }
            Estimate uptime = amount_of(played, [&](const Trial& other) {
                const std::vector<BuffUptime>& buffs = (other.*fight).members[slot].buffs;
                const auto same = std::ranges::find(buffs, buff.name, &BuffUptime::name);
                return same != buffs.end() ? same->share : 0.0;
            });
            uptime.high = std::min(uptime.high, 1.0);
            member.buffs.push_back({buff.name, uptime});
        }
    }
    return member;
}

FightFindings fight_findings(const Played& played, FightRecord Trial::* fight, std::size_t rung) {
    const auto time_of = [&](const Trial& trial) { return (trial.*fight).time_to_clear; };
    const auto runs = static_cast<double>(played.size());
    const auto wins = static_cast<double>(samples_of(played, time_of).size());
    FightFindings findings{
        .damage_per_second = amount_of(played, [&](const Trial& trial) { return trial.damage_per_second[rung]; }),
        .time_to_clear = wins > 0.0 ? std::optional(amount_of(played, time_of)) : std::nullopt,
        .falls = amount_of(played, [&](const Trial& trial) { return (trial.*fight).falls; }),
        .win_rate = estimate_share(wins / runs, runs)};
    // A script may change the team in some runs and not in others.
    const std::size_t slots = std::ranges::min(
        played | std::views::transform([fight](const Trial* trial) { return (trial->*fight).members.size(); }));
    for (std::size_t slot = 0; slot < slots; ++slot) {
        findings.members.push_back(member_findings(played, fight, slot));
    }
    return findings;
}

Loss loss_to(LossCause cause, const Ladder& ladder, const Played& played, std::span<const std::uint32_t> runs) {
    const std::vector<double> samples = samples_of(played, [&](const Trial& trial) {
        double lost = 0.0;
        for (std::size_t rung = 1; rung < ladder.rungs.size(); ++rung) {
            if (ladder.rungs[rung].cause == cause) {
                lost += trial.damage_per_second[rung - 1] - trial.damage_per_second[rung];
            }
        }
        // The same hits, added in another order, differ in their last digits.
        constexpr double rounding = 1e-12;
        return std::abs(lost) > rounding * trial.damage_per_second.front() ? lost : 0.0;
    });
    const Estimate estimate = estimate_mean(samples);
    const auto typical = std::ranges::min_element(samples, {}, [&](double sample) {
        return std::tuple(sample * estimate.mean <= 0.0, std::abs(sample - estimate.mean));
    });
    return {cause, estimate, runs[static_cast<std::size_t>(typical - samples.begin())]};
}

std::string points_text(double amount) { return std::string(format_number(std::abs(amount), {.grouped = true})); }

std::string share_text(double part, double whole) {
    return whole > 0.0 ? " (" + std::string(format_number(100.0 * std::abs(part) / whole, {})) + "%)" : "";
}

std::string loss_in_words(const TeamFindings& team) {
    const double dummy = team.dummy.damage_per_second.mean;
    std::string words = "It deals " + points_text(dummy) + " a second on training targets and " +
                        points_text(team.real.damage_per_second.mean) + " here";
    if (could_be_luck(team.loss)) {
        return words + ", which these runs cannot tell apart.";
    }
    const double sign = team.loss.mean > 0.0 ? 1.0 : -1.0;
    const Loss& most = *std::ranges::max_element(team.losses, {},
                                                 [&](const Loss& loss) { return sign * loss.damage_per_second.mean; });
    std::string cause(words_of(most.cause).title);
    cause[0] = static_cast<char>(cause[0] - 'A' + 'a');
    return words + (sign > 0.0 ? ", a loss of " : ", a gain of ") + points_text(team.loss.mean) +
           share_text(team.loss.mean, dummy) + ". The largest cause is " + cause + ", at " +
           points_text(most.damage_per_second.mean) + ".";
}

TeamFindings team_findings(const Ladder& ladder, const Played& played, std::span<const std::uint32_t> runs) {
    const auto lost_in = [](const Trial& trial) {
        return trial.damage_per_second.front() - trial.damage_per_second.back();
    };
    TeamFindings team{.team = ladder.team,
                      .dummy = fight_findings(played, &Trial::dummy, 0),
                      .real = fight_findings(played, &Trial::real, ladder.rungs.size() - 1),
                      .loss = estimate_mean(samples_of(played, lost_in)),
                      .not_modelled = ladder.not_modelled};
    for (std::size_t cause = 0; cause < loss_words.size(); ++cause) {
        team.losses.push_back(loss_to(static_cast<LossCause>(cause), ladder, played, runs));
    }
    const auto is_troubled = [](const Trial* trial) { return !trial->warning.empty(); };
    if (const auto first = std::ranges::find_if(played, is_troubled); first != played.end()) {
        team.warning = "in " + std::to_string(std::ranges::count_if(played, is_troubled)) + " of " +
                       std::to_string(played.size()) + " runs, " + (*first)->warning;
    }
    team.words = loss_in_words(team);
    return team;
}

std::string difference_in_words(const Margin& difference, double first, std::size_t runs) {
    const Estimate& change = difference.damage_per_second;
    if (runs < fewest_runs_to_tell) {
        return "So few runs cannot tell the two apart.";
    }
    if (change.low == 0.0 && change.high == 0.0) {
        return "The two deal the same damage in every run.";
    }
    const std::string amount = points_text(change.mean) + " a second" + share_text(change.mean, first) +
                               (change.mean > 0.0 ? " more" : " less") + ", give or take " +
                               points_text(change.high - change.mean);
    return difference.told_apart
               ? "The second deals " + amount + "."
               : "These " + std::to_string(runs) + " runs cannot tell the two apart: the second deals " + amount + ".";
}

// Bonett and Price's interval for paired shares, which keeps a width when every seed agrees.
Estimate change_in_wins(const Played& first, const Played& second) {
    double gained = 0.0;
    double lost = 0.0;
    for (std::size_t run = 0; run < first.size(); ++run) {
        gained += !first[run]->real.time_to_clear && second[run]->real.time_to_clear ? 1.0 : 0.0;
        lost += first[run]->real.time_to_clear && !second[run]->real.time_to_clear ? 1.0 : 0.0;
    }
    const auto runs = static_cast<double>(first.size());
    const double mean = (gained - lost) / runs;
    const double centre = (gained - lost) / (runs + 2.0);
    const double spread = ((gained + lost + 2.0) / (runs + 2.0)) - (centre * centre);
    const double half = normal_975 * std::sqrt(spread / (runs + 2.0));
    return {mean, std::clamp(centre - half, -1.0, mean), std::clamp(centre + half, mean, 1.0)};
}

Margin difference_between(const Played& first, const Played& second, double first_damage) {
    const auto change_in = [&](const auto& read) {
        std::vector<double> changes;
        for (std::size_t run = 0; run < first.size(); ++run) {
            const std::optional<double> before = read(*first[run]);
            const std::optional<double> after = read(*second[run]);
            if (before && after) {
                changes.push_back(*after - *before);
            }
        }
        return changes.empty() ? std::nullopt : std::optional(estimate_mean(changes));
    };
    Margin difference{
        .damage_per_second = *change_in([](const Trial& trial) { return trial.damage_per_second.back(); }),
        .time_to_clear = change_in([](const Trial& trial) { return trial.real.time_to_clear; }),
        .falls = *change_in([](const Trial& trial) { return trial.real.falls; }),
        .win_rate = change_in_wins(first, second)};
    difference.told_apart = first.size() >= fewest_runs_to_tell && !could_be_luck(difference.damage_per_second);
    difference.words = difference_in_words(difference, first_damage, first.size());
    return difference;
}

}  // namespace

Findings findings_of(std::span<const Ladder> ladders, const Trials& trials) {
    std::vector<std::uint32_t> runs;
    std::vector<Played> played(ladders.size());
    for (std::uint32_t run = 0; run < trials.size() / ladders.size(); ++run) {
        const auto of_run = std::span(trials).subspan(run * ladders.size(), ladders.size());
        if (std::ranges::all_of(of_run, [](const std::optional<Trial>& trial) { return trial.has_value(); })) {
            runs.push_back(run);
            for (std::size_t team = 0; team < ladders.size(); ++team) {
                played[team].push_back(&*of_run[team]);
            }
        }
    }
    Findings findings{.camps = ladders[0].rungs.back().start.scenario->name,
                      .runs = static_cast<std::uint32_t>(runs.size())};
    for (std::size_t team = 0; team < ladders.size() && !runs.empty(); ++team) {
        findings.teams.push_back(team_findings(ladders[team], played[team], runs));
    }
    if (findings.teams.size() == most_compared_teams) {
        findings.difference = difference_between(played[0], played[1], findings.teams[0].real.damage_per_second.mean);
    }
    return findings;
}

}  // namespace campwatch
