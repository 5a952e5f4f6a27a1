#include "scenes.hpp"

#include <rondo/world/random.hpp>

#include <algorithm>
#include <cmath>
#include <set>

namespace rondo::physics::scenes {
namespace {

/// Makes random changes to a world. They depend on the seed and on the world's state alone.
class Meddler {
public:
    Meddler(PhysicsWorld& world, std::uint64_t seed) : world_(world), random_(hashStep(seed, 0)) {}

    void addBody() {
        const BodySettings chosen = settings();
        add(world_, {shape(chosen.type), place(), rotation(), vector(2), vector(2), chosen, random_.below(1000)});
    }

    void meddle() {
        const std::vector<Body> bodies = world_.bodies();
        if (bodies.size() < 8) return addBody();
        // The floor is the first, and stays.
        const auto anyBody = [&] { return bodies[1 + random_.below(bodies.size() - 1)]; };
        const Body body = anyBody(), other = anyBody();
        const Joint joint{random_.below(6), 1 + random_.below(2)};
        // Some of these do not suit the body or joint that they are given, and are refused.
        switch (random_.below(16)) {
        case 0:
        case 1: return addBody();
        case 2: world_.remove(body); return;
        case 3: return teleport(body);
        case 4: return must(world_.setShape(body, shape(world_.settings(body).type)));
        case 5: std::ignore = world_.setSettings(body, settings()); return;
        case 6: return retune(body);
        case 7: return push(body);
        case 8: std::ignore = world_.addImpulse(body, vector(chance(0.2) ? 80 : 5)); return;
        case 9: return nudge(body);
        case 10: std::ignore = world_.setVelocity(body, chance(0.5) ? vector(3) : Vec3{}); return;
        case 11: return addJoint(body, chance(0.2) || other == body ? Body{} : other);
        case 12: world_.remove(joint); return;
        case 13: std::ignore = world_.setMotor(joint, {between(-2, 2), between(0, 20)}); return;
        case 14: std::ignore = world_.setLimits(joint, Limits{0, between(0.1, 3)}); return;
        default: return must(world_.setGravity({0, chance(0.9) ? world_.gravity().y : between(-15, -5), 0}));
        }
    }

    /// Hashes the answers to some queries.
    std::uint64_t ask() {
        Hasher hasher;
        const auto note = [&](const auto& hit) {
            for (const double number : {1.0 * hit.body.slot, hit.point.x, hit.normal.y}) hasher.number(number);
        };
        std::vector<ShapeHit> hits;
        must(world_.overlapParts(Sphere{1}, {place()}, hits));
        for (const ShapeHit& hit : hits) note(hit);
        note(must(world_.sweep(Capsule{}, {place(), rotation(), vector(4)})).value_or(ShapeHit{}));
        note(must(world_.raycast({place(), vector(1)})).value_or(RayHit{}));
        return hasher.digest();
    }

    bool chance(double probability) { return random_.next() < probability; }

private:
    double between(double low, double high) { return low + (high - low) * random_.next(); }
    Vec3 vector(double size) { return {between(-size, size), between(-size, size), between(-size, size)}; }
    Vec3 place() { return vector(3) * Vec3{1, 0.4, 1} + Vec3{0, 1.7, 0}; }
    Quat rotation() { return Quat::fromEulerDegrees(vector(180)); }

    Shape shape(BodyType type) {
        const double a = between(0.2, 0.6), b = between(0.2, 0.6);
        switch (random_.below(type == BodyType::Dynamic ? 8 : 10)) {
        case 0: return Sphere{a};
        case 1: return Capsule{a, b};
        case 2: return Cylinder{a, b};
        case 3: return Cone{a, b};
        case 4: return pyramid(a);
        case 5: return Compound{{Shape(Sphere{a}, vector(0.5)), Shape{Box{{a, b, a}}, vector(0.5), rotation()}}};
        case 6: return Shape{Box{{a, b, b}}, vector(0.3), rotation()};
        case 7: return Box{};
        case 8: return grid(2);
        default: return Shape(grid(12), vector(1)); // large enough for the world to keep
        }
    }

    BodySettings settings() {
        return {.type = chance(0.75)  ? BodyType::Dynamic
                        : chance(0.5) ? BodyType::Static
                                      : BodyType::Kinematic,
                .sensor = chance(0.1),
                .category = static_cast<std::uint16_t>(1 + random_.below(3)),
                .mask = static_cast<std::uint16_t>(chance(0.8) ? 0xffff : 1),
                .mass = between(0.5, 5),
                .friction = between(0.3, 1),
                .restitution = chance(0.2) ? 0.6 : 0,
                .linearDamping = between(0, 2),
                .angularDamping = between(1, 6),
                .lockPosition = {chance(0.1), chance(0.1), chance(0.1)},
                .lockRotation = {chance(0.1), chance(0.1), chance(0.1)},
                .continuous = chance(0.3),
                .canSleep = chance(0.95),
                .touchesNonDynamic = chance(0.2)};
    }

