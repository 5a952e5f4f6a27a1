#include "batch/runner.hpp"

#include "host/table.hpp"

namespace rondo::drift {
namespace {

static_assert(Table::kRowPadding % Kernel::kWordRows == 0, "steps work in whole words, past a table's last row");

/// The cost of starting a step, and the rows of a vector step that cost as much as one row alone.
constexpr std::int64_t kStepWork = 12, kRowsPerWork = 16;

/// The root, which alone has `Scene`, is not an entity of the game.
bool isVisited(const Table& table, const Query& query) {
    return table.size() > 0 && table.matches(query) && !table.has(ComponentId::Scene);
}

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

} // namespace

BatchRunner::BatchRunner(const Program& program, std::span<const Vectorized> kernels, Ecs& ecs)
    : program_(program), ecs_(ecs), loops_(kernels.size()) {
    for (std::size_t index = 0; index < kernels.size(); index++)
        if (kernels[index]) prepare(loops_[index], *kernels[index]);
    batch_.streams = streams_.data();
    batch_.parked = parked_.data();
}

void BatchRunner::prepare(Loop& loop, const Kernel& kernel) {
    loop.kernel = &kernel;
    for (const Step& step : kernel.steps) {
        loop.actions.push_back(
            {vectorRoutineFor(step), evaluatorOf(step.op, step.type, step.result), infoOf(step.op).work});
        loop.canTrap |= step.canTrap;
    }
    for (PlaceId id = 0; id < kernel.places.size(); id++) {
        const Place& place = kernel.places[id];
        if (place.kind == Place::Kind::Uniform) loop.uniforms.push_back(id);
        if (place.kind == Place::Kind::Column) loop.columns.push_back(id);
        loop.movesEntities |= place.isWritten && program_.components[place.component].id == ComponentId::Transform;
    }
    const auto makeRoom = [](auto& list, std::size_t size) { list.resize(std::max(list.size(), size)); };
    makeRoom(streams_, kernel.places.size());
    makeRoom(uniforms_, kernel.places.size());
    makeRoom(saved_, kernel.places.size());
    makeRoom(parked_, kernel.maskCount);
    makeRoom(scratch_, kernel.scratchSize / sizeof(Line));
}

BatchRunner::Outcome BatchRunner::run(std::uint32_t loop, const Slot* registers) {
    Loop& prepared = loops_[loop];
    const Query& query = ecs_.queryOf(loop);
    // In creation order, a trap undoes only its own batch. Otherwise any earlier batch may hold later entities.
    const bool undoesAll = prepared.canTrap && !isInOrder(prepared, query);
    if (!beginLoop(prepared, registers)) return {Outcome::Kind::Trapped};
    if (prepared.canTrap) prepareJournal(prepared, query, undoesAll);
    std::size_t done = 0;
    for (Table& table : ecs_.world().tables()) {
        if (!isVisited(table, query)) continue;
        for (std::size_t first = 0; first < table.size(); first += Kernel::kRows) {
            beginBatch(prepared, table, first);
            if (!undoesAll) journal_.clear();
            const Outcome outcome = runSteps(prepared);
            if (outcome.kind == Outcome::Kind::OutOfWork) return outcome;
            if (outcome.kind == Outcome::Kind::Trapped) {
                journal_.undo();
                if (ecs_.failed()) std::ignore = ecs_.takeFailure();
                return {outcome.kind, undoesAll ? 0 : done};
            }
            ecs_.work() -= kStepWork;
            if (ecs_.work() < 0) return {Outcome::Kind::OutOfWork};
            done += batch_.rows;
        }
    }
    return {};
}

bool BatchRunner::isInOrder(Loop& loop, const Query& query) const {
    const World& world = ecs_.world();
    ecs_.chargeForCache(loop.receipt, static_cast<std::int64_t>(world.count(query)));
    if (std::exchange(loop.knownLayout, world.layoutVersion()) == world.layoutVersion()) return loop.isInOrder;
    std::uint64_t last = 0;
    for (const Table& table : world.tables()) {
        if (!isVisited(table, query)) continue;
        for (const std::uint32_t slot : table.slots()) {
            const std::uint64_t serial = world.serial(world.entityAt(slot));
            if (serial < std::exchange(last, serial)) return loop.isInOrder = false;
        }
    }
    return loop.isInOrder = true;
}

bool BatchRunner::beginLoop(const Loop& loop, const Slot* registers) {
    const std::vector<Place>& places = loop.kernel->places;
    for (PlaceId id = 0; id < places.size(); id++) {
        const Place& place = places[id];
        const std::size_t stride =
            place.type == Type::Bool ? sizeof(std::uint64_t) : Kernel::kWordRows * sizeOf(place.type);
        streams_[id] = {reinterpret_cast<std::byte*>(scratch_.data()) + place.offset,
                        place.kind == Place::Kind::Uniform ? 0 : stride};
    }
    for (const PlaceId id : loop.uniforms) {
        const Place& place = places[id];
        Slot& value = uniforms_[id];
        if (place.op == Op::Move)
            value = (place.source.isRegister() ? registers : program_.constants.data())[place.source.index];
        else if (place.op == Op::Tick)
            value = static_cast<std::uint32_t>(ecs_.world().tick());
        else if (place.op == Op::Load)
            value = ecs_.load(fromSlot<Entity>(uniforms_[place.in[0]]), place.component, place.field, place.type);
        else if (!place.evaluate(uniforms_[place.in[0]], uniforms_[place.in[1]], uniforms_[place.in[2]], value))
            return false;

        const std::size_t size = sizeOf(place.type);
        const Slot repeated = place.type == Type::Bool ? 0 - value : value * (~Slot{0} / (~Slot{0} >> (64 - 8 * size)));
        std::fill_n(streams_[id].word<Slot>(0), Kernel::kWordRows * size / sizeof(Slot), repeated);
    }
    std::fill_n(parked_.begin(), loop.kernel->maskCount, Mask{});
    if (loop.movesEntities) ecs_.world().transformsChanged();
    ecs_.work() -= kStepWork * std::ssize(loop.uniforms) + std::ssize(places) + std::ssize(ecs_.world().tables());
    return true;
}

void BatchRunner::beginBatch(const Loop& loop, Table& table, std::size_t first) {
    const std::size_t rows = std::min(Kernel::kRows, table.size() - first);
    batch_.rows = batch_.activeCount = rows;
    batch_.words = (rows + Kernel::kWordRows - 1) / Kernel::kWordRows;
    batch_.isListed = false;
    auto& words = batch_.active.words;
    std::fill(std::fill_n(words.begin(), batch_.words, ~std::uint64_t{0}), words.end(), 0);
    words[batch_.words - 1] >>= batch_.words * Kernel::kWordRows - rows;

    slots_ = table.slots().data() + first;
    for (const PlaceId id : loop.columns) {
        const Place& place = loop.kernel->places[id];
        saved_[id] = Saved::Nothing;
        streams_[id].data =
            table.data(program_.components[place.component].id, place.field) + first * sizeOf(place.type);
    }
}

/// Makes room for the worst case, so that whether a tick allocates does not depend on which branches rows take.
void BatchRunner::prepareJournal(const Loop& loop, const Query& query, bool forAllBatches) {
    std::size_t batches = 0, columns = 0, rowSize = 0;
    for (const Table& table : ecs_.world().tables())
        if (isVisited(table, query)) batches += (table.size() + Kernel::kRows - 1) / Kernel::kRows;
    if (!forAllBatches) batches = 1;
    for (const PlaceId id : loop.columns) {
        const Place& place = loop.kernel->places[id];
        columns += place.isWritten;
        rowSize += place.isWritten ? sizeOf(place.type) : 0;
    }
    const std::size_t rows = batches * Kernel::kRows;
    journal_.clear();
    journal_.reserve(batches * columns, rows * rowSize, rows * columns / Batch::kSparseRatio);
}

/// Before a step writes to a place. Most columns are written either for all rows, or once for a few.
void BatchRunner::backUp(const Kernel& kernel, PlaceId id) {
    const Place& place = kernel.places[id];
    if (place.kind != Place::Kind::Column || saved_[id] == Saved::AllRows) return;
    if (saved_[id] == Saved::Nothing && batch_.isSparse()) {
        journal_.saveCells(streams_[id].data, sizeOf(place.type), batch_.activeRows());
        saved_[id] = Saved::SomeRows;
    } else {
        journal_.saveBlock(streams_[id].data, batch_.rows * sizeOf(place.type));
        saved_[id] = Saved::AllRows;
    }
}

BatchRunner::Outcome BatchRunner::runSteps(const Loop& loop) {
    const std::span<const Step> steps = loop.kernel->steps;
    const auto denseWork = static_cast<std::int64_t>(batch_.words * Kernel::kWordRows) / kRowsPerWork;
    std::int64_t& work = ecs_.work();
    for (std::size_t at = 0; at < steps.size();) {
        const Step& step = steps[at];
        const Action& action = loop.actions[at++];
        work -= kStepWork;
        if (step.kind == Step::Kind::Repeat) {
            if (work < 0) return {Outcome::Kind::OutOfWork, 0, &step, firstActiveEntity()};
            at = step.target;
        } else if (step.out == 0) {
            action.routine(step, batch_);
            if (batch_.activeCount == 0) at = step.nextJoin;
        } else {
            const bool oneByOne = !action.routine || batch_.isSparse();
            if (oneByOne && !batch_.isListed) listActiveRows(batch_);
            if (loop.canTrap) backUp(*loop.kernel, step.out);
            work -= action.work * (oneByOne ? static_cast<std::int64_t>(batch_.activeCount) : denseWork);
            if (!(action.routine ? action.routine(step, batch_) : runRowByRow(*loop.kernel, step, action.evaluate)))
                return {Outcome::Kind::Trapped};
        }
    }
    return {};
}

bool BatchRunner::runRowByRow(const Kernel& kernel, const Step& step, Evaluator evaluate) {
    const auto cells = [&](PlaceId id) { return Cells(streams_[id], kernel.places[id].type); };
    const Cells a = cells(step.in[0]), b = cells(step.in[1]), c = cells(step.in[2]), out = cells(step.out);
    const auto forEachRow = [&](auto compute) {
        for (const std::size_t row : batch_.activeRows()) {
            Slot value = 0;
            if (!compute(row, value)) return false;
            out.set(row, value);
        }
        return true;
    };
    switch (step.kind) {
    case Step::Kind::Handles:
        return forEachRow([&](std::size_t row, Slot& value) {
            value = toSlot(ecs_.world().entityAt(slots_[row]));
            return true;
        });
    case Step::Kind::Gather:
        return forEachRow([&](std::size_t row, Slot& value) {
            value = ecs_.load(fromSlot<Entity>(a.get(row)), step.target, step.detail, step.result);
            return true;
        });
    case Step::Kind::Host:
        return forEachRow([&, native = hostFunctions()[step.target].native](std::size_t row, Slot& value) {
            return native(ecs_, std::array{a.get(row), b.get(row), c.get(row)}.data(), &value);
        });
    default:
        return forEachRow(
            [&](std::size_t row, Slot& value) { return evaluate(a.get(row), b.get(row), c.get(row), value); });
    }
}

Entity BatchRunner::firstActiveEntity() {
    const World& world = ecs_.world();
    listActiveRows(batch_);
    const auto serial = [&](std::size_t row) { return world.serial(world.entityAt(slots_[row])); };
    return world.entityAt(slots_[std::ranges::min(batch_.activeRows(), {}, serial)]);
}

} // namespace rondo::drift
