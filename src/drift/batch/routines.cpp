// Highway compiles this file once for each instruction set. Each rule must give the bits of its operation in
// ir/operations.cpp, so none may use an instruction that fuses or estimates.
#include "batch/routines.hpp"

#include <bit>

// AVX2 and the baseline: each further target costs as much build time again.
#define HWY_DISABLED_TARGETS                                                                                           \
    (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3 | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2 | HWY_ALL_SVE | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "batch/routines.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rondo::drift::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Word = std::uint64_t;

/// Defines a rule from an expression of up to three vectors.
#define RONDO_DRIFT_RULE(Name, ...)                                                                                    \
    struct Name {                                                                                                      \
        template <class D, class V>                                                                                    \
        static HWY_INLINE auto apply([[maybe_unused]] D out, V a, [[maybe_unused]] V b, [[maybe_unused]] V c) {        \
            return __VA_ARGS__;                                                                                        \
        }                                                                                                              \
    }

/// NaN wins, and -0 is less than 0.
template <class V>
HWY_INLINE V smaller(V a, V b) {
    return hn::Or(hn::IfThenElse(hn::Lt(a, b), a, b), hn::IfThenElse(hn::Lt(b, a), b, a));
}
template <class V>
HWY_INLINE V larger(V a, V b) {
    return hn::Neg(smaller(hn::Neg(a), hn::Neg(b)));
}
template <class D, class V>
HWY_INLINE V roundHalfUp(D d, V x) {
    const V below = hn::Floor(x);
    return hn::CopySign(
        hn::IfThenElse(hn::Ge(hn::Sub(x, below), hn::Set(d, 0.5)), hn::Add(below, hn::Set(d, 1)), below), x);
}
template <class D, class V>
HWY_INLINE auto convert(D out, V value) {
    if constexpr (sizeof(hn::TFromD<D>) > sizeof(hn::TFromV<V>))
        return hn::PromoteTo(out, value);
    else if constexpr (sizeof(hn::TFromD<D>) < sizeof(hn::TFromV<V>))
        return hn::DemoteTo(out, value);
    else if constexpr (std::is_same_v<hn::TFromD<D>, hn::TFromV<V>>)
        return value;
    else
        return hn::ConvertTo(out, value);
}
template <class D, class V>
HWY_INLINE V lerpInDouble(D out, V a, V b, V t) {
    const hn::Rebind<double, D> wide;
    const auto from = convert(wide, a);
    return convert(out, hn::Add(from, hn::Mul(hn::Sub(convert(wide, b), from), convert(wide, t))));
}

RONDO_DRIFT_RULE(Convert, convert(out, a));
RONDO_DRIFT_RULE(Add, hn::Add(a, b));
RONDO_DRIFT_RULE(Subtract, hn::Sub(a, b));
RONDO_DRIFT_RULE(Multiply, hn::Mul(a, b));
RONDO_DRIFT_RULE(Divide, hn::Div(a, b));
RONDO_DRIFT_RULE(Negate, hn::Neg(a));
RONDO_DRIFT_RULE(Abs, hn::Abs(a));
RONDO_DRIFT_RULE(Sqrt, hn::Sqrt(a));
RONDO_DRIFT_RULE(Floor, hn::CopySign(hn::Floor(a), a));
RONDO_DRIFT_RULE(Ceil, hn::CopySign(hn::Ceil(a), a));
RONDO_DRIFT_RULE(Round, roundHalfUp(out, a));
RONDO_DRIFT_RULE(Min, smaller(a, b));
RONDO_DRIFT_RULE(Max, larger(a, b));
RONDO_DRIFT_RULE(Clamp, smaller(c, larger(b, a)));
RONDO_DRIFT_RULE(Lerp, lerpInDouble(out, a, b, c));
RONDO_DRIFT_RULE(AddProduct, hn::Add(c, hn::Mul(a, b)));
RONDO_DRIFT_RULE(SubtractProduct, hn::Sub(c, hn::Mul(a, b)));
RONDO_DRIFT_RULE(AddQuotient, hn::Add(c, hn::Div(a, b)));
RONDO_DRIFT_RULE(SubtractQuotient, hn::Sub(c, hn::Div(a, b)));
RONDO_DRIFT_RULE(BitAnd, hn::And(a, b));
RONDO_DRIFT_RULE(BitOr, hn::Or(a, b));
RONDO_DRIFT_RULE(BitXor, hn::Xor(a, b));
RONDO_DRIFT_RULE(Equal, hn::Eq(a, b));
RONDO_DRIFT_RULE(NotEqual, hn::Not(hn::Eq(a, b)));
RONDO_DRIFT_RULE(Less, hn::Lt(a, b));
RONDO_DRIFT_RULE(LessEqual, hn::Le(a, b));
#undef RONDO_DRIFT_RULE

/// Whether `a + b` or `a - b` leaves the type.
template <bool Adds>
struct Overflows {
    template <class D, class V>
    static HWY_INLINE auto apply(D, V a, V b, V) {
        if constexpr (std::is_unsigned_v<hn::TFromV<V>>)
            return Adds ? hn::Lt(hn::Add(a, b), a) : hn::Lt(a, b);
        else if constexpr (Adds)
            return hn::IsNegative(hn::AndNot(hn::Xor(a, b), hn::Xor(a, hn::Add(a, b))));
        else
            return hn::IsNegative(hn::And(hn::Xor(a, b), hn::Xor(a, hn::Sub(a, b))));
    }
};

template <class D>
HWY_INLINE Word bitsOf(D d, hn::MFromD<D> mask) {
#if HWY_TARGET == HWY_WASM // where Highway goes lane by lane
    if constexpr (sizeof(hn::TFromD<D>) == 4) return wasm_i32x4_bitmask(mask.raw);
    if constexpr (sizeof(hn::TFromD<D>) == 8) return wasm_i64x2_bitmask(mask.raw);
#endif
    return hn::BitsFromMask(d, mask);
}

/// A step's operands, as elements of type `In`.
template <class In>
struct Inputs {
    Stream a, b, c;

    HWY_INLINE Inputs(const Step& step, const Batch& batch)
        : a(batch.streams[step.in[0]]), b(batch.streams[step.in[1]]), c(batch.streams[step.in[2]]) {}

    template <class Rule, class D>
    HWY_INLINE auto applyInWord(D out, std::size_t word, std::size_t row) const {
        const hn::Rebind<In, D> in;
        return Rule::apply(out, hn::LoadU(in, a.word<In>(word) + row), hn::LoadU(in, b.word<In>(word) + row),
                           hn::LoadU(in, c.word<In>(word) + row));
    }
    template <class Rule, class D>
    HWY_INLINE auto applyToRow(D out, std::size_t row) const {
        const hn::Rebind<In, D> in;
        return Rule::apply(out, hn::LoadU(in, a.word<In>(0) + a.indexOf(row)),
                           hn::LoadU(in, b.word<In>(0) + b.indexOf(row)),
                           hn::LoadU(in, c.word<In>(0) + c.indexOf(row)));
    }
    template <class Rule>
    [[nodiscard]] HWY_INLINE bool testRow(std::size_t row) const {
        const hn::CappedTag<In, 1> one;
        return hn::AllTrue(one, applyToRow<Rule>(one, row));
    }
    template <class Rule>
    [[nodiscard]] HWY_INLINE Word testWord(std::size_t word) const {
        const hn::ScalableTag<In> d;
        Word bits = 0;
        HWY_UNROLL(8)
        for (std::size_t row = 0; row < Kernel::kWordRows; row += hn::Lanes(d))
            bits |= bitsOf(d, applyInWord<Rule>(d, word, row)) << row;
        return bits;
    }
};

/// A rule that gives numbers. `Widest` is the largest type that it handles.
template <class Rule, class In, class Out = In, class Widest = std::conditional_t<(sizeof(In) > sizeof(Out)), In, Out>>
bool map(const Step& step, Batch& batch) {
    const Inputs<In> inputs(step, batch);
    const Stream out = batch.streams[step.out];
    const std::size_t words = batch.words;
    const hn::Rebind<Out, hn::ScalableTag<Widest>> d;
    if (batch.isSparse()) {
        const hn::CappedTag<Out, 1> one;
        for (const std::size_t row : batch.activeRows())
            hn::StoreU(inputs.template applyToRow<Rule>(one, row), one, out.word<Out>(0) + row);
    } else if (!step.merges || batch.isFull()) {
        for (std::size_t word = 0; word < words; word++) {
            HWY_UNROLL(8)
            for (std::size_t row = 0; row < Kernel::kWordRows; row += hn::Lanes(d))
                hn::StoreU(inputs.template applyInWord<Rule>(d, word, row), d, out.word<Out>(word) + row);
        }
    } else {
        const hn::RebindToUnsigned<decltype(d)> bitsTag;
        const auto ownBit = hn::Shl(hn::Set(bitsTag, 1), hn::Iota(bitsTag, 0));
        for (std::size_t half = 0; half < words * 2; half++) {
            const std::size_t word = half / 2, first = half % 2 * 32;
            auto bits = hn::Set(bitsTag, static_cast<std::uint32_t>(batch.active.words[word] >> first));
            HWY_UNROLL(4)
            for (std::size_t i = 0; i < 32; i += hn::Lanes(d)) {
                Out* const to = out.word<Out>(word) + first + i;
                const auto active = hn::RebindMask(d, hn::TestBit(bits, ownBit));
                hn::StoreU(
                    hn::IfThenElse(active, inputs.template applyInWord<Rule>(d, word, first + i), hn::LoadU(d, to)), d,
                    to);
                bits = hn::ShiftRight<hn::MaxLanes(d)>(bits);
            }
        }
    }
    return true;
}

HWY_INLINE void storeBits(const Step& step, const Batch& batch, Word& to, std::size_t word, Word bits) {
    to = step.merges ? to ^ ((to ^ bits) & batch.active.words[word]) : bits;
}

/// A rule that gives bools.
template <class Rule, class In>
bool test(const Step& step, Batch& batch) {
    const Inputs<In> inputs(step, batch);
    const Stream out = batch.streams[step.out];
    if (batch.isSparse()) {
        for (const std::size_t row : batch.activeRows()) out.setBit(row, inputs.template testRow<Rule>(row));
        return true;
    }
    for (std::size_t word = 0, words = batch.words; word < words; word++)
        storeBits(step, batch, *out.word<Word>(word), word, inputs.template testWord<Rule>(word));
    return true;
}

template <bool Adds, class T>
bool checked(const Step& step, Batch& batch) {
    const Inputs<T> inputs(step, batch);
    Word overflows = 0;
    if (batch.isSparse()) {
        for (const std::size_t row : batch.activeRows()) overflows |= inputs.template testRow<Overflows<Adds>>(row);
    } else {
        for (std::size_t word = 0; word < batch.words; word++)
            overflows |= inputs.template testWord<Overflows<Adds>>(word) & batch.active.words[word];
    }
    return overflows == 0 && map<std::conditional_t<Adds, Add, Subtract>, std::make_unsigned_t<T>>(step, batch);
}

/// Move, Not, Equal and NotEqual of bools.
bool logic(const Step& step, Batch& batch) {
    const Inputs<Word> inputs(step, batch);
    const Word flip = step.op == Op::Not || step.op == Op::Equal ? ~Word{0} : 0;
    for (std::size_t word = 0; word < batch.words; word++)
        storeBits(step, batch, *batch.streams[step.out].word<Word>(word), word,
                  *inputs.a.word<Word>(word) ^ *inputs.b.word<Word>(word) ^ flip);
    return true;
}

/// Split, Leave and Join.
template <Step::Kind Kind>
bool regroup(const Step& step, Batch& batch) {
    const Stream condition = batch.streams[step.in[0]];
    Mask& parked = batch.parked[step.detail];
    std::size_t count = 0;
    HWY_UNROLL(4)
    for (std::size_t word = 0; word < parked.words.size(); word++) {
        const Word before = batch.active.words[word];
        const Word after = Kind == Step::Kind::Join    ? before | parked.words[word]
                           : Kind == Step::Kind::Split ? before & *condition.word<Word>(word)
                                                       : 0;
        parked.words[word] ^= before ^ after;
        batch.active.words[word] = after;
        count += static_cast<std::size_t>(std::popcount(after));
    }
    // Rows are only added or only taken away, so the same count means the same rows.
    batch.isListed &= count == batch.activeCount;
    batch.activeCount = count;
    return true;
}

template <class T>
Routine comparison(Op op) {
    using Bits = std::conditional_t<std::is_integral_v<T>, hwy::MakeUnsigned<T>, T>;
    switch (op) {
    case Op::Equal: return test<Equal, Bits>;
    case Op::NotEqual: return test<NotEqual, Bits>;
    case Op::Less: return test<Less, T>;
    case Op::LessEqual: return test<LessEqual, T>;
    default: return nullptr;
    }
}

template <class T>
Routine floatRoutine(const Step& step) {
    const bool fused = step.kind == Step::Kind::Fused, adds = step.outer == Op::Add;
    switch (step.op) {
    case Op::Add: return map<Add, T>;
    case Op::Subtract: return map<Subtract, T>;
    case Op::Multiply: return !fused ? map<Multiply, T> : adds ? map<AddProduct, T> : map<SubtractProduct, T>;
    case Op::Divide: return !fused ? map<Divide, T> : adds ? map<AddQuotient, T> : map<SubtractQuotient, T>;
    case Op::Negate: return map<Negate, T>;
    case Op::Abs: return map<Abs, T>;
    case Op::Sqrt: return map<Sqrt, T>;
    case Op::Floor: return map<Floor, T>;
    case Op::Ceil: return map<Ceil, T>;
    case Op::Round: return map<Round, T>;
    case Op::Min: return map<Min, T>;
    case Op::Max: return map<Max, T>;
    case Op::Clamp: return map<Clamp, T>;
    case Op::Lerp: return map<Lerp, T, T, double>;
    case Op::ToNearest: return map<Convert, T, std::conditional_t<sizeof(T) == 4, double, float>>;
    default: return comparison<T>(step.op);
    }
}

template <class T>
Routine integerRoutine(const Step& step) {
    using Bits = std::make_unsigned_t<T>;
    switch (step.op) {
    case Op::Add: return checked<true, T>;
    case Op::Subtract: return checked<false, T>;
    case Op::AddWrapping: return map<Add, Bits>;
    case Op::SubtractWrapping: return map<Subtract, Bits>;
    case Op::MultiplyWrapping: return map<Multiply, Bits>;
    case Op::BitAnd: return map<BitAnd, Bits>;
    case Op::BitOr: return map<BitOr, Bits>;
    case Op::BitXor: return map<BitXor, Bits>;
    case Op::ToNearest: return step.result == Type::F32 ? map<Convert, T, float> : map<Convert, T, double>;
    default: return comparison<T>(step.op);
    }
}

Routine computeRoutine(const Step& step) {
    if (step.type == Type::Bool) return step.result == Type::Bool ? logic : nullptr;
    const std::size_t size = sizeOf(step.type);
    if (step.op == Op::Move || (step.op == Op::ToNearest && step.type == step.result))
        return size == 4 ? map<Convert, std::uint32_t> : size == 8 ? map<Convert, std::uint64_t> : nullptr;
    if (step.op >= Op::RandomUnit) return nullptr;
    switch (step.type) {
    case Type::F32: return floatRoutine<float>(step);
    case Type::F64: return floatRoutine<double>(step);
    case Type::I32: return integerRoutine<std::int32_t>(step);
    case Type::U32: return integerRoutine<std::uint32_t>(step);
    case Type::U8: return comparison<std::uint8_t>(step.op);
    case Type::String: return comparison<std::uint32_t>(step.op);
    default: return nullptr;
    }
}

} // namespace

