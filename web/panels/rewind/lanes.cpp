#include "web/panels/rewind/lanes.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/reports/describe.hpp"
#include "web/downloads.hpp"
#include "web/panels/party/party.hpp"
#include "web/panels/ui/pictures.hpp"
#include "web/panels/ui/plot.hpp"
#include "web/panels/ui/widget_state.hpp"
#include "web/panels/ui/widgets.hpp"

namespace campwatch::web::panels {
namespace {

constexpr std::size_t usual_intervals = 256;

void note_status(FightLanes& fight_lanes, const event::StatusChanged& status, Tick tick) {
    std::vector<BuffLane>& buffs = fight_lanes.buffs;
    const auto found = std::ranges::find(buffs, status.label, &BuffLane::label);
    std::vector<Interval>& intervals =
        (found == buffs.end() ? buffs.emplace_back(status.label, status.owner) : *found).intervals;
    intervals.reserve(usual_intervals);
    if (intervals.empty() || intervals.back().until < tick) {
        intervals.push_back({.from = tick, .until = status.until, .who = status.holder});
    } else if (Interval& running = intervals.back(); running.who == status.holder || status.until > running.until) {
        running = {.from = running.from, .until = status.until, .who = status.holder};
    }
}

void read_fight_lanes(FightLanes& fight_lanes, const EventLog& log) {
    if (reset_if_stale(fight_lanes.cursor, log)) {
        fight_lanes.on_field.clear();
        fight_lanes.buffs.clear();
        fight_lanes.reactions.clear();
        fight_lanes.interruptions.clear();
        fight_lanes.interruptions.reserve(log.events.capacity());
        fight_lanes.reactions.reserve(log.events.capacity());
        fight_lanes.on_field.reserve(usual_intervals);
    }
    if (fight_lanes.on_field.empty() && log.last >= log.first && log.first_member) {
        fight_lanes.on_field.push_back({.from = log.first, .until = never, .who = log.first_member});
    }
    for (std::size_t& read = fight_lanes.cursor.events_read; read < log.events.size(); ++read) {
        const Event& event = log.events[read];
        if (const auto* switched = party_event<event::Switched>(event);
            switched != nullptr && !fight_lanes.on_field.empty()) {
            fight_lanes.on_field.back().until = event.tick;
            fight_lanes.on_field.push_back({.from = event.tick, .until = never, .who = switched->to});
        } else if (const auto* status = party_event<event::StatusChanged>(event)) {
            note_status(fight_lanes, *status, event.tick);
        } else if (const auto* reacted = std::get_if<event::Reacted>(&event.body)) {
            fight_lanes.reactions.push_back({event.tick, static_cast<std::uint32_t>(read), reacted->reaction});
        } else if (const std::string_view type = type_of(event); type == "interrupt" || type == "evade") {
            fight_lanes.interruptions.push_back({event.tick, static_cast<std::uint32_t>(read), type == "evade"});
        }
    }
}

struct Lane {
    TimeAxis axis;
    bool in_sight = false;
    std::optional<Tick> pointed;
};

float lane_height() { return is_narrow() ? 20_px : 16_px; }

Lane begin_lane(const TimeAxis& axis, std::string_view name, Pen pen = small_print, float indent = 0.0F) {
    Box row = take(lane_height());
    Lane lane{.axis = axis, .in_sight = ImGui::IsItemVisible()};
    lane.axis.box.min.y = row.min.y;
    lane.axis.box.max.y = row.max.y;
    if (lane.in_sight) {
        paint_text({{row.min.x + indent, row.min.y}, {axis.box.min.x - 6_px, row.max.y}}, name, pen);
        paint_box(lane.axis.box, palette::ink, 2_px);
    }
    if (ImGui::IsItemHovered() && lane.axis.box.contains(ImGui::GetMousePos())) {
        lane.pointed = axis.tick_at(ImGui::GetMousePos().x);
    }
    return lane;
}

void explain_lane(const Lane& lane, std::string_view words) {
    if (lane.pointed && begin_tip(true)) {
        paragraph(words, {});
        paragraph(Text(Time{to_seconds(*lane.pointed)}, " · click to go there"));
        end_tip();
    }
}

void paint_interval(const TimeAxis& axis, Tick from, Tick until, Colour colour, std::string_view title) {
    const Box box = axis.box_of(from, until);
    if (box.width() <= 0.0F) {
        return;
    }
    paint_box(box, faded(colour, 0.9F), 0.0F);
    if (box.width() > 4_px) {
        paint_box(Box(box).cut_left(1_px), palette::ink, 0.0F);
    }
    // A stretch too short for its name keeps its first letters, so that colour is not all there is to go by.
    while (!title.empty() && width_of(title, Font::Small) + 5_px > box.width()) {
        title.remove_suffix(title.size() > 3 ? title.size() - 3 : 1);
    }
    paint_text(box.inset(2_px, 0.0F), title, {.colour = palette::ink, .font = Font::Small, .align = Align::Centre});
}

// So that a stretch missing from the event log is not taken for one where nothing happened.
void paint_gap(const Lane& lane, std::string_view name, Tick from, Tick until, std::string_view words) {
    const Box box = lane.axis.box_of(from, until);
    if (!lane.in_sight || box.width() < 2_px) {
        return;
    }
    name_widget(name, box);
    paint_box(box, shade::line, 0.0F);
    if (width_of(words, Font::Small) + 8_px < box.width()) {
        paint_text(box, words, {.colour = palette::muted, .font = Font::Small, .align = Align::Centre});
    }
}

// Calls `paint(sample, from, until)` for each stretch over which a field of the samples stays the same.
void for_each_stretch(const TimeAxis& axis, const Trace& trace, auto field, const auto& paint) {
    const Tick stride = std::max(1, static_cast<Tick>(axis.span / axis.box.width()));
    const EnemySample* running = nullptr;
    Tick since = 0;
    for (Tick tick = axis.first_tick() / stride * stride; tick <= axis.last_tick() + stride; tick += stride) {
        const EnemySample* sample = tick <= axis.last_tick() ? sample_at(trace, tick) : nullptr;
        if (sample != nullptr && running != nullptr && sample->*field == running->*field) {
            continue;
        }
        if (running != nullptr) {
            paint(*running, since, tick);
        }
        running = sample;
        since = tick;
    }
}

void paint_states(const TimeAxis& axis, const Trace& trace) {
    for_each_stretch(axis, trace, &EnemySample::state, [&axis](const EnemySample& sample, Tick from, Tick until) {
        paint_interval(axis, from, until, sample.state == EnemyState::Dead ? shade::faint : colour_of(sample.state),
                       Text(Title{name_of(sample.state)}));
    });
}

// Its moves or its stances. `colour_for` is given one of `rows`.
void draw_named_lane(const TimeAxis& axis, const World& world, const Trace& trace, std::string_view name, auto field,
                     const auto& rows, const auto& colour_for) {
    const Lane lane = begin_lane(axis, name, small_print, 16_px);
    name_widget(Text("tracks/lane/", name));
    if (!lane.in_sight) {
        return;
    }
    for_each_stretch(lane.axis, trace, field, [&](const EnemySample& sample, Tick from, Tick until) {
        if (const auto index = static_cast<std::size_t>(sample.*field); index < rows.size()) {
            const std::string& title = world.scenario->catalog->labels[rows[index].label];
            paint_interval(lane.axis, from, until, colour_for(rows[index]), title);
            if (lane.pointed >= from && lane.pointed < until) {
                explain_lane(lane, Text(title, ", from ", Time{to_seconds(from)}));
            }
        }
    });
}

void draw_move_lanes(const TimeAxis& axis, const World& world, const Trace& trace) {
    const MoveSet& set = move_set_of(world, trace.enemy);
    if (set.is_move_set) {
        draw_named_lane(axis, world, trace, "Moves", &EnemySample::move, set.moves, [](const MoveRule& move) {
            return move.strike ? colour_of(move.strike->element) : palette::muted;
        });
    }
    if (set.stances.size() > 1) {
        draw_named_lane(axis, world, trace, "Stance", &EnemySample::stance, set.stances, [](const StanceRule& stance) {
            return stance.dazed ? palette::warning : mixed(palette::muted, colour_of(EnemyState::Return), 0.5F);
        });
    }
}

// The state, and the reason that it was entered.
Text state_words(History& history, const World& world, const Trace& trace, const EnemySample& sample, Tick tick) {
    Text words(Title{name_of(sample.state)});
    for (const Event& event : std::views::reverse(between(whole_log(history).events, 0, tick))) {
        if (const auto* change = std::get_if<event::StateChanged>(&event.body);
            change != nullptr && change->enemy == trace.enemy) {
            return words.add(" since ", Time{to_seconds(event.tick)}, ": ",
                             described(describe_transition, world, change->transition));
        }
    }
    return words;
}

void draw_sampled_lane(const TimeAxis& axis, const Trace& trace, std::string_view name, Colour colour,
                       const auto& height_of, const auto& words_of) {
    const Lane lane = begin_lane(axis, name, small_print, 16_px);
    if (lane.in_sight) {
        paint_plot(lane.axis.box.inset(0.0F, 1_px), colour, [&](double share) {
            const EnemySample* sample = sample_at(trace, static_cast<Tick>(axis.first + (share * axis.span)));
            return sample == nullptr ? -1.0F : height_of(*sample);
        });
    }
    if (const EnemySample* sample = lane.pointed ? sample_at(trace, *lane.pointed) : nullptr) {
        explain_lane(lane, Text(name, " ", words_of(*sample)));
    }
}

// `known_until` is the first tick that the event log has not reached.
void draw_interval_lane(Tick known_until, const Lane& lane, const std::vector<Interval>& intervals,
                        const auto& colour_for, const auto& title_for) {
    const auto first = std::ranges::lower_bound(intervals, lane.axis.first_tick(), {}, &Interval::until);
    for (auto interval = first; lane.in_sight && interval != intervals.end() && interval->from <= lane.axis.last_tick();
         ++interval) {
        const Tick until = std::min(interval->until, known_until);
        paint_interval(lane.axis, interval->from, until, colour_for(*interval), title_for(*interval));
        name_widget(Text("tracks/interval/", title_for(*interval)), lane.axis.box_of(interval->from, until));
        if (lane.pointed >= interval->from && lane.pointed < until) {
            explain_lane(lane, Text(title_for(*interval), ", from ", Time{to_seconds(interval->from)}, " for ",
                                    Number{to_seconds(until - interval->from), 2}, " s"));
        }
    }
}

// A tick mark for each item that `colour_for` gives a colour, but for those that would fall on the last one.
template <class Item>
void draw_moment_lane(const Lane& lane, const std::vector<Item>& items, const auto& colour_for, const auto& words_for) {
    const TimeAxis& axis = lane.axis;
    const Item* pointed = nullptr;
    float nearest = 5_px;
    std::span<const Item> rest = between(items, static_cast<Tick>(std::ceil(axis.first)), axis.last_tick() - 1);
    while (lane.in_sight && !rest.empty()) {
        const Item& item = rest.front();
        const std::optional<Colour> colour = colour_for(item);
        if (!colour) {
            rest = rest.subspan(1);
            continue;
        }
        const float x = axis.x_of(item.tick);
        paint_vertical_line(x, axis.box.inset(0.0F, 2_px), *colour, 2_px);
        if (const float gap = std::abs(x - ImGui::GetMousePos().x); lane.pointed && gap < nearest) {
            pointed = &item;
            nearest = gap;
        }
        rest = between(items, std::max(item.tick + 1, axis.tick_at(x + 2_px)), axis.last_tick() - 1);
    }
    if (pointed != nullptr) {
        if_extras([&] { explain_lane(lane, words_for(*pointed)); });
    }
}

}  // namespace

void draw_enemy_lanes(App& app, const TimeAxis& axis, const Trace& trace) {
    const World& world = world_of(app.fight);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const Pen title{.colour = trace.enemy == app.view.selected ? palette::accent : palette::text, .font = Font::Small};
    const Lane states = begin_lane(axis, described(describe_key, world, trace.enemy), title, 16_px);
    if (states.in_sight) {
        paint_states(states.axis, trace);
    }
    if (const EnemySample* sample = states.pointed ? sample_at(trace, *states.pointed) : nullptr) {
        explain_lane(states, state_words(app.panels.history, world, trace, *sample, *states.pointed));
    }
    ImGui::SetCursorScreenPos(corner);
    ImGui::PushID(static_cast<int>(trace.enemy.index));
    const Pressed pin = pressable("tracks/keep", states.axis.box.height(), 15_px);
    paint_icon(pin.box.centre(), Icon::Pin,
               trace.kept    ? palette::accent
               : pin.hovered ? palette::text
                             : shade::faint,
               0.8F);
    tip(trace.kept ? "Stop keeping these tracks" : "Keep these tracks when another enemy is selected (up to five)");
    ImGui::PopID();
    if (pin.clicked) {
        keep_trace(app.panels.history, trace.enemy, !trace.kept);
    }

    draw_move_lanes(axis, world, trace);
    if (const std::vector<ShieldRule>& shields = move_set_of(world, trace.enemy).shields; !shields.empty()) {
        draw_sampled_lane(
            axis, trace, "Shield", colour_of(shields.front().costs.element),
            [](const EnemySample& sample) { return sample.shield > 0.0F ? std::min(1.0F, sample.shield) : -1.0F; },
            [](const EnemySample& sample) { return Text(Percent{sample.shield, 1}); });
    }
    draw_sampled_lane(
        axis, trace, "Health", palette::health, [](const EnemySample& sample) { return sample.health; },
        [](const EnemySample& sample) { return Text(Percent{sample.health, 1}); });
    if (world.scenario->camps[spawn_of(*world.scenario, trace.enemy.index).camp].behaviour == Behaviour::Camp) {
        draw_sampled_lane(
            axis, trace, "Poise", palette::poise, [](const EnemySample& sample) { return sample.poise; },
            [](const EnemySample& sample) {
                return sample.poise_broken ? Text("broken") : Text(Percent{sample.poise, 1});
            });
    }
    for (std::size_t index = 0; index < aura_names.size(); ++index) {
        const auto aura = static_cast<Aura>(index);
        if (const float most = trace.most_gauge[aura]; most > 0.0F) {
            const ImVec2 corner = ImGui::GetCursorScreenPos();
            paint_element(corner + ImVec2(7_px, lane_height() / 2.0F), aura, 11_px);
            draw_sampled_lane(
                axis, trace, title_of(aura), colour_of(aura),
                [aura, most](const EnemySample& sample) {
                    return sample.gauge[aura] > 0.0F ? sample.gauge[aura] / most : -1.0F;
                },
                [aura](const EnemySample& sample) { return Text(Fixed{sample.gauge[aura], 2}, " U"); });
        }
    }
}

void draw_fight_lanes(App& app, const TimeAxis& axis) {
    FightLanes& fight_lanes = app.panels.fight_lanes;
    const World& world = world_of(app.fight);
    const EventLog& log = whole_log(app.panels.history);
    const Pen title{.font = Font::Small};
    read_fight_lanes(fight_lanes, log);
    if (world.party) {
        draw_interval_lane(
            log.last + 1, begin_lane(axis, "On the field", title), fight_lanes.on_field,
            [&world](const Interval& interval) { return member_colour(world, interval.who); },
            [&world](const Interval& interval) { return described(describe_key, world, interval.who); });
        const Lane interruptions = begin_lane(axis, "Interruptions", title);
        name_widget("tracks/lane/Interruptions");
        draw_moment_lane(
            interruptions, fight_lanes.interruptions,
            [](const InterruptionMark& mark) { return std::optional(mark.evaded ? palette::good : palette::bad); },
            [&](const InterruptionMark& mark) { return described(describe_event, world, log.events[mark.event]); });
    }
    const Lane reactions = begin_lane(axis, "Reactions", title);
    constexpr std::string_view dropped = "too many events to keep";
    paint_gap(reactions, "tracks/dropped", 0, log.first, dropped);
    paint_gap(reactions, "tracks/pending", log.last + 1, app.fight.timeline.length(),
              log.full ? dropped : "working it out…");
    draw_moment_lane(
        reactions, fight_lanes.reactions,
        [](const ReactionMark& mark) { return std::optional(colour_of(mark.reaction)); },
        [&](const ReactionMark& mark) { return described(describe_event, world, log.events[mark.event]); });
    draw_moment_lane(
        begin_lane(axis, "Slider moves", title), app.fight.timeline.recording().commands,
        [](const TimedCommand& timed) {
            return std::holds_alternative<command::Tune>(timed.command) ? std::optional(palette::accent) : std::nullopt;
        },
        [](const TimedCommand& timed) {
            const auto& tune = std::get<command::Tune>(timed.command);
            return tune.value ? Text(tune.key, " = ", Number{*tune.value, 4})
                              : Text(tune.key, " goes back to its default");
        });
    for (const BuffLane& buff : fight_lanes.buffs) {
        const std::string& name = world.scenario->catalog->labels[buff.label];
        draw_interval_lane(
            log.last + 1, begin_lane(axis, name), buff.intervals,
            [&](const Interval&) { return mixed(member_colour(world, buff.owner), palette::muted, 0.4F); },
            [&name](const Interval&) { return Text(name); });
    }
}

}  // namespace campwatch::web::panels
