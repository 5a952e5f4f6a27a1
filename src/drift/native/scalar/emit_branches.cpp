// What a game's data decides is hard to predict, and a wrong guess costs more than a few instructions do. So a branch
// that only moves values, or does one sum of floats, is run whatever the test says, and conditional moves keep or
// drop its results.
#include "native/scalar/emitter.hpp"

#include <utility>

namespace rondo::drift::scalar {
namespace {

constexpr std::uint32_t kLongestGuarded = 2;

} // namespace

void Emitter::emitJumpUnless(const Instruction& jump, const Instruction* condition) {
    Condition passes = Condition::NotEqual;
    if (condition) {
        passes = compare(*condition);
    } else {
        const Reg64 value = general(jump.in[0], rax);
        test(value, value);
    }
    if (emitSelection(jump, condition, passes)) return;
    // `if a { continue }` takes one jump, not a jump over a jump.
    if (jump.target == at_ + 2 && function_->code[at_ + 1].op == Op::Jump && !flow_->isLabel(at_ + 1)) {
        const Instruction& leave = function_->code[++at_];
        debt_ += leave.work;
        jumpIf(passes, towards(leave.target));
        debt_ -= leave.work;
    } else {
        jumpIf(opposite(passes), towards(jump.target));
    }
}

void Emitter::jumpIf(Condition condition, const Label& label) {
    switch (condition) {
    case Condition::Below: return jb(label);
    case Condition::AboveOrEqual: return jae(label);
    case Condition::Equal: return je(label);
    case Condition::NotEqual: return jne(label);
    case Condition::BelowOrEqual: return jbe(label);
    case Condition::Above: return ja(label);
    case Condition::Less: return jl(label);
    case Condition::GreaterOrEqual: return jge(label);
    case Condition::LessOrEqual: return jle(label);
    case Condition::Greater: return jg(label);
    }
}

void Emitter::moveIf(Condition condition, const Reg64& to, const Reg64& from) {
    constexpr int kWide = 0x48, kMoveIf = 0x40, kBetweenRegisters = 0xc0;
    const int target = to.getIdx(), source = from.getIdx();
    for (const int encoded : {kWide | target / 8 << 2 | source / 8, 0x0f, kMoveIf | static_cast<int>(condition),
                              kBetweenRegisters | target % 8 << 3 | source % 8})
        db(encoded);
}

bool Emitter::isWorthGuarding(std::uint32_t first, std::uint32_t end, const Instruction* condition) const {
    if (end <= first || end - first > kLongestGuarded || end >= function_->code.size()) return false;
    for (std::uint32_t at = first; at < end; at++) {
        const Instruction& guarded = function_->code[at];
        const bool isSum = guarded.op >= Op::Add && guarded.op <= Op::Multiply && isFloat(guarded.type);
        if ((guarded.op != Op::Move && !isSum) || (at > first && flow_->isLabel(at))) return false;
        if (isFloat(typeOf(guarded.out)) != isFloat(guarded.type)) return false;
        // A running best seldom changes, and each turn of its loop would have to wait for the last.
        if (condition && std::ranges::contains(condition->in, guarded.out)) return false;
    }
    return true;
}

std::int32_t Emitter::emitGuarded(std::uint32_t first, std::uint32_t end, Condition condition) {
    std::int32_t work = 0;
    for (const Instruction& guarded : std::span(function_->code).subspan(first, end - first)) {
        const Type type = guarded.type;
        work += guarded.work;
        if (!isFloat(type)) {
            const Reg64 value = general(guarded.out, rax);
            moveIf(condition, value, general(guarded.in[0], rcx));
            assign(guarded.out, value);
            continue;
        }
        Xmm value = vector(guarded.in[0], type, xmm1);
        if (guarded.op != Op::Move)
            floatOp(guarded.op, type, xmm1, std::exchange(value, xmm1), floatSource(guarded.in[1], xmm2));
        mov(eax, 0);
        mov(rcx, ~Slot{});
        moveIf(condition, rax, rcx);
        vmovq(xmm2, rax);
        vblendvps(vectorFor(guarded.out), vector(guarded.out, type, xmm0), value, xmm2);
        assign(guarded.out, vectorFor(guarded.out), type);
    }
    return work;
}

bool Emitter::emitSelection(const Instruction& jump, const Instruction* condition, Condition passes) {
    const std::uint32_t first = at_ + 1, otherwise = jump.target;
    const Instruction& last = function_->code[otherwise - 1];
    if (flow_->isLabel(first)) return false;
    std::int32_t extraWork = 0;
    if (isWorthGuarding(first, otherwise, condition)) {
        extraWork = emitGuarded(first, otherwise, passes);
        at_ = otherwise - 1;
    } else if (last.op == Op::Jump && !flow_->isLabel(otherwise - 1) &&
               isWorthGuarding(first, otherwise - 1, condition) && isWorthGuarding(otherwise, last.target, condition) &&
               !landings_[otherwise].debt && !flow_->isLoopTop(otherwise)) {
        extraWork = emitGuarded(first, otherwise - 1, passes) + last.work;
        const std::int32_t work = emitGuarded(otherwise, last.target, opposite(passes));
        debt_ += work;
        extraWork -= work;
        at_ = last.target - 1;
    } else {
        return false;
    }
    lea(rax, ptr[r15 + -extraWork]);
    moveIf(passes, r15, rax);
    return true;
}

} // namespace rondo::drift::scalar
