// Jolt's constraints. Their first body is the joint's `b`, so that angles and travel are those of `a`.
#include "jolt/native.hpp"

#include <Jolt/Physics/Constraints/ConeConstraint.h>
#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/Constraints/SliderConstraint.h>

namespace rondo::physics::rigid {
namespace {

/// A joint's frame, relative to a body's centre of mass.
struct End {
    End(JPH::Body& on, const Pose& frame)
        : body(on), point(toJolt(frame.position) - on.GetShape()->GetCenterOfMass()),
          axis(toJolt(frame.rotation * kRight)), normal(toJolt(frame.rotation * kUp)) {}

    JPH::Body& body;
    JPH::Vec3 point, axis, normal;
};

template <class Settings>
JPH::TwoBodyConstraint* create(const JointSpec& spec, const End& first, const End& second) {
    Settings s;
    s.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
    const auto fill = [&](JPH::Vec3 End::* from, JPH::Vec3& onFirst, JPH::Vec3& onSecond) {
        onFirst = first.*from;
        onSecond = second.*from;
    };
    fill(&End::point, s.mPoint1, s.mPoint2);
    if constexpr (requires { s.mAxisX1; }) fill(&End::axis, s.mAxisX1, s.mAxisX2);
    if constexpr (requires { s.mAxisY1; }) fill(&End::normal, s.mAxisY1, s.mAxisY2);
    if constexpr (requires { s.mHingeAxis1; }) fill(&End::axis, s.mHingeAxis1, s.mHingeAxis2);
    if constexpr (requires { s.mSliderAxis1; }) fill(&End::axis, s.mSliderAxis1, s.mSliderAxis2);
    if constexpr (requires { s.mTwistAxis1; }) fill(&End::axis, s.mTwistAxis1, s.mTwistAxis2);
    if constexpr (requires { s.mNormalAxis1; }) fill(&End::normal, s.mNormalAxis1, s.mNormalAxis2);

    if (spec.limited) {
        [[maybe_unused]] const float min = toJolt(spec.limits.min), max = toJolt(spec.limits.max);
        if constexpr (requires { s.mLimitsMin; }) std::tie(s.mLimitsMin, s.mLimitsMax) = std::pair(min, max);
        if constexpr (requires { s.mMinDistance; }) std::tie(s.mMinDistance, s.mMaxDistance) = std::pair(min, max);
        if constexpr (requires { s.mHalfConeAngle; }) s.mHalfConeAngle = max;
    }
    return s.Create(first.body, second.body);
}

JPH::TwoBodyConstraint* createAny(const JointSpec& spec, const End& first, const End& second) {
    switch (spec.type) {
    case JointType::Hinge: return create<JPH::HingeConstraintSettings>(spec, first, second);
    case JointType::Slider: return create<JPH::SliderConstraintSettings>(spec, first, second);
    case JointType::Distance: return create<JPH::DistanceConstraintSettings>(spec, first, second);
    case JointType::Ball:
        return spec.limited ? create<JPH::ConeConstraintSettings>(spec, first, second)
                            : create<JPH::PointConstraintSettings>(spec, first, second);
    case JointType::Fixed: break;
    }
    return create<JPH::FixedConstraintSettings>(spec, first, second);
}

bool keepsApart(const JointSpec& spec) {
    return !spec.collide && spec.b != kNoSlot;
}

} // namespace

void Engine::createJoint(std::uint32_t slot, const JointSpec& spec) {
    Native& n = *native_;
    const End first(spec.b == kNoSlot ? JPH::Body::sFixedToWorld : n.body(spec.b), spec.onB);
    if (slot >= n.joints.size()) n.joints.resize(slot + 1);
    NativeJoint& joint = n.joints[slot];
    joint = {createAny(spec, first, End(n.body(spec.a), spec.onA)), spec};
    // Equal priorities would be solved in the order of Jolt's list, which a restore does not bring back.
    joint.constraint->SetConstraintPriority(slot);
    n.system.AddConstraint(joint.constraint);
    if (keepsApart(spec)) n.pairFilter.forbid(spec.a, spec.b);
    setMotor(slot, spec.motor);
}

void Engine::destroyJoint(std::uint32_t slot) {
    NativeJoint& joint = native_->joints[slot];
    if (keepsApart(joint.spec)) native_->pairFilter.allow(joint.spec.a, joint.spec.b);
    native_->system.RemoveConstraint(joint.constraint);
    joint.constraint = nullptr;
}

void Engine::setMotor(std::uint32_t slot, Motor motor) {
    const NativeJoint& joint = native_->joints[slot];
    const JPH::EMotorState state = motor.maxForce > 0 ? JPH::EMotorState::Velocity : JPH::EMotorState::Off;
    if (joint.spec.type == JointType::Hinge) {
        auto& hinge = static_cast<JPH::HingeConstraint&>(*joint.constraint);
        hinge.GetMotorSettings().SetTorqueLimit(toJolt(motor.maxForce));
        hinge.SetTargetAngularVelocity(toJolt(motor.speed));
        hinge.SetMotorState(state);
    } else if (joint.spec.type == JointType::Slider) {
        auto& slider = static_cast<JPH::SliderConstraint&>(*joint.constraint);
        slider.GetMotorSettings().SetForceLimit(toJolt(motor.maxForce));
        slider.SetTargetVelocity(toJolt(motor.speed));
        slider.SetMotorState(state);
    }
}

} // namespace rondo::physics::rigid
