#pragma once

#include <variant>

#include "core/model/action.hpp"
#include "core/model/ids.hpp"

namespace campwatch::event {

struct ActionStarted {
    EntityId member;
    ActionType action = ActionType::Attack;
};

}  // namespace campwatch::event

namespace campwatch {

using PartyEvent = std::variant<event::ActionStarted>;

}  // namespace campwatch
