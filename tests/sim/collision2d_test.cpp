#include "fixture.hpp"

#include <rondo/physics/collision2d.hpp>
#include <rondo/sim/difference.hpp>

namespace rondo::sim {
namespace {

using test::outcome;

Files flatGame(const std::string& entities, const std::string& sceneKeys = "", const std::string& gameKeys = "") {
    return {{"game.json", R"({"dimension": "2d", )" + gameKeys + R"("scenes": [{"id": "main", )" + sceneKeys +
                              R"("entities": [)" + "\n" + entities + "\n]}]}"}};
}

const Json& described(const Json& snapshot, std::size_t entity, std::string_view key) {
    return *snapshot.find("entities")->items.at(entity).find(key);
}

constexpr const char* kPlatformer = R"(
    {"id": "hero", "transform2d": {"y": 3}, "body2d": {"type": "kinematic", "velocity": {"x": 4, "y": 0}},
     "collider2d": {"width": 1, "height": 2}},
    {"id": "level", "tilemap": {"assetId": "stone", "solid": true, "tiles": [
        {"x": 0, "y": 0, "width": 20, "height": 1}, {"x": 3, "y": 1, "solid": false}, {"x": 6, "y": 1}]}},
    {"id": "coin", "transform2d": {"x": 4, "y": 1}, "collider2d": {"sensor": true}})";

TEST(Collision2dGame, RunsAndRewindsAPlatformer) {
    Running running(flatGame(kPlatformer, R"("gravity": [0, -30], )"), {.verifyRewind = true});
    ASSERT_OK(running.run(100));
    EXPECT_TRUE(running.diagnostics.all().empty());

    const Json snapshot = describeState(running.simulation);
    EXPECT_NEAR(described(snapshot, 0, "x").number, 5, 1e-9);
    EXPECT_NEAR(described(snapshot, 0, "y").number, 1.5, 1e-9);
    EXPECT_EQ(described(snapshot, 0, "velocityX").number, 0);
    EXPECT_EQ(described(snapshot, 0, "touching").dump(), R"({"down":true,"up":false,"left":false,"right":true})");
    EXPECT_EQ(snapshot.find("activeContacts")->items.size(), 1);

    const std::uint64_t expected = running.simulation.fingerprint();
    ASSERT_OK(running.simulation.seek(55));
    EXPECT_EQ(running.simulation.collision2d()->contacts().size(), 2);
    ASSERT_OK(running.run(45));
    EXPECT_EQ(running.simulation.fingerprint(), expected);
}

TEST(Collision2dGame, ScriptsMoveCloneAndDestroyWhatCollides) {
    Files files = flatGame(R"(
        {"id": "hero", "body2d": {}, "collider2d": {}, "scripts": [{"file": "main.mjs", "name": "main"}]},
        {"id": "coin", "transform2d": {"x": 9}, "collider2d": {"sensor": true}})");
    files["main.mjs"] = R"(
        import { Script } from 'playcanvas';
        export class Main extends Script {
            static scriptName = 'main';
            ticks = 0;
            update() {
                const coin = this.app.root.findByName('coin');
                if (this.ticks === 0) this.entity.setPosition(8.5, 0, 0);
                if (this.ticks++ !== 1) return;
                this.app.root.addChild(coin.clone());
                coin.destroy();
            }
        })";
    Running running(files, {.verifyRewind = true});
    ASSERT_OK(running.run(2));
    const physics::Collision2d& collision = *running.simulation.collision2d();
    ASSERT_EQ(collision.contacts().size(), 2);
    EXPECT_EQ(collision.contacts()[0].phase, physics::Contact2d::Phase::Enter);
    EXPECT_EQ(collision.contacts()[1].phase, physics::Contact2d::Phase::Exit);
    EXPECT_EQ(collision.text(collision.contacts()[1].otherId), "coin");
}

TEST(Collision2dGame, BakesParentsAndKnowsWhatIsTouchedFromTheStart) {
    Running running(flatGame(R"(
        {"id": "cart", "transform2d": {"x": 10, "scaleX": -2}, "body2d": {"velocity": [60, 0]}},
        {"id": "load", "parentId": "cart", "transform2d": {"x": 1}, "collider2d": {}, "body2d": {"type": "static"},
         "primitive": {"dimensions": [4, 2, 1]}},
        {"id": "bird", "transform2d": {"x": 6, "y": 1.5}, "collider2d": {}})"));
    ASSERT_OK(running.status);
    EXPECT_TRUE(running.simulation.collision2d()->touching(running.world().findById("bird")).down);
    ASSERT_OK(running.run(5));
    const Transform load = running.world().localTransform(running.world().findById("load"));
    EXPECT_EQ(load, (Transform{{8, 0, 0}, {}, {-2, 1, 1}}));
    EXPECT_EQ(running.world().parent(running.world().findById("load")), World::root());
}

TEST(Collision2dGame, AColliderTakesItsPrimitivesSizeUnrounded) {
    const Running running(flatGame(R"({"id": "a", "primitive": {"dimensions": [0.1, 1.2, 1]}, "collider2d": {}})"));
    EXPECT_EQ(running.simulation.collision2d()->collider(running.world().findById("a")).value().height, 1.2);
}

TEST(Collision2dGame, BadValuesHaveAPlace) {
    const auto load = [](const std::string& keys) {
        return Running(flatGame("{\"id\": \"crate\",\n" + keys + "}")).status;
    };
    EXPECT_EQ(outcome(load(R"("body2d": {"type": "dynamic"})")), "game.bad-value game.json:3:20");
    EXPECT_EQ(outcome(load(R"("collider2d": {"mask": -1})")), "game.bad-value game.json:3:24");
    EXPECT_EQ(outcome(load(R"("collider2d": {"widht": 1})")), "game.unknown-key game.json:3:16");
    const Status flat = load(R"("collider2d": {"width": 0})");
    EXPECT_EQ(outcome(flat), "physics.bad-value game.json:3:25");
    EXPECT_TRUE(flat.error().message.starts_with("collider2d.width of 'crate'"));
    const Status tile = load(R"("tilemap": {"tiles": [{}, {"height": -1, "solid": true}]})");
    EXPECT_EQ(outcome(tile), "physics.bad-value game.json:3:38");
    EXPECT_TRUE(tile.error().message.starts_with("tilemap.tiles[1].height of 'crate'"));

    EXPECT_EQ(outcome(Running(flatGame("", R"("gravity": [0, 0, 1], )")).status),
              "game.wrong-dimension game.json:1:58");
    EXPECT_EQ(outcome(Running({{"game.json", gameWith(R"({"id": "a", "body2d": {}})")}}).status),
              "game.wrong-dimension game.json:2:13");
}

TEST(Collision2dGame, TheContactLimitStopsTheGame) {
    const std::string body = R"(", "body2d": {}, "collider2d": {}},)";
    Running running(flatGame(R"({"id": "a)" + body + R"({"id": "b)" + body + R"({"id": "c)" + body, "",
                             R"("limits": {"contacts": 2}, )"),
                    {.keepGoing = true});
    EXPECT_EQ(outcome(running.run(1)), "physics.too-many-contacts");
    EXPECT_EQ(running.simulation.tick(), 0);
}

} // namespace
} // namespace rondo::sim
