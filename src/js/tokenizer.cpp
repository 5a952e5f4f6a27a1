#include "tokenizer.hpp"

#include <algorithm>

namespace rondo::js {
namespace {

using enum Token::Kind;

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

/// The length of the white space that starts `text`, if it is outside ASCII.
std::size_t wideSpaceLength(std::string_view text) {
    if (text.starts_with("\u00a0")) return 2;
    const std::string_view first = text.substr(0, 3);
    if (first >= "\u2000" && first <= "\u200a") return 3;
    for (const std::string_view space : {"\u1680", "\u2028", "\u2029", "\u202f", "\u205f", "\u3000", "\ufeff"})
        if (first == space) return 3;
    return 0;
}

class Tokenizer {
public:
    explicit Tokenizer(std::string_view source) : source_(source) {
        tokens_.brackets.emplace_back();
        open_.emplace_back();
    }

    Tokens run() && {
        if (source_.starts_with("#!")) skipPast("\n");
        while (true) {
            Token token;
            skipSpace(token);
            if (at_ >= source_.size()) return std::move(tokens_);
            token.offset = static_cast<std::uint32_t>(at_);
            token.kind = scan();
            token.text = source_.substr(token.offset, at_ - token.offset);
            follow(token);
            tokens_.list.push_back(token);
        }
    }

private:
    /// What may come next.
    enum class Expect : std::uint8_t { Statement, Operand, Operator };

    struct OpenBracket {
        std::uint32_t index = 0;
        int conditionals = 0;                  ///< Each `?` that awaits its `:`.
        int doLoops = 0;                       ///< Each `do` that awaits its `while`.
        bool inLoopHead = false;               ///< Only a loop's keyword and parentheses have gone by.
        std::vector<std::string_view> classes; ///< Each `class` that awaits its body, by name.
    };

    [[nodiscard]] char peek(std::size_t ahead = 0) const {
        return at_ + ahead < source_.size() ? source_[at_ + ahead] : '\0';
    }
    [[nodiscard]] std::string_view rest() const { return source_.substr(std::min(at_, source_.size())); }
    [[nodiscard]] const Token& previous(std::size_t back = 1) const { return tokens_[tokens_.list.size() - back]; }
    [[nodiscard]] Bracket::Kind inside() const { return tokens_.brackets[open_.back().index].kind; }

    [[nodiscard]] bool atWordCharacter() const {
        const char c = peek();
        if (c & 0x80) return wideSpaceLength(rest()) == 0;
        return isDigit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || c == '$' || c == '\\';
    }

    void skipPast(std::string_view end) {
        const std::size_t found = source_.find(end, at_);
        at_ = found == std::string_view::npos ? source_.size() : found + end.size();
    }

    void skipSpace(Token& next) {
        const std::size_t start = at_;
        while (at_ < source_.size()) {
            if (peek() == ' ' || (peek() >= '\t' && peek() <= '\r')) {
                at_++;
            } else if (rest().starts_with("//")) {
                skipPast("\n");
            } else if (rest().starts_with("/*")) {
                const std::size_t inner = at_ += 2;
                skipPast("*/");
                if (at_ - inner > 2 && source_[inner] == '*')
                    next.documentation = source_.substr(inner + 1, at_ - inner - 3);
            } else if (const std::size_t length = peek() & 0x80 ? wideSpaceLength(rest()) : 0) {
                at_ += length;
            } else {
                break;
            }
        }
        next.startsLine = source_.substr(start, at_ - start).contains('\n');
    }

    // Characters

    Token::Kind scan() {
        const char c = peek();
        if (c == '"' || c == '\'') return scanString();
        if (c == '`' || (c == '}' && inside() == Bracket::Kind::Template)) return scanTemplatePart();
        if (c == '/' && expect_ != Expect::Operator) return scanRegex();
        if (isDigit(c) || (c == '.' && isDigit(peek(1)))) return scanNumber();
        if (c == '#' || atWordCharacter()) {
            if (c == '#') at_++;
            scanWord();
            return c == '#' ? PrivateName : previous().isOneOf({".", "?."}) ? Property : Word;
        }
        // Only the longer punctuators that matter here are kept whole.
        for (const std::string_view punctuator : {"...", "=>", "++", "--", "??", "?."}) {
            if (!rest().starts_with(punctuator) || (punctuator == "?." && isDigit(peek(2)))) continue;
            at_ += punctuator.size();
            return Punctuator;
        }
        at_++;
        return Punctuator;
    }

    void scanWord() {
        while (atWordCharacter()) {
            if (rest().starts_with("\\u{"))
                skipPast("}");
            else
                at_++;
        }
    }

    Token::Kind scanNumber() {
        while (isDigit(peek()) || peek() == '_') at_++;
        if (peek() == '.') at_++;
        scanWord();
        return Literal;
    }

    /// Takes one character, or an escape, and gives its first byte.
    char take() {
        const char c = peek();
        at_ = std::min(source_.size(), at_ + (c == '\\' ? 2 : 1));
        return c;
    }

    Token::Kind scanString() {
        const char quote = take();
        while (at_ < source_.size() && peek() != '\n' && take() != quote) {
        }
        return String;
    }

    Token::Kind scanTemplatePart() {
        take();
        while (at_ < source_.size()) {
            const char c = take();
            if (c == '`') break;
            if (c != '$' || peek() != '{') continue;
            at_++;
            return Punctuator;
        }
        return Literal;
    }

