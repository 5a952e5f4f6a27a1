// An entity's name, tags and place in the hierarchy.
#include "bindings.hpp"

#include <rondo/core/text.hpp>

#include <cmath>

namespace rondo::scripts {
namespace {

constexpr std::uint64_t kCreateWork = 30, kWrapWork = 4;
constexpr std::size_t kMaxTagBytes = 16 << 10;

using Method = JSValue(const Call&, EntityData&);

template <Method Body>
JSValue onThis(const Call& call) {
    EntityData* data = call.entity(call.self);
    return data ? Body(call, *data) : JS_EXCEPTION;
}

template <Method Body>
JSValue onFirst(const Call& call) {
    EntityData* data = call.entity(call[0]);
    return data ? Body(call, *data) : JS_EXCEPTION;
}

JSValue newEntity(const Call& call, JSValueConst name, JSValueConst prototype) {
    const js::Text text(call.context, name);
    if (!call.accept(text, "a name") || !call.charge(kCreateWork)) return JS_EXCEPTION;
    Result<Entity> entity =
        call.world().create({ComponentId::Transform, ComponentId::Node, ComponentId::Inactive, ComponentId::Name});
    if (!entity) return call.bridge.raise(std::move(entity.error()));
    call.world().setName(*entity, text.view());
    return call.bridge.newEntityObject(*entity, prototype);
}

JSValue construct(const Call& call) {
    const js::Value prototype = call.bridge.own(JS_GetProperty(call.context, call.self, call.bridge[Key::Prototype]));
    return prototype.isException() ? JS_EXCEPTION : newEntity(call, call[0], prototype.get());
}

JSValue getName(const Call& call, EntityData& data) {
    if (data.remains) return JS_DupValue(call.context, data.remains->name);
    return js::newString(call.context, call.bridge.nameOf(data.entity));
}

JSValue setName(const Call& call, EntityData& data) {
    const js::Text name(call.context, call[0]);
    if (!call.accept(name, "a name")) return JS_EXCEPTION;
    call.world().setName(data.entity, name.view());
    if (!data.remains) return JS_UNDEFINED;
    js::Value text = call.bridge.string(name.view());
    if (text.isException()) return JS_EXCEPTION;
    JS_FreeValue(call.context, std::exchange(data.remains->name, text.release()));
    return JS_UNDEFINED;
}

JSValue getGuid(const Call& call, EntityData& data) {
    if (call.world().has(data.entity, ComponentId::Id))
        return js::newString(call.context, call.world().id(data.entity));
    return js::newString(call.context, format("#{}", data.entity.number()));
}

JSValue getEnabled(const Call& call, EntityData& data) {
    return JS_NewBool(call.context, data.remains ? data.remains->enabled : call.lifecycle().enabled(data.entity));
}

JSValue setEnabled(const Call& call, EntityData& data) {
    if (data.remains) data.remains->enabled &= call.flag(0);
    return call.result(call.lifecycle().setEnabled(data.entity, call.flag(0)));
}

JSValue getParent(const Call& call, EntityData& data) {
    return call.bridge.wrap(call.world().parent(data.entity));
}

bool listChildren(const Call& call, Entity parent, JSValueConst array) {
    std::uint32_t count = 0;
    for (Entity child = call.world().firstChild(parent); child; child = call.world().nextSibling(child)) {
        js::Value object = call.bridge.own(call.bridge.wrap(child));
        if (object.isException() || !call.charge(kWrapWork) ||
            JS_DefinePropertyValueUint32(call.context, array, count++, object.release(), JS_PROP_C_W_E) < 0)
            return false;
    }
    return JS_SetPropertyStr(call.context, array, "length", JS_NewUint32(call.context, count)) >= 0;
}

JSValue childList(const Call& call, EntityData& data) {
    js::Value array = call.bridge.own(JS_NewArray(call.context));
    return !array.isException() && listChildren(call, data.entity, array.get()) ? array.release() : JS_EXCEPTION;
}

/// One array, which the lifecycle keeps up to date. Other rules change the hierarchy unseen, so it is also filled
/// again when first read in a tick.
JSValue getChildren(const Call& call, EntityData& data) {
    if (!data[Owned::Children] && !data.keep(call.context, Owned::Children, JS_NewArray(call.context)))
        return JS_EXCEPTION;
    const std::uint64_t stamp = call.bridge.director().now() + 1;
    if (std::exchange(data.extras->childrenChecked, stamp) != stamp &&
        !listChildren(call, data.entity, data[Owned::Children].get()))
        return JS_EXCEPTION;
    return JS_DupValue(call.context, data[Owned::Children].get());
}

/// Climbs only when it must, and is charged for it.
std::optional<bool> isUnder(const Call& call, Entity entity, Entity ancestor) {
    if (!call.world().firstChild(ancestor)) return false;
    std::uint64_t steps = 0;
    while ((entity = call.world().parent(entity)) && entity != ancestor) steps++;
    return call.charge(steps) ? std::optional(static_cast<bool>(entity)) : std::nullopt;
}

JSValue isDescendantOf(const Call& call, EntityData& data) {
    const EntityData* other = entityData(call[0]);
    const std::optional<bool> under = isUnder(call, data.entity, other ? other->entity : Entity{});
    return under ? JS_NewBool(call.context, *under) : JS_EXCEPTION;
}

JSValue insert(const Call& call, Entity parent, std::uint32_t index) {
    const EntityData* child = call.entity(call[0]);
    const std::optional<bool> loop = child ? isUnder(call, parent, child->entity) : std::nullopt;
    if (!loop) return JS_EXCEPTION;
    if (*loop || child->entity == parent || child->entity == World::root()) {
        const std::string_view why = child->entity == World::root() ? "is the root" : "would be its own ancestor";
        return throwError(call.context, ErrorKind::Plain,
                          format("{} cannot be a child of {}: it {}", quote(call.bridge.nameOf(child->entity)),
                                 quote(call.bridge.nameOf(parent)), why));
    }
    return call.result(call.lifecycle().addChild(parent, child->entity, index));
}

JSValue addChild(const Call& call, EntityData& data) {
    return insert(call, data.entity, UINT32_MAX);
}

JSValue insertChild(const Call& call, EntityData& data) {
    // Counts as `splice` does.
    double index = asNumber(call[1]).value_or(0);
    if (index >= 0 || std::isnan(index)) return insert(call, data.entity, index >= 1 ? call.place(1) : 0);
    const EntityData* child = entityData(call[0]);
    std::uint64_t count = 0;
    for (Entity other = call.world().firstChild(data.entity); other; other = call.world().nextSibling(other))
        count += child && other == child->entity ? 0 : 1;
    index = std::max(0.0, std::trunc(index) + static_cast<double>(count));
    return call.charge(count) ? insert(call, data.entity, static_cast<std::uint32_t>(index)) : JS_EXCEPTION;
}

JSValue remove(const Call& call, EntityData& data) {
    return call.result(call.lifecycle().detach(data.entity));
}

JSValue destroy(const Call& call, EntityData& data) {
    return call.result(call.lifecycle().destroy(data.entity));
}

JSValue clone(const Call& call, EntityData& data) {
    if (call.world().alive(data.entity)) {
        const Entity copy = call.bridge.director().clone(data.entity);
        return copy ? call.bridge.wrap(copy) : call.bridge.raise();
    }
    const js::Value name = call.bridge.own(getName(call, data));
    const JSValue copy = newEntity(call, name.get(), call.bridge.own(JS_GetPrototype(call.context, call.self)).get());
    if (data.remains && !JS_IsException(copy))
        call.world().setLocalTransform(entityData(copy)->entity, data.remains->transform);
    return copy;
}

JSValue findByName(const Call& call, EntityData& data) {
    if (!JS_IsString(call[0])) return JS_NULL;
    const js::Text name(call.context, call[0]);
    if (!name) return JS_EXCEPTION;
    Entity entity = data.entity;
    std::uint64_t work = name.view().size() / 16;
    for (; entity && call.bridge.nameOf(entity) != name.view(); work += 2)
        entity = call.world().nextInSubtree(entity, data.entity);
    return call.charge(work) ? call.bridge.wrap(entity) : JS_EXCEPTION;
}

/// The descendants that have this tag or, without one, any tag.
JSValue findTagged(const Call& call, EntityData& data) {
    const World& world = call.world();
    const js::Text tag(call.context, call[1]);
    if (!tag) return JS_EXCEPTION;
    ArrayBuilder found(call.context);
    for (Entity entity = data.entity; (entity = world.nextInSubtree(entity, data.entity));) {
        const std::size_t bytes = world.texts()[world.get(entity, ComponentId::Tags, 0).as<TextId>()].size();
        if (!call.charge(2 + bytes / 32)) return JS_EXCEPTION;
        const bool wanted = JS_IsString(call[1]) ? world.hasTag(entity, tag.view()) : bytes > 0;
        if (wanted && !found.push(call.bridge.wrap(entity))) return JS_EXCEPTION;
    }
    return found.finish();
}

std::size_t tagBytes(const Call& call, Entity entity) {
    return call.world().texts()[call.world().get(entity, ComponentId::Tags, 0).as<TextId>()].size();
}

JSValue tagList(const Call& call, EntityData& data) {
    if (data.remains) return JS_DupValue(call.context, data.remains->tags);
    return call.charge(tagBytes(call, data.entity) / 4) ? call.bridge.newTagList(data.entity) : JS_EXCEPTION;
}

JSValue hasTag(const Call& call, EntityData& data) {
    const js::Text tag(call.context, call[1]);
    if (!tag || !call.charge((tagBytes(call, data.entity) + tag.view().size()) / 32)) return JS_EXCEPTION;
    return JS_NewBool(call.context, call.world().hasTag(data.entity, tag.view()));
}

JSValue setTag(const Call& call, EntityData& data) {
    const js::Text tag(call.context, call[1]);
    const std::size_t bytes = tagBytes(call, data.entity);
    if (!call.accept(tag, "a tag") || !call.charge(bytes / 4)) return JS_EXCEPTION;
    if (!call.flag(2)) return JS_NewBool(call.context, call.world().removeTag(data.entity, tag.view()));
    if (bytes <= kMaxTagBytes) return JS_NewBool(call.context, call.world().addTag(data.entity, tag.view()));
    return throwError(call.context, ErrorKind::Range,
                      format("an entity's tags can take at most {} bytes", kMaxTagBytes));
}

JSValue isAlive(const Call& call, EntityData& data) {
    return JS_NewBool(call.context, call.world().alive(data.entity));
}

JSValue adopt(const Call& call, EntityData& data) {
    call.lifecycle().adopt(data.entity);
    return JS_UNDEFINED;
}

JSValue cloneOf(const Call& call, EntityData& data) {
    const Entity copy = call.bridge.director().cloneOf(data.entity);
    return copy == data.entity ? JS_DupValue(call.context, call[0]) : call.bridge.wrap(copy);
}

} // namespace

void addEntityBindings(Bindings& bindings) {
    constexpr HostClass kEntity = HostClass::Entity;
    bindings.baseClass<construct>(kEntity, "EntityBase");
    bindings.property<onThis<getName>, onThis<setName>>(kEntity, "name");
    bindings.property<onThis<getEnabled>, onThis<setEnabled>>(kEntity, "enabled");
    bindings.getter<onThis<getGuid>>(kEntity, "guid");
    bindings.getter<onThis<getParent>>(kEntity, "parent");
    bindings.getter<onThis<getChildren>>(kEntity, "children");
    bindings.method<onThis<isDescendantOf>>(kEntity, "isDescendantOf");
    bindings.method<onThis<addChild>>(kEntity, "addChild");
    bindings.method<onThis<insertChild>>(kEntity, "insertChild");
    bindings.method<onThis<remove>>(kEntity, "remove");
    bindings.method<onThis<destroy>>(kEntity, "destroy");
    bindings.method<onThis<clone>>(kEntity, "clone");
    bindings.method<onThis<findByName>>(kEntity, "findByName");

    bindings.function<onFirst<childList>>("childList");
    bindings.function<onFirst<findTagged>>("findTagged");
    bindings.function<onFirst<tagList>>("tagList");
    bindings.function<onFirst<hasTag>>("hasTag");
    bindings.function<onFirst<setTag>>("setTag");
    bindings.function<onFirst<isAlive>>("isAlive");
    bindings.function<onFirst<adopt>>("adopt");
    bindings.function<onFirst<cloneOf>>("cloneOf");
}

} // namespace rondo::scripts
