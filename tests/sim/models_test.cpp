// Models, materials and environments in the game file.
#include "behavior_fixture.hpp"
#include "model_fixture.hpp"

#include <rondo/assets/shelf.hpp>
#include <rondo/core/text.hpp>
#include <rondo/sim/clip_mix.hpp>
#include <rondo/sim/recorder.hpp>
#include <rondo/sim/replay.hpp>
#include <rondo/world/appearance.hpp>
#include <rondo/world/environment.hpp>
#include <rondo/world/model.hpp>

#include <filesystem>

namespace rondo::sim {
namespace {

class Models : public testing::Test {
protected:
    AssetFolder folder;
};

TEST_F(Models, AModelGoesByNameOrByPath) {
    const RunningIn game(folder, gameWith(R"(
        {"id": "a", "model": {"assetId": "box", "nodeId": "arm", "fit": {"height": 2}, "castShadow": false}},
        {"id": "b", "model": {"assetId": "./box.baked", "morphs": {"smile": 0.5}, "tint": "#f00",
                              "material": {"roughness": 0.1, "opacity": 0.5, "normalTexture": "white.baked"}}})",
                                          R"("assets": {"box": "box.baked"},)"));
    ASSERT_OK(game.status);
    EXPECT_TRUE(game.diagnostics.all().empty());
    const auto a = game.read<ModelComponent>("a").value(), b = game.read<ModelComponent>("b").value();
    EXPECT_EQ(game.text(a.asset), "box.baked");
    EXPECT_EQ(a.asset, b.asset);
    EXPECT_TRUE(a.node == 1 && a.height == 2 && !a.castsShadows && b.node == ModelComponent::kEveryNode);
    EXPECT_FALSE(game.read<Repaint>("a") || game.read<Surface>("a") || game.read<MorphWeights>("a"));

