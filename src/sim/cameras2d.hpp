// Reading a `camera2d`, and keeping it on its targets.
#pragma once

#include <rondo/core/json.hpp>
#include <rondo/world/input.hpp>
#include <rondo/world/world.hpp>

namespace rondo::sim {

/// Gives the entity all that the JSON says, but for what names other entities.
void tuneCamera2d(World& world, Entity camera, const Json& json);
/// Keeps the camera's view within the rows and tiles of a map, whose JSON this is.
void boundCamera2d(World& world, Entity camera, Entity map, const Json& tilemap);

/// Remembers the shape of the window, for a game that has one player. Those of several would differ.
void noteViewShape(World& world, const InputFrame& input);
/// Moves and zooms each active one by a tick.
void steerCameras2d(World& world);

} // namespace rondo::sim
