#include "cli/console.hpp"
#include "cli/files.hpp"
#include "cli/subcommand.hpp"
#include "core/lab/shards.hpp"

namespace campwatch::cli {
namespace {

int run_merge(const Arguments& arguments) {
    // The largest sweep's shards fit, even in one file.
    constexpr std::size_t most_bytes = std::size_t{1} << 30U;
    std::vector<ShardFile> files;
    for (const std::string& path : arguments.operands) {
        files.push_back({.name = path == "-" ? "standard input" : path, .text = read_file(path, most_bytes)});
    }
    print(or_throw(merge_shards(files)));
    return 0;
}

const Registration merge_registration(
    {.name = "merge",
     .operands = "FILE...",
     .summary = "Join shards into exactly what one unsharded sweep prints.",
     .details = "Shards may come in any order, and several may share a file or standard input (-).",
     .run = run_merge});

}  // namespace
}  // namespace campwatch::cli
