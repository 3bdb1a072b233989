// The one place that includes the JSON library. It has a folder of its own, so that it is compiled apart.
#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>

#include "core/json/json.hpp"
#include "core/model/limits.hpp"
#include "core/model/utf8.hpp"

namespace campwatch {
namespace {

std::string line_and_column(std::string_view text, std::size_t bytes_read) {
    std::string_view before = text.substr(0, bytes_read == 0 ? 0 : bytes_read - 1);
    if (before.starts_with("\xEF\xBB\xBF")) {
        before.remove_prefix(3);
    }
    const auto line = std::ranges::count(before, '\n') + 1;
    const auto column = count_characters(before.substr(before.rfind('\n') + 1)) + 1;
    return "line " + std::to_string(line) + ", column " + std::to_string(column);
}

// The library's message without its own position, which counts bytes, or its quotation of the input.
std::string syntax_cause(std::string_view text, std::size_t bytes_read, std::string_view message) {
    const std::string_view read = text.substr(0, bytes_read);
    if (message.contains("ill-formed UTF-8")) {
        return std::string(not_utf8);
    }
    if (message.contains("number overflow")) {
        return "this number is too large; every number must be finite";
    }
    if (bytes_read <= text.size() && (read.ends_with(']') || read.ends_with('}'))) {
        const std::size_t before = read.substr(0, read.size() - 1).find_last_not_of(" \t\r\n");
        if (before != std::string_view::npos && read[before] == ',') {
            return std::string("a trailing comma before '") + read.back() + "'; remove it";
        }
    }
    if (message.contains("invalid literal")) {
        if (read.ends_with('`')) {
            return "not valid JSON: a backtick; remove the Markdown fence lines (```)";
        }
        return "not valid JSON: expected text in straight double quotes, a number in digits, true, false or null";
    }
    message = message.substr(0, message.find("; last read"));
    const std::size_t dash = message.find(" - ");
    return "not valid JSON: " + std::string(dash == std::string_view::npos ? message : message.substr(dash + 3));
}

const std::string* repeated_key(const Json::Object& members, std::vector<const std::string*>& keys) {
    keys.clear();
    for (const JsonMember& member : members) {
        keys.push_back(&member.key);
    }
    const auto key_of = [](const std::string* key) { return std::pair(key->size(), std::string_view(*key)); };
    std::ranges::sort(keys, {}, key_of);
    const auto repeat = std::ranges::adjacent_find(keys, {}, key_of);
    return repeat == keys.end() ? nullptr : *repeat;
}

// Receives the library's SAX calls, and stops at the first limit passed.
class DocumentBuilder {
public:
    explicit DocumentBuilder(std::string_view text) : text_(text) {}

    Result<Json> take() && { return error_ ? Result<Json>(std::unexpect, *error_) : Result<Json>(std::move(root_)); }

    bool null() { return add({}); }
    bool boolean(bool flag) { return add(flag); }
    bool number_integer(std::int64_t number) { return add(number); }
    bool number_unsigned(std::uint64_t number) { return add(number); }
    bool number_float(double number, const std::string& /*digits*/) { return add(number); }
    bool string(const std::string& text) { return add(text); }
    static bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }
    bool start_array(std::size_t /*size*/) { return open(Json::array()); }
    bool start_object(std::size_t /*size*/) { return open(Json::object()); }

    bool key(const std::string& name) {
        open_.back()->as<Json::Object>()->push_back({.key = name});
        return true;
    }

    bool end_array() {
        open_.pop_back();
        return true;
    }

    bool end_object() {
        const std::string* repeat = repeated_key(*open_.back()->as<Json::Object>(), keys_);
        open_.pop_back();
        return repeat == nullptr ||
               stop(path(), "the key \"" + repeat->substr(0, 120) + "\" is given twice; keep one of them");
    }

    bool parse_error(std::size_t bytes_read, const std::string& /*token*/, const nlohmann::json::exception& error) {
        return stop(line_and_column(text_, bytes_read), syntax_cause(text_, bytes_read, error.what()));
    }

private:
    bool stop(std::string place, std::string cause) {
        error_ = Error{.place = std::move(place), .cause = std::move(cause)};
        return false;
    }

    [[nodiscard]] std::string path() const {
        std::string text;
        for (const Json* parent : open_) {
            if (const auto* items = parent->as<Json::Array>()) {
                text += "[" + std::to_string(items->size() - 1) + "]";
            } else {
                text += (text.empty() ? "" : ".") + parent->as<Json::Object>()->back().key.substr(0, 120);
            }
        }
        return text;
    }

    bool add(Json value) {
        if (++values_ > limits::document_values) {
            return stop("", "the document holds more than the limit of 4 million values");
        }
        if (open_.empty()) {
            last_ = &(root_ = std::move(value));
        } else if (auto* members = open_.back()->as<Json::Object>()) {
            last_ = &(members->back().value = std::move(value));
        } else {
            last_ = &open_.back()->push(std::move(value));
        }
        return true;
    }

    bool open(Json container) {
        if (open_.size() == limits::document_depth) {
            return stop("", "the document is nested deeper than the limit of 64 levels");
        }
        if (!add(std::move(container))) {
            return false;
        }
        open_.push_back(last_);
        return true;
    }

