// The values that an entity's `components` give, by the world's present definitions.
#pragma once

#include <rondo/sim/game.hpp>
#include <rondo/world/world.hpp>

#include <functional>

namespace rondo::sim {

struct GivenComponent {
    struct Field {
        std::size_t index;
        FieldType type;
        FieldValue value;
        const Json* name = nullptr; ///< In place of `value`: a text, or the id of an entity.
    };

    ComponentId id;
    std::vector<Field> fields;

    /// Adds the component if need be, and sets these fields.
    void giveTo(World& world, Entity entity, const std::function<Entity(const Json& id)>& find) const;
};

/// Nothing if there is no such component. Whether an id names an entity is for the caller to check.
[[nodiscard]] std::optional<GivenComponent> readComponent(const Game& game, const World& world, const JsonMember& given,
                                                          Diagnostics& diagnostics);

} // namespace rondo::sim
