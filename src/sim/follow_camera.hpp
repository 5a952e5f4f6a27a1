// Cameras that keep their place behind an entity or orbit a point, and that the player's `look` input swings around it.
#pragma once

#include <rondo/behaviors/host.hpp>
#include <rondo/core/json.hpp>
#include <rondo/physics/entity_bodies.hpp>
#include <rondo/world/input.hpp>

namespace rondo::sim {

/// Angles are in radians. A positive yaw turns the view to the left, and a positive pitch upwards.
struct FollowCamera {
    Entity target;
    Vec3 offset{0, 2, 5}, lookAtOffset{0, 1, 0};
    double yaw = 0, pitch = 0;
    double minPitch = radians(-60), maxPitch = radians(60);
    double sensitivity = 0.002;
    double collisionRadius = 0.2;
    /// For an orbit camera, which the wheel zooms: how far it is from what it looks at. Its `offset` gives only the
    /// way.
    double distance = 0, minDistance = 0, maxDistance = 0;

    [[nodiscard]] bool orbits() const { return distance > 0; }
};

/// From a `camera3d.behavior` that has passed the schema. An orbit camera with no target starts from `position`.
[[nodiscard]] FollowCamera readFollowCamera(const Json& json, Entity target, Vec3 position);

/// All of their state is one component of the world.
class FollowCameras {
public:
    [[nodiscard]] static ComponentDef definition();
    FollowCameras(World& world, ComponentId component) : world_(world), component_(component) {}

    void write(Entity camera, const FollowCamera& settings);

    /// Turns each player's camera, if it follows something, and then gives their yaws. Valid until the next call.
    std::span<const std::optional<double>> turn(const InputFrame& input);
    /// Brings each to its place by its target. One whose target is gone stays where it is.
    Status place(physics::Bodies& bodies);
    /// Of a player's camera, of any kind.
    [[nodiscard]] behaviors::CameraAngles angles(std::size_t player) const;

private:
    [[nodiscard]] std::optional<FollowCamera> read(Entity camera) const;
    void turn(Entity camera, const InputFrame& input);
    Status place(Entity camera, const FollowCamera& settings, physics::Bodies& bodies);

    World& world_;
    ComponentId component_;
    bool used_ = false; ///< Whether any scene or prefab has one.
    std::vector<Entity> scratch_;
    std::vector<std::optional<double>> yaws_;
};

} // namespace rondo::sim
