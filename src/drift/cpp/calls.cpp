#include "cpp/calls.hpp"

#include "parts.hpp"

#include <algorithm>

namespace rondo::drift {
namespace {

struct Callable {
    std::string name;
    std::uint32_t function = 0;
};

/// The functions that files declare, then `createR` for each record `R` whose file has no function of that name.
std::vector<Callable> callablesOf(const Program& program) {
    std::vector<Callable> callables;
    for (std::uint32_t index = 0; index < program.functions.size(); index++)
        if (const Function& function = program.functions[index]; function.isDeclared)
            callables.push_back({std::string(function.name), index});
    for (std::uint32_t index = 0; index < program.shapes.size(); index++) {
        const Shape& shape = program.shapes[index];
        if (!shape.creator) continue;
        Callable creator{"create" + shape.name, *shape.creator};
        const auto hides = [&](const Callable& other) {
            return other.name == creator.name &&
                   program.functions[other.function].file == program.functions[creator.function].file;
        };
        if (std::ranges::none_of(callables, hides)) callables.push_back(std::move(creator));
    }
    return callables;
}

Result<std::uint32_t> findFunction(const Program& program, std::string_view written) {
    const std::size_t colon = written.rfind(':');
    const std::string_view name = written.substr(colon + 1);
    const auto pathOf = [&](std::uint32_t function) { return program.functions[function].file->path(); };
    const std::vector<Callable> callables = callablesOf(program);
    std::vector<std::string_view> names;
    std::vector<std::uint32_t> found;
    for (const Callable& callable : callables) {
        if (colon != std::string_view::npos && pathOf(callable.function) != written.substr(0, colon)) continue;
        names.push_back(callable.name);
        if (callable.name == name) found.push_back(callable.function);
    }
    if (found.empty())
        return fail("drift.unknown-function", format("there is no function {}", quote(written)), {},
                    suggestWord(name, names));
    if (found.size() > 1)
        return fail("drift.ambiguous-function",
                    format("both {} and {} have a function {}", pathOf(found[0]), pathOf(found[1]), name), {},
                    format("name its file too: '{}:{}'", pathOf(found[0]), name));
    return found[0];
}

} // namespace

Result<Calls::Target> Calls::find(std::string_view name) {
    if (const auto known = found_.find(name); known != found_.end()) return known->second;
    const Program& program = runtime_.program;
    return findFunction(program, name).transform([&](std::uint32_t index) {
        const Target target{&program.functions[index], footprintOf(program, index, {}).needsWholeWorld()};
        return found_.emplace(name, target).first->second;
    });
}

Result<ScriptValue> Calls::call(std::string_view name, std::span<ScriptValue> arguments) {
    const Result<Target> target = find(name);
    RONDO_TRY(target);
    Heap& heap = runtime_.heap;
    const Ref top = heap.top();
    lane_.ecs.leaveSystems();
    Result<ScriptValue> result = run(*target->function, arguments);
    // So a function that only computes leaves no trace, and can be called between the ticks of a recorded game.
    if (!target->canKeepRecords) heap.moveTop(top);
    heap.collectIfDue();
    if (!result) result.error().rule = format("function {}", name);
    return result;
}

Result<ScriptValue> Calls::run(const Function& function, std::span<ScriptValue> arguments) {
    Heap& heap = runtime_.heap;
    const std::size_t expected =
        function.parameterTypes.size() - std::ranges::count(function.parameterTypes, Type::World, &FullType::type);
    if (arguments.size() != expected)
        return fail("drift.argument-count",
                    format("it takes {} argument{}, not {}", expected, expected == 1 ? "" : "s", arguments.size()), {},
                    expected < function.parameterTypes.size() ? "leave out the World" : "");

    const Creator create = [this](std::uint32_t creator) {
        Slot record = 0;
        return lane_.run(runtime_.program.functions[creator], {}, {&record, 1}).transform([&] {
            return fromSlot<Ref>(record);
        });
    };
    struct Shared {
        ScriptValue* argument;
        FullType type;
        ValueParts parts;
    };
    std::vector<Slot> slots;
    std::vector<Shared> shared;
    for (std::size_t next = 0; const FullType type : function.parameterTypes) {
        Result<ValueParts> parts;
        const std::span<const Type> partTypes = heap.shapes().partsOf(type);
        if (type.type != Type::World) {
            ScriptValue& argument = arguments[next++];
            parts = toParts(type, argument, heap, create, function.registers[slots.size()].name);
            RONDO_TRY(parts);
            if (std::ranges::contains(partTypes, Type::Ref)) shared.push_back({&argument, type, *parts});
        }
        slots.append_range(std::span(*parts).first(partTypes.size()));
    }

    ValueParts result{};
    RONDO_TRY(lane_.run(function, slots, result));
    for (const auto& [argument, type, parts] : shared)
        RONDO_TRY(fromParts(type, parts, heap).transform([&](ScriptValue&& value) { *argument = std::move(value); }));
    return fromParts(function.resultType, result, heap);
}

Result<ScriptValue> Systems::callWith(std::string_view function, std::span<ScriptValue> arguments) {
    Runtime& runtime = parts_->runtime;
    if (!parts_->scheduler.allowsCalls() || parts_->main().isRunning)
        return fail("drift.busy", format("{} cannot be called while other code of the program runs", quote(function)),
                    {}, "call it between ticks, or from a C++ system that runs alone");
    if (!parts_->calls) parts_->calls.emplace(parts_->main());
    const auto call = [&] {
        Result<ScriptValue> result = parts_->calls->call(function, arguments);
        if (!result) parts_->tasks->endRunning();
        return result;
    };
    Result<ScriptValue> result = runtime.tick ? call() : parts_->betweenTicks(call);
    RONDO_TRY(parts_->carryOut());
    return result;
}

} // namespace rondo::drift
