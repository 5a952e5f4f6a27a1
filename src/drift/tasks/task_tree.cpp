#include "tasks/task_tree.hpp"

namespace rondo::drift {

TaskSlot TaskTree::add(Task task) {
    if (free_.empty()) {
        free_.push_back(static_cast<TaskSlot>(tasks_.size()));
        tasks_.emplace_back();
    }
    const TaskSlot slot = free_.back();
    free_.pop_back();
    task.serial = ++started_;
    task.turn = static_cast<std::uint32_t>(turns_.size());
    turns_.push_back({kNever, slot});
    if (task.owner != kModule) {
        task.entity = tasks_[task.owner].entity;
        task.older = std::exchange(tasks_[task.owner].youngestChild, slot);
        if (task.older != kModule) tasks_[task.older].younger = slot;
    }
    tasks_[slot] = task;
    return slot;
}

void TaskTree::suspend(TaskSlot slot, std::uint32_t await, Ref frame, std::uint64_t due) {
    Task& task = tasks_[slot];
    task.phase = Task::Phase::Waiting;
    task.at = await;
    task.frame = frame;
    turns_[task.turn].due = due;
    nextDue_ = std::min(nextDue_, due);
}

void TaskTree::end(TaskSlot slot) {
    endChildren(slot, 0);
    const Task& owner = tasks_[tasks_[slot].owner];
    if (tasks_[slot].isAwaited && owner.phase == Task::Phase::Waiting) turns_[owner.turn].due = nextDue_ = 0;
    release(slot);
}

void TaskTree::endChildren(TaskSlot slot, std::uint32_t scope) {
    // The children of an open scope are the youngest. Owners can nest far deeper than the stack, so this is a loop.
    for (TaskSlot at = slot;;) {
        const TaskSlot child = tasks_[at].youngestChild;
        if (child != kModule && (at != slot || tasks_[child].scope >= scope))
            at = child;
        else if (at == slot)
            return;
        else
            release(std::exchange(at, tasks_[at].owner));
    }
}

void TaskTree::endRunning() {
    // NOLINTNEXTLINE(modernize-loop-convert): ending a task can shorten the list
    for (std::size_t index = 0; index < turns_.size(); index++)
        if (const auto slot = static_cast<TaskSlot>(turns_[index].task); tasks_[slot].phase == Task::Phase::Running)
            end(slot);
}

void TaskTree::release(TaskSlot slot) {
    const Task task = std::exchange(tasks_[slot], {});
    if (task.older != kModule) tasks_[task.older].younger = task.younger;
    if (task.younger != kModule)
        tasks_[task.younger].older = task.older;
    else if (task.owner != kModule)
        tasks_[task.owner].youngestChild = task.older;
    // One that never waited was started in this pass, if there is one, so its turn lies beyond the pass's end.
    if (task.phase == Task::Phase::Running && turns_[task.turn].due == kNever && task.turn + 1 == turns_.size())
        turns_.pop_back();
    else
        turns_[task.turn] = {};
    free_.push_back(slot);
}

void TaskTree::closeGaps() {
    std::erase_if(turns_, [](const Turn& turn) { return turn.task == kModule; });
    for (std::uint32_t index = 0; index < turns_.size(); index++) tasks_[turns_[index].task].turn = index;
}

void TaskTree::save(SnapshotWriter& out) const {
    out.list(tasks_);
    out.list(free_);
    out.list(turns_);
    out.value(started_);
}

void TaskTree::restore(SnapshotReader& in) {
    in.list(tasks_);
    in.list(free_);
    in.list(turns_);
    in.value(started_);
    nextDue_ = 0;
}

} // namespace rondo::drift
