#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/error.hpp"

// The words of gcsim's language, as rotations and whole configs use them.
namespace campwatch {

// Both count from 1, and a column counts characters, not bytes.
struct TextPlace {
    std::uint32_t line = 0;
    std::uint32_t column = 0;
};

// "line 3, column 7".
std::string place_text(TextPlace place);

enum class TokenType : std::uint8_t { Name, Number, Quoted, Field, Symbol, End };

struct Token {
    TokenType type = TokenType::End;
    std::string_view text;  // as written, with its quotes or leading dot
    std::size_t offset = 0;
    TextPlace place;
    double number = 0.0;
};

inline std::size_t end_of(const Token& token) { return token.offset + token.text.size(); }
inline std::string_view unquoted(const Token& token) {
    return token.type == TokenType::Quoted ? token.text.substr(1, token.text.size() - 2) : token.text;
}

// `"skill"`, or "the end", for messages.
std::string mention(const Token& token);

// Reads a text token by token. The first failure is kept, and from then on only the end is seen, so a parser needs no
// check after each step. The text must outlive the reader.
class TokenReader {
public:
    explicit TokenReader(std::string_view text);

    [[nodiscard]] const Token& peek(std::size_t ahead = 0) const;
    [[nodiscard]] const Token& previous() const;
    [[nodiscard]] bool sees(std::string_view text, std::size_t ahead = 0) const { return peek(ahead).text == text; }
    [[nodiscard]] bool at_end() const { return peek().type == TokenType::End; }
    [[nodiscard]] const std::optional<Error>& error() const { return error_; }

    const Token& take();
    bool accept(std::string_view text);
    void expect(std::string_view text);
    // `what` completes "expected …".
    const Token& expect(TokenType type, std::string_view what);
    // A number with an optional sign, or a product of them: "0.0331*10".
    double expect_number();
    // The semicolon, which the last statement of a block or text may leave out.
    void end_statement();
    void fail(const Token& where, std::string cause);

private:
    std::vector<Token> tokens_;
    std::size_t next_ = 0;
    std::optional<Error> error_;
};

}  // namespace campwatch
