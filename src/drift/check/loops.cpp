#include "check/body_checker.hpp"

#include <utility>

namespace rondo::drift {

using ast::Expr;
using ast::Statement;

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
    end = steady(end, to.span);
    const Value counter = copyOf(first, from.span, statement.name.text);
    const std::uint32_t top = here();
    const std::uint32_t exit = jumpUnless(compute(Op::Less, Type::Bool, {counter, end}, to.span), to.span);
    std::vector<std::uint32_t> exits = checkLoopBody(statement, {Binding::Kind::Loop, counter});
    repeatCounting(counter, top, statement.span);
    exits.push_back(exit);
    landHere(exits);
}

void BodyChecker::checkListLoop(const Statement& statement) {
    const Span span = statement.values[0].span;
    const Value list = steady(checkList(statement.values[0], "DS0247", "'for'"), span);
    const Value counter = copyOf(zero(Type::U32), span);
    const std::uint32_t top = here();
    const Value length = list.valid() ? lengthOf(list, span) : Value{};
    const std::uint32_t exit = jumpUnless(compute(Op::Less, Type::Bool, {counter, length}, span), span);
    const Value element = list.valid() ? loadElement(list, counter, span) : Value{};
    for (std::size_t part = 0; part < element.width(); part++)
        if (element[part].isRegister()) function_.registers[element[part].index].name = statement.name.text;
    const std::size_t firstAwait = program_.tasks.awaits.size();
    std::vector<std::uint32_t> exits = checkLoopBody(statement, {Binding::Kind::Loop, element});
    for (Await& await : std::span(program_.tasks.awaits).subspan(firstAwait)) await.lists.push_back(list);
    repeatCounting(counter, top, statement.span);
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
    std::vector<QueryLoop>& loops = program_.loops;
    const auto index = static_cast<std::uint32_t>(loops.size());
    loops.push_back({resolve(query.with), resolve(query.without), functionIndex_, here(), 0, query.span});

    emit({.op = Op::QueryBegin, .target = index, .span = query.span});
    const Value entity = newValue(Type::Entity, statement.name.text);
    const std::uint32_t next =
        emit({.op = Op::QueryNext, .result = Type::Entity, .out = entity.operand, .span = query.span});
    std::vector<std::uint32_t> exits =
        checkLoopBody(statement, {Binding::Kind::Loop, entity, known ? std::optional(index) : std::nullopt});
    emit({.op = Op::Repeat, .target = next, .span = statement.span});
    exits.push_back(next);
    landHere(exits);
    loops[index].end = emit({.op = Op::QueryEnd, .span = query.span});
}

void BodyChecker::checkJump(const Statement& statement) {
    if (loops_.empty())
        return reporter_.error("DS0238", statement.span,
                               format("{} is not inside a loop", quote(reporter_.text(statement.span))),
                               "to leave a function or a system, write 'return'");
    Exits& exits = loops_.back();
    (statement.kind == Statement::Kind::Break ? exits.breaks : exits.continues).push_back(jump(statement.span));
}

} // namespace rondo::drift
