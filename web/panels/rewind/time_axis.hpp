#pragma once

#include <cmath>

#include "web/app.hpp"
#include "web/panels/ui/paint.hpp"

namespace campwatch::web::panels {

// A stretch of ticks laid across a box.
struct TimeAxis {
    Box box;
    double first = 0.0;
    double span = 1.0;

    [[nodiscard]] float x_of(double tick) const { return box.x_at((tick - first) / span); }
    [[nodiscard]] double time_at(float x) const { return first + (span * (x - box.min.x) / box.width()); }
    [[nodiscard]] Tick tick_at(float x) const { return static_cast<Tick>(std::round(time_at(x))); }
    [[nodiscard]] Tick first_tick() const { return static_cast<Tick>(std::floor(first)); }
    [[nodiscard]] Tick last_tick() const { return static_cast<Tick>(std::ceil(first + span)); }
};

// Markers, the first divergence from a pinned run, and where a link stops matching its recording.
void paint_landmarks(const App& app, const TimeAxis& axis);

}  // namespace campwatch::web::panels
