#pragma once

#include <rondo/sim/game.hpp>

namespace rondo::sim {

/// What a schema cannot say of a game's prefabs and entities: roots, reserved ids, and the bounds on tags and props.
void checkEntities(const Game& game, Diagnostics& diagnostics);

} // namespace rondo::sim
