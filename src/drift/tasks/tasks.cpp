#include "tasks/tasks.hpp"

#include "run/failures.hpp"

#include <cmath>

namespace rondo::drift {
namespace {

/// Starting a task and ending it; entering code from outside.
constexpr std::int64_t kTaskWork = 32, kEntryWork = 32;

/// Rounds up, but an f32 such as 0.1 that is as near as it can be to a whole number of ticks stands for that number.
std::uint64_t dueAfter(float seconds, const World& world) {
    const double exact = static_cast<double>(seconds) * world.ticksPerSecond(), nearest = std::round(exact);
    if (exact >= 0x1p53) return TaskTree::kNever;
    if (!(exact > 0)) return world.gameTick();
    const bool snaps = std::abs(exact - nearest) <= std::max(1e-9, exact * 0x1p-23);
    return world.gameTick() + static_cast<std::uint64_t>(snaps ? nearest : std::ceil(exact));
}

} // namespace

Tasks::Tasks(Runtime& runtime, Lane& lane, EventHooks& hooks)
    : program_(runtime.program), tables_(program_.tasks), world_(runtime.world), runtime_(runtime), lane_(lane),
      hooks_(hooks), isUsed_(std::ranges::any_of(program_.functions, &Function::isTaskOrHandler) ||
                             !tables_.events.empty() || !tables_.states.empty()),
      machinesByEntity_(tables_.machines.size()), writer_(lane.ecs) {
    runtime.tasks = this;
    runtime.heap.addRoots(*this);
    openChannels();
    for (const MachineState& state : tables_.states) stateNames_.push_back(world_.texts().pin(state.name));
}

Status Tasks::beforeSystems() {
    lane_.ecs.leaveSystems();
    endOrphans();
    Status status;
    if (!world_.paused())
        tree_.pass(world_.gameTick(), [&](TaskSlot slot) { return (status = resume(slot)).has_value(); });
    if (status) status = startNewcomers();
    if (status) status = deliverArrivals();
    return settle(std::move(status));
}

Status Tasks::settle(Status status) {
    lane_.ecs.leaveSystems();
    for (; status && !requests_.empty(); requests_.pop_front()) status = perform(requests_.front());
    event_ = 0;
    if (status) return status;
    requests_.clear();
    tree_.endRunning();
    return status;
}

Status Tasks::perform(const Request& request) {
    // A listener that answers each event with another would otherwise go on for ever.
    lane_.ecs.work() -= kEntryWork + std::ssize(request.json);
    if (lane_.ecs.work() < 0) return std::unexpected(outOfWork());
    if (request.kind == Request::Kind::Emit) {
        world_.emit(RuleKind::System, std::string(world_.texts()[request.channel->name]), request.json);
        return deliver(*request.channel, request.json);
    }
    const std::optional<TaskSlot> machine = findMachine(request.machine);
    if (!machine) return {};
    if (request.kind == Request::Kind::Enter) return enter(*machine);
    if (request.kind == Request::Kind::Send) return tellOne(*machine, *request.channel, request.json);
    std::erase(machines_, *machine);
    tree_.end(*machine);
    return {};
}

Status Tasks::run(std::uint32_t index, std::initializer_list<Slot> arguments, Entity entity) {
    const Function& function = program_.functions[index];
    arguments_ = arguments;
    arguments_.resize(function.parameterCount);
    lane_.ecs.work() -= kEntryWork + function.parameterCount;
    sender_ = entity;
    Status status = lane_.run(function, arguments_);
    sender_ = {};
    runtime_.heap.collectIfDue();
    if (status && lane_.ecs.work() >= 0) return status;
    if (status) {
        status = std::unexpected(outOfWork());
        placeError(status.error(), function, function.code.back().span);
    }
    // A class that failed as its entity was destroyed has said who it was.
    if (status.error().rule.empty()) status.error().rule = function.name;
    if (status.error().entity.empty() && world_.alive(entity)) status.error().entity = world_.label(entity);
    return status;
}

Result<TaskSlot> Tasks::start(Task task) {
    lane_.ecs.work() -= kTaskWork;
    const std::uint32_t limit = runtime_.options.limits.tasks;
    if (tree_.size() < limit) return tree_.add(task);
    return std::unexpected(Error{"drift.task-limit",
                                 format("there are more than {} tasks and state machines", limit),
                                 {},
                                 "look for tasks that spawn without end; if they are meant, raise limits.systemTasks "
                                 "in game.json",
                                 Severity::Limit});
}

void Tasks::wait(TaskSlot task, std::uint32_t await, Ref frame, float seconds) {
    tree_.suspend(task, await, frame, dueAfter(seconds, world_));
}

bool Tasks::stopped(TaskSlot task) {
    // After `become` the slot is free, or belongs to a younger task, which has stopped already.
    if (tree_[task].phase == Task::Phase::Running) tree_.end(task);
    return tree_[task].phase == Task::Phase::Waiting;
}

Status Tasks::resume(TaskSlot slot) {
    Task& task = tree_[slot];
    if (task.entity && !world_.active(task.entity)) return {};
    const Await& await = tables_.awaits[task.at];
    task.phase = Task::Phase::Running;
    RONDO_TRY(run(await.function, {slot, await.point, std::exchange(task.frame, 0)}, task.entity));
    stopped(slot);
    return {};
}

void Tasks::trace(Heap& heap) {
    heap.keep(event_);
    for (const TaskTree::Turn& turn : tree_.turns()) heap.keep(tree_[static_cast<TaskSlot>(turn.task)].frame);
}

void Tasks::save(SnapshotWriter& out) const {
    if (!isUsed_) return;
    tree_.save(out);
    out.list(machines_);
}

void Tasks::restore(SnapshotReader& in) {
    if (!isUsed_) return;
    tree_.restore(in);
    in.list(machines_);
    indexMachines();
}

void Tasks::describe(Visitor& visitor) const {
    if (!isUsed_) return;
    visitor.unsignedInteger("taskSequence", tree_.started());
    ValueDescriber values(runtime_.heap, visitor);
    for (const auto& [name, phase] : {std::pair("machines", Task::Phase::Machine), {"tasks", Task::Phase::Waiting}}) {
        visitor.beginList(name);
        for (const auto [due, slot] : tree_.turns())
            if (const Task& task = tree_[static_cast<TaskSlot>(slot)]; task.phase == phase)
                describeTask(task, due, values, visitor);
        visitor.end();
    }
    values.finish();
}

void Tasks::describeTask(const Task& task, std::uint64_t due, ValueDescriber& values, Visitor& visitor) const {
    visitor.beginObject({});
    visitor.unsignedInteger("id", task.serial);
    if (task.phase == Task::Phase::Machine) {
        const MachineState& state = tables_.states[task.at];
        visitor.text("file", tables_.machines[state.machine].file);
        visitor.text("state", state.name);
        if (world_.alive(task.entity)) visitor.text("entityId", world_.label(task.entity));
    } else {
        const Await& await = tables_.awaits[task.at];
        visitor.text("name", program_.functions[await.function].name);
        visitor.unsignedInteger("await", await.point);
        if (due != TaskTree::kNever) visitor.unsignedInteger("due", std::max(due, world_.gameTick()));
        if (task.owner != kModule) visitor.unsignedInteger("owner", tree_[task.owner].serial);
        if (task.scope > 0) visitor.unsignedInteger("scope", task.scope);
        if (task.isAwaited) visitor.boolean("awaited", true);
        values.describe("locals", task.frame);
    }
    visitor.end();
}

} // namespace rondo::drift