Routine chooseRoutine(const Step& step) {
    switch (step.kind) {
    case Step::Kind::Compute:
    case Step::Kind::Fused: return computeRoutine(step);
    case Step::Kind::Split: return regroup<Step::Kind::Split>;
    case Step::Kind::Leave: return regroup<Step::Kind::Leave>;
    case Step::Kind::Join: return regroup<Step::Kind::Join>;
    default: return nullptr;
    }
}

void listRows(Batch& batch) {
    std::uint16_t* next = batch.list.data();
    for (std::size_t word = 0, words = batch.words; word < words; word++) {
        Word bits = batch.active.words[word];
        std::uint16_t* to = next;
        next += std::popcount(bits);
        // Writing a few too many, which the next word overwrites, is cheaper than a branch that cannot be foreseen.
        do {
            HWY_UNROLL(4)
            for (int i = 0; i < 4; i++, bits &= bits - 1)
                *to++ = static_cast<std::uint16_t>(word * Kernel::kWordRows + std::countr_zero(bits));
        } while (bits != 0);
    }
    batch.isListed = true;
}

} // namespace rondo::drift::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rondo::drift {

HWY_EXPORT(chooseRoutine);
HWY_EXPORT(listRows);

Routine vectorRoutineFor(const Step& step) {
    return HWY_DYNAMIC_DISPATCH(chooseRoutine)(step);
}

void listActiveRows(Batch& batch) {
    HWY_DYNAMIC_DISPATCH(listRows)(batch);
}

} // namespace rondo::drift
#endif
