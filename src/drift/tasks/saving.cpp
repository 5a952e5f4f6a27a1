// Tasks and machines in a saved game. A task is known by its file and name, and its place by its await's number.
#include "tasks/frames.hpp"
#include "tasks/tasks.hpp"

#include <rondo/core/text.hpp>

#include <ranges>
#include <set>

namespace rondo::drift {

class TaskArchive {
public:
    explicit TaskArchive(Tasks& tasks)
        : tasks_(tasks), tree_(tasks.tree_), program_(tasks.program_), tables_(tasks.tables_) {}

    void store(SaveWriter& out) {
        FrameWriter frames(out, tasks_.runtime_.heap);
        out.field("started", tree_.started());
        const auto isTaken = [](const TaskTree::Turn& turn) { return turn.task != kModule; };
        out.list("running", tree_.turns() | std::views::filter(isTaken), [&](const TaskTree::Turn& turn) {
            const Task& task = tree_[static_cast<TaskSlot>(turn.task)];
            out.field("id", task.serial);
            if (task.phase == Task::Phase::Machine) return storeMachine(out, task);
            storeTask(out, task);
            if (turn.due != TaskTree::kNever) out.field("due", turn.due);
            frames.refer("locals", task.frame);
        });
        frames.finish();
    }

    void resume(SaveReader& in) {
        tree_ = {};
        tasks_.machines_.clear();
        FrameReader frames(in, tasks_.runtime_.heap);
        in.each("running", [&] { read(in, frames); });
        for (const Saved& saved : saved_)
            if (in.ok() && isKept(saved)) add(in, saved);
        tree_.skipTo(std::max(tree_.started(), in.get<std::uint64_t>("started")));
        tasks_.indexMachines();
    }

private:
    struct Saved {
        Task task;
        std::uint64_t owner = 0, top = 0; ///< Serials. `top` is its own if it has no owner.
        std::uint64_t due = TaskTree::kNever;
    };

    void storeMachine(SaveWriter& out, const Task& machine) const {
        const MachineState& state = tables_.states[machine.at];
        out.field("file", tables_.machines[state.machine].file);
        out.field("state", state.name);
        out.field("entity", machine.entity);
    }

    /// How deep each of a function's awaits lies. A task fits edited code that has the same.
    [[nodiscard]] std::vector<std::uint32_t> nestingOf(std::uint32_t function) const {
        std::vector<std::uint32_t> nesting;
        for (const Await& await : tables_.awaits)
            if (await.function == function) nesting.push_back(await.nesting);
        return nesting;
    }

    void storeTask(SaveWriter& out, const Task& task) const {
        const Await& await = tables_.awaits[task.at];
        const Function& function = program_.functions[await.function];
        out.field("file", function.file->path());
        out.field("task", function.name);
        out.field("await", await.point);
        out.field("nesting", nestingOf(await.function));
        if (task.owner == kModule) return;
        out.field("owner", tree_[task.owner].serial);
        out.field("scope", task.scope);
        out.field("awaited", task.isAwaited);
    }

