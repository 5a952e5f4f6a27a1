// What js/physics/ needs of the entities' bodies. It has checked the types of the values already.
#include "bindings.hpp"
#include "shape_numbers.hpp"

#include <rondo/core/text.hpp>
#include <rondo/physics/entity_bodies.hpp>

#include <algorithm>
#include <cmath>

namespace rondo::scripts {
namespace {

using physics::Bodies;
using physics::BodySettings;

constexpr std::uint64_t kReadWork = 5, kChangeWork = 30, kRebuildWork = 200, kShapeWork = 600, kRayWork = 100,
                        kHitWork = 30;
/// A query first takes in what has moved, which means a look at every body.
constexpr std::uint64_t kBodiesPerWork = 4;

/// The body of a collision component that has no rigid body. The two masks are PlayCanvas's.
constexpr BodySettings kTrigger{.type = physics::BodyType::Static, .sensor = true, .category = 16, .mask = 0xffed};
/// The body that a script adds, before its own options. These are the ways of Bullet, on which PlayCanvas runs.
constexpr BodySettings kScripted{.frictionCombine = physics::Combine::Multiply,
                                 .restitutionCombine = physics::Combine::Multiply,
                                 .touchesNonDynamic = true};

enum class Push : std::uint8_t { Force, Torque, Impulse, TorqueImpulse };

/// A call whose first argument is a living entity, in a game that has physics.
struct BodyCall : Call {
    Bodies& bodies;
    Entity entity;

