// The IR's operations, and what each computes for one row. These definitions are the reference: constant folding
// and the row interpreter call them, and vector code must give the same bits.
#pragma once

#include "ir/types.hpp"

#include <rondo/core/error.hpp>

namespace rondo::drift {

// X(enumerator, name in listings, operands, work)
#define RONDO_DRIFT_OPERATIONS(X)                                                                                      \
    X(Move, "move", 1, 1)                                                                                              \
    X(Add, "add", 2, 1)                                                                                                \
    X(Subtract, "sub", 2, 1)                                                                                           \
    X(Multiply, "mul", 2, 1)                                                                                           \
    X(Divide, "div", 2, 2)                                                                                             \
    X(Remainder, "rem", 2, 16)                                                                                         \
    X(Negate, "neg", 1, 1)                                                                                             \
    X(AddWrapping, "add.wrap", 2, 1)                                                                                   \
    X(SubtractWrapping, "sub.wrap", 2, 1)                                                                              \
    X(MultiplyWrapping, "mul.wrap", 2, 1)                                                                              \
    X(AddSaturating, "add.sat", 2, 1)                                                                                  \
    X(SubtractSaturating, "sub.sat", 2, 1)                                                                             \
    X(MultiplySaturating, "mul.sat", 2, 1)                                                                             \
    X(BitAnd, "and", 2, 1)                                                                                             \
    X(BitOr, "or", 2, 1)                                                                                               \
    X(BitXor, "xor", 2, 1)                                                                                             \
    X(BitNot, "invert", 1, 1)                                                                                          \
    X(ShiftLeft, "shl", 2, 1)                                                                                          \
    X(ShiftRight, "shr", 2, 1)                                                                                         \
    X(Not, "not", 1, 1)                                                                                                \
    X(Equal, "eq", 2, 1)                                                                                               \
    X(NotEqual, "ne", 2, 1)                                                                                            \
    X(Less, "lt", 2, 1)                                                                                                \
    X(LessEqual, "le", 2, 1)                                                                                           \
    X(ToNearest, "nearest", 1, 1)                                                                                      \
    X(ToClamped, "clamped", 1, 1)                                                                                      \
    X(ToWrapped, "wrapped", 1, 2)                                                                                      \
    X(Abs, "abs", 1, 1)                                                                                                \
    X(Floor, "floor", 1, 2)                                                                                            \
    X(Ceil, "ceil", 1, 2)                                                                                              \
    X(Round, "round", 1, 2)                                                                                            \
    X(Sqrt, "sqrt", 1, 2)                                                                                              \
    X(Sign, "sign", 1, 1)                                                                                              \
    X(Min, "min", 2, 1)                                                                                                \
    X(Max, "max", 2, 1)                                                                                                \
    X(Clamp, "clamp", 3, 2)                                                                                            \
    X(Lerp, "lerp", 3, 2)                                                                                              \
    X(Sin, "sin", 1, 16)                                                                                               \
    X(Cos, "cos", 1, 16)                                                                                               \
    X(Tan, "tan", 1, 24)                                                                                               \
    X(Asin, "asin", 1, 16)                                                                                             \
    X(Acos, "acos", 1, 16)                                                                                             \
    X(Exp, "exp", 1, 8)                                                                                                \
    X(Log, "log", 1, 16)                                                                                               \
    X(Atan2, "atan2", 2, 32)                                                                                           \
    X(Pow, "pow", 2, 48)                                                                                               \
    X(RandomUnit, "random.unit", 1, 2)                                                                                 \
    X(RandomRange, "random.range", 3, 2)                                                                               \
    X(RandomIndex, "random.index", 2, 2)                                                                               \
    X(CheckIndex, "index", 2, 1)                                                                                       \
    X(Tick, "tick", 0, 1)                                                                                              \
    X(Load, "load", 1, 2)                                                                                              \
    X(Store, "store", 2, 2)                                                                                            \
    X(Allocate, "new", 0, 6)                                                                                           \
    X(HeapLoad, "get", 2, 1)                                                                                           \
    X(HeapStore, "set", 3, 1)                                                                                          \
    X(SetResult, "give", 1, 1)                                                                                         \
    X(GetResult, "take", 0, 1)                                                                                         \
    X(Jump, "jump", 0, 1)                                                                                              \
    X(JumpUnless, "unless", 1, 1)                                                                                      \
    X(Repeat, "repeat", 0, 1)                                                                                          \
    X(Call, "call", 0, 4)                                                                                              \
    X(CallHost, "host", 0, 4)                                                                                          \
    X(Return, "return", 1, 1)                                                                                          \
    X(QueryBegin, "query", 0, 8)                                                                                       \
    X(QueryNext, "next", 0, 1)                                                                                         \
    X(QueryEnd, "end", 0, 1)

/// Those before `Tick` compute a value from their operands alone; `ir/program.hpp` describes the rest.
/// `CheckIndex` gives in[0], and traps unless that is less than in[1]. Both are `U32`.
enum class Op : std::uint8_t {
#define RONDO_DRIFT_ENUMERATOR(enumerator, ...) enumerator,
    RONDO_DRIFT_OPERATIONS(RONDO_DRIFT_ENUMERATOR)
#undef RONDO_DRIFT_ENUMERATOR
};

struct OpInfo {
    std::string_view name;
    std::uint8_t operands = 0;
    std::uint8_t work = 1; ///< Its cost for one row, in units of about one simple instruction.
};

[[nodiscard]] const OpInfo& infoOf(Op op);

/// The type of operand `index` of an operation whose first operand is a `first`. What is stored has the
/// instruction's `result` type instead.
[[nodiscard]] constexpr Type operandType(Op op, Type first, std::size_t index) {
    if (index == 1 && (op == Op::HeapLoad || op == Op::HeapStore)) return Type::U32;
    return op == Op::RandomRange && index > 0 ? Type::F32 : first;
}

/// Returns false for a trap.
using Evaluator = bool (*)(Slot a, Slot b, Slot c, Slot& out);

/// `type` is that of the first operand. Null if the operation does not apply to it, or computes no value.
[[nodiscard]] Evaluator evaluatorOf(Op op, Type type, Type result);
[[nodiscard]] bool canTrap(Op op, Type type);
/// The code, message and hint for operands that made an evaluator fail.
[[nodiscard]] Error describeTrap(Op op, Type type, Slot a, Slot b);

} // namespace rondo::drift
