#include "syntax/parser.hpp"

#include <utility>

namespace rondo::drift {
namespace {

using Kind = Token::Kind;
using ast::Expr;
using ast::Statement;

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

ast::Block Parser::block() {
    const Nested nested(*this);
    ast::Block statements;
    const Span open = openBrace();
    while (insideBraces(open)) {
        const std::size_t start = next_;
        statements.push_back(statement());
        if (at(";")) fail("DS0115", peek().span, "DriftScript has no semicolons", "remove it");
        if (stuck_) resumeAfterStatement(start);
    }
    return statements;
}

Statement Parser::statement() {
    Statement result{.span = peek().span};
    const bool beforeName = at(Kind::Name, 1) && !peek(1).startsLine;
    if (at("let") || at("var")) {
        result.kind = take().text == "let" ? Statement::Kind::Let : Statement::Kind::Var;
        if (at("mut")) fail("DS0115", peek().span, "a variable that changes is declared with 'var'");
        result.name = name("the variable's name", "DS0115");
        if (accept(":")) result.type = type();
        expect("=", "DS0115", "a variable needs a first value");
        result.values.push_back(expression());
    } else if (accept("if")) {
        ifChain(result);
    } else if (accept("while")) {
        result.kind = Statement::Kind::While;
        result.values.push_back(head());
        result.blocks.push_back(block());
    } else if (accept("for")) {
        forLoop(result);
    } else if (accept("break")) {
        result.kind = Statement::Kind::Break;
    } else if (accept("continue")) {
        result.kind = Statement::Kind::Continue;
    } else if (accept("return")) {
        result.kind = Statement::Kind::Return;
        if (!peek().startsLine && !at("}") && !at(";")) result.values.push_back(expression());
    } else if (at("spawn") || at("await") || (at("scope") && beforeName)) {
        refuse(result.span, "tasks");
    } else if (at("emit") && beforeName) {
        refuse(result.span, "events");
    } else if (at("become") && beforeName) {
        refuse(result.span, "state machines");
    } else if (at("const") && beforeName) {
        fail("DS0115", result.span, "a value that does not change is declared with 'let'");
    } else if (at(Kind::Symbol) && !at("(") && !at("[") && !at("-") && !at("!")) {
        fail("DS0115", result.span, format("expected a statement, but found {}", quote(peek().text)));
    } else {
        assignmentOrCall(result);
    }
    return result;
}

void Parser::ifChain(Statement& statement) {
    statement.kind = Statement::Kind::If;
    do {
        if (at("let")) refuse(peek().span, "options and results");
        statement.values.push_back(head());
        statement.blocks.push_back(block());
        if (!accept("else")) return;
    } while (accept("if"));
    statement.blocks.push_back(block());
}

void Parser::forLoop(Statement& statement) {
    if (at("(")) expected("a name", "DS0115", "write 'for i in 0..n' or 'for e in query<Ball>()'");
    statement.name = name("the loop variable's name", "DS0115");
    expect("in", "DS0115");
    if (at("query")) {
        statement.kind = Statement::Kind::ForQuery;
        statement.query = query();
    } else {
        statement.kind = Statement::Kind::ForRange;
        statement.values.push_back(head());
        if (at("{")) refuse(statement.values[0].span, "lists", "a loop can run over a query, or a range such as 0..n");
        expect("..", "DS0115");
        if (at("=")) expected("a value", "DS0115", "a range leaves out its end: write 'a..b + 1' to take it in");
        statement.values.push_back(head());
    }
    statement.blocks.push_back(block());
}

void Parser::assignmentOrCall(Statement& statement) {
    statement.values.push_back(expression());
    if (!at("=") && !at("+=") && !at("-=") && !at("*=") && !at("/=")) return;
    statement.kind = Statement::Kind::Assign;
    statement.name = take();
    statement.values.push_back(expression());
}

ast::Query Parser::query() {
    const auto emptyCall = [this] {
        expect("(", "DS0135", "a query is written 'query<Ball>()'");
        expect(")", "DS0135");
    };
    ast::Query result{.span = take().span};
    expect("<", "DS0135", "a query is written 'query<Ball>()'");
    do {
        result.with.push_back(name("a component's name", "DS0135"));
    } while (accept(",") && !at(">"));
    expect(">", "DS0135");
    emptyCall();
    while (accept(".")) {
        static constexpr std::string_view kFilters[] = {"with", "without"};
        const ast::Word filter = name("'with' or 'without'", "DS0135");
        if (!std::ranges::contains(kFilters, filter.text))
            fail("DS0135", filter.span, format("a query has no {}", quote(filter.text)),
                 suggestWord(filter.text, kFilters));
        expect("<", "DS0135");
        (filter.text == "with" ? result.with : result.without).push_back(name("a component's name", "DS0135"));
        expect(">", "DS0135");
        emptyCall();
    }
    result.span = result.span.through(previous());
    return result;
}

Expr Parser::head() {
    inHead_ = true;
    Expr result = expression();
    inHead_ = false;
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
        if (accept(".")) {
            if (subject.kind == Expr::Kind::Number)
                fail("DS0115", subject.span.through(previous()), "a number needs a digit after its point");
            subject = node(Expr::Kind::Member, name("a name", "DS0115"), std::move(subject));
        } else if (accept("(")) {
            subject = node(Expr::Kind::Call, {}, std::move(subject));
            while (!stuck_ && !accept(")")) {
                attach(subject, enclosedExpression());
                if (!at(")") && !accept(",")) expected("',' or ')'", "DS0115");
            }
        } else {
            if (at("[")) refuse(peek().span, "lists");
            if (at("as") && at(Kind::Keyword, 1) && !peek().startsLine && !peek(1).startsLine)
                fail("DS0115", peek().span, "there are no casts",
                     "convert a number with f32.nearest(x) or i32.clamp(x)");
            if (at("?") && peek().span.offset > previous().end())
                fail("DS0115", peek().span, "there is no '? :' operator", "assign to a 'var' in 'if' and 'else'");
            if (at("?") || at("?.")) refuse(peek().span, "options and results");
            return subject;
        }
        subject.span = subject.span.through(previous());
    }
}

Expr Parser::atom() {
    static constexpr std::string_view kNumberTypes[] = {"i8",  "i16", "i32", "i64", "u8",
                                                        "u16", "u32", "u64", "f32", "f64"};
    const Span span = peek().span;
    const auto leaf = [&](Expr::Kind kind) { return Expr{.kind = kind, .word = take(), .span = span}; };
    if (at(Kind::Number)) return leaf(Expr::Kind::Number);
    if (at(Kind::String)) return leaf(Expr::Kind::String);
    if (at("true") || at("false")) return leaf(Expr::Kind::Boolean);
    if (accept("(")) {
        Expr inner = enclosedExpression();
        expect(")", "DS0115");
        inner.span = span.through(previous());
        return inner;
    }
    if (at("match")) refuse(span, "match expressions", "use 'if' and 'else'");
    if (at("[")) refuse(span, "lists");
    if (at("query")) fail("DS0135", span, "a query can only be the subject of a 'for' loop");
    if (at(Kind::Name) && at("{", 1) && !peek(1).startsLine && !inHead_ && (at("}", 2) || at(":", 3)))
        refuse(span, "records");
    if (at(Kind::Name) || std::ranges::contains(kNumberTypes, peek().text)) return leaf(Expr::Kind::Name);
    expected("a value", "DS0115",
             at(".") && at(Kind::Number, 1) ? "a number needs a digit before its point"
             : at("if")                     ? "'if' is a statement: assign to a 'var' in each branch"
             : at("=")                      ? "the operators that assign are = += -= *= and /="
                                            : "");
    return {};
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
