#include "host/table.hpp"

#include "heap/functions.hpp"
#include "host/ecs.hpp"

#include <numbers>

namespace rondo::drift {
namespace {

using Parameters = std::initializer_list<HostFunction::Parameter>;

/// Unpacks the arguments, after the `World`, for a method of `Ecs`.
template <auto Method, class Value, class... Arguments>
bool invoke(Ecs& ecs, const Slot* arguments, Slot* out, Value (Ecs::*)(Arguments...)) {
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        if constexpr (std::is_void_v<Value>)
            (ecs.*Method)(fromSlot<Arguments>(arguments[Index + 1])...);
        else
            *out = toSlot((ecs.*Method)(fromSlot<Arguments>(arguments[Index + 1])...));
    }(std::index_sequence_for<Arguments...>());
    return !ecs.failed();
}

HostFunction math(Op op, Parameters parameters = {{"x"}}) {
    return {"std/math", infoOf(op).name, parameters, std::nullopt, op};
}

template <auto Method>
HostFunction ecs(std::string_view name, Parameters parameters, Type result, Effect effect) {
    HostFunction function{"drift/ecs", name, parameters, result, Op::CallHost, effect};
    function.parameters.insert(function.parameters.begin(), {"world", Type::World});
    function.isOrderFree = effect == Effect::EcsRead && parameters.size() < 3;
    function.isThreadSafe = function.isOrderFree;
    function.native = [](Ecs& self, const Slot* arguments, Slot* out) {
        return invoke<Method>(self, arguments, out, Method);
    };
    return function;
}

std::vector<HostFunction> makeTable() {
    using enum Type;
    using enum Effect;
    const HostFunction::Parameter entity{"entity", Entity}, component{"component", String}, field{"field", String},
        seed{"seed", U32};
    std::vector<HostFunction> table{
        math(Op::Abs),
        math(Op::Floor),
        math(Op::Ceil),
        math(Op::Round),
        math(Op::Sign),
        math(Op::Sqrt),
        math(Op::Sin),
        math(Op::Cos),
        math(Op::Tan),
        math(Op::Asin),
        math(Op::Acos),
        math(Op::Exp),
        math(Op::Log),
        math(Op::Atan2, {{"y"}, {"x"}}),
        math(Op::Pow, {{"base"}, {"exponent"}}),
        math(Op::Min, {{"a"}, {"b"}}),
        math(Op::Max, {{"a"}, {"b"}}),
        math(Op::Clamp, {{"x"}, {"low"}, {"high"}}),
        math(Op::Lerp, {{"a"}, {"b"}, {"t"}}),
        {.module = "std/math", .name = "PI", .constant = std::numbers::pi},

        {"drift/random", "unit", {seed}, F32, Op::RandomUnit},
        {"drift/random", "range", {seed, {"low", F32}, {"high", F32}}, F32, Op::RandomRange},
        {"drift/random", "index", {seed, {"count", U32}}, U32, Op::RandomIndex},

        ecs<&Ecs::create>("create", {}, Entity, EcsWrite),
        ecs<&Ecs::instantiate>("instantiate", {{"prefab", String}}, Entity, EcsWrite),
        ecs<&Ecs::destroy>("destroy", {entity}, Bool, EcsWrite),
        ecs<&Ecs::alive>("alive", {entity}, Bool, EcsRead),
        ecs<&Ecs::has>("has", {entity, component}, Bool, EcsRead),
        ecs<&Ecs::attach>("attach", {entity, component}, Void, EcsWrite),
        ecs<&Ecs::detach>("detach", {entity, component}, Bool, EcsWrite),
        ecs<&Ecs::read>("read", {entity, component, field}, F64, EcsRead),
        ecs<&Ecs::write>("write", {entity, component, field, {"value", F64}}, Void, EcsWrite),
        ecs<&Ecs::count>("count", {component}, U32, EcsRead),
        ecs<&Ecs::at>("at", {component, {"index", U32}}, Entity, EcsRead),
        ecs<&Ecs::findNearest>(
            "findNearest",
            {component, {"xField", String}, {"yField", String}, {"zField", String}, {"x"}, {"y"}, {"z"}, {"radius"}},
            Bool, EcsRead),
        ecs<&Ecs::nearest>("nearest", {}, Entity, EcsRead),
    };
    table.append_range(heapFunctions());
    return table;
}

} // namespace

std::string HostFunction::signature() const {
    const auto spell = [](std::optional<Type> type) { return type ? nameOf(*type) : "F"; };
    std::string list;
    for (const Parameter& parameter : parameters)
        list += format("{}{}: {}", list.empty() ? "" : ", ", parameter.name, spell(parameter.type));
    return format("{}({}){}", name, list, result == Type::Void ? "" : format(" -> {}", spell(result)));
}

std::span<const HostFunction> hostFunctions() {
    static const std::vector<HostFunction> table = makeTable();
    return table;
}

std::uint32_t internalFunction(std::string_view name) {
    const auto found = std::ranges::find_if(
        hostFunctions(), [name](const HostFunction& host) { return host.module.empty() && host.name == name; });
    RONDO_CHECK(found != hostFunctions().end());
    return static_cast<std::uint32_t>(found - hostFunctions().begin());
}

} // namespace rondo::drift
