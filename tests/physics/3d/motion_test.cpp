// Bodies against known answers.
#include "scenes.hpp"

#include <cmath>

namespace rondo::physics::scenes {
namespace {

TEST(RigidMotion, FallsInTheTimeThatGravityGives) {
    PhysicsWorld world;
    const Body ball = add(world, {.shape = Sphere{}, .position = {0, 20, 0}});
    int ticks = 0;
    for (; world.state(ball).position.y > 0; ++ticks) run(world, 1);
    EXPECT_NEAR(ticks * kTick, std::sqrt(2 * 20 / kGravity), kTick);
    EXPECT_NEAR(world.state(ball).velocity.y, -kGravity * ticks * kTick, 1e-3);
}

TEST(RigidMotion, BouncesToTheSquareOfItsRestitution) {
    for (const double restitution : {0.3, 0.6, 0.9}) {
        PhysicsWorld world;
        addFloor(world);
        const Body ball =
            add(world, {.shape = Sphere{}, .position = {0, 10.5, 0}, .settings = {.restitution = restitution}});
        while (world.state(ball).velocity.y <= 0) run(world, 1);
        while (world.state(ball).velocity.y > 0) run(world, 1);
        // Within the distance that it falls in its last tick.
        EXPECT_NEAR(world.state(ball).position.y - 0.5, 10 * restitution * restitution, 0.24) << restitution;
    }
}

/// The speed of a box after a second on a slope of 30 degrees.
double speedOnSlope(BodySettings slope, const BodySettings& box) {
    PhysicsWorld world;
    const Quat tilt = Quat::fromEulerDegrees({0, 0, 30});
    slope.type = BodyType::Static;
    add(world, {.shape = Box{{50, 1, 50}}, .rotation = tilt, .settings = slope});
    const Body body =
        add(world, {.shape = Box{{1, 0.2, 1}}, .position = tilt * Vec3{0, 1.2, 0}, .rotation = tilt, .settings = box});
    run(world, 60);
    return length(world.state(body).velocity);
}

double slidingSpeed(double friction) {
    return kGravity * (0.5 - friction * std::cos(radians(30)));
}

TEST(RigidMotion, SticksToASlopeOnlyIfFrictionExceedsItsTangent) {
    EXPECT_NEAR(speedOnSlope({.friction = 0.6}, {.friction = 0.6}), 0, 1e-3);
    EXPECT_NEAR(speedOnSlope({.friction = 0.55}, {.friction = 0.55}), slidingSpeed(0.55), 0.02);
    EXPECT_NEAR(speedOnSlope({.friction = 0}, {.friction = 0}), slidingSpeed(0), 0.02);
}

TEST(RigidMotion, CombinesFrictionByTheLaterRule) {
    using enum Combine;
    for (const auto& [rule, friction] :
         {std::pair{Default, 0.2}, {Average, 0.25}, {Min, 0.1}, {Multiply, 0.04}, {Max, 0.4}})
        EXPECT_NEAR(speedOnSlope({.friction = 0.1}, {.friction = 0.4, .frictionCombine = rule}), slidingSpeed(friction),
                    0.02);
}

TEST(RigidMotion, StackOfTenStaysUpAndFallsAsleep) {
    for (const bool canSleep : {false, true}) {
        PhysicsWorld world;
        addFloor(world);
        Body top;
        for (int i = 0; i < 10; ++i)
            top = add(world, {.position = {0, 0.5 + i, 0}, .settings = {.canSleep = canSleep}});
        run(world, 1200);
        EXPECT_NEAR(world.state(top).position.y, 9.5, 0.05);
        EXPECT_TRUE(near(world.state(top).position, {0, 9.5, 0}, canSleep ? 0.1 : 0.25)); // awake, it sways
        EXPECT_EQ(world.moved().size(), canSleep ? 0 : 10);
    }
}

TEST(RigidMotion, OnlyAContinuousBulletIsStoppedByAThinWall) {
    for (const bool continuous : {false, true}) {
        PhysicsWorld world({.gravity = {}});
        const Body wall = add(world, {.shape = Box{{0.01, 5, 5}}, .position = {20, 0, 0}, .settings = kStatic});
        const Body bullet =
            add(world,
                {.shape = Sphere{0.02}, .velocity = {900, 0, 0}, .settings = {.mass = 0.01, .continuous = continuous}});
        run(world, 2);
        EXPECT_EQ(world.touching(wall, bullet), continuous);
        run(world, 10);
        EXPECT_EQ(world.state(bullet).position.x < 20, continuous);
    }
}

TEST(RigidMotion, EachShapeRestsAtItsOwnHeight) {
    const Shape leg(Box{{0.2, 0.5, 1}}, {1, -1, 0}), otherLeg(leg.geometry, {-1, -1, 0});
    const std::pair<Shape, double> cases[] = {
        {Box{{1, 0.25, 1}}, 0.25},
        {Sphere{0.7}, 0.7},
        {Shape(Capsule{0.3, 1}, {}, Quat::fromEulerDegrees({0, 0, 90})), 0.3},
        {Capsule{0.4, 0}, 0.4},
        {Cylinder{1, 0.6}, 0.6},
        {Cone{1, 0.8}, 0.8},
        {pyramid(1), 0},
        {Shape(Box{}, {3, 1, 0}), -0.5},
        {Compound{{Box{{1.2, 0.5, 1}}, Compound{{leg, otherLeg}}}}, 1.5},
    };
    for (const auto& [shape, height] : cases) {
        PhysicsWorld world;
        add(world, {.shape = grid(10), .settings = kStatic});
        const Body body = add(world, {.shape = shape, .position = {0.2, height + 0.2, 0.3}});
        run(world, 120);
        EXPECT_TRUE(near(world.state(body).position, {0.2, height, 0.3}, 0.03)) << shape.geometry.index();
    }
}

TEST(RigidMotion, ForcesAddUpAndLastOneStep) {
    PhysicsWorld world({.gravity = {}});
    const Body ball = add(world, {.shape = Sphere{1}, .settings = {.mass = 5}}); // its inertia is 2
    must(world.addForce(ball, {200, 0, 0}));
    must(world.addForce(ball, {100, 0, 0}, Vec3{0, -1.2, 0}));
    must(world.addTorque(ball, {0, 240, 0}));
    run(world, 3);
    EXPECT_TRUE(near(world.state(ball).velocity, {1, 0, 0}));
    EXPECT_TRUE(near(world.state(ball).angularVelocity, {0, 2, 1}));
}

TEST(RigidMotion, ImpulsesActAtOnceOnABodyOfAnySize) {
    for (const double radius : {0.002, 1.0, 300.0}) {
        PhysicsWorld world;
        const Body ball = add(world, {.shape = Sphere{radius}, .settings = {.mass = 0.05}});
        const double inertia = 0.4 * 0.05 * radius * radius;
        must(world.addImpulse(ball, {0, 0, inertia / radius}, Vec3{0, radius, 0}));
        must(world.addAngularImpulse(ball, {0, 2 * inertia, 0}));
        EXPECT_TRUE(near(world.state(ball).angularVelocity, {1, 2, 0})) << radius;
        EXPECT_TRUE(near(world.pointVelocity(ball, {0, radius, 0}) / radius, {0, 0, 1.4})) << radius;
    }
}

TEST(RigidMotion, TheLargestPushesOnlyReachTheSpeedLimits) {
    PhysicsWorld world({.gravity = {}});
    const Body needle = add(world, {.shape = Box{{1e-4, 1e-4, 1}}, .settings = {.mass = 1e-6}});
    must(world.addImpulse(needle, {1e15, 0, 0}, Vec3{0, 1e6, 0}));
    must(world.addForce(needle, {1e15, 0, 0}, Vec3{0, 1e6, 0}));
    run(world, 1);
    EXPECT_NEAR(length(world.state(needle).velocity), kMaxSpeed, 0.01);
    EXPECT_NEAR(length(world.state(needle).angularVelocity), kMaxAngularSpeed, 0.01);
}

TEST(RigidMotion, DampsScalesGravityAndLocksAxes) {
    PhysicsWorld world;
    const auto thrown = [&](BodySettings settings) {
        settings.mask = 0;
        return add(world, {.velocity = {1, 0, 1}, .angularVelocity = {1, 1, 0}, .settings = settings});
    };
    const Body damped = thrown({.linearDamping = 1, .angularDamping = 2, .gravityScale = 0});
    const Body balloon = thrown({.gravityScale = -0.5});
    const Body railed = thrown({.lockPosition = {.y = true, .z = true}, .lockRotation = {.x = true}});
    const Body frozen = thrown({.lockPosition = {true, true, true}, .lockRotation = {true, true, true}});
    must(world.addImpulse(frozen, kUp));
    run(world, 60);
    EXPECT_NEAR(world.state(damped).velocity.x, std::exp(-1), 0.01);
    EXPECT_NEAR(world.state(damped).angularVelocity.x, std::exp(-2), 0.01);
    EXPECT_NEAR(world.state(balloon).velocity.y, kGravity / 2, 1e-3);
    EXPECT_TRUE(near(world.state(railed).position, {1, 0, 0}));
    EXPECT_TRUE(near(world.state(railed).angularVelocity, {0, 1, 0}));
    EXPECT_EQ(world.state(frozen).position, Vec3{});
}

TEST(RigidMotion, KinematicBodyCarriesItsLoadToATargetAndStops) {
    PhysicsWorld world;
    const Body platform = add(world, {.shape = grid(6), .settings = kKinematic});
    const Body crate = add(world, {.position = {0, 0.5, 0}});
    run(world, 60);
    for (int tick = 1; tick <= 120; ++tick) {
        must(world.moveTo(platform, {9, 9, 9}, {})); // the last target counts
        must(world.moveTo(platform, {tick * kTick / 2, 0, 0}, {}));
        run(world, 1);
    }
    EXPECT_TRUE(near(world.pointVelocity(platform, {}), {0.5, 0, 0}));
    run(world, 60);
    EXPECT_TRUE(near(world.state(platform).position, {1, 0, 0}));
    EXPECT_TRUE(near(world.state(crate).position, {1, 0.5, 0}, 0.02));
    EXPECT_FALSE(world.state(platform).awake);
}

TEST(RigidMotion, KinematicBodyKeepsAnyVelocityHoweverSlow) {
    PhysicsWorld world;
    const Body lift = add(world, {.settings = kKinematic});
    must(world.moveTo(lift, {5, 0, 0}, {}));
    must(world.setVelocity(lift, {0, 0.001, 0}));
    run(world, 600);
    EXPECT_TRUE(near(world.state(lift).position, {0, 0.01, 0}, 1e-5));
}

TEST(RigidMotion, ChangesWakeWhatRestedOnABody) {
    const auto heightAfter = [](auto change) {
        PhysicsWorld world;
        const Body floor = addFloor(world), crate = add(world, {.position = {0, 0.5, 0}});
        run(world, 60);
        EXPECT_FALSE(world.state(crate).awake);
        change(world, floor);
        run(world, 30);
        return world.state(crate).position.y;
    };
    EXPECT_LT(heightAfter([](PhysicsWorld& w, Body floor) { w.remove(floor); }), 0);
    EXPECT_LT(heightAfter([](PhysicsWorld& w, Body floor) { must(w.teleport(floor, {0, -9, 0}, {})); }), 0);
    EXPECT_LT(heightAfter([](PhysicsWorld& w, Body floor) { must(w.setShape(floor, Sphere{0.01})); }), 0);
    EXPECT_LT(heightAfter([](PhysicsWorld& w, Body floor) { must(w.setSettings(floor, {})); }), 0);
    EXPECT_LT(heightAfter([](PhysicsWorld& w, Body floor) {
                  must(w.setSettings(floor, {.type = BodyType::Static, .mask = 2}));
              }),
              0);
    EXPECT_GT(heightAfter([](PhysicsWorld& w, Body) { must(w.setGravity(kUp * 9)); }), 1);
}

TEST(RigidMotion, ANewShapeKeepsPoseAndVelocityAndANewMassCounts) {
    PhysicsWorld world;
    const Body body = add(world, {.position = {1, 2, 3}, .velocity = {4, 0, 0}});
    must(world.setShape(body, Shape(Sphere{}, {0, 1, 0})));
    must(world.setSettings(body, {.mass = 10}));
    must(world.addImpulse(body, {10, 0, 0}));
    EXPECT_TRUE(near(world.state(body).position, {1, 2, 3}));
    EXPECT_TRUE(near(world.centerOfMass(body), {1, 3, 3}));
    EXPECT_TRUE(near(world.state(body).velocity, {5, 0, 0}));
}

TEST(RigidMotion, ReportsOnlyTheBodiesThatMoved) {
    PhysicsWorld world;
    addFloor(world);
    const Body resting = add(world, {.position = {0, 0.5, 0}}),
               falling = add(world, {.position = {5, 900, 0}, .user = 7});
    do {
        run(world, 1);
        ASSERT_EQ(world.moved().size(), 2);
        EXPECT_EQ(world.moved()[0], world.state(resting));
    } while (world.moved()[0].awake);
    run(world, 1);
    ASSERT_EQ(world.moved().size(), 1);
    EXPECT_EQ(world.moved()[0], world.state(falling));
    EXPECT_EQ(world.moved()[0].user, 7);
}

TEST(RigidMotion, IsPreciseNearADistantOrigin) {
    const Vec3 origin{4e9, 0, 0};
    PhysicsWorld world({.gravity = {}, .origin = origin});
    const Body near = add(world, {.position = origin, .velocity = {0.125, 0, 0}});
    const Body far = add(world, {.position = origin + Vec3{0, 0, 4999}, .velocity = {0, 0, 2}});
    EXPECT_FALSE(world.state(far).farFromOrigin);
    run(world, 60);
    EXPECT_NEAR(world.state(near).position.x - origin.x, 0.125, 1e-5);
    EXPECT_TRUE(world.state(far).farFromOrigin);
    EXPECT_NEAR(must(world.raycast({origin + kUp, -kUp}))->point.x, origin.x, 1e-5);
}

TEST(RigidMotion, ASteadyStepAllocatesNothing) {
    for (const std::uint32_t threads : {1U, 2U}) {
        PhysicsWorld world({.threads = threads});
        addFloor(world);
        Body top;
        for (int i = 0; i < 5; ++i) top = add(world, {.position = {0, 0.5 + i, 0}, .settings = {.canSleep = false}});
        const Body lift = add(world, {.position = {9, 9, 0}, .settings = kKinematic});
        must(world.addJoint({.type = JointType::Ball, .a = add(world, {.position = {9, 5, 0}}), .b = lift}));
        const Shape probe = Capsule{};
        const auto tick = [&] {
            return world.addForce(top, kUp) && world.moveTo(lift, {9, 9, 0}, {}) && world.step() &&
                   world.raycast({{0, 9, 0}, -kUp}) && world.sweep(probe, {{0, 9, 0}, {}, {0, -9, 0}});
        };
        for (int i = 0; i < 200; ++i) tick();
        const std::size_t before = test::allocationCount();
        bool succeeded = true;
        for (int i = 0; i < 60; ++i) succeeded &= tick();
        EXPECT_EQ(test::allocationCount(), before);
        EXPECT_TRUE(succeeded);
    }
}

TEST(RigidMotion, TheExampleBouncesAndRewinds) {
#ifdef __EMSCRIPTEN__
    GTEST_SKIP() << "WebAssembly cannot start a process";
#endif
    const test::ProcessResult example = test::runProcess({test::programPath("falling_ball")});
    EXPECT_EQ(example.status, 0) << example.err;
    EXPECT_TRUE(example.out.starts_with("tick 58: hits the floor at 9.5 m/s\n")) << example.out;
    EXPECT_TRUE(example.out.ends_with("rests at a height of 0.5 m\nthe second drop was the same, bit for bit\n"));
}

} // namespace
} // namespace rondo::physics::scenes
