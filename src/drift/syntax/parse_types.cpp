#include "syntax/parser.hpp"

namespace rondo::drift {

using Kind = Token::Kind;

ast::Type Parser::type() {
    int parts = 0;
    return type(parts);
}

ast::Type Parser::type(int& parts) {
    const auto count = [&] {
        if (++parts > kMaxNesting)
            fail("DS0901", previous(), format("this type has more than {} parts", kMaxNesting),
                 "give the inner part a name with 'data'");
    };
    count();
    if (at("[")) expected("a type", "DS0112", "the type of a list is written 'List<f32>'");
    if (at("&")) expected("a type", "DS0112", "records and lists are references already, so leave out the '&'");
    if (at("(")) expected("a type", "DS0112", "there are no tuples: declare a record with 'data'");
    ast::Type result{isPrimitiveType(peek().text) ? take() : name("a type", "DS0112")};
    if (accept("<")) {
        while (!stuck_ && !acceptClosingAngle()) {
            result.arguments.push_back(type(parts));
            if (!at(">") && !at(">=") && !accept(",")) expected("',' or '>'", "DS0112");
        }
        result.span = result.span.through(previous());
    }
    while (accept("?")) {
        count();
        ast::Type option{{"?", result.span.through(previous())}};
        option.arguments.push_back(std::move(result));
        result = std::move(option);
    }
    if (at("["))
        fail("DS0112", peek().span, "there are no arrays", format("write 'List<{}>'", reporter_.text(result.span)));
    return result;
}

std::vector<ast::Field> Parser::fields() {
    std::vector<ast::Field> result;
    for (const Span open = openBrace(); insideBraces(open); accept(",")) result.push_back(field());
    return result;
}

ast::Field Parser::field() {
    ast::Field result;
    while (at(Kind::Annotation)) {
        static constexpr std::string_view kKnown[] = {"@id", "@replicated", "@editor"};
        if (accept("@id")) {
            expect("(", "DS0100");
            result.id = expect(Kind::String, "the field's lasting name in quotes", "DS0100");
            expect(")", "DS0100");
        } else if (accept("@editor")) {
            editorKeys();
        } else if (at("@replicated")) {
            result.replicated = take();
        } else {
            fail("DS0100", peek().span, format("a field cannot be marked {}", quote(peek().text)),
                 suggestWord(peek().text, kKnown));
        }
    }
    result.name = name("a field's name", "DS0100");
    expect(":", "DS0112", "a field needs a type, as in 'speed: f32 = 0'");
    result.type = type();
    if (accept("=")) result.initial = expression();
    return result;
}

void Parser::editorKeys() {
    static constexpr std::string_view kKeys[] = {"label", "category", "assetType", "range"};
    const auto bound = [this] {
        accept("-");
        return expect(Kind::Number, "a number", "DS0136");
    };
    expect("(", "DS0136");
    while (!stuck_ && !accept(")")) {
        const ast::Word key = name("a key", "DS0136");
        if (!std::ranges::contains(kKeys, key.text))
            fail("DS0136", key.span, format("@editor has no key {}", quote(key.text)), suggestWord(key.text, kKeys));
        expect(":", "DS0136");
        if (key.text == "range") {
            const ast::Word low = bound();
            expect("..", "DS0136");
            const ast::Word high = bound();
            if (numberUnit(low.text) != numberUnit(high.text))
                fail("DS0136", low.span.through(high.span), "both ends of a range must have the same unit");
        } else {
            expect(Kind::String, "a string", "DS0136");
        }
        accept(",");
    }
}

ast::Component Parser::component() {
    ast::Component result{.name = name("the component's name", "DS0100")};
    result.fromHost = accept("from");
    if (result.fromHost) expect("host", "DS0100");
    result.fields = fields();
    return result;
}

ast::Record Parser::data() {
    ast::Record result{.name = name("the record's name", "DS0100")};
    if (at("<")) fail("DS0100", peek().span, "a record cannot be generic", "declare one for each type");
    if (at("extends")) expected("':'", "DS0100", "a base is written 'data Tanker : Tank'");
    if (accept(":")) {
        result.base = name("the base record's name", "DS0100");
        if (at(",")) fail("DS0100", peek().span, "a record has at most one base", "make the other one a field");
    }
    result.fields = fields();
    return result;
}

ast::Enum Parser::enumeration() {
    ast::Enum result{.name = name("the enum's name", "DS0100")};
    for (const Span open = openBrace(); insideBraces(open); accept(",")) {
        ast::Enum::Variant& variant = result.variants.emplace_back(name("a variant's name", "DS0100"));
        if (at("=")) fail("DS0100", peek().span, "a variant has no number", "get one from it with 'match'");
        constexpr const char* kOnePayload = "a variant holds one value at most: for more, give it a record";
        if (at("{")) expected("',' or '}'", "DS0100", kOnePayload);
        if (!accept("(")) continue;
        variant.payload = type();
        expect(")", "DS0100", kOnePayload);
    }
    return result;
}

} // namespace rondo::drift
