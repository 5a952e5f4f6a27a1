#include "motion.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace rondo::player {
namespace {

constexpr std::uint32_t kNoParent = ~0U;

Quat toQuat(const std::array<float, 4>& parts) {
    return {parts[0], parts[1], parts[2], parts[3]};
}

Vec3 toVec3(const std::array<float, 3>& parts) {
    return {parts[0], parts[1], parts[2]};
}

/// `nlerp` without its square root: the result is not of unit length.
inline Quat mix(Quat from, Quat to, double t) {
    const double a = 1 - t, b = std::copysign(t, from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w);
    return {from.x * a + to.x * b, from.y * a + to.y * b, from.z * a + to.z * b, from.w * a + to.w * b};
}

/// `Transform::matrix` for a rotation of any length.
[[gnu::always_inline]] inline Affine compose(Vec3 position, Quat rotation, Vec3 scale) {
    const auto [x, y, z, w] = rotation;
    const double k = 2 / std::max(x * x + y * y + z * z + w * w, 1e-100);
    return {Vec3{1 - k * (y * y + z * z), k * (x * y + w * z), k * (x * z - w * y)} * scale.x,
            Vec3{k * (x * y - w * z), 1 - k * (x * x + z * z), k * (y * z + w * x)} * scale.y,
            Vec3{k * (x * z + w * y), k * (y * z - w * x), 1 - k * (x * x + y * y)} * scale.z, position};
}

/// Whether a table's transforms can show in a picture.
bool matters(const Table& table) {
    using enum ComponentId;
    return table.has(Transform) && !table.has(Inactive) &&
           (table.has(Primitive) || table.has(DrawnAs) || table.has(Node) || table.has(Camera) || table.has(Light) ||
            table.has(Model) || table.has(Sprite) || table.has(Tiles) || table.has(Light2d) || table.has(Emitters));
}

} // namespace

/// A table's local transforms and parents, looked up once for all its rows.
class Motion::Columns {
public:
    Columns(const World& world, const Table& table) : world_(world), slots_(table.slots().data()) {
        if (table.has(ComponentId::Node)) parents_ = table.column<Entity>(ComponentId::Node, 0).data();
        if (!table.has(ComponentId::Transform)) return;
        std::size_t field = 0;
        for (const double*& column : position_) column = table.column<double>(ComponentId::Transform, field++).data();
        for (const float*& column : rotation_) column = table.column<float>(ComponentId::Transform, field++).data();
        for (const float*& column : scale_) column = table.column<float>(ComponentId::Transform, field++).data();
    }

    [[nodiscard]] std::uint32_t slot(std::size_t row) const { return slots_[row]; }
    [[nodiscard]] Entity parent(std::size_t row) const { return parents_ ? parents_[row] : Entity{}; }

    [[nodiscard, gnu::always_inline]] Pose pose(std::size_t row) const {
        const std::uint32_t generation = world_.entityAt(slot(row)).generation;
        const std::uint32_t parentSlot = parent(row) ? parent(row).slot : kNoParent;
        if (!position_[0]) return {{}, {0, 0, 0, 1}, {1, 1, 1}, generation, parentSlot};
        return {{position_[0][row], position_[1][row], position_[2][row]},
                {rotation_[0][row], rotation_[1][row], rotation_[2][row], rotation_[3][row]},
                {scale_[0][row], scale_[1][row], scale_[2][row]},
                generation,
                parentSlot};
    }

private:
    const World& world_;
    const std::uint32_t* slots_;
    const Entity* parents_ = nullptr;
    std::array<const double*, 3> position_{};
    std::array<const float*, 4> rotation_{};
    std::array<const float*, 3> scale_{};
};

void Motion::remember(const World& world) {
    round_++;
    for (const Table& table : world.tables()) {
        if (!matters(table)) continue;
        const Columns columns(world, table);
        for (std::size_t row = 0; row < table.size(); row++) {
            const std::uint32_t slot = columns.slot(row);
            if (slot >= before_.size()) before_.resize(std::size_t{slot} + 1);
            before_[slot] = columns.pose(row);
            before_[slot].round = round_;
        }
    }
}

