// Builds the syntax tree of a file by recursive descent.
#pragma once

#include "syntax/ast.hpp"
#include "syntax/lexer.hpp"

namespace rondo::drift {

/// How deep blocks and brackets may nest, and how tall the tree of one expression may grow.
inline constexpr int kMaxNesting = 100, kMaxExpressionHeight = 400;

/// The tree means nothing if an error was reported.
[[nodiscard]] ast::File parse(Reporter& reporter);

/// After an error the parser is *stuck*: it sees only the end of the file and reports nothing, so every rule
/// returns. The enclosing block or file then resumes at its next statement or declaration.
class Parser {
public:
    Parser(Reporter& reporter, std::vector<Token> tokens) : reporter_(reporter), tokens_(std::move(tokens)) {}

    [[nodiscard]] ast::File file();

private:
    enum class Commas : bool { Optional, Required };
    enum class Binding : bool { Optional, Required };

    /// Counts one level of nesting while it lives.
    class Nested {
    public:
        explicit Nested(Parser& parser);
        Nested(const Nested&) = delete;
        Nested& operator=(const Nested&) = delete;
        ~Nested() { parser_.depth_--; }

    private:
        Parser& parser_;
    };

    // Tokens and errors: parser.cpp
    [[nodiscard]] const Token& peek(std::size_t ahead = 0) const;
    [[nodiscard]] bool at(std::string_view text, std::size_t ahead = 0) const { return peek(ahead).text == text; }
    [[nodiscard]] bool at(Token::Kind kind, std::size_t ahead = 0) const { return peek(ahead).kind == kind; }
    [[nodiscard]] Span previous() const { return tokens_[next_ == 0 ? 0 : next_ - 1].span; }
    [[nodiscard]] bool atDeclaration() const;
    ast::Word take();
    bool accept(std::string_view text);
    bool acceptClosingAngle();
    void expect(std::string_view text, const char* code, std::string hint = {});
    ast::Word expect(Token::Kind kind, std::string_view what, const char* code);
    ast::Word name(std::string_view what, const char* code) { return expect(Token::Kind::Name, what, code); }
    Span openBrace();
    /// Whether the braces opened at `open` hold another item. Takes the closing one if not.
    bool insideBraces(Span open);
    void expected(std::string_view what, const char* code, std::string hint = {});
    void fail(const char* code, Span span, std::string message, std::string hint = {});
    void resumeAfterStatement(std::size_t start);
    void resumeAfterDeclaration(std::size_t start);

    // parse_declarations.cpp
    void declaration(ast::File& file);
    std::vector<ast::Word> annotations();
    ast::Import import();
    ast::Constant constant();
    ast::Function function(std::string_view kind);
    ast::Function task();
    ast::Handler handler(Binding binding);
    ast::State state();
    ast::EntityKind entityKind();
    ast::Prefab prefab();
    ast::System system();

    // parse_types.cpp
    ast::Type type();
    ast::Type type(int& parts);
    std::vector<ast::Field> fields();
    ast::Field field();
    void editorKeys();
    ast::Component component();
    ast::Record data();
    ast::Enum enumeration();

    // parse_statements.cpp
    ast::Block block();
    ast::Statement statement();
    void ifChain(ast::Statement& statement);
    void forLoop(ast::Statement& statement);
    void taskCall(ast::Statement& statement);
    void emit(ast::Statement& statement);
    void assignmentOrCall(ast::Statement& statement);
    ast::Query query();

    // parse_expressions.cpp
    ast::Expr head();
    ast::Expr expression(int lowestPrecedence = 1);
    ast::Expr enclosedExpression();
    ast::Expr prefix();
    ast::Expr postfix(ast::Expr subject);
    [[nodiscard]] bool atConditionalOperator() const;
    /// These two begin after the opening bracket.
    ast::Expr call(ast::Expr callee);
    void items(ast::Expr& parent, std::string_view closer);
    ast::Expr atom();
    [[nodiscard]] const char* missingValueHint() const;
    ast::Expr record(ast::Word type, Commas commas);
    ast::Expr match();
    ast::Expr arm();
    ast::Expr node(ast::Expr::Kind kind, ast::Word word, ast::Expr first);
    void attach(ast::Expr& parent, ast::Expr operand);

    Reporter& reporter_;
    std::vector<Token> tokens_;
    std::size_t next_ = 0;
    int depth_ = 0;
    bool stuck_ = false;
    bool abandoned_ = false; ///< Stuck until the next declaration, since the braces cannot be trusted.
    bool inHead_ = false;    ///< Between `if`, `while`, `for` or `match` and its block, where `{` is no record.
};

} // namespace rondo::drift
