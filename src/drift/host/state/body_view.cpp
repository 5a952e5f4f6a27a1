#include "host/state/body_view.hpp"

#include <rondo/physics/entity_bodies.hpp>

namespace rondo::drift {
namespace {

constexpr std::int64_t kListWork = 8, kLookUpWork = 16, kQueryWork = 400;

void describeFound(Visitor& visitor, std::string_view name, const BodyView::Found& found) {
    visitor.beginObject(name);
    visitor.unsignedInteger("entity", found.entity.number());
    for (const auto& [key, vector] : {std::pair("point", found.point), std::pair("normal", found.normal)}) {
        visitor.beginList(key);
        for (const double part : {vector.x, vector.y, vector.z}) visitor.number({}, part);
        visitor.end();
    }
    visitor.number("reach", found.reach);
    visitor.end();
}

} // namespace

physics::Bodies* BodyView::find(Ecs& ecs) {
    physics::Bodies* bodies = ecs.runtime().options.services.bodies;
    if (!bodies) ecs.fail({"drift.no-physics", "this game has no 3D physics"});
    return bodies;
}

// Catching up with the world changes the bodies, so it must happen at the same moments when a tick runs again: at a
// system's first question, and after rows have come or gone.
std::span<const Entity> BodyView::indexed(Ecs& ecs) {
    ecs.work() -= kLookUpWork;
    if (ecs.isCurrent(receipt_)) return entities_;
    physics::Bodies* bodies = find(ecs);
    if (!bodies) return {};
    if (Status synced = bodies->sync(); !synced) {
        ecs.fail(std::move(synced.error()));
        return {};
    }
    bodies->list(entities_);
    ecs.chargeForCache(receipt_, kListWork * std::ssize(entities_) + std::ssize(ecs.world().tables()) +
                                     static_cast<std::int64_t>(ecs.world().entityCount() / 8));
    return entities_;
}

physics::Bodies* BodyView::beginQuery(Ecs& ecs) {
    const std::int64_t bodies = count(ecs);
    ecs.work() -= kQueryWork + bodies / 8;
    return ecs.failed() ? nullptr : find(ecs);
}

std::int32_t BodyView::count(Ecs& ecs) {
    return static_cast<std::int32_t>(indexed(ecs).size());
}

Entity BodyView::entityOf(Ecs& ecs, std::int32_t index) {
    const std::span<const Entity> entities = indexed(ecs);
    return index >= 0 && index < std::ssize(entities) ? entities[index] : Entity{};
}

std::int32_t BodyView::indexOf(Ecs& ecs, Entity entity) {
    const std::span<const Entity> entities = indexed(ecs);
    const World& world = ecs.world();
    if (!world.alive(entity)) return -1;
    const auto serial = [&world](Entity other) { return world.serial(other); };
    const auto found = std::ranges::lower_bound(entities, serial(entity), {}, serial);
    return found != entities.end() && *found == entity ? static_cast<std::int32_t>(found - entities.begin()) : -1;
}

void BodyView::takeContacts(const physics::Bodies& bodies) {
    contacts_.clear();
    for (const physics::EntityContact& met : bodies.contacts()) contacts_.push_back({met.entity, met.other, met.phase});
}

void BodyView::save(SnapshotWriter& out) const {
    out.value(hit);
    out.value(near);
    out.list(contacts_);
}

void BodyView::restore(SnapshotReader& in) {
    in.value(hit);
    in.value(near);
    in.list(contacts_);
    forgetIndices();
}

void BodyView::describe(Visitor& visitor) const {
    constexpr std::string_view kPhases[] = {"enter", "stay", "exit"};
    describeFound(visitor, "hit", hit);
    describeFound(visitor, "near", near);
    visitor.beginList("contacts");
    for (const auto& [first, second, phase] : contacts_) {
        visitor.beginList({});
        visitor.unsignedInteger({}, first.number());
        visitor.unsignedInteger({}, second.number());
        visitor.text({}, kPhases[std::to_underlying(phase)]);
        visitor.end();
    }
    visitor.end();
}

} // namespace rondo::drift
