#include "native/scalar/plan.hpp"

namespace rondo::drift::scalar {
namespace {

template <class T>
std::uint32_t findOrAdd(std::vector<T>& list, const T& item) {
    const auto place = static_cast<std::uint32_t>(std::ranges::find(list, item) - list.begin());
    if (place == list.size()) list.push_back(item);
    return place;
}

bool accessesField(const Instruction& instruction) {
    return instruction.op == Op::Load || instruction.op == Op::Store;
}

} // namespace

ProgramPlan::ProgramPlan(const Program& program) : loops(program.loops.size()), lookups(program.components.size()) {
    for (const Function& function : program.functions) {
        variableCounts.push_back(static_cast<std::uint32_t>(function.registers.size()));
        columns.emplace_back(function.code.size());
    }

    const CallChanges changes(program);
    for (std::size_t index = 0; index < loops.size(); index++) {
        const QueryLoop& loop = program.loops[index];
        const Function& function = program.functions[loop.function];
        const Operand entity = function.code[loop.begin + 1].out;
        const auto body = std::span(function.code).subspan(loop.begin + 2, loop.end - loop.begin - 2);
        LoopPlan& plan = loops[index];
        Variable& count = variableCounts[loop.function];
        for (Variable* variable : {&plan.row, &plan.end, &plan.run, &plan.visits, &plan.entities}) *variable = count++;
        plan.firstColumn = count;
        plan.isDirect = std::ranges::none_of(
            body, [&](const Instruction& at) { return changes.of(at).layout || at.out == entity; });
        for (const Instruction& at : body) {
            std::size_t uses = 0;
            forEachInput(program, function, at, [&](Operand input) { uses += input == entity; });
            if (plan.isDirect && accessesField(at) && at.in[0] == entity &&
                std::ranges::contains(loop.with, at.target)) {
                const Variable base = plan.firstColumn + findOrAdd(plan.columns, {at.target, at.detail});
                columns[loop.function][&at - function.code.data()] = {base, plan.row};
                uses--;
            }
            plan.needsEntity |= uses > 0;
        }
        count += plan.columns.size();
    }

    for (std::size_t function = 0; function < columns.size(); function++)
        for (std::size_t at = 0; at < columns[function].size(); at++)
            if (const Instruction& access = program.functions[function].code[at];
                accessesField(access) && !columns[function][at])
                findOrAdd(lookups[access.target].fields, access.detail);
    for (LookupPlan& lookup : lookups) {
        lookup.first = lookupSlots;
        lookupSlots += LookupPlan::kAddresses + lookup.fields.size();
    }
}

} // namespace rondo::drift::scalar
