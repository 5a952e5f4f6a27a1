// Assigning to variables, fields and elements, and who may.
#include "check/body_checker.hpp"

namespace rondo::drift {

using ast::Expr;
using ast::Statement;

void BodyChecker::checkAssignment(const Statement& statement) {
    const Expr& target = statement.values[0];
    if (target.kind == Expr::Kind::Name) return assignVariable(statement);
    std::optional<Place> place;
    if (target.kind == Expr::Kind::Index)
        place = selectElement(target);
    else if (target.kind == Expr::Kind::Member && !isQualified(target))
        place = selectField(target, checkOwner(target.operands[0]));
    else
        reporter_.error("DS0201", target.span, "only a variable, a field or an element can be assigned to",
                        target.kind == Expr::Kind::OptionalMember ? "unwrap the option with 'if let' first" : "");
    if (!place) {
        std::ignore = peek(statement.values[1], Type::Invalid);
        return;
    }
    if (!place->isThroughEntity) requireMutable(target.operands[0], place->owner, target.span);
    const Value current = statement.name.text == "=" ? zero(place->type) : load(place, target.span);
    store(*place, assignedValue(statement, current), target.span);
}

void BodyChecker::requireMutable(const Expr& path, const Value& owner, Span change) {
    if (hasShape(owner.type)) checker_.noteChanged(owner.index);
    const Expr* root = &path;
    while (root->kind == Expr::Kind::Member || root->kind == Expr::Kind::OptionalMember ||
           root->kind == Expr::Kind::Index || root->kind == Expr::Kind::Try)
        root = &root->operands[0];
    const Binding* binding = findBinding(*root);
    if (binding && binding->isMutable()) return;

    const std::string_view name = root->word.text;
    if (root->kind != Expr::Kind::Name)
        return reporter_.error("DS0201", change, "only what a 'var' or a 'mut' parameter leads to can be changed",
                               format("write 'var x = {}' first", excerpt(*root)));
    if (!binding)
        return reporter_.error("DS0241", change, format("{} is a constant, and cannot be changed", quote(name)),
                               format("'var x = {}' gives a copy that can", name));
    if (!module_.firstMiss(format("mut {} in {}", name, function_.name))) return;
    reporter_.error(
        "DS0201", change,
        format("{} {}", quote(name), owner.type == Type::Row ? "is a row that cannot be changed" : "cannot be changed"),
        binding->kind == Binding::Kind::Parameter
            ? format("declare it as '{}: mut {}'", name, checker_.spell(binding->value))
        : binding->kind == Binding::Kind::Let ? "declare it with 'var' instead of 'let'"
                                              : format("write 'var {0} = {0}' first", name));
}

void BodyChecker::assignVariable(const Statement& statement) {
    const Expr& target = statement.values[0];
    const std::string name = quote(target.word.text);
    const Binding* binding = findBinding(target);
    const Value variable = peek(target);
    if (!binding || !binding->isMutable()) {
        if (!binding && !isFree(target, target.word.text))
            reporter_.error("DS0241", target.span, format("{} is a constant, and cannot be changed", name),
                            "keep what changes in a component");
        else if (variable.valid() && module_.firstMiss(format("var {} in {}", name, function_.name)))
            reporter_.error("DS0201", target.span, format("{} cannot be changed", name),
                            binding && binding->kind == Binding::Kind::Let ? "declare it with 'var' instead of 'let'"
                                                                           : "copy it into a 'var' first");
        std::ignore = peek(statement.values[1], Type::Invalid);
        return;
    }
    const std::uint32_t start = here();
    const Value value = assignedValue(statement, variable);
    // Where one instruction has just made the value, it can as well make it in the variable.
    if (here() > start && value.width() == 1 && value.operand.isRegister() && !value.mayChange &&
        function_.code.back().out == value.operand)
        function_.code.back().out = variable.operand;
    else
        move(variable, value, target.span);
}

Value BodyChecker::assignedValue(const Statement& statement, const Value& current) {
    const Expr &target = statement.values[0], &source = statement.values[1];
    if (statement.name.text == "=") return checkAs(source, current, "DS0208", quote(reporter_.text(target.span)));
    const Value operand = peek(source, current);
    return applyOperator(statement.name.text.substr(0, 1), statement.name.span, target, current, source, operand);
}

} // namespace rondo::drift
