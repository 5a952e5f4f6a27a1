// Bodies, colliders, characters and joints as the named values of a saved game.
#pragma once

#include "makeup.hpp"

#include <rondo/world/archive.hpp>

namespace rondo::physics {

// Each of these writes or reads the members of one object, as `archive` does.

template <class Archive, class Part>
using Archived = std::conditional_t<std::is_same_v<Archive, SaveWriter>, const Part, Part>;

template <class Archive>
void transferNamed(Archive& archive, Archived<Archive, BodySettings>& body) {
    static constexpr std::array<std::string_view, 3> kTypes{"static", "kinematic", "dynamic"};
    static constexpr std::array<std::string_view, 5> kCombines{"default", "average", "min", "multiply", "max"};
    const auto axes = [&](std::string_view name, auto& locks) {
        archive.object(name, [&] {
            archive.field("x", locks.x);
            archive.field("y", locks.y);
            archive.field("z", locks.z);
        });
    };
    archive.choice("type", body.type, kTypes);
    archive.field("sensor", body.sensor);
    archive.field("category", body.category);
    archive.field("mask", body.mask);
    archive.field("mass", body.mass);
    archive.field("friction", body.friction);
    archive.field("restitution", body.restitution);
    archive.choice("frictionCombine", body.frictionCombine, kCombines);
    archive.choice("restitutionCombine", body.restitutionCombine, kCombines);
    archive.field("linearDamping", body.linearDamping);
    archive.field("angularDamping", body.angularDamping);
    archive.field("gravityScale", body.gravityScale);
    axes("lockPosition", body.lockPosition);
    axes("lockRotation", body.lockRotation);
    archive.field("continuous", body.continuous);
    archive.field("canSleep", body.canSleep);
    archive.field("touchesNonDynamic", body.touchesNonDynamic);
}

template <class Archive>
void transferNamed(Archive& archive, Archived<Archive, Character>& character) {
    auto& settings = character.settings;
    archive.field("speed", settings.speed);
    archive.field("acceleration", settings.acceleration);
    archive.field("jumpSpeed", settings.jumpSpeed);
    archive.field("slopeLimit", settings.slopeLimit);
    archive.field("stepHeight", settings.stepHeight);
    archive.field("groundSnap", settings.groundSnap);
    archive.field("coyoteTicks", settings.coyoteTicks);
    archive.field("jumpBufferTicks", settings.jumpBufferTicks);
    archive.field("moveXAxis", character.moveXAxis);
    archive.field("moveZAxis", character.moveZAxis);
    archive.field("jumpAction", character.jumpAction);
}

template <class Archive>
void transferNamed(Archive& archive, Archived<Archive, Shape>& shape) {
    static constexpr std::array<std::string_view, 8> kKinds{"box",  "sphere", "capsule", "cylinder",
                                                            "cone", "hull",   "mesh",    "compound"};
    std::size_t kind = shape.geometry.index();
    archive.choice("kind", kind, kKinds);
    if constexpr (std::is_same_v<Archive, SaveReader>) becomeKind(shape.geometry, kind);
    archive.field("offset", shape.offset);
    archive.field("rotation", shape.rotation);
    std::visit(
        [&](auto& geometry) {
            if constexpr (requires { geometry.halfExtents; }) archive.field("halfExtents", geometry.halfExtents);
            if constexpr (requires { geometry.radius; }) archive.field("radius", geometry.radius);
            if constexpr (requires { geometry.halfHeight; }) archive.field("halfHeight", geometry.halfHeight);
            if constexpr (requires { geometry.points; }) archive.field("points", geometry.points);
            if constexpr (requires { geometry.vertices; }) archive.field("vertices", geometry.vertices);
            if constexpr (requires { geometry.indices; }) archive.field("indices", geometry.indices);
            if constexpr (requires { geometry.parts; })
                archive.list("parts", geometry.parts, [&](auto& part) { transferNamed(archive, part); });
        },
        shape.geometry);
}

/// All but its bodies.
template <class Archive>
void transferNamed(Archive& archive, Archived<Archive, JointDesc>& joint) {
    static constexpr std::array<std::string_view, 5> kTypes{"fixed", "hinge", "slider", "ball", "distance"};
    archive.choice("type", joint.type, kTypes);
    archive.field("anchor", joint.anchor);
    archive.field("otherAnchor", joint.otherAnchor);
    archive.field("axis", joint.axis);
    if constexpr (std::is_same_v<Archive, SaveReader>)
        if (archive.find("max")) joint.limits.emplace();
    if (joint.limits) {
        archive.field("min", joint.limits->min);
        archive.field("max", joint.limits->max);
    }
    archive.field("motorSpeed", joint.motor.speed);
    archive.field("motorMaxForce", joint.motor.maxForce);
    archive.field("collide", joint.collide);
}

} // namespace rondo::physics
