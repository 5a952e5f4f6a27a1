#include "support/testing.hpp"

#include <rondo/world/world.hpp>

#include <algorithm>

namespace rondo {
namespace {

class Hierarchy : public testing::Test {
protected:
    Entity under(Entity parent) {
        const Entity entity = *world.create();
        world.setParent(entity, parent);
        return entity;
    }

    [[nodiscard]] std::vector<Entity> subtree(Entity top) const {
        std::vector<Entity> entities;
        for (Entity entity = top; entity; entity = world.nextInSubtree(entity, top)) entities.push_back(entity);
        return entities;
    }

    World world;
};

TEST_F(Hierarchy, KeepsChildrenInOrder) {
    const Entity top = under(World::root()), a = under(top), b = under(top), leaf = under(a), c = *world.create();
    under(World::root());
    world.link(c, top, b);
    EXPECT_EQ(subtree(top), (std::vector{top, a, leaf, c, b}));
    world.setParent(a, top);
    EXPECT_EQ(subtree(top), (std::vector{top, c, b, a, leaf}));
    world.destroy(a);
    EXPECT_FALSE(world.alive(leaf));
    EXPECT_EQ(world.lastChild(top), b);
}

TEST_F(Hierarchy, RefusesACycle) {
    const Entity top = under(World::root()), leaf = under(under(top));
    EXPECT_FALSE(world.setParent(top, leaf));
    EXPECT_FALSE(world.setParent(top, top));
    EXPECT_FALSE(world.setParent(World::root(), *world.create()));
    EXPECT_EQ(world.parent(top), World::root());
}

TEST_F(Hierarchy, KnowsEveryDescendant) {
    Random random(5);
    std::vector entities{World::root()};
    for (std::uint32_t i = 1; i < 40; i++) entities.push_back(under(entities[i - 1 - random.below(std::min(i, 3U))]));
    for (const Entity top : entities) {
        const std::vector<Entity> below = subtree(top);
        for (const Entity entity : entities)
            EXPECT_EQ(world.isDescendant(entity, top), entity != top && std::ranges::contains(below, entity));
    }
    EXPECT_FALSE(world.isDescendant(entities.back(), {}));
}

TEST_F(Hierarchy, AnEntityIsActiveWhenAllAboveItAreEnabled) {
    const Entity top = under(World::root()), middle = under(top), leaf = under(middle);
    world.setEnabled(top, false);
    EXPECT_TRUE(world.enabled(leaf) && !world.active(leaf));
    world.setEnabled(middle, false);
    world.setEnabled(top, true);
    EXPECT_TRUE(world.active(top) && !world.active(leaf));
    world.setParent(leaf, top);
    EXPECT_TRUE(world.active(leaf));
}

TEST_F(Hierarchy, WorldTransformsFollowEveryKindOfChange) {
    const Entity top = under(World::root()), middle = under(top), leaf = under(middle);
    world.setLocalPosition(leaf, {0, 0, -1});
    const auto expectAt = [&](Vec3 position) { EXPECT_LT(length(world.worldPosition(leaf) - position), 1e-6); };
    expectAt({0, 0, -1});
    world.setLocalTransform(top, {{10, 0, 0}, Quat::fromEulerDegrees({0, 90, 0}), {2, 2, 2}});
    expectAt({8, 0, 0});
    const Snapshot snapshot(world);
    world.set(top, ComponentId::Transform, 1, FieldValue(5.0));
    expectAt({8, 5, 0});
    world.setLocalPosition(World::root(), {0, 0, 1});
    expectAt({8, 5, 1});
    world.remove(top, ComponentId::Transform);
    expectAt({0, 0, 0});
    snapshot.restoreInto(world);
    expectAt({8, 0, 0});
    world.setParent(middle, World::root());
    expectAt({0, 0, -1});
}

TEST_F(Hierarchy, PositionsAreExactFarFromTheOrigin) {
    const Entity ship = under(World::root()), crew = under(ship);
    world.setLocalTransform(ship, {{1e7, -1e7, 1e7}, Quat::fromEulerDegrees({10, 20, 30}), {1, 2, 3}});
    const Vec3 target{1e7 + 0.001, -1e7 + 12.002, 1e7 - 0.003};
    world.setWorldPosition(crew, target);
    EXPECT_LT(length(world.worldPosition(crew) - target), 1e-6);

    for (int i = 0; i < 1000; i++) world.setLocalPosition(ship, world.localPosition(ship) + Vec3{0.001, 0, 0});
    EXPECT_NEAR(world.worldPosition(crew).x, target.x + 1, 1e-5);
}

TEST_F(Hierarchy, SettingAWorldRotationAllowsForTheParent) {
    const Entity parent = under(World::root()), child = under(parent);
    world.setLocalRotation(parent, Quat::fromEulerDegrees({40, 50, 60}));
    world.setWorldRotation(child, Quat::fromEulerDegrees({0, 30, 0}));
    EXPECT_LT(length(world.worldRotation(child).toEulerDegrees() - Vec3{0, 30, 0}), 1e-4);
}

TEST_F(Hierarchy, AnyDepthIsSafe) {
    constexpr int kDepth = 100'000;
    const Entity top = under(World::root());
    Entity leaf = top;
    for (int i = 0; i < kDepth; i++) world.setLocalPosition(leaf = under(leaf), {1, 0, 0});
    EXPECT_EQ(world.worldPosition(leaf).x, kDepth);
    world.setEnabled(top, false);
    EXPECT_FALSE(world.active(leaf));
    world.destroy(top);
    EXPECT_EQ(world.entityCount(), 0U);
}

} // namespace
} // namespace rondo
