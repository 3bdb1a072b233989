#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "core/party/party.hpp"
#include "web/panels/ui/text.hpp"

namespace campwatch::web::panels {

// A member's meter, status or summon, as the view and the Party tab show it.
struct Holding {
    enum class Sort : std::uint8_t { Meter, MeterAtRest, Own, Given };  // `Given`: by gear or a teammate

    Sort sort = Sort::Own;
    std::string_view name;
    Text figure{""};
    std::optional<double> share;  // of a meter that has a limit
    bool held_by_all = false;     // a status of which every member has their own
};

// Meters come first. A status of the whole team is listed under whoever gave it.
// Pass a lambda through `std::cref`, since a frame must not allocate.
void for_each_holding(const PartyView& view, std::uint32_t member, const std::function<void(const Holding&)>& visit);

// "×3 · 8.2 s". A count of one is left out, and so is the time of what stays until something ends it.
Text count_and_time(std::int64_t count, Tick left);

}  // namespace campwatch::web::panels
