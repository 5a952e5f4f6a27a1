// What a tick does to sprites and emitters by itself.
#pragma once

namespace rondo {
class World;
}
namespace rondo::physics {
class Collision2d;
}

namespace rondo::sim {

/// Moves clips and emitters on by a tick. It comes before the rules, so what they start is first seen at its start.
void ageSpritesAndEmitters(World& world);
/// Flips each sprite that has `faceMotion` the way that its body is moving.
void faceMotion(World& world, const physics::Collision2d& collision);

} // namespace rondo::sim
