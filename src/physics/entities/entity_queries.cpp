// Queries whose hits are entities.
#include "parts.hpp"

#include <algorithm>

namespace rondo::physics {
namespace {

template <class Hit>
EntityHit<Hit> withEntity(const auto& parts, const Hit& hit) {
    return {hit, parts.partyOf(hit.body).entity};
}

template <class Hit>
std::span<const EntityHit<Hit>> withEntities(const auto& parts, const std::vector<Hit>& hits,
                                             std::vector<EntityHit<Hit>>& out) {
    out.clear();
    for (const Hit& hit : hits) out.push_back(withEntity(parts, hit));
    return out;
}

template <class Hit>
Result<std::optional<EntityHit<Hit>>> withEntity(const auto& parts, Result<std::optional<Hit>> nearest) {
    RONDO_TRY(nearest);
    return nearest->transform([&](const Hit& hit) { return withEntity(parts, hit); });
}

QueryFilter bodyFilter(auto& parts, const EntityFilter& filter) {
    QueryFilter result = filter.bodies;
    if (const Record* record = parts.recordOf(filter.ignore)) result.ignore = record->body;
    return result;
}

} // namespace

Result<std::optional<EntityHit<RayHit>>> Bodies::raycast(const Ray& ray, const EntityFilter& filter) {
    Parts& parts = *parts_;
    RONDO_TRY(parts.syncForQuery());
    return withEntity(parts, parts.physics.raycast(ray, bodyFilter(parts, filter)));
}

Result<std::span<const EntityHit<RayHit>>> Bodies::raycastAll(const Ray& ray, const EntityFilter& filter) {
    Parts& parts = *parts_;
    RONDO_TRY(parts.syncForQuery());
    RONDO_TRY(parts.physics.raycastAll(ray, parts.rayHits, bodyFilter(parts, filter)));
    return withEntities(parts, parts.rayHits, parts.entityRayHits);
}

Result<std::optional<EntityHit<ShapeHit>>> Bodies::sweep(const Shape& shape, const Sweep& path,
                                                         const EntityFilter& filter) {
    Parts& parts = *parts_;
    RONDO_TRY(parts.syncForQuery());
    return withEntity(parts, parts.physics.sweep(shape, path, bodyFilter(parts, filter)));
}

Result<std::span<const EntityHit<ShapeHit>>> Bodies::overlap(const Shape& shape, const Overlap& place,
                                                             const EntityFilter& filter) {
    Parts& parts = *parts_;
    RONDO_TRY(parts.syncForQuery());
    RONDO_TRY(parts.physics.overlap(shape, place, parts.shapeHits, bodyFilter(parts, filter)));
    std::ranges::sort(parts.shapeHits, {}, [&](const ShapeHit& hit) { return parts.partyOf(hit.body).serial; });
    return withEntities(parts, parts.shapeHits, parts.entityShapeHits);
}

} // namespace rondo::physics
