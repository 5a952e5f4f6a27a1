#include "schedule/scheduler.hpp"

namespace rondo::drift {

Status Scheduler::run() {
    Lane& lane = lanes_.front();
    for (const System& system : runtime_.program.systems) {
        if (runtime_.world.tick() % system.period != 0) continue;
        lane.ecs.beginSystem(system);
        RONDO_TRY(finish(system, lane.run(runtime_.program.functions[system.function])));
    }
    return {};
}

Status Scheduler::finish(const System& system, Status status) {
    Ecs& ecs = lanes_.front().ecs;
    runtime_.heap.collectIfDue();
    if (status) return ecs.endSystem(*runtime_.tick);
    status.error().rule = format("system {}", runtime_.program.functions[system.function].name);
    if (status.error().severity == Severity::Limit) return status;
    // A trap keeps what the system did before it. Of two errors, one that must stop the game comes first.
    Status ended = ecs.endSystem(*runtime_.tick);
    return !ended && ended.error().severity == Severity::Limit ? ended : status;
}

} // namespace rondo::drift
