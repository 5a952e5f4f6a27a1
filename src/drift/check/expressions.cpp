#include "check/body_checker.hpp"
#include "syntax/parser.hpp"

#include <rondo/world/world.hpp>

#include <charconv>
#include <cmath>
#include <limits>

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

/// Exact even where a double is not.
std::optional<std::uint64_t> wholeNumber(std::string_view token) {
    std::uint64_t whole = 0;
    const auto [end, problem] = std::from_chars(token.begin(), token.end(), whole);
    if (end == token.end()) return problem == std::errc{} ? std::optional(whole) : std::nullopt;
    const double value = numberValue(token);
    return value == std::floor(value) && value < 0x1p64 ? std::optional<std::uint64_t>(value) : std::nullopt;
}

} // namespace

Value BodyChecker::check(const Expr& expr, Type expected) {
    if (checker_.expressionDepth() > kMaxExpressionHeight) {
        if (module_.firstMiss("room for constants"))
            reporter_.error("DS0901", expr.span, "too many constants wait for each other here",
                            "declare constants before those that use them");
        return {};
    }
    checker_.expressionDepth()++;
    const Value value = dispatch(expr, expected);
    checker_.expressionDepth()--;
    if (value.type != Type::Void) return value;
    reporter_.error("DS0208", expr.span, format("{} returns no value", quote(reporter_.text(expr.operands[0].span))));
    return {};
}

Value BodyChecker::dispatch(const Expr& expr, Type expected) {
    switch (expr.kind) {
    case Expr::Kind::Number: return checkNumber(expr, false, expr.span, expected);
    case Expr::Kind::Boolean: return constant(Type::Bool, expr.word.text == "true");
    case Expr::Kind::String:
        return constant(Type::String, toSlot(checker_.world().texts().pin(stringValue(expr.word.text))));
    case Expr::Kind::Name: return checkName(expr, expected);
    case Expr::Kind::Unary: return checkUnary(expr, expected);
    case Expr::Kind::Binary: return isLogical(expr) ? checkLogical(expr) : checkBinary(expr, expected);
    case Expr::Kind::Member: return checkMember(expr, expected);
    case Expr::Kind::Call: break;
    default: reporter_.unsupported(expr.span, "such expressions"); return {};
    }
    return checkCall(expr);
}

Value BodyChecker::checkAs(const Expr& expr, FullType type, const char* code, std::string_view what) {
    return coerce(check(expr, type.type), expr, type, code, what);
}

Value BodyChecker::coerce(Value value, const Expr& expr, FullType type, const char* code, std::string_view what) {
    if (!value.valid() || type.type == Type::Invalid) return {};
    if (type == static_cast<FullType>(value)) return value;
    if (value.type == Type::Entity && type.type == Type::F64)
        return compute(Op::ToNearest, Type::F64, {value}, expr.span);
    reporter_.error(
        code, expr.span,
        format("{} must be of type {}, but this is of type {}", what, checker_.spell(type), checker_.spell(value)),
        conversionHint(expr, value.type, type.type));
    return {};
}

