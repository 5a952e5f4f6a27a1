// Sets Jolt up, steps it, records its contacts, and saves its state.
#include "jolt/native.hpp"

#include <rondo/core/assert.hpp>

#include <Jolt/Physics/StateRecorder.h>

#include <algorithm>
#include <cstring>

namespace rondo::physics::rigid {
namespace {

/// How far resting bodies may sink into each other. Jolt's 2 cm shows on anything small.
constexpr float kPenetrationSlop = 0.005F;

std::uint64_t pairKey(std::uint32_t a, std::uint32_t b) {
    return std::uint64_t{std::min(a, b)} << 32 | std::max(a, b);
}

void combine(Combine rule, float a, float b, float& combined) {
    switch (rule) {
    case Combine::Default: break;
    case Combine::Average: combined = (a + b) / 2; break;
    case Combine::Min: combined = std::min(a, b); break;
    case Combine::Multiply: combined = a * b; break;
    case Combine::Max: combined = std::max(a, b); break;
    }
}

std::array<float, 3> components(JPH::Vec3 v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}

/// Address space, of which a step touches only what it needs.
JPH::uint stepMemorySize(std::uint32_t maxBodies, std::uint32_t maxContacts) {
    return (4U << 20) + 64 * maxBodies + 1024 * maxContacts;
}

void appendAwake(const JPH::PhysicsSystem& system, std::vector<std::uint32_t>& slots) {
    constexpr auto kRigid = JPH::EBodyType::RigidBody;
    for (const JPH::BodyID id : std::span(system.GetActiveBodiesUnsafe(kRigid), system.GetNumActiveBodies(kRigid)))
        slots.push_back(id.GetIndex());
}

bool isLost(const JPH::Body& body) {
    const JPH::Vec3 sizes = body.GetCenterOfMassPosition().Abs() + body.GetRotation().GetXYZ().Abs() +
                            body.GetLinearVelocity().Abs() + body.GetAngularVelocity().Abs();
    return !JPH::Vec3::sLess(sizes, JPH::Vec3::sReplicate(1e14F)).TestAllXYZTrue(); // so NaN counts
}

/// Jolt streams a few bytes at a time, so they gather here and cross into a snapshot in one piece.
class ByteRecorder final : public JPH::StateRecorder {
public:
    explicit ByteRecorder(std::vector<std::byte>& bytes) : bytes_(bytes) {}

    void WriteBytes(const void* data, std::size_t size) override {
        if (used_ + size > bytes_.size()) [[unlikely]]
            bytes_.resize(2 * (used_ + size));
        copy(bytes_.data() + used_, data, size);
    }
    void ReadBytes(void* data, std::size_t size) override { copy(data, bytes_.data() + used_, size); }
    [[nodiscard]] bool IsEOF() const override { return false; }
    [[nodiscard]] bool IsFailed() const override { return false; }

    [[nodiscard]] std::span<const std::byte> used() const { return {bytes_.data(), used_}; }

private:
    void copy(void* to, const void* from, std::size_t size) {
        used_ += size;
        // The commonest sizes become single moves.
        if (size == 4)
            std::memcpy(to, from, 4);
        else if (size == 12)
            std::memcpy(to, from, 12);
        else
            std::memcpy(to, from, size);
    }

    std::vector<std::byte>& bytes_;
    std::size_t used_ = 0;
};

} // namespace

bool PairFilter::CanCollide(const JPH::CollisionGroup& a, const JPH::CollisionGroup& b) const {
    const std::uint32_t shared = a.GetSubGroupID() & std::rotl(b.GetSubGroupID(), 16);
    if (shared >> 16 == 0 || (shared & 0xffff) == 0) return false;
    return !std::ranges::binary_search(forbidden_, pairKey(a.GetGroupID(), b.GetGroupID()));
}

void PairFilter::forbid(std::uint32_t a, std::uint32_t b) {
    forbidden_.insert(std::ranges::upper_bound(forbidden_, pairKey(a, b)), pairKey(a, b));
}

void PairFilter::allow(std::uint32_t a, std::uint32_t b) {
    forbidden_.erase(std::ranges::lower_bound(forbidden_, pairKey(a, b)));
}

void TouchRecorder::OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                                   JPH::ContactSettings& settings) {
    const std::uint32_t slotA = a.GetID().GetIndex(), slotB = b.GetID().GetIndex();
    const BodySettings &ofA = bodies_[slotA].settings, &ofB = bodies_[slotB].settings;
    combine(std::max(ofA.frictionCombine, ofB.frictionCombine), a.GetFriction(), b.GetFriction(),
            settings.mCombinedFriction);
    combine(std::max(ofA.restitutionCombine, ofB.restitutionCombine), a.GetRestitution(), b.GetRestitution(),
            settings.mCombinedRestitution);

    const JPH::uint corners = manifold.mRelativeContactPointsOn1.size();
    JPH::Vec3 sum = JPH::Vec3::sZero();
    for (JPH::uint i = 0; i < corners; ++i)
        sum += manifold.mRelativeContactPointsOn1[i] + manifold.mRelativeContactPointsOn2[i];
    const JPH::Vec3 point = manifold.mBaseOffset + sum / static_cast<float>(2 * std::max(corners, 1U));
    const JPH::Vec3 normal = manifold.mWorldSpaceNormal;
    const float closingSpeed = (a.GetPointVelocity(point) - b.GetPointVelocity(point)).Dot(normal);
    if (!std::isfinite(closingSpeed + manifold.mPenetrationDepth)) return; // a swept body that is about to be lost

    const std::uint32_t index = count_.fetch_add(1, std::memory_order_relaxed);
    if (index >= capacity_) return;
    touches_[index] = {.a = std::min(slotA, slotB),
                       .b = std::max(slotA, slotB),
                       .depth = manifold.mPenetrationDepth,
                       .closingSpeed = closingSpeed,
                       .point = components(point),
                       .normal = components(slotA < slotB ? normal : -normal)};
}

