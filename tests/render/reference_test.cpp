// Whole scenes against pictures that were looked over once. A failure writes its picture to the working folder; if
// that is as it should be, copy it over the one in tests/render/references.
#include "render/rendering.hpp"

#include <png.h>

#include <cmath>
#include <filesystem>

namespace rondo::render {
namespace {

using namespace test;

Image checks(Pixel first, Pixel second) {
    Image image{64, 64};
    for (int pixel = 0; pixel < 64 * 64; pixel++)
        std::ranges::copy((pixel / 64 / 8 + pixel % 64 / 8) % 2 == 0 ? first : second,
                          std::back_inserter(image.pixels));
    return image;
}

void drawShapes(Renderer& renderer) {
    const auto draw = [&](const MeshBuilder& shape, const Material& material, Vec3 position) {
        renderer.setMaterial(material);
        renderer.draw(renderer.createMesh(shape.build()).value(), at(position));
    };
    const Texture tiles = renderer.createTexture(checks({200, 196, 186, 255}, {150, 148, 140, 255})).value();
    const Texture lattice = renderer.createTexture(checks({70, 150, 70, 255}, {0, 0, 0, 0})).value();
    const Texture ridges =
        renderer
            .createTexture(checks({180, 128, 240, 255}, {76, 128, 240, 255}), {.format = assets::PixelFormat::Linear8})
            .value();
    draw(MeshBuilder().plane(400, 400), {.roughness = 0.7F, .albedoMap = tiles, .uvScale = {50, 50}}, {});
    draw(MeshBuilder().sphere(0.8), {.color = Color::hex(0xffd27a), .metalness = 1, .roughness = 0.2F}, {-2.4, 0.8, 0});
    draw(MeshBuilder().box({1.3, 1.3, 1.3}), {.color = Color::hex(0xc8452f), .normalMap = ridges}, {0, 0.65, -1});
    draw(MeshBuilder().torus(0.5, 0.15), {.color = {0, 0, 0}, .emissive = Color::hex(0x40e0ff), .emissiveIntensity = 2},
         {-0.4, 0.3, 1.6});
    draw(MeshBuilder().cylinder(0.6, 2), {.albedoMap = lattice, .alpha = Alpha::Cutout, .doubleSided = true},
         {2.6, 1.01, -0.6});
    draw(MeshBuilder().capsule(0.4, 1.4), {.color = {0.4F, 0.5F, 1, 0.5F}, .roughness = 0.1F}, {1.4, 0.7, 1.4});
    for (int post = 0; post < 12; post++)
        draw(MeshBuilder().cone(0.7, 3), {.color = Color::hex(0x3f7f4f)}, {-5, 1.5, -4.0 * post});
}

Environment day() {
    return {.ambientIntensity = 0.6F,
            .lights = {{.intensity = 1.5F, .direction = {-0.7, -0.6, 0.25}}},
            .sky = Sky{},
            .fog = Fog{.start = 10, .end = 90}};
}

Environment night() {
    using enum Light::Kind;
    return {.background = Color::hex(0x080a14),
            .ambient = Color::hex(0x202638),
            .lights = {{.kind = Point,
                        .color = Color::hex(0xffb060),
                        .intensity = 2,
                        .position = {1.2, 1.6, 0},
                        .range = 8,
                        .castsShadows = true},
                       {.kind = Spot,
                        .color = Color::hex(0x80a0ff),
                        .intensity = 3,
                        .direction = {0.4, -1, -0.6},
                        .position = {-4, 4, 2.5},
                        .castsShadows = true}},
            .toneMapping = ToneMapping::Filmic};
}

Image readPng(const std::string& path) {
    png_image png{.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&png, path.c_str())) return {};
    png.format = PNG_FORMAT_RGBA;
    Image image{static_cast<int>(png.width), static_cast<int>(png.height),
                std::vector<std::uint8_t>(PNG_IMAGE_SIZE(png))};
    png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr);
    return image;
}

void expectReferences(Renderer& renderer) {
    Camera camera{.position = {1.5, 2.6, 7}};
    camera.lookAt({0, 0.9, 0});
    for (const auto& [name, environment] : {std::pair("day.png", day()), std::pair("night.png", night())}) {
        renderer.beginFrame();
        renderer.bind(camera, environment);
        drawShapes(renderer);
        ASSERT_OK(renderer.endFrame());
        const Image image = renderer.readImage().value();
        const Image reference = readPng(sourcePath("tests/render/references/") + name);
        // Drivers differ a little at edges and in how they filter.
        if (reference.width == image.width && differences(image, reference, 12) < image.width * image.height / 50)
            continue;
        const std::string path = std::filesystem::absolute(renderer.backend() + "-" + name);
        ADD_FAILURE() << path << " is not like its reference: " << outcome(writePng(image, path));
    }
}

Result<Renderer> create(gpu::DriverChoice driver) {
    return Renderer::create({.size = {384, 216}, .quality = Quality::medium(), .driver = driver});
}

TEST(References, MatchOnVulkan) {
    Result<Renderer> renderer = create(gpu::DriverChoice::Software);
    ASSERT_OK(renderer);
    expectReferences(*renderer);
}

TEST(References, MatchOnOpenGl) {
    Result<Renderer> renderer = create(gpu::DriverChoice::OpenGl);
    if (outcome(renderer) == "gpu.no-adapter") GTEST_SKIP() << "there is no OpenGL driver; Debian's is libegl-mesa0";
    ASSERT_OK(renderer);
    EXPECT_EQ(renderer->backend(), "OpenGL");
    expectReferences(*renderer);
}

} // namespace
} // namespace rondo::render
