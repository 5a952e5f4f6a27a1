// 32- and 64-bit operations use the processor's flags. Narrower ones are exact in a wide register, and then checked.
#include "native/scalar/emitter.hpp"

#include <bit>

namespace rondo::drift::scalar {
namespace {

/// Of the register that a value of the type is computed in.
Xbyak::Reg32e sized(const Xbyak::Reg64& reg, Type type) {
    return Xbyak::Reg32e(reg.getIdx(), sizeOf(type) == 8 ? 64 : 32);
}

/// The operation that wraps or saturates, from its place after `first`.
Op plainOp(Op op, Op first) {
    return static_cast<Op>(static_cast<int>(Op::Add) + static_cast<int>(op) - static_cast<int>(first));
}

} // namespace

void Emitter::extend(const Reg64& to, const Reg64& from, Type type) {
    if (type == Type::I8 || type == Type::I16) return movsx(to, from.changeBit(static_cast<int>(8 * sizeOf(type))));
    type == Type::I32 ? movsxd(to, from.cvt32()) : truncate(to, from, type);
}

void Emitter::truncate(const Reg64& to, const Reg64& from, Type type) {
    if (sizeOf(type) <= 2)
        movzx(to.cvt32(), from.changeBit(static_cast<int>(8 * sizeOf(type))));
    else if (sizeOf(type) == 4 || to != from)
        mov(sized(to, type), sized(from, type));
}

Xbyak::Reg64 Emitter::widened(Operand operand, Type type, const Reg64& scratch) {
    const Reg64 value = general(operand, scratch);
    if (!isSigned(type) || type == Type::I64) return value;
    extend(scratch, value, type);
    return scratch;
}

void Emitter::requireFit(Type type, const Label& otherwise) {
    if (type == Type::U64) {
        test(rax, rax);
        js(otherwise);
    } else if (type != Type::I64) {
        extend(rcx, rax, type);
        cmp(rcx, rax);
        jne(otherwise);
    }
}

void Emitter::emitInteger(const Instruction& instruction) {
    const Op op = instruction.op;
    const auto [a, b, c] = instruction.in;
    switch (op) {
    case Op::Add:
    case Op::Subtract:
    case Op::Multiply:
    case Op::BitAnd:
    case Op::BitOr:
    case Op::BitXor: return emitArithmetic(instruction, op, a, b);
    case Op::Negate: return emitArithmetic(instruction, Op::Subtract, {}, a);
    case Op::AddWrapping:
    case Op::SubtractWrapping:
    case Op::MultiplyWrapping: return emitArithmetic(instruction, plainOp(op, Op::AddWrapping), a, b);
    case Op::AddSaturating:
    case Op::SubtractSaturating:
    case Op::MultiplySaturating: return emitSaturating(instruction, plainOp(op, Op::AddSaturating));
    case Op::Divide:
    case Op::Remainder: return emitDivision(instruction);
    case Op::ShiftLeft:
    case Op::ShiftRight: return emitShift(instruction);
    case Op::BitNot:
        load(rax, a);
        not_(rax);
        truncate(rax, rax, instruction.type);
        return assign(instruction.out, rax);
    case Op::CheckIndex:
        apply(Op::Less, general(a, rax).cvt32(), b, Type::U32);
        jae(failure(Site::Kind::Trap));
        if (instruction.out.isRegister()) emitMove(instruction.out, a);
        return;
    default: return emitByEvaluator(instruction);
    }
}

/// `left` op= `right`, where `Less` stands for a comparison. It may use rcx.
void Emitter::apply(Op op, const Reg32e& left, Operand right, Type type) {
    const auto write = [&](const auto& source) {
        if (op == Op::Add) add(left, source);
        if (op == Op::Subtract) sub(left, source);
        if (op == Op::BitAnd) and_(left, source);
        if (op == Op::BitOr) or_(left, source);
        if (op == Op::BitXor) xor_(left, source);
        if (op == Op::Less) cmp(left, source);
    };
    // A register that is wider than the type must hold the number, and not just its bits.
    const bool isWider = left.getBit() > 8 * sizeOf(type);
    if (const auto value = immediate(right, type); value && !(isWider && type == Type::U32 && *value < 0))
        return op == Op::Multiply ? imul(left, left, *value) : write(static_cast<std::uint32_t>(*value));
    const Reg32e source((isWider ? widened(right, type, rcx) : general(right, rcx)).getIdx(),
                        static_cast<int>(left.getBit()));
    op == Op::Multiply ? imul(left, source) : write(source);
}

void Emitter::emitArithmetic(const Instruction& instruction, Op op, Operand left, Operand right) {
    const Type type = instruction.type;
    const bool traps = canTrap(instruction.op, type);
    if (!left.isRegister() && op != Op::Subtract) std::swap(left, right);
    if (traps && type == Type::U64 && op == Op::Multiply) {
        load(rax, left);
        mul(general(right, rcx));
        jo(failure(Site::Kind::Trap));
        return assign(instruction.out, rax);
    }
    if (traps && (sizeOf(type) < 4 || (type == Type::U32 && op == Op::Multiply))) {
        extend(rax, general(left, rax), type);
        apply(op, rax, right, type);
        requireFit(type, failure(Site::Kind::Trap));
        truncate(rax, rax, type);
        return assign(instruction.out, rax);
    }
    Reg64 value = generalFor(instruction.out);
    if (locate(right).reg == value.getIdx() || (traps && locate(left).reg == value.getIdx())) value = rax;
    load(value, left);
    apply(op, sized(value, type), right, type);
    if (traps) isSigned(type) ? jo(failure(Site::Kind::Trap)) : jc(failure(Site::Kind::Trap));
    if (sizeOf(type) < 4) truncate(value, value, type);
    assign(instruction.out, value);
}

void Emitter::emitSaturating(const Instruction& instruction, Op op) {
    const Type type = instruction.type;
    Label& resume = newLabel();
    if (type == Type::U64 && op == Op::Multiply) return emitByEvaluator(instruction);
    extend(rax, general(instruction.in[0], rax), type);
    apply(op, rax, instruction.in[1], type);
    if (sizeOf(type) == 8) {
        isSigned(type) ? jo(slowPath(instruction, resume)) : jc(slowPath(instruction, resume));
    } else {
        const Slot most = (Slot{1} << (8 * sizeOf(type) - isSigned(type))) - 1;
        if (isSigned(type) || op == Op::Subtract) {
            mov(rcx, isSigned(type) ? ~most : 0);
            cmp(rax, rcx);
            cmovl(rax, rcx);
        }
        mov(rcx, most);
        cmp(rax, rcx);
        isSigned(type) ? cmovg(rax, rcx) : cmova(rax, rcx);
        truncate(rax, rax, type);
    }
    assign(instruction.out, rax);
    L(resume);
}

void Emitter::emitDivision(const Instruction& instruction) {
    const Type type = instruction.type;
    const auto [dividend, divisor, unused] = instruction.in;
    if (const auto value = immediate(divisor, type); value && *value >= 2 && sizeOf(type) <= 4)
        return divideByConstant(instruction, static_cast<Slot>(*value));
    // The processor faults on a divisor of 0, and of -1 with the least dividend.
    Label& resume = newLabel();
    extend(rcx, general(divisor, rcx), type);
    lea(rax, ptr[rcx + 1]);
    isSigned(type) ? cmp(rax, 1) : test(rcx, rcx);
    jbe(slowPath(instruction, resume));
    extend(rax, general(dividend, rax), type);
    if (isSigned(type)) {
        type == Type::I64 ? cqo() : cdq();
        idiv(sized(rcx, type));
    } else {
        xor_(edx, edx);
        div(sized(rcx, type));
    }
    const Reg64 value = generalFor(instruction.out);
    truncate(value, instruction.op == Op::Divide ? rax : rdx, type);
    assign(instruction.out, value);
    L(resume);
}

/// For a dividend of at most 32 bits, the high half of its product with a little more than 2^64 / divisor is the
/// quotient, rounded down. So a negative one needs 1 added.
void Emitter::divideByConstant(const Instruction& instruction, Slot divisor) {
    const Type type = instruction.type;
    const bool wantsRest = instruction.op == Op::Remainder;
    extend(rcx, general(instruction.in[0], rcx), type);
    if (std::has_single_bit(divisor)) {
        lea(rdx, ptr[rcx + (isSigned(type) ? divisor - 1 : 0)]);
        if (isSigned(type)) {
            test(rcx, rcx);
            cmovns(rdx, rcx);
        }
        sar(rdx, std::countr_zero(divisor));
    } else {
        mov(rax, UINT64_MAX / divisor + 1);
        imul(rcx);
        if (isSigned(type)) {
            bt(rcx, 63);
            adc(rdx, 0);
        }
    }
    if (wantsRest) {
        imul(rdx, rdx, static_cast<int>(divisor));
        sub(rcx, rdx);
    }
    const Reg64 value = generalFor(instruction.out);
    truncate(value, wantsRest ? rcx : rdx, type);
    assign(instruction.out, value);
}

void Emitter::emitShift(const Instruction& instruction) {
    const Type type = instruction.type;
    const Reg64 count = general(instruction.in[1], rcx), value = generalFor(instruction.out);
    if (mayTrap(program_, instruction)) {
        cmp(count, 8 * sizeOf(type));
        jae(failure(Site::Kind::Trap));
    }
    if (instruction.op == Op::ShiftLeft)
        shlx(value, general(instruction.in[0], rax), count);
    else if (isSigned(type))
        sarx(value, widened(instruction.in[0], type, rax), count);
    else
        shrx(value, general(instruction.in[0], rax), count);
    if (instruction.op == Op::ShiftLeft || isSigned(type)) truncate(value, value, type);
    assign(instruction.out, value);
}

Emitter::Condition Emitter::compare(const Instruction& condition) {
    if (isFloat(condition.type)) return compareFloats(condition);
    const Type type = isInteger(condition.type) ? condition.type : Type::U64;
    const bool swaps = !condition.in[0].isRegister();
    const Operand left = condition.in[swaps], right = condition.in[!swaps];
    apply(Op::Less, sized(sizeOf(type) < 4 ? widened(left, type, rax) : general(left, rax), type), right, type);

    using enum Condition;
    if (condition.op == Op::Less) return isSigned(type) ? (swaps ? Greater : Less) : (swaps ? Above : Below);
    if (condition.op == Op::LessEqual)
        return isSigned(type) ? (swaps ? GreaterOrEqual : LessOrEqual) : (swaps ? AboveOrEqual : BelowOrEqual);
    return condition.op == Op::NotEqual ? NotEqual : Equal; // `Not` compares with its unused operand, which is zero.
}

void Emitter::emitTest(const Instruction& condition) {
    constexpr int kSetIf = 0x90, kOfAl = 0xc0;
    const int passes = static_cast<int>(compare(condition));
    for (const int encoded : {0x0f, kSetIf | passes, kOfAl}) db(encoded);
    const Reg64 value = generalFor(condition.out);
    movzx(value.cvt32(), al);
    assign(condition.out, value);
}

} // namespace rondo::drift::scalar
