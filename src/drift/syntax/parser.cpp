#include "syntax/parser.hpp"

namespace rondo::drift {

ast::File parse(Reporter& reporter) {
    const std::size_t errors = reporter.errorCount();
    std::vector<Token> tokens = tokenize(reporter);
    if (reporter.errorCount() > errors) return {};
    return Parser(reporter, std::move(tokens)).file();
}

ast::File Parser::file() {
    ast::File file;
    while (!at(Token::Kind::End) && !reporter_.flooded()) {
        const std::size_t start = next_;
        declaration(file);
        if (stuck_) resumeAfterDeclaration(start);
    }
    return file;
}

Parser::Nested::Nested(Parser& parser) : parser_(parser) {
    if (++parser.depth_ <= kMaxNesting || parser.stuck_) return;
    parser.fail("DS0901", parser.peek().span, format("this is nested more than {} deep", kMaxNesting),
                "move the inner part into a function");
    parser.abandoned_ = true;
}

const Token& Parser::peek(std::size_t ahead) const {
    return stuck_ ? tokens_.back() : tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
}

/// Only for what cannot also begin a statement, a field or a clause.
bool Parser::atDeclaration() const {
    static constexpr std::string_view kSoft[] = {"component", "entity", "prefab", "system", "data", "task", "state"};
    if (at("import") || at("fn") || at("enum") || at("event")) return !at(":", 1);
    if (at("@pure") || at("@deterministic") || at("@hot")) return true;
    return std::ranges::contains(kSoft, peek().text) && at(Token::Kind::Name, 1) && !peek(1).startsLine;
}

ast::Word Parser::take() {
    const Token& token = peek();
    if (token.kind != Token::Kind::End) next_++;
    return {token.text, token.span};
}

bool Parser::accept(std::string_view text) {
    return at(text) && take();
}

/// Also takes the first half of the `>=` in `let xs: List<f32>= []`.
bool Parser::acceptClosingAngle() {
    if (!at(">=")) return accept(">");
    Token& token = tokens_[next_];
    tokens_[next_ - 1].span = tokens_[next_ - 1].span.through({token.span.offset, 1});
    token = {.kind = token.kind, .span = {token.span.offset + 1, 1}, .text = token.text.substr(1)};
    return true;
}

void Parser::expect(std::string_view text, const char* code, std::string hint) {
    if (!accept(text)) expected(quote(text), code, std::move(hint));
}

ast::Word Parser::expect(Token::Kind kind, std::string_view what, const char* code) {
    if (at(kind)) return take();
    const bool reserved = kind == Token::Kind::Name && at(Token::Kind::Keyword) && !peek().startsLine;
    expected(what, code, reserved ? format("{} is a reserved word", quote(peek().text)) : "");
    return {};
}

Span Parser::openBrace() {
    expect("{", "DS0101",
           at("=")                               ? "to compare two values, write =="
           : at("and") || at("or")               ? "conditions are joined with && and ||"
           : reporter_.text(previous()) == "not" ? "a condition is negated with !"
                                                 : "");
    return previous();
}

bool Parser::insideBraces(Span open) {
    if (stuck_ || accept("}")) return false;
    if (!at(Token::Kind::End) && !(peek().startsLine && atDeclaration())) return true;
    fail("DS0102", open, "this '{' is never closed", "a '}' is missing here or in a block inside it");
    abandoned_ = true;
    return false;
}

void Parser::expected(std::string_view what, const char* code, std::string hint) {
    if (stuck_) return;
    if (at(";")) hint = "DriftScript has no semicolons";
    // What is missing from the end of a line is reported there, and not on whatever comes next.
    const bool lineEnded = next_ > 0 && (peek().startsLine || at(Token::Kind::End));
    if (lineEnded)
        fail(code, previous(), format("expected {} after {}", what, quote(reporter_.text(previous()))), hint);
    else
        fail(code, peek().span, format("expected {}, but found {}", what, quote(peek().text)), hint);
}

void Parser::fail(const char* code, Span span, std::string message, std::string hint) {
    if (!stuck_) reporter_.error(code, span, std::move(message), std::move(hint));
    stuck_ = true;
}

/// Skips to the next line that is indented no more than the failed statement and is outside its braces.
void Parser::resumeAfterStatement(std::size_t start) {
    if (abandoned_ || reporter_.flooded()) return;
    stuck_ = false;
    const auto column = [this](std::size_t token) { return reporter_.locate(tokens_[token].span).column; };
    const std::size_t failedAt = std::max(next_, start + 1);
    const std::uint32_t indent = column(start);
    int braces = 0;
    for (next_ = start; !at(Token::Kind::End); next_++) {
        const bool newLine = next_ >= failedAt && peek().startsLine;
        if (newLine && atDeclaration()) break;
        if (at("}") && braces == 0) {
            // A closer in line with the statement is its own, whose opener was left out.
            if (!newLine || !tokens_[start].startsLine || column(next_) != indent) return;
            continue;
        }
        if (newLine && braces == 0 && column(next_) <= indent && !at("else") && !at(")") && !at("]") && !at("{"))
            return;
        braces += at("{") - at("}");
    }
    stuck_ = abandoned_ = true;
}

void Parser::resumeAfterDeclaration(std::size_t start) {
    stuck_ = abandoned_ = false;
    const auto atMargin = [this] { return reporter_.file().text()[peek().span.offset - 1] == '\n'; };
    for (next_ = std::max(next_, start + 1); !at(Token::Kind::End); next_++)
        if (peek().startsLine && (atDeclaration() || ((at("let") || at("var") || at("on")) && atMargin()))) return;
}

} // namespace rondo::drift
