#include "scene_helpers.hpp"

#include <rondo/physics/collision2d.hpp>
#include <rondo/physics/entity_bodies.hpp>

namespace rondo::sim {
namespace {

using test::outcome;

std::string gun(const std::string& first, const std::string& second = "[]") {
    return R"({"id": "gun", "behaviors": [)" + onTick(0, first) + "," + onTick(1, second) + "]}";
}

constexpr const char* kFlat = R"("dimension": "2d", )";
constexpr const char* kLamp =
    R"("prefabs": {"lamp": {"rootId": "base", "externalAssets": [], "externalScenes": [], "entities": [
    {"id": "bulb", "parentId": "base", "transform3d": {"position": [0, 2, 0]}, "light3d": {"kind": "point"}},
    {"id": "base", "tags": ["lit"], "transform3d": {"position": [1, 0, 0]}, "primitive": {}, "body3d": {"gravityScale": 0}},
    {"id": "spare", "parentId": "bulb", "enabled": false}]}}, )";

TEST(Spawning, TemplatesShareOneCounterAndGiveWhatIsOmitted) {
    Running running(
        {{"game.json",
          gameWith(R"(
        {"id": "shot", "templateOnly": true, "transform2d": {"x": 1, "y": 2}, "body2d": {"velocity": [60, 120]},
         "tags": ["hot"], "props": {"power": 3}},
        {"id": "puff", "templateOnly": true},)" +
                       gun("[{kind: 'spawn', prefabId: 'shot', x: 5, velocityY: 0}, {kind: 'spawn', prefabId: 'puff'}]",
                           "[{kind: 'spawn', prefabId: 'shot'}]"),
                   kFlat)}},
        {.verifyRewind = true});
    ASSERT_OK(running.run(1));
    const auto fields = [&](std::string_view id) {
        std::string text;
        for (const char* key :
             {"x", "y", "previousX", "velocityX", "velocityY", "sourceId", "spawnTick", "tags", "props"})
            text += shown(running.simulation, key, id) + " ";
        return text;
    };
    EXPECT_EQ(fields("shot#1"), R"(5 2 5 60 0 "shot" 1 ["hot"] {"power":3} )");
    ASSERT_OK(running.run(1));
    EXPECT_EQ(roll(running.world()), "-shot -puff gun shot#1 puff#2 shot#3 ");
    EXPECT_EQ(shown(running.simulation, "x", "shot#1"), "6");
    EXPECT_EQ(fields("shot#3"), R"(1 2 1 60 120 "shot" 2 ["hot"] {"power":3} )");
    EXPECT_EQ(shown(running.simulation, "spawnSequence"), "3");
}

TEST(Spawning, ANewcomerKnowsWhatItStandsOn) {
    Running running({{"game.json", gameWith(R"(
        {"id": "floor", "body2d": {"type": "static"}, "collider2d": {}},
        {"id": "crate", "templateOnly": true, "body2d": {}, "collider2d": {}},)" +
                                                gun("[{kind: 'spawn', prefabId: 'crate', y: 1}]"),
                                            kFlat)}});
    ASSERT_OK(running.run(1));
    EXPECT_TRUE(running.simulation.collision2d()->touching(running.world().findById("crate#1")).down);
}

TEST(Spawning, ASolidThatComesOrGoesIsFeltAtOnce) {
    Running running({{"game.json", gameWith(R"(
        {"id": "floor", "templateOnly": true, "body2d": {"type": "static"}, "collider2d": {}},
        {"id": "crate", "transform2d": {"y": 1}, "body2d": {}, "collider2d": {}},)" +
                                                gun("[{kind: 'spawn', prefabId: 'floor'}]",
                                                    "[{kind: 'despawn', entityId: 'floor#1'}]"),
                                            kFlat)}},
                    {.verifyRewind = true});
    for (const bool stands : {true, false}) {
        ASSERT_OK(running.run(1));
        EXPECT_EQ(running.simulation.collision2d()->touching(running.world().findById("crate")).down, stands);
    }
}

