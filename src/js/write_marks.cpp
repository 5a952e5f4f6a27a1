#include "write_marks.hpp"

#include <algorithm>
#include <optional>

namespace rondo::js {
namespace {

using enum Token::Kind;
using Index = std::optional<std::size_t>;

bool isTemplateStart(const Token& token) {
    return token.text.starts_with('`');
}

bool isMember(const Token& token) {
    return token.kind == Property || token.kind == PrivateName;
}

class WriteFinder {
public:
    explicit WriteFinder(const Tokens& tokens) : tokens_(tokens), partners_(tokens.list.size(), kNone) {
        pairBrackets();
        findPatterns();
    }

    std::vector<MarkedSpan> run() && {
        for (std::size_t i = 0; i < tokens_.list.size(); i++) {
            const Token& token = tokens_[i];
            if (declares_[token.bracket]) continue;
            if (token.is("="))
                markAssignment(i);
            else if (token.isOneOf({"++", "--"}) && !token.startsLine && endsOperand(i - 1))
                markPostfix(i);
            else if (token.isOneOf({"++", "--", "delete"}))
                markPrefix(i);
            else if (token.is("("))
                markCall(i);
            else if (token.is("{"))
                markLiteral(i);
        }
        return std::move(spans_);
    }

private:
    static constexpr std::size_t kNone = SIZE_MAX - 8; ///< Its neighbours are `End` tokens too.

    /// Pairs an opener with its closer and back. The middle of a template is both, and is paired as an opener.
    void pairBrackets() {
        std::vector<std::size_t> open;
        for (std::size_t i = 0; i < tokens_.list.size(); i++) {
            if (closes(i) && !open.empty()) {
                partners_[open.back()] = i;
                partners_[i] = open.back();
                open.pop_back();
            }
            if (!opens(i)) continue;
            open.push_back(i);
            openers_.push_back(i);
            partners_[i] = kNone;
        }
    }

    /// Parameters and patterns look like expressions, and are none.
    void findPatterns() {
        declares_.resize(tokens_.brackets.size());
        for (std::size_t b = 1; b < tokens_.brackets.size(); b++) {
            const Bracket& bracket = tokens_.brackets[b];
            if (bracket.kind != Bracket::Kind::Group && bracket.kind != Bracket::Kind::Object) continue;
            const std::size_t open = openers_[b], next = partners_[open] + 1;
            const bool isParameters = tokens_[open].is("(") && tokens_[next].isOneOf({"=>", "{"});
            const bool isTarget = (tokens_[next].is("=") && !tokens_[next + 1].is("=")) || isLoopKeyword(next);
            declares_[b] = declares_[bracket.parent] || isParameters || (isTarget && !tokens_[open].is("("));
        }
    }

    [[nodiscard]] bool opens(std::size_t i) const {
        return tokens_[i].kind == Punctuator &&
               (tokens_[i].isOneOf({"(", "[", "{"}) || tokens_[i].text.ends_with("${"));
    }
    [[nodiscard]] bool closes(std::size_t i) const {
        const Token& token = tokens_[i];
        return (token.kind == Punctuator || token.kind == Literal) && std::string_view(")]}").contains(token.text[0]);
    }
    [[nodiscard]] std::size_t bracketAt(std::size_t opener) const {
        return std::ranges::lower_bound(openers_.begin() + 1, openers_.end(), opener) - openers_.begin();
    }
    [[nodiscard]] bool opensA(Bracket::Kind kind, std::size_t opener) const {
        return opener != kNone && tokens_.brackets[bracketAt(opener)].kind == kind;
    }
    [[nodiscard]] bool isLoopKeyword(std::size_t i) const {
        return tokens_[i].isOneOf({"of", "in"}) && tokens_.bracketKind(i) == Bracket::Kind::Condition;
    }

    [[nodiscard]] bool endsOperand(std::size_t i) const {
        const Token& token = tokens_[i];
        if (token.is("import")) return true; // before a parenthesis or a dot
        if (token.kind == Word) return !token.takesOperand() && !token.isOneOf({"do", "else"}) && !isLoopKeyword(i);
        if (token.is(")")) return opensA(Bracket::Kind::Group, partners_[i]);
        return token.kind == Punctuator ? token.isOneOf({"]", "}"}) : token.kind != End;
    }
    [[nodiscard]] bool continuesChain(std::size_t i) const {
        return tokens_[i].isOneOf({".", "?.", "(", "["}) || isTemplateStart(tokens_[i]);
    }

    /// The first token of the chain of members and calls that ends at `last`.
    [[nodiscard]] Index chainStart(std::size_t last) const {
        std::size_t at = last;
        while (true) {
            const Token& token = tokens_[at];
            if (isMember(token) && tokens_[at - 1].isOneOf({".", "?."})) {
                at -= 2;
            } else if (token.isOneOf({")", "]"})) {
                at = partners_[at];
                if (!tokens_[at - 1].is("?.") && !endsOperand(at - 1)) break;
                at -= tokens_[at - 1].is("?.") ? 2 : 1;
            } else if (token.kind == Word || token.kind == String) {
                break;
            } else {
                return std::nullopt;
            }
        }
        while (tokens_[at - 1].is("new")) at--;
        return at == kNone ? Index() : at;
    }

    /// The last token of the value that starts at `first`.
    [[nodiscard]] Index valueEnd(std::size_t first) const {
        int conditionals = 0;
        std::size_t at = first;
        for (; tokens_[at].kind != End && !closes(at) && !tokens_[at].isOneOf({",", ";"}); at++) {
            if (tokens_[at].is("?")) conditionals++;
            if (tokens_[at].is(":") && conditionals-- == 0) break;
            if (at > first && startsStatement(at)) break;
            while (opens(at)) at = partners_[at];
        }
        return at > first && at < kNone ? at - 1 : Index();
    }

