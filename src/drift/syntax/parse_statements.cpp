#include "syntax/parser.hpp"

namespace rondo::drift {

using Kind = Token::Kind;
using ast::Statement;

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
        if (at("let")) fail("DS0115", peek().span, "there is no 'while let'", "use 'if let' inside 'while true'");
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
    } else if (at("spawn") || at("await")) {
        taskCall(result);
    } else if (at(Kind::Name, 1) && accept("scope")) {
        result.kind = Statement::Kind::Scope;
        result.name = take();
        result.blocks.push_back(block());
    } else if (at(Kind::Name, 1) && accept("emit")) {
        emit(result);
    } else if (at(Kind::Name, 1) && accept("become")) {
        result.kind = Statement::Kind::Become;
        result.name = take();
    } else if (at("else")) {
        fail("DS0115", result.span, "this 'else' follows no 'if'");
    } else if (at("fn")) {
        fail("DS0115", result.span, "a function cannot be declared inside a block", "move it to the top level");
    } else if (at("loop") && at("{", 1) && !at("}", 2) && !at(":", 3)) {
        fail("DS0115", result.span, "there is no 'loop'", "write 'while true'");
    } else if (at("const") && beforeName) {
        fail("DS0115", result.span, "a value that does not change is declared with 'let'");
    } else if (at(Kind::Symbol) && !at("(") && !at("[") && !at("-") && !at("!") && !at("~")) {
        fail("DS0115", result.span, format("expected a statement, but found {}", quote(peek().text)));
    } else {
        assignmentOrCall(result);
    }
    return result;
}

void Parser::ifChain(Statement& statement) {
    statement.kind = Statement::Kind::If;
    do {
        ast::Word& unwrapped = statement.unwrapped.emplace_back();
        if (accept("let")) {
            unwrapped = name("a name for the value", "DS0115");
            expect("=", "DS0115", "'if let' takes a plain name, as in 'if let value = option'");
        }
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
        statement.kind = Statement::Kind::ForList;
        statement.values.push_back(head());
        if (accept("..")) {
            statement.kind = Statement::Kind::ForRange;
            if (at("=")) expected("a value", "DS0115", "a range leaves out its end: write 'a..b + 1' to take it in");
            statement.values.push_back(head());
        }
    }
    statement.blocks.push_back(block());
}

void Parser::taskCall(Statement& statement) {
    const ast::Word keyword = take();
    statement.kind = keyword.text == "spawn" ? Statement::Kind::Spawn : Statement::Kind::Await;
    statement.name = name("a task's name", "DS0115");
    expect("(", "DS0115",
           keyword.text == "spawn" ? "start a task with 'spawn name(...)'"
                                   : "wait with 'await fixedTime(1s)', or for a task with 'await name(...)'");
    statement.values.push_back(call({.word = statement.name, .span = statement.name.span}));
}

void Parser::emit(Statement& statement) {
    statement.kind = Statement::Kind::Emit;
    statement.name = take();
    if (!at("{")) expected("'{'", "DS0101", format("an event is sent as 'emit {} {{ ... }}'", statement.name.text));
    statement.values.push_back(record(statement.name, Commas::Optional));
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

} // namespace rondo::drift
