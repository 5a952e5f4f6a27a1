#include "support/testing.hpp"

#include <rondo/core/json.hpp>
#include <rondo/world/world.hpp>

#include <cmath>
#include <map>

namespace rondo {
namespace {

const ComponentDef kBall{"Ball", {{"y"}, {"friend", FieldType::Entity}, {"note", FieldType::Text}}};

/// One tick of changes, all chosen by the world's own random stream.
void churn(World& world, ComponentId ball) {
    Random& random = world.random();
    std::vector<Entity> entities{World::root()};
    world.collect({.none = {}}, entities);
    const auto pick = [&] { return entities[random.below(static_cast<std::uint32_t>(entities.size()))]; };
    for (int i = 0; i < 4; i++) {
        const Entity entity = pick();
        const std::string word(1 + random.below(900), static_cast<char>('a' + random.below(3)));
        switch (random.below(12)) {
        case 0: world.destroy(entity); break;
        case 1: world.setParent(entity, pick()); break;
        case 2: world.setEnabled(entity, random.below(2) == 0); break;
        case 3: world.setWorldPosition(entity, {random.next(), 0, 1}); break;
        case 4: world.setName(entity, word); break;
        case 5: world.addTag(entity, word.substr(0, 2)); break;
        case 6: world.remove(entity, ball); break;
        case 7: world.set(entity, ball, 1, FieldValue(pick())); break;
        case 8: world.emit(RuleKind::System, word, "1", entity); break;
        case 9: EXPECT_OK(world.copy(entity)); break;
        default: world.set(*world.create({ball}), ball, 2, FieldValue(world.texts().intern(word)));
        }
    }
    world.commit();
}

TEST(WorldSnapshot, AnyPastTickRunsForwardToTheSameStates) {
    for (std::uint64_t seed = 1; seed <= 10; seed++) {
        World world({.seed = seed});
        const ComponentId ball = *world.define(kBall);
        std::vector<Snapshot> snapshots;
        std::vector<std::uint64_t> fingerprints;
        for (int tick = 0; tick < 100; tick++) {
            snapshots.emplace_back(world);
            churn(world, ball);
            fingerprints.push_back(fingerprint(world));
        }
        const std::string end = toJson(world);

        Random jumps(seed);
        for (int jump = 0; jump < 5; jump++) {
            // A detour first, so that the tables are not those of the snapshot.
            snapshots[jumps.below(100)].restoreInto(world);
            world.random().next();
            for (int tick = 0; tick < 10; tick++) churn(world, ball);

            snapshots[jumps.below(100)].restoreInto(world);
            while (world.tick() < 100) {
                churn(world, ball);
                ASSERT_EQ(fingerprint(world), fingerprints[world.tick() - 1]) << "seed " << seed;
            }
            ASSERT_EQ(toJson(world), end);
        }
    }
}

TEST(WorldSnapshot, TheFingerprintSeesEveryChange) {
    World world;
    const ComponentId ball = *world.define(kBall);
    const Entity a = *world.create({ball}), b = *world.create({ball});
    std::map<std::uint64_t, int> seen;
    const auto expectNew = [&] { EXPECT_EQ(seen[fingerprint(world)]++, 0) << "after change " << seen.size(); };
    expectNew();
    world.set(a, ball, 0, FieldValue(1.0F));
    expectNew();
    world.set(a, ball, 0, FieldValue(0.0F));
    world.set(b, ball, 0, FieldValue(1.0F));
    expectNew();
    world.set(a, ball, 2, FieldValue(world.texts().intern("x")));
    expectNew();
    world.setParent(a, b);
    expectNew();
    world.setEnabledFlag(a, false);
    expectNew();
    world.add(a, *world.define({"Empty", {}}));
    expectNew();
    world.emit(RuleKind::System, "x");
    expectNew();
    world.random().next();
    expectNew();
}

TEST(WorldSnapshot, TheFingerprintSeesValuesOnly) {
    const auto build = [](bool roundabout) {
        World world;
        if (roundabout) {
            EXPECT_OK(world.define({"Unused", {}}));
            EXPECT_NE(world.texts().intern("unused"), TextId::Empty);
        }
        const ComponentId ball = *world.define(kBall);
        const Entity a = *world.create({ball}), b = *world.create({ball});
        world.set(a, ball, 0, FieldValue(roundabout ? -0.0F : 0.0F));
        world.set(b, ball, 0, FieldValue(roundabout ? -std::nanf("7") : std::nanf("")));
        world.set(b, ball, 2, FieldValue(world.texts().intern("x")));
        if (roundabout) {
            world.setName(a, "for a moment");
            world.setName(a, "");
        }
        return fingerprint(world);
    };
    EXPECT_EQ(build(false), build(true));
}

} // namespace
} // namespace rondo