    /// Whether the language puts a semicolon before this token.
    [[nodiscard]] bool startsStatement(std::size_t i) const {
        const Token &token = tokens_[i], &before = tokens_[i - 1];
        if (!token.startsLine) return false;
        if (before.is("yield")) return true;
        if (!endsOperand(i - 1) && !(before.isOneOf({"++", "--"}) && !before.startsLine)) return false;
        if (token.kind == Punctuator)
            return token.isOneOf({"++", "--", "~"}) || (token.is("!") && !tokens_[i + 1].is("="));
        return !token.isOneOf({"in", "instanceof", "extends"}) && !isTemplateStart(token) && token.text[0] != '/';
    }

    void markAssignment(std::size_t equals) {
        if (tokens_[equals + 1].is("=")) return;
        // The tokenizer leaves most operators in single characters.
        std::string sign;
        std::size_t last = equals - 1;
        for (; tokens_[last].kind == Punctuator && !closes(last) && sign.size() < 4; last--)
            sign.insert(0, tokens_[last].text);
        constexpr std::string_view kSigns[] = {"",   "+",   "-", "*", "/", "%",  "**", "<<",
                                               ">>", ">>>", "&", "|", "^", "&&", "||", "??"};
        if (!std::ranges::contains(kSigns, sign)) return;
        if (tokens_.bracketKind(equals) == Bracket::Kind::Class && !isMember(tokens_[last])) return;

        const bool closesPattern =
            tokens_[last].is("}") || (tokens_[last].is("]") && !endsOperand(partners_[last] - 1));
        if (closesPattern)
            mark(patternStart(last), valueEnd(equals + 1));
        else if (isMember(tokens_[last]) || tokens_[last].is("]"))
            mark(chainStart(last), valueEnd(equals + 1));
    }

    /// Only of a pattern that is sure not to be part of a declaration.
    [[nodiscard]] Index patternStart(std::size_t last) const {
        const std::size_t first = partners_[last];
        return tokens_[first - 1].isOneOf({";", "{", "(", ")", "=>", "else"}) ? first : Index();
    }

    void markPostfix(std::size_t sign) {
        const Token& target = tokens_[sign - 1];
        if ((isMember(target) || target.is("]")) && !continuesChain(sign + 1)) mark(chainStart(sign - 1), sign);
    }

    void markPrefix(std::size_t sign) {
        std::size_t last = sign + 1;
        if (tokens_[last].kind != Word || !continuesChain(last + 1)) return;
        while (continuesChain(last + 1) || isMember(tokens_[last + 1])) {
            if (tokens_[last + 1].kind == PrivateName && !tokens_[last].isOneOf({".", "?."})) break;
            for (last++; opens(last);) last = partners_[last];
        }
        if (last < kNone) mark(sign, last);
    }

    void markCall(std::size_t open) {
        const std::size_t close = partners_[open];
        const bool isCall = endsOperand(open - 1) || tokens_[open - 1].is("?.");
        if (!isCall || close == kNone || !opensA(Bracket::Kind::Group, open) || declares_[bracketAt(open)]) return;
        if (!continuesChain(close + 1)) mark(chainStart(close), close);
    }

    /// The braces at the top of a module may belong to `import` or `export`.
    void markLiteral(std::size_t open) {
        const bool isValue = opensA(Bracket::Kind::Object, open) && !declares_[bracketAt(open)];
        if (isValue && tokens_[open].bracket != 0 && partners_[open] != kNone && !tokens_[open - 1].is("new"))
            mark(open, partners_[open]);
    }

    void mark(Index first, Index last) {
        if (!first || !last) return;
        const Token& end = tokens_[*last];
        spans_.push_back({tokens_[*first].offset, static_cast<std::uint32_t>(end.offset + end.text.size())});
    }

    const Tokens& tokens_;
    std::vector<std::size_t> partners_;       ///< By token.
    std::vector<std::size_t> openers_{kNone}; ///< By bracket.
    std::vector<bool> declares_;              ///< By bracket.
    std::vector<MarkedSpan> spans_;
};

/// The last key with this name in the literal that `open` starts, since that one counts.
Index findKeyIn(const Tokens& tokens, std::size_t open, std::string_view name) {
    if (!tokens[open].is("{") || tokens[open + 1].is("}")) return std::nullopt;
    Index found;
    const std::uint32_t inside = tokens[open + 1].bracket;
    // Brackets are numbered as they open, so those around this one have lower numbers.
    for (std::size_t i = open + 1; tokens[i].bracket >= inside; i++) {
        const std::string_view text = tokens[i].text;
        const std::string_view key = tokens[i].kind == String ? text.substr(1, text.size() - 2) : text;
        if (tokens[i].bracket == inside && tokens[i - 1].isOneOf({"{", ","}) && key == name) found = i;
    }
    return found;
}

} // namespace

std::vector<MarkedSpan> findWrites(const Tokens& tokens) {
    return WriteFinder(tokens).run();
}

std::size_t findKey(const Tokens& tokens, std::size_t offset, std::string_view path) {
    std::size_t open = std::ranges::lower_bound(tokens.list, offset, {}, &Token::offset) - tokens.list.begin();
    // QuickJS places a call whose value is returned at the `return`.
    while (tokens[open].isOneOf({"return", "("})) open++;
    while (!path.empty()) {
        const std::string_view name = path.substr(0, path.find_first_of(".["));
        const Index key = findKeyIn(tokens, open, name);
        if (!key) break;
        offset = tokens[*key].offset;
        if (!tokens[*key + 1].is(":")) break;
        open = *key + 2;
        path.remove_prefix(std::min(path.size(), name.size() + 1));
    }
    return offset;
}

} // namespace rondo::js
