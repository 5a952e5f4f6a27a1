// The globals that lead to the host: `console`, `performance` and `Math.random`.
#include "parts.hpp"

#include <charconv>
#include <cmath>

namespace rondo::js {
namespace {

constexpr std::uint64_t kWorkPerLine = 200;

/// Shared memory, and then what only one of the desktop's and the web's versions of QuickJS has.
constexpr const char* kRemoveBuiltIns = R"(
    for (const [owner, names] of [
        [globalThis, 'SharedArrayBuffer Atomics Float16Array Iterator'],
        [Object.getPrototypeOf(Object.getPrototypeOf([].values())),
            'constructor drop every filter find flatMap forEach map reduce some take toArray'],
        [Set.prototype, 'difference intersection isDisjointFrom isSubsetOf isSupersetOf symmetricDifference union'],
        [Map.prototype, 'getOrInsert getOrInsertComputed'], [WeakMap.prototype, 'getOrInsert getOrInsertComputed'],
        [ArrayBuffer.prototype, 'detached maxByteLength resizable resize transfer transferToFixedLength'],
        [DataView.prototype, 'getFloat16 setFloat16'], [Math, 'f16round sumPrecise'], [Error, 'isError'],
        [Promise, 'try'], [RegExp, 'escape'], [RegExp.prototype, 'unicodeSets'],
        [Object, '__getClass'], [String.prototype, '__quote'],
    ]) {
        for (const name of names.split(' ')) delete owner[name];
    }
    delete Object.getPrototypeOf(Object.getPrototypeOf([].values()))[Symbol.toStringTag];
    globalThis)";

/// Joins a `console` call's arguments, and fills in the `%` fields of the first, as Node does.
class LogLine {
public:
    LogLine(JSContext* context, std::span<const JSValue> arguments)
        : context_(context), reflection_(Runtime::of(context).parts().reflection), rest_(arguments) {}

    /// Nothing if a conversion threw.
    std::optional<std::string> build() {
        bool first = true;
        if (rest_.size() > 1 && JS_IsString(rest_[0])) {
            first = false;
            fillIn(stringOf(context_, next()));
        }
        for (; !rest_.empty() && !failed_; first = false) {
            const JSValueConst value = next();
            if (!first) text_ += ' ';
            append(JS_IsString(value) ? stringOf(context_, value) : inspect(reflection_, value));
        }
        return failed_ ? std::nullopt : std::optional(std::move(text_));
    }

private:
    JSValueConst next() { return std::exchange(rest_, rest_.subspan(1)).front(); }

    void append(std::string_view text) {
        text_ += text;
        if (!Runtime::of(context_).charge(text.size())) failed_ = true;
    }

    void fillIn(std::string_view pattern) {
        while (!failed_) {
            const std::size_t percent = pattern.find('%');
            if (percent == std::string_view::npos || percent + 1 == pattern.size()) return append(pattern);
            append(pattern.substr(0, percent));
            const char field = pattern[percent + 1];
            if (!rest_.empty() && std::string_view("sdifjoOc").contains(field))
                append(convert(field, next()));
            else
                append(pattern.substr(percent, field == '%' ? 1 : 2));
            pattern.remove_prefix(percent + 2);
        }
    }

    std::string convert(char field, JSValueConst value) {
        switch (field) {
        case 's': return JS_IsString(value) || hasOwnWords(value) ? textOf(value) : inspect(reflection_, value);
        case 'd':
        case 'i':
        case 'f': return numberText(field, value);
        case 'j': return textOf(Value(context_, JS_JSONStringify(context_, value, JS_UNDEFINED, JS_UNDEFINED)).get());
        case 'c': return {}; // a browser's styling
        default: return inspect(reflection_, value);
        }
    }

    /// Whether an object has a `toString` that a script wrote, and so has a prototype that is not a built-in one's.
    [[nodiscard]] bool hasOwnWords(JSValueConst value) const {
        if (reflection_.kindOf(value) != Kind::Object) return false;
        const Value plain(context_, JS_NewObject(context_));
        const Value method = reflection_.inheritedData(value, "toString");
        return JS_IsObject(method.get()) &&
               !JS_StrictEq(context_, method.get(), reflection_.inheritedData(plain.get(), "toString").get());
    }

