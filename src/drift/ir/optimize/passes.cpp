#include "ir/optimize/passes.hpp"

namespace rondo::drift {

Operand Workbench::constant(Slot value) {
    const auto [entry, added] = constants_.try_emplace(value, program.constants.size());
    if (added) program.constants.push_back(value);
    return {Operand::Kind::Constant, entry->second};
}

Operand addRegister(Function& function, Register added) {
    function.registers.push_back(added);
    return {Operand::Kind::Register, static_cast<std::uint32_t>(function.registers.size() - 1)};
}

Instruction makeMove(Type type, Operand to, Operand from, Span span) {
    return {.type = type,
            .result = type,
            .out = to,
            .in = {from},
            .evaluate = evaluatorOf(Op::Move, type, type),
            .span = span};
}

Instruction makeJump(std::uint32_t target, Span span) {
    return {.op = Op::Jump, .target = target, .span = span};
}

Usage::Usage(const Program& program, const Function& function)
    : reads(function.registers.size()), writes(function.registers.size()) {
    std::fill_n(writes.begin(), function.parameterCount, 1);
    for (const Instruction& instruction : function.code) {
        if (instruction.out.isRegister()) writes[instruction.out.index]++;
        forEachInput(program, function, instruction, [this](Operand input) {
            if (input.isRegister()) reads[input.index]++;
        });
    }
}

Rewriter::Rewriter(Program& program, Function& function)
    : program_(program), function_(function), landings_(function.code.size() + 1), tops_(landings_) {
    code_.reserve(function.code.size());
}

void Rewriter::add(const Instruction& instruction) {
    if (jumpsForward(instruction.op) || instruction.op == Op::Repeat || instruction.op == Op::QueryBegin)
        jumps_.push_back(here());
    code_.push_back(instruction);
}

void Rewriter::finish() {
    landings_.back() = here();
    for (const std::uint32_t at : jumps_) {
        Instruction& jump = code_[at];
        if (jump.op == Op::QueryBegin) {
            QueryLoop& loop = program_.loops[jump.target];
            loop.begin = at;
            loop.end = landings_[loop.end];
        } else {
            jump.target = (jump.op == Op::Repeat ? tops_ : landings_)[jump.target];
        }
    }
    function_.code = std::move(code_);
}

} // namespace rondo::drift
