// Runs a program's tasks, handlers and state machines, all on the main thread. `ir/tasks.hpp` says what their code is.
#pragma once

#include "heap/describer.hpp"
#include "tasks/payloads.hpp"
#include "tasks/task_tree.hpp"

#include <rondo/drift/events.hpp>

#include <deque>
#include <set>

namespace rondo {
class SaveReader;
class SaveWriter;
} // namespace rondo

namespace rondo::drift {

/// What C++ has attached to the events. It outlasts reloads, even those in which an event is not declared.
struct EventHooks {
    std::map<std::string, std::deque<Listener>, std::less<>> listeners;
    AudienceFinder findAudiences;
};

class Tasks final : private Heap::Roots {
public:
    Tasks(Runtime& runtime, Lane& lane, EventHooks& hooks);
    Tasks(const Tasks&) = delete;
    Tasks& operator=(const Tasks&) = delete;

    // The tick, and state: tasks.cpp

    /// Whether the program has anything for it to do.
    [[nodiscard]] bool isUsed() const { return isUsed_; }
    /// With state machines.
    [[nodiscard]] std::size_t count() const { return tree_.size(); }
    /// Due tasks resume, new machines start, and the last tick's events arrive.
    [[nodiscard]] Status beforeSystems();
    /// Follows any run of code, whose `status` it passes on. After a trap it ends the tasks that were running;
    /// otherwise it does what listeners have asked for.
    [[nodiscard]] Status settle(Status status);
    void endRunning() { tree_.endRunning(); }

    void save(SnapshotWriter& out) const;
    void restore(SnapshotReader& in);
    void describe(Visitor& visitor) const;

    // For a reload: reload/tasks.cpp

    /// The functions of the tasks that are suspended.
    [[nodiscard]] std::set<std::uint32_t> waitingFunctions() const;
    /// Takes on the tasks and machines of the program that this one replaces, and reports those that it cannot.
    /// It may run code, so the runtime must have a tick.
    void inherit(const Tasks& old, Diagnostics& diagnostics);

    // For compiled code: tasks.cpp, events.cpp and machines.cpp

    /// Fails at the limit on tasks.
    [[nodiscard]] Result<TaskSlot> start(Task task);
    void wait(TaskSlot task, std::uint32_t await, Ref frame, float seconds);
    /// Follows each call of a task's function. Returns whether it waits; if it does not, it has ended.
    bool stopped(TaskSlot task);
    void leaveScope(TaskSlot task, std::uint32_t scope) { tree_.endChildren(task, scope); }
    [[nodiscard]] TaskSlot ownerOf(TaskSlot task) { return tree_[task].owner; }
    /// Cancels what the machine's old state owns. The caller starts the new one's `enter`.
    void setState(TaskSlot machine, std::uint32_t state);
    /// Sends an event on its way to the other kinds of rule.
    void publish(std::uint32_t event, Ref record);
    void notify(std::uint32_t event, Ref record);

    // For C++. What would run or cancel code is put off until `settle`.

    [[nodiscard]] Status listen(std::string_view event, Listener listener);
    [[nodiscard]] Status emit(std::string_view event, std::string_view json);
    [[nodiscard]] Result<MachineId> createMachine(std::string_view file);
    [[nodiscard]] Status send(MachineId machine, std::string_view event, std::string_view json);
    void destroyMachine(MachineId machine);
    [[nodiscard]] std::string_view stateOf(MachineId machine) const;

private:
    friend class TaskArchive; // saving.cpp

    /// The events of one name.
    struct Channel {
        TextId name{};
        std::deque<Listener>& listeners;
        std::vector<std::uint32_t> declarations;
    };
    struct Request {
        enum class Kind : std::uint8_t { Emit, Enter, Send, Destroy };

        Kind kind = Kind::Emit;
        MachineId machine{};
        const Channel* channel = nullptr;
        std::string json;
    };