    // Each draws one argument first, since compilers evaluate a call's arguments in different orders.
    void teleport(Body body) {
        const Quat turned = rotation();
        must(world_.teleport(body, place(), turned));
    }
    void push(Body body) {
        const Vec3 point = place();
        std::ignore = world_.addForce(body, vector(200), point);
    }
    void nudge(Body body) {
        const Quat turned = rotation();
        std::ignore = world_.moveTo(body, world_.state(body).position + vector(0.1), turned);
    }

    /// New settings that leave the body's kind alone.
    void retune(Body body) {
        const BodySettings old = world_.settings(body);
        BodySettings next = settings();
        std::tie(next.type, next.sensor, next.lockPosition, next.lockRotation) =
            std::tie(old.type, old.sensor, old.lockPosition, old.lockRotation);
        must(world_.setSettings(body, next));
    }

    void addJoint(Body a, Body b) {
        JointDesc desc{static_cast<JointType>(random_.below(5)), a, b, place(), place(), vector(1)};
        if (desc.type != JointType::Fixed && chance(0.5)) desc.limits = Limits{0, between(1, 3)};
        desc.collide = chance(0.3);
        must(world_.addJoint(desc));
    }

    PhysicsWorld& world_;
    Random random_;
};

struct Moment {
    std::uint64_t fingerprint = 0, answers = 0;
    std::vector<Contact> contacts, sleeping;
    std::vector<BodyState> moved;

