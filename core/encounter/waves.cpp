#include <algorithm>

#include "core/encounter/encounter.hpp"

namespace campwatch {
namespace {

std::uint32_t members_with_room(const Camp& camp, const Wave& wave) {
    return camp.on_field > 0 ? std::min(camp.spawn_count, wave.fallen + camp.on_field) : camp.spawn_count;
}

bool is_camp_defeated(const WaveView& view, std::uint32_t camp) {
    const Wave& wave = view.encounter.waves[camp];
    return wave.arrived && wave.fallen >= view.scenario.camps[camp].spawn_count;
}

bool is_down_to(const WaveView& view, const HealthMark& mark) {
    if (const std::optional<Row> row = find_row(view.enemies, enemy_id(mark.spawn))) {
        return view.enemies.vitals[*row].hp <= mark.share * view.enemies.vitals[*row].max_hp;
    }
    return std::ranges::binary_search(view.defeats, mark.spawn, {}, &Defeat::spawn);
}

Awaited first_unmet(const WaveView& view, const Arrival& arrival) {
    using enum Awaited::Type;
    for (const std::uint32_t other : arrival.after) {
        if (!is_camp_defeated(view, other)) {
            return {Camp, other};
        }
    }
    if (view.now - view.encounter.round_began_at < arrival.at) {
        return {Time};
    }
    if (view.encounter.kills < arrival.kills) {
        return {Kills};
    }
    if (arrival.health && !is_down_to(view, *arrival.health)) {
        return {Health};
    }
    return {arrival.area && !(view.character && zone_holds(*arrival.area, *view.character)) ? Area : Nothing};
}

}  // namespace

Encounter make_encounter(const Scenario& scenario) {
    Encounter encounter;
    if (!scenario.arena &&
        std::ranges::none_of(scenario.camps, [&scenario](const Camp& camp) { return is_wave(scenario, camp); })) {
        return encounter;
    }
    for (const Camp& camp : scenario.camps) {
        Wave& wave = encounter.waves.emplace_back();
        wave.arrived = !camp.arrival && camp.round == Round{};
        wave.released = wave.arrived ? members_with_room(camp, wave) : 0;
    }
    if (scenario.arena) {
        encounter.monolith_hp = chamber_of(scenario, encounter)
                                    .monolith.transform([](const Monolith& monolith) { return monolith.hp; })
                                    .value_or(0.0);
    }
    return encounter;
}

std::uint32_t released_of(const Scenario& scenario, const Encounter& encounter, const Camp& camp) {
    return encounter.waves.empty() ? camp.spawn_count
                                   : encounter.waves[static_cast<std::size_t>(&camp - scenario.camps.data())].released;
}

std::uint32_t enemies_to_come(const Scenario& scenario, const Encounter& encounter) {
    std::uint32_t count = 0;
    for (std::size_t camp = 0; camp < encounter.waves.size(); ++camp) {
        count += scenario.camps[camp].spawn_count - encounter.waves[camp].released;
    }
    return count;
}

void count_fallen(const Scenario& scenario, Encounter& encounter, const Enemies& enemies,
                  const std::vector<Defeat>& defeats) {
    encounter.kills = 0;
    for (Wave& wave : encounter.waves) {
        wave.fallen = 0;
    }
    const auto count = [&](std::uint32_t camp) {
        ++encounter.waves[camp].fallen;
        encounter.kills += scenario.camps[camp].round == encounter.round ? 1 : 0;
    };
    for (const Defeat& defeat : defeats) {
        count(scenario.spawns[defeat.spawn].camp);
    }
    for (const Mind& mind : enemies.minds) {
        if (mind.state == EnemyState::Dead && !is_minion(scenario, mind.spawn)) {
            count(mind.camp);
        }
    }
}

Awaited awaited_by(const WaveView& view, std::uint32_t camp) {
    const Wave& wave = view.encounter.waves[camp];
    const Camp& record = view.scenario.camps[camp];
    if (wave.arrived || view.now >= wave.due_at) {
        return {};
    }
    if (record.round != view.encounter.round) {
        return {Awaited::Type::Round};
    }
    if (wave.due_at != never) {
        return {Awaited::Type::Delay};
    }
    return record.arrival ? first_unmet(view, *record.arrival) : Awaited{};
}

std::uint32_t release_members(const WaveView& view, Wave& wave, std::uint32_t camp) {
    const Camp& record = view.scenario.camps[camp];
    if (!wave.arrived && wave.due_at == never && awaited_by(view, camp).type == Awaited::Type::Nothing) {
        wave.due_at = view.now + (record.arrival ? record.arrival->delay : 0);
    }
    wave.arrived = wave.arrived || view.now >= wave.due_at;
    return std::exchange(wave.released, std::max(wave.released, wave.arrived ? members_with_room(record, wave) : 0));
}

std::optional<Vec2> area_to_enter(const WaveView& view) {
    for (std::uint32_t camp = 0; camp < view.encounter.waves.size(); ++camp) {
        if (awaited_by(view, camp).type == Awaited::Type::Area) {
            return point_inside(*view.scenario.camps[camp].arrival->area);
        }
    }
    return std::nullopt;
}

}  // namespace campwatch
