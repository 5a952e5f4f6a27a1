#include "batch/folds.hpp"

#include "ir/flow.hpp"

#include <limits>

namespace rondo::drift {
namespace {

/// Whether it is in no inner loop, and nothing else in the body mentions its register.
bool standsAlone(const Program& program, const QueryLoop& loop, const Instruction& instruction) {
    const Function& function = program.functions[loop.function];
    const auto position = static_cast<std::uint32_t>(&instruction - function.code.data());
    for (std::uint32_t at = loop.begin + 2; at < loop.end - 1; at++) {
        const Instruction& other = function.code[at];
        if (other.op == Op::Repeat && other.target <= position && position < at) return false;
        if (at == position) continue;
        bool mentions = other.out == instruction.out;
        forEachInput(program, function, other, [&](Operand input) { mentions |= input == instruction.out; });
        if (mentions) return false;
    }
    return true;
}

template <class T>
std::optional<Slot> neutralTerm(Op op) {
    using Range = std::numeric_limits<T>;
    switch (op) {
    case Op::Add: return toSlot(static_cast<T>(-T{0})); // 0 would turn a total of -0 into 0.
    case Op::Subtract:
    case Op::AddWrapping:
    case Op::SubtractWrapping:
    case Op::AddSaturating:
    case Op::SubtractSaturating:
    case Op::BitOr:
    case Op::BitXor: return 0;
    case Op::Multiply:
    case Op::MultiplyWrapping: return toSlot(T{1});
    case Op::BitAnd: return toSlot(static_cast<T>(-1));
    case Op::Min: return toSlot(Range::has_infinity ? Range::infinity() : Range::max());
    case Op::Max: return toSlot(Range::has_infinity ? static_cast<T>(-Range::infinity()) : Range::min());
    default: return std::nullopt;
    }
}

bool isSubtraction(Op op) {
    return op == Op::Subtract || op == Op::SubtractWrapping || op == Op::SubtractSaturating;
}

/// Floats round as they go. An integer total can overflow in one order and not another, unless it only moves one way.
bool isOrderFree(Op op, Type type, bool hasConstantTerm) {
    if (op == Op::Min || op == Op::Max) return true;
    if (isFloat(type) || op == Op::Multiply) return false;
    const bool mindsRange = canTrap(op, type) || op == Op::AddSaturating || op == Op::SubtractSaturating;
    return !mindsRange || !isSigned(type) || hasConstantTerm;
}

template <class T>
bool takeInTyped(const Fold& fold, std::span<const T> terms, Slot& total) {
    if (fold.op == Op::Add) {
        T sum = fromSlot<T>(total);
        bool overflowed = false;
        for (const T term : terms) {
            if constexpr (std::is_integral_v<T>)
                overflowed |= __builtin_add_overflow(sum, term, &sum);
            else
                sum += term;
        }
        total = toSlot(sum);
        return !overflowed;
    }
    const Evaluator evaluate = evaluatorOf(fold.op, fold.type, fold.type);
    for (const T term : terms) {
        if (fold.op == Op::Min ? term > fromSlot<T>(total) : fold.op == Op::Max && term < fromSlot<T>(total)) continue;
        if (toSlot(term) == fold.neutral) continue;
        if (!evaluate(fold.op == Op::Move ? fold.constant : total, toSlot(term), 0, total)) return false;
    }
    return true;
}

} // namespace

std::optional<Fold> recognizeFold(const Program& program, const QueryLoop& loop, const Instruction& instruction) {
    const auto& [op, type, out, in] = std::tie(instruction.op, instruction.type, instruction.out, instruction.in);
    if (!standsAlone(program, loop, instruction)) return std::nullopt;
    if (op == Op::Move && !in[0].isRegister())
        return Fold{
            .total = out.index, .type = Type::U32, .constant = program.constants[in[0].index], .isOrderFree = true};

    if (!isNumber(type) || (in[0] == out) == (in[1] == out) || (isSubtraction(op) && in[1] == out)) return std::nullopt;
    const std::optional<Slot> neutral = withNumberType(type, [&]<class T>(T) { return neutralTerm<T>(op); });
    if (!neutral) return std::nullopt;
    return Fold{.total = out.index,
                .op = op,
                .type = type,
                .neutral = *neutral,
                .isOrderFree = isOrderFree(op, type, !in[0].isRegister() || !in[1].isRegister())};
}

bool takeInTerms(const Fold& fold, const std::byte* terms, std::size_t count, Slot& total) {
    return withNumberType(fold.type, [&]<class T>(T) {
        return takeInTyped(fold, std::span(reinterpret_cast<const T*>(terms), count), total);
    });
}

} // namespace rondo::drift
