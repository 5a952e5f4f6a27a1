// List literals, indexing, and the predefined functions on lists.
#include "check/body_checker.hpp"

namespace rondo::drift {

using ast::Expr;

Value BodyChecker::checkListLiteral(const Expr& expr, FullType expected) {
    noteCostly(expr.span, "a list literal");
    const auto count = static_cast<std::uint32_t>(expr.operands.size());
    const bool isTyped = expected.type == Type::List;
    if (count == 0)
        return isTyped ? allocateList(expected, 0, expr.span) : refuseUntyped(expr, expected, "DS0244", "List<f32>");

    const FullType wanted = isTyped                          ? shapes_.elementOf(expected)
                            : expected.type == Type::Invalid ? Type::Invalid
                                                             : Type::Void;
    const Value first = check(expr.operands[0], wanted);
    const FullType element = isTyped ? wanted : checker_.storable(module_, first, expr.operands[0].span);
    const FullType type = shapes_.listOf(element);
    Value list = type.type == Type::List ? allocateList(type, count, expr.span) : Value{};
    for (std::uint32_t index = 0; index < count; index++) {
        const Expr& item = expr.operands[index];
        const Value value =
            coerce(index == 0 ? first : check(item, element), item, element, "DS0245", "every element of this list");
        if (value.valid()) storeElement(list, constant(Type::U32, index), value, item.span);
    }
    return list;
}

Value BodyChecker::checkList(const Expr& expr, const char* code, std::string_view user) {
    Value list = peek(expr);
    if (!list.valid() || list.type == Type::List) return list;
    reporter_.error(code, expr.span, format("{} needs a list, but this is of type {}", user, checker_.spell(list)),
                    list.type == Type::Option   ? "unwrap it with 'if let' first"
                    : list.type == Type::String ? "a String can only be stored and compared"
                    : isNumber(list.type)       ? format("to count, write 'for i in 0..{}'", excerpt(expr))
                                                : "a list is written [a, b, c]");
    return {};
}

std::optional<BodyChecker::Place> BodyChecker::selectElement(const Expr& expr) {
    const Value list = checkList(expr.operands[0], "DS0246", "indexing");
    const Value index = checkAs(expr.operands[1], list.valid() ? Type::U32 : Type::Invalid, "DS0246", "an index");
    if (!index.valid()) return std::nullopt;
    return Place{.type = shapes_.elementOf(list), .owner = list, .index = index};
}

Value BodyChecker::checkListToChange(const Expr& call) {
    Value list = checkList(call.operands[1], "DS0247", quote(call.operands[0].word.text));
    if (list.valid()) requireMutable(call.operands[1], list, call.operands[1].span);
    return list;
}

Value BodyChecker::callLen(const Expr& call, FullType) {
    const Value list = checkList(call.operands[1], "DS0247", "'len'");
    return list.valid() ? lengthOf(list, call.span) : Value{};
}

Value BodyChecker::callPush(const Expr& call, FullType) {
    const Value list = checkListToChange(call);
    const Value value = checkAs(call.operands[2], list.valid() ? shapes_.elementOf(list) : FullType{}, "DS0263",
                                format("an element of a {}", checker_.spell(list)));
    if (value.valid()) append(list, value, call.span);
    return {Type::Void};
}

Value BodyChecker::callPop(const Expr& call, FullType) {
    const Value list = checkListToChange(call);
    if (!list.valid()) return {};
    const Value length = lengthOf(list, call.span);
    return someIf(compute(Op::NotEqual, Type::Bool, {length, zero(Type::U32)}, call.span), call.span, [&] {
        const Value last = compute(Op::SubtractWrapping, Type::U32, {length, constant(Type::U32, 1)}, call.span);
        setLength(list, last, call.span);
        return list.isFrozen ? Value{} : loadElement(list, last, call.span);
    });
}

Value BodyChecker::callRemove(const Expr& call, FullType) {
    const Value list = checkListToChange(call);
    const Value wanted = checkAs(call.operands[2], Type::U32, "DS0263", "an index");
    if (!list.valid()) return {};
    const Value index = checkedIndex(list, wanted, call.span);
    Value element = loadElement(list, index, call.span);
    callInternal("list.remove", Type::Void, {list, index}, call.span);
    return element;
}

Value BodyChecker::callClear(const Expr& call, FullType) {
    if (const Value list = checkListToChange(call); list.valid()) setLength(list, zero(Type::U32), call.span);
    return {Type::Void};
}

} // namespace rondo::drift
