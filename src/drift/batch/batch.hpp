// The rows that a kernel is at work on, as the step interpreter and native code both see them.
#pragma once

#include "batch/kernel.hpp"

namespace rondo::drift {

class Ecs;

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

/// Where an inner query has come to, in a list with a row of `spread` values for each entity and one at either end.
struct Cursor {
    const Slot *current = nullptr, *beforeFirst = nullptr;
};

/// A value, repeated to fill a `Slot`. True is all ones.
[[nodiscard]] inline Slot spread(Type type, Slot value) {
    return type == Type::Bool ? 0 - value : value * (~Slot{0} / (~Slot{0} >> (64 - 8 * sizeOf(type))));
}

struct Batch {
    /// With fewer than one row in this many active, it is quicker to visit them one by one.
    static constexpr std::size_t kSparseRatio = 16;

    const Kernel* kernel = nullptr;
    Ecs* ecs = nullptr;
    const Slot* heap = nullptr;
    const Stream* streams = nullptr; ///< By place.
    std::byte* scratch = nullptr;
    std::size_t rows = 0;
    std::int64_t work = 0; ///< What is left.

    // Native code has no use for the rest.
    Mask active;
    std::size_t words = 0, activeCount = 0;
    bool isListed = false; ///< Whether `list` is up to date.
    Mask* parked = nullptr;
    std::array<std::uint16_t, Kernel::kRows + Kernel::kWordRows> list{}; ///< The active rows.

    [[nodiscard]] bool isFull() const { return activeCount == rows; }
    [[nodiscard]] bool isSparse() const { return activeCount * kSparseRatio < words * Kernel::kWordRows; }
    [[nodiscard]] std::span<const std::uint16_t> activeRows() const { return {list.data(), activeCount}; }
    [[nodiscard]] Cursor& cursorOf(const InnerQuery& query) const {
        return *reinterpret_cast<Cursor*>(scratch + query.cursorOffset);
    }
    /// Gives a uniform or a current value to every row.
    void fill(PlaceId id, Slot spreadValue) const {
        const std::size_t bytes = Kernel::kWordRows * sizeOf(kernel->places[id].type);
        std::fill_n(streams[id].word<Slot>(0), bytes / sizeof(Slot), spreadValue);
    }
};

/// Takes all of a batch's rows through a kernel. False if one traps, or the work runs out in a loop.
using NativeKernel = bool (*)(Batch& batch);

/// Does a step that has a result for one row. False if it traps.
[[nodiscard]] bool computeRow(Batch& batch, const Step& step, const std::array<Slot, 3>& in, Slot& out);

} // namespace rondo::drift
