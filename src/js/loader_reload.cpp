// Which version of each of the game's files is in force.
#include "parts.hpp"
#include "tokenizer.hpp"

#include <rondo/core/hash.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>

namespace rondo::js {
namespace {

/// The game's files that `file` imports or exports from, leaving out `import()`.
std::vector<std::string> staticImports(const SourceFile& file) {
    const Tokens tokens = tokenize(file.text());
    std::vector<std::string> paths;
    for (std::size_t i = 0; i < tokens.list.size(); i++) {
        const Token& token = tokens[i];
        if (token.kind != Token::Kind::String || token.bracket != 0 || !tokens[i - 1].isOneOf({"from", "import"}))
            continue;
        if (Result<std::string> path = resolvePath(file.path(), token.text.substr(1, token.text.size() - 2)))
            paths.push_back(std::move(*path));
    }
    return paths;
}

} // namespace

const Loader::GameModule* Loader::findInForce(std::string_view path) const {
    const auto found = std::ranges::find(inForce_, path, &GameModule::path);
    return found == inForce_.end() ? nullptr : *found;
}

Result<std::string> Loader::readGameFile(std::string_view path, bool classic) {
    if (const GameModule* known = findInForce(path)) return known->name;
    Result<const SourceFile*> read = files_->read(path);
    RONDO_TRY(read);
    const SourceFile& file = **read;
    if (const GameModule* known = findInForce(file.path())) return known->name;

    // A name stands for one text for good, whichever past the game goes back to.
    const auto runs = std::ranges::count(dropped_, file.path(), &GameModule::path);
    std::string name = file.path();
    auto module = modules_.find(name);
    if (runs > 0 || (module != modules_.end() && module->second.file->text() != file.text())) {
        name += format("//{}-{:x}", runs, hashText(file.text()));
        module = modules_.find(name);
    }
    if (module == modules_.end()) {
        using enum Rewrite::Form;
        const Rewrite::Form form = !announces_ ? Silent : classic && runs > 0 ? ScriptRunAgain : Announced;
        const SourceFile& kept = texts_.emplace_back(file);
        module = modules_.emplace(name, GameModule{name, &kept, Rewrite(kept, form)}).first;
    }
    inForce_.push_back(&module->second);
    return name;
}

std::vector<std::string> Loader::dropChangedModules() {
    std::vector<std::string> dropped;
    for (const GameModule* module : inForce_) {
        const Result<const SourceFile*> now = files_->read(module->path());
        if (!now || (*now)->text() != module->file->text()) dropped.push_back(module->path());
    }
    if (dropped.empty()) return dropped;

    std::multimap<std::string, std::string> importers;
    for (const GameModule* module : inForce_)
        for (std::string& path : staticImports(*module->file)) importers.emplace(std::move(path), module->path());
    for (std::size_t i = 0; i < dropped.size(); i++)
        for (auto [edge, end] = importers.equal_range(dropped[i]); edge != end; ++edge)
            if (!std::ranges::contains(dropped, edge->second)) dropped.push_back(edge->second);

    for (const std::string& path : dropped) {
        dropped_.push_back(findInForce(path));
        std::erase(inForce_, dropped_.back());
    }
    return dropped;
}

/// The file no longer says what the code that failed does, so the error carries the line itself.
void Loader::explainOldCode(Error& error, const GameModule& module) const {
    const GameModule* current = findInForce(module.path());
    if (module.locator || current == &module) return;
    std::string_view line = module.file->line(error.where.line);
    std::string note = "this code is from before the file was reloaded";
    if (!current || current->file->line(error.where.line) != line) {
        constexpr std::size_t kLongestQuote = 200;
        error.where.length = 0;
        line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
        if (line.size() <= kLongestQuote) note += format(", when the line was: {}", line);
    }
    error.hint = error.hint.empty() ? note : format("{}; {}", error.hint, note);
}

void Loader::save(SnapshotWriter& out) const {
    out.list(dropped_);
    out.list(inForce_);
}

void Loader::restore(SnapshotReader& in) {
    in.list(dropped_);
    in.list(inForce_);
}

} // namespace rondo::js
