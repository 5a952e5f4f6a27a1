// The operations that compute a value. None may use an instruction that fuses or estimates.
#include "native/vector/calls.hpp"
#include "native/vector/emitter.hpp"

#include <limits>

namespace rondo::drift::avx {
namespace {

using Xbyak::Ymm;

/// The least and greatest values of a type.
std::pair<double, double> rangeOf(Type type) {
    return withNumberType(type, []<class T>(T) {
        using Range = std::numeric_limits<T>;
        return std::pair(static_cast<double>(Range::lowest()), static_cast<double>(Range::max()));
    });
}

Instruction floatInstruction(Op op, bool isWide) {
    switch (op) {
    case Op::Add:
    case Op::AddSaturating: return isWide ? vaddpd : vaddps;
    case Op::Subtract:
    case Op::SubtractSaturating: return isWide ? vsubpd : vsubps;
    case Op::Multiply:
    case Op::MultiplySaturating: return isWide ? vmulpd : vmulps;
    case Op::Equal: return isWide ? vcmpeqpd : vcmpeqps;
    case Op::NotEqual: return isWide ? vcmpneqpd : vcmpneqps;
    case Op::Less: return isWide ? vcmpltpd : vcmpltps;
    case Op::LessEqual: return isWide ? vcmplepd : vcmpleps;
    default: return isWide ? vdivpd : vdivps;
    }
}

bool needsDoubles(Op op) {
    return (op >= Op::Multiply && op <= Op::Remainder) || (op >= Op::AddSaturating && op <= Op::MultiplySaturating);
}

} // namespace

void Emitter::compute() {
    const Op op = step().op;
    const Type type = step().type;
    if (op >= Op::Equal && op <= Op::LessEqual) return compare();
    if (op >= Op::ToNearest && op <= Op::ToWrapped) return convert();
    if (op >= Op::RandomUnit && op <= Op::RandomIndex) return random();
    if (elementaryFunction(op, type)) return callElementary();
    if (op == Op::Move && type == Type::Bool && step().result != Type::Bool)
        return setResult(apply(vandps, operand(0), splat(1U)));
    if (op == Op::Lerp)
        return computeInDoubles([&](std::size_t half) {
            const Vector from = doubles(0, half);
            Vector span = apply(vsubpd, doubles(1, half), from);
            return apply(vaddpd, apply(vmulpd, std::move(span), doubles(2, half)), from);
        });
    if (isInteger(type) && needsDoubles(op))
        return computeInDoubles([&](std::size_t half) { return exactResult(half); });
    for (std::size_t half = 0; half < halvesOf(type); half++)
        setResult(op == Op::Move ? operand(0, half) : isFloat(type) ? floatResult(half) : integerResult(half), half);
}

void Emitter::compare() {
    const Op op = step().op;
    const Type type = step().type;
    const auto compareHalf = [&](std::size_t half) {
        Vector a = operand(0, half), b = operand(1, half);
        if (isFloat(type)) return apply(floatInstruction(op, isWide()), std::move(a), std::move(b));
        if (op == Op::Less) return less(std::move(a), std::move(b), type);
        if (op == Op::LessEqual) return invert(less(std::move(b), std::move(a), type));
        Vector equal = apply(sized(vpcmpeqd, vpcmpeqq), std::move(a), std::move(b));
        return op == Op::Equal ? equal : invert(std::move(equal));
    };
    Vector result = compareHalf(0);
    if (isWide()) result = narrow(std::move(result), compareHalf(1));
    setResult(std::move(result));
}

// Floats

Vector Emitter::negate(Vector value) {
    return apply(vxorps, std::move(value), signBits());
}

/// The instruction gives its second operand for a tie or a NaN. Both ways round, NaN wins and -0 is less than 0.
Vector Emitter::smaller(Vector a, Vector b) {
    Vector oneWay = apply(sized(vminps, vminpd), a, b);
    return apply(vorps, std::move(oneWay), apply(sized(vminps, vminpd), std::move(b), std::move(a)));
}

Vector Emitter::floatResult(std::size_t half) {
    const Type type = step().type;
    const auto larger = [&](std::size_t a, std::size_t b) {
        Vector first = negate(operand(a, half));
        return negate(smaller(std::move(first), negate(operand(b, half))));
    };
    const auto withSignOf = [&](const Vector& sign, Vector size) {
        size = apply(vandnps, signBits(), std::move(size));
        return apply(vorps, std::move(size), apply(vandps, sign, signBits()));
    };
    switch (step().op) {
    case Op::Negate: return negate(operand(0, half));
    case Op::Abs: return apply(vandnps, signBits(), operand(0, half));
    case Op::Floor: return round(operand(0, half), type, Rounding::Down);
    case Op::Ceil: return round(operand(0, half), type, Rounding::Up);
    case Op::Min: return smaller(operand(0, half), operand(1, half));
    case Op::Max: return larger(0, 1);
    case Op::Clamp: {
        Vector raised = larger(0, 1);
        return smaller(std::move(raised), operand(2, half));
    }
    case Op::Sqrt:
        return derive(operand(0, half), [&](const Ymm& out, const Ymm& in) {
            isWide() ? code_.vsqrtpd(out, in) : code_.vsqrtps(out, in);
        });
    case Op::Round: {
        const Vector x = operand(0, half);
        Vector below = round(x, type, Rounding::Down);
        Vector goesUp = apply(sized(vsubps, vsubpd), x, below);
        goesUp = apply(sized(vcmpleps, vcmplepd), number(0.5), std::move(goesUp));
        return withSignOf(x,
                          apply(sized(vaddps, vaddpd), std::move(below), apply(vandps, std::move(goesUp), number(1))));
    }
    case Op::Sign: {
        const Vector x = operand(0, half);
        Vector hasSize = apply(vandnps, signBits(), x);
        hasSize = apply(sized(vcmpltps, vcmpltpd), constant(0), std::move(hasSize));
        return select(std::move(hasSize), withSignOf(x, number(1)), x);
    }
    default: break;
    }
    Vector result = apply(floatInstruction(step().op, isWide()), operand(0, half), operand(1, half));
    if (step().kind != Step::Kind::Fused) return result;
    return apply(floatInstruction(step().outer, isWide()), operand(2, half), std::move(result));
}

// Integers

/// The processor compares only signed integers. Flipping the top bit puts unsigned ones in their order.
Vector Emitter::less(Vector a, Vector b, Type type) {
    if (!isSigned(type) && sizeOf(type) >= 4) {
        a = negate(std::move(a));
        b = negate(std::move(b));
    }
    return apply(sized(vpcmpgtd, vpcmpgtq), std::move(b), std::move(a));
}

Vector Emitter::addOrSubtract(bool adds, const Vector& a, const Vector& b, std::size_t half) {
    const Type type = step().type;
    Vector result = apply(adds ? sized(vpaddd, vpaddq) : sized(vpsubd, vpsubq), a, b), overflow;
    if (!step().canTrap) return wrap(std::move(result), type);
    if (sizeOf(type) < 4) {
        overflow = invert(apply(vpcmpeqd, wrap(result, type), result));
    } else if (isSigned(type)) {
        Vector signsDiffer = apply(vxorps, a, b);
        overflow = apply(adds ? vandnps : vandps, std::move(signsDiffer), apply(vxorps, result, a));
    } else {
        overflow = adds ? less(result, a, type) : less(a, b, type);
    }
    trapIf(std::move(overflow), isWide() ? std::optional(half) : std::nullopt);
    return result;
}

Vector Emitter::shift(std::size_t half) {
    const Type type = step().type;
    if (step().canTrap) {
        const Slot spare = ~Slot{8 * sizeOf(type) - 1};
        Vector excess = apply(vandps, operand(1, half), isWide() ? splat(spare) : splat(static_cast<unsigned>(spare)));
        trapIf(invert(apply(sized(vpcmpeqd, vpcmpeqq), std::move(excess), constant(0))),
               isWide() ? std::optional(half) : std::nullopt);
    }
    const Instruction right = isSigned(type) ? vpsravd : sized(vpsrlvd, vpsrlvq);
    const Instruction instruction = step().op == Op::ShiftLeft ? sized(vpsllvd, vpsllvq) : right;
    return wrap(apply(instruction, operand(0, half), operand(1, half)), type);
}

/// The low 64 bits, from products of 32.
Vector Emitter::multiplyWide(std::size_t half) {
    const Vector a = operand(0, half), b = operand(1, half), wordBits = splat(Slot{32});
    Vector cross = apply(vpmuludq, apply(vpsrlvq, a, wordBits), b);
    cross = apply(vpaddq, std::move(cross), apply(vpmuludq, apply(vpsrlvq, b, wordBits), a));
    cross = apply(vpsllvq, std::move(cross), wordBits);
    return apply(vpaddq, std::move(cross), apply(vpmuludq, a, b));
}

Vector Emitter::integerResult(std::size_t half) {
    const Type type = step().type;
    const auto both = [&](Instruction instruction) { return apply(instruction, operand(0, half), operand(1, half)); };
    switch (step().op) {
    case Op::Add:
    case Op::AddWrapping: return addOrSubtract(true, operand(0, half), operand(1, half), half);
    case Op::Subtract:
    case Op::SubtractWrapping: return addOrSubtract(false, operand(0, half), operand(1, half), half);
    case Op::Negate: return addOrSubtract(false, constant(0), operand(0, half), half);
    case Op::MultiplyWrapping: return isWide() ? multiplyWide(half) : wrap(both(vpmulld), type);
    case Op::BitAnd: return both(vandps);
    case Op::BitOr: return both(vorps);
    case Op::BitXor: return both(vxorps);
    case Op::Not:
    case Op::BitNot: return wrap(invert(operand(0, half)), type);
    case Op::CheckIndex: trapIf(invert(less(operand(0), operand(1), Type::U32))); return operand(0);
    default: return shift(half);
    }
}

// By way of doubles

Vector Emitter::doubles(std::size_t index, std::size_t half) {
    const Type type = kernel_.places[step().in[index]].type;
    return type == Type::F64 ? operand(index, half) : toDoubles(operand(index), type, half);
}

void Emitter::computeInDoubles(const std::function<Vector(std::size_t half)>& computeHalf) {
    const Type type = step().result;
    Vector low = computeHalf(0);
    if (type == Type::F64) {
        setResult(std::move(low), 0);
        return setResult(computeHalf(1), 1);
    }
    const bool wraps = isInteger(type) && (step().op == Op::ToWrapped || step().op == Op::ToNearest);
    const Type lanes = wraps ? Type::U32 : type;
    low = fromDoubles(std::move(low), lanes);
    Vector whole = joinHalves(std::move(low), fromDoubles(computeHalf(1), lanes));
    setResult(lanes == type ? std::move(whole) : wrap(std::move(whole), type));
}

/// NaN gives 0.
Vector Emitter::clampToResult(Vector value) {
    const auto [least, greatest] = rangeOf(step().result);
    Vector isNumber = apply(vcmpeqpd, value, value);
    value = apply(vandps, std::move(isNumber), std::move(value));
    return apply(vminpd, apply(vmaxpd, std::move(value), splat(least)), splat(greatest));
}

/// With integers of up to 32 bits, a result in range is exact, and rounding cannot bring another into range.
Vector Emitter::exactResult(std::size_t half) {
    const Op op = step().op;
    Vector a = doubles(0, half), b = doubles(1, half);
    Vector result = apply(floatInstruction(op, true), a, b);
    if (op >= Op::AddSaturating) return clampToResult(std::move(result));
    if (op != Op::Multiply) result = round(std::move(result), Type::F64, Rounding::TowardZero);
    if (op == Op::Remainder) result = apply(vsubpd, a, apply(vmulpd, std::move(result), b));
    a = b = {};
    if (step().canTrap) {
        // Division by zero gives an infinity or NaN, which are out of range too.
        const auto [least, greatest] = rangeOf(step().type);
        Vector tooLow = apply(vcmpltpd, result, splat(least));
        trapIf(apply(vorps, std::move(tooLow), apply(vcmpnlepd, result, splat(greatest))), half);
    }
    return result;
}

void Emitter::convert() {
    const Type from = step().type, to = step().result;
    const bool clamps = step().op == Op::ToClamped;
    if (to == Type::F32 && from != Type::U32 && isInteger(from))
        return setResult(derive(operand(0), [&](const Ymm& out, const Ymm& in) { code_.vcvtdq2ps(out, in); }));
    if (isFloat(to)) return computeInDoubles([&](std::size_t half) { return doubles(0, half); });
    if (halvesOf(to) == 2) {
        for (std::size_t half = 0; half < 2; half++) {
            Vector value = operand(0, isWide() ? half : 0);
            if (clamps && isSigned(from) && !isSigned(to)) value = apply(vpmaxsd, std::move(value), constant(0));
            setResult(isWide() ? std::move(value) : widen(std::move(value), half, isSigned(from)), half);
        }
        return;
    }
    if (clamps) return computeInDoubles([&](std::size_t half) { return clampToResult(doubles(0, half)); });
    if (isInteger(from)) return setResult(wrap(isWide() ? narrow(operand(0, 0), operand(0, 1)) : operand(0), to));
    computeInDoubles([&](std::size_t half) {
        // The whole part modulo 2^32, in which every step is exact. What is not finite becomes NaN, and then 0.
        Vector whole = round(doubles(0, half), Type::F64, Rounding::TowardZero);
        Vector laps = round(apply(vmulpd, whole, splat(0x1p-32)), Type::F64, Rounding::Down);
        Vector rest = apply(vsubpd, std::move(whole), apply(vmulpd, std::move(laps), splat(0x1p32)));
        return apply(vmaxpd, std::move(rest), constant(0));
    });
}

void Emitter::random() {
    const auto mixed = [&](const Vector& value, unsigned count) {
        return apply(vxorps, apply(vpsrlvd, value, splat(count)), value);
    };
    const auto product = [&](const Vector& value, unsigned count, unsigned odd) {
        Vector left = mixed(value, count);
        return apply(vpmulld, std::move(left), apply(vorps, value, splat(odd)));
    };
    Vector bits = apply(vpaddd, operand(0), splat(0x6d2b'79f5U));
    bits = product(bits, 15, 1);
    bits = apply(vxorps, apply(vpaddd, product(bits, 7, 61), bits), bits);
    bits = mixed(bits, 14);
    computeInDoubles([&](std::size_t half) {
        Vector unit = apply(vmulpd, toDoubles(bits, Type::U32, half), splat(0x1p-32));
        if (step().op == Op::RandomUnit) return apply(vminpd, std::move(unit), splat(1 - 0x1p-24));
        if (step().op == Op::RandomIndex) return apply(vmulpd, std::move(unit), doubles(1, half));
        const Vector low = doubles(1, half);
        return apply(vaddpd, apply(vmulpd, std::move(unit), apply(vsubpd, doubles(2, half), low)), low);
    });
}

} // namespace rondo::drift::avx
