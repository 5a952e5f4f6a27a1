// The part of `drift/physics` that takes `Colliders`: the static, solid bodies.
#include "host/modules/binding.hpp"
#include "host/modules/modules.hpp"

#include <rondo/physics/entity_bodies.hpp>

namespace rondo::drift {
namespace {

constexpr std::int64_t kHitWork = 300;
/// A box's centre and half extents.
constexpr std::uint32_t kColliderBytes = 6 * sizeof(float);

struct Colliders : Resource {
    static constexpr std::string_view kType = "Colliders";
};

/// The oldest wins a tie.
Result<BodyView::Found> findNearest(Ecs& ecs, Vec3 centre, double radius) {
    BodyView::Found nearest;
    physics::Bodies* bodies = libraryOf(ecs).bodies.beginQuery(ecs);
    if (!bodies || radius < 0) return nearest;
    // The probe reaches a little further than the radius, so that what lies exactly on it is found.
    constexpr physics::Sphere kProbe{0.01};
    const auto hits = bodies->overlap(kProbe, {.position = centre, .margin = std::min(radius, physics::kMaxShapeSize)},
                                      {.bodies = {.dynamic = false}});
    if (!hits) return std::unexpected(hits.error());
    ecs.work() -= kHitWork * std::ssize(*hits);
    for (const auto& hit : *hits) {
        const Vec3 point = hit.depth > kProbe.radius ? centre : hit.point;
        const double distance = static_cast<float>(length(point - centre));
        if (hit.type == physics::BodyType::Static && distance <= radius &&
            (!nearest.entity || distance < nearest.reach))
            nearest = {hit.entity, point, hit.normal, distance};
    }
    return nearest;
}

std::uint32_t countColliders(Ecs& ecs) {
    const physics::Bodies* bodies = libraryOf(ecs).bodies.beginQuery(ecs);
    if (!bodies) return 0;
    ecs.work() -= static_cast<std::int64_t>(bodies->count());
    return static_cast<std::uint32_t>(bodies->obstacleCount());
}

} // namespace

void addColliderFunctions(std::vector<HostFunction>& table) {
    constexpr Effect kRead = Effect::PhysicsRead, kWrite = Effect::PhysicsWrite;
    ModuleBuilder module("drift/physics", table);
    module.add("anyWithin", {"colliders x y z radius", kRead, "Whether one comes that near to the point."},
               [](Ecs& ecs, Colliders, Vec3 centre, float radius) {
                   return findNearest(ecs, centre, radius).transform([](auto found) { return bool{found.entity}; });
               });
    module.add("nearestWithin", {"colliders x y z radius", kRead, "The same, and notes the nearest."},
               [](Ecs& ecs, Colliders, Vec3 centre, float radius) {
                   return findNearest(ecs, centre, radius).transform([&](auto found) {
                       libraryOf(ecs).bodies.near = found;
                       return bool{found.entity};
                   });
               });
    module.add("nearCollider", {"colliders", kRead, "Its body, or -1."}, [](Ecs& ecs, Colliders) {
        BodyView& view = libraryOf(ecs).bodies;
        return view.indexOf(ecs, view.near.entity);
    });
    module.addVector({"nearX", "nearY", "nearZ"},
                     {"colliders", kRead, "Its nearest point: from inside, the point itself."},
                     [](Ecs& ecs, Colliders) { return libraryOf(ecs).bodies.near.point; });
    module.add("nearDistance", {"colliders", kRead, "How far that is."},
               [](Ecs& ecs, Colliders) { return static_cast<float>(libraryOf(ecs).bodies.near.reach); });
    module.add("colliderCount", {"colliders", kRead, "How many there are."},
               [](Ecs& ecs, Colliders) { return countColliders(ecs); });
    module.add("colliderCapacity", {"colliders", kRead, "The game's `limits.bodies`."},
               [](Ecs& ecs, Colliders) { return servicesOf(ecs).mostBodies; });
    module.add("colliderBytes", {"colliders", kRead, "24 for each: a nominal size, the same on every machine."},
               [](Ecs& ecs, Colliders) { return countColliders(ecs) * kColliderBytes; });
    module.add("beginColliderGroup", {"colliders", kWrite, "Opens a group. Traps if one is open."},
               [](Ecs& ecs, Colliders) { return libraryOf(ecs).groups.begin(); });
    module.add(
        "addColliderBox",
        {"colliders x y z halfX halfY halfZ", kWrite, "Adds to it a new entity: an unseen, static box."},
        [](Ecs& ecs, Colliders, Vec3 centre, Vec3 half) { return libraryOf(ecs).groups.addBox(ecs, centre, half); });
    module.add("endColliderGroup", {"colliders", kWrite, "Closes it, and gives its number."},
               [](Ecs& ecs, Colliders) { return libraryOf(ecs).groups.end(); });
    module.add("removeColliderGroup", {"colliders group", kWrite, "Takes its boxes away, if it still has any."},
               [](Ecs& ecs, Colliders, std::uint32_t group) { return libraryOf(ecs).groups.remove(ecs, group); });
}

} // namespace rondo::drift
