#include "native/vector/vectors.hpp"

#include <algorithm>

namespace rondo::drift::avx {

using Xbyak::Xmm;
using Xbyak::Ymm;

Vector VectorAssembler::fresh() {
    const auto free = std::ranges::find_if(leases_, [](const auto& lease) { return lease.expired(); });
    RONDO_CHECK(free != leases_.end());
    Vector value{Ymm(static_cast<int>(free - leases_.begin())), std::make_shared<const bool>()};
    *free = value.lease;
    return value;
}

Vector VectorAssembler::inRegister(Vector value) {
    if (value.isRegister()) return value;
    Vector loaded = fresh();
    code_.vmovups(loaded.ymm(), value.operand());
    return loaded;
}

void VectorAssembler::copy(const Vector& to, Vector from) {
    if (!to.isRegister())
        code_.vmovups(std::get<Xbyak::Address>(to.where), inRegister(std::move(from)).ymm());
    else if (!from.isRegister() || from.ymm() != to.ymm())
        code_.vmovups(to.ymm(), from.operand());
}

Vector VectorAssembler::constant(std::uint64_t pattern) {
    return {code_.ptr[code_.rip + constants_[pattern]]};
}

Vector VectorAssembler::laneNumbers() {
    return {code_.ptr[code_.rip + laneNumbers_]};
}

void VectorAssembler::writeConstants() {
    while (code_.getSize() % kVectorBytes != 0) code_.int3();
    code_.L(laneNumbers_);
    for (std::uint32_t lane = 0; lane < kLanes; lane++) code_.dd(lane);
    for (auto& [pattern, label] : constants_) {
        code_.L(label);
        for (int quarter = 0; quarter < 4; quarter++) code_.dq(pattern);
    }
}

Vector VectorAssembler::apply(Instruction instruction, Vector a, Vector b) {
    const Ymm left = inRegister(std::move(a)).ymm();
    b.lease.reset();
    Vector out = fresh();
    instruction(code_, out.ymm(), left, b.operand());
    return out;
}

Vector VectorAssembler::select(Vector mask, Vector ifSet, Vector ifClear) {
    mask = inRegister(std::move(mask));
    const Ymm otherwise = inRegister(std::move(ifClear)).ymm();
    mask.lease.reset();
    ifSet.lease.reset();
    Vector out = fresh();
    code_.vblendvps(out.ymm(), otherwise, ifSet.operand(), mask.ymm());
    return out;
}

Vector VectorAssembler::round(Vector value, Type type, Rounding rounding) {
    return derive(std::move(value), [&](const Ymm& out, const Ymm& in) {
        if (type == Type::F32)
            code_.vroundps(out, in, static_cast<std::uint8_t>(rounding));
        else
            code_.vroundpd(out, in, static_cast<std::uint8_t>(rounding));
    });
}

Vector VectorAssembler::pickHalf(Vector value, std::size_t half) {
    if (half == 0) return inRegister(std::move(value));
    return derive(std::move(value),
                  [&](const Ymm& out, const Ymm& in) { code_.vextractf128(Xmm(out.getIdx()), in, 1); });
}

Vector VectorAssembler::joinHalves(Vector low, Vector high) {
    const Instruction insert = [](Assembler& code, const Ymm& out, const Ymm& a, const Xbyak::Operand& b) {
        code.vinsertf128(out, a, Xmm(b.getIdx()), 1);
    };
    return apply(insert, std::move(low), inRegister(std::move(high)));
}

Vector VectorAssembler::widen(Vector value, std::size_t half, bool isSigned) {
    return derive(pickHalf(std::move(value), half), [&](const Ymm& out, const Ymm& in) {
        if (isSigned)
            code_.vpmovsxdq(out, Xmm(in.getIdx()));
        else
            code_.vpmovzxdq(out, Xmm(in.getIdx()));
    });
}

Vector VectorAssembler::narrow(Vector low, Vector high) {
    const Instruction evenLanes = [](Assembler& code, const Ymm& out, const Ymm& a, const Xbyak::Operand& b) {
        code.vshufps(out, a, b, 0b10'00'10'00);
        code.vpermpd(out, out, 0b11'01'10'00);
    };
    return apply(evenLanes, std::move(low), std::move(high));
}

// The processor converts only signed integers, so a u32 goes by way of one that is less by 2^31.
Vector VectorAssembler::toDoubles(Vector value, Type type, std::size_t half) {
    if (type == Type::U32) {
        value = toDoubles(apply(vxorps, std::move(value), splat(1U << 31)), Type::I32, half);
        return apply(vaddpd, std::move(value), splat(0x1p31));
    }
    return derive(pickHalf(std::move(value), half), [&](const Ymm& out, const Ymm& in) {
        if (type == Type::F32)
            code_.vcvtps2pd(out, Xmm(in.getIdx()));
        else
            code_.vcvtdq2pd(out, Xmm(in.getIdx()));
    });
}

Vector VectorAssembler::fromDoubles(Vector value, Type type) {
    if (type == Type::U32) {
        value = apply(vsubpd, round(std::move(value), Type::F64, Rounding::TowardZero), splat(0x1p31));
        return apply(vxorps, fromDoubles(std::move(value), Type::I32), splat(1U << 31));
    }
    return derive(std::move(value), [&](const Ymm& out, const Ymm& in) {
        if (type == Type::F32)
            code_.vcvtpd2ps(Xmm(out.getIdx()), in);
        else
            code_.vcvttpd2dq(Xmm(out.getIdx()), in);
    });
}

Vector VectorAssembler::wrap(Vector value, Type type) {
    if (sizeOf(type) >= 4 || type == Type::Bool) return value;
    const auto spare = static_cast<std::uint8_t>(32 - 8 * sizeOf(type));
    if (!isSigned(type)) return apply(vandps, std::move(value), splat(~0U >> spare));
    return derive(std::move(value), [&](const Ymm& out, const Ymm& in) {
        code_.vpslld(out, in, spare);
        code_.vpsrad(out, out, spare);
    });
}

} // namespace rondo::drift::avx