    EXPECT_EQ(b.tint, (Color{1, 0, 0, 0.5F}));
    EXPECT_TRUE(game.read<Repaint>("b")->setsRoughness && !game.read<Repaint>("b")->setsColor);
    EXPECT_TRUE(game.read<Surface>("b")->keepsFile);
    EXPECT_EQ(game.read<MorphWeights>("b")->weights[0], 0.5F);
}

TEST_F(Models, OnlyAPrimitiveThatNeedsASurfaceHasOne) {
    const RunningIn game(folder, gameWith(R"(
        {"id": "plain", "primitive": {"castShadow": true, "material": {"color": "#0f0", "alphaMode": "opaque"}}},
        {"id": "fence", "primitive": {"material": {"baseColorTexture": "white.baked", "emissiveTexture": "white.baked",
                                                   "alphaMode": "mask", "uvScale": [4, 2], "doubleSided": true}}})"));
    ASSERT_OK(game.status);
    EXPECT_FALSE(game.read<Surface>("plain"));
    const Surface fence = game.read<Surface>("fence").value();
    EXPECT_EQ(game.text(fence.albedoMap), "white.baked");
    EXPECT_TRUE(fence.alphaMode == Transparency::Mask && fence.uScale == 4 && fence.vScale == 2 && fence.doubleSided);
    EXPECT_EQ(game.read<Primitive>("fence")->emissive, Color{});
}

TEST_F(Models, AnEnvironmentLastsAsLongAsItsScene) {
    RunningIn game(folder, R"({"scenes": [{"id": "day", "environment": {
        "sky": {"assetId": "white.baked", "intensity": 2}, "fog": {"near": 5, "far": 50}, "shadows": {"distance": 30},
        "postProcessing": {"exposure": 1.5, "toneMapping": "aces", "bloom": {"intensity": 0}}},
        "entities": [{"id": "door", "behaviors": [)" +
                               commandsAt(1, "[{kind: 'sceneTransition', sceneId: 'night'}]") +
                               R"(]}]}, {"id": "night"}]})");
    ASSERT_OK(game.status);
    EXPECT_EQ(game.text(game.read<SkyComponent>({})->panorama), "white.baked");
    EXPECT_EQ(game.read<FogComponent>({})->end, 50);
    const Imaging imaging = game.read<Imaging>({}).value();
    EXPECT_TRUE(imaging.exposure == 1.5 && imaging.toneMapping == ToneCurve::Filmic && imaging.bloom == 0 &&
                imaging.shadowDistance == 30);

    ASSERT_OK(game.run(3));
    EXPECT_FALSE(game.read<SkyComponent>({}) || game.read<FogComponent>({}) || game.read<Imaging>({}));
    ASSERT_OK(game.simulation.seek(0));
    EXPECT_TRUE(game.read<SkyComponent>({}));
}

TEST_F(Models, AMistakeIsReportedWhereItWasMade) {
    folder.write("cut.baked", boxModel().substr(0, 100));
    const std::vector<std::array<std::string, 3>> cases{
        {R"("model": {"assetId": "gone.glb"})", "file.missing", R"("gone.glb")"},
        {R"("model": {"assetId": "../box.baked"})", "file.outside-game", R"("../box)"},
        {R"("model": {"assetId": "cut.baked"})", "baked.truncated", R"("cut.baked")"},
        {R"("model": {"assetId": "white.baked"})", "game.wrong-asset", R"("white.baked")"},
        {R"("primitive": {"material": {"ormTexture": "box.baked"}})", "game.wrong-asset", R"("box.baked")"},
        {R"("model": {"assetId": "box.baked", "nodeId": "leg"})", "game.unknown-node", R"("leg")"},
        {R"("model": {"assetId": "box.baked", "morphs": {"frown": 1}})", "game.unknown-target", R"("frown")"},
        {R"("model": {"assetId": "box.baked"}, "animator3d": {"initialClip": "run"})", "game.unknown-clip", R"("run")"},
        {R"("model": {"assetId": "box.baked"}, "animator3d": {"clips": {"a": "clip:2"}})", "game.unknown-clip",
         R"("clip:2")"},
        {R"("model": {"assetId": "box.baked", "nodeId": "arm"}, "collider3d": {})", "game.bad-value", "{}"}};
    for (const auto& [keys, code, place] : cases) {
        const std::string entity = R"({"id": "a", )" + keys + "}";
        EXPECT_EQ(test::outcome(RunningIn(folder, gameWith(entity)).status),
                  format("{} game.json:2:{}", code, entity.find(place) + 1));
    }
}

TEST_F(Models, AnImportersWarningIsGivenOnce) {
    folder.write("odd.baked", boxModel(8, {{.code = "import.odd", .message = "odd", .severity = Severity::Warning}}));
    const std::string entities = R"({"id": "a", "model": {"assetId": "odd.baked"}},
                                    {"id": "b", "model": {"assetId": "odd.baked"}})";
    RunningIn game(folder, gameWith(entities));
    ASSERT_OK(game.status);
    ASSERT_EQ(game.diagnostics.all().size(), 1U);
    EXPECT_EQ(game.diagnostics.all()[0].where.file, "odd.baked");
    folder.write("game.json", gameWith(entities, R"("name": "edited",)"));
    EXPECT_TRUE(game.simulation.reload().diagnostics.all().empty());
}

TEST_F(Models, ANodeToolGamePlaysWithoutItsFiles) {
    RunningIn game(folder, gameWith(R"({"id": "a", "model": {"assetId": "hero", "nodeId": "node:0"}})",
                                    R"("schemaVersion": 3, "assets": {"hero": {"assetId": "x1"}},)"));
    EXPECT_OK(game.run(1));
    ASSERT_EQ(game.diagnostics.all().size(), 1U);
    EXPECT_EQ(game.diagnostics.all()[0].code, "file.missing");
}

/// The model, fitted, is a plinth 2 m high, with a ball above it.
std::string plinthGame(const std::string& keys) {
    return gameWith(R"({"id": "plinth", "model": {"assetId": "box.baked", "fit": {"height": 1}, "scale": 2}, )" + keys +
                    R"(},
        {"id": "ball", "transform3d": {"position": [0, 3, 0]}, "body3d": {}, "collider3d": {"kind": "sphere", "radius": 0.25}})");
}

TEST_F(Models, AColliderFollowsTheModelsFit) {
    for (const char* collider : {"{}", R"({"kind": "convexHull"})", R"({"kind": "box"})", R"({"kind": "cylinder"})",
                                 R"({"assetId": "box.baked"})"}) {
        RunningIn game(folder, plinthGame(format(R"("collider3d": {})", collider)), {});
        ASSERT_OK(game.run(60)) << collider;
        EXPECT_NEAR(game.world().worldPosition(game.world().findById("ball")).y, 2.25, 0.03) << collider;
    }
}

TEST_F(Models, ABodyOrACharacterStandsOnItsModelsBase) {
    for (const char* keys : {R"("body3d": {}, "collider3d": {})", R"("character3d": {})"}) {
        RunningIn game(folder,
                       gameWith(format(R"({{"id": "ground", "primitive": {{"kind": "plane"}}, "collider3d": {{}}}},
            {{"id": "a", "transform3d": {{"position": [0, 0.2, 0]}},
              "model": {{"assetId": "box.baked", "fit": {{"height": 2}}}}, {}}})",
                                       keys)),
                       {});
        ASSERT_OK(game.run(60)) << keys;
        EXPECT_NEAR(game.world().worldPosition(game.world().findById("a")).y, 0, 0.05) << keys;
    }
}

TEST_F(Models, AFlatModelIsGivenSomeThickness) {
    folder.write("card.baked", boxModel(0));
    for (const char* collider : {"{}", R"({"kind": "box"})"}) {
        const std::string card = R"({"id": "a", "model": {"assetId": "card.baked"}, "body3d": {}, "collider3d": )";
        EXPECT_OK(RunningIn(folder, gameWith(card + collider + "}"), {}).run(1)) << collider;
    }
}

/// Each layer's clips as "index@seconds*weight".
std::string mixOf(const RunningIn& game, std::string_view id, double alpha = 1) {
    ClipMix mix;
    std::string told;
    for (const ClipMix::Layer& layer :
         mix.sample(game.world(), &game.simulation.behaviors()->presentation(), game.world().findById(id),
                    game.simulation.shelf().take("box.baked").value()->outline(), alpha)) {
        for (const ClipMix::Clip& clip : layer.clips)
            told += format("{}@{:.3}*{:.3} ", clip.index, clip.seconds, clip.weight);
        if (layer.mask) told += format("mask {:d}{:d} ", layer.mask->at(0), layer.mask->at(1));
    }
    return told;
}

TEST_F(Models, ClipsCrossFadeAndRewind) {
    const std::string text = gameWith(
        R"({"id": "a", "model": {"assetId": "box.baked"},
            "animator3d": {"clips": ["Idle", "Run"], "initialClip": "Idle", "transitionTicks": 4}, "behaviors": [)" +
            commandsAt(4, "[{kind: 'playAnimation', clip: 'Run'}]") + "]}",
        R"("tickRate": 10,)");
    RunningIn game(folder, text);
    ASSERT_OK(game.run(6));
    EXPECT_EQ(mixOf(game, "a"), "1@0.1*0.25 0@0.6*0.75 ");
    EXPECT_EQ(mixOf(game, "a", 0.5), "1@0.05*0.125 0@0.55*0.875 ");

    const RunningIn resumed(folder, text, {.savedGame = game.simulation.saveGame().value()});
    ASSERT_OK(resumed.status);
    EXPECT_EQ(mixOf(resumed, "a"), mixOf(game, "a"));

    ASSERT_OK(game.run(11));
    EXPECT_EQ(mixOf(game, "a"), "1@0.2*1 ");
    ASSERT_OK(game.simulation.seek(3));
    EXPECT_EQ(mixOf(game, "a"), "0@0.3*1 ");
}

TEST_F(Models, AGraphIsSampledWithoutAllocating) {
    RunningIn game(folder, gameWith(R"({"id": "a", "model": {"assetId": "box.baked"},
                                        "animator3d": {"clips": ["Idle", "Run"], "graph": "g"}})",
                                    R"("tickRate": 10, "animationGraphs": {"g": {
        "parameters": {"speed": {"kind": "float", "default": 1}}, "layers": [
        {"id": "all", "initialState": "s", "states": {"s": {"motion": {"kind": "blend1d", "parameter": "speed",
            "points": [{"value": 0, "clip": "Idle"}, {"value": 4, "clip": "Run"}]}}}},
        {"id": "arm", "mask": ["arm"], "initialState": "s",
         "states": {"s": {"motion": {"kind": "clip", "clip": "Run"}, "speed": 8, "loop": false}}}]}},)"));
    ASSERT_OK(game.run(2));
    EXPECT_EQ(mixOf(game, "a"), "0@0.2*0.75 1@0.2*0.25 1@1*1 mask 01 ");

    ClipMix mix;
    const assets::Outline& outline = game.simulation.shelf().take("box.baked").value()->outline();
    const Entity entity = game.world().findById("a");
    const auto layers = [&] {
        return mix.sample(game.world(), &game.simulation.behaviors()->presentation(), entity, outline).size();
    };
    layers();
    const std::size_t before = test::allocationCount(), count = layers();
    EXPECT_EQ(test::allocationCount(), before);
    EXPECT_EQ(count, 2U);
}

