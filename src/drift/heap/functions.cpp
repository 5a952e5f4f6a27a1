#include "heap/functions.hpp"

#include "host/ecs.hpp"

namespace rondo::drift {
namespace {

bool failUnless(bool fits, Ecs& ecs) {
    if (!fits) ecs.fail(Heap::outOfMemory());
    return fits;
}

bool reserve(Ecs& ecs, const Slot* in, Slot*) {
    return failUnless(ecs.heap().reserve(fromSlot<Ref>(in[0]), fromSlot<std::uint32_t>(in[1]), ecs.work()), ecs);
}

bool remove(Ecs& ecs, const Slot* in, Slot*) {
    ecs.heap().remove(fromSlot<Ref>(in[0]), fromSlot<std::uint32_t>(in[1]), ecs.work());
    return true;
}

bool equal(Ecs& ecs, const Slot* in, Slot* out) {
    *out = ecs.heap().equal(fromSlot<Ref>(in[0]), fromSlot<Ref>(in[1]), ecs.work());
    return true;
}

bool copy(Ecs& ecs, const Slot* in, Slot* out) {
    *out = in[0] ? ecs.heap().copy(fromSlot<Ref>(in[0]), ecs.work()) : 0;
    return failUnless(*out || !in[0], ecs);
}

} // namespace

std::vector<HostFunction> heapFunctions() {
    const HostFunction::Parameter list{"list", Type::Ref};
    const auto entry = [](std::string_view name, std::vector<HostFunction::Parameter> parameters, Type result,
                          HostFunction::Native native) {
        return HostFunction{{}, name, std::move(parameters), result, Op::CallHost, Effect::Heap, native};
    };
    // The shape of what is copied is for `Checker::shareConstants`.
    return {entry("list.reserve", {list, {"count", Type::U32}}, Type::Void, reserve),
            entry("list.remove", {list, {"index", Type::U32}}, Type::Void, remove),
            entry("heap.equal", {{"a", Type::Ref}, {"b", Type::Ref}}, Type::Bool, equal),
            entry("heap.copy", {{"object", Type::Ref}, {"shape", Type::U32}}, Type::Ref, copy)};
}

} // namespace rondo::drift
