// A world, and pictures of it drawn by the software driver.
#pragma once

#include "render/pictures.hpp"
#include "support/testing.hpp"

#include <rondo/assets/shelf.hpp>
#include <rondo/player/world_view.hpp>
#include <rondo/world/appearance.hpp>
#include <rondo/world/environment.hpp>

namespace rondo::player {

using namespace test;
using render::Image;

/// Light is shown as it is.
inline constexpr Imaging kExact{.toneMapping = ToneCurve::None, .bloom = 0};

/// Shows as exactly this colour in the dark.
inline Primitive glowing(std::uint32_t rgb, Shape shape = Shape::Box) {
    return {.shape = shape, .color = {0, 0, 0}, .emissive = Color::hex(rgb)};
}

class Viewing : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_OK(renderer);
        view.emplace(*renderer, ViewOptions{.shelf = &shelf, .budget = std::nullopt, .onWarning = warn});
        world.write(World::root(), kExact);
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

    /// The driver's own allocations would count too, so only the world's side of a frame is measured.
    std::size_t allocationsInAFrame() {
        renderer->beginFrame();
        const std::size_t before = allocationCount();
        view->remember(world);
        const Status drawn = view->draw(world, 0.5);
        const std::size_t made = allocationCount() - before;
        EXPECT_OK(drawn);
        EXPECT_OK(renderer->endFrame());
        EXPECT_OK(renderer->readImage()); // waits for the driver's threads
        return made;
    }

    TempFolder folder;
    assets::Shelf shelf{{.root = folder.path(), .cache = ""}};
    std::vector<Error> warnings;
    std::function<void(const Error&)> warn = [this](const Error& warning) { warnings.push_back(warning); };
    World world;
    Result<render::Renderer> renderer = render::Renderer::create(
        {.size = {100, 100}, .quality = render::Quality{.shadowSize = 512}, .driver = gpu::DriverChoice::Software});
    std::optional<WorldView> view;
};

} // namespace rondo::player
