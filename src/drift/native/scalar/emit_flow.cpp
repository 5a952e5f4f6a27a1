#include "host/table.hpp"
#include "native/scalar/emitter.hpp"

#include <utility>

namespace rondo::drift::scalar {

// A function gets its arguments at the bottom of its caller's frame, and its room in rax. It gives the first part of
// its result in rax, and keeps no registers.
void Emitter::emitFunction(std::uint32_t index) {
    const Function& function = program_.functions[index];
    const Flow flow(function);
    const Liveness liveness(program_, code_.plan, index);
    Allocation allocation(program_, code_.plan, index, flow, liveness);
    index_ = index;
    function_ = &function;
    flow_ = &flow;
    liveness_ = &liveness;
    allocation_ = &allocation;
    frame_ = &allocation.frame;
    debt_ = 0;
    landings_.resize(function.code.size() + 1);

    align(16);
    code_.starts.push_back(static_cast<std::uint32_t>(getSize()));
    L(starts_[index]);
    if (frame_->size > 0) sub(rsp, frame_->size * sizeof(Slot));
    if (frame_->calls) mov(inFrame(frame_->room), rax);
    for (Variable parameter = 0; parameter < function.parameterCount; parameter++)
        if (liveness.isLive(parameter, 0))
            fetch(named(parameter), inFrame(frame_->size + 1 + parameter).getRegExp(),
                  function.registers[parameter].type);

    bool isReached = true;
    for (at_ = 0; at_ < function.code.size(); at_++) {
        if (Landing& landing = landings_[at_]; landing.debt || flow.isLabel(at_)) {
            if (!landing.debt) landing.debt = flow.isLoopTop(at_) ? 0 : debt_;
            if (isReached) owe(*landing.debt);
            debt_ = *landing.debt;
            if (flow.isLoopTop(at_)) align(32);
            L(landing.label);
        }
        const Instruction& instruction = function.code[at_];
        debt_ += instruction.work;
        emitInstruction(instruction);
        isReached = fallsThrough(instruction.op);
    }
    L(landings_.back().label);
    ud2();

    for (; !deferred_.empty(); deferred_.pop_front()) {
        const Detour& detour = deferred_.front();
        at_ = detour.at;
        debt_ = detour.debt;
        L(*detour.label);
        detour.write();
    }
    labels_.clear();
    landings_.clear();
    code_.frames.push_back(std::move(allocation.frame));
}

void Emitter::emitInstruction(const Instruction& instruction) {
    const Op op = instruction.op;
    const Operand result = instruction.out;
    const Address part = inContext(offsetof(Context, results) + instruction.detail % kMostParts * sizeof(Slot));
    switch (op) {
    case Op::Move: return emitMove(result, instruction.in[0]);
    case Op::Not:
    case Op::Equal:
    case Op::NotEqual:
    case Op::Less:
    case Op::LessEqual:
        if (!allocation_->isFused[at_]) return emitTest(instruction);
        debt_ += function_->code[++at_].work;
        return emitJumpUnless(function_->code[at_], &instruction);
    case Op::ToNearest:
    case Op::ToClamped:
    case Op::ToWrapped: return emitConversion(instruction);
    case Op::Tick: return fetch(result, r14 + offsetof(Context, tick), Type::U32);
    case Op::Load: return fetch(result, fieldAddress(instruction, nullptr), instruction.result);
    case Op::Store: return emitStore(instruction);
    case Op::Allocate:
        callService(allocate, instruction.target);
        test(eax, eax);
        jz(failure(Site::Kind::Service));
        return assign(result, rax);
    case Op::HeapLoad: return fetch(result, heapAddress(instruction), typeOf(result));
    case Op::HeapStore: return putSlot(qword[heapAddress(instruction)], instruction.in[2]);
    case Op::SetResult: return putSlot(part, instruction.in[0]);
    case Op::GetResult: return fetch(result, part.getRegExp(), typeOf(result));
    case Op::Jump: return jmp(towards(instruction.target));
    case Op::JumpUnless: return emitJumpUnless(instruction, nullptr);
    case Op::Repeat:
        sub(r15, std::exchange(debt_, 0));
        jns(landings_[instruction.target].label);
        return jmp(failure(Site::Kind::Work));
    case Op::Call: return emitCall(instruction);
    case Op::CallHost: return emitHostCall(instruction);
    case Op::Return: return emitReturn(instruction);
    case Op::QueryBegin: return emitQueryBegin(instruction);
    case Op::QueryNext: return emitQueryNext(instruction);
    case Op::QueryEnd: closeLoop(openLoops_.back()); return openLoops_.pop_back();
    default: return isFloat(instruction.type) ? emitFloat(instruction) : emitInteger(instruction);
    }
}

void Emitter::owe(std::int32_t debt) {
    if (debt != debt_) lea(r15, ptr[r15 + (debt - debt_)]);
    debt_ = debt;
}

void Emitter::payAndCheck() {
    sub(r15, std::exchange(debt_, 0));
    js(failure(Site::Kind::Work));
}

Xbyak::Label& Emitter::towards(std::uint32_t target) {
    Landing& landing = landings_[target];
    if (!landing.debt) landing.debt = flow_->isLoopTop(target) ? 0 : debt_;
    owe(*landing.debt);
    return landing.label;
}

RegisterSet Emitter::survivors() const {
    const Location result = locate(function_->code[at_].out);
    const RegisterSet written = result.isInFrame() ? 0 : 1U << result.reg;
    return allocation_->taken[2 * at_] & allocation_->taken[2 * at_ + 1] & ~written;
}

void Emitter::passArguments(const Instruction& instruction) {
    std::uint32_t slot = 0;
    forEachInput(program_, *function_, instruction, [&](Operand argument) { putSlot(inFrame(slot++), argument); });
}

void Emitter::emitCall(const Instruction& instruction) {
    const Function& callee = program_.functions[instruction.target];
    debt_ += static_cast<std::int32_t>(callee.parameterCount);
    payAndCheck();
    passArguments(instruction);
    const Label& tooDeep = failure(Site::Kind::Stack);
    mov(rax, 0 - (Slot{callee.registers.size()} << kRoomShift) - 1);
    add(rax, inFrame(frame_->room));
    js(tooDeep);
    test(ax, ax);
    js(tooDeep);

    const Xbyak::RegExp saves = inFrame(frame_->saves).getRegExp();
    transfer(survivors(), saves, true);
    call(starts_[instruction.target]);
    code_.sites.push_back({Site::Kind::Return, index_, at_, 0, static_cast<std::uint32_t>(getSize())});
    transfer(survivors(), saves, false);
    if (instruction.out.isRegister()) assign(instruction.out, rax);
}

void Emitter::emitHostCall(const Instruction& instruction) {
    passArguments(instruction);
    owe(0);
    callService(callHost, toSlot(&hostFunctions()[instruction.target]));
    test(eax, eax);
    jz(failure(Site::Kind::Service));
    payAndCheck();
    if (instruction.out.isRegister()) fetch(instruction.out, r14 + offsetof(Context, results), typeOf(instruction.out));
}

void Emitter::emitReturn(const Instruction& instruction) {
    if (!openLoops_.empty()) closeLoop(openLoops_.front());
    load(rax, instruction.in[0]);
    owe(0);
    if (frame_->size > 0) add(rsp, frame_->size * sizeof(Slot));
    ret();
}

} // namespace rondo::drift::scalar
