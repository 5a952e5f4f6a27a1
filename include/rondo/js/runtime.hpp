// A sandboxed, deterministic JavaScript runtime that can be saved and put back as it was.
//
//     js::Runtime runtime(host, files, {.builtins = {embeddedFile, {{"rondo", "index.mjs"}}}});
//     Result<js::Value> exports = runtime.importModule("spin.mjs");
//     ...
//     runtime.beginTick();
//     if (runtime.call(update, instance, {&dt, 1}) != js::Outcome::Ok) return std::unexpected(runtime.takeError());
//
// Bindings are plain QuickJS C functions, and have one rule: WHEN ANYTHING FAILS, RETURN `JS_EXCEPTION`. That goes
// for a QuickJS call, `call` and `charge` alike. A limit never jumps over a C++ frame, so destructors run, and values
// can be freed as usual. It unwinds as an exception that cannot be outlived: from then until `restore`, every call
// and every branch in a script fails, and allocations may.
//
// Outside a binding, a QuickJS call that may run script (a getter, `valueOf`, a constructor) needs a `Scope`.
//
// The heap never moves, and is dropped whole. So to keep a root, hold on to an owned `JSValue` or `JSAtom` as plain
// data, and do not free it at the end. One that was made before the first `save` is valid for good. Keep later ones
// in state that is saved and restored along with the runtime, and overwrite them on a restore without freeing them.
// For the same reason an object's opaque pointer holds a handle or `js_malloc` memory, and owns nothing else.
#pragma once

#include <rondo/core/source.hpp>
#include <rondo/core/state.hpp>
#include <rondo/js/limits.hpp>
#include <rondo/js/value.hpp>

#include <functional>

namespace rondo::js {

enum class Outcome : std::uint8_t {
    Ok,
    Threw, ///< The exception is pending. A binding passes it on by returning `JS_EXCEPTION`; others `takeError`.
    Limit, ///< The runtime has stopped, and runs nothing more until it is restored.
};

enum class LogLevel : std::uint8_t { Debug, Info, Warning, Error };

/// All that scripts can learn of, or do to, the world outside, bindings apart.
class Host {
public:
    /// `Math.random`: in [0, 1).
    virtual double random() = 0;
    /// Game time, for `Date` and `performance.now`.
    virtual double milliseconds() = 0;
    /// One `console` call, formatted, with no line end. `console.log` is `Info`.
    virtual void log(LogLevel level, std::string_view text) = 0;
    /// Only in a traced tick: the game's code has just assigned, called or made something, with this value.
    virtual void marked(JSValueConst /*value*/) {}

protected:
    ~Host() = default;
};

/// Modules that the engine ships. They import one another by relative path, and find `Runtime::natives` at
/// `import.meta.natives`. Errors are placed in the game's code that called them.
struct BuiltinModules {
    struct Name {
        std::string specifier; ///< What a game imports: "rondo", "playcanvas".
        std::string path;      ///< Several specifiers may share one, and then share the module.
    };

    /// A module's text, or an empty view: the function that `rondo_embed` defines.
    std::string_view (*source)(std::string_view path) = nullptr;
    /// A game can import no others.
    std::vector<Name> names;
    /// Whether a game may import this name even if its module has no such export. It then gets the result of
    /// `natives.standIn(name)`. The same goes for `all.name`, written after `import * as all`.
    bool (*mayStandIn)(std::string_view name) = nullptr;
};

struct RuntimeOptions {
    Limits limits;
    BuiltinModules builtins;
    /// Whether the game's files tell the host of their classes, as src/js/rewrite.hpp describes, so that it can reload.
    bool announcesClasses = false;
};

/// The place in a game's files of a byte of an expression's text, with its line ends as `\n`.
using Locator = std::function<SourceLocation(std::size_t offset)>;

/// Compiled code that lies outside the heap, and so outlasts a restore. It is for the runtime that made it.
struct Expression {
    std::string name;
    std::vector<std::uint8_t> bytecode;
};

class Runtime {
public:
    /// `host` must outlive the runtime, and `files` its use.
    Runtime(Host& host, SourceFiles& files, RuntimeOptions options = {});
    Runtime(const Runtime&) = delete;
    Runtime& operator=(const Runtime&) = delete;
    ~Runtime();

    /// How a binding finds its way back: `Runtime::of(context).host<Scripts>()`.
    [[nodiscard]] static Runtime& of(JSContext* context) {
        return *static_cast<Runtime*>(JS_GetContextOpaque(context));
    }
    template <class Derived = Host>
    [[nodiscard]] Derived& host() const {
        return static_cast<Derived&>(host_);
    }
    [[nodiscard]] JSContext* context() const { return context_; }
    /// An object for the host to fill with bindings. Only built-in modules can reach it.
    [[nodiscard]] JSValueConst natives() const;

    // Running

    /// Marks a stretch of C++ that runs script. The stack limit counts from the outermost one. `call` opens its own,
    /// so one around a loop of calls only makes them a little cheaper.
    class Scope {
    public:
        explicit Scope(Runtime& runtime) : runtime_(runtime) {
            if (runtime_.depth_++ == 0) runtime_.enter();
        }
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope() {
            if (--runtime_.depth_ == 0) runtime_.leave();
        }