    std::string textOf(JSValueConst value) {
        if (JS_IsException(value)) {
            failed_ = true;
            return {};
        }
        const Text text(context_, value);
        if (!text) failed_ = true;
        return std::string(text.view());
    }

    std::string numberText(char field, JSValueConst value) {
        if (JS_IsBigInt(context_, value)) return inspect(reflection_, value);
        double number = NAN;
        if (field != 'd' && JS_IsString(value))
            number = leadingNumber(stringOf(context_, value));
        else if (!JS_IsSymbol(value) && JS_ToFloat64(context_, &number, value) < 0)
            failed_ = true;
        return inspect(reflection_, JS_NewFloat64(context_, field == 'i' ? std::trunc(number) : number));
    }

    static double leadingNumber(std::string_view text) {
        text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\n+")));
        double number = NAN;
        std::from_chars(text.data(), text.data() + text.size(), number);
        return number;
    }

    JSContext* context_;
    const Reflection& reflection_;
    std::span<const JSValue> rest_;
    std::string text_;
    bool failed_ = false;
};

JSValue logLine(JSContext* context, LogLevel level, std::span<const JSValue> arguments, std::string_view prefix = {}) {
    Runtime& runtime = Runtime::of(context);
    std::optional<std::string> line = LogLine(context, arguments).build();
    if (!line || !runtime.charge(kWorkPerLine)) return JS_EXCEPTION;
    runtime.host().log(level, line->insert(0, prefix));
    return JS_UNDEFINED;
}

JSValue consoleLog(JSContext* context, JSValueConst, int count, JSValueConst* arguments, int level) {
    return logLine(context, static_cast<LogLevel>(level), std::span(arguments, count));
}

JSValue consoleAssert(JSContext* context, JSValueConst, int count, JSValueConst* arguments) {
    if (count > 0 && JS_ToBool(context, arguments[0])) return JS_UNDEFINED;
    if (count < 2) return logLine(context, LogLevel::Error, {}, "Assertion failed");
    return logLine(context, LogLevel::Error, std::span(arguments + 1, count - 1), "Assertion failed: ");
}

JSValue doNothing(JSContext*, JSValueConst, int, JSValueConst*) {
    return JS_UNDEFINED;
}

JSValue mathRandom(JSContext* context, JSValueConst, int, JSValueConst*) {
    return JS_NewFloat64(context, Runtime::of(context).host().random());
}

JSValue performanceNow(JSContext* context, JSValueConst, int, JSValueConst*) {
    return JS_NewFloat64(context, Runtime::of(context).host().milliseconds());
}

void define(JSContext* context, const Value& object, const char* name, JSValue value) {
    JS_DefinePropertyValueStr(context, object.get(), name, value, JS_PROP_WRITABLE | JS_PROP_CONFIGURABLE);
}

void defineFunction(JSContext* context, const Value& object, const char* name, JSCFunction* function) {
    define(context, object, name, JS_NewCFunction(context, function, name, 0));
}

Value makeConsole(JSContext* context) {
    using enum LogLevel;
    constexpr std::pair<const char*, LogLevel> kMethods[] = {{"debug", Debug},  {"trace", Debug}, {"log", Info},
                                                             {"info", Info},    {"dir", Info},    {"table", Info},
                                                             {"warn", Warning}, {"error", Error}};
    Value console(context, JS_NewObject(context));
    for (const auto& [name, level] : kMethods)
        define(context, console, name,
               JS_NewCFunctionMagic(context, consoleLog, name, 0, JS_CFUNC_generic_magic, static_cast<int>(level)));
    defineFunction(context, console, "assert", consoleAssert);
    // Scripts written for a browser call these. A tick takes no game time, and the log has no groups.
    for (const char* name : {"time", "timeEnd", "group", "groupCollapsed", "groupEnd", "clear"})
        defineFunction(context, console, name, doNothing);
    return console;
}

} // namespace

void installGlobals(JSContext* context) {
    const Value global = evaluateTrusted(context, kRemoveBuiltIns);
    define(context, global, "console", makeConsole(context).release());
    defineFunction(context, evaluateTrusted(context, "Math"), "random", mathRandom);
    Value performance(context, JS_NewObject(context));
    defineFunction(context, performance, "now", performanceNow);
    define(context, global, "performance", performance.release());
}

} // namespace rondo::js
