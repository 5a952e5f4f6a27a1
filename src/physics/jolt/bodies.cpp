// Jolt's bodies.
#include "jolt/native.hpp"

#include <rondo/core/assert.hpp>

#include <Jolt/Physics/Body/BodyCreationSettings.h>

namespace rondo::physics::rigid {
namespace {

/// More than the gap across which bodies count as touching.
constexpr float kWakeMargin = 0.05F;
/// The most that one push may add to a speed: far past the speed limits, and far short of overflow.
constexpr double kLargestKick = 1e12;

JPH::EAllowedDOFs freedoms(const BodySettings& settings) {
    if (settings.type != BodyType::Dynamic) return JPH::EAllowedDOFs::All;
    const auto bits = [](Axes locks) { return (locks.x ? 0 : 1) | (locks.y ? 0 : 2) | (locks.z ? 0 : 4); };
    return static_cast<JPH::EAllowedDOFs>(bits(settings.lockPosition) | bits(settings.lockRotation) << 3);
}

/// Jolt cannot simulate a body with every axis locked, so that one is kinematic and never given a velocity.
bool frozen(const BodySettings& settings) {
    return freedoms(settings) == JPH::EAllowedDOFs::None;
}

JPH::EMotionType motionType(const BodySettings& settings) {
    if (settings.type == BodyType::Static) return JPH::EMotionType::Static;
    const bool dynamic = settings.type == BodyType::Dynamic && !frozen(settings);
    return dynamic ? JPH::EMotionType::Dynamic : JPH::EMotionType::Kinematic;
}

JPH::Vec3 limited(Vec3 v, double limit) {
    const double size = length(v);
    return toJolt(size > limit ? v * (limit / size) : v);
}

JPH::Vec3 limitedPush(Vec3 push, float inverseMass) {
    return inverseMass > 0 ? limited(push, kLargestKick / inverseMass) : JPH::Vec3::sZero();
}

void setMass(JPH::Body& body, const BodySettings& settings) {
    // Jolt takes a small body's inertia for zero, so it gets one of about 1, and the result is scaled.
    JPH::MassProperties shape = body.GetShape()->GetMassProperties();
    const float size = shape.mInertia.GetDiagonal3().ReduceMax();
    const bool solid = shape.mMass > 0 && size > 0;
    const float scale = solid ? shape.mMass / size : 1;
    shape.mInertia = solid ? shape.mInertia * (1 / size) : JPH::Mat44::sIdentity();
    shape.mInertia(3, 3) = 1;
    shape.mMass = toJolt(settings.mass);

    JPH::MotionProperties& motion = *body.GetMotionProperties();
    motion.SetMassProperties(freedoms(settings), shape);
    // Without the bound, a needle spins about its length so freely that the solver overflows.
    const JPH::Vec3 inverse = JPH::Vec3::sMin(motion.GetInverseInertiaDiagonal().Abs(), JPH::Vec3::sReplicate(1e5F));
    motion.SetInverseInertia(inverse * (scale / shape.mMass), motion.GetInertiaRotation());
}

class Waker final : public JPH::CollideShapeBodyCollector {
public:
    Waker(Engine::Native& native, const JPH::AABox& area) : native_(native), area_(area) {}

