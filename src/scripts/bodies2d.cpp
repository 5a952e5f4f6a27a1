#include "bodies2d.hpp"

#include "bindings.hpp"

#include <rondo/physics/collision2d.hpp>

#include <algorithm>
#include <cmath>

namespace rondo::scripts {
namespace {

using physics::Collision2d;
using physics::Contact2d;

/// Each binding takes an entity first.
template <JSValue (*Body)(const Call&, Collision2d&, Entity)>
JSValue onEntity(const Call& call) {
    const EntityData* data = call.entity(call[0]);
    if (!data) return JS_EXCEPTION;
    Collision2d* collision = call.bridge.director().options().collision2d;
    return collision ? Body(call, *collision, data->entity) : JS_NULL;
}

double numberAt(const Call& call, std::size_t index) {
    return asNumber(call[index]).value_or(NAN);
}

JSValue outcome(const Call& call, Status status) {
    return status ? JS_TRUE : call.bridge.raise(std::move(status.error()));
}

ComponentId componentAt(const Call& call, const Collision2d& collision, std::size_t index) {
    return call.flag(index) ? collision.components().body : collision.components().collider;
}

JSValue has(const Call& call, Collision2d& collision, Entity entity) {
    return JS_NewBool(call.context, call.world().has(entity, componentAt(call, collision, 1)));
}

JSValue remove(const Call& call, Collision2d& collision, Entity entity) {
    call.world().remove(entity, componentAt(call, collision, 1));
    return JS_UNDEFINED;
}

JSValue body(const Call& call, Collision2d& collision, Entity entity) {
    const physics::Body2d it = collision.body(entity).value_or(physics::Body2d{});
    return newNumbers(call.context, std::array{it.type == physics::BodyType2d::Static ? 1.0 : 0.0, it.gravityScale});
}

/// (entity, isStatic, gravityScale)
JSValue setBody(const Call& call, Collision2d& collision, Entity entity) {
    const auto type = call.flag(1) ? physics::BodyType2d::Static : physics::BodyType2d::Kinematic;
    return outcome(call, collision.setBody(entity, {type, collision.velocity(entity), numberAt(call, 2)}));
}

/// (entity, vertical)
JSValue velocity(const Call& call, Collision2d& collision, Entity entity) {
    return JS_NewFloat64(call.context, call.flag(1) ? collision.velocity(entity).y : collision.velocity(entity).x);
}

JSValue setVelocity(const Call& call, Collision2d& collision, Entity entity) {
    return outcome(call, collision.setVelocity(entity, {numberAt(call, 1), numberAt(call, 2)}));
}

/// A bit each for down, up, left and right.
JSValue touching(const Call& call, Collision2d& collision, Entity entity) {
    const auto [down, up, left, right] = collision.touching(entity);
    return JS_NewInt32(call.context, (down ? 1 : 0) + (up ? 2 : 0) + (left ? 4 : 0) + (right ? 8 : 0));
}

JSValue collider(const Call& call, Collision2d& collision, Entity entity) {
    const auto [width, height, sensor, oneWay, filter] = collision.collider(entity).value_or(physics::Collider2d{});
    return newNumbers(call.context, std::array{width, height, sensor ? 1.0 : 0.0, oneWay ? 1.0 : 0.0,
                                               static_cast<double>(filter.category), static_cast<double>(filter.mask)});
}

/// (entity, width, height, sensor, oneWay, category, mask)
JSValue setCollider(const Call& call, Collision2d& collision, Entity entity) {
    physics::Collider2d given{numberAt(call, 1), numberAt(call, 2), call.flag(3), call.flag(4)};
    if (JS_ToUint32(call.context, &given.filter.category, call[5]) < 0 ||
        JS_ToUint32(call.context, &given.filter.mask, call[6]) < 0)
        return JS_EXCEPTION;
    return outcome(call, collision.setCollider(entity, given));
}

/// Tells one of a contact's two entities. The normal is to point towards it.
bool tell(Bridge& bridge, const Contact2d& contact, Entity entity, Entity other, int normalSign) {
    const bool ends = contact.phase == Contact2d::Phase::Exit, begins = contact.phase == Contact2d::Phase::Enter;
    JSContext* context = bridge.context();
    for (const char* name : {"body2d", "collider2d"}) {
        // An earlier listener may have put an end to either. An entity that no script has seen has no listeners.
        const World& world = bridge.world();
        if (!world.active(entity) || (!ends && !world.active(other)) || !JS_IsObject(bridge.find(entity))) return true;
        const js::Value parts = bridge.own(JS_GetProperty(context, bridge.find(entity), bridge[Key::Parts]));
        const js::Value part =
            bridge.own(JS_IsObject(parts.get()) ? JS_GetPropertyStr(context, parts.get(), name) : JS_UNDEFINED);
        if (!bridge.listensToAnything(part.get())) continue;

        const js::Value met = bridge.own(bridge.wrap(other));
        if (ends || contact.sensor) {
            const char* leaves = contact.sensor ? "triggerleave" : "collisionend";
            if ((ends || begins) && !bridge.fire(part.get(), ends ? leaves : "triggerenter", met.get())) return false;
            continue;
        }
        std::array normal{JS_NewInt32(context, normalSign * contact.normalX),
                          JS_NewInt32(context, normalSign * contact.normalY), JS_NewInt32(context, 0)};
        const js::Value result = bridge.own(JS_NewObject(context));
        const auto put = [&](const char* key, JSValue value) {
            return !JS_IsException(value) &&
                   JS_DefinePropertyValueStr(context, result.get(), key, value, JS_PROP_C_W_E) > 0;
        };
        if (!put("other", JS_DupValue(context, met.get())) ||
            !put("normal", JS_CallConstructor(context, bridge[Entry::Vec3], normal.size(), normal.data())) ||
            (begins && !bridge.fire(part.get(), "collisionstart", result.get())) ||
            !bridge.fire(part.get(), "contact", result.get()))
            return false;
    }
    return true;
}

} // namespace

void addBody2dBindings(Bindings& bindings) {
    bindings.function<onEntity<has>>("has2d");
    bindings.function<onEntity<remove>>("remove2d");
    bindings.function<onEntity<body>>("body2d");
    bindings.function<onEntity<setBody>>("setBody2d");
    bindings.function<onEntity<velocity>>("velocity2d");
    bindings.function<onEntity<setVelocity>>("setVelocity2d");
    bindings.function<onEntity<touching>>("touching2d");
    bindings.function<onEntity<collider>>("collider2d");
    bindings.function<onEntity<setCollider>>("setCollider2d");
}

bool deliverContacts2d(Bridge& bridge) {
    const js::Runtime::Scope scope(bridge.runtime());
    return std::ranges::all_of(bridge.director().options().collision2d->contacts(), [&](const Contact2d& contact) {
        return tell(bridge, contact, contact.entity, contact.other, 1) &&
               tell(bridge, contact, contact.other, contact.entity, -1);
    });
}

} // namespace rondo::scripts
