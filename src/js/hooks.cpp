// Where the build sends some of QuickJS's calls (see CMakeLists.txt), to make it deterministic and to meter it.
#include "meter.hpp"

#include <rondo/core/libm.hpp>

#include <algorithm>
#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <ctime>

#include <sys/time.h>

using rondo::js::Meter;
using rondo::js::Resource;

namespace {

constexpr std::size_t kBytesPerWork = 256;
constexpr std::uint64_t kWorkPerMaths = 2, kWorkPerFormat = 10;

/// For a hook that has no way to fail.
template <class Result>
Result charged(std::uint64_t work, Result result) {
    if (Meter* meter = Meter::current()) meter->chargeQuietly(work);
    return result;
}

/// False if the runtime has stopped, and the bytes no longer matter.
bool chargeForBytes(std::size_t size) {
    return size < kBytesPerWork || !Meter::current() || Meter::current()->chargeQuietly(size / kBytesPerWork);
}

bool chargeRunningScript(std::uint64_t work) {
    return !Meter::current() || Meter::current()->charge(work);
}

} // namespace

// NOLINTBEGIN(readability-*): these are C's and QuickJS's names
extern "C" {

// Maths: the system's results vary with the processor.

#define RONDO_UNARY(name)                                                                                              \
    double rondo_js_##name(double x) {                                                                                 \
        return charged(kWorkPerMaths, rondo::libm::name(x));                                                           \
    }
#define RONDO_BINARY(name)                                                                                             \
    double rondo_js_##name(double x, double y) {                                                                       \
        return charged(kWorkPerMaths, rondo::libm::name(x, y));                                                        \
    }
// clang-format off
RONDO_UNARY(sin) RONDO_UNARY(asin) RONDO_UNARY(sinh) RONDO_UNARY(asinh)
RONDO_UNARY(cos) RONDO_UNARY(acos) RONDO_UNARY(cosh) RONDO_UNARY(acosh)
RONDO_UNARY(tan) RONDO_UNARY(atan) RONDO_UNARY(tanh) RONDO_UNARY(atanh)
RONDO_UNARY(log) RONDO_UNARY(log2) RONDO_UNARY(log10) RONDO_UNARY(log1p)
RONDO_UNARY(exp) RONDO_UNARY(expm1) RONDO_UNARY(cbrt)
RONDO_BINARY(atan2) RONDO_BINARY(hypot) RONDO_BINARY(pow)

// Time: the clock is the game's, and the zone is UTC.

int rondo_js_gettimeofday(timeval* time, void* /*zone*/) {
    // clang-format on
    const double now = Meter::current() ? Meter::current()->runtime().host().milliseconds() : 0;
    const auto microseconds = static_cast<std::int64_t>(std::round(now * 1000));
    *time = {.tv_sec = microseconds / 1'000'000, .tv_usec = static_cast<suseconds_t>(microseconds % 1'000'000)};
    return 0;
}

/// QuickJS reads only the offset from UTC.
std::tm* rondo_js_localtime_r(const std::time_t* /*time*/, std::tm* local) {
    *local = {};
    return local;
}

// Limits: QuickJS reports its own as errors that a script could catch. It formats their text first.

int rondo_js_vsnprintf(char* buffer, std::size_t size, const char* pattern, std::va_list arguments) {
    if (Meter* meter = Meter::current()) {
        const std::string_view message = pattern;
        if (message == "stack overflow") meter->stop(Resource::Stack);
        if (message == "string too long" || message == "invalid string length") meter->stop(Resource::Heap);
        if (message.starts_with("BigInt is too large") && !meter->runtime().stopped()) {
            meter->stop({.code = "js.heap-limit",
                         .message = "a BigInt passed the size limit of about a million bits, which is fixed "
                                    "whatever limits.scriptHeapMiB and limits.scriptWork allow"});
        }
    }
    return charged(kWorkPerFormat, std::vsnprintf(buffer, size, pattern, arguments)); // twice for each frame of a trace
}

/// The original replaces a pending exception, and so can free an error whose trace is still being written.
JSValue JS_ThrowOutOfMemory(JSContext* context) {
    if (!JS_HasException(context)) JS_Throw(context, JS_NULL);
    JS_SetUncatchableException(context, true);
    if (Meter::current()) Meter::current()->stop(Resource::Heap);
    return JS_EXCEPTION;
}

// Work that QuickJS does without polling.

int rondo_original_JS_HasProperty(JSContext*, JSValueConst, JSAtom);
JSAtom rondo_original_JS_ValueToAtom(JSContext*, JSValueConst);
JSValue rondo_original_JS_GetPropertyUint32(JSContext*, JSValueConst, std::uint32_t);
int js_dtoa(char* buffer, double number, int radix, int digits, int flags, void* scratch);
using Comparison = int(const void*, const void*, void*);
void rqsort(void* items, std::size_t count, std::size_t size, Comparison*, void* data);
int lre_exec(const std::uint8_t** captures, const std::uint8_t* program, const std::uint8_t* text, int start,
             int length, int wide, void* context);

// Every step of a built-in over a sparse array, an array-like or a proxy goes through one of these three.

int JS_HasProperty(JSContext* context, JSValueConst object, JSAtom key) {
    return chargeRunningScript(2) ? rondo_original_JS_HasProperty(context, object, key) : -1;
}

JSAtom JS_ValueToAtom(JSContext* context, JSValueConst key) {
    if (JS_IsNumber(key) && !chargeRunningScript(1)) return JS_ATOM_NULL;
    return rondo_original_JS_ValueToAtom(context, key);
}

JSValue JS_GetPropertyUint32(JSContext* context, JSValueConst object, std::uint32_t index) {
    return chargeRunningScript(1) ? rondo_original_JS_GetPropertyUint32(context, object, index) : JS_EXCEPTION;
}

/// Printing a fraction.
int rondo_js_js_dtoa(char* buffer, double number, int radix, int digits, int flags, void* scratch) {
    return charged(kWorkPerFormat, js_dtoa(buffer, number, radix, digits, flags, scratch));
}

/// Comparing strings.
int rondo_js_memcmp(const void* left, const void* right, std::size_t size) {
    return chargeForBytes(size) ? std::memcmp(left, right, size) : 1;
}

/// `shift`, and copying within typed arrays.
void* rondo_js_memmove(void* to, const void* from, std::size_t size) {
    chargeForBytes(size);
    return std::memmove(to, from, size);
}

void rondo_js_rqsort(void* items, std::size_t count, std::size_t size, Comparison* compare, void* data) {
    if (chargeRunningScript(count * std::bit_width(count) / 2)) rqsort(items, count, size, compare, data);
}

/// A match polls only after thousands of steps, so shorter ones are charged by the text they cover.
int rondo_js_lre_exec(const std::uint8_t** captures, const std::uint8_t* program, const std::uint8_t* text, int start,
                      int length, int wide, void* context) {
    constexpr int kMatched = 1, kInterrupted = -2;
    const int result = lre_exec(captures, program, text, start, length, wide, context);
    const std::ptrdiff_t end = result == kMatched ? (captures[1] - text) >> wide : length;
    const std::ptrdiff_t covered = std::clamp<std::ptrdiff_t>(end - start, 0, 5'000);
    return chargeRunningScript(8 + covered) ? result : kInterrupted;
}
}
// NOLINTEND(readability-*)
