// Constants. Their records and lists never change, so a use that lets one loose takes a copy; but where the whole
// program shows that nothing could change that copy, it is not made.
#include "check/body_checker.hpp"

#include <utility>

namespace rondo::drift {
namespace {

/// Adds to `marked` whatever `edges` lead to from what is already in it.
void spread(std::vector<bool>& marked, const std::vector<std::vector<std::uint32_t>>& edges) {
    std::vector<std::uint32_t> pending;
    for (std::uint32_t node = 0; node < marked.size(); node++)
        if (marked[node]) pending.push_back(node);
    while (!pending.empty()) {
        const std::uint32_t node = pending.back();
        pending.pop_back();
        for (const std::uint32_t next : edges[node]) {
            if (!marked[next]) pending.push_back(next);
            marked[next] = true;
        }
    }
}

/// By shape: whether a value of it can lead to one of the `changed` shapes.
std::vector<bool> findChangeable(const Shapes& shapes, const std::set<std::uint32_t>& changed) {
    std::vector<bool> changeable(shapes.size());
    std::vector<std::vector<std::uint32_t>> holders(shapes.size());
    for (std::uint32_t index = 0; index < shapes.size(); index++) {
        changeable[index] = changed.contains(index);
        for (const Shape::Member& member : shapes[index].members)
            if (hasShape(member.type.type)) holders[member.type.index].push_back(index);
        if (const auto base = shapes[index].base) { // One record can be known by either type.
            holders[*base].push_back(index);
            holders[index].push_back(*base);
        }
    }
    spread(changeable, holders);
    return changeable;
}

std::span<const Operand> argumentsOf(const Program& program, const Function& function, const Instruction& call) {
    const std::size_t count = call.op == Op::Call       ? program.functions[call.target].parameterCount
                              : call.op == Op::CallHost ? hostFunctions()[call.target].parameters.size()
                                                        : 0;
    return count == 0 ? std::span<const Operand>() : std::span(function.arguments).subspan(call.detail, count);
}

/// By function: whether it could change or keep a record or list that it is given.
std::vector<bool> findMeddlers(const Program& program) {
    const std::uint32_t equal = internalFunction("heap.equal"), copy = internalFunction("heap.copy");
    std::vector<bool> meddles(program.functions.size());
    std::vector<std::vector<std::uint32_t>> callers(meddles.size());
    for (std::uint32_t index = 0; index < meddles.size(); index++) {
        const Function& function = program.functions[index];
        const auto isRef = [&](Operand at) {
            return at.isRegister() && function.registers[at.index].type == Type::Ref;
        };
        for (const Instruction& at : function.code) {
            if (at.op == Op::Call) callers[at.target].push_back(index);
            const bool handsOver = at.op == Op::CallHost && at.target != equal && at.target != copy &&
                                   std::ranges::any_of(argumentsOf(program, function, at), isRef);
            if (handsOver || at.op == Op::HeapStore) meddles[index] = true;
        }
    }
    spread(meddles, callers);
    return meddles;
}

/// By register: whether its value goes anywhere but to functions that only read it.
std::vector<bool> findLoose(const Program& program, const Function& function, const std::vector<bool>& meddles) {
    std::vector<bool> loose(function.registers.size());
    for (const Instruction& at : function.code) {
        if (at.op == Op::Call && !meddles[at.target] &&
            !std::ranges::contains(program.shapes.partsOf(program.functions[at.target].resultType), Type::Ref))
            continue;
        for (const std::span<const Operand> operands :
             {std::span<const Operand>(at.in), argumentsOf(program, function, at)})
            for (const Operand operand : operands)
                if (operand.isRegister()) loose[operand.index] = true;
    }
    return loose;
}

} // namespace

Value BodyChecker::checkConstant(const ast::Expr& expr, std::optional<FullType> type, const char* mismatchCode) {
    const std::size_t errors = reporter_.errorCount();
    Value value = type ? checkAs(expr, *type, mismatchCode, "the value") : check(expr);
    if (reporter_.errorCount() > errors) return {};
    value.isFrozen = true;
    if (scratch_.code.empty()) return value;
    // Only a trap keeps an operation on constants from being folded.
    const auto failed =
        std::ranges::find_if(scratch_.code, [](const Instruction& at) { return canTrap(at.op, at.type); });
    if (failed == scratch_.code.end()) return {};
    const Error trap =
        describeTrap(failed->op, failed->type, known(failed->in[0]).value_or(0), known(failed->in[1]).value_or(0));
    reporter_.error("DS0222", failed->span, trap.message, trap.hint);
    return {};
}

Value Checker::resolveConstant(Module& user, Module::Found<Module::Constant> found, Span use) {
    Module::Constant& constant = *found.entry;
    if (constant.value) return *constant.value;
    const ast::Constant& syntax = *constant.syntax;
    if (std::exchange(constant.underway, true)) {
        user.reporter.error("DS0240", use, format("the constant {} is defined in terms of itself", syntax.name.text),
                            "give one of the constants in the circle a value of its own");
        return constant.value.emplace();
    }
    Module& module = *found.home;
    const auto type = syntax.type ? std::optional(resolveType(module, syntax.type)) : std::nullopt;
    return constant.value.emplace(BodyChecker(*this, module).checkConstant(syntax.value, type, "DS0208"));
}

void Checker::shareConstants() {
    const std::vector<bool> changeable = findChangeable(program_.shapes, changedShapes_);
    for (std::uint32_t shape = 0; shape < changeable.size(); shape++)
        program_.shapes[shape].isChangeable = changeable[shape];
    if (program_.constantObjects.size() == 1) return;
    const std::uint32_t copy = internalFunction("heap.copy");
    const std::vector<bool> meddles = findMeddlers(program_);
    for (Function& function : program_.functions) {
        const std::vector<bool> loose = findLoose(program_, function, meddles);
        for (Instruction& at : function.code) {
            if (at.op != Op::CallHost || at.target != copy) continue;
            const std::span<const Operand> arguments = argumentsOf(program_, function, at);
            if (changeable[program_.constants[arguments[1].index]] && loose[at.out.index]) continue;
            at = {.type = Type::Ref,
                  .result = Type::Ref,
                  .out = at.out,
                  .in = {arguments[0]},
                  .evaluate = evaluatorOf(Op::Move, Type::Ref, Type::Ref),
                  .span = at.span};
        }
    }
}

} // namespace rondo::drift
