// Finds, rewrites and compiles modules, and turns the places that QuickJS reports back into the game's.
//
// QuickJS knows a game's file by its path, with "//" and a version after a reload, and a built-in module by "/" and its
// path. No path in a game has either form. An expression is "//N", and the engine's other code is "/".
#pragma once

#include "rewrite.hpp"

#include <rondo/core/tracing.hpp>
#include <rondo/js/runtime.hpp>

#include <deque>
#include <map>
#include <set>

namespace rondo::js {

class Loader {
public:
    static constexpr const char* kEngineName = "/";

    Loader(Runtime& runtime, JSContext* context, SourceFiles& files, RuntimeOptions options);

    [[nodiscard]] JSValueConst natives() const { return natives_; }
    void useSources(SourceFiles& files) { files_ = &files; }
    [[nodiscard]] std::vector<std::string> dropChangedModules();

    /// Starts an import for the host, and gives a promise of the namespace.
    [[nodiscard]] JSValue import(std::string_view specifier);
    [[nodiscard]] JSValue runScript(std::string_view path);
    /// Gives the name under which it can be compiled.
    [[nodiscard]] Result<std::string> addExpression(std::string_view text, Locator locate);
    [[nodiscard]] JSValue compileScript(const std::string& name);
    [[nodiscard]] JSValue instantiate(const Expression& expression);

    /// Fills in `where`, unless it is known, and `trace`, from the game's frames in the text of an `Error.stack`.
    void place(Error& error, std::string_view stack) const;
    /// See `findRunningCode`.
    [[nodiscard]] Cause findCause(std::string_view stack, std::string_view path) const;
    [[nodiscard]] bool hasGameFrame(std::string_view stack) const;
    [[nodiscard]] bool isGameModule(std::string_view name) const { return modules_.contains(name); }
    /// QuickJS gives no place for a missing export. If `message` is about one, this finds the import.
    [[nodiscard]] std::optional<Error> explainMissingExport(std::string_view message) const;
    /// The first `await` at the top level of a game's file, or else the file.
    [[nodiscard]] SourceLocation findTopLevelAwait(std::string_view path) const;

    void save(SnapshotWriter& out) const;
    void restore(SnapshotReader& in);

private:
    struct GameModule {
        std::string name;
        const SourceFile* file;
        Rewrite rewrite;
        Locator locator; ///< For an expression, whose `file` is its text in parentheses.

        [[nodiscard]] const std::string& path() const { return file->path(); }
        [[nodiscard]] SourceLocation locate(std::size_t offset, std::size_t size = 1) const {
            return locator ? locator(offset > 0 ? offset - 1 : 0) : file->locate(offset, size);
        }
    };
    struct Import {
        std::string target, importer, specifier;
        auto operator<=>(const Import&) const = default;
    };
    struct Frame {
        std::string_view function;
        const GameModule* module;
        std::uint32_t line, column;
    };

    [[nodiscard]] Result<std::string> resolve(std::string_view importer, std::string_view specifier);
    [[nodiscard]] Result<std::string> resolveBuiltin(std::string_view importer, std::string_view specifier) const;
    [[nodiscard]] std::string standInsFor(std::string_view importer, std::string_view specifier) const;
    [[nodiscard]] static std::string withStandIns(std::string_view path, std::string_view names);
    [[nodiscard]] Result<std::string> readGameFile(std::string_view path, bool classic = false);
    [[nodiscard]] const GameModule* findInForce(std::string_view path) const;
    char* normalize(const char* importer, const char* specifier);
    JSModuleDef* load(const char* name);
    [[nodiscard]] JSValue compileBuiltin(const char* name);
    [[nodiscard]] JSValue compileGameFile(const std::string& name, int flags);
    [[nodiscard]] bool definePrivateKeys(const Rewrite& rewrite);

    void explainOldCode(Error& error, const GameModule& module) const;
    JSValue placeSyntaxError(const GameModule& module);
    [[nodiscard]] std::optional<Frame> parseFrame(std::string_view line) const;
    [[nodiscard]] SourceLocation findImport(std::string_view importer, std::string_view specifier,
                                            std::string_view name = {}) const;
    [[nodiscard]] std::string suggestExport(std::string_view target, std::string_view name) const;

    Runtime& runtime_;
    JSContext* context_;
    BuiltinModules builtins_;
    bool announces_;
    JSValue natives_;
    SourceFiles* files_;

    // These two are the state; the rest just grows.
    std::vector<const GameModule*> inForce_; ///< What each path that has been loaded stands for.
    std::vector<const GameModule*> dropped_; ///< What reloads have taken out of force.

    std::map<std::string, GameModule, std::less<>> modules_;
    std::deque<SourceFile> texts_; ///< Copies, since old code may outlive the files that it came from.
    std::set<Import> imports_;
};

} // namespace rondo::js
