#include "fixture.hpp"

#include <rondo/world/appearance.hpp>

namespace rondo::sim {
namespace {

constexpr const char* kComponents =
    "component Ball { y: f32 = 3, hits: u8, big: u64, on: bool, note: String, pal: Entity }";

Files withEntities(const std::string& entities) {
    return {{"game.json", gameWith(entities, R"("systems": ["a.drs"], )")}, {"a.drs", kComponents}};
}

TEST(GameFile, NeedsOnlyScenesAndIds) {
    Running running({{"game.json", R"({"scenes": [{"id": "one", "entities": [{"id": "a"}]}, {"id": "two"}]})"}});
    ASSERT_OK(running.run(1));
    const Entity entity = running.world().findById("a");
    EXPECT_EQ(running.world().name(entity), "a");
    EXPECT_TRUE(running.world().active(entity));
    EXPECT_FALSE(running.world().has(entity, ComponentId::Transform));
    EXPECT_TRUE(running.diagnostics.all().empty());
}

TEST(GameFile, BuildsWhatItDescribes) {
    const Running running(withEntities(R"(
        {"id": "hand", "parentId": "arm", "tags": ["left"], "transform3d": {"position": {"z": -1}},
         "components": {"Ball": {"hits": 2e1, "big": 18446744073709551615, "on": true, "note": "é", "pal": "arm"}}},
        {"id": "arm", "name": "Arm", "templateOnly": true, "transform3d": {"rotation": [0, 0.707, 0, 0.707]},
         "primitive": {"kind": "capsule", "material": {"color": "#ff0000", "opacity": 0.5}}},
        {"id": "eye", "camera3d": {"projection": {"fov": 30}}, "light3d": {"kind": "point", "color": [0, 1, 0]},
         "transform3d": {"position": [0, 0, 0], "lookAt": [5, 0, 0]}})"));
    ASSERT_OK(running.status);
    const World& world = running.world();
    const Entity hand = world.findById("hand"), arm = world.findById("arm"), eye = world.findById("eye");
    const ComponentId ball = *world.findComponent("Ball");

    EXPECT_LT(length(world.worldPosition(hand) - Vec3{-1, 0, 0}), 1e-6);
    EXPECT_TRUE(world.hasTag(hand, "left") && world.enabled(hand) && !world.active(hand));
    EXPECT_EQ(running.number("hand", "Ball", "y"), 3);
    EXPECT_EQ(running.number("hand", "Ball", "hits"), 20);
    EXPECT_EQ(world.get(hand, ball, 2).as<std::uint64_t>(), UINT64_MAX);
    EXPECT_EQ(world.texts()[world.get(hand, ball, 4).as<TextId>()], "é");
    EXPECT_EQ(world.get(hand, ball, 5).as<Entity>(), arm);
    EXPECT_EQ(world.read<Primitive>(arm)->color, (Color{1, 0, 0, 0.5F}));
    EXPECT_EQ(world.read<Primitive>(arm)->height, 2);
    EXPECT_EQ(world.read<CameraComponent>(eye)->fov, 30);
    EXPECT_EQ(world.read<LightComponent>(eye)->kind, LightKind::Point);
    EXPECT_LT(length(world.worldRotation(eye) * kForward - kRight), 1e-6);
}

TEST(GameFile, AcceptsNodeToolsBookkeepingAndWarnsOnceOfWhatIsNotDrawn) {
    const Running running({{"game.json", R"({
        "schemaVersion": 3, "engineVersion": "2", "dimension": "3d", "id": "g", "revision": "r1", "tickRate": 30,
        "entrySceneId": "two", "presentation": {"aspectRatio": 1.7}, "inputActions": ["jump"], "assets": {},
        "prefabs": {}, "scenes": [{"id": "one"}, {"id": "two", "name": "Two", "gravity": {"x": 0, "y": -9, "z": 0},
        "entities": [{"id": "a", "name": "", "behaviors": [], "decal3d": {"size": 1}},
                     {"id": "b", "decal3d": {"size": 1}}]}]})"}});
    ASSERT_OK(running.status);
    EXPECT_EQ(running.world().entityCount(), 2U);
    EXPECT_EQ(running.world().dt(), 1.0 / 30);
    ASSERT_EQ(running.diagnostics.all().size(), 1U);
    EXPECT_EQ(running.diagnostics.all()[0].code, "game.not-drawn");
}

TEST(GameFile, AcceptsNodeToolsLooksAndUsesNamedMaterials) {
    const auto gameUsing = [](const std::string& material) -> Files {
        return {{"game.json", R"({"authoring": {}, "performance": {"budgets": {}}, "hudEffectOrder": "afterEffects",
            "materials": {"red": {"color": "#f00", "shading": "toon", "toonSteps": 2, "outline": {}, "ormTexture": {},
                                  "baseColorTexture": {}, "normalTexture": {}, "emissiveTexture": {}}},
            "scenes": [{"id": "main", "environment": {"sky": {}, "postProcessing": {}}, "entities": [
            {"id": "a", "decal3d": {}, "renderCulling": {}, "light3d": {"shadowBias": 0, "shadowNormalBias": 0},
             "primitive": {"material": {"color": "#00f"}, "materialId": ")" +
                                  material + R"("}}]}]})"}};
    };
    const Running running(gameUsing("red"));
    ASSERT_OK(running.status);
    EXPECT_EQ(running.world().read<Primitive>(running.world().findById("a"))->color.r, 1);
    EXPECT_EQ(Running(gameUsing("rde")).status.error().code, "game.unknown-material");
}

TEST(GameFile, A2dGamePlacesEntitiesInThePlane) {
    const Running running({{"game.json", gameWith(R"({"id": "a", "transform2d": {"x": 1, "y": 2, "scaleX": 3}})",
                                                  R"("schemaVersion": 4, )")}});
    ASSERT_OK(running.status);
    EXPECT_EQ(running.world().localTransform(running.world().findById("a")), (Transform{{1, 2, 0}, {}, {3, 1, 1}}));
}

TEST(GameFile, EachMistakeInAnEntityGivesOneErrorInItsPlace) {
    struct Case {
        const char *entities, *outcome, *says;
    };
    for (const auto& [entities, outcome, says] : std::initializer_list<Case>{
             {R"({"id": "a", "primitve": {}})", "game.unknown-key game.json:2:13", "did you mean 'primitive'?"},
             {R"({"Id": "a"})", "game.unknown-key game.json:2:2", "did you mean 'id'?"},
             {R"({})", "game.missing-key game.json:2:1", "'id'"},
             {R"({"id": 4})", "game.bad-value game.json:2:8", "must be a string"},
             {R"({"id": "a"}, {"id": "a"})", "game.duplicate-id game.json:2:21", "'a'"},
             {R"({"id": "arm", "parentId": "ram"})", "game.unknown-entity game.json:2:27", "did you mean 'arm'?"},
             {R"({"id": "a", "parentId": "b"}, {"id": "b", "parentId": "a"})", "game.parent-cycle game.json:2:55",
              "'b'"},
             {R"({"id": "a", "primitive": {"kind": "sfere"}})", "game.bad-value game.json:2:35",
              "did you mean 'sphere'?"},
             {R"({"id": "a", "light3d": {"color": "red"}})", "game.bad-value game.json:2:34", "#ff8800"},
             {R"({"id": "a", "transform3d": {"position": [1, 2]}})", "game.bad-value game.json:2:41", "[x, y, z]"},
             {R"({"id": "a", "transform3d": {"position": [1, "2", 3]}})", "game.bad-value game.json:2:45", "a number"},
             {R"({"id": "a", "transform3d": {"rotation": [0, 90, 0]}})", "game.bad-value game.json:2:41",
              "eulerAngles"},
             {R"({"id": "a", "transform3d": {"rotation": [0, 9, 0, 1]}})", "game.bad-value game.json:2:41", "length 1"},
             {R"({"id": "a", "transform2d": {}})", "game.wrong-dimension game.json:2:28", "transform3d"},
             {R"({"id": "a", "components": {"Bal": {}}})", "game.unknown-component game.json:2:28", "'Ball'"},
             {R"({"id": "a", "components": {"Ball": {"hit": 1}}})", "game.unknown-field game.json:2:37", "'hits'"},
             {R"({"id": "a", "components": {"Ball": {"hits": 256}}})", "game.bad-value game.json:2:45", "0 to 255"},
             {R"({"id": "a", "components": {"Ball": {"hits": 1.5}}})", "game.bad-value game.json:2:45", "whole"},
             {R"({"id": "a", "components": {"Ball": {"y": 1e39}}})", "game.bad-value game.json:2:42", "f32"},
             {R"({"id": "a", "scripts": [{"file": "no.mjs"}]})", "file.missing game.json:2:34", "no.mjs"},
             {R"({"id": "a", "scripts": [{"file": "../a.mjs"}]})", "file.outside-game game.json:2:34", "outside"},
         }) {
        const Running running(withEntities(entities));
        ASSERT_EQ(test::outcome(running.status), outcome) << entities;
        EXPECT_EQ(running.diagnostics.all().size(), 1U) << entities;
        EXPECT_TRUE(formatError(running.status.error()).contains(says)) << formatError(running.status.error());
    }
}

TEST(GameFile, EachMistakeAtTheTopGivesOneErrorInItsPlace) {
    for (const auto& [text, outcome] : std::initializer_list<std::pair<std::string, std::string>>{
             {"[]", "game.bad-value game.json:1:1"},
             {"{}", "game.missing-key game.json:1:1"},
             {R"({"scenes": []})", "game.bad-value game.json:1:12"},
             {R"({"format": 2, "levels": []})", "game.newer-format game.json:1:12"},
             {gameWith("", R"("tickRate": 0, )"), "game.bad-value game.json:1:14"},
             {gameWith("", R"("entrySceneId": "mian", )"), "game.unknown-scene game.json:1:18"},
             {gameWith("", R"("systems": ["no.drs"], )"), "file.missing game.json:1:14"},
             {gameWith("", R"("assets": {"a": "no.png"}, )"), "file.missing game.json:1:18"},
             {gameWith(R"({"id": "a"}, {"id": "b"})", R"("limits": {"entities": 1}, )"),
              "world.entity-limit game.json:2:21"},
         }) {
        const Running running({{"game.json", text}});
        EXPECT_EQ(test::outcome(running.status), outcome) << text;
        EXPECT_EQ(running.diagnostics.all().size(), 1U) << text;
    }
}

TEST(GameFile, NoDamageToItCrashes) {
    const std::string good = test::readFile(test::sourcePath("examples/bounce/game.json"));
    Random random(5);
    int refused = 0;
    for (int round = 0; round < 300; round++) {
        std::string text = good;
        const std::size_t at = random.below(static_cast<std::uint32_t>(text.size()));
        text.replace(at, random.below(4), 1, R"({}[]",:0-e. n)"[random.below(13)]);
        Diagnostics diagnostics;
        const Game game(Running::sources({{"game.json", text}}), "game.json", diagnostics);
        if (game.valid()) continue;
        refused++;
        EXPECT_GT(diagnostics.firstError()->where.line, 0U) << text;
    }
    EXPECT_GT(refused, 150);
}

} // namespace
} // namespace rondo::sim