    // tasks.cpp
    /// Runs function `index`. Parameters past `arguments` are zero. A collection may follow it.
    [[nodiscard]] Status run(std::uint32_t index, std::initializer_list<Slot> arguments, Entity entity);
    [[nodiscard]] Status resume(TaskSlot slot);
    [[nodiscard]] Status perform(const Request& request);
    void describeTask(const Task& task, std::uint64_t due, ValueDescriber& values, Visitor& visitor) const;
    void trace(Heap& heap) override;

    // events.cpp
    void openChannels();
    [[nodiscard]] Channel* findChannel(std::string_view name);
    [[nodiscard]] std::unexpected<Error> unknownEvent(std::string_view name) const;
    [[nodiscard]] Status deliverArrivals();
    /// To the handlers outside states, then the listeners.
    [[nodiscard]] Status deliver(const Channel& channel, std::string_view json);
    /// Makes it `event_`.
    [[nodiscard]] Result<Json> unpack(std::uint32_t event, std::string_view json);

    // machines.cpp
    [[nodiscard]] std::optional<TaskSlot> findMachine(MachineId machine) const;
    [[nodiscard]] std::span<const MachineState> statesOf(const MachineType& type) const;
    void indexMachines();
    [[nodiscard]] TaskSlot& machineOf(std::uint32_t type, Entity entity);
    [[nodiscard]] ComponentId componentOf(std::uint32_t type) const;
    /// Whether its entity has gone, is switched off, or has lost the component.
    [[nodiscard]] bool isOrphan(const Task& machine) const;
    [[nodiscard]] Result<TaskSlot> addMachine(std::uint32_t state, Entity entity);
    [[nodiscard]] Status enter(TaskSlot machine);
    void endOrphans();
    [[nodiscard]] Status startNewcomers();
    [[nodiscard]] Status startMachine(std::uint32_t type, Entity entity);
    [[nodiscard]] Status tellEntities(std::uint32_t event, std::string_view json, Audience audience);
    /// Runs its state's handler, if it has one, with `event_`.
    [[nodiscard]] Status tell(TaskSlot machine, std::uint32_t event);
    [[nodiscard]] Status tellOne(TaskSlot machine, const Channel& channel, std::string_view json);

    // reload/tasks.cpp
    /// By old state: the new one of its file and name. It moves entities on from those that have gone.
    [[nodiscard]] std::vector<std::optional<std::uint32_t>> matchStates(const TaskTables& old,
                                                                        Diagnostics& diagnostics);
    void inheritMachines(const TaskTables& old, Diagnostics& diagnostics);

    const Program& program_;
    const TaskTables& tables_;
    World& world_;
    Runtime& runtime_;
    Lane& lane_;
    EventHooks& hooks_;
    bool isUsed_;
    std::deque<Channel> channels_;
    std::unordered_map<TextId, Channel*> channelsByName_;
    std::vector<Channel*> channelsByEvent_;
    std::vector<TextId> stateNames_;

    // State
    TaskTree tree_;
    std::vector<TaskSlot> machines_; ///< Oldest first.

    // Derived from it
    std::vector<std::vector<TaskSlot>> machinesByEntity_; ///< By type, then the entity's slot.
    /// The `World::layoutVersion` at which there were no orphans, and no entities that lacked their machines.
    std::optional<std::uint64_t> prunedAt_, completeAt_;

    // Scratch
    Ref event_ = 0; ///< The record that is being delivered.
    Entity sender_; ///< Whose code is running.
    PayloadWriter writer_;
    std::deque<Request> requests_;
    std::vector<Slot> arguments_;
    std::vector<Entity> entities_;
    std::vector<Audience> audiences_;
    std::string payload_;
};

// Saved games: saving.cpp

void storeTasks(SaveWriter& out, Tasks& tasks);
void resumeTasks(SaveReader& in, Tasks& tasks);

} // namespace rondo::drift
