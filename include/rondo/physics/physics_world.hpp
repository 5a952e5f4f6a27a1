// Rigid bodies in 3D that give the same results on any machine and thread count, and can go back in time.
//
//     PhysicsWorld world;
//     Result<Body> ball = world.add({.shape = Sphere{0.5}, .position = {0, 10, 0}});
//     const Snapshot start(world);
//     RONDO_TRY(world.step());
//     Vec3 where = world.state(*ball).position;
//     start.restoreInto(world);
//
// A call that returns a `Status` or a `Result` checks its input first, and changes nothing if it is bad. The error's
// message begins with the field's name ("mass must be ...", "shape.parts[2].radius must be ..."), so a caller can
// put its own path in front. The other calls need a live handle. Use a world from one thread at a time.
#pragma once

#include <rondo/core/state.hpp>
#include <rondo/physics/joints.hpp>
#include <rondo/physics/queries.hpp>

#include <memory>

namespace rondo::physics {

struct WorldOptions {
    Vec3 gravity{0, -9.81, 0};
    Vec3 origin;                         ///< Motion is computed in single precision, relative to this point.
    std::uint32_t threads = 1;           ///< From 1 to 32, counting the caller's. It never changes a result.
    std::uint32_t maxBodies = 65'536;    ///< Up to 4,194,304. It is the most joints, too.
    std::uint32_t maxContacts = 131'072; ///< Patches of contact between awake bodies in one step. Up to 2,097,152.
};

[[nodiscard]] Status validate(const WorldOptions& options);

class PhysicsWorld final : public State {
public:
    /// The options must pass `validate`. Next to nothing is allocated before the first body is added.
    explicit PhysicsWorld(const WorldOptions& options = {});
    PhysicsWorld(PhysicsWorld&&) noexcept;
    PhysicsWorld& operator=(PhysicsWorld&&) noexcept;
    ~PhysicsWorld() override;

    /// Advances by `seconds`, from 1e-6 to 1. Too many contacts give "physics.too-many-contacts", a limit; the step
    /// is then incomplete, and the world should be restored.
    Status step(double seconds = 1.0 / 60);

    [[nodiscard]] Vec3 gravity() const;
    /// Wakes every dynamic body, if it is a change.
    Status setGravity(Vec3 gravity);
    [[nodiscard]] Vec3 origin() const;
    /// Only while the world has no bodies.
    Status setOrigin(Vec3 origin);
    /// Removes every body and joint, and forgets their contacts without reporting exits.
    void clear();

    // Bodies. Adding, removing, changing or teleporting one wakes it and those that it could affect.

    Result<Body> add(const BodyDesc& desc);
    /// Removes its joints too. Its contacts exit in the next step. Returns false for a stale handle.
    bool remove(Body body);
    [[nodiscard]] bool contains(Body body) const;
    [[nodiscard]] std::size_t bodyCount() const;
    /// In order of slot.
    [[nodiscard]] std::vector<Body> bodies() const;

    [[nodiscard]] BodyState state(Body body) const;
    /// The velocity of the point of the body that is now at `point`.
    [[nodiscard]] Vec3 pointVelocity(Body body, Vec3 point) const;
    [[nodiscard]] Vec3 centerOfMass(Body body) const;
    [[nodiscard]] std::uint64_t user(Body body) const;
    void setUser(Body body, std::uint64_t user);
    [[nodiscard]] BodySettings settings(Body body) const;
    /// The body keeps its handle, motion, joints and contacts. Equal settings, or an equal shape, change nothing.
    Status setSettings(Body body, const BodySettings& settings);
    Status setShape(Body body, const Shape& shape);

    /// Puts a body of any type somewhere else at once, and keeps its velocity.
    Status teleport(Body body, Vec3 position, Quat rotation);
    /// Gives a kinematic body the velocity that takes it there in the next step. That velocity can be read until
    /// the step after, in which the body stands still unless it is given another target or a velocity.
    Status moveTo(Body body, Vec3 position, Quat rotation);
    /// For kinematic and dynamic bodies.
    Status setVelocity(Body body, Vec3 velocity);
    Status setAngularVelocity(Body body, Vec3 angularVelocity);

    // These are for dynamic bodies, in world space. Forces and torques add up, and last for the next step.
    // Without a point, a force or impulse acts at the centre of mass.

    Status addForce(Body body, Vec3 force, std::optional<Vec3> point = {});
    Status addTorque(Body body, Vec3 torque);
    Status addImpulse(Body body, Vec3 impulse, std::optional<Vec3> point = {});
    Status addAngularImpulse(Body body, Vec3 impulse);
    void wake(Body body);

    // Joints.

    Result<Joint> addJoint(const JointDesc& desc);
    bool remove(Joint joint);
    [[nodiscard]] bool contains(Joint joint) const;
    [[nodiscard]] std::size_t jointCount() const;
    Status setLimits(Joint joint, std::optional<Limits> limits);
    Status setMotor(Joint joint, Motor motor);
    /// What the joint's limits bound: an angle, a travel or a length. Zero for a fixed joint.
    [[nodiscard]] double jointPosition(Joint joint) const;

    // What the last step did. The spans last until the next step, restore or `clear`, whatever else is called.

    /// The bodies that were awake in it, in order of slot, as it left them. One that fell asleep is here a last time.
    [[nodiscard]] std::span<const BodyState> moved() const;
    /// The pairs that entered, exited, or stayed in touch with a body awake, in order of `a` and then `b`.
    [[nodiscard]] std::span<const Contact> contacts() const;
    /// The other pairs that stayed in touch, in the same order. Nothing in them is awake, and they cost a step nothing.
    [[nodiscard]] std::span<const Contact> sleepingContacts() const;
    /// Whether the pair has entered and not exited.
    [[nodiscard]] bool touching(Body a, Body b) const;

    // Queries see every change at once. Hits come nearest first, or for an overlap in order of slot; ties go to the
    // lower slot. Those that take a list replace its contents. A query's shape cannot hold a triangle mesh.

    [[nodiscard]] Result<std::optional<RayHit>> raycast(const Ray& ray, const QueryFilter& filter = {}) const;
    /// The first hit on each body.
    Status raycastAll(const Ray& ray, std::vector<RayHit>& hits, const QueryFilter& filter = {}) const;
    [[nodiscard]] Result<std::optional<ShapeHit>> sweep(const Shape& shape, const Sweep& path,
                                                        const QueryFilter& filter = {}) const;
    /// The first hit on each body.
    Status sweepAll(const Shape& shape, const Sweep& path, std::vector<ShapeHit>& hits,
                    const QueryFilter& filter = {}) const;
    /// The deepest hit on each body.
    Status overlap(const Shape& shape, const Overlap& place, std::vector<ShapeHit>& hits,
                   const QueryFilter& filter = {}) const;
    /// A hit for each triangle of a mesh and each part of a compound, deepest first within a body.
    Status overlapParts(const Shape& shape, const Overlap& place, std::vector<ShapeHit>& hits,
                        const QueryFilter& filter = {}) const;

    // A restore brings back the handles of its time. Those made since are stale, and will be given out again.

    void save(SnapshotWriter& out) const override;
    void restore(SnapshotReader& in) override;
    void hash(Hasher& hasher) const override;
    void describe(Visitor& visitor) const override;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace rondo::physics
