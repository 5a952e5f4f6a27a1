// One JavaScript object for each entity, script and component, and the lifecycle's news for them.
#include "bindings.hpp"
#include "bridge.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>

namespace rondo::scripts {
namespace {

// By the three enums of events.
constexpr std::array<std::string_view, 5> kScriptEvents{"enable", "disable", "state", "state", "destroy"};
constexpr std::array<std::string_view, 8> kRosterEvents{"enable", "disable", "state",   "state",
                                                        "remove", "create",  "destroy", "move"};
constexpr std::array<std::string_view, 7> kEntityEvents{"insert",          "inserthierarchy", "childinsert", "remove",
                                                        "removehierarchy", "childremove",     "destroy"};

template <class Event>
JSValue stateOf(Event event) {
    return event == Event::StateOn ? JS_TRUE : event == Event::StateOff ? JS_FALSE : JS_UNDEFINED;
}

JSValueConst lookUp(const std::vector<ObjectRef>& objects, std::size_t index) {
    return index < objects.size() ? objects[index].get() : JS_UNDEFINED;
}

/// The key of a script's property on its component.
class NameKey {
public:
    NameKey(const Bridge& bridge, InstanceId script) : context_(bridge.context()) {
        const std::string_view name = bridge.world().texts()[bridge.lifecycle()[script].name];
        atom = JS_NewAtomLen(context_, name.data(), name.size());
    }
    NameKey(const NameKey&) = delete;
    NameKey& operator=(const NameKey&) = delete;
    ~NameKey() { JS_FreeAtom(context_, atom); }

