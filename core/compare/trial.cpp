#include "core/compare/trial.hpp"

#include <algorithm>

#include "core/compare/stopwatch.hpp"
#include "core/drivers/rotation.hpp"
#include "core/json/json_cursor.hpp"
#include "core/lab/outcome_json.hpp"
#include "core/reports/fight_tally.hpp"

namespace campwatch {
namespace {

constexpr std::string_view request_opening = R"({"comparison":)";

// Counts the ticks on which each member's buffs are up.
class BuffWatch {
public:
    void observe(const World& world, std::span<const Event> events) {
        for (const Event& event : events) {
            const auto* of_party = std::get_if<PartyEvent>(&event.body);
            const auto* change = of_party != nullptr ? std::get_if<event::StatusChanged>(of_party) : nullptr;
            // An enemy's debuff does not say whose it is.
            if (change != nullptr && change->holder.type == EntityType::Enemy) {
                count_of(change->owner.index, change->label).on_enemies = true;
            }
        }
        for (const Status& status : world.party->statuses) {
            if (status.shown) {
                mark(count_of(status.owner, status.label), world.tick);
            }
        }
        for (Count& count : counts_) {
            for (Row row = 0; count.on_enemies && row < enemy_count(world.enemies); ++row) {
                if (is_alive(world.enemies, row) &&
                    find_debuff(world.enemies, row, count.label, world.tick) != nullptr) {
                    mark(count, world.tick);
                    break;
                }
            }
        }
    }

    [[nodiscard]] std::vector<BuffUptime> uptimes(const Catalog& catalog, std::uint32_t member, Tick length) const {
        std::vector<BuffUptime> uptimes;
        for (const Count& count : counts_) {
            if (count.member == member && count.ticks > 0) {
                uptimes.push_back({catalog.labels[count.label], static_cast<double>(count.ticks) / length});
            }
        }
        return uptimes;
    }

private:
    struct Count {
        std::uint32_t member = 0;
        Label label = no_label;
        bool on_enemies = false;
        Tick ticks = 0;
        Tick seen_at = long_ago;
    };

    static void mark(Count& count, Tick now) { count.ticks += std::exchange(count.seen_at, now) != now ? 1 : 0; }

    Count& count_of(std::uint32_t member, Label label) {
        const auto found = std::ranges::find_if(
            counts_, [&](const Count& count) { return count.member == member && count.label == label; });
        return found != counts_.end() ? *found : counts_.emplace_back(Count{.member = member, .label = label});
    }

