// All memory comes from the package's heap, so that either half can free what the other allocated.
#include "jolt/jolt.hpp"
#include "web/solver/module.hpp"

#include <rondo/core/assert.hpp>

RONDO_FROM_JOLT(void*, webidl_malloc, std::size_t size);
RONDO_FROM_JOLT(void, webidl_free, void* block);
RONDO_FROM_JOLT(void, ArrayVec3_reserve_1, JPH::Array<JPH::Vec3>& array, std::size_t count);

extern "C" void* malloc(std::size_t size) {
    return webidl_malloc(size);
}

extern "C" void free(void* block) {
    webidl_free(block);
}

/// The package exports no such function, but the storage of its arrays of vectors is aligned.
extern "C" void* aligned_alloc(std::size_t alignment, std::size_t size) {
    RONDO_CHECK(alignment <= alignof(JPH::Vec3));
    JPH::Array<JPH::Vec3> array;
    ArrayVec3_reserve_1(array, size / sizeof(JPH::Vec3) + 1);
    return std::exchange(array.mElements, nullptr);
}

namespace JPH {

void* Allocate(size_t size) {
    return malloc(size);
}

void* Reallocate(void* block, size_t oldSize, size_t newSize) {
    void* moved = malloc(newSize);
    if (block) std::memcpy(moved, block, std::min(oldSize, newSize));
    free(block);
    return moved;
}

void Free(void* block) {
    free(block);
}

void* AlignedAllocate(size_t size, size_t alignment) {
    return aligned_alloc(alignment, size);
}

void AlignedFree(void* block) {
    free(block);
}

} // namespace JPH
