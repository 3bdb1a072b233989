#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "core/math/vec2.hpp"
#include "core/model/error.hpp"

namespace campwatch {

struct JsonEntry;
struct JsonMember;

// A JSON value. Objects keep their keys in the order given. Read one through a `Cursor`.
class Json {
public:
    using Array = std::vector<Json>;
    using Object = std::vector<JsonMember>;

    Json();  // null
    Json(std::string text);
    Json(std::string_view text);
    Json(const char* text);
    Json(Vec2 point);  // [x, y]
    Json(Array items);
    Json(Object members);
    template <class Number>
        requires std::is_arithmetic_v<Number>
    Json(Number number) : Json() {
        assign(static_cast<std::conditional_t<std::same_as<Number, bool>, bool, double>>(number));
    }
    Json(const Json& other);
    Json(Json&& other) noexcept;
    Json& operator=(const Json& other);
    Json& operator=(Json&& other) noexcept;
    ~Json();

    // `Json::object({{"id", "fire"}, {"level", 5}})`.
    static Json object(std::initializer_list<JsonEntry> entries);
    template <class = void>
    static Json object(std::initializer_list<JsonMember> members);
    static Json object();
    static Json array();

    // Null unless the value is a `T`: bool, double, std::string, Array or Object.
    template <class T>
    [[nodiscard]] const T* as() const {
        return std::get_if<T>(&value_);
    }
    template <class T>
    T* as() {
        return std::get_if<T>(&value_);
    }
    [[nodiscard]] bool is_null() const { return value_.index() == 0; }

    // Null if this is no object or lacks the key.
    [[nodiscard]] const Json* find(std::string_view key) const;
    Json* find(std::string_view key);

    // Adds or replaces a member of an object, and returns it.
    Json& set(std::string_view key, Json value);
    void erase(std::string_view key);

    // Sets the member only when it would not read back as `usual` anyway.
    template <class T>
    void set_unless(std::string_view key, const T& value, const std::type_identity_t<T>& usual) {
        if (!(value == usual)) {
            set(key, value);
        }
    }

    // Appends to an array, and returns the new item.
    Json& push(Json value);

    // The order of keys counts.
    bool operator==(const Json& other) const;

private:
    void assign(bool flag);
    void assign(double number);

    std::variant<std::monostate, bool, double, std::string, Array, Object> value_;
};

// A member of an object that is being written out in braces. Its value can be moved from the list.
struct JsonEntry {
    std::string_view key;
    mutable Json value;
};

struct JsonMember {
    std::string key;
    Json value;

    bool operator==(const JsonMember&) const = default;
};

// It is a template only so that plain braces choose the other.
template <class>
Json Json::object(std::initializer_list<JsonMember> members) {
    return Object(members);
}

// An array of `convert(item)`, or of the items themselves.
template <class Items, class Convert>
Json json_array(const Items& items, const Convert& convert) {
    Json array = Json::array();
    for (const auto& item : items) {
        array.push(convert(item));
    }
    return array;
}
template <class Items>
Json json_array(const Items& items) {
    return json_array(items, [](const auto& item) { return Json(item); });
}

// Allows a byte-order mark, CRLF and comments. Refuses a repeated key, and a document past the limits of size, depth or
// values. A syntax error's place is its line and column, in characters.
Result<Json> parse_json(std::string_view text);

// A pretty text that would be past the limit on a document's size is written compact.
enum class Layout : std::uint8_t {
    Compact,  // one line, no spaces
    Pretty,   // indented, with whatever fits kept on one line; ends in a newline
};

// Numbers read back exactly. Bytes that are not UTF-8 become U+FFFD, and a number that is not finite becomes null.
std::string json_text(const Json& json, Layout layout = Layout::Compact);

}  // namespace campwatch
