// The web has the QuickJS of April 2025, and the desktop that of September. This adds what Rondo uses of the later one.
#pragma once

#include_next <quickjs/quickjs.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef void JSPrintValueWrite(void* opaque, const char* text, size_t size);

void JS_FreePropertyEnum(JSContext* context, JSPropertyEnum* keys, uint32_t count);
/// For a regular expression alone, and with no options.
void JS_PrintValue(JSContext* context, JSPrintValueWrite* write, void* opaque, JSValueConst value, const void* options);
void JS_SetUncatchableException(JSContext* context, JS_BOOL flag);

#ifdef __cplusplus
}
#endif
