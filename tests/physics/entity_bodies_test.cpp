#include "support/testing.hpp"

#include <rondo/physics/entity_bodies.hpp>
#include <rondo/world/tick.hpp>

#include <cmath>
#include <random>

namespace rondo::physics {
namespace {

constexpr BodySettings kFixed{.type = BodyType::Static}, kDriven{.type = BodyType::Kinematic};

struct EntityBodies : testing::Test {
    Entity make(Vec3 position, std::optional<BodySettings> body = BodySettings{}, const Shape& shape = Box{}) {
        const Entity entity = world.create().value();
        world.setLocalPosition(entity, position);
        EXPECT_OK(bodies.setCollider(entity, shape));
        if (body) {
            EXPECT_OK(bodies.setBody(entity, *body));
        }
        return entity;
    }
    Entity makeFloor() { return make({0, -1, 0}, kFixed, Box{{50, 1, 50}}); }

    void run(int ticks) {
        for (int i = 0; i < ticks; i++) {
            ASSERT_OK(bodies.step({}, outbox));
            world.commit();
        }
    }

    Entity below(Vec3 point) {
        const auto hit = bodies.raycast({.origin = point, .direction = -kUp}).value();
        return hit ? hit->entity : Entity{};
    }

    World world;
    Bodies bodies{world};
    Outbox outbox;
};

TEST_F(EntityBodies, PartsComeBackAsTheyWereGiven) {
    const Shape shape =
        Compound{{Shape(Cone{1, 2}, {1, 2, 3}), ConvexHull{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}}};
    const BodySettings settings{
        BodyType::Kinematic, true,        2,    3,     4,   5, 0.5, Combine::Min, Combine::Max, 6, 7, 8,
        {.y = true},         {.z = true}, true, false, true};
    const Entity entity = make({}, settings, shape);
    EXPECT_EQ(bodies.body(entity), settings);
    EXPECT_EQ(bodies.collider(entity), shape);

    const Status refused = bodies.setCollider(entity, Sphere{-1});
    EXPECT_EQ(refused.error().entity, world.label(entity));
    EXPECT_EQ(bodies.collider(entity), shape);
    world.destroy(entity);
    EXPECT_FALSE(bodies.body(entity));
    EXPECT_EQ(test::outcome(bodies.addImpulse(entity, kUp)), "physics.wrong-body");
}

TEST_F(EntityBodies, QueriesAndVelocitiesSeeChangesAtOnce) {
    const Entity crate = make({});
    EXPECT_EQ(below({0, 5, 0}), crate);
    world.setLocalPosition(crate, {10, 0, 0});
    EXPECT_FALSE(below({0, 5, 0}));
    const Entity copy = world.copy(crate).value();
    world.setLocalPosition(copy, {10, 2, 0});
    EXPECT_EQ(below({10, 5, 0}), copy);
    EXPECT_EQ(bodies.raycastAll({.origin = {10, 5, 0}, .direction = -kUp}, {.ignore = copy}).value().size(), 1U);
    EXPECT_EQ(bodies.overlap(Sphere{3}, {.position = {10, 1, 0}}).value()[1].entity, copy);
    world.setEnabled(copy, false);
    EXPECT_EQ(bodies.sweep(Sphere{}, {.position = {10, 5, 0}, .motion = {0, -9, 0}}).value()->entity, crate);

    const Entity heavy = make({20, 0, 0}, BodySettings{.mass = 4});
    ASSERT_OK(bodies.addImpulse(heavy, {8, 0, 0}));
    EXPECT_NEAR(bodies.velocity(heavy).x, 2, 1e-5);
    ASSERT_OK(bodies.removeCollider(crate));
    EXPECT_FALSE(below({10, 5, 0}));
}

TEST_F(EntityBodies, AKinematicBodyIsSeenAtItsGoalAndStillTravelsThere) {
    const Entity deck = make({}, kDriven, Box{{2, 0.5, 2}}), crate = make({0, 1, 0});
    run(10);
    for (int i = 1; i <= 120; i++) {
        world.setLocalPosition(deck, {i / 60.0, 0, 0});
        ASSERT_EQ(below({i / 60.0 + 1.995, 5, 0}), deck);
        run(1);
    }
    EXPECT_NEAR(bodies.velocity(deck).x, 1, 1e-3);
    EXPECT_NEAR(world.worldPosition(crate).x, 2, 0.2);

    // That velocity was not its own, so it does not come back with it.
    world.setEnabled(deck, false);
    run(1);
    world.setEnabled(deck, true);
    run(10);
    EXPECT_EQ(world.worldPosition(deck), (Vec3{2, 0, 0}));
    ASSERT_OK(bodies.setVelocity(deck, {0, 0, 3}));
    run(20);
    EXPECT_NEAR(world.worldPosition(deck).z, 1, 1e-4);
}

TEST_F(EntityBodies, ChildrenAreSimulatedInWorldSpace) {
    makeFloor();
    const Entity group = world.create().value();
    world.setLocalTransform(group, {{10, 2, 0}, Quat::fromAxisAngle(kUp, radians(90)), {2, 2, 2}});
    const Entity child = make({0, -6, 3}), parent = make({0, 4, 0});
    world.setParent(parent, group);
    world.setParent(child, parent);
    world.setLocalPosition(child, {0, -4.75, 3});
    run(200);
    EXPECT_LT(length(world.worldPosition(parent) - Vec3{10, 0.5, 0}), 0.05);
    EXPECT_LT(length(world.worldPosition(child) - Vec3{16, 0.5, 0}), 0.05) << "it stays put while its parent falls";
    EXPECT_FALSE(bodies.awake(child));

    world.setLocalPosition(group, {20, 2, 0});
    EXPECT_EQ(below({26, 5, 0}), child);
}

TEST_F(EntityBodies, AColliderAloneIsATriggerThatFollowsItsEntity) {
    const Entity crate = make({}, BodySettings{.gravityScale = 0}), trigger = make({5, 0, 0}, {});
    run(100);
    EXPECT_TRUE(bodies.contacts().empty());
    world.setLocalPosition(trigger, {0.5, 0, 0});
    run(1);
    ASSERT_EQ(bodies.contacts().size(), 1U);
    EXPECT_TRUE(bodies.contacts()[0].sensor && bodies.contacts()[0].phase == ContactPhase::Enter);

    // Leaving and coming back between two steps is no news.
    world.setEnabled(crate, false);
    ASSERT_OK(bodies.sync());
    world.setEnabled(crate, true);
    run(1);
    ASSERT_EQ(bodies.contacts().size(), 1U);
    EXPECT_EQ(bodies.contacts()[0].phase, ContactPhase::Stay);

    ASSERT_OK(bodies.setBody(trigger, kFixed));
    run(30);
    EXPECT_LT(world.worldPosition(crate).x, -0.4) << "now it is solid";
}

TEST_F(EntityBodies, AJointOutlastsASwitchAndEndsWithItsEntity) {
    const Entity hook = make({}, kFixed), bob = make({0, -2, 0});
    const JointId joint = bodies.addJoint(bob, hook, {.type = JointType::Ball}).value();
    world.setEnabled(bob, false);
    run(5);
    world.setEnabled(bob, true);
    run(30);
    EXPECT_NEAR(world.worldPosition(bob).y, -2, 0.01);
    world.destroy(hook);
    run(30);
    EXPECT_LT(world.worldPosition(bob).y, -3);
    EXPECT_FALSE(bodies.removeJoint(joint));
}

TEST_F(EntityBodies, AnIntentSteersACharacterForOneStep) {
    makeFloor();
    const Entity hero = make({0, 1.01, 0}, kDriven, Capsule{});
    EXPECT_EQ(test::outcome(bodies.setIntent(hero, 1, 0)), "physics.wrong-body");
    ASSERT_OK(bodies.setCharacter(hero, {}));
    ASSERT_OK(bodies.setIntent(hero, 1, 0));
    run(1);
    EXPECT_EQ(bodies.velocity(hero), (Vec3{0.5, 0, 0}));
    run(1);
    EXPECT_EQ(bodies.velocity(hero), Vec3{});
    EXPECT_TRUE(bodies.grounded(hero));
    ASSERT_OK(bodies.teleport(hero, {0, 9, 0}));
    EXPECT_FALSE(bodies.grounded(hero));
}

TEST_F(EntityBodies, RandomChangesComeOutTheSameAfterARestore) {
    makeFloor();
    std::vector<Entity> entities;
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 6; column++) entities.push_back(make({column * 1.2, 1, row * 1.2}));
    // A restore makes `Bodies` look at everything, where otherwise it takes short cuts.
    const auto tick = [&](std::uint32_t seed) {
        std::minstd_rand random(seed);
        random.discard(2);
        const auto some = [&] { return entities[random() % entities.size()]; };
        const auto spot = [&] { return Vec3{random() % 60 / 10.0, 0.5 + random() % 30 / 10.0, random() % 60 / 10.0}; };
        for (int change = 0; change < 8; change++) {
            if (change == 4) run(1);
            const Entity entity = some();
            switch (random() % 16) {
            case 0: world.setEnabled(entity, random() % 4 != 0); break;
            case 1: world.setParent(entity, random() % 3 ? World::root() : some()); break;
            case 2: std::ignore = bodies.setBody(entity, {.type = static_cast<BodyType>(random() % 3)}); break;
            case 3:
                std::ignore = random() % 4 ? bodies.setCollider(entity, Capsule{}) : bodies.removeCollider(entity);
                break;
            case 4:
                std::ignore = random() % 2 ? bodies.setCharacter(entity, {}) : bodies.removeCharacter(entity);
                break;
            case 5: std::ignore = bodies.addImpulse(entity, spot()); break;
            case 6: std::ignore = bodies.teleport(entity, spot()); break;
            case 7: std::ignore = bodies.setVelocity(entity, spot() * 0.1); break;
            case 8: std::ignore = bodies.removeBody(entity); break;
            case 9: std::ignore = bodies.addJoint(entity, {}, {.type = JointType::Ball, .anchor = spot()}); break;
            case 10:
            case 11: below(spot()); break;
            default: world.setWorldPosition(entity, spot());
            }
        }
        Hasher hasher;
        for (const EntityContact& contact : bodies.contacts()) {
            hasher.integer(contact.entity.number() ^ contact.other.number() << 8);
            hasher.integer(static_cast<std::uint64_t>(contact.phase));
        }
        return std::array{fingerprint(world), fingerprint(bodies), hasher.digest()};
    };
    const Snapshot worldAtStart(world), bodiesAtStart(bodies);
    std::vector<std::array<std::uint64_t, 3>> expected;
    for (std::uint32_t seed = 1; seed <= 400; seed++) expected.push_back(tick(seed));

    worldAtStart.restoreInto(world);
    bodiesAtStart.restoreInto(bodies);
    for (std::uint32_t seed = 1; seed <= 400; seed++) {
        ASSERT_EQ(tick(seed), expected[seed - 1]) << "tick " << seed;
        Snapshot(world).restoreInto(world);
        Snapshot(bodies).restoreInto(bodies);
    }
}

} // namespace
} // namespace rondo::physics
