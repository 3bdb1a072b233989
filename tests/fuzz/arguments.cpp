#include <ranges>

#include "cli/subcommand.hpp"
#include "tests/fuzz/fuzzing.hpp"
#include "tests/fuzz/mutator.hpp"

// A command line, with a word on each line. The subcommands only read their options, since real ones write files.
namespace campwatch::fuzz {
namespace {

int read_options(const cli::Arguments& arguments) {
    must(!arguments.operands.empty(), "an operand is missing");
    must(arguments.number("--seconds", 0.0).value_or(0.0) >= 0.0, "a number is out of its range");
    must(arguments.whole("--seed", 1, 9).value_or(1) - 1 < 9, "a whole number is out of its range");
    must(!std::ranges::contains(arguments.listed("--set"), ""), "a list has an empty part");
    must(arguments.text("--json").value_or("").empty(), "a flag has a value");
    return 0;
}

const std::vector<cli::Option> options{
    {"--seconds", "S", ""}, {"--seed", "N", ""}, {"--set", "KEY...", ""}, {"--json", "", ""}};
const cli::Registration one_word({.name = "run", .operands = "INPUT", .options = options, .run = read_options});
const cli::Registration two_words(
    {.name = "import good", .operands = "FILE...", .options = options, .run = read_options});

}  // namespace
}  // namespace campwatch::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    using namespace campwatch;
    cli::run_program(fuzz::text_of(bytes, size) | std::views::split('\n') |
                     std::ranges::to<std::vector<std::string>>());
    return 0;
}
