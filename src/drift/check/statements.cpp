#include "check/body_checker.hpp"

#include <rondo/world/world.hpp>

#include <utility>

namespace rondo::drift {

using ast::Expr;
using ast::Statement;

BodyChecker::BodyChecker(Checker& checker, Module& module, std::uint32_t function)
    : checker_(checker), module_(module), reporter_(module.reporter), function_(checker.program().functions[function]),
      functionIndex_(function) {}

BodyChecker::BodyChecker(Checker& checker, Module& module)
    : checker_(checker), module_(module), reporter_(module.reporter), function_(scratch_) {}

void BodyChecker::checkFunction(const Module::Signature& signature) {
    const ast::Function& syntax = *signature.syntax;
    result_ = signature.result;
    function_.result = result_.type;
    for (const ast::Parameter& parameter : syntax.parameters) {
        if (bindings_.contains(parameter.name.text))
            reporter_.error("DS0206", parameter.name.span,
                            format("there is already a parameter {}", quote(parameter.name.text)));
        Value value = newRegister(signature.parameters[function_.parameterCount++], parameter.name.text);
        value.mayChange = parameter.isMutable;
        worlds_ += value.type == Type::World;
        reportedNoWorld_ |= !value.valid();
        bind(parameter.name.text,
             {parameter.isMutable ? Binding::Kind::MutableParameter : Binding::Kind::Parameter, value});
    }
    if (checkBlock(syntax.body)) return;
    if (syntax.result)
        reporter_.error("DS0251", syntax.name.span,
                        format("{} can reach its end without returning a value", syntax.name.text),
                        "end it with 'return', or with an 'if' and 'else' that both do");
    emit({.op = Op::Return, .span = syntax.name.span});
}

void BodyChecker::checkSystem(const ast::System& syntax, std::uint64_t period) {
    dt_ = static_cast<double>(period) / checker_.world().ticksPerSecond();
    worlds_ = 1;
    checkBlock(syntax.body);
    emit({.op = Op::Return, .span = syntax.name.span});
}

Value BodyChecker::checkConstant(const Expr& expr, std::optional<FullType> type, const char* mismatchCode) {
    const Value value = type ? checkAs(expr, *type, mismatchCode, "the value") : check(expr);
    if (!value.valid() || !value.operand.isRegister()) return value;
    // Only a trap keeps an operation on constants from being folded.
    const auto failed =
        std::ranges::find_if(scratch_.code, [](const Instruction& at) { return canTrap(at.op, at.type); });
    if (failed == scratch_.code.end()) return {};
    const std::vector<Slot>& constants = checker_.program().constants;
    const Error trap =
        describeTrap(failed->op, failed->type, constants[failed->in[0].index], constants[failed->in[1].index]);
    reporter_.error("DS0222", failed->span, trap.message, trap.hint);
    return {};
}

Value BodyChecker::constant(Type type, Slot bits) {
    std::vector<Slot>& constants = checker_.program().constants;
    constants.push_back(bits);
    return {{type}, {Operand::Kind::Constant, static_cast<std::uint32_t>(constants.size() - 1)}};
}

Value BodyChecker::newRegister(FullType type, std::string_view name) {
    function_.registers.push_back({type.type, name});
    return {type, {Operand::Kind::Register, static_cast<std::uint32_t>(function_.registers.size() - 1)}};
}

std::uint32_t BodyChecker::emit(Instruction instruction) {
    instruction.work = infoOf(instruction.op).work;
    instruction.evaluate = evaluatorOf(instruction.op, instruction.type, instruction.result);
    function_.code.push_back(instruction);
    return here() - 1;
}

Value BodyChecker::compute(Op op, Type result, std::span<const Value> operands, Span span) {
    if (!std::ranges::all_of(operands, &Value::valid)) return {};
    Instruction instruction{.op = op, .type = operands[0].type, .result = result, .span = span};
    std::ranges::transform(operands, instruction.in.begin(), &Value::operand);
    if (std::ranges::none_of(instruction.in, &Operand::isRegister)) {
        const auto input = [&](std::size_t i) { return checker_.program().constants[instruction.in[i].index]; };
        Slot folded = 0;
        if (evaluatorOf(op, instruction.type, result)(input(0), input(1), input(2), folded))
            return constant(result, folded);
    }
    const Value out = newRegister({result});
    instruction.out = out.operand;
    emit(instruction);
    return out;
}

void BodyChecker::move(const Value& to, const Value& from, Span span) {
    emit({.op = Op::Move, .type = to.type, .result = to.type, .out = to.operand, .in = {from.operand}, .span = span});
}

Value BodyChecker::copyOf(const Value& value, Span span, std::string_view name) {
    const Value copy = newRegister(value, name);
    move(copy, value, span);
    return copy;
}

std::uint32_t BodyChecker::jumpUnless(const Value& condition, Span span) {
    return emit({.op = Op::JumpUnless, .type = Type::Bool, .in = {condition.operand}, .span = span});
}

void BodyChecker::landHere(std::span<const std::uint32_t> jumps) {
    for (const std::uint32_t jump : jumps) function_.code[jump].target = here();
}

void BodyChecker::bind(std::string_view name, const Binding& binding) {
    bindings_[name].push_back(binding);
    bound_.push_back(name);
}

void BodyChecker::unbindDownTo(std::size_t count) {
    for (; bound_.size() > count; bound_.pop_back()) {
        const auto entry = bindings_.find(bound_.back());
        entry->second.pop_back();
        if (entry->second.empty()) bindings_.erase(entry);
    }
}

const BodyChecker::Binding* BodyChecker::findBinding(const Expr& expr) const {
    const auto entry = expr.kind == Expr::Kind::Name ? bindings_.find(expr.word.text) : bindings_.end();
    return entry == bindings_.end() ? nullptr : &entry->second.back();
}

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
    case Statement::Kind::If: return checkIf(statement);
    case Statement::Kind::While: checkWhile(statement); break;
    case Statement::Kind::ForRange: checkRange(statement); break;
    case Statement::Kind::ForQuery: checkQuery(statement); break;
    case Statement::Kind::Break:
    case Statement::Kind::Continue: checkJump(statement); break;
    case Statement::Kind::Return: checkReturn(statement); return true;
    default: reporter_.unsupported(statement.span, "such statements"); break;
    case Statement::Kind::Evaluate:
        const Expr& expr = statement.values[0];
        if (expr.kind == Expr::Kind::Call)
            std::ignore = checkCall(expr);
        else if (check(expr).valid())
            reporter_.warning("DS0903", expr.span, "this value is not used",
                              expr.word.text == "==" ? "to assign, write a single =" : "");
    }
    return false;
}

