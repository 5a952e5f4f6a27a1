// The narrow interface to the rigid-body solver. jolt/ implements it, and web/ forwards it to a module that does.
//
// It knows bodies and joints by slot, takes positions relative to the world's origin, and trusts its input. Handles,
// validation, contact events and the undoing of additions and removals are all above it. Whatever it builds is a
// function of the arguments alone, so that building it again and calling `restore` brings back a past exactly.
#pragma once

#include <rondo/core/state.hpp>
#include <rondo/physics/joints.hpp>
#include <rondo/physics/queries.hpp>

#include <array>
#include <memory>

namespace rondo::physics::rigid {

/// As the second body of a joint, the world itself.
inline constexpr std::uint32_t kNoSlot = ~0U;

struct Pose {
    Vec3 position;
    Quat rotation;

    bool operator==(const Pose&) const = default;
};

struct Motion {
    Pose pose;
    Vec3 velocity, angularVelocity;
    bool awake = false;
};

/// A shape in the solver's own form. It belongs to no engine.
class SolidShape {
public:
    /// Takes the words of `encodeShape`, so that one rebuilt from a snapshot has the same bits. Fails only for a hull
    /// or mesh that proves degenerate in single precision.
    [[nodiscard]] static Result<SolidShape> build(std::span<const std::uint32_t> words);
    [[nodiscard]] const void* native() const { return native_.get(); }

private:
    struct Release {
        void operator()(const void* native) const;
    };
    std::unique_ptr<const void, Release> native_;
};

struct JointSpec {
    JointType type = JointType::Fixed;
    std::uint32_t a = 0, b = kNoSlot;
    Pose onA, onB; ///< The joint's frame in each body's space. Its X is the axis.
    bool collide = false;
    bool limited = false;
    Limits limits;
    Motor motor;

    bool operator==(const JointSpec&) const = default;
};

inline constexpr std::uint32_t kMaxTouchesOfAPair = 32;

/// One patch of contact.
struct Touch {
    std::uint32_t a, b; ///< `a < b`.
    float depth, closingSpeed;
    std::array<float, 3> point, normal;
};

/// A force and torque about the centre of mass, or the same of impulses.
struct Push {
    std::uint32_t slot = 0;
    Vec3 linear, angular;
};

struct Target {
    std::uint32_t slot = 0;
    Pose pose;
};

struct StepInput {
    double seconds = 0;
    Vec3 gravity;
    std::span<const Push> forces;
    std::span<const Target> targets;
};

/// Lasts until the next step.
struct StepOutput {
    std::span<const std::uint32_t> wereAwake; ///< As the step began, in no fixed order.
    std::span<const std::uint32_t> moved;     ///< Those and the ones that it woke, ascending.
    std::span<const Touch> touches;           ///< Of bodies in `moved`, in no fixed order.
    /// Bodies that impossible joints drove to infinity, ascending. They are back where they began the step, at rest,
    /// and must be built again to rid their contacts and joints of the same numbers.
    std::span<const std::uint32_t> lost;
    bool overflowed = false;
};

enum class Hits : std::uint8_t {
    Nearest,  ///< The nearest and any that tie with it, and perhaps some others.
    EachBody, ///< The nearest or deepest on each body.
    EachPart,
};

class Engine {
public:
    Engine(std::uint32_t threads, std::uint32_t maxBodies, std::uint32_t maxContacts);
    ~Engine();

    /// Cached contacts are kept by slot and `revision`. A body that can move starts awake.
    void createBody(std::uint32_t slot, std::uint8_t revision, const SolidShape& shape, const BodySettings& settings,
                    const Motion& motion);
    /// Its joints must be gone.
    void destroyBody(std::uint32_t slot);
    /// Whether `tuneBody` can get from one to the other.
    [[nodiscard]] static bool canTune(const BodySettings& from, const BodySettings& to) {
        return from.type == to.type && from.sensor == to.sensor && from.lockPosition == to.lockPosition &&
               from.lockRotation == to.lockRotation;
    }
    void tuneBody(std::uint32_t slot, const BodySettings& settings);

    void setPose(std::uint32_t slot, const Pose& pose);
    void setVelocities(std::uint32_t slot, Vec3 velocity, Vec3 angularVelocity);
    void addImpulse(const Push& impulse);
    void wake(std::uint32_t slot);
    /// Wakes the bodies whose bounds are near this one's.
    void wakeAround(std::uint32_t slot);
    void read(std::span<const std::uint32_t> slots, std::span<Motion> motions) const;
    [[nodiscard]] Vec3 centerOfMass(std::uint32_t slot) const;

    void createJoint(std::uint32_t slot, const JointSpec& spec);
    void destroyJoint(std::uint32_t slot);
    void setMotor(std::uint32_t slot, Motor motor);

    StepOutput step(const StepInput& input);

    // Queries append hits in no fixed order. Of a hit's body they fill in the slot alone.

    /// The ray's direction has unit length.
    void raycast(const Ray& ray, const QueryFilter& filter, Hits wanted, std::vector<RayHit>& hits) const;
    void sweep(const SolidShape& shape, const Sweep& path, const QueryFilter& filter, Hits wanted,
               std::vector<ShapeHit>& hits) const;
    void overlap(const SolidShape& shape, const Overlap& place, const QueryFilter& filter, Hits wanted,
                 std::vector<ShapeHit>& hits) const;

    /// Motion, sleep, and what contacts and joints remember from the last step.
    void save(SnapshotWriter& out) const;
    /// The bodies and joints must already be the ones that were saved.
    void restore(SnapshotReader& in);

    struct Native;

private:
    std::unique_ptr<Native> native_;
};

} // namespace rondo::physics::rigid
