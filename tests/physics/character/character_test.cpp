#include "support/testing.hpp"

#include <rondo/physics/character.hpp>
#include <rondo/world/random.hpp>

#include <algorithm>
#include <cmath>

namespace rondo::physics {
namespace {

constexpr double kDt = 1.0 / 60;
constexpr CharacterIntent kEast{.x = 1}, kJump{.jump = true};

/// A character, with its feet at the origin, in an empty world.
struct Course {
    explicit Course(Capsule shape = {0.4, 0.5}, Vec3 at = {}) : capsule(shape) {
        center = at + kUp * (capsule.radius + capsule.halfHeight + kCharacterSkin);
        body = *world.add({.shape = capsule, .position = center, .settings = {.type = BodyType::Kinematic}});
    }

    Body block(Vec3 low, Vec3 high, BodySettings given = {.type = BodyType::Static}) {
        return *world.add({.shape = Box{(high - low) / 2}, .position = (low + high) / 2, .settings = given});
    }
    Body floor(double east = 50) { return block({-50, -1, -50}, {east, 0, 50}); }
    /// A plane through (x, 0, 0) that rises to the east.
    void slope(double x, double angle) {
        const Quat tilt = Quat::fromAxisAngle({0, 0, 1}, radians(angle));
        EXPECT_OK(world.add({.shape = Box{{30, 1, 30}},
                             .position = Vec3{x, 0, 0} - tilt * kUp,
                             .rotation = tilt,
                             .settings = {.type = BodyType::Static}}));
    }

    /// Returns how many of the ticks ended in the air.
    int run(int ticks, CharacterIntent intent = {}) {
        int airborne = 0;
        for (int i = 0; i < ticks; i++) {
            const Result<Vec3> moved = controller.advance(world, {body, capsule, center}, settings, intent, state, kDt);
            EXPECT_OK(moved);
            center += moved.value_or(Vec3{});
            EXPECT_OK(world.moveTo(body, center, {}));
            EXPECT_OK(world.step(kDt));
            airborne += !state.grounded;
        }
        return airborne;
    }

    [[nodiscard]] Vec3 feet() const { return center - kUp * (capsule.radius + capsule.halfHeight + kCharacterSkin); }
    [[nodiscard]] bool touches(Body other) const {
        return std::ranges::contains(controller.touches(), other, &CharacterTouch::body);
    }

