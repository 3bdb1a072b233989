#include <algorithm>

#include "core/reports/describe.hpp"
#include "core/reports/puzzle_report.hpp"
#include "web/panels/inspect/inspect.hpp"
#include "web/panels/inspect/parts.hpp"
#include "web/panels/tools/tools.hpp"
#include "web/panels/ui/graph.hpp"
#include "web/panels/ui/plot.hpp"
#include "web/panels/ui/widget_state.hpp"
#include "web/panels/ui/widgets.hpp"

namespace campwatch::web::panels {
namespace {

void draw_puzzle_graph(PuzzleType type, PuzzleState state) {
    struct Placing {
        ImVec2 place;
        Colour colour;
    };
    // By `PuzzleState`.
    constexpr std::array placings{Placing{{0, 0}, palette::muted}, Placing{{0.5F, 1}, palette::accent},
                                  Placing{{0, 1}, palette::bad}, Placing{{1, 0}, palette::good},
                                  Placing{{1, 1}, palette::pinned}};
    SmallList<GraphNode, placings.size()> nodes;
    std::array<std::size_t, placings.size()> node_of{};
    for (std::size_t index = 0; index < placings.size(); ++index) {
        if (const std::string_view key = name_of(type, static_cast<PuzzleState>(index)); !key.empty()) {
            node_of[index] = nodes.size();
            nodes.push_back({.key = key, .place = placings[index].place, .colour = placings[index].colour});
        }
    }
    SmallList<GraphEdge, 16> edges;
    for (const PuzzleEdge& edge : puzzle_graph(type)) {
        edges.push_back({node_of[std::to_underlying(edge.from)], node_of[std::to_underlying(edge.to)],
                         edge.from == state ? EdgeLook::Waiting : EdgeLook::Plain});
    }
    const auto hovered =
        state_machine({.nodes = nodes, .edges = edges, .current = node_of[std::to_underlying(state)], .height = 96_px});
    if (hovered && begin_tip(true)) {
        paragraph(Text(Title{nodes[*hovered].key}), {.font = Font::Strong});
        for (const PuzzleEdge& edge : puzzle_graph(type)) {
            if (node_of[std::to_underlying(edge.from)] == *hovered) {
                paragraph(Text("→ ", Title{name_of(type, edge.to)}, ": ", title_of(edge.cause)));
            }
        }
        end_tip();
    }
}

void draw_puzzle_exits(const PuzzleView& view, std::uint32_t puzzle) {
    const PuzzleType type = view.scenario.puzzles[puzzle].type;
    for (const PuzzleExit& exit : puzzle_exits(view, puzzle)) {
        const double value = exit.value.value_or(0.0);
        const double most = std::max(value, exit.limit);
        const double nearness = exit.value && most > 0.0 ? std::min(value, exit.limit) / most : 0.0;
        meter(Text("→ ", Title{name_of(type, exit.to)}), described(describe_puzzle_exit, exit),
              exit.met ? 1.0 : nearness, exit.met ? palette::good : palette::accent);
        tip(Text(Title{title_of(exit.cause)}, exit.needs_interact ? ". The character must also interact (F)." : "."));
    }
}

void draw_monument(const PuzzleView& view, std::uint32_t puzzle, std::uint32_t index) {
    const MonumentSetup& monument = view.scenario.puzzles[puzzle].monuments[index];
    const bool lit = is_lit(view.puzzles, puzzle, index);
    const std::optional<Tick> left = lit_ticks_left(view, puzzle, index);
    Text status(lit ? "lit" : "unlit", left ? Text(" for ", Fixed{to_seconds(*left), 1}, " s more") : Text());
    const ElementalState* auras = monument_auras(view.puzzles, puzzle, index);
    for (std::size_t aura = 0; auras != nullptr && aura < aura_names.size(); ++aura) {
        if (auras->gauge.values[aura] > 0.0) {
            status.add(" · ", Fixed{auras->gauge.values[aura], 2}, " U ", title_of(static_cast<Aura>(aura)));
        }
    }
    const double share = left ? static_cast<double>(*left) / std::max(view.rules.puzzle.monument_lit_time, 1) : 1.0;
    meter(Text(title_of(monument.element), monument.timed ? ", timed" : ""), status, lit ? share : 0.0,
          colour_of(monument.element));
}

}  // namespace

void draw_puzzle(App& app) {
    const std::uint32_t index = app.view.selected.index;
    const PuzzleView view = puzzle_view(world_of(app.fight));
    const PuzzleSetup& puzzle = view.scenario.puzzles[index];
    draw_inspector_title(app, title_of(puzzle.type), puzzle.id);
    draw_puzzle_graph(puzzle.type, view.puzzles.states[index]);
    draw_puzzle_exits(view, index);
    if (!puzzle.monuments.empty()) {
        heading("Monuments", "lit by their element, or a reaction of it");
    }
    for (std::uint32_t monument = 0; monument < puzzle.monuments.size(); ++monument) {
        draw_monument(view, index, monument);
    }
    if (puzzle.type == PuzzleType::Shrine) {
        fact(Text(nation_titles[std::to_underlying(puzzle.nation)], " keys in the bag"),
             Text(count_in_bag(view.visitor.bag, key_item(puzzle.nation))));
    }
    for (const Nation nation : puzzle.keys) {
        fact("Its chest holds", Text("a ", nation_titles[std::to_underlying(nation)], " key"));
    }
    ImGui::Spacing();
    if (section("inspector/puzzle_constants", "Every puzzle's constants")) {
        draw_group_tuning(app, "puzzle.");
    }
}

}  // namespace campwatch::web::panels
