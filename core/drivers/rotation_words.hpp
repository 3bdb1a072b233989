#pragma once

#include <string>
#include <vector>

#include "core/drivers/rotation_program.hpp"

// The part of the rotation language that is about the game: characters, actions, fields and supplies.
namespace campwatch::rotation {

struct Named {
    std::string_view name;
    std::uint32_t character = 0;
};

struct Source {
    const Catalog& catalog;
    TokenReader tokens;
    const Adaptation* adaptation = nullptr;  // null: what is not supported is an error
    std::vector<Repair> repairs;
    SmallList<Named, 8> named;  // so far
};

// The text from `first` to the last token taken cannot run here. It is an error, unless the source is being adapted.
void refuse(Source& source, const Token& first, const std::string& cause, std::string replacement);

// Each takes its own tokens. Only `read_supply` takes the semicolon.
struct PlacedAction {
    Action action;
    TextPlace place;
};
std::optional<std::uint32_t> read_actor(Source& source);
PlacedAction read_action(Source& source, std::uint32_t character);
Field read_field(Source& source);
Supply read_supply(Source& source);

}  // namespace campwatch::rotation