    PhysicsWorld world;
    Capsule capsule;
    Vec3 center;
    Body body;
    CharacterController controller;
    CharacterSettings settings;
    CharacterState state;
};

TEST(Character, AcceleratesOnEachAxisTowardsTheTurnedIntent) {
    Course course;
    const Body floor = course.floor();
    EXPECT_EQ(course.run(20, kEast), 0);
    EXPECT_NEAR(course.feet().x, (0.5 * 55 + 5 * 10) * kDt, 1e-9);
    EXPECT_NEAR(course.feet().y, 0, 2e-4);
    EXPECT_TRUE(course.touches(floor));

    const CharacterIntent turned{.x = 3, .z = -4, .yaw = radians(90)};
    course.run(1, turned);
    EXPECT_EQ(course.state.velocity, (Vec3{4.5, 0, -0.5}));
    course.run(30, turned);
    EXPECT_NEAR(length(course.state.velocity - Vec3{-4, 0, -3}), 0, 1e-12);
}

TEST(Character, ClimbsAStepAndNotAWall) {
    for (const double radius : {0.2, 0.4, 0.6}) {
        for (const double speed : {0.5, 5.0, 20.0}) {
            for (const double height : {0.1, 0.3, 0.32, 2.0}) {
                SCOPED_TRACE(testing::Message() << radius << " wide, " << speed << " fast, " << height << " high");
                Course course({radius, 0.5});
                course.settings.speed = speed;
                course.floor();
                course.block({1, 0, -5}, {50, height, 5});
                EXPECT_EQ(course.run(speed < 1 ? 200 : 40, kEast), 0);
                EXPECT_NEAR(course.feet().y, height <= 0.3 ? height : 0, 1e-3);
                EXPECT_EQ(course.feet().x > 1, height <= 0.3);
            }
        }
    }
}

TEST(Character, WalksUpAndDownStairsWithoutLeavingThem) {
    Course course;
    course.floor();
    for (int i = 0; i < 10; i++) course.block({1 + 0.3 * i, 0, -5}, {20, 0.2 * (i + 1), 5});
    EXPECT_EQ(course.run(70, kEast), 0);
    EXPECT_NEAR(course.feet().y, 2, 1e-3);
    EXPECT_EQ(course.run(100, {.x = -1}), 0);
    EXPECT_NEAR(course.feet().y, 0, 1e-3);
}

TEST(Character, ClimbsSlopesUpToTheLimit) {
    for (const double angle : {20.0, 45.0, 46.0, 70.0}) {
        SCOPED_TRACE(angle);
        Course course;
        course.floor();
        course.slope(1, angle);
        EXPECT_EQ(course.run(60, kEast), 0);
        if (angle > 45) {
            EXPECT_NEAR(course.feet().y, 0, 1e-3);
            continue;
        }
        EXPECT_NEAR(course.feet().x, 4.625, 1e-3);
        course.run(10);
        const Vec3 rest = course.center;
        EXPECT_EQ(course.run(120), 0);
        EXPECT_EQ(course.center, rest);
        course.settings.groundSnap = 0;
        EXPECT_EQ(course.run(30, {.x = -1}), 0);
    }
}

TEST(Character, SlidesDownASteepSlope) {
    Course course({0.4, 0.5}, {0, 0.5, 0});
    course.slope(0, 60);
    EXPECT_EQ(course.run(60), 60);
    EXPECT_LT(course.feet().y, -3);
}

TEST(Character, CanJumpOutOfAGully) {
    Course course({0.4, 0.5}, {0, 1, 0});
    course.slope(0, 60);
    course.slope(0, -60);
    course.run(40);
    EXPECT_EQ(course.run(20), 0);
    EXPECT_EQ(course.run(10, kJump), 10);
}

TEST(Character, SnapsDownOnlyAsFarAsItMay) {
    const auto ticksInTheAir = [](double snap) {
        Course course({0.05, 0.5});
        course.settings = {.speed = 12, .acceleration = 1000, .groundSnap = snap};
        course.floor(0.9);
        course.block({0, -1, -5}, {50, -0.15, 5});
        return course.run(30, kEast);
    };
    EXPECT_EQ(ticksInTheAir(0.2), 0);
    EXPECT_GT(ticksInTheAir(0.1), 5);
}

TEST(Character, JumpsToTheHeightThatItsSpeedGives) {
    Course course;
    course.floor();
    course.run(1);
    course.run(1, kJump);
    course.run(35); // the last tick in which 6 - 9.81 * ticks / 60 is positive
    EXPECT_NEAR(course.feet().y, (6 * 36 - 9.81 * kDt * 36 * 37 / 2) * kDt, 2e-4);
    EXPECT_EQ(course.run(60), 36);
    EXPECT_EQ(course.state.velocity.y, 0);
}

TEST(Character, ACeilingEndsAJump) {
    Course course;
    course.floor();
    const Body roof = course.block({-5, 2, -5}, {5, 3, 5});
    course.run(1);
    course.run(1, kJump);
    course.run(1);
    EXPECT_NEAR(course.feet().y, 2 - 1.8 - 2 * kCharacterSkin, 1e-3);
    EXPECT_EQ(course.state.velocity.y, 0);
    EXPECT_TRUE(course.touches(roof));
}

TEST(Character, CoyoteTimeLastsToTheTick) {
    const auto jumpsAfter = [](int ticksInTheAir) {
        Course course;
        const Body floor = course.floor();
        course.run(2);
        course.world.remove(floor);
        EXPECT_EQ(course.run(ticksInTheAir), ticksInTheAir);
        course.run(1, kJump);
        return course.state.velocity.y > 0;
    };
    EXPECT_TRUE(jumpsAfter(5));
    EXPECT_FALSE(jumpsAfter(6));
}

TEST(Character, ABufferedJumpLastsToTheTickAndIsUsedOnce) {
    const auto jumpsAfter = [](int ticksEarly) {
        Course course({0.4, 0.5}, {0, 1, 0});
        course.floor();
        // It falls the metre in its 27th tick, so the 28th is the first in which it can jump.
        EXPECT_EQ(course.run(27 - ticksEarly) + course.run(1, kJump) + course.run(ticksEarly - 1), 26);
        course.run(1);
        const double speed = course.state.velocity.y;
        course.run(1, kJump);
        EXPECT_TRUE(speed == 0 || course.state.velocity.y < speed);
        return speed > 0;
    };
    EXPECT_TRUE(jumpsAfter(6));
    EXPECT_FALSE(jumpsAfter(7));
}

TEST(Character, RidesAPlatform) {
    for (const Vec3 velocity : {Vec3{3, 0, 1}, Vec3{0, 4, 0}, Vec3{1, -20, 0}}) {
        for (const bool byTarget : {false, true}) {
            Course course;
            const Body lift = course.block({-1, -1, -1}, {1, 0, 1}, {.type = BodyType::Kinematic});
            course.run(1);
            for (int tick = 1; tick <= 60; tick++) {
                ASSERT_OK(byTarget ? course.world.moveTo(lift, velocity * (tick * kDt) - kUp * 0.5, {})
                                   : course.world.setVelocity(lift, velocity));
                ASSERT_EQ(course.run(1), 0);
                if (byTarget && tick == 1) continue; // a change of pace is made up for a tick later
                ASSERT_NEAR(length(course.feet() - velocity * (tick * kDt)), 0, 1e-3) << byTarget << " " << tick;
            }
            if (!byTarget) {
                ASSERT_OK(course.world.setVelocity(lift, {}));
            }
            EXPECT_EQ(course.run(2), 0);
            EXPECT_NEAR(length(course.feet() - velocity), 0, 1e-3);

            ASSERT_OK(course.world.teleport(lift, {40, 0, 0}, {}));
            EXPECT_EQ(course.run(1), 1);
            EXPECT_NEAR(course.feet().x, velocity.x, 1e-3);
        }
    }
}

TEST(Character, GoesRoundWithATurntable) {
    Course course({0.4, 0.5}, {2, 0, 0});
    const Body table = course.block({-3, -1, -3}, {3, 0, 3}, {.type = BodyType::Kinematic});
    ASSERT_OK(course.world.setAngularVelocity(table, kUp * radians(90)));
    EXPECT_EQ(course.run(300), 0);
    EXPECT_NEAR(length(course.feet() - Vec3{0, 0, -2}), 0, 2e-3);
}

TEST(Character, IsPushedByAMovingWall) {
    Course course;
    course.floor();
    ASSERT_OK(
        course.world.setVelocity(course.block({-2, 0, -5}, {-1, 3, 5}, {.type = BodyType::Kinematic}), {3, 0, 0}));
    EXPECT_EQ(course.run(60), 0);
    EXPECT_NEAR(course.feet().x, 2.41, 0.06);
}

TEST(Character, PushesBoxesAsSeventyKilograms) {
    for (const double mass : {1.0, 70.0, 630.0}) {
        Course course;
        course.floor();
        const Body box = course.block({0.45, 0, -1}, {2.45, 1.8, 1},
                                      {.mass = mass, .friction = 0, .lockRotation = {true, true, true}});
        course.state.velocity.x = 5;
        course.run(1, kEast);
        EXPECT_NEAR(course.world.state(box).velocity.x, 5 * 70 / (70 + mass), 1e-2);
        EXPECT_TRUE(course.touches(box));
    }
    const auto distancePushed = [](double mass) {
        Course course;
        course.floor();
        const Body box = course.block({1, 0, -0.5}, {2, 1, 0.5}, {.mass = mass});
        course.run(90, kEast);
        EXPECT_LT(course.feet().y, 0.01);
        return course.world.state(box).position.x - 1.5;
    };
    EXPECT_NEAR(distancePushed(10), 6.5, 1);
    EXPECT_NEAR(distancePushed(50'000), 0, 0.02);
}

TEST(Character, RecoversFromOverlap) {
    Course course({0.4, 0.5}, {0, -0.6, 0});
    course.floor();
    course.block({0.1, 0, -5}, {3, 5, 5});
    EXPECT_EQ(course.run(1), 0);
    EXPECT_NEAR(length(course.feet() - Vec3{-0.31, 0, 0}), 0, 1e-3);
}

TEST(Character, FitsAPassageWithNoRoomForItsSkin) {
    Course course;
    course.floor();
    for (const double side : {-0.9, 0.9}) course.block({-5, 0, side - 0.5}, {50, 3, side + 0.5});
    course.settings.groundSnap = 0;
    course.run(5);
    EXPECT_EQ(course.run(60, kEast), 0);
    EXPECT_NEAR(length(course.feet() - Vec3{4.625, 0, 0}), 0, 2e-3);
}

TEST(Character, SeamsDoNotCatchIt) {
    for (const bool asMesh : {false, true}) {
        Course course;
        TriangleMesh mesh;
        for (std::uint32_t i = 0; i < 20; i++) {
            const double x = i * 0.5 - 1;
            for (const Vec3 corner : {Vec3{x, 0, -2}, Vec3{x, 0, 0.5}, Vec3{x, 3, 0.5}})
                mesh.vertices.push_back(corner);
            for (const std::uint32_t index : {0, 1, 3, 1, 4, 3, 1, 2, 4, 2, 5, 4})
                if (i < 19) mesh.indices.push_back(3 * i + index);
            if (asMesh) continue;
            course.block({x, -1, -2}, {x + 0.5, 0, 2});
            course.block({x, 0, 0.5}, {x + 0.5, 3, 1});
        }
        if (asMesh) {
            ASSERT_OK(course.world.add({.shape = mesh, .settings = {.type = BodyType::Static}}));
        }
        const CharacterIntent alongTheWall{.x = 0.8, .z = 0.6};
        course.run(20, alongTheWall);
        for (int tick = 0; tick < 80; tick++) {
            const Vec3 expected{course.feet().x + 4 * kDt, 0, 0.09};
            ASSERT_EQ(course.run(1, alongTheWall), 0);
            ASSERT_NEAR(length(course.feet() - expected), 0, 1e-3) << asMesh << " " << tick;
        }
    }
}

TEST(Character, IsStillInACorner) {
    for (const double angle : {15.0, 45.0, 70.0}) {
        Course course;
        course.floor();
        for (const double side : {-1.0, 1.0}) {
            const Quat turn = Quat::fromAxisAngle(kUp, radians(angle * side));
            ASSERT_OK(course.world.add({.shape = Box{{10, 3, 0.5}},
                                        .position = Vec3{3, 0, 0} + turn * Vec3{0, 0, 0.5 * side},
                                        .rotation = turn,
                                        .settings = {.type = BodyType::Static}}));
        }
        course.run(60, {.x = 1, .z = 0.1});
        const Vec3 rest = course.center;
        EXPECT_NEAR(rest.x, 3 - 0.41 / std::sin(radians(angle)), 0.01);
        for (int tick = 0; tick < 30; tick++) {
            ASSERT_EQ(course.run(1, {.x = 1, .z = 0.1}), 0);
            ASSERT_EQ(course.center, rest) << angle;
        }
    }
}

TEST(Character, ReportsSensorsThatItCrossesInOneTickAndObeysItsMask) {
    Course course;
    course.floor();
    const BodySettings sensor{.type = BodyType::Static, .sensor = true};
    const Body far = course.block({6.4, 0, -1}, {6.41, 2, 1}, sensor),
               near = course.block({2.4, 0, -1}, {2.41, 2, 1}, sensor);
    const Body aside = course.block({3, 0, 0.405}, {4, 2, 1}, sensor);
    const Body masked = course.block({4, 0, -1}, {5, 2, 1}, {.type = BodyType::Static, .mask = 2});
    course.settings = {.speed = 600, .acceleration = 1e6};
    course.run(1, kEast);
    EXPECT_NEAR(course.feet().x, 10, 1e-9);
    EXPECT_FALSE(course.touches(aside) || course.touches(masked));
    const std::span<const CharacterTouch> touches = course.controller.touches();
    ASSERT_EQ(touches.size(), 3);
    EXPECT_TRUE(touches[0].body == near && touches[0].sensor && touches[1].body == far && !touches[2].sensor);
    EXPECT_NEAR(touches[0].time, 0.2, 1e-3);
    EXPECT_NEAR(touches[0].normal.x, -1, 1e-3);
}

TEST(Character, NeverEndsInsideRandomRubble) {
    for (std::uint32_t seed = 0; seed < 10; seed++) {
        Random random(hashStep(0, seed));
        const auto within = [&](double most) { return (random.next() * 2 - 1) * most; };
        Course course({0.3 + within(0.15), 0.5}, {0, 4, 0});
        course.floor();
        for (int i = 0; i < 60; i++) {
            ASSERT_OK(course.world.add({.shape = Box{{0.7 + within(0.6), 0.4 + within(0.35), 0.7 + within(0.6)}},
                                        .position = {within(6), 0.3 + within(1), within(6)},
                                        .rotation = Quat::fromEulerDegrees({within(50), within(180), within(50)}),
                                        .settings = {.type = BodyType::Static}}));
        }
        CharacterIntent intent;
        std::vector<ShapeHit> hits;
        for (int tick = 0; tick < 600; tick++) {
            if (tick % 20 == 0) intent = {within(1) - course.center.x / 8, within(1) - course.center.z / 8};
            intent.jump = random.below(50) == 0;
            const Vec3 before = course.center;
            course.run(1, intent);
            ASSERT_OK(course.world.overlap(course.capsule, {.position = course.center}, hits, {.ignore = course.body}));
            ASSERT_TRUE(hits.empty()) << seed << " " << tick;
            ASSERT_LT(length(course.center - before), 0.45) << seed << " " << tick;
        }
    }
}

TEST(Character, RefusesBadValues) {
    EXPECT_OK(validate(CharacterSettings{}));
    EXPECT_TRUE(validate(CharacterSettings{.slopeLimit = 91}).error().message.starts_with("slopeLimit must"));
    EXPECT_TRUE(validate(CharacterSettings{.speed = NAN}).error().message.starts_with("speed must"));
    Course course;
    const CharacterBody character{course.body, course.capsule, course.center};
    EXPECT_EQ(test::outcome(course.controller.advance(course.world, character, {}, {.x = NAN}, course.state, kDt)),
              "physics.bad-value");
    EXPECT_EQ(course.state, CharacterState{});
}

} // namespace
} // namespace rondo::physics
