#include "objects.hpp"

namespace rondo::scripts {
namespace {

JSClassID newClassId() {
    JSClassID id = 0;
    return JS_NewClassID(&id);
}

template <class Visit>
void eachReference(const EntityData& data, Visit visit) {
    for (std::uint8_t which = 0; which < std::to_underlying(Owned::Count); which++)
        if (const ObjectRef object = data[static_cast<Owned>(which)]) visit(object.get());
    if (!data.remains) return;
    visit(data.remains->name);
    visit(data.remains->tags);
}

void finalizeEntity(JSRuntime* runtime, JSValue entity) {
    EntityData* data = entityData(entity);
    if (!data) return;
    eachReference(*data, [runtime](JSValue value) { JS_FreeValueRT(runtime, value); });
    js_free_rt(runtime, data->extras);
    js_free_rt(runtime, data->remains);
    js_free_rt(runtime, data);
}

void markEntity(JSRuntime* runtime, JSValueConst entity, JS_MarkFunc* mark) {
    if (const EntityData* data = entityData(entity))
        eachReference(*data, [&](JSValue value) { JS_MarkValue(runtime, value, mark); });
}

/// The opaque pointer of these two classes is a number.
std::uintptr_t opaqueNumber(JSValueConst object, HostClass type) {
    return std::bit_cast<std::uintptr_t>(JS_GetOpaque(object, classId(type)));
}

void setOpaqueNumber(JSValueConst object, std::uintptr_t number) {
    JS_SetOpaque(object, std::bit_cast<void*>(number));
}

} // namespace

const std::array<JSClassID, 3> kClassIds{newClassId(), newClassId(), newClassId()};

bool registerHostClasses(JSRuntime* runtime) {
    const JSClassDef entity{.class_name = "Entity", .finalizer = finalizeEntity, .gc_mark = markEntity};
    const JSClassDef script{.class_name = "Script"}, component{.class_name = "ScriptComponent"};
    return JS_NewClass(runtime, classId(HostClass::Entity), &entity) == 0 &&
           JS_NewClass(runtime, classId(HostClass::Script), &script) == 0 &&
           JS_NewClass(runtime, classId(HostClass::Component), &component) == 0;
}

bool EntityData::keep(JSContext* context, Owned which, JSValue object) {
    js::Value owned(context, object);
    if (owned.isException()) return false;
    const std::size_t index = std::to_underlying(which);
    if (index >= kLocalCount && !extras) {
        void* memory = js_malloc(context, sizeof(Extras));
        if (!memory) return false;
        extras = new (memory) Extras;
    }
    ObjectRef& place = index < kLocalCount ? locals[index] : extras->owned[index - kLocalCount];
    JS_FreeValue(context, std::exchange(place, ObjectRef(owned.release())).get());
    return true;
}

ScriptData scriptData(JSValueConst value) {
    const std::uintptr_t number = opaqueNumber(value, HostClass::Script);
    return {static_cast<InstanceId>(number >> 1), (number & 1) != 0};
}

void setScriptData(JSValueConst script, ScriptData data) {
    setOpaqueNumber(script, std::uintptr_t{std::to_underlying(data.id)} << 1 | (data.flag ? 1 : 0));
}

RosterId rosterOf(JSValueConst value) {
    return static_cast<RosterId>(opaqueNumber(value, HostClass::Component));
}

void setRoster(JSValueConst component, RosterId roster) {
    setOpaqueNumber(component, std::to_underlying(roster));
}

} // namespace rondo::scripts
