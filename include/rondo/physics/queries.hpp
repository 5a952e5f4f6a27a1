// Questions about what lies where in a `PhysicsWorld`.
//
//     auto ground = world.raycast({.origin = feet, .direction = -kUp, .maxDistance = 2}, {.ignore = self});
//     auto wall = world.sweep(capsule, {.position = here, .motion = velocity * dt}, {.ignore = self});
#pragma once

#include <rondo/physics/bodies.hpp>

namespace rondo::physics {

struct QueryFilter {
    std::uint16_t mask = 0xffff; ///< Must share a bit with a body's category.
    /// If given, must share a bit with a body's mask: the query then meets what a body of this category would.
    std::optional<std::uint16_t> category;
    Body ignore;
    bool sensors = false; ///< Whether sensors are found.
    bool solids = true;   ///< Whether the other bodies are.
    bool dynamic = true;  ///< Whether dynamic bodies are.
};

struct Ray {
    Vec3 origin;
    Vec3 direction = kForward; ///< Of any length but zero.
    double maxDistance = 10'000;
    /// Whether a ray that starts inside a convex shape hits it, at distance zero. If not, it passes out unseen.
    bool hitFromInside = true;
};

struct RayHit {
    Body body;
    std::uint64_t user = 0;
    double distance = 0;
    Vec3 point;
    Vec3 normal; ///< Of the surface, on the side that the ray came from.

    bool operator==(const RayHit&) const = default;
};

/// A shape's straight path. A surface that the shape starts in or on is hit, at fraction zero, only if the motion
/// goes further into it.
struct Sweep {
    Vec3 position;
    Quat rotation;
    Vec3 motion;
};

struct Overlap {
    Vec3 position;
    Quat rotation;
    double margin = 0; ///< Also finds surfaces this near, which have a negative depth.
};

struct ShapeHit {
    Body body;
    std::uint64_t user = 0;
    double fraction = 0; ///< How much of a sweep's motion came before the hit.
    Vec3 point;          ///< On the body that was hit.
    Vec3 normal;         ///< Out of that body: moving the shape by `normal * depth` parts the two.
    /// Of the body's own face at `point`. On an edge it is, of the faces there, the one nearest to `normal`.
    Vec3 faceNormal;
    double depth = 0;
    BodyType type = BodyType::Static;
    bool sensor = false;

    bool operator==(const ShapeHit&) const = default;
};

} // namespace rondo::physics
