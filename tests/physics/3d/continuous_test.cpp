// What a continuous body hits must not depend on the solver's search tree, which a restore does not bring back.
#include "scenes.hpp"

namespace rondo::physics::scenes {
namespace {

Body addBullet(PhysicsWorld& world, Vec3 position, Vec3 velocity) {
    return add(world, {.shape = Sphere{0.25},
                       .position = position,
                       .velocity = velocity,
                       .settings = {.restitution = 0.5, .continuous = true}});
}

/// The fingerprint after each of the next few steps.
std::vector<std::uint64_t> playOn(PhysicsWorld& world) {
    std::vector<std::uint64_t> fingerprints;
    for (int step = 0; step < 3; ++step) {
        run(world, 1);
        fingerprints.push_back(fingerprint(world));
    }
    return fingerprints;
}

/// Leaves the world a few steps on.
void expectOneFutureWhateverThePast(PhysicsWorld& world) {
    const std::vector<Body> bodies = world.bodies();
    const Snapshot start(world);
    const std::vector<std::uint64_t> expected = playOn(world);
    for (const Body body : bodies) {
        // A body that is built again takes another place in the tree.
        start.restoreInto(world);
        world.remove(body);
        run(world, 1);
        start.restoreInto(world);
        EXPECT_EQ(playOn(world), expected) << "after removing body " << body.slot;

        // Bodies that have been elsewhere keep boxes that reach there.
        start.restoreInto(world);
        const Vec3 place = world.state(body).position;
        for (const Body other : bodies) must(world.teleport(other, place, {}));
        start.restoreInto(world);
        EXPECT_EQ(playOn(world), expected) << "after gathering at body " << body.slot;
    }
}

TEST(RigidContinuous, ABallOnASeamHitsTheSameTileAfterARestore) {
    PhysicsWorld world;
    for (const double x : {-1, 1}) add(world, {.shape = Box{{1, 1, 1}}, .position = {x, -1, 0}, .settings = kStatic});
    const Body ball = addBullet(world, kUp, kUp * -100);
    expectOneFutureWhateverThePast(world);
    EXPECT_GT(world.state(ball).velocity.y, 40);
}

TEST(RigidContinuous, TwoBulletsMeetOnlyIfOneReachesWhereTheOtherWas) {
    for (const auto& [distance, speedAfter] : {std::pair{0.9, -50}, {1.5, 100}}) {
        PhysicsWorld world;
        addFloor(world);
        const Body bullet = addBullet(world, {-distance, 5, 0}, {100, 0, 0});
        addBullet(world, {distance, 5, 0}, {-100, 0, 0});
        expectOneFutureWhateverThePast(world);
        EXPECT_NEAR(world.state(bullet).velocity.x, speedAfter, 0.1);
    }
}

TEST(RigidContinuous, StopsAtTheNearestOfHundredsOfBodiesInItsWay) {
    PhysicsWorld world;
    for (int i = 600; i > 0; --i)
        add(world, {.shape = Box{{0.005, 1, 1}}, .position = {1 + i * 0.02, 0, 0}, .settings = kStatic});
    const Body ball = addBullet(world, {}, {900, 0, 0});
    run(world, 1);
    EXPECT_NEAR(world.state(ball).position.x, 1.015 - 0.25, 0.01);
}

} // namespace
} // namespace rondo::physics::scenes
