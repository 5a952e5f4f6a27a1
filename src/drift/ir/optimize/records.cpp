#include "ir/optimize/passes.hpp"

namespace rondo::drift {
namespace {

constexpr std::size_t kWidestRecord = 64;

bool isFieldAccess(const Instruction& instruction) {
    return (instruction.op == Op::HeapLoad || instruction.op == Op::HeapStore) && instruction.in[0].isRegister() &&
           instruction.in[1] == Operand{};
}

} // namespace

bool replaceRecords(Program& program, Function& function) {
    if (!std::ranges::contains(function.code, Op::Allocate, &Instruction::op)) return false;
    // What is left of `reads` are the uses by which a record escapes.
    Usage usage(program, function);
    for (const Instruction& instruction : function.code)
        if (isFieldAccess(instruction)) usage.reads[instruction.in[0].index]--;

    std::unordered_map<std::uint32_t, std::uint32_t> firstFields; // By the register that held the record.
    for (const Instruction& instruction : function.code) {
        if (instruction.op != Op::Allocate) continue;
        const std::uint32_t record = instruction.out.index;
        const std::vector<Type>& slots = program.shapes[instruction.target].slots;
        if (usage.reads[record] > 0 || usage.writes[record] > 1 || slots.size() > kWidestRecord) continue;
        firstFields.emplace(record, function.registers.size());
        for (const Type type : slots) std::ignore = addRegister(function, {type, function.registers[record].name});
    }
    if (firstFields.empty()) return false;

    Rewriter rewriter(program, function);
    for (std::uint32_t at = 0; at < function.code.size(); at++) {
        rewriter.reach(at);
        const Instruction& instruction = function.code[at];
        const auto replaced = instruction.op == Op::Allocate ? firstFields.find(instruction.out.index)
                              : isFieldAccess(instruction)   ? firstFields.find(instruction.in[0].index)
                                                             : firstFields.end();
        const auto field = [&](std::uint32_t slot) {
            return Operand{Operand::Kind::Register, replaced->second + slot};
        };
        const auto move = [&](Operand to, Operand from) {
            rewriter.add(makeMove(function.registers[to.index].type, to, from, instruction.span));
        };
        if (replaced == firstFields.end())
            rewriter.add(instruction);
        else if (instruction.op == Op::HeapLoad)
            move(instruction.out, field(instruction.detail));
        else if (instruction.op == Op::HeapStore)
            move(field(instruction.detail), instruction.in[2]);
        else
            for (std::uint32_t slot = 0; slot < program.shapes[instruction.target].slots.size(); slot++)
                move(field(slot), {});
    }
    rewriter.finish();
    return true;
}

} // namespace rondo::drift
