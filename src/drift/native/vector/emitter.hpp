// Writes one kernel as a `NativeKernel`. Each operation must give the bits of its definition in ir/operations.cpp.
#pragma once

#include "native/vector/vectors.hpp"

#include <functional>

namespace rondo::drift::avx {

class Emitter : private VectorAssembler {
public:
    Emitter(Assembler& code, const Kernel& kernel);

    void writeFunction();

private:
    // emitter.cpp: the loop over groups, masks and calls
    void writeGroup();
    void beginLives();
    void writeStep();
    void activateAll();
    void park();
    void join();
    void skipIfIdle();
    void repeat();
    void moveCursor();
    void fetch();
    /// Stores the step's operands as `Lanes`, has `call` call C++, and takes the result from there.
    void callOut(const std::function<void()>& call);
    void visitRows();
    /// Saves, or brings back, all that a call may change.
    void exchangeRegisters(bool saves);
    /// Leaves the function if the top bit of an active lane is set. A `half` is given for lanes of 64 bits.
    void trapIf(Vector failed, std::optional<std::size_t> half = {});

    // places.cpp
    [[nodiscard]] Vector read(PlaceId id, std::size_t half = 0);
    [[nodiscard]] Vector operand(std::size_t index, std::size_t half = 0) { return read(step().in[index], half); }
    /// Gives the step its result. Where it merges, rows that are not active keep their values.
    void setResult(Vector value, std::size_t half = 0);
    [[nodiscard]] Vector load(PlaceId id, std::size_t half);
    void store(PlaceId id, std::size_t half, Vector value);
    [[nodiscard]] Xbyak::Address addressOf(PlaceId id, std::size_t half);
    [[nodiscard]] Vector parkedMask(std::uint32_t index);
    [[nodiscard]] Vector activeMask(std::optional<std::size_t> half = {});

    // operations.cpp
    void compute();
    void compare();
    void convert();
    void random();
    [[nodiscard]] Vector floatResult(std::size_t half);
    [[nodiscard]] Vector integerResult(std::size_t half);
    /// Works out each half in double precision, and gives them the step's result type.
    void computeInDoubles(const std::function<Vector(std::size_t half)>& computeHalf);
    [[nodiscard]] Vector doubles(std::size_t index, std::size_t half);
    [[nodiscard]] Vector exactResult(std::size_t half);
    [[nodiscard]] Vector clampToResult(Vector value);
    [[nodiscard]] Vector smaller(Vector a, Vector b);
    [[nodiscard]] Vector negate(Vector value);
    [[nodiscard]] Vector less(Vector a, Vector b, Type type);
    [[nodiscard]] Vector addOrSubtract(bool adds, const Vector& a, const Vector& b, std::size_t half);
    [[nodiscard]] Vector shift(std::size_t half);
    [[nodiscard]] Vector multiplyWide(std::size_t half);
    /// For lanes as wide as the step's first operand.
    [[nodiscard]] Instruction sized(Instruction for32, Instruction for64) const { return isWide() ? for64 : for32; }
    [[nodiscard]] Vector signBits() { return isWide() ? splat(Slot{1} << 63) : splat(1U << 31); }
    [[nodiscard]] Vector number(double value) { return isWide() ? splat(value) : splat(static_cast<float>(value)); }
    [[nodiscard]] bool isWide() const { return halvesOf(step().type) == 2; }
    void callElementary();

    [[nodiscard]] const Step& step() const { return kernel_.steps[at_]; }

    static constexpr Xbyak::Reg64 kBatch{Xbyak::Operand::RBX}, kRow{Xbyak::Operand::R12}, kScratch{Xbyak::Operand::R13};
    [[nodiscard]] static Xbyak::Reg64 general(int index);

    const Kernel& kernel_;
    const Plan plan_;
    std::size_t at_ = 0;
    std::vector<Xbyak::Label> labels_; ///< By step, with one more for the end.
    Xbyak::Label failure_;
};

} // namespace rondo::drift::avx
