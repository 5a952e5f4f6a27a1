#include <rondo/world/aim.hpp>
#include <rondo/world/appearance.hpp>
#include <rondo/world/camera.hpp>

namespace rondo {

std::optional<Vec3> findAim(const World& world, const InputFrame& everyone, std::size_t player, double height) {
    const std::optional<ViewPoint>& pointer = everyone.player(player).pointer;
    const std::optional<Sightline> line = pointer ? findSightline(world, player, pointer->x, pointer->y) : std::nullopt;
    if (!line) return std::nullopt;
    const bool isFlat = world.read<CameraComponent>(findCamera(world, player))->projection == Projection::Orthographic;
    if (isFlat && line->direction.x == 0 && line->direction.y == 0) return Vec3{line->origin.x, line->origin.y, 0};
    return line->meet({0, height, 0}, kUp).transform([&](Vec3 point) { return Vec3{point.x, height, point.z}; });
}

} // namespace rondo