    std::vector<Count> counts_;
};

FightRecord record_of(const World& world, const Stopwatch& stopwatch, const FightTally& tally, const BuffWatch& buffs) {
    const Catalog& catalog = *world.scenario->catalog;
    const double seconds = to_seconds(fight_time(stopwatch));
    FightRecord record{
        .time_to_clear = stopwatch.meter.ending == Ending::Cleared ? std::optional(seconds) : std::nullopt,
        .falls = static_cast<double>(tally.falls)};
    for (const std::uint32_t index : deployed_team(*world.party).members) {
        const Member& member = world.party->roster[index];
        record.members.push_back({catalog.characters[member.build.character].name,
                                  (index < tally.by_member.size() ? tally.by_member[index].damage : 0.0) / seconds,
                                  member.energy_gained / seconds, member.energy_wasted / seconds,
                                  buffs.uptimes(catalog, index, fight_time(stopwatch))});
    }
    return record;
}

// Adds the rung's damage to `trial`, and gives how long its fight was.
Tick climb(Trial& trial, const Ladder& ladder, std::size_t place, std::uint32_t run, Tick time_limit) {
    const Rung& rung = ladder.rungs[place];
    FightRecord* record = place == 0 ? &trial.dummy : place + 1 == ladder.rungs.size() ? &trial.real : nullptr;
    const Recording recording = recording_of(rung, run);
    Events events;
    Playhead playhead = start_playing(recording, events);
    const World& world = playhead.world;
    Stopwatch stopwatch = make_stopwatch(world, time_limit, rung.ends_with_rotation);
    FightTally tally;
    BuffWatch buffs;
    for (; !stopwatch.stopped; events.clear()) {
        play_tick(playhead, recording, events);
        const Tick before = stopwatch.time;
        observe(stopwatch, world, events);
        for (const Event& event : events) {
            add_event(tally, event);
        }
        if (record != nullptr && stopwatch.time > before) {
            buffs.observe(world, events);
        }
    }
    trial.damage_per_second[place] = tally.dealt / to_seconds(fight_time(stopwatch));
    if (record != nullptr) {
        *record = record_of(world, stopwatch, tally, buffs);
    }
    if (const std::optional<Error> fault = rotation_fault(world.drivers)) {
        trial.warning = "the rotation stopped at " + message_of(*fault);
    } else if (stopwatch.meter.reached_limit) {
        trial.warning = "a fight reached a limit and dropped something";
    }
    return fight_time(stopwatch);
}

Json record_json(const FightRecord& record) {
    const auto buff_json = [](const BuffUptime& buff) { return Json(Json::Array{buff.name, buff.share}); };
    const auto member_json = [&](const MemberRecord& member) {
        return Json(Json::Array{member.name, member.damage_per_second, member.energy_per_second,
                                member.energy_wasted_per_second, json_array(member.buffs, buff_json)});
    };
    return Json::Array{record.time_to_clear ? Json(*record.time_to_clear) : Json(), record.falls,
                       json_array(record.members, member_json)};
}

FightRecord record_from(Cursor json) {
    const std::vector<Cursor> cells = json.items(3, 3);
    FightRecord record{.time_to_clear = cells[0].json().is_null() ? std::nullopt : std::optional(cells[0].number()),
                       .falls = cells[1].number()};
    for (const Cursor member : cells[2].items()) {
        const std::vector<Cursor> own = member.items(5, 5);
        record.members.push_back(
            {own[0].text(), own[1].number(0.0, largest_measurement), own[2].number(), own[3].number()});
        for (const Cursor buff : own[4].items()) {
            const std::vector<Cursor> pair = buff.items(2, 2);
            record.members.back().buffs.push_back({pair[0].text(), pair[1].number()});
        }
    }
    return record;
}

Json play_request(Cursor request) {
    const Matchup matchup = or_throw(matchup_of(or_throw(read_link(request["comparison"].text()))));
    const std::vector<Ladder> ladders = or_throw(ladders_of(matchup));
    const auto past_last = request["to"].whole<std::size_t>(0, trial_count(matchup));
    Json rows = Json::array();
    for (auto index = request["from"].whole<std::size_t>(0, past_last); index < past_last; ++index) {
        const Trial trial = play_trial(ladders, index);
        rows.push(Json::Array{index, json_array(trial.damage_per_second), record_json(trial.dummy),
                              record_json(trial.real), trial.warning});
    }
    return rows;
}

}  // namespace

Trial play_trial(std::span<const Ladder> ladders, std::size_t trial) {
    const Ladder& ladder = ladders[trial % ladders.size()];
    const auto run = static_cast<std::uint32_t>(trial / ladders.size());
    Trial played{.damage_per_second = std::vector<double>(ladder.rungs.size())};
    // From the top, since one rung lasts as long as the fight above it.
    Tick above = 0;
    for (std::size_t place = ladder.rungs.size(); place-- > 0;) {
        const Rung& rung = ladder.rungs[place];
        above = climb(played, ladder, place, run, rung.cause == LossCause::FightLength ? above : rung.time_limit);
    }
    return played;
}

std::vector<std::string> comparison_requests(const Matchup& matchup, std::size_t trials_each) {
    const std::string link = write_link(replay_of(matchup));
    const std::size_t stride = std::max<std::size_t>(trials_each, 1);
    const std::size_t count = trial_count(matchup);
    std::vector<std::string> requests;
    for (std::size_t first = 0; first < count; first += stride) {
        requests.push_back(
            json_text(Json::object({{"comparison", link}, {"from", first}, {"to", std::min(count, first + stride)}})));
    }
    return requests;
}

bool is_comparison_request(std::string_view request) { return request.starts_with(request_opening); }

std::string answer_comparison_request(std::string_view request) { return worker_answer(request, play_request); }

Result<std::size_t> take_trials(Trials& trials, std::span<const Ladder> ladders, std::string_view answer) {
    return read_json(answer, [&](Cursor json) {
        const std::vector<Cursor> rows = rows_of_answer(json);
        for (const Cursor row : rows) {
            const std::vector<Cursor> cells = row.items(5, 5);
            const auto index = cells[0].whole<std::uint32_t>();
            if (index >= trials.size()) {
                cells[0].fail("there is no such trial");
            }
            Trial trial{.dummy = record_from(cells[2]), .real = record_from(cells[3]), .warning = cells[4].text()};
            const std::size_t rungs = ladders[index % ladders.size()].rungs.size();
            for (const Cursor rate : cells[1].items(rungs, rungs)) {
                trial.damage_per_second.push_back(rate.number(0.0, largest_measurement));
            }
            trials[index] = std::move(trial);
        }
        return rows.size();
    });
}

}  // namespace campwatch
