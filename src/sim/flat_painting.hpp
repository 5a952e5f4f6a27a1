// The part of painting.hpp that is flat: sprites, tiles, backgrounds, 2D lights and cameras, and particles.
#pragma once

#include "painting.hpp"

namespace rondo::sim {

/// Does the parts whose descriptions differ from `before`, or all of them if that has no JSON.
void paintFlat(World& world, Entity entity, const Described& before, const Described& now);
[[nodiscard]] bool isFlatAlike(const Described& before, const Described& now);

/// Gives the root a scene's `backgrounds` and `lighting`, and the game's `effects`, in place of those that it had.
void paintScenery(World& world, const Described& scene);

[[nodiscard]] bool hasSprites(const Game& game);

} // namespace rondo::sim
