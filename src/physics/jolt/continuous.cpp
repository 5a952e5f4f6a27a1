// Makes the sweeps of continuous bodies depend on the state alone.
//
// Jolt sweeps such a body against the others in the order in which its broad phase names them. It keeps the first of
// equal hits, and passes over a body whose box in the tree lies beyond the best hit so far, even if that body has moved
// since. Neither the order nor the boxes are in a snapshot. Jolt has no hook for this, so for the length of a step a
// stand-in takes the place of its broad phase.
#include "jolt/candidates.hpp"
#include "jolt/native.hpp"

#include <Jolt/Core/STLLocalAllocator.h>
#include <Jolt/Physics/Collision/AABoxCast.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhase.h>
#include <Jolt/Physics/Collision/CastResult.h>

#include <algorithm>
#include <optional>
#include <utility>

namespace rondo::physics::rigid {

// The member is private, but an explicit instantiation may name it.
JPH::BroadPhase*& broadPhaseOf(JPH::PhysicsSystem& system);
template <JPH::BroadPhase* JPH::PhysicsSystem::* Member>
struct BroadPhaseAccess {
    friend JPH::BroadPhase*& broadPhaseOf(JPH::PhysicsSystem& system) { return system.*Member; }
};
template struct BroadPhaseAccess<&JPH::PhysicsSystem::mBroadPhase>;

namespace {

/// While it lives, gives a sweep the bodies whose exact bounds it meets: the nearest first, and equals by their IDs.
class OrderedBroadPhase final : public JPH::BroadPhase {
    using TreeFilter = const JPH::BroadPhaseLayerFilter&;
    using LayerFilter = const JPH::ObjectLayerFilter&;
    using Overlaps = JPH::CollideShapeBodyCollector&;

public:
    explicit OrderedBroadPhase(Engine::Native& native)
        : native_(native), real_(*std::exchange(broadPhaseOf(native.system), this)) {}
    ~OrderedBroadPhase() override { broadPhaseOf(native_.system) = &real_; }

    void CastAABoxNoLock(const JPH::AABoxCast& cast, JPH::CastShapeBodyCollector& sweep, TreeFilter trees,
                         LayerFilter layers) const override {
        using Found = JPH::BroadPhaseCastResult;
        constexpr std::size_t kUsualCount = 256; // on the stack, since several threads sweep at once
        JPH::Array<Found, JPH::STLLocalAllocator<Found, kUsualCount>> inTheWay;
        inTheWay.reserve(kUsualCount);
        auto gather = calling<JPH::CastShapeBodyCollector>([&](Found found, auto&) {
            found.mFraction = fractionToBounds(native_.body(found.mBodyID.GetIndex()), cast.mBox.GetCenter(),
                                               cast.mDirection, cast.mBox.GetExtent());
            if (found.mFraction < 1) inTheWay.push_back(found);
        });
        real_.CastAABoxNoLock(cast, gather, trees, layers);

        std::ranges::sort(inTheWay, {},
                          [](const Found& found) { return std::pair(found.mFraction, found.mBodyID.GetIndex()); });
        for (const Found& found : inTheWay) {
            if (found.mFraction >= sweep.GetPositiveEarlyOutFraction()) break;
            sweep.AddHit(found);
        }
    }

    // The rest is passed on.

    void Optimize() override { real_.Optimize(); }
    void FrameSync() override { real_.FrameSync(); }
    void LockModifications() override { real_.LockModifications(); }
    void UnlockModifications() override { real_.UnlockModifications(); }
    UpdateState UpdatePrepare() override { return real_.UpdatePrepare(); }
    void UpdateFinalize(const UpdateState& state) override { real_.UpdateFinalize(state); }
    AddState AddBodiesPrepare(JPH::BodyID* ids, int count) override { return real_.AddBodiesPrepare(ids, count); }
    void AddBodiesFinalize(JPH::BodyID* ids, int count, AddState state) override {
        real_.AddBodiesFinalize(ids, count, state);
    }
    void AddBodiesAbort(JPH::BodyID* ids, int count, AddState state) override {
        real_.AddBodiesAbort(ids, count, state);
    }
    void RemoveBodies(JPH::BodyID* ids, int count) override { real_.RemoveBodies(ids, count); }
    void NotifyBodiesAABBChanged(JPH::BodyID* ids, int count, bool lock) override {
        real_.NotifyBodiesAABBChanged(ids, count, lock);
    }
    void NotifyBodiesLayerChanged(JPH::BodyID* ids, int count) override { real_.NotifyBodiesLayerChanged(ids, count); }
    void FindCollidingPairs(JPH::BodyID* ids, int count, float margin, const JPH::ObjectVsBroadPhaseLayerFilter& trees,
                            const JPH::ObjectLayerPairFilter& layers, JPH::BodyPairCollector& pairs) const override {
        real_.FindCollidingPairs(ids, count, margin, trees, layers, pairs);
    }
    void CastRay(const JPH::RayCast& ray, JPH::RayCastBodyCollector& hits, TreeFilter trees,
                 LayerFilter layers) const override {
        real_.CastRay(ray, hits, trees, layers);
    }
    void CastAABox(const JPH::AABoxCast& cast, JPH::CastShapeBodyCollector& hits, TreeFilter trees,
                   LayerFilter layers) const override {
        real_.CastAABox(cast, hits, trees, layers);
    }
    void CollideAABox(const JPH::AABox& box, Overlaps hits, TreeFilter trees, LayerFilter layers) const override {
        real_.CollideAABox(box, hits, trees, layers);
    }
    void CollideSphere(JPH::Vec3Arg center, float radius, Overlaps hits, TreeFilter trees,
                       LayerFilter layers) const override {
        real_.CollideSphere(center, radius, hits, trees, layers);
    }
    void CollidePoint(JPH::Vec3Arg point, Overlaps hits, TreeFilter trees, LayerFilter layers) const override {
        real_.CollidePoint(point, hits, trees, layers);
    }
    void CollideOrientedBox(const JPH::OrientedBox& box, Overlaps hits, TreeFilter trees,
                            LayerFilter layers) const override {
        real_.CollideOrientedBox(box, hits, trees, layers);
    }
    [[nodiscard]] JPH::AABox GetBounds() const override { return real_.GetBounds(); }

private:
    Engine::Native& native_;
    JPH::BroadPhase& real_;
};

} // namespace

JPH::EPhysicsUpdateError Engine::Native::solve(float seconds) {
    std::optional<OrderedBroadPhase> standIn;
    if (continuousBodies > 0) standIn.emplace(*this);
    return stepper.step(seconds, stepMemory);
}

} // namespace rondo::physics::rigid
