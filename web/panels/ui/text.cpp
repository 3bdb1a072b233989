#include "web/panels/ui/text.hpp"

#include <algorithm>
#include <cmath>

#include "core/model/number_format.hpp"

namespace campwatch::web::panels {
namespace {

char searched_as(char letter) {
    if (letter == '_' || letter == '.') {
        return ' ';
    }
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

}  // namespace

void Text::put(std::string_view words) { size_ += words.copy(letters_.data() + size_, letters_.size() - 1 - size_); }

void Text::put(Fixed number) {
    put(format_number(number.value, {.decimals = number.decimals, .grouped = true, .exponent_digits = 0}));
}

void Text::put(Number number) {
    put(format_number(number.value,
                      {.decimals = number.decimals, .trimmed = true, .grouped = true, .exponent_digits = 0}));
}

double power_of_ten(double exponent) {
    double power = 1.0;
    for (int done = 0; done < std::abs(exponent) && std::isfinite(power); ++done) {
        power *= 10.0;
    }
    return exponent < 0.0 ? 1.0 / power : power;
}

void Text::put(Percent share) { add(Number{share.value * 100.0, share.decimals}, "%"); }

void Text::put(Time time) {
    const double scale = power_of_ten(time.decimals);
    const double seconds = std::floor((time.seconds * scale) + 1e-6) / scale;
    const double rest = std::fmod(seconds, 60.0);
    add(Number{std::floor(seconds / 60.0)}, rest < 10.0 ? ":0" : ":", Fixed{rest, time.decimals});
}

void Text::put(Span span) {
    const std::int64_t minutes = span.seconds / 60;
    if (minutes == 0) {
        add(span.seconds, " s");
    } else if (minutes < 60) {
        add(minutes, " min");
    } else {
        add(minutes / 60, " h ", minutes % 60, " min");
    }
}

void Text::put(Title title) {
    const std::size_t first = size_;
    put(title.key);
    std::replace_if(
        letters_.data() + first, letters_.data() + size_, [](char letter) { return letter == '_' || letter == '.'; },
        ' ');
    if (size_ > first && letters_[first] >= 'a' && letters_[first] <= 'z') {
        letters_[first] = static_cast<char>(letters_[first] - 'a' + 'A');
    }
}

bool matches(std::string_view text, std::string_view query) {
    while (!query.empty()) {
        const std::string_view word = query.substr(0, query.find(' '));
        if (!word.empty() && std::ranges::search(text, word, {}, searched_as, searched_as).empty()) {
            return false;
        }
        query.remove_prefix(std::min(word.size() + 1, query.size()));
    }
    return true;
}

}  // namespace campwatch::web::panels
