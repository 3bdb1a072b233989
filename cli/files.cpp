#include "cli/files.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>
#include <vector>

namespace campwatch::cli {
namespace {

using OpenFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

// Every file that this command has read.
std::vector<std::string>& inputs_read() {
    static std::vector<std::string> paths;
    return paths;
}

// Standard input may be a file too.
std::string path_of_input(const std::string& path) { return path == "-" ? "/dev/stdin" : path; }

bool write_and_close(OpenFile file, std::string_view text) {
    const bool written = std::fwrite(text.data(), 1, text.size(), file.get()) == text.size();
    return std::fclose(file.release()) == 0 && written;
}

void replace_file(const std::string& path, std::string_view text, std::filesystem::file_status old) {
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
    if (std::error_code ignored; std::filesystem::exists(old)) {
        std::filesystem::permissions(draft, old.permissions(), ignored);
    }
    if (!write_and_close(std::move(file), text) || std::rename(draft.c_str(), path.c_str()) != 0) {
        const int error = errno;
        (void)std::remove(draft.c_str());
        fail_file(path, "write", error);
    }
}

}  // namespace

void fail_file(const std::string& path, std::string_view action, int error) {
    throw BadInput{{.place = path, .cause = "cannot " + std::string(action) + " it: " + std::strerror(error)}};
}

std::string read_file(const std::string& path, std::size_t most_bytes) {
    const OpenFile opened(path == "-" ? nullptr : std::fopen(path.c_str(), "rb"), std::fclose);
    std::FILE* const file = path == "-" ? stdin : opened.get();
    if (file == nullptr) {
        fail_file(path, "open", errno);
    }
    inputs_read().push_back(path_of_input(path));
    std::string text;
    std::array<char, 65'536> chunk{};
    while (const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), file)) {
        if (text.size() + count > most_bytes) {
            throw BadInput{{.place = path,
                            .cause = "it is larger than the limit of " + std::to_string(most_bytes >> 20U) + " MiB"}};
        }
        text.append(chunk.data(), count);
    }
    if (std::ferror(file) != 0) {
        fail_file(path, "read", errno);
    }
    return text;
}

void write_file(const std::string& path, std::string_view text) {
    namespace fs = std::filesystem;
    if (path == "-") {
        throw BadInput{{.place = path, .cause = "this output goes to a file, so it needs a file's name"}};
    }
    refuse_to_overwrite(path);
    std::error_code problem;
    const fs::file_status old = fs::status(path, problem);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        OpenFile stream(std::fopen(path.c_str(), "wb"), std::fclose);
        if (!stream || !write_and_close(std::move(stream), text)) {
            fail_file(path, "write", errno);
        }
        return;
    }
    const fs::path linked = fs::is_symlink(path, problem) ? fs::canonical(path, problem) : fs::path();
    replace_file(linked.empty() ? path : linked.string(), text, old);
}

void refuse_to_overwrite(const std::string& output) {
    for (const std::string& input : inputs_read()) {
        if (std::error_code problem; std::filesystem::equivalent(output, input, problem)) {
            throw BadInput{{.place = output, .cause = "this is also an input, and would be lost; choose another name"}};
        }
    }
}

void allow_overwriting(const std::string& input) { std::erase(inputs_read(), path_of_input(input)); }

}  // namespace campwatch::cli
