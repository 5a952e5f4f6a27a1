// What follows a dot: components, and the fields of rows and records.
#include "check/body_checker.hpp"

namespace rondo::drift {

using ast::Expr;

bool BodyChecker::isQualified(const Expr& member) const {
    return findNamespace(member.operands[0]) || findEnum(member.operands[0]);
}

Value BodyChecker::checkMember(const Expr& expr, Type expected) {
    const Expr& owner = expr.operands[0];
    if (Module::Namespace* imported = findNamespace(owner)) return checkHostConstant(expr, *imported, expected);
    if (const auto type = findEnum(owner)) return checkVariant(expr, *type, nullptr);
    return load(selectField(expr, checkOwner(owner)), expr.span);
}

Value BodyChecker::checkOwner(const Expr& expr) {
    if (expr.kind != Expr::Kind::Member || isQualified(expr)) return peek(expr);
    const Value owner = checkOwner(expr.operands[0]);
    return owner.type == Type::Entity ? selectComponent(expr, owner) : load(selectField(expr, owner), expr.span);
}

Value BodyChecker::selectComponent(const Expr& member, const Value& entity) {
    const Binding* binding = findBinding(member.operands[0]);
    const QueryLoop* loop = binding && binding->loop ? &program_.loops[*binding->loop] : nullptr;
    if (loop && !checker_.findComponent(member.word.text)) {
        for (const ComponentIndex with : loop->with) {
            const ComponentDef& definition = program_.components[with].definition;
            if (!definition.findField(member.word.text)) continue;
            if (module_.firstMiss(format("entity.{}", member.word.text)))
                reporter_.error(
                    "DS0286", member.word.span, format("{} is a field, not a component", quote(member.word.text)),
                    format("write {}.{}.{}", member.operands[0].word.text, definition.name, member.word.text));
            return {};
        }
    }
    const auto component = checker_.resolveComponent(module_, member.word);
    if (!component) return {};
    requireWorld(member.span, "reaching a component through an entity");
    if (loop && !std::ranges::contains(loop->with, *component) &&
        module_.firstMiss(format("{} in query {}", member.word.text, *binding->loop)))
        reporter_.error("DS0285", member.word.span, format("this loop's query does not require {}", member.word.text),
                        format("add {} to the query on line {}", member.word.text, reporter_.locate(loop->span).line));
    return {{Type::Row, *component}, entity.operand, entity.mayChange};
}

std::optional<BodyChecker::Place> BodyChecker::selectField(const Expr& member, const Value& owner) {
    if (owner.type == Type::Record) {
        if (const auto field = resolveMember(owner, member.word))
            return Place{shapes_[owner.index].members[*field].type, owner, *field};
    } else if (owner.type == Type::Row) {
        if (const auto field = checker_.resolveField(module_, owner.index, member.word))
            return Place{.type = checker_.fieldType(module_, owner.index, *field),
                         .owner = owner,
                         .field = *field,
                         .isThroughEntity = member.operands[0].kind == Expr::Kind::Member};
    } else if (owner.type == Type::Entity) {
        if (selectComponent(member, owner).valid())
            reporter_.error("DS0248", member.span, format("{} is not a value", quote(reporter_.text(member.span))),
                            format("name one of its fields, or pass it to a parameter of type {}", member.word.text));
    } else if (owner.valid()) {
        reportNoFields(member, owner);
    }
    return std::nullopt;
}

void BodyChecker::reportNoFields(const Expr& member, const Value& owner) {
    const std::string_view text = excerpt(member.operands[0]), name = member.word.text;
    std::string hint;
    if (owner.type == Type::World || owner.type == Type::Opaque)
        hint = "the functions of its module take it as their first argument";
    else if (owner.type == Type::List)
        hint = format("write len({0}), push({0}, value), pop({0}), remove({0}, index) or clear({0})", text);
    else if (owner.type == Type::Option)
        hint = shapes_.elementOf(owner).type == Type::Record
                   ? format("write {}?.{}, or unwrap it with 'if let'", text, name)
                   : "unwrap it with 'if let' first";
    else if (isSum(owner.type))
        hint = "take it apart with 'match'";
    reporter_.error("DS0203", member.word.span,
                    format("a value of type {} has no fields or methods", checker_.spell(owner)), hint);
}

Instruction BodyChecker::columnAccess(Op op, const Place& place, std::size_t part, Span span) const {
    // An option's tag is its first part, and the column after its value.
    const bool isFlag = place.type.type == Type::Option && part == 0;
    return {.op = op,
            .type = place.isThroughEntity ? Type::Entity : Type::Row,
            .result = shapes_.partsOf(place.type)[part],
            .in = {place.owner.operand},
            .target = place.owner.index,
            .detail = place.field + isFlag,
            .span = span};
}

Value BodyChecker::load(const std::optional<Place>& place, Span span) {
    if (!place) return {};
    const Value& owner = place->owner;
    if (owner.type == Type::List) return loadElement(owner, checkedIndex(owner, place->index, span), span);
    if (owner.type == Type::Record) return loadField(owner, shapes_[owner.index].members[place->field], span);
    Value value = newValue(place->type);
    for (std::size_t part = 0; part < value.width(); part++) {
        Instruction access = columnAccess(Op::Load, *place, part, span);
        access.out = value[part];
        emit(access);
    }
    return value;
}

void BodyChecker::store(const Place& place, const Value& value, Span span) {
    if (!value.valid()) return;
    const Value& owner = place.owner;
    if (owner.type == Type::List) return storeElement(owner, checkedIndex(owner, place.index, span), value, span);
    if (owner.type == Type::Record) return storeField(owner, shapes_[owner.index].members[place.field], value, span);
    for (std::size_t part = 0; part < value.width(); part++) {
        Instruction access = columnAccess(Op::Store, place, part, span);
        access.in[1] = value[part];
        emit(access);
    }
}

} // namespace rondo::drift
