#include "tasks/functions.hpp"

#include "tasks/tasks.hpp"

namespace rondo::drift {
namespace {

template <auto Method, class Value, class... Arguments>
bool invoke(Ecs& ecs, const Slot* in, Slot* out, Value (Tasks::*)(Arguments...)) {
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        if constexpr (std::is_void_v<Value>)
            (ecs.runtime().tasks->*Method)(fromSlot<Arguments>(in[Index])...);
        else
            *out = toSlot((ecs.runtime().tasks->*Method)(fromSlot<Arguments>(in[Index])...));
    }(std::index_sequence_for<Arguments...>());
    return true;
}

template <auto Method>
bool call(Ecs& ecs, const Slot* in, Slot* out) {
    return invoke<Method>(ecs, in, out, Method);
}

bool start(Ecs& ecs, const Slot* in, Slot* out) {
    Result<TaskSlot> task = ecs.runtime().tasks->start({.phase = Task::Phase::Running,
                                                        .isAwaited = fromSlot<bool>(in[2]),
                                                        .scope = fromSlot<std::uint16_t>(in[1]),
                                                        .owner = fromSlot<TaskSlot>(in[0])});
    if (!task) ecs.fail(std::move(task.error()));
    *out = task.value_or(kModule);
    return task.has_value();
}

} // namespace

std::vector<HostFunction> taskFunctions() {
    using enum Type;
    const HostFunction::Parameter task{"task", U32}, scope{"scope", U32}, event{"event", U32}, record{"record", Ref};
    const auto entry = [](std::string_view name, std::vector<HostFunction::Parameter> parameters, Type result,
                          HostFunction::Native native) {
        return HostFunction{{}, name, std::move(parameters), result, Op::CallHost, Effect::Task, native};
    };
    return {entry("task.start", {{"owner", U32}, scope, {"isAwaited", Bool}}, U32, start),
            entry("task.stopped", {task}, Bool, call<&Tasks::stopped>),
            entry("task.wait", {task, {"await", U32}, {"frame", Ref}, {"seconds", F32}}, Void, call<&Tasks::wait>),
            entry("task.leaveScope", {task, scope}, Void, call<&Tasks::leaveScope>),
            entry("task.owner", {task}, U32, call<&Tasks::ownerOf>),
            entry("machine.setState", {{"machine", U32}, {"state", U32}}, Void, call<&Tasks::setState>),
            entry("event.publish", {event, record}, Void, call<&Tasks::publish>),
            entry("event.notify", {event, record}, Void, call<&Tasks::notify>)};
}

} // namespace rondo::drift
