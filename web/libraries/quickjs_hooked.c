// QuickJS with the hooks that the desktop's build puts in with objcopy (see src/js/CMakeLists.txt), and with the
// additions of quickjs/quickjs.h. QuickJs.cmake renames the calls that are only redirected.
#include <emscripten/em_js.h>
#include <quickjs/quickjs.h>

#define OVERRIDDEN(name)                                                                                               \
    __attribute__((weak)) __typeof__(name) name;                                                                       \
    __attribute__((alias(#name))) __typeof__(name) rondo_original_##name

JS_BOOL JS_IsUncatchableError(JSContext* context, JSValueConst value);

OVERRIDDEN(JS_HasProperty);
OVERRIDDEN(JS_ValueToAtom);
OVERRIDDEN(JS_GetPropertyUint32);
OVERRIDDEN(JS_ThrowOutOfMemory);
OVERRIDDEN(JS_NewAtomString);
OVERRIDDEN(JS_IsUncatchableError);
OVERRIDDEN(JS_SetMaxStackSize);

// clang-format off
/// Whether 192 KB are left of the browser's own stack, where a call's arguments go.
EM_JS(int, browserStackHasRoom, (void), {
    try {
        Function.prototype.apply(null, browserStackHasRoom.filler ??= Array(24000).fill(0));
        return 1;
    } catch {
        return 0;
    }
})
// clang-format on

/// The place in the stack that QuickJS compares with its limit. Most of a call is on the browser's stack, whose overflow
/// would end the program, so this looks at that one whenever the calls have gone a little deeper.
static inline uintptr_t placeInStack(uintptr_t place) {
    enum { kStep = 4 << 10, kWayBack = 32 << 10, kPastAnyLimit = 1 << 20 };
    static uintptr_t looked;
    if (place > looked + kWayBack) {
        looked = place - kWayBack;
    } else if (place < looked - kStep) {
        if (!browserStackHasRoom()) return kPastAnyLimit;
        looked = place;
    }
    return place;
}

#define __builtin_frame_address(level) placeInStack((uintptr_t)__builtin_frame_address(level))
#define JS_PrintValue printForDebugging // a private function there
#include <quickjs/quickjs.c>
#undef JS_PrintValue

void JS_FreePropertyEnum(JSContext* context, JSPropertyEnum* keys, uint32_t count) {
    js_free_prop_enum(context, keys, count);
}

void JS_PrintValue(JSContext* context, JSPrintValueWrite* write, void* opaque, JSValueConst value,
                   const void* options) {
    static const int kFlags[] = {LRE_FLAG_GLOBAL,  LRE_FLAG_IGNORECASE, LRE_FLAG_MULTILINE, LRE_FLAG_DOTALL,
                                 LRE_FLAG_UNICODE, LRE_FLAG_STICKY,     LRE_FLAG_INDICES};
    const JSValue source = js_regexp_get_source(context, value);
    size_t size = 0;
    const char* text = JS_ToCStringLen(context, &size, source);
    write(opaque, "/", 1);
    if (text) write(opaque, text, size);
    write(opaque, "/", 1);
    JS_FreeCString(context, text);
    JS_FreeValue(context, source);

    const int flags = lre_get_flags(js_get_regexp(context, value, FALSE)->bytecode->u.str8);
    for (size_t index = 0; index < countof(kFlags); index++)
        if (flags & kFlags[index]) write(opaque, &"gimsuyd"[index], 1);
}
