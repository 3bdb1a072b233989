#include <algorithm>
#include <array>
#include <cmath>

#include "core/enemy/exits.hpp"
#include "core/reports/describe.hpp"
#include "core/world/queries.hpp"
#include "web/panels/inspect/parts.hpp"
#include "web/panels/ui/graph.hpp"
#include "web/panels/ui/widget_state.hpp"
#include "web/panels/ui/widgets.hpp"

namespace campwatch::web::panels {
namespace {

constexpr GraphNode state_node(EnemyState state, float x, float y) {
    // The body of a dead enemy is nearly black, which would not show on a panel.
    return {.key = name_of(state),
            .place = {x, y},
            .colour = state == EnemyState::Dead ? palette::muted : colour_of(state)};
}

std::span<const GraphNode> nodes_of(Behaviour behaviour) {
    using enum EnemyState;
    static constexpr std::array camp{
        state_node(Idle, 0, 0),      state_node(Alert, 0.5F, 0),    state_node(Windup, 1, 0),
        state_node(Return, 0, 0.5F), state_node(Chase, 0.5F, 0.5F), state_node(Recovery, 1, 0.5F),
        state_node(Dead, 0.22F, 1),  state_node(Stagger, 0.78F, 1),
    };
    static constexpr std::array proto{state_node(Idle, 0, 0), state_node(Wander, 0, 1), state_node(Chase, 0.5F, 0.5F),
                                      state_node(Return, 1, 0), state_node(Dead, 1, 1)};
    return behaviour == Behaviour::Proto ? std::span<const GraphNode>(proto) : camp;
}

const std::vector<StateEdge>& edges_of(Behaviour behaviour) {
    static const std::array graphs{state_graph(Behaviour::Camp), state_graph(Behaviour::Proto)};
    return graphs[behaviour == Behaviour::Proto ? 1 : 0];
}

std::size_t node_index(std::span<const GraphNode> nodes, EnemyState state) {
    return static_cast<std::size_t>(std::ranges::find(nodes, name_of(state), &GraphNode::key) - nodes.begin());
}

SmallList<Exit, 8> live_exits(const Inspected& enemy) {
    const World& world = enemy.world;
    const Targets targets = targets_of(world);
    return exits_of({*world.scenario, *world.tuned, world.enemies, targets, world.tick}, enemy.row);
}

std::optional<double> timer_length(const SmallList<Exit, 8>& exits) {
    const auto* timed =
        std::ranges::find(exits, Quantity::TimeInState, [](const Exit& exit) { return exit.check.quantity; });
    return timed == exits.end() ? std::nullopt : std::optional(timed->check.limit);
}

EdgeLook look_of(const StateEdge& edge, EnemyState state, const Transition& last) {
    if (last.from == edge.from && last.to == edge.to) {
        return EdgeLook::Taken;
    }
    // Nearly every state has these ways out, and drawing all of that would hide the rest.
    const bool from_anywhere =
        edge.to == EnemyState::Dead || edge.to == EnemyState::Stagger || edge.cause == Cause::Provoked;
    if (from_anywhere && edge.from != EnemyState::Chase) {
        return EdgeLook::Rare;
    }
    return edge.from == state ? EdgeLook::Waiting : EdgeLook::Plain;
}

void explain_node(Behaviour behaviour, std::string_view key) {
    if (!begin_tip(true)) {
        return;
    }
    paragraph(Text(Title{key}), {.font = Font::Strong});
    for (const StateEdge& edge : edges_of(behaviour)) {
        if (name_of(edge.from) == key) {
            paragraph(Text("→ ", Title{name_of(edge.to)}, ": ", title_of(edge.cause)));
        }
    }
    end_tip();
}

// How near a check is to holding, from 0 to 1.
double nearness(const Check& check) {
    if (holds(check) || !check.known) {
        return holds(check) ? 1.0 : 0.0;
    }
    if (check.comparison == Comparison::AtMost) {
        return check.value > 0.0 ? check.limit / check.value : 0.0;
    }
    return check.limit > 0.0 ? check.value / check.limit : 0.0;
}

float check_height() { return ImGui::GetFontSize() + 3_px; }

void draw_check(const Check& check, std::string_view lead, Colour colour) {
    Box box = take(check_height());
    paint_text(box.cut_left(76_px), lead, {.colour = colour});
    paint_bar(box.cut_bottom(3_px), nearness(check), holds(check) ? palette::good : faded(palette::accent, 0.8F));
    paint_text(box, described(describe_check, check),
               {.colour = holds(check) ? palette::good : palette::muted, .font = Font::Small});
}

}  // namespace

void draw_state(const Inspected& enemy) {
    const Mind& mind = enemy.mind;
    const Transition& last = enemy.world.enemies.errands[enemy.row].last_transition;
    const std::span<const GraphNode> nodes = nodes_of(mind.behaviour);
    SmallList<GraphEdge, 128> edges;
    for (const StateEdge& edge : edges_of(mind.behaviour)) {
        edges.push_back({node_index(nodes, edge.from), node_index(nodes, edge.to), look_of(edge, mind.state, last)});
    }
    const std::optional<double> length = timer_length(live_exits(enemy));
    const double seconds = to_seconds(mind.state_ticks);
    const std::size_t current = node_index(nodes, mind.state);
    const auto hovered = state_machine(
        {.nodes = nodes,
         .edges = edges,
         .current = current,
         .progress = length.transform([seconds](double whole) { return whole > 0.0 ? seconds / whole : 1.0; }),
         .height = std::clamp(std::round(ImGui::GetIO().DisplaySize.y * 0.14F), 122_px, 160_px)});
    if (hovered) {
        explain_node(mind.behaviour, nodes[*hovered].key);
    }

    Box box = take(ImGui::GetFontSize());
    box.cut_left(
        paint_text(box, Text(Title{name_of(mind.state)}), {.colour = nodes[current].colour, .font = Font::Strong}) +
        6_px);
    paint_text(
        box, length ? Text(Fixed{seconds, 2}, " of ", Fixed{*length, 2}, " s") : Text("for ", Fixed{seconds, 2}, " s"));
    if (mind.frozen) {
        paint_text(box, "Frozen", {.colour = colour_of(Aura::Frozen), .align = Align::Right});
    } else if (is_in_move(mind)) {
        const World& world = enemy.world;
        paint_text(box, world.scenario->catalog->labels[latest_move(*world.tuned, world.enemies, enemy.row).label],
                   {.colour = palette::accent, .align = Align::Right});
    }
    Text reason("As it spawned");
    if (last.cause != Cause::Spawned) {
        reason = Text("From ", Title{name_of(last.from)}, ": ", described(describe_transition, enemy.world, last));
    }
    paint_text(take(font(Font::Small)->FontSize), reason, small_print);
    tip(Text(reason, " (at ", Time{to_seconds(last.tick)}, ")"));
}

void draw_exits(const Inspected& enemy) {
    // Room for the longest list, so that what is below does not jump with each change of state.
    constexpr float usual_lines = 6;
    const float bottom = ImGui::GetCursorPosY() + (usual_lines * (check_height() + ImGui::GetStyle().ItemSpacing.y));
    for (const Exit& exit : live_exits(enemy)) {
        const bool leaves = exit.cause == Cause::DeathOver;
        ImGui::BeginGroup();
        draw_check(exit.check, Text("→ ", Title{leaves ? "gone" : name_of(exit.to)}),
                   is_open(exit) ? palette::good : palette::text);
        if (exit.also) {
            draw_check(*exit.also, "    and", shade::faint);
        }
        ImGui::EndGroup();
        tip(Text(Title{title_of(exit.cause)}, ": ", described(describe_exit, exit)));
    }
    ImGui::Dummy({0.0F, std::max(0.0F, bottom - ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y)});
}

}  // namespace campwatch::web::panels
