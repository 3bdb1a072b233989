#pragma once

#include <cmath>
#include <string>

#include "core/model/scenario.hpp"
#include "web/panels/ui/text.hpp"

namespace campwatch::web::panels {

inline constexpr std::string_view untitled = "Untitled scenario";

inline std::string_view name_or_untitled(const Scenario& scenario) {
    return scenario.name.empty() ? untitled : scenario.name;
}

// One that borrows another's moves says so wherever it is shown.
inline Text marked_name(const Kind& kind) { return Text(kind.name, stand_in_mark(kind)); }

// A constant's key, after its group's prefix. "move.stomp.windup_time" of a kind is "Stomp: windup time".
inline Text constant_title(std::string_view key, std::size_t prefix) {
    const std::string_view rest = key.substr(prefix);
    const std::size_t first = rest.find('.');
    const std::size_t last = rest.rfind('.');
    if (!key.starts_with("kind.") || first == last) {
        return Text(Title{rest});
    }
    const std::string_view table = rest.substr(0, first);
    Text figure(Title{rest.substr(first + 1, last - first - 1)}, table == "move" ? "" : " ",
                table == "move" ? "" : table, ": ");
    for (const char letter : rest.substr(last + 1)) {
        figure.add(std::string_view(letter == '_' ? " " : &letter, 1));
    }
    return figure;
}

// For work that has taken `milliseconds` to do `share` of the whole, which must be above 0.
inline void add_time_left(Text& text, double milliseconds, double share) {
    text.add(" · ", Span{std::llround(std::ceil(milliseconds / 1000.0 * (1.0 - share) / share))}, " left");
}

}  // namespace campwatch::web::panels
