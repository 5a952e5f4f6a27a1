#include "realm.hpp"

#include "bindings.hpp"
#include "call.hpp"
#include "records.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>

namespace rondo::behaviors::script {
namespace {

constexpr std::uint64_t kLoadWork = 100 * ScriptRunner::kWorkPerMillisecond;
/// Putting back an image is work too, which matters for a source that builds large tables.
constexpr std::size_t kImageBytesPerWork = 512;
/// What a call may allocate before cycles are collected. Most end long before.
constexpr std::size_t kUncollectedBytes = 1 << 20;

constexpr std::string_view kSetUp = R"(
    delete globalThis.Date; delete globalThis.console; delete globalThis.performance;
    // QuickJS makes each built-in when it is first used, which would be anew in each call.
    Math.abs, Math.min, Math.max, Math.floor, Math.round, Math.sign, Math.sqrt, Math.hypot, Math.sin, Math.cos;
    Math.atan2, [].push, [].map, [].filter, [].find, [].some, [].forEach;
    // While these live, so do their shapes, which most calls would otherwise make.
    [{state: 0}, {state: 0, commands: 0}, {commands: 0}, {kind: 0}, {x: 0}, {x: 0, y: 0}, {x: 0, y: 0, z: 0}];
)";

} // namespace

Realm::Realm(const Context& game, Records& records)
    : limits_(game.limits),
      runtime_(*this, game.files, {.limits = {kLoadWork, limits_.js.heapBytes, limits_.js.stackBytes}}),
      converter_(runtime_), shapes_(runtime_) {
    static_cast<void>(runtime_.evaluate(kSetUp).value().release());
    std::string nobody;
    records.pack({}, RecordShape::Own, nobody);
    blankRecord_ = converter_.toJs(nobody);
    input_ = makeInput(runtime_.context(), !game.is2d(), game.document.find("schemaVersion") != nullptr);
    world_ = makeWorld(runtime_.context());
    timers_ = makeTimers(runtime_.context());
    runtime_.collectGarbage();
    base_.take(runtime_);
}

double Realm::random() {
    drew_ = true;
    return random_->next();
}

void Realm::marked(JSValueConst value) {
    if (call_) call_->marked(value);
}

Result<Code*> Realm::load(std::string_view text, const Origin& origin, Random random) {
    if (const auto known = codes_.find(text); known != codes_.end()) return &known->second;
    const auto found = codes_.try_emplace(std::string(text)).first;
    Code& code = found->second;
    code.origin = origin;
    code.cost.where = origin.locate(0);
    call_ = nullptr;
    random_ = &random;
    Status prepared = prepare(code, text);
    random_ = nullptr;
    if (prepared) return &code;

    Error& error = prepared.error();
    if (error.where.file.empty()) error.where = code.cost.where;
    if (error.code == "js.syntax") error.hint = "a script is one expression: a function, or an object with hooks";
    if (error.code == "js.work-limit") {
        error.message = format("evaluating this script's source passed the limit of {} steps", kLoadWork);
        error.hint = "look for a loop that never ends";
    }
    explainHeapLimit(error);
    codes_.erase(found);
    return std::unexpected(std::move(error));
}

Status Realm::prepare(Code& code, std::string_view text) {
    const auto startAfresh = [this] {
        base_.restoreInto(runtime_);
        runtime_.beginTick(kLoadWork);
    };
    startAfresh();
    Result<js::Expression> expression =
        runtime_.compileExpression(text, [&code](std::size_t offset) { return code.origin.locate(offset); });
    RONDO_TRY(expression);
    const auto instantiate = [&] {
        startAfresh();
        return runtime_.instantiate(*expression).transform([](js::Value&& compiled) { return compiled.release(); });
    };

    drew_ = false;
    Result<Script> script = instantiate().and_then([this](JSValue compiled) { return evaluate(compiled); });
    RONDO_TRY(script);
    code.shape = script->shape;
    code.redraws = drew_;
    Result<JSValue> kept = code.redraws ? instantiate() : script->value;
    RONDO_TRY(kept);
    code.value = *kept;
    takeImage(code);
    return {};
}

/// The globals that a source cannot see while it is evaluated come after it.
Result<Script> Realm::evaluate(JSValue compiled) {
    const js::Runtime::Scope scope(runtime_);
    JSContext* context = runtime_.context();
    js::Value script;
    if (runtime_.settle(JS_EvalFunction(context, compiled), &script) != js::Outcome::Ok)
        return std::unexpected(runtime_.takeError());
    Result<Shape> shape = shapes_.read(script.get());
    RONDO_TRY(shape);
    if (!defineGlobals(context, world_) || (shape->isLifecycle() && !defineGlobals(context, timers_)) ||
        runtime_.stopped())
        return std::unexpected(runtime_.takeError());
    return Script{script.release(), *shape};
}

void Realm::takeImage(Code& code) {
    runtime_.collectGarbage();
    JS_SetGCThreshold(JS_GetRuntime(runtime_.context()), runtime_.heapBytes() + kUncollectedBytes);
    code.image.take(runtime_, base_);
}

Result<Script> Realm::enter(const Program& program, Call& call, Random& random, std::uint64_t work) {
    Code& code = *program.code;
    code.origin = program.origin;
    call_ = &call;
    random_ = &random;
    code.image.restoreInto(runtime_, base_);
    runtime_.beginTick(work);
    if (!runtime_.charge(code.image.size() / kImageBytesPerWork)) return std::unexpected(runtime_.takeError());
    return code.redraws ? evaluate(code.value) : Script{code.value, code.shape};
}

void Realm::explainHeapLimit(Error& error) const {
    if (error.code != "js.heap-limit" || !error.message.starts_with("scripts ran out")) return;
    error.message = format("this script ran out of memory: the limit is {} MiB (limits.behaviorHeapMiB)",
                           limits_.js.heapBytes >> 20);
}

std::vector<ScriptCost> Realm::costs() const {
    std::vector<ScriptCost> all;
    all.reserve(codes_.size());
    for (const auto& [text, code] : codes_) all.push_back(code.cost);
    std::ranges::stable_sort(all, std::ranges::greater(), &ScriptCost::work);
    return all;
}

} // namespace rondo::behaviors::script