    bool operator==(const Moment&) const = default;
};

Moment observe(PhysicsWorld& world, std::uint64_t seed) {
    return {fingerprint(world),
            Meddler(world, seed).ask(),
            {std::from_range, world.contacts()},
            {std::from_range, world.sleepingContacts()},
            {std::from_range, world.moved()}};
}

/// The step comes first, so that snapshots hold changes and forces that no step has seen yet.
void playTick(PhysicsWorld& world, std::uint64_t future, int tick) {
    run(world, 1);
    Meddler meddler(world, hashStep(future, tick));
    const bool calm = tick % 150 >= 60; // lets bodies fall asleep
    while (meddler.chance(calm ? 0.03 : 0.6)) meddler.meddle();
}

/// Checks that the contact lists are sorted, and that each pair enters, stays and exits in turn.
void followContacts(const Moment& moment, std::set<std::pair<Body, Body>>& touching) {
    const auto pairOf = [](const Contact& contact) { return std::pair(contact.a, contact.b); };
    std::size_t listed = 0;
    for (const auto* list : {&moment.contacts, &moment.sleeping}) {
        EXPECT_TRUE(std::ranges::is_sorted(*list, {}, pairOf));
        for (const Contact& contact : *list) {
            EXPECT_EQ(touching.insert(pairOf(contact)).second, contact.phase == ContactPhase::Enter);
            if (contact.phase == ContactPhase::Exit)
                touching.erase(pairOf(contact));
            else
                ++listed;
        }
    }
    EXPECT_EQ(listed, touching.size());
}

class RigidRewindProperty : public testing::TestWithParam<int> {};

TEST_P(RigidRewindProperty, AnyPastTickPlaysOutTheSameOnAnyThreads) {
    constexpr int kTicks = 300;
    const std::uint64_t seed = GetParam();
    std::vector<Moment> expected;
    for (const std::uint32_t threads : {1U, 2U, 4U}) {
        PhysicsWorld world({.threads = threads, .maxContacts = 4096});
        addFloor(world);
        Meddler builder(world, seed);
        for (int i = 0; i < 30; ++i) builder.addBody();

        std::vector<Snapshot> snapshots;
        for (int tick = 0; tick < kTicks; ++tick) {
            snapshots.emplace_back(world);
            if (threads == 1) expected.push_back(observe(world, tick));
            ASSERT_TRUE(observe(world, tick) == expected[tick]) << "tick " << tick << " on " << threads << " threads";
            playTick(world, seed, tick);
        }

        Random random(seed * 100 + threads);
        for (int trip = 0; trip < 12; ++trip) {
            const int from = static_cast<int>(random.below(kTicks)), to = std::min(from + 25, kTicks);
            if (trip % 2 == 0) {
                snapshots[trip % 4 == 0 ? from : random.below(kTicks)].restoreInto(world);
                for (int tick = 0; tick < 10; ++tick) playTick(world, ~seed + trip, tick);
            }
            if (trip == 5) world.clear();
            snapshots[from].restoreInto(world);
            for (int tick = from; tick < to; ++tick) {
                ASSERT_TRUE(observe(world, tick) == expected[tick])
                    << "tick " << tick << " from " << from << " on " << threads << " threads";
                playTick(world, seed, tick);
            }
        }
    }

    std::set<std::pair<Body, Body>> touching;
    for (const Moment& moment : expected) {
        followContacts(moment, touching);
        for (const BodyState& state : moment.moved) ASSERT_TRUE(std::isfinite(state.position.x + state.rotation.w));
    }
    EXPECT_TRUE(std::ranges::any_of(expected, [](const Moment& moment) { return !moment.sleeping.empty(); }));
}

// With seed 5, joints that cannot hold make the solver lose three bodies.
INSTANTIATE_TEST_SUITE_P(Seeds, RigidRewindProperty, testing::Range(1, 9));

/// Enough boxes in one heap for the solver to share it out between threads.
std::uint64_t heapFingerprint(std::uint32_t threads) {
    PhysicsWorld world({.threads = threads});
    addFloor(world);
    for (int i = 0; i < 216; ++i) {
        const int layer = i / 36, row = i / 6 % 6;
        add(world, {.position = Vec3{i % 6 + layer % 2 * 0.4, 0.5 + layer, row + layer % 2 * 0.3} * 1.05});
    }
    run(world, 30);
    const Snapshot middle(world);
    run(world, 30);
    const std::uint64_t first = fingerprint(world);
    world.clear();
    middle.restoreInto(world);
    run(world, 30);
    EXPECT_EQ(fingerprint(world), first);
    return first;
}

TEST(RigidRewind, AHeapHasThePinnedFingerprint) {
    // A change here means that every recorded game with physics plays out differently.
    for (const std::uint32_t threads : {1U, 2U, 4U}) EXPECT_EQ(heapFingerprint(threads), 9429704504514807529U);
}

TEST(RigidRewind, GoesBackToBeforeTheFirstBody) {
    PhysicsWorld world;
    const Snapshot empty(world);
    const Body body = add(world, {});
    run(world, 5);
    const Snapshot later(world);
    const BodyState state = world.state(body);
    empty.restoreInto(world);
    EXPECT_EQ(fingerprint(world), fingerprint(PhysicsWorld()));
    EXPECT_FALSE(world.contains(body));
    later.restoreInto(world);
    EXPECT_EQ(world.state(body), state);
}

TEST(RigidRewind, ForgetsOldShapesYetRestoresThem) {
    PhysicsWorld world;
    const Body body = add(world, {.shape = Sphere{2}, .settings = kStatic});
    const Snapshot first(world);
    for (int i = 1; i <= 1000; ++i) must(world.setShape(body, Sphere{i * 0.001}));
    run(world, 1);
    EXPECT_EQ(Snapshot(world).size(), first.size());
    first.restoreInto(world);
    EXPECT_NEAR(must(world.raycast({{0, 5, 0}, -kUp})).value().distance, 3, 1e-3);
}

TEST(RigidRewind, NamesLargeShapesUpToABudgetAndThenCopiesThem) {
    PhysicsWorld world;
    TriangleMesh mesh = grid(1);
    mesh.vertices.resize(200'000); // 2.4 MB
    const Body level = add(world, {.shape = mesh, .settings = kStatic});
    std::vector<Snapshot> snapshots;
    for (int height = 1; height <= 16; ++height) {
        must(world.setShape(level, Shape(mesh, kUp * height)));
        if (height == 1 || height == 15) snapshots.emplace_back(world);
    }
    EXPECT_LT(snapshots[0].size(), 1000);
    EXPECT_GT(snapshots[1].size(), 2'400'000);
    for (const auto& [index, height] : {std::pair{0, 1}, {1, 15}}) {
        snapshots[index].restoreInto(world);
        EXPECT_NEAR(must(world.raycast({.direction = kUp})).value().distance, height, 1e-3);
    }
}

TEST(RigidRewind, FingerprintSeesEveryKindOfChange) {
    PhysicsWorld world;
    const Body crate = add(world, {}), lift = add(world, {.settings = kKinematic});
    std::set<std::uint64_t> seen{fingerprint(world)};
    const auto changed = [&](const auto& result) { return result && seen.insert(fingerprint(world)).second; };
    EXPECT_TRUE(changed(world.setSettings(crate, {.friction = 0.6})));
    EXPECT_TRUE(changed(world.setShape(crate, Box{{0.5, 0.5, 0.6}})));
    EXPECT_TRUE(changed(world.addTorque(crate, kUp)));
    EXPECT_TRUE(changed(world.moveTo(lift, kUp, {})));
    EXPECT_TRUE(changed(world.setGravity({})));
    const Result<Joint> joint = world.addJoint({.type = JointType::Hinge, .a = crate});
    EXPECT_TRUE(changed(joint));
    EXPECT_TRUE(changed(world.setLimits(*joint, Limits{-1, 1})));
    EXPECT_TRUE(changed(world.setMotor(*joint, {1, 1})));
    EXPECT_TRUE(changed(world.step()));
}

} // namespace
} // namespace rondo::physics::scenes
