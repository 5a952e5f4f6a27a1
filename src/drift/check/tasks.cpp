// The bodies of tasks, and `spawn`, `await` and `scope`.
#include "check/body_checker.hpp"

#include <limits>
#include <utility>

namespace rondo::drift {
namespace {

/// All three read game time.
constexpr std::string_view kClocks[] = {"fixedTime", "frameTime", "wallTime"};
/// Each await stores every variable in scope, so their product is bounded.
constexpr std::size_t kMostAwaits = 1000, kMostKept = 100'000;

} // namespace

using ast::Statement;

void BodyChecker::beginTask() {
    task_ = addParameter(Type::U32);
    addParameter(Type::U32);
    addParameter(Type::Ref);
}

void BodyChecker::finishTask(const ast::Block& body, Span end) {
    const std::size_t errors = reporter_.errorCount();
    if (!checkBlock(body)) emitReturn({}, end);
    warnOfDoomedSpawn(body);
    if (reporter_.errorCount() == errors) makeResumable(program_, functionIndex_, std::move(pauses_));
}

void BodyChecker::checkTask(const Module::Signature& signature) {
    beginTask();
    beginFunction(signature);
    checker_.effects().noteAnnotations(functionIndex_, signature.syntax->annotations, Severity::Warning);
    finishTask(signature.syntax->body, signature.syntax->name.span);
}

void BodyChecker::checkEnter(const ast::State& syntax) {
    beginTask();
    supplyWorld();
    supplySelf();
    finishTask(syntax.enterBody, syntax.enter.span);
}

void BodyChecker::warnOfDoomedSpawn(const ast::Block& block) {
    if (block.empty() || block.back().kind != Statement::Kind::Spawn) return;
    const std::string_view name = block.back().name.text;
    const auto task = module_.tasks.find(name);
    if (task != module_.tasks.end() &&
        std::ranges::contains(task->second.syntax->body, Statement::Kind::Await, &Statement::kind))
        reporter_.warning("DS0904", block.back().name.span,
                          format("{} is cancelled at its first await, because its owner ends here", name),
                          "to let it finish, write 'await' instead of 'spawn'");
}

Value BodyChecker::startTask(std::uint32_t function, const Owner& owner, std::span<const Value> arguments, Span span) {
    const Value task =
        callInternal("task.start", Type::U32,
                     {owner.task, constant(Type::U32, owner.scope), constant(Type::Bool, owner.awaits)}, span);
    std::vector<Value> all{task, zero(Type::U32), zero(Type::Ref)};
    all.append_range(arguments);
    emitCall(Op::Call, function, Type::Void, all, span);
    return callInternal("task.stopped", Type::Bool, {task}, span);
}

Value BodyChecker::checkStart(const Statement& statement) {
    const ast::Expr& call = statement.values[0];
    const bool awaits = statement.kind == Statement::Kind::Await;
    const auto found = module_.tasks.find(statement.name.text);
    if (found == module_.tasks.end()) {
        reportUnknownTask(statement.name, awaits);
        return abandonCall(call);
    }
    const Module::Signature& task = found->second;
    if (call.operands.size() - 1 != task.parameters.size()) {
        std::string parameters;
        for (const ast::Parameter& parameter : task.syntax->parameters)
            parameters += format("{}{}: {}", parameters.empty() ? "" : ", ", parameter.name.text,
                                 reporter_.text(parameter.type.span));
        return refuseTaskArity(call, task.parameters.size(), parameters);
    }
    const auto arguments = checkArguments(call, task);
    if (!arguments) return {};
    return startTask(task.function, {task_.value_or(zero(Type::U32)), scopes_, awaits}, *arguments, call.span);
}

Value BodyChecker::refuseTaskArity(const ast::Expr& call, std::size_t count, std::string_view parameters) {
    const std::string_view name = call.operands[0].word.text;
    reporter_.error(
        "DS0269", call.span,
        format("{} takes {} argument{}, but is given {}", name, count, count == 1 ? "" : "s", call.operands.size() - 1),
        format("it is {}({})", name, parameters));
    return abandonCall(call);
}

void BodyChecker::reportUnknownTask(ast::Word name, bool awaits) {
    std::vector<std::string_view> names = namesIn(module_.tasks);
    if (awaits) names.append_range(kClocks);
    reporter_.error("DS0268", name.span, format("there is no task {}", quote(name.text)),
                    module_.find(&Module::functions, name.text) ? "it is a function: call it, or declare it with 'task'"
                    : std::ranges::contains(kClocks, name.text) ? "to wait for a time, write 'await'"
                    : names.empty()                             ? "a task is declared with 'task', in this file"
                                                                : suggestWord(name.text, names));
}

void BodyChecker::checkSpawn(const Statement& statement) {
    noteCostly(statement.span, "a spawn");
    checkStart(statement);
}

bool BodyChecker::mayAwait(Span span) {
    // A query loop gets its end once its body has been checked.
    bool inQuery = false;
    for (auto loop = program_.loops.rbegin(); loop != program_.loops.rend() && loop->function == functionIndex_; ++loop)
        inQuery |= loop->end == 0;
    kept_ += bound_.size() + loops_.size();
    if (!task_)
        reporter_.error("DS0266", span, "'await' is not inside a task",
                        machine_ ? "a handler cannot wait: become a state whose 'enter' does, or spawn a task"
                                 : "move what waits into a 'task', and start that with 'spawn'");
    else if (inQuery)
        reporter_.error("DS0289", span, "a query loop cannot contain 'await'",
                        "push the entities to a list and loop over that, or spawn a task for each");
    else if (pauses_.size() < kMostAwaits && kept_ <= kMostKept)
        return true;
    else if (module_.firstMiss(format("room in {}", function_.name)))
        reporter_.error("DS0901", span, format("{} has too many awaits, or too many variables at them", function_.name),
                        "split it into several tasks");
    return false;
}

void BodyChecker::checkAwait(const Statement& statement) {
    const ast::Expr& call = statement.values[0];
    const std::string_view name = statement.name.text;
    const bool allowed = mayAwait(statement.span);
    if (module_.tasks.contains(name) || !std::ranges::contains(kClocks, name)) {
        const Value isWaiting = checkStart(statement);
        if (!allowed) return;
        const std::uint32_t finished = jumpUnless(isWaiting, call.span);
        pause(constant(Type::F32, toSlot(std::numeric_limits<float>::infinity())), call.span);
        landHere(finished);
    } else if (call.operands.size() != 2) {
        refuseTaskArity(call, 1, "seconds: f32");
    } else {
        const Value seconds = checkAs(call.operands[1], Type::F32, "DS0263", format("the time of {}", name));
        if (allowed) pause(seconds, call.span);
    }
}

void BodyChecker::pause(const Value& seconds, Span span) {
    std::vector<Await>& awaits = program_.tasks.awaits;
    Pause& pause = pauses_.emplace_back(here(), static_cast<std::uint32_t>(awaits.size()));
    awaits.push_back({.function = functionIndex_,
                      .point = static_cast<std::uint32_t>(pauses_.size()),
                      .nesting = static_cast<std::uint32_t>(loops_.size()) + scopes_,
                      .span = span});
    callInternal("task.wait", Type::Void, {*task_, constant(Type::U32, pause.await), zero(Type::Ref), seconds}, span);

    std::map<std::string_view, std::size_t> seen;
    for (const std::string_view name : bound_) {
        const std::size_t earlier = seen[name]++;
        const Value& value = bindings_.at(name)[earlier].value;
        if (!value.valid()) continue;
        Pause::Local& local = pause.locals.emplace_back(name, value, std::vector{value.operand});
        if (earlier > 0) local.name = program_.madeNames.emplace_back(format("{}#{}", name, earlier + 1));
        local.parts.append_range(value.rest);
    }
}

bool BodyChecker::checkScope(const Statement& statement) {
    if (!task_) {
        reporter_.error("DS0267", statement.span, "'scope' is not inside a task",
                        "a scope ends the tasks that start in it, so it needs a task that can wait for them");
        return checkBlock(statement.blocks[0]);
    }
    // Jumps out of the scope are caught, to leave it on the way.
    const Exits outer = loops_.empty() ? Exits{} : std::exchange(loops_.back(), {});
    const Value depth = constant(Type::U32, ++scopes_);
    const bool returns = checkBlock(statement.blocks[0]);
    scopes_--;
    warnOfDoomedSpawn(statement.blocks[0]);

    const auto leave = [&] { callInternal("task.leaveScope", Type::Void, {*task_, depth}, statement.span); };
    if (!returns) leave();
    if (loops_.empty()) return returns;
    const Exits inner = std::exchange(loops_.back(), outer);
    for (const auto jumps : {&Exits::breaks, &Exits::continues}) {
        if ((inner.*jumps).empty()) continue;
        const std::uint32_t past = jump(statement.span);
        landHere(inner.*jumps);
        leave();
        (loops_.back().*jumps).push_back(jump(statement.span));
        landHere(past);
    }
    return returns;
}

} // namespace rondo::drift