std::string litGame(const std::string& color, const std::string& environment, const std::string& shape = "box") {
    return format(
        R"({{"materials": {{"paint": {{"color": "{0}"}}}}, "scenes": [{{"id": "main", "environment": {1}, "entities": [
        {{"id": "lamp", "light3d": {{"color": "{0}"}}, "primitive": {{"kind": "{2}", "materialId": "paint"}}}},
        {{"id": "coin", "templateOnly": true, "model": {{"assetId": "box.baked", "materialId": "paint"}},
          "animator3d": {{"initialClip": "Run"}}, "behaviors": [{{"kind": "lifetime", "ticks": 10, "fade": true, "endScale": 0}}]}},
        {{"id": "mint", "behaviors": [{3}]}}]}}]}})",
        color, environment, shape, script("i => ({state: null, commands: [{kind: 'spawn', prefabId: 'coin'}]})"));
}

TEST_F(Models, ASpawnHasItsTemplatesModelAndFadesWithItsLifetime) {
    RunningIn game(folder, litGame("#f00", "{}"));
    ASSERT_OK(game.run(6));
    const ModelComponent model = game.read<ModelComponent>("coin#1").value();
    EXPECT_EQ(game.text(model.asset), "box.baked");
    EXPECT_FLOAT_EQ(model.tint.a, 0.5F);
    EXPECT_FLOAT_EQ(model.scale, 0.5F);
    EXPECT_EQ(mixOf(game, "coin#6"), "1@0*1 ");
}

