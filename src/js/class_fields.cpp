#include "class_fields.hpp"

#include <set>

namespace rondo::js {
namespace {

using enum Token::Kind;

bool canEndExpression(const Token& token) {
    if (token.kind == Punctuator) return token.isOneOf({")", "]", "}", "++", "--"});
    return !token.isOneOf({"new", "typeof", "void", "delete", "in", "instanceof", "function", "class", "extends"});
}

/// Whether a semicolon is implied before the token at `at`, if it follows a whole expression.
bool startsAfresh(const Tokens& tokens, std::size_t at) {
    const Token& token = tokens[at];
    if (!token.startsLine) return false;
    if (token.is("{")) return tokens.brackets[token.opens].kind != Bracket::Kind::Class && !tokens[at - 1].is(")");
    if (token.kind == Punctuator) return token.isOneOf({"++", "--", "~", "!"}) && !tokens[at + 1].is("=");
    const bool partOfTemplate = token.text.starts_with('`') || token.text.starts_with('}');
    return !token.isOneOf({"in", "instanceof"}) && !partOfTemplate;
}

std::size_t skipExpression(const Tokens& tokens, std::size_t first) {
    const std::uint32_t bracket = tokens[first - 1].bracket;
    std::size_t at = first;
    for (; at < tokens.list.size() && tokens[at].bracket >= bracket; at++) {
        if (tokens[at].bracket != bracket) continue;
        if (tokens[at].isOneOf({";", ","})) break;
        if (at > first && canEndExpression(tokens[at - 1]) && startsAfresh(tokens, at)) break;
    }
    return at;
}

/// Adds each `this.name = …` that the constructor always runs, and that would mean the same outside it.
void readConstructor(const Tokens& tokens, std::size_t parameters, std::vector<ClassField>& fields) {
    const std::size_t body = skipBrackets(tokens, parameters), end = skipBrackets(tokens, body);
    std::set<std::string_view> given{"arguments"};
    for (std::size_t at = parameters; at < body; at++)
        if (tokens[at].kind == Word) given.insert(tokens[at].text);

    for (std::size_t at = body + 1; at < end; at++) {
        const Token& before = tokens[at - 1];
        if (tokens[at].bracket != tokens[body + 1].bracket || !tokens[at].is("this") || !tokens[at + 1].is(".") ||
            !tokens[at + 3].is("=") || tokens[at + 4].is("="))
            continue;
        const bool conditional = before.is("else") || tokens.bracketKind(at - 2) == Bracket::Kind::Condition;
        const bool startsLine = tokens[at].startsLine && canEndExpression(before) && !conditional;
        if (!before.isOneOf({"{", "}", ";"}) && !startsLine) continue;

        const ClassField field{at + 2, at + 4, skipExpression(tokens, at + 4), true};
        bool standsAlone = field.end > field.first && canEndExpression(tokens[field.end - 1]);
        for (std::size_t i = field.first; i < field.end; i++) {
            const bool callsSuper = tokens[i].is("super") && tokens[i + 1].is("(");
            if (callsSuper || (tokens[i].kind == Word && given.contains(tokens[i].text))) standsAlone = false;
        }
        if (standsAlone) fields.push_back(field);
    }
}

/// Whether the word at `at` says what kind of member follows, and is not itself a member's name.
bool isModifier(const Tokens& tokens, std::size_t at) {
    const Token& next = tokens[at + 1];
    if (tokens[at].is("*")) return true;
    if (!tokens[at].isOneOf({"static", "get", "set", "async"}) || next.isOneOf({"(", "=", ";", "}"})) return false;
    return !tokens[at].is("async") || !next.startsLine;
}

} // namespace

std::size_t skipBrackets(const Tokens& tokens, std::size_t open) {
    std::size_t at = open + 1;
    while (at < tokens.list.size() && tokens[at].bracket > tokens[open].bracket) at++;
    return at + 1;
}

std::optional<std::vector<ClassField>> findFields(const Tokens& tokens, std::size_t open) {
    const std::size_t close = skipBrackets(tokens, open) - 1;
    if (!tokens[close].is("}")) return std::nullopt;
    std::vector<ClassField> declared, assigned;
    for (std::size_t at = open + 1; at < close;) {
        const bool isStatic = tokens[at].is("static") && isModifier(tokens, at);
        while (isModifier(tokens, at)) at++;
        const std::size_t name = at;
        const bool bracketed = tokens[name].isOneOf({"[", "{"});
        at = bracketed ? skipBrackets(tokens, name) : name + 1;
        if (tokens[name].isOneOf({";", "{"})) continue;
        if (tokens[name].kind == Punctuator && !bracketed) return std::nullopt;

        if (tokens[at].is("(")) {
            const std::size_t body = skipBrackets(tokens, at);
            if (!tokens[body].is("{")) return std::nullopt;
            if (!isStatic && tokens[name].is("constructor")) readConstructor(tokens, at, assigned);
            at = skipBrackets(tokens, body);
            continue;
        }
        ClassField field{name, at, at, false};
        if (tokens[at].is("=")) {
            field.first = at + 1;
            field.end = at = skipExpression(tokens, field.first);
            if (!canEndExpression(tokens[at - 1])) return std::nullopt;
        }
        if (!isStatic && !bracketed) declared.push_back(field);
    }
    declared.append_range(assigned);
    return declared;
}

} // namespace rondo::js
