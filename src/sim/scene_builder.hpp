#pragma once

#include <rondo/scripts/scripts.hpp>
#include <rondo/sim/game.hpp>
#include <rondo/world/world.hpp>

namespace rondo::sim {

/// Creates a scene's entities, in the order written, in a world that knows the systems' components.
/// Returns the script classes that are to be attached to them.
[[nodiscard]] std::vector<scripts::Attachment> buildScene(const Game& game, const Json& scene, World& world,
                                                          Diagnostics& diagnostics);

} // namespace rondo::sim
