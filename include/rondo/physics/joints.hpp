// Joints between two bodies, or between a body and the world.
//
//     world.addJoint({.type = JointType::Hinge, .a = door, .anchor = {1, 0, 0}, .axis = kUp,
//                     .limits = Limits{0, radians(90)}});
#pragma once

#include <rondo/physics/bodies.hpp>

namespace rondo::physics {

/// A handle to a joint. It goes stale when the joint or either of its bodies is removed.
struct Joint {
    std::uint32_t slot = 0;
    std::uint32_t generation = 0;

    constexpr explicit operator bool() const { return generation != 0; }
    auto operator<=>(const Joint&) const = default;
};

enum class JointType : std::uint8_t {
    Fixed,    ///< Holds the bodies as they are.
    Hinge,    ///< Lets `a` turn about the axis through the anchor.
    Slider,   ///< Lets `a` move along the axis.
    Ball,     ///< Lets `a` turn freely about the anchor.
    Distance, ///< Keeps `anchor` on `a` at a distance from `otherAnchor` on `b`.
};

/// - Hinge: the angle of `a` about the axis, in radians, with `min` in [-pi, 0] and `max` in [0, pi].
/// - Slider: how far `a` has moved along the axis, with `min <= 0 <= max`.
/// - Ball: `max` is how far the axis may swing, in [0, pi] radians, and `min` is 0.
/// - Distance: the range of lengths. Without limits, the length stays as it began.
struct Limits {
    double min = 0, max = 0;
    bool operator==(const Limits&) const = default;
};

/// Drives a hinge or a slider.
struct Motor {
    double speed = 0;    ///< In radians or metres a second. At zero the motor is a brake.
    double maxForce = 0; ///< The torque or force that it may use. At zero it is off.
    bool operator==(const Motor&) const = default;
};

/// Points and directions are in world space, with the bodies as they stand when the joint is added.
struct JointDesc {
    JointType type = JointType::Fixed;
    Body a;
    Body b; ///< None for the world itself.
    Vec3 anchor;
    Vec3 otherAnchor; ///< For a distance joint.
    Vec3 axis = kUp;
    std::optional<Limits> limits;
    Motor motor;
    bool collide = false; ///< Whether the two bodies still collide with each other.
};

} // namespace rondo::physics
