#pragma once

#include <catch2/catch_test_macros.hpp>
#include <fstream>
#include <sstream>
#include <string>

#include "core/model/error.hpp"

namespace campwatch::test {

// A file of real rows, which are kept outside the repository. Without it this skips the test, which
// Catch2 does not allow from inside an assertion.
inline std::string sample(const std::string& path) {
    const std::ifstream file("../shared/samples/" + path);
    if (!file) {
        SKIP("there is no ../shared");
    }
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
}

template <class T>
T accepted(Result<T> result) {
    INFO((result ? "" : message_of(result.error())));
    REQUIRE(result.has_value());
    return *std::move(result);
}

template <class T>
std::string refusal(const Result<T>& result) {
    REQUIRE_FALSE(result.has_value());
    return message_of(result.error());
}

}  // namespace campwatch::test
