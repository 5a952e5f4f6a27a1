// The Jolt objects behind an `Engine`.
#pragma once

#include "jolt/library.hpp"

#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>

namespace rondo::physics::rigid {

inline constexpr JPH::ObjectLayer kStaticLayer = 0, kMovingLayer = 1;

inline const JPH::Shape* toJolt(const SolidShape& shape) {
    return static_cast<const JPH::Shape*>(shape.native());
}

struct NativeBody {
    JPH::Body* body = nullptr;
    BodySettings settings;
    JPH::Vec3 position; ///< With `rotation`, the pose between steps.
    JPH::Quat rotation;

    void notePose() {
        position = body->GetPosition();
        rotation = body->GetRotation();
    }
};

struct NativeJoint {
    JPH::Ref<JPH::TwoBodyConstraint> constraint;
    JointSpec spec;
};

/// Static bodies have a tree of their own, which a step need not rebuild.
class Layers final : public JPH::BroadPhaseLayerInterface {
public:
    [[nodiscard]] JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
    [[nodiscard]] JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(static_cast<JPH::uint8>(layer));
    }
};

/// Applies categories, masks and joints. A body's group is its slot, and its subgroup holds its category and mask.
class PairFilter final : public JPH::GroupFilter {
public:
    PairFilter() { SetEmbedded(); }

    [[nodiscard]] JPH::CollisionGroup groupFor(std::uint32_t slot, const BodySettings& settings) const {
        return {this, slot, std::uint32_t{settings.category} << 16 | settings.mask};
    }
    [[nodiscard]] bool CanCollide(const JPH::CollisionGroup& a, const JPH::CollisionGroup& b) const override;

    /// Keeps two bodies from colliding, until a matching call of `allow`.
    void forbid(std::uint32_t a, std::uint32_t b);
    void allow(std::uint32_t a, std::uint32_t b);

private:
    std::vector<std::uint64_t> forbidden_; ///< Sorted.
};

/// Records a step's contacts, from any thread, and combines materials.
class TouchRecorder final : public JPH::ContactListener {
public:
    TouchRecorder(const std::vector<NativeBody>& bodies, std::uint32_t capacity)
        : bodies_(bodies), touches_(std::make_unique_for_overwrite<Touch[]>(capacity)), capacity_(capacity) {}

    void clear() { count_ = 0; }
    [[nodiscard]] bool overflowed() const { return count_ > capacity_; }
    [[nodiscard]] std::span<const Touch> touches() const { return {touches_.get(), overflowed() ? 0 : count_.load()}; }

    void OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& settings) override;
    void OnContactPersisted(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) override {
        OnContactAdded(a, b, manifold, settings);
    }

private:
    const std::vector<NativeBody>& bodies_;
    std::unique_ptr<Touch[]> touches_;
    std::uint32_t capacity_;
    std::atomic<std::uint32_t> count_ = 0;
};

struct Engine::Native {
    Native(std::uint32_t threads, std::uint32_t maxBodies, std::uint32_t maxContacts);

    /// Only a step has more than one thread, and it takes its own locks.
    JPH::BodyInterface& access() { return system.GetBodyInterfaceNoLock(); }
    [[nodiscard]] JPH::Body& body(std::uint32_t slot) const { return *bodies[slot].body; }
    /// Follows a change of velocity: wakes the body if it moves, and keeps a kinematic one awake however slow it is.
    void noteVelocity(std::uint32_t slot);
    void addForce(const Push& force);
    /// Runs Jolt's step, with the sweeps of continuous bodies in an order that the state alone decides.
    [[nodiscard]] JPH::EPhysicsUpdateError solve(float seconds);

    std::vector<NativeBody> bodies;
    Layers layers;
    JPH::ObjectVsBroadPhaseLayerFilter everyTree;
    JPH::ObjectLayerPairFilter everyLayer;
    PairFilter pairFilter;
    TouchRecorder recorder;
    JPH::TempAllocatorImplWithMallocFallback stepMemory;
    Stepper stepper;
    JPH::PhysicsSystem& system = stepper.system();
    std::vector<NativeJoint> joints;

    std::uint32_t movableBodies = 0, continuousBodies = 0;
    std::uint32_t insertions = 0; ///< Since the broad phase was last balanced.
    std::vector<std::uint32_t> wereAwake, moved, lost;
    std::vector<std::byte> stateBytes;
};

} // namespace rondo::physics::rigid
