#include "ir/flow.hpp"

#include "host/table.hpp"

namespace rondo::drift {
namespace {

Changes changesOf(const HostFunction& host) {
    const bool world = changesWorld(host.effect);
    return {.heap = host.effect == Effect::Heap || host.effect == Effect::Task || host.effect == Effect::Host,
            .fields = world,
            .layout = world};
}

} // namespace

bool mayTrap(const Program& program, const Instruction& instruction) {
    const Op op = instruction.op;
    if (!canTrap(op, instruction.type)) return false;
    const bool hasSafeConstants =
        op == Op::Divide || op == Op::Remainder || op == Op::ShiftLeft || op == Op::ShiftRight;
    if (!hasSafeConstants || instruction.in[1].isRegister()) return true;
    // A division or shift that works on the least value of its type works on all.
    const Slot least = isSigned(instruction.type) ? Slot{1} << (8 * sizeOf(instruction.type) - 1) : 0;
    Slot ignored = 0;
    return !instruction.evaluate(least, program.constants[instruction.in[1].index], 0, ignored);
}

std::size_t argumentCount(const Program& program, const Instruction& instruction) {
    if (instruction.op == Op::Call) return program.functions[instruction.target].parameterCount;
    return instruction.op == Op::CallHost ? hostFunctions()[instruction.target].parameters.size() : 0;
}

Flow::Flow(const Function& function)
    : firstJump(function.code.size() + 1, kNowhere), lastRepeat(firstJump), depth(firstJump.size()) {
    for (std::uint32_t at = 0; at < function.code.size(); at++) {
        const Instruction& instruction = function.code[at];
        if (jumpsForward(instruction.op)) firstJump[instruction.target] = std::min(firstJump[instruction.target], at);
        if (instruction.op != Op::Repeat) continue;
        lastRepeat[instruction.target] = at;
        depth[instruction.target]++;
        depth[at + 1]--;
    }
    for (std::size_t at = 1; at < depth.size(); at++) depth[at] += depth[at - 1];
}

bool Changes::add(Changes other) {
    const bool grows = other.heap > heap || other.fields > fields || other.layout > layout;
    *this = {heap || other.heap, fields || other.fields, layout || other.layout};
    return grows;
}

CallChanges::CallChanges(const Program& program) : functions_(program.functions.size()) {
    std::vector<std::vector<std::uint32_t>> callers(functions_.size());
    std::vector<std::uint32_t> pending;
    for (std::uint32_t function = 0; function < functions_.size(); function++) {
        for (const Instruction& instruction : program.functions[function].code) {
            if (instruction.op == Op::Call) callers[instruction.target].push_back(function);
            functions_[function].add(of(instruction));
            functions_[function].add({.heap = instruction.op == Op::HeapStore, .fields = instruction.op == Op::Store});
        }
        pending.push_back(function);
    }
    while (!pending.empty()) {
        const std::uint32_t callee = pending.back();
        pending.pop_back();
        for (const std::uint32_t caller : callers[callee])
            if (functions_[caller].add(functions_[callee])) pending.push_back(caller);
    }
}

Changes CallChanges::of(const Instruction& instruction) const {
    if (instruction.op == Op::Call) return functions_[instruction.target];
    return instruction.op == Op::CallHost ? changesOf(hostFunctions()[instruction.target]) : Changes{};
}

} // namespace rondo::drift
