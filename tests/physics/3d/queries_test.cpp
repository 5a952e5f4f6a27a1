#include "scenes.hpp"

#include <cmath>

namespace rondo::physics::scenes {
namespace {

template <class Hit>
std::vector<Body> bodiesOf(const std::vector<Hit>& hits) {
    std::vector<Body> bodies;
    bodies.reserve(hits.size());
    for (const Hit& hit : hits) bodies.push_back(hit.body);
    return bodies;
}

/// Unit boxes along X, added out of order.
struct RigidQueries : testing::Test {
    PhysicsWorld world;
    Body far = add(world, {.position = {9, 0, 0}, .settings = {.type = BodyType::Static, .category = 2, .mask = 4}});
    Body crate = add(world, {.position = {6, 0, 0}, .user = 5});
    Body zone = add(world, {.position = {3, 0, 0}, .settings = {.type = BodyType::Static, .sensor = true}});
};

TEST_F(RigidQueries, RayFindsTheNearestSolid) {
    const auto hit = must(world.raycast({.origin = {0, 0.25, 0}, .direction = {7, 0, 0}}));
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->body, crate);
    EXPECT_EQ(hit->user, 5);
    EXPECT_NEAR(hit->distance, 5.5, 1e-4);
    EXPECT_TRUE(near(hit->point, {5.5, 0.25, 0}));
    EXPECT_TRUE(near(hit->normal, -kRight));
    EXPECT_FALSE(must(world.raycast({.direction = kRight, .maxDistance = 5.4})));
    EXPECT_TRUE(must(world.raycast({.direction = {1e-300, 0, 0}, .maxDistance = INFINITY})));
    EXPECT_FALSE(must(PhysicsWorld().raycast({})));
}

TEST_F(RigidQueries, EveryKindOfQueryAppliesTheFilter) {
    const std::pair<QueryFilter, std::vector<Body>> cases[] = {
        {{}, {crate, far}},
        {{.sensors = true}, {zone, crate, far}},
        {{.sensors = true, .solids = false}, {zone}},
        {{.mask = 2}, {far}},
        {{.category = 1}, {crate}},
        {{.ignore = crate}, {far}},
        {{.ignore = {crate.slot, crate.generation + 1}}, {crate, far}},
        {{.dynamic = false}, {far}},
    };
    std::vector<RayHit> rayHits;
    std::vector<ShapeHit> hits;
    for (const auto& [filter, nearestFirst] : cases) {
        must(world.raycastAll({.direction = kRight}, rayHits, filter));
        EXPECT_EQ(bodiesOf(rayHits), nearestFirst);
        EXPECT_EQ(must(world.raycast({.direction = kRight}, filter)), rayHits.at(0));
        must(world.sweepAll(Sphere{}, {.motion = {20, 0, 0}}, hits, filter));
        EXPECT_EQ(bodiesOf(hits), nearestFirst);
        EXPECT_EQ(must(world.sweep(Sphere{}, {.motion = {20, 0, 0}}, filter)), hits.at(0));
        must(world.overlap(Sphere{20}, {}, hits, filter));
        EXPECT_EQ(bodiesOf(hits), std::vector(nearestFirst.rbegin(), nearestFirst.rend()));
    }
}

TEST_F(RigidQueries, RayFromInsideHitsOrPassesOut) {
    EXPECT_EQ(must(world.raycast({.origin = {6, 0, 0}, .direction = kRight}))->distance, 0);
    EXPECT_EQ(must(world.raycast({.origin = {6, 0, 0}, .direction = kRight, .hitFromInside = false}))->body, far);
}

TEST_F(RigidQueries, SeeChangesAtOnceAndGiveTiesToTheLowerSlot) {
    for (int i = 0; i < 700; ++i) add(world, {.position = {0, 5, 0}, .settings = i % 2 ? kStatic : kKinematic});
    must(world.teleport(crate, {0, 5, 0}, {}));
    EXPECT_EQ(must(world.raycast({.direction = kUp}))->body, crate);
    EXPECT_EQ(must(world.sweep(Sphere{}, {.motion = {0, 9, 0}}))->body, crate);
    world.remove(crate);
    EXPECT_EQ(must(world.raycast({.direction = kUp}))->body.slot, 3);
}

TEST_F(RigidQueries, SweepGivesTheFaceNormalAtAnEdge) {
    // The ball's centre passes 0.2 m above the crate's top.
    const auto hit = must(world.sweep(Sphere{0.5}, {.position = {0, 0.7, 0}, .motion = {10, 0, 0}}));
    ASSERT_TRUE(hit);
    EXPECT_NEAR(hit->fraction * 10, 5.5 - std::sqrt(0.25 - 0.04), 0.03);
    EXPECT_TRUE(near(hit->point, {5.5, 0.5, 0}, 0.04));
    EXPECT_TRUE(near(hit->normal, {-0.9, 0.43, 0}, 0.05));
    EXPECT_TRUE(near(hit->faceNormal, -kRight));
    EXPECT_EQ(hit->type, BodyType::Dynamic);
}

TEST_F(RigidQueries, SweepFromASurfaceHitsItOnlyGoingIn) {
    for (const Shape& ground : {Shape(grid(8)), Shape(Box{{4, 1, 4}}, -kUp)}) {
        PhysicsWorld flat;
        add(flat, {.shape = ground, .settings = kStatic});
        const auto sweep = [&](Vec3 motion) { return must(flat.sweep(Capsule{}, {{0.3, 0.9, 0.2}, {}, motion})); };
        EXPECT_FALSE(sweep(kUp));
        EXPECT_FALSE(sweep({2, 0, 1}));
        EXPECT_FALSE(sweep({}));
        const auto hit = sweep({1, -0.1, 0});
        ASSERT_TRUE(hit);
        EXPECT_EQ(hit->fraction, 0);
        EXPECT_NEAR(hit->depth, 0.1, 1e-3);
        EXPECT_TRUE(near(hit->normal, kUp));
    }
}

TEST_F(RigidQueries, OverlapGivesTheWayOut) {
    std::vector<ShapeHit> hits;
    const Shape lying(Capsule{0.25, 1}, {0, 1, 0}, Quat::fromEulerDegrees({90, 0, 0}));
    must(world.overlap(lying, {.position = {6, -0.35, 0}}, hits));
    ASSERT_EQ(hits.size(), 1);
    EXPECT_TRUE(near(hits[0].normal * hits[0].depth, {0, 0.1, 0}));
    must(world.overlap(lying, {.position = {6, 0, 0}}, hits));
    EXPECT_TRUE(hits.empty());
    must(world.overlap(lying, {.position = {6, 0, 0}, .margin = 0.3}, hits));
    ASSERT_EQ(hits.size(), 1);
    EXPECT_NEAR(hits[0].depth, -0.25, 1e-3);
}

TEST_F(RigidQueries, OverlapCanListEachPart) {
    const Shape corner = Compound{{Shape(Box{}, {0.9, 0, 0}), Shape(Box{}, {0, -0.8, 0})}};
    add(world, {.shape = corner, .settings = kStatic});
    std::vector<ShapeHit> parts, bodies;
    must(world.overlapParts(Sphere{}, {}, parts));
    must(world.overlap(Sphere{}, {}, bodies));
    ASSERT_EQ(parts.size(), 2);
    EXPECT_TRUE(near(parts[0].normal * parts[0].depth, {0, 0.2, 0}));
    EXPECT_TRUE(near(parts[1].normal * parts[1].depth, {-0.1, 0, 0}));
    EXPECT_EQ(bodies, std::vector{parts[0]});
}

TEST_F(RigidQueries, SeeBothSidesOfAMesh) {
    add(world, {.shape = grid(2), .settings = kStatic});
    for (const Vec3 side : {kUp, -kUp}) {
        EXPECT_TRUE(near(must(world.raycast({side * 2, -side})).value().normal, side));
        const ShapeHit hit = must(world.sweep(Box{}, {side * 2, {}, side * -3})).value();
        EXPECT_NEAR(hit.fraction, 0.5, 1e-3);
        EXPECT_TRUE(near(hit.faceNormal, side));
    }
}

} // namespace
} // namespace rondo::physics::scenes
