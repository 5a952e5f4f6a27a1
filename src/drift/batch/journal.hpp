// What columns held before vector code wrote to them, so that a trap can be undone.
#pragma once

#include "ir/types.hpp"

#include <span>
#include <vector>

namespace rondo::drift {

class Journal {
public:
    /// Room for this many columns of batches, each saved in part and then whole. Memory is touched only when used.
    void reserve(std::size_t columns, std::size_t bytes, std::size_t cells) {
        const auto grow = [](auto& list, std::size_t size) {
            if (size > list.capacity()) list.reserve(size + size / 2);
        };
        grow(entries_, 2 * columns);
        grow(blocks_, bytes);
        grow(cells_, cells);
    }

    void saveBlock(std::byte* data, std::size_t size) {
        entries_.push_back({data, size, blocks_.size()});
        blocks_.insert(blocks_.end(), data, data + size);
    }
    /// Saves some elements of an array whose elements take `size` bytes.
    void saveCells(std::byte* data, std::size_t size, std::span<const std::uint16_t> rows) {
        if (cells_.size() < cellCount_ + rows.size()) cells_.resize(cellCount_ + rows.size());
        Cell* cell = &cells_[cellCount_];
        for (const std::uint16_t row : rows) *cell++ = {row, loadSlot(data, row, size)};
        entries_.push_back({data, size, cellCount_, rows.size()});
        cellCount_ += rows.size();
    }

    /// Puts everything back, the latest first, so that the earliest values stay.
    void undo() const {
        for (std::size_t index = entries_.size(); index-- > 0;) {
            const Entry& entry = entries_[index];
            if (entry.cells == 0) {
                std::memcpy(entry.data, &blocks_[entry.first], entry.size);
                continue;
            }
            for (const auto [row, value] : std::span(cells_).subspan(entry.first, entry.cells))
                storeSlot(entry.data, row, entry.size, value);
        }
    }
    /// Keeps its memory.
    void clear() {
        entries_.clear();
        blocks_.clear();
        cellCount_ = 0;
    }

private:
    /// A block of `size` bytes from `blocks_[first]`, or `cells` cells of that size from `cells_[first]`.
    struct Entry {
        std::byte* data = nullptr;
        std::size_t size = 0, first = 0, cells = 0;
    };
    struct Cell {
        std::size_t row = 0;
        Slot value = 0;
    };

    std::vector<Entry> entries_;
    std::vector<std::byte> blocks_;
    std::vector<Cell> cells_;
    std::size_t cellCount_ = 0;
};

} // namespace rondo::drift
