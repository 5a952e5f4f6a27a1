// Starts the package, and answers what it would ask of its own JavaScript, as a machine with one thread.
#include "web/solver/module.hpp"

#include <rondo/core/assert.hpp>
#include <rondo/core/text.hpp>

#include <wasi/api.h>

RONDO_FROM_JOLT(void, runConstructors);
RONDO_FROM_JOLT(void, initThread, void* thread, bool main, bool runtime, bool canBlock, int stackSize, bool profile);
RONDO_FROM_JOLT(void*, initThreadLocals);

extern "C" {
extern char __global_base, __heap_base; // where this module's own data and stack begin and end
void __wasm_call_ctors();
}

namespace rondo::physics::rigid {

[[clang::export_name("start")]] void start() {
    runConstructors();
    // This module lies in what the package takes for its heap, so the first block of that is set aside.
    const auto size = reinterpret_cast<std::size_t>(&__heap_base);
    if (const char* block = new char[size]; block > &__global_base) stop("its two halves overlap");
    __wasm_call_ctors();
    adoptVirtualTables();
}

[[clang::export_name("initMainThread")]] void initMainThread(void* thread) {
    initThread(thread, true, true, false, 1 << 20, false);
    initThreadLocals();
}

[[clang::export_name("awaitMail")]] void awaitMail(void*) {}

[[clang::export_name("countCores")]] int countCores() {
    return 1;
}

[[clang::export_name("now")]] double now() {
    return 0;
}

[[clang::export_name("growHeap")]] bool growHeap(std::size_t size) {
    constexpr std::size_t kPage = 65'536;
    if (__builtin_wasm_memory_grow(0, size / kPage + 1 - __builtin_wasm_memory_size(0)) == ~std::size_t{0})
        stop("it is out of memory");
    return true;
}

[[clang::export_name("measureEnvironment")]] int measureEnvironment(std::size_t& count, std::size_t& size) {
    count = size = 0;
    return 0;
}

[[clang::export_name("readEnvironment")]] int readEnvironment(char**, char*) {
    return 0;
}

/// Jolt's traces are dropped, as on the desktop.
[[clang::export_name("write")]] int write(int, const __wasi_ciovec_t* parts, std::size_t count, std::size_t& written) {
    written = 0;
    for (std::size_t i = 0; i < count; ++i) written += parts[i].buf_len;
    return 0;
}

/// The linker puts this in the place of `detail::assertionFailed`, which would print.
void stopAtAssertion(const char* condition, const char* file,
                     int line) asm("__wrap__ZN5rondo6detail15assertionFailedEPKcS2_i");
void stopAtAssertion(const char* condition, const char* file, int line) {
    stop(format("{}:{}: assertion failed: {}", file, line, condition).c_str());
}

} // namespace rondo::physics::rigid
