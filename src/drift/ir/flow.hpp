// Questions about the IR that the optimiser and the code generators share: what an instruction reads, where it goes,
// and what a call can change.
#pragma once

#include "ir/program.hpp"

namespace rondo::drift {

[[nodiscard]] constexpr bool jumpsForward(Op op) {
    return op == Op::Jump || op == Op::JumpUnless || op == Op::QueryNext;
}
[[nodiscard]] constexpr bool isTest(Op op) {
    return op >= Op::Not && op <= Op::LessEqual;
}
[[nodiscard]] constexpr bool isCall(Op op) {
    return op == Op::Call || op == Op::CallHost;
}
[[nodiscard]] constexpr bool fallsThrough(Op op) {
    return op != Op::Jump && op != Op::Repeat && op != Op::Return;
}
/// Whether all that it does, if it does not trap, is to work out `out` from its operands and what they lead to.
[[nodiscard]] constexpr bool onlyReads(Op op) {
    return op <= Op::Tick || op == Op::Load || op == Op::HeapLoad;
}

/// Like `canTrap`, but it knows that a constant divisor or shift count can be safe.
[[nodiscard]] bool mayTrap(const Program& program, const Instruction& instruction);

/// Zero for an instruction that is not a call.
[[nodiscard]] std::size_t argumentCount(const Program& program, const Instruction& instruction);

/// Visits each operand that the instruction reads, a call's arguments included. They are const if it is.
template <class AnyFunction, class AnyInstruction, class Visit>
void forEachInput(const Program& program, AnyFunction& function, AnyInstruction& instruction, Visit visit) {
    if (isCall(instruction.op))
        for (auto& argument :
             std::span(function.arguments).subspan(instruction.detail, argumentCount(program, instruction)))
            visit(argument);
    else
        for (auto& operand : std::span(instruction.in).first(infoOf(instruction.op).operands)) visit(operand);
}

/// The shape of a function's jumps. Each list is by instruction, with one more entry for the end of the code.
struct Flow {
    static constexpr std::uint32_t kNowhere = ~0U;

    explicit Flow(const Function& function);

    [[nodiscard]] bool isLoopTop(std::uint32_t at) const { return lastRepeat[at] != kNowhere; }
    [[nodiscard]] bool isLabel(std::uint32_t at) const { return firstJump[at] != kNowhere || isLoopTop(at); }

    std::vector<std::uint32_t> firstJump;  ///< The earliest of the forward jumps that lead here.
    std::vector<std::uint32_t> lastRepeat; ///< The latest `Repeat` that does.
    std::vector<std::uint32_t> depth;      ///< How many loops it is in.
};

/// What a call can change, besides its caller's registers.
struct Changes {
    bool heap = false;   ///< Slots of objects that exist.
    bool fields = false; ///< Of components.
    bool layout = false; ///< Which row of which table an entity has.

    /// Returns whether that added anything.
    bool add(Changes other);
};

class CallChanges {
public:
    explicit CallChanges(const Program& program);

    /// Nothing for an instruction that is not a call.
    [[nodiscard]] Changes of(const Instruction& instruction) const;

private:
    std::vector<Changes> functions_;
};

} // namespace rondo::drift
