#include "host/state/collider_groups.hpp"

#include "host/library.hpp"

#include <rondo/physics/entity_bodies.hpp>

#include <bit>

namespace rondo::drift {
namespace {

constexpr std::int64_t kBoxWork = 2000;

} // namespace

Status ColliderGroups::requireOpen() const {
    if (isOpen_) return {};
    return fail("drift.collider-group", "no group of colliders is open", {}, "call beginColliderGroup first");
}

Status ColliderGroups::begin() {
    if (!std::exchange(isOpen_, true)) return {};
    return fail("drift.collider-group", "a group of colliders is open already", {}, "call endColliderGroup first");
}

Status ColliderGroups::addBox(Ecs& ecs, Vec3 centre, Vec3 halfExtents) {
    RONDO_TRY(requireOpen());
    physics::Bodies* bodies = BodyView::find(ecs);
    if (!bodies) return {};
    // A flat box is a thin one.
    const auto thick = [](double half) { return half >= 0 ? std::max(half, physics::kMinShapeSize) : half; };
    const physics::Box shape{{thick(halfExtents.x), thick(halfExtents.y), thick(halfExtents.z)}};
    World& world = ecs.world();
    const Result<Entity> entity = world.create({ComponentId::Transform});
    if (!entity) return std::unexpected(entity.error());
    ecs.work() -= kBoxWork;

    Status status = bodies->teleport(*entity, centre)
                        .and_then([&] { return bodies->setBody(*entity, {.type = physics::BodyType::Static}); })
                        .and_then([&] { return bodies->setCollider(*entity, shape); });
    if (!status) {
        world.destroy(*entity);
        status.error().entity.clear();
        return status;
    }
    // Boxes also end with their scene. Sweeping when the size is a power of two costs each box a constant.
    if (std::has_single_bit(boxes_.size()))
        std::erase_if(boxes_, [&](const Box& box) { return !world.alive(box.entity); });
    boxes_.push_back({*entity, count_});
    return {};
}

Result<std::uint32_t> ColliderGroups::end() {
    RONDO_TRY(requireOpen());
    isOpen_ = false;
    return count_++;
}

Status ColliderGroups::remove(Ecs& ecs, std::uint32_t group) {
    const auto members = std::ranges::equal_range(boxes_, group, {}, &Box::group);
    if (members.empty()) return {};
    ecs.work() -= kBoxWork * std::ssize(members) + std::ssize(boxes_) / 4;
    libraryOf(ecs).bodies.forgetIndices();
    // An entity lasts until the system ends, but its collider can go at once.
    for (const Box& box : members) {
        RONDO_TRY(servicesOf(ecs).bodies->removeCollider(box.entity));
        ecs.destroy(box.entity);
    }
    boxes_.erase(members.begin(), members.end());
    return {};
}

void ColliderGroups::save(SnapshotWriter& out) const {
    out.list(boxes_);
    out.value(count_);
    out.value(isOpen_);
}

void ColliderGroups::restore(SnapshotReader& in) {
    in.list(boxes_);
    in.value(count_);
    in.value(isOpen_);
}

void ColliderGroups::describe(Visitor& visitor) const {
    visitor.unsignedInteger("count", count_);
    visitor.boolean("open", isOpen_);
    visitor.beginList("boxes");
    for (const auto& [entity, group] : boxes_) {
        visitor.beginList({});
        visitor.unsignedInteger({}, group);
        visitor.unsignedInteger({}, entity.number());
        visitor.end();
    }
    visitor.end();
}

} // namespace rondo::drift