TEST_F(Models, LooksReloadLive) {
    constexpr Color kRed{1, 0, 0}, kBlue{0, 0, 1};
    RunningIn game(folder, litGame("#f00", R"({"fog": {"density": 0.1}})"));
    ASSERT_OK(game.run(2));
    folder.write("game.json", litGame("#00f", R"({"sky": {}})"));
    ASSERT_TRUE(game.simulation.reload().accepted);
    ASSERT_OK(game.run(2));
    EXPECT_TRUE(game.read<SkyComponent>({}) && !game.read<FogComponent>({}));
    EXPECT_EQ(game.read<LightComponent>("lamp")->color, kBlue);
    EXPECT_EQ(game.read<Primitive>("lamp")->color, kBlue);
    EXPECT_EQ(game.read<Repaint>("coin#1")->color, kBlue);
    EXPECT_EQ(game.read<Repaint>("coin#4")->color, kBlue);

    const std::uint64_t fingerprint = game.simulation.fingerprint();
    ASSERT_OK(game.simulation.seek(1));
    EXPECT_EQ(game.read<Repaint>("coin#1")->color, kRed);
    ASSERT_OK(game.simulation.seek(4));
    EXPECT_EQ(game.simulation.fingerprint(), fingerprint);

    folder.write("game.json", litGame("#00f", "{}", "sphere"));
    EXPECT_EQ(game.simulation.reload().diagnostics.firstError()->code, "reload.needs-restart");
    folder.write("game.json", litGame("#00f", R"({"sky": {"assetId": "late.baked"}})"));
    EXPECT_EQ(game.simulation.reload().diagnostics.firstError()->code, "file.missing");
    folder.write("late.baked", whitePicture());
    EXPECT_TRUE(game.simulation.reload().accepted);
}