// Threads take the cache's memory in blocks, so the point at which it runs out depends on their number. The room for
// pairs is generous so that the recorder's exact count is the limit that trips. The least number of bodies leaves the
// broad phase enough nodes for the insertions between two balancings.
Engine::Native::Native(std::uint32_t threads, std::uint32_t maxBodies, std::uint32_t maxContacts)
    : recorder(bodies, maxContacts), stepMemory(stepMemorySize(maxBodies, maxContacts)),
      stepper({.threads = threads,
               .maxBodies = std::max(maxBodies, 2048U),
               .maxPairs = std::max(2 * maxContacts, 16'384U),
               .maxContacts = maxContacts,
               .layers = &layers,
               .treeFilter = &everyTree,
               .layerFilter = &everyLayer}) {
    system.SetContactListener(&recorder);
    JPH::PhysicsSettings settings;
    settings.mPenetrationSlop = kPenetrationSlop;
    system.SetPhysicsSettings(settings);
}

Engine::Engine(std::uint32_t threads, std::uint32_t maxBodies, std::uint32_t maxContacts) {
    startJolt();
    native_ = std::make_unique<Native>(threads, maxBodies, maxContacts);
}

Engine::~Engine() = default;

StepOutput Engine::step(const StepInput& input) {
    Native& n = *native_;
    const float seconds = toJolt(input.seconds);
    n.system.SetGravity(toJolt(input.gravity));
    for (const Push& force : input.forces) n.addForce(force);
    for (const auto& [slot, pose] : input.targets) {
        n.body(slot).MoveKinematic(toJolt(pose.position), toJolt(pose.rotation), seconds);
        n.noteVelocity(slot);
    }

    // The search for pairs goes through recent insertions one by one, which after a burst costs more than balancing.
    if (n.insertions > std::max(n.system.GetNumBodies() / 16, 128U)) {
        n.system.OptimizeBroadPhase();
        n.insertions = 0;
    }

    n.wereAwake.clear();
    appendAwake(n.system, n.wereAwake);
    n.recorder.clear();
    const JPH::EPhysicsUpdateError error = n.solve(seconds);

    // Waking resets a body's sleep timer, so none both wakes and falls asleep within a step.
    n.moved.clear();
    appendAwake(n.system, n.moved);
    for (const std::uint32_t slot : n.wereAwake) {
        if (!n.body(slot).IsActive()) n.moved.push_back(slot);
    }
    if (!std::ranges::is_sorted(n.moved)) std::ranges::sort(n.moved);

    n.lost.clear();
    for (const std::uint32_t slot : n.moved) {
        NativeBody& native = n.bodies[slot];
        if (isLost(*native.body)) [[unlikely]] {
            n.lost.push_back(slot);
            native.body->GetMotionProperties()->ResetMotion();
            n.access().SetPositionAndRotation(native.body->GetID(), native.position, native.rotation,
                                              JPH::EActivation::DontActivate);
        }
        native.notePose();
    }
    return {n.wereAwake, n.moved, n.recorder.touches(), n.lost,
            error != JPH::EPhysicsUpdateError::None || n.recorder.overflowed()};
}

void Engine::save(SnapshotWriter& out) const {
    using enum JPH::EStateRecorderState;
    ByteRecorder recorder(native_->stateBytes);
    // Jolt would save joints by their places in its list, which depend on the order of past removals.
    native_->system.SaveState(recorder, Global | Bodies | Contacts);
    for (const NativeJoint& joint : native_->joints) {
        if (joint.constraint) joint.constraint->SaveState(recorder);
    }
    out.list(recorder.used());
}

void Engine::restore(SnapshotReader& in) {
    in.list(native_->stateBytes);
    ByteRecorder recorder(native_->stateBytes);
    RONDO_CHECK(native_->system.RestoreState(recorder));
    for (NativeBody& native : native_->bodies) {
        if (native.body) native.notePose();
    }
    for (const NativeJoint& joint : native_->joints) {
        if (joint.constraint) joint.constraint->RestoreState(recorder);
    }
    RONDO_CHECK(recorder.used().size() == native_->stateBytes.size());
}

} // namespace rondo::physics::rigid
