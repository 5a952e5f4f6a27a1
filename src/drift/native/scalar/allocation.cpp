// Each variable gets one machine register for its whole life, or a slot in the frame. Those of the innermost loops
// choose first, and among them those that are used most for how long they last.
#include "native/scalar/plan.hpp"

#include <bit>
#include <utility>

namespace rondo::drift::scalar {
namespace {

using Range = Liveness::Range;

struct Candidate {
    Variable variable = 0;
    std::uint32_t depth = 0;
    double density = 0;
};

class Allocator {
public:
    Allocator(const Program& program, const ProgramPlan& plan, std::uint32_t function, const Flow& flow,
              const Liveness& liveness, Allocation& out)
        : program_(program), plan_(plan), function_(program.functions[function]), flow_(flow), liveness_(liveness),
          out_(out), callWeights_(function_.code.size() + 1) {
        out.frame.locations.resize(plan.variableCounts[function]);
        out.taken.resize(2 * function_.code.size());
        out.isFused.resize(function_.code.size());
    }

    void run() {
        layOutFrame();
        if (liveness_.isKnown()) {
            fuseTests();
            for (const Candidate& candidate : rankVariables()) assign(candidate.variable);
        }
        for (Variable variable = 0; variable < out_.frame.locations.size(); variable++)
            if (Location& location = out_.frame.locations[variable];
                location.isInFrame() && (!liveness_.isKnown() || lengthOf(variable) > 0))
                location.slot = out_.frame.size++;
    }

private:
    /// How often the instruction is guessed to run.
    [[nodiscard]] double weightAt(std::uint32_t at) const { return 1U << 3 * std::min(flow_.depth[at], 8U); }

    void layOutFrame() {
        Frame& frame = out_.frame;
        for (std::uint32_t at = 0; at < function_.code.size(); at++) {
            const Instruction& instruction = function_.code[at];
            frame.size = std::max(frame.size, static_cast<std::uint32_t>(argumentCount(program_, instruction)));
            frame.calls |= instruction.op == Op::Call;
            callWeights_[at + 1] = callWeights_[at] + (instruction.op == Op::Call ? weightAt(at) : 0);
        }
        if (!frame.calls) return;
        frame.room = frame.size++;
        frame.saves = std::exchange(frame.size, frame.size + kMachineRegisters);
    }

    void fuseTests() {
        const std::vector<Instruction>& code = function_.code;
        for (std::uint32_t at = 0; at + 1 < code.size(); at++) {
            const Instruction &test = code[at], &jump = code[at + 1];
            out_.isFused[at] = isTest(test.op) && jump.op == Op::JumpUnless && jump.in[0] == test.out &&
                               !flow_.isLabel(at + 1) && !liveness_.isLive(test.out.index, 2 * (at + 1) + 1);
        }
    }

    /// A fused test's value stays in the flags.
    [[nodiscard]] bool needsPlace(Range range) const { return range.first % 2 == 0 || !out_.isFused[range.first / 2]; }

    [[nodiscard]] std::uint32_t lengthOf(Variable variable) const {
        std::uint32_t length = 0;
        for (const Range range : liveness_.rangesOf(variable))
            if (needsPlace(range)) length += range.last - range.first + 1;
        return length;
    }

    [[nodiscard]] std::vector<Candidate> rankVariables() const {
        std::vector<bool> isRarelyUsed(out_.frame.locations.size());
        for (const Instruction& instruction : function_.code)
            if (instruction.op == Op::QueryBegin)
                isRarelyUsed[plan_.loops[instruction.target].run] =
                    isRarelyUsed[plan_.loops[instruction.target].visits] = true;

        std::vector<Candidate> candidates;
        for (Variable variable = 0; variable < isRarelyUsed.size(); variable++) {
            Candidate candidate{variable};
            double gain = 0;
            for (const std::uint32_t position : liveness_.usesOf(variable)) {
                gain += weightAt(position / 2);
                candidate.depth = std::max(candidate.depth, flow_.depth[position / 2]);
            }
            // Each call that it lasts through saves and restores it.
            for (const Range range : liveness_.rangesOf(variable))
                gain -= 2 * (callWeights_[(range.last + 1) / 2] - callWeights_[(range.first + 1) / 2]);
            const std::uint32_t length = lengthOf(variable);
            if (length == 0 || gain <= 0 || isRarelyUsed[variable]) continue;
            candidate.density = gain / length;
            candidates.push_back(candidate);
        }
        std::ranges::stable_sort(candidates, std::greater{}, [](const Candidate& candidate) {
            return std::pair(candidate.depth, candidate.density);
        });
        return candidates;
    }

    /// The registers of the variables that it is copied to or from, which would save a move.
    [[nodiscard]] RegisterSet preferredBy(Variable variable) const {
        RegisterSet preferred = 0;
        for (const std::uint32_t position : liveness_.usesOf(variable)) {
            const Instruction& instruction = function_.code[position / 2];
            const Operand other = position % 2 == 0 ? instruction.out : instruction.in[0];
            if (instruction.op == Op::Move && other.isRegister() && !out_.frame.locations[other.index].isInFrame())
                preferred |= 1U << out_.frame.locations[other.index].reg;
        }
        return preferred;
    }

    template <class Visit>
    void forEachPosition(Variable variable, Visit visit) {
        for (const Range range : liveness_.rangesOf(variable))
            if (needsPlace(range))
                std::ranges::for_each(std::span(out_.taken).subspan(range.first, range.last - range.first + 1), visit);
    }

    void assign(Variable variable) {
        const bool holdsFloat = variable < function_.registers.size() && isFloat(function_.registers[variable].type);
        RegisterSet free = holdsFloat ? kVectorRegisters : kGeneralRegisters;
        forEachPosition(variable, [&](RegisterSet taken) { free &= ~taken; });
        if (free == 0) return;
        if (const RegisterSet preferred = free & preferredBy(variable)) free = preferred;
        const auto chosen = static_cast<MachineRegister>(std::countr_zero(free));
        forEachPosition(variable, [&](RegisterSet& taken) { taken |= 1U << chosen; });
        out_.frame.locations[variable].reg = chosen;
    }

    const Program& program_;
    const ProgramPlan& plan_;
    const Function& function_;
    const Flow& flow_;
    const Liveness& liveness_;
    Allocation& out_;
    std::vector<double> callWeights_; ///< Of all the calls before each instruction.
};

} // namespace

Allocation::Allocation(const Program& program, const ProgramPlan& plan, std::uint32_t function, const Flow& flow,
                       const Liveness& liveness) {
    Allocator(program, plan, function, flow, liveness, *this).run();
}

} // namespace rondo::drift::scalar
