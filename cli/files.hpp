#pragma once

#include <string>
#include <string_view>

#include "core/json/json_cursor.hpp"
#include "core/model/limits.hpp"

// Reading and writing files. Failures throw `BadInput`.
namespace campwatch::cli {

// "-" is standard input. A file past the limit is refused without reading the rest.
std::string read_file(const std::string& path, std::size_t most_bytes = limits::document_bytes);

// Replaces the file in one step, so that a failure leaves the old one. A symbolic link is followed, and a pipe or
// device is written to. A file that `read_file` has read is refused.
void write_file(const std::string& path, std::string_view text);

// That refusal alone, to come before long work.
void refuse_to_overwrite(const std::string& output);

// Lifts it for one file that was read, whose newer self is to be written.
void allow_overwriting(const std::string& input);

// Throws "PATH: cannot ACTION it: ", and the words for that `errno`.
[[noreturn]] void fail_file(const std::string& path, std::string_view action, int error);

// The result's value, or its error with `source` (a file's name, say) in front.
template <class T>
T from_source(std::string_view source, Result<T> result) {
    if (!result) {
        throw BadInput{{.place = std::string(source), .cause = message_of(result.error())}};
    }
    return or_throw(std::move(result));
}

}  // namespace campwatch::cli
