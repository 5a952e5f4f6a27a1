// `a && b`, and a `match` on what an inlined function has just returned, test what an earlier branch has settled.
#include "ir/optimize/passes.hpp"

namespace rondo::drift {
namespace {

/// How many instructions are looked at, back from a jump and on from it.
constexpr std::uint32_t kReach = 24;

class Threader {
public:
    Threader(Workbench& bench, Function& function)
        : bench_(bench), function_(function), code_(function.code), flow_(function), usage_(bench.program, function) {}

    bool run() {
        Rewriter rewriter(bench_.program, function_);
        bool changed = false;
        for (std::uint32_t at = 0; at < code_.size(); at++) {
            rewriter.reach(at);
            Instruction instruction = code_[at];
            if (instruction.op == Op::JumpUnless && !instruction.in[0].isRegister()) {
                changed = true;
                if (bench_.valueOf(instruction.in[0])) continue;
                instruction = makeJump(instruction.target, instruction.span);
            }
            if (instruction.op == Op::Jump || instruction.op == Op::JumpUnless) {
                learnUpTo(at);
                if (instruction.op == Op::JumpUnless) learnIsFalse(instruction.in[0], at);
                instruction.target = destinationFrom(instruction.target);
                changed |= instruction.target != code_[at].target;
            }
            rewriter.add(instruction);
            if (instruction.op != Op::Move || !flow_.isLabel(at + 1)) continue;
            learnUpTo(at);
            if (const std::uint32_t destination = destinationFrom(at + 1); destination != at + 1) {
                rewriter.add(makeJump(destination, instruction.span));
                changed = true;
            }
        }
        if (changed) rewriter.finish();
        return changed;
    }

private:
    /// Notes what the straight code that ends at `last` has put in registers.
    void learnUpTo(std::uint32_t last) {
        std::uint32_t first = last;
        while (first > 0 && last - first < kReach && !flow_.isLabel(first) && code_[first - 1].op == Op::Move) first--;
        known_.clear();
        for (const Instruction& move : std::span(code_).subspan(first, last - first + 1))
            if (move.op == Op::Move) known_.emplace_back(move.out, valueOf(move.in[0]));
    }

    /// So is a copy of it that was made just before the jump at `at`.
    void learnIsFalse(Operand condition, std::uint32_t at) {
        known_.emplace_back(condition, 0);
        if (at > 0 && !flow_.isLabel(at) && code_[at - 1].op == Op::Move && code_[at - 1].in[0] == condition)
            known_.emplace_back(code_[at - 1].out, 0);
    }

    [[nodiscard]] std::optional<Slot> valueOf(Operand operand) const {
        if (!operand.isRegister()) return bench_.valueOf(operand);
        for (std::size_t i = known_.size(); i-- > 0;)
            if (known_[i].first == operand) return known_[i].second;
        return std::nullopt;
    }

    /// Whether the instruction only works out, from what is known, the condition of the jump after it.
    bool settlesTest(std::uint32_t at) {
        const Instruction& test = code_[at];
        if (!test.evaluate || at + 1 == code_.size() || code_[at + 1].op != Op::JumpUnless ||
            code_[at + 1].in[0] != test.out || usage_.reads[test.out.index] != 1)
            return false;
        const auto a = valueOf(test.in[0]), b = valueOf(test.in[1]), c = valueOf(test.in[2]);
        Slot value = 0;
        if (!a || !b || !c || !test.evaluate(*a, *b, *c, value)) return false;
        known_.emplace_back(test.out, value);
        return true;
    }

    /// It never goes into a loop, and leaves a query's `break` as the only way to its end.
    std::uint32_t destinationFrom(std::uint32_t at) {
        for (std::uint32_t steps = 0; steps < kReach && at < code_.size() && !flow_.isLoopTop(at); steps++) {
            const std::uint32_t jumpAt = settlesTest(at) ? at + 1 : at;
            const Instruction& jump = code_[jumpAt];
            const auto passes = jump.op == Op::Jump         ? 0
                                : jump.op == Op::JumpUnless ? valueOf(jump.in[0])
                                                            : std::nullopt;
            if (!passes || flow_.isLoopTop(jumpAt)) break;
            const std::uint32_t next = *passes ? jumpAt + 1 : jump.target;
            if (next == code_.size() || code_[next].op == Op::QueryEnd) break;
            at = next;
        }
        return at;
    }

    Workbench& bench_;
    Function& function_;
    const std::vector<Instruction>& code_;
    const Flow flow_;
    const Usage usage_;
    std::vector<std::pair<Operand, std::optional<Slot>>> known_; ///< Later entries replace earlier ones.
};

} // namespace

bool threadJumps(Workbench& bench, Function& function) {
    return Threader(bench, function).run();
}

} // namespace rondo::drift
