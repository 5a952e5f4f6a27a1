// Record literals, and the functions that make a record from its defaults.
#include "check/body_checker.hpp"

namespace rondo::drift {
namespace {

/// Payloads inside payloads. Past this the type holds itself, and has no value at all.
constexpr int kDeepestBlank = 100;

} // namespace

using ast::Expr;

std::optional<std::uint32_t> BodyChecker::resolveMember(FullType type, ast::Word name) {
    const Shape& shape = shapes_[type.index];
    const auto member = shape.find(name.text);
    if (member || !module_.firstMiss(format("{}.{}", shape.name, name.text))) return member;
    const bool isRecord = type.type == Type::Record;
    reporter_.error(isRecord ? "DS0203" : "DS0216", name.span,
                    format("{} has no {} {}", shape.name, isRecord ? "field" : "variant", quote(name.text)),
                    suggestWord(name.text, shape.memberNames()));
    return std::nullopt;
}

Value BodyChecker::checkRecordLiteral(const Expr& expr) {
    noteCostly(expr.word.span, "a record literal");
    FullType type = checker_.resolveType(module_, {expr.word});
    if (type.type != Type::Record && type.type != Type::Invalid) {
        reporter_.error("DS0204", expr.word.span, format("{} is not a record", expr.word.text),
                        type.type == Type::Row ? "a component's values go in a prefab; a record is declared with 'data'"
                        : type.type == Type::Enum ? format("name a variant, as in {}.Variant", expr.word.text)
                                                  : "a record is declared with 'data'");
        type = {};
    }
    return checkRecord(expr, type, module_.retirement > 0);
}

Value BodyChecker::checkRecord(const Expr& expr, FullType type, bool useDefaults) {
    if (type.type == Type::Invalid) {
        for (const Expr& init : expr.operands) std::ignore = peek(init.operands[0], Type::Invalid);
        return {};
    }
    const Shape& shape = shapes_[type.index];
    Value record = allocate(type, expr.span);
    std::vector<bool> given(shape.members.size());
    bool understood = true;
    for (const Expr& init : expr.operands) {
        const auto field = resolveMember(type, init.word);
        const Value value = checkAs(init.operands[0], field ? shape.members[*field].type : FullType{}, "DS0208",
                                    format("{}.{}", shape.name, init.word.text));
        understood &= field.has_value();
        if (!field) continue;
        if (given[*field])
            reporter_.error("DS0206", init.word.span, format("{} already has a value", quote(init.word.text)),
                            "remove one of them");
        given[*field] = true;
        storeField(record, shape.members[*field], value, init.span);
    }

    std::string missing;
    bool hasDefault = false;
    for (std::size_t index = 0; index < given.size(); index++) {
        const Shape::Member& field = shape.members[index];
        if (given[index]) continue;
        if (useDefaults && field.initial) {
            storeField(record, field, emitCall(Op::Call, *field.initial, field.type, {}, expr.span), expr.span);
        } else {
            missing += (missing.empty() ? "" : ", ") + quote(field.name);
            hasDefault |= field.initial.has_value();
        }
    }
    if (understood && !missing.empty())
        reporter_.error("DS0228", expr.word.span, format("this {} leaves out {}", shape.name, missing),
                        hasDefault    ? "a record literal gives every field, even one that has a default"
                        : useDefaults ? "give a value to each field that has no default"
                                      : "give each field a value");
    return record;
}

void BodyChecker::checkDefault(const ast::Field& syntax, FullType type) {
    setResult(type);
    const Expr& expr = *syntax.initial;
    emitReturn(checkAs(expr, type, "DS0202", format("the default of {}", quote(syntax.name.text))), expr.span);
}

void BodyChecker::emitCreator(FullType record, Span span) {
    setResult(record);
    const Value made = allocate(record, span);
    for (const Shape::Member& field : shapes_[record.index].members) {
        if (field.initial)
            storeField(made, field, emitCall(Op::Call, *field.initial, field.type, {}, span), span);
        else if (hasShape(field.type.type))
            storeField(made, field, blank(field.type, span), span);
    }
    emitReturn(made, span);
}

Value BodyChecker::blank(FullType type, Span span, int depth) {
    if (!hasShape(type.type)) return zero(type);
    const Shape& shape = shapes_[type.index];
    if (type.type == Type::List) return allocate(type, span);
    if (shape.creator) return emitCall(Op::Call, *shape.creator, type, {}, span);
    if (shape.members.empty()) return zero(type);
    const auto plain = std::ranges::find(shape.members, FullType{Type::Void}, &Shape::Member::type);
    if (plain != shape.members.end())
        return makeVariant(type, static_cast<std::uint32_t>(plain - shape.members.begin()), {}, span);
    if (depth < kDeepestBlank) return makeVariant(type, 0, blank(shape.members[0].type, span, depth + 1), span);
    // As with a record that holds itself, asking for one meets the limit on calls.
    emitCall(Op::Call, functionIndex_, function_.resultType, {}, span);
    return zero(type);
}

} // namespace rondo::drift
