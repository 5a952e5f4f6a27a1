// The tasks and machines that exist: who owns whom, and whose turn comes when. It runs no code.
#pragma once

#include "ir/types.hpp"

#include <rondo/core/state.hpp>
#include <rondo/world/entity.hpp>

#include <algorithm>
#include <utility>

namespace rondo::drift {

/// A place in a `TaskTree`, which a later task may take. Nothing that a game can see depends on it.
using TaskSlot = std::uint32_t;
/// The owner that never ends. As a link, it means none.
constexpr TaskSlot kModule = 0;

/// A machine is one too: it owns its state's `enter`, and never gets a turn.
struct Task {
    enum class Phase : std::uint8_t { Free, Running, Waiting, Machine };

    Phase phase = Phase::Free;
    bool isAwaited = false;  ///< By its owner.
    std::uint16_t scope = 0; ///< How many `scope` blocks its owner had open.
    std::uint32_t at = 0;    ///< The await that it waits at, or a machine's state.
    Ref frame = 0;
    TaskSlot owner = kModule, youngestChild = kModule, older = kModule, younger = kModule;
    std::uint32_t turn = 0;
    std::uint64_t serial = 0; ///< From 1, in the order of starting.
    Entity entity;            ///< Whose machine it is, or works for.
};

class TaskTree {
public:
    static constexpr std::uint64_t kNever = ~0ULL;

    struct Turn {
        std::uint64_t due = kNever;
        std::uint64_t task = kModule; ///< `kModule` once the task has ended.
    };

    [[nodiscard]] Task& operator[](TaskSlot slot) { return tasks_[slot]; }
    [[nodiscard]] const Task& operator[](TaskSlot slot) const { return tasks_[slot]; }
    [[nodiscard]] std::size_t size() const { return tasks_.size() - 1 - free_.size(); }
    [[nodiscard]] std::uint64_t started() const { return started_; }
    /// Counts tasks that have come and gone, as a saved game does.
    void skipTo(std::uint64_t started) { started_ = started; }
    /// In the order of starting.
    [[nodiscard]] std::span<const Turn> turns() const { return turns_; }

    /// It fills in the links and the serial, and the entity if the owner has one.
    TaskSlot add(Task task);
    void suspend(TaskSlot slot, std::uint32_t await, Ref frame, std::uint64_t due);
    /// Ends it and all that it owns. An owner that waits for it becomes due.
    void end(TaskSlot slot);
    /// Ends what it started with at least `scope` blocks open.
    void endChildren(TaskSlot slot, std::uint32_t scope);
    /// Ends the tasks that a trap has caught in the middle of a step.
    void endRunning();

    /// Calls `resume` once for each task that is due, oldest first, until it gives false. Tasks that start
    /// meanwhile wait for the next pass. It costs nothing while all are asleep.
    template <class Resume>
    void pass(std::uint64_t now, Resume resume) {
        if (turns_.size() > 2 * size()) closeGaps();
        if (nextDue_ > now) return;
        nextDue_ = kNever;
        // NOLINTNEXTLINE(modernize-loop-convert): a task may spawn others
        for (std::size_t index = 0, count = turns_.size(); index < count; index++) {
            const bool goesOn = turns_[index].due > now || resume(static_cast<TaskSlot>(turns_[index].task));
            nextDue_ = goesOn ? std::min(nextDue_, turns_[index].due) : 0;
            if (!goesOn) return;
        }
    }

    void save(SnapshotWriter& out) const;
    void restore(SnapshotReader& in);

private:
    /// It must own nothing.
    void release(TaskSlot slot);
    void closeGaps();

    std::vector<Task> tasks_{Task{}};
    std::vector<TaskSlot> free_;
    std::vector<Turn> turns_;
    std::uint64_t started_ = 0;
    std::uint64_t nextDue_ = kNever; ///< No task is due before this tick.
};

} // namespace rondo::drift
