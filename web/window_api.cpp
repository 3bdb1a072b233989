#include "web/window_api.hpp"

#include "web/bridge.hpp"
#include "web/downloads.hpp"

namespace campwatch::web {
namespace {

void script_hear(const World& world, std::span<const Event> events) {
    Json heard = Json::array();
    add_heard(heard, listened_types(), world, events);
    if (!heard.as<Json::Array>()->empty()) {
        call_shell("hear", {Json::object({{"heard", std::move(heard)}})});
    }
}

}  // namespace

void tell_listeners(const World& world, std::span<const Event> events) {
    if (!listened_types().empty()) {
        if_tools([&] { script_hear(world, events); });
    }
}

}  // namespace campwatch::web
