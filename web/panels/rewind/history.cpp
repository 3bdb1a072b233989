#include "web/panels/rewind/history.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "web/shell.hpp"

namespace campwatch::web::panels {
namespace {

constexpr std::size_t most_events = 100'000;
constexpr std::size_t reserved_events = 8192;
constexpr Tick reserved_ticks = 10 * 60 * ticks_per_second;

struct History {
    Shared<Scenario> scenario;
    std::uint32_t opening = UINT32_MAX;
    std::uint32_t revision = 0;
    Chronicle chronicle;
    std::vector<Trace> traces;
    bool chronicle_wanted = false;
    bool traces_wanted = false;
    std::optional<Playhead> scout;
    Tick scout_goal = 0;
    Events scouted;
} history;

void restart_chronicle(Tick first) {
    Chronicle& log = history.chronicle;
    log.first = first;
    log.last = first - 1;
    log.full = false;
    log.events.clear();
    log.events.reserve(reserved_events);
    log.censuses.clear();
    log.censuses.reserve(reserved_ticks / census_interval);
    ++log.generation;
}

void forget_if_stale(const App& app) {
    const bool reopened = std::exchange(history.opening, app.openings) != app.openings;
    if (std::exchange(history.revision, app.timeline.revision()) == app.timeline.revision() && !reopened) {
        return;
    }
    restart_chronicle(0);
    history.scout.reset();
    if (std::exchange(history.scenario, world_of(app).scenario) != world_of(app).scenario) {
        history.traces.clear();
    }
    for (Trace& trace : history.traces) {
        trace.samples.clear();
        trace.known_until = 0;
        trace.most_gauge = {};
    }
}

// Drops the older half of a full chronicle, unless the playhead is in it.
bool make_room(Tick playhead) {
    Chronicle& log = history.chronicle;
    if (log.events.size() < most_events) {
        return true;
    }
    const Tick cut = log.events[most_events / 2].tick + 1;
    log.full = cut > playhead;
    if (log.full) {
        return false;
    }
    for (const Event& event : between(log.events, log.first, cut - 1)) {
        if (const auto* switched = party_event<event::Switched>(event)) {
            log.first_member = switched->to;
        }
    }
    std::erase_if(log.events, [cut](const Event& event) { return event.tick < cut; });
    std::erase_if(log.censuses, [cut](const Census& census) { return census.tick < cut; });
    log.first = cut;
    ++log.generation;
    return true;
}

Sample sample_of(const World& world, EntityId enemy) {
    const Enemies& enemies = world.enemies;
    const std::optional<Row> row = find_row(enemies, enemy);
    if (!row) {
        return {.known = true};
    }
    const Mind& mind = enemies.minds[*row];
    Sample sample{.known = true,
                  .present = true,
                  .poise_broken = enemies.poises[*row].broken,
                  .state = mind.state,
                  .health = static_cast<float>(enemies.vitals[*row].hp / enemies.vitals[*row].max_hp),
                  .poise = static_cast<float>(enemies.poises[*row].value / world.tuned->kinds[mind.kind].poise.length)};
    if (const ElementalState* auras = find_auras(enemies, *row)) {
        std::ranges::transform(auras->gauge.values, sample.gauge.values.begin(),
                               [](double gauge) { return static_cast<float>(gauge); });
    }
    return sample;
}

bool is_known(const Trace& trace, Tick tick) {
    return std::cmp_less(tick, trace.samples.size()) && trace.samples[static_cast<std::size_t>(tick)].known;
}

void note_sample(Trace& trace, const World& world) {
    const auto index = static_cast<std::size_t>(world.tick);
    trace.samples.resize(std::max(trace.samples.size(), index + 1));
    const Sample& sample = trace.samples[index] = sample_of(world, trace.enemy);
    for (std::size_t aura = 0; aura < aura_names.size(); ++aura) {
        trace.most_gauge.values[aura] = std::max(trace.most_gauge.values[aura], sample.gauge.values[aura]);
    }
    while (is_known(trace, trace.known_until)) {
        ++trace.known_until;
    }
}

void note_tick(const World& world, std::span<const Event> events, Tick playhead) {
    for (Trace& trace : history.traces) {
        note_sample(trace, world);
    }
    Chronicle& log = history.chronicle;
    if (world.tick != log.last + 1 || !make_room(playhead)) {
        return;
    }
    if (world.tick == log.first) {
        log.first_member = world.party ? member_id(world.party->on_field) : EntityId{};
    }
    log.last = world.tick;
    log.events.insert(log.events.end(), events.begin(), events.end());
    if (world.tick % census_interval == 0) {
        log.censuses.push_back(census_of(world));
    }
}

// A command is applied after its tick was noted, and only the page's recent events have what it did.
void note_command_events(const App& app) {
    Chronicle& log = history.chronicle;
    const std::span<const Event> all = between(app.recent, log.last, log.last);
    const std::size_t noted = between(log.events, log.last, log.last).size();
    if (log.last >= log.first && all.size() > noted) {
        log.events.insert(log.events.end(), all.begin() + static_cast<std::ptrdiff_t>(noted), all.end());
    }
}

void trace_selection(const App& app) {
    std::erase_if(history.traces, [&app](const Trace& trace) { return !trace.kept && trace.enemy != app.selected; });
    if (app.selected.type == EntityType::Enemy && find_trace(app.selected) == nullptr) {
        history.traces.emplace_back(app.selected).samples.reserve(reserved_ticks);
    }
}

// The most urgent tick that is missing.
std::optional<Tick> wanted_tick(const App& app) {
    const Tick now = app.timeline.tick();
    if (const Trace* trace = find_trace(app.selected)) {
        for (Tick tick = std::max(trace->known_until, now - plot_ticks); tick <= now; ++tick) {
            if (!is_known(*trace, tick)) {
                return tick;
            }
        }
    }
    Tick wanted = history.chronicle_wanted && make_room(now) ? history.chronicle.last + 1 : never;
    for (const Trace& trace : history.traces) {
        wanted = history.traces_wanted ? std::min(wanted, trace.known_until) : wanted;
    }
    return wanted <= app.timeline.length() ? std::optional(wanted) : std::nullopt;
}

void scout_toward(const App& app, Tick wanted) {
    constexpr Tick worth_a_keyframe = 2 * ticks_per_second;
    const Recording& recording = app.timeline.recording();
    std::optional<Playhead>& scout = history.scout;
    history.scouted.clear();
    if (wanted == 0) {
        scout = start_playing(recording, history.scouted);
        history.scout_goal = 0;
    } else {
        if (!scout || scout->world.tick >= wanted || wanted > history.scout_goal + worth_a_keyframe) {
            scout = app.timeline.playhead_before(wanted - 1);
        }
        history.scout_goal = wanted;
        catch_up(*scout, recording, history.scouted);
        history.scouted.clear();
        play_tick(*scout, recording, history.scouted);
    }
    note_tick(scout->world, history.scouted, app.timeline.tick());
}

}  // namespace

const Sample* sample_at(const Trace& trace, Tick tick) {
    const Sample* sample =
        tick >= 0 && is_known(trace, tick) ? &trace.samples[static_cast<std::size_t>(tick)] : nullptr;
    return sample != nullptr && sample->present ? sample : nullptr;
}

const Chronicle& chronicle() {
    history.chronicle_wanted = true;
    return history.chronicle;
}

std::span<const Trace> whole_traces() {
    history.traces_wanted = true;
    return history.traces;
}

const Trace* find_trace(EntityId enemy) {
    const auto found = std::ranges::find(history.traces, enemy, &Trace::enemy);
    return found == history.traces.end() ? nullptr : &*found;
}

void keep_trace(EntityId enemy, bool kept) {
    const auto found = std::ranges::find(history.traces, enemy, &Trace::enemy);
    if (found != history.traces.end()) {
        found->kept = kept && history.traces.size() < most_traces;
    }
}

double slice_deadline(const App& app) { return shell::milliseconds() + (app.playing ? 4.0 : 14.0); }

void note_played_tick(const App& app, const World& world, std::span<const Event> events) {
    forget_if_stale(app);
    note_command_events(app);
    note_tick(world, events, world.tick);
}

void update_history(App& app) {
    forget_if_stale(app);
    trace_selection(app);
    note_command_events(app);
    if (playhead_of(app) < history.chronicle.first) {
        restart_chronicle(std::max(0, playhead_of(app) - plot_ticks));
    }
    const double deadline = slice_deadline(app);
    std::optional<Tick> wanted = wanted_tick(app);
    for (; wanted && !app.timeline.seeking() && shell::milliseconds() < deadline; wanted = wanted_tick(app)) {
        scout_toward(app, *wanted);
    }
    if (wanted) {
        app.animating = true;
    } else {
        history.scout.reset();
    }
    history.chronicle_wanted = history.traces_wanted = false;
}

}  // namespace campwatch::web::panels
