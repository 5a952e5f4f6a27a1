#include "ir/optimize/optimize.hpp"

#include "ir/optimize/passes.hpp"

namespace rondo::drift {
namespace {

// In instructions: the longest function that is inlined anywhere, and in a loop; the length at which a caller takes
// in no more; and how much a program may grow besides doubling.
constexpr std::size_t kShortFunction = 24, kLongFunction = 300, kLongCaller = 2000, kFreeGrowth = 10'000;
/// Ends a long chain of functions that only call the next, each of which would remember all those before.
constexpr std::size_t kMostSpans = 600;
constexpr int kMostRounds = 6;

/// Each function comes after those that it calls, where recursion allows.
std::vector<std::uint32_t> calleesFirst(const Program& program) {
    struct Visit {
        std::uint32_t function = 0, next = 0;
    };
    std::vector<std::uint32_t> order;
    std::vector<bool> seen(program.functions.size());
    std::vector<Visit> path;
    const auto enter = [&](std::uint32_t function) {
        if (!seen[function]) path.push_back({function});
        seen[function] = true;
    };
    for (std::uint32_t root = 0; root < program.functions.size(); root++) {
        enter(root);
        while (!path.empty()) {
            const std::vector<Instruction>& code = program.functions[path.back().function].code;
            if (path.back().next == code.size()) {
                order.push_back(path.back().function);
                path.pop_back();
            } else if (const Instruction& instruction = code[path.back().next++]; instruction.op == Op::Call) {
                enter(instruction.target);
            }
        }
    }
    return order;
}

/// Drops the registers that nothing uses, and numbers the rest as they appear, which tells a query loop its own.
void renumberRegisters(const Program& program, Function& function) {
    constexpr std::uint32_t kUnused = ~0U;
    std::vector<std::uint32_t> numbers(function.registers.size(), kUnused);
    std::vector<Register> registers;
    const auto numberOf = [&](std::uint32_t old) {
        if (numbers[old] == kUnused) {
            numbers[old] = static_cast<std::uint32_t>(registers.size());
            registers.push_back(function.registers[old]);
        }
        return numbers[old];
    };
    const auto renumber = [&](Operand& operand) {
        if (operand.isRegister()) operand.index = numberOf(operand.index);
    };
    for (std::uint32_t parameter = 0; parameter < function.parameterCount; parameter++) numberOf(parameter);
    for (Instruction& instruction : function.code) {
        forEachInput(program, function, instruction, renumber);
        renumber(instruction.out);
    }
    function.registers = std::move(registers);
}

class Optimizer {
public:
    explicit Optimizer(Program& program) : program_(program), bench_(program), canInline_(program.functions.size()) {
        for (const Function& function : program.functions) allowance_ += function.code.size();
    }

    void run() {
        for (const std::uint32_t index : calleesFirst(program_)) {
            Function& function = program_.functions[index];
            if (function.code.empty()) continue;
            inlineWhereWorthwhile(function);
            simplify(function);
            if (hoistInvariants(bench_, function)) simplify(function);
            renumberRegisters(program_, function);
            canInline_[index] = isInlinable(function);
            finished_[index] = true;
        }
    }

private:
    /// A query loop belongs to one function, and a call to a function that is not finished is recursion.
    [[nodiscard]] bool isInlinable(const Function& function) const {
        return function.inlinedSpans.size() <= kMostSpans &&
               std::ranges::none_of(function.code, [this](const Instruction& at) {
                   return at.op == Op::QueryBegin || (at.op == Op::Call && !finished_[at.target]);
               });
    }

    void inlineWhereWorthwhile(Function& function) {
        const Flow flow(function);
        std::vector<bool> chosen(function.code.size());
        std::size_t length = function.code.size();
        for (std::size_t at = 0; at < function.code.size() && length < kLongCaller; at++) {
            const Instruction& call = function.code[at];
            if (call.op != Op::Call || !canInline_[call.target]) continue;
            const Function& callee = program_.functions[call.target];
            const std::size_t added = callee.code.size() + callee.parameterCount;
            if (added > std::min(flow.depth[at] > 0 ? kLongFunction : kShortFunction, allowance_)) continue;
            chosen[at] = true;
            length += added;
            allowance_ -= added;
        }
        if (length > function.code.size()) inlineCalls(program_, function, chosen);
    }

    void simplify(Function& function) {
        removeDeadCode(program_, function); // The copies that it merges would hide what a jump has settled.
        for (int round = 0; round < kMostRounds; round++) {
            propagateValues(bench_, function);
            bool again = threadJumps(bench_, function);
            again |= removeDeadCode(program_, function);
            again |= replaceRecords(program_, function);
            if (!again) return;
        }
    }

    Program& program_;
    Workbench bench_;
    std::vector<bool> canInline_, finished_ = canInline_; ///< By function.
    std::size_t allowance_ = kFreeGrowth;
};

} // namespace

void optimize(Program& program) {
    Optimizer(program).run();
}

} // namespace rondo::drift
