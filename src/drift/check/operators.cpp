#include "check/body_checker.hpp"
#include "syntax/lexer.hpp"

namespace rondo::drift {
namespace {

using ast::Expr;

struct Operator {
    enum class Takes : std::uint8_t { Numbers, Integers, Bits, Ordered, Anything };

    std::string_view symbol;
    Op op;
    Takes takes;
    bool swapped = false;
};

const Operator& operatorOf(std::string_view symbol) {
    using enum Operator::Takes;
    static constexpr Operator kOperators[] = {{"+", Op::Add, Numbers},
                                              {"-", Op::Subtract, Numbers},
                                              {"*", Op::Multiply, Numbers},
                                              {"/", Op::Divide, Numbers},
                                              {"%", Op::Remainder, Numbers},
                                              {"+%", Op::AddWrapping, Integers},
                                              {"-%", Op::SubtractWrapping, Integers},
                                              {"*%", Op::MultiplyWrapping, Integers},
                                              {"+|", Op::AddSaturating, Integers},
                                              {"-|", Op::SubtractSaturating, Integers},
                                              {"*|", Op::MultiplySaturating, Integers},
                                              {"&", Op::BitAnd, Bits},
                                              {"|", Op::BitOr, Bits},
                                              {"^", Op::BitXor, Bits},
                                              {"<<", Op::ShiftLeft, Bits},
                                              {">>", Op::ShiftRight, Bits},
                                              {"<", Op::Less, Ordered},
                                              {"<=", Op::LessEqual, Ordered},
                                              {">", Op::Less, Ordered, true},
                                              {">=", Op::LessEqual, Ordered, true},
                                              {"==", Op::Equal, Anything},
                                              {"!=", Op::NotEqual, Anything}};
    return *std::ranges::find(kOperators, symbol, &Operator::symbol);
}

bool isLogical(const Expr& binary) {
    return binary.word.text == "&&" || binary.word.text == "||";
}

const Expr& withoutSigns(const Expr& expr) {
    const Expr* inner = &expr;
    while (inner->kind == Expr::Kind::Unary && inner->word.text == "-") inner = &inner->operands[0];
    return *inner;
}

bool isCelsius(const Expr& expr) {
    return withoutSigns(expr).kind == Expr::Kind::Number && numberUnit(withoutSigns(expr).word.text) == "degC";
}

} // namespace

Value BodyChecker::checkUnary(const Expr& expr, Type expected) {
    const Expr& inner = expr.operands[0];
    if (expr.word.text == "!") return compute(Op::Not, Type::Bool, {checkCondition(inner)}, expr.span);
    const bool negates = expr.word.text == "-";
    if (negates && inner.kind == Expr::Kind::Number) return checkNumber(inner, true, expr.span, expected);
    const Value value = peek(inner, negates || isInteger(expected) ? expected : Type::U32);
    if (!value.valid() || (negates ? isNumber(value.type) : isInteger(value.type)))
        return compute(negates ? Op::Negate : Op::BitNot, value.type, {value}, expr.span);
    reporter_.error("DS0259", inner.span,
                    format("{} needs {}, but this is of type {}", quote(expr.word.text),
                           negates ? "a number" : "an integer", checker_.spell(value)),
                    value.type == Type::Bool ? "the opposite of a bool is written with !" : "");
    return {};
}

Value BodyChecker::checkLogical(const Expr& expr) {
    const bool isAnd = expr.word.text == "&&";
    const Value left = checkCondition(expr.operands[0]);
    const std::uint32_t start = here();
    Value result = copyOf(left, expr.word.span);
    const Value undecided = isAnd ? left : compute(Op::Not, Type::Bool, {left}, expr.word.span);
    const std::uint32_t skip = jumpUnless(undecided, expr.word.span);
    const Value right = checkCondition(expr.operands[1]);
    if (!left.valid() || !right.valid()) return {};
    if (!left.operand.isRegister()) {
        const bool decided = known(undecided.operand) == Slot{0};
        if ((!right.operand.isRegister() && here() == skip + 1) || (decided && inConstant())) {
            function_.code.resize(start);
            return decided ? left : right;
        }
    }
    move(result, right, expr.word.span);
    landHere(skip);
    result.mayChange = true;
    return result;
}

bool BodyChecker::adapts(const Expr& signedExpr) const {
    const Expr& expr = withoutSigns(signedExpr);
    if (expr.kind == Expr::Kind::Number || isSupplied(expr, "dt") || isFree(expr, "none")) return true;
    if (expr.kind == Expr::Kind::List) return expr.operands.empty();
    if (expr.kind == Expr::Kind::Member) return findNamespace(expr.operands[0]) != nullptr;
    if (expr.kind == Expr::Kind::Unary) return expr.word.text == "~" && adapts(expr.operands[0]);
    if (expr.kind != Expr::Kind::Binary || isLogical(expr)) return false;
    // The language makes `1 + 2` an f32 wherever it stands. `2 * dt`, `2 * math.PI` and `1 << 3` are free to adapt.
    const auto isLiteral = [](const Expr& side) { return withoutSigns(side).kind == Expr::Kind::Number; };
    const Operator::Takes takes = operatorOf(expr.word.text).takes;
    const bool free = takes == Operator::Takes::Bits ||
                      (takes == Operator::Takes::Numbers && !std::ranges::all_of(expr.operands, isLiteral));
    return free && adapts(expr.operands[1]) && adapts(expr.operands[0]);
}

std::pair<Value, Value> BodyChecker::checkPair(const Expr& left, const Expr& right, Type fallback) {
    // What adapts has no effects, so checking it second does not change the order of evaluation.
    if (adapts(left) && !adapts(right)) {
        const Value second = peek(right);
        return {peek(left, second), second};
    }
    const Value first = peek(left, adapts(left) ? fallback : Type::Void);
    return {first, peek(right, first)};
}

Value BodyChecker::checkBinary(const Expr& expr, Type expected) {
    if (isLogical(expr)) return checkLogical(expr);
    const Expr &leftExpr = expr.operands[0], &rightExpr = expr.operands[1];
    const Operator& rule = operatorOf(expr.word.text);
    if ((rule.op == Op::Add || rule.op == Op::Subtract) && (isCelsius(leftExpr) || isCelsius(rightExpr))) {
        reporter_.error("DS0298", (isCelsius(leftExpr) ? leftExpr : rightExpr).span,
                        "a temperature in degC cannot be added or subtracted", "write a difference in K");
        return {};
    }
    Type fallback = Type::Void;
    if (rule.takes == Operator::Takes::Bits)
        fallback = isInteger(expected) ? expected : Type::U32;
    else if (expected == Type::F64 && adapts(expr))
        fallback = expected;
    const auto [left, right] = checkPair(leftExpr, rightExpr, fallback);
    return applyOperator(expr.word.text, expr.word.span, leftExpr, left, rightExpr, right);
}

Value BodyChecker::applyOperator(std::string_view symbol, Span at, const Expr& leftExpr, Value left,
                                 const Expr& rightExpr, Value right) {
    using enum Operator::Takes;
    if (!left.valid() || !right.valid()) return {};
    const Operator& rule = operatorOf(symbol);
    const bool compares = rule.takes == Ordered || rule.takes == Anything;
    const bool same = left.type == right.type && (converts(left, right) || converts(right, left));
    if (rule.takes != Anything && (!isNumber(left.type) || !isNumber(right.type))) {
        const Value& culprit = isNumber(left.type) ? right : left;
        reporter_.error("DS0259", (isNumber(left.type) ? rightExpr : leftExpr).span,
                        format("{} needs numbers, but this is of type {}", quote(symbol), checker_.spell(culprit)),
                        culprit.type == Type::Bool && rule.takes == Bits ? "bools are joined with && and ||"
                        : culprit.type == Type::Option ? "unwrap it first, with 'if let', 'match' or '?'"
                        : culprit.type == Type::String ? "a String can only be stored, and compared with == and !="
                                                       : "");
    } else if (!same) {
        const bool widenLeft = (isInteger(left.type) && isFloat(right.type) && rightExpr.kind != Expr::Kind::Name) ||
                               (left.type == Type::F32 && right.type == Type::F64);
        const bool assigns = at.size > symbol.size();
        reporter_.error(compares ? "DS0258" : "DS0230", at,
                        format("{} needs two values of one type, but these are {} and {}", quote(reporter_.text(at)),
                               checker_.spell(left), checker_.spell(right)),
                        widenLeft && !assigns ? conversionHint(leftExpr, left, right)
                                              : conversionHint(rightExpr, right, left));
    } else if ((rule.takes == Integers || rule.takes == Bits) && isFloat(left.type)) {
        reporter_.error("DS0231", at, format("{} needs integers, but these are {}", quote(symbol), nameOf(left.type)),
                        symbol == "^" ? "for a power, call math.pow" : "");
    } else if (hasShape(left.type)) {
        const Span span = leftExpr.span.through(rightExpr.span);
        const Value equal = areEqual(left, right, span);
        if (equal.operand.isRegister() && std::ranges::contains(shapes_.partsOf(left), Type::Ref) &&
            refuseInConstant(at, "compare records or lists"))
            return {};
        return rule.op == Op::Equal ? equal : compute(Op::Not, Type::Bool, {equal}, span);
    } else {
        if (rule.swapped) std::swap(left, right);
        return compute(rule.op, compares ? Type::Bool : left.type, {left, right},
                       leftExpr.span.through(rightExpr.span));
    }
    return {};
}

} // namespace rondo::drift