void BodyChecker::checkDeclaration(const Statement& statement) {
    const Expr& expr = statement.values[0];
    const std::size_t older = function_.registers.size();
    Value value;
    if (statement.type) {
        const FullType type = checker_.resolveType(module_, statement.type);
        value = checkAs(expr, type, "DS0208", quote(statement.name.text));
        static_cast<FullType&>(value) = type;
    } else {
        value = check(expr);
    }
    const bool isVar = statement.kind == Statement::Kind::Var;
    if (value.operand.isRegister() && value.operand.index >= older)
        function_.registers[value.operand.index].name = statement.name.text;
    else if (isVar || value.mayChange)
        value = copyOf(value, statement.name.span, statement.name.text);
    value.mayChange = isVar;
    bind(statement.name.text, {isVar ? Binding::Kind::Var : Binding::Kind::Let, value});
}

void BodyChecker::checkAssignment(const Statement& statement) {
    const Expr& target = statement.values[0];
    if (target.kind == Expr::Kind::Name) return assignVariable(statement);
    std::optional<FieldPlace> place;
    if (target.kind != Expr::Kind::Member || findNamespace(target.operands[0]))
        reporter_.error("DS0201", target.span, "only a variable or a field can be assigned to");
    else
        place = selectField(target, checkOwner(target.operands[0]));
    if (!place) {
        std::ignore = check(statement.values[1], Type::Invalid);
        return;
    }
    const Binding* row = findBinding(target.operands[0]);
    if (row && row->kind != Binding::Kind::MutableParameter && row->kind != Binding::Kind::Var) {
        const std::string_view name = target.operands[0].word.text;
        if (module_.firstMiss(format("mut {} in {}", name, function_.name)))
            reporter_.error("DS0201", target.span, format("{} is a row that cannot be changed", quote(name)),
                            row->kind == Binding::Kind::Parameter
                                ? format("declare it as '{}: mut {}'", name, checker_.spell(row->value))
                                : "declare it with 'var'");
    }
    const Value current = statement.name.text == "=" ? Value{{place->type}} : load(*place, target.span);
    const Value value = assignedValue(statement, current);
    emit({.op = Op::Store,
          .type = place->handle.type,
          .result = place->type,
          .in = {place->handle.operand, value.operand},
          .target = place->component,
          .detail = place->field,
          .span = target.span});
}

