#include "motion.hpp"

#include <rondo/physics/collision2d.hpp>
#include <rondo/world/seat.hpp>

#include <numbers>

namespace rondo::behaviors {
namespace {

double coordinate(const Context& context, Entity entity, const rule::Patrol& patrol) {
    const Vec3 position = context.world.worldPosition(entity);
    return patrol.vertical ? position.y : position.x;
}

bool isKinematic(const std::optional<physics::Body2d>& body) {
    return body && body->type == physics::BodyType2d::Kinematic;
}

bool falls(const physics::Collision2d& collision, Entity entity) {
    const std::optional<physics::Body2d> body = collision.body(entity);
    return isKinematic(body) && body->gravityScale != 0 &&
           collision.gravity().value_or(physics::Vec2{}) != physics::Vec2{};
}

void turn(Roster& roster, Entity entity, PatrolState& state) {
    state.direction = -state.direction;
    roster.setPatrol(entity, state);
}

} // namespace

Status steer(Context& context, Entity entity, const rule::Movement& movement) {
    const InputFrame& input = context.tick.input.player(playerOf(context.world, entity));
    const auto held = [&](std::string_view action) { return input.isPressed(action) ? 1.0 : 0.0; };
    const double x = held(movement.right) - held(movement.left), y = held(movement.up) - held(movement.down);
    const double length = x != 0 && y != 0 ? std::numbers::sqrt2 : 1;
    return context.collision2d->setVelocity(entity, {x / length * movement.speed, y / length * movement.speed});
}

void beginPatrol(Context& context, Entity entity, const rule::Patrol& patrol) {
    context.roster.setPatrol(entity, {.origin = coordinate(context, entity, patrol)});
}

Status steer(Context& context, Entity entity, const rule::Patrol& patrol) {
    physics::Collision2d& collision = *context.collision2d;
    PatrolState state = context.roster.patrol(entity).value();
    if ((coordinate(context, entity, patrol) - state.origin) * state.direction >= patrol.distance)
        turn(context.roster, entity, state);

    physics::Vec2 velocity = falls(collision, entity) ? collision.velocity(entity) : physics::Vec2{};
    (patrol.vertical ? velocity.y : velocity.x) = patrol.speed * state.direction;
    return collision.setVelocity(entity, velocity);
}

Status turnAtObstacle(Context& context, Entity entity, const rule::Patrol& patrol) {
    physics::Collision2d& collision = *context.collision2d;
    if (patrol.vertical || !context.world.active(entity) || !isKinematic(collision.body(entity))) return {};
    PatrolState state = context.roster.patrol(entity).value();
    Result<bool> stopped = collision.blocked(entity).x == -state.direction;
    if (!*stopped && patrol.turnsAtLedges) stopped = collision.atLedge(entity, state.direction);
    RONDO_TRY(stopped);
    if (*stopped) turn(context.roster, entity, state);
    return {};
}

} // namespace rondo::behaviors
