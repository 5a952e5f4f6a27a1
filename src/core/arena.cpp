// Blocks lie end to end after the `Heap` record, each behind a word that holds its size and two flags.
//
// A small block that is released goes on a stack of its exact size and still looks used, so reusing it takes a few
// instructions. Any other is merged with its free neighbours and goes in a bin by size, or lowers the top. The stacks
// are emptied into the bins when they hold enough to matter.
#include <rondo/core/arena.hpp>
#include <rondo/core/assert.hpp>

#include <algorithm>
#include <array>
#include <cstring>
#include <new>
#include <utility>

#include <sys/mman.h>

namespace rondo {
namespace {

constexpr std::size_t kWord = Arena::kAlignment;
constexpr std::size_t kSmallestBlock = 3 * kWord; // a header, two links and a footer
constexpr std::size_t kLargestSmall = 512;
constexpr std::size_t kSmallClasses = kLargestSmall / kWord + 1;
constexpr std::size_t kBins = 192;
constexpr std::uint64_t kMaxCapacity = std::uint64_t{kWord} << 31; // so that a link fits 32 bits

/// A block's distance from the start of the arena, in words. Zero is none.
using Link = std::uint32_t;

struct Block {
    static constexpr std::uint64_t kFree = 1, kPreviousFree = 2;

    std::uint64_t header;
    Link next, previous; ///< Only while it is released. A free block also ends with a copy of its size.

    [[nodiscard]] static Block* of(const void* payload) {
        return reinterpret_cast<Block*>(static_cast<std::byte*>(const_cast<void*>(payload)) - kWord);
    }
    [[nodiscard]] void* payload() { return &next; }
    [[nodiscard]] std::size_t size() const { return header & ~std::uint64_t{kWord - 1}; }
    void resize(std::size_t size) { header = size | (header & kPreviousFree); }
    [[nodiscard]] Block* plus(std::size_t bytes) {
        return reinterpret_cast<Block*>(reinterpret_cast<std::byte*>(this) + bytes);
    }
    [[nodiscard]] Block* after() { return plus(size()); }
    [[nodiscard]] std::uint64_t& footerBefore() { return reinterpret_cast<std::uint64_t*>(this)[-1]; }
    [[nodiscard]] Block* before() {
        return reinterpret_cast<Block*>(reinterpret_cast<std::byte*>(this) - footerBefore());
    }
};

std::size_t blockSizeFor(std::size_t payload) {
    return std::max(kSmallestBlock, (payload + 2 * kWord - 1) & ~(kWord - 1));
}

/// One bin for each small size, then four for each power of two.
std::size_t binOf(std::size_t size) {
    if (size <= kLargestSmall) return size / kWord;
    const std::size_t width = std::bit_width(size);
    return kSmallClasses + (width - std::bit_width(kLargestSmall)) * 4 + ((size >> (width - 3)) & 3);
}

} // namespace

struct Arena::Heap {
    std::size_t top = sizeof(Heap); ///< Where unused space starts. The block before it is never free.
    std::size_t liveBytes = 0;
    std::size_t stackedBytes = 0;
    std::array<Link, kSmallClasses> stacks{};
    std::array<Link, kBins> bins{};
    std::array<std::uint64_t, kBins / 64> filledBins{};

    Block* at(std::size_t offset) { return reinterpret_cast<Block*>(reinterpret_cast<std::byte*>(this) + offset); }
    Block* follow(Link link) { return at(link * kWord); }
    std::size_t offsetOf(const Block* block) const {
        return reinterpret_cast<const std::byte*>(block) - reinterpret_cast<const std::byte*>(this);
    }
    Link linkTo(const Block* block) const { return static_cast<Link>(offsetOf(block) / kWord); }

    void addToBin(Block* block) {
        const std::size_t bin = binOf(block->size());
        block->previous = 0;
        block->next = std::exchange(bins[bin], linkTo(block));
        if (block->next) follow(block->next)->previous = bins[bin];
        filledBins[bin / 64] |= std::uint64_t{1} << (bin % 64);
    }

    void removeFromBin(const Block* block) {
        const std::size_t bin = binOf(block->size());
        (block->previous ? follow(block->previous)->next : bins[bin]) = block->next;
        if (block->next) follow(block->next)->previous = block->previous;
        if (!bins[bin]) filledBins[bin / 64] &= ~(std::uint64_t{1} << (bin % 64));
    }

    /// Turns a used block into free space.
    void merge(Block* block) {
        std::size_t size = block->size();
        Block* next = block->after();
        if (block->header & Block::kPreviousFree) {
            block = block->before();
            removeFromBin(block);
            size += block->size();
        }
        if (offsetOf(next) == top) {
            top = offsetOf(block);
            return;
        }
        if (next->header & Block::kFree) {
            removeFromBin(next);
            size += next->size();
        }
        block->header = size | Block::kFree;
        block->after()->header |= Block::kPreviousFree;
        block->after()->footerBefore() = size;
        addToBin(block);
    }

