// Materials, their maps, and posed meshes.
#include "render/rendering.hpp"

namespace rondo::render {
namespace {

using namespace test;
using enum assets::PixelFormat;

/// Red and green above blue and a hole.
const Image kQuarters{2, 2, {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 0}};

TEST_F(Rendering, MapsLieUprightAndMultiply) {
    const Texture quarters = texture(kQuarters);
    for (const auto& [mesh, world] : {std::pair(wall, Affine{}), std::pair(box, at({}, {10, 10, 1}))}) {
        const Image image = picture([&] { draw(mesh, {.albedoMap = quarters, .unlit = true}, world); });
        EXPECT_EQ(image.at(25, 25), kRed);
        EXPECT_EQ(image.at(75, 25), kGreen);
        EXPECT_EQ(image.at(25, 75), kBlue);
        EXPECT_EQ(brightness(image.at(75, 75)), 765); // alpha is ignored unless asked for
    }

    const Material shifted{
        .color = {0, 0, 0}, .emissive = {1, 1, 0}, .emissiveMap = quarters, .uvScale = {2, 1}, .uvOffset = {0.5F, 0}};
    const Image image = picture([&] { draw(wall, shifted, {}); });
    EXPECT_EQ(image.at(12, 25), kGreen);
    EXPECT_EQ(image.at(37, 25), kRed);
    EXPECT_EQ(image.at(62, 25), kGreen);
    EXPECT_EQ(image.at(37, 75), kBlack);
}

TEST_F(Rendering, MipmapsAverageLight) {
    Image checks{256, 256};
    for (int pixel = 0; pixel < 256 * 256; pixel++) {
        const std::uint8_t level = (pixel + pixel / 256) % 2 == 0 ? 255 : 0;
        checks.pixels.insert(checks.pixels.end(), {level, level, level, 255});
    }
    const Image image =
        picture([&] { draw(wall, {.albedoMap = texture(checks), .unlit = true}, at({}, {0.37, 0.37, 1})); });
    for (int x = 40; x < 60; x++) EXPECT_NEAR(image.at(x, kMiddle)[0], 188, 2);
}

TEST_F(Rendering, ATextureFillsAFewRowsAtATime) {
    const assets::TextureInfo info{.size = {37, 20}};
    const Texture map = made->createBlankTexture(info).value();
    for (int level = 0; level < info.levels(); level++)
        for (int row = 0; row < info.sizeOf(level).height; row++)
            made->writeRows(map, level, row, std::vector(info.bytesPerRow(level), std::byte{255}));
    for (const double scale : {1.0, 0.1, 0.03}) {
        const Image image = picture([&] { draw(wall, {.albedoMap = map, .unlit = true}, at({}, {scale, scale, 1})); });
        EXPECT_EQ(brightness(image.at(kMiddle, kMiddle)), 765);
    }
    EXPECT_EQ(outcome(made->createTexture({2, 2, {0}})), "image.size");
    EXPECT_EQ(outcome(made->createBlankTexture({.size = {9000, 1}})), "gpu.size");
}

TEST_F(Rendering, ABumpIsLitFromTheSideThatTheLightIsOn) {
    // Its quarters lean up, right, left and down.
    const Image slopes{2, 2, {128, 218, 218, 255, 218, 128, 218, 255, 37, 128, 218, 255, 128, 37, 218, 255}};
    const Material bumpy{.roughness = 1, .normalMap = texture(slopes, Linear8)};
    MeshData withTangents = MeshBuilder().box({10, 10, 1}).build();
    for (Vertex& vertex : withTangents.vertices) vertex.tangent = {127, 0, 0, 127};

    for (const Mesh& mesh : {wall, made->createMesh(withTangents).value()}) {
        for (const int mirror : {1, -1}) {
            const auto litFrom = [&](Vec3 side) {
                environment.lights = {{.direction = -side - Vec3{0, 0, 0.5}}};
                return picture([&] { draw(mesh, bumpy, at({}, {static_cast<double>(mirror), 1, 1})); });
            };
            const int left = kMiddle - 25 * mirror, right = kMiddle + 25 * mirror;
            const Image fromAbove = litFrom(kUp), fromRight = litFrom(kRight * mirror);
            EXPECT_GT(brightness(fromAbove.at(left, 25)), 600);
            EXPECT_EQ(fromAbove.at(right, 75), kBlack);
            EXPECT_GT(brightness(fromRight.at(right, 25)), 600);
            EXPECT_EQ(fromRight.at(left, 75), kBlack);
        }
    }
}

TEST_F(Rendering, TheOrmMapSetsOcclusionRoughnessAndMetalness) {
    const auto shown = [&](const Material& material) {
        return picture([&] { draw(sphere, material, at({}, {8, 8, 8})); });
    };
    const auto orm = [&](std::uint8_t r, std::uint8_t g, std::uint8_t b) {
        return texture({1, 1, {r, g, b, 255}}, Linear8);
    };
    environment.ambient = {0.5F, 0.5F, 0.5F};
    EXPECT_EQ(shown({.ormMap = orm(0, 255, 255)}).at(kMiddle, kMiddle), kBlack);
    EXPECT_EQ(differences(shown({.ormMap = orm(0, 255, 255), .occlusionStrength = 0}), shown({}), 1), 0);

    environment.lights = {Light{}};
    const Image expected = shown({.metalness = 0.8F, .roughness = 0.4F});
    EXPECT_EQ(differences(shown({.metalness = 1, .roughness = 1, .ormMap = orm(255, 102, 204)}), expected, 2), 0);
    EXPECT_GT(differences(shown({.metalness = 1, .roughness = 1}), expected, 10), 1000);
}

TEST_F(Rendering, HolesAndBacksShowWhenAsked) {
    environment.background = {1, 0, 1};
    const Pixel background{255, 0, 255, 255};
    Material material{.albedoMap = texture(kQuarters), .unlit = true};
    for (const Alpha alpha : {Alpha::Cutout, Alpha::Blend}) {
        material.alpha = alpha;
        const Image image = picture([&] { draw(wall, material, {}); });
        EXPECT_EQ(image.at(25, 25), kRed);
        EXPECT_EQ(image.at(75, 75), background);
    }

    environment.lights = {{.direction = kForward}};
    const Affine turned = Transform{.rotation = Quat::fromEulerDegrees({0, 180, 0})}.matrix();
    EXPECT_EQ(picture([&] { draw(wall, {}, turned); }).at(kMiddle, kMiddle), background);
    EXPECT_EQ(differences(picture([&] { draw(wall, {.doubleSided = true}, turned); }),
                          picture([&] { draw(wall, {}, {}); }), 1),
              0);
}

TEST_F(Rendering, JointsAndMorphTargetsMoveVertices) {
    // The box's top follows joint 1, and its second target makes it wider.
    const MeshData data = MeshBuilder().box({2, 2, 2}).build();
    std::vector<assets::Influences> influences;
    std::vector<assets::MorphDelta> morphs(data.vertices.size());
    for (const Vertex& vertex : data.vertices) {
        influences.push_back({{static_cast<std::uint16_t>(vertex.position[1] > 0)}, {0xffff}});
        morphs.push_back({.position = {vertex.position[0]}});
    }
    assets::Geometry geometry{
        .vertices = data.vertices, .indices = data.indices, .influences = influences, .morphs = morphs};
    assets::measure(geometry);
    const Mesh mesh = made->createMesh(geometry).value();
    const auto posed = [&](const Affine& world, const Pose& pose) {
        return picture([&] {
            made->setMaterial(glowing(0xff0000));
            made->draw(mesh, world, pose);
        });
    };
    EXPECT_EQ(countOf(posed({}, {}), kRed), 20 * 20);
    const std::array joints{Affine{}, at({0, 2, 0})};
    const std::array weights{1.F, 0.5F};
    EXPECT_EQ(countOf(posed({}, {.joints = joints}), kRed), 20 * 40);
    EXPECT_EQ(countOf(posed({}, {.morphWeights = weights}), kRed), 30 * 20);
    EXPECT_EQ(countOf(posed({}, {joints, weights}), kRed), 30 * 40);
    // At rest it would be out of view.
    EXPECT_EQ(countOf(posed(at({0, -7.5, 0}), {.joints = joints}), kRed), 20 * 5);

    picture([&] {
        for (int copy = 0; copy < 700; copy++) made->draw(mesh, {}, {joints, weights});
    });
    EXPECT_EQ(made->stats().drawCalls, 1U);

    geometry.influences = geometry.influences.first(3);
    EXPECT_EQ(outcome(made->createMesh(geometry)), "render.mesh");
}

} // namespace
} // namespace rondo::render
