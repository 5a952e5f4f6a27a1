#include "syntax/lexer.hpp"

#include <charconv>
#include <limits>
#include <numbers>
#include <utility>

namespace rondo::drift {
namespace {

constexpr std::string_view kKeywords[] = {"let",   "var",  "fn",     "await", "spawn", "enum",  "event",    "import",
                                          "if",    "else", "return", "while", "for",   "break", "continue", "mut",
                                          "query", "true", "false",  "bool",  "i8",    "i16",   "i32",      "i64",
                                          "u8",    "u16",  "u32",    "u64",   "f32",   "f64",   "String",   "Entity"};

constexpr std::size_t kPrimitiveCount = 13; ///< The keywords end with them.

constexpr std::string_view kSoftKeywords[] = {"state", "component", "entity", "system", "prefab", "require",
                                              "reads", "writes",    "uses",   "update", "at",     "become",
                                              "enter", "task",      "data",   "from",   "on",     "scope",
                                              "match", "as",        "in",     "emit",   "after",  "host"};

// `>>` is left to the parser, because it also closes two lists of types.
constexpr std::string_view kPairs[] = {"==", "!=", "<=", ">=", "&&", "||", "+=", "-=", "*=", "/=", "->",
                                       "=>", "?.", "..", "+%", "-%", "*%", "+|", "-|", "*|", "<<"};
constexpr std::string_view kSingles = "{}()[]<>,:.;=+-*/%!?&|^~";

constexpr const char* kSplitHint = "split it into files that import each other";

struct Unit {
    std::string_view name;
    double scale = 1, offset = 0;
};

constexpr Unit kUnits[] = {{"m"},
                           {"s"},
                           {"rad"},
                           {"Hz"},
                           {"kg"},
                           {"mol"},
                           {"J"},
                           {"W"},
                           {"Pa"},
                           {"K"},
                           {"ms", 1e-3},
                           {"g", 1e-3},
                           {"kJ", 1000},
                           {"kPa", 1000},
                           {"MJ", 1e6},
                           {"deg", std::numbers::pi / 180},
                           {"degC", 1, 273.15}};

const Unit* findUnit(std::string_view name) {
    const auto* unit = std::ranges::find(kUnits, name, &Unit::name);
    return unit == std::end(kUnits) ? nullptr : unit;
}

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}
bool isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}
bool isWordPart(char c) {
    return isLetter(c) || isDigit(c);
}

class Lexer {
public:
    explicit Lexer(const Reporter& reporter) : reporter_(reporter), text_(reporter.file().text()) {}

    std::vector<Token> run() {
        for (skipBlanks(); at_ < text_.size() && !reporter_.flooded(); skipBlanks()) {
            scan();
            if (tokens_.size() <= kMaxTokens) continue;
            reporter_.error("DS0901", span(), format("a DriftScript file may hold at most {} tokens", kMaxTokens),
                            kSplitHint);
            break;
        }
        start_ = at_;
        add(Token::Kind::End);
        return std::move(tokens_);
    }

private:
    [[nodiscard]] char peek(std::size_t ahead = 0) const {
        return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
    }
    [[nodiscard]] Span span() const {
        return {static_cast<std::uint32_t>(start_), static_cast<std::uint32_t>(at_ - start_)};
    }
    void skip(bool (*belongs)(char)) {
        while (belongs(peek())) at_++;
    }
    void add(Token::Kind kind) {
        tokens_.push_back({kind, std::exchange(newLine_, false), span(), reporter_.text(span())});
    }

    void skipBlanks() {
        while (true) {
            start_ = at_;
            if (peek() == ' ' || peek() == '\t' || peek() == '\n') {
                at_++;
            } else if (peek() == '/' && peek(1) == '/') {
                at_ = std::min(text_.find('\n', at_), text_.size());
            } else if (peek() == '/' && peek(1) == '*') {
                const std::size_t close = text_.find("*/", at_ + 2);
                if (close == std::string_view::npos)
                    reporter_.error("DS0002", {span().offset, 2}, "this comment never ends", "close it with */");
                at_ = close == std::string_view::npos ? text_.size() : close + 2;
            } else {
                return;
            }
            newLine_ |= reporter_.text(span()).contains('\n');
        }
    }

    void scan() {
        if (isDigit(peek())) return scanNumber();
        if (peek() == '"') return scanString();
        if (isLetter(peek())) {
            skip(isWordPart);
            const bool reserved = std::ranges::contains(kKeywords, reporter_.text(span()));
            return add(reserved ? Token::Kind::Keyword : Token::Kind::Name);
        }
        if (peek() == '@' && isLetter(peek(1))) {
            at_++;
            skip(isWordPart);
            return add(Token::Kind::Annotation);
        }
        if (!kSingles.contains(peek())) return scanStray();
        at_ += std::ranges::contains(kPairs, text_.substr(at_, 2)) ? 2 : 1;
        add(Token::Kind::Symbol);
    }