    void emptyStacks() {
        for (Link& stack : stacks)
            while (stack) merge(follow(std::exchange(stack, follow(stack)->next)));
        stackedBytes = 0;
    }

    /// Turns free space into a used block.
    void claim(Block* block) {
        removeFromBin(block);
        block->header &= ~Block::kFree;
        block->after()->header &= ~Block::kPreviousFree;
    }

    /// Gives back what a used block has beyond `size`.
    void trim(Block* block, std::size_t size) {
        const std::size_t spare = block->size() - size;
        if (spare < kSmallestBlock) return;
        block->resize(size);
        block->after()->header = spare;
        merge(block->after());
    }

    Block* findFree(std::size_t size) {
        const std::size_t own = binOf(size);
        // Its own bin may hold smaller blocks too, so the search there is cut short. Any in a later bin will do.
        int tries = 8;
        for (Link link = bins[own]; link && tries-- > 0; link = follow(link)->next)
            if (follow(link)->size() >= size) return follow(link);
        for (std::size_t bin = own + 1; bin < kBins; bin = (bin / 64 + 1) * 64)
            if (const std::uint64_t later = filledBins[bin / 64] >> (bin % 64))
                return follow(bins[bin + std::countr_zero(later)]);
        return nullptr;
    }

    Block* carve(std::size_t size, std::size_t capacity) {
        Block* block = findFree(size);
        if (!block && (stackedBytes > top / 8 || size > capacity - top)) {
            emptyStacks();
            block = findFree(size);
        }
        if (block) {
            claim(block);
            trim(block, size);
        } else if (size <= capacity - top) {
            block = at(std::exchange(top, top + size));
            block->header = size;
        }
        return block;
    }

    bool resizeInPlace(Block* block, std::size_t size, std::size_t capacity) {
        if (size > block->size()) {
            Block* next = block->after();
            const std::size_t more = size - block->size();
            if (offsetOf(next) == top && more <= capacity - top) {
                top += more;
                block->resize(size);
            } else if (offsetOf(next) != top && (next->header & Block::kFree) && more <= next->size()) {
                claim(next);
                block->resize(block->size() + next->size());
            } else {
                return false;
            }
        }
        trim(block, size);
        return true;
    }
};

Arena::Arena(std::size_t capacity) : capacity_(capacity) {
    RONDO_CHECK(capacity >= sizeof(Heap) && std::cmp_less_equal(capacity, kMaxCapacity));
    void* memory = mmap(nullptr, capacity, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    RONDO_CHECK(memory != MAP_FAILED);
    heap_ = new (memory) Heap;
}

Arena::~Arena() {
    munmap(heap_, capacity_);
}

void* Arena::allocate(std::size_t size) {
    if (size > capacity_) return nullptr;
    const std::size_t needed = blockSizeFor(size);
    Block* block = nullptr;
    if (needed <= kLargestSmall && heap_->stacks[needed / kWord]) {
        Link& stack = heap_->stacks[needed / kWord];
        block = heap_->follow(stack);
        stack = block->next;
        heap_->stackedBytes -= needed;
    } else {
        block = heap_->carve(needed, capacity_);
        if (!block) return nullptr;
    }
    heap_->liveBytes += block->size();
    return block->payload();
}

void* Arena::reallocate(void* block, std::size_t size) {
    if (size > capacity_) return nullptr;
    Block* old = Block::of(block);
    const std::size_t oldSize = old->size();
    if (heap_->resizeInPlace(old, blockSizeFor(size), capacity_)) {
        heap_->liveBytes += old->size() - oldSize;
        return block;
    }
    void* moved = allocate(size);
    if (!moved) return nullptr;
    std::memcpy(moved, block, oldSize - kWord);
    release(block);
    return moved;
}

void Arena::release(void* block) {
    if (!block) return;
    Block* released = Block::of(block);
    const std::size_t size = released->size();
    RONDO_ASSERT(!(released->header & Block::kFree) && heap_->offsetOf(released) + size <= heap_->top);
    heap_->liveBytes -= size;
    if (size > kLargestSmall) return heap_->merge(released);

    released->next = std::exchange(heap_->stacks[size / kWord], heap_->linkTo(released));
    heap_->stackedBytes += size;
    // Lets the top come down, and snapshots shrink, after most of a heap has died.
    if (heap_->stackedBytes > heap_->liveBytes + (64 << 10)) [[unlikely]]
        heap_->emptyStacks();
}

std::size_t Arena::usableSize(const void* block) {
    return Block::of(block)->size() - kWord;
}

std::size_t Arena::liveBytes() const {
    return heap_->liveBytes;
}

std::span<const std::byte> Arena::usedPart() const {
    return {reinterpret_cast<const std::byte*>(heap_), heap_->top};
}

void Arena::save(SnapshotWriter& out) const {
    out.value(heap_->top);
    out.bytes(usedPart());
}

void Arena::restore(SnapshotReader& in) {
    std::size_t size = 0;
    in.value(size);
    RONDO_CHECK(size <= capacity_);
    in.bytes({reinterpret_cast<std::byte*>(heap_), size});
}

} // namespace rondo
