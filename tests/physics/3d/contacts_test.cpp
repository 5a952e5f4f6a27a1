#include "scenes.hpp"

namespace rondo::physics::scenes {
namespace {

/// Steps, and spells out what the pair did: '>' entered, '-' stayed awake, 'z' slept, '<' exited. Runs count once.
std::string story(PhysicsWorld& world, Body a, Body b, int steps) {
    std::string told;
    const auto note = [&](const Contact& contact, char letter) {
        if (contact.a == a && contact.b == b && !told.ends_with(letter)) told += letter;
    };
    for (int i = 0; i < steps; ++i) {
        run(world, 1);
        for (const Contact& contact : world.contacts()) note(contact, ">-<"[static_cast<int>(contact.phase)]);
        for (const Contact& contact : world.sleepingContacts()) note(contact, 'z');
    }
    return told;
}

constexpr BodySettings kZone{.type = BodyType::Static, .sensor = true};

TEST(RigidContacts, SleepingAndWakingAreNeitherExitNorEnter) {
    PhysicsWorld world;
    const Body floor = addFloor(world), crate = add(world, {.position = {0, 1, 0}});
    EXPECT_EQ(story(world, floor, crate, 120), ">-z");
    EXPECT_TRUE(world.contacts().empty());
    EXPECT_TRUE(world.touching(crate, floor));
    world.wake(crate);
    EXPECT_EQ(story(world, floor, crate, 60), "-z");
    must(world.addImpulse(crate, {0, 9, 0}));
    EXPECT_EQ(story(world, floor, crate, 10), "-<");
    EXPECT_FALSE(world.touching(crate, floor));
}

TEST(RigidContacts, BeingWokenByABulletIsNoExit) {
    PhysicsWorld world;
    const Body floor = addFloor(world), crate = add(world, {.position = {0, 0.5, 0}, .settings = {.mass = 1000}});
    run(world, 60);
    add(world,
        {.shape = Sphere{0.05}, .position = {-8, 0.5, 0}, .velocity = {300, 0, 0}, .settings = {.continuous = true}});
    EXPECT_EQ(story(world, floor, crate, 10), "z-");
}

TEST(RigidContacts, SayWhereAndHowHard) {
    PhysicsWorld world({.gravity = {}});
    const Body ball = add(world, {.shape = Sphere{}, .position = {2, 0.5, 3}, .velocity = {0, -4, 0}, .user = 11});
    const Body floor = addFloor(world);
    world.setUser(floor, 22);
    run(world, 1);
    ASSERT_EQ(world.contacts().size(), 1);
    const Contact& contact = world.contacts()[0];
    EXPECT_EQ(std::tuple(contact.a, contact.b, contact.userA, contact.userB), std::tuple(ball, floor, 11, 22));
    EXPECT_TRUE(near(contact.point, {2, 0, 3}));
    EXPECT_TRUE(near(contact.normal, -kUp));
    EXPECT_NEAR(contact.closingSpeed, 4, 1e-3);
    EXPECT_FALSE(contact.sensor);
}

TEST(RigidContacts, RemovalIsAnExitEvenIfTheSlotIsReusedAtOnce) {
    PhysicsWorld world;
    const Body floor = addFloor(world), old = add(world, {.position = {0, 0.5, 0}, .user = 1});
    run(world, 60);
    world.setUser(old, 2);
    EXPECT_TRUE(world.remove(old));
    EXPECT_FALSE(world.remove(old));
    const Body young = add(world, {.position = {0, 0.5, 0}});
    ASSERT_EQ(young.slot, old.slot);
    run(world, 1);
    const std::span<const Contact> contacts = world.contacts();
    ASSERT_EQ(contacts.size(), 2);
    EXPECT_EQ(std::tuple(contacts[0].b, contacts[0].phase, contacts[0].userB), std::tuple(old, ContactPhase::Exit, 2));
    EXPECT_EQ(std::tuple(contacts[1].a, contacts[1].b, contacts[1].phase),
              std::tuple(floor, young, ContactPhase::Enter));
}

TEST(RigidContacts, SurviveANewShapeButNotBecomingStatic) {
    PhysicsWorld world;
    const Body floor = addFloor(world), crate = add(world, {.position = {0, 0.5, 0}});
    run(world, 60);
    must(world.setShape(crate, Compound{{Shape(Box{}, {1, 0, 0}), Shape(Box{}, {-1, 0, 0})}}));
    EXPECT_EQ(story(world, floor, crate, 60), "-z");
    EXPECT_EQ(world.sleepingContacts().size(), 1);
    must(world.setSettings(crate, kStatic));
    EXPECT_EQ(story(world, floor, crate, 5), "<");
}

TEST(RigidContacts, SensorStopsNothingAndKeepsASleeper) {
    PhysicsWorld world;
    addFloor(world);
    const Body high = add(world, {.position = {0, 3, 0}, .settings = kZone}), low = add(world, {.settings = kZone});
    const Body ball = add(world, {.shape = Sphere{}, .position = {0, 5, 0}});
    const Snapshot start(world);
    EXPECT_EQ(story(world, high, ball, 200), ">-<");
    start.restoreInto(world);
    EXPECT_EQ(story(world, low, ball, 200), ">-z");
    EXPECT_TRUE(world.sleepingContacts().back().sensor);
    must(world.teleport(low, {9, 0, 0}, {}));
    EXPECT_EQ(story(world, low, ball, 60), "<");
    must(world.teleport(low, {}, {}));
    EXPECT_EQ(story(world, low, ball, 60), ">-z");
}

TEST(RigidContacts, SensorsSeeKinematicBodiesAndSleepers) {
    PhysicsWorld world({.gravity = {}});
    const Body statue = add(world, {.settings = kKinematic}), crate = add(world, {.position = {3, 0, 0}});
    run(world, 60);
    const Body zone = add(world, {.settings = kZone});
    EXPECT_EQ(story(world, statue, zone, 60), ">-z");
    const Body beam =
        add(world,
            {.position = {3, 2, 0}, .velocity = {0, -4, 0}, .settings = {.type = BodyType::Kinematic, .sensor = true}});
    EXPECT_EQ(story(world, crate, beam, 60), ">-<");
    EXPECT_FALSE(world.state(crate).awake);
}

TEST(RigidContacts, KinematicBodyTouchesAStaticOneOnRequest) {
    PhysicsWorld world;
    const Body floor = addFloor(world), probe = add(world, {.settings = kKinematic});
    EXPECT_EQ(story(world, floor, probe, 5), "");
    must(world.setSettings(probe, {.type = BodyType::Kinematic, .touchesNonDynamic = true}));
    EXPECT_EQ(story(world, floor, probe, 5), ">-");
}

TEST(RigidContacts, EachMaskMustShareABitWithTheOtherCategory) {
    const auto lands = [](std::uint16_t category, std::uint16_t mask) {
        PhysicsWorld world;
        const Body floor = addFloor(world, {.type = BodyType::Static, .category = 0x8001, .mask = 0x0006});
        const Body crate = add(world, {.position = {0, 0.5, 0}, .settings = {.category = category, .mask = mask}});
        run(world, 1);
        return world.touching(floor, crate);
    };
    EXPECT_TRUE(lands(0x0002, 0x8000));
    EXPECT_FALSE(lands(0x0001, 0xffff));
    EXPECT_FALSE(lands(0x0004, 0x7ffe));
}

TEST(RigidContacts, TooManyIsALimitAtTheSameCountOnAnyThreads) {
    for (const std::uint32_t threads : {1U, 4U}) {
        PhysicsWorld world({.threads = threads, .maxContacts = 200});
        addFloor(world);
        for (int i = 0; i < 200; ++i) add(world, {.shape = Sphere{0.2}, .position = {i - 99.5, 0.2, 0}});
        EXPECT_OK(world.step());
        const Snapshot full(world);
        add(world, {.position = {0, 0.5, 9}});
        const Status overflow = world.step();
        ASSERT_EQ(test::outcome(overflow), "physics.too-many-contacts");
        EXPECT_EQ(overflow.error().severity, Severity::Limit);
        full.restoreInto(world);
        EXPECT_OK(world.step());
        EXPECT_EQ(world.contacts().size(), 200);
    }
}

TEST(RigidContacts, ManyBodiesInOneSpotAreALimitToo) {
    PhysicsWorld world({.maxContacts = 1000});
    for (int i = 0; i < 600; ++i) add(world, {.shape = Sphere{}});
    EXPECT_EQ(test::outcome(world.step()), "physics.too-many-contacts");
}

} // namespace
} // namespace rondo::physics::scenes
