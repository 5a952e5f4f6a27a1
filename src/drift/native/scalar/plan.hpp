// What is decided before any machine code is written: how fields are reached, and where each value lives.
//
// A function's *variables* are its registers, and then those that its query loops need. A position is twice an
// instruction's index where it reads, and one more where it writes.
#pragma once

#include "ir/flow.hpp"

namespace rondo::drift::scalar {

using Variable = std::uint32_t;

/// 0 to 15 are the general registers, by their encoding, and 16 to 31 the vector registers.
using MachineRegister = std::uint8_t;
using RegisterSet = std::uint32_t;
constexpr MachineRegister kFirstVector = 16, kMachineRegisters = 32;
/// rax, rcx, rdx and xmm0 to xmm2 are scratch. r14 holds the `Context`, and r15 the work that is left.
constexpr RegisterSet kGeneralRegisters = 0x3fe8, kVectorRegisters = 0xfff8'0000;
/// rbx, rbp, r12 and r13.
constexpr RegisterSet kKeptByCpp = 0x3028;

struct Location {
    static constexpr MachineRegister kInFrame = 0xff;

    MachineRegister reg = kInFrame;
    std::uint32_t slot = 0;

    [[nodiscard]] bool isGeneral() const { return reg < kFirstVector; }
    [[nodiscard]] bool isVector() const { return reg >= kFirstVector && reg != kInFrame; }
    [[nodiscard]] bool isInFrame() const { return reg == kInFrame; }
};

struct FieldName {
    ComponentIndex component = 0;
    std::uint32_t field = 0;

    bool operator==(const FieldName&) const = default;
};

struct LoopPlan {
    /// Whether no row can move while it runs, so that it walks the tables' own columns. Otherwise it walks a copy of
    /// its entities.
    bool isDirect = false;
    bool needsEntity = false;       ///< For more than to name one of `columns`.
    std::vector<FieldName> columns; ///< What a direct loop uses of its own entity.

    Variable row = 0, end = 0;
    Variable run = 0;    ///< The `Run` that `row` is in.
    Variable visits = 0; ///< `Context::visits` from before the loop.
    Variable entities = 0, firstColumn = 0;
};

/// For each component, a thread remembers where it found the fields of the last entity that it looked up.
struct LookupPlan {
    /// The slots of what is remembered, from `first`: the entity, whether it has the component, and each field's
    /// address.
    static constexpr std::uint32_t kEntity = 0, kIsPresent = 1, kAddresses = 2;

    std::uint32_t first = 0;
    std::vector<std::uint32_t> fields;
};

struct ProgramPlan {
    explicit ProgramPlan(const Program& program);

    /// A field of the entity that a direct loop is visiting.
    struct Column {
        Variable base = 0, row = 0;
    };

    std::vector<LoopPlan> loops;
    std::vector<LookupPlan> lookups; ///< By component.
    std::uint32_t lookupSlots = 0;
    std::vector<std::uint32_t> variableCounts;               ///< By function.
    std::vector<std::vector<std::optional<Column>>> columns; ///< By function, and then instruction.
};

/// The positions at which each variable holds a value that will be read.
class Liveness {
public:
    struct Range {
        std::uint32_t first = 0, last = 0;
    };

    Liveness(const Program& program, const ProgramPlan& plan, std::uint32_t function);

    /// For a function that is too large to analyse, everything is live everywhere.
    [[nodiscard]] bool isKnown() const { return isKnown_; }
    [[nodiscard]] bool isLive(Variable variable, std::uint32_t position) const;
    [[nodiscard]] std::span<const Range> rangesOf(Variable variable) const {
        return std::span(ranges_).subspan(firstRanges_[variable], firstRanges_[variable + 1] - firstRanges_[variable]);
    }
    /// Where it is read or written, in order.
    [[nodiscard]] std::span<const std::uint32_t> usesOf(Variable variable) const {
        return std::span(uses_).subspan(firstUses_[variable], firstUses_[variable + 1] - firstUses_[variable]);
    }

private:
    class Tracer;

    void collectUses(const Program& program, const ProgramPlan& plan, std::uint32_t function);

    bool isKnown_ = true;
    std::vector<std::uint32_t> uses_, firstUses_, firstRanges_;
    std::vector<Range> ranges_;
};

/// A function's stack frame, in slots: the arguments of the calls that it makes, and then the rest.
struct Frame {
    std::uint32_t room = 0;  ///< How much deeper calls may go, if it makes any.
    std::uint32_t saves = 0; ///< A slot for each machine register, which holds it during a call.
    std::uint32_t size = 0;
    bool calls = false;
    std::vector<Location> locations; ///< By variable.
};

struct Allocation {
    Allocation(const Program& program, const ProgramPlan& plan, std::uint32_t function, const Flow& flow,
               const Liveness& liveness);

    Frame frame;
    std::vector<RegisterSet> taken; ///< By position.
    std::vector<bool> isFused;      ///< By instruction: a test that only the `JumpUnless` after it reads.
};

} // namespace rondo::drift::scalar
