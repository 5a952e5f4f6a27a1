// Runs a query loop's vector code over the tables that match it.
#pragma once

#include "batch/journal.hpp"
#include "batch/routines.hpp"
#include "host/ecs.hpp"

namespace rondo::drift {

class BatchRunner {
public:
    struct Outcome {
        enum class Kind : std::uint8_t {
            Finished,
            /// Some row traps. The first `entitiesDone` in creation order are finished and the rest are untouched,
            /// so visiting the rest one by one finds the first trap and leaves exactly what it should.
            Trapped,
            OutOfWork,
        };

        Kind kind = Kind::Finished;
        std::size_t entitiesDone = 0;
        const Step* step = nullptr; ///< The `Repeat` that ran out of work, if one did,
        Entity entity;              ///< and the first entity that was going round it.
    };

    /// `kernels` is by loop, and must outlive this.
    BatchRunner(const Program& program, std::span<const Vectorized> kernels, Ecs& ecs);

    [[nodiscard]] bool handles(std::uint32_t loop) const { return loops_[loop].kernel != nullptr; }
    /// `registers` are those of the function that holds the loop.
    [[nodiscard]] Outcome run(std::uint32_t loop, const Slot* registers);

private:
    struct Action {
        Routine routine = nullptr;
        Evaluator evaluate = nullptr;
        std::int64_t work = 1;
    };
    struct Loop {
        const Kernel* kernel = nullptr;
        std::vector<Action> actions; ///< By step.
        std::vector<PlaceId> uniforms, columns;
        bool canTrap = false, movesEntities = false;
        bool isInOrder = false;        ///< Whether its tables' rows, one table after another, are in creation order.
        std::uint64_t knownLayout = 0; ///< The `World::layoutVersion` that this is true for.
        Receipt receipt;
    };
    /// How much of a column, in the current batch, the journal holds.
    enum class Saved : std::uint8_t { Nothing, SomeRows, AllRows };
    struct alignas(64) Line {
        std::array<std::byte, 64> bytes;
    };

    void prepare(Loop& loop, const Kernel& kernel);
    /// Works out the uniforms. False if one traps.
    [[nodiscard]] bool beginLoop(const Loop& loop, const Slot* registers);
    [[nodiscard]] bool isInOrder(Loop& loop, const Query& query) const;
    void beginBatch(const Loop& loop, Table& table, std::size_t first);
    void prepareJournal(const Loop& loop, const Query& query, bool forAllBatches);
    void backUp(const Kernel& kernel, PlaceId id);
    [[nodiscard]] Outcome runSteps(const Loop& loop);
    [[nodiscard]] bool runRowByRow(const Kernel& kernel, const Step& step, Evaluator evaluate);
    [[nodiscard]] Entity firstActiveEntity();

    const Program& program_;
    Ecs& ecs_;
    std::vector<Loop> loops_;

    Batch batch_;
    const std::uint32_t* slots_ = nullptr; ///< Of the batch's entities.
    std::vector<Stream> streams_;
    std::vector<Slot> uniforms_; ///< By place.
    std::vector<Mask> parked_;
    std::vector<Line> scratch_;
    Journal journal_;
    std::vector<Saved> saved_; ///< By place.
};

} // namespace rondo::drift
