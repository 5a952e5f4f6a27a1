// Takes rows through a kernel on one thread, by its native code or step by step.
#pragma once

#include "batch/journal.hpp"
#include "batch/routines.hpp"

namespace rondo {
class Table;
}

namespace rondo::drift {

/// One run of a loop, as all its threads see it.
struct BatchJob {
    const Kernel* kernel = nullptr;
    NativeKernel native = nullptr;
    std::span<const Routine> routines;        ///< By step, if there is no native code.
    std::span<const Slot> uniforms;           ///< By place.
    std::span<const std::vector<Slot>> lists; ///< By inner query: see `Cursor`.
};

class BatchWorker {
public:
    /// `undoable` is the most rows, and batches, that it will run between calls of `keep`.
    void begin(const BatchJob& job, Ecs& ecs, std::int64_t work, std::size_t undoableRows, std::size_t undoableBatches);

    /// The most rows that one `run` can take.
    [[nodiscard]] static std::size_t longestRun(const BatchJob& job);
    /// `first` is a multiple of `Kernel::kWordRows`. False if a row traps, or the work runs out.
    [[nodiscard]] bool run(Table& table, std::size_t first, std::size_t rows);
    /// What the last run left in a buffer.
    [[nodiscard]] const std::byte* contentsOf(PlaceId buffer) const { return streams_[buffer].data; }
    [[nodiscard]] std::int64_t workLeft() const { return batch_.work; }

    /// Takes back what it has written since `keep`, if the kernel can fail.
    void undo() const { journal_.undo(); }
    void keep() { journal_.clear(); }

private:
    /// How much of a column, in the current batch, the journal holds.
    enum class Saved : std::uint8_t { Nothing, SomeRows, AllRows };
    struct alignas(64) Line {
        std::array<std::byte, 64> bytes;
    };

    void fillBuffers(const Table& table, std::size_t first);
    void backUp(PlaceId id, bool onlyActiveRows);

    // steps.cpp
    [[nodiscard]] bool runSteps();
    void moveCursor(const Step& step) const;
    [[nodiscard]] bool runRowByRow(const Step& step);

    Batch batch_;
    BatchJob job_;
    std::vector<Stream> streams_;
    std::vector<PlaceId> columns_;
    std::vector<Line> scratch_;
    Journal journal_;
    std::vector<Saved> saved_; ///< By place.
};

} // namespace rondo::drift
