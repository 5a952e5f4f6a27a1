// The part of `drift/physics` that takes a `PhysicsWorld`.
#include "host/modules/binding.hpp"
#include "host/modules/modules.hpp"

#include <rondo/physics/entity_bodies.hpp>

namespace rondo::drift {
namespace {

using physics::Bodies;

/// Changing one body, which wakes its neighbours.
constexpr std::int64_t kChangeWork = 200;

struct PhysicsWorld : Resource {
    static constexpr std::string_view kType = "PhysicsWorld";
};
struct ContactKind {
    static constexpr std::string_view kType = "ContactKind";
    static constexpr Type kPart = Type::U8;
    physics::ContactPhase phase{};
};

BodyView& viewOf(Ecs& ecs) {
    return libraryOf(ecs).bodies;
}

/// Zero if there is no such body.
template <class Read>
auto read(Ecs& ecs, std::int32_t body, Read get) {
    const Entity entity = viewOf(ecs).entityOf(ecs, body);
    return entity ? get(*servicesOf(ecs).bodies, entity) : std::invoke_result_t<Read, Bodies&, Entity>{};
}

/// Does nothing if there is no such body, or it is of a type that cannot be changed so.
template <class Change>
Status change(Ecs& ecs, std::int32_t body, Change apply) {
    ecs.work() -= kChangeWork;
    Status status = read(ecs, body, apply);
    return !status && status.error().code == "physics.wrong-body" ? Status() : status;
}

Status push(Ecs& ecs, std::int32_t body, Vec3 impulse, Vec3 at) {
    return change(ecs, body, [&](Bodies& bodies, Entity entity) { return bodies.addImpulse(entity, impulse, at); });
}

Result<bool> raycast(Ecs& ecs, const physics::Ray& ray, std::int32_t mask) {
    BodyView::Found& found = viewOf(ecs).hit;
    found = {};
    Bodies* bodies = viewOf(ecs).beginQuery(ecs);
    if (!bodies || ray.direction == Vec3{} || ray.maxDistance <= 0) return false;
    const auto hit = bodies->raycast(ray, {.bodies = {.mask = static_cast<std::uint16_t>(mask)}});
    if (!hit) return std::unexpected(hit.error());
    if (*hit) found = {(*hit)->entity, (*hit)->point, (*hit)->normal, (*hit)->distance / ray.maxDistance};
    return hit->has_value();
}

/// The lower index first.
std::pair<std::int32_t, std::int32_t> partiesOf(Ecs& ecs, std::int32_t index) {
    BodyView& view = viewOf(ecs);
    const BodyView::Contact contact = view.contact(index);
    const std::int32_t first = view.indexOf(ecs, contact.first), second = view.indexOf(ecs, contact.second);
    return {std::min(first, second), std::max(first, second)};
}

void addReads(ModuleBuilder& module) {
    constexpr Effect kRead = Effect::PhysicsRead;
    module.add("bodyCount", {"physics", kRead, "How many entities are simulated."},
               [](Ecs& ecs, PhysicsWorld) { return viewOf(ecs).count(ecs); });
    module.add("bodyOf", {"physics entity", kRead, "An entity's body, or -1."},
               [](Ecs& ecs, PhysicsWorld, Entity entity) { return viewOf(ecs).indexOf(ecs, entity); });
    module.add("entityOf", {"physics body", kRead, "A body's entity."},
               [](Ecs& ecs, PhysicsWorld, std::int32_t body) { return viewOf(ecs).entityOf(ecs, body); });
    module.addVector({"bodyX", "bodyY", "bodyZ"}, {"physics body", kRead, "Its place in the world."},
                     [](Ecs& ecs, PhysicsWorld, std::int32_t body) {
                         return read(ecs, body, [&](Bodies&, Entity entity) { return placeOf(ecs, entity); });
                     });
    module.addVector({"bodyVelX", "bodyVelY", "bodyVelZ"}, {"physics body", kRead, "Its velocity."},
                     [](Ecs& ecs, PhysicsWorld, std::int32_t body) {
                         return read(ecs, body, [](Bodies& bodies, Entity entity) { return bodies.velocity(entity); });
                     });
    module.add(
        "bodyMass", {"physics body", kRead, "0 unless it is dynamic."}, [](Ecs& ecs, PhysicsWorld, std::int32_t body) {
            return read(ecs, body, [](Bodies& bodies, Entity entity) {
                const auto settings = bodies.body(entity);
                return settings && settings->type == physics::BodyType::Dynamic ? static_cast<float>(settings->mass)
                                                                                : 0;
            });
        });
    module.add("sleeping", {"physics body", kRead, "Whether it is at rest. A static one always is."},
               [](Ecs& ecs, PhysicsWorld, std::int32_t body) {
                   return read(ecs, body, [](Bodies& bodies, Entity entity) { return !bodies.awake(entity); });
               });
}

void addRays(ModuleBuilder& module) {
    constexpr Effect kRead = Effect::PhysicsRead;
    module.add("raycast",
               {"physics x y z dx dy dz maxDistance mask", kRead,
                "Whether a ray meets a solid body whose category shares a bit with `mask`; -1 is all."},
               [](Ecs& ecs, PhysicsWorld, Vec3 origin, Vec3 direction, float maxDistance, std::int32_t mask) {
                   return raycast(ecs, {origin, direction, maxDistance}, mask);
               });
    module.add("hitBody", {"physics", kRead, "What the last ray met first, or -1."},
               [](Ecs& ecs, PhysicsWorld) { return viewOf(ecs).indexOf(ecs, viewOf(ecs).hit.entity); });
    module.addVector({"hitX", "hitY", "hitZ"}, {"physics", kRead, "Where."},
                     [](Ecs& ecs, PhysicsWorld) { return viewOf(ecs).hit.point; });
    module.addVector({"hitNormalX", "hitNormalY", "hitNormalZ"},
                     {"physics", kRead, "Which way the surface faces there."},
                     [](Ecs& ecs, PhysicsWorld) { return viewOf(ecs).hit.normal; });
    module.add("hitFraction", {"physics", kRead, "How far along, as a share of `maxDistance`."},
               [](Ecs& ecs, PhysicsWorld) { return static_cast<float>(viewOf(ecs).hit.reach); });
}

void addContacts(ModuleBuilder& module) {
    constexpr Effect kRead = Effect::PhysicsRead;
    constexpr std::string_view kParties = "The lower and the higher of its bodies. One that has gone is -1.";
    module.add("contactCount", {"physics", kRead, "How many pairs touched or parted in the last tick's step."},
               [](Ecs& ecs, PhysicsWorld) { return viewOf(ecs).contactCount(); });
    module.add(
        "contactKind", {"physics contact", kRead, "`Enter`, `Stay` or `Exit`."},
        [](Ecs& ecs, PhysicsWorld, std::int32_t index) { return ContactKind{viewOf(ecs).contact(index).phase}; });
    module.add("contactA", {"physics contact", kRead, kParties},
               [](Ecs& ecs, PhysicsWorld, std::int32_t index) { return partiesOf(ecs, index).first; });
    module.add("contactB", {"physics contact", kRead, kParties},
               [](Ecs& ecs, PhysicsWorld, std::int32_t index) { return partiesOf(ecs, index).second; });
}

void addWrites(ModuleBuilder& module) {
    constexpr Effect kWrite = Effect::PhysicsWrite;
    module.add(
        "applyImpulse", {"physics body x y z atX atY atZ", kWrite, "Pushes a dynamic body at a point of the world."},
        [](Ecs& ecs, PhysicsWorld, std::int32_t body, Vec3 impulse, Vec3 at) { return push(ecs, body, impulse, at); });
    module.add("applyForce",
               {"physics body x y z dt atX atY atZ", kWrite, "The impulse of that force over `dt` seconds."},
               [](Ecs& ecs, PhysicsWorld, std::int32_t body, Vec3 force, float dt, Vec3 at) {
                   return push(ecs, body, force * dt, at);
               });
    module.add("setVelocity", {"physics body x y z", kWrite, "Of a dynamic or kinematic body."},
               [](Ecs& ecs, PhysicsWorld, std::int32_t body, Vec3 velocity) {
                   return change(ecs, body,
                                 [&](Bodies& bodies, Entity entity) { return bodies.setVelocity(entity, velocity); });
               });
    module.add("setPosition", {"physics body x y z", kWrite, "Moves it and its entity at once. It keeps its velocity."},
               [](Ecs& ecs, PhysicsWorld, std::int32_t body, Vec3 position) {
                   return change(ecs, body,
                                 [&](Bodies& bodies, Entity entity) { return bodies.teleport(entity, position); });
               });
    module.add("wake", {"physics body", kWrite, "Ends its sleep."}, [](Ecs& ecs, PhysicsWorld, std::int32_t body) {
        return change(ecs, body, [](Bodies& bodies, Entity entity) { return bodies.wake(entity); });
    });
    module.add("setGravity", {"physics x y z", kWrite, "Until the scene changes."},
               [](Ecs& ecs, PhysicsWorld, Vec3 gravity) {
                   Bodies* bodies = viewOf(ecs).beginQuery(ecs);
                   return bodies ? bodies->setGravity(gravity) : Status();
               });
}

} // namespace

void addPhysicsModule(std::vector<HostFunction>& table) {
    ModuleBuilder module("drift/physics", table);
    addReads(module);
    addRays(module);
    addContacts(module);
    addWrites(module);
}

} // namespace rondo::drift