    private:
        Runtime& runtime_;
    };

    /// Calls a function, from outside or from a binding. Nothing passed is consumed.
    [[nodiscard]] Outcome call(JSValueConst function, JSValueConst self, std::span<const JSValue> arguments = {},
                               Value* result = nullptr) {
        if (stopped_) [[unlikely]]
            return Outcome::Limit;
        const Scope scope(*this);
        auto* values = const_cast<JSValue*>(arguments.data()); // QuickJS copies them
        return settle(JS_Call(context_, function, self, static_cast<int>(arguments.size()), values), result);
    }
    /// `new constructor(...arguments)`.
    [[nodiscard]] Outcome construct(JSValueConst constructor, std::span<const JSValue> arguments, Value* result);
    /// The outcome of a QuickJS call made by hand. Moves `returned` to `result`, or frees it.
    [[nodiscard]] Outcome settle(JSValue returned, Value* result = nullptr) {
        Value owned(context_, returned);
        if (stopped_) [[unlikely]]
            return Outcome::Limit;
        if (owned.isException()) return Outcome::Threw;
        if (result) *result = std::move(owned);
        return Outcome::Ok;
    }
    /// Runs promise jobs until none is left. A rejection that nothing has handled by then counts as a throw; any
    /// others wait for the next call. Not for use inside a binding.
    [[nodiscard]] Outcome runJobs();

    /// Why the last outcome was not `Ok`, placed at the innermost line of the game's own code. It clears a pending
    /// exception, but not a limit. `rule`, `entity` and `tick` are left to the caller.
    ///
    /// Codes: js.exception, js.unhandled-rejection, js.syntax, js.import, js.top-level-await, js.work-limit,
    /// js.heap-limit, js.stack-limit, a `file.` code for an import that cannot be read, and those given to `stop`.
    [[nodiscard]] Error takeError();
    /// The innermost line of the game's own code that is running, for a binding's warning. Slow.
    [[nodiscard]] SourceLocation currentLocation();

    // Loading

    /// Loads and runs a module and its imports, once, then gives its namespace object. `specifier` is the name of a
    /// built-in module or a path in the game. Top-level `await` may wait for promise jobs, but not for a later tick.
    [[nodiscard]] Result<Value> importModule(std::string_view specifier);
    /// For a binding: runs a built-in module now, unless it has run, at no charge. `path` is as `source` takes it.
    [[nodiscard]] bool runBuiltin(std::string_view path);
    /// Runs a file of the game as a classic script, and gives the value of its last statement.
    [[nodiscard]] Result<Value> runScript(std::string_view path);
    /// Likewise for the engine's own text, in strict mode.
    [[nodiscard]] Result<Value> evaluate(std::string_view code);
    /// Compiles one expression of the game's, in sloppy mode. A `;` or a comment may follow it.
    [[nodiscard]] Result<Expression> compileExpression(std::string_view text, Locator locate);
    /// Brings an expression into the heap, with none of the compiler's litter. `JS_EvalFunction` evaluates the result.
    [[nodiscard]] Result<Value> instantiate(const Expression& expression);
    /// Reads the game's files from `files` until the next call, whatever is restored. What has loaded stays.
    void useSources(SourceFiles& files);
    /// For a reload: gives the paths of the loaded files whose text has changed, then of those that import them. Each
    /// runs afresh when it is next asked for. A `#private` name keeps its key as long as its file and class keep their
    /// names. A restore undoes this.
    std::vector<std::string> dropChangedModules();

    // Limits

    /// Starts the work meter again from zero.
    void beginTick();
    /// Likewise, with a new `Limits::work` from now on.
    void beginTick(std::uint64_t work);
    [[nodiscard]] std::uint64_t workDone() const;
    /// Counts work that a binding does in C++; a unit is worth some 20 ns. False if the runtime has stopped.
    [[nodiscard]] bool charge(std::uint64_t work);
    /// Stops the runtime for a limit of the host's own, which is given the running script's place and trace.
    /// The first limit wins. Returns `JS_EXCEPTION`.
    JSValue stop(Error limit);
    [[nodiscard]] bool stopped() const { return stopped_; }

    /// The bytes that count against `Limits::heapBytes`.
    [[nodiscard]] std::size_t heapBytes() const;
    void collectGarbage();

    // State. No script may be running, and a runtime that has stopped cannot be saved.

    void save(SnapshotWriter& out) const;
    void restore(SnapshotReader& in);

    /// The insides, for this module's own files.
    struct Parts;
    [[nodiscard]] Parts& parts() const { return *parts_; }

private:
    friend class Meter;

    void enter();
    void leave();

    Host& host_;
    JSContext* context_ = nullptr;
    std::uint32_t depth_ = 0;
    bool stopped_ = false;
    std::unique_ptr<Parts> parts_;
};

} // namespace rondo::js
