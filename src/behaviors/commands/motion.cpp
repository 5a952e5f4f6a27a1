// Commands that move the entity which gives them.
#include "command.hpp"

#include <rondo/physics/collision2d.hpp>
#include <rondo/physics/entity_bodies.hpp>

#include <cmath>

namespace rondo::behaviors::read {
namespace {

constexpr Range kForceRange{-1e6, 1e6};

/// How an entity moves, as bits.
enum Mover : std::uint8_t { Still = 0, Dynamic = 1, Platform = 2, Character = 4 };

Mover moverOf(const physics::Bodies& bodies, Entity entity) {
    const std::optional<physics::BodySettings> body = bodies.body(entity);
    if (!body || body->type == physics::BodyType::Static) return Still;
    if (body->type == physics::BodyType::Dynamic) return Dynamic;
    return bodies.character(entity) ? Character : Platform;
}

/// Ends the reading of a command that only some movers take.
void moveLater(Command& in, int movers, std::string_view needs, const auto& effect) {
    if (!in.done()) return;
    if ((moverOf(*in.context.bodies, in.self) & movers) == 0) return in.refuseEntity(needs);
    in.later(effect);
}

void pushLater(Command& in, const auto& effect) {
    moveLater(in, Dynamic, "have a dynamic 'body3d'", effect);
}

} // namespace

void setVelocity2d(Command& in) {
    const physics::Vec2 velocity{in.number("x"), in.number("y")};
    if (in.done())
        in.later([=](Stage& stage, Entity self) { return stage.context.collision2d->setVelocity(self, velocity); });
}

void setPosition(Command& in) {
    const double x = in.number("x"), y = in.number("y");
    if (!in.done()) return;
    in.later([=](Stage& stage, Entity self) {
        World& world = stage.context.world;
        world.setWorldPosition(self, {x, y, world.worldPosition(self).z});
        stage.presentation.noteJump(self);
    });
}

void characterIntent(Command& in) {
    const Vec3 movement = in.vector("movement");
    const bool jump = in.optionalFlag("jump").value_or(false);
    // A length above 1 counts as 1, so a huge one need not reach the controller, which would refuse it.
    const double excess = std::max({std::abs(movement.x) / 1e3, std::abs(movement.z) / 1e3, 1.0});
    moveLater(in, Character, "have a 'character3d'", [=](Stage& stage, Entity self) {
        return stage.context.bodies->setIntent(self, movement.x / excess, movement.z / excess, jump);
    });
}

void setVelocity3d(Command& in) {
    const Vec3 velocity = in.vector("velocity");
    moveLater(in, Dynamic | Platform, "have a dynamic or kinematic 'body3d', and no 'character3d'",
              [=](Stage& stage, Entity self) { return stage.context.bodies->setVelocity(self, velocity); });
}

void impulse(Command& in) {
    const Vec3 amount = in.vector("impulse");
    pushLater(in, [=](Stage& stage, Entity self) { return stage.context.bodies->addImpulse(self, amount); });
}

void addForce(Command& in) {
    const Vec3 force = in.vector("force", kForceRange);
    pushLater(in, [=](Stage& stage, Entity self) { return stage.context.bodies->addForce(self, force); });
}

void addTorque(Command& in) {
    const Vec3 torque = in.vector("torque", kForceRange);
    pushLater(in, [=](Stage& stage, Entity self) { return stage.context.bodies->addTorque(self, torque); });
}

void addForceAtPoint(Command& in) {
    const Vec3 force = in.vector("force", kForceRange), point = in.vector("point", kForceRange);
    pushLater(in, [=](Stage& stage, Entity self) { return stage.context.bodies->addForce(self, force, point); });
}

void teleport(Command& in) {
    const Vec3 position = in.place("position");
    const std::optional<Quat> rotation = in.optionalRotation("rotation");
    const bool stops = in.optionalFlag("resetVelocity").value_or(true);
    moveLater(in, Dynamic | Platform | Character, "have a dynamic or kinematic 'body3d'",
              [=](Stage& stage, Entity self) -> Status {
                  RONDO_TRY(stage.context.bodies->teleport(self, position, rotation));
                  stage.presentation.noteJump(self);
                  if (!stops) return {};
                  RONDO_TRY(stage.context.bodies->setVelocity(self, {}));
                  return stage.context.bodies->setAngularVelocity(self, {});
              });
}

void setKinematicPose(Command& in) {
    const Vec3 position = in.place("position");
    const std::optional<Quat> rotation = in.optionalRotation("rotation");
    // A kinematic body travels to wherever its entity has been put.
    moveLater(in, Platform, "have a kinematic 'body3d', and no 'character3d'", [=](Stage& stage, Entity self) {
        stage.context.world.setWorldPosition(self, position);
        if (rotation) stage.context.world.setWorldRotation(self, normalized(*rotation));
    });
}

} // namespace rondo::behaviors::read
