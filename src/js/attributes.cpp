#include "tokenizer.hpp"

#include <rondo/js/attributes.hpp>

namespace rondo::js {
namespace {

bool hasAttributeTag(std::string_view comment) {
    constexpr std::string_view kTag = "@attribute";
    for (std::size_t at = comment.find(kTag); at != std::string_view::npos; at = comment.find(kTag, at + 1))
        if (comment.substr(at + kTag.size(), 1).find_first_not_of(" \t\n*") == std::string_view::npos) return true;
    return false;
}

} // namespace

std::vector<AttributeComment> findAttributes(const SourceFile& file) {
    const Tokens tokens = tokenize(file.text());
    std::vector<AttributeComment> found;
    for (std::size_t i = 0; i < tokens.list.size(); i++) {
        const Token& first = tokens[i];
        if (tokens.bracketKind(i) != Bracket::Kind::Class || !hasAttributeTag(first.documentation)) continue;

        const Token& second = tokens[i + 1];
        const bool modified = second.kind != Token::Kind::Punctuator && !second.startsLine;
        const bool accessor = modified && (first.is("get") || first.is("set"));
        if (!accessor && (modified || second.is("("))) continue; // static, or a method

        const Token& name = accessor ? second : first;
        std::string_view field = name.text;
        if (name.kind == Token::Kind::String)
            field = field.substr(1, field.size() - 2);
        else if (name.kind != Token::Kind::Word)
            continue;
        found.push_back({std::string(tokens.brackets[first.bracket].className), std::string(field),
                         std::string(first.documentation), file.locate(name.offset, name.text.size())});
    }
    return found;
}

} // namespace rondo::js
