// Parents, children, and who is active.
#include <rondo/world/world.hpp>

namespace rondo {

void World::relate(Entity entity, Link link, Entity other) {
    if (Entity* place = field<Entity>(entity, ComponentId::Node, static_cast<std::size_t>(link))) *place = other;
}

Entity World::nextInSubtree(Entity entity, Entity top) const {
    if (const Entity child = firstChild(entity)) return child;
    for (; entity && entity != top; entity = parent(entity))
        if (const Entity sibling = nextSibling(entity)) return sibling;
    return {};
}

bool World::isDescendant(Entity entity, Entity ancestor) const {
    // A descendant is no deeper than the subtree is large, so hanging a small tree from a deep one is quick.
    for (Entity below = ancestor; (below = nextInSubtree(below, ancestor)) && (entity = parent(entity));)
        if (entity == ancestor) return true;
    return false;
}

void World::unlink(Entity child) {
    const Entity above = parent(child);
    if (!above) return;
    const Entity previous = previousSibling(child), next = nextSibling(child);
    relate(previous ? previous : above, previous ? Link::Next : Link::FirstChild, next);
    relate(next ? next : above, next ? Link::Previous : Link::LastChild, previous);
    for (const Link link : {Link::Parent, Link::Next, Link::Previous}) relate(child, link, {});
}

bool World::link(Entity child, Entity parent, Entity before) {
    if (!alive(child) || (parent && !alive(parent))) return false;
    if (child == root() || child == parent || isDescendant(parent, child)) return false;
    if (before == child) before = nextSibling(child);
    unlink(child);
    transformsChanged();
    if (!parent) return true;

    add(child, ComponentId::Node);
    add(parent, ComponentId::Node);
    const Entity next = this->parent(before) == parent ? before : Entity{};
    const Entity previous = next ? previousSibling(next) : lastChild(parent);
    relate(child, Link::Parent, parent);
    relate(child, Link::Next, next);
    relate(child, Link::Previous, previous);
    relate(previous ? previous : parent, previous ? Link::Next : Link::FirstChild, child);
    relate(next ? next : parent, next ? Link::Previous : Link::LastChild, child);
    return true;
}

bool World::setParent(Entity child, Entity parent) {
    const bool newcomer = alive(parent) && !has(parent, ComponentId::Node);
    if (!link(child, parent)) return false;
    if (newcomer && link(parent, root())) child = parent;
    refreshActive(child);
    return true;
}

void World::setEnabledFlag(Entity entity, bool enabled) {
    if (alive(entity)) slots_[entity.slot].enabled = enabled;
}

void World::setActive(Entity entity, bool active) {
    if (active)
        remove(entity, ComponentId::Inactive);
    else
        add(entity, ComponentId::Inactive);
}

void World::setEnabled(Entity entity, bool enabled) {
    setEnabledFlag(entity, enabled);
    refreshActive(entity);
}

void World::refreshActive(Entity top) {
    for (Entity entity = top; entity; entity = nextInSubtree(entity, top)) {
        const Entity above = parent(entity);
        setActive(entity, enabled(entity) && (!above || active(above)));
    }
}

} // namespace rondo
