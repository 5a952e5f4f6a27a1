// Recent states by tick. Their memory is used again and again.
#pragma once

#include <rondo/core/state.hpp>

#include <algorithm>

namespace rondo::net {

class SnapshotRing {
public:
    struct Entry {
        std::uint64_t tick = 0;
        Snapshot state;
    };

    /// Oldest first.
    [[nodiscard]] std::span<const Entry> entries() const { return std::span(entries_).first(size_); }

    /// Of a later tick than any other.
    void take(std::uint64_t tick, const State& state) {
        if (size_ == entries_.size()) entries_.emplace_back();
        entries_[size_].tick = tick;
        entries_[size_++].state.take(state);
    }

    void dropOldest() {
        std::ranges::rotate(entries_, entries_.begin() + 1);
        size_--;
    }

    void dropAfter(std::uint64_t tick) {
        while (size_ > 0 && entries_[size_ - 1].tick > tick) size_--;
    }

private:
    std::vector<Entry> entries_;
    std::size_t size_ = 0;
};

} // namespace rondo::net
