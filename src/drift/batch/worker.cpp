#include "batch/worker.hpp"

#include "host/ecs.hpp"

namespace rondo::drift {

static_assert(Table::kRowPadding % Kernel::kWordRows == 0, "steps work in whole words, past a table's last row");

void BatchWorker::begin(const BatchJob& job, Ecs& ecs, std::int64_t work, std::size_t undoableRows,
                        std::size_t undoableBatches) {
    const Kernel& kernel = *job.kernel;
    const auto makeRoom = [](auto& list, std::size_t size) { list.resize(std::max(list.size(), size)); };
    makeRoom(streams_, kernel.places.size());
    makeRoom(saved_, kernel.places.size());
    makeRoom(scratch_, kernel.scratchSize / sizeof(Line));
    job_ = job;
    batch_.kernel = &kernel;
    batch_.ecs = &ecs;
    batch_.heap = ecs.heap().base();
    batch_.streams = streams_.data();
    batch_.scratch = reinterpret_cast<std::byte*>(scratch_.data());
    batch_.work = work;
    batch_.parked = reinterpret_cast<Mask*>(batch_.scratch + kernel.masksOffset);
    std::fill_n(batch_.parked, kernel.maskCount, Mask{});

    std::size_t written = 0, rowSize = 0;
    columns_.clear();
    for (PlaceId id = 0; id < kernel.places.size(); id++) {
        const Place& place = kernel.places[id];
        const bool isShared = place.kind == Place::Kind::Uniform || place.kind == Place::Kind::Current;
        const std::size_t stride =
            place.type == Type::Bool ? sizeof(std::uint64_t) : Kernel::kWordRows * sizeOf(place.type);
        streams_[id] = {batch_.scratch + place.offset, isShared ? 0 : stride};
        if (place.kind == Place::Kind::Uniform) batch_.fill(id, spread(place.type, job.uniforms[id]));
        if (place.kind == Place::Kind::Column) columns_.push_back(id);
        written += place.isWritten;
        rowSize += place.isWritten ? sizeOf(place.type) : 0;
    }
    for (std::size_t index = 0; index < kernel.queries.size(); index++)
        batch_.cursorOf(kernel.queries[index]).beforeFirst = job.lists[index].data();

    // Room for the worst case, so that whether a tick allocates does not depend on which branches rows take.
    journal_.clear();
    if (!kernel.canFail) return;
    const std::size_t cells = (undoableRows + undoableBatches * Kernel::kWordRows) * written / Batch::kSparseRatio;
    journal_.reserve(undoableBatches * written, undoableRows * rowSize, cells);
}

std::size_t BatchWorker::longestRun(const BatchJob& job) {
    const Kernel& kernel = *job.kernel;
    const bool needsBatches = !job.native || kernel.canFail || kernel.handles != 0 || !kernel.folds.empty();
    return needsBatches ? Kernel::kRows : 16 * Kernel::kRows;
}

bool BatchWorker::run(Table& table, std::size_t first, std::size_t rows) {
    const Kernel& kernel = *job_.kernel;
    const Program& program = batch_.ecs->runtime().program;
    batch_.rows = rows;
    batch_.work -= kernel.workOf(rows);
    for (const PlaceId id : columns_) {
        const Place& place = kernel.places[id];
        saved_[id] = Saved::Nothing;
        streams_[id].data =
            table.data(program.components[place.component].id, place.field) + first * sizeOf(place.type);
        if (job_.native && kernel.canFail) backUp(id, false);
    }
    fillBuffers(table, first);
    const bool finished = job_.native ? job_.native(batch_) : runSteps();
    if (batch_.ecs->failed()) std::ignore = batch_.ecs->takeFailure();
    return finished && batch_.work >= 0;
}

void BatchWorker::fillBuffers(const Table& table, std::size_t first) {
    const Kernel& kernel = *job_.kernel;
    if (kernel.handles != 0) {
        const World& world = batch_.ecs->world();
        std::ranges::transform(table.slots().subspan(first, batch_.rows), streams_[kernel.handles].word<Entity>(0),
                               [&](std::uint32_t slot) { return world.entityAt(slot); });
    }
    for (const Fold& fold : kernel.folds)
        std::fill_n(streams_[fold.terms].word<Slot>(0), batch_.rows * sizeOf(fold.type) / sizeof(Slot) + 1,
                    spread(fold.type, fold.neutral));
}

/// Before a step writes to a place. Most columns are written either for all rows, or once for a few.
void BatchWorker::backUp(PlaceId id, bool onlyActiveRows) {
    const Place& place = job_.kernel->places[id];
    if (!place.isWritten || saved_[id] == Saved::AllRows) return;
    if (saved_[id] == Saved::Nothing && onlyActiveRows) {
        journal_.saveCells(streams_[id].data, sizeOf(place.type), batch_.activeRows());
        saved_[id] = Saved::SomeRows;
    } else {
        journal_.saveBlock(streams_[id].data, batch_.rows * sizeOf(place.type));
        saved_[id] = Saved::AllRows;
    }
}

} // namespace rondo::drift
