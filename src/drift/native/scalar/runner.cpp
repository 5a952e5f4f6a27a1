#include "native/scalar/runner.hpp"

#include "host/table.hpp"
#include "run/failures.hpp"
#include "run/queries.hpp"

namespace rondo::drift::scalar {
namespace {

/// For a signal's handler, which runs on whichever stack is in use.
constexpr std::size_t kSpareSlots = 32 << 10;

/// What an entity that lacks a component reads.
constexpr Slot kZero = 0;

/// Enough for the deepest calls that the two limits allow. Each frame takes a share of one limit or the other that is
/// at least its share of `deepest`.
std::size_t stackSizeOf(const Program& program, const Code& code) {
    std::size_t largest = 0, deepest = 0;
    for (std::size_t function = 0; function < code.frames.size(); function++) {
        const std::size_t size = code.frames[function].size + 1,
                          registers = program.functions[function].registers.size();
        largest = std::max(largest, size + registers);
        if (code.frames[function].calls)
            deepest = std::max(deepest, size * std::min(kDeepestCall, kMostRegisters / (registers + 1) + 1));
    }
    return 2 * (largest + deepest) + kSpareSlots;
}

} // namespace

Runner::Runner(const Program& program, const Code& code, Ecs& ecs, BatchRunner& batches)
    : program_(program), code_(code), ecs_(ecs), batches_(batches), stackSize_(stackSizeOf(program, code)),
      lookups_(code.plan.lookupSlots), isLookedUp_(program.components.size()), rows_(program.loops.size()) {
    for (const QueryLoop& loop : program.loops)
        registers_.resize(std::max(registers_.size(), program.functions[loop.function].registers.size()));
    lookedUp_.reserve(program.components.size());
    for (ComponentIndex component = 0; component < program.components.size(); component++) forgetLookup(component);
    context_.lookups = lookups_.data();
    context_.registers = registers_.data();
    context_.runner = this;
}

Status Runner::run(const Function& function, std::span<const Slot> arguments, std::span<Slot> result) {
    if (!stack_) stack_ = std::make_unique_for_overwrite<Slot[]>(stackSize_);
    Slot* const top = stack_.get() + stackSize_ - function.parameterCount;
    std::ranges::copy(arguments, top);
    context_.tick = static_cast<std::uint32_t>(ecs_.world().gameTick());
    context_.heap = ecs_.heap().base();
    context_.visits = 0;
    const std::int64_t registers = static_cast<std::int64_t>(kMostRegisters) - std::ssize(function.registers);
    const std::uint8_t* start = code_.machine->bytes().data() + code_.starts[&function - program_.functions.data()];

    enterCode();
    const bool finished = code_.machine->entry<Code::Entry>(code_.entry)(
        &context_, start, (registers << kRoomShift) + static_cast<std::int64_t>(kDeepestCall), top);
    leaveCode();
    if (!finished) return std::unexpected(*std::exchange(failure_, std::nullopt));
    std::copy_n(context_.results.begin(), result.size(), result.begin());
    return {};
}

void Runner::leaveCode() {
    ecs_.work() = context_.work;
    if (std::exchange(context_.movedTransforms, false)) ecs_.world().transformsChanged();
}

void Runner::enterCode() {
    context_.work = ecs_.work();
    if (std::exchange(layout_, ecs_.world().layoutVersion()) == ecs_.world().layoutVersion()) return;
    for (const ComponentIndex component : lookedUp_) forgetLookup(component);
    lookedUp_.clear();
}

void Runner::forgetLookup(ComponentIndex component) {
    const LookupPlan& plan = code_.plan.lookups[component];
    Slot* const lookup = &lookups_[plan.first];
    lookup[LookupPlan::kEntity] = lookup[LookupPlan::kIsPresent] = 0;
    std::fill_n(lookup + LookupPlan::kAddresses, plan.fields.size(), toSlot(&kZero));
    isLookedUp_[component] = false;
}

const Run* Runner::findRuns(std::uint32_t loop, std::span<const Entity> entities) {
    World& world = ecs_.world();
    Rows& rows = rows_[loop];
    if (rows.layout == world.layoutVersion() && rows.count == entities.size()) return rows.runs.data();
    rows.layout = world.layoutVersion();
    rows.count = entities.size();

    const std::vector<FieldName>& fields = code_.plan.loops[loop].columns;
    rows.columns.resize(world.tables().size() * fields.size());
    rows.runs.clear();
    const Table* last = nullptr;
    for (const Entity& entity : entities) {
        Table& table = world.tableOf(entity);
        const auto row = static_cast<std::uint32_t>(world.rowOf(entity));
        if (std::exchange(last, &table) == &table && row == rows.runs.back().end) {
            rows.runs.back().end++;
            continue;
        }
        std::byte** const columns = rows.columns.data() + (&table - world.tables().data()) * fields.size();
        for (std::size_t i = 0; i < fields.size(); i++)
            columns[i] = table.data(program_.components[fields[i].component].id, fields[i].field);
        rows.runs.push_back({row, row + 1, reinterpret_cast<std::uintptr_t>(&entity) - row * sizeof entity, columns});
    }
    rows.runs.emplace_back();
    return rows.runs.data();
}

Slot evaluate(Context& context, Slot evaluator, Slot*) {
    auto& [a, b, c] = context.operands;
    return fromSlot<Evaluator>(evaluator)(a, b, c, a);
}

Slot callHost(Context& context, Slot function, Slot* frame) {
    Runner& runner = *context.runner;
    runner.leaveCode();
    const bool succeeded = fromSlot<const HostFunction*>(function)->native(runner.ecs_, frame, context.results.data());
    runner.enterCode();
    if (!succeeded) runner.failure_ = runner.ecs_.takeFailure();
    return succeeded;
}

Slot allocate(Context& context, Slot shape, Slot*) {
    const Ref object = context.runner->ecs_.heap().allocate(static_cast<std::uint32_t>(shape));
    if (!object) context.runner->failure_ = Heap::outOfMemory();
    return object;
}

Slot lookUp(Context& context, Slot component, Slot*) {
    Runner& runner = *context.runner;
    World& world = runner.ecs_.world();
    const Component& definition = runner.program_.components[component];
    const LookupPlan& plan = runner.code_.plan.lookups[component];
    const auto entity = fromSlot<Entity>(context.operands[0]);
    if (!runner.isLookedUp_[component]) runner.lookedUp_.push_back(static_cast<ComponentIndex>(component));
    runner.isLookedUp_[component] = true;

    Slot* const lookup = context.lookups + plan.first;
    Table* const table = world.has(entity, definition.id) ? &world.tableOf(entity) : nullptr;
    const std::size_t row = table ? world.rowOf(entity) : 0;
    lookup[LookupPlan::kEntity] = context.operands[0];
    lookup[LookupPlan::kIsPresent] = table != nullptr;
    Slot* address = lookup + LookupPlan::kAddresses;
    for (const std::uint32_t field : plan.fields)
        *address++ =
            table ? toSlot(table->data(definition.id, field) + row * sizeOf(definition.types[field])) : toSlot(&kZero);
    return 1;
}

Slot beginLoop(Context& context, Slot loop, Slot*) {
    Runner& runner = *context.runner;
    const auto index = static_cast<std::uint32_t>(loop);
    runner.leaveCode();
    Result<Visits> left = beginQuery(index, runner.ecs_, &runner.batches_, context.registers, context.visits);
    runner.enterCode();
    if (!left) {
        runner.failure_ = std::move(left.error());
        return 0;
    }
    if (!*left) return kLoopFinished;
    const std::span<const Entity> entities = **left;
    const std::size_t first = std::exchange(context.visits, context.visits + entities.size());
    if (runner.code_.plan.loops[index].isDirect) return toSlot(runner.findRuns(index, entities));
    if (runner.copies_.size() < context.visits) runner.copies_.resize(context.visits);
    context.copies = runner.copies_.data();
    std::ranges::copy(entities, context.copies + first);
    return kLoopCopied;
}

} // namespace rondo::drift::scalar