std::string BodyChecker::conversionHint(const Expr& expr, Type from, Type to) const {
    if (!isNumber(from) || !isNumber(to)) return {};
    const std::string_view text = expr.span.size <= 40 ? reporter_.text(expr.span) : "...";
    const std::string conversion = format("{}.{}({})", nameOf(to), isFloat(to) ? "nearest" : "clamp", text);
    if (expr.kind == Expr::Kind::Name && from == Type::F32) {
        const Binding* binding = findBinding(expr);
        if (binding ? binding->kind == Binding::Kind::Let || binding->kind == Binding::Kind::Var
                    : module_.constants.contains(expr.word.text))
            return format("a number is an f32 unless a type is given: declare it as '{}: {}', or write {}",
                          expr.word.text, nameOf(to), conversion);
    }
    return "numbers do not convert by themselves: write " + conversion;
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

bool BodyChecker::isSupplied(const Expr& expr, std::string_view name) const {
    return function_.isSystem && expr.kind == Expr::Kind::Name && expr.word.text == name && !findBinding(expr) &&
           !module_.constants.contains(name);
}

Value BodyChecker::checkName(const Expr& expr, Type expected) {
    if (const Binding* binding = findBinding(expr)) return binding->value;
    if (const auto found = module_.constants.find(expr.word.text); found != module_.constants.end())
        return checker_.resolveConstant(module_, found->second, expr.span);
    if (isSupplied(expr, "world")) return {{Type::World}};
    if (isSupplied(expr, "dt")) return floatConstant(dt_, expected);
    if (isSupplied(expr, "tick")) {
        const Value tick = newRegister({Type::U32});
        emit({.op = Op::Tick, .result = Type::U32, .out = tick.operand, .span = expr.span});
        return tick;
    }
    reportUndefined(expr.word);
    return {};
}

void BodyChecker::reportUndefined(const ast::Word& name) {
    const std::string_view text = name.text;
    if (text == "some" || text == "none" || text == "Ok" || text == "Err")
        return reporter_.unsupported(name.span, "options and results");
    if (text == "len" || text == "push") return reporter_.unsupported(name.span, "lists");
    if (!module_.firstMiss(std::string(text))) return;

    const auto notAValue = [&](std::string_view kind, std::string hint) {
        reporter_.error("DS0205", name.span, format("{} is a {}, not a value", quote(text), kind), std::move(hint));
    };
    if (module_.functions.contains(text)) return notAValue("function", format("call it: {}(...)", text));
    if (module_.namespaces.contains(text)) return notAValue("module", "");
    if (typeNamed(text)) return notAValue("type", "convert a number with f32.nearest(x), i32.clamp(x) or i32.wrap(x)");
    if (checker_.findPrefab(text)) return notAValue("prefab", format("name it with a string: \"{}\"", text));
    if (checker_.findComponent(text))
        return notAValue("component",
                         format("reach it through an entity, as in 'e.{0}.field', or name it as \"{0}\"", text));

    std::vector<std::string_view> names = namesIn(bindings_);
    names.append_range(namesIn(module_.constants));
    names.append_range(namesIn(module_.functions));
    names.append_range(namesIn(module_.namespaces));
    if (function_.isSystem) names.insert(names.end(), {"world", "dt", "tick"});
    std::string hint = nearestWord(text, names) ? suggestWord(text, names) : "";
    if (text == "world" || text == "dt" || text == "tick")
        hint = format("only a system's body sees {}: pass it in as a parameter", quote(text));
    for (const HostFunction& host : hostFunctions()) {
        const std::string_view alias = host.module.substr(host.module.find('/') + 1);
        if (alias == text) hint = format("import what you need: import {{ ... }} from \"{}\"", host.module);
        if (host.name == text)
            hint = format("write {0}.{1}, with 'import {{ {1} }} from \"{2}\"'", alias, text, host.module);
    }
    reporter_.error("DS0205", name.span, format("{} is not defined", quote(text)), hint);
}

Value BodyChecker::checkUnary(const Expr& expr, Type expected) {
    const Expr& inner = expr.operands[0];
    if (expr.word.text == "!") return compute(Op::Not, Type::Bool, {checkCondition(inner)}, expr.span);
    const bool negates = expr.word.text == "-";
    if (negates && inner.kind == Expr::Kind::Number) return checkNumber(inner, true, expr.span, expected);
    const Value value = check(inner, negates || isInteger(expected) ? expected : Type::U32);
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
        const bool decided = checker_.program().constants[undecided.operand.index] == 0;
        if (!right.operand.isRegister() || (decided && &function_ == &scratch_)) {
            function_.code.resize(start);
            return decided ? left : right;
        }
    }
    move(result, right, expr.word.span);
    landHere({&skip, 1});
    result.mayChange = true;
    return result;
}

bool BodyChecker::adapts(const Expr& signedExpr) const {
    const Expr& expr = withoutSigns(signedExpr);
    if (expr.kind == Expr::Kind::Number || isSupplied(expr, "dt")) return true;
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
        const Value second = check(right);
        return {check(left, second.type), second};
    }
    const Value first = check(left, adapts(left) ? fallback : Type::Void);
    return {first, check(right, first.type)};
}

Value BodyChecker::checkBinary(const Expr& expr, Type expected) {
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
    const bool same = static_cast<FullType>(left) == static_cast<FullType>(right);
    if (rule.takes != Anything && (!isNumber(left.type) || !isNumber(right.type))) {
        const Value& culprit = isNumber(left.type) ? right : left;
        reporter_.error("DS0259", (isNumber(left.type) ? rightExpr : leftExpr).span,
                        format("{} needs numbers, but this is of type {}", quote(symbol), checker_.spell(culprit)),
                        culprit.type == Type::Bool && rule.takes == Bits ? "bools are joined with && and ||" : "");
    } else if (!same) {
        const bool widenLeft = (isInteger(left.type) && isFloat(right.type) && rightExpr.kind != Expr::Kind::Name) ||
                               (left.type == Type::F32 && right.type == Type::F64);
        const bool assigns = at.size > symbol.size();
        reporter_.error(compares ? "DS0258" : "DS0230", at,
                        format("{} needs two values of one type, but these are {} and {}", quote(reporter_.text(at)),
                               checker_.spell(left), checker_.spell(right)),
                        widenLeft && !assigns ? conversionHint(leftExpr, left.type, right.type)
                                              : conversionHint(rightExpr, right.type, left.type));
    } else if ((rule.takes == Integers || rule.takes == Bits) && isFloat(left.type)) {
        reporter_.error("DS0231", at, format("{} needs integers, but these are {}", quote(symbol), nameOf(left.type)),
                        symbol == "^" ? "for a power, call math.pow" : "");
    } else {
        if (rule.swapped) std::swap(left, right);
        return compute(rule.op, compares ? Type::Bool : left.type, {left, right},
                       leftExpr.span.through(rightExpr.span));
    }
    return {};
}

} // namespace rondo::drift
