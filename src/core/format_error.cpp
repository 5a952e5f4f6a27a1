#include <rondo/core/source.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>

namespace rondo {
namespace {

/// Keeps a script's message or a file's text from driving the terminal.
std::string printable(std::string_view text) {
    std::string result(text);
    std::ranges::replace_if(
        result, [](unsigned char c) { return (c < ' ' && c != '\n' && c != '\t') || c == 0x7f; }, '?');
    return result;
}

std::string place(const SourceLocation& where, const SourceFiles* files) {
    if (where.file.empty()) return "rondo";
    std::string path = files ? files->displayPath(where.file) : where.file;
    if (where.line == 0) return path;
    return format("{}:{}:{}", path, where.line, std::max(where.column, 1U));
}

/// A caller is "name (file:line:column)", with a path that is relative to the game.
std::string withDisplayPath(std::string_view caller, const SourceFiles* files) {
    const std::size_t gap = caller.find(" (");
    if (!files || gap == std::string_view::npos) return std::string(caller);
    return format("{} ({}", caller.substr(0, gap), files->displayPath(caller.substr(gap + 2)));
}

/// The source line with carets under it. Of a long line, only the part around them.
std::string excerpt(std::string_view line, const SourceLocation& where) {
    constexpr std::uint32_t kBefore = 80, kWidth = 120;
    const std::uint32_t caret = std::max(where.column, 1U);
    const std::uint32_t first = caret > kWidth ? caret - kBefore : 1;
    std::string shown = first > 1 ? "..." : "";
    std::string marks(shown.size(), ' ');
    std::uint32_t column = 1;
    for (; !line.empty() && column <= first + kWidth; column++) {
        const std::string_view character = line.substr(0, std::max<std::size_t>(utf8SequenceLength(line), 1));
        line.remove_prefix(character.size());
        if (column < first) continue;
        shown += character;
        if (column < caret) marks += character == "\t" ? '\t' : ' ';
    }
    marks.append(std::clamp(where.length, 1U, column > caret ? column - caret : 1U), '^');
    return format("{:5} | {}{}\n      | {}\n", where.line, shown, line.empty() ? "" : "...", marks);
}

std::string circumstances(const Error& error) {
    std::string text;
    if (!error.rule.empty()) text += " in " + error.rule;
    if (!error.entity.empty()) text += " on entity " + quote(error.entity);
    if (error.tick) text += format(" at tick {}", *error.tick);
    return text.empty() ? text : " " + text + "\n";
}

} // namespace

std::string formatError(const Error& error, const SourceFiles* files) {
    std::string text = format("{}: {}: {} [{}]\n", place(error.where, files),
                              error.severity == Severity::Warning ? "warning" : "error", error.message, error.code);
    // With nothing to underline, the place is in an older version of the file.
    const SourceFile* file = files && error.where.length > 0 ? files->find(error.where.file) : nullptr;
    if (file && !file->line(error.where.line).empty()) text += excerpt(file->line(error.where.line), error.where);
    text += circumstances(error);
    for (const std::string& caller : error.trace) text += format("  called from {}\n", withDisplayPath(caller, files));
    if (!error.hint.empty()) text += format("  hint: {}\n", error.hint);
    return printable(text);
}

} // namespace rondo
