#include "behavior_fixture.hpp"

#include <rondo/core/text.hpp>

namespace rondo::sim {
namespace {

Files withSecondScene(const std::string& keys) {
    return game2d(
        R"({"id": "hero", "tags": ["a", "b"], "transform2d": {"x": 1, "y": 2}}, {"id": "rock", "transform2d": {"x": 7}})",
        R"("name": "First",)", R"("entrySceneId": "second",)", ",\n{\"id\": \"second\", " + keys + "}");
}

TEST(SceneBases, ASceneTakesAnothersEntitiesAndChangesWhatItNames) {
    Played game(withSecondScene(
        R"("extends": "main", "entities": [{"id": "bird"}, {"id": "hero", "tags": ["c"], "transform2d": {"y": 5}}])"));
    ASSERT_OK(game.status);
    EXPECT_EQ(game.field("hero", "x") + game.field("hero", "y") + game.field("rock", "x"), "157");
    const Json& scene = game.game.scenes()[1];
    EXPECT_EQ(scene.find("entities")->items.at(0).find("tags")->dump(), R"(["c"])");
    EXPECT_EQ(scene.find("entities")->items.at(2).find("id")->text, "bird");
    EXPECT_EQ(scene.find("name"), nullptr);
    EXPECT_EQ(game.game.scenes()[0].find("entities")->items.size(), 2U);
}

TEST(SceneBases, MistakesArePlaced) {
    EXPECT_EQ(test::outcome(Running(withSecondScene(R"("extends": "mian")")).status),
              "game.unknown-scene game.json:4:29");
    EXPECT_EQ(test::outcome(Running(withSecondScene(R"("extends": "second")")).status),
              "game.unknown-scene game.json:4:29");
    EXPECT_EQ(
        test::outcome(
            Running(withSecondScene(R"("extends": "main", "entities": [{"id": "rock"}, {"id": "rock"}])")).status),
        "game.duplicate-id game.json:4:73");
}

TEST(SceneBases, ABehaviorKnowsItsSceneAndTheScore) {
    const std::string says =
        script("i => ({state: null, commands: [{kind: 'log', message: [i.sceneId, i.score, i.won].join()}]})");
    Played game(game2d(R"({"id": "e", "behaviors": [)" + says + "]}", "", R"("entrySceneId": "second",)",
                       R"(, {"id": "second", "extends": "main"})"));
    EXPECT_EQ(game.story(1), "0:second,0,false");
}

} // namespace
} // namespace rondo::sim
