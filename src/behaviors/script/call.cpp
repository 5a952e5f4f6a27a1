#include "call.hpp"

#include "bindings.hpp"

#include <rondo/core/text.hpp>
#include <rondo/world/input.hpp>

#include <algorithm>

namespace rondo::behaviors::script {

void Stage::beginTick(const ScriptTick& next) {
    tick = next;
    work = inputBytes = outputBytes = commandCount = 0;
    worldList.clear();
    eventList.clear();
    eventsSincePause.clear();
    causes.clear();
    records.beginTick();
    index.beginTick();
}

Call::Call(Stage& stage, Realm& realm, const Program& program, Instance& instance, Entity entity)
    : stage_(stage), game_(stage.game), realm_(realm), runtime_(realm.runtime()), context_(runtime_.context()),
      program_(program), instance_(instance), entity_(entity), script_{.shape = program.code->shape} {
    const std::uint64_t allowed = game_.limits.js.work;
    budget_ = std::min(program.budget(), allowed - std::min(allowed, stage.work));
}

Result<CommandRange> Call::run() {
    if (Tracer::active()) trace_ = std::make_unique<CallTrace>(runtime_, std::exchange(stage_.watchedPath, {}));
    Status status = runScript();
    countWork();
    if (!status) return std::unexpected(explain(std::move(status.error())));
    commit();
    const CommandRange made{firstCommand_, stage_.commandCount - firstCommand_};
    if (trace_) {
        const Cause script{program_.ruleName(), program_.origin.file, program_.place, entityId()};
        stage_.causes = trace_->finish(script, made.count);
        traceChange([&] { return Cause(script); });
    }
    return made;
}

Status Call::runScript() {
    stage_.nextTimers = instance_.timers;
    if (standsStill()) {
        planSteps();
        if (stage_.steps.empty()) return {};
    }
    if (program_.code->redraws || !script_.shape.isLifecycle()) RONDO_TRY(enter());
    if (!script_.shape.isLifecycle()) return entity_ ? runFunction() : Status();

    planSteps();
    if (stage_.steps.empty()) return {}; // then the call costs next to nothing
    if (!entered_) RONDO_TRY(enter());
    return runSteps();
}

Status Call::enter() {
    entered_ = true;
    Result<Script> script = realm_.enter(program_, *this, game_.world.random(), budget_);
    RONDO_TRY(script);
    script_ = *script;
    extendInput(context_, realm_.input(), !program_.params.empty(), !stage_.tick.input->loaded.empty());
    return {};
}

Status Call::runFunction() {
    const js::Runtime::Scope scope(runtime_);
    const JSValue input = realm_.input();
    js::Value result;
    if (runtime_.call(script_.value, JS_UNDEFINED, {&input, 1}, &result) != js::Outcome::Ok) return thrown();
    return takeResult(result.release(), {}); // it goes with the heap
}

void Call::commit() {
    instance_.marks.called = true;
    instance_.marks.lifecycle = script_.shape.isLifecycle();
    instance_.marks.destroyed = !entity_;
    instance_.finalRecord.clear();
    if (stateChanged_) instance_.state = stage_.nextState;
    if (!entity_) stage_.nextTimers.clear();
    instance_.timers = stage_.nextTimers;
}

void Call::countWork() {
    ScriptCost& cost = program_.code->cost;
    cost.calls++;
    if (!entered_) return;
    const std::uint64_t work = runtime_.stopped() ? std::min(runtime_.workDone(), budget_) : runtime_.workDone();
    stage_.work += work;
    cost.work += work;
    if (work <= cost.mostWork) return;
    cost.mostWork = work;
    cost.budget = program_.budget();
    cost.entity = entityId();
}

std::string Call::entityId() const {
    if (entity_) return game_.world.label(entity_);
    PackedReader record(instance_.finalRecord); // whose first member is the id
    record.tag();
    record.name();
    record.tag();
    return std::string(record.text());
}

Error Call::explain(Error error) const {
    if (error.code == "js.work-limit" && budget_ < program_.budget()) {
        error.message = format("behavior scripts passed the work limit of {} steps in one tick (limits.scriptWork)",
                               game_.limits.js.work);
    } else if (error.code == "js.work-limit") {
        error.message = format("this script passed its work limit of {} steps in one call (maxTickMs is {})", budget_,
                               program_.maxTickMs);
        error.hint =
            "look for a loop that never ends, spread the work over several ticks, or raise maxTickMs, up to 20";
    }
    realm_.explainHeapLimit(error);
    if (error.where.file.empty()) error.where = program_.place;
    error.rule = program_.ruleName();
    error.entity = entityId();
    error.tick = game_.world.tick();
    return error;
}

} // namespace rondo::behaviors::script
