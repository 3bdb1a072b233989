#include "core/reports/eval.hpp"

#include <cerrno>
#include <cstdio>

#include "cli/console.hpp"
#include "cli/files.hpp"
#include "cli/subcommand.hpp"
#include "core/model/limits.hpp"

namespace campwatch::cli {
namespace {

// Keeps no more of a line than it takes to see that it is past the limit. False at the end of the input.
bool read_question(std::string& line) {
    line.clear();
    int byte = std::getchar();
    for (; byte != EOF && byte != '\n'; byte = std::getchar()) {
        if (line.size() <= limits::document_bytes) {
            line += static_cast<char>(byte);
        }
    }
    return byte != EOF || !line.empty();
}

int answer_questions(const Arguments& /*arguments*/) {
    for (std::string line; read_question(line);) {
        if (line.find_first_not_of(" \t\r") != std::string::npos) {
            print(eval_line(line) + "\n");
            // Whoever asks may wait for this answer before asking again.
            flush_output();
        }
    }
    if (std::ferror(stdin) != 0) {
        fail_file("standard input", "read", errno);
    }
    return 0;
}

const Registration eval_registration({.name = "eval",
                                      .summary = "Answer rules questions: one JSON line in, one JSON line out.",
                                      .run = answer_questions});

}  // namespace
}  // namespace campwatch::cli
