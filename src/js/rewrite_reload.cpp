// The edits by which a file tells its host what a reload needs to know.
#include "class_fields.hpp"
#include "rewrite.hpp"

#include <rondo/core/json.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>

namespace rondo::js {
namespace {

using Edits = std::vector<Rewrite::Edit>;

constexpr const char* kFieldsKey = "$rondo_fields";

std::string literal(std::string_view text) {
    return Json{.kind = Json::Kind::String, .text = std::string(text)}.dump();
}

std::uint32_t endOf(const Token& token) {
    return token.offset + static_cast<std::uint32_t>(token.text.size());
}

/// Copies stretches of a file, as rewritten, on to one line.
class Copier {
public:
    Copier(const Tokens& tokens, const Edits& edits) : tokens_(tokens), edits_(edits) {}

    [[nodiscard]] std::string copy(std::size_t first, std::size_t end) const {
        std::string text;
        auto edit = std::ranges::lower_bound(edits_, tokens_[first].offset, {}, &Rewrite::Edit::offset);
        for (std::size_t at = first; at < end; at++) {
            const Token& token = tokens_[at];
            if (at > first && token.offset > endOf(tokens_[at - 1])) text += token.startsLine ? kLineEnd : " ";
            std::size_t removed = 0;
            for (; edit != edits_.end() && edit->offset <= token.offset; ++edit) {
                text += edit->inserted;
                removed += edit->removed;
            }
            for (const char c : token.text.substr(removed)) {
                if (c == '\n')
                    text += text.ends_with('\\') ? kLineEnd : "\\n";
                else
                    text += c;
            }
        }
        return text;
    }

    /// An expression for the key of the field that this token names.
    [[nodiscard]] std::string key(std::size_t name) const {
        const Token& token = tokens_[name];
        if (token.kind == Token::Kind::String || token.kind == Token::Kind::Literal) return copy(name, name + 1);
        if (token.kind != Token::Kind::PrivateName) return format("\"{}\"", token.text);
        const std::string inBrackets = copy(name, name + 1);
        return format("{}[0]", inBrackets.substr(inBrackets.starts_with(';') ? 1 : 0));
    }

private:
    /// It ends a statement as a line end does, but QuickJS does not count it as one.
    static constexpr const char* kLineEnd = "\u2028";

    const Tokens& tokens_;
    const Edits& edits_;
};

/// The first token after any directives, such as "use strict".
std::size_t skipDirectives(const Tokens& tokens) {
    std::size_t at = 0;
    while (tokens[at].kind == Token::Kind::String) {
        const Token& next = tokens[at + 1];
        if (!next.is(";") && !(next.startsLine && next.kind == Token::Kind::Word)) break;
        at += next.is(";") ? 2 : 1;
    }
    return at;
}

/// Whether the class whose body starts at `open` is made just once, as the file runs.
bool isMadeOnce(const Tokens& tokens, std::size_t open) {
    if (tokens[open].bracket != 0) return false;
    std::size_t keyword = open;
    while (keyword > 0 && !(tokens[keyword].is("class") && tokens[keyword].bracket == 0)) keyword--;
    return !tokens[keyword - 1].is("=>");
}

/// Adds the method that lists a class's fields. An error in a copied initializer is placed at the field.
void listFields(const Tokens& tokens, std::size_t open, const Copier& copier, Edits& added) {
    const std::optional<std::vector<ClassField>> fields = findFields(tokens, open);
    if (!fields || fields->empty()) return;
    const std::uint32_t close = tokens[skipBrackets(tokens, open) - 1].offset;
    added.push_back({close, 0, format(";[{}]($rondo){{", kFieldsKey)});
    for (const ClassField& field : *fields) {
        const std::string value = field.first < field.end ? copier.copy(field.first, field.end) : "void 0";
        added.push_back({close, 0, format("$rondo({},()=>({}),{});", copier.key(field.name), value, field.assigned),
                         tokens[field.name].offset});
    }
    added.push_back({close, 0, "}"});
}

} // namespace

void Rewrite::announce(const SourceFile& file, const Tokens& tokens, Form form) {
    const Token& first = tokens[skipDirectives(tokens)];
    if (first.kind == Token::Kind::End) return;
    const std::string path = literal(file.path());
    Edits added{{first.offset, 0, format(";{}.begin({});", kReloadHooks, path)}};
    if (form == Form::ScriptRunAgain) {
        added.push_back({first.offset, 0, "{"});
        added.push_back({endOf(tokens.list.back()), 0, "}"});
    }

    const Copier copier(tokens, edits_);
    bool hasClasses = false;
    for (std::size_t open = 0; open + 1 < tokens.list.size(); open++) {
        if (tokens.brackets[tokens[open].opens].kind != Bracket::Kind::Class) continue;
        const std::string_view name = tokens.brackets[tokens[open].opens].className;
        if (!name.empty() && isMadeOnce(tokens, open))
            added.push_back({endOf(tokens[open]), 0,
                             format("static{{{}.declare(this,{},{})}}", kReloadHooks, path, literal(name))});
        listFields(tokens, open, copier, added);
        hasClasses = true;
        open = skipBrackets(tokens, open) - 1; // a class inside another is made anew by each call
    }
    if (hasClasses) privateKeys_.push_back({kFieldsKey, "#fields"});
    added.append_range(edits_);
    std::ranges::stable_sort(added, {}, &Edit::offset);
    edits_ = std::move(added);
}

} // namespace rondo::js
