// Frames, layers, meshes and cameras.
#include "render/rendering.hpp"

#include <cmath>

namespace rondo::render {
namespace {

using namespace test;

TEST_F(Rendering, LightsTheSideThatFacesTheLight) {
    EXPECT_EQ(made->backend(), "Vulkan");
    EXPECT_TRUE(made->adapter().software);
    const auto ball = [&] { draw(sphere, {.roughness = 1}, at({}, {8, 8, 8})); };

    environment.lights = {{.color = {1, 1, 1}, .intensity = 1, .direction = {-1, 0, 0}}};
    Image image = picture(ball);
    EXPECT_EQ(image.at(30, kMiddle), kBlack);
    // The surface is 60 degrees from the light here. Half the light is 188 in sRGB, not 128.
    EXPECT_NEAR(image.at(70, kMiddle)[0], 188, 5);

    environment.lights = {};
    environment.ambient = {0.5, 0.5, 0.5};
    image = picture(ball);
    EXPECT_GT(brightness(image.at(kMiddle, 20)), brightness(image.at(kMiddle, 80)) + 60);

    // A wall, a lamp in front of its left half, and a spot on its right half.
    environment.ambient = {0, 0, 0};
    environment.lights = {
        {.kind = Light::Kind::Spot, .color = {0, 0, 1}, .direction = kForward, .position = {3, 0, 2}, .range = 50}};
    for (int i = 0; i < 1100; i++) // too many, but farther from the camera than the two that must show
        environment.lights.push_back({.kind = Light::Kind::Point, .position = {0, 0, -20}, .range = 1});
    environment.lights.push_back({.kind = Light::Kind::Point, .color = {1, 0, 0}, .position = {-3, 0, 1}, .range = 3});
    image = picture([&] { draw(box, {}, at({}, {10, 10, 0.1})); });
    EXPECT_GT(image.at(20, kMiddle)[0], 180);
    EXPECT_GT(image.at(20, kMiddle)[0], image.at(20, 35)[0] + 40);
    EXPECT_GT(image.at(80, kMiddle)[2], 180);
    EXPECT_EQ(image.at(80, 25), kBlack);
    EXPECT_EQ(image.at(55, kMiddle), kBlack);
}

TEST_F(Rendering, KeepsColoursAndSmoothsEdges) {
    environment.background = Color::hex(0x336699);
    const Image image = picture([&] { draw(box, glowing(0xc08040), at({0.05, 0, 0}, {4, 4, 4})); });
    EXPECT_EQ(image.at(0, 0), (Pixel{0x33, 0x66, 0x99, 255}));
    EXPECT_EQ(image.at(kMiddle, kMiddle), (Pixel{0xc0, 0x80, 0x40, 255}));
    EXPECT_GT(image.at(70, kMiddle)[0], 0x50); // half covered
    EXPECT_LT(image.at(70, kMiddle)[0], 0xb0);

    environment.ambient = {1, 1, 1};
    const Mesh painted = *made->createMesh(MeshBuilder().color({0, 1, 0}).box().build());
    const Pixel green = picture([&] { draw(painted, {}, at({})); }).at(kMiddle, kMiddle);
    EXPECT_GT(green[1], green[0] + 150);
}

TEST_F(Rendering, NearerHidesFartherInAnyOrder) {
    // A centimetre apart and ten kilometres away: ordinary depth could not tell them apart.
    camera = {.position = {0, 0, 10'000}};
    for (const double redZ : {0.01, -0.01}) {
        const Image image = picture([&] {
            draw(box, glowing(0xff0000), at({0, 0, redZ}, {3000, 3000, 1}));
            draw(box, glowing(0x00ff00), at({0, 0, 0}, {3000, 3000, 1}));
        });
        EXPECT_EQ(countOf(image, redZ > 0 ? kGreen : kRed), 0);
        EXPECT_EQ(image.at(kMiddle, kMiddle), redZ > 0 ? kRed : kGreen);
    }

    camera = {.position = {0, 0, 10}};
    const Pixel blended = picture([&] {
                              draw(box, glowing(0xff0000, 0.5F), at({0, 0, 4}));
                              draw(sphere, glowing(0x00ff00, 0.5F), at({0, 0, 2}));
                              draw(box, glowing(0x0000ff), at({0, 0, 0}));
                          }).at(kMiddle, kMiddle);
    EXPECT_NEAR(blended[0], 188, 2); // a half, a quarter and a quarter
    EXPECT_NEAR(blended[1], 137, 2);
    EXPECT_NEAR(blended[2], 137, 2);

    const Image layered = picture([&] {
        draw(box, glowing(0xff0000), at({}, {4, 4, 4}));
        made->bind(camera, environment);
        draw(box, glowing(0x00ff00), at({0, 0, -5}));
    });
    EXPECT_EQ(layered.at(kMiddle, kMiddle), kGreen);
    EXPECT_EQ(layered.at(35, kMiddle), kRed);
}

TEST_F(Rendering, ScalingAMeshLightsItLikeBuildingItThatWay) {
    environment.lights = {Light{}};
    environment.ambient = {0.3F, 0.3F, 0.3F};
    const Vec3 a{-2, -3, 1}, b{3, -2, -1}, c{0, 3, -2};
    const Mesh face = *made->createMesh(MeshBuilder().triangle(a, b, c).build());
    for (const Vec3 scale : {Vec3{1.5, 0.5, 3}, Vec3{-1.5, 0.5, 3}, Vec3{-1, -1, 0.2}}) {
        const bool mirrored = scale.x * scale.y * scale.z < 0;
        const Mesh built = *made->createMesh(
            MeshBuilder().triangle(a * scale, (mirrored ? c : b) * scale, (mirrored ? b : c) * scale).build());
        const Image expected = picture([&] { draw(built, {}, {}); });
        EXPECT_GT(brightness(expected.at(kMiddle, kMiddle)), 100);
        EXPECT_EQ(differences(expected, picture([&] { draw(face, {}, at({}, scale)); }), 1), 0);
    }
}

TEST_F(Rendering, InstancesDrawsThatShareAMesh) {
    const auto grid = [&] {
        for (int row = 0; row < 50; row++) {
            for (int column = 0; column < 50; column++) {
                const Vec3 place{column * 0.2 - 4.9, 4.9 - row * 0.2, 0};
                draw(box, glowing(column % 2 == 0 ? 0xff0000 : 0x00ff00), at(place, {0.2, 0.2, 0.2}));
            }
            draw(sphere, {}, at({0, 0, -5}));
        }
        draw(box, {}, at({100, 0, 0}));
        draw(box, {}, at({NAN, 0, 0}));
        draw(box, {}, at({}, {INFINITY, 1, 1}));
    };
    const Image image = picture(grid);
    EXPECT_EQ(made->stats().drawCalls, 2U);
    EXPECT_EQ(made->stats().instances, 2550U);
    EXPECT_EQ(made->stats().culled, 3U);
    EXPECT_EQ(countOf(image, kRed), kSize * kSize / 2);
    EXPECT_EQ(countOf(image, kGreen), kSize * kSize / 2);

    camera.culls = false;
    EXPECT_EQ(picture(grid), image);
    EXPECT_EQ(made->stats().instances, 2551U);

    const std::vector levels{MeshBuilder().sphere().build(), MeshBuilder().segments(6).sphere().build()};
    const Mesh ball = *made->createMesh(levels);
    picture([&] { draw(ball, {}, at({}, {0.4, 0.4, 0.4})); });
    EXPECT_EQ(made->stats().triangles, levels[1].indices.size() / 3);
    picture([&] { draw(ball, {}, at({}, {4, 4, 4})); });
    EXPECT_EQ(made->stats().triangles, levels[0].indices.size() / 3);
}

TEST_F(Rendering, ASceneFarFromTheOriginLooksTheSame) {
    const auto sceneAt = [&](Vec3 origin) {
        camera = {.position = origin + Vec3{0.013, 0.21, 0.57}};
        camera.lookAt(origin);
        environment.lights = {
            {.castsShadows = false}, // the grid of its shadow is fixed to the world
            {.kind = Light::Kind::Point, .position = origin + Vec3{0.1, 0.2, 0.2}, .castsShadows = true}};
        return picture([&] {
            draw(box, {}, at(origin + Vec3{-0.101, 0, 0}, {0.15, 0.15, 0.15}));
            draw(sphere, {}, at(origin + Vec3{0.103, 0, 0}, {0.2, 0.2, 0.2}));
        });
    };
    const Image home = sceneAt({});
    EXPECT_LT(countOf(home, kBlack), kSize * kSize * 9 / 10);
    EXPECT_EQ(differences(home, sceneAt({1e7, -1e7, 1e7}), 1), 0);
}

TEST_F(Rendering, RefusesWhatItCannotDraw) {
    for (const PixelSize size : {PixelSize{0, 10}, PixelSize{10, -1}, PixelSize{100'000, 100'000}})
        EXPECT_EQ(outcome(Renderer::create({.size = size})), "gpu.size");
    EXPECT_EQ(outcome(made->readImage()), "render.no-picture");
    EXPECT_EQ(outcome(made->createMesh(MeshData{.vertices = {{}}, .indices = {0, 0, 1}})), "render.mesh");
    EXPECT_EQ(outcome(made->createMesh(MeshData{.vertices = {{}}, .indices = {0, 0}})), "render.mesh");
    EXPECT_EQ(outcome(made->createMesh(MeshBuilder().box({NAN, 1, 1}).build())), "render.mesh");

    // An empty mesh, a mesh dropped before the frame ends, and settings that mean nothing.
    camera = {.position = {0, 0, 5}, .fieldOfView = NAN, .nearClip = -1, .farClip = INFINITY};
    const Image image = picture([&] {
        draw(*made->createMesh(MeshData{}), {}, {});
        draw(*made->createMesh(MeshBuilder().box().build()), {.color = {NAN, 9, -1}, .emissive = {1, 0, 0}}, {});
    });
    EXPECT_EQ(image.at(kMiddle, kMiddle), kRed);

    made = Renderer::create({.size = {1, 1}, .driver = gpu::DriverChoice::Software}); // the old one's meshes outlive it
    EXPECT_EQ(picture([] {}).at(0, 0), kBlack);
}

TEST(Device, ReportsABadShaderInsteadOfAborting) {
    Result<gpu::Device> device = gpu::Device::create({.driver = gpu::DriverChoice::Software});
    ASSERT_OK(device);
    EXPECT_EQ(outcome(device->createPipeline({.shader = "fn vertex("})), "gpu.validation");
    EXPECT_EQ(outcome(device->createBuffer(gpu::BufferUse::Vertices, gpu::kMaxBufferSize + 4)), "gpu.size");
}

} // namespace
} // namespace rondo::render
