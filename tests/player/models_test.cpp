#include "render/models.hpp"
#include "viewing.hpp"

#include <rondo/sim/simulation.hpp>
#include <rondo/world/animation.hpp>
#include <rondo/world/model.hpp>

namespace rondo::player {
namespace {

class ViewingModels : public Viewing {
protected:
    void SetUp() override {
        Viewing::SetUp();
        camera = addStage();
        model.asset = shelve("puppet.baked", puppet());
    }

    TextId text(std::string_view words) { return world.texts().pin(words); }

    TextId shelve(std::string_view path, assets::Draft draft) {
        folder.write(path, assets::writeModel(std::move(draft)));
        return text(path);
    }

    /// The left half is one colour, and the right half another.
    TextId shelvePicture(std::string_view path, std::uint32_t left, std::uint32_t right) {
        assets::Draft draft;
        addTexture(draft, 128, [&](int x, int) { return x < 64 ? left : right; });
        return shelve(path, draft);
    }

    void runTicks(int count) {
        for (int tick = 0; tick < count; tick++) world.commit();
    }

    Entity camera;
    ModelComponent model;
};

TEST_F(ViewingModels, DrawsAModelWholeOrInPart) {
    const Entity entity = add(model, {0, 2, 0});
    EXPECT_EQ(colorAt(0, 2), kRed);
    EXPECT_EQ(colorAt(3, 2), kGreen);
    EXPECT_EQ(colorAt(-3, 2), kBlue);

    model.node = 1;
    model.footprint = 4;
    world.write(entity, model);
    EXPECT_EQ(countOf(picture(), kBlack), 100 * 100 - 100);
    EXPECT_EQ(colorAt(1.5, 2.5), kGreen);

    world.write(entity, Repaint{.color = {1, 0, 1}});
    model.tint = {0, 1, 1};
    world.write(entity, model);
    EXPECT_EQ(colorAt(1.5, 2.5), kBlue);
    EXPECT_TRUE(warnings.empty());
}

TEST_F(ViewingModels, PlaysAndFadesClipsBetweenTicks) {
    const Entity entity = add(model);
    Animation animation;
    animation.play({.clip = text("raise"), .loop = false, .rate = 60}, 0);
    world.write(entity, animation);
    runTicks(1);
    EXPECT_EQ(colorAt(3, 0, 0), kGreen);
    EXPECT_EQ(colorAt(3, 2, 0.5), kGreen);
    EXPECT_EQ(colorAt(-3, 4, 1), kBlue);

    animation.play({.clip = text("lower"), .loop = false, .startTick = 1, .startSeconds = 1}, 4);
    world.write(entity, animation);
    runTicks(2);
    EXPECT_EQ(colorAt(3, 2, 0), kGreen);
    EXPECT_EQ(colorAt(3, 0, 1), kGreen);

    MorphWeights morphs;
    morphs.set(text("lift"), 1);
    world.write(entity, morphs);
    EXPECT_EQ(colorAt(0, 3), kRed);
    EXPECT_EQ(colorAt(0, 0), kBlack);
}

TEST_F(ViewingModels, AClipFromAnotherFileMovesTheNodesOfTheSameNames) {
    assets::Draft moves = puppet(), still = puppet();
    moves.outline.nodes.push_back({.name = "extra"});
    moves.clips[0].tracks.push_back(
        {.node = static_cast<std::uint32_t>(still.outline.nodes.size()), .times = {0}, .values = {9, 9, 9}});
    still.outline.clips.clear();
    still.clips.clear();
    shelve("moves #1.baked", moves);
    model.asset = shelve("still.baked", still);
    const Entity entity = add(model);
    world.write(entity, Animation{.current = {.clip = text("moves #1.baked#raise"), .startSeconds = 0.5, .rate = 0}});
    EXPECT_EQ(colorAt(3, 2), kGreen);
    world.write(entity, Animation{.current = {.clip = text("gone.baked#raise")}});
    EXPECT_EQ(colorAt(3, 0), kGreen);
}

TEST_F(ViewingModels, AGamesGraphBlendsItsClips) {
    folder.write("game.json", R"({
        "animationGraphs": {"arm": {"parameters": {"lift": {"kind": "float"}}, "layers": [{
            "id": "all", "initialState": "move", "states": {"move": {"loop": false, "motion": {
                "kind": "blend1d", "parameter": "lift",
                "points": [{"value": -3, "clip": "lower"}, {"value": 1, "clip": "raise"}]}}}}]}},
        "scenes": [{"id": "s", "entities": [{"id": "puppet", "model": {"assetId": "puppet.baked"},
                                             "animator3d": {"clips": ["raise", "lower"], "graph": "arm"}}]}]})");
    Diagnostics diagnostics;
    sim::Game game(folder.path(), diagnostics);
    sim::Simulation simulation(game);
    ASSERT_TRUE(simulation.load(diagnostics)) << formatError(*diagnostics.firstError());
    ASSERT_OK(simulation.start());
    for (int tick = 0; tick < 90; tick++) ASSERT_OK(simulation.step());

