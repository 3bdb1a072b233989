#include "cli/subcommand.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <iterator>
#include <new>
#include <span>

#include "cli/console.hpp"
#include "core/content/edition.hpp"
#include "core/lab/sweep.hpp"
#include "core/model/names.hpp"

namespace campwatch::cli {
namespace {

std::vector<Subcommand>& subcommands() {
    static std::vector<Subcommand> registered;
    return registered;
}

// The everyday ones lead the help, and the rest follow by name.
std::pair<std::size_t, std::string_view> place_in_help(const Subcommand& subcommand) {
    constexpr auto leading =
        std::to_array<std::string_view>({"run", "link", "check", "list", "compare", "sweep", "merge"});
    return {find_name(leading, subcommand.name).value_or(leading.size()), subcommand.name};
}

std::string synopsis_of(const Subcommand& subcommand) {
    return std::string(subcommand.name) + (subcommand.operands.empty() ? "" : " ") + std::string(subcommand.operands);
}

std::string program_help() {
    Table rows;
    for (const Subcommand& subcommand : subcommands()) {
        rows.push_back({synopsis_of(subcommand), std::string(subcommand.summary)});
    }
    return "Campwatch plays open-world enemy camps under Genshin Impact's rules.\n\n"
           "Usage: campwatch COMMAND [OPTION]...\n\n" +
           table_text(rows, "  ") +
           "\nINPUT is a file, \"-\" for standard input, the name of a built-in scenario or chamber, or a link.\n"
           "\"campwatch COMMAND --help\" lists a command's options. Try: campwatch run windrise\n";
}

std::string subcommand_help(const Subcommand& subcommand) {
    Table rows;
    for (const Option& option : subcommand.options) {
        rows.push_back({std::string(option.name) + " " + std::string(option.value), std::string(option.help)});
    }
    return "Usage: campwatch " + synopsis_of(subcommand) + (rows.empty() ? "" : " [OPTION]...") + "\n\n" +
           std::string(subcommand.summary) + "\n" + (rows.empty() ? "" : "\n" + table_text(rows, "  ")) +
           (subcommand.details.empty() ? "" : "\n" + std::string(subcommand.details) + "\n");
}

const Option& option_named(const Subcommand& subcommand, std::string_view name) {
    std::vector<std::string_view> names;
    for (const Option& option : subcommand.options) {
        if (option.name == name) {
            return option;
        }
        names.push_back(option.name);
    }
    throw BadUsage{unknown_name("option", name, names)};
}

// Takes "--name", "--name value" or "--name=value" off the front of `words`.
void take_option(const Subcommand& subcommand, std::span<const std::string>& words, Arguments& arguments) {
    const std::string& word = words.front();
    words = words.subspan(1);
    const std::size_t equals = word.find('=');
    const Option& option = option_named(subcommand, std::string_view(word).substr(0, equals));
    const std::string name(option.name);
    if (arguments.has(name) && !option.value.ends_with("...")) {
        throw BadUsage{name + " is given twice"};
    }
    std::string value = equals == std::string::npos ? "" : word.substr(equals + 1);
    if (option.value.empty() && equals != std::string::npos) {
        throw BadUsage{name + " takes no value"};
    }
    if (!option.value.empty() && equals == std::string::npos) {
        if (words.empty() || words.front().starts_with("--")) {
            throw BadUsage{name + " needs a value: " + name + " " + std::string(option.value)};
        }
        value = words.front();
        words = words.subspan(1);
    }
    arguments.options.emplace_back(option.name, std::move(value));
}

Arguments arguments_from(const Subcommand& subcommand, std::span<const std::string> words) {
    Arguments arguments;
    for (bool options_over = false; !words.empty();) {
        if (!options_over && words.front().size() > 1 && words.front().starts_with('-') && words.front() != "--") {
            take_option(subcommand, words, arguments);
            continue;
        }
        if (options_over || words.front() != "--") {
            arguments.operands.push_back(words.front());
        }
        options_over = options_over || words.front() == "--";
        words = words.subspan(1);
    }
    const std::string_view wanted = subcommand.operands;
    const auto count = wanted.empty() ? 0 : static_cast<std::size_t>(std::ranges::count(wanted, ' ')) + 1;
    if (arguments.operands.size() < count) {
        throw BadUsage{std::string(subcommand.name) + " needs " + std::string(wanted)};
    }
    if (arguments.operands.size() > count && !wanted.ends_with("...")) {
        throw BadUsage{"unexpected argument \"" + arguments.operands[count].substr(0, 80) + "\""};
    }
    return arguments;
}

// Takes the one or two words of its name off the front.
const Subcommand& take_subcommand(std::span<const std::string>& words) {
    const std::string two = words.size() > 1 ? words[0] + " " + words[1] : words[0];
    std::vector<std::string_view> names;
    std::string second_words;
    for (const Subcommand& subcommand : subcommands()) {
        if (subcommand.name == words[0] || subcommand.name == two) {
            words = words.subspan(subcommand.name == words[0] ? 1 : 2);
            return subcommand;
        }
        if (subcommand.name.starts_with(words[0] + " ")) {
            second_words +=
                (second_words.empty() ? "" : ", ") + std::string(subcommand.name.substr(words[0].size() + 1));
        }
        names.push_back(subcommand.name);
    }
    throw BadUsage{second_words.empty() ? unknown_name("command", words[0], names)
                                        : words[0] + " needs one of: " + second_words};
}

bool asks_for_help(const std::string& word) { return word == "--help" || word == "-h"; }

// `topic` becomes the subcommand's name, once that is known.
int dispatch(std::span<const std::string> words, std::string& topic) {
    const bool help = words.front() == "help" || std::ranges::any_of(words, asks_for_help);
    words = words.subspan(words.front() == "help" ? 1 : 0);
    if (words.empty() || asks_for_help(words.front()) ||
        (help && words.front() == "import" && (words.size() == 1 || asks_for_help(words[1])))) {
        print(program_help());
        return 0;
    }
    if (words.front() == "--version") {
        print("campwatch " CAMPWATCH_VERSION ", with edition " + std::to_string(current_edition()) + " of the data\n");
        return 0;
    }
    const Subcommand& subcommand = take_subcommand(words);
    topic = std::string(subcommand.name) + " ";
    if (help) {
        print(subcommand_help(subcommand));
        return 0;
    }
    return subcommand.run(arguments_from(subcommand, words));
}

}  // namespace

std::optional<std::string> Arguments::text(std::string_view option) const {
    std::vector<std::string> all = texts(option);
    return all.empty() ? std::nullopt : std::optional(std::move(all.back()));
}

std::vector<std::string> Arguments::texts(std::string_view option) const {
    std::vector<std::string> values;
    for (const auto& [name, value] : options) {
        if (name == option) {
            values.push_back(value);
        }
    }
    return values;
}

std::vector<std::string> Arguments::listed(std::string_view option) const {
    std::vector<std::string> parts;
    for (const std::string& value : texts(option)) {
        std::ranges::move(split_names(value, ','), std::back_inserter(parts));
    }
    return parts;
}

std::optional<double> Arguments::number(std::string_view option, double least) const {
    return text(option).transform([&](const std::string& digits) {
        char* end = nullptr;
        const double value = std::strtod(digits.c_str(), &end);
        if (digits.empty() || *end != '\0' || !std::isfinite(value) || value < least) {
            const std::string bound = least == -any_number ? "" : " of at least " + number_text(least);
            throw BadUsage{std::string(option) + " needs a number" + bound + ", not \"" + digits + "\""};
        }
        return value;
    });
}

std::optional<std::uint64_t> Arguments::whole(std::string_view option, std::uint64_t least, std::uint64_t most) const {
    return text(option).transform([&](const std::string& digits) {
        std::uint64_t value = 0;
        const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
        if (problem != std::errc{} || end != digits.data() + digits.size() || value < least || value > most) {
            throw BadUsage{std::string(option) + " needs a whole number from " + std::to_string(least) + " to " +
                           std::to_string(most) + ", not \"" + digits + "\""};
        }
        return value;
    });
}

Registration::Registration(Subcommand subcommand) {
    const auto place = std::ranges::lower_bound(subcommands(), place_in_help(subcommand), {}, place_in_help);
    subcommands().insert(place, std::move(subcommand));
}

int run_program(const std::vector<std::string>& words) {
    if (words.empty()) {
        (void)std::fputs(program_help().c_str(), stderr);
        return 2;
    }
    std::string topic;
    try {
        const int status = dispatch(words, topic);
        flush_output();
        return status;
    } catch (const BadUsage& bad) {
        tell("campwatch: " + bad.message + "\nSee \"campwatch " + topic + "--help\".");
        return 2;
    } catch (const BadInput& bad) {
        tell("campwatch: " + message_of(bad.error));
    } catch (const std::bad_alloc&) {
        tell("campwatch: out of memory");
    }
    return 1;
}

}  // namespace campwatch::cli
