#include "cli/console.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "core/model/limits.hpp"

namespace campwatch::cli {
namespace {

using OpenFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

[[noreturn]] void fail_file(const std::string& path, std::string_view action, int error) {
    throw BadInput{{.place = path, .cause = "cannot " + std::string(action) + " it: " + std::strerror(error)}};
}

std::size_t characters_in(std::string_view text) {
    return static_cast<std::size_t>(
        std::ranges::count_if(text, [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }));
}

}  // namespace

std::string read_file(const std::string& path) {
    const OpenFile opened(path == "-" ? nullptr : std::fopen(path.c_str(), "rb"), std::fclose);
    std::FILE* const file = path == "-" ? stdin : opened.get();
    if (file == nullptr) {
        fail_file(path, "open", errno);
    }
    std::string text;
    std::array<char, 65'536> chunk{};
    while (const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), file)) {
        if (text.size() + count > limits::document_bytes) {
            throw BadInput{{.place = path, .cause = "it is larger than the limit of 32 MiB"}};
        }
        text.append(chunk.data(), count);
    }
    if (std::ferror(file) != 0) {
        fail_file(path, "read", errno);
    }
    return text;
}

void write_file(const std::string& path, std::string_view text) {
    std::string draft;
    OpenFile file(nullptr, std::fclose);
    // "x" never opens a file that is already there.
    for (int attempt = 0; !file; ++attempt) {
        draft = path + ".part" + std::to_string(attempt);
        file.reset(std::fopen(draft.c_str(), "wbx"));
        if (!file && errno != EEXIST) {
            fail_file(path, "write", errno);
        }
    }
    const bool written = std::fwrite(text.data(), 1, text.size(), file.get()) == text.size();
    if (std::fclose(file.release()) != 0 || !written || std::rename(draft.c_str(), path.c_str()) != 0) {
        const int error = errno;
        (void)std::remove(draft.c_str());
        fail_file(path, "write", error);
    }
}

void print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) {
        fail_file("standard output", "write", errno);
    }
}

void tell(std::string_view line) { (void)std::fprintf(stderr, "%s\n", printable(line).c_str()); }

std::string printable(std::string_view text) {
    std::string result(text);
    std::ranges::replace_if(
        result, [](char byte) { return byte != '\n' && (static_cast<unsigned char>(byte) < 0x20 || byte == 0x7F); },
        '?');
    return result;
}

std::string table_text(const std::vector<std::vector<std::string>>& rows, std::string_view indent) {
    std::vector<std::size_t> widths;
    for (const std::vector<std::string>& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], characters_in(row[column]));
        }
    }
    std::string text;
    for (const std::vector<std::string>& row : rows) {
        text += indent;
        for (std::size_t column = 0; column < row.size(); ++column) {
            text += row[column] + std::string(widths[column] - characters_in(row[column]) + 2, ' ');
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return printable(text);
}

}  // namespace campwatch::cli
