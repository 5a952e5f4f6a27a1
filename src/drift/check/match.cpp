// `match`: a chain of tests on a tag, with every arm's value moved to the same registers.
#include "check/body_checker.hpp"

namespace rondo::drift {

using ast::Expr;

struct BodyChecker::Arm {
    const Expr* syntax = nullptr;
    std::optional<std::uint32_t> variant; ///< Nothing for `_`, and for a name that is no variant.
    bool isReached = true;
};

std::vector<BodyChecker::Arm> BodyChecker::checkPatterns(const Expr& expr, const Value& subject) {
    std::vector<Arm> arms;
    for (const Expr& syntax : std::span(expr.operands).subspan(1)) arms.push_back({&syntax});
    if (!subject.valid()) return arms;

    const Shape& shape = shapes_[subject.index];
    std::vector<bool> covered(shape.members.size());
    bool hasWildcard = false, understood = true;
    for (Arm& arm : arms) {
        const ast::Word pattern = arm.syntax->word, binding = arm.syntax->binding();
        if (pattern.text != "_") {
            arm.variant = resolveMember(subject, pattern);
            understood &= arm.variant.has_value();
            if (!arm.variant) continue;
        }
        if (binding && (!arm.variant || shape.members[*arm.variant].type.type == Type::Void))
            reporter_.error("DS0216", binding.span, format("{} has no payload to name", pattern.text),
                            format("write '{} =>'", pattern.text));
        arm.isReached = !hasWildcard && !(arm.variant && covered[*arm.variant]);
        if (!arm.isReached)
            reporter_.warning("DS0910", pattern.span, "this arm is never reached",
                              hasWildcard ? "move it before the '_'" : "an earlier arm has the same variant");
        if (arm.variant) covered[*arm.variant] = true;
        hasWildcard |= !arm.variant;
    }

    std::string missing;
    for (std::size_t variant = 0; variant < covered.size(); variant++)
        if (!covered[variant]) missing += format("{}{}", missing.empty() ? "" : ", ", shape.members[variant].name);
    if (understood && !hasWildcard && (!missing.empty() || arms.empty()))
        reporter_.error("DS0210", expr.word.span.through(expr.operands[0].span),
                        missing.empty() ? "this match has no arms" : "this match leaves out " + missing,
                        "give each variant an arm, or end with '_ => ...'");
    return arms;
}

Value BodyChecker::checkArm(const Arm& arm, const Value& subject, FullType expected) {
    const std::size_t outer = bound_.size();
    if (const ast::Word name = arm.syntax->binding()) {
        const Value payload = arm.variant ? payloadOf(subject, *arm.variant, name.span) : Value{};
        bind(name.text, {Binding::Kind::Pattern, payload.type == Type::Void ? Value{} : payload});
    }
    const Expr& expr = arm.syntax->operands[0];
    Value value = thaw(evaluate(expr, expected), expr.span);
    unbindDownTo(outer);
    return value;
}

Value BodyChecker::checkMatch(const Expr& expr, FullType expected) {
    if (refuseInConstant(expr.word.span, "use 'match'")) return {};
    noteCostly(expr.word.span, "'match'");
    Value subject = peek(expr.operands[0]);
    if (subject.valid() && !isSum(subject.type)) {
        reporter_.error(
            "DS0214", expr.operands[0].span,
            format("'match' needs an enum, an option or a result, but this is of type {}", checker_.spell(subject)),
            "compare it with 'if' and '=='");
        subject = {};
    }
    // Arms that adapt go last, to take the type of the others. No value matches two, so the order is free.
    std::vector<Arm> arms = checkPatterns(expr, subject);
    std::ranges::stable_sort(
        arms, {}, [this](const Arm& arm) { return std::pair(arm.isReached, adapts(arm.syntax->operands[0])); });

    std::optional<Value> result;
    std::vector<std::uint32_t> toEnd;
    for (std::span<const Arm> left = arms; !left.empty();) {
        const Arm& arm = left.front();
        left = left.subspan(1);
        const Span span = arm.syntax->word.span;
        std::vector<std::uint32_t> toNext;
        if (!arm.isReached) {
            toNext.push_back(jump(span));
        } else if (arm.variant) {
            if (!left.empty()) toNext.push_back(jumpUnless(isVariant(subject, *arm.variant, span), span));
        } else if (arm.syntax->word.text == "_" && subject.valid()) {
            for (const Arm& later : left)
                if (later.variant)
                    toNext.push_back(jumpUnless(
                        compute(Op::Not, Type::Bool, {isVariant(subject, *later.variant, span)}, span), span));
        }

        const Value value = checkArm(arm, subject, result ? *result : expected);
        if (!result) {
            const FullType type = converts(value, expected) ? expected : FullType(value);
            result = type.type == Type::Void ? Value{type} : newValue(type);
        }
        const Value given = coerce(value, arm.syntax->operands[0], *result, "DS0215", "every arm of this match");
        if (result->type != Type::Void) move(*result, given, span);
        if (!left.empty()) toEnd.push_back(jump(span));
        landHere(toNext);
    }
    landHere(toEnd);
    if (!result) return {};
    result->mayChange = true;
    return *result;
}

} // namespace rondo::drift
