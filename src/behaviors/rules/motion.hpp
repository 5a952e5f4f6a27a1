// The built-in rules that steer a 2D body.
#pragma once

#include "plans.hpp"

namespace rondo::behaviors {

/// Sets the entity's velocity from the actions that are held.
Status steer(Context& context, Entity entity, const rule::Movement& movement);

/// Takes where the entity stands as the middle of its patrol.
void beginPatrol(Context& context, Entity entity, const rule::Patrol& patrol);
/// Turns at either end of the patrol, and sets the entity's velocity.
Status steer(Context& context, Entity entity, const rule::Patrol& patrol);
/// After physics: turns at a wall, or at a ledge.
Status turnAtObstacle(Context& context, Entity entity, const rule::Patrol& patrol);

} // namespace rondo::behaviors
