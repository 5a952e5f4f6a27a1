#include <rondo/sim/script_literals.hpp>

#include <algorithm>

namespace rondo::sim {
namespace {

std::string_view literalAt(std::string_view text, std::size_t at) {
    if (at >= text.size() || (text[at] != '\'' && text[at] != '"')) return {};
    const std::size_t end = text.find_first_of("'\"\\\n", at + 1), next = text.find_first_not_of(' ', end + 1);
    if (end == std::string_view::npos || next == std::string_view::npos || text[end] != text[at]) return {};
    return std::string_view(",)}\r\n").contains(text[next]) ? text.substr(at + 1, end - at - 1) : "";
}

bool isInComment(std::string_view text, std::size_t at) {
    std::string_view line = text.substr(at - std::min<std::size_t>(at, 200), std::min<std::size_t>(at, 200));
    line.remove_prefix(line.rfind('\n') + 1);
    return line.contains("//") || line.contains("/*") || line.find('*') < line.find_first_not_of(" \t*");
}

} // namespace

std::vector<ScriptLiteral> findScriptLiterals(const Game& game, std::string_view lead) {
    std::vector<ScriptLiteral> found;
    for (const SourceFile* file : game.files().held()) {
        if (!file->path().ends_with("js")) continue;
        const std::string_view text = file->text();
        for (std::size_t at = text.find(lead); at != std::string_view::npos; at = text.find(lead, at + 1)) {
            const std::string_view literal = literalAt(text, at + lead.size());
            if (!literal.empty() && !isInComment(text, at))
                found.push_back({literal, file->locate(at + lead.size(), literal.size() + 2)});
        }
    }
    return found;
}

} // namespace rondo::sim
