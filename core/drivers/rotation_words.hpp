#pragma once

#include <string>
#include <vector>

#include "core/drivers/rotation_program.hpp"

// The part of the rotation language that is about the game: characters, actions, fields and supplies.
namespace campwatch::rotation {

struct Source {
    const Catalog& catalog;
    TokenReader tokens;
    const Adaptation* adaptation = nullptr;  // null: what is not supported is an error
    std::vector<Repair> repairs;
};

// The text from `first` to the last token taken cannot run here. It is an error, unless the source is being adapted.
void refuse(Source& source, const Token& first, const std::string& cause, std::string replacement);

// Each takes its own tokens. `read_actions` leaves the semicolon, and `read_supply` takes it.
struct PlacedAction {
    Action action;
    TextPlace place;
};
std::vector<PlacedAction> read_actions(Source& source);
Field read_field(Source& source);
Supply read_supply(Source& source);

}  // namespace campwatch::rotation
