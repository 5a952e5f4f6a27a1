// Drops a ball on a floor with no game, entities or window, then goes back in time and drops it again.
#include <rondo/core/source.hpp>
#include <rondo/core/text.hpp>
#include <rondo/physics/physics_world.hpp>

using namespace rondo;
using namespace rondo::physics;

namespace {

/// Steps until the ball falls asleep, and prints each bounce.
Status drop(PhysicsWorld& world, Body ball) {
    for (int tick = 1; world.state(ball).awake; ++tick) {
        RONDO_TRY(world.step());
        for (const Contact& contact : world.contacts()) {
            if (contact.phase == ContactPhase::Enter)
                fmt::println("tick {}: hits the floor at {:.1f} m/s", tick, contact.closingSpeed);
        }
    }
    fmt::println("rests at a height of {:.1f} m", world.state(ball).position.y);
    return {};
}

Status run() {
    PhysicsWorld world;
    RONDO_TRY(world.add({.shape = Box{{50, 1, 50}}, .position = {0, -1, 0}, .settings = {.type = BodyType::Static}}));
    Result<Body> ball = world.add({.shape = Sphere{0.5}, .position = {0, 5, 0}, .settings = {.restitution = 0.4}});
    RONDO_TRY(ball);

    const Snapshot start(world);
    RONDO_TRY(drop(world, *ball));
    const std::uint64_t first = fingerprint(world);

    start.restoreInto(world);
    RONDO_TRY(drop(world, *ball));
    fmt::println("the second drop was {}", fingerprint(world) == first ? "the same, bit for bit" : "different");
    return {};
}

} // namespace

int main() {
    const Status status = run();
    if (!status) fmt::print(stderr, "{}", formatError(status.error()));
    return status ? 0 : 1;
}
