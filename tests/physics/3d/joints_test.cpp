#include "scenes.hpp"

#include <cmath>

namespace rondo::physics::scenes {
namespace {

constexpr Vec3 kBack{0, 0, 1};

TEST(RigidJoints, FixedHoldsBodiesAsTheyStood) {
    PhysicsWorld world;
    const Body post = add(world, {.rotation = Quat::fromEulerDegrees({10, 20, 30}), .settings = kKinematic});
    const Body sign = add(world, {.shape = Shape(Box{}, {0, 1, 0}), .position = {2, 0, 0}});
    must(world.addJoint({.a = sign, .b = post}));
    must(world.setVelocity(post, kBack));
    run(world, 120);
    EXPECT_TRUE(near(world.state(sign).position, {2, 0, 2}, 0.01));
    EXPECT_TRUE(near(world.state(sign).rotation * kUp, kUp, 0.01));
}

TEST(RigidJoints, HingedPendulumHasItsPeriod) {
    PhysicsWorld world;
    const Body bob = add(world, {.shape = Sphere{1}, .position = {0, -2, 0}, .velocity = {0.4, 0, 1}});
    const Joint hinge = must(world.addJoint({.type = JointType::Hinge, .a = bob, .axis = kBack}));
    run(world, 1);
    int ticks = 1;
    for (; world.jointPosition(hinge) > 0; ++ticks) run(world, 1);
    EXPECT_NEAR(ticks * kTick, std::numbers::pi * std::sqrt((0.4 + 4) / (2 * kGravity)), 2 * kTick);
    EXPECT_NEAR(world.state(bob).position.z, 0, 1e-3);
}

TEST(RigidJoints, HingeStopsAtItsLimitsAndFollowsItsMotor) {
    PhysicsWorld world;
    const Body flap = add(world, {.position = {1, 0, 0}});
    const Joint hinge =
        must(world.addJoint({.type = JointType::Hinge, .a = flap, .axis = kBack, .limits = Limits{-0.5, 1}}));
    run(world, 120);
    EXPECT_NEAR(world.jointPosition(hinge), -0.5, 0.01);
    EXPECT_TRUE(near(world.state(flap).position, {std::cos(0.5), -std::sin(0.5), 0}, 0.01));
    must(world.setMotor(hinge, {.speed = 1, .maxForce = 100}));
    run(world, 60);
    EXPECT_NEAR(world.jointPosition(hinge), 0.5, 0.02);
    run(world, 60);
    EXPECT_NEAR(world.jointPosition(hinge), 1, 0.02);
    must(world.setLimits(hinge, {}));
    run(world, 60);
    EXPECT_NEAR(world.jointPosition(hinge), 2, 0.04);
}

TEST(RigidJoints, SliderMovesOnlyAlongItsAxis) {
    PhysicsWorld world;
    const Body bead = add(world, {.position = {5, 0, 0}});
    const Joint slider =
        must(world.addJoint({.type = JointType::Slider, .a = bead, .axis = {3, 4, 0}, .limits = Limits{-1, 2}}));
    run(world, 120);
    EXPECT_TRUE(near(world.state(bead).position, {4.4, -0.8, 0}, 0.01));
    must(world.setMotor(slider, {.speed = 2, .maxForce = 7})); // too weak for 0.8 of its weight
    run(world, 60);
    EXPECT_NEAR(world.jointPosition(slider), -1, 0.01);
    must(world.setMotor(slider, {.speed = 2, .maxForce = 100}));
    run(world, 120);
    EXPECT_NEAR(world.jointPosition(slider), 2, 0.01);
}

TEST(RigidJoints, BallSwingsFreelyWithinItsCone) {
    for (const std::optional<Limits> limits : {std::optional<Limits>(), std::optional(Limits{0, 0.4})}) {
        PhysicsWorld world;
        const Body arm = add(world, {.position = {2, 0, 0}, .settings = {.linearDamping = 2, .canSleep = false}});
        const Joint ball = must(world.addJoint({.type = JointType::Ball, .a = arm, .axis = kRight, .limits = limits}));
        run(world, 400);
        const double swing = limits ? limits->max : radians(90);
        EXPECT_NEAR(world.jointPosition(ball), swing, 0.03);
        EXPECT_TRUE(near(world.state(arm).position, {2 * std::cos(swing), -2 * std::sin(swing), 0}, 0.06));
    }
}

TEST(RigidJoints, DistanceIsARodOrARope) {
    PhysicsWorld world;
    const Body weight = add(world, {.position = {0, 2, 0}});
    const Joint link = must(world.addJoint({.type = JointType::Distance, .a = weight, .anchor = {0, 2, 0}}));
    run(world, 60);
    EXPECT_TRUE(near(world.state(weight).position, {0, 2, 0}, 0.01));
    must(world.setLimits(link, Limits{0, 3}));
    run(world, 120);
    EXPECT_TRUE(near(world.state(weight).position, {0, -3, 0}, 0.01));
    EXPECT_NEAR(world.jointPosition(link), 3, 0.01);
}

TEST(RigidJoints, JoinedBodiesCollideOnlyOnRequest) {
    for (const bool collide : {false, true}) {
        PhysicsWorld world;
        const Body floor = addFloor(world), crate = add(world, {.position = {0, 0.5, 0}});
        const Joint joint =
            must(world.addJoint({.type = JointType::Slider, .a = crate, .b = floor, .collide = collide}));
        run(world, 5);
        EXPECT_EQ(world.touching(floor, crate), collide);
        EXPECT_TRUE(world.remove(joint));
        run(world, 1);
        EXPECT_TRUE(world.touching(floor, crate));
    }
}

TEST(RigidJoints, OutliveANewShapeAndEndWithABody) {
    PhysicsWorld world;
    const Body hook = add(world, {.settings = kStatic}), lamp = add(world, {.position = {0, -3, 0}});
    const Joint joint = must(world.addJoint({.a = lamp, .b = hook}));
    must(world.setShape(lamp, Shape(Sphere{}, {1, 0, 0})));
    run(world, 90);
    EXPECT_TRUE(near(world.state(lamp).position, {0, -3, 0}, 0.01));
    ASSERT_FALSE(world.state(lamp).awake);
    world.remove(hook);
    EXPECT_FALSE(world.contains(joint));
    EXPECT_EQ(world.jointCount(), 0);
    run(world, 60);
    EXPECT_LT(world.state(lamp).position.y, -7);
}

} // namespace
} // namespace rondo::physics::scenes
