#include "core/reports/eval_config.hpp"

#include <algorithm>

#include "core/content/scenario_file.hpp"
#include "core/drivers/rotation.hpp"
#include "core/imports/import_team.hpp"
#include "core/reports/limit_report.hpp"
#include "core/reports/state_json.hpp"
#include "core/world/world.hpp"

namespace campwatch {
namespace {

struct MemberSums {
    double damage = 0.0;
    double hits = 0.0;
    double energy = 0.0;
    double hp = 0.0;
};

// Over all the runs so far.
struct ConfigSums {
    double frames = 0.0;
    double damage_per_second = 0.0;
    std::array<MemberSums, team_size> members{};
};

bool has_mortal_target(const ForeignTeam& team) {
    return std::ranges::any_of(team.targets,
                               [](const ForeignTarget& target) { return target.overrides.hp.has_value(); });
}

// With an `hp` on a target, a run has no set duration, and ends so.
bool has_run_its_course(const World& world) {
    return world.drivers.rotation.phase == rotation::Phase::Finished ||
           std::ranges::all_of(world.enemies.minds, [](const Mind& mind) { return mind.state == EnemyState::Dead; });
}

void add_config_events(ConfigSums& sums, const World& world, const Events& events, Cursor config) {
    for (const Event& event : events) {
        const auto* hit = std::get_if<event::Damaged>(&event.body);
        if (hit != nullptr && hit->target.type == EntityType::Enemy && hit->source.owner.type == EntityType::Member &&
            hit->amount > 0.0) {
            sums.members[hit->source.owner.index].damage += hit->amount;
            sums.members[hit->source.owner.index].hits += 1.0;
        } else if (const auto* limit = std::get_if<event::LimitReached>(&event.body)) {
            std::string words;
            describe_limit(words, world, *limit);
            config.fail(words);
        }
    }
}

// `log`, if given, gets each event.
void play_config(ConfigSums& sums, World world, const ForeignTeam& team, Cursor config, Json* log) {
    const bool is_timed = !has_mortal_target(team);
    Events events;
    const auto play_frame = [&] {
        events.clear();
        advance(world, events);
        add_config_events(sums, world, events, config);
        for (const Event& event : std::span(events).first(log != nullptr ? events.size() : 0)) {
            log->push(event_json(world, event));
        }
    };
    for (bool over = false; !over;) {
        play_frame();
        if (world.drivers.rotation.phase == rotation::Phase::Stopped) {
            config.fail(message_of(*rotation_fault(world.drivers)));
        }
        if (world.tick >= limits::replay_ticks) {
            config.fail("its actions had not run out after 4 hours; " + driver_status(world));
        }
        over = is_timed ? world.tick >= team.duration : has_run_its_course(world);
    }
    const Tick frames = world.tick;
    // gcsim finds that the actions have run out on a frame that it plays and does not count.
    if (!is_timed && world.drivers.rotation.phase == rotation::Phase::Finished) {
        play_frame();
    }
    sums.frames += frames;
    sums.damage_per_second += world.totals.damage_dealt / to_seconds(frames);
    for (std::size_t index = 0; index < team.members.size(); ++index) {
        const Member& member = world.party->roster[index];
        sums.members[index].energy += member.energy;
        sums.members[index].hp += member.hp_share * max_hp_of(member);
    }
}

Start config_start(const ForeignTeam& team, Cursor config) {
    // Before the action list is read, since it may have fields that only their kits would give.
    std::string kitless;
    for (const ForeignMember& member : team.members) {
        kitless += member.playable ? "" : (kitless.empty() ? "not modelled: " : "; ") + member.name + " has no kit";
    }
    if (!kitless.empty()) {
        config.fail(kitless);
    }
    const TeamImport imported = config.check(import_team(team, usual_choices(team)));
    if (!imported.not_modelled.empty()) {
        std::string losses;
        for (const std::string& loss : imported.not_modelled) {
            losses += (losses.empty() ? "not modelled: " : "; ") + loss;
        }
        config.fail(losses);
    }
    Start start = start_of(config.check(read_scenario(imported.scenario)));
    set_value(start.tuning, "pilot.follows_rotation", 0.0);
    return start;
}

}  // namespace

Json answer_config(Cursor question) {
    constexpr std::int32_t most_runs = 100'000;
    const Cursor config = question["config"];
    const ForeignTeam team = config.check(read_gcsim(config.text()));
    const std::int32_t runs = question.whole_or("runs", 1, 1, most_runs);
    const bool logs = question.flag_or("events", false);
    Start start = config_start(team, config);
    ConfigSums sums;
    Json log = Json::array();
    for (std::int32_t run = 0; run < runs; ++run, ++start.seed) {
        play_config(sums, make_world(start), team, config, logs && run == 0 ? &log : nullptr);
    }

    const std::span members = std::span(sums.members).first(team.members.size());
    const auto means = [&](double MemberSums::* sum) {
        return json_array(members, [&](const MemberSums& member) { return member.*sum / runs; });
    };
    Json damage = Json::object();
    for (std::size_t index = 0; index < members.size(); ++index) {
        damage.set(team.members[index].key, members[index].damage / runs);
    }
    Json answer = Json::object({{"frames", sums.frames / runs},
                                {"damage", std::move(damage)},
                                {"hits", means(&MemberSums::hits)},
                                {"energy", means(&MemberSums::energy)},
                                {"hp", means(&MemberSums::hp)},
                                {"damage_per_second", sums.damage_per_second / runs}});
    answer.set_unless("events", log, Json::array());
    return answer;
}

}  // namespace campwatch
