#include "check/modules.hpp"

#include "syntax/parser.hpp"

namespace rondo::drift {
namespace {

constexpr std::size_t kMostFiles = 1000;

/// What other files can import from this one.
std::set<std::string_view> exportsOf(const ast::File& file) {
    std::set<std::string_view> names;
    const auto add = [&](const auto& declarations) {
        for (const auto& declaration : declarations) names.insert(declaration.name.text);
    };
    add(file.records);
    add(file.enums);
    add(file.functions);
    add(file.constants);
    add(file.components);
    for (const ast::EntityKind& kind : file.entityKinds) names.insert(kind.own.name.text);
    return names;
}

/// Why `file` has the name and does not export it, or nothing if it does not have it.
std::string whyNotExported(const ast::File& file, std::string_view name) {
    const auto among = [&](const auto& declarations) {
        return std::ranges::contains(declarations, name, [](const auto& declaration) { return declaration.name.text; });
    };
    if (among(file.events)) return "an event cannot be imported: declare it in this file too";
    if (among(file.tasks)) return "a task cannot be imported: import a function that spawns it";
    if (among(file.states)) return "a state belongs to the machine of its own file";
    if (among(file.systems) || among(file.prefabs)) return "systems and prefabs are shared by name, with no import";
    for (const ast::Import& import : file.imports)
        if (std::ranges::contains(import.members, name, &ast::Word::text))
            return format("that file only imports it: import it from {} too", import.path.text);
    return {};
}

class Loader {
public:
    Loader(SourceFiles* store, Diagnostics& diagnostics) : store_(store), diagnostics_(diagnostics) {}

    std::vector<Module> run(std::span<const SourceFile* const> listed) {
        for (const SourceFile* file : listed) add(*file);
        for (std::size_t from = 0; from < modules_.size(); from++)
            for (std::size_t import = 0; import < modules_[from].syntax.imports.size(); import++) follow(from, import);
        for (const Edge& edge : edges_) bind(edge);
        return std::move(modules_);
    }

private:
    /// By index, since modules move while more are found.
    struct Edge {
        std::size_t from, import, to;
    };

    std::size_t add(const SourceFile& file) {
        const auto [entry, isNew] = indices_.try_emplace(file.path(), modules_.size());
        if (!isNew) return entry->second;
        Module& module = modules_.emplace_back(Reporter(file, diagnostics_));
        const std::size_t errors = diagnostics_.errorCount();
        if (!module.reporter.flooded()) module.syntax = parse(module.reporter);
        exports_.push_back(diagnostics_.errorCount() == errors ? std::optional(exportsOf(module.syntax))
                                                               : std::nullopt);
        return entry->second;
    }

    void follow(std::size_t from, std::size_t index) {
        const ast::Import& import = modules_[from].syntax.imports[index];
        const Reporter& reporter = modules_[from].reporter;
        if (!import.isRelative() || !exports_[from] || reporter.flooded()) return;
        std::string written = stringValue(import.path.text);
        if (!written.ends_with(".drs")) written += ".drs";
        const Result<std::size_t> to =
            resolvePath(reporter.file().path(), written).and_then([this](const std::string& path) {
                return load(path);
            });
        if (to) return edges_.push_back({from, index, *to});

        const Error& error = to.error();
        const bool inTheFile = error.where.line > 0;
        if (inTheFile) diagnostics_.add(error);
        reporter.error(inTheFile                ? "DS0506"
                       : error.code == "DS0901" ? "DS0901"
                                                : "DS0501",
                       import.path.span, format("cannot import {}: {}", quote(written), error.message),
                       error.hint.empty() ? "the path starts from this file's folder, and '.drs' is added to it"
                                          : error.hint);
    }

    /// Moves no module if it fails.
    Result<std::size_t> load(const std::string& path) {
        if (const auto known = indices_.find(path); known != indices_.end()) return known->second;
        if (!store_) return fail("DS0501", "it is not among the program's files");
        if (modules_.size() >= kMostFiles)
            return fail("DS0901", format("a program can have at most {} files", kMostFiles), {}, "join some of them");
        return store_->read(path).transform([this](const SourceFile* file) { return add(*file); });
    }

    void bind(const Edge& edge) {
        Module &module = modules_[edge.from], &origin = modules_[edge.to];
        const ast::Import& import = module.syntax.imports[edge.import];
        const Reporter& reporter = module.reporter;
        const std::string path = quote(origin.reporter.file().path());
        if (!exports_[edge.to])
            return reporter.error("DS0506", import.path.span, format("{} does not parse", path),
                                  "fix its errors first");
        if (import.alias)
            reporter.warning("DS0900", import.alias.span, "this name is ignored",
                             "what is imported from a file is used by its bare name");
        const std::set<std::string_view>& exports = *exports_[edge.to];
        for (const ast::Word& name : import.members) {
            if (reporter.flooded()) return;
            if (!exports.contains(name.text)) {
                const std::string why = whyNotExported(origin.syntax, name.text);
                reporter.error("DS0502", name.span, format("{} has no {} to import", path, quote(name.text)),
                               why.empty() ? suggestWord(name.text, std::vector(exports.begin(), exports.end())) : why);
            } else if (const Module* first = module.origins.try_emplace(name.text, &origin).first->second;
                       first != &origin) {
                reporter.error(
                    "DS0207", name.span,
                    format("{} is already imported from {}", quote(name.text), quote(first->reporter.file().path())),
                    "rename one of the two");
            }
        }
    }

    SourceFiles* store_;
    Diagnostics& diagnostics_;
    std::vector<Module> modules_;
    std::vector<std::optional<std::set<std::string_view>>> exports_; ///< By module; nothing if it does not parse.
    std::map<std::string_view, std::size_t> indices_;
    std::vector<Edge> edges_;
};

} // namespace

std::vector<Module> loadModules(std::span<const SourceFile* const> listed, SourceFiles* store,
                                Diagnostics& diagnostics) {
    return Loader(store, diagnostics).run(listed);
}

void reportUnusedFileImports(const Module& module) {
    if (module.origins.empty()) return;
    std::set<std::string_view> mentioned;
    bool inImport = false;
    for (const Token& token : tokenize(module.reporter)) {
        inImport = token.text == "import" || (inImport && token.kind != Token::Kind::String);
        if (!inImport && module.origins.contains(token.text)) mentioned.insert(token.text);
    }
    for (const ast::Import& import : module.syntax.imports)
        for (const ast::Word& name : import.members)
            if (import.isRelative() && !mentioned.contains(name.text))
                module.reporter.warning("DS0290", name.span, format("{} is never used", name.text), "remove it");
}

} // namespace rondo::drift
