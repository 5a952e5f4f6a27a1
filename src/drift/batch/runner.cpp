#include "batch/runner.hpp"

#include "batch/folds.hpp"
#include "host/table.hpp"

namespace rondo::drift {
namespace {

using Kind = BatchRunner::Outcome::Kind;

/// The cost of getting ready for a loop, for each of its places and each table that it visits.
constexpr std::int64_t kPlaceWork = 8;
/// Listing an inner query does not pay for fewer rows than this, and is not worth more memory than this.
constexpr std::size_t kFewestOuterRows = 8, kLongestList = 1 << 23;

bool isThreadSafe(const Step& step) {
    return step.kind != Step::Kind::Host || hostFunctions()[step.target].isThreadSafe;
}

} // namespace

BatchRunner::BatchRunner(std::span<const Vectorized> kernels, std::span<const NativeKernel> native, Ecs& ecs)
    : ecs_(ecs), loops_(kernels.size()) {
    for (std::size_t index = 0; index < kernels.size(); index++) {
        if (!kernels[index]) continue;
        const Kernel& kernel = *kernels[index];
        Loop& loop = loops_[index] = {&kernel, native.empty() ? nullptr : native[index]};
        for (const Step& step : kernel.steps) loop.routines.push_back(vectorRoutineFor(step));
        loop.movesEntities = std::ranges::any_of(kernel.places, [&](const Place& place) {
            return place.isWritten && ecs.runtime().program.components[place.component].id == ComponentId::Transform;
        });
        loop.needsOrder = !std::ranges::all_of(kernel.folds, &Fold::isOrderFree);
        loop.canBeShared = kernel.folds.empty() && std::ranges::all_of(kernel.steps, isThreadSafe);
        uniforms_.resize(std::max(uniforms_.size(), kernel.places.size()));
        totals_.resize(std::max(totals_.size(), kernel.folds.size()));
        lists_.resize(std::max(lists_.size(), kernel.queries.size()));
    }
}

BatchRunner::Outcome BatchRunner::run(std::uint32_t index, Slot* registers) {
    Loop& loop = loops_[index];
    const Kernel& kernel = *loop.kernel;
    const Query& query = ecs_.queryOf(index);
    std::size_t rows = 0;
    tables_.clear();
    for (Table& table : ecs_.world().tables()) {
        // The root, which alone has `Scene`, is not an entity of the game.
        if (table.size() == 0 || !table.matches(query) || table.has(ComponentId::Scene)) continue;
        tables_.push_back(&table);
        rows += table.size();
    }
    ecs_.work() -= std::ssize(ecs_.world().tables());
    if (rows == 0) return {ecs_.work() < 0 ? Kind::OutOfWork : Kind::Finished};
    if (!kernel.queries.empty() && rows < kFewestOuterRows) return {Kind::HandedBack};

    const bool inOrder = (kernel.canFail || loop.needsOrder) && isInOrder(loop, query);
    if ((loop.needsOrder && !inOrder) || !workOutUniforms(kernel, registers)) return {Kind::HandedBack};
    const std::optional<std::int64_t> innerWork = listInnerQueries(kernel);
    if (!innerWork) return {Kind::HandedBack};
    ecs_.work() -= kPlaceWork * (std::ssize(kernel.places) + std::ssize(tables_));
    if (loop.movesEntities) ecs_.world().transformsChanged();

    const BatchJob job{&kernel, loop.native, loop.routines, uniforms_, lists_};
    const std::int64_t before = ecs_.work();
    std::int64_t guess = kernel.workOf(rows) + static_cast<std::int64_t>(rows) * *innerWork;
    for (const Step& step : kernel.steps) guess += static_cast<std::int64_t>(rows * step.work);
    const Runtime& runtime = ecs_.runtime();
    const bool isLarge = loop.canBeShared && std::cmp_greater_equal(guess, runtime.options.parallelThreshold);
    const std::size_t threads =
        isLarge ? std::min<std::size_t>(runtime.workers.available(), 1 + (rows - 1) / Kernel::kWordRows) : 1;

    // Threads that meet a failure undo all that they did, and one finds the same failure that it would have alone.
    const bool isFreeOfOrder = !kernel.canFail && kernel.folds.empty();
    Outcome outcome;
    if ((threads == 1 && !isFreeOfOrder) || !runShares(job, rows, threads))
        outcome = isFreeOfOrder ? Outcome{Kind::OutOfWork} : runInTurn(job, rows, inOrder, registers);
    if (loop.canBeShared) ecs_.sharedWork() += before - ecs_.work();
    return outcome;
}

bool BatchRunner::isInOrder(Loop& loop, const Query& query) const {
    const World& world = ecs_.world();
    ecs_.chargeForCache(loop.receipt, static_cast<std::int64_t>(world.count(query)));
    if (std::exchange(loop.knownLayout, world.layoutVersion()) == world.layoutVersion()) return loop.isInOrder;
    std::uint64_t last = 0;
    for (const Table* table : tables_) {
        for (const std::uint32_t slot : table->slots()) {
            const std::uint64_t serial = world.serial(world.entityAt(slot));
            if (serial < std::exchange(last, serial)) return loop.isInOrder = false;
        }
    }
    return loop.isInOrder = true;
}

bool BatchRunner::workOutUniforms(const Kernel& kernel, const Slot* registers) {
    for (PlaceId id = 0; id < kernel.places.size(); id++) {
        const Place& place = kernel.places[id];
        if (place.kind != Place::Kind::Uniform) continue;
        const Slot a = uniforms_[place.in[0]], b = uniforms_[place.in[1]], c = uniforms_[place.in[2]];
        Slot& value = uniforms_[id];
        switch (place.op) {
        case Op::Move: value = place.source ? registers[*place.source] : place.constant; break;
        case Op::Tick: value = static_cast<std::uint32_t>(ecs_.world().gameTick()); break;
        case Op::Load: value = ecs_.load(fromSlot<Entity>(a), place.component, place.field, place.type); break;
        case Op::HeapLoad: value = ecs_.heap().base()[a + b + place.field]; break;
        default:
            if (!place.evaluate(a, b, c, value)) return false;
        }
    }
    return true;
}

std::optional<std::int64_t> BatchRunner::listInnerQueries(const Kernel& kernel) {
    std::int64_t turns = 0;
    for (std::size_t index = 0; index < kernel.queries.size(); index++) {
        const InnerQuery& query = kernel.queries[index];
        const std::span<const Entity> entities = ecs_.matchesOf(query.loop);
        const std::size_t size = (entities.size() + 2) * query.values.size();
        if (size > kLongestList / kernel.queries.size()) return std::nullopt;
        ecs_.work() -= static_cast<std::int64_t>(size);
        turns += std::ssize(entities);

        lists_[index].assign(size, 0);
        Slot* next = lists_[index].data() + query.values.size();
        for (const Entity entity : entities) {
            for (const PlaceId id : query.values) {
                const Place& place = kernel.places[id];
                *next++ = spread(place.type, place.op == Op::Load
                                                 ? ecs_.load(entity, place.component, place.field, place.type)
                                                 : (place.op == Op::Move ? toSlot(entity) : 1));
            }
        }
    }
    return turns;
}

void BatchRunner::divide(const BatchJob& job, std::size_t rows, std::size_t count) {
    if (shares_.size() < count) shares_.resize(count);
    for (Share& share : shares_) {
        share.stretches.clear();
        share.rows = 0;
    }
    const std::size_t fair = 1 + (rows - 1) / count, longest = BatchWorker::longestRun(job);
    Share* share = shares_.data();
    for (Table* table : tables_) {
        for (std::size_t first = 0; first < table->size();) {
            if (share->rows >= fair) share++;
            const std::size_t room = (1 + (fair - share->rows - 1) / Kernel::kWordRows) * Kernel::kWordRows;
            const std::size_t length = std::min({longest, room, table->size() - first});
            share->stretches.push_back({table, first, length});
            share->rows += length;
            first += length;
        }
    }
}

bool BatchRunner::runShares(const BatchJob& job, std::size_t rows, std::size_t count) {
    divide(job, rows, count);
    // The rows that the last loop ended with are still in the cache, so this one starts with them.
    goesBackward_ = !goesBackward_;
    if (goesBackward_)
        for (Share& share : shares_) std::ranges::reverse(share.stretches);

    const std::int64_t allowed = ecs_.work();
    const auto runShare = [&](std::uint32_t index, std::uint32_t thread) {
        Share& share = shares_[index];
        share.worker.begin(job, ecs_.helper(thread), allowed, share.rows, share.stretches.size());
        share.isFinished = std::ranges::all_of(share.stretches, [&](const Stretch& stretch) {
            return share.worker.run(*stretch.table, stretch.first, stretch.rows);
        });
    };
    ecs_.runtime().workers.run(static_cast<std::uint32_t>(count), runShare);

    const std::span<const Share> shares(shares_.data(), count);
    std::int64_t left = allowed;
    for (const Share& share : shares) left -= allowed - share.worker.workLeft();
    const bool finished = left >= 0 && std::ranges::all_of(shares, &Share::isFinished);
    if (!finished)
        for (const Share& share : shares) share.worker.undo();
    ecs_.work() = finished ? left : allowed;
    return finished;
}

/// In creation order, a failure undoes only its own batch. Otherwise any earlier batch may hold later entities.
BatchRunner::Outcome BatchRunner::runInTurn(const BatchJob& job, std::size_t rows, bool isInOrder, Slot* registers) {
    const std::vector<Fold>& folds = job.kernel->folds;
    divide(job, rows, 1);
    BatchWorker& worker = shares_.front().worker;
    const std::vector<Stretch>& stretches = shares_.front().stretches;
    std::int64_t workKept = ecs_.work();
    std::size_t rowsDone = 0, rowsKept = 0;
    worker.begin(job, ecs_, workKept, isInOrder ? Kernel::kRows : rows, isInOrder ? 1 : stretches.size());
    for (std::size_t index = 0; index < folds.size(); index++) totals_[index] = registers[folds[index].total];

    for (const Stretch& stretch : stretches) {
        bool succeeded = worker.run(*stretch.table, stretch.first, stretch.rows);
        for (std::size_t index = 0; succeeded && index < folds.size(); index++)
            succeeded = takeInTerms(folds[index], worker.contentsOf(folds[index].terms), stretch.rows, totals_[index]);
        if (!succeeded) {
            worker.undo();
            ecs_.work() = workKept;
            return {job.kernel->canFail ? Kind::HandedBack : Kind::OutOfWork, rowsKept};
        }
        rowsDone += stretch.rows;
        if (!isInOrder && rowsDone < rows) continue;
        worker.keep();
        workKept = worker.workLeft();
        rowsKept = rowsDone;
        for (std::size_t index = 0; index < folds.size(); index++) registers[folds[index].total] = totals_[index];
    }
    ecs_.work() = workKept;
    return {};
}

} // namespace rondo::drift
