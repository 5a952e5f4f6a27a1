// The hooks that only the web's QuickJS needs (see web/libraries/quickjs_hooked.c).
#include "meter.hpp"

using rondo::js::Runtime;

extern "C" {

JS_BOOL rondo_original_JS_IsUncatchableError(JSContext*, JSValueConst);
void rondo_original_JS_SetMaxStackSize(JSRuntime*, std::size_t);

// That version can mark only an error object as one that no script may catch. A stopped meter throws null.

void JS_SetUncatchableException(JSContext* /*context*/, JS_BOOL /*flag*/) {}

JS_BOOL JS_IsUncatchableError(JSContext* context, JSValueConst value) {
    return (JS_IsNull(value) && Runtime::of(context).stopped()) || rondo_original_JS_IsUncatchableError(context, value);
}

/// QuickJS sees only the part of a call that is in memory, which is a fifth of the desktop's.
void JS_SetMaxStackSize(JSRuntime* engine, std::size_t bytes) {
    constexpr std::size_t kMostForABrowser = 384 << 10;
    rondo_original_JS_SetMaxStackSize(engine, std::min(bytes / 5, kMostForABrowser));
}
}