void BodyChecker::assignVariable(const Statement& statement) {
    const Expr& target = statement.values[0];
    const std::string name = quote(target.word.text);
    const Binding* binding = findBinding(target);
    const Value variable = check(target);
    if (!variable.mayChange) {
        if (!binding && module_.constants.contains(target.word.text))
            reporter_.error("DS0241", target.span, format("{} is a constant, and cannot be changed", name),
                            "keep what changes in a component");
        else if (variable.valid() && module_.firstMiss(format("var {} in {}", name, function_.name)))
            reporter_.error("DS0201", target.span, format("{} cannot be changed", name),
                            binding && binding->kind == Binding::Kind::Let ? "declare it with 'var' instead of 'let'"
                                                                           : "copy it into a 'var' first");
        std::ignore = check(statement.values[1], Type::Invalid);
        return;
    }
    const std::uint32_t start = here();
    const Value value = assignedValue(statement, variable);
    // Where one instruction has just made the value, it can as well make it in the variable.
    if (here() > start && value.operand.isRegister() && !value.mayChange && function_.code.back().out == value.operand)
        function_.code.back().out = variable.operand;
    else
        move(variable, value, target.span);
}

Value BodyChecker::assignedValue(const Statement& statement, const Value& current) {
    const Expr &target = statement.values[0], &source = statement.values[1];
    if (statement.name.text == "=") return checkAs(source, current, "DS0208", quote(reporter_.text(target.span)));
    const Value operand = check(source, current.type);
    return applyOperator(statement.name.text.substr(0, 1), statement.name.span, target, current, source, operand);
}

Value BodyChecker::checkCondition(const Expr& expr) {
    const Value value = check(expr);
    if (!value.valid() || value.type == Type::Bool) return value;
    reporter_.error("DS0255", expr.span,
                    format("a condition must be a bool, but this is of type {}", checker_.spell(value)),
                    isNumber(value.type)         ? "compare it, as in 'x != 0'"
                    : value.type == Type::Entity ? "to ask whether it exists, call ecs.alive(world, entity)"
                                                 : "");
    return {};
}

bool BodyChecker::checkIf(const Statement& statement) {
    bool returns = statement.blocks.size() > statement.values.size();
    std::vector<std::uint32_t> toEnd;
    for (std::size_t i = 0; i < statement.blocks.size(); i++) {
        std::vector<std::uint32_t> toNext;
        if (i < statement.values.size())
            toNext.push_back(jumpUnless(checkCondition(statement.values[i]), statement.values[i].span));
        const bool branchReturns = checkBlock(statement.blocks[i]);
        returns &= branchReturns;
        if (!branchReturns && i + 1 < statement.blocks.size())
            toEnd.push_back(emit({.op = Op::Jump, .span = statement.span}));
        landHere(toNext);
    }
    landHere(toEnd);
    return returns;
}

std::vector<std::uint32_t> BodyChecker::checkLoopBody(const Statement& statement, const Binding& variable) {
    const std::size_t outer = bound_.size();
    if (statement.name) bind(statement.name.text, variable);
    loops_.emplace_back();
    checkBlock(statement.blocks[0]);
    unbindDownTo(outer);
    Exits exits = std::move(loops_.back());
    loops_.pop_back();
    landHere(exits.continues);
    return std::move(exits.breaks);
}

void BodyChecker::checkWhile(const Statement& statement) {
    const std::uint32_t top = here();
    const std::uint32_t exit = jumpUnless(checkCondition(statement.values[0]), statement.values[0].span);
    std::vector<std::uint32_t> exits = checkLoopBody(statement, {});
    emit({.op = Op::Repeat, .target = top, .span = statement.span});
    exits.push_back(exit);
    landHere(exits);
}

