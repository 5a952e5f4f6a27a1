// Tools for searching Jolt's broad phase. Its shape, and how loose its boxes are, depend on history that no snapshot
// holds, so it may only name candidates.
#pragma once

#include "jolt/jolt.hpp"

#include <Jolt/Geometry/RayAABox.h>
#include <Jolt/Physics/Body/Body.h>

namespace rondo::physics::rigid {

/// Calls `visit(hit, collector)` for each hit.
template <class Collector, class Visit>
class Calling final : public Collector {
public:
    explicit Calling(Visit visit) : visit_(visit) {}
    void AddHit(const typename Collector::ResultType& hit) override { visit_(hit, *this); }

private:
    Visit visit_;
};

template <class Collector, class Visit>
Calling<Collector, Visit> calling(Visit visit) {
    return Calling<Collector, Visit>(visit);
}

/// The fraction of `motion` after which a box of these half extents meets the body's exact bounds. It is negative if
/// they overlap at `from`, and huge if they never meet.
inline float fractionToBounds(const JPH::Body& body, JPH::Vec3 from, JPH::Vec3 motion, JPH::Vec3 extent) {
    const JPH::AABox& bounds = body.GetWorldSpaceBounds();
    return JPH::RayAABox(from, JPH::RayInvDirection(motion), bounds.mMin - extent, bounds.mMax + extent);
}

} // namespace rondo::physics::rigid
