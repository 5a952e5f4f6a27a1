// Splits JavaScript into tokens, and follows its brackets closely enough to tell a regex from a division, a block from
// an object, and a loop from a method called `for`. It accepts any text: QuickJS is the judge of syntax.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rondo::js {

struct Token {
    enum class Kind : std::uint8_t {
        End,
        Word,     ///< An identifier or a keyword.
        Property, ///< A word after a dot.
        PrivateName,
        String,
        Literal,    ///< A number, a regex, or the last part of a template.
        Punctuator, ///< Also a part of a template that ends in `${`.
    };

    Kind kind = Kind::End;
    bool startsLine = false;
    bool startsLoop = false; ///< `for`, `do`, or a `while` that does not end a `do`.
    std::uint32_t offset = 0;
    std::uint32_t bracket = 0; ///< The one that it lies directly inside.
    std::uint32_t opens = 0;   ///< The one that it starts, if any.
    std::string_view text;
    std::string_view documentation; ///< The inside of a `/** */` comment just before it.

    /// For a keyword or a punctuator.
    [[nodiscard]] bool is(std::string_view word) const { return kind != Kind::Property && text == word; }
    [[nodiscard]] bool isOneOf(std::initializer_list<std::string_view> words) const;
    /// Whether it is a keyword that an expression or a pattern follows.
    [[nodiscard]] bool takesOperand() const;
};

struct Bracket {
    enum class Kind : std::uint8_t {
        Block, ///< Holds statements. The whole file is the first.
        Class,
        Object,
        Condition, ///< The parentheses after `if`, `for`, `while` or `with`.
        Group,     ///< Other parentheses, and square brackets.
        Template,
    };

    Kind kind = Kind::Block;
    std::uint32_t parent = 0;
    std::string_view className; ///< Its own, else its variable's, else "default" or nothing.
    bool isLoopBody = false;
};

struct Tokens {
    std::vector<Token> list;
    std::vector<Bracket> brackets;

    /// An `End` token before the first and after the last.
    [[nodiscard]] const Token& operator[](std::size_t index) const {
        static constexpr Token kNone;
        return index < list.size() ? list[index] : kNone;
    }
    [[nodiscard]] Bracket::Kind bracketKind(std::size_t index) const { return brackets[list[index].bracket].kind; }
};

/// The tokens point into `source`.
[[nodiscard]] Tokens tokenize(std::string_view source);

} // namespace rondo::js
