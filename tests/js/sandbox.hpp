// A runtime with a small host, for the tests of this module.
#pragma once

#include "support/testing.hpp"

#include <rondo/js/runtime.hpp>

namespace rondo::js {

inline std::string_view builtinSource(std::string_view path) {
    if (path == "index.mjs")
        return "export { check } from './inner/check.mjs';\n"
               "export const natives = import.meta.natives;\n"
               "export class Script { #secret = 1; #method() {} }";
    if (path == "inner/check.mjs") return "export function check(ok) { if (!ok) throw new RangeError('not ok'); }";
    return {};
}

class Sandbox final : public Host, public State {
public:
    explicit Sandbox(Limits limits = {})
        : runtime(*this, files, {limits, {builtinSource, {{"rondo", "index.mjs"}, {"playcanvas", "index.mjs"}}}}) {}

    /// Runs `code` as the module main.mjs, then its promise jobs.
    Status load(std::string_view code) {
        files.add("main.mjs", code);
        RONDO_TRY(runtime.importModule("main.mjs"));
        if (runtime.runJobs() != Outcome::Ok) return std::unexpected(runtime.takeError());
        return {};
    }

    /// The value of `code` as a string, or the error.
    std::string eval(std::string_view code) {
        const Result<Value> result = runtime.evaluate(code);
        return result ? std::string(Text(runtime.context(), result->get()).view()) : formatError(result.error());
    }

    /// Makes a binding a global function.
    void bind(const char* name, JSCFunction* function) {
        JSContext* context = runtime.context();
        const Value global(context, JS_GetGlobalObject(context));
        JS_SetPropertyStr(context, global.get(), name, JS_NewCFunction(context, function, name, 1));
    }

    double random() override { return 0.25 * (draws++ % 4); }
    double milliseconds() override { return now; }
    void log(LogLevel level, std::string_view text) override {
        lastLevel = level;
        logged.append(logged.empty() ? "" : "\n").append(text);
    }

    void save(SnapshotWriter& out) const override { runtime.save(out); }
    void restore(SnapshotReader& in) override { runtime.restore(in); }
    void hash(Hasher&) const override {}
    void describe(Visitor&) const override {}

    int draws = 0;
    double now = 0;
    std::string logged;
    LogLevel lastLevel = LogLevel::Info;
    SourceFiles files;
    Runtime runtime;
};

/// What a module logs, or its error.
inline std::string logOf(std::string_view code) {
    Sandbox box;
    const Status status = box.load(code);
    return status ? box.logged : formatError(status.error());
}

/// "code file:line:column" of a module's failure.
inline std::string outcomeOf(std::string_view code) {
    return test::outcome(Sandbox().load(code));
}

} // namespace rondo::js