Replay record(test::TempFolder& folder, const std::string& gameFile) {
    Diagnostics diagnostics;
    Game game(folder.write("game.json", gameFile), diagnostics);
    Simulation simulation(game);
    EXPECT_TRUE(simulation.load(diagnostics));
    Recorder recorder(simulation, {});
    EXPECT_OK(recorder.noteStart(simulation.start()));
    for (int i = 0; i < 30; i++) EXPECT_OK(recorder.noteStep({}, simulation.step()));
    EXPECT_OK(recorder.finish());
    return readReplay(recorder.bytes()).value();
}

/// "ok", or how it departs from the recording.
std::string play(const Replay& replay, const std::string& assetFolder) {
    Diagnostics diagnostics;
    Game game = recordedGame(replay, diagnostics);
    ReplayPlayer player(replay, game, {.assets = {.folder = assetFolder}});
    const bool started = player.load(diagnostics) && player.start();
    while (started && !player.finished()) EXPECT_OK(player.step());
    return player.mismatch()  ? player.mismatch()->code + ": " + player.mismatch()->message
           : player.started() ? "ok"
                              : "";
}

TEST_F(Models, AReplayNeedsOnlyTheModelsThatItsSimulationUses) {
    EXPECT_EQ(play(record(folder, plinthGame(R"("animator3d": {"initialClip": "Run"})")), {}), "ok");

    const Replay replay = record(folder, plinthGame(R"("collider3d": {})"));
    EXPECT_EQ(play(replay, folder.path()), "ok");
    EXPECT_TRUE(play(replay, {}).starts_with("replay.asset-missing: the replay's asset 'box.baked'"));
    folder.write("box.baked", boxModel(9));
    EXPECT_TRUE(play(replay, folder.path()).starts_with("replay.asset-changed: the replay's asset 'box.baked'"));
}

TEST_F(Models, AShelfNeverChangesItsAnswer) {
    assets::Shelf shelf({.root = folder.path(), .cache = {}});
    const assets::Model* box = shelf.take("box.baked").value();
    EXPECT_EQ(test::outcome(shelf.take("late.baked")), "file.missing");
    std::filesystem::rename(folder.path() + "/box.baked", folder.path() + "/late.baked");
    EXPECT_EQ(shelf.take("box.baked").value(), box);
    EXPECT_EQ(test::outcome(shelf.examine("late.baked")), "file.missing");
    EXPECT_EQ(shelf.digests(), (assets::Shelf::Digests{{"box.baked", box->outlineDigest()}, {"late.baked", 0}}));
}

TEST_F(Models, AFileFromElsewhereLoadsOnlyOnceItIsSupplied) {
    test::TempFolder elsewhere;
    const std::string file = elsewhere.write("mine.baked", boxModel(1));
    assets::Shelf shelf({.root = folder.path(), .cache = {}});
    EXPECT_FALSE(shelf.take(file));
    const std::string path = shelf.supply(file, 5);
    EXPECT_TRUE(path.ends_with("/mine.baked") && !path.contains(elsewhere.path()));
    EXPECT_EQ(shelf.take(path).value()->outline().bounds.size().y, 1);

    elsewhere.write("mine.baked", boxModel(2));
    EXPECT_EQ(shelf.take(shelf.supply(file, 5)).value()->outline().bounds.size().y, 1);
    EXPECT_EQ(shelf.take(shelf.supply(file, 6)).value()->outline().bounds.size().y, 2);
}

} // namespace
} // namespace rondo::sim
