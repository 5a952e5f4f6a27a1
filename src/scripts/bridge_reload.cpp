// Hot reload: runs the changed files again, and has js/reload/ bring what exists up to date.
#include "bindings.hpp"

namespace rondo::scripts {
namespace {

/// Unlike `Reflect.ownKeys`, it gives the keys of `#private` members too.
JSValue ownKeys(const Call& call) {
    JSPropertyEnum* names = nullptr;
    std::uint32_t count = 0;
    constexpr int kAll = JS_GPN_STRING_MASK | JS_GPN_SYMBOL_MASK | JS_GPN_PRIVATE_MASK;
    if (JS_GetOwnPropertyNames(call.context, &names, &count, call[0], kAll) < 0) return JS_EXCEPTION;
    ArrayBuilder keys(call.context);
    bool ok = call.charge(count);
    for (const JSPropertyEnum& name : std::span(names, count))
        ok = ok && keys.push(JS_AtomToValue(call.context, name.atom));
    JS_FreePropertyEnum(call.context, names, count);
    return ok ? keys.finish() : JS_EXCEPTION;
}

JSValue isLoadingFile(const Call& call) {
    return JS_NewBool(call.context, call.bridge.isLoadingFile());
}

/// Every script in JavaScript, in the order of updates.
JSValue allScripts(const Call& call) {
    const Lifecycle& lifecycle = call.lifecycle();
    ArrayBuilder scripts(call.context);
    for (const RosterId roster : lifecycle.rosters()) {
        for (InstanceId id = lifecycle[roster].first; id != InstanceId::None; id = lifecycle[id].next) {
            if (lifecycle[id].nativeClass != 0 || lifecycle[id].destroyed) continue;
            if (!scripts.push(call.bridge.wrap(id))) return JS_EXCEPTION;
        }
    }
    return scripts.finish();
}

/// (script, name, updates, postUpdates): whether it has had its `initialize`.
JSValue refit(const Call& call) {
    const InstanceId script = scriptData(call[0]).id;
    const js::Text name(call.context, call[1]);
    if (!call.accept(name, "a script's name")) return JS_EXCEPTION;
    if (script == InstanceId::None || call.lifecycle()[script].destroyed) return JS_FALSE;
    call.bridge.runtime().beginTick(); // as in loading, each script has the whole work limit
    call.lifecycle().refit(script, call.world().texts().pin(name.view()), call.flag(2), call.flag(3));
    return call.result(call.bridge.publish(script), JS_NewBool(call.context, call.lifecycle()[script].initialized));
}

/// (code, message, hint, file)
template <Severity Level>
JSValue reportOnFile(const Call& call) {
    const js::Text code(call.context, call[0]), message(call.context, call[1]), hint(call.context, call[2]),
        file(call.context, call[3]);
    if (!code || !message || !hint || !file) return JS_EXCEPTION;
    return call.bridge.report({std::string(code.view()),
                               std::string(message.view()),
                               {std::string(file.view())},
                               std::string(hint.view()),
                               Level});
}

} // namespace

void addReloadBindings(Bindings& bindings) {
    bindings.function<ownKeys>("ownKeys");
    bindings.function<isLoadingFile>("isLoadingFile");
    bindings.function<allScripts>("allScripts");
    bindings.function<refit>("refit");
    bindings.function<reportOnFile<Severity::Error>>("refuseFile");
    bindings.function<reportOnFile<Severity::Warning>>("warnOfFile");
}

bool Bridge::reload(bool componentsChanged) {
    const js::Runtime::Scope scope(runtime_);
    if (componentsChanged && !invoke(Entry::Reloading, {string("refreshComponents").get()})) return false;
    const std::vector<std::string> dropped = runtime_.dropChangedModules();
    if (dropped.empty()) return true;

    for (const std::string& path : dropped)
        if (!invoke(Entry::Reloading, {string("retire").get(), string(path).get()})) return false;
    for (const std::string& path : dropped) {
        const Result<const SourceFile*> file = director_.files().read(path);
        if (!file && file.error().code == "file.missing") continue; // whatever still imports it will say so
        js::Value wanted, classes;
        if (!invoke(Entry::Reloading, {string("mustRun").get(), string(path).get()}, &wanted)) return false;
        if (JS_ToBool(context(), wanted.get()) > 0 && !loadClasses(path, {path}, classes)) return false;
    }
    return invoke(Entry::Reloading, {string("finish").get()});
}

bool Bridge::changeAttributes(const Attachment& now, const Json* before) {
    const js::Runtime::Scope scope(runtime_);
    js::Value classes;
    if (!loadClasses(now.file, now.fileWhere, classes)) return false;
    const Scoped attaching(attaching_, &now);
    return invoke(Entry::Reloading, {string("changeAttributes").get(), own(wrap(now.entity)).get(), classes.get(),
                                     string(now.name).get(), fromJson(now.attributes).get(), fromJson(before).get()});
}

bool Bridge::check(const Attachment& attachment) {
    const js::Runtime::Scope scope(runtime_);
    js::Value classes;
    if (!loadClasses(attachment.file, attachment.fileWhere, classes)) return false;
    const Scoped attaching(attaching_, &attachment);
    return invoke(Entry::Reloading, {string("checkAttributes").get(), classes.get(), string(attachment.name).get(),
                                     fromJson(attachment.attributes).get()});
}

} // namespace rondo::scripts
