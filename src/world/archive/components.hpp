// Components in a saved game: their layouts, and their fields by name.
#pragma once

#include <rondo/world/archive.hpp>

namespace rondo::archive {

/// A component that saves hold.
struct Kept {
    ComponentId id{};
    bool isGames = false;                ///< The game's own are under "components", and the others under "engine".
    std::optional<ComponentId> authored; ///< Its id in the authored scene's world.
};

/// In the order of their ids.
[[nodiscard]] std::vector<Kept> keptComponents(const World& world, const AuthoredScene& scene,
                                               const ComponentSet& more);

/// Whether a field of `entity` has the value that it has in `original`, an entity of the authored scene.
[[nodiscard]] bool isAsAuthored(const SaveWriter& out, Entity entity, Entity original, const Kept& kept,
                                std::size_t field);
/// Not for a presence flag.
void storeField(SaveWriter& out, Entity entity, ComponentId component, std::size_t field);

/// The member "layouts": the types of the game's components' fields.
void storeLayouts(SaveWriter& out, std::span<const Kept> kept);
/// Refuses a save in which a field had another type than it has now.
void checkLayouts(SaveReader& in);

} // namespace rondo::archive
