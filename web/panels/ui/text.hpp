#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace campwatch::web::panels {

// Ways to write a part of a `Text`.
struct Number {  // "1,446.9": at most this many decimals
    double value = 0.0;
    int decimals = 0;
};
struct Fixed {  // "0.80": exactly this many, so that a running figure keeps its width
    double value = 0.0;
    int decimals = 1;
};
struct Percent {  // "12.5%" for 0.125
    double value = 0.0;
    int decimals = 0;
};
struct Time {  // "1:02.35"
    double seconds = 0.0;
    int decimals = 2;
};
struct Span {  // "11 h 59 min"
    std::int64_t seconds = 0;
};
struct Title {  // "Electro charged" for "electro_charged"
    std::string_view key;
};

// Words joined on the stack: Text("Level ", level, " ", name). No part is ever a format string. Too much is cut off.
class Text {
public:
    template <class... Parts>
    explicit Text(const Parts&... parts) {
        add(parts...);
    }

    template <class... Parts>
    Text& add(const Parts&... parts) {
        (put(parts), ...);
        letters_[size_] = '\0';
        return *this;
    }

    operator std::string_view() const { return {letters_.data(), size_}; }
    [[nodiscard]] const char* c_str() const { return letters_.data(); }
    [[nodiscard]] bool empty() const { return size_ == 0; }

private:
    void put(std::string_view words);
    void put(Number number);
    void put(Fixed number);
    void put(Percent share);
    void put(Time time);
    void put(Span span);
    void put(Title title);
    void put(std::integral auto count) { put(Number{static_cast<double>(count)}); }

    std::array<char, 400> letters_;
    std::size_t size_ = 0;
};

// Whether every word of `query` is somewhere in `text`, in any letter case, with "_" and "." read as spaces.
bool matches(std::string_view text, std::string_view query);

// For a whole `exponent`. In doubles, `std::pow`, `std::exp` and `std::log` each add kilobytes to the first download.
double power_of_ten(double exponent);

}  // namespace campwatch::web::panels
