// A game file that imports names which a built-in module lacks is given a module of its own, "/path?name,name", that
// adds them. So a name costs nothing until it is asked for, and an import that is never used does no harm.
#include "parts.hpp"
#include "tokenizer.hpp"

#include <rondo/core/text.hpp>

#include <ranges>

namespace rondo::js {

/// "?name,name", or nothing.
std::string Loader::standInsFor(std::string_view importer, std::string_view specifier) const {
    constexpr std::size_t kMostNames = 1000;
    const auto module = modules_.find(importer);
    if (!builtins_.mayStandIn || module == modules_.end()) return {};
    const Tokens tokens = tokenize(module->second.file->text());
    std::set<std::string_view> names, namespaces;
    const auto consider = [&](const Token& token) {
        if (names.size() < kMostNames && builtins_.mayStandIn(token.text)) names.insert(token.text);
    };

    for (std::size_t i = 0; i < tokens.list.size(); i++) {
        const std::string_view text = tokens[i].text;
        if (tokens[i].kind != Token::Kind::String || !tokens[i - 1].is("from")) continue;
        if (text.substr(1, text.size() - 2) != specifier) continue;
        if (tokens[i - 4].is("*")) namespaces.insert(tokens[i - 2].text);
        for (std::size_t at = i - 3; tokens[i - 2].is("}") && at < i && !tokens[at].is("{"); at--)
            if (tokens[at].kind == Token::Kind::Word && !tokens[at - 1].is("as")) consider(tokens[at]);
    }
    for (std::size_t i = 0; i < tokens.list.size() && !namespaces.empty(); i++) {
        if (tokens[i].kind != Token::Kind::Word || !namespaces.contains(tokens[i].text)) continue;
        if (tokens[i + 2].kind == Token::Kind::Property) consider(tokens[i + 2]);
        if (!tokens[i - 1].is("=") || !tokens[i - 2].is("}") || tokens[i + 2].kind == Token::Kind::Property) continue;
        // const { Name } = all;
        for (std::size_t at = i - 3; at < i && !tokens[at].is("{") && !tokens[at].is("}"); at--)
            if (tokens[at].kind == Token::Kind::Word) consider(tokens[at]);
    }

    std::string list;
    for (const std::string_view name : names) list.append(list.empty() ? "?" : ",").append(name);
    return list;
}

std::string Loader::withStandIns(std::string_view path, std::string_view names) {
    std::string text = format("import * as $ from './{0}'; export * from './{0}';", path.substr(path.rfind('/') + 1));
    for (const auto name : std::views::split(names, ','))
        text += format("export const {0} = $.{0} ?? import.meta.natives.standIn('{0}');", std::string_view(name));
    return text;
}

} // namespace rondo::js
