// The portable back end: each step of a kernel is a pass over the batch.
#include "batch/worker.hpp"
#include "host/ecs.hpp"
#include "host/table.hpp"

namespace rondo::drift {
namespace {

/// A place as a step that visits rows one by one sees it.
struct Cells {
    Stream stream;
    std::size_t size = 0; ///< Zero for a mask.

    Cells(Stream values, Type type) : stream(values), size(type == Type::Bool ? 0 : sizeOf(type)) {}

    [[nodiscard]] Slot get(std::size_t row) const {
        return size == 0 ? stream.bit(row) : loadSlot(stream.data, stream.indexOf(row), size);
    }
    void set(std::size_t row, Slot value) const {
        if (size == 0)
            stream.setBit(row, value != 0);
        else
            storeSlot(stream.data, row, size, value);
    }
};

void activateAll(Batch& batch) {
    batch.activeCount = batch.rows;
    batch.words = (batch.rows + Kernel::kWordRows - 1) / Kernel::kWordRows;
    batch.isListed = false;
    auto& words = batch.active.words;
    std::fill(std::fill_n(words.begin(), batch.words, ~std::uint64_t{0}), words.end(), 0);
    words[batch.words - 1] >>= batch.words * Kernel::kWordRows - batch.rows;
}

bool callHost(Batch& batch, const Step& step, const std::array<Slot, 3>& in, Slot& out) {
    batch.ecs->work() = batch.work;
    const bool succeeded = hostFunctions()[step.target].native(*batch.ecs, in.data(), &out);
    batch.work = batch.ecs->work();
    return succeeded && batch.work >= 0;
}

} // namespace

bool computeRow(Batch& batch, const Step& step, const std::array<Slot, 3>& in, Slot& out) {
    switch (step.kind) {
    case Step::Kind::Gather:
        out = batch.ecs->load(fromSlot<Entity>(in[0]), step.target, step.detail, step.result);
        break;
    case Step::Kind::Fetch: out = batch.heap[in[0] + in[1] + step.detail]; break;
    case Step::Kind::Host: return callHost(batch, step, in, out);
    default: return step.evaluate(in[0], in[1], in[2], out);
    }
    return true;
}

bool BatchWorker::runSteps() {
    const std::span<const Step> steps = job_.kernel->steps;
    activateAll(batch_);
    for (std::size_t at = 0; at < steps.size();) {
        const Step& step = steps[at];
        const Routine routine = job_.routines[at++];
        if (step.out != 0) {
            if ((!routine || batch_.isSparse()) && !batch_.isListed) listActiveRows(batch_);
            if (job_.kernel->canFail) backUp(step.out, batch_.isSparse());
            if (!(routine ? routine(step, batch_) : runRowByRow(step))) return false;
        } else if (routine) {
            routine(step, batch_);
            if (batch_.activeCount == 0) at = step.nextJoin;
        } else if (step.kind == Step::Kind::Repeat) {
            batch_.work -= static_cast<std::int64_t>(step.work * batch_.activeCount);
            if (batch_.work < 0) return false;
            at = step.target;
        } else {
            moveCursor(step);
        }
    }
    return true;
}

void BatchWorker::moveCursor(const Step& step) const {
    const InnerQuery& query = job_.kernel->queries[step.detail];
    Cursor& cursor = batch_.cursorOf(query);
    cursor.current = step.kind == Step::Kind::Open ? cursor.beforeFirst : cursor.current + query.values.size();
    for (std::size_t index = 0; index < query.values.size(); index++)
        batch_.fill(query.values[index], cursor.current[index]);
}

bool BatchWorker::runRowByRow(const Step& step) {
    const auto cells = [&](PlaceId id) { return Cells(streams_[id], job_.kernel->places[id].type); };
    const Cells a = cells(step.in[0]), b = cells(step.in[1]), c = cells(step.in[2]), out = cells(step.out);
    for (const std::size_t row : batch_.activeRows()) {
        Slot value = 0;
        if (!computeRow(batch_, step, {a.get(row), b.get(row), c.get(row)}, value)) return false;
        out.set(row, value);
    }
    return true;
}

} // namespace rondo::drift
