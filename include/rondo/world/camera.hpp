#pragma once

#include <rondo/world/world.hpp>

namespace rondo {

/// What a player looks through: of the active, enabled cameras, that with the highest priority. Among equals it is
/// the player's own, else the scene's chosen one, else the earliest. Another player's is only a last resort.
[[nodiscard]] Entity findCamera(const World& world, std::size_t player = 0);

/// A ray that starts at `origin`. Its direction has length 1.
struct Sightline {
    Vec3 origin, direction = kForward;

    /// Where it meets the plane through `point`, if that is ahead of it.
    [[nodiscard]] std::optional<Vec3> meet(Vec3 point, Vec3 normal) const;
};

/// What a player sees at a place in the view, which is given as `InputFrame::pointer` is. Nothing without a camera.
[[nodiscard]] std::optional<Sightline> findSightline(const World& world, std::size_t player, double x, double y);

} // namespace rondo
