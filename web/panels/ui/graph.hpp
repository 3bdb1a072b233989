#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "web/panels/ui/paint.hpp"

namespace campwatch::web::panels {

struct GraphNode {
    std::string_view key;
    ImVec2 place;  // of its centre, from 0 to 1 across and down
    Colour colour = palette::accent;
};

// A later one is drawn over an earlier one.
enum class EdgeLook : std::uint8_t {
    Rare,     // hidden, unless one of its nodes is hovered
    Plain,    //
    Waiting,  // leads out of the current state
    Taken,    // led into it
};

struct GraphEdge {
    std::size_t from = 0;
    std::size_t to = 0;
    EdgeLook look = EdgeLook::Plain;
};

struct Graph {
    std::span<const GraphNode> nodes;
    std::span<const GraphEdge> edges;
    std::size_t current = 0;
    std::optional<double> progress;  // of the current state's timer, from 0 to 1
    float height = 0.0F;
};

// Draws a state machine as one item, with the current state lit. Returns the node under the pointer.
std::optional<std::size_t> state_machine(const Graph& graph);

}  // namespace campwatch::web::panels
