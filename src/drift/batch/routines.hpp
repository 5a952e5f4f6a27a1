// The vector instructions behind steps, chosen for this processor.
#pragma once

#include "batch/kernel.hpp"

namespace rondo::drift {

/// One bit for each row of a batch.
struct alignas(64) Mask {
    std::array<std::uint64_t, Kernel::kRows / Kernel::kWordRows> words{};
};

/// A place's values for the current batch.
struct Stream {
    std::byte* data = nullptr;
    std::size_t stride = 0; ///< The bytes from one word's rows to the next. A uniform's is 0.

    /// Which element holds a row's value.
    [[nodiscard]] std::size_t indexOf(std::size_t row) const { return stride == 0 ? 0 : row; }
    template <class T>
    [[nodiscard]] T* word(std::size_t index) const {
        return reinterpret_cast<T*>(data + index * stride);
    }
    [[nodiscard]] bool bit(std::size_t row) const { return (*word<std::uint64_t>(row / 64) >> row % 64 & 1) != 0; }
    void setBit(std::size_t row, bool value) const {
        std::uint64_t& bits = *word<std::uint64_t>(row / 64);
        bits = (bits & ~(std::uint64_t{1} << row % 64)) | std::uint64_t{value} << row % 64;
    }
};

struct Batch {
    /// With fewer than one row in this many active, it is quicker to visit them one by one.
    static constexpr std::size_t kSparseRatio = 16;

    Mask active;
    std::size_t rows = 0, words = 0;
    std::size_t activeCount = 0;
    bool isListed = false;           ///< Whether `list` is up to date.
    const Stream* streams = nullptr; ///< By place.
    Mask* parked = nullptr;
    std::array<std::uint16_t, Kernel::kRows + Kernel::kWordRows> list{}; ///< The active rows.

    [[nodiscard]] bool isFull() const { return activeCount == rows; }
    [[nodiscard]] bool isSparse() const { return activeCount * kSparseRatio < words * Kernel::kWordRows; }
    [[nodiscard]] std::span<const std::uint16_t> activeRows() const { return {list.data(), activeCount}; }
};

/// Carries out a step, and returns false if a row trapped. A sparse batch must be listed first.
using Routine = bool (*)(const Step& step, Batch& batch);

/// Null for a step that has no vector instructions, and must visit its rows one by one.
[[nodiscard]] Routine vectorRoutineFor(const Step& step);
void listActiveRows(Batch& batch);

} // namespace rondo::drift
