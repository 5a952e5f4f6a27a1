#include "native/scalar/emitter.hpp"

#include <cmath>

namespace rondo::drift::scalar {
namespace {

constexpr std::uint8_t kRoundDown = 9, kRoundUp = 10;
/// Predicates. Only the second is true of a NaN.
constexpr std::uint8_t kIsEqual = 0, kIsUnordered = 3, kIsLessOrGreater = 12, kIsGreaterOrEqual = 29;

} // namespace

void Emitter::floatOp(Op op, Type type, const Xmm& to, const Xmm& left, const Xbyak::Operand& right) {
    const bool narrow = type == Type::F32;
    switch (op) {
    case Op::Add: return narrow ? vaddss(to, left, right) : vaddsd(to, left, right);
    case Op::Subtract: return narrow ? vsubss(to, left, right) : vsubsd(to, left, right);
    case Op::Multiply: return narrow ? vmulss(to, left, right) : vmulsd(to, left, right);
    case Op::Divide: return narrow ? vdivss(to, left, right) : vdivsd(to, left, right);
    case Op::Min: return narrow ? vminss(to, left, right) : vminsd(to, left, right);
    case Op::Max: return narrow ? vmaxss(to, left, right) : vmaxsd(to, left, right);
    default: return narrow ? vsqrtss(to, left, right) : vsqrtsd(to, left, right);
    }
}

void Emitter::roundTo(std::uint8_t direction, Type type, const Xmm& to, const Xmm& from) {
    type == Type::F32 ? vroundss(to, from, from, direction) : vroundsd(to, from, from, direction);
}

void Emitter::compareMask(std::uint8_t predicate, Type type, const Xmm& to, const Xmm& left,
                          const Xbyak::Operand& right) {
    type == Type::F32 ? vcmpss(to, left, right, predicate) : vcmpsd(to, left, right, predicate);
}

void Emitter::emitFloat(const Instruction& instruction) {
    const Op op = instruction.op;
    const Type type = instruction.type;
    const auto [a, b, c] = instruction.in;
    const Xmm to = vectorFor(instruction.out);
    const auto first = [&] { return vector(a, type, xmm0); };
    switch (op) {
    case Op::Add:
    case Op::Subtract:
    case Op::Multiply:
    case Op::Divide: floatOp(op, type, to, first(), floatSource(b, xmm1)); break;
    case Op::Negate: vxorps(to, first(), maskOf(Mask::Sign, type)); break;
    case Op::Abs: vandps(to, first(), maskOf(Mask::Magnitude, type)); break;
    case Op::Floor: roundTo(kRoundDown, type, to, first()); break;
    case Op::Ceil: roundTo(kRoundUp, type, to, first()); break;
    case Op::Sqrt: {
        const Xmm x = first();
        floatOp(op, type, to, x, x);
        break;
    }
    case Op::Round: { // Down, then up by one if that lost a half, with the sign that it had.
        const Xmm x = first();
        roundTo(kRoundDown, type, xmm1, x);
        floatOp(Op::Subtract, type, xmm2, x, xmm1);
        compareMask(kIsGreaterOrEqual, type, xmm2, xmm2, maskOf(Mask::Half, type));
        vandps(xmm2, xmm2, maskOf(Mask::One, type));
        floatOp(Op::Add, type, xmm1, xmm1, xmm2);
        vandps(xmm2, x, maskOf(Mask::Sign, type));
        vorps(to, xmm1, xmm2);
        break;
    }
    case Op::Sign: {
        const Xmm x = first();
        compareMask(kIsLessOrGreater, type, xmm2, x, maskOf(Mask::Zero, type));
        vandps(xmm1, x, maskOf(Mask::Sign, type));
        vorps(xmm1, xmm1, maskOf(Mask::One, type));
        vblendvps(to, x, xmm1, xmm2);
        break;
    }
    case Op::Min:
    case Op::Max: emitExtreme(op, type, to, vector(a.isRegister() ? a : b, type, xmm0), a.isRegister() ? b : a); break;
    case Op::Clamp:
        emitExtreme(Op::Max, type, xmm0, first(), b);
        emitExtreme(Op::Min, type, to, xmm0, c);
        break;
    case Op::Lerp: emitLerp(instruction, to); break;
    default: return emitByEvaluator(instruction);
    }
    assign(instruction.out, to, type);
}

/// The processor gives its second operand if either is NaN or both are zero. Ours lets NaN win, and has -0 below 0.
/// `left` may be xmm0.
void Emitter::emitExtreme(Op op, Type type, const Xmm& to, const Xmm& left, Operand right) {
    const Xmm bound = vector(right, type, xmm1);
    if (!right.isRegister()) {
        const double value = type == Type::F32 ? fromSlot<float>(valueOf(right)) : fromSlot<double>(valueOf(right));
        const bool isZero = valueOf(right) == 0;
        if (std::abs(value) > 0 || isZero) {
            floatOp(op, type, to, bound, left);
            if (isZero && op == Op::Max) floatOp(Op::Add, type, to, to, bound);
            return;
        }
    }
    if (op == Op::Min) {
        floatOp(op, type, xmm2, left, bound);
        floatOp(op, type, xmm1, bound, left);
        return vorps(to, xmm1, xmm2);
    }
    // The two orders agree, but for a NaN or for the signs of zeros.
    floatOp(op, type, xmm2, left, bound);
    floatOp(op, type, xmm1, bound, left);
    compareMask(kIsUnordered, type, xmm0, xmm1, xmm2);
    vandps(xmm1, xmm1, xmm2);
    vorps(to, xmm0, xmm1);
}

void Emitter::emitLerp(const Instruction& instruction, const Xmm& to) {
    const auto wide = [&](std::size_t index, const Xmm& scratch) {
        const Xmm value = vector(instruction.in[index], instruction.type, scratch);
        if (instruction.type == Type::F64) return value;
        vcvtss2sd(scratch, value, value);
        return scratch;
    };
    const Xmm from = wide(0, xmm0);
    vsubsd(xmm1, wide(1, xmm1), from);
    vmulsd(xmm1, xmm1, wide(2, xmm2));
    vaddsd(to, from, xmm1);
    if (instruction.type == Type::F32) vcvtsd2ss(to, to, to);
}

Emitter::Condition Emitter::compareFloats(const Instruction& condition) {
    const Type type = condition.type;
    const Xmm right = vector(condition.in[1], type, xmm0);
    const Source left = floatSource(condition.in[0], xmm1);
    if (condition.op == Op::Equal || condition.op == Op::NotEqual) {
        compareMask(kIsEqual, type, xmm0, right, left);
        vmovd(eax, xmm0);
        test(eax, eax);
        return condition.op == Op::Equal ? Condition::NotEqual : Condition::Equal;
    }
    // This way round, a NaN counts as below, and so fails both tests.
    type == Type::F32 ? vucomiss(right, left) : vucomisd(right, left);
    return condition.op == Op::Less ? Condition::Above : Condition::AboveOrEqual;
}

/// To an integer, the inline code is for values that fit, or that only lose high bits.
void Emitter::emitConversion(const Instruction& instruction) {
    const Type from = instruction.type, to = instruction.result;
    if (!isNumber(from) || (from == Type::U64 && isFloat(to))) return emitByEvaluator(instruction);
    if (isFloat(to)) return convertToFloat(instruction);
    Label& resume = newLabel();
    const bool clamps = instruction.op == Op::ToClamped;
    if (isFloat(from)) {
        const Source source = floatSource(instruction.in[0], xmm0);
        from == Type::F32 ? vcvttss2si(rax, source) : vcvttsd2si(rax, source);
    } else {
        extend(rax, general(instruction.in[0], rax), from);
    }
    if (clamps || isFloat(from)) {
        const Label& slow = slowPath(instruction, resume);
        if (isFloat(from)) { // What 64 bits cannot hold comes out as the least of them.
            cmp(rax, 1);
            jo(slow);
        }
        if (from == Type::U64) requireFit(from, slow);
        if (clamps) requireFit(to, slow);
    }
    const Reg64 value = generalFor(instruction.out);
    truncate(value, rax, to);
    assign(instruction.out, value);
    L(resume);
}

void Emitter::convertToFloat(const Instruction& instruction) {
    const Type from = instruction.type;
    const bool narrow = instruction.result == Type::F32;
    if (from == instruction.result) return emitMove(instruction.out, instruction.in[0]);
    const Xmm to = vectorFor(instruction.out);
    if (isFloat(from)) {
        const Xmm value = vector(instruction.in[0], from, xmm0);
        narrow ? vcvtsd2ss(to, value, value) : vcvtss2sd(to, value, value);
    } else {
        const Reg64 value = widened(instruction.in[0], from, rax);
        vxorps(xmm1, xmm1, xmm1); // Or it would wait for whatever last wrote the rest of the register.
        narrow ? vcvtsi2ss(to, xmm1, value) : vcvtsi2sd(to, xmm1, value);
    }
    assign(instruction.out, to, instruction.result);
}

} // namespace rondo::drift::scalar