void Motion::forget(Entity entity) {
    if (entity.slot < before_.size()) before_[entity.slot].round = 0;
}

void Motion::seek(const World& world, double alpha) {
    world_ = &world;
    alpha_ = alpha;
    moment_++;
}

// A call would pass every number through memory, and take twice as long.
[[gnu::always_inline]] inline Transform Motion::between(std::uint32_t slot, const Pose& now) const {
    Vec3 position = now.position, scale = toVec3(now.scale);
    Quat rotation = toQuat(now.rotation);
    if (alpha_ < 1 && slot < before_.size()) {
        const Pose& then = before_[slot];
        if (then.round == round_ && then.generation == now.generation && then.parentSlot == now.parentSlot) {
            position = lerp(then.position, position, alpha_);
            rotation = mix(toQuat(then.rotation), rotation, alpha_);
            scale = lerp(toVec3(then.scale), scale, alpha_);
        }
    }
    return {position, rotation, scale};
}

[[gnu::always_inline]] inline Affine Motion::blend(std::uint32_t slot, const Pose& now) const {
    const auto [position, rotation, scale] = between(slot, now);
    return compose(position, rotation, scale);
}

Transform Motion::local(Entity entity) const {
    Transform transform = between(entity.slot, Columns(*world_, world_->tableOf(entity)).pose(world_->rowOf(entity)));
    transform.rotation = normalized(transform.rotation);
    return transform;
}

void Motion::displace(Entity node, const Affine& local) {
    if (node.slot >= displaced_.size()) displaced_.resize(std::size_t{node.slot} + 1);
    displaced_[node.slot] = {local, moment_};
}

const Affine* Motion::displacement(std::uint32_t slot) const {
    return slot < displaced_.size() && displaced_[slot].moment == moment_ ? &displaced_[slot].matrix : nullptr;
}

const Affine& Motion::placeParent(Entity parent) {
    const auto known = [&](Entity entity) {
        return entity.slot < parents_.size() && parents_[entity.slot].moment == moment_;
    };
    // A loop, because a hierarchy can be deeper than the stack.
    ancestors_.clear();
    for (Entity entity = parent; entity && !known(entity); entity = world_->parent(entity))
        ancestors_.push_back(entity);
    for (const Entity entity : std::views::reverse(ancestors_)) {
        if (entity.slot >= parents_.size()) parents_.resize(std::size_t{entity.slot} + 1);
        const Affine* displaced = displacement(entity.slot);
        const Affine local =
            displaced ? *displaced
                      : blend(entity.slot, Columns(*world_, world_->tableOf(entity)).pose(world_->rowOf(entity)));
        const Entity above = world_->parent(entity);
        parents_[entity.slot] = {above ? parents_[above.slot].matrix * local : local, moment_};
    }
    return parents_[parent.slot].matrix;
}

void Motion::place(const Table& table, std::size_t first, std::span<Affine> out) {
    const Columns columns(*world_, table);
    // Most entities hang from a root that has never been moved.
    const Entity unmoved = world_->has(World::root(), ComponentId::Transform) ? Entity{} : World::root();
    const bool areNodes = table.has(ComponentId::ModelNode);
    for (std::size_t row = first; Affine& matrix : out) {
        matrix = blend(columns.slot(row), columns.pose(row));
        if (const Affine* displaced = areNodes ? displacement(columns.slot(row)) : nullptr) matrix = *displaced;
        if (const Entity parent = columns.parent(row); parent && parent != unmoved)
            matrix = placeParent(parent) * matrix;
        row++;
    }
}

Affine Motion::place(Entity entity) {
    Affine matrix;
    place(world_->tableOf(entity), world_->rowOf(entity), {&matrix, 1});
    return matrix;
}

} // namespace rondo::player
