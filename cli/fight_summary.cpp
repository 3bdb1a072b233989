#include "cli/fight_summary.hpp"

#include <algorithm>
#include <cmath>

#include "cli/console.hpp"
#include "core/model/names.hpp"
#include "core/model/number_format.hpp"
#include "core/reports/describe.hpp"
#include "core/reports/encounter_report.hpp"
#include "core/reports/limit_report.hpp"
#include "core/reports/state_json.hpp"
#include "core/world/queries.hpp"

namespace campwatch::cli {
namespace {

constexpr Row most_enemies_listed = 20;

std::string time_text(Tick tick) {
    std::string text;
    describe_time(text, tick);
    return text;
}

std::string grouped(double value) { return std::string(format_number(value, {.grouped = true})); }

std::string out_of(double value, double most) { return grouped(value) + " / " + grouped(most); }

std::string auras_text(const Enemies& enemies, Row row) {
    std::string text;
    for (std::size_t index = 0; index < aura_names.size(); ++index) {
        const auto aura = static_cast<Aura>(index);
        if (const double gauge = aura_on(enemies, row, aura); gauge > 0.0 && aura != Aura::Fuel) {
            text += (text.empty() ? "" : ", ") + std::string(title_of(aura)) + " " + number_text(gauge, 2) + " U";
        }
    }
    return text;
}

std::string enemy_table(const World& world) {
    const Enemies& enemies = world.enemies;
    const Row count = enemy_count(enemies);
    Table rows{{"Enemy", "Kind", "Level", "State", "Health", "Poise", "Auras"}};
    for (Row row = 0; row < std::min(count, most_enemies_listed); ++row) {
        const Mind& mind = enemies.minds[row];
        const Vitals& vitals = enemies.vitals[row];
        const Kind& kind = kind_of(*world.scenario, spawn_of(*world.scenario, mind.spawn));
        rows.push_back({spawn_key(*world.scenario, mind.spawn), kind.name + std::string(stand_in_mark(kind)),
                        std::to_string(vitals.level), std::string(name_of(mind.state)),
                        out_of(std::ceil(vitals.hp), std::ceil(vitals.max_hp)),
                        enemies.poises[row].broken ? "broken" : grouped(enemies.poises[row].value),
                        auras_text(enemies, row)});
    }
    const std::string more = count > most_enemies_listed ? grouped(count - most_enemies_listed) : "";
    return count == 0 ? ""
                      : "\n" + table_text(rows) + (more.empty() ? "" : "and " + more + " more; --json lists all\n");
}

Table arena_rows(const World& world) {
    const Scenario& scenario = *world.scenario;
    const Encounter& encounter = world.encounter;
    std::string result;
    describe_arena(result, world);
    std::string round;
    describe_round(round, scenario, encounter.round);
    Table rows{{"Result", result + (round.empty() || encounter.result == ArenaResult::Won ? "" : " (" + round + ")")}};
    for (std::size_t chamber = 0; scenario.arena->chambers.size() > 1 && chamber < encounter.scores.size(); ++chamber) {
        const ChamberScore& score = encounter.scores[chamber];
        rows.push_back({"Chamber " + std::to_string(chamber + 1),
                        number_text(to_seconds(score.time), 1) + " s; stars: " + std::to_string(score.stars)});
    }
    if (const std::optional<Monolith>& monolith = chamber_of(scenario, encounter).monolith) {
        rows.push_back({"Monolith", out_of(std::ceil(encounter.monolith_hp), monolith->hp)});
    }
    return rows;
}

}  // namespace

void FightSummary::note(std::span<const Event> events) {
    for (const Event& event : events) {
        add_event(tally_, event);
    }
}

std::string FightSummary::outcome_lines(const World& world) const {
    const auto standing =
        std::ranges::count_if(world.enemies.minds, [](const Mind& mind) { return mind.state != EnemyState::Dead; });
    const double seconds = std::max(to_seconds(fight_end(tally_, world)), tick_seconds);
    const auto count = [](std::int64_t number) { return grouped(static_cast<double>(number)); };
    const bool all_in_reach =
        std::ranges::all_of(world.scenario->camps, [&world](const Camp& camp) { return is_camp_loaded(world, camp); });
    const std::uint32_t to_come = enemies_to_come(*world.scenario, world.encounter);
    const bool cleared = standing == 0 && to_come == 0 && tally_.kills > 0 && all_in_reach;
    const std::string left = cleared
                                 ? "cleared at " + time_text(tally_.last_kill)
                                 : count(standing) + " left" + (to_come > 0 ? ", " + count(to_come) + " to come" : "");
    Table rows{{"Enemies", count(tally_.kills) + " defeated, " + left + (all_in_reach ? "" : " in reach")},
               {"Damage dealt", grouped(world.totals.damage_dealt) + " (" +
                                    grouped(world.totals.damage_dealt / seconds) + " a second), with " +
                                    count(tally_.staggers) + (tally_.staggers == 1 ? " stagger" : " staggers")},
               {"Damage taken", grouped(world.totals.damage_taken) + ", from " + count(tally_.strikes_landed) + " of " +
                                    count(tally_.strikes) + " strikes" +
                                    (tally_.falls > 0 ? "; falls: " + count(tally_.falls) : "")}};
    if (tally_.interruptions > 0 || tally_.evasions > 0) {
        rows.push_back({"Interruptions", count(tally_.interruptions) + "; actions lost: " + count(tally_.actions_lost) +
                                             "; hits evaded: " + count(tally_.evasions)});
    }
    if (world.scenario->arena) {
        const Table arena = arena_rows(world);
        rows.insert(rows.begin(), arena.begin(), arena.end());
    }
    std::string reactions;
    for (std::size_t index = 0; index < reaction_names.size(); ++index) {
        if (tally_.reactions.values[index] > 0) {
            reactions += (reactions.empty() ? "" : ", ") + count(tally_.reactions.values[index]) + " " +
                         std::string(title_of(static_cast<Reaction>(index)));
        }
    }
    if (!reactions.empty()) {
        rows.push_back({"Reactions", reactions});
    }
    if (const std::string status = driver_status(world); !status.empty()) {
        rows.push_back({"Driver", std::string(name_of(world.drivers.driver)) + ", " + status});
    }
    for (const Setting& setting : world.tuning) {
        rows.push_back(
            {&setting == world.tuning.data() ? "Tuning" : "", setting.key + " = " + json_text(setting.value)});
    }
    rows.push_back({"State hash", hash_text_of(world)});
    return table_text(rows);
}

std::string FightSummary::damage_table(const World& world) const {
    Table rows{{"Character", "Level", "Health", "Damage", "Share", "Hits"}};
    const auto add_row = [&](const DamageDealt& dealt, std::vector<std::string> row) {
        const double share = dealt.damage > 0.0 ? dealt.damage / world.totals.damage_dealt : 0.0;
        row.insert(row.end(), {grouped(dealt.damage), number_text(share * 100.0, 0) + "%", std::to_string(dealt.hits)});
        rows.push_back(std::move(row));
    };
    for (std::uint32_t index = 0; world.party && index < world.party->roster.size(); ++index) {
        const Member& member = world.party->roster[index];
        const DamageDealt dealt = index < tally_.by_member.size() ? tally_.by_member[index] : DamageDealt{};
        if (dealt.hits > 0 || std::ranges::contains(deployed_team(*world.party).members, index)) {
            add_row(dealt, {world.scenario->catalog->characters[member.build.character].name,
                            std::to_string(member.build.level),
                            out_of(member.hp_share * max_hp_of(member), max_hp_of(member))});
        }
    }
    if (tally_.by_others.hits > 0) {
        add_row(tally_.by_others, {"Strikes and others", "", ""});
    }
    return rows.size() > 1 ? "\n" + table_text(rows) : "";
}

std::string FightSummary::text(const World& world) const {
    const Scenario& scenario = *world.scenario;
    std::string text = (scenario.name.empty() ? "The scenario" : scenario.name) + " after " + time_text(world.tick) +
                       " (tick " + std::to_string(world.tick) + ", seed " + std::to_string(world.seed) + ")\n\n" +
                       outcome_lines(world) + damage_table(world) + enemy_table(world);
    if (!limits_reached(world).empty()) {
        text += "\nThis run reached a limit and dropped something, so its results are not to be trusted.\n";
    }
    if (!scenario.not_modelled.empty()) {
        text += "\nThese results are approximate. Not modelled:\n";
    }
    for (const std::string& line : scenario.not_modelled) {
        text += "  " + line + "\n";
    }
    return text;
}

std::string difference_text(const Difference& difference) {
    return "the replay first differs from its recorded digests between " + time_text(difference.after) + " and " +
           time_text(difference.by) + "; a rule may have been corrected since it was made";
}

}  // namespace campwatch::cli
