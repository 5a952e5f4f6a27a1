#include "ir/optimize/passes.hpp"

namespace rondo::drift {
namespace {

/// Copies a function into its caller, in place of one call and the `GetResult`s after it.
class Inliner {
public:
    Inliner(const Program& program, Function& caller, Rewriter& rewriter, std::uint32_t at)
        : program_(program), caller_(caller), rewriter_(rewriter), call_(caller.code[at]),
          callee_(program.functions[call_.target]), results_{call_.out},
          firstRegister_(static_cast<std::uint32_t>(caller.registers.size())) {
        for (at++; at < caller.code.size() && caller.code[at].op == Op::GetResult; at++)
            results_[caller.code[at].detail] = caller.code[at].out;
    }

    void run() {
        caller_.registers.insert(caller_.registers.end(), callee_.registers.begin(), callee_.registers.end());
        for (std::uint32_t i = 0; i < callee_.parameterCount; i++)
            move({Operand::Kind::Register, firstRegister_ + i}, caller_.arguments[call_.detail + i]);
        // Vector code takes a register that is first written in a loop to be finished with when the loop is.
        if (std::ranges::contains(callee_.code, Op::Repeat, &Instruction::op))
            for (const Operand result : results_)
                if (result.isRegister()) move(result, {});

        std::vector<std::uint32_t> places{rewriter_.here()};
        for (const Instruction& instruction : callee_.code) places.push_back(places.back() + lengthOf(instruction));
        for (const Instruction& instruction : callee_.code) copy(instruction, places);
    }

private:
    /// The caller's register that the instruction gives a value, if it gives one that is wanted.
    [[nodiscard]] Operand resultOf(const Instruction& instruction) const {
        if (instruction.op == Op::SetResult) return results_[instruction.detail];
        return instruction.op == Op::Return ? results_[0] : Operand{};
    }

    [[nodiscard]] std::uint32_t lengthOf(const Instruction& instruction) const {
        return (instruction.op != Op::SetResult) + resultOf(instruction).isRegister();
    }

    void move(Operand to, Operand from) {
        rewriter_.addPlaced(makeMove(caller_.registers[to.index].type, to, from, call_.span));
    }

    void copy(Instruction instruction, std::span<const std::uint32_t> places) {
        const auto rename = [this](Operand& operand) { operand.index += operand.isRegister() ? firstRegister_ : 0; };
        if (isCall(instruction.op)) {
            const auto first = callee_.arguments.begin() + instruction.detail;
            instruction.detail = static_cast<std::uint32_t>(caller_.arguments.size());
            std::copy_n(first, argumentCount(program_, instruction), std::back_inserter(caller_.arguments));
        }
        forEachInput(program_, caller_, instruction, rename);
        rename(instruction.out);
        if (const Operand result = resultOf(instruction); result.isRegister()) move(result, instruction.in[0]);
        if (instruction.op == Op::SetResult) return;
        if (instruction.op == Op::Return) return rewriter_.addPlaced(makeJump(places.back(), call_.span));
        if (jumpsForward(instruction.op) || instruction.op == Op::Repeat)
            instruction.target = places[instruction.target];
        instruction.span = adopt(instruction.span);
        rewriter_.addPlaced(instruction);
    }

    /// The span that stands, in the caller, for one of the callee's.
    Span adopt(Span span) {
        InlinedSpan adopted{callee_.name, callee_.file, span, call_.span};
        if (const InlinedSpan* inlined = callee_.inlinedAt(span)) {
            adopted = *inlined;
            const auto [entry, added] = adoptedCalls_.try_emplace(std::pair(inlined->call.offset, inlined->call.size));
            if (added) entry->second = adopt(inlined->call);
            adopted.call = entry->second;
        }
        caller_.inlinedSpans.push_back(adopted);
        return {InlinedSpan::kFirstOffset + static_cast<std::uint32_t>(caller_.inlinedSpans.size() - 1), 0};
    }

    const Program& program_;
    Function& caller_;
    Rewriter& rewriter_;
    const Instruction& call_;
    const Function& callee_;
    std::array<Operand, kMostParts> results_;
    std::uint32_t firstRegister_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, Span> adoptedCalls_;
};

} // namespace

void inlineCalls(Program& program, Function& function, const std::vector<bool>& chosen) {
    Rewriter rewriter(program, function);
    bool wasInlined = false;
    for (std::uint32_t at = 0; at < function.code.size(); at++) {
        rewriter.reach(at);
        if (wasInlined && function.code[at].op == Op::GetResult) continue;
        wasInlined = chosen[at];
        if (wasInlined)
            Inliner(program, function, rewriter, at).run();
        else
            rewriter.add(function.code[at]);
    }
    rewriter.finish();
}

} // namespace rondo::drift