    [[nodiscard]] std::optional<std::uint32_t> findState(SaveReader& in) const {
        const auto file = in.get<std::string>("file"), name = in.get<std::string>("state");
        const bool hasEntity = static_cast<bool>(in.get<Entity>("entity"));
        for (std::uint32_t index = 0; index < tables_.states.size(); index++) {
            const MachineType& type = tables_.machines[tables_.states[index].machine];
            if (type.file == file && tables_.states[index].name == name && (!hasEntity || type.component)) return index;
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<std::uint32_t> findAwait(SaveReader& in) const {
        const auto file = in.get<std::string>("file"), name = in.get<std::string>("task");
        const auto point = in.get<std::uint32_t>("await");
        for (std::uint32_t index = 0; index < tables_.awaits.size(); index++) {
            const Await& await = tables_.awaits[index];
            const Function& function = program_.functions[await.function];
            if (await.point == point && function.name == name && function.file->path() == file &&
                nestingOf(await.function) == in.get<std::vector<std::uint32_t>>("nesting"))
                return index;
        }
        return std::nullopt;
    }

    void read(SaveReader& in, FrameReader& frames) {
        const bool isMachine = in.find("state") != nullptr;
        Saved saved{.task = {.phase = isMachine ? Task::Phase::Machine : Task::Phase::Waiting,
                             .isAwaited = in.get<bool>("awaited"),
                             .scope = in.get<std::uint16_t>("scope"),
                             .serial = in.get<std::uint64_t>("id"),
                             .entity = isMachine ? in.get<Entity>("entity") : Entity{}},
                    .owner = isMachine ? 0 : in.get<std::uint64_t>("owner"),
                    .due = in.get("due", TaskTree::kNever)};
        const auto owner =
            std::ranges::lower_bound(saved_, saved.owner, {}, [](const Saved& it) { return it.task.serial; });
        const bool hasOwner = owner != saved_.end() && owner->task.serial == saved.owner;
        if (!in.require(saved.task.serial > (saved_.empty() ? 0 : saved_.back().task.serial) &&
                            (hasOwner || saved.owner == 0),
                        "its tasks are out of order"))
            return;
        saved.top = hasOwner ? owner->top : saved.task.serial;

        const std::optional<std::uint32_t> at = isMachine ? findState(in) : findAwait(in);
        saved.task.at = at.value_or(0);
        if (at && !isMachine) saved.task.frame = frames.read("locals", tables_.awaits[*at]);
        if (!at || (!isMachine && !saved.task.frame)) cancel(in, saved.top, isMachine ? "state" : "task");
        if (!at && saved.task.entity) returnToFirstState(in.get<std::string>("file"), saved.task.entity);
        saved_.push_back(saved);
    }

    /// An entity's component names the state that its machine starts in.
    void returnToFirstState(std::string_view file, Entity entity) {
        const auto type = std::ranges::find(tables_.machines, file, &MachineType::file);
        if (type == tables_.machines.end() || !type->component) return;
        tasks_.world_.set(entity, program_.components[*type->component].id, 0,
                          FieldValue(tasks_.stateNames_[type->firstState]));
    }

    void cancel(SaveReader& in, std::uint64_t top, std::string_view kind) {
        cancelled_.insert(top);
        in.warn({"save.task-changed",
                 format("the {} {} of {} has gone or changed too much to go on from the saved game", kind,
                        quote(in.get<std::string>(kind)), quote(in.get<std::string>("file"))),
                 {},
                 "it is cancelled with what owns it; an entity's state machine enters its state afresh"});
    }

    [[nodiscard]] bool isKept(const Saved& saved) const { return !cancelled_.contains(saved.top); }

    void add(SaveReader& in, const Saved& saved) {
        Task task = saved.task;
        if (saved.owner != 0 && !slots_.contains(saved.owner)) return;
        // The machine of an entity that has gone would end at the start of the next tick.
        if (task.entity && (!tasks_.world_.alive(task.entity) ||
                            !served_.emplace(tables_.states[task.at].machine, task.entity.slot).second))
            return;
        task.owner = saved.owner == 0 ? kModule : slots_[saved.owner];
        tree_.skipTo(task.serial - 1);
        const Result<TaskSlot> slot = tasks_.start(task);
        if (!in.require(slot.transform([](TaskSlot) {}))) return;
        slots_[task.serial] = *slot;
        if (task.phase == Task::Phase::Machine)
            tasks_.machines_.push_back(*slot);
        else
            tree_.suspend(*slot, task.at, task.frame, saved.due);
    }

    Tasks& tasks_;
    TaskTree& tree_;
    const Program& program_;
    const TaskTables& tables_;

    std::vector<Saved> saved_;
    std::set<std::uint64_t> cancelled_; ///< By `Saved::top`.
    std::map<std::uint64_t, TaskSlot> slots_;
    std::set<std::pair<std::uint32_t, std::uint32_t>> served_; ///< Types of machine, and their entities' slots.
};

void storeTasks(SaveWriter& out, Tasks& tasks) {
    if (tasks.isUsed()) TaskArchive(tasks).store(out);
}

void resumeTasks(SaveReader& in, Tasks& tasks) {
    TaskArchive(tasks).resume(in);
}

} // namespace rondo::drift
