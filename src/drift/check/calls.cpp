// Calls of the program's functions and of the language's own, and conversions between numbers.
#include "check/body_checker.hpp"

#include <cmath>

namespace rondo::drift {

using ast::Expr;

struct BodyChecker::Predefined {
    std::string_view name, parameters;
    std::size_t count;
    Value (BodyChecker::*call)(const Expr& call, FullType expected);
    bool isLiteral = false; ///< It only makes a variant, so a constant may use it.
};

const BodyChecker::Predefined* BodyChecker::findPredefined(std::string_view name) {
    static constexpr Predefined kPredefined[] = {
        {"some", "value", 1, &BodyChecker::callSome, true},     {"Ok", "value", 1, &BodyChecker::callOkOrErr, true},
        {"Err", "error", 1, &BodyChecker::callOkOrErr, true},   {"len", "list", 1, &BodyChecker::callLen},
        {"push", "list, value", 2, &BodyChecker::callPush},     {"pop", "list", 1, &BodyChecker::callPop},
        {"remove", "list, index", 2, &BodyChecker::callRemove}, {"clear", "list", 1, &BodyChecker::callClear},
    };
    const Predefined* found = std::ranges::find(kPredefined, name, &Predefined::name);
    return found == std::end(kPredefined) ? nullptr : found;
}

Value BodyChecker::checkCall(const Expr& call, FullType expected) {
    const Expr& callee = call.operands[0];
    const bool isName = callee.kind == Expr::Kind::Name, isMember = callee.kind == Expr::Kind::Member;
    const Module::Signature* function = isName ? module_.find(&Module::functions, callee.word.text).entry : nullptr;
    const Predefined* predefined = isName && !function ? findPredefined(callee.word.text) : nullptr;
    if (const auto type = isMember ? findEnum(callee.operands[0]) : std::nullopt)
        return checkVariant(callee, *type, &call);
    if (!(predefined && predefined->isLiteral) && refuseInConstant(callee.span, "call a function")) return {};

    if (function) {
        const auto arguments = checkArguments(call, *function);
        return arguments ? emitCall(Op::Call, function->function, function->result, *arguments, call.span) : Value{};
    }
    if (predefined) {
        if (call.operands.size() - 1 == predefined->count) return (this->*predefined->call)(call, expected);
        return refuseArity(call, predefined->count, format("{}({})", predefined->name, predefined->parameters));
    }
    if (isMember) {
        const Expr& owner = callee.operands[0];
        if (Module::Namespace* imported = findNamespace(owner)) {
            const HostFunction* host = resolveHost(callee, *imported);
            if (!host) return abandonCall(call);
            if (!host->constant) return callHost(call, *host);
        }
        const auto type = owner.kind == Expr::Kind::Name ? typeNamed(owner.word.text) : std::nullopt;
        if (type && isNumber(*type)) return convert(call, *type);
    }
    if (peek(callee).valid())
        reporter_.error("DS0205", callee.span, format("{} is not a function", quote(reporter_.text(callee.span))));
    return abandonCall(call);
}

Value BodyChecker::abandonCall(const Expr& call) {
    for (const Expr& argument : std::span(call.operands).subspan(1))
        std::ignore = argument.kind == Expr::Kind::Member ? checkOwner(argument) : peek(argument, Type::Invalid);
    return {};
}

Value BodyChecker::refuseArity(const Expr& call, std::size_t count, const std::string& signature) {
    const std::size_t given = call.operands.size() - 1;
    reporter_.error("DS0262", call.span,
                    format("{} takes {} argument{}, but is given {}", reporter_.text(call.operands[0].span), count,
                           count == 1 ? "" : "s", given),
                    "it is declared as " + signature);
    return abandonCall(call);
}

std::optional<std::vector<Value>> BodyChecker::checkArguments(const Expr& call, const Module::Signature& signature) {
    const std::vector<ast::Parameter>& parameters = signature.syntax->parameters;
    if (call.operands.size() - 1 != parameters.size()) {
        std::string list;
        for (std::size_t i = 0; i < parameters.size(); i++)
            list += format("{}{}: {}", i == 0 ? "" : ", ", parameters[i].name.text,
                           checker_.spell(signature.parameters[i]));
        refuseArity(call, parameters.size(), format("{}({})", signature.syntax->name.text, list));
        return std::nullopt;
    }
    std::vector<Value> arguments;
    for (const FullType& type : signature.parameters) {
        const Expr& expr = call.operands[arguments.size() + 1];
        const std::string what = "parameter " + quote(parameters[arguments.size()].name.text);
        if (type.type == Type::Row || (type.type == Type::Invalid && expr.kind == Expr::Kind::Member))
            arguments.push_back(coerce(checkOwner(expr), expr, type, "DS0249", what));
        else
            arguments.push_back(checkAs(expr, type, "DS0263", what));
    }
    return arguments;
}

Value BodyChecker::convert(const Expr& call, Type type) {
    static constexpr std::string_view kToFloat[] = {"nearest"}, kToInteger[] = {"checked", "clamp", "wrap"};
    const ast::Word method = call.operands[0].word;
    const auto methods = isFloat(type) ? std::span<const std::string_view>(kToFloat) : kToInteger;
    if (!std::ranges::contains(methods, method.text)) {
        reporter_.error("DS0236", method.span, format("{} has no conversion {}", nameOf(type), quote(method.text)),
                        suggestWord(method.text, methods));
        return abandonCall(call);
    }
    if (call.operands.size() != 2) return refuseArity(call, 1, format("{}(value)", method.text));

    const Expr& expr = call.operands[1];
    Value value = check(expr, Type::F64);
    if (!isNumber(value.type)) value = coerce(value, expr, {Type::F64}, "DS0259", "what is converted");
    if (method.text == "checked") {
        if (!value.valid()) return {};
        Value clamped = value.type == type ? value : compute(Op::ToClamped, type, {value}, call.span);
        return someIf(fitsIn(clamped, value, call.span), call.span, [&] { return clamped; });
    }
    if (value.type == type) return value;
    const Op op = isFloat(type) ? Op::ToNearest : method.text == "clamp" ? Op::ToClamped : Op::ToWrapped;
    return compute(op, type, {value}, call.span);
}

Value BodyChecker::fitsIn(const Value& clamped, const Value& number, Span span) {
    if (clamped.type == number.type) return constant(Type::Bool, true);
    if (isInteger(number.type))
        return compute(Op::Equal, Type::Bool, {compute(Op::ToClamped, number.type, {clamped}, span), number}, span);
    // Whatever truncates into the range lies strictly between these. No double is just 1 below the least i64.
    const double above = std::ldexp(1.0, static_cast<int>(8 * sizeOf(clamped.type)) - isSigned(clamped.type));
    const double below = clamped.type == Type::I64 ? std::nextafter(-above, -2 * above)
                         : isSigned(clamped.type)  ? -above - 1
                                                   : -1;
    const Value wide = number.type == Type::F64 ? number : compute(Op::ToNearest, Type::F64, {number}, span);
    const Value highEnough = compute(Op::Less, Type::Bool, {constant(Type::F64, toSlot(below)), wide}, span);
    return both(highEnough, compute(Op::Less, Type::Bool, {wide, constant(Type::F64, toSlot(above))}, span), span);
}

} // namespace rondo::drift
