// The inside of a `PhysicsWorld`.
#pragma once

#include "3d/checks.hpp"
#include "3d/contact_tracker.hpp"
#include "3d/shape_store.hpp"
#include "3d/slot_table.hpp"

#include <rondo/core/assert.hpp>
#include <rondo/physics/physics_world.hpp>

namespace rondo::physics {
namespace rigid {

/// An engine of full capacity takes milliseconds to start, so a world does without one up to this many bodies.
inline constexpr std::uint32_t kFewBodies = 32;

/// Where a kinematic body's velocity comes from.
enum class Drive : std::uint8_t {
    Velocity,
    Target,  ///< It has a target for the next step.
    Arrived, ///< It has the velocity of the last step's target, which the next step takes away.
};

/// With the engine's saved state, all that it takes to build a body again.
struct BodyRecord {
    std::uint32_t generation = 0;
    bool alive = false;
    Drive drive = Drive::Velocity;
    /// Changes when the slot's body is built anew, so that it does not inherit cached contacts. The cache lasts one
    /// step, so one change between two steps is enough, and eight bits cannot wrap round to a cached value.
    std::uint8_t revision = 0;
    std::uint32_t joints = 0;
    std::uint64_t revisedAtStep = 0;
    std::uint64_t user = 0;
    ShapeId shape = 0;
    BodySettings settings;
};

struct JointRecord {
    std::uint32_t generation = 0;
    bool alive = false;
    JointSpec spec;
};

template <class Command>
struct Pending {
    Body body;
    Command command;
};

using BodyTable = SlotTable<Body, BodyRecord>;
using JointTable = SlotTable<Joint, JointRecord>;

} // namespace rigid

struct PhysicsWorld::Parts {
    WorldOptions options;
    std::uint64_t steps = 0;
    rigid::BodyTable bodies;
    rigid::JointTable joints;
    rigid::ShapeStore shapes;
    rigid::ContactTracker contacts;
    std::vector<rigid::Pending<rigid::Push>> forces;
    std::vector<rigid::Pending<rigid::Target>> targets;
    std::vector<Body> arrived;
    std::vector<BodyState> moved;
    std::optional<rigid::Engine> engine; ///< Started with the first body.
    bool roomy = false; ///< Whether the engine has the options' capacity, or only room for `kFewBodies`.

    /// Buffers that only save allocations.
    struct {
        std::vector<rigid::Push> forces;
        std::vector<rigid::Target> targets;
        std::vector<rigid::Motion> motions;
        std::vector<std::pair<std::uint64_t, const rigid::Touch*>> touches;
        std::vector<Contact> found;
        std::vector<RayHit> rayHits;
        std::vector<ShapeHit> shapeHits;
        rigid::BodyTable bodies;
        rigid::JointTable joints;
    } scratch;

    rigid::BodyRecord& live(Body body) {
        RONDO_CHECK(bodies.contains(body));
        return bodies[body.slot];
    }
    [[nodiscard]] rigid::Motion motion(std::uint32_t slot) const {
        rigid::Motion result;
        engine->read({&slot, 1}, {&result, 1});
        return result;
    }
    /// Calls `visit(slot)` for each joint of the body.
    void forEachJointOf(std::uint32_t body, auto visit) const {
        if (bodies[body].joints == 0) return;
        joints.forEach([&](std::uint32_t slot) {
            if (joints[slot].spec.a == body || joints[slot].spec.b == body) visit(slot);
        });
    }

    // bodies.cpp
    [[nodiscard]] Status checkBody(std::string_view field, Body body) const;
    [[nodiscard]] Status checkPoint(std::string_view field, Vec3 point) const;
    /// Checks a pose from outside, and gives it in the engine's terms.
    [[nodiscard]] Result<rigid::Pose> localPose(Vec3 position, Quat rotation) const;
    [[nodiscard]] BodyState stateOf(std::uint32_t slot, const rigid::Motion& motion) const;
    void createBody(std::uint32_t slot, const rigid::Motion& motion);
    void rebuildBody(std::uint32_t slot);
    /// Wakes the body and whatever depends on it, and has its contacts looked at again.
    void disturb(std::uint32_t slot);
    Status setVelocity(Body body, std::string_view field, Vec3 rigid::Motion::* which, Vec3 value);
    [[nodiscard]] Result<rigid::Push> push(Body body, std::string_view field, Vec3 linear, Vec3 angular,
                                           const std::optional<Vec3>& point) const;

    // joints.cpp
    void wakeEnds(std::uint32_t joint);
    void removeJoint(std::uint32_t slot);

    // physics_world.cpp
    void startEngine();
    rigid::StepInput gatherInput(double seconds);
    void findContacts(std::span<const rigid::Touch> touches);

    // queries.cpp
    Status raycast(const Ray& ray, const QueryFilter& filter, rigid::Hits wanted, std::vector<RayHit>& hits) const;
    Status sweep(const Shape& shape, const Sweep& path, const QueryFilter& filter, rigid::Hits wanted,
                 std::vector<ShapeHit>& hits);
    Status overlap(const Shape& shape, const Overlap& place, const QueryFilter& filter, rigid::Hits wanted,
                   std::vector<ShapeHit>& hits);

    // rewind.cpp
    /// Takes the engine from the bodies and joints in these tables to the present ones. A `fresh` engine holds none.
    void rebuildFrom(const rigid::BodyTable& oldBodies, const rigid::JointTable& oldJoints, bool fresh);

    // describe.cpp
    template <class Sink>
    void visit(Sink& sink) const;
};

} // namespace rondo::physics
