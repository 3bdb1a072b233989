#include "cli/console.hpp"

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstdio>
#include <format>

#include "cli/files.hpp"
#include "core/model/utf8.hpp"

namespace campwatch::cli {

void print(std::string_view text) {
    const std::string safe = printable(text);
    if (std::fwrite(safe.data(), 1, safe.size(), stdout) != safe.size()) {
        fail_file("standard output", "write", errno);
    }
}

void flush_output() {
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        fail_file("standard output", "write", errno);
    }
}

void tell(std::string_view line) {
    // Where both streams go to one pipe, the line would otherwise land inside one that was printed before it. A failure
    // is left for `flush_output` to report.
    (void)std::fflush(stdout);
    (void)std::fprintf(stderr, "%s\n", printable(line).c_str());
}

void warn(std::string_view warning) { tell("campwatch: warning: " + std::string(warning)); }

std::string printable(std::string_view text) {
    std::string result;
    result.reserve(text.size());
    int bytes_due = 0;  // of the character that has begun
    const auto is_plain = [](char letter) { return letter >= ' ' && letter <= '~'; };
    const auto first_other = std::ranges::find_if_not(text, is_plain);
    result.append(text.begin(), first_other);
    for (const char letter : std::string_view(first_other, text.end())) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool continues = bytes_due > 0 && is_utf8_continuation(letter);
        // U+0080 to U+009F are controls too, and so to some terminals are those bytes alone.
        const bool encoded = continues && result.ends_with('\xC2');
        if (byte != '\n' && (byte < 0x20 || (byte >= 0x7F && byte < 0xA0 && (encoded || !continues)))) {
            result.resize(result.size() - (encoded ? 1 : 0));
            result += std::format("\\u{:04x}", byte);
        } else {
            result += letter;
        }
        bytes_due = continues ? bytes_due - 1 : std::countl_one(byte) - 1;
    }
    return result;
}

std::string table_text(const Table& rows, std::string_view indent) {
    std::vector<std::size_t> widths;
    for (const std::vector<std::string>& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], count_characters(printable(row[column])));
        }
    }
    std::string text;
    for (const std::vector<std::string>& row : rows) {
        text += indent;
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string cell = printable(row[column]);
            text += cell + std::string(widths[column] - count_characters(cell) + 2, ' ');
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

}  // namespace campwatch::cli