TEST(Spawning, APrefabsMembersGetIdsAndTheOverridesGoToItsRoot) {
    Running running(
        {{"game.json",
          gameWith(
              gun("[{kind: 'spawn', prefabId: 'lamp'}, {kind: 'spawn', prefabId: 'lamp', position: {x: 9, y: 0, z: 0}, "
                  "rotation: [0, 0, 1, 0], velocity: {x: 0, y: 0, z: 60}}]",
                  "[{kind: 'despawn', entityId: 'lamp#1/base'}]"),
              kLamp)}},
        {.verifyRewind = true});
    ASSERT_OK(running.run(1));
    const World& world = running.world();
    EXPECT_EQ(roll(world), "gun lamp#1/bulb lamp#1/base -lamp#1/spare lamp#2/bulb lamp#2/base -lamp#2/spare ");
    EXPECT_EQ(world.worldPosition(world.findById("lamp#1/bulb")), (Vec3{1, 2, 0}));
    EXPECT_EQ(world.worldPosition(world.findById("lamp#2/bulb")), (Vec3{9, -2, 0}));
    EXPECT_EQ(shown(running.simulation, "sourceId", "lamp#2/bulb"), R"("bulb")");

    ASSERT_OK(running.run(1));
    EXPECT_NEAR(world.worldPosition(world.findById("lamp#2/bulb")).z, 1, 1e-4);
    EXPECT_EQ(shown(running.simulation, "prefabInstances"),
              R"([{"id":"lamp#2","prefabId":"lamp","rootId":"lamp#2/base",)"
              R"("entityIds":["lamp#2/bulb","lamp#2/base","lamp#2/spare"]}])");
}

TEST(Spawning, ATemplateTakesItsChildrenAndLeavesItsParent) {
    Running running(
        {{"game.json", gameWith(R"(
        {"id": "shelf", "transform3d": {"position": [0, 5, 0]}},
        {"id": "jar", "parentId": "shelf", "templateOnly": true, "transform3d": {"position": [1, 0, 0]}},
        {"id": "lid", "parentId": "jar"}, {"id": "fly", "parentId": "jar", "templateOnly": true},)" +
                                gun("[{kind: 'spawn', prefabId: 'jar'}, {kind: 'spawn', prefabId: 'fly'}]"))}});
    ASSERT_OK(running.run(1));
    const World& world = running.world();
    EXPECT_EQ(roll(world), "shelf -jar -lid -fly gun jar#1 jar#1/lid fly#2 ");
    EXPECT_EQ(world.parent(world.findById("jar#1")), World::root());
    EXPECT_EQ(world.worldPosition(world.findById("jar#1/lid")), (Vec3{1, 5, 0}));
}

