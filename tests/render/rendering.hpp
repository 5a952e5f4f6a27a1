// Pictures drawn by the software driver. Every frame is also checked by WebGPU's validation, which fails `endFrame`.
#pragma once

#include "render/pictures.hpp"
#include "support/testing.hpp"

#include <rondo/render/renderer.hpp>

#include <functional>

namespace rondo::render {

inline Affine at(Vec3 position, Vec3 scale = {1, 1, 1}) {
    return Transform{.position = position, .scale = scale}.matrix();
}

inline Material glowing(std::uint32_t rgb, float opacity = 1) {
    return {.color = {0, 0, 0}, .emissive = Color::hex(rgb), .opacity = opacity};
}

class Rendering : public testing::Test {
protected:
    static constexpr int kSize = 100, kMiddle = 50;

    void SetUp() override {
        ASSERT_OK(made);
        box = *made->createMesh(MeshBuilder().box().build());
        wall = *made->createMesh(
            MeshBuilder().place({.rotation = Quat::fromEulerDegrees({90, 0, 0})}).plane(10, 10).build());
        sphere = *made->createMesh(MeshBuilder().sphere().build());
    }

    Image picture(const std::function<void()>& draws) {
        made->beginFrame();
        made->bind(camera, environment);
        draws();
        EXPECT_OK(made->endFrame());
        return made->readImage().value();
    }

    void draw(const Mesh& mesh, const Material& material, const Affine& world) {
        made->setMaterial(material);
        made->draw(mesh, world);
    }

    Texture texture(const Image& image, assets::PixelFormat format = assets::PixelFormat::Srgb8) {
        return made->createTexture(image, {.format = format, .pixelated = true}).value();
    }

    Result<Renderer> made = Renderer::create(
        {.size = {kSize, kSize}, .quality = Quality{.shadowSize = 512}, .driver = gpu::DriverChoice::Software});
    Mesh box, sphere;
    Mesh wall; ///< Faces the camera, and fills its picture.
    /// Ten pixels a metre, in the dark, with light shown as it is.
    Camera camera{.position = {0, 0, 10}, .projection = Camera::Projection::Orthographic, .height = 10};
    Environment environment{
        .background = {0, 0, 0}, .ambient = {0, 0, 0}, .lights = {}, .toneMapping = ToneMapping::None, .bloom = 0};
};

} // namespace rondo::render
