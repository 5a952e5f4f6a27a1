#include "check/body_checker.hpp"
#include "syntax/parser.hpp"

#include <rondo/world/world.hpp>

#include <charconv>
#include <cmath>
#include <limits>
#include <utility>

namespace rondo::drift {
namespace {

/// Exact even where a double is not.
std::optional<std::uint64_t> wholeNumber(std::string_view token) {
    std::uint64_t whole = 0;
    const auto [end, problem] = std::from_chars(token.begin(), token.end(), whole);
    if (end == token.end()) return problem == std::errc{} ? std::optional(whole) : std::nullopt;
    const double value = numberValue(token);
    return value == std::floor(value) && value < 0x1p64 ? std::optional<std::uint64_t>(value) : std::nullopt;
}

} // namespace

using ast::Expr;

Value BodyChecker::check(const Expr& expr, FullType expected) {
    return thaw(peek(expr, expected), expr.span);
}

Value BodyChecker::peek(const Expr& expr, FullType expected) {
    Value value = evaluate(expr, expected);
    if (value.type != Type::Void) return value;
    const Span culprit = expr.kind == Expr::Kind::Call ? expr.operands[0].span : expr.word.span;
    reporter_.error("DS0208", expr.span, format("{} returns no value", quote(reporter_.text(culprit))),
                    "write it as a statement of its own");
    return {};
}

Value BodyChecker::evaluate(const Expr& expr, FullType expected) {
    if (checker_.expressionDepth() > kMaxExpressionHeight) {
        if (module_.firstMiss("room for constants"))
            reporter_.error("DS0901", expr.span, "too many constants wait for each other here",
                            "declare constants before those that use them");
        return {};
    }
    checker_.expressionDepth()++;
    Value value = dispatch(expr, expected);
    checker_.expressionDepth()--;
    return value;
}

Value BodyChecker::dispatch(const Expr& expr, FullType expected) {
    switch (expr.kind) {
    case Expr::Kind::Number: return checkNumber(expr, false, expr.span, expected.type);
    case Expr::Kind::Boolean: return constant(Type::Bool, expr.word.text == "true");
    case Expr::Kind::String:
        return constant(Type::String, toSlot(checker_.world().texts().pin(stringValue(expr.word.text))));
    case Expr::Kind::Name: return checkName(expr, expected);
    case Expr::Kind::Unary: return checkUnary(expr, expected.type);
    case Expr::Kind::Binary: return checkBinary(expr, expected.type);
    case Expr::Kind::Member: return checkMember(expr, expected.type);
    case Expr::Kind::OptionalMember: return checkOptionalMember(expr);
    case Expr::Kind::Index: return load(selectElement(expr), expr.span);
    case Expr::Kind::Try: return checkTry(expr);
    case Expr::Kind::List: return checkListLiteral(expr, expected);
    case Expr::Kind::Record: return checkRecordLiteral(expr);
    case Expr::Kind::Match: return checkMatch(expr, expected);
    case Expr::Kind::Call: return checkCall(expr, expected);
    case Expr::Kind::Init:
    case Expr::Kind::Arm: break;
    }
    std::unreachable();
}

Value BodyChecker::checkAs(const Expr& expr, FullType type, const char* code, std::string_view what) {
    return coerce(check(expr, type), expr, type, code, what);
}

bool BodyChecker::converts(FullType from, FullType to) const {
    if (from.type == Type::Record && to.type == Type::Record) return shapes_.extends(from.index, to.index);
    return from == to || (from.type == Type::Entity && to.type == Type::F64);
}

Value BodyChecker::coerce(Value value, const Expr& expr, FullType type, const char* code, std::string_view what) {
    if (!value.valid() || type.type == Type::Invalid) return {};
    if (converts(value, type)) {
        if (value.type != type.type) return compute(Op::ToNearest, type.type, {value}, expr.span);
        value.index = type.index;
        return value;
    }
    reporter_.error(
        code, expr.span,
        format("{} must be of type {}, but this is of type {}", what, checker_.spell(type), checker_.spell(value)),
        conversionHint(expr, value, type));
    return {};
}

std::string_view BodyChecker::excerpt(const Expr& expr) const {
    return expr.span.size <= 40 ? reporter_.text(expr.span) : "...";
}

std::string BodyChecker::conversionHint(const Expr& expr, FullType from, FullType to) const {
    const auto holds = [this](FullType sum, FullType value) {
        const FullType held = shapes_.elementOf(sum);
        return converts(value, held) || (isNumber(value.type) && isNumber(held.type));
    };
    const auto wraps = [](FullType type) { return type.type == Type::Option || type.type == Type::Result; };
    if (wraps(to) && holds(to, from))
        return format("write {}({})", to.type == Type::Option ? "some" : "Ok", excerpt(expr));
    if (wraps(from) && holds(from, to))
        return format("unwrap it first, with {}'match' or '?'", from.type == Type::Option ? "'if let', " : "");
    if (checker_.spell(from) == checker_.spell(to))
        return "two files each declare a type of this name: import it from one";
    if (converts(to, from) && to.type == Type::Record) return "a record converts to its base, and never back";
    if (from.type == to.type && (wraps(to) || to.type == Type::List))
        return "what these hold must be of the very same type";
    if (!isNumber(from.type) || !isNumber(to.type)) return {};

    const std::string conversion =
        format("{}.{}({})", nameOf(to.type), isFloat(to.type) ? "nearest" : "clamp", excerpt(expr));
    if (expr.kind == Expr::Kind::Name && from.type == Type::F32) {
        const Binding* binding = findBinding(expr);
        if (binding ? binding->kind == Binding::Kind::Let || binding->kind == Binding::Kind::Var
                    : !isFree(expr, expr.word.text))
            return format("a number is an f32 unless a type is given: declare it as '{}: {}', or write {}",
                          expr.word.text, nameOf(to.type), conversion);
    }
    return "numbers do not convert by themselves: write " + conversion;
}

Value BodyChecker::refuseUntyped(const Expr& expr, FullType expected, const char* code, std::string_view example) {
    if (expected.type == Type::Void)
        reporter_.error(code, expr.span, format("the type of {} cannot be told here", quote(excerpt(expr))),
                        format("give it one, as in 'let x: {} = {}'", example, excerpt(expr)));
    else if (expected.type != Type::Invalid)
        reporter_.error(code, expr.span,
                        format("{} is not a value of type {}", quote(excerpt(expr)), checker_.spell(expected)),
                        format("it needs a type such as {}", example));
    return {};
}

Value BodyChecker::floatConstant(double value, Type expected) {
    return expected == Type::F64 ? constant(Type::F64, toSlot(value))
                                 : constant(Type::F32, toSlot(static_cast<float>(value)));
}

Value BodyChecker::checkNumber(const Expr& number, bool negated, Span span, Type expected) {
    if (expected == Type::Invalid) return {};
    if (!isInteger(expected)) {
        const double value = numberValue(number.word.text);
        if (value <= (expected == Type::F64 ? std::numeric_limits<double>::max() : std::numeric_limits<float>::max()))
            return floatConstant(negated ? -value : value, expected);
        reporter_.error("DS0222", span,
                        format("this number is too large for {}", expected == Type::F64 ? "f64" : "f32"));
        return {};
    }
    const std::size_t bits = sizeOf(expected) * 8;
    const std::uint64_t all = ~std::uint64_t{0} >> (64 - bits);
    const std::uint64_t above = isSigned(expected) ? all / 2 : all, below = isSigned(expected) ? above + 1 : 0;
    const auto size = wholeNumber(number.word.text);
    if (size && *size <= (negated ? below : above)) return constant(expected, (negated ? 0 - *size : *size) & all);
    reporter_.error(
        "DS0222", span, format("{} is not a value of type {}", quote(reporter_.text(span)), nameOf(expected)),
        format("{} holds the whole numbers from {}{} to {}", nameOf(expected), below ? "-" : "", below, above));
    return {};
}

} // namespace rondo::drift
