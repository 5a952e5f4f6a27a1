// What a character's capsule can find out about its surroundings.
#pragma once

#include <rondo/physics/character.hpp>

namespace rondo::physics::walking {

/// Sweeps use a capsule this much smaller than the skin, so that they never graze what the character rests on. That
/// is why the seam between two floors cannot catch it.
inline constexpr double kSlop = 0.002;
/// A correction below this is the noise of single precision. Ignoring it keeps a character at rest exactly still.
inline constexpr double kNoise = 1e-4;

[[nodiscard]] constexpr Vec3 flatten(Vec3 v) {
    return {v.x, 0, v.z};
}

/// A query that fails finds nothing, and `status` tells afterwards.
class Probe {
public:
    Probe(const PhysicsWorld& world, const CharacterBody& character, double slopeLimit, std::vector<ShapeHit>& hits);

    [[nodiscard]] bool walkable(Vec3 normal) const { return normal.y >= leastGroundY_; }

    /// How far a surface that the skin rests on may be from what a sweep sees.
    [[nodiscard]] double slack() const { return kCharacterSkin - clearance_ + kSlop; }

    /// The first solid that stops `motion`, with `fraction` set to leave the skin clear. It passes the bodies that
    /// `skip` is true of.
    [[nodiscard]] std::optional<ShapeHit> cast(Vec3 center, Vec3 motion, auto&& skip) {
        for (const ShapeHit& hit : castAll(center, motion))
            if (!skip(hit)) return hit;
        return std::nullopt;
    }
    [[nodiscard]] std::optional<ShapeHit> cast(Vec3 center, Vec3 motion) {
        return cast(center, motion, [](const ShapeHit&) { return false; });
    }

    /// The nearest place to `center` that leaves the skin clear, or the middle of a space that is too tight for that.
    [[nodiscard]] Vec3 settle(Vec3 center);
    /// The surfaces against the skin where `settle` has just ended. They last until the next query.
    [[nodiscard]] std::span<const ShapeHit> surfaces() const { return hits_; }

    /// The height of the walkable top whose edge was hit, if it was such an edge.
    [[nodiscard]] std::optional<double> ledgeAt(const ShapeHit& hit);

    /// These two last until the next query.
    [[nodiscard]] std::span<const ShapeHit> sensorsAlong(Vec3 center, Vec3 motion);
    [[nodiscard]] std::span<const ShapeHit> sensorsAt(Vec3 center);

    [[nodiscard]] const Status& status() const { return status_; }

private:
    std::span<const ShapeHit> castAll(Vec3 center, Vec3 motion);
    /// The shift that takes the skin out of `hits_`.
    [[nodiscard]] Vec3 wayOut() const;
    /// Whether a surface moves the character aside. A dynamic body is the one to give way, unless it is stood on.
    [[nodiscard]] bool repels(const ShapeHit& hit) const {
        return hit.type != BodyType::Dynamic || walkable(hit.normal);
    }
    void keep(Status status);

    const PhysicsWorld& world_;
    Capsule capsule_;
    QueryFilter solids_, sensors_;
    double leastGroundY_;
    double clearance_ = kCharacterSkin; ///< Less than the skin in a tight space.
    std::vector<ShapeHit>& hits_;
    Status status_;
};

} // namespace rondo::physics::walking
