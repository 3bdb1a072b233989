#include "core/drivers/tokens.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <set>
#include <utility>

#include "core/model/utf8.hpp"

namespace campwatch {
namespace {

constexpr std::size_t longest_text_bytes = std::size_t{1024} * 1024;

// What editors and chat programs leave in pasted text: a byte order mark, and no-break, zero-width and wide spaces.
constexpr auto blank_characters =
    std::to_array<std::string_view>({" ", "\t", "\r", "\n", "\uFEFF", "\u00A0", "\u200B", "\u3000"});
constexpr auto symbol_spellings =
    std::to_array<std::string_view>({";",  ",",  ":",  "(",  ")", "[", "]", "{", "}", "==", "!=", "<>",
                                     "<=", ">=", "&&", "||", "=", "<", ">", "!", "+", "-",  "*",  "/"});

bool is_decimal_digit(char letter) { return letter >= '0' && letter <= '9'; }
char letter_at(std::string_view text, std::size_t index) { return index < text.size() ? text[index] : '\0'; }

// Beyond ASCII, all is a letter but the blocks of punctuation, spaces and symbols, which go by their first bytes.
[[gnu::noinline]] bool starts_with_wide_letter(std::string_view text) {
    constexpr auto others =
        std::to_array<std::string_view>({"\xC2", "\xC3\x97", "\xC3\xB7", "\xE2", "\xE3\x80", "\xEF", "\xF0\x9F"});
    return std::ranges::none_of(others, [text](std::string_view one) { return text.starts_with(one); });
}

bool is_letter_at(std::string_view text, std::size_t index) {
    constexpr std::uint8_t least_first_byte = 0xC2;
    const char letter = letter_at(text, index);
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_' ||
           (static_cast<std::uint8_t>(letter) >= least_first_byte && starts_with_wide_letter(text.substr(index)));
}

std::size_t run_end(std::string_view text, std::size_t from, bool (*belongs)(char)) {
    while (belongs(letter_at(text, from))) {
        ++from;
    }
    return from;
}

std::size_t name_end(std::string_view text, std::size_t from) {
    while (is_letter_at(text, from) || is_decimal_digit(letter_at(text, from)) || letter_at(text, from) == '%') {
        from = run_end(text, from + 1, is_utf8_continuation);
    }
    return from;
}

// A backslash keeps a quotation mark from closing a string, unless no other does.
std::size_t closing_quote(std::string_view text) {
    std::size_t at = 1;
    while (at < text.size() && text[at] != '"' && text[at] != '\n') {
        at += text[at] == '\\' && letter_at(text, at + 1) != '\n' ? 2 : 1;
    }
    return letter_at(text, at) == '"' ? at : text.find_first_of("\"\n", 1);
}

std::size_t prefix_length(std::string_view text, const auto& prefixes) {
    const auto found = std::ranges::find_if(
        prefixes, [text](std::string_view one) { return one[0] == text[0] && text.starts_with(one); });
    return found == prefixes.end() ? 0 : found->size();
}

std::size_t blank_length(std::string_view text) {
    if (text.starts_with('#') || text.starts_with("//")) {
        return std::min(text.find_first_of("\r\n"), text.size());
    }
    return is_letter_at(text, 0) ? 0 : prefix_length(text, blank_characters);
}

// Where a name that ends at `end` does so if it takes in hyphens, as in "favonius-cd" and "nob-4pc". A hyphen before a
// plain number is always a minus.
std::size_t hyphenated_end(std::string_view text, std::size_t end) {
    while (letter_at(text, end) == '-' && is_letter_at(text, run_end(text, end + 1, is_decimal_digit))) {
        end = name_end(text, end + 1);
    }
    return end;
}

// Spaces may stand between its parts.
std::size_t field_length(std::string_view text) {
    std::size_t end = 0;
    for (std::size_t dot = 0; letter_at(text, dot) == '.' && is_letter_at(text, dot + 1);
         dot = text.find_first_not_of(" \t", end)) {
        end = hyphenated_end(text, name_end(text, dot + 1));
    }
    return end;
}

// With its hyphens, unless that would be too long for a name.
std::string_view hyphenated_name(std::string_view text, const Token& name) {
    constexpr std::size_t longest_name = 128;
    const std::string_view rest = text.substr(name.offset, longest_name);
    const std::size_t end = hyphenated_end(rest, name.text.size());
    return end < longest_name ? rest.substr(0, end) : name.text;
}

// gcsim's variables and functions may have hyphens. Here only those declared so do, which leaves `a-b` a subtraction.
void join_hyphenated_names(std::string_view text, std::vector<Token>& tokens) {
    std::set<std::string_view> declared;
    std::string_view before;
    for (bool in_heading = false; const Token& token : tokens) {
        in_heading = before == "fn" || (in_heading && before != ")");
        if (token.type == TokenType::Name && (in_heading || before == "let") &&
            hyphenated_name(text, token) != token.text) {
            declared.insert(hyphenated_name(text, token));
        }
        before = token.text;
    }
    if (declared.empty()) {
        return;
    }
    for (Token& token : std::exchange(tokens, {})) {
        if (!tokens.empty() && token.offset < end_of(tokens.back())) {
            continue;
        }
        if (token.type == TokenType::Name) {
            token.text = hyphenated_name(text, token);
            while (token.text.contains('-') && !declared.contains(token.text)) {
                token.text = token.text.substr(0, token.text.rfind('-'));
            }
        }
        tokens.push_back(token);
    }
}

Result<Token> first_token(std::string_view text) {
    const auto token = [text](TokenType type, std::size_t size) {
        return Token{.type = type, .text = text.substr(0, size)};
    };
    if (is_letter_at(text, 0)) {
        return token(TokenType::Name, name_end(text, 0));
    }
    if (is_decimal_digit(letter_at(text, text[0] == '.' ? 1 : 0))) {
        const std::size_t whole = run_end(text, 0, is_decimal_digit);
        Token number = token(TokenType::Number,
                             letter_at(text, whole) == '.' ? run_end(text, whole + 1, is_decimal_digit) : whole);
        number.number = std::strtod(std::string(number.text).c_str(), nullptr);
        return std::isfinite(number.number) ? Result<Token>(number) : failure("", "this number is too large");
    }
    if (text[0] == '.' && is_letter_at(text, 1)) {
        return token(TokenType::Field, field_length(text));
    }
    if (text[0] == '"') {
        const std::size_t close = closing_quote(text);
        if (letter_at(text, close) != '"') {
            return failure("", "this quotation mark is not closed on its line");
        }
        return token(TokenType::Quoted, close + 1);
    }
    if (const std::size_t size = prefix_length(text, symbol_spellings); size > 0) {
        return token(TokenType::Symbol, size);
    }
    if (text.starts_with("\uFFFD")) {
        return failure("", std::string(not_utf8));
    }
    return failure(
        "", "unexpected character \"" + std::string(text.substr(0, run_end(text, 1, is_utf8_continuation))) + "\"");
}

TextPlace place_after(TextPlace place, std::string_view text) {
    if (text == "\uFEFF") {
        return place;
    }
    for (const char byte : text) {
        if (byte == '\n') {
            place = {.line = place.line + 1, .column = 1};
        } else if (!is_utf8_continuation(byte)) {
            ++place.column;
        }
    }
    return place;
}

Result<std::vector<Token>> tokens_of(std::string_view text) {
    if (text.size() > longest_text_bytes) {
        return failure("", "the text is over the limit of 1 MiB");
    }
    constexpr std::size_t usual_token_bytes = 4;
    std::vector<Token> tokens;
    tokens.reserve(text.size() / usual_token_bytes);
    TextPlace place{.line = 1, .column = 1};
    for (std::size_t offset = 0; offset < text.size();) {
        const std::string_view rest = text.substr(offset);
        std::size_t size = blank_length(rest);
        if (size == 0) {
            Result<Token> token = first_token(rest);
            if (!token) {
                return failure(place_text(place), token.error().cause);
            }
            token->offset = offset;
            token->place = place;
            size = tokens.emplace_back(*token).text.size();
        }
        place = place_after(place, rest.substr(0, size));
        offset += size;
    }
    tokens.push_back({.offset = text.size(), .place = place});
    join_hyphenated_names(text, tokens);
    return tokens;
}

}  // namespace

std::string place_text(TextPlace place) {
    return "line " + std::to_string(place.line) + ", column " + std::to_string(place.column);
}

std::string mention(const Token& token) {
    return token.type == TokenType::End ? "the end" : "\"" + std::string(unquoted(token)) + "\"";
}

TokenReader::TokenReader(std::string_view text) {
    if (Result<std::vector<Token>> tokens = tokens_of(text)) {
        tokens_ = std::move(*tokens);
    } else {
        tokens_.emplace_back();
        error_ = tokens.error();
    }
}

const Token& TokenReader::peek(std::size_t ahead) const { return tokens_[std::min(next_ + ahead, tokens_.size() - 1)]; }

const Token& TokenReader::previous() const { return tokens_[next_ == 0 ? 0 : next_ - 1]; }

const Token& TokenReader::take() {
    const Token& token = peek();
    next_ += at_end() ? 0 : 1;
    return token;
}

bool TokenReader::accept(std::string_view text) {
    const bool seen = sees(text);
    next_ += seen ? 1 : 0;
    return seen;
}

void TokenReader::expect(std::string_view text) {
    if (!accept(text)) {
        fail(peek(), "expected \"" + std::string(text) + "\", but found " + mention(peek()));
    }
}

const Token& TokenReader::expect(TokenType type, std::string_view what) {
    if (peek().type != type) {
        fail(peek(), "expected " + std::string(what) + ", but found " + mention(peek()));
    }
    return take();
}

double TokenReader::expect_number() {
    double product = accept("-") ? -1.0 : 1.0;
    product *= expect(TokenType::Number, "a number").number;
    while (accept("*")) {
        product *= expect(TokenType::Number, "a number").number;
    }
    if (!std::isfinite(product)) {
        fail(previous(), "this number is too large");
        return 0.0;
    }
    return product;
}

void TokenReader::end_statement() {
    if (accept(";") || sees("}") || at_end()) {
        return;
    }
    // The mistake is at the end of what was written, which may be lines above the next word.
    const Token gap{.place = place_after(previous().place, previous().text)};
    fail(gap, "expected \";\" after " + mention(previous()) + ", but found " + mention(peek()));
}

void TokenReader::fail(const Token& where, std::string cause) {
    if (!error_) {
        error_ = Error{.place = place_text(where.place), .cause = std::move(cause)};
    }
    next_ = tokens_.size() - 1;
}

}  // namespace campwatch
