// Where the linker sends `mmap`. Arenas reserve far more than they use, and emscripten's would touch every page of it.
#include <cstdlib>

#include <sys/mman.h>

extern "C" {

void* __wrap_mmap(void* /*place*/, std::size_t size, int /*access*/, int flags, int /*file*/, off_t /*offset*/) {
    void* memory = flags & MAP_ANONYMOUS ? std::aligned_alloc(16, (size + 15) / 16 * 16) : nullptr;
    return memory ? memory : MAP_FAILED;
}

int __wrap_munmap(void* memory, std::size_t /*size*/) {
    std::free(memory);
    return 0;
}
}
