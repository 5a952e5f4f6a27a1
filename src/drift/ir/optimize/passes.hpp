// The optimiser's passes, each over one function, and what they share. Those that return a bool say whether they
// changed something that another pass may build on.
#pragma once

#include "ir/flow.hpp"

#include <unordered_map>

namespace rondo::drift {

/// The program that is being optimised.
class Workbench {
public:
    explicit Workbench(Program& optimized) : program(optimized), changes(optimized) {}

    /// Equal values give equal operands.
    [[nodiscard]] Operand constant(Slot value);
    [[nodiscard]] Slot valueOf(Operand constant) const { return program.constants[constant.index]; }

    Program& program;
    const CallChanges changes;

private:
    std::unordered_map<Slot, std::uint32_t> constants_{{0, 0}};
};

[[nodiscard]] Operand addRegister(Function& function, Register added);
[[nodiscard]] Instruction makeMove(Type type, Operand to, Operand from, Span span);
[[nodiscard]] Instruction makeJump(std::uint32_t target, Span span);

/// How many instructions read each register, and how many write it. A parameter is written once more.
struct Usage {
    Usage(const Program& program, const Function& function);

    std::vector<std::uint32_t> reads, writes;
};

/// Builds a function's code anew, and mends its jumps and query loops. Call `reach` for each old instruction in turn,
/// and then add whatever takes its place.
class Rewriter {
public:
    Rewriter(Program& program, Function& function);

    /// Jumps to the old instruction `at` lead to what is added next.
    void reach(std::uint32_t at) { landings_[at] = tops_[at] = here(); }
    /// But a `Repeat` leads here instead, past what has been added since.
    void startLoop(std::uint32_t at) { tops_[at] = here(); }
    /// If it jumps, its target is an old instruction.
    void add(const Instruction& instruction);
    /// If it jumps, its target is a new one.
    void addPlaced(const Instruction& instruction) { code_.push_back(instruction); }
    [[nodiscard]] std::uint32_t here() const { return static_cast<std::uint32_t>(code_.size()); }
    void finish();

private:
    Program& program_;
    Function& function_;
    std::vector<Instruction> code_;
    std::vector<std::uint32_t> landings_, tops_; ///< By old instruction.
    std::vector<std::uint32_t> jumps_;
};

/// Replaces the calls for which `chosen` is true, by instruction, with the code of their functions.
void inlineCalls(Program& program, Function& function, const std::vector<bool>& chosen);
/// Folds constants, looks through copies, and reuses what has been computed, loaded or stored.
void propagateValues(Workbench& bench, Function& function);
/// Sends a jump straight to where the tests after it are sure to lead.
bool threadJumps(Workbench& bench, Function& function);
/// Removes what cannot be reached or has no effect.
bool removeDeadCode(Program& program, Function& function);
/// Keeps the fields of a record in registers, if nothing else ever sees it.
bool replaceRecords(Program& program, Function& function);
/// Moves what is the same on every turn of a loop to just before it.
bool hoistInvariants(Workbench& bench, Function& function);

} // namespace rondo::drift
