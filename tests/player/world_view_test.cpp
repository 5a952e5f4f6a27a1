#include "render/pictures.hpp"
#include "support/testing.hpp"

#include <rondo/player/player.hpp>
#include <rondo/player/world_view.hpp>
#include <rondo/sim/simulation.hpp>
#include <rondo/world/appearance.hpp>

namespace rondo::player {
namespace {

using namespace test;
using render::Image;

/// Shows as exactly this colour in the dark.
Primitive glowing(std::uint32_t rgb, Shape shape = Shape::Box) {
    return {.shape = shape, .color = {0, 0, 0}, .emissive = Color::hex(rgb)};
}

class Viewing : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_OK(renderer);
        view.emplace(*renderer);
        world.write(World::root(), SceneSettings{.background = {0, 0, 0}, .ambientIntensity = 0});
    }

    template <class Component>
    Entity add(const Component& component, Vec3 position = {}, Entity parent = World::root()) {
        const Entity entity = *world.create();
        world.setParent(entity, parent);
        world.write(entity, component);
        world.setLocalPosition(entity, position);
        return entity;
    }

    /// A camera that shows ten pixels a metre, in the dark.
    Entity addStage() {
        add(LightComponent{.enabled = false});
        return add(CameraComponent{.projection = Projection::Orthographic, .size = 10}, {0, 0, 10});
    }

    Image picture(double alpha = 1) {
        EXPECT_OK(view->drawFrame(world, alpha));
        return renderer->readImage().value();
    }

    Pixel colorAt(double x, double y, double alpha = 1) {
        return picture(alpha).at(static_cast<int>(50 + 10 * x), static_cast<int>(50 - 10 * y));
    }

    World world;
    Result<render::Renderer> renderer =
        render::Renderer::create({.size = {100, 100}, .driver = gpu::DriverChoice::Software});
    std::optional<WorldView> view;
};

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
    ASSERT_OK(view->drawFrame(simulation.world()));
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

    TempFolder folder;
    EXPECT_OK(capture(world, folder.path() + "/scene.png", 33, 17));
    EXPECT_TRUE(readFile(folder.path() + "/scene.png").starts_with("\x89PNG"));
    EXPECT_EQ(outcome(capture(world, folder.path() + "/scene.png", 1 << 20, 17)), "gpu.size");
}

TEST_F(Viewing, ACrowdTakesFewCallsAndNoAllocations) {
    addStage();
    const Entity pattern = add(Primitive{.shape = Shape::Sphere, .width = 0.2F, .height = 0.2F, .depth = 0.2F});
    const Entity group = add(Primitive{});
    for (int i = 0; i < 1500; i++) {
        add(DrawnAs{pattern}, {i * 0.003, 1, 0});
        add(Primitive{.width = 0.1F, .color = Color::hex(i * 9973)}, {i * 0.003, -1, 0}, group);
    }
    // The driver's own allocations would count too, so only the world's side of a frame is measured.
    const auto allocationsInAFrame = [&] {
        renderer->beginFrame();
        const std::size_t before = allocationCount();
        view->remember(world);
        const Status drawn = view->draw(world, 0.5);
        const std::size_t made = allocationCount() - before;
        EXPECT_OK(drawn);
        EXPECT_OK(renderer->endFrame());
        EXPECT_OK(renderer->readImage()); // waits for the driver's threads
        return made;
    };
    allocationsInAFrame();
    EXPECT_EQ(allocationsInAFrame(), 0U);
    EXPECT_EQ(renderer->stats().instances, 3002U);
    EXPECT_EQ(renderer->stats().drawCalls, 2U);
    EXPECT_LT(renderer->stats().triangles, 3002U * 20);
}

} // namespace
} // namespace rondo::player
