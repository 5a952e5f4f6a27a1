// Rays, sweeps and overlaps.
//
// Each body that the broad phase names is tested against its own exact bounds, and then by itself, so no hit depends
// on which body came first.
#include "jolt/candidates.hpp"
#include "jolt/native.hpp"

#include <Jolt/Physics/Collision/AABoxCast.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

namespace rondo::physics::rigid {
namespace {

/// The body, if the filter lets it through.
const JPH::Body* candidate(const Engine::Native& native, JPH::BodyID id, const QueryFilter& filter) {
    const BodySettings& settings = native.bodies[id.GetIndex()].settings;
    const bool passes =
        (filter.mask & settings.category) != 0 && (!filter.category || (*filter.category & settings.mask) != 0) &&
        (settings.sensor ? filter.sensors : filter.solids) && (filter.dynamic || settings.type != BodyType::Dynamic) &&
        !(filter.ignore && filter.ignore.slot == id.GetIndex());
    return passes ? &native.body(id.GetIndex()) : nullptr;
}

/// Stops the search a little past a hit, so that every body that ties with it is still found.
void searchNoFurther(auto& collector, float fraction, double pathLength) {
    const float limit = fraction * 1.01F + toJolt(0.01 / pathLength);
    if (limit < collector.GetEarlyOutFraction()) collector.UpdateEarlyOutFraction(limit);
}

JPH::Vec3 facing(JPH::Vec3 normal, JPH::Vec3 side) {
    if (normal.IsNaN()) return side;
    return normal.Dot(side) < 0 ? -normal : normal;
}

ShapeHit shapeHit(const JPH::Body& body, const JPH::CollideShapeResult& result, JPH::Vec3 base, float fraction) {
    const JPH::Vec3 point = base + result.mContactPointOn2;
    const JPH::Vec3 normal = (-result.mPenetrationAxis).NormalizedOr(JPH::Vec3::sAxisY());
    return {.body = {body.GetID().GetIndex()},
            .fraction = fraction,
            .point = fromJolt(point),
            .normal = fromJolt(normal),
            .faceNormal = fromJolt(facing(body.GetWorldSpaceSurfaceNormal(result.mSubShapeID2, point), normal)),
            .depth = fraction > 0 ? 0 : result.mPenetrationDepth};
}

/// Whether a sweep's hit stands in its way, when the swept shape's centre is at `center`.
bool blocks(const JPH::Body& body, const JPH::ShapeCastResult& hit, JPH::Vec3 center, JPH::Vec3 heading) {
    const JPH::Vec3 inwards = hit.mPenetrationAxis.NormalizedOr(heading);
    // The tolerance keeps rounding from stopping a shape that slides along a surface.
    if (inwards.Dot(heading) <= 1e-4F) return false;
    // At a seam in a mesh, Jolt turns the normal against the motion even if the shape is on its way out.
    JPH::SubShapeID rest;
    const bool mesh = body.GetShape()->GetLeafShape(hit.mSubShapeID2, rest)->GetType() == JPH::EShapeType::Mesh;
    return !mesh || inwards.Dot(hit.mContactPointOn2 - center) >= 0;
}

JPH::Mat44 centerOfMassAt(const JPH::Shape& shape, Vec3 position, Quat rotation) {
    return JPH::Mat44::sRotationTranslation(toJolt(rotation), toJolt(position)).PreTranslated(shape.GetCenterOfMass());
}

} // namespace

void Engine::raycast(const Ray& ray, const QueryFilter& filter, Hits wanted, std::vector<RayHit>& hits) const {
    const JPH::RRayCast cast(toJolt(ray.origin), toJolt(ray.direction * ray.maxDistance));
    JPH::RayCastSettings settings;
    settings.mBackFaceModeTriangles = JPH::EBackFaceMode::CollideWithBackFaces;
    settings.mTreatConvexAsSolid = ray.hitFromInside;

    auto bodies = calling<JPH::RayCastBodyCollector>([&](const JPH::BroadPhaseCastResult& found, auto& search) {
        const JPH::Body* body = candidate(*native_, found.mBodyID, filter);
        if (!body || fractionToBounds(*body, cast.mOrigin, cast.mDirection, JPH::Vec3::sZero()) >= 1) return;
        JPH::RayCastResult best;
        auto parts = calling<JPH::CastRayCollector>([&](const JPH::RayCastResult& hit, auto& collector) {
            if (hit.mFraction >= collector.GetEarlyOutFraction()) return;
            collector.UpdateEarlyOutFraction(hit.mFraction);
            best = hit;
        });
        body->GetTransformedShape().CastRay(cast, settings, parts);
        if (best.mBodyID.IsInvalid()) return;

        const double distance = best.mFraction * ray.maxDistance;
        const Vec3 point = ray.origin + ray.direction * distance;
        JPH::Vec3 normal = toJolt(-ray.direction);
        if (distance > 0) normal = facing(body->GetWorldSpaceSurfaceNormal(best.mSubShapeID2, toJolt(point)), normal);
        hits.push_back(
            {.body = {found.mBodyID.GetIndex()}, .distance = distance, .point = point, .normal = fromJolt(normal)});
        if (wanted == Hits::Nearest) searchNoFurther(search, best.mFraction, ray.maxDistance);
    });
    native_->system.GetBroadPhaseQuery().CastRay(JPH::RayCast(cast), bodies);
}

void Engine::sweep(const SolidShape& shape, const Sweep& path, const QueryFilter& filter, Hits wanted,
                   std::vector<ShapeHit>& hits) const {
    const JPH::Mat44 start = centerOfMassAt(*toJolt(shape), path.position, path.rotation);
    const JPH::RShapeCast cast(toJolt(shape), JPH::Vec3::sOne(), start, toJolt(path.motion));
    const JPH::AABox& bounds = cast.mShapeWorldBounds;
    const JPH::Vec3 base = start.GetTranslation(), heading = toJolt(normalized(path.motion));
    JPH::ShapeCastSettings settings;
    settings.mBackFaceModeTriangles = JPH::EBackFaceMode::CollideWithBackFaces;
    settings.mUseShrunkenShapeAndConvexRadius = true;
    settings.mReturnDeepestPoint = true;

    auto bodies = calling<JPH::CastShapeBodyCollector>([&](const JPH::BroadPhaseCastResult& found, auto& search) {
        const JPH::Body* body = candidate(*native_, found.mBodyID, filter);
        if (!body || fractionToBounds(*body, bounds.GetCenter(), cast.mDirection, bounds.GetExtent()) >= 1) return;
        std::optional<ShapeHit> best;
        auto parts = calling<JPH::CastShapeCollector>([&](const JPH::ShapeCastResult& hit, auto& collector) {
            if (hit.GetEarlyOutFraction() >= collector.GetEarlyOutFraction()) return;
            if (!blocks(*body, hit, cast.mDirection * hit.mFraction, heading)) return;
            collector.UpdateEarlyOutFraction(hit.GetEarlyOutFraction());
            best = shapeHit(*body, hit, base, hit.mFraction);
        });
        body->GetTransformedShape().CastShape(cast, settings, base, parts);
        if (!best) return;
        hits.push_back(*best);
        if (wanted == Hits::Nearest) searchNoFurther(search, toJolt(best->fraction), length(path.motion));
    });
    native_->system.GetBroadPhaseQuery().CastAABox({bounds, cast.mDirection}, bodies);
}

void Engine::overlap(const SolidShape& shape, const Overlap& place, const QueryFilter& filter, Hits wanted,
                     std::vector<ShapeHit>& hits) const {
    const JPH::Mat44 pose = centerOfMassAt(*toJolt(shape), place.position, place.rotation);
    const JPH::Vec3 base = pose.GetTranslation();
    JPH::AABox bounds = toJolt(shape)->GetWorldSpaceBounds(pose, JPH::Vec3::sOne());
    bounds.ExpandBy(JPH::Vec3::sReplicate(toJolt(place.margin)));
    JPH::CollideShapeSettings settings;
    settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
    settings.mMaxSeparationDistance = toJolt(place.margin);

    auto bodies = calling<JPH::CollideShapeBodyCollector>([&](const JPH::BodyID& id, auto&) {
        const JPH::Body* body = candidate(*native_, id, filter);
        if (!body || !body->GetWorldSpaceBounds().Overlaps(bounds)) return;
        const std::size_t before = hits.size();
        auto parts = calling<JPH::CollideShapeCollector>([&](const JPH::CollideShapeResult& hit, auto&) {
            if (wanted == Hits::EachPart || hits.size() == before)
                hits.push_back(shapeHit(*body, hit, base, 0));
            else if (hit.mPenetrationDepth > hits.back().depth)
                hits.back() = shapeHit(*body, hit, base, 0);
        });
        body->GetTransformedShape().CollideShape(toJolt(shape), JPH::Vec3::sOne(), pose, settings, base, parts);
    });
    native_->system.GetBroadPhaseQuery().CollideAABox(bounds, bodies);
}

} // namespace rondo::physics::rigid
