#include "core/model/names.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

#include "core/model/number_format.hpp"

namespace campwatch {
namespace {

// 0 for a byte that names are compared without. Bytes of other scripts are kept as they are.
char folded(char byte) {
    if (byte >= 'A' && byte <= 'Z') {
        return static_cast<char>(byte - 'A' + 'a');
    }
    const bool kept =
        (byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9') || static_cast<signed char>(byte) < 0;
    return kept ? byte : '\0';
}

// Of a curly apostrophe, a dash or a no-break space at the start, which count as little as their ASCII forms; else 0.
std::size_t typeset_mark_length(std::string_view text) {
    if (static_cast<signed char>(text.front()) < 0) {
        for (const std::string_view mark : {"\u2018", "\u2019", "\u2013", "\u2014", "\u00A0"}) {
            if (text.starts_with(mark)) {
                return mark.size();
            }
        }
    }
    return 0;
}

char take_folded(std::string_view& text) {
    char letter = '\0';
    while (letter == '\0' && !text.empty()) {
        const std::size_t mark = typeset_mark_length(text);
        letter = mark > 0 ? '\0' : folded(text.front());
        text.remove_prefix(mark > 0 ? mark : 1);
    }
    return letter;
}

// Insertions, deletions, changes and swaps of neighbours that turn one text into the other.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> before(b.size() + 1);
    std::vector<std::size_t> last(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (std::size_t i = 1; i <= a.size(); ++i) {
        before.swap(last);
        last.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0U : 1U)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], before[j - 2] + 1);
            }
        }
    }
    return row.back();
}

}  // namespace

std::string fold_name(std::string_view name) {
    std::string result;
    while (const char letter = take_folded(name)) {
        result += letter;
    }
    return result;
}

bool same_name(std::string_view a, std::string_view b) {
    while (true) {
        const char letter = take_folded(a);
        if (letter != take_folded(b)) {
            return false;
        }
        if (letter == '\0') {
            return true;
        }
    }
}

std::optional<std::size_t> find_name(std::span<const std::string_view> names, std::string_view name) {
    auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        found = std::ranges::find_if(names, [name](std::string_view known) { return same_name(known, name); });
    }
    return found == names.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - names.begin()));
}

std::string unknown_name(std::string_view what, std::string_view name, std::span<const std::string_view> known) {
    constexpr std::size_t longest_quoted = 120;
    const bool cut = name.size() > longest_quoted;
    const std::string wanted = fold_name(name.substr(0, longest_quoted));
    const std::size_t too_far = 2 + (wanted.size() / 4);
    std::size_t least = too_far + 1;
    std::string_view closest;
    // A few bytes of a scenario can make 200,000 long names, and a suggestion is not worth comparing them all.
    std::ptrdiff_t steps_left = 20'000'000;
    for (const std::string_view candidate : known) {
        const std::string other = fold_name(candidate.substr(0, longest_quoted));
        // A name that only leaves out part of another ("aggro" for "enemy.aggro_range") is the last resort.
        const std::size_t edits = wanted.size() > 2 && other.contains(wanted) ? too_far : SIZE_MAX;
        const std::size_t fewest = std::max(wanted.size(), other.size()) - std::min(wanted.size(), other.size());
        const bool is_compared = fewest < least && steps_left > 0;
        steps_left -= is_compared ? std::ssize(wanted) * std::ssize(other) : 0;
        const std::size_t apart = is_compared ? std::min(edits, edit_distance(wanted, other)) : edits;
        if (apart < least && (apart < too_far || edits == too_far)) {
            least = apart;
            closest = candidate;
        }
    }
    std::string text = "no " + std::string(what) + (cut ? " of that name" : " \"" + std::string(name) + "\"");
    return closest.empty() || cut ? text : text + "; did you mean \"" + std::string(closest) + "\"?";
}

std::string number_text(double value, int decimals) {
    return std::string(format_number(value, {.decimals = decimals, .trimmed = true}));
}

}  // namespace campwatch
