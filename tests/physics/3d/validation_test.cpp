#include "scenes.hpp"

#include <cmath>

namespace rondo::physics::scenes {
namespace {

/// The error's code without "physics.", and the field that its message begins with.
template <class T>
std::string refusal(const Result<T>& result) {
    if (result) return "ok";
    const Error& error = result.error();
    return error.code.substr(error.code.find('.') + 1) + " " + error.message.substr(0, error.message.find(' '));
}

/// Whatever a test has refused must have left the world as it was.
struct RigidValidation : testing::Test {
    void TearDown() override { EXPECT_EQ(fingerprint(world), before); }

    PhysicsWorld world;
    Body level = add(world, {.shape = grid(2), .settings = kStatic});
    Body crate = add(world, {}), lift = add(world, {.settings = kKinematic});
    Joint hinge = must(world.addJoint({.type = JointType::Hinge, .a = crate}));
    Body dead = add(world, {});
    bool removed = world.remove(dead);
    std::uint64_t before = fingerprint(world);
};

TEST_F(RigidValidation, Shapes) {
    Shape deep = Sphere{};
    for (int i = 0; i <= kMaxCompoundDepth; ++i) deep = Compound{{deep}};
    const std::vector<Vec3> corners{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {0, 0, 1}};
    const std::pair<Shape, std::string> cases[] = {
        {Box{{1, 0, 1}}, "bad-size shape.halfExtents.y"},
        {Box{{1, 1, NAN}}, "not-finite shape.halfExtents.z"},
        {Sphere{-1}, "bad-size shape.radius"},
        {Sphere{1e9}, "bad-size shape.radius"},
        {Capsule{1, -0.1}, "bad-size shape.halfHeight"},
        {Cylinder{1, 0}, "bad-size shape.halfHeight"},
        {Cone{INFINITY, 1}, "not-finite shape.radius"},
        {Shape(Sphere{}, {1e30, 0, 0}), "out-of-range shape.offset.x"},
        {Shape(Sphere{}, {}, {0, 0, 0, 0}), "bad-rotation shape.rotation"},
        {ConvexHull{}, "degenerate-hull shape.points"},
        {ConvexHull{corners}, "degenerate-hull shape.points"},
        {ConvexHull{std::vector<Vec3>(9)}, "degenerate-hull shape.points"},
        {ConvexHull{{{}, {0, NAN, 0}}}, "not-finite shape.points[1].y"},
        {ConvexHull{std::vector<Vec3>(kMaxHullPoints + 1)}, "shape-too-complex shape.points"},
        {TriangleMesh{}, "degenerate-mesh shape.indices"},
        {TriangleMesh{corners, {0, 1, 2}}, "degenerate-mesh shape.indices"},
        {TriangleMesh{corners, {0, 1}}, "bad-mesh shape.indices"},
        {TriangleMesh{corners, {0, 1, 4}}, "bad-mesh shape.indices[2]"},
        {grid(1), "dynamic-mesh shape"},
        {Compound{{Sphere{}, grid(1)}}, "dynamic-mesh shape"},
        {Compound{}, "empty-compound shape.parts"},
        {Compound{{Box{}, Sphere{0}}}, "bad-size shape.parts[1].radius"},
        {Compound{std::vector<Shape>(kMaxCompoundParts + 1)}, "shape-too-complex shape.parts"},
    };
    for (const auto& [shape, expected] : cases) {
        EXPECT_EQ(refusal(world.add({.shape = shape})), expected);
        EXPECT_EQ(refusal(world.setShape(crate, shape)), expected);
    }
    EXPECT_EQ(test::outcome(validate(deep)), "physics.shape-too-complex");
}

TEST_F(RigidValidation, Settings) {
    const std::pair<BodySettings, std::string> cases[] = {
        {{.mass = 0}, "out-of-range mass"},
        {{.mass = NAN}, "not-finite mass"},
        {{.friction = -1}, "out-of-range friction"},
        {{.restitution = 1.5}, "out-of-range restitution"},
        {{.linearDamping = -1}, "out-of-range linearDamping"},
        {{.angularDamping = INFINITY}, "not-finite angularDamping"},
        {{.gravityScale = 1e9}, "out-of-range gravityScale"},
    };
    for (const auto& [settings, expected] : cases) {
        EXPECT_EQ(refusal(world.add({.settings = settings})), expected);
        EXPECT_EQ(refusal(world.setSettings(crate, settings)), expected);
    }
    EXPECT_EQ(refusal(world.setSettings(level, {})), "dynamic-mesh shape");
}

TEST_F(RigidValidation, Motion) {
    const Vec3 bad{0, NAN, 0};
    EXPECT_EQ(refusal(world.add({.position = bad})), "not-finite position.y");
    EXPECT_EQ(refusal(world.add({.rotation = {NAN}})), "not-finite rotation");
    EXPECT_EQ(refusal(world.add({.velocity = bad})), "not-finite velocity.y");
    EXPECT_EQ(refusal(world.add({.angularVelocity = {1e300, 0, 0}})), "out-of-range angularVelocity.x");
    EXPECT_EQ(refusal(world.teleport(crate, {0, 0, 2e6}, {})), "out-of-range position.z");
    EXPECT_EQ(refusal(world.teleport(dead, {}, {})), "stale-body body");
    EXPECT_EQ(refusal(world.moveTo(lift, {}, {0, 0, 0, 0})), "bad-rotation rotation");
    EXPECT_EQ(refusal(world.moveTo(crate, {}, {})), "wrong-body-type moveTo");
    EXPECT_EQ(refusal(world.setVelocity(level, {})), "wrong-body-type velocity");
    EXPECT_EQ(refusal(world.setAngularVelocity(lift, bad)), "not-finite angularVelocity.y");
    EXPECT_EQ(refusal(world.addForce(lift, {})), "wrong-body-type force");
    EXPECT_EQ(refusal(world.addForce(crate, {}, bad)), "not-finite point.y");
    EXPECT_EQ(refusal(world.addTorque(crate, bad)), "not-finite torque.y");
    EXPECT_EQ(refusal(world.addImpulse({}, {})), "stale-body body");
    EXPECT_EQ(refusal(world.addAngularImpulse(crate, bad)), "not-finite impulse.y");
    EXPECT_EQ(refusal(world.setGravity(bad)), "not-finite gravity.y");
    EXPECT_EQ(refusal(world.setOrigin(kUp)), "origin-in-use origin");
    EXPECT_EQ(refusal(world.step(0)), "out-of-range seconds");
    EXPECT_EQ(refusal(validate(WorldOptions{.threads = 0})), "out-of-range threads");
}

TEST_F(RigidValidation, Joints) {
    using enum JointType;
    const std::pair<JointDesc, std::string> cases[] = {
        {{}, "stale-body a"},
        {{.a = crate, .b = dead}, "stale-body b"},
        {{.a = crate, .b = crate}, "bad-joint b"},
        {{.a = crate, .limits = Limits{}}, "bad-joint limits"},
        {{.type = Ball, .a = crate, .motor = {1, 1}}, "bad-joint motor"},
        {{.type = Ball, .a = crate, .anchor = {NAN}}, "not-finite anchor.x"},
        {{.type = Hinge, .a = crate, .axis = {}}, "zero-direction axis"},
        {{.type = Hinge, .a = crate, .limits = Limits{-4, 0}}, "out-of-range limits.min"},
        {{.type = Slider, .a = crate, .limits = Limits{1, 2}}, "out-of-range limits.min"},
        {{.type = Distance, .a = crate, .limits = Limits{2, 1}}, "out-of-range limits.max"},
    };
    for (const auto& [desc, expected] : cases) EXPECT_EQ(refusal(world.addJoint(desc)), expected);
    EXPECT_EQ(refusal(world.setMotor(hinge, {1, -1})), "out-of-range motor.maxForce");
    EXPECT_EQ(refusal(world.setLimits({}, {})), "stale-joint joint");
}

TEST_F(RigidValidation, Queries) {
    std::vector<ShapeHit> hits;
    EXPECT_EQ(refusal(world.raycast({.origin = {NAN}})), "not-finite origin.x");
    EXPECT_EQ(refusal(world.raycast({.direction = {}})), "zero-direction direction");
    EXPECT_EQ(refusal(world.raycast({.maxDistance = NAN})), "not-finite maxDistance");
    EXPECT_EQ(refusal(world.raycast({.maxDistance = -1})), "out-of-range maxDistance");
    EXPECT_EQ(refusal(world.sweep(Sphere{}, {.motion = {NAN}})), "not-finite motion.x");
    EXPECT_EQ(refusal(world.sweep(grid(1), {})), "query-mesh shape");
    EXPECT_EQ(refusal(world.overlap(Sphere{0}, {}, hits)), "bad-size shape.radius");
    EXPECT_EQ(refusal(world.overlap(Sphere{}, {.margin = -1}, hits)), "out-of-range margin");
}

TEST_F(RigidValidation, TooManyBodiesOrJoints) {
    PhysicsWorld small({.maxBodies = 1});
    const Body only = add(small, {});
    must(small.addJoint({.a = only}));
    EXPECT_EQ(refusal(small.add({})), "too-many-bodies maxBodies");
    EXPECT_EQ(small.add({}).error().severity, Severity::Limit);
    EXPECT_EQ(refusal(small.addJoint({.a = only})), "too-many-joints maxBodies");
    // Room is given back, however long the next step takes to come.
    for (int i = 0; i < 5000; ++i) {
        small.remove(small.bodies().at(0));
        ASSERT_OK(small.add({}));
    }
}

} // namespace
} // namespace rondo::physics::scenes
