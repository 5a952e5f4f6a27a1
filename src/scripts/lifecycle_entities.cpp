// The lifecycle of whole subtrees: enabling, moving and destroying them.
#include "lifecycle.hpp"
#include "scoped.hpp"

namespace rondo::scripts {
namespace {

// In units of the work meter.
constexpr std::uint64_t kVisitWork = 8, kDestroyWork = 10;

} // namespace

void Lifecycle::adopt(Entity entity) {
    if (!world_.has(entity, ComponentId::Node)) world_.link(entity, World::root());
}

bool Lifecycle::setEnabled(Entity entity, bool enabled) {
    if (!world_.alive(entity) || world_.enabled(entity) == enabled) return true;
    if (!world_.has(entity, ComponentId::Node)) {
        world_.setEnabled(entity, enabled);
        return true;
    }
    world_.setEnabledFlag(entity, enabled);
    const bool held = entity != World::root() && !this->enabled(world_.parent(entity));
    return (enabled && held) || walk(entity, enabled);
}

/// Starts or stops a subtree depth first, then runs the `postInitialize` methods that are due. A walk that begins
/// while another has entities waiting for that leaves its own with them.
bool Lifecycle::walk(Entity top, bool on) {
    const bool outermost = walked_.empty();
    bool ok = visitSubtree(top, on);
    if (outermost) {
        // NOLINTNEXTLINE(modernize-loop-convert): a hook may add to the list
        for (std::size_t i = 0; i < walked_.size(); i++) {
            const Entity entity = walked_[i];
            if (const RosterId roster = rosterOf(entity); roster != RosterId::None)
                ok = ok ? finishStarting(roster) : interrupt(entity, false);
        }
        walked_.clear();
    }
    return ok;
}

bool Lifecycle::visitSubtree(Entity top, bool on) {
    const std::size_t base = steps_.size();
    steps_.push_back({top});
    bool ok = true;
    while (steps_.size() > base) {
        const auto [entity, parent, done] = steps_.back();
        steps_.pop_back();
        if (done) {
            if (world_.alive(entity)) placeOf(entity).walking = false;
            continue;
        }
        // A hook may have moved this entity, or switched it off.
        if (parent && (world_.parent(entity) != parent || !world_.enabled(entity))) continue;
        // Nothing starts after a failure, or under an ancestor that a hook has switched off. Stopping goes on whatever
        // has happened, as in PlayCanvas, though after a failure it runs no hooks.
        if (on && (!ok || (parent && !enabled(parent)))) continue;
        world_.setActive(entity, on);
        placeOf(entity).walking = true;
        steps_.push_back({.entity = entity, .done = true});
        const RosterId roster = rosterOf(entity);
        ok = ok && hooks_.charge(kVisitWork);
        if (ok && roster != RosterId::None && rosters_[roster].flag) ok = on ? switchOn(roster) : refresh(roster);
        walked_.push_back(entity);
        for (Entity child = world_.lastChild(entity); child; child = world_.previousSibling(child))
            steps_.push_back({child, entity});
    }
    return ok || interrupt(top, false);
}

bool Lifecycle::tellSubtree(Entity top, EntityEvent toTop, EntityEvent toOthers, Entity parent) {
    if (!hooks_.tell(top, toTop, parent)) return false;
    const std::size_t base = steps_.size();
    for (Entity entity = world_.firstChild(top); entity; entity = world_.nextInSubtree(entity, top))
        steps_.push_back({entity});
    const std::size_t end = steps_.size();
    bool ok = hooks_.charge(end - base + 1);
    for (std::size_t i = base; ok && i < end; i++) ok = hooks_.tell(steps_[i].entity, toOthers, parent);
    steps_.resize(base);
    return ok;
}

bool Lifecycle::unlink(Entity child) {
    const Entity parent = world_.parent(child);
    world_.link(child, {});
    return hooks_.childUnlinked(parent, child);
}

bool Lifecycle::detach(Entity child) {
    const Entity parent = world_.parent(child);
    return !parent || (unlink(child) && tellSubtree(child, EntityEvent::Remove, EntityEvent::RemoveHierarchy, parent) &&
                       hooks_.tell(parent, EntityEvent::ChildRemove, child));
}

bool Lifecycle::addChild(Entity parent, Entity child, std::uint32_t index) {
    // A listener for `remove` may give it another parent.
    while (world_.parent(child))
        if (!detach(child)) return false;
    adopt(parent);
    Entity before = index == UINT32_MAX ? Entity{} : world_.firstChild(parent);
    std::uint32_t skipped = 0;
    for (; before && skipped < index; skipped++) before = world_.nextSibling(before);
    if (!world_.link(child, parent, before)) return true;

    if (!hooks_.childLinked(parent, child) || !hooks_.charge(kVisitWork + skipped)) return interrupt(child, false);
    const bool on = world_.enabled(child) && enabled(parent);
    if (world_.active(child) != on && !walk(child, on)) return false;
    return tellSubtree(child, EntityEvent::Insert, EntityEvent::InsertHierarchy, parent) &&
           hooks_.tell(parent, EntityEvent::ChildInsert, child);
}

/// Takes an entity's components and its place under its parent.
bool Lifecycle::strip(Entity entity) {
    if (const RosterId roster = rosterOf(entity); roster != RosterId::None && !setEnabled(roster, false)) return false;
    if (const RosterId roster = rosterOf(entity); roster != RosterId::None && !remove(roster)) return false;
    return hooks_.dismantle(entity) && detach(entity) && hooks_.charge(kDestroyWork);
}

bool Lifecycle::destroySubtree(Entity top) {
    hooks_.doom(top);
    const std::size_t base = steps_.size();
    steps_.push_back({top});
    bool ok = true;
    while (ok && steps_.size() > base) {
        const Entity entity = steps_.back().entity;
        // The root can only be emptied.
        if (!world_.alive(entity) || (entity == World::root() && steps_.back().done && !world_.lastChild(entity))) {
            steps_.pop_back();
        } else if (!std::exchange(steps_.back().done, true) || rosterOf(entity) != RosterId::None) {
            ok = strip(entity);
        } else if (const Entity child = world_.lastChild(entity)) {
            steps_.push_back({child});
            ok = unlink(child);
        } else if (!std::exchange(placeOf(entity).farewell, true)) {
            ok = hooks_.tell(entity, EntityEvent::Destroy, entity);
        } else if (world_.parent(entity)) {
            ok = unlink(entity);
        } else {
            hooks_.forget(entity);
            placeOf(entity) = {};
            world_.destroy(entity);
        }
    }
    for (; steps_.size() > base; steps_.pop_back()) ok = interrupt(steps_.back().entity, true);
    return ok;
}

bool Lifecycle::destroy(Entity entity) {
    if (world_.has(entity, ComponentId::Node)) return deferringEnds([&] { return destroySubtree(entity); });
    if (world_.alive(entity)) hooks_.forget(entity);
    world_.destroy(entity);
    return true;
}

bool Lifecycle::retire(Entity top) {
    if (!setEnabled(top, false)) return false;
    const std::size_t base = steps_.size();
    for (Entity entity = top; entity; entity = world_.nextInSubtree(entity, top)) steps_.push_back({entity});
    const std::size_t end = steps_.size();
    bool ok = true;
    for (std::size_t i = base; ok && i < end; i++)
        if (const RosterId roster = rosterOf(steps_[i].entity); roster != RosterId::None) ok = remove(roster);
    steps_.resize(base);
    return ok;
}

/// Notes work that a failure cut short, and passes the failure on.
bool Lifecycle::interrupt(Entity entity, bool destroying) {
    interrupted_.push_back({entity, destroying});
    return false;
}

bool Lifecycle::finishInterrupted() {
    if (interrupted_.empty() && ending_.empty() && !unstarted_) return true;
    const Scoped finishing(finishing_, true);
    if (!endDestroyed()) return false;
    // The outermost was noted last. What fails again, and is caught, waits for the next call.
    std::vector<Interruption> pending = std::exchange(interrupted_, {});
    for (; !pending.empty(); pending.pop_back()) {
        const auto [entity, destroying] = pending.back();
        if (!world_.alive(entity)) continue;
        const Entity parent = world_.parent(entity);
        const bool on = world_.enabled(entity) && (parent ? enabled(parent) : world_.active(entity));
        const RosterId roster = rosterOf(entity);
        const bool switchedOff = roster != RosterId::None && !rosters_[roster].flag;
        if (destroying ? destroy(entity) : (!switchedOff || refresh(roster)) && walk(entity, on)) continue;
        interrupted_.insert(interrupted_.begin(), pending.begin(), pending.end() - 1);
        return false;
    }
    return !unstarted_ || (runPass(Method::Initialize) && runPass(Method::PostInitialize));
}

} // namespace rondo::scripts
