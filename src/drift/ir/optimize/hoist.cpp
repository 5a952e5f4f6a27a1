#include "ir/optimize/writes.hpp"

namespace rondo::drift {
namespace {

class Hoister {
public:
    Hoister(Workbench& bench, Function& function)
        : program_(bench.program), function_(function), code_(function.code), flow_(function),
          usage_(bench.program, function), writes_(bench, function), isMoved_(code_.size()),
          isFromHeap_(function.registers.size()) {
        for (const Instruction& instruction : code_) {
            const bool copiesOne =
                instruction.op == Op::Move && instruction.in[0].isRegister() && isFromHeap_[instruction.in[0].index];
            if (instruction.op == Op::HeapLoad || copiesOne) isFromHeap_[instruction.out.index] = true;
        }
    }

    /// Outer loops come first, so each instruction goes as far as it can.
    bool run() {
        Rewriter rewriter(program_, function_);
        for (std::uint32_t at = 0; at < code_.size(); at++) {
            rewriter.reach(at);
            const Op op = code_[at].op;
            if (op != Op::QueryNext && flow_.isLoopTop(at)) hoist(at, rewriter);
            rewriter.startLoop(at);
            if (op == Op::QueryBegin) hoist(at + 1, rewriter);
            if (!isMoved_[at]) rewriter.add(code_[at]);
        }
        rewriter.finish();
        return std::ranges::contains(isMoved_, true);
    }

private:
    void hoist(std::uint32_t top, Rewriter& rewriter) {
        const std::uint32_t last = flow_.lastRepeat[top];
        const Writes::Time now = top + 1;
        for (std::uint32_t at = top; at <= last; at++) {
            if (at > top && flow_.firstJump[at] < top) return; // A task resumes here.
            if (!isMoved_[at]) writes_.record(code_[at], now);
        }
        for (std::uint32_t at = top; at <= last; at++) {
            const Instruction& instruction = code_[at];
            if (isMoved_[at] || !canRunEarly(instruction) || writes_.ofInputs(instruction) == now ||
                writes_.ofMemory(instruction) == now)
                continue;
            rewriter.add(instruction);
            isMoved_[at] = true;
            writes_.forget(instruction.out);
        }
    }

    /// Whether it is harmless where the tests that guard it would have failed.
    [[nodiscard]] bool canRunEarly(const Instruction& instruction) const {
        if (!onlyReads(instruction.op) || usage_.writes[instruction.out.index] > 1 || mayTrap(program_, instruction))
            return false;
        // A load through null stays within the heap, but a load through what that gives may not.
        return instruction.op != Op::HeapLoad ||
               (instruction.in[1] == Operand{} &&
                !(instruction.in[0].isRegister() && isFromHeap_[instruction.in[0].index]));
    }

    Program& program_;
    Function& function_;
    const std::vector<Instruction>& code_;
    const Flow flow_;
    const Usage usage_;
    Writes writes_;
    std::vector<bool> isMoved_;    ///< By instruction.
    std::vector<bool> isFromHeap_; ///< By register.
};

} // namespace

bool hoistInvariants(Workbench& bench, Function& function) {
    return std::ranges::contains(function.code, Op::Repeat, &Instruction::op) && Hoister(bench, function).run();
}

} // namespace rondo::drift
