#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

// Stepping through UTF-8 text by characters. Nothing here checks that the text is well formed.
namespace campwatch {

inline constexpr std::string_view not_utf8 = "this is not UTF-8 text; save the file as UTF-8";

constexpr bool is_utf8_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

constexpr std::size_t count_characters(std::string_view text) {
    return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, is_utf8_continuation));
}

// The byte offset `count` characters after `offset`, or the end of the text.
constexpr std::size_t skip_characters(std::string_view text, std::size_t offset, std::size_t count) {
    for (; count > 0 && offset < text.size(); --count) {
        ++offset;
        while (offset < text.size() && is_utf8_continuation(text[offset])) {
            ++offset;
        }
    }
    return offset;
}

// Without the blanks, and the bytes of a byte-order mark, that a file may begin with.
constexpr std::string_view without_leading_blanks(std::string_view text) {
    return text.substr(std::min(text.size(), text.find_first_not_of(" \t\r\n\xEF\xBB\xBF")));
}

// The longest start of the text that has at most `bytes` and splits no character.
constexpr std::string_view first_bytes(std::string_view text, std::size_t bytes) {
    while (bytes > 0 && bytes < text.size() && is_utf8_continuation(text[bytes])) {
        --bytes;
    }
    return text.substr(0, bytes);
}

}  // namespace campwatch
