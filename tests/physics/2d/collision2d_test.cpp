#include "level.hpp"

#include <cmath>

namespace rondo::physics {
namespace {

constexpr Collider2d kFloor{.width = 100}, kWall{.height = 100}, kSensor{.sensor = true};
constexpr Collider2d kShelf{.width = 4, .oneWay = true};

TEST(Collision2d, GravityActsOnKinematicBodiesByTheirScale) {
    Level level;
    const Entity bare = level.place("bare", {}), still = level.solid("still", {9, 0});
    ASSERT_OK(level.collision->setBody(bare, {.gravityScale = 2}));
    const Entity bodiless = level.zone("bodiless", {20, 0});
    ASSERT_OK(level.collision->setVelocity(bodiless, {5, 5}));
    level.step();
    EXPECT_EQ(level.at(bare), Vec2{});

    ASSERT_OK(level.collision->setGravity({0, -32}));
    level.step(3);
    EXPECT_EQ(level.collision->velocity(bare), (Vec2{0, -3}));
    EXPECT_EQ(level.at(bare), (Vec2{0, -(1.0 + 2 + 3) / 64}));
    EXPECT_EQ(level.at(still), (Vec2{9, 0}));
    EXPECT_EQ(level.at(bodiless), (Vec2{20, 0}));
    EXPECT_EQ(level.collision->velocity(bodiless), (Vec2{5, 5}));
}

TEST(Collision2d, SlidesAlongOneBlockerAndStopsAtTheSecond) {
    Level level;
    level.solid("wall", {4, 0}, kWall);
    level.solid("floor", {0, -2}, kFloor);
    const Entity hero = level.body("hero", {}, {4, -2});
    EXPECT_EQ(level.step(), "enter hero floor 0,1; enter hero wall -1,0");
    EXPECT_EQ(level.at(hero), (Vec2{3, -1}));
    EXPECT_EQ(level.collision->velocity(hero), Vec2{});
    EXPECT_EQ(level.collision->blocked(hero), (Vec2{-1, 1}));
    EXPECT_EQ(level.collision->touching(hero), (Touching{.down = true, .right = true}));

    // At rest, exact touches keep the contacts, now in entity order.
    EXPECT_EQ(level.step(), "stay hero wall -1,0; stay hero floor 0,1");
    EXPECT_EQ(level.collision->blocked(hero), Vec2{});
}

TEST(Collision2d, AFastBodyMeetsWhatIsOnItsWayUpToAThinWall) {
    Level level;
    level.zone("beyond", {600, 0}, kSensor);
    level.solid("wall", {512.5 + 0x1p-10, 0}, {.width = 0x1p-9});
    level.zone("b", {100, 0}, kSensor);
    level.zone("a", {100, 0});
    level.solid("first", {50, 0}, kSensor);
    const Entity bullet = level.body("bullet", {}, {1024, 0});
    EXPECT_EQ(level.step(),
              "enter bullet first -1,0; enter bullet a -1,0; enter bullet b -1,0; enter bullet wall -1,0");
    EXPECT_EQ(level.at(bullet), (Vec2{512, 0}));
    EXPECT_TRUE(level.collision->contacts()[0].sensor);
    EXPECT_FALSE(level.collision->contacts()[1].sensor);
    EXPECT_EQ(level.step(), "stay bullet wall -1,0; exit bullet first 0,0; exit bullet a 0,0; exit bullet b 0,0");
}

TEST(Collision2d, ACornerTieTakesTheXNormal) {
    Level level;
    level.solid("block", {2, -2});
    const Entity hero = level.body("hero", {}, {2, -2});
    EXPECT_EQ(level.step(), "enter hero block -1,0");
    EXPECT_EQ(level.at(hero), (Vec2{1, -2}));
}

TEST(Collision2d, AnOverlappedSolidBlocksOnlyGoingDeeper) {
    for (const auto& [motion, end] : {std::pair<Vec2, Vec2>{{0, -1}, {0, 0.75}},
                                      {{0, 0.125}, {0, 0.875}},
                                      {{1, 0}, {1, 0.75}},
                                      {{1, -1}, {1, 0.75}}}) {
        Level level;
        level.solid("floor", {}, kFloor);
        const Entity hero = level.body("hero", {0, 0.75}, motion);
        EXPECT_EQ(level.step(), "enter hero floor 0,1");
        EXPECT_EQ(level.at(hero), end);
    }
}

TEST(Collision2d, SeamsDoNotCatchABody) {
    for (const bool tiled : {true, false}) {
        // Some of these heights leave the body a rounding error deep in the floor.
        for (int drop = 0; drop < 12; drop++) {
            Level level(60);
            std::vector<Tile2d> row(12);
            for (int i = 0; i < 12; i++) row[i] = {i * 0.7, 0.1 * drop, 0.7, 0.3};
            if (tiled) level.tiles("map", {}, row);
            for (const Tile2d& tile : tiled ? std::vector<Tile2d>() : row)
                level.solid("", {tile.x, tile.y}, {tile.width, tile.height});
            ASSERT_OK(level.collision->setGravity({0, -30}));
            const Entity hero = level.body("hero", {0, 2 + 0.13 * drop}, {0.1, 0}, {0.6, 0.9});
            level.step(60);
            EXPECT_NEAR(level.at(hero).x, 6, 1e-9);
            EXPECT_EQ(level.collision->touching(hero), Touching{.down = true});
        }
    }
}

TEST(Collision2d, OnlyAFullTileThatIsNotOneWayCoversAFace) {
    const auto reach = [](Tile2d neighbour) {
        Level level;
        level.tiles("map", {10, 0}, {neighbour, {1, 0}});
        const Entity hero = level.body("hero", {9.5, 0.875}, {1, 0}); // sunk a little into the neighbour's top
        level.step();
        return level.at(hero).x;
    };
    EXPECT_EQ(reach({}), 10.5);
    EXPECT_EQ(reach({.oneWay = true}), 10);
    EXPECT_EQ(reach({.solid = false}), 10);
    EXPECT_EQ(reach({.y = 0.25, .height = 0.5}), 10);
}

TEST(Collision2d, OneWaySolidsBlockOnlyFeetThatComeFromAbove) {
    for (const bool tiled : {true, false}) {
        const auto run = [&](Vec2 from, Vec2 motion) {
            Level level;
            tiled ? level.tiles("shelf", {}, {{.width = 4, .oneWay = true}}) : level.solid("shelf", {}, kShelf);
            const Entity hero = level.body("hero", from, motion);
            level.step();
            return std::pair(level.at(hero), level.collision->touching(hero));
        };
        using Outcome = std::pair<Vec2, Touching>;
        EXPECT_EQ(run({0, 2}, {0, -4}), (Outcome{{0, 1}, {.down = true}}));
        EXPECT_EQ(run({0, -2}, {0, 4}), (Outcome{{0, 2}, {}}));
        EXPECT_EQ(run({-4, 0}, {8, 0}), (Outcome{{4, 0}, {}}));
        EXPECT_EQ(run({0, 0.9995}, {0, -4}), (Outcome{{0, 0.9995}, {.down = true}}));
        EXPECT_EQ(run({0, 0.998}, {0, -4}), (Outcome{{0, 0.998 - 4}, {}}));
        EXPECT_EQ(run({0, -1}, {}), (Outcome{{0, -1}, {}}));
    }
}

TEST(Collision2d, EachMaskMustMeetTheOtherCategory) {
    const auto meets = [](Filter2d mine, Filter2d theirs) {
        Level level;
        level.solid("wall", {2, 0}, {.filter = theirs});
        level.tiles("map", {0, -1}, {{}}, theirs);
        level.body("peer", {0, 0.5}, {}, {.filter = theirs});
        level.body("hero", {}, {4, 0}, {.filter = mine});
        const std::string contacts = level.step();
        return contacts.contains("hero wall") + contacts.contains("peer hero") + contacts.contains("map");
    };
    EXPECT_EQ(meets({1, 0x8000'0000}, {0x8000'0000, 1}), 2);
    EXPECT_EQ(meets({1, 2}, {2, 4}), 0);
    EXPECT_EQ(meets({1, 4}, {2, 1}), 0);
}

TEST(Collision2d, SensorsAndKinematicPairsReportAndNeverBlock) {
    Level level;
    level.solid("wall", {2, 10});
    level.zone("idle", {2, 10});
    const Entity ghost = level.body("ghost", {0, 10}, {1, 0}, kSensor);
    const Entity z = level.body("z", {8, 0}, {-16, 0}), a = level.body("a", {-8, 0}, {16, 0});
    EXPECT_EQ(level.step(), "enter ghost idle -1,0; enter ghost wall -1,0; enter z a 1,0");
    EXPECT_EQ(level.collision->touching(ghost), Touching{});
    EXPECT_EQ(level.at(z), (Vec2{-8, 0}));
    EXPECT_EQ(level.at(a), (Vec2{8, 0}));
    level.step(3);
    EXPECT_EQ(level.at(ghost), (Vec2{4, 10}));
}

TEST(Collision2d, AnExactTouchCountsOnlyWithASolid) {
    Level level;
    level.zone("zone", {1, 0});
    level.body("peer", {-1, 0});
    level.body("hero", {});
    level.solid("roof", {0.25, 1}, {.width = 0.5});
    EXPECT_EQ(level.step(), "enter hero roof 0,-1");
}

TEST(Collision2d, TouchingHasATolerance) {
    const auto touching = [](Vec2 at) {
        Level level;
        level.solid("block", {});
        const Entity hero = level.zone("hero", at);
        EXPECT_OK(level.collision->refresh());
        return level.collision->touching(hero);
    };
    EXPECT_EQ(touching({0, 1.0009}), Touching{.down = true});
    EXPECT_EQ(touching({0, -0.9991}), Touching{.up = true});
    EXPECT_EQ(touching({1, 0.998}), Touching{.left = true});
    EXPECT_EQ(touching({-1, 0}), Touching{.right = true});
    EXPECT_EQ(touching({0, 1.0011}), Touching{});
    EXPECT_EQ(touching({0.9995, 1}), Touching{});
}

TEST(Collision2d, RidersGoWithTheirPlatformUntilAWallStopsThem) {
    Level level;
    const Entity lift = level.solid("lift", {}, {.width = 40, .oneWay = true}, {1, -0.5});
    level.solid("wall", {3, 0}, kWall);
    const Entity rider = level.body("rider", {0, 1.015625}), above = level.body("above", {-5, 1.03125});
    const Entity sensor = level.body("sensor", {-9, 1}, {}, kSensor);
    level.step(4);
    EXPECT_EQ(level.at(lift), (Vec2{4, -2}));
    EXPECT_EQ(level.at(rider), (Vec2{2, 1.015625 - 2}));
    EXPECT_EQ(level.collision->velocity(rider), Vec2{});
    EXPECT_EQ(level.at(above), (Vec2{-5, 1.03125}));
    EXPECT_EQ(level.at(sensor), (Vec2{-9, 1}));
}

TEST(Collision2d, MovingSolidsPushBodiesButNotThroughWalls) {
    Level level;
    const Entity free = level.body("free", {3, 0}), pinned = level.body("pinned", {3, 10});
    const Entity missed = level.body("missed", {3, 20});
    const Entity ram = level.tiles("ram", {0, 10}, {{}});
    ASSERT_OK(level.collision->setBody(ram, {BodyType2d::Static, {8 * 64, 0}}));
    level.solid("piston", {}, {}, {8, 0});
    level.solid("shelf", {0, 20}, {.oneWay = true}, {8, 0});
    level.solid("wall", {6, 10});
    EXPECT_EQ(level.step(), "enter pinned ram 1,0; enter pinned wall -1,0; enter free piston 1,0");
    EXPECT_EQ(level.at(free), (Vec2{9, 0}));
    EXPECT_EQ(level.at(pinned), (Vec2{5, 10}));
    EXPECT_EQ(level.at(missed), (Vec2{3, 20}));
}

TEST(Collision2d, FindsLedges) {
    Level level;
    level.tiles("map", {}, {{.width = 4}});
    level.solid("other", {2.5, 0}, {.filter = {.mask = 2}});
    const Entity guard = level.body("guard", {1.44, 1}), flying = level.body("flying", {9, 9});
    level.step();
    EXPECT_EQ(level.collision->atLedge(guard, 1), false);
    level.world.setLocalPosition(guard, {1.46, 1, 0});
    EXPECT_EQ(level.collision->atLedge(guard, 1), true);
    EXPECT_EQ(level.collision->atLedge(guard, -1), false);
    EXPECT_EQ(level.collision->atLedge(flying, 1), false);

    EXPECT_EQ(level.collision->solidAt(guard, {2, 0.5}), true);
    EXPECT_EQ(level.collision->solidAt(guard, {30, 0}), false);
    level.solid("new", {30, 0});
    EXPECT_EQ(level.collision->solidAt(guard, {30, 0}), true);
}

TEST(Collision2d, FollowsChangesToTheWorld) {
    Level level;
    const Entity coin = level.zone("coin", {0.5, 0}, kSensor), hero = level.body("hero", {});
    EXPECT_EQ(level.step(), "enter hero coin -1,0");
    level.world.setEnabled(coin, false);
    EXPECT_EQ(level.step(), "exit hero coin 0,0");
    level.world.setEnabled(coin, true);
    EXPECT_EQ(level.step(), "enter hero coin -1,0");

    const Entity copy = *level.world.copy(coin);
    const std::string label = level.world.label(copy);
    level.world.destroy(coin);
    EXPECT_EQ(level.step(), "enter hero " + label + " -1,0; exit hero coin 0,0");
    level.world.setLocalPosition(hero, {5, 0, 7}); // no sweep
    EXPECT_EQ(level.step(), "exit hero " + label + " 0,0");
    EXPECT_EQ(level.world.localPosition(hero).z, 7);

    ASSERT_OK(level.collision->setCollider(hero, {.width = 20}));
    EXPECT_EQ(level.step(), "enter hero " + label + " 0,0");
    level.collision->clearContacts();
    level.world.remove(hero, level.collision->components().collider);
    EXPECT_EQ(level.step(), "");
}

TEST(Collision2d, AChildIsMovedInWorldSpace) {
    Level level;
    level.solid("wall", {13, 0});
    const Entity child = level.body("child", {10, 0}, {4, 0}), parent = level.body("parent", {1, 0}, {-1, 0});
    level.world.setParent(child, parent);
    level.step();
    EXPECT_EQ(level.at(child), (Vec2{12, 0}));
    EXPECT_EQ(level.at(parent), Vec2{});
}

TEST(Collision2d, BadValuesNameTheEntityAndField) {
    Level level;
    Collision2d& collision = *level.collision;
    const Entity hero = level.body("hero", {}, {1, 0});
    const auto message = [](const Status& status) { return status ? "ok" : status.error().message; };
    EXPECT_EQ(message(collision.setCollider(hero, {.height = 0})),
              "collider2d.height of 'hero' must be above 0 and at most 1e+15, but is 0");
    EXPECT_TRUE(message(collision.setBody(hero, {.gravityScale = NAN})).starts_with("body2d.gravityScale of 'hero'"));
    EXPECT_TRUE(message(collision.setVelocity(hero, {0, INFINITY})).starts_with("body2d.velocity.y of 'hero'"));
    EXPECT_TRUE(message(collision.setGravity({1e16, 0})).starts_with("gravity.x of the scene"));
    EXPECT_TRUE(message(collision.setTilemap(hero, std::array<Tile2d, 2>{{{}, {.width = -1}}}))
                    .starts_with("tilemap.tiles[1].width of 'hero'"));

    level.zone("lost", {NAN, 0});
    const Status status = collision.step();
    ASSERT_EQ(test::outcome(status), "physics.bad-value");
    EXPECT_EQ(status.error().entity, "lost");
    EXPECT_TRUE(status.error().message.starts_with("transform2d.x"));
    EXPECT_EQ(level.at(hero), Vec2{});
}

TEST(Collision2d, TooManyContactsAreALimit) {
    Level level(64, {.maxContacts = 10});
    for (int i = 0; i < 5; i++) level.body("", {});
    EXPECT_OK(level.collision->step());
    level.body("", {});
    const Status status = level.collision->step();
    ASSERT_EQ(test::outcome(status), "physics.too-many-contacts");
    EXPECT_EQ(status.error().severity, Severity::Limit);
    EXPECT_EQ(level.collision->contacts().size(), 10);
}

TEST(Collision2d, ASteadyTickAllocatesNothing) {
    Level level;
    ASSERT_OK(level.collision->setGravity({0, -30}));
    level.tiles("a floor with a long name", {0, -1}, {{-50, 0, 100, 1}, {50, 0, 100, 1}});
    level.solid("lift", {0, 5}, kFloor, {0, 0.01});
    for (int i = 0; i < 100; i++) level.body("", {i * 0.75 - 40, i % 2 * 6.0}, {0.01, 0});
    level.step(3);
    const std::size_t before = test::allocationCount();
    bool succeeded = true;
    for (int tick = 0; tick < 150; tick++) {
        succeeded &= level.collision->step().has_value();
        level.world.commit();
    }
    EXPECT_EQ(test::allocationCount(), before);
    EXPECT_TRUE(succeeded);
    EXPECT_EQ(level.collision->contacts().size(), 100);
}

} // namespace
} // namespace rondo::physics
