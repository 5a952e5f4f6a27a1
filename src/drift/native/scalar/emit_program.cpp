#include "native/scalar/emitter.hpp"

#include <bit>

namespace rondo::drift::scalar {
namespace {

constexpr std::size_t kMaskSize = 16;

} // namespace

std::optional<Code> Code::generate(const Program& program) {
    Code code{ProgramPlan(program)};
    code.machine = Emitter(program, code).emitProgram();
    return code.machine ? std::optional(std::move(code)) : std::nullopt;
}

std::optional<MachineCode> Emitter::emitProgram() {
    emitData();
    emitEntry();
    starts_.resize(program_.functions.size());
    for (std::uint32_t index = 0; index < program_.functions.size(); index++) emitFunction(index);
    for (auto& [saved, label] : gates_) {
        align(16);
        L(label);
        emitGate(saved);
    }
    return finish();
}

void Emitter::emitData() {
    L(masks_);
    const std::pair<float, double> values[] = {
        {-0.0F, -0.0}, {fromSlot<float>(INT32_MAX), fromSlot<double>(INT64_MAX)}, {0, 0}, {0.5F, 0.5}, {1, 1}};
    for (const auto& [narrow, wide] : values)
        for (const Slot slot : {toSlot(narrow), Slot{}, toSlot(wide), Slot{}}) dq(slot);
    L(constants_);
    for (const Slot constant : program_.constants) dq(constant);
    align(64);
}

Xbyak::Address Emitter::maskOf(Mask mask, Type type) {
    return ptr[rip + masks_ + static_cast<int>((2 * static_cast<std::size_t>(mask) + (type == Type::F64)) * kMaskSize)];
}

void Emitter::emitEntry() {
    const Reg64 kept[] = {rbx, rbp, r12, r13, r14, r15, rcx}; // The last only aligns the stack.
    Label leave;
    code_.entry = static_cast<std::uint32_t>(getSize());
    for (const Reg64& reg : kept) push(reg);
    mov(r14, rdi);
    mov(r15, inContext(offsetof(Context, work)));
    mov(inContext(offsetof(Context, threadStack)), rsp);
    mov(rsp, rcx);
    mov(rax, rdx);
    call(rsi);
    mov(inContext(offsetof(Context, results)), rax);
    mov(eax, 1);
    L(leave);
    mov(inContext(offsetof(Context, work)), r15);
    mov(rsp, inContext(offsetof(Context, threadStack)));
    for (std::size_t i = std::size(kept); i-- > 0;) pop(kept[i]);
    ret();

    // With the site's number in ecx.
    L(failed_);
    mov(rax, toSlot(&reportFailure));
    call(gates_[kGeneralRegisters]);
    jmp(leave);
}

void Emitter::emitGate(RegisterSet saved) {
    transfer(saved, r14 + offsetof(Context, saved), true);
    mov(inContext(offsetof(Context, work)), r15);
    mov(inContext(offsetof(Context, ownStack)), rsp);
    mov(rdi, r14);
    mov(rsi, rcx);
    lea(rdx, ptr[rsp + sizeof(Slot)]);
    mov(rsp, inContext(offsetof(Context, threadStack)));
    call(rax);
    mov(rsp, inContext(offsetof(Context, ownStack)));
    mov(r15, inContext(offsetof(Context, work)));
    transfer(saved, r14 + offsetof(Context, saved), false);
    ret();
}

void Emitter::transfer(RegisterSet registers, const Xbyak::RegExp& area, bool saving) {
    for (; registers != 0; registers &= registers - 1) {
        const int reg = std::countr_zero(registers);
        const Address slot = qword[area + reg * sizeof(Slot)];
        if (reg < kFirstVector)
            saving ? mov(slot, Reg64(reg)) : mov(Reg64(reg), slot);
        else
            saving ? vmovsd(slot, Xmm(reg - kFirstVector)) : vmovsd(Xmm(reg - kFirstVector), slot);
    }
}

void Emitter::callService(Context::Service service, Slot argument) {
    // Operands are kept in case it fails.
    const RegisterSet operands = allocation_->taken[2 * at_] & kGeneralRegisters;
    mov(rax, toSlot(service));
    mov(rcx, argument);
    call(gates_[(survivors() | operands) & ~kKeptByCpp]);
}

Xbyak::Label& Emitter::failure(Site::Kind kind) {
    const std::size_t site = code_.sites.size();
    code_.sites.push_back({kind, index_, at_, debt_, static_cast<std::uint32_t>(getSize())});
    return outOfLine([this, site] {
        mov(ecx, site);
        jmp(failed_);
    });
}

Xbyak::Label& Emitter::outOfLine(std::function<void()> write) {
    Label& label = newLabel();
    deferred_.push_back({&label, at_, debt_, std::move(write)});
    return label;
}

} // namespace rondo::drift::scalar