void BodyChecker::checkRange(const Statement& statement) {
    const Expr &from = statement.values[0], &to = statement.values[1];
    const bool negative = from.kind == Expr::Kind::Unary || to.kind == Expr::Kind::Unary;
    auto [first, end] = checkPair(from, to, negative ? Type::I32 : Type::U32);
    if (first.valid() && end.valid() && (first.type != end.type || !isInteger(first.type))) {
        const bool blameEnd = isInteger(first.type) || adapts(from);
        const Expr& culprit = blameEnd ? to : from;
        const Type wanted = isInteger(first.type) ? first.type : isInteger(end.type) ? end.type : Type::U32;
        reporter_.error("DS0230", culprit.span, "a range needs two integers of one type",
                        conversionHint(culprit, (blameEnd ? end : first).type, wanted));
        first = {};
    }
    if (!end.valid()) first = {};
    if (end.mayChange) end = copyOf(end, to.span);
    const Value counter = copyOf(first, from.span, statement.name.text);
    const std::uint32_t top = here();
    const std::uint32_t exit = jumpUnless(compute(Op::Less, Type::Bool, {counter, end}, to.span), to.span);
    std::vector<std::uint32_t> exits = checkLoopBody(statement, {Binding::Kind::Loop, counter});
    emit({.op = Op::AddWrapping,
          .type = counter.type,
          .result = counter.type,
          .out = counter.operand,
          .in = {counter.operand, constant(counter.type, 1).operand},
          .span = statement.span});
    emit({.op = Op::Repeat, .target = top, .span = statement.span});
    exits.push_back(exit);
    landHere(exits);
}

void BodyChecker::checkQuery(const Statement& statement) {
    const ast::Query& query = statement.query;
    if (worlds_ > 1 && !std::exchange(reportedNoWorld_, true))
        reporter_.error("DS0295", query.span, "a function with a query must have only one World parameter");
    requireWorld(query.span, "a query");
    bool known = true;
    const auto resolve = [&](const std::vector<ast::Word>& names) {
        std::vector<ComponentIndex> components;
        for (const ast::Word& name : names) {
            const std::vector<ComponentIndex> term = checker_.resolveTerm(module_, name);
            known &= !term.empty();
            for (const ComponentIndex component : term)
                if (!std::ranges::contains(components, component)) components.push_back(component);
        }
        return components;
    };
    std::vector<QueryLoop>& loops = checker_.program().loops;
    const auto index = static_cast<std::uint32_t>(loops.size());
    loops.push_back({resolve(query.with), resolve(query.without), functionIndex_, here(), 0, query.span});

    emit({.op = Op::QueryBegin, .target = index, .span = query.span});
    const Value entity = newRegister({Type::Entity}, statement.name.text);
    const std::uint32_t next =
        emit({.op = Op::QueryNext, .result = Type::Entity, .out = entity.operand, .span = query.span});
    std::vector<std::uint32_t> exits =
        checkLoopBody(statement, {Binding::Kind::Loop, entity, known ? std::optional(index) : std::nullopt});
    emit({.op = Op::Repeat, .target = next, .span = statement.span});
    exits.push_back(next);
    landHere(exits);
    loops[index].end = emit({.op = Op::QueryEnd, .span = query.span});
}

void BodyChecker::requireWorld(Span span, std::string_view what) {
    if (worlds_ > 0 || std::exchange(reportedNoWorld_, true)) return;
    reporter_.error("DS0295", span, format("{} needs a world", what),
                    format("give {} a parameter 'world: World'", function_.name));
}

void BodyChecker::checkJump(const Statement& statement) {
    if (loops_.empty())
        return reporter_.error("DS0238", statement.span,
                               format("{} is not inside a loop", quote(reporter_.text(statement.span))),
                               "to leave a function or a system, write 'return'");
    Exits& exits = loops_.back();
    (statement.kind == Statement::Kind::Break ? exits.breaks : exits.continues)
        .push_back(emit({.op = Op::Jump, .span = statement.span}));
}

void BodyChecker::checkReturn(const Statement& statement) {
    Value value;
    if (statement.values.empty()) {
        if (result_.type != Type::Void && result_.type != Type::Invalid)
            reporter_.error("DS0254", statement.span,
                            format("{} must return a value of type {}", function_.name, checker_.spell(result_)),
                            "the value must start on the same line as 'return'");
    } else if (result_.type != Type::Void) {
        value = checkAs(statement.values[0], result_, "DS0254", format("the result of {}", function_.name));
    } else if (const Value given = check(statement.values[0]); given.valid()) {
        if (module_.firstMiss(format("result of {}", function_.name)))
            reporter_.error("DS0254", statement.values[0].span, format("{} returns no value", function_.name),
                            function_.isSystem ? ""
                                               : format("add '-> {}' after its parameters", checker_.spell(given)));
    }
    emit({.op = Op::Return, .type = result_.type, .in = {value.operand}, .span = statement.span});
}

} // namespace rondo::drift
