#pragma once

#include <string>

#include "web/panels/ui/text.hpp"

namespace campwatch::web::panels {

inline std::string& emptied_words() {
    static std::string words(512, ' ');
    words.clear();
    return words;
}

// What one of the core's `describe_…` functions says, without allocating.
Text described(const auto& describe, const auto&... about) {
    std::string& words = emptied_words();
    describe(words, about...);
    return Text(words);
}

}  // namespace campwatch::web::panels
