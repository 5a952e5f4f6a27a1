// What behaviors ask of whoever owns the scenes.
#pragma once

#include <rondo/core/math.hpp>
#include <rondo/world/world.hpp>

namespace rondo::behaviors {

/// Whatever is not given comes from the template, or from the prefab's root.
struct SpawnRequest {
    std::string prefabId;
    std::optional<double> x, y, velocityX, velocityY; ///< 2D.
    std::optional<Vec3> position, velocity;           ///< 3D.
    std::optional<Quat> rotation;                     ///< 3D.
};

/// In radians.
struct CameraAngles {
    double yaw = 0, pitch = 0;
};

class Host {
public:
    /// Whether `spawn` knows this template of the current scene, or this prefab.
    [[nodiscard]] virtual bool canSpawn(std::string_view prefabId) const = 0;
    /// Whether an instance would take part in 3D physics.
    [[nodiscard]] virtual bool spawnsBody(std::string_view prefabId) const = 0;
    /// Everything that `canSpawn`, for hints.
    [[nodiscard]] virtual std::vector<std::string_view> prefabIds() const = 0;
    /// Gives each new entity its spawn id, and passes it to `Behaviors::attach`.
    virtual Status spawn(const SpawnRequest& request) = 0;
    /// Ends an entity of the scene's own list: its classes are destroyed, and it stays in the world, switched off.
    /// Any other entity goes through `TickContext::destroy`.
    virtual Status retire(Entity entity) = 0;
    /// Replaces the scene at once: `Behaviors::leaveScene`, then the old entities go, then `Behaviors::beginScene`
    /// and `Behaviors::attach` for the new ones. The scene exists.
    virtual Status changeScene(std::string_view sceneId) = 0;
    /// Where a player's camera points, in a 3D game.
    [[nodiscard]] virtual CameraAngles camera(std::size_t player) const = 0;

protected:
    ~Host() = default;
};

} // namespace rondo::behaviors
