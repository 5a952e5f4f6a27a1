// AVX2 instructions as expressions. Each takes values and gives one, and working registers look after themselves:
//
//     const Vector sum = apply(vaddps, apply(vmulps, a, b), splat(1.0F));
#pragma once

#include "native/assembler.hpp"
#include "native/vector/plan.hpp"

#include <map>
#include <variant>

namespace rondo::drift::avx {

using Instruction = void (*)(Assembler& code, const Xbyak::Ymm& out, const Xbyak::Ymm& a, const Xbyak::Operand& b);

// clang-format off
#define RONDO_AVX_INSTRUCTIONS(X)                                                                                      \
    X(vaddps) X(vsubps) X(vmulps) X(vdivps) X(vminps) X(vmaxps) X(vcmpeqps) X(vcmpneqps) X(vcmpltps) X(vcmpleps)       \
    X(vaddpd) X(vsubpd) X(vmulpd) X(vdivpd) X(vminpd) X(vmaxpd) X(vcmpeqpd) X(vcmpneqpd) X(vcmpltpd) X(vcmplepd)       \
    X(vpaddd) X(vpsubd) X(vpmulld) X(vpmaxsd) X(vpcmpeqd) X(vpcmpgtd) X(vpsllvd) X(vpsrlvd) X(vpsravd)                 \
    X(vpaddq) X(vpsubq) X(vpmuludq) X(vpcmpeqq) X(vpcmpgtq) X(vpsllvq) X(vpsrlvq)                                      \
    X(vandps) X(vandnps) X(vorps) X(vxorps) X(vcmpnlepd)
// clang-format on
#define RONDO_AVX_DEFINE(name)                                                                                         \
    inline void name(Assembler& code, const Xbyak::Ymm& out, const Xbyak::Ymm& a, const Xbyak::Operand& b) {           \
        code.name(out, a, b);                                                                                          \
    }
RONDO_AVX_INSTRUCTIONS(RONDO_AVX_DEFINE)
#undef RONDO_AVX_DEFINE
#undef RONDO_AVX_INSTRUCTIONS

/// 256 bits in a register or in memory. A working register is free again when the last copy of its value is gone.
struct Vector {
    std::variant<Xbyak::Ymm, Xbyak::Address> where;
    std::shared_ptr<const bool> lease;

    [[nodiscard]] bool isRegister() const { return where.index() == 0; }
    [[nodiscard]] const Xbyak::Ymm& ymm() const { return std::get<0>(where); }
    [[nodiscard]] Xbyak::Xmm xmm() const { return Xbyak::Xmm(ymm().getIdx()); }
    [[nodiscard]] const Xbyak::Operand& operand() const {
        return *std::visit([](const Xbyak::Operand& either) { return &either; }, where);
    }
};

/// Functions take their vectors by value and let go of them, so that a result can reuse an operand's register.
class VectorAssembler {
public:
    explicit VectorAssembler(Assembler& code) : code_(code) {}

    [[nodiscard]] Vector fresh();
    [[nodiscard]] Vector inRegister(Vector value);
    void copy(const Vector& to, Vector from);

    /// `pattern` in each quarter of a vector.
    [[nodiscard]] Vector constant(std::uint64_t pattern);
    template <class T>
    [[nodiscard]] Vector splat(T value) {
        return constant(sizeof value == 8 ? toSlot(value) : toSlot(value) * 0x1'0000'0001);
    }
    /// 0 to 7.
    [[nodiscard]] Vector laneNumbers();
    /// Writes what those refer to. It belongs after all code.
    void writeConstants();

    [[nodiscard]] Vector apply(Instruction instruction, Vector a, Vector b);
    /// For other instructions: `write(out, in)` is given two registers.
    template <class Write>
    [[nodiscard]] Vector derive(Vector value, Write write) {
        const Xbyak::Ymm in = inRegister(std::move(value)).ymm();
        Vector out = fresh();
        write(out.ymm(), in);
        return out;
    }
    [[nodiscard]] Vector invert(Vector value) { return apply(vxorps, std::move(value), constant(~Slot{0})); }
    /// Each lane of `mask` must be all ones or all zeros.
    [[nodiscard]] Vector select(Vector mask, Vector ifSet, Vector ifClear);

    enum class Rounding : std::uint8_t { Down = 9, Up = 10, TowardZero = 11 };
    [[nodiscard]] Vector round(Vector value, Type type, Rounding rounding);

    // Between eight lanes of 32 bits, and two halves with four of 64.
    /// Four of the lanes, at the bottom of a register.
    [[nodiscard]] Vector pickHalf(Vector value, std::size_t half);
    [[nodiscard]] Vector joinHalves(Vector low, Vector high);
    [[nodiscard]] Vector widen(Vector value, std::size_t half, bool isSigned);
    /// Keeps the low 32 bits of each lane.
    [[nodiscard]] Vector narrow(Vector low, Vector high);

    /// Exact, from f32 or an integer of up to 32 bits.
    [[nodiscard]] Vector toDoubles(Vector value, Type type, std::size_t half);
    /// For `joinHalves`. An integer must be in range once its fraction is dropped.
    [[nodiscard]] Vector fromDoubles(Vector value, Type type);
    /// Wraps 32-bit lanes into the range of an integer type.
    [[nodiscard]] Vector wrap(Vector value, Type type);

protected:
    Assembler& code_;

private:
    std::array<std::weak_ptr<const bool>, kWorkingRegisters> leases_;
    std::map<std::uint64_t, Xbyak::Label> constants_;
    Xbyak::Label laneNumbers_;
};

} // namespace rondo::drift::avx