    Token::Kind scanRegex() {
        take();
        for (bool inSet = false; at_ < source_.size() && peek() != '\n';) {
            const char c = take();
            if (c == '/' && !inSet) break;
            if (c == '[' || c == ']') inSet = c == '[';
        }
        scanWord();
        return Literal;
    }

    // Structure

    void follow(Token& token) {
        const char first = token.text.front();
        const bool bracketLike = token.kind == Punctuator || token.kind == Literal;
        const bool closes = bracketLike && (first == ')' || first == ']' || first == '}') && open_.size() > 1;
        const Bracket::Kind closed = inside();
        if (closes) open_.pop_back();
        token.bracket = open_.back().index;
        const std::size_t level = open_.size() - 1;
        noteClass(token);

        Expect next = Expect::Operator;
        if (token.kind == Word)
            next = followWord(token);
        else if (token.kind == Punctuator && token.text.ends_with("${"))
            next = open(Bracket::Kind::Template);
        else if (closes && (closed == Bracket::Kind::Block || closed == Bracket::Kind::Class ||
                            closed == Bracket::Kind::Condition))
            next = Expect::Statement;
        else if (token.kind == Punctuator && !closes)
            next = followPunctuator(token);
        if (open_.size() - 1 > level) token.opens = open_.back().index;
        awaitsBody_ = (closes && closed == Bracket::Kind::Condition) || token.isOneOf({"do", "else", ":"});
        bool& inLoopHead = open_[level].inLoopHead;
        const bool ownParenthesis = token.is("(") ? inside() == Bracket::Kind::Condition : token.is(")");
        inLoopHead = token.startsLoop || (inLoopHead && ownParenthesis);
        expect_ = next;
    }

    /// `class` is a keyword, and not a member's name, if a name, `extends` or a body follows it.
    void noteClass(const Token& token) {
        if (!previous().is("class") || (token.kind != Word && !token.is("{"))) return;
        if (inside() == Bracket::Kind::Class && token.startsLine) return;
        std::string_view name;
        if (token.kind == Word && !token.is("extends"))
            name = token.text;
        else if (previous(2).isOneOf({"=", ":"}))
            name = previous(3).text;
        else if (previous(2).is("default"))
            name = "default";
        open_.back().classes.push_back(name);
    }

    Expect followWord(Token& token) {
        if (inside() == Bracket::Kind::Block && !previous().is("as")) {
            int& doLoops = open_.back().doLoops;
            const bool endsDo = token.is("while") && doLoops > 0 && !awaitsBody_;
            doLoops += token.is("do") ? 1 : endsDo ? -1 : 0;
            token.startsLoop = !endsDo && token.isOneOf({"for", "while", "do"});
            if (token.isOneOf({"do", "else", "try", "finally"})) return Expect::Statement;
        }
        const bool takesOperand = token.takesOperand() || (token.is("of") && inside() == Bracket::Kind::Condition);
        return takesOperand ? Expect::Operand : Expect::Operator;
    }

    Expect followPunctuator(const Token& token) {
        if (token.is("{")) return openBrace(token);
        if (token.is("[")) return open(Bracket::Kind::Group);
        if (token.is("(")) {
            const bool control =
                previous().isOneOf({"if", "for", "while", "with"}) || (previous().is("await") && previous(2).is("for"));
            return open(control && inside() == Bracket::Kind::Block ? Bracket::Kind::Condition : Bracket::Kind::Group);
        }
        if (token.isOneOf({"++", "--"})) return token.startsLine ? Expect::Operand : expect_;

        int& conditionals = open_.back().conditionals;
        const bool endsLabel = token.is(":") && conditionals == 0;
        if (token.is("?")) conditionals++;
        if (token.is(":") && !endsLabel) conditionals--;
        return (endsLabel || token.is(";")) && inside() == Bracket::Kind::Block ? Expect::Statement : Expect::Operand;
    }

    Expect openBrace(const Token& token) {
        std::vector<std::string_view>& classes = open_.back().classes;
        if (!classes.empty() && !previous().is("extends")) {
            const std::string_view name = classes.back();
            classes.pop_back();
            return open(Bracket::Kind::Class, name);
        }
        const bool afterBareReturn = token.startsLine && previous().isOneOf({"return", "yield"});
        const bool object = expect_ == Expect::Operand && !previous().is("=>") && !afterBareReturn;
        const bool loopBody = open_.back().inLoopHead;
        const Expect next = open(object ? Bracket::Kind::Object : Bracket::Kind::Block);
        tokens_.brackets.back().isLoopBody = loopBody;
        return next;
    }

    Expect open(Bracket::Kind kind, std::string_view className = {}) {
        tokens_.brackets.push_back({kind, open_.back().index, className});
        open_.push_back({.index = static_cast<std::uint32_t>(tokens_.brackets.size() - 1)});
        return kind == Bracket::Kind::Block ? Expect::Statement : Expect::Operand;
    }

    std::string_view source_;
    std::size_t at_ = 0;
    Tokens tokens_;
    std::vector<OpenBracket> open_;
    Expect expect_ = Expect::Statement;
    bool awaitsBody_ = false; ///< A statement must come next, so a `while` there starts one.
};

} // namespace

bool Token::isOneOf(std::initializer_list<std::string_view> words) const {
    return std::ranges::any_of(words, [this](std::string_view word) { return is(word); });
}

bool Token::takesOperand() const {
    return isOneOf({"return", "typeof", "instanceof", "in", "new", "delete", "void", "throw", "case", "yield", "await",
                    "extends", "default", "const", "let", "var", "import", "export"});
}

Tokens tokenize(std::string_view source) {
    return Tokenizer(source).run();
}

} // namespace rondo::js
