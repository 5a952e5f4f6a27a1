// Where each entity of a 2D game stood before the last step of collision.
#pragma once

#include <rondo/world/world.hpp>

#include <algorithm>

namespace rondo::sim {

class Trails {
public:
    [[nodiscard]] static ComponentDef definition() {
        return {"trail2d", {{"previousX", FieldType::F64}, {"previousY", FieldType::F64}}, ComponentDef::Role::Hidden};
    }
    Trails(World& world, ComponentId component) : world_(world), component_(component) {}
    [[nodiscard]] ComponentId component() const { return component_; }

    /// Gives the entity a trail that ends where it starts.
    void begin(Entity entity) {
        if (!world_.has(entity, ComponentId::Transform)) return;
        const Vec3 position = world_.localPosition(entity);
        world_.add(entity, component_);
        world_.set(entity, component_, 0, FieldValue(position.x));
        world_.set(entity, component_, 1, FieldValue(position.y));
    }

    void record() {
        for (Table& table : world_.tables()) {
            if (!table.matches({.all = {component_, ComponentId::Transform}})) continue;
            for (const std::size_t axis : {0, 1})
                std::ranges::copy(table.column<double>(ComponentId::Transform, axis),
                                  table.column<double>(component_, axis).begin());
        }
    }

    [[nodiscard]] Vec3 previous(Entity entity) const {
        if (!world_.has(entity, component_) || world_.parent(entity) != World::root())
            return world_.worldPosition(entity);
        return {world_.get(entity, component_, 0).as<double>(), world_.get(entity, component_, 1).as<double>()};
    }

private:
    World& world_;
    ComponentId component_;
};

} // namespace rondo::sim