    void scanNumber() {
        skip(isDigit);
        if (peek() == '.' && isDigit(peek(1))) {
            at_++;
            skip(isDigit);
        }
        skip(isWordPart);
        const std::string_view unit = numberUnit(reporter_.text(span()));
        if (!unit.empty() && !findUnit(unit)) {
            const std::vector<std::string_view> names = unitNames();
            const bool notation = std::string_view("eExXbf_").contains(unit[0]);
            reporter_.error("DS0003", span(), format("{} is not a number", quote(reporter_.text(span()))),
                            notation ? "write plain digits: there are no exponents, other bases, suffixes or separators"
                                     : format("{} is not a unit; {}", quote(unit),
                                              nearestWord(unit, names) ? suggestWord(unit, names)
                                                                       : "units are m, s, ms, kg, deg and the like"));
        }
        add(Token::Kind::Number);
    }

    void scanString() {
        const auto ended = [this] { return at_ >= text_.size() || peek() == '\n'; };
        for (at_++; !ended() && peek() != '"'; at_++)
            if (peek() == '\\' && at_ + 1 < text_.size() && peek(1) != '\n') at_++;
        if (ended()) return reporter_.error("DS0001", span(), "this string never ends", "close it on the same line");
        at_++;
        add(Token::Kind::String);
    }

    /// Takes in the rest of a quoted text, a foreign comment or a word, so that it is reported once.
    void scanStray() {
        const std::string_view line = text_.substr(at_, text_.find('\n', at_) - at_);
        const std::string_view character = line.substr(0, std::max<std::size_t>(utf8SequenceLength(line), 1));
        std::string hint;
        at_ += character.size();
        if (character == "'" || character == "`") {
            hint = "strings take double quotes";
            if (const std::size_t close = line.find(character, 1); close != std::string_view::npos) at_ += close;
        } else if (character == "#") {
            hint = "comments start with //";
            at_ = start_ + line.size();
        } else {
            skip([](char c) { return static_cast<unsigned char>(c) >= 0x80 || isWordPart(c); });
        }
        reporter_.error("DS0003", span(), format("the character {} has no meaning here", quote(character)), hint);
    }

    const Reporter& reporter_;
    std::string_view text_;
    std::size_t start_ = 0, at_ = 0;
    bool newLine_ = true;
    std::vector<Token> tokens_;
};

} // namespace

std::vector<Token> tokenize(const Reporter& reporter) {
    if (reporter.file().text().size() <= kMaxSourceSize) return Lexer(reporter).run();
    reporter.error("DS0901", {}, format("a DriftScript file may hold at most {} MiB", kMaxSourceSize >> 20),
                   kSplitHint);
    return {Token{}};
}

std::span<const std::string_view> reservedWords() {
    return kKeywords;
}

std::span<const std::string_view> softKeywords() {
    return kSoftKeywords;
}

std::vector<std::string_view> unitNames() {
    std::vector<std::string_view> names;
    for (const Unit& unit : kUnits) names.push_back(unit.name);
    return names;
}

bool isPrimitiveType(std::string_view word) {
    return std::ranges::contains(reservedWords().last(kPrimitiveCount), word);
}

bool isIdentifier(std::string_view text) {
    return !text.empty() && isLetter(text[0]) && std::ranges::all_of(text, isWordPart);
}

std::string_view numberUnit(std::string_view token) {
    return token.substr(std::min(token.find_first_not_of("0123456789."), token.size()));
}

double numberValue(std::string_view token) {
    const std::string_view unitName = numberUnit(token);
    token.remove_suffix(unitName.size());
    double value = 0;
    if (std::from_chars(token.begin(), token.end(), value).ec != std::errc{}) {
        const bool tiny = token.find_first_not_of('0') == token.find('.');
        value = tiny ? 0 : std::numeric_limits<double>::infinity();
    }
    const Unit* unit = findUnit(unitName);
    return unit ? value * unit->scale + unit->offset : value;
}

std::string stringValue(std::string_view token) {
    std::string value;
    for (std::size_t i = 1; i + 1 < token.size(); i++) {
        if (token[i] != '\\') {
            value += token[i];
            continue;
        }
        const char escaped = token[++i];
        value += escaped == 'n' ? '\n' : escaped == 't' ? '\t' : escaped == 'r' ? '\r' : escaped;
    }
    return value;
}

} // namespace rondo::drift
