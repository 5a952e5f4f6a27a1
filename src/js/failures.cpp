#include "parts.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>

namespace rondo::js {
namespace {

constexpr int kHidden = JS_PROP_WRITABLE | JS_PROP_CONFIGURABLE;
constexpr std::size_t kLongestMessage = 2000;
constexpr std::uint64_t kWorkPerTrace = 50;

std::string shortened(std::string text) {
    if (text.size() <= kLongestMessage) return text;
    std::size_t end = kLongestMessage;
    while ((text[end] & 0xc0) == 0x80 && end > 0) end--;
    return text.substr(0, end) + "...";
}

} // namespace

Failures::Failures(Runtime& runtime, JSContext* context)
    : runtime_(runtime), context_(context), lastThrow_(JS_NewObjectProto(context, JS_NULL)) {
    JS_SetHostPromiseRejectionTracker(
        JS_GetRuntime(context),
        [](JSContext*, JSValueConst promise, JSValueConst reason, JS_BOOL handled, void* failures) {
            static_cast<Failures*>(failures)->track(promise, reason, handled);
        },
        this);

    const auto marker = [](JSContext* caller, JSValueConst, int, JSValueConst*) {
        Runtime::Parts& parts = Runtime::of(caller).parts();
        Value stack = parts.meter.captureStack();
        if (!parts.meter.charge(kWorkPerTrace + parts.reflection.lengthOf(stack.get()) / 4)) return JS_EXCEPTION;
        parts.failures.noteThrow(JS_UNDEFINED, std::move(stack));
        return JS_DupValue(caller, parts.failures.lastThrow_);
    };
    const Value global(context, JS_GetGlobalObject(context));
    JS_DefinePropertyValueStr(context, global.get(), kThrowMarker, JS_NewCFunction(context, marker, "throw", 0), 0);
}

void Failures::noteThrow(JSValueConst thrown, Value stack) {
    JS_DefinePropertyValueStr(context_, lastThrow_, "value", JS_DupValue(context_, thrown), JS_PROP_C_W_E);
    JS_DefinePropertyValueStr(context_, lastThrow_, "stack", stack.release(), JS_PROP_C_W_E);
}

/// An error object's own trace if it shows the game's code, else that of the throw, else undefined.
Value Failures::stackOf(JSValueConst thrown) const {
    Value own = JS_IsError(context_, thrown) ? ownData(context_, thrown, "stack") : Value();
    const bool noted = JS_SameValue(context_, ownData(context_, lastThrow_, "value").get(), thrown);
    if (!noted || runtime_.parts().loader.hasGameFrame(stringOf(context_, own.get()))) return own;
    return ownData(context_, lastThrow_, "stack");
}

// Rejections

void Failures::track(JSValueConst promise, JSValueConst reason, bool handled) {
    if (runtime_.stopped()) return;
    if (handled) return markHandled(promise, reason);
    Meter& meter = runtime_.parts().meter;
    Value stack = stackOf(reason);
    if (!JS_IsString(stack.get())) {
        stack = meter.captureStack();
        meter.chargeQuietly(kWorkPerTrace + runtime_.parts().reflection.lengthOf(stack.get()) / 4);
        // The promises that this one rejects in turn are to be blamed on the same line.
        noteThrow(reason, {context_, JS_DupValue(context_, stack.get())});
    }
    rejections_.push_back({JS_DupValue(context_, promise), JS_DupValue(context_, reason), stack.release()});
}

void Failures::markHandled(JSValueConst promise, JSValueConst reason) {
    Meter& meter = runtime_.parts().meter;
    const auto found = std::find_if(rejections_.rbegin(), rejections_.rend(), [&](const Rejection& entry) {
        return JS_VALUE_GET_PTR(entry.promise) == JS_VALUE_GET_PTR(promise);
    });
    meter.chargeQuietly((found - rejections_.rbegin()) / 8);
    if (found == rejections_.rend()) return;
    release(*found);
    rejections_.erase(std::next(found).base());

    // A module that throws rejects a promise that only QuickJS can see. When `import()` takes up the failure, which
    // it does with no function running, that one is dealt with too.
    const bool repeated = !rejections_.empty() && JS_SameValue(context_, rejections_.back().reason, reason);
    if (repeated && stringOf(context_, meter.captureStack().get()).empty()) forgetRejections(reason);
}

void Failures::release(const Rejection& rejection) {
    for (const JSValue value : {rejection.promise, rejection.reason, rejection.stack}) JS_FreeValue(context_, value);
}

bool Failures::throwUnhandledRejection() {
    if (rejections_.empty()) return false;
    const Rejection oldest = rejections_.front();
    rejections_.erase(rejections_.begin());
    noteThrow(oldest.reason, {context_, oldest.stack});
    JS_FreeValue(context_, oldest.promise);
    JS_Throw(context_, oldest.reason);
    return rejected_ = true;
}

void Failures::forgetRejections(JSValueConst reason) {
    std::erase_if(rejections_, [&](const Rejection& rejection) {
        if (!JS_SameValue(context_, rejection.reason, reason)) return false;
        release(rejection);
        return true;
    });
}

// Errors

/// The details ride on the error object, so that they rewind with it.
JSValue Failures::throwError(const Error& error) {
    const Value thrown(context_, JS_NewError(context_));
    if (thrown.isException()) return JS_EXCEPTION;
    const auto set = [&](const char* name, JSValue value) {
        JS_DefinePropertyValueStr(context_, thrown.get(), name, value, kHidden);
    };
    set("message", newString(context_, error.message));
    set("rondoCode", newString(context_, error.code));
    set("hint", newString(context_, error.hint));
    set("file", newString(context_, error.where.file));
    set("line", JS_NewUint32(context_, error.where.line));
    set("column", JS_NewUint32(context_, error.where.column));
    set("length", JS_NewUint32(context_, error.where.length));
    set("stack", runtime_.parts().meter.captureStack().release());
    return JS_Throw(context_, JS_DupValue(context_, thrown.get()));
}

std::optional<Error> Failures::unpack(JSValueConst thrown) const {
    const auto text = [&](const char* name) { return stringOf(context_, ownData(context_, thrown, name).get()); };
    const auto number = [&](const char* name) -> std::uint32_t {
        const Value value = ownData(context_, thrown, name);
        return JS_VALUE_GET_TAG(value.get()) == JS_TAG_INT ? JS_VALUE_GET_INT(value.get()) : 0;
    };
    if (std::string code = text("rondoCode"); !code.empty())
        return Error{std::move(code),
                     text("message"),
                     {text("file"), number("line"), number("column"), number("length")},
                     text("hint")};

    const Runtime::Parts& parts = runtime_.parts();
    if (parts.reflection.className(thrown) != "SyntaxError") return std::nullopt;
    if (parts.loader.isGameModule(text("fileName"))) return Error{"js.syntax", "SyntaxError: " + text("message")};
    return parts.loader.explainMissingExport(text("message"));
}

Error Failures::describe(JSValueConst thrown) const {
    const bool isError = JS_IsError(context_, thrown);
    if (std::optional<Error> known = isError ? unpack(thrown) : std::nullopt) return std::move(*known);

    const Reflection& reflection = runtime_.parts().reflection;
    const std::string text = shortened(isError ? errorText(reflection, thrown) : inspect(reflection, thrown));
    if (rejected_) return {"js.unhandled-rejection", format("{} (in a promise, and not handled)", text)};
    return {"js.exception", isError ? text : "a script threw " + text};
}

Error Failures::takeError() {
    Runtime::Parts& parts = runtime_.parts();
    const Meter::Pause pause(parts.meter);
    if (runtime_.stopped()) {
        Error limit = parts.meter.limit();
        parts.loader.place(limit, parts.meter.limitStack());
        return limit;
    }
    const Value thrown(context_, JS_HasException(context_) ? JS_GetException(context_) : JS_UNDEFINED);
    Error error = describe(thrown.get());
    const std::string stack = stringOf(context_, stackOf(thrown.get()).get());
    parts.loader.place(error, stack);
    // With no game code to blame, the fault is the engine's, and its frames are what is needed.
    if (error.where.file.empty() && stack.starts_with("    at "))
        error.trace.push_back(stack.substr(7, stack.find('\n') - 7));
    rejected_ = false;
    return error;
}

} // namespace rondo::js
