#pragma once

#include <bit>

#include "core/ground/horizon.hpp"
#include "core/ground/paths.hpp"

namespace campwatch {

// Finds the corners of a chart that one walker can go straight to.
class Viewpoint {
public:
    Viewpoint(const Terrain& terrain, const Chart& chart, const Walker& walker)
        : terrain_(&terrain),
          chart_(&chart),
          view_(walker.position, Vec2{chart.stand_off + float_leeway(terrain, walker.position)}),
          horizon_(walker) {}

    // Goes through the tree from the walker outward, so that near obstacles hide most of what is left. It visits the
    // index of every corner, but for those in a box that is hidden or whose measure is over `limit`, which a visit may
    // lower. `measure` takes boxes that have the walker as their origin. Says whether the limit ruled any out.
    template <class Measure, class Visit>
    bool look_outward(const Measure& measure, const double& limit, const Visit& visit, std::uint32_t index = 0) {
        constexpr float rounding = 0.99999F;
        const EdgeNode& node = terrain_->nodes[index];
        const FourBoxes boxes = view_(node.boxes);
        const Floats gaps = gaps_squared(boxes);
        const Floats measures = measure(boxes) * rounding;
        const Ints filled = node.heights >= 0.0F;
        Ints left = filled & (measures <= in_every_lane(limit));
        bool ruled_out = lane_bits(left) != lane_bits(filled);
        while (lane_bits(left) != 0) {
            const Floats nearness = left != 0 ? -gaps : in_every_lane(-farther_than_all);
            const int lane = std::countr_zero(lane_bits(left & (nearness == largest_of(nearness))));
            left &= Ints{0, 1, 2, 3} != lane;
            if (measures[lane] > limit) {
                ruled_out = true;
            } else if (is_hidden(horizon_, boxes, lane, gaps[lane])) {
                continue;
            } else if (node.is_leaf) {
                look_at(terrain_->edges[node.children[lane]], visit);
            } else {
                ruled_out = look_outward(measure, limit, visit, node.children[lane]) || ruled_out;
            }
        }
        return ruled_out;
    }

    // `can_walk_straight`, but the shadows and the edge that was last in the way are tried first.
    bool can_reach(Vec2 point) {
        if (is_hidden(horizon_, point) || (blocker_ != nullptr && is_in_the_way(*blocker_, horizon_.walker, point))) {
            return false;
        }
        const Edge* blocker = edge_in_the_way(*terrain_, horizon_.walker, point);
        if (blocker != nullptr) {
            blocker_ = blocker;
            cast_shadow(horizon_, *blocker);
        }
        return blocker == nullptr;
    }

private:
    static constexpr double farther_than_all = 1e30;

    template <class Visit>
    void look_at(const Edge& edge, const Visit& visit) {
        cast_shadow(horizon_, edge);
        if (edge.bend != no_bend) {
            const std::uint32_t end = chart_->first_corners[edge.bend + 1];
            for (std::uint32_t corner = chart_->first_corners[edge.bend]; corner < end; ++corner) {
                visit(corner);
            }
        }
    }

    const Terrain* terrain_;
    const Chart* chart_;
    BoxView view_;
    Horizon horizon_;
    const Edge* blocker_ = nullptr;
};

}  // namespace campwatch
