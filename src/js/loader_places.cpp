// The half of the loader that works out where in a game's files something went wrong.
#include "parts.hpp"
#include "write_marks.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <charconv>
#include <ranges>

namespace rondo::js {
namespace {

constexpr std::size_t kLongestTrace = 8;
constexpr auto kNowhere = std::string_view::npos;

/// Takes ":123" off the end of `text`.
std::uint32_t takeNumber(std::string_view& text) {
    const std::size_t colon = text.rfind(':');
    std::uint32_t number = 0;
    if (colon == kNowhere) return 0;
    std::from_chars(text.data() + colon + 1, text.data() + text.size(), number);
    text = text.substr(0, colon);
    return number;
}

auto linesOf(std::string_view text) {
    return std::views::split(text, '\n') | std::views::transform([](auto line) { return std::string_view(line); });
}

} // namespace

/// Reads "    at name (file:line:column)", or "    at file:line:column". Both names may hold parentheses.
std::optional<Loader::Frame> Loader::parseFrame(std::string_view line) const {
    constexpr std::string_view kPrefix = "    at ";
    if (!line.starts_with(kPrefix)) return std::nullopt;
    line.remove_prefix(kPrefix.size());
    const bool named = line.ends_with(')');
    Frame frame{};
    frame.column = takeNumber(line);
    frame.line = takeNumber(line);
    for (std::size_t split = named ? line.find(" (") : 0; split != kNowhere; split = line.find(" (", split + 1)) {
        const auto module = modules_.find(line.substr(named ? split + 2 : 0));
        if (module == modules_.end()) continue;
        frame.function = line.substr(0, split);
        frame.module = &module->second;
        return frame;
    }
    return std::nullopt;
}

bool Loader::hasGameFrame(std::string_view stack) const {
    return std::ranges::any_of(linesOf(stack), [this](std::string_view line) { return parseFrame(line).has_value(); });
}

void Loader::place(Error& error, std::string_view stack) const {
    std::string_view previous;
    for (const std::string_view line : linesOf(stack)) {
        const std::optional<Frame> frame = parseFrame(line);
        if (!frame || std::exchange(previous, line) == line) continue; // recursion shows once
        if (error.trace.size() == kLongestTrace) break;
        const SourceLocation where = frame->module->locate(frame->module->rewrite.original(frame->line, frame->column));
        if (error.where.file.empty()) {
            error.where = where;
            explainOldCode(error, *frame->module);
        } else if (!frame->function.empty()) {
            error.trace.push_back(format("{} ({}:{}:{})", frame->function, where.file, where.line, where.column));
        }
    }
}

Cause Loader::findCause(std::string_view stack, std::string_view path) const {
    for (const std::string_view line : linesOf(stack)) {
        const std::optional<Frame> frame = parseFrame(line);
        if (!frame) continue;
        const GameModule& module = *frame->module;
        std::size_t offset = module.rewrite.original(frame->line, frame->column);
        if (!path.empty()) offset = findKey(tokenize(module.file->text()), offset, path);
        Error placed;
        place(placed, stack);
        return {.file = module.locator ? nullptr : module.file,
                .where = module.locate(offset),
                .callers = std::move(placed.trace)};
    }
    return {};
}

/// The errors that QuickJS finds after parsing have no place. This gives the pending one that of the name it quotes.
JSValue Loader::placeSyntaxError(const GameModule& module) {
    if (runtime_.stopped()) return JS_EXCEPTION;
    Value thrown(context_, JS_GetException(context_));
    const auto text = [&](const char* name) { return stringOf(context_, ownData(context_, thrown.get(), name).get()); };
    if (!text("fileName").empty() || !text("file").empty()) return JS_Throw(context_, thrown.release());

    const std::string message = text("message");
    const std::size_t open = message.find('\'') + 1;
    const std::string name = message.substr(open, message.rfind('\'') - open);
    const Tokens tokens = tokenize(module.file->text());
    const auto named =
        std::find_if(tokens.list.rbegin(), tokens.list.rend(), [&](const Token& token) { return token.is(name); });
    const SourceLocation where =
        named == tokens.list.rend() ? module.locate(0) : module.locate(named->offset, name.size());
    return runtime_.parts().failures.throwError({"js.syntax", "SyntaxError: " + message, where});
}

/// The place of `specifier` in an import or, if there is a `name`, of that among what is imported.
SourceLocation Loader::findImport(std::string_view importer, std::string_view specifier, std::string_view name) const {
    const auto module = modules_.find(importer);
    if (module == modules_.end()) return {};
    const SourceFile& file = *module->second.file;
    const Tokens tokens = tokenize(file.text());
    const auto locate = [&](std::size_t i) { return file.locate(tokens[i].offset, tokens[i].text.size()); };

    for (std::size_t i = 0; i < tokens.list.size(); i++) {
        const Token& token = tokens[i];
        if (token.kind != Token::Kind::String || token.text.substr(1, token.text.size() - 2) != specifier) continue;
        const bool afterFrom = tokens[i - 1].is("from");
        if (name.empty() && (afterFrom || tokens[i - 1].is("import") || tokens[i - 2].is("import"))) return locate(i);
        for (std::size_t at = i - 2; afterFrom && at < i && !tokens[at].is("import") && !tokens[at].is("export");
             at--) {
            const bool isDefault = tokens[at - 1].is("import") && tokens[at].kind == Token::Kind::Word;
            if (isDefault ? name == "default" : tokens[at].is(name) && !tokens[at - 1].is("as")) return locate(at);
        }
    }
    return {};
}

std::optional<Error> Loader::explainMissingExport(std::string_view message) const {
    constexpr std::string_view kStart = "Could not find export '", kMiddle = "' in module '";
    const std::size_t middle = message.find(kMiddle);
    if (!message.starts_with(kStart) || middle == kNowhere) return std::nullopt;
    const std::string_view name = message.substr(kStart.size(), middle - kStart.size());
    std::string_view target = message.substr(middle + kMiddle.size()); // cut short if it is long
    if (target.ends_with('\'')) target.remove_suffix(1);

    for (auto edge = imports_.lower_bound({std::string(target)});
         edge != imports_.end() && edge->target.starts_with(target); ++edge) {
        const auto importer = modules_.find(edge->importer);
        if (importer == modules_.end() || findInForce(importer->second.file->path()) != &importer->second) continue;
        SourceLocation where = findImport(edge->importer, edge->specifier, name);
        if (where.file.empty()) continue;
        return Error{.code = "js.import",
                     .message = format("{} has no export named {}", quote(edge->specifier), quote(name)),
                     .where = std::move(where),
                     .hint = suggestExport(edge->target, name)};
    }
    return std::nullopt;
}

/// The module has not run, so this goes by the words in its text.
std::string Loader::suggestExport(std::string_view target, std::string_view name) const {
    const auto module = modules_.find(target);
    const Tokens tokens = tokenize(module != modules_.end() ? module->second.file->text()
                                                            : builtins_.source(target.substr(1, target.find('?') - 1)));
    std::vector<std::string_view> exported;
    for (std::size_t i = 0; i < tokens.list.size(); i++) {
        if (!tokens[i].is("export")) continue;
        if (!tokens[i + 1].is("{")) exported.push_back(tokens[i + 2].text);
        for (std::size_t at = i + 2; tokens[i + 1].is("{") && tokens[at].bracket != 0; at++)
            if (tokens[at].kind == Token::Kind::Word && !tokens[at].is("as") && !tokens[at + 1].is("as"))
                exported.push_back(tokens[at].text);
    }
    const std::optional<std::string_view> nearest = nearestWord(name, exported);
    return nearest && nearest != name ? format("did you mean {}?", quote(*nearest)) : std::string();
}

SourceLocation Loader::findTopLevelAwait(std::string_view path) const {
    const Result<const SourceFile*> file = files_->read(path);
    if (!file) return {};
    const Tokens tokens = tokenize((*file)->text());
    for (const Token& token : tokens.list)
        if (token.is("await") && token.bracket == 0) return (*file)->locate(token.offset, token.text.size());
    return (*file)->locate(0);
}

} // namespace rondo::js
