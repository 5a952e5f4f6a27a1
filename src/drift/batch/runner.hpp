// Runs a query loop's vector code over the tables that match it, on one thread or several.
//
// The outcome, the world and the work charged are the same for native code and steps, and for any number of threads.
#pragma once

#include "batch/worker.hpp"
#include "host/ecs.hpp"

namespace rondo::drift {

class BatchRunner {
public:
    struct Outcome {
        enum class Kind : std::uint8_t {
            Finished,
            /// The first `entitiesDone` in creation order are finished, and the rest are untouched and must be visited
            /// one by one. That finds the first trap, or the row that never ends, and leaves exactly what it should.
            HandedBack,
            OutOfWork,
        };

        Kind kind = Kind::Finished;
        std::size_t entitiesDone = 0;
    };

    /// `kernels` is by loop, as is `native` unless it is empty. They must outlive this.
    BatchRunner(std::span<const Vectorized> kernels, std::span<const NativeKernel> native, Ecs& ecs);

    [[nodiscard]] bool handles(std::uint32_t loop) const { return loops_[loop].kernel != nullptr; }
    /// `registers` are those of the function that holds loop `index`. The totals of folds are written there.
    [[nodiscard]] Outcome run(std::uint32_t index, Slot* registers);

private:
    struct Loop {
        const Kernel* kernel = nullptr;
        NativeKernel native = nullptr;
        std::vector<Routine> routines;
        bool movesEntities = false, needsOrder = false, canBeShared = false;
        bool isInOrder = false;        ///< Whether its tables' rows, one table after another, are in creation order.
        std::uint64_t knownLayout = 0; ///< The `World::layoutVersion` that this is true for.
        Receipt receipt;
    };
    /// Neighbouring rows of one table.
    struct Stretch {
        Table* table = nullptr;
        std::size_t first = 0, rows = 0;
    };
    /// What one thread is given.
    struct Share {
        BatchWorker worker;
        std::vector<Stretch> stretches;
        std::size_t rows = 0;
        bool isFinished = false;
    };

    [[nodiscard]] bool isInOrder(Loop& loop, const Query& query) const;
    /// False if one traps.
    [[nodiscard]] bool workOutUniforms(const Kernel& kernel, const Slot* registers);
    /// Gives the work of one row's turns in them, roughly. Nothing if they are too long to list.
    [[nodiscard]] std::optional<std::int64_t> listInnerQueries(const Kernel& kernel);
    /// Cuts the rows into `count` shares of about the same size.
    void divide(const BatchJob& job, std::size_t rows, std::size_t count);
    /// False if any row failed, and then all is as it was.
    [[nodiscard]] bool runShares(const BatchJob& job, std::size_t rows, std::size_t count);
    [[nodiscard]] Outcome runInTurn(const BatchJob& job, std::size_t rows, bool isInOrder, Slot* registers);

    Ecs& ecs_;
    std::vector<Loop> loops_;

    std::vector<Table*> tables_;
    std::vector<Slot> uniforms_, totals_;
    std::vector<std::vector<Slot>> lists_;
    std::vector<Share> shares_;
    bool goesBackward_ = false;
};

} // namespace rondo::drift
