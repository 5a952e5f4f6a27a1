// Local transforms, which are columns, and world transforms, which are derived from them.
#include "builtins.hpp"
#include "caches.hpp"

#include <ranges>

namespace rondo {
namespace {

constexpr ComponentId kTransform = ComponentId::Transform;

template <class T>
Vec3 loadVector(const Table& table, std::size_t first, std::size_t row) {
    const auto part = [&](std::size_t i) { return table.column<T>(kTransform, first + i)[row]; };
    return {part(0), part(1), part(2)};
}

template <class T>
void storeVector(Table& table, std::size_t first, std::size_t row, Vec3 value) {
    table.column<T>(kTransform, first)[row] = static_cast<T>(value.x);
    table.column<T>(kTransform, first + 1)[row] = static_cast<T>(value.y);
    table.column<T>(kTransform, first + 2)[row] = static_cast<T>(value.z);
}

Quat loadRotation(const Table& table, std::size_t row) {
    const Vec3 axis = loadVector<float>(table, kRotationField, row);
    return {axis.x, axis.y, axis.z, table.column<float>(kTransform, kRotationField + 3)[row]};
}

} // namespace

Transform Table::transformAt(std::size_t row) const {
    return {loadVector<double>(*this, kPositionField, row), loadRotation(*this, row),
            loadVector<float>(*this, kScaleField, row)};
}

Transform World::localTransform(Entity entity) const {
    return has(entity, kTransform) ? tableOf(entity).transformAt(rowOf(entity)) : Transform{};
}

Vec3 World::localPosition(Entity entity) const {
    return has(entity, kTransform) ? loadVector<double>(tableOf(entity), kPositionField, rowOf(entity)) : Vec3{};
}

Quat World::localRotation(Entity entity) const {
    return has(entity, kTransform) ? loadRotation(tableOf(entity), rowOf(entity)) : Quat{};
}

Vec3 World::localScale(Entity entity) const {
    return has(entity, kTransform) ? loadVector<float>(tableOf(entity), kScaleField, rowOf(entity)) : Vec3{1, 1, 1};
}

Table* World::beginMove(Entity entity) {
    if (!has(entity, kTransform)) [[unlikely]] {
        if (!alive(entity)) return nullptr;
        add(entity, kTransform);
    }
    recentMoves_[moves_++ % recentMoves_.size()] = entity;
    if (firstChild(entity)) transformEpoch_++;
    return &tableOf(entity);
}

bool World::collectMoved(std::uint64_t version, std::vector<Entity>& out) const {
    if (moves_ - version > recentMoves_.size()) return false;
    for (; version < moves_; version++) {
        const Entity entity = recentMoves_[version % recentMoves_.size()];
        if (out.empty() || out.back() != entity) out.push_back(entity);
    }
    return true;
}

void World::setLocalPosition(Entity entity, Vec3 position) {
    if (Table* table = beginMove(entity)) storeVector<double>(*table, kPositionField, rowOf(entity), position);
}

void World::setLocalRotation(Entity entity, Quat rotation) {
    Table* table = beginMove(entity);
    if (!table) return;
    storeVector<float>(*table, kRotationField, rowOf(entity), {rotation.x, rotation.y, rotation.z});
    table->column<float>(kTransform, kRotationField + 3)[rowOf(entity)] = static_cast<float>(rotation.w);
}

void World::setLocalScale(Entity entity, Vec3 scale) {
    if (Table* table = beginMove(entity)) storeVector<float>(*table, kScaleField, rowOf(entity), scale);
}

void World::setLocalTransform(Entity entity, const Transform& transform) {
    setLocalPosition(entity, transform.position);
    setLocalRotation(entity, transform.rotation);
    setLocalScale(entity, transform.scale);
}

const World::Placement* World::parentPlacement(Entity entity) const {
    const auto cacheOf = [this](Entity owner) -> Placement& {
        return caches_->placements[owner.slot % caches_->placements.size()];
    };
    const auto cached = [&](Entity owner) {
        return cacheOf(owner).entity == owner && cacheOf(owner).epoch == transformEpoch_;
    };

    // Climb to the nearest ancestor that is cached, or past the top.
    std::vector<Entity>& stale = caches_->ancestors;
    stale.clear();
    const Placement* above = nullptr;
    for (Entity ancestor = parent(entity); ancestor; ancestor = parent(ancestor)) {
        if (ancestor == root() && !has(ancestor, kTransform)) break;
        if (cached(ancestor)) {
            above = &cacheOf(ancestor);
            break;
        }
        stale.push_back(ancestor);
    }
    for (const Entity ancestor : std::views::reverse(stale)) {
        Transform local = localTransform(ancestor);
        // Rounding to single leaves a rotation a little off unit length, which would scale what is below it.
        local.rotation = normalized(local.rotation);
        above = &(cacheOf(ancestor) = {above ? above->matrix * local.matrix() : local.matrix(),
                                       above ? above->rotation * local.rotation : local.rotation, ancestor,
                                       transformEpoch_});
    }
    return above;
}

Affine World::worldMatrix(Entity entity) const {
    const Placement* above = parentPlacement(entity);
    const Affine local = localTransform(entity).matrix();
    return above ? above->matrix * local : local;
}

Vec3 World::worldPosition(Entity entity) const {
    const Placement* above = parentPlacement(entity);
    return above ? above->matrix.point(localPosition(entity)) : localPosition(entity);
}

Quat World::worldRotation(Entity entity) const {
    const Placement* above = parentPlacement(entity);
    return above ? above->rotation * localRotation(entity) : localRotation(entity);
}

void World::setWorldPosition(Entity entity, Vec3 position) {
    const Placement* above = parentPlacement(entity);
    setLocalPosition(entity, above ? inverse(above->matrix).vector(position - above->matrix.origin) : position);
}

void World::setWorldRotation(Entity entity, Quat rotation) {
    const Placement* above = parentPlacement(entity);
    setLocalRotation(entity, above ? inverse(above->rotation) * rotation : rotation);
}

} // namespace rondo
