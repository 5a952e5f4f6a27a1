#include "support/testing.hpp"

#include <rondo/core/json.hpp>
#include <rondo/world/appearance.hpp>
#include <rondo/world/outbox.hpp>
#include <rondo/world/world.hpp>

namespace rondo {
namespace {

class WorldTest : public testing::Test {
protected:
    [[nodiscard]] std::vector<Entity> matching(const Query& query) const {
        std::vector<Entity> found;
        world.collect(query, found);
        return found;
    }

    World world;
    ComponentId ball = *world.define({"Ball", {{"y", FieldType::F32, FieldValue(3.0F)}, {"hits", FieldType::U8}}});
    ComponentId marked = *world.define({"Marked", {}});
};

TEST_F(WorldTest, AStaleHandleIsHarmless) {
    const Entity old = *world.create({ball});
    world.destroy(old);
    const Entity reused = *world.create({ball});
    ASSERT_EQ(reused.slot, old.slot);

    for (const Entity stale : {old, Entity{}, Entity{99, 1}}) {
        EXPECT_FALSE(world.alive(stale));
        world.set(stale, ball, 0, FieldValue(9.0F));
        world.setLocalPosition(stale, {1, 2, 3});
        world.setName(stale, "ghost");
        world.destroy(stale);
        EXPECT_EQ(world.get(stale, ball, 0).as<float>(), 0);
        EXPECT_EQ(world.worldPosition(stale), Vec3{});
    }
    EXPECT_EQ(world.get(reused, ball, 0).as<float>(), 3);
    EXPECT_EQ(world.entityCount(), 1U);
}

TEST_F(WorldTest, SlotsAreReusedOldestFirst) {
    const Entity a = *world.create(), b = *world.create(), c = *world.create();
    for (const Entity entity : {b, c, a}) world.destroy(entity);
    for (const Entity entity : {b, c, a}) EXPECT_EQ(*world.create(), (Entity{entity.slot, 2}));
    EXPECT_EQ(Entity::fromNumber(Entity{5, 3}.number()), (Entity{5, 3}));
}

TEST_F(WorldTest, MovingBetweenTablesKeepsValuesAndOrder) {
    const std::vector entities{*world.create({ball}), *world.create({ball}), *world.create({ball})};
    for (std::size_t i = 0; i < entities.size(); i++) *world.field<float>(entities[i], ball, 0) = static_cast<float>(i);
    world.add(entities[0], marked);
    world.setName(entities[1], "named");
    world.remove(entities[0], marked);

    EXPECT_EQ(matching({.all = {ball}}), entities);
    for (std::size_t i = 0; i < entities.size(); i++) EXPECT_EQ(*world.field<float>(entities[i], ball, 0), i);
}

TEST_F(WorldTest, ACrowdThatComesAndGoesIsCollectedInOrderOfCreation) {
    // The first entry must be left alone. The serials come to need one digit of the sort, and then two.
    std::vector<Entity> expected{World::root()};
    for (std::uint32_t round = 0; round < 6; round++) {
        for (std::uint32_t i = 0; i < 600; i++)
            expected.push_back(*(i % 3 == 0 ? world.create({ball, marked}) : world.create({ball})));
        std::erase_if(expected, [&](Entity entity) {
            if (entity == World::root() || (entity.slot + round) % 5 != 0) return false;
            world.destroy(entity);
            return true;
        });

        std::vector found{World::root()};
        world.collect({.all = {ball}}, found);
        ASSERT_EQ(found, expected) << "in round " << round;
    }
}

TEST_F(WorldTest, QueriesPassOverInactiveEntitiesAndTheRoot) {
    const Entity on = *world.create({ball}), off = *world.create({ball}), other = *world.create({ball, marked});
    world.setEnabled(off, false);
    EXPECT_EQ(matching({}), (std::vector{on, other}));
    EXPECT_EQ(matching({.all = {ball}, .none = {marked}}), (std::vector{on, off}));
    EXPECT_EQ(world.count({}), 2U);
}

TEST_F(WorldTest, AGameMayDefineItsOwnTransformButNothingTwice) {
    EXPECT_EQ(world.findComponent("Transform"), ComponentId::Transform);
    EXPECT_FALSE(world.findComponent("camera"));
    const ComponentId own = *world.define({"Transform", {}});
    EXPECT_EQ(world.findComponent("Transform"), own);
    EXPECT_EQ(test::outcome(world.define({"Ball", {}})), "world.duplicate-component");

    Result<ComponentId> last;
    for (int i = 0; last; i++) last = world.define({"C" + std::to_string(i), {}});
    EXPECT_EQ(test::outcome(last), "world.too-many-components");
}

TEST(World, StopsAtItsEntityLimit) {
    World world({.maxEntities = 2});
    const Entity first = *world.create();
    ASSERT_OK(world.create());
    EXPECT_EQ(world.create().error().severity, Severity::Limit);
    EXPECT_EQ(test::outcome(world.copy(first)), "world.entity-limit");
    world.destroy(first);
    EXPECT_OK(world.create());
}

TEST(World, ABallWithNoTransformTakesAtMost64Bytes) {
    World world;
    ComponentDef definition{"Ball", {}};
    for (const char* name : {"y", "vy", "bounce", "impact", "hits"}) definition.fields.push_back({name});
    const ComponentId ball = *world.define(definition);
    for (std::size_t count = 1; count <= 200'000; count++) {
        ASSERT_OK(world.create({ball}));
        if (count >= 10'000) {
            ASSERT_LE(world.memoryUsed(), 64 * count);
        }
    }
}

TEST_F(WorldTest, ACopyHasEverythingButIdAndRelatives) {
    const Entity source = *world.create({ball}), child = *world.create();
    world.setId(source, "original");
    world.addTag(source, "red");
    world.write(source, Primitive{.shape = Shape::Cone, .color = Color::hex(0x102030)});
    world.setParent(source, World::root());
    world.setParent(child, source);

    const Entity copy = *world.copy(source);
    EXPECT_EQ(world.findById("original"), source);
    EXPECT_TRUE(world.id(copy).empty() && world.hasTag(copy, "red") && world.has(copy, ball));
    EXPECT_EQ(world.read<Primitive>(copy)->color, Color::hex(0x102030));
    EXPECT_FALSE(world.parent(copy) || world.firstChild(copy) || world.nextSibling(copy));
}

TEST_F(WorldTest, TagsKeepTheirOrderAndHoldAnyText) {
    const Entity entity = *world.create();
    const std::string odd("a\0,b", 4);
    for (const std::string& tag : {std::string("x"), odd, std::string("y")}) EXPECT_TRUE(world.addTag(entity, tag));
    EXPECT_FALSE(world.addTag(entity, "x"));
    EXPECT_FALSE(world.hasTag(entity, "a"));
    EXPECT_TRUE(world.removeTag(entity, "x"));
    EXPECT_FALSE(world.removeTag(entity, "x"));
    EXPECT_EQ(world.tags(entity), (std::vector<std::string_view>{odd, "y"}));
}

TEST_F(WorldTest, TextsThatNothingHoldsAreCollected) {
    const TextId pinned = world.texts().pin("literal");
    const Entity kept = *world.create(), renamed = *world.create();
    world.setName(kept, "kept");
    for (int i = 0; i < 20'000; i++) {
        const std::string name = "bullet " + std::to_string(i);
        world.setName(renamed, name);
        world.emit(RuleKind::System, "fired", std::to_string(i));
        world.commit();
        ASSERT_EQ(world.name(renamed), name);
        ASSERT_EQ(world.texts()[world.events()[0].payload], std::to_string(i));
    }
    EXPECT_LT(world.texts().weight(), 40'000U);
    EXPECT_EQ(world.name(kept), "kept");
    EXPECT_EQ(world.texts()[pinned], "literal");
}

TEST_F(WorldTest, EventsArriveOnTheNextTickOnly) {
    world.emit(RuleKind::ScriptClass, "first");
    world.emit(RuleKind::System, "second", "[1]");
    EXPECT_TRUE(world.events().empty());
    world.commit();
    ASSERT_EQ(world.events().size(), 2U);
    EXPECT_EQ(world.texts()[world.events()[1].name], "second");
    world.commit();
    EXPECT_TRUE(world.events().empty());
}

TEST(Random, FollowsItsFormula) {
    Random random(1);
    EXPECT_EQ(random.next(), 1015568748 / 4294967296.0);
    EXPECT_EQ(Random((1ULL << 32) + 7).state(), 7U);
}

TEST(FieldValue, AnIntegerFieldTakesOnlyWhatFits) {
    EXPECT_EQ(FieldValue::fromNumber(FieldType::I8, -128)->toNumber(FieldType::I8), -128);
    EXPECT_FALSE(FieldValue::fromNumber(FieldType::I8, 128));
    EXPECT_FALSE(FieldValue::fromNumber(FieldType::U32, 0.5));
    EXPECT_FALSE(FieldValue::fromNumber(FieldType::U64, 0x1p64));
    EXPECT_FALSE(FieldValue::fromNumber(FieldType::Text, 0));
}

TEST_F(WorldTest, AWatcherReadsWhatIsAboutToGo) {
    struct Watcher final : DestroyWatcher {
        explicit Watcher(const World& watched) : world(watched) {}
        void beforeDestroy(Entity entity) override { heights.push_back(world.worldPosition(entity).y); }
        const World& world;
        std::vector<double> heights;
    } watcher(world);
    world.watchDestroys(marked, &watcher);
    const Entity parent = *world.create({ball}), child = *world.create({marked});
    world.setParent(child, parent);
    world.setLocalPosition(parent, {0, 2, 0});
    world.destroy(parent);
    EXPECT_EQ(watcher.heights, std::vector{2.0});
}

TEST(Outbox, AnUndoneTickKeepsItsLinesOnly) {
    Outbox outbox;
    outbox.log(LogLevel::Log, "kept");
    outbox.request({.slot = "one"});
    outbox.cue({.kind = "particles"});
    EXPECT_EQ(outbox.requests().size() + outbox.cues().size(), 2U);
    outbox.dropUndone();
    EXPECT_EQ(outbox.lineCount(), 1U);
    EXPECT_EQ(outbox.requests().size() + outbox.cues().size(), 0U);
}

TEST(Outbox, IsBoundedAndCanBeMuted) {
    Outbox outbox;
    outbox.setMuted(true);
    outbox.log(LogLevel::Log, "unheard");
    outbox.setMuted(false);
    for (std::size_t i = 0; i < Outbox::kMostLines + 5; i++) outbox.log(LogLevel::Log, "heard");
    EXPECT_EQ(outbox.line(0).text, "heard");
    EXPECT_EQ(outbox.droppedLines(), 5U);
}

TEST_F(WorldTest, DescribesAnEntity) {
    const Entity parent = *world.create(), entity = *world.create({ball});
    world.setId(parent, "arm");
    world.setParent(entity, parent);
    world.addTag(entity, "red");
    world.setLocalPosition(entity, {1, 0.1, 0});
    *world.field<float>(entity, ball, 0) = 0.35F;
    EXPECT_EQ(parseJson(toJson(world))->find("entities")->items[1].dump(),
              R"({"id":"#2","parentId":"arm","enabled":true,"active":true,"tags":["red"],)"
              R"("transform":{"position":{"x":1,"y":0.1,"z":0},"rotation":[0,0,0,1],"scale":{"x":1,"y":1,"z":1}},)"
              R"("components":{"Ball":{"y":0.35,"hits":0}}})");
}

} // namespace
} // namespace rondo
