#include "syntax/parser.hpp"

#include <utility>

namespace rondo::drift {
namespace {

using Kind = Token::Kind;
using ast::Expr;

/// Higher binds tighter; 0 for what is no binary operator.
int precedence(std::string_view symbol) {
    static constexpr std::pair<std::string_view, int> kLevels[] = {
        {"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<", 4},  {"<=", 4}, {">", 4},   {">=", 4},
        {"|", 5},  {"^", 6},  {"&", 7},  {"<<", 8}, {">>", 8}, {"+", 9},  {"-", 9},   {"+%", 9},
        {"-%", 9}, {"+|", 9}, {"-|", 9}, {"*", 10}, {"/", 10}, {"%", 10}, {"*%", 10}, {"*|", 10}};
    for (const auto& [text, level] : kLevels)
        if (text == symbol) return level;
    return 0;
}

} // namespace

Expr Parser::head() {
    const bool outer = std::exchange(inHead_, true);
    Expr result = expression();
    inHead_ = outer;
    return result;
}

Expr Parser::expression(int lowestPrecedence) {
    Expr left = prefix();
    while (at(Kind::Symbol)) {
        const bool touching = peek(1).span.offset == peek().span.end();
        const bool shiftsRight = at(">") && at(">", 1) && touching;
        const int level = precedence(shiftsRight ? ">>" : peek().text);
        if (level < lowestPrecedence) break;
        if (touching && ((at("+") && at("+", 1)) || (at("-") && at("-", 1) && (peek(2).startsLine || at("}", 2)))))
            fail("DS0115", peek().span.through(peek(1).span), format("there is no {0}{0}", peek().text),
                 format("write '{}= 1'", peek().text));
        ast::Word symbol = take();
        if (shiftsRight) symbol = {">>", symbol.span.through(take().span)};
        left = node(Expr::Kind::Binary, symbol, std::move(left));
        attach(left, expression(level + 1));
    }
    return left;
}

Expr Parser::enclosedExpression() {
    const bool outer = std::exchange(inHead_, false);
    Expr result = expression();
    inHead_ = outer;
    return result;
}

Expr Parser::prefix() {
    const Nested nested(*this);
    if (!at("-") && !at("!") && !at("~")) return postfix(atom());
    const ast::Word symbol = take();
    Expr result = node(Expr::Kind::Unary, symbol, prefix());
    result.span = symbol.span.through(result.span);
    return result;
}

Expr Parser::postfix(Expr subject) {
    while (true) {
        if (at(".") || at("?.")) {
            const Expr::Kind kind = take().text == "." ? Expr::Kind::Member : Expr::Kind::OptionalMember;
            if (subject.kind == Expr::Kind::Number && kind == Expr::Kind::Member)
                fail("DS0115", subject.span.through(previous()), "a number needs a digit after its point");
            subject = node(kind, name("a name", "DS0115"), std::move(subject));
        } else if (accept("(")) {
            subject = call(std::move(subject));
        } else if (accept("[")) {
            subject = node(Expr::Kind::Index, {}, std::move(subject));
            attach(subject, enclosedExpression());
            expect("]", "DS0115", at("..") ? "a list cannot be sliced" : "");
        } else if (at("?")) {
            if (atConditionalOperator())
                fail("DS0115", peek().span, "there is no '? :' operator", "assign to a 'var' in 'if' and 'else'");
            if (at("?", 1) && peek().span.offset > previous().end())
                fail("DS0115", peek().span.through(peek(1).span), "there is no operator that supplies a default",
                     "write 'match option { some(value) => value, none => other }'");
            subject = node(Expr::Kind::Try, take(), std::move(subject));
        } else {
            if (at("as") && at(Kind::Keyword, 1) && !peek().startsLine && !peek(1).startsLine)
                fail("DS0115", peek().span, "there are no casts",
                     "convert a number with f32.nearest(x) or i32.clamp(x)");
            if (at(":") && at(":", 1))
                fail("DS0115", peek().span.through(peek(1).span), "there is no '::'", "write '.', as in 'Order.Wait'");
            return subject;
        }
        subject.span = subject.span.through(previous());
    }
}

/// Whether the `?` here is that of C's `a ? b : c`: it stands apart, and a ':' follows before any ',' or brace.
bool Parser::atConditionalOperator() const {
    constexpr std::size_t kFarthest = 40;
    if (peek().span.offset == previous().end() || at(Kind::Keyword, 1)) return false;
    for (std::size_t ahead = 1; ahead < kFarthest && !peek(ahead).startsLine; ahead++) {
        if (at(":", ahead)) return true;
        if (at(",", ahead) || at("{", ahead) || at("}", ahead) || at("=", ahead)) break;
    }
    return false;
}

Expr Parser::call(Expr callee) {
    Expr result = node(Expr::Kind::Call, {}, std::move(callee));
    items(result, ")");
    return result;
}

void Parser::items(Expr& parent, std::string_view closer) {
    while (!stuck_ && !accept(closer)) {
        attach(parent, enclosedExpression());
        if (!at(closer) && !accept(","))
            expected(format("',' or '{}'", closer), "DS0115",
                     at(":") && closer == ")" ? "arguments are given in order, without names" : "");
    }
    parent.span = parent.span.through(previous());
}

Expr Parser::atom() {
    const Span span = peek().span;
    const auto leaf = [&](Expr::Kind kind) { return Expr{.kind = kind, .word = take(), .span = span}; };
    if (at(Kind::Number)) return leaf(Expr::Kind::Number);
    if (at(Kind::String)) return leaf(Expr::Kind::String);
    if (at("match")) return match();
    if (at(Kind::Name) && at("{", 1) && !peek(1).startsLine) {
        if (!inHead_) return record(take(), Commas::Required);
        if (at(Kind::Name, 2) && at(":", 3))
            fail("DS0115", span.through(peek(1).span), "this '{' would begin the block, and not a record",
                 "put the record in parentheses");
    }
    if (at(Kind::Name) || isPrimitiveType(peek().text)) return leaf(Expr::Kind::Name);
    if (at("true") || at("false")) return leaf(Expr::Kind::Boolean);
    if (accept("(")) {
        Expr inner = enclosedExpression();
        expect(")", "DS0115", at(",") ? "there are no tuples: declare a record with 'data'" : "");
        inner.span = span.through(previous());
        return inner;
    }
    if (accept("[")) {
        Expr list{.kind = Expr::Kind::List, .span = span};
        items(list, "]");
        return list;
    }
    if (at("query")) fail("DS0135", span, "a query can only be the subject of a 'for' loop");
    expected("a value", "DS0115", missingValueHint());
    return {};
}

const char* Parser::missingValueHint() const {
    if (at(".") && at(Kind::Number, 1)) return "a number needs a digit before its point";
    if (peek().startsLine) return "";
    if (at("if")) return "'if' is a statement: assign to a 'var' in each branch";
    if (at("=")) return "the operators that assign are = += -= *= and /=";
    if (at("await") || at("spawn")) return "a task gives no value, so 'await' and 'spawn' are statements";
    if (at("fn") || at("|") || at("||")) return "functions are not values";
    if (at("&")) return "records and lists are references already, so leave out the '&'";
    return "";
}

Expr Parser::record(ast::Word type, Commas commas) {
    Expr result{.kind = Expr::Kind::Record, .word = type, .span = type.span};
    for (const Span open = openBrace(); insideBraces(open);) {
        if (at("..")) expected("a field's name", "DS0115", "a record is written with every one of its fields");
        const ast::Word field = name("a field's name", "DS0115");
        expect(":", "DS0115", format("a field is given as '{}: value'", field.text));
        Expr init = node(Expr::Kind::Init, field, enclosedExpression());
        init.span = field.span.through(init.span);
        attach(result, std::move(init));
        if (!accept(",") && commas == Commas::Required && !at("}")) expected("',' or '}'", "DS0115");
    }
    result.span = result.span.through(previous());
    return result;
}

Expr Parser::match() {
    const ast::Word keyword = take();
    Expr result = node(Expr::Kind::Match, keyword, head());
    for (const Span open = openBrace(); insideBraces(open); accept(",")) attach(result, arm());
    result.span = keyword.span.through(previous());
    return result;
}

Expr Parser::arm() {
    if (at(Kind::Number) || at(Kind::String) || at("true") || at("false"))
        fail("DS0115", peek().span, "a pattern cannot be a literal", "compare numbers, strings and bools with 'if'");
    const ast::Word variant = name("a variant's name, or '_'", "DS0115");
    if (at(".") && at(Kind::Name, 1))
        fail("DS0115", variant.span.through(peek(1).span), "a pattern names its variant alone",
             format("write {}", quote(peek(1).text)));
    ast::Word binding;
    if (variant.text != "_" && accept("(")) {
        binding = name("a name for the payload", "DS0115");
        expect(")", "DS0115", "a pattern binds one name: match again on it to look deeper");
    }
    expect("=>", "DS0115",
           at("if")  ? "an arm cannot have a guard"
           : at("|") ? "each variant needs an arm of its own"
                     : "an arm is written 'Variant => value'");
    if (at("{") || at("return"))
        fail("DS0115", peek().span, "an arm is one expression", "put its statements in a function, and call that");
    Expr result = node(Expr::Kind::Arm, variant, enclosedExpression());
    result.span = variant.span.through(result.span);
    if (binding) result.operands.push_back({.word = binding, .span = binding.span});
    return result;
}

Expr Parser::node(Expr::Kind kind, ast::Word word, Expr first) {
    Expr result{.kind = kind, .word = word, .span = first.span};
    attach(result, std::move(first));
    return result;
}

void Parser::attach(Expr& parent, Expr operand) {
    parent.span = parent.span.through(operand.span);
    parent.height = std::max<std::uint16_t>(parent.height, operand.height + 1);
    parent.operands.push_back(std::move(operand));
    if (parent.height > kMaxExpressionHeight)
        fail("DS0901", previous(), format("this expression chains more than {} operations", kMaxExpressionHeight),
             "give its parts names with 'let'");
}

} // namespace rondo::drift
