// Sprites in flat scenes and among meshes.
#include "rendering.hpp"

#include <cmath>

namespace rondo::render {
namespace {

using namespace test;

constexpr Pixel kWhite{255, 255, 255, 255};

Image imageOf(int width, int height, const std::function<Pixel(int x, int y)>& color) {
    Image image{width, height};
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) image.pixels.append_range(color(x, y));
    return image;
}

Sprite square(Vec3 centre, double size, std::uint32_t rgb = 0xffffff) {
    return {.centre = centre, .right = kRight * size, .up = kUp * size, .tint = Color::hex(rgb)};
}

class Sprites : public Rendering {
protected:
    Image flatPicture(const std::function<void()>& draws) {
        made->beginFrame();
        made->bind(camera, environment, flat);
        draws();
        EXPECT_OK(made->endFrame());
        return made->readImage().value();
    }

    /// Four by four frames of four pixels: one is green, and all the others red.
    Texture sheet() {
        return texture(imageOf(16, 16, [](int x, int y) { return x / 4 == 1 && y / 4 == 2 ? kGreen : kRed; }));
    }

    static constexpr Frame kGreenFrame{4, 8, 4, 4};
    Flat flat;
};

TEST_F(Sprites, EveryColourComesOutExactlyAndAtFullSize) {
    const Image art = imageOf(kSize, kSize, [](int x, int y) {
        const int index = y * kSize + x;
        const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
        return Pixel{byte(index), byte(index * 7), byte(index / 3), 255};
    });
    environment.toneMapping = ToneMapping::Filmic;
    made->setQuality({.resolution = 0.25});
    EXPECT_EQ(differences(flatPicture([&] { made->draw(texture(art), square({}, 10)); }), art), 0);

    const Image enlarged = imageOf(kSize, kSize, [&](int x, int y) { return art.at(x / 5, y / 5); });
    Sprite corner = square({}, 10);
    corner.frame = {0, 0, 20, 20};
    EXPECT_EQ(differences(flatPicture([&] { made->draw(texture(art), corner); }), enlarged), 0);
}

TEST_F(Sprites, BlendsAsAPaintProgramDoes) {
    environment.background = Color::hex(0x204060);
    const auto middle = [&](const Sprite& sprite) {
        return flatPicture([&] { made->draw(Texture(), sprite); }).at(kMiddle, kMiddle);
    };
    EXPECT_EQ(middle({.tint = {1, 1, 1, 0}}), (Pixel{0x20, 0x40, 0x60, 255}));
    EXPECT_EQ(middle({.tint = {0, 0, 0, 0.5}}), (Pixel{0x10, 0x20, 0x30, 255}));
    EXPECT_EQ(middle({.tint = Color::hex(0x1010f0), .additive = true}), (Pixel{0x30, 0x50, 0xff, 255}));
    EXPECT_EQ(middle({.tint = Color::hex(0xff0000), .flash = 1}), kWhite);
}

TEST_F(Sprites, TilesLeaveNoSeamsAndShowNothingOfOtherFrames) {
    const Texture tiles = sheet();
    for (int trial = 0; trial < 24; trial++) {
        camera.position = {trial * 0.025, trial * 0.0371, 0};
        camera.height = 3 + trial * 1.25;
        const Image image = flatPicture([&] {
            for (int index = 0; index < 100 * 100; index++) {
                const int column = index % 100, row = index / 100;
                Sprite tile = square({(column - 50) * 0.4, (row - 50) * 0.4, 0}, 0.4);
                tile.frame = kGreenFrame;
                tile.smooth = trial % 2 == 0;
                tile.snaps = true;
                tile.additive = true; // so that an overlap would show too
                tile.tint = Color::hex(0x646464);
                made->draw(tiles, tile);
            }
        });
        ASSERT_EQ(countOf(image, {0, 100, 0, 255}), kSize * kSize) << trial;
    }
}

TEST_F(Sprites, ASmoothEdgeHasNoDarkFringe) {
    environment.background = {1, 1, 1};
    Sprite sprite = square({}, 10);
    sprite.smooth = true;
    const Texture half = texture(imageOf(2, 1, [](int x, int) { return x == 0 ? kWhite : Pixel{}; }));
    const Image white = imageOf(kSize, kSize, [](int, int) { return kWhite; });
    EXPECT_EQ(differences(flatPicture([&] { made->draw(half, sprite); }), white, 1), 0);
}

TEST_F(Sprites, ADistantPictureIsAveraged) {
    const Texture stripes = texture(imageOf(256, 256, [](int x, int) { return x % 2 == 0 ? kWhite : kBlack; }));
    const Image image = flatPicture([&] { made->draw(stripes, square({}, 2.3)); });
    for (int x = 40; x < 60; x++) EXPECT_NEAR(image.at(x, kMiddle)[0], 128, 1);
}

TEST_F(Sprites, LayersThenOrderThenTurnDecideWhatIsInFront) {
    const auto front = [&](std::int16_t redLayer, std::uint32_t redOrder) {
        const Image image = flatPicture([&] {
            made->draw(Texture(), {.tint = Color::hex(0xff0000), .layer = redLayer, .order = redOrder});
            made->draw(Texture(), {.tint = Color::hex(0x0000ff), .layer = 0, .order = 1 << 20});
        });
        return image.at(kMiddle, kMiddle);
    };
    EXPECT_EQ(front(1, 0), kRed);
    EXPECT_EQ(front(-1, UINT32_MAX), kBlue);
    EXPECT_EQ(front(0, (1 << 20) + 1), kRed);
    EXPECT_EQ(front(0, 1 << 20), kBlue);
}

TEST_F(Sprites, FiftyThousandOfManySheetsAndLayersTakeOneCall) {
    std::vector<Texture> sheets;
    sheets.reserve(12);
    for (int index = 0; index < 12; index++)
        sheets.push_back(texture(imageOf(200 + index, 100, [](int, int) { return kGreen; })));
    const Image image = flatPicture([&] {
        for (int index = 0; index < 51'000; index++) {
            const int column = index % 250, row = index / 250;
            Sprite sprite = square({column * 0.04 - 5, row * 0.05 - 5 + (row >= 200 ? 1 : 0), 0}, 0.15);
            sprite.frame = {0, 0, 2, 2};
            sprite.layer = static_cast<std::int16_t>(index % 7 - 3);
            sprite.additive = index % 5 == 0;
            made->draw(sheets[index % sheets.size()], sprite);
        }
    });
    EXPECT_EQ(countOf(image, kGreen), kSize * kSize);
    EXPECT_EQ(made->stats().sprites, 50'000U);
    EXPECT_EQ(made->stats().culled, 1000U);
    EXPECT_EQ(made->stats().drawCalls, 1U);
}

TEST_F(Sprites, TheAtlasGrowsAndFollowsEdits) {
    const Texture first = sheet();
    Sprite sprite = square({}, 10);
    sprite.frame = kGreenFrame;
    for (int side = 100; side < 900; side += 150) {
        const Image image = flatPicture([&] {
            made->draw(first, sprite);
            made->draw(texture(imageOf(side, 3 + side / 2, [](int, int) { return kBlue; })), square({}, side * 0.004));
        });
        EXPECT_EQ(image.at(1, 1), kGreen);
        EXPECT_EQ(image.at(kMiddle, kMiddle), kBlue);
    }
    const Image blue = imageOf(16, 16, [](int, int) { return kBlue; });
    made->writeRows(first, 0, 0, std::as_bytes(std::span(blue.pixels)));
    EXPECT_EQ(flatPicture([&] { made->draw(first, sprite); }), imageOf(kSize, kSize, [](int, int) { return kBlue; }));
}

TEST_F(Sprites, AFlatScenesMeshesLieUnderLayerZero) {
    const Image image = flatPicture([&] {
        Sprite behind = square({}, 8, 0xff0000);
        behind.layer = -1;
        made->draw(Texture(), square({}, 2, 0x0000ff));
        made->draw(Texture(), behind);
        draw(box, glowing(0x00ff00), at({}, {4, 4, 4}));
    });
    EXPECT_EQ(countOf(image, kBlue), 20 * 20);
    EXPECT_EQ(countOf(image, kGreen), 40 * 40 - 20 * 20);
    EXPECT_EQ(countOf(image, kRed), 80 * 80 - 40 * 40);
}

TEST_F(Sprites, OnlyWhatGlowsSpills) {
    const Image image = flatPicture([&] {
        Sprite lamp = square({-3, 0, 0}, 1, 0xff0000);
        lamp.glow = 1;
        made->draw(Texture(), lamp);
        made->draw(Texture(), square({3, 0, 0}, 1, 0x00ff00));
    });
    EXPECT_EQ(image.at(20, kMiddle), kRed);
    EXPECT_GT(image.at(27, kMiddle)[0], 20);
    EXPECT_EQ(image.at(73, kMiddle), kBlack);
}

TEST_F(Sprites, LightFallsOnAllButTheUnlit) {
    flat = {.lit = true,
            .ambient = {0.2F, 0.2F, 0.2F},
            .lights = {{.position = {-3, 3, 0}, .color = {1, 0, 0}, .radius = 2}}};
    const Image image = flatPicture([&] {
        made->draw(Texture(), square({}, 10));
        made->draw(Texture(), {.unlit = true});
    });
    EXPECT_EQ(image.at(90, 90), (Pixel{51, 51, 51, 255}));
    EXPECT_EQ(image.at(20, 20), (Pixel{255, 51, 51, 255}));
    EXPECT_NEAR(image.at(30, 20)[0], 51 + 121, 4);
    EXPECT_EQ(image.at(kMiddle, kMiddle), kWhite);
}

TEST_F(Sprites, InASceneMeshesHideThemAndTheNearestIsInFront) {
    const Image image = picture([&] {
        made->draw(Texture(), square({0, 0, 3}, 2, 0x0000ff));
        made->draw(Texture(), square({0, 0, 2.5}, 3, 0xff0000));
        made->draw(Texture(), square({0, 0, -3}, 8, 0xff0000));
        draw(box, glowing(0x00ff00), at({}, {4, 4, 4}));
    });
    EXPECT_EQ(countOf(image, kBlue), 20 * 20);
    EXPECT_EQ(countOf(image, kGreen), 40 * 40 - 30 * 30);
    EXPECT_EQ(made->stats().drawCalls, 2U);
}

TEST_F(Sprites, InASceneTheyAddToTheBareBackground) {
    environment.background = {0, 0, 1};
    const Image image = picture([&] { made->draw(Texture(), {.tint = Color::hex(0x800000), .additive = true}); });
    EXPECT_NEAR(image.at(kMiddle, kMiddle)[0], 188, 2); // half of the light
    EXPECT_EQ(image.at(kMiddle, kMiddle)[2], 255);
}

TEST_F(Sprites, AnInsetHoldsTheWholePictureAndItsOverlay) {
    environment.background = {0, 0, 1};
    const std::array<OverlayVertex, 3> wedge{{{-500, 5}, {500, 5}, {0, -500}}};
    for (const bool isFlat : {true, false}) {
        made->beginFrame(gpu::Area{40, 20, {50, 50}});
        isFlat ? made->bind(camera, environment, flat) : made->bind(camera, environment);
        made->draw(Texture(), square({4, -4, 0}, 2, 0xff0000));
        made->drawOverlay(wedge);
        made->leaveInset();
        made->drawOverlay(wedge);
        ASSERT_OK(made->endFrame());
        const Image image = made->readImage().value();
        EXPECT_EQ(countOf(image, kRed), 10 * 10);
        EXPECT_EQ(image.at(89, 69), kRed);
        EXPECT_EQ(countOf(image, kWhite), 5 * 50 + 5 * kSize);
        EXPECT_EQ(countOf(image, kBlack), 95 * kSize - 50 * 50);
    }
}

TEST_F(Sprites, NonsenseDrawsNothing) {
    const auto nonsense = [&] {
        made->draw(Texture(), square({NAN, 0, 0}, 1));
        made->draw(Texture(), square({}, HUGE_VAL));
        made->draw(Texture(), square({}, 0));
        made->draw(sheet(), {.frame = {16, 0, 4, 4}});
        made->draw(sheet(), {.frame = {-1, INT32_MAX, INT32_MAX, 4}});
    };
    EXPECT_EQ(countOf(flatPicture(nonsense), kBlack), kSize * kSize);
    EXPECT_EQ(countOf(picture(nonsense), kBlack), kSize * kSize);
}

} // namespace
} // namespace rondo::render