TEST(Spawning, ReferencesOfComponentsAndClassesLeadToTheInstance) {
    const std::string links = R"("components": {"Tie": {"near": "knot", "far": "post", "note": "hi"}},
        "scripts": [{"file": "tie.mjs", "attributes": {"near": "knot", "far": "post"}}]})";
    Running running({{"game.json", gameWith(R"({"id": "post"}, {"id": "rope", "templateOnly": true, )" + links +
                                                R"(, {"id": "knot", "parentId": "rope"},)" +
                                                gun("[{kind: 'spawn', prefabId: 'rope'}]",
                                                    "[{kind: 'despawn', entityId: 'rope#1'}]"),
                                            R"("systems": ["tie.drs"], )")},
                     {"tie.drs", "component Tie { near: Entity, far: Entity, note: String }"},
                     {"tie.mjs", classWith(R"(
                        /** @attribute @type {Entity} */ near;
                        /** @attribute @type {Entity} */ far;
                        initialize() {
                            console.log(this.near.parent === this.entity, this.far.name, app.root.children.includes(this.entity));
                            this.on('destroy', () => console.log('end'));
                        }
                        update() { console.log('update'); })")}},
                    {.verifyRewind = true});
    EXPECT_EQ(logsOver(running, 1), "true post true|");
    EXPECT_EQ(shown(running.simulation, "components", "rope#1"),
              R"({"Tie":{"near":"rope#1/knot","far":"post","note":"hi"}})");
    EXPECT_EQ(logsOver(running, 2), "update|end|");
    EXPECT_EQ(roll(running.world()), "post -rope -knot gun ");
}

TEST(Spawning, AClassCanInstantiateAPrefab) {
    Running running({{"game.json", gameWith(R"({"id": "a", "scripts": [{"file": "a.mjs"}]})", kLamp)},
                     {"a.mjs", classWith(R"(update() {
                        const before = app.root.children.length, lamp = app.instantiate('lamp');
                        console.log(lamp.name, lamp.enabled, lamp.children[0].name, app.root.children.length - before);
                     })")}},
                    {.verifyRewind = true});
    EXPECT_EQ(logsOver(running, 2), "base true bulb 1|base true bulb 1|");
    EXPECT_EQ(running.simulation.bodies().count(), 2);
}

TEST(Spawning, APrefabThatMakesItselfMeetsALimit) {
    Running running(
        {{"game.json", gameWith(R"({"id": "a", "scripts": [{"file": "a.mjs"}]})",
                                R"("prefabs": {"p": {"entities": [{"id": "b", "scripts": [{"file": "a.mjs"}]}]}},)")},
         {"a.mjs", classWith("initialize() { app.instantiate('p'); }")}});
    ASSERT_FALSE(running.status);
    EXPECT_EQ(running.status.error().severity, Severity::Limit);
}

TEST(Spawning, TheLimitCountsLiveEntitiesAndUndoesTheTick) {
    const auto twice = [](const std::string& limit) {
        const std::string spawn = "[{kind: 'spawn', prefabId: 'lamp'}]";
        Running running(
            {{"game.json", gameWith(gun(spawn, spawn), kLamp + (R"("limits": {"spawned": )" + limit + "},"))}},
            {.keepGoing = true});
        const std::string result = outcome(running.run(2));
        return result.substr(0, result.find(' ')) + " " + std::to_string(running.world().entityCount());
    };
    EXPECT_EQ(twice("6"), "ok 7");
    EXPECT_EQ(twice("5"), "sim.spawn-limit 4");
}

TEST(Spawning, AnAuthoredEntityStaysInactiveAndItsClassesEnd) {
    const auto play = [](const std::string& keys) {
        Running running(
            {{"game.json", gameWith(R"(
            {"id": "coin", "transform3d": {"position": [1, 0, 0]}, "scripts": [{"file": "a.mjs"}]},
            {"id": "glint", "parentId": "coin", "scripts": [{"file": "a.mjs"}]},)" +
                                        gun("[{kind: 'despawn', entityId: 'coin'}]"),
                                    keys)},
             {"a.mjs", classWith("initialize() { this.on('destroy', () => console.log(this.entity.name)); }")}},
            {.verifyRewind = true});
        const std::string logs = logsOver(running, 2);
        EXPECT_EQ(running.world().worldPosition(running.world().findById("glint")).x, 1);
        return logs + roll(running.world());
    };
    EXPECT_EQ(play(""), "coin|glint|-coin -glint gun ");
    EXPECT_EQ(play(R"("schemaVersion": 3, )"), "coin|-coin glint gun ");
}

TEST(Spawning, BadPrefabsAreRefusedAtLoad) {
    const auto load = [](const std::string& prefab, const std::string& entities = "", const std::string& keys = "") {
        return outcome(
            Running({{"game.json", gameWith(entities, keys + "\"prefabs\": {\"p\":\n" + prefab + "},")}}).status);
    };
    EXPECT_EQ(load(R"({"entities": []})"), "game.bad-value game.json:2:14");
    EXPECT_EQ(load(R"({"rootId": "b", "entities": [{"id": "a"}]})"), "game.unknown-entity game.json:2:12");
    EXPECT_EQ(load(R"({"entities": [{"id": "a", "parentId": "b"}, {"id": "b"}]})"), "game.bad-value game.json:2:39");
    EXPECT_EQ(load(R"({"entities": [{"id": "a"}, {"id": "a"}]})"), "game.duplicate-id game.json:2:35");
    EXPECT_EQ(load(R"({"entities": [{"id": "a"}, {"id": "b", "parentId": "c"}]})", R"({"id": "c"})"),
              "game.unknown-entity game.json:2:52");
    EXPECT_EQ(load(R"({"entities": [{"id": "a"}]})", R"({"id": "p#1/a"})"), "game.duplicate-id game.json:3:8");
    EXPECT_EQ(load(R"({"entities": [{"id": "a"}]})", R"({"id": "q#1"}, {"id": "p#x"})"), "ok");
    EXPECT_EQ(load(R"({"entities": [{"id": "a"}]})", "", kFlat), "game.wrong-dimension game.json:1:33");
}

} // namespace
} // namespace rondo::sim
