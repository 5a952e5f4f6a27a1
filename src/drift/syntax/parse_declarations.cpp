#include "syntax/parser.hpp"

namespace rondo::drift {
namespace {

using Kind = Token::Kind;

std::string declarationHint(std::string_view word) {
    static constexpr std::string_view kStarts[] = {"import", "let",    "data",  "enum", "fn",   "component", "entity",
                                                   "prefab", "system", "event", "on",   "task", "state"};
    static constexpr std::pair<std::string_view, std::string_view> kHabits[] = {
        {"struct", "data"}, {"class", "data"}, {"record", "data"}, {"function", "fn"}, {"func", "fn"},
        {"def", "fn"},      {"const", "let"},  {"use", "import"},  {"async", "task"}};
    if (word == ";") return "DriftScript has no semicolons";
    if (word == "}") return "this '}' closes nothing";
    if (word == "pub" || word == "export") return "leave it out: other files can import any declaration";
    for (const auto& [foreign, ours] : kHabits)
        if (word == foreign) return format("did you mean '{}'?", ours);
    if (std::ranges::contains(reservedWords(), word) || !nearestWord(word, kStarts))
        return "statements belong in a function, or in a system's 'update'";
    return suggestWord(word, kStarts);
}

} // namespace

void Parser::declaration(ast::File& file) {
    const std::vector<ast::Word> marks = annotations();
    const auto annotated = [&](auto declared) {
        declared.annotations = marks;
        return declared;
    };
    if (accept("fn")) return file.functions.push_back(annotated(function("function")));
    if (accept("task")) return file.tasks.push_back(annotated(task()));
    if (accept("system")) return file.systems.push_back(annotated(system()));
    if (accept("on")) return file.handlers.push_back(annotated(handler(Binding::Required)));

    const Token& first = peek();
    if (accept("import")) {
        file.imports.push_back(import());
    } else if (accept("let")) {
        file.constants.push_back(constant());
    } else if (accept("data")) {
        file.records.push_back(data());
    } else if (accept("enum")) {
        file.enums.push_back(enumeration());
    } else if (accept("component")) {
        file.components.push_back(component());
    } else if (accept("entity")) {
        file.entityKinds.push_back(entityKind());
    } else if (accept("prefab")) {
        file.prefabs.push_back(prefab());
    } else if (accept("event")) {
        file.events.push_back({.name = name("the event's name", "DS0100"), .fields = fields()});
    } else if (accept("state")) {
        file.states.push_back(state());
    } else if (at("var")) {
        fail("DS0137", first.span, "a file cannot hold a variable",
             "use 'let' for a constant, and keep what changes in a component");
    } else if (at(Kind::End)) {
        expected("a declaration", "DS0100");
    } else {
        fail("DS0100", first.span, format("expected a declaration, but found {}", quote(first.text)),
             declarationHint(first.text));
    }
    if (!marks.empty() && !stuck_)
        reporter_.warning("DS0900", marks[0].span, format("{} checks nothing here", marks[0].text),
                          "it applies to functions, tasks, systems and handlers");
}

/// An annotation never changes what a program does, so one that Rondo does not check is only a warning.
std::vector<ast::Word> Parser::annotations() {
    static constexpr std::string_view kKnown[] = {"@pure", "@deterministic", "@hot"};
    static constexpr std::string_view kForeign[] = {"@aiTool", "@aiContext", "@substance", "@reaction"};
    std::vector<ast::Word> marks;
    while (at(Kind::Annotation)) {
        const ast::Word mark = take();
        if (std::ranges::contains(kKnown, mark.text))
            marks.push_back(mark);
        else
            reporter_.warning("DS0900", mark.span, format("the annotation {} is ignored", quote(mark.text)),
                              std::ranges::contains(kForeign, mark.text) ? "Rondo has no AI or chemistry modules"
                                                                         : suggestWord(mark.text, kKnown));
        if (!accept("(")) continue;
        while (!stuck_ && !accept(")")) {
            name("a key", "DS0100");
            expect(":", "DS0100");
            expect(Kind::String, "a string", "DS0100");
            if (!at(")")) expect(",", "DS0100");
        }
    }
    return marks;
}

ast::Import Parser::import() {
    ast::Import result;
    if (!at("{")) expected("'{'", "DS0101", "list the names, as in 'import { sqrt } from \"std/math\"'");
    const Span open = openBrace();
    while (insideBraces(open)) {
        result.members.push_back(name("a name to import", "DS0100"));
        if (!at("}")) expect(",", "DS0100", at("as") ? "only a whole module can be renamed, after its path" : "");
    }
    expect("from", "DS0100");
    result.path = expect(Kind::String, "a module's path in quotes", "DS0100");
    if (accept("as")) result.alias = name("a name for the module", "DS0100");
    return result;
}

ast::Constant Parser::constant() {
    ast::Constant result{.name = name("the constant's name", "DS0100")};
    if (accept(":")) result.type = type();
    expect("=", "DS0100");
    result.value = expression();
    return result;
}

ast::Function Parser::function(std::string_view kind) {
    ast::Function result{.name = name(format("the {}'s name", kind), "DS0100")};
    expect("(", "DS0100", at("<") ? format("a {} cannot be generic", kind) : "");
    while (!stuck_ && !accept(")")) {
        ast::Parameter& parameter = result.parameters.emplace_back();
        if (at("mut")) fail("DS0100", peek().span, "'mut' goes before the type", "write it as 'ball: mut Ball'");
        parameter.name = name("a parameter's name", "DS0100");
        expect(":", "DS0112", "a parameter needs a type, as in 'speed: f32'");
        parameter.isMutable = accept("mut");
        parameter.type = type();
        if (!at(")") && !accept(","))
            expected("',' or ')'", "DS0100", at("=") ? "a parameter cannot have a default" : "");
    }
    if (at(":")) expected("'->'", "DS0112", "a result type is written '-> f32'");
    if (accept("->")) result.result = type();
    result.body = block();
    return result;
}

ast::Function Parser::task() {
    ast::Function result = function("task");
    if (result.result)
        fail("DS0100", result.result.span, "a task returns nothing",
             "hand its result over in an event, or in a 'mut' record");
    return result;
}

ast::Handler Parser::handler(Binding binding) {
    ast::Handler result{.event = name("an event's name", "DS0100")};
    if (binding == Binding::Required && !at("as"))
        expected("'as'", "DS0100", format("give the event a name, as in 'on {} as e'", result.event.text));
    if (accept("as")) result.binding = name("a name for the event", "DS0100");
    result.body = block();
    return result;
}

ast::State Parser::state() {
    ast::State result{.name = name("the state's name", "DS0100")};
    for (const Span open = openBrace(); insideBraces(open);) {
        if (accept("on")) {
            result.handlers.push_back(handler(Binding::Optional));
        } else if (at("enter")) {
            if (result.enter) fail("DS0100", peek().span, "a state has only one 'enter'", "join the two blocks");
            result.enter = take();
            result.enterBody = block();
        } else {
            fail("DS0100", peek().span, format("expected 'enter' or 'on', but found {}", quote(peek().text)),
                 "a state holds 'enter { ... }' and handlers such as 'on Ding { ... }'");
        }
    }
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
    static constexpr std::string_view kClauses[] = {"reads", "writes", "after", "uses", "update"};
    ast::System result{.name = name("the system's name", "DS0133")};
    bool hasBody = false;
    for (const Span open = openBrace(); insideBraces(open); accept(",")) {
        const bool afterComma = reporter_.text(previous()) == ",";
        const ast::Word clause = take();
        if (clause.text == "reads" || clause.text == "writes") {
            (clause.text == "reads" ? result.reads : result.writes).push_back(name("a component's name", "DS0133"));
        } else if (clause.text == "after") {
            result.after.push_back(name("a system's name", "DS0133"));
        } else if (clause.text == "before") {
            fail("DS0133", clause.span, "there is no 'before'",
                 format("write 'after {}' in the other system", result.name.text));
        } else if (clause.text == "uses") {
            ast::Parameter& resource = result.uses.emplace_back(name("a name for the resource", "DS0133"));
            expect(":", "DS0133", "a resource needs a type, as in 'uses actions: Actions'");
            resource.type = type();
        } else if (clause.text == "update") {
            if (hasBody) fail("DS0133", clause.span, "a system has only one 'update'");
            hasBody = true;
            result.always = accept("always");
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
    if (!hasBody)
        fail("DS0133", result.name.span, format("system {} has no 'update' block", result.name.text),
             "add 'update { ... }'");
    return result;
}

} // namespace rondo::drift
