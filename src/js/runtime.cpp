#include "parts.hpp"

#include <rondo/core/assert.hpp>

namespace rondo::js {
namespace {

Result<Value> finish(Runtime& runtime, JSValue returned) {
    Value result;
    if (runtime.settle(returned, &result) != Outcome::Ok) return std::unexpected(runtime.takeError());
    return result;
}

/// Leaves rejections for later.
Outcome drainJobs(Runtime& runtime) {
    JSContext* jobContext = nullptr;
    while (!runtime.stopped()) {
        const int status = JS_ExecutePendingJob(JS_GetRuntime(runtime.context()), &jobContext);
        if (status <= 0) return runtime.settle(status < 0 ? JS_EXCEPTION : JS_UNDEFINED);
    }
    return Outcome::Limit;
}

} // namespace

Runtime::Runtime(Host& host, SourceFiles& files, RuntimeOptions options)
    : host_(host), parts_(std::make_unique<Parts>(*this, files, std::move(options))) {
    context_ = parts_->meter.context();
    installGlobals(context_);
    chargeBuiltins(context_);
    if (Tracer::marksScripts()) installWriteMarker(context_);
    parts_->meter.start();
}

// QuickJS is not shut down: all that it owns goes with the arena.
Runtime::~Runtime() = default;

JSValueConst Runtime::natives() const {
    return parts_->loader.natives();
}

void Runtime::enter() {
    parts_->meter.enter();
}

void Runtime::leave() {
    parts_->meter.leave();
}

Outcome Runtime::construct(JSValueConst constructor, std::span<const JSValue> arguments, Value* result) {
    if (stopped_) return Outcome::Limit;
    const Scope scope(*this);
    auto* values = const_cast<JSValue*>(arguments.data());
    return settle(JS_CallConstructor(context_, constructor, static_cast<int>(arguments.size()), values), result);
}

Outcome Runtime::runJobs() {
    const Scope scope(*this);
    const Outcome outcome = drainJobs(*this);
    return outcome == Outcome::Ok && parts_->failures.throwUnhandledRejection() ? settle(JS_EXCEPTION) : outcome;
}

Error Runtime::takeError() {
    return parts_->failures.takeError();
}

SourceLocation Runtime::currentLocation() {
    const Meter::Pause pause(parts_->meter);
    Error error;
    parts_->loader.place(error, stringOf(context_, parts_->meter.captureStack().get()));
    return error.where;
}

Result<Value> Runtime::importModule(std::string_view specifier) {
    if (stopped_) return std::unexpected(takeError());
    const Scope scope(*this);
    Result<Value> started = finish(*this, parts_->loader.import(specifier));
    RONDO_TRY(started);
    if (drainJobs(*this) != Outcome::Ok) return std::unexpected(takeError());

    JSPromiseStateEnum state = JS_PromiseState(context_, started->get());
    // The host may be able to do at once what the module is waiting for.
    for (const Value unblock(context_, JS_GetPropertyStr(context_, natives(), "unblockModule"));
         state == JS_PROMISE_PENDING && JS_IsFunction(context_, unblock.get());
         state = JS_PromiseState(context_, started->get())) {
        const Result<Value> progressed = finish(*this, JS_Call(context_, unblock.get(), JS_UNDEFINED, 0, nullptr));
        RONDO_TRY(progressed);
        if (JS_ToBool(context_, progressed->get()) <= 0) break;
        if (drainJobs(*this) != Outcome::Ok) return std::unexpected(takeError());
    }
    if (state == JS_PROMISE_PENDING) {
        return fail("js.top-level-await",
                    "this module, or one that it imports, awaits something that does not happen while it loads",
                    parts_->loader.findTopLevelAwait(specifier), "wait inside an async function instead");
    }
    Value result(context_, JS_PromiseResult(context_, started->get()));
    if (state == JS_PROMISE_FULFILLED) return result;
    parts_->failures.forgetRejections(result.get());
    return finish(*this, JS_Throw(context_, result.release()));
}

bool Runtime::runBuiltin(std::string_view path) {
    const Meter::Pause pause(parts_->meter);
    const Value promise(context_, JS_LoadModule(context_, "/builtin", std::string(path).c_str()));
    return !promise.isException() && !stopped_;
}

Result<Value> Runtime::runScript(std::string_view path) {
    if (stopped_) return std::unexpected(takeError());
    const Scope scope(*this);
    return finish(*this, parts_->loader.runScript(path));
}

Result<Value> Runtime::evaluate(std::string_view code) {
    if (stopped_) return std::unexpected(takeError());
    const Scope scope(*this);
    const std::string text(code);
    return finish(*this, JS_Eval(context_, text.c_str(), text.size(), Loader::kEngineName, JS_EVAL_FLAG_STRICT));
}

Result<Expression> Runtime::compileExpression(std::string_view text, Locator locate) {
    if (stopped_) return std::unexpected(takeError());
    const Scope scope(*this);
    Result<std::string> name = parts_->loader.addExpression(text, std::move(locate));
    RONDO_TRY(name);
    Result<Value> compiled = finish(*this, parts_->loader.compileScript(*name));
    RONDO_TRY(compiled);
    std::size_t size = 0;
    std::uint8_t* bytes = JS_WriteObject(context_, &size, compiled->get(), JS_WRITE_OBJ_BYTECODE);
    if (!bytes) return std::unexpected(takeError());
    Expression expression{std::move(*name), {bytes, bytes + size}};
    js_free(context_, bytes);
    return expression;
}

Result<Value> Runtime::instantiate(const Expression& expression) {
    if (stopped_) return std::unexpected(takeError());
    const Scope scope(*this);
    return finish(*this, parts_->loader.instantiate(expression));
}

void Runtime::useSources(SourceFiles& files) {
    parts_->loader.useSources(files);
}

std::vector<std::string> Runtime::dropChangedModules() {
    return parts_->loader.dropChangedModules();
}

void Runtime::beginTick() {
    parts_->meter.beginTick();
}

void Runtime::beginTick(std::uint64_t work) {
    parts_->meter.setWorkLimit(work);
    beginTick();
}

std::uint64_t Runtime::workDone() const {
    return parts_->meter.workDone();
}

bool Runtime::charge(std::uint64_t work) {
    return parts_->meter.charge(work);
}

JSValue Runtime::stop(Error limit) {
    parts_->meter.stop(std::move(limit));
    return parts_->meter.raise();
}

std::size_t Runtime::heapBytes() const {
    return parts_->meter.arena().liveBytes();
}

void Runtime::collectGarbage() {
    JS_RunGC(JS_GetRuntime(context_));
}

void Runtime::save(SnapshotWriter& out) const {
    RONDO_CHECK(depth_ == 0 && !stopped_);
    parts_->meter.save(out);
    parts_->loader.save(out);
    parts_->failures.save(out);
}

void Runtime::restore(SnapshotReader& in) {
    RONDO_CHECK(depth_ == 0);
    stopped_ = false;
    parts_->meter.restore(in);
    parts_->loader.restore(in);
    parts_->failures.restore(in);
}

} // namespace rondo::js
