#include <algorithm>
#include <array>
#include <utility>

#include "core/reports/describe.hpp"
#include "web/panels/rewind/history.hpp"
#include "web/panels/rewind/rewind.hpp"
#include "web/panels/ui/widget_state.hpp"
#include "web/panels/ui/widgets.hpp"

namespace campwatch::web::panels {
namespace {

constexpr auto condition_titles = std::to_array<std::string_view>(
    {"has its poise broken", "enters a state", "has a reaction", "dies", "starts a move", "changes stance",
     "has its shield broken", "interrupts the party"});

// The enemy that a breakpoint judges an event by.
EntityId enemy_in(const Event& event) {
    const auto* interrupted = party_event<event::Interrupted>(event);
    return interrupted != nullptr ? interrupted->by.owner : subject_of(event);
}

bool meets_breakpoint(const World& world, const Breakpoint& point, const Event& event) {
    const auto* started = std::get_if<event::MoveStarted>(&event.body);
    const auto* change = std::get_if<event::StateChanged>(&event.body);
    const auto* reacted = std::get_if<event::Reacted>(&event.body);
    bool happens = false;
    switch (point.condition) {
        case BreakCondition::BreaksPoise:
            happens = std::holds_alternative<event::PoiseBroken>(event.body);
            break;
        case BreakCondition::Enters:
            happens = change != nullptr && std::to_underlying(change->transition.to) == point.state;
            break;
        case BreakCondition::Reacts:
            happens = reacted != nullptr && (point.reaction == Reaction::None || point.reaction == reacted->reaction);
            break;
        case BreakCondition::Dies:
            happens = change != nullptr && is_kill(change->transition.cause);
            break;
        case BreakCondition::StartsMove:
            happens =
                started != nullptr &&
                (point.move == no_label || move_set_of(world, started->enemy).moves[started->move].label == point.move);
            break;
        case BreakCondition::TakesStance:
            happens = std::holds_alternative<event::StanceTaken>(event.body);
            break;
        case BreakCondition::LosesShield:
            happens = std::holds_alternative<event::ShieldBroken>(event.body);
            break;
        case BreakCondition::Interrupts:
            happens = party_event<event::Interrupted>(event) != nullptr;
            break;
    }
    return happens && (!point.enemy || enemy_in(event) == point.enemy);
}

void select_subject(View& view, const Event& event) {
    if (const EntityId subject = enemy_in(event); subject.type == EntityType::Enemy) {
        select(view, subject);
    }
}

// Another scenario's enemies mean nothing in this one.
void forget_enemies_if_reopened(BreakpointPanel& breakpoints, const Fight& fight) {
    if (std::exchange(breakpoints.scenario, world_of(fight).scenario) != world_of(fight).scenario) {
        for (Breakpoint& point : breakpoints.list) {
            point.armed = point.armed && !point.enemy && point.move == no_label;
            point.move = no_label;
            point.enemy = {};
        }
    }
}

void make_jump(App& app) {
    const EventLog& log = whole_log(app.panels.history);
    const Jump jump = *app.panels.breakpoints.jump;
    const Tick now = playhead_of(app.fight);
    const auto wanted = [&](const Event& event) { return meets_breakpoint(world_of(app.fight), jump.to, event); };
    const std::span<const Event> events =
        jump.forward ? between(log.events, now + 1, never) : between(log.events, 0, now - 1);
    const Event* found = nullptr;
    if (jump.forward) {
        const auto next = std::ranges::find_if(events, wanted);
        found = next == events.end() ? nullptr : &*next;
    } else if (log.last >= now - 1) {
        const auto previous = std::find_if(events.rbegin(), events.rend(), wanted);
        found = previous == events.rend() ? nullptr : &*previous;
    }
    if (found != nullptr) {
        scrub_to(app.fight, found->tick);
        select_subject(app.view, *found);
    } else if (log.last < (jump.forward ? app.fight.timeline.length() : now - 1) && !log.full) {
        app.panels.animating = true;
        return;
    } else {
        notify(jump.forward ? "That does not happen again in what has been played. Switch the breakpoint on, and play."
                            : "That has not happened before this moment.");
    }
    app.panels.breakpoints.jump.reset();
}

void draw_whom(const Fight& fight, const View& view, std::string_view name, EntityId& enemy, float width) {
    const World& world = world_of(fight);
    if (begin_choice(name, enemy ? described(describe_key, world, enemy) : Text("any enemy"), width, 230_px)) {
        if (option("any enemy", !enemy)) {
            enemy = {};
        }
        if (view.selected.type != EntityType::Enemy) {
            paragraph("Select an enemy to watch it alone.");
        } else if (option("the selected enemy", enemy == view.selected,
                          described(describe_key, world, view.selected))) {
            enemy = view.selected;
        }
        end_menu();
    }
}

void draw_what(std::string_view name, Breakpoint& point, float width) {
    if (begin_choice(Text(name, "/what"), condition_titles[std::to_underlying(point.condition)], width, 190_px)) {
        for (std::size_t index = 0; index < condition_titles.size(); ++index) {
            if (option(condition_titles[index], index == std::to_underlying(point.condition))) {
                point.condition = static_cast<BreakCondition>(index);
            }
        }
        end_menu();
    }
}

// Among the moves of the enemy that is watched, or else of all in the scenario. Those of one name count as one.
void draw_which_move(const World& world, std::string_view name, Breakpoint& point, float width) {
    const std::vector<std::string>& labels = world.scenario->catalog->labels;
    if (!begin_choice(name, point.move == no_label ? std::string_view("Any") : labels[point.move], width, 200_px)) {
        return;
    }
    point.move = option("Any", point.move == no_label) ? no_label : point.move;
    std::vector<Label> listed;
    for (const KindRules& kind : world.tuned->kinds) {
        for (const MoveRule& move : kind.move_set.moves) {
            if ((!point.enemy || &kind.move_set == &move_set_of(world, point.enemy)) &&
                !std::ranges::contains(listed, move.label)) {
                listed.push_back(move.label);
                point.move = option(labels[move.label], move.label == point.move) ? move.label : point.move;
            }
        }
    }
    end_menu();
}

void draw_which(const World& world, std::string_view name, Breakpoint& point, float width) {
    const auto reaction_title = [](Reaction reaction) {
        return reaction == Reaction::None ? "Any" : title_of(reaction);
    };
    if (point.condition == BreakCondition::Enters) {
        choice(name, state_names, point.state, width);
    } else if (point.condition == BreakCondition::StartsMove) {
        draw_which_move(world, name, point, width);
    } else if (point.condition != BreakCondition::Reacts) {
        take(control_height(), width);
    } else if (begin_choice(name, reaction_title(point.reaction), width, 160_px)) {
        for (std::size_t index = 0; index < reaction_names.size(); ++index) {
            const auto reaction = static_cast<Reaction>(index);
            point.reaction = option(reaction_title(reaction), reaction == point.reaction) ? reaction : point.reaction;
        }
        end_menu();
    }
}

// Returns false if it is to be removed.
bool draw_breakpoint(App& app, Breakpoint& point, std::size_t index) {
    const Text name("breakpoint/", index);
    const bool two_lines = room() < 560_px;
    const float buttons = 3 * (control_height() + 2_px);
    toggle(name, "Pause when", point.armed);
    ImGui::SameLine();
    const float width = std::min(two_lines ? room() - buttons - 6_px : (room() - buttons - 18_px) / 3.0F, 170_px);
    draw_whom(app.fight, app.view, Text(name, "/whom"), point.enemy, two_lines ? width : width * 0.85F);
    const auto draw_condition = [&](float each) {
        draw_what(name, point, each * 1.15F);
        ImGui::SameLine();
        draw_which(world_of(app.fight), Text(name, "/which"), point, each * 0.85F);
    };
    if (!two_lines) {
        ImGui::SameLine();
        draw_condition(width);
    }
    ImGui::SameLine();
    for (const bool forward : {false, true}) {
        if (button({.name = Text(name, forward ? "/next" : "/previous"),
                    .icon = forward ? Icon::Right : Icon::Left,
                    .tip = forward ? "Jump to the next such moment" : "Jump to the previous such moment",
                    .look = Look::Quiet})) {
            app.panels.breakpoints.jump = {.to = point, .forward = forward};
        }
        ImGui::SameLine(0.0F, 0.0F);
    }
    const bool removed =
        button({.name = Text(name, "/remove"), .icon = Icon::Close, .tip = "Remove", .look = Look::Quiet});
    if (two_lines) {
        draw_condition(share_of_room(2));
        ImGui::Separator();
    }
    return !removed;
}

}  // namespace

bool hits_breakpoint(App& app, std::span<const Event> events) {
    forget_enemies_if_reopened(app.panels.breakpoints, app.fight);
    for (const Breakpoint& point : app.panels.breakpoints.list) {
        const auto found =
            point.armed
                ? std::ranges::find_if(
                      events, [&](const Event& event) { return meets_breakpoint(world_of(app.fight), point, event); })
                : events.end();
        if (found != events.end()) {
            notify(Text("Breakpoint: ", described(describe_event, world_of(app.fight), *found)));
            select_subject(app.view, *found);
            return true;
        }
    }
    return false;
}

void draw_breakpoints(App& app) {
    BreakpointPanel& breakpoints = app.panels.breakpoints;
    forget_enemies_if_reopened(breakpoints, app.fight);
    const Breakpoint* unwanted = nullptr;
    for (std::size_t index = 0; index < breakpoints.list.size(); ++index) {
        unwanted = draw_breakpoint(app, breakpoints.list[index], index) ? unwanted : &breakpoints.list[index];
    }
    breakpoints.list.erase(unwanted);
    if (breakpoints.jump) {
        make_jump(app);
    }
}

void draw_breakpoint_controls(App& app) {
    const Button add{.name = "breakpoint/add",
                     .label = "Add",
                     .icon = Icon::Plus,
                     .look = Look::Quiet,
                     .enabled = !app.panels.breakpoints.list.full()};
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + room() - width_of(add));
    if (button(add)) {
        app.panels.breakpoints.list.push_back(
            {.enemy = app.view.selected.type == EntityType::Enemy ? app.view.selected : EntityId{}});
    }
}

}  // namespace campwatch::web::panels
