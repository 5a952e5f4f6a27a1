#include "syntax/parser.hpp"

namespace rondo::drift {

using Kind = Token::Kind;

void Parser::declaration(ast::File& file) {
    std::vector<ast::Word> marks = annotations();
    const Token& first = peek();
    if (accept("fn")) {
        file.functions.push_back(function());
        file.functions.back().annotations = std::move(marks);
    } else if (accept("system")) {
        file.systems.push_back(system());
        file.systems.back().annotations = std::move(marks);
    } else if (accept("import")) {
        file.imports.push_back(import());
    } else if (accept("let")) {
        file.constants.push_back(constant());
    } else if (accept("component")) {
        file.components.push_back(component());
    } else if (accept("entity")) {
        file.entityKinds.push_back(entityKind());
    } else if (accept("prefab")) {
        file.prefabs.push_back(prefab());
    } else if (at("var")) {
        fail("DS0137", first.span, "a file cannot hold a variable",
             "use 'let' for a constant, and keep what changes in a component");
    } else if (accept("data")) {
        refuse(first.span, "records");
    } else if (accept("enum")) {
        refuse(first.span, "enums", "integer constants can stand in for the variants");
    } else if (accept("event") || accept("on")) {
        refuse(first.span, "events");
    } else if (accept("task")) {
        refuse(first.span, "tasks");
    } else if (accept("state")) {
        refuse(first.span, "state machines");
    } else if (at(Kind::End)) {
        expected("a declaration", "DS0100");
    } else {
        static constexpr std::string_view kStarts[] = {"import", "let",    "fn",    "component",
                                                       "entity", "prefab", "system"};
        fail("DS0100", first.span, format("expected a declaration, but found {}", quote(first.text)),
             at(";")   ? "DriftScript has no semicolons"
             : at("}") ? "this '}' closes nothing"
                       : suggestWord(first.text, kStarts));
    }
}

std::vector<ast::Word> Parser::annotations() {
    static constexpr std::string_view kKnown[] = {"@pure", "@deterministic", "@hot"};
    static constexpr std::string_view kForeign[] = {"@aiTool", "@aiContext", "@substance", "@reaction"};
    std::vector<ast::Word> marks;
    while (at(Kind::Annotation)) {
        const ast::Word mark = marks.emplace_back(take());
        if (std::ranges::contains(kForeign, mark.text))
            refuse(mark.span, "AI and chemistry annotations");
        else if (!std::ranges::contains(kKnown, mark.text))
            fail("DS0100", mark.span, format("there is no annotation {}", quote(mark.text)),
                 suggestWord(mark.text, kKnown));
        if (accept("(")) expect(")", "DS0100");
    }
    return marks;
}

ast::Import Parser::import() {
    ast::Import result;
    const Span open = openBrace();
    while (insideBraces(open)) {
        result.members.push_back(name("a name to import", "DS0100"));
        if (!at("}")) expect(",", "DS0100");
    }
    expect("from", "DS0100");
    result.path = expect(Kind::String, "a module's path in quotes", "DS0100");
    if (accept("as")) result.alias = name("a name for the module", "DS0100");
    if (result.path.text.starts_with("\"."))
        refuse(result.path.span, "imports from other files",
               "components and prefabs are shared by name among the files that the game lists under \"systems\"");
    return result;
}

ast::Constant Parser::constant() {
    ast::Constant result{.name = name("the constant's name", "DS0100")};
    if (accept(":")) result.type = type();
    expect("=", "DS0100");
    result.value = expression();
    return result;
}

ast::Function Parser::function() {
    ast::Function result{.name = name("the function's name", "DS0100")};
    expect("(", "DS0100");
    while (!stuck_ && !accept(")")) {
        ast::Parameter& parameter = result.parameters.emplace_back();
        if (at("mut")) fail("DS0100", peek().span, "'mut' goes before the type", "write it as 'ball: mut Ball'");
        parameter.name = name("a parameter's name", "DS0100");
        expect(":", "DS0112", "a parameter needs a type, as in 'speed: f32'");
        parameter.isMutable = accept("mut");
        parameter.type = type();
        if (!at(")") && !accept(",")) expected("',' or ')'", "DS0100");
    }
    if (at(":")) expected("'->'", "DS0112", "a result type is written '-> f32'");
    if (accept("->")) result.result = type();
    result.body = block();
    return result;
}

ast::Type Parser::type() {
    static constexpr std::string_view kPrimitives[] = {"bool", "i8",  "i16", "i32", "i64",    "u8",    "u16",
                                                       "u32",  "u64", "f32", "f64", "String", "Entity"};
    const ast::Word word = std::ranges::contains(kPrimitives, peek().text) ? take() : name("a type", "DS0112");
    if (at("<") && word.text == "List") refuse(word.span, "lists");
    if (at("<") && word.text == "Result") refuse(word.span, "options and results");
    if (at("<")) fail("DS0112", peek().span, format("{} takes no type arguments", quote(word.text)));
    if (at("?")) refuse(word.span.through(peek().span), "options and results");
    return {word};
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
        } else if (!accept("@replicated")) {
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
    for (const Span open = openBrace(); insideBraces(open); accept(",")) result.fields.push_back(field());
    return result;
}

ast::EntityKind Parser::entityKind() {
    ast::EntityKind result{.own = {.name = name("the entity's name", "DS0100")}};
    for (const Span open = openBrace(); insideBraces(open); accept(",")) {
        if (accept("require"))
            result.required.push_back(name("a component's name", "DS0100"));
        else if (accept("var"))
            result.own.fields.push_back(field());
        else
            fail("DS0100", peek().span, format("expected 'require' or 'var', but found {}", quote(peek().text)));
    }
    return result;
}

ast::Prefab Parser::prefab() {
    ast::Prefab result{.name = name("the prefab's name", "DS0134")};
    if (accept("from")) result.drawnAs = expect(Kind::String, "the id of a template entity in quotes", "DS0134");
    for (const Span open = openBrace(); insideBraces(open); accept(",")) {
        ast::Prefab::Part& part = result.parts.emplace_back(name("a component's name", "DS0134"));
        expect("{", "DS0134", format("to take every default, write '{} {{}}'", part.component.text));
        for (const Span inner = previous(); insideBraces(inner); accept(",")) {
            const ast::Word field = name("a field's name", "DS0134");
            expect(":", "DS0134");
            part.values.push_back({field, expression()});
        }
    }
    return result;
}

ast::System Parser::system() {
    static constexpr std::string_view kClauses[] = {"reads", "writes", "after", "update"};
    ast::System result{.name = name("the system's name", "DS0133")};
    bool hasBody = false;
    for (const Span open = openBrace(); insideBraces(open); accept(",")) {
        const bool afterComma = reporter_.text(previous()) == ",";
        const ast::Word clause = take();
        if (clause.text == "reads" || clause.text == "writes") {
            (clause.text == "reads" ? result.reads : result.writes).push_back(name("a component's name", "DS0133"));
        } else if (clause.text == "after") {
            result.after.push_back(name("a system's name", "DS0133"));
        } else if (clause.text == "uses") {
            refuse(clause.span, "host resources");
        } else if (clause.text == "update") {
            if (hasBody) fail("DS0133", clause.span, "a system has only one 'update'");
            hasBody = true;
            if (accept("at")) {
                result.rate = expect(Kind::Number, "a rate such as 10Hz", "DS0133");
                const std::string_view unit = numberUnit(result.rate.text);
                if (unit != "Hz" && !(unit.empty() && accept("Hz")))
                    fail("DS0133", result.rate.span, "a rate is given in Hz", "write it as 'update at 10Hz'");
            }
            if (at("(")) expected("'{'", "DS0133", "'update' takes no parameters: it sees 'world', 'dt' and 'tick'");
            result.body = block();
        } else {
            fail("DS0133", clause.span, format("expected a clause or 'update', but found {}", quote(clause.text)),
                 afterComma && !nearestWord(clause.text, kClauses)
                     ? "each clause takes one name, as in 'writes Position, writes Velocity'"
                     : suggestWord(clause.text, kClauses));
        }
    }
    if (!hasBody) fail("DS0133", result.name.span, format("system {} has no 'update' block", result.name.text));
    return result;
}

} // namespace rondo::drift
