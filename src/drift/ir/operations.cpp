#include "ir/operations.hpp"

#include <rondo/core/libm.hpp>
#include <rondo/core/text.hpp>
#include <rondo/world/entity.hpp>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <limits>
#include <utility>

namespace rondo::drift {
namespace {

template <class T>
using Range = std::numeric_limits<T>;

/// Wraps a stateless lambda of one to three `T`s. One that returns an empty optional traps.
template <class T, class Rule>
Evaluator lift(Rule) {
    return [](Slot a, Slot b, Slot c, Slot& out) {
        const auto result = [&] {
            if constexpr (std::invocable<Rule, T>)
                return Rule{}(fromSlot<T>(a));
            else if constexpr (std::invocable<Rule, T, T>)
                return Rule{}(fromSlot<T>(a), fromSlot<T>(b));
            else
                return Rule{}(fromSlot<T>(a), fromSlot<T>(b), fromSlot<T>(c));
        }();
        if constexpr (requires { result.has_value(); }) {
            if (!result) return false;
            out = toSlot(*result);
        } else {
            out = toSlot(result);
        }
        return true;
    };
}

/// The low bits of an exact result, and whether they are all of it.
template <class T>
struct Truncated {
    T value{};
    bool overflowed = false;

    [[nodiscard]] std::optional<T> checked() const { return overflowed ? std::nullopt : std::optional(value); }
    [[nodiscard]] T saturated(bool negative) const {
        return !overflowed ? value : negative ? Range<T>::min() : Range<T>::max();
    }
};

template <class T>
Truncated<T> add(T a, T b) {
    Truncated<T> sum;
    sum.overflowed = __builtin_add_overflow(a, b, &sum.value);
    return sum;
}
template <class T>
Truncated<T> subtract(T a, T b) {
    Truncated<T> difference;
    difference.overflowed = __builtin_sub_overflow(a, b, &difference.value);
    return difference;
}
template <class T>
Truncated<T> multiply(T a, T b) {
    Truncated<T> product;
    product.overflowed = __builtin_mul_overflow(a, b, &product.value);
    return product;
}
template <class T>
std::optional<T> divide(T a, T b) {
    if (b == 0) return std::nullopt;
    return std::cmp_equal(b, -1) ? subtract<T>(0, a).checked() : static_cast<T>(a / b);
}
template <class T>
std::optional<T> remainder(T a, T b) {
    if (b == 0) return std::nullopt;
    return static_cast<T>(std::cmp_equal(b, -1) ? 0 : a % b);
}
template <class T>
std::optional<T> shift(T value, T count, bool left) {
    if (std::cmp_less(count, 0) || std::cmp_greater_equal(count, sizeof(T) * 8)) return std::nullopt;
    return left ? static_cast<T>(value << count) : static_cast<T>(value >> count);
}

template <std::integral T>
Evaluator arithmetic(Op op) {
    switch (op) {
    case Op::Add: return lift<T>([](T a, T b) { return add(a, b).checked(); });
    case Op::Subtract: return lift<T>([](T a, T b) { return subtract(a, b).checked(); });
    case Op::Multiply: return lift<T>([](T a, T b) { return multiply(a, b).checked(); });
    case Op::Divide: return lift<T>([](T a, T b) { return divide(a, b); });
    case Op::Remainder: return lift<T>([](T a, T b) { return remainder(a, b); });
    case Op::Negate: return lift<T>([](T a) { return subtract<T>(0, a).checked(); });
    case Op::AddWrapping: return lift<T>([](T a, T b) { return add(a, b).value; });
    case Op::SubtractWrapping: return lift<T>([](T a, T b) { return subtract(a, b).value; });
    case Op::MultiplyWrapping: return lift<T>([](T a, T b) { return multiply(a, b).value; });
    case Op::AddSaturating: return lift<T>([](T a, T b) { return add(a, b).saturated(std::cmp_less(b, 0)); });
    case Op::SubtractSaturating: return lift<T>([](T a, T b) { return subtract(a, b).saturated(b > 0); });
    case Op::MultiplySaturating: return lift<T>([](T a, T b) { return multiply(a, b).saturated((a > 0) != (b > 0)); });
    case Op::BitAnd: return lift<T>([](T a, T b) { return static_cast<T>(a & b); });
    case Op::BitOr: return lift<T>([](T a, T b) { return static_cast<T>(a | b); });
    case Op::BitXor: return lift<T>([](T a, T b) { return static_cast<T>(a ^ b); });
    case Op::BitNot: return lift<T>([](T a) { return static_cast<T>(~a); });
    case Op::ShiftLeft: return lift<T>([](T a, T b) { return shift(a, b, true); });
    case Op::ShiftRight: return lift<T>([](T a, T b) { return shift(a, b, false); });
    default: return nullptr;
    }
}

/// NaN wins, and -0 is less than 0.
template <class T>
T smaller(T a, T b) {
    if (a == b) return std::signbit(a) ? a : b;
    return a < b || std::isnan(a) ? a : b;
}
template <class T>
T larger(T a, T b) {
    return -smaller(-a, -b);
}
template <class T>
T roundHalfUp(T x) {
    const T below = std::floor(x);
    return std::copysign(x - below >= T{0.5} ? below + 1 : below, x);
}

/// `std::fmod`, which can take a step for each bit between its operands' exponents, in a few steps at most.
double floatRemainder(double a, double b) {
    if (!std::isfinite(a) || b == 0 || !(std::abs(a) > std::abs(b) * 0x1p16)) return std::fmod(a, b);
    constexpr int kDigits = Range<double>::digits;
    int exponentA = 0, exponentB = 0;
    const auto digits = [](double value, int& exponent) {
        return static_cast<std::uint64_t>(std::frexp(std::abs(value), &exponent) * 0x1p53);
    };
    const std::uint64_t dividend = digits(a, exponentA), divisor = digits(b, exponentB);
    const auto times = [divisor](__uint128_t x, std::uint64_t y) {
        return static_cast<std::uint64_t>(x * y % divisor);
    };
    // dividend * 2^gap modulo divisor, by squaring.
    const int gap = exponentA - exponentB;
    std::uint64_t rest = times(dividend, std::uint64_t{1} << gap % 64), power = times(__uint128_t{1} << 64, 1);
    for (int words = gap / 64; words > 0; words /= 2, power = times(power, power))
        if (words % 2 == 1) rest = times(rest, power);
    return std::copysign(std::ldexp(static_cast<double>(rest), exponentB - kDigits), a);
}

template <std::floating_point T>
Evaluator arithmetic(Op op) {
    switch (op) {
    case Op::Add: return lift<T>([](T a, T b) { return a + b; });
    case Op::Subtract: return lift<T>([](T a, T b) { return a - b; });
    case Op::Multiply: return lift<T>([](T a, T b) { return a * b; });
    case Op::Divide: return lift<T>([](T a, T b) { return a / b; });
    case Op::Remainder: return lift<T>([](T a, T b) { return static_cast<T>(floatRemainder(a, b)); });
    case Op::Negate: return lift<T>([](T a) { return -a; });
    case Op::Abs: return lift<T>([](T a) { return std::abs(a); });
    case Op::Floor: return lift<T>([](T a) { return std::floor(a); });
    case Op::Ceil: return lift<T>([](T a) { return std::ceil(a); });
    case Op::Round: return lift<T>([](T a) { return roundHalfUp(a); });
    case Op::Sqrt: return lift<T>([](T a) { return std::sqrt(a); });
    case Op::Sign: return lift<T>([](T a) { return a > 0 ? T{1} : a < 0 ? T{-1} : a; });
    case Op::Min: return lift<T>([](T a, T b) { return smaller(a, b); });
    case Op::Max: return lift<T>([](T a, T b) { return larger(a, b); });
    case Op::Clamp: return lift<T>([](T x, T low, T high) { return smaller(high, larger(low, x)); });
    // These are computed in double precision and rounded once.
    case Op::Lerp: return lift<T>([](double a, double b, double t) { return static_cast<T>(a + (b - a) * t); });
    case Op::Sin: return lift<T>([](T a) { return static_cast<T>(libm::sin(a)); });
    case Op::Cos: return lift<T>([](T a) { return static_cast<T>(libm::cos(a)); });
    case Op::Tan: return lift<T>([](T a) { return static_cast<T>(libm::tan(a)); });
    case Op::Asin: return lift<T>([](T a) { return static_cast<T>(libm::asin(a)); });
    case Op::Acos: return lift<T>([](T a) { return static_cast<T>(libm::acos(a)); });
    case Op::Exp: return lift<T>([](T a) { return static_cast<T>(libm::exp(a)); });
    case Op::Log: return lift<T>([](T a) { return static_cast<T>(libm::log(a)); });
    case Op::Atan2: return lift<T>([](T y, T x) { return static_cast<T>(libm::atan2(y, x)); });
    case Op::Pow: return lift<T>([](T a, T b) { return static_cast<T>(libm::pow(a, b)); });
    default: return nullptr;
    }
}

template <class To, class From>
To clampTo(From value) {
    if constexpr (std::floating_point<From>) {
        if (std::isnan(value)) return 0;
        if (value <= static_cast<From>(Range<To>::min())) return Range<To>::min();
        return value >= static_cast<From>(Range<To>::max()) ? Range<To>::max() : static_cast<To>(value);
    } else {
        return std::in_range<To>(value) ? static_cast<To>(value) : value > 0 ? Range<To>::max() : Range<To>::min();
    }
}

template <class To, class From>
To wrapTo(From value) {
    if constexpr (std::floating_point<From>) {
        if (!std::isfinite(value)) return 0;
        const double size = std::abs(value);
        const auto bits = static_cast<std::uint64_t>(size < 0x1p64 ? size : std::fmod(size, 0x1p64));
        return static_cast<To>(value < 0 ? 0 - bits : bits);
    } else {
        return static_cast<To>(value);
    }
}

template <class From>
Evaluator conversion(Op op, Type result) {
    return withNumberType(result, [op]<class To>(To) -> Evaluator {
        if constexpr (std::floating_point<To>)
            return lift<From>([](From value) { return static_cast<To>(value); });
        else if (op == Op::ToClamped)
            return lift<From>([](From value) { return clampTo<To>(value); });
        else
            return lift<From>([](From value) { return wrapTo<To>(value); });
    });
}

/// The first output of Mulberry32, in [0, 1).
double mulberry(Slot seed) {
    std::uint32_t t = fromSlot<std::uint32_t>(seed) + 0x6d2b'79f5;
    t = (t ^ (t >> 15)) * (t | 1);
    t ^= t + (t ^ (t >> 7)) * (t | 61);
    return (t ^ (t >> 14)) * 0x1p-32;
}

/// Operations that are the same whatever the type, or that have only one.
Evaluator untyped(Op op) {
    switch (op) {
    case Op::Move: return lift<Slot>([](Slot a) { return a; });
    case Op::Not: return lift<Slot>([](Slot a) { return a == 0; });
    case Op::Equal: return lift<Slot>([](Slot a, Slot b) { return a == b; });
    case Op::NotEqual: return lift<Slot>([](Slot a, Slot b) { return a != b; });
    case Op::RandomUnit: // Rounding must not carry it up to 1.
        return lift<Slot>([](Slot seed) { return std::min(static_cast<float>(mulberry(seed)), 1 - 0x1p-24F); });
    case Op::RandomRange:
        return lift<Slot>([](Slot seed, Slot low, Slot high) {
            const double from = fromSlot<float>(low), to = fromSlot<float>(high);
            return static_cast<float>(from + mulberry(seed) * (to - from));
        });
    case Op::RandomIndex:
        return lift<Slot>([](Slot seed, Slot count) {
            return static_cast<std::uint32_t>(mulberry(seed) * fromSlot<std::uint32_t>(count));
        });
    case Op::CheckIndex:
        return lift<std::uint32_t>([](std::uint32_t index, std::uint32_t length) {
            return index < length ? std::optional(index) : std::nullopt;
        });
    default: return nullptr;
    }
}

template <class T>
Evaluator numeric(Op op, Type result) {
    switch (op) {
    case Op::Equal: return lift<T>([](T a, T b) { return a == b; });
    case Op::NotEqual: return lift<T>([](T a, T b) { return a != b; });
    case Op::Less: return lift<T>([](T a, T b) { return a < b; });
    case Op::LessEqual: return lift<T>([](T a, T b) { return a <= b; });
    case Op::ToNearest:
    case Op::ToClamped:
    case Op::ToWrapped: return conversion<T>(op, result);
    default: return arithmetic<T>(op);
    }
}

} // namespace

const OpInfo& infoOf(Op op) {
#define RONDO_DRIFT_INFO(enumerator, ...) {__VA_ARGS__},
    static constexpr OpInfo kInfos[] = {RONDO_DRIFT_OPERATIONS(RONDO_DRIFT_INFO)};
#undef RONDO_DRIFT_INFO
    return kInfos[static_cast<std::size_t>(op)];
}

Evaluator evaluatorOf(Op op, Type type, Type result) {
    if (type == Type::Entity && op == Op::ToNearest)
        return lift<Entity>([](Entity entity) { return static_cast<double>(entity.number()); });
    if (isNumber(type))
        if (const Evaluator found = withNumberType(type, [&]<class T>(T) { return numeric<T>(op, result); }))
            return found;
    return untyped(op);
}

bool canTrap(Op op, Type type) {
    if (op == Op::CheckIndex) return true;
    return isInteger(type) && ((op >= Op::Add && op <= Op::Negate) || op == Op::ShiftLeft || op == Op::ShiftRight);
}

Error describeTrap(Op op, Type type, Slot a, Slot b) {
    const std::string left = showValue(type, a), right = showValue(type, b);
    if (op == Op::CheckIndex)
        return {"drift.index",
                format("the index {} is past the end of a list of length {}", left, right),
                {},
                "indexes start at 0; compare with len(list) first"};
    if (op == Op::ShiftLeft || op == Op::ShiftRight)
        return {"drift.shift",
                format("a value of type {} cannot be shifted by {} bits", nameOf(type), right),
                {},
                format("the count must be from 0 to {}", sizeOf(type) * 8 - 1)};
    if (op == Op::Negate) return {"drift.overflow", format("-({}) does not fit in {}", left, nameOf(type))};
    const char symbol = "+-*/%"[static_cast<int>(op) - static_cast<int>(Op::Add)];
    const bool divides = op == Op::Divide || op == Op::Remainder;
    if (divides && b == 0) return {"drift.divide-by-zero", format("{} {} 0 divides by zero", left, symbol)};
    return {"drift.overflow",
            format("{} {} {} does not fit in {}", left, symbol, right, nameOf(type)),
            {},
            divides ? "" : format("use a wider type, or {0}% to wrap, or {0}| to saturate", symbol)};
}

} // namespace rondo::drift
