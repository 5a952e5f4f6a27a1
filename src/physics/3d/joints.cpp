// Joints. Their frames are kept in the bodies' own spaces, so that one can be built again at any later time.
#include "3d/parts.hpp"

#include <rondo/core/libm.hpp>
#include <rondo/core/text.hpp>

#include <cmath>

namespace rondo::physics {

using namespace rigid;

namespace {

constexpr double kPi = std::numbers::pi;

Status checkLimits(JointType type, const std::optional<Limits>& limits) {
    if (!limits) return {};
    const auto check = [&](Limits lower, Limits upper) -> Status {
        RONDO_TRY(checkNumber("limits.min", limits->min, lower.min, lower.max));
        return checkNumber("limits.max", limits->max, upper.min, upper.max);
    };
    switch (type) {
    case JointType::Hinge: return check({-kPi, 0}, {0, kPi});
    case JointType::Slider: return check({-kMaxDistance, 0}, {0, kMaxDistance});
    case JointType::Ball: return check({0, 0}, {0, kPi});
    case JointType::Distance: return check({0, kMaxDistance}, {limits->min, kMaxDistance});
    case JointType::Fixed: break;
    }
    return fail("physics.bad-joint", "limits cannot be set on a fixed joint");
}

Status checkMotor(JointType type, Motor motor) {
    RONDO_TRY(checkNumber("motor.speed", motor.speed, -kMaxSpeed, kMaxSpeed));
    RONDO_TRY(checkNumber("motor.maxForce", motor.maxForce, 0, kMaxMagnitude));
    if (motor == Motor{} || type == JointType::Hinge || type == JointType::Slider) return {};
    return fail("physics.bad-joint", "motor needs a hinge or a slider");
}

std::unexpected<Error> staleJoint() {
    return fail("physics.stale-joint", "joint is not a joint of this world, or has been removed");
}

/// A rotation that takes X to the axis.
Quat frameAlong(Vec3 axis) {
    const Vec3 x = unitDirection(axis);
    const Vec3 y = normalized(cross(x, std::abs(x.x) < 0.5 ? kRight : kUp));
    return Quat::fromAxes(x, y, cross(x, y));
}

Pose relativeTo(const Pose& base, const Pose& pose) {
    const Quat back = inverse(base.rotation);
    return {back * (pose.position - base.position), normalized(back * pose.rotation)};
}

Pose placed(const Pose& base, const Pose& local) {
    return {base.position + base.rotation * local.position, base.rotation * local.rotation};
}

/// A distance joint always has limits: without any, it keeps the length that it has.
void applyLimits(JointSpec& spec, const std::optional<Limits>& limits, double length) {
    const bool distance = spec.type == JointType::Distance;
    spec.limited = limits || distance;
    spec.limits = limits.value_or(distance ? Limits{length, length} : Limits{});
}

} // namespace

void PhysicsWorld::Parts::wakeEnds(std::uint32_t joint) {
    for (const std::uint32_t body : {joints[joint].spec.a, joints[joint].spec.b}) {
        if (body != kNoSlot) engine->wake(body);
    }
}

void PhysicsWorld::Parts::removeJoint(std::uint32_t slot) {
    wakeEnds(slot);
    for (const std::uint32_t body : {joints[slot].spec.a, joints[slot].spec.b}) {
        if (body != kNoSlot) --bodies[body].joints;
    }
    engine->destroyJoint(slot);
    joints.free(slot);
}

Result<Joint> PhysicsWorld::addJoint(const JointDesc& desc) {
    Parts& p = *parts_;
    RONDO_TRY(p.checkBody("a", desc.a));
    if (desc.b) RONDO_TRY(p.checkBody("b", desc.b));
    if (desc.a == desc.b) return fail("physics.bad-joint", "b must be another body than a");
    // Where these two hold makes no difference but to precision, which is best at the body.
    const bool anchored = desc.type != JointType::Fixed && desc.type != JointType::Slider;
    const Vec3 anchor = anchored ? desc.anchor : centerOfMass(desc.a);
    const Vec3 otherAnchor = desc.type == JointType::Distance ? desc.otherAnchor : anchor;
    RONDO_TRY(p.checkPoint("anchor", anchor));
    RONDO_TRY(p.checkPoint("otherAnchor", otherAnchor));
    RONDO_TRY(checkDirection("axis", desc.axis));
    RONDO_TRY(checkLimits(desc.type, desc.limits));
    RONDO_TRY(checkMotor(desc.type, desc.motor));
    if (p.joints.count() == p.options.maxBodies) {
        auto error = fail("physics.too-many-joints",
                          format("maxBodies is {}, and the world has that many joints", p.options.maxBodies));
        error.error().severity = Severity::Limit;
        return error;
    }

    const Quat frame = frameAlong(desc.axis);
    JointSpec spec{.type = desc.type,
                   .a = desc.a.slot,
                   .b = desc.b ? desc.b.slot : kNoSlot,
                   .onA = relativeTo(p.motion(desc.a.slot).pose, {anchor - origin(), frame}),
                   .onB = relativeTo(desc.b ? p.motion(desc.b.slot).pose : Pose{}, {otherAnchor - origin(), frame}),
                   .collide = desc.collide,
                   .motor = desc.motor};
    applyLimits(spec, desc.limits, length(otherAnchor - anchor));

    const Joint joint = p.joints.allocate();
    p.joints[joint.slot].spec = spec;
    ++p.live(desc.a).joints;
    if (desc.b) ++p.live(desc.b).joints;
    p.engine->createJoint(joint.slot, spec);
    p.wakeEnds(joint.slot);
    return joint;
}

bool PhysicsWorld::remove(Joint joint) {
    if (!contains(joint)) return false;
    parts_->removeJoint(joint.slot);
    return true;
}

bool PhysicsWorld::contains(Joint joint) const {
    return parts_->joints.contains(joint);
}

std::size_t PhysicsWorld::jointCount() const {
    return parts_->joints.count();
}

Status PhysicsWorld::setLimits(Joint joint, std::optional<Limits> limits) {
    Parts& p = *parts_;
    if (!contains(joint)) return staleJoint();
    JointSpec& spec = p.joints[joint.slot].spec;
    RONDO_TRY(checkLimits(spec.type, limits));
    const JointSpec before = spec;
    applyLimits(spec, limits, jointPosition(joint));
    if (spec == before) return {};
    p.engine->destroyJoint(joint.slot);
    p.engine->createJoint(joint.slot, spec);
    p.wakeEnds(joint.slot);
    return {};
}

Status PhysicsWorld::setMotor(Joint joint, Motor motor) {
    Parts& p = *parts_;
    if (!contains(joint)) return staleJoint();
    JointSpec& spec = p.joints[joint.slot].spec;
    RONDO_TRY(checkMotor(spec.type, motor));
    if (motor == spec.motor) return {};
    spec.motor = motor;
    p.engine->setMotor(joint.slot, motor);
    p.wakeEnds(joint.slot);
    return {};
}

double PhysicsWorld::jointPosition(Joint joint) const {
    RONDO_CHECK(contains(joint));
    const Parts& p = *parts_;
    const JointSpec& spec = p.joints[joint.slot].spec;
    const Pose onB = spec.b == kNoSlot ? spec.onB : placed(p.motion(spec.b).pose, spec.onB);
    const auto [offset, turn] = relativeTo(onB, placed(p.motion(spec.a).pose, spec.onA));
    switch (spec.type) {
    case JointType::Hinge: return 2 * libm::atan2(turn.w < 0 ? -turn.x : turn.x, std::abs(turn.w));
    case JointType::Slider: return offset.x;
    case JointType::Ball: return libm::atan2(length(cross(turn * kRight, kRight)), (turn * kRight).x);
    case JointType::Distance: return length(offset);
    case JointType::Fixed: break;
    }
    return 0;
}

} // namespace rondo::physics
