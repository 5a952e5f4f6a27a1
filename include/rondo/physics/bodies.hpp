// What a 3D body is made from, and what can be read back from it.
//
//     BodyDesc crate{.shape = Box{}, .position = {0, 3, 0}, .settings = {.mass = 20, .friction = 0.8}};
//     BodyDesc floor{.shape = Box{{50, 1, 50}}, .position = {0, -1, 0}, .settings = {.type = BodyType::Static}};
#pragma once

#include <rondo/physics/shapes.hpp>

#include <compare>

namespace rondo::physics {

/// Beyond this distance from the world's origin, in metres, single precision makes motion visibly coarse.
inline constexpr double kPreciseRange = 5000;
/// A position given to the world lies within this distance of its origin on each axis.
inline constexpr double kMaxDistance = 1e6;
/// Faster motion is slowed to these, in metres and radians a second.
inline constexpr double kMaxSpeed = 1000, kMaxAngularSpeed = 100;

/// A handle to a body. It goes stale when the body is removed, and all zeros means none.
struct Body {
    std::uint32_t slot = 0; ///< Small and reused, so it can index an array.
    std::uint32_t generation = 0;

    constexpr explicit operator bool() const { return generation != 0; }
    auto operator<=>(const Body&) const = default;
};

enum class BodyType : std::uint8_t {
    Static,    ///< Moves only when teleported.
    Kinematic, ///< Follows its velocity or `moveTo`, and pushes dynamic bodies without being pushed.
    Dynamic,   ///< Moved by gravity, forces, contacts and joints.
};

/// How two bodies' friction or restitution become one. Where they disagree, the later in this list is used.
enum class Combine : std::uint8_t {
    Default, ///< The geometric mean of frictions, and the greater restitution.
    Average,
    Min,
    Multiply,
    Max,
};

/// World axes.
struct Axes {
    bool x = false, y = false, z = false;
    bool operator==(const Axes&) const = default;
};

/// All of these can change while the body lives.
struct BodySettings {
    BodyType type = BodyType::Dynamic;
    /// Reports the kinematic and dynamic bodies that overlap it, asleep or not, and stops nothing.
    bool sensor = false;
    /// Two bodies meet if each one's mask shares a bit with the other's category.
    std::uint16_t category = 1, mask = 0xffff;
    double mass = 1;        ///< In kilograms, from 1e-6 to 1e12.
    double friction = 0.5;  ///< From 0 to 1000.
    double restitution = 0; ///< From 0 to 1. Impacts below 1 m/s do not bounce.
    Combine frictionCombine = Combine::Default, restitutionCombine = Combine::Default;
    double linearDamping = 0, angularDamping = 0; ///< dv/dt = -damping * v. From 0 to 1e6.
    double gravityScale = 1;                      ///< Within 1000 of zero.
    Axes lockPosition, lockRotation;              ///< For a dynamic body.
    bool continuous = false;                      ///< Sweeps a fast body, so that it cannot pass through a thin one.
    bool canSleep = true;
    /// Makes a kinematic body report contacts with static and kinematic bodies too.
    bool touchesNonDynamic = false;

    bool operator==(const BodySettings&) const = default;
};

struct BodyDesc {
    Shape shape;
    Vec3 position;
    Quat rotation; ///< Any quaternion that is not zero: it is normalised.
    Vec3 velocity, angularVelocity;
    BodySettings settings;
    std::uint64_t user = 0; ///< Comes back with contacts, hits and states. It is fingerprinted, so not an address.
};

struct BodyState {
    Body body;
    std::uint64_t user = 0;
    Vec3 position;
    Quat rotation;
    Vec3 velocity;        ///< Of the centre of mass.
    Vec3 angularVelocity; ///< In radians a second, about world axes.
    bool awake = false;
    bool farFromOrigin = false; ///< Beyond `kPreciseRange`.

    bool operator==(const BodyState&) const = default;
};

enum class ContactPhase : std::uint8_t { Enter, Stay, Exit };

/// Two bodies that touch: solid ones within 2 cm or swept into each other, or a sensor and what overlaps it.
/// It describes the start of the step that found it. An exit repeats the pair's last values.
struct Contact {
    Body a, b; ///< `a < b`. In an exit, either may have been removed.
    std::uint64_t userA = 0, userB = 0;
    Vec3 point;             ///< The middle of the deepest patch of contact.
    Vec3 normal;            ///< From `a` towards `b`.
    float depth = 0;        ///< Negative across a gap.
    float closingSpeed = 0; ///< How fast they approached along the normal, before the step stopped them.
    ContactPhase phase = ContactPhase::Enter;
    bool sensor = false; ///< Whether either body is one.

    bool operator==(const Contact&) const = default;
};

/// The checks that a world makes of settings, alone and together with a shape.
[[nodiscard]] Status validate(const BodySettings& settings);
[[nodiscard]] Status validate(const Shape& shape, const BodySettings& settings);

} // namespace rondo::physics
