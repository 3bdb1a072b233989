#pragma once

#include <expected>
#include <string>
#include <utility>

namespace campwatch {

// Bad input. `place` is a path ("camps[0].members[1].kind"), a position ("line 3, column 7") or empty.
struct Error {
    std::string place;
    std::string cause;
};

template <class T>
using Result = std::expected<T, Error>;

inline std::unexpected<Error> failure(std::string place, std::string cause) {
    return std::unexpected(Error{.place = std::move(place), .cause = std::move(cause)});
}

inline std::string message_of(const Error& error) {
    return error.place.empty() ? error.cause : error.place + ": " + error.cause;
}

}  // namespace campwatch
