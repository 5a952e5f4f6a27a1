#include "ir/optimize/passes.hpp"

#include <utility>

namespace rondo::drift {
namespace {

/// A query loop counts as reached, and so does its `Repeat`, since the program's table of loops describes them.
std::vector<bool> findReachable(const Program& program, const Function& function) {
    std::vector<bool> reached(function.code.size() + 1);
    std::vector<std::uint32_t> pending{0};
    for (std::uint32_t at = 0; at < function.code.size(); at++)
        if (const Instruction& begin = function.code[at]; begin.op == Op::QueryBegin)
            pending.insert(pending.end(), {at, program.loops[begin.target].end - 1});
    while (!pending.empty()) {
        std::uint32_t at = pending.back();
        pending.pop_back();
        for (; at < function.code.size() && !reached[at]; at++) {
            reached[at] = true;
            const Instruction& instruction = function.code[at];
            if (jumpsForward(instruction.op) || instruction.op == Op::Repeat) pending.push_back(instruction.target);
            if (!fallsThrough(instruction.op)) break;
        }
    }
    return reached;
}

/// Walks backwards, so that what only dead code reads is seen to be dead too.
class Sweeper {
public:
    Sweeper(Program& program, Function& function)
        : program_(program), function_(function), code_(function.code), flow_(function), usage_(program, function),
          kept_(findReachable(program, function)), overwrittenIn_(function.registers.size()) {}

    bool run() {
        const auto size = static_cast<std::uint32_t>(code_.size());
        std::uint32_t next = size;
        for (std::uint32_t at = size; at-- > 0;) {
            const Instruction& instruction = code_[at];
            if (flow_.isLabel(at + 1) || jumpsForward(instruction.op) || !fallsThrough(instruction.op)) block_++;
            kept_[at] = kept_[at] && !isDead(instruction, next) && !mergeWithSource(at);
            if (kept_[at]) next = at;
            if (kept_[at]) testTheCopy(at);
            note(instruction, kept_[at]);
        }
        if (std::cmp_equal(std::ranges::count(kept_, true), size)) return false;
        Rewriter rewriter(program_, function_);
        for (std::uint32_t at = 0; at < size; at++) {
            rewriter.reach(at);
            if (kept_[at]) rewriter.add(code_[at]);
        }
        rewriter.finish();
        return true;
    }

private:
    /// `next` is the first instruction after it that is kept.
    [[nodiscard]] bool isDead(const Instruction& instruction, std::uint32_t next) const {
        const Op op = instruction.op;
        if (op == Op::Jump || op == Op::JumpUnless) return instruction.target <= next;
        if (op == Op::Move && instruction.out == instruction.in[0]) return true;
        if (!onlyReads(op) && op != Op::Allocate && op != Op::GetResult) return false;
        return (usage_.reads[instruction.out.index] == 0 || overwrittenIn_[instruction.out.index] == block_) &&
               !mayTrap(program_, instruction);
    }

    /// Turns `x = t; unless t` into `x = t; unless x`, after which `t` may be needless.
    void testTheCopy(std::uint32_t at) {
        Operand& condition = code_[at].in[0];
        if (code_[at].op != Op::JumpUnless || at == 0 || flow_.isLabel(at) || !condition.isRegister()) return;
        const Instruction& move = code_[at - 1];
        if (move.op != Op::Move || move.in[0] != condition || usage_.reads[move.out.index] == 0) return;
        usage_.reads[condition.index]--;
        condition = move.out;
        usage_.reads[condition.index]++;
    }

    /// Turns `t = a + b; x = t` into `x = a + b`.
    bool mergeWithSource(std::uint32_t at) {
        const Instruction& move = code_[at];
        if (move.op != Op::Move || at == 0 || flow_.isLabel(at) || !move.in[0].isRegister()) return false;
        Instruction& source = code_[at - 1];
        if (source.out != move.in[0] || !onlyReads(source.op) || usage_.reads[source.out.index] != 1 ||
            function_.registers[source.out.index].type != function_.registers[move.out.index].type)
            return false;
        source.out = move.out;
        return true;
    }

    void note(const Instruction& instruction, bool kept) {
        if (kept && instruction.out.isRegister()) overwrittenIn_[instruction.out.index] = block_;
        forEachInput(program_, function_, instruction, [&](Operand input) {
            if (input.isRegister() && kept) overwrittenIn_[input.index] = 0;
            if (input.isRegister() && !kept) usage_.reads[input.index]--;
        });
    }

    Program& program_;
    Function& function_;
    std::vector<Instruction>& code_;
    const Flow flow_;
    Usage usage_;
    std::vector<bool> kept_;
    std::uint32_t block_ = 1;                  ///< Numbers the stretches of straight code.
    std::vector<std::uint32_t> overwrittenIn_; ///< By register: the block that goes on to write it before it reads it.
};

} // namespace

bool removeDeadCode(Program& program, Function& function) {
    return Sweeper(program, function).run();
}

} // namespace rondo::drift