    void AddHit(const JPH::BodyID& id) override {
        // The tree's own boxes are loose by an amount that no snapshot holds.
        if (native_.body(id.GetIndex()).GetWorldSpaceBounds().Overlaps(area_) && !native_.access().IsActive(id))
            native_.access().ActivateBody(id);
    }

private:
    Engine::Native& native_;
    JPH::AABox area_;
};

} // namespace

void Engine::Native::noteVelocity(std::uint32_t slot) {
    JPH::Body& target = body(slot);
    const JPH::Vec3 zero = JPH::Vec3::sZero();
    const bool moving = target.GetLinearVelocity() != zero || target.GetAngularVelocity() != zero;
    const bool maySleep = bodies[slot].settings.canSleep && !(target.IsKinematic() && moving);
    if (maySleep != target.GetAllowSleeping()) target.SetAllowSleeping(maySleep);
    if (moving && !target.IsActive()) access().ActivateBody(target.GetID());
}

void Engine::Native::addForce(const Push& force) {
    JPH::Body& target = body(force.slot);
    if (!target.IsDynamic() || (force.linear == Vec3{} && force.angular == Vec3{})) return;
    const JPH::MotionProperties& motion = *target.GetMotionProperties();
    target.AddForce(limitedPush(force.linear, motion.GetInverseMass()));
    target.AddTorque(limitedPush(force.angular, motion.GetInverseInertiaDiagonal().ReduceMax()));
    access().ActivateBody(target.GetID());
}

void Engine::createBody(std::uint32_t slot, std::uint8_t revision, const SolidShape& shape,
                        const BodySettings& settings, const Motion& motion) {
    Native& n = *native_;
    const bool movable = settings.type != BodyType::Static;
    JPH::BodyCreationSettings creation(toJolt(shape), toJolt(motion.pose.position), toJolt(motion.pose.rotation),
                                       motionType(settings), movable ? kMovingLayer : kStaticLayer);
    creation.mIsSensor = settings.sensor;
    creation.mMaxLinearVelocity = toJolt(kMaxSpeed);
    creation.mMaxAngularVelocity = toJolt(kMaxAngularSpeed);
    // A mesh has no mass of its own. A dynamic body gets its real one when it is tuned.
    creation.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    creation.mMassPropertiesOverride = {.mMass = 1, .mInertia = JPH::Mat44::sIdentity()};

    const JPH::BodyID id(slot, revision);
    if (slot >= n.bodies.size()) n.bodies.resize(slot + 1);
    n.bodies[slot].body = n.access().CreateBodyWithID(id, creation);
    RONDO_CHECK(n.bodies[slot].body);
    n.bodies[slot].notePose();
    n.access().AddBody(id, JPH::EActivation::Activate);
    tuneBody(slot, settings);
    if (movable) {
        ++n.movableBodies;
        setVelocities(slot, motion.velocity, motion.angularVelocity);
    }

    // Each insertion deepens the tree and uses up nodes until a step rebuilds it, and a step may be far off.
    if (++n.insertions > std::clamp(n.system.GetNumBodies() / 2, 256U, 4096U)) {
        n.system.OptimizeBroadPhase();
        n.insertions = 0;
    }
}

void Engine::destroyBody(std::uint32_t slot) {
    Native& n = *native_;
    const JPH::BodyID id = n.body(slot).GetID();
    if (!n.body(slot).IsStatic()) --n.movableBodies;
    if (n.bodies[slot].settings.continuous) --n.continuousBodies;
    n.access().RemoveBody(id);
    n.access().DestroyBody(id);
    n.bodies[slot].body = nullptr;
    n.bodies[slot].settings = {};
}

void Engine::tuneBody(std::uint32_t slot, const BodySettings& settings) {
    Native& n = *native_;
    JPH::Body& body = n.body(slot);
    if (n.bodies[slot].settings.continuous) --n.continuousBodies;
    if (settings.continuous) ++n.continuousBodies;
    n.bodies[slot].settings = settings;
    body.SetCollisionGroup(n.pairFilter.groupFor(slot, settings));
    body.SetFriction(toJolt(settings.friction));
    body.SetRestitution(toJolt(settings.restitution));
    if (body.IsStatic()) return;

    body.SetCollideKinematicVsNonDynamic(body.IsKinematic() && (settings.touchesNonDynamic || frozen(settings)));
    n.noteVelocity(slot);
    if (!body.IsDynamic()) return;

    JPH::MotionProperties& motion = *body.GetMotionProperties();
    motion.SetLinearDamping(toJolt(settings.linearDamping));
    motion.SetAngularDamping(toJolt(settings.angularDamping));
    motion.SetGravityFactor(toJolt(settings.gravityScale));
    setMass(body, settings);
    using enum JPH::EMotionQuality;
    n.access().SetMotionQuality(body.GetID(), settings.continuous && !settings.sensor ? LinearCast : Discrete);
}

void Engine::setPose(std::uint32_t slot, const Pose& pose) {
    native_->access().SetPositionAndRotation(native_->body(slot).GetID(), toJolt(pose.position), toJolt(pose.rotation),
                                             JPH::EActivation::Activate);
    native_->bodies[slot].notePose();
}

void Engine::setVelocities(std::uint32_t slot, Vec3 velocity, Vec3 angularVelocity) {
    if (frozen(native_->bodies[slot].settings)) return;
    JPH::Body& body = native_->body(slot);
    body.SetLinearVelocityClamped(limited(velocity, kLargestKick));
    body.SetAngularVelocityClamped(limited(angularVelocity, kLargestKick));
    native_->noteVelocity(slot);
}

void Engine::addImpulse(const Push& impulse) {
    JPH::Body& body = native_->body(impulse.slot);
    if (!body.IsDynamic()) return;
    const JPH::MotionProperties& motion = *body.GetMotionProperties();
    body.AddImpulse(limitedPush(impulse.linear, motion.GetInverseMass()));
    body.AddAngularImpulse(limitedPush(impulse.angular, motion.GetInverseInertiaDiagonal().ReduceMax()));
    if (impulse.linear != Vec3{} || impulse.angular != Vec3{}) wake(impulse.slot);
}

void Engine::wake(std::uint32_t slot) {
    const JPH::Body& body = native_->body(slot);
    if (!body.IsStatic()) native_->access().ActivateBody(body.GetID());
}

void Engine::wakeAround(std::uint32_t slot) {
    Native& n = *native_;
    if (n.system.GetNumActiveBodies(JPH::EBodyType::RigidBody) == n.movableBodies) return;
    JPH::AABox area = n.body(slot).GetWorldSpaceBounds();
    area.ExpandBy(JPH::Vec3::sReplicate(kWakeMargin));
    Waker waker(n, area);
    n.system.GetBroadPhaseQuery().CollideAABox(area, waker,
                                               JPH::SpecifiedBroadPhaseLayerFilter(JPH::BroadPhaseLayer(kMovingLayer)));
}

void Engine::read(std::span<const std::uint32_t> slots, std::span<Motion> motions) const {
    for (std::size_t i = 0; i < slots.size(); ++i) {
        const JPH::Body& body = native_->body(slots[i]);
        motions[i] = {.pose = {fromJolt(body.GetPosition()), fromJolt(body.GetRotation())},
                      .velocity = fromJolt(body.GetLinearVelocity()),
                      .angularVelocity = fromJolt(body.GetAngularVelocity()),
                      .awake = body.IsActive()};
    }
}

Vec3 Engine::centerOfMass(std::uint32_t slot) const {
    return fromJolt(native_->body(slot).GetCenterOfMassPosition());
}

} // namespace rondo::physics::rigid
