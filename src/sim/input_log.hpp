// Every tick's input, exactly as it was given. Unlike a replay it has no limits, and any tick can be read at once.
#pragma once

#include "page_pool.hpp"

#include <rondo/world/input.hpp>

namespace rondo::sim {

/// Only a frame that differs from the one before takes room. The room is pages of the pool that keyframes use, so that
/// what they give up for it is the same memory.
class InputLog {
public:
    explicit InputLog(PagePool& pool);

    /// Makes `frame` the input from `tick` on, in place of any that was logged from there.
    void put(std::uint64_t tick, const InputFrame& frame);
    /// An empty frame before the first that was put.
    [[nodiscard]] InputFrame at(std::uint64_t tick) const;
    void clear() { cutFrom(0); }

    [[nodiscard]] std::size_t bytesHeld() const { return pages_.size() * Page::kSize; }

private:
    /// In the log, a head is followed by `size` bytes of frame.
    struct Head {
        std::uint64_t tick = 0, size = 0;
    };
    struct Entry {
        Head head;
        std::size_t start = 0; ///< Of its frame.

        [[nodiscard]] std::size_t end() const { return start + head.size; }
    };

    /// The last entry that is not after `tick`.
    [[nodiscard]] std::optional<Entry> find(std::uint64_t tick) const;
    void cutFrom(std::uint64_t tick);
    void append(std::span<const std::byte> data);
    void read(std::size_t offset, std::span<std::byte> data) const;
    void readFrame(const Entry& entry, std::string& bytes) const;

    PagePool& pool_;
    std::vector<Page*> pages_;
    std::size_t size_ = 0;
    std::vector<Entry> marks_;   ///< The first entry, and one every kilobyte or two, from which a search walks.
    std::uint64_t nextTick_ = 0; ///< After that of the last entry.
    std::string last_, scratch_; ///< The frame in force at the end, and the one that is being put.
};

} // namespace rondo::sim
