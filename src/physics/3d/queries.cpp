// Checks queries, and puts their hits in a fixed order.
#include "3d/parts.hpp"

#include <algorithm>
#include <tuple>

namespace rondo::physics {

using namespace rigid;

namespace {

/// Longer than any ray needs, and short enough for single precision.
constexpr double kLongestRay = 4 * kMaxDistance;

auto rank(const RayHit& hit) {
    return std::tuple(hit.distance, hit.body.slot);
}

auto rank(const ShapeHit& hit) {
    const Vec3 &p = hit.point, &n = hit.normal, &f = hit.faceNormal;
    return std::tuple(hit.fraction, hit.body.slot, -hit.depth, p.x, p.y, p.z, n.x, n.y, n.z, f.x, f.y, f.z);
}

template <class Hit>
void finish(std::vector<Hit>& hits, const BodyTable& bodies, Vec3 origin) {
    for (Hit& hit : hits) {
        const BodyRecord& record = bodies[hit.body.slot];
        hit.body.generation = record.generation;
        hit.user = record.user;
        hit.point += origin;
        if constexpr (std::same_as<Hit, ShapeHit>) {
            hit.type = record.settings.type;
            hit.sensor = record.settings.sensor;
        }
    }
    std::ranges::sort(hits, [](const Hit& a, const Hit& b) { return rank(a) < rank(b); });
}

template <class Hit>
std::optional<Hit> first(const std::vector<Hit>& hits) {
    return hits.empty() ? std::nullopt : std::optional(hits.front());
}

/// A stale handle must not hide its slot's new body.
QueryFilter withoutStale(QueryFilter filter, const BodyTable& bodies) {
    if (!bodies.contains(filter.ignore)) filter.ignore = {};
    return filter;
}

Result<const SolidShape*> queryShape(const Shape& shape, ShapeStore& shapes) {
    RONDO_TRY(checkShape(shape));
    if (holdsMesh(shape)) return fail("physics.query-mesh", "shape cannot be a triangle mesh in a query");
    return shapes.borrow(shape);
}

} // namespace

Status PhysicsWorld::Parts::raycast(const Ray& ray, const QueryFilter& filter, Hits wanted,
                                    std::vector<RayHit>& hits) const {
    RONDO_TRY(checkPoint("origin", ray.origin));
    RONDO_TRY(checkDirection("direction", ray.direction));
    const double distance = std::min(ray.maxDistance, kLongestRay);
    RONDO_TRY(checkNumber("maxDistance", distance, 0, kLongestRay));

    hits.clear();
    if (!engine) return {};
    const Ray local{ray.origin - options.origin, unitDirection(ray.direction), std::max(distance, 1e-6),
                    ray.hitFromInside};
    engine->raycast(local, withoutStale(filter, bodies), wanted, hits);
    finish(hits, bodies, options.origin);
    return {};
}

Status PhysicsWorld::Parts::sweep(const Shape& shape, const Sweep& path, const QueryFilter& filter, Hits wanted,
                                  std::vector<ShapeHit>& hits) {
    Result<Pose> pose = localPose(path.position, path.rotation);
    RONDO_TRY(pose);
    RONDO_TRY(checkVector("motion", path.motion, kMaxDistance));
    Result<const SolidShape*> solid = queryShape(shape, shapes);
    RONDO_TRY(solid);

    hits.clear();
    if (!engine || length(path.motion) < 1e-9) return {};
    engine->sweep(**solid, {pose->position, pose->rotation, path.motion}, withoutStale(filter, bodies), wanted, hits);
    finish(hits, bodies, options.origin);
    return {};
}

Status PhysicsWorld::Parts::overlap(const Shape& shape, const Overlap& place, const QueryFilter& filter, Hits wanted,
                                    std::vector<ShapeHit>& hits) {
    Result<Pose> pose = localPose(place.position, place.rotation);
    RONDO_TRY(pose);
    RONDO_TRY(checkNumber("margin", place.margin, 0, kMaxShapeSize));
    Result<const SolidShape*> solid = queryShape(shape, shapes);
    RONDO_TRY(solid);

    hits.clear();
    if (!engine) return {};
    engine->overlap(**solid, {pose->position, pose->rotation, place.margin}, withoutStale(filter, bodies), wanted,
                    hits);
    finish(hits, bodies, options.origin);
    return {};
}

Result<std::optional<RayHit>> PhysicsWorld::raycast(const Ray& ray, const QueryFilter& filter) const {
    RONDO_TRY(parts_->raycast(ray, filter, Hits::Nearest, parts_->scratch.rayHits));
    return first(parts_->scratch.rayHits);
}

Status PhysicsWorld::raycastAll(const Ray& ray, std::vector<RayHit>& hits, const QueryFilter& filter) const {
    return parts_->raycast(ray, filter, Hits::EachBody, hits);
}

Result<std::optional<ShapeHit>> PhysicsWorld::sweep(const Shape& shape, const Sweep& path,
                                                    const QueryFilter& filter) const {
    RONDO_TRY(parts_->sweep(shape, path, filter, Hits::Nearest, parts_->scratch.shapeHits));
    return first(parts_->scratch.shapeHits);
}

Status PhysicsWorld::sweepAll(const Shape& shape, const Sweep& path, std::vector<ShapeHit>& hits,
                              const QueryFilter& filter) const {
    return parts_->sweep(shape, path, filter, Hits::EachBody, hits);
}

Status PhysicsWorld::overlap(const Shape& shape, const Overlap& place, std::vector<ShapeHit>& hits,
                             const QueryFilter& filter) const {
    return parts_->overlap(shape, place, filter, Hits::EachBody, hits);
}

Status PhysicsWorld::overlapParts(const Shape& shape, const Overlap& place, std::vector<ShapeHit>& hits,
                                  const QueryFilter& filter) const {
    return parts_->overlap(shape, place, filter, Hits::EachPart, hits);
}

} // namespace rondo::physics
