#pragma once

#include <span>

#include "core/calls/fight_calls.hpp"

// The listeners of `window.campwatch`.
namespace campwatch::web {

ListenedTypes& listened_types();

// Hands the shell the events that have listeners.
void tell_listeners(const World& world, std::span<const Event> events);

}  // namespace campwatch::web
