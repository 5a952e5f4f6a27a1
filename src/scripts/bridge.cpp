// Setting up the runtime, calling into it, and reporting what went wrong.
#include "bridge.hpp"

#include "bindings.hpp"
#include "lacking.hpp"

#include <rondo/world/input_names.hpp>

#include <algorithm>
#include <limits>

namespace rondo::scripts {

std::string_view embeddedModule(std::string_view path);

namespace {

constexpr std::array<const char*, std::to_underlying(Entry::Count)> kEntryNames{"app",
                                                                                "timers",
                                                                                "Entity",
                                                                                "Script",
                                                                                "ScriptComponent",
                                                                                "Vec3",
                                                                                "Quat",
                                                                                "Mat4",
                                                                                "dispatch",
                                                                                "silence",
                                                                                "childAdded",
                                                                                "childRemoved",
                                                                                "cloneComponents",
                                                                                "removeComponents",
                                                                                "cloneScript",
                                                                                "assignAttributes",
                                                                                "endScript",
                                                                                "ringNext",
                                                                                "input",
                                                                                "holdTimers",
                                                                                "runsWhilePaused",
                                                                                "findClasses",
                                                                                "attach",
                                                                                "chooseMain",
                                                                                "publishApi",
                                                                                "startMain",
                                                                                "sceneBuilt",
                                                                                "sceneStarted",
                                                                                "reloading",
                                                                                "saving"};

constexpr std::array<const char*, std::to_underlying(Key::Count)> kKeyNames{
    "initialize", "postInitialize", "update",    "postUpdate", "x",     "y",    "z", "w", "data",
    "app",        "entity",         "prototype", "LISTENERS",  "OWNED", "PARTS"};

js::RuntimeOptions runtimeOptions(const Options& options) {
    const js::Limits usual;
    return {
        .limits = {options.work.value_or(usual.work), options.heapBytes.value_or(usual.heapBytes),
                   options.stackBytes.value_or(usual.stackBytes)},
        .builtins = {embeddedModule,
                     {{"rondo", "index.mjs"}, {"playcanvas", "index.mjs"}, {"examples/context", "example_context.mjs"}},
                     isLackingExport},
        .announcesClasses = true};
}

} // namespace

Bridge::Bridge(Director& director)
    : director_(director), world_(director.world()),
      runtime_(*this, director.files(), runtimeOptions(director.options())),
      nextDue_(std::numeric_limits<double>::infinity()) {}

Status Bridge::boot() {
    const js::Runtime::Scope scope(runtime_);
    for (std::size_t key = 0; key < std::to_underlying(Key::Listeners); key++)
        keys_[key] = JS_NewAtom(context(), kKeyNames[key]);
    if (!registerHostClasses(JS_GetRuntime(context())) || !registerBindings(*this))
        return std::unexpected(runtime_.takeError());
    Result<js::Value> api = runtime_.importModule("rondo");
    RONDO_TRY(api);
    if (!invoke(Entry::PublishApi, {api->get()})) return std::unexpected(runtime_.takeError());
    return {};
}

bool Bridge::connect(JSValueConst host) {
    JSContext* ctx = context();
    for (std::size_t entry = 0; entry < entries_.size(); entry++)
        entries_[entry] = JS_GetPropertyStr(ctx, host, kEntryNames[entry]);
    const js::Value symbols = own(JS_GetPropertyStr(ctx, host, "symbols"));
    const auto atomOf = [&](JSValue symbol) { return JS_ValueToAtom(ctx, own(symbol).get()); };
    for (std::size_t key = std::to_underlying(Key::Listeners); key < keys_.size(); key++)
        keys_[key] = atomOf(JS_GetPropertyStr(ctx, symbols.get(), kKeyNames[key]));

    JSPropertyEnum* names = nullptr;
    std::uint32_t count = 0;
    if (JS_GetOwnPropertyNames(ctx, &names, &count, symbols.get(), JS_GPN_STRING_MASK) < 0) return false;
    for (const JSPropertyEnum& name : std::span(names, count))
        hiddenKeys_.push_back(atomOf(JS_GetProperty(ctx, symbols.get(), name.atom)));
    JS_FreePropertyEnum(ctx, names, count);

    const auto probe = [&](Entry type, std::size_t size) {
        const JSValue sample = JS_CallConstructor(ctx, (*this)[type], 0, nullptr);
        const auto keys = std::span(keys_).subspan(std::to_underlying(Key::X), size);
        return JS_IsException(sample) ? VectorFields() : VectorFields(ctx, sample, keys);
    };
    vec3Fields_ = probe(Entry::Vec3, 3);
    quatFields_ = probe(Entry::Quat, 4);

    // From here on the objects that C++ makes have the public classes.
    for (const auto& [type, entry] : {std::pair(HostClass::Entity, Entry::Entity),
                                      {HostClass::Script, Entry::Script},
                                      {HostClass::Component, Entry::ScriptComponent}})
        JS_SetClassProto(ctx, classId(type), JS_GetProperty(ctx, (*this)[entry], (*this)[Key::Prototype]));
    return !JS_HasException(ctx);
}

bool Bridge::isHidden(JSAtom key) const {
    return std::ranges::contains(hiddenKeys_, key);
}

bool Bridge::has(JSValueConst object, Key key) const {
    return JS_IsObject(object) && JS_GetOwnProperty(context(), nullptr, object, (*this)[key]) > 0;
}

bool Bridge::apply(JSValueConst function, JSValueConst self, std::span<const JSValue> arguments, js::Value* result) {
    const Scoped depth(depth_, depth_ + 1);
    return runtime_.call(function, self, arguments, result) == js::Outcome::Ok;
}

bool Bridge::invoke(Entry entry, std::initializer_list<JSValue> arguments, js::Value* result) {
    if (std::ranges::any_of(arguments, JS_IsException)) return false;
    return apply((*this)[entry], JS_UNDEFINED, arguments, result);
}

bool Bridge::fire(JSValueConst emitter, std::string_view name, JSValueConst first, JSValueConst second,
                  JSValueConst third, JSValueConst fourth) {
    if (!listensToAnything(emitter)) return true;
    const js::Value held = own(JS_DupValue(context(), emitter));
    return invoke(Entry::Dispatch, {emitter, string(name).get(), first, second, third, fourth}) && runJobs();
}

bool Bridge::call(InstanceId script, Method method) {
    return method >= Method::Update && world_.paused() ? callInPause(script, method) : call(script, method, dt_);
}

bool Bridge::callInPause(InstanceId script, Method method) {
    const js::Runtime::Scope scope(runtime_);
    js::Value optsIn;
    if (!invoke(Entry::RunsWhilePaused, {find(script)}, &optsIn)) return false;
    if (JS_ToBool(context(), optsIn.get()) > 0) return call(script, method, dt_);
    return world_.pause() != Pause::ZeroStep || call(script, method, JS_NewInt32(context(), 0));
}

bool Bridge::holdTimers() {
    const js::Runtime::Scope scope(runtime_);
    return invoke(Entry::HoldTimers, {});
}

bool Bridge::call(InstanceId script, Method method, JSValueConst dt) {
    JSContext* ctx = context();
    const js::Runtime::Scope scope(runtime_);
    // The script may destroy itself, which drops the engine's reference.
    const js::Value object = own(JS_DupValue(ctx, scripts_[std::to_underlying(script)].get()));
    js::Value result;
    {
        const Scoped depth(depth_, depth_ + 1);
        const js::Value function = own(JS_GetProperty(ctx, object.get(), keys_[std::to_underlying(method)]));
        if (!JS_IsObject(function.get())) return !function.isException();
        const std::span arguments(&dt, method >= Method::Update ? 1 : 0);
        if (runtime_.call(function.get(), object.get(), arguments, &result) != js::Outcome::Ok) return false;
    }
    // What the method left behind runs now, while it is known whose it is. An async one may have been rejected.
    const bool leftWork = JS_IsObject(result.get()) || nextDue_ < 0 || JS_IsJobPending(quickJs_);
    return !leftWork || runJobs();
}

bool Bridge::runWaits(double time) {
    if (inScript()) return true;
    const Scoped depth(depth_, depth_ + 1);
    const auto drain = [this] { return runtime_.runJobs() == js::Outcome::Ok; };
    if (!drain()) return false;
    while (nextDue_ <= time) {
        js::Value owner;
        if (!invoke(Entry::RingNext, {}, &owner) || !director_.runAs(scriptData(owner.get()).id, drain)) return false;
    }
    return true;
}

bool Bridge::deliverInput() {
    JSContext* ctx = context();
    ArrayBuilder events(ctx);
    for (const InputEvent& event : director_.context().input.events) {
        js::Value object = own(JS_NewObject(ctx));
        const auto put = [&](const char* name, JSValue value) {
            return JS_DefinePropertyValueStr(ctx, object.get(), name, value, JS_PROP_C_W_E) > 0;
        };
        const bool made = put("kind", js::newString(ctx, kInputKindNames[std::to_underlying(event.kind)])) &&
                          put("code", js::newString(ctx, event.code)) && put("x", JS_NewFloat64(ctx, event.x)) &&
                          put("y", JS_NewFloat64(ctx, event.y)) && put("value", JS_NewFloat64(ctx, event.value)) &&
                          put("index", JS_NewInt32(ctx, event.index)) && put("pad", JS_NewInt32(ctx, event.pad));
        if (!made || !events.push(object.release())) return false;
    }
    return invoke(Entry::Input, {own(events.finish()).get()}) && runJobs();
}

bool Bridge::deliverEvents() {
    const js::Runtime::Scope scope(runtime_);
    if (!director_.context().input.events.empty() && !deliverInput()) return false;
    if (!deliverLoads()) return false;
    return std::ranges::all_of(world_.events(), [this](const Event& event) {
        return event.from == RuleKind::ScriptClass ||
               deliver(world_.texts()[event.name], world_.texts()[event.payload]);
    });
}

bool Bridge::deliver(std::string_view event, std::string_view json) {
    if (!listensToAnything((*this)[Entry::App])) return true;
    const js::Runtime::Scope scope(runtime_);
    scratch_ = json; // QuickJS wants a NUL after it
    const js::Value payload =
        own(json.empty() ? JS_UNDEFINED : JS_ParseJSON(context(), scratch_.c_str(), scratch_.size(), "event"));
    return fire((*this)[Entry::App], event, payload.get());
}

JSValue Bridge::raise() {
    std::optional<Error> failure = director_.takeFailure();
    return failure ? raise(std::move(*failure)) : JS_EXCEPTION;
}

JSValue Bridge::raise(Error error) {
    if (error.severity == Severity::Limit) {
        runtime_.stop(error);
    } else {
        const std::string message = error.hint.empty() ? error.message : error.message + "; " + error.hint;
        throwError(context(), ErrorKind::Plain, message);
    }
    if (!error.rule.empty()) blame(std::move(error.rule), std::move(error.entity));
    return JS_EXCEPTION;
}

JSValue Bridge::report(Error error) {
    if (error.severity == Severity::Warning) {
        // What is attached during play was tried out when the game loaded.
        if (director_.phase() == Director::Phase::Loading) director_.context().outbox.report(std::move(error));
        return JS_UNDEFINED;
    }
    director_.fail(std::move(error));
    return JS_Throw(context(), JS_NULL); // only to unwind: the error above is the one that is reported
}

void Bridge::blame(std::string rule, std::string entity) {
    JSValue exception = JS_UNINITIALIZED; // stands for a limit
    if (!runtime_.stopped()) {
        exception = JS_GetException(context());
        JS_Throw(context(), JS_DupValue(context(), exception));
    }
    js::Value held = own(exception);
    if (blame_ && JS_VALUE_GET_TAG(blame_->exception) == JS_VALUE_GET_TAG(exception) &&
        (runtime_.stopped() || JS_SameValue(context(), blame_->exception, exception)))
        return;
    clearBlame();
    blame_ = {held.release(), std::move(rule), std::move(entity)};
}

void Bridge::clearBlame() {
    if (blame_) JS_FreeValue(context(), blame_->exception);
    blame_.reset();
}

Error Bridge::takeError(std::optional<Error> failure) {
    if (failure) {
        JS_FreeValue(context(), JS_GetException(context()));
        return std::move(*failure);
    }
    blame({}, {}); // drops the culprit of an earlier exception, which was caught
    Error error = runtime_.takeError();
    explainLackingMember(error, director_.files());
    error.rule = blame_->rule;
    error.entity = blame_->entity;
    return error;
}

double Bridge::random() {
    return world_.random().next();
}

double Bridge::milliseconds() {
    return static_cast<double>(director_.phase() == Director::Phase::Playing ? world_.nextGameTick()
                                                                             : world_.gameTick()) *
           1000 / world_.ticksPerSecond();
}

void Bridge::log(js::LogLevel level, std::string_view text) {
    const LogLevel ours = level == js::LogLevel::Error     ? LogLevel::Error
                          : level == js::LogLevel::Warning ? LogLevel::Warning
                                                           : LogLevel::Log;
    director_.context().outbox.log(ours, text);
}

void Bridge::save(SnapshotWriter& out) const {
    runtime_.save(out);
    out.list(entities_);
    out.list(scripts_);
    out.list(rosters_);
    out.value(nextDue_);
    contacts_.save(out);
}

void Bridge::restore(SnapshotReader& in) {
    runtime_.restore(in);
    in.list(entities_);
    in.list(scripts_);
    in.list(rosters_);
    in.value(nextDue_);
    contacts_.restore(in);
}

} // namespace rondo::scripts