    std::string_view text_;
    Json root_;
    Json* last_ = nullptr;
    std::vector<Json*> open_;
    std::vector<const std::string*> keys_;
    std::size_t values_ = 0;
    std::optional<Error> error_;
};

// `dump` would set up a serializer, and a value, for each key and number, which takes longer than writing them.
class Serializer {
public:
    explicit Serializer(std::string& out)
        : out_(out),
          library_(nlohmann::detail::output_adapter<char>(out), ' ', nlohmann::json::error_handler_t::replace) {}

    void write(const std::string& text) {
        constexpr std::size_t longest_kept = 32;
        Written& kept = written_[((7 * text.size()) + static_cast<unsigned char>(text[0])) % written_.size()];
        if (kept.text == text) {
            out_ += kept.quoted;
            return;
        }
        const std::size_t start = out_.size();
        text_.get_ref<std::string&>() = text;
        dump(text_);
        if (text.size() <= longest_kept) {
            kept = {text, out_.substr(start)};
        }
    }

    void write(double number) {
        const bool whole = std::abs(number) <= 0x1p53 && number == std::floor(number);
        dump(whole ? nlohmann::json(static_cast<std::int64_t>(number)) : nlohmann::json(number));
    }

private:
    struct Written {
        std::string text;
        std::string quoted = R"("")";
    };

    void dump(const nlohmann::json& value) { library_.dump(value, false, false, 0); }

    std::string& out_;
    nlohmann::detail::serializer<nlohmann::json> library_;
    nlohmann::json text_ = "";
    std::array<Written, 32> written_;  // a table's keys and names come again in every row
};

// Gives up, returning false, once `out`, which the serializer writes to, is longer than `limit`.
bool write_line(const Json& json, bool spaced, std::size_t limit, Serializer& serializer, std::string& out) {
    const auto separate = [&](char mark) {
        out += mark;
        if (spaced) {
            out += ' ';
        }
    };
    if (const auto* items = json.as<Json::Array>()) {
        out += '[';
        for (const Json& item : *items) {
            if (&item != items->data()) {
                separate(',');
            }
            if (!write_line(item, spaced, limit, serializer, out)) {
                return false;
            }
        }
        out += ']';
    } else if (const auto* members = json.as<Json::Object>()) {
        out += '{';
        for (const JsonMember& member : *members) {
            if (&member != members->data()) {
                separate(',');
            }
            serializer.write(member.key);
            separate(':');
            if (!write_line(member.value, spaced, limit, serializer, out)) {
                return false;
            }
        }
        out += '}';
    } else if (const auto* text = json.as<std::string>()) {
        serializer.write(*text);
    } else if (const auto* number = json.as<double>()) {
        serializer.write(*number);
    } else if (const auto* flag = json.as<bool>()) {
        out += *flag ? "true" : "false";
    } else {
        out += "null";
    }
    return out.size() <= limit;
}

void write_pretty(const Json& json, std::size_t indent, Serializer& serializer, std::string& out) {
    constexpr std::size_t columns = 119;
    const auto* items = json.as<Json::Array>();
    const auto* members = json.as<Json::Object>();
    const std::size_t count = items != nullptr ? items->size() : members != nullptr ? members->size() : 0;
    const std::size_t start = out.size();
    if ((count == 0 || indent > 0) &&
        (write_line(json, true, out.rfind('\n') + 1 + columns, serializer, out) || count == 0)) {
        return;
    }
    out.resize(start);
    out += items != nullptr ? '[' : '{';
    for (std::size_t index = 0; index < count; ++index) {
        out += index == 0 ? "\n" : ",\n";
        out.append(indent + 2, ' ');
        if (items == nullptr) {
            serializer.write((*members)[index].key);
            out += ": ";
        }
        write_pretty(items != nullptr ? (*items)[index] : (*members)[index].value, indent + 2, serializer, out);
    }
    out += '\n';
    out.append(indent, ' ');
    out += items != nullptr ? ']' : '}';
}

}  // namespace

Result<Json> parse_json(std::string_view text) {
    if (text.size() > limits::document_bytes) {
        return failure("", "the document is larger than the limit of 32 MiB");
    }
    if (without_leading_blanks(text).empty()) {
        return failure("", "this is empty; expected JSON");
    }
    // The library would take a zero byte for the end of the text, and pass over the rest.
    if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
        return failure(line_and_column(text, zero + 1), std::string(not_utf8));
    }
    DocumentBuilder builder(text);
    constexpr bool whole_input = true;
    constexpr bool allow_comments = true;
    nlohmann::json::sax_parse(text, &builder, nlohmann::json::input_format_t::json, whole_input, allow_comments);
    return std::move(builder).take();
}

std::string json_text(const Json& json, Layout layout) {
    std::string out;
    Serializer serializer(out);
    if (layout == Layout::Compact) {
        write_line(json, false, SIZE_MAX, serializer, out);
    } else {
        write_pretty(json, 0, serializer, out);
        if (out.size() >= limits::document_bytes) {
            out = json_text(json);
        }
        out += '\n';
    }
    return out;
}

}  // namespace campwatch
