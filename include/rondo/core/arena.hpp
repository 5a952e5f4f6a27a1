// A heap in one fixed block of memory, which can be put back as it was.
//
// The allocator keeps all of its own state inside the block, so copying the used part saves every allocation, and
// copying it back makes every pointer of that time valid again.
#pragma once

#include <rondo/core/state.hpp>

namespace rondo {

class Arena {
public:
    /// Every block is aligned to this, and costs this much more than its usable size.
    static constexpr std::size_t kAlignment = 8;

    /// Reserves address space. Memory is touched only as it is used.
    explicit Arena(std::size_t capacity);
    Arena(const Arena&) = delete;
    Arena& operator=(const Arena&) = delete;
    ~Arena();

    /// Null if there is no room.
    [[nodiscard]] void* allocate(std::size_t size);
    /// Like `realloc`, for a block that is not null. Grows in place where it can.
    [[nodiscard]] void* reallocate(void* block, std::size_t size);
    /// Accepts null.
    void release(void* block);
    [[nodiscard]] static std::size_t usableSize(const void* block);

    /// The bytes in live blocks, with their overhead.
    [[nodiscard]] std::size_t liveBytes() const;
    /// The part of the arena that a snapshot copies: everything up to the end of the last block.
    [[nodiscard]] std::span<const std::byte> usedPart() const;

    void save(SnapshotWriter& out) const;
    void restore(SnapshotReader& in);

private:
    struct Heap;
    Heap* heap_;
    std::size_t capacity_;
};

} // namespace rondo
