#include "check/body_checker.hpp"

namespace rondo::drift {

using ast::Expr;
using ast::Statement;

bool BodyChecker::checkBlock(const ast::Block& block) {
    const std::size_t outer = bound_.size();
    bool returns = false;
    for (const Statement& statement : block) returns = checkStatement(statement) || returns;
    unbindDownTo(outer);
    return returns;
}

bool BodyChecker::checkStatement(const Statement& statement) {
    switch (statement.kind) {
    case Statement::Kind::Let:
    case Statement::Kind::Var: checkDeclaration(statement); break;
    case Statement::Kind::Assign: checkAssignment(statement); break;
    case Statement::Kind::Evaluate: checkUnused(statement.values[0]); break;
    case Statement::Kind::If: return checkIf(statement);
    case Statement::Kind::While: checkWhile(statement); break;
    case Statement::Kind::ForRange: checkRange(statement); break;
    case Statement::Kind::ForList: checkListLoop(statement); break;
    case Statement::Kind::ForQuery: checkQuery(statement); break;
    case Statement::Kind::Break:
    case Statement::Kind::Continue: checkJump(statement); break;
    case Statement::Kind::Return: checkReturn(statement); return true;
    case Statement::Kind::Emit: checkEmit(statement); break;
    case Statement::Kind::Spawn: checkSpawn(statement); break;
    case Statement::Kind::Await: checkAwait(statement); break;
    case Statement::Kind::Scope: return checkScope(statement);
    case Statement::Kind::Become: return checkBecome(statement);
    }
    return false;
}

void BodyChecker::checkUnused(const Expr& expr) {
    const Value value = evaluate(expr, Type::Void);
    if (expr.kind == Expr::Kind::Call || expr.kind == Expr::Kind::Match || expr.kind == Expr::Kind::Try) return;
    if (value.valid())
        reporter_.warning("DS0903", expr.span, "this value is not used",
                          expr.word.text == "==" ? "to assign, write a single =" : "");
}

void BodyChecker::checkDeclaration(const Statement& statement) {
    const Expr& expr = statement.values[0];
    const ast::Word name = statement.name;
    const bool isVar = statement.kind == Statement::Kind::Var;
    const std::size_t older = function_.registers.size();
    const FullType type = statement.type ? checker_.resolveType(module_, statement.type) : Type::Void;
    Value value = isVar ? check(expr, type) : peek(expr, type);
    if (statement.type) {
        value = coerce(value, expr, type, "DS0208", quote(name.text));
        if (!value.valid()) value = zero(type);
    }
    for (std::size_t part = 0; part < value.width(); part++) {
        if (value[part].isRegister() && value[part].index >= older)
            function_.registers[value[part].index].name = name.text;
        else if (isVar || value.mayChange)
            value.at(part) = copyOf(partOf(value, part), name.span, name.text).operand;
    }
    value.mayChange = isVar;
    bind(name.text, {isVar ? Binding::Kind::Var : Binding::Kind::Let, value});
}

Value BodyChecker::checkCondition(const Expr& expr) {
    Value value = peek(expr);
    if (!value.valid() || value.type == Type::Bool) return value;
    reporter_.error("DS0255", expr.span,
                    format("a condition must be a bool, but this is of type {}", checker_.spell(value)),
                    isNumber(value.type)         ? "compare it, as in 'x != 0'"
                    : value.type == Type::Option ? "compare it with none, or unwrap it with 'if let'"
                    : value.type == Type::Entity ? "to ask whether it exists, call ecs.alive(world, entity)"
                                                 : "");
    return {};
}

bool BodyChecker::checkIf(const Statement& statement) {
    bool returns = statement.blocks.size() > statement.values.size();
    std::vector<std::uint32_t> toEnd;
    for (std::size_t i = 0; i < statement.blocks.size(); i++) {
        const std::size_t outer = bound_.size();
        std::optional<std::uint32_t> toNext;
        if (i < statement.values.size()) {
            const Expr& head = statement.values[i];
            toNext = statement.unwrapped[i] ? checkUnwrap(statement.unwrapped[i], head)
                                            : jumpUnless(checkCondition(head), head.span);
        }
        const bool branchReturns = checkBlock(statement.blocks[i]);
        unbindDownTo(outer);
        returns &= branchReturns;
        if (!branchReturns && i + 1 < statement.blocks.size()) toEnd.push_back(jump(statement.span));
        if (toNext) landHere(*toNext);
    }
    landHere(toEnd);
    return returns;
}

void BodyChecker::checkReturn(const Statement& statement) {
    const FullType result = function_.resultType;
    Value value;
    if (statement.values.empty()) {
        if (result.type != Type::Void && result.type != Type::Invalid)
            reporter_.error("DS0254", statement.span,
                            format("{} must return a value of type {}", function_.name, checker_.spell(result)),
                            "the value must start on the same line as 'return'");
    } else if (result.type != Type::Void) {
        value = checkAs(statement.values[0], result, "DS0254", format("the result of {}", function_.name));
    } else if (const Value given = check(statement.values[0]); given.valid()) {
        if (module_.firstMiss(format("result of {}", function_.name)))
            reporter_.error("DS0254", statement.values[0].span, format("{} returns no value", function_.name),
                            function_.isSystem || function_.isTaskOrHandler
                                ? ""
                                : format("add '-> {}' after its parameters", checker_.spell(given)));
    }
    emitReturn(value, statement.span);
}

} // namespace rondo::drift
