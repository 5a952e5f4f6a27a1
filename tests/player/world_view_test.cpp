#include "viewing.hpp"

#include <rondo/player/player.hpp>
#include <rondo/sim/simulation.hpp>

namespace rondo::player {
namespace {

TEST_F(Viewing, A2dCameraIsFlatAndTheDeeperShapeIsInFront) {
    SourceFiles files;
    files.add("game.json", R"({"dimension": "2d", "scenes": [{"id": "s", "entities": [
        {"id": "eye", "transform2d": {"x": 100}, "camera2d": {"width": 20, "height": 20, "zoom": 2}},
        {"id": "front", "transform2d": {"x": 102, "y": 3},
            "primitive": {"dimensions": [1, 1, 0.2], "material": {"color": "#000", "metalness": 1, "emissive": "#f00"}}},
        {"id": "back", "transform2d": {"x": 102, "y": 3},
            "primitive": {"dimensions": [2, 2, 0.1], "material": {"color": "#000", "metalness": 1, "emissive": "#0f0"}}}
        ]}]})");
    Diagnostics diagnostics;
    sim::Game game(std::move(files), "game.json", diagnostics);
    sim::Simulation simulation(game);
    ASSERT_TRUE(simulation.load(diagnostics));
    simulation.world().write(World::root(), kExact);
    ASSERT_OK(view->drawFrame(simulation));
    const Image image = renderer->readImage().value();
    EXPECT_EQ(image.at(70, 20), kRed);
    EXPECT_EQ(countOf(image, kRed), 100);
    EXPECT_EQ(countOf(image, kGreen), 300);
}

TEST_F(Viewing, DrawsWhatIsActiveAndVisible) {
    const Entity camera = addStage();
    const Entity pattern = add(glowing(0x00ff00));
    world.setEnabled(pattern, false);
    add(DrawnAs{pattern}, {3, 0, 0});
    add(DrawnAs{}, {3, 3, 0});
    add(Primitive{.visible = false, .emissive = {1, 1, 1}}, {0, 3, 0});
    Primitive tall = glowing(0xff0000, Shape::Capsule);
    tall.width = tall.depth = 2;
    tall.height = 8;
    add(tall, {-3, 0, 0});

    const Image image = picture();
    EXPECT_EQ(renderer->stats().instances, 2U);
    EXPECT_EQ(countOf(image, kGreen), 100);
    EXPECT_EQ(image.at(80, 50), kGreen);
    EXPECT_EQ(image.at(20, 11), kRed);
    EXPECT_EQ(image.at(27, 19), kRed); // its caps are round, not stretched
    EXPECT_EQ(image.at(28, 11), kBlack);

    const Entity second = add(CameraComponent{.clearColor = {0, 0, 1}}, {0, 0, -50});
    EXPECT_EQ(picture(), image);
    world.write(World::root(), SceneSettings{.camera = second});
    EXPECT_EQ(countOf(picture(), kBlue), 100 * 100);
    world.write(World::root(), SceneSettings{.camera = camera});
    world.setEnabled(camera, false);
    EXPECT_EQ(countOf(picture(), kBlue), 100 * 100);
    world.setEnabled(camera, true);
    world.write(second, CameraComponent{.clearColor = {0, 0, 1}, .priority = 1});
    EXPECT_EQ(countOf(picture(), kBlue), 100 * 100);
}

TEST_F(Viewing, DoesNotDrawWhatWasTakenOutOfTheHierarchy) {
    addStage();
    const Entity hub = add(glowing(0xff0000));
    add(glowing(0x00ff00), {4, 0, 0}, hub);
    const Image whole = picture();
    EXPECT_EQ(renderer->stats().instances, 2U);
    world.setParent(hub, {});
    EXPECT_EQ(countOf(picture(), kBlack), 100 * 100);
    world.setParent(hub, World::root());
    EXPECT_EQ(picture(), whole);
}