    /// Undefined, or the refusal as an exception.
    [[nodiscard]] JSValue settle(Status status, std::string_view component = "rigidbody") const {
        if (status) return JS_UNDEFINED;
        if (status.error().severity == Severity::Limit) return bridge.raise(std::move(status.error()));
        return throwError(context, ErrorKind::Range,
                          format("{} of {}: {}", component, quote(bridge.nameOf(entity)), status.error().message));
    }
};

/// With no physics, or a destroyed entity, it gives undefined.
template <JSValue Body(const BodyCall&), std::uint64_t Work = kChangeWork>
JSValue onBody(const Call& call) {
    const EntityData* data = call.entity(call[0]);
    if (!data || !call.charge(Work)) return JS_EXCEPTION;
    Bodies* bodies = call.bridge.bodies();
    return bodies && call.world().alive(data->entity) ? Body({call, *bodies, data->entity}) : JS_UNDEFINED;
}

double numberAt(const Call& call, std::size_t index) {
    return asNumber(call[index]).value_or(NAN);
}

Vec3 vectorAt(const Call& call, std::size_t first) {
    return {numberAt(call, first), numberAt(call, first + 1), numberAt(call, first + 2)};
}

// Components

JSValue hasPhysical(const BodyCall& call) {
    const js::Text name(call.context, call[1]);
    if (name.view() == "collision") return JS_NewBool(call.context, call.bodies.collider(call.entity).has_value());
    if (name.view() == "character") return JS_NewBool(call.context, call.bodies.character(call.entity).has_value());
    return JS_NewBool(call.context, call.bodies.body(call.entity).value_or(kTrigger) != kTrigger);
}

/// Visits the settings that scripts see, in the order of `SETTINGS` in rigidbody.mjs.
void eachSetting(BodySettings& body, auto visit) {
    [&](auto&... fields) {
        (visit(fields), ...);
    }(body.type, body.mass, body.friction, body.restitution, body.linearDamping, body.angularDamping, body.lockPosition,
      body.lockRotation, body.gravityScale, body.continuous, body.category, body.mask);
}

JSValue body(const BodyCall& call) {
    BodySettings settings = call.bodies.body(call.entity).value_or(kTrigger);
    std::vector<double> numbers;
    eachSetting(settings, [&]<class Field>(Field field) {
        if constexpr (std::same_as<Field, physics::Axes>)
            numbers.push_back((field.x ? 1 : 0) | (field.y ? 2 : 0) | (field.z ? 4 : 0));
        else
            numbers.push_back(static_cast<double>(field));
    });
    return newNumbers(call.context, numbers);
}

/// (entity, whether it is new, ...settings): one that is undefined stays as it is.
JSValue setBody(const BodyCall& call) {
    BodySettings settings = call.flag(1) ? kScripted : call.bodies.body(call.entity).value_or(kScripted);
    std::size_t argument = 1;
    eachSetting(settings, [&]<class Field>(Field& field) {
        if (JS_IsUndefined(call[++argument])) return;
        const std::uint32_t whole = call.place(argument);
        if constexpr (std::same_as<Field, physics::Axes>)
            field = {(whole & 1) != 0, (whole & 2) != 0, (whole & 4) != 0};
        else if constexpr (std::same_as<Field, physics::BodyType>)
            field = static_cast<Field>(std::min(whole, 2U));
        else if constexpr (std::same_as<Field, double>)
            field = numberAt(call, argument);
        else
            field = static_cast<Field>(whole);
    });
    return call.settle(call.bodies.setBody(call.entity, settings));
}

JSValue makeTrigger(const BodyCall& call) {
    return call.settle(call.bodies.setBody(call.entity, kTrigger), "collision");
}

JSValue removeBody(const BodyCall& call) {
    return call.settle(call.bodies.removeBody(call.entity));
}

JSValue collider(const BodyCall& call) {
    std::vector<double> numbers;
    appendNumbers(call.bodies.collider(call.entity).value_or(physics::Shape()), numbers);
    return call.charge(numbers.size()) ? newNumbers(call.context, numbers) : JS_EXCEPTION;
}

/// (entity, numbers): undefined removes it.
JSValue setCollider(const BodyCall& call) {
    if (JS_IsUndefined(call[1])) return call.settle(call.bodies.removeCollider(call.entity), "collision");
    std::vector<double> numbers;
    for (std::uint32_t index = 0;; index++) {
        const js::Value item = call.bridge.own(JS_GetPropertyUint32(call.context, call[1], index));
        if (item.isException() || !call.charge(kReadWork)) return JS_EXCEPTION;
        if (JS_IsUndefined(item.get())) break;
        numbers.push_back(asNumber(item.get()).value_or(NAN));
    }
    return call.settle(call.bodies.setCollider(call.entity, shapeFromNumbers(numbers)), "collision");
}

/// A number that changes when anything below the entity is added, moved or switched.
JSValue subtreeDigest(const BodyCall& call) {
    const World& world = call.world();
    Hasher hasher;
    const auto add = [&](auto... numbers) { (hasher.number(static_cast<double>(numbers)), ...); };
    const Vec3 size = world.localScale(call.entity);
    add(size.x, size.y, size.z);
    for (Entity below = call.entity; (below = world.nextInSubtree(below, call.entity));) {
        if (!call.charge(kReadWork)) return JS_EXCEPTION;
        const auto [at, turn, scale] = world.localTransform(below);
        add(below.number(), world.parent(below).number(), world.enabled(below), at.x, at.y, at.z, turn.x, turn.y,
            turn.z, turn.w, scale.x, scale.y, scale.z);
    }
    return JS_NewFloat64(call.context, static_cast<double>(hasher.digest() >> 11));
}

/// (entity, ancestor): whether it and all between the two have their own flags on.
JSValue isEnabledBelow(const BodyCall& call) {
    const EntityData* top = call.Call::entity(call[1]);
    if (!top) return JS_EXCEPTION;
    Entity entity = call.entity;
    for (; entity != top->entity && call.world().enabled(entity); entity = call.world().parent(entity))
        if (!call.charge(1)) return JS_EXCEPTION;
    return JS_NewBool(call.context, entity == top->entity);
}

// Motion

/// (entity, angular, a Vec3 to fill)
JSValue getVelocity(const BodyCall& call) {
    const auto [x, y, z] = call.flag(1) ? call.bodies.angularVelocity(call.entity) : call.bodies.velocity(call.entity);
    for (const auto& [key, part] : {std::pair(Key::X, x), {Key::Y, y}, {Key::Z, z}})
        if (JS_SetProperty(call.context, call[2], call.bridge[key], JS_NewFloat64(call.context, part)) < 0)
            return JS_EXCEPTION;
    return JS_UNDEFINED;
}

JSValue setVelocity(const BodyCall& call) {
    const Vec3 velocity = vectorAt(call, 2);
    return call.settle(call.flag(1) ? call.bodies.setAngularVelocity(call.entity, velocity)
                                    : call.bodies.setVelocity(call.entity, velocity));
}

JSValue push(const BodyCall& call) {
    const Vec3 amount = vectorAt(call, 2);
    switch (static_cast<Push>(call.place(1))) {
    case Push::Force: return call.settle(call.bodies.addForce(call.entity, amount));
    case Push::Torque: return call.settle(call.bodies.addTorque(call.entity, amount));
    case Push::Impulse: return call.settle(call.bodies.addImpulse(call.entity, amount));
    case Push::TorqueImpulse: break;
    }
    return call.settle(call.bodies.addAngularImpulse(call.entity, amount));
}

JSValue teleport(const BodyCall& call) {
    std::optional<Quat> rotation;
    if (!JS_IsUndefined(call[4]))
        rotation = {numberAt(call, 4), numberAt(call, 5), numberAt(call, 6), numberAt(call, 7)};
    return call.settle(call.bodies.teleport(call.entity, vectorAt(call, 1), rotation));
}

JSValue wake(const BodyCall& call) {
    return call.settle(call.bodies.wake(call.entity));
}

JSValue isAwake(const BodyCall& call) {
    return JS_NewBool(call.context, call.bodies.awake(call.entity));
}

JSValue isGrounded(const BodyCall& call) {
    return JS_NewBool(call.context, call.bodies.grounded(call.entity));
}

JSValue steer(const BodyCall& call) {
    return call.settle(call.bodies.setIntent(call.entity, numberAt(call, 1), numberAt(call, 2), call.flag(3)),
                       "character");
}

// The world

JSValue gravity(const Call& call) {
    if (!call.bridge.bodies()) return JS_UNDEFINED;
    const auto [x, y, z] = call.bridge.bodies()->gravity();
    return newNumbers(call.context, {{x, y, z}});
}

JSValue setGravity(const Call& call) {
    Bodies* bodies = call.bridge.bodies();
    if (!bodies) return JS_UNDEFINED;
    if (!call.charge(kChangeWork + bodies->count())) return JS_EXCEPTION;
    Status status = bodies->setGravity(vectorAt(call, 0));
    return status ? JS_UNDEFINED : call.bridge.raise(std::move(status.error()));
}

/// (group, mask)
physics::EntityFilter filterAt(const Call& call, std::size_t first) {
    return {.bodies = {.mask = static_cast<std::uint16_t>(call.place(first + 1)),
                       .category = static_cast<std::uint16_t>(call.place(first)),
                       .sensors = true}};
}

/// (start, end, group, mask, all)
JSValue raycast(const Call& call) {
    ArrayBuilder found(call.context);
    Bodies* bodies = call.bridge.bodies();
    const Vec3 start = vectorAt(call, 0), path = vectorAt(call, 3) - start;
    if (!bodies || length(path) == 0) return found.finish();
    if (!call.charge(kRayWork + bodies->count() / kBodiesPerWork)) return JS_EXCEPTION;

    const physics::Ray ray{.origin = start, .direction = path, .maxDistance = length(path), .hitFromInside = false};
    const physics::EntityFilter filter = filterAt(call, 6);
    const auto add = [&](const physics::EntityHit<physics::RayHit>& hit) {
        const auto [point, normal] = std::pair(hit.point, hit.normal);
        const double fraction = hit.distance / ray.maxDistance;
        return call.charge(kHitWork) && found.push(call.bridge.wrap(hit.entity)) &&
               found.push(
                   newNumbers(call.context, {{point.x, point.y, point.z, normal.x, normal.y, normal.z, fraction}}));
    };
    if (call.flag(8)) {
        auto hits = bodies->raycastAll(ray, filter);
        if (!hits) return call.bridge.raise(std::move(hits.error()));
        return std::ranges::all_of(*hits, add) ? found.finish() : JS_EXCEPTION;
    }
    auto hit = bodies->raycast(ray, filter);
    if (!hit) return call.bridge.raise(std::move(hit.error()));
    return !*hit || add(**hit) ? found.finish() : JS_EXCEPTION;
}

/// (centre, radius, group, mask)
JSValue overlapSphere(const Call& call) {
    ArrayBuilder found(call.context);
    Bodies* bodies = call.bridge.bodies();
    if (!bodies) return found.finish();
    if (!call.charge(kRayWork + bodies->count() / kBodiesPerWork)) return JS_EXCEPTION;
    auto hits =
        bodies->overlap({physics::Sphere{numberAt(call, 3)}}, {.position = vectorAt(call, 0)}, filterAt(call, 4));
    if (!hits) return call.bridge.raise(std::move(hits.error()));
    const auto add = [&](const auto& hit) { return call.charge(kHitWork) && found.push(call.bridge.wrap(hit.entity)); };
    return std::ranges::all_of(*hits, add) ? found.finish() : JS_EXCEPTION;
}

// Contacts

JSValue connectPhysics(const Call& call) {
    const auto keep = [&](std::size_t index) { return ObjectRef(JS_DupValue(call.context, call[index])); };
    call.bridge.contacts().connect({keep(0), keep(1), keep(2), keep(3)});
    return JS_UNDEFINED;
}

JSValue watchContacts(const BodyCall& call) {
    call.bridge.contacts().watch(call.entity, static_cast<std::uint8_t>(call.place(1)));
    return JS_UNDEFINED;
}

JSValue watchAllContacts(const Call& call) {
    call.bridge.contacts().watchAll(call.bridge.bodies() && call.flag(0));
    return JS_UNDEFINED;
}

} // namespace

void addPhysicsBindings(Bindings& bindings) {
    bindings.function<onBody<hasPhysical, kReadWork>>("hasPhysical");
    bindings.function<onBody<body>>("body");
    bindings.function<onBody<setBody, kRebuildWork>>("setBody");
    bindings.function<onBody<makeTrigger>>("makeTrigger");
    bindings.function<onBody<removeBody>>("removeBody");
    bindings.function<onBody<collider>>("collider");
    bindings.function<onBody<setCollider, kShapeWork>>("setCollider");
    bindings.function<onBody<subtreeDigest, kReadWork>>("subtreeDigest");
    bindings.function<onBody<isEnabledBelow, kReadWork>>("isEnabledBelow");
    bindings.function<onBody<getVelocity, kReadWork>>("getVelocity");
    bindings.function<onBody<setVelocity>>("setVelocity");
    bindings.function<onBody<push>>("push");
    bindings.function<onBody<teleport, kRebuildWork>>("teleport");
    bindings.function<onBody<wake>>("wake");
    bindings.function<onBody<isAwake, kReadWork>>("isAwake");
    bindings.function<onBody<isGrounded, kReadWork>>("isGrounded");
    bindings.function<onBody<steer>>("steer");
    bindings.function<gravity>("gravity");
    bindings.function<setGravity>("setGravity");
    bindings.function<raycast>("raycast");
    bindings.function<overlapSphere>("overlapSphere");
    bindings.function<connectPhysics>("connectPhysics");
    bindings.function<onBody<watchContacts, kReadWork>>("watchContacts");
    bindings.function<watchAllContacts>("watchAllContacts");
}

} // namespace rondo::scripts
