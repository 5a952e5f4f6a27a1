// The native functions behind js/saves.mjs and js/saving/, and the bridge's part in resuming a game.
#include "bindings.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>

namespace rondo::scripts {
namespace {

constexpr std::size_t kMostDataBytes = 16 << 10;

JSValue requestStorage(const Call& call) {
    const bool saving = JS_IsString(call[3]);
    const js::Text scope(call.context, call[0]), slot(call.context, call[1]), data(call.context, call[3]);
    if (!scope || !slot || !data) return JS_EXCEPTION;
    if (data.view().size() > kMostDataBytes)
        return throwError(call.context, ErrorKind::Range, format("a slot holds at most {} KiB", kMostDataBytes >> 10));
    using enum StorageRequest::Action;
    call.bridge.director().context().outbox.request({saving ? Save : Load, std::string(scope.view()),
                                                     std::string(slot.view()), std::string(saving ? data.view() : ""),
                                                     call.flag(2)});
    return JS_UNDEFINED;
}

JSValue kindOfObject(const Call& call) {
    return JS_NewUint32(call.context, JS_GetClassID(call[0]));
}

JSValue handleOf(const Call& call) {
    const EntityData* data = entityData(call[0]);
    return data ? JS_NewFloat64(call.context, static_cast<double>(data->entity.number())) : JS_UNDEFINED;
}

/// One that has been destroyed gets an object all the same, as it had one when the game was saved.
JSValue entityOf(const Call& call) {
    const double number = asNumber(call[0]).value_or(0);
    const Entity entity = Entity::fromNumber(number >= 0 && number < 0x1p53 ? static_cast<std::uint64_t>(number) : 0);
    if (call.world().alive(entity)) return call.bridge.wrap(entity);
    js::Value object = call.bridge.own(JS_NewObjectClass(call.context, static_cast<int>(classId(HostClass::Entity))));
    void* memory = object.isException() ? nullptr : js_malloc(call.context, sizeof(EntityData));
    if (!memory) return JS_EXCEPTION;
    JS_SetOpaque(object.get(), new (memory) EntityData{entity});
    return object.release();
}

JSValue scriptNameOf(const Call& call) {
    const InstanceId script = scriptData(call[0]).id;
    if (script == InstanceId::None || call.lifecycle()[script].destroyed) return JS_UNDEFINED;
    return js::newString(call.context, call.world().texts()[call.lifecycle()[script].name]);
}

JSValue loadFile(const Call& call) {
    const js::Text path(call.context, call[0]);
    return path ? call.result(call.bridge.loadIfThere(path.view())) : JS_EXCEPTION;
}

} // namespace

void addSavingBindings(Bindings& bindings) {
    bindings.function<requestStorage>("requestStorage");
    bindings.function<kindOfObject>("kindOf");
    bindings.function<handleOf>("handleOf");
    bindings.function<entityOf>("entityOf");
    bindings.function<scriptNameOf>("scriptNameOf");
    bindings.function<loadFile>("loadFile");
}

bool Bridge::loadIfThere(std::string_view path) {
    js::Value classes;
    return !director_.files().read(path) || loadClasses(path, {}, classes);
}

bool Bridge::deliverLoads() {
    return std::ranges::all_of(director_.context().input.loaded, [this](const LoadedData& loaded) {
        return invoke(Entry::Saving, {string("deliver").get(), string(loaded.scope).get(), string(loaded.slot).get(),
                                      string(loaded.data).get()}) &&
               runJobs();
    });
}

void Bridge::renumber(const Renumbering& renumbered) {
    for (const ObjectRef object : std::exchange(entities_, {})) {
        if (!object) continue;
        EntityData& data = *entityData(object.get());
        data.entity = renumbered(data.entity);
        if (data.extras) data.extras->childrenChecked = 0;
        if (data.entity)
            growTo(entities_, data.entity.slot) = object;
        else
            JS_FreeValue(context(), object.get());
    }
}

} // namespace rondo::scripts
