#include <rondo/core/libm.hpp>
#include <rondo/world/appearance.hpp>
#include <rondo/world/camera.hpp>
#include <rondo/world/seat.hpp>

#include <cmath>
#include <tuple>

namespace rondo {

Entity findCamera(const World& world, std::size_t player) {
    const Entity chosen = world.read<SceneSettings>(World::root()).value_or(SceneSettings{}).camera;
    const auto rank = [&](Entity entity) {
        const std::optional<std::size_t> seat = findSeat(world, entity);
        return std::tuple(seat && seat != player, -world.read<CameraComponent>(entity)->priority, seat != player,
                          entity != chosen, world.serial(entity));
    };
    Entity best;
    for (const Table& table : world.tables()) {
        if (!table.matches({.all = {ComponentId::Camera}})) continue;
        for (const std::uint32_t slot : table.slots()) {
            const Entity entity = world.entityAt(slot);
            if (world.read<CameraComponent>(entity)->enabled && (!best || rank(entity) < rank(best))) best = entity;
        }
    }
    return best;
}

std::optional<Vec3> Sightline::meet(Vec3 point, Vec3 normal) const {
    const double distance = dot(point - origin, normal) / dot(direction, normal);
    return distance >= 0 && std::isfinite(distance) ? std::optional(origin + direction * distance) : std::nullopt;
}

std::optional<Sightline> findSightline(const World& world, std::size_t player, double x, double y) {
    const Entity eye = findCamera(world, player);
    const std::optional<CameraComponent> camera = world.read<CameraComponent>(eye);
    if (!camera) return std::nullopt;
    const Vec3 position = world.worldPosition(eye);
    const Quat rotation = world.worldRotation(eye);
    if (camera->projection == Projection::Orthographic) {
        const double half = camera->size / 2.0;
        return Sightline{position + rotation * Vec3{x * half, y * half, -camera->nearClip}, rotation * kForward};
    }
    const double half = libm::tan(radians(camera->fov) / 2);
    return Sightline{position, normalized(rotation * Vec3{x * half, y * half, -1})};
}

} // namespace rondo
