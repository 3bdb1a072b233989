#include "web/panels/ui/graph.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "web/panels/ui/widgets.hpp"

namespace campwatch::web::panels {
namespace {

ImVec2 node_half() { return {32_px, 11_px}; }

Box node_box(Box canvas, const GraphNode& node) {
    const Box centres = canvas.inset(node_half().x + 8_px, node_half().y + 8_px);
    const ImVec2 centre = centres.min + (centres.size() * node.place);
    const ImVec2 whole(std::round(centre.x), std::round(centre.y));
    return {whole - node_half(), whole + node_half()};
}

// Where a ray from `start`, which is inside a node and given from its centre, leaves it with a little air.
ImVec2 way_out(ImVec2 start, ImVec2 way) {
    const auto reach = [](float half, float from, float step) {
        return std::abs(step) < 0.01F ? FLT_MAX : (std::copysign(half + 2_px, step) - from) / step;
    };
    return start + (way * std::min(reach(node_half().x, start.x, way.x), reach(node_half().y, start.y, way.y)));
}

void paint_arrow(ImVec2 from, ImVec2 to, bool two_way, Colour colour, float thickness) {
    const ImVec2 offset = to - from;
    const ImVec2 way = offset / std::hypot(offset.x, offset.y);
    const ImVec2 side(-way.y, way.x);
    const ImVec2 lane = side * (two_way ? 4_px : 0.0F);
    const ImVec2 head = to + way_out(lane, way * -1.0F);
    const ImVec2 neck = head - (way * 6_px);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PathLineTo(from + way_out(lane, way));
    list.PathLineTo(neck);
    list.PathStroke(colour, 0, thickness);
    list.AddTriangleFilled(head, neck + (side * 3_px), neck - (side * 3_px), colour);
}

void paint_edges(const Graph& graph, Box canvas, std::optional<std::size_t> hovered) {
    for (const EdgeLook look : {EdgeLook::Rare, EdgeLook::Plain, EdgeLook::Waiting, EdgeLook::Taken}) {
        for (const GraphEdge& edge : graph.edges) {
            const bool touched = hovered == edge.from || hovered == edge.to;
            if (edge.look != look || edge.from == edge.to || (look == EdgeLook::Rare && !touched)) {
                continue;
            }
            const bool two_way = std::ranges::any_of(graph.edges, [&edge](const GraphEdge& other) {
                return other.from == edge.to && other.to == edge.from;
            });
            const Colour quiet = touched || look == EdgeLook::Waiting ? palette::muted : shade::filled;
            paint_arrow(node_box(canvas, graph.nodes[edge.from]).centre(),
                        node_box(canvas, graph.nodes[edge.to]).centre(), two_way,
                        look == EdgeLook::Taken ? graph.nodes[edge.to].colour : quiet,
                        look == EdgeLook::Taken ? 2_px : 1_px);
        }
    }
}

void paint_node(const GraphNode& node, Box box, bool current, std::optional<double> progress) {
    const Text title(Title{node.key});
    if (!current) {
        paint_box(box, palette::raised, 6_px);
        paint_outline(box, faded(node.colour, 0.45F), 6_px);
        paint_text(box, title, {.colour = palette::muted, .font = Font::Small, .align = Align::Centre});
        return;
    }
    paint_box(box.inset(-3_px, -3_px), faded(node.colour, 0.25F), 9_px);
    paint_box(box, node.colour, 6_px);
    if (progress) {
        const Box track = box.inset(5_px, 1_px).cut_bottom(2_px);
        paint_box({track.min, {track.x_at(std::clamp(*progress, 0.0, 1.0)), track.max.y}}, palette::ink, 0.0F);
    }
    paint_text(box, title, {.colour = palette::ink, .font = Font::Strong, .align = Align::Centre});
}

}  // namespace

std::optional<std::size_t> state_machine(const Graph& graph) {
    const Box canvas = take(graph.height);
    name_widget("graph");
    paint_box(canvas, palette::ink, 6_px);
    std::optional<std::size_t> hovered;
    for (std::size_t index = 0; index < graph.nodes.size() && ImGui::IsItemHovered(); ++index) {
        if (node_box(canvas, graph.nodes[index]).contains(ImGui::GetMousePos())) {
            hovered = index;
        }
    }
    paint_edges(graph, canvas, hovered);
    for (std::size_t index = 0; index < graph.nodes.size(); ++index) {
        const Box box = node_box(canvas, graph.nodes[index]);
        paint_node(graph.nodes[index], box, index == graph.current, graph.progress);
        if (index == graph.current) {
            name_widget(Text("graph/lit/", graph.nodes[index].key), box);
        }
    }
    return hovered;
}

}  // namespace campwatch::web::panels
