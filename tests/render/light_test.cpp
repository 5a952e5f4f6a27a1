// Lamps, shadows, the sky, fog, and developing the picture.
#include "render/rendering.hpp"

#include <cmath>

namespace rondo::render {
namespace {

using namespace test;

TEST_F(Rendering, HundredsOfLampsEachLightTheirOwnSpot) {
    environment.lights.clear();
    for (int index = 0; index < 400; index++) {
        const int row = index / 20, column = index % 20;
        environment.lights.push_back({.kind = index % 3 == 0 ? Light::Kind::Spot : Light::Kind::Point,
                                      .color = (row + column) % 2 == 0 ? Color{1, 0, 0} : Color{0, 1, 0},
                                      .intensity = 5,
                                      .direction = kForward,
                                      .position = {column * 0.5 - 4.75, 4.75 - row * 0.5, 0.15},
                                      .range = 0.3});
    }
    // The second camera sees the wall just as large.
    for (const Camera& lens : {camera, Camera{.position = {0, 0, 5}, .fieldOfView = 90}}) {
        camera = lens;
        const Image image = picture([&] { draw(wall, {}, {}); });
        EXPECT_EQ(made->stats().lamps, 400U);
        for (int index = 0; index < 400; index++)
            EXPECT_EQ(image.at(index % 20 * 5 + 2, index / 20 * 5 + 2),
                      (index / 20 + index % 20) % 2 == 0 ? kRed : kGreen)
                << index;
    }
}

TEST_F(Rendering, TheSunCastsShadowsEvenFromOutOfView) {
    environment.lights = {{.direction = {-1, 0, -1}}};
    Material caster, receiver;
    const auto scene = [&] {
        draw(wall, receiver, {});
        draw(box, caster, at({3, 2, 3}, {2, 2, 0.1}));
        draw(box, caster, at({40, -2, 40}, {2, 2, 0.1}));
    };
    const Image image = picture(scene);
    EXPECT_EQ(made->stats().culled, 1U);
    EXPECT_EQ(image.at(kMiddle, 30), kBlack);
    EXPECT_EQ(image.at(kMiddle, 70), kBlack);

    const auto unshadowed = [&] { return brightness(picture(scene).at(kMiddle, 30)) > 400; };
    for (bool* shadows : {&environment.lights[0].castsShadows, &caster.castsShadows, &receiver.receivesShadows}) {
        *shadows = false;
        EXPECT_TRUE(unshadowed());
        *shadows = true;
    }
    caster = {.albedoMap = texture({1, 1, {0, 0, 0, 0}}), .alpha = Alpha::Cutout};
    EXPECT_TRUE(unshadowed());
    caster.cutoff = 0;
    EXPECT_FALSE(unshadowed());
    made->setQuality({.shadowSize = 0});
    EXPECT_TRUE(unshadowed());
    EXPECT_EQ(made->stats().shadowCalls, 0U);
}

TEST_F(Rendering, CascadesShadeNearAndFarAndNothingElse) {
    const Mesh ground = made->createMesh(MeshBuilder().plane(400, 400).build()).value();
    environment.lights = {{.direction = {0.3, -1, 0}}};
    camera = {.position = {0, 2, 0}, .fieldOfView = 60};
    const auto bare = [&] { draw(ground, {.roughness = 1}, {}); };
    environment.lights[0].castsShadows = false;
    const Image unshadowed = picture(bare);
    environment.lights[0].castsShadows = true;

    for (const Quality& quality : {Quality{.shadowSize = 512}, Quality::low()}) {
        made->setQuality(quality);
        const Image lit = picture(bare);
        if (quality.antialias) {
            EXPECT_EQ(differences(lit, unshadowed, 2), 0);
        }
        for (const double distance : {4.0, 10.0, 24.0, 60.0}) {
            const Image image = picture([&] {
                bare();
                draw(box, {}, at({-30, 100, -distance}, {distance / 3, 1, distance}));
            });
            const int row = kMiddle + static_cast<int>(2 / distance / std::tan(radians(30)) * kMiddle);
            EXPECT_EQ(image.at(kMiddle, row), kBlack) << distance;
            EXPECT_EQ(image.at(90, row), lit.at(90, row)) << distance;
        }
    }
}

TEST_F(Rendering, LampsCastShadows) {
    const Light point{
        .kind = Light::Kind::Point, .intensity = 3, .position = {0, 0, 2}, .range = 20, .castsShadows = true};
    Light spot = point;
    spot.kind = Light::Kind::Spot;
    spot.direction = kForward;
    spot.innerCone = spot.outerCone = 64;
    for (const Light& lamp : {point, spot}) {
        environment.lights = {lamp};
        const Image image = picture([&] {
            draw(wall, {}, {});
            draw(sphere, glowing(0xffffff), at(lamp.position, {0.3, 0.3, 0.3})); // a bulb does not hide its light
            for (const Vec3 side : {kRight, -kRight, kUp, -kUp, Vec3{0.4, 0.4, 0}})
                draw(box, {}, at(side * 1.5 + Vec3{0, 0, 1}, {0.5, 0.5, 0.1}));
        });
        for (const auto& [x, y] : {std::pair(80, 50), {20, 50}, {50, 20}, {50, 80}, {63, 37}})
            EXPECT_EQ(image.at(x, y), kBlack) << x << ' ' << y;
        for (const auto& [x, y] : {std::pair(30, 30), {70, 70}, {30, 70}, {44, 56}})
            EXPECT_GT(brightness(image.at(x, y)), 500) << x << ' ' << y;
    }
}

TEST_F(Rendering, TheSkyShowsAndLights) {
    camera = {.position = {0, 0, 5}, .fieldOfView = 90};
    environment.sky = Sky{.zenith = {0, 0, 1}, .horizon = {0, 0, 1}, .ground = {1, 0, 0}};
    const auto ball = [&](const Material& material) {
        return picture([&] { draw(sphere, material, at({}, {4, 4, 4})); });
    };
    Image image = ball({.roughness = 1});
    EXPECT_EQ(image.at(kMiddle, 5), kBlue);
    EXPECT_GT(image.at(kMiddle, 95)[0], image.at(kMiddle, 95)[2] + 100);
    EXPECT_GT(image.at(kMiddle, 33)[2], image.at(kMiddle, 33)[0] + 80);
    EXPECT_GT(image.at(kMiddle, 67)[0], image.at(kMiddle, 67)[2] + 80);

    // Green on the left, and red on the right.
    Image halves{64, 32};
    for (int pixel = 0; pixel < 64 * 32; pixel++)
        std::ranges::copy(pixel % 64 < 32 ? kGreen : kRed, std::back_inserter(halves.pixels));
    environment.sky = Sky{.panorama = texture(halves)};
    image = ball({.metalness = 1, .roughness = 0});
    EXPECT_EQ(image.at(5, kMiddle), kGreen);
    EXPECT_EQ(image.at(95, kMiddle), kRed);
    EXPECT_GT(image.at(44, kMiddle)[1], image.at(44, kMiddle)[0] + 220);
    EXPECT_GT(image.at(56, kMiddle)[0], image.at(56, kMiddle)[1] + 220);
    image = ball({.roughness = 1});
    EXPECT_NEAR(image.at(kMiddle, kMiddle)[0], 190, 12); // it faces half of each
    EXPECT_GT(image.at(33, kMiddle)[1], image.at(33, kMiddle)[0] + 80);

    environment.sky->rotation = 180;
    environment.sky->visible = false;
    image = ball({.metalness = 1, .roughness = 0});
    EXPECT_EQ(image.at(5, kMiddle), kBlack);
    EXPECT_GT(image.at(44, kMiddle)[0], image.at(44, kMiddle)[1] + 220);
}

TEST_F(Rendering, FogThickensWithDistance) {
    const auto seenAt = [&](double distance) {
        return picture([&] { draw(wall, glowing(0xff0000), at({0, 0, 10 - distance})); }).at(kMiddle, kMiddle);
    };
    environment.fog = Fog{.color = Color{0, 0, 1}, .start = 10, .end = 30};
    EXPECT_EQ(seenAt(9), kRed);
    EXPECT_NEAR(seenAt(20)[0], 188, 1);
    EXPECT_NEAR(seenAt(20)[2], 188, 1);
    EXPECT_EQ(seenAt(31), kBlue);
    environment.fog = Fog{.density = std::numbers::ln2 / 40};
    EXPECT_NEAR(seenAt(40)[0], 188, 1);
}

TEST_F(Rendering, EmissiveSurfacesGlowAndLitOnesDoNot) {
    environment = {.background = {0, 0, 0}, .ambient = {0, 0, 0}, .lights = {{.direction = kForward}}};
    const auto scene = [&] {
        draw(box, glowing(0x00c000), at({-3, 0, 0}, {2, 2, 2}));
        draw(box, {.color = {1, 0, 0}, .roughness = 1}, at({3, 0, 0}, {2, 2, 2}));
    };
    Image image = picture(scene);
    EXPECT_GT(image.at(32, kMiddle)[1], 20);
    EXPECT_EQ(image.at(67, kMiddle), kBlack);

    environment.emissiveFactor = 0;
    image = picture(scene);
    EXPECT_EQ(image.at(32, kMiddle), kBlack);
    EXPECT_LE(image.at(20, kMiddle)[1], image.at(20, kMiddle)[0]);

    environment.emissiveFactor = 1;
    made->setQuality({.bloom = false});
    EXPECT_EQ(picture(scene).at(32, kMiddle), kBlack);
}

TEST_F(Rendering, ToneMappingKeepsBrightLightsApartAndTheBackgroundExact) {
    environment.background = Color::hex(0xfffaf0);
    const auto shown = [&](float light) {
        const Image image = picture([&] { draw(box, {.emissive = {1, 1, 1}, .emissiveIntensity = light}, {}); });
        EXPECT_EQ(image.at(0, 0), (Pixel{0xff, 0xfa, 0xf0, 255}));
        return image.at(kMiddle, kMiddle)[0];
    };
    EXPECT_EQ(shown(1), shown(2));
    for (const ToneMapping mapping : {ToneMapping::Filmic, ToneMapping::Neutral}) {
        environment.toneMapping = mapping;
        EXPECT_GT(shown(2), shown(1) + 5);
    }
    EXPECT_NEAR(shown(0.5F), 188, 1);
    environment.exposure = 0.125F;
    EXPECT_NEAR(shown(4), 188, 1);
}

TEST_F(Rendering, QualityChangesBetweenFrames) {
    environment = {.sky = Sky{}};
    const auto scene = [&] {
        draw(wall, {.albedoMap = texture({1, 1, {200, 180, 90, 255}})}, at({}, {0.8, 0.8, 1}));
        draw(sphere, {}, at({0, 0, 2}, {3, 3, 3}));
    };
    const Quality first = made->quality();
    const Image expected = picture(scene);
    for (const Quality& quality :
         {Quality::low(), Quality::medium(), Quality{.shadowSize = 256, .cascades = 99, .resolution = 0.5}}) {
        made->setQuality(quality);
        const Image image = picture(scene);
        EXPECT_GT(differences(image, expected, 8), 0);
        EXPECT_LT(differences(image, expected, 8), 1500);
    }
    EXPECT_EQ(made->quality().cascades, 4);
    made->setQuality(first);
    EXPECT_EQ(picture(scene), expected);
}

} // namespace
} // namespace rondo::render
