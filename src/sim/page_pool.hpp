// Fixed-size pages, so that the input and keyframes of any sizes can share one reservation without fragmenting it.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace rondo::sim {

struct Page {
    static constexpr std::size_t kSize = 32 << 10;

    Page* next;
    std::array<std::byte, kSize - sizeof(void*)> bytes;
};

class PagePool {
public:
    /// The system backs reserved memory only once it is written.
    explicit PagePool(std::size_t reservedBytes) { grow(reservedBytes / Page::kSize); }

    [[nodiscard]] Page* take() {
        constexpr std::size_t kOverflowPages = 128;
        if (!free_ && untouched_.empty()) grow(kOverflowPages);
        Page* page = free_;
        if (page) {
            free_ = page->next;
        } else {
            page = untouched_.data();
            untouched_ = untouched_.subspan(1);
        }
        page->next = nullptr;
        inUse_++;
        return page;
    }

    /// Takes back a chain of pages.
    void release(Page* first) {
        while (Page* page = first) {
            first = page->next;
            page->next = free_;
            free_ = page;
            inUse_--;
        }
    }

    [[nodiscard]] std::size_t bytesInUse() const { return inUse_ * Page::kSize; }

private:
    void grow(std::size_t pages) {
        untouched_ = {slabs_.emplace_back(std::make_unique_for_overwrite<Page[]>(pages)).get(), pages};
    }

    std::vector<std::unique_ptr<Page[]>> slabs_;
    std::span<Page> untouched_;
    Page* free_ = nullptr;
    std::size_t inUse_ = 0;
};

} // namespace rondo::sim
