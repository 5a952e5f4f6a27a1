// Tokens come in order, lie in the file, and have values.
#include "syntax/lexer.hpp"
#include "input.hpp"

using namespace rondo;
using namespace rondo::drift;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const Result<SourceFile> file = asFile(data, size);
    if (!file) return 0;
    Diagnostics diagnostics;
    const std::vector<Token> tokens = tokenize(Reporter(*file, diagnostics));
    std::uint32_t end = 0;
    for (const Token& token : tokens) {
        RONDO_CHECK(token.span.offset >= end && token.span.end() <= file->text().size());
        RONDO_CHECK((token.kind == Token::Kind::End) == (&token == &tokens.back()));
        if (token.kind == Token::Kind::Number) RONDO_CHECK(numberValue(token.text) >= 0);
        if (token.kind == Token::Kind::String) RONDO_CHECK(stringValue(token.text).size() + 2 <= token.text.size());
        end = token.span.end();
    }
    checkDiagnostics(diagnostics);
    return 0;
}
