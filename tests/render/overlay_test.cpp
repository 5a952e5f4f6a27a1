#include "render/rendering.hpp"

namespace rondo::render {
namespace {

using Rgba = std::array<std::uint8_t, 4>;

std::array<OverlayVertex, 6> rectangle(float left, float top, float right, float bottom, Rgba color) {
    const OverlayVertex a{left, top, 0, 0, color}, b{right, top, 1, 0, color};
    const OverlayVertex c{right, bottom, 1, 1, color}, d{left, bottom, 0, 1, color};
    return {a, b, c, a, d, c}; // wound both ways
}

Rgba pixelOf(const Image& image, std::size_t x, std::size_t y) {
    Rgba pixel;
    std::copy_n(&image.pixels[(y * image.width + x) * 4], 4, pixel.begin());
    return pixel;
}

TEST_F(Rendering, AnOverlayKeepsItsColoursAndEdgesWhateverTheScenesQuality) {
    made->setQuality({.resolution = 0.25});
    environment.exposure = 0.125;
    const Image image = picture([&] {
        made->drawOverlay(rectangle(10, 10, 51, 50, {200, 100, 50, 255}));
        made->drawOverlay(rectangle(20, 20, 30, 30, {0, 0, 255, 255}));
    });
    EXPECT_EQ(pixelOf(image, 50, 49), (Rgba{200, 100, 50, 255}));
    EXPECT_EQ(pixelOf(image, 10, 49), (Rgba{200, 100, 50, 255}));
    EXPECT_EQ(pixelOf(image, 51, 49), (Rgba{0, 0, 0, 255}));
    EXPECT_EQ(pixelOf(image, 25, 25), (Rgba{0, 0, 255, 255}));
    EXPECT_EQ(made->stats().overlayCalls, 1U);
}

TEST_F(Rendering, AnOverlayIsTexturedAndClipped) {
    const Texture halves = texture({2, 1, {255, 0, 0, 255, 0, 255, 0, 255}});
    const Image image = picture([&] {
        made->drawOverlay(rectangle(0, 0, 100, 100, {255, 255, 255, 255}), halves, gpu::Area{-20, 40, {500, 20}});
        made->drawOverlay(rectangle(0, 0, 100, 100, {255, 255, 255, 255}), {}, gpu::Area{200, 0, {10, 10}});
    });
    EXPECT_EQ(pixelOf(image, 10, 40), (Rgba{255, 0, 0, 255}));
    EXPECT_EQ(pixelOf(image, 90, 59), (Rgba{0, 255, 0, 255}));
    EXPECT_EQ(pixelOf(image, 90, 60), (Rgba{0, 0, 0, 255}));
}

TEST_F(Rendering, HalfBlackOverWhiteIsMiddleGrey) {
    const Image image = picture([&] {
        made->drawOverlay(rectangle(0, 0, 100, 100, {255, 255, 255, 255}));
        made->drawOverlay(rectangle(0, 0, 100, 100, {0, 0, 0, 128}));
    });
    EXPECT_NEAR(pixelOf(image, 50, 50)[0], 128, 12);
}

} // namespace
} // namespace rondo::render
