// Making enums, options and results, and the short ways to take them apart.
#include "check/body_checker.hpp"

namespace rondo::drift {

using ast::Expr;

std::optional<FullType> BodyChecker::findEnum(const Expr& expr) const {
    if (!isFree(expr, expr.word.text) || findNamespace(expr)) return std::nullopt;
    const auto type = checker_.findType(module_, expr.word.text);
    return type && type->type == Type::Enum ? type : std::nullopt;
}

Value BodyChecker::checkVariant(const Expr& member, FullType type, const Expr* call) {
    const auto variant = resolveMember(type, member.word);
    if (!variant) return call ? abandonCall(*call) : Value{};
    const FullType payload = shapes_[type.index].members[*variant].type;
    const std::string_view name = reporter_.text(member.span);
    if (payload.type == Type::Void) {
        if (!call) return makeVariant(type, *variant, {}, member.span);
        reporter_.error("DS0262", call->span, format("{} has no payload", name), "leave out the parentheses");
        return abandonCall(*call);
    }
    const std::string signature = format("{}({})", name, checker_.spell(payload));
    if (!call) {
        reporter_.error("DS0262", member.span, format("{} needs a payload", name), "it is declared as " + signature);
        return {};
    }
    if (call->operands.size() != 2) return refuseArity(*call, 1, signature);
    const Value value = checkAs(call->operands[1], payload, "DS0263", format("the payload of {}", name));
    return makeVariant(type, *variant, value, call->span);
}

Value BodyChecker::callSome(const Expr& call, FullType expected) {
    noteCostly(call.span, "'some'");
    const Expr& expr = call.operands[1];
    const FullType wanted = expected.type == Type::Option    ? shapes_.elementOf(expected)
                            : expected.type == Type::Invalid ? Type::Invalid
                                                             : Type::Void;
    Value value = check(expr, wanted);
    if (converts(value, wanted)) value = coerce(value, expr, wanted, "DS0263", "the value");
    return makeVariant(shapes_.optionOf(checker_.storable(module_, value, expr.span)), kSome, value, call.span);
}

Value BodyChecker::callOkOrErr(const Expr& call, FullType expected) {
    const bool isOk = call.operands[0].word.text == "Ok";
    noteCostly(call.span, isOk ? "'Ok'" : "'Err'");
    if (expected.type != Type::Result) {
        refuseUntyped(call, expected, "DS0226", "Result<f32, String>");
        return abandonCall(call);
    }
    const std::uint32_t variant = isOk ? kOk : kErr;
    const Value value = checkAs(call.operands[1], shapes_[expected.index].members[variant].type, "DS0263",
                                format("the {} of a {}", isOk ? "value" : "error", checker_.spell(expected)));
    return makeVariant(expected, variant, value, call.span);
}

Value BodyChecker::checkTry(const Expr& expr) {
    const Span span = expr.word.span;
    if (refuseInConstant(span, "use '?'")) return {};
    noteCostly(span, "'?'");
    const Value subject = peek(expr.operands[0]);
    if (subject.type != Type::Option && subject.type != Type::Result) {
        if (subject.valid())
            reporter_.error("DS0211", expr.span,
                            format("'?' needs an option or a result, but this is of type {}", checker_.spell(subject)),
                            "remove the '?'");
        return {};
    }
    const FullType result = function_.resultType;
    const auto errorOf = [this](FullType type) { return shapes_[type.index].members[kErr].type; };
    const bool isOption = subject.type == Type::Option;
    if (result.type != subject.type) {
        if (result.type != Type::Invalid)
            reporter_.error(
                "DS0212", span,
                format("'?' would return {} from {}, which {}", isOption ? "none" : "the Err", function_.name,
                       result.type == Type::Void ? "returns no value" : format("returns {}", checker_.spell(result))),
                format("take it apart with {}'match', or use '?' in a function that returns {}",
                       isOption ? "'if let' or " : "", isOption ? "an option" : "a Result"));
    } else if (errorOf(result) != errorOf(subject)) {
        reporter_.error("DS0213", span,
                        format("'?' would return an error of type {}, but the errors of {} are of type {}",
                               checker_.spell(errorOf(subject)), function_.name, checker_.spell(errorOf(result))),
                        "turn one into the other with 'match'");
    } else {
        const std::uint32_t succeeded = jumpUnless(isVariant(subject, kErr, span), span);
        const Value error = isOption ? Value{} : thaw(payloadOf(subject, kErr, span), span);
        emitReturn(makeVariant(result, kErr, error, span), span);
        landHere(succeeded);
    }
    return payloadOf(subject, kOk, span);
}

Value BodyChecker::checkOptionalMember(const Expr& expr) {
    if (refuseInConstant(expr.span, "use '?.'")) return {};
    noteCostly(expr.span, "'?.'");
    const Value subject = peek(expr.operands[0]);
    if (subject.type == Type::Option)
        return someIf(isVariant(subject, kSome, expr.span), expr.span,
                      [&] { return load(selectField(expr, payloadOf(subject, kSome, expr.span)), expr.span); });
    if (subject.valid())
        reporter_.error("DS0211", expr.operands[0].span,
                        format("'?.' needs an option, but this is of type {}", checker_.spell(subject)),
                        subject.type == Type::Result ? format("to unwrap a result first, write ({}?).{}",
                                                              excerpt(expr.operands[0]), expr.word.text)
                                                     : "write '.' instead");
    return {};
}

std::uint32_t BodyChecker::checkUnwrap(ast::Word name, const Expr& expr) {
    const Value subject = peek(expr);
    const bool isOption = subject.type == Type::Option;
    if (subject.valid() && !isOption)
        reporter_.error("DS0223", expr.span,
                        format("'if let' needs an option, but this is of type {}", checker_.spell(subject)),
                        isSum(subject.type) ? "take it apart with 'match'" : "it always has a value: use 'let'");
    const std::uint32_t absent = jumpUnless(partOf(subject, 0), expr.span);
    bind(name.text, {Binding::Kind::Pattern, isOption ? payloadOf(subject, kSome, name.span) : Value{}});
    return absent;
}

} // namespace rondo::drift
