// When each register, field and kind of heap slot was last written, on a clock of the caller's.
#pragma once

#include "ir/optimize/passes.hpp"

namespace rondo::drift {

class Writes {
public:
    /// Zero is before the function starts.
    using Time = std::uint32_t;

    Writes(const Workbench& bench, const Function& function) : bench_(bench), registers_(function.registers.size()) {}

    /// Notes all that the instruction can write.
    void record(const Instruction& instruction, Time time);
    void forget(Operand written) { registers_[written.index] = 0; }

    [[nodiscard]] Time of(Operand operand) const { return operand.isRegister() ? registers_[operand.index] : 0; }
    /// The latest write to any operand of an instruction that is not a call.
    [[nodiscard]] Time ofInputs(const Instruction& instruction) const {
        return std::max({of(instruction.in[0]), of(instruction.in[1]), of(instruction.in[2])});
    }
    /// The latest write that may have reached what the instruction loads or stores.
    [[nodiscard]] Time ofMemory(const Instruction& instruction) const;

private:
    /// Accesses to heap slots of different kinds never meet, and neither do those at different constant offsets.
    struct SlotKind {
        Time any = 0, indexed = 0;
        std::array<Time, 16> byOffset{};
    };

    [[nodiscard]] static std::size_t kindOf(const Instruction& access) {
        return access.result == Type::Ref ? 0 : isFloat(access.result) ? 1 : 2;
    }
    [[nodiscard]] static std::uint64_t fieldOf(const Instruction& access) {
        return std::uint64_t{access.target} << 32 | access.detail;
    }

    const Workbench& bench_;
    std::vector<Time> registers_;
    std::unordered_map<std::uint64_t, Time> fields_;
    std::array<SlotKind, 3> slots_{};
    Time allFields_ = 0, allSlots_ = 0;
};

} // namespace rondo::drift
