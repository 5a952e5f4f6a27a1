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
    End(const Engine::Native& native, std::uint32_t slot, const Pose& frame)
        : point(toJolt(frame.position)), axis(toJolt(frame.rotation * kRight)), normal(toJolt(frame.rotation * kUp)) {
        if (slot == kNoSlot) return;
        body = native.body(slot).GetID();
        point -= native.body(slot).GetShape()->GetCenterOfMass();
    }

    JPH::BodyID body; ///< None for the world.
    JPH::Vec3 point, axis, normal;
};

template <class Settings>
JPH::TwoBodyConstraint* create(Engine::Native& native, const JointSpec& spec) {
    const End first(native, spec.b, spec.onB), second(native, spec.a, spec.onA);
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
    return native.access().CreateConstraint(&s, first.body, second.body);
}

JPH::TwoBodyConstraint* createAny(Engine::Native& native, const JointSpec& spec) {
    switch (spec.type) {
    case JointType::Hinge: return create<JPH::HingeConstraintSettings>(native, spec);
    case JointType::Slider: return create<JPH::SliderConstraintSettings>(native, spec);
    case JointType::Distance: return create<JPH::DistanceConstraintSettings>(native, spec);
    case JointType::Ball:
        return spec.limited ? create<JPH::ConeConstraintSettings>(native, spec)
                            : create<JPH::PointConstraintSettings>(native, spec);
    case JointType::Fixed: break;
    }
    return create<JPH::FixedConstraintSettings>(native, spec);
}

bool keepsApart(const JointSpec& spec) {
    return !spec.collide && spec.b != kNoSlot;
}

} // namespace

void Engine::createJoint(std::uint32_t slot, const JointSpec& spec) {
    Native& n = *native_;
    if (slot >= n.joints.size()) n.joints.resize(slot + 1);
    NativeJoint& joint = n.joints[slot];
    joint = {createAny(n, spec), spec};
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
