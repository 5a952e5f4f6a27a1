// One character's moves in one tick. Each is a value, so a step up or a snap down is tried on a copy.
//
// A character moves among the bodies as they are before the step, and its platform's motion is added last. So on a
// platform it walks exactly as it would on still ground.
#pragma once

#include "planes.hpp"
#include "probe.hpp"

namespace rondo::physics::walking {

/// Where a character has got to, and what it met on the way.
struct Path {
    struct Stop {
        Vec3 center;
        std::optional<ShapeHit> hit;
    };
    /// A walk, a fall and two parts of rides, and the steps and corrections between them.
    static constexpr std::size_t kCapacity = 4 * Planes::kCapacity + 4;

    Vec3 center;
    std::array<Stop, kCapacity> stops;
    std::size_t count = 0;

    void moveTo(Vec3 place, const std::optional<ShapeHit>& hit = {}) {
        center = place;
        stops.at(count++) = {place, hit};
    }
    /// Goes as far along `motion` as `hit` lets it, and returns the share that is left.
    double advance(Vec3 motion, const std::optional<ShapeHit>& hit) {
        const double fraction = hit ? hit->fraction : 1;
        moveTo(center + motion * fraction, hit);
        return 1 - fraction;
    }
};

struct Ground {
    ShapeHit hit;
    double height = 0; ///< Of the surface or ledge that is stood on.
};

class Walker {
public:
    Walker(const PhysicsWorld& world, Probe& probe, const Capsule& capsule, const CharacterSettings& settings)
        : world_(world), probe_(probe), capsule_(capsule), settings_(settings) {}

    /// Moves level, or up walkable slopes, and slides along the rest. From `ground` it also climbs steps.
    void walk(Path& path, Vec3 motion, const std::optional<Ground>& ground);
    /// Returns whether a ceiling stopped it.
    bool rise(Path& path, double distance);
    /// Stops on ground, and slides down anything steeper. Only on foot does it hold on to the edge of a step.
    std::optional<Ground> fall(Path& path, double distance, bool onFoot);
    /// A fall that happens only if it ends on ground.
    std::optional<Ground> snap(Path& path, double distance, bool onFoot);
    /// Follows a body through the coming step.
    CharacterRide ride(Path& path, Body platform, double dt);
    /// Goes the rest of the way, if the last step took the platform elsewhere than expected. That happens when a
    /// dynamic one is jolted, or one that follows targets changes pace: its velocity is known only after the step.
    void finishRide(Path& path, const CharacterRide& ride, double dt);

private:
    /// Returns whether anything but ground was in the way.
    bool slideLevel(Path& path, Vec3 motion);
    [[nodiscard]] bool stepUp(Path& path, Vec3 motion, const Ground& ground);
    [[nodiscard]] std::optional<Ground> groundAt(Vec3 center, const ShapeHit& hit, bool onFoot);
    /// How far the platform's present velocity takes one of its points in `seconds`.
    [[nodiscard]] Vec3 drift(const BodyState& platform, Vec3 point, double seconds) const;
    /// Slides, as if the bodies that `skip` is true of were not there.
    void carry(Path& path, Vec3 motion, auto&& skip);

    const PhysicsWorld& world_;
    Probe& probe_;
    const Capsule& capsule_;
    const CharacterSettings& settings_;
};

} // namespace rondo::physics::walking
