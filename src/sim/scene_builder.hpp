#pragma once

#include <rondo/scripts/scripts.hpp>
#include <rondo/sim/game.hpp>
#include <rondo/world/world.hpp>

namespace rondo::sim {

class FollowCameras;

struct Cast {
    std::vector<Entity> entities;                 ///< In the order written.
    std::vector<scripts::Attachment> attachments; ///< The script classes that they are to get.

    /// They were created one after another, so this needs no search.
    [[nodiscard]] std::size_t indexOf(const World& world, Entity entity) const {
        return world.serial(entity) - world.serial(entities.front());
    }
};

/// Creates the entities of a scene or a prefab, in a world that knows the systems' components.
[[nodiscard]] Cast buildScene(const Game& game, assets::Shelf& shelf, const Json& scene, World& world,
                              FollowCameras& cameras, Diagnostics& diagnostics);

/// One of an entity's `scripts`, which has a `file` or a `name`.
[[nodiscard]] scripts::Attachment readAttachment(const Game& game, const Json& script, Entity entity = {});

/// The transform that would keep the entity where it is under the root. Shear is lost.
[[nodiscard]] Transform worldTransform(const World& world, Entity entity);

} // namespace rondo::sim
