// Memory that lasts for one tick, and that later ticks reuse.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <new>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace rondo::behaviors {

/// What is kept here never moves, and no destructor runs.
class Scratch {
public:
    void clear() { next_ = 0, free_ = {}; }

    template <class T>
        requires(std::is_trivially_destructible_v<T> && alignof(T) <= 8)
    [[nodiscard]] const T* keep(const T& value) {
        return new (allocate(sizeof value)) T(value);
    }
    template <class T>
        requires(std::is_trivially_copyable_v<T> && alignof(T) <= 8)
    [[nodiscard]] std::span<const T> keepAll(std::span<const T> items) {
        if (items.empty()) return {};
        return {static_cast<const T*>(std::memcpy(allocate(items.size_bytes()), items.data(), items.size_bytes())),
                items.size()};
    }
    [[nodiscard]] std::string_view keepText(std::string_view text) {
        if (text.empty()) return {};
        return {static_cast<const char*>(std::memcpy(allocate(text.size()), text.data(), text.size())), text.size()};
    }

private:
    static constexpr std::size_t kBlockWords = 8192;

    void* allocate(std::size_t bytes) {
        const std::size_t words = (bytes + 7) / 8;
        if (words > free_.size()) [[unlikely]] {
            if (next_ == blocks_.size()) blocks_.emplace_back();
            std::vector<std::uint64_t>& block = blocks_[next_++];
            block.resize(std::max({block.size(), words, kBlockWords}));
            free_ = block;
        }
        return std::exchange(free_, free_.subspan(words)).data();
    }

    std::vector<std::vector<std::uint64_t>> blocks_;
    std::size_t next_ = 0;
    std::span<std::uint64_t> free_;
};

} // namespace rondo::behaviors