    World& shown = simulation.world();
    const Entity eye = *shown.create();
    shown.write(eye, *world.read<CameraComponent>(camera));
    shown.setLocalPosition(eye, {0, 0, 10});
    shown.write(World::root(), kExact);
    ASSERT_OK(view->drawFrame(simulation));
    const Image image = renderer->readImage().value();
    EXPECT_EQ(image.at(80, 21), kGreen); // three parts up to one down: 2 above its rest
    EXPECT_EQ(image.at(80, 38), kGreen);
}

TEST_F(ViewingModels, WhatHangsFromANodeFollowsItsClip) {
    model.byNodes = true;
    const Entity holder = add(model);
    const Entity body = add(ModelNode{holder, 0}, {}, holder);
    const Entity hand = add(ModelNode{holder, 1}, {3, -2, 0}, body);
    add(ModelNode{holder, 2}, {}, holder);
    add(glowing(0xffff00), {-1.5, 0, 1}, hand);
    constexpr Pixel kYellow{255, 255, 0, 255};
    EXPECT_EQ(colorAt(3, -2), kGreen);
    EXPECT_EQ(colorAt(-3, -2), kBlue); // the skin follows its joint's entity
    EXPECT_EQ(colorAt(1.5, -2), kYellow);

    world.write(holder, Animation{.current = {.clip = text("raise"), .startSeconds = 0.75, .rate = 0}});
    world.setLocalPosition(holder, {0, 1, 0});
    EXPECT_EQ(colorAt(3, 4), kGreen);
    EXPECT_EQ(colorAt(-3, 4), kBlue);
    EXPECT_EQ(colorAt(1.5, 4), kYellow);

    MorphWeights morphs;
    morphs.set(text("0"), -1);
    world.write(body, morphs);
    world.setEnabled(hand, false);
    EXPECT_EQ(colorAt(0, -2), kRed);
    EXPECT_EQ(countOf(picture(), kGreen), 0);
    world.destroy(hand);
    EXPECT_EQ(colorAt(-3, 1), kBlue);
}

TEST_F(ViewingModels, SpawnsShareTheirTemplatesDrawCallsAndAllocateNothing) {
    const Entity pattern = add(model);
    world.setEnabled(pattern, false);
    for (int index = 0; index < 300; index++)
        world.write(add(DrawnAs{pattern}, {0, index * 0.01, 0}),
                    Animation{.current = {.clip = text("lower"), .startSeconds = index * 0.001}});
    allocationsInAFrame();
    EXPECT_EQ(renderer->stats().instances, 900U);
    EXPECT_EQ(renderer->stats().drawCalls, 3U);
    EXPECT_EQ(allocationsInAFrame(), 0U);
}

TEST_F(ViewingModels, StreamsUnderABudgetToThePictureThatACaptureWaitsFor) {
    add(model);
    world.write(add(Primitive{}, {0, 3, 0}),
                Surface{.albedoMap = shelvePicture("p.baked", 0xff, 0xff00), .unlit = true});
    const Image whole = picture();
    view.emplace(*renderer, ViewOptions{.shelf = &shelf, .budget = render::Budget::Duration::zero()});
    EXPECT_NE(picture(), whole);
    int frames = 0;
    for (; view->streaming() && frames < 100; frames++) picture();
    EXPECT_GT(frames, 5);
    EXPECT_EQ(picture(), whole);
}

TEST_F(ViewingModels, FramesAModel) {
    world.destroy(camera);
    model.footprint = 900;
    add(model, {5000, 0, 0});
    const Image image = picture();
    for (const Pixel color : {kRed, kGreen, kBlue}) EXPECT_GT(countOf(image, color), 150);
    for (int y = 0; y < 100; y++) EXPECT_EQ(brightness(image.at(0, y)) + brightness(image.at(99, y)), 0);
}

TEST_F(ViewingModels, AFileThatCannotBeLoadedIsOneWarning) {
    world.write(add(glowing(0xff0000)), Surface{.normalMap = text("gone.baked")});
    picture();
    EXPECT_EQ(colorAt(0, 0), kRed);
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_EQ(warnings[0].code, "file.missing");
    EXPECT_EQ(warnings[0].where.file, "gone.baked");
    EXPECT_EQ(warnings[0].severity, Severity::Warning);
}

TEST_F(ViewingModels, APrimitiveHasMaps) {
    const Entity wall = add(Primitive{.width = 8, .height = 8, .roughness = 1});
    world.write(wall, Surface{.albedoMap = shelvePicture("halves.baked", 0xff0000, 0xff), .uScale = 2, .unlit = true});
    EXPECT_EQ(colorAt(1, 0), kRed);
    EXPECT_EQ(colorAt(3, 0), kBlue);

    // The left half is flat, and the right half leans to the right, where the light is.
    world.write(wall, Surface{.normalMap = shelvePicture("bumps.baked", 0x8080ff, 0xda80da)});
    world.setLocalRotation(add(LightComponent{.intensity = 0.5F}), Quat::lookingAlong({-1, 0, -0.3}));
    const Image mapped = picture();
    EXPECT_GT(mapped.at(70, 50)[0], mapped.at(30, 50)[0] + 40);
    world.remove(wall, Surface::kId);
    EXPECT_NEAR(picture().at(30, 50)[0], mapped.at(30, 50)[0], 2);
}

TEST_F(ViewingModels, AModelCastsAShadowUnlessSomethingSaysNot) {
    add(Primitive{.width = 10, .height = 10}, {0, 0, -3.5});
    world.setLocalRotation(add(LightComponent{.castsShadows = true}), Quat::lookingAlong({0, -1, -1}));
    const Entity caster = add(model);
    EXPECT_EQ(colorAt(0, -3), kBlack);
    EXPECT_GT(brightness(colorAt(1.5, -3)), 400);

    world.write(World::root(), Imaging{.shadows = false});
    EXPECT_GT(brightness(colorAt(0, -3)), 400);
    world.write(World::root(), kExact);
    model.castsShadows = false;
    world.write(caster, model);
    EXPECT_GT(brightness(colorAt(0, -3)), 400);
}

TEST_F(ViewingModels, TheSceneHasASkyFogAndExposure) {
    world.write(World::root(), SkyComponent{.panorama = shelvePicture("sky.baked", 0xff0000, 0xff)});
    EXPECT_EQ(colorAt(-3, 0), kRed);
    EXPECT_EQ(colorAt(3, 0), kBlue);

    world.remove(World::root(), SkyComponent::kId);
    add(glowing(0xffffff));
    world.write(World::root(), FogComponent{.color = {0, 1, 0}, .end = 5});
    EXPECT_EQ(colorAt(0, 0), kGreen);

    world.remove(World::root(), FogComponent::kId);
    world.write(World::root(), Imaging{.exposure = 0.5F, .toneMapping = ToneCurve::None, .bloom = 0});
    EXPECT_NEAR(colorAt(0, 0)[0], 188, 2);
    EXPECT_EQ(colorAt(0.8, 0), kBlack);
    world.write(World::root(), Imaging{});
    EXPECT_GT(brightness(colorAt(0.8, 0)), 15); // it glows by default
}

} // namespace
} // namespace rondo::player