    JSAtom atom;

private:
    JSContext* context_;
};

} // namespace

JSValueConst Bridge::find(Entity entity) const {
    const JSValue object = lookUp(entities_, entity.slot);
    return JS_IsObject(object) && entityData(object)->entity == entity ? object : JS_UNDEFINED;
}

JSValueConst Bridge::find(InstanceId script) const {
    return lookUp(scripts_, std::to_underlying(script));
}

JSValueConst Bridge::find(RosterId roster) const {
    return lookUp(rosters_, std::to_underlying(roster));
}

JSValue Bridge::newEntityObject(Entity entity, JSValueConst prototype) {
    js::Value object = own(JS_NewObjectProtoClass(context(), prototype, classId(HostClass::Entity)));
    void* memory = object.isException() ? nullptr : js_malloc(context(), sizeof(EntityData));
    if (!memory) return JS_EXCEPTION;
    JS_SetOpaque(object.get(), new (memory) EntityData{entity});
    // The slot may still hold an entity that a system destroyed.
    const ObjectRef held(JS_DupValue(context(), object.get()));
    JS_FreeValue(context(), std::exchange(growTo(entities_, entity.slot), held).get());
    return object.release();
}

JSValue Bridge::wrap(Entity entity) {
    if (!world_.alive(entity)) return JS_NULL;
    if (const JSValue object = find(entity); JS_IsObject(object)) return JS_DupValue(context(), object);
    return newEntityObject(entity, own(JS_GetClassProto(context(), classId(HostClass::Entity))).get());
}

JSValue Bridge::wrap(InstanceId script) {
    JSContext* ctx = context();
    if (const JSValue object = find(script); JS_IsObject(object)) return JS_DupValue(ctx, object);
    if (script == InstanceId::None || lifecycle()[script].nativeClass == 0) return JS_NULL;

    js::Value standIn = own(JS_NewObjectClass(ctx, static_cast<int>(classId(HostClass::Script))));
    js::Value entity = own(wrap(lifecycle().entityOf(script)));
    if (standIn.isException() || entity.isException()) return JS_EXCEPTION;
    const auto put = [&](Key key, JSValue value) {
        return JS_DefinePropertyValue(ctx, standIn.get(), (*this)[key], value, JS_PROP_C_W_E) > 0;
    };
    if (!put(Key::App, JS_DupValue(ctx, (*this)[Entry::App])) || !put(Key::Entity, entity.release()))
        return JS_EXCEPTION;
    setScriptData(standIn.get(), {script});
    growTo(scripts_, std::to_underlying(script)) = ObjectRef(JS_DupValue(ctx, standIn.get()));
    return standIn.release();
}

JSValue Bridge::wrap(RosterId roster) {
    JSContext* ctx = context();
    if (const JSValue object = find(roster); JS_IsObject(object)) return JS_DupValue(ctx, object);
    js::Value component = own(JS_NewObjectClass(ctx, static_cast<int>(classId(HostClass::Component))));
    js::Value entity = own(wrap(lifecycle()[roster].entity));
    if (component.isException() || entity.isException() ||
        JS_DefinePropertyValue(ctx, component.get(), (*this)[Key::Entity], entity.release(), JS_PROP_C_W_E) < 0)
        return JS_EXCEPTION;
    setRoster(component.get(), roster);
    growTo(rosters_, std::to_underlying(roster)) = ObjectRef(JS_DupValue(ctx, component.get()));
    for (InstanceId script = lifecycle()[roster].first; script != InstanceId::None; script = lifecycle()[script].next)
        if (!lifecycle()[script].destroyed && !publish(script)) return JS_EXCEPTION;
    return component.release();
}

bool Bridge::bind(InstanceId script, JSValueConst object) {
    setScriptData(object, {script});
    growTo(scripts_, std::to_underlying(script)) = ObjectRef(JS_DupValue(context(), object));
    return publish(script);
}

bool Bridge::publish(InstanceId script) {
    const JSValue component = find(lifecycle()[script].roster);
    if (!JS_IsObject(component)) return true;
    const NameKey key(*this, script);
    js::Value object = own(wrap(script));
    if (key.atom == JS_ATOM_NULL || object.isException()) return false;
    // A script called 'create' or 'entity' must not hide the component's own.
    const js::Value prototype = own(JS_GetClassProto(context(), classId(HostClass::Component)));
    if (key.atom == (*this)[Key::Entity] || JS_GetOwnProperty(context(), nullptr, prototype.get(), key.atom) > 0)
        return true;
    return JS_DefinePropertyValue(context(), component, key.atom, object.release(), JS_PROP_C_W_E) >= 0;
}

bool Bridge::unpublish(InstanceId script) {
    const Instance& instance = lifecycle()[script];
    if (lifecycle().find(instance.roster, instance.name) != InstanceId::None) return true; // it has a successor
    const NameKey key(*this, script);
    return key.atom != JS_ATOM_NULL &&
           (key.atom == (*this)[Key::Entity] || JS_DeleteProperty(context(), find(instance.roster), key.atom, 0) >= 0);
}

std::vector<Entity> Bridge::wrappedEntities() const {
    std::vector<Entity> entities;
    for (const ObjectRef object : entities_)
        if (object && world_.alive(entityData(object.get())->entity))
            entities.push_back(entityData(object.get())->entity);
    std::ranges::sort(entities, {}, [this](Entity entity) { return world_.serial(entity); });
    return entities;
}

std::string_view Bridge::nameOf(Entity entity) const {
    if (world_.has(entity, ComponentId::Name)) return world_.name(entity);
    return entity == World::root() ? "Root" : world_.id(entity);
}

JSValue Bridge::newTagList(Entity entity) const {
    ArrayBuilder list(context());
    for (const std::string_view tag : world_.tags(entity))
        if (!list.push(js::newString(context(), tag))) return JS_EXCEPTION;
    return list.finish();
}

bool Bridge::refreshAttributes(InstanceId script) {
    return invoke(Entry::AssignAttributes, {own(wrap(script)).get()});
}

bool Bridge::tell(InstanceId script, ScriptEvent event) {
    return fire(find(script), kScriptEvents[std::to_underlying(event)], stateOf(event));
}

bool Bridge::tell(RosterId roster, const RosterNotice& notice) {
    const js::Value component = own(JS_DupValue(context(), find(roster)));
    if (!JS_IsObject(component.get())) return true;
    if (notice.event == RosterEvent::Destroy && !unpublish(notice.script)) return false;
    if (!listensToAnything(component.get())) return true;
    if (notice.event == RosterEvent::Remove && !fire(component.get(), "beforeremove")) return false;
    const std::string_view event = kRosterEvents[std::to_underlying(notice.event)];
    if (notice.script == InstanceId::None) return fire(component.get(), event, stateOf(notice.event));

    const std::string name(world_.texts()[lifecycle()[notice.script].name]);
    const js::Value script = own(wrap(notice.script));
    const auto place = [&](std::uint32_t index) {
        return notice.event == RosterEvent::Move ? JS_NewUint32(context(), index) : JS_UNDEFINED;
    };
    return fire(component.get(), event, string(name).get(), script.get(), place(notice.to), place(notice.from)) &&
           fire(component.get(), format("{}:{}", event, name), script.get(), place(notice.to), place(notice.from));
}

bool Bridge::tell(Entity entity, EntityEvent event, Entity other) {
    if (!listensToAnything(find(entity))) return true;
    const js::Value object = own(JS_DupValue(context(), find(entity)));
    return fire(object.get(), kEntityEvents[std::to_underlying(event)], own(wrap(other)).get()) &&
           (event != EntityEvent::Destroy || invoke(Entry::Silence, {object.get()}));
}

bool Bridge::updateChildren(Entity parent, Entity child, Entry change) {
    EntityData* data = entityData(find(parent));
    if (!data || !(*data)[Owned::Children]) return true;
    return invoke(change,
                  {(*data)[Owned::Children].get(), own(wrap(child)).get(), own(wrap(world_.nextSibling(child))).get()});
}

bool Bridge::relistChildren(Entity parent) {
    EntityData* data = entityData(find(parent));
    if (!data || !(*data)[Owned::Children]) return true;
    for (Entity child = world_.firstChild(parent); child; child = world_.nextSibling(child))
        if (!invoke(Entry::ChildAdded, {(*data)[Owned::Children].get(), own(wrap(child)).get(), JS_NULL})) return false;
    return true;
}

bool Bridge::dismantle(Entity entity) {
    return !has(find(entity), Key::Parts) || invoke(Entry::RemoveComponents, {own(wrap(entity)).get()});
}

bool Bridge::end(InstanceId script) {
    const JSValue object = find(script);
    return !(listensToAnything(object) || has(object, Key::Owned)) || invoke(Entry::EndScript, {object});
}

bool Bridge::cloneEntity(Entity source, Entity copy) {
    if (world_.alive(copy) && !world_.has(copy, ComponentId::Name)) world_.setName(copy, std::string(nameOf(source)));
    const js::Value original = own(JS_DupValue(context(), find(source)));
    if (!JS_IsObject(original.get()) || !world_.alive(copy)) return true;
    // A subclass of Entity keeps its methods.
    const js::Value object =
        own(JS_IsObject(find(copy)) ? wrap(copy)
                                    : newEntityObject(copy, own(JS_GetPrototype(context(), original.get())).get()));
    if (object.isException()) return false;
    return !has(original.get(), Key::Parts) || invoke(Entry::CloneComponents, {original.get(), object.get()});
}

bool Bridge::cloneScript(InstanceId source, Entity copy) {
    const Instance& instance = lifecycle()[source];
    return invoke(Entry::CloneScript, {own(wrap(source)).get(), string(world_.texts()[instance.name]).get(),
                                       JS_NewBool(context(), instance.flag), own(wrap(copy)).get()});
}

void Bridge::forget(InstanceId script) {
    if (!JS_IsObject(find(script))) return;
    const js::Value object = own(std::exchange(scripts_[std::to_underlying(script)], {}).get());
    setScriptData(object.get(), {});
}

void Bridge::forget(RosterId roster) {
    if (!JS_IsObject(find(roster))) return;
    const js::Value object = own(std::exchange(rosters_[std::to_underlying(roster)], {}).get());
    setRoster(object.get(), RosterId::None);
}

void Bridge::forget(Entity entity) {
    if (!JS_IsObject(find(entity))) return;
    const js::Value object = own(std::exchange(entities_[entity.slot], {}).get());
    // Without the memory for this the runtime has stopped, and nobody will ask.
    void* memory = js_malloc(context(), sizeof(Remains));
    if (!memory) return;
    const auto orNothing = [](JSValue value) { return JS_IsException(value) ? JS_UNDEFINED : value; };
    const JSValue name = orNothing(js::newString(context(), nameOf(entity)));
    const JSValue tags = world_.has(entity, ComponentId::Tags) ? orNothing(newTagList(entity)) : JS_UNDEFINED;
    entityData(object.get())->remains =
        new (memory) Remains{world_.localTransform(entity), name, tags, lifecycle().enabled(entity)};
}

} // namespace rondo::scripts
