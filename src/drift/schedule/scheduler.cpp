#include "schedule/scheduler.hpp"

#include "cpp/system_context.hpp"

#include <atomic>

namespace rondo::drift {

void Scheduler::follow(std::vector<Turn> turns) {
    turns_ = std::move(turns);
    progress_.assign(turns_.size(), {});
    group_.reserve(std::min(turns_.size(), Turn::kReach));
}

Status Scheduler::run() {
    for (std::size_t index = 0; index < turns_.size(); index++)
        progress_[index].stage = turns_[index].isDue(runtime_.world) ? Stage::Waiting : Stage::NotDue;

    std::int64_t& work = lanes_.front().ecs.work();
    for (std::size_t index = 0; index < turns_.size(); index++) {
        const Progress& progress = progress_[index];
        if (progress.stage == Stage::NotDue) continue;
        if (progress.stage == Stage::RanEarly) {
            if (progress.work <= work) {
                Zone zone(ZoneKind::System, turns_[index].name); // Its time was its leader's.
                zone.work = workOf(index);
                work -= progress.work;
                continue;
            }
            takeBackFrom(index);
        }
        RONDO_TRY(lead(index));
    }
    return {};
}

Status Scheduler::lead(std::size_t leader) {
    Zone zone(ZoneKind::System, turns_[leader].name);
    Lane& main = lanes_.front();
    const std::int64_t work = main.ecs.work();
    chooseGroup(leader);
    allowsCalls_ = turns_[leader].native && turns_[leader].native->runsAlone;
    Status status = group_.size() > 1 ? runGroup() : runOn(main, leader, work, runtime_.heap.top());
    main.ecs.work() = work - progress_[leader].work;
    zone.work = workOf(leader);
    if (!status) takeBackFrom(leader + 1);
    allowsCalls_ = false;
    status = finish(turns_[leader], std::move(status));
    allowsCalls_ = true;
    traceChange([&] { return Cause{format("system {}", turns_[leader].name)}; });
    return status;
}

Work Scheduler::workOf(std::size_t index) const {
    return {static_cast<std::uint64_t>(progress_[index].work), runtime_.options.limits.work};
}

/// Goes by what each system cost the last time. That is not state, because the choice cannot change a result.
void Scheduler::chooseGroup(std::size_t leader) {
    group_.assign(1, leader);
    if (runtime_.workers.threads() == 1 || !deservesThread(leader)) return;
    std::uint64_t unfinished = 1;
    for (std::size_t index = leader + 1; index < endOfReach(leader); index++) {
        const Progress& progress = progress_[index];
        const auto backupPays = [&] {
            return runtime_.options.parallelThreshold == 0 ||
                   std::cmp_less_equal(Backup::sizeFor(runtime_.world, turns_[index].footprint.writes),
                                       progress.ownCost);
        };
        if (progress.stage == Stage::Waiting && !(turns_[index].waitsFor & unfinished) && deservesThread(index) &&
            backupPays())
            group_.push_back(index);
        unfinished = unfinished << 1 | (progress.stage == Stage::Waiting || progress.stage == Stage::MustLead);
    }
}

/// A system that is mostly loops whose rows can be shared does better with all the threads to itself.
bool Scheduler::deservesThread(std::size_t index) const {
    const Progress& last = progress_[index];
    return std::cmp_greater_equal(last.ownCost, runtime_.options.parallelThreshold) && last.ownCost >= last.sharedCost;
}

Status Scheduler::runGroup() {
    const std::int64_t work = lanes_.front().ecs.work();
    const Ref heapTop = runtime_.heap.top();
    // Once something has failed or the work is spent, the tick is about to end, and no more are started.
    std::atomic<bool> isDoomed = false;
    std::atomic<std::int64_t> workLeft = work;
    Status outcome;
    runtime_.workers.run(static_cast<std::uint32_t>(group_.size()), [&](std::uint32_t member, std::uint32_t thread) {
        const std::size_t index = group_[member];
        Progress& progress = progress_[index];
        if (member > 0) {
            if (isDoomed) return;
            progress.backup.take(runtime_.world, turns_[index].footprint.writes);
        }
        Status status = runOn(lanes_[thread], index, work, heapTop);
        if (!status || workLeft.fetch_sub(progress.work) < progress.work) isDoomed = true;
        if (member == 0)
            outcome = std::move(status);
        else if (status)
            progress.stage = Stage::RanEarly;
        else
            takeBack(index);
    });
    for (const std::size_t index : group_) earlyRuns_ += progress_[index].stage == Stage::RanEarly;
    return outcome;
}

Status Scheduler::runOn(Lane& lane, std::size_t index, std::int64_t work, Ref heapTop) {
    const Turn& turn = turns_[index];
    Progress& progress = progress_[index];
    Ecs& ecs = lane.ecs;
    ecs.work() = work;
    if (turn.native) {
        SystemContext::Setting setting{turn, runtime_};
        SystemContext context(setting);
        Status status = turn.native->update(context);
        progress.work = work - ecs.work(); // for the script functions that it called
        progress.sharedCost = setting.sharedCost;
        progress.ownCost = setting.ownCost;
        return status;
    }
    ecs.beginSystem(*turn.script);
    ecs.heap().moveTop(heapTop);
    Status status = lane.run(runtime_.program.functions[turn.script->function]);
    // Only a call that needs the whole world can keep a record, so without one all that it made is garbage.
    if (!turn.footprint.needsWholeWorld()) ecs.heap().moveTop(heapTop);
    progress.work = work - ecs.work();
    progress.sharedCost = ecs.sharedWork();
    progress.ownCost = std::max<std::int64_t>(progress.work - progress.sharedCost, 0);
    return status;
}

Status Scheduler::finish(const Turn& turn, Status status) {
    Ecs& ecs = lanes_.front().ecs;
    runtime_.heap.collectIfDue();
    if (status) return ecs.endSystem(*runtime_.tick);
    status.error().rule = format("system {}", turn.name);
    if (status.error().severity == Severity::Limit) return status;
    // A trap keeps what the system did before it. Of two errors, one that must stop the game comes first.
    Status ended = ecs.endSystem(*runtime_.tick);
    return !ended && ended.error().severity == Severity::Limit ? ended : status;
}

void Scheduler::takeBack(std::size_t index) {
    progress_[index].backup.putBack(runtime_.world, turns_[index].footprint.writes);
    progress_[index].stage = Stage::MustLead;
}

/// The latest first, since one early run may have written over another.
void Scheduler::takeBackFrom(std::size_t first) {
    for (std::size_t index = endOfReach(first); index-- > first;)
        if (progress_[index].stage == Stage::RanEarly) takeBack(index);
}

} // namespace rondo::drift
