// Scripts and the script component.
#include "bindings.hpp"

#include <rondo/core/text.hpp>

namespace rondo::scripts {
namespace {

constexpr std::uint64_t kAddWork = 10;

bool isScript(JSValueConst value) {
    return JS_GetClassID(value) == classId(HostClass::Script);
}

JSValue constructScript(const Call& call) {
    const js::Value prototype = call.bridge.own(JS_GetProperty(call.context, call.self, call.bridge[Key::Prototype]));
    if (prototype.isException()) return JS_EXCEPTION;
    const JSValue script = JS_NewObjectProtoClass(call.context, prototype.get(), classId(HostClass::Script));
    if (!JS_IsException(script)) setScriptData(script, {.flag = true});
    return script;
}

JSValue constructComponent(const Call& call) {
    return call.typeError("a script component comes from entity.addComponent('script')");
}

JSValue getScriptEnabled(const Call& call) {
    const auto [script, flag] = scriptData(call.self);
    if (script != InstanceId::None) return JS_NewBool(call.context, call.lifecycle().runs(script));
    if (!flag) return JS_FALSE;
    // Its constructor is still running.
    const js::Value owner = call.bridge.own(JS_GetProperty(call.context, call.self, call.bridge[Key::Entity]));
    if (owner.isException()) return JS_EXCEPTION;
    const Entity entity = entityData(owner.get()) ? entityData(owner.get())->entity : Entity{};
    const RosterId roster = call.lifecycle().rosterOf(entity);
    const bool held = roster != RosterId::None && !call.lifecycle()[roster].flag;
    return JS_NewBool(call.context, !held && call.lifecycle().enabled(entity));
}

JSValue setScriptEnabled(const Call& call) {
    const auto [script, flag] = scriptData(call.self);
    if (script != InstanceId::None) return call.result(call.lifecycle().setEnabled(script, call.flag(0)));
    if (flag) setScriptData(call.self, {.flag = call.flag(0)});
    return JS_UNDEFINED;
}

JSValue destroyScript(const Call& call) {
    const InstanceId script = scriptData(call.self).id;
    return call.result(script == InstanceId::None || call.lifecycle().destroy(script));
}

JSValue getComponent(const Call& call) {
    const EntityData* data = call.entity(call.self);
    if (!data) return JS_EXCEPTION;
    const RosterId roster = call.lifecycle().rosterOf(data->entity);
    return roster == RosterId::None ? JS_UNDEFINED : call.bridge.wrap(roster);
}

JSValue getComponentEnabled(const Call& call) {
    const RosterId roster = rosterOf(call.self);
    return JS_NewBool(call.context, roster != RosterId::None && call.lifecycle()[roster].flag);
}

JSValue setComponentEnabled(const Call& call) {
    const RosterId roster = rosterOf(call.self);
    return call.result(roster == RosterId::None || call.lifecycle().setEnabled(roster, call.flag(0)));
}

JSValue getScripts(const Call& call) {
    const Lifecycle& lifecycle = call.lifecycle();
    const RosterId roster = rosterOf(call.self);
    ArrayBuilder scripts(call.context);
    if (roster == RosterId::None) return scripts.finish();
    for (InstanceId script = lifecycle[roster].first; script != InstanceId::None; script = lifecycle[script].next)
        if (!call.charge(1) || !scripts.push(call.bridge.wrap(script))) return JS_EXCEPTION;
    return scripts.finish();
}

JSValue addScriptComponent(const Call& call) {
    const EntityData* data = call.entity(call[0]);
    if (!data || !call.charge(kAddWork)) return JS_EXCEPTION;
    if (!call.world().alive(data->entity) || call.lifecycle().rosterOf(data->entity) != RosterId::None) return JS_NULL;
    return call.bridge.wrap(call.lifecycle().addRoster(data->entity, call.flag(1)));
}

JSValue removeScriptComponent(const Call& call) {
    const RosterId roster = rosterOf(call[0]);
    return call.result(roster == RosterId::None || call.lifecycle().remove(roster));
}

JSValue findScript(const Call& call) {
    const RosterId roster = rosterOf(call[0]);
    if (roster == RosterId::None || !JS_IsString(call[1])) return JS_NULL;
    const js::Text name(call.context, call[1]);
    if (!name || !call.charge(call.lifecycle().count(roster) / 4 + name.view().size() / 32)) return JS_EXCEPTION;
    return call.bridge.wrap(call.lifecycle().find(roster, call.world().texts().find(name.view())));
}

std::optional<bool> hasMethod(const Call& call, JSValueConst script, Key method) {
    const js::Value value = call.bridge.own(JS_GetProperty(call.context, script, call.bridge[method]));
    return value.isException() ? std::nullopt : std::optional(JS_IsObject(value.get()));
}

/// (entity, script, name, index, refreshesAttributes)
JSValue attachScript(const Call& call) {
    const EntityData* data = call.entity(call[0]);
    if (!data) return JS_EXCEPTION;
    const js::Text name(call.context, call[2]);
    if (!call.accept(name, "a script's name")) return JS_EXCEPTION;
    const std::optional<bool> updates = hasMethod(call, call[1], Key::Update);
    const std::optional<bool> postUpdates = updates ? hasMethod(call, call[1], Key::PostUpdate) : std::nullopt;
    if (!postUpdates) return JS_EXCEPTION;
    if (!isScript(call[1]) || scriptData(call[1]).id != InstanceId::None)
        return call.typeError(format("the constructor of {} must make a new Script", quote(name.view())));

    Lifecycle& lifecycle = call.lifecycle();
    const RosterId roster = lifecycle.rosterOf(data->entity);
    const TextId id = call.world().texts().pin(name.view());
    if (roster == RosterId::None || lifecycle.find(roster, id) != InstanceId::None) return JS_FALSE;
    if (!call.charge(kAddWork + lifecycle.count(roster))) return JS_EXCEPTION;
    const Instance instance{.name = id,
                            .flag = scriptData(call[1]).flag,
                            .updates = *updates,
                            .postUpdates = *postUpdates,
                            .refreshesAttributes = call.flag(4)};
    return call.result(call.bridge.bind(lifecycle.add(roster, instance, call.place(3)), call[1]), JS_TRUE);
}

/// (entity, name, enabled, index, attributes as JSON): undefined if there is no such class.
JSValue attachNative(const Call& call) {
    const EntityData* data = call.entity(call[0]);
    if (!data) return JS_EXCEPTION;
    const js::Text name(call.context, call[1]), json(call.context, call[4]);
    if (!name || !json || !call.charge(kAddWork + json.view().size())) return JS_EXCEPTION;
    Director& director = call.bridge.director();
    const std::uint32_t type = director.natives().findByName(name.view());
    if (type == 0) return JS_UNDEFINED;

    std::vector<std::byte> value = director.natives()[type].initial;
    Status assigned = parseJson(json.view()).and_then([&](const Json& attributes) {
        return assignFields(
            director.natives()[type], value.data(), attributes,
            [&](std::string_view id) { return director.findById(id); }, nullptr);
    });
    if (!assigned) return call.bridge.raise(std::move(assigned.error()));
    const InstanceId script = director.addNative(data->entity, type, value.data(), call.flag(2), call.place(3));
    return script == InstanceId::None || call.bridge.publish(script) ? call.bridge.wrap(script) : JS_EXCEPTION;
}

JSValue announceScript(const Call& call) {
    const InstanceId script = scriptData(call[0]).id;
    return call.result(script == InstanceId::None || call.lifecycle().announce(script));
}

JSValue moveScript(const Call& call) {
    Lifecycle& lifecycle = call.lifecycle();
    const InstanceId script = scriptData(call[0]).id;
    if (script == InstanceId::None || lifecycle[script].destroyed) return JS_FALSE;
    const std::uint32_t index = call.place(1), count = lifecycle.count(lifecycle[script].roster);
    if (index >= count || index == lifecycle.indexOf(script)) return JS_FALSE;
    return call.result(call.charge(count) && lifecycle.move(script, index), JS_TRUE);
}

JSValue isLive(const Call& call) {
    const auto [script, flag] = scriptData(call[0]);
    return JS_NewBool(call.context, script == InstanceId::None ? flag : !call.lifecycle()[script].destroyed);
}

JSValue running(const Call& call) {
    const InstanceId script = call.bridge.director().running();
    if (script == InstanceId::None || call.lifecycle()[script].destroyed) return JS_UNDEFINED;
    return JS_DupValue(call.context, call.bridge.find(script));
}

/// (script, function, this, ...arguments)
JSValue callAs(const Call& call) {
    if (call.arguments.size() < 3) return call.typeError("callAs needs a script, a function and its `this`");
    js::Value result;
    const bool ok = call.bridge.director().runAs(scriptData(call[0]).id, [&] {
        return call.bridge.runtime().call(call[1], call[2], call.arguments.subspan(3), &result) == js::Outcome::Ok;
    });
    return ok ? result.release() : JS_EXCEPTION;
}

} // namespace

void addScriptBindings(Bindings& bindings) {
    bindings.baseClass<constructScript>(HostClass::Script, "ScriptBase");
    bindings.property<getScriptEnabled, setScriptEnabled>(HostClass::Script, "enabled");
    // PlayCanvas has no `destroy` on a script, and code written for it tests for one to find a script's own. So this
    // one can be called, but to such a test it is undefined, as `document.all` is on the web.
    bindings.method<destroyScript>(HostClass::Script, "destroy");
    JSContext* context = bindings.context();
    const js::Value destroy(context,
                            JS_GetPropertyStr(context, bindings.prototype(HostClass::Script).get(), "destroy"));
    JS_SetIsHTMLDDA(context, destroy.get());

    bindings.baseClass<constructComponent>(HostClass::Component, "ScriptComponentBase");
    bindings.property<getComponentEnabled, setComponentEnabled>(HostClass::Component, "enabled");
    bindings.getter<getScripts>(HostClass::Component, "scripts");
    bindings.getter<getComponent>(HostClass::Entity, "script");

    bindings.function<addScriptComponent>("addScriptComponent");
    bindings.function<removeScriptComponent>("removeScriptComponent");
    bindings.function<findScript>("findScript");
    bindings.function<attachScript>("attachScript");
    bindings.function<attachNative>("attachNative");
    bindings.function<announceScript>("announceScript");
    bindings.function<moveScript>("moveScript");
    bindings.function<isLive>("isLive");
    bindings.function<running>("running");
    bindings.function<callAs>("callAs");
}

} // namespace rondo::scripts
