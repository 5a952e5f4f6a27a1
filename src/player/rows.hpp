// Walks the entities that can show in a picture, a run of a table's rows at a time.
#pragma once

#include "motion.hpp"

#include <rondo/world/each_active.hpp>

#include <algorithm>
#include <cstring>
#include <utility>

namespace rondo::player {

/// Rows are taken this many at a time, so that what is worked out for them stays in the cache.
inline constexpr std::size_t kChunk = 256;

/// `World::read` for many rows, a column at a time.
template <class Component>
void readRows(const World& world, const Table& table, std::size_t first, std::span<Component> out) {
    const std::vector<FieldDef>& fields = world.definition(Component::kId).fields;
    for (std::size_t field = 0; field < fields.size(); field++) {
        visitFieldType(fields[field].type, [&](auto zero) {
            const std::byte* from = table.data(Component::kId, field) + first * sizeof zero;
            const std::size_t offset = fields[field].offset;
#pragma GCC unroll 8
            for (Component& component : out) {
                std::memcpy(reinterpret_cast<std::byte*>(&component) + offset, from, sizeof zero);
                from += sizeof zero;
            }
        });
    }
}

/// An entity that was taken out of the hierarchy stays active, and is not drawn.
class Attachments {
public:
    bool underRoot(const World& world, Entity entity) {
        Entity above = world.parent(entity);
        if (above == World::root()) return true;
        while (above && above != World::root() && known(above) != above) above = world.parent(above);
        if (above) known(world.parent(entity)) = world.parent(entity);
        return above || entity == World::root();
    }

private:
    Entity& known(Entity entity) { return known_[entity.slot % known_.size()]; }

    std::array<Entity, 256> known_; ///< Parents that are under the root.
};

/// The components that `DrawnAs` refers to, each read once a frame unless there are very many.
template <class Component>
class Templates {
public:
    /// Not visible, if `source` has none.
    const Component& of(const World& world, Entity source) {
        Entry& entry = entries_[source.slot % entries_.size()];
        if (entry.source != source) entry = {source, world.read<Component>(source).value_or(kNothing)};
        return entry.component;
    }

private:
    static constexpr Component kNothing{.visible = false};
    struct Entry {
        Entity source;
        Component component = kNothing;
    };

    std::array<Entry, 64> entries_;
};

/// An entity, and the one whose appearance it has: itself, or its template.
struct Drawn {
    Entity entity, source;

    /// The entity's own, or else the template's.
    template <class Component>
    [[nodiscard]] std::optional<Component> read(const World& world) const {
        return world.read<Component>(world.has(entity, Component::kId) ? entity : source);
    }
};

/// Calls `visit` with each visible `Component` that an active entity has or is drawn as, who that is, and its place.
template <class Component>
void forEachShown(const World& world, Motion& motion, auto&& visit) {
    Templates<Component> templates;
    Attachments attachments;
    std::array<Affine, kChunk> places;
    std::array<Component, kChunk> own;
    for (const Table& table : world.tables()) {
        const bool hasOwn = table.has(Component::kId), hasParents = table.has(ComponentId::Node);
        if (table.has(ComponentId::Inactive) || !(hasOwn || table.has(ComponentId::DrawnAs))) continue;
        const Entity* sources = hasOwn ? nullptr : table.column<Entity>(ComponentId::DrawnAs, 0).data();

        for (std::size_t first = 0; first < table.size(); first += kChunk) {
            const std::size_t count = std::min(kChunk, table.size() - first);
            if (hasOwn) readRows<Component>(world, table, first, {own.data(), count});
            bool placed = false;
            for (std::size_t row = 0; row < count; row++) {
                const Component& component = hasOwn ? own[row] : templates.of(world, sources[first + row]);
                if (!component.visible) continue;
                const Entity entity = world.entityAt(table.slots()[first + row]);
                if (hasParents && !attachments.underRoot(world, entity)) continue;
                if (!std::exchange(placed, true)) motion.place(table, first, {places.data(), count});
                visit(component, Drawn{entity, hasOwn ? entity : sources[first + row]}, places[row]);
            }
        }
    }
}

/// For a component that is too rare to be worth the above, and that is not shared.
template <class Component>
void forEachOwnShown(const World& world, auto&& visit) {
    Attachments attachments;
    forEachActive(world, Component::kId, [&](Entity entity) {
        const Component component = *world.read<Component>(entity);
        if (component.visible && (!world.has(entity, ComponentId::Node) || attachments.underRoot(world, entity)))
            visit(entity, component);
    });
}

/// Whether any entity has the component, active or not.
[[nodiscard]] inline bool anyHas(const World& world, ComponentId component) {
    return std::ranges::any_of(world.tables(),
                               [component](const Table& table) { return table.has(component) && table.size() > 0; });
}

} // namespace rondo::player