TEST_F(Viewing, DrawsBetweenTheLastTwoTicks) {
    const Entity camera = addStage();
    const Entity mover = add(glowing(0xff0000), {-4, -4, 0});
    const Entity hub = add(Primitive{.visible = false});
    add(glowing(0x00ff00), {4, 0, 0}, hub);
    view->remember(world);
    const Image before = picture();

    world.setLocalPosition(mover, {4, -4, 0});
    world.setLocalRotation(hub, Quat::fromEulerDegrees({0, 0, 90}));
    EXPECT_EQ(picture(0), before);
    EXPECT_EQ(colorAt(-2, -4, 0.25), kRed);
    EXPECT_EQ(colorAt(4, -4, 1), kRed);
    EXPECT_EQ(colorAt(2.83, 2.83, 0.5), kGreen); // on the arc, not the chord
    view->forget({&mover, 1});
    EXPECT_EQ(colorAt(4, -4, 0.25), kRed);

    view->remember(world);
    world.setLocalPosition(camera, {4, 0, 10});
    EXPECT_EQ(colorAt(2, -4, 0.5), kRed);
}

TEST_F(Viewing, NewcomersDoNotStreak) {
    addStage();
    const Entity doomed = add(glowing(0xff0000), {-4, 4, 0});
    const Entity pooled = add(glowing(0x00ff00), {-4, 0, 0});
    const Entity adopted = add(glowing(0x0000ff), {4, -4, 0});
    const Entity parent = add(Primitive{.visible = false}, {8, 0, 0});
    view->remember(world);
    world.setEnabled(pooled, false);
    view->remember(world);

    world.destroy(doomed);
    Entity heir = add(glowing(0xff0000), {4, 4, 0});
    for (int tries = 0; heir.slot != doomed.slot && tries < 10'000; tries++) {
        world.destroy(heir);
        heir = add(glowing(0xff0000), {4, 4, 0});
    }
    ASSERT_EQ(heir.slot, doomed.slot);
    world.setLocalPosition(pooled, {4, 0, 0});
    world.setEnabled(pooled, true);
    world.setParent(adopted, parent);
    world.setWorldPosition(adopted, {4, -4, 0});
    EXPECT_EQ(picture(0.5), picture(1));
    EXPECT_EQ(colorAt(4, -4, 0.5), kBlue);
}

TEST_F(Viewing, FramesAndLightsASceneThatHasNeither) {
    EXPECT_EQ(countOf(picture(), kBlack), 100 * 100);
    add(Primitive{.width = 40, .height = 40, .depth = 40, .color = {1, 0, 0}}, {5000, 0, -7000});
    add(Primitive{.shape = Shape::Sphere, .width = 40, .height = 40, .depth = 40, .color = {0, 1, 0}},
        {5060, 0, -7000});
    const Image image = picture();
    int red = 0, green = 0;
    for (int y = 0; y < 100; y++) {
        EXPECT_EQ(image.at(0, y), kBlack);
        EXPECT_EQ(image.at(99, y), kBlack);
        for (int x = 0; x < 100; x++) {
            red += image.at(x, y)[0] > 100;
            green += image.at(x, y)[1] > 100;
        }
    }
    EXPECT_GT(red, 300);
    EXPECT_GT(green, 300);

    EXPECT_OK(capture(world, folder.path() + "/scene.png", {33, 17}));
    EXPECT_TRUE(readFile(folder.path() + "/scene.png").starts_with("\x89PNG"));
    EXPECT_EQ(outcome(capture(world, folder.path() + "/scene.png", {1 << 20, 17})), "gpu.size");
}

TEST_F(Viewing, ACrowdTakesFewCallsAndNoAllocations) {
    addStage();
    const Entity pattern = add(Primitive{.shape = Shape::Sphere, .width = 0.2F, .height = 0.2F, .depth = 0.2F});
    const Entity group = add(Primitive{});
    for (int i = 0; i < 1500; i++) {
        add(DrawnAs{pattern}, {i * 0.003, 1, 0});
        add(Primitive{.width = 0.1F, .color = Color::hex(i * 9973)}, {i * 0.003, -1, 0}, group);
    }
    allocationsInAFrame();
    EXPECT_EQ(allocationsInAFrame(), 0U);
    EXPECT_EQ(renderer->stats().instances, 3002U);
    EXPECT_EQ(renderer->stats().drawCalls, 2U);
    EXPECT_LT(renderer->stats().triangles, 3002U * 20);
}

} // namespace
} // namespace rondo::player
