#include "render/rendering.hpp"

#include <cmath>

namespace rondo::render {
namespace {

using namespace test;
using assets::makeSplat;

class Splats : public Rendering {
protected:
    Cloud cloudOf(const std::vector<assets::Splat>& splats, const std::vector<std::int8_t>& harmonics = {}) {
        const auto count = static_cast<std::uint32_t>(splats.size());
        const Cloud cloud =
            made->createBlankCloud(
                    {.count = count, .degree = static_cast<std::uint32_t>(harmonics.size() / 16 / count), .radius = 10})
                .value();
        made->append(cloud, {splats, harmonics});
        return cloud;
    }

    Pixel middleOf(const Cloud& cloud) {
        return picture([&] { made->draw(cloud, {}); }).at(kMiddle, kMiddle);
    }

    void lookFrom(Vec3 position) {
        camera = {.position = position};
        camera.lookAt({});
    }
};

TEST_F(Splats, FadeAsAGaussianAlongTheirOwnAxes) {
    // Two metres long, and turned an eighth of a circle to rise to the right.
    const Cloud cloud = cloudOf({makeSplat({}, {1, 1, 1, 1}, {2, 0.3F, 0.3F}, {0, 0, 0.3827F, 0.9239F})});
    for (const Camera& lens : {camera, Camera{.position = {0, 0, 5}, .fieldOfView = 90}}) {
        camera = lens;
        const Image image = picture([&] { made->draw(cloud, {}); });
        EXPECT_GT(image.at(kMiddle, kMiddle)[0], 250);
        EXPECT_NEAR(image.at(64, 35)[0], 202, 4); // one deviation out, it is 0.6 as bright
        EXPECT_EQ(image.at(64, 64), kBlack);
    }
}

TEST_F(Splats, NearerOnesAndMeshesHideFartherOnes) {
    std::vector<assets::Splat> splats;
    for (int index = 0; index < 3000; index++) {
        const float z = static_cast<float>(index * 7919 % 3000) / 1500 - 1;
        splats.push_back(makeSplat({0, 0, z}, {z > 0 ? 1.F : 0.F, 0, z > 0 ? 0.F : 1.F, 0.5F}, {0.2F, 0.2F, 0.2F}));
    }
    const Cloud cloud = cloudOf(splats);
    lookFrom({0, 0, 10});
    EXPECT_EQ(middleOf(cloud), kRed);
    EXPECT_EQ(made->stats().splats, 3000U);
    lookFrom({0, 0, -10});
    EXPECT_EQ(middleOf(cloud), kBlue);

    camera = {.position = {0, 0, 10}, .projection = Camera::Projection::Orthographic};
    const Image image = picture([&] {
        made->draw(cloud, Transform{{-3, 0, 0}, Quat::fromEulerDegrees({0, 180, 0})}.matrix());
        made->draw(cloud, {});
        made->draw(cloud, at({3, 0, 0}));
        draw(box, glowing(0x00ff00), at({3, 0, 2}));
        draw(box, glowing(0x00ff00), at({0, 0, -2}));
        draw(box, glowing(0x00ff00, 0.5F), at({-3, 0, -3}));
    });
    EXPECT_EQ(image.at(20, kMiddle), kBlue);
    EXPECT_EQ(image.at(kMiddle, kMiddle), kRed);
    EXPECT_EQ(image.at(80, kMiddle), kGreen);
}

TEST_F(Splats, EachHarmonicChangesTheColourAsItShould) {
    const Vec3 along = normalized(Vec3{0.5, -0.35, 0.79});
    lookFrom(along * -10);
    // The real harmonics, with the Condon-Shortley sign, from the associated Legendre functions.
    int index = 0;
    for (unsigned degree = 1; degree <= 3; degree++) {
        for (int order = -static_cast<int>(degree); order <= static_cast<int>(degree); order++, index++) {
            const double turn = std::abs(order) * std::atan2(along.y, along.x);
            const double around = order == 0 ? 1 : std::numbers::sqrt2 * (order > 0 ? std::cos(turn) : std::sin(turn));
            const double expected = std::sph_legendre(degree, std::abs(order), std::acos(along.z)) * around;

            std::vector<std::int8_t> harmonics(16 * degree);
            harmonics[3 * index + index % 3] = 64;
            const Pixel shown = middleOf(cloudOf({makeSplat({}, {0.5F, 0.5F, 0.5F, 1}, {2, 2, 2})}, harmonics));
            for (int channel = 0; channel < 3; channel++)
                EXPECT_NEAR(shown[channel], 255 * (0.5 + (channel == index % 3 ? expected * 64 / 127 : 0)), 2) << index;
        }
    }
}

TEST_F(Splats, ACloudIsDrawnWhileItGrows) {
    const Cloud cloud = made->createBlankCloud({.count = 2, .radius = 5}).value();
    EXPECT_EQ(middleOf(cloud), kBlack);
    made->append(cloud, {std::array{makeSplat({}, {1, 0, 0, 1}, {2, 2, 2})}});
    EXPECT_GT(middleOf(cloud)[0], 250);
    made->append(cloud, {std::array{makeSplat({0, 0, 1}, {0, 1, 0, 1}, {2, 2, 2})}});
    EXPECT_GT(middleOf(cloud)[1], 250);
    EXPECT_EQ(outcome(made->createBlankCloud({.count = 5'000'001})), "render.cloud");
}

} // namespace
} // namespace rondo::render
