#include "support/testing.hpp"

#include <rondo/render/renderer.hpp>
#include <rondo/ui/painter.hpp>

#include <cmath>
#include <functional>

namespace rondo::ui {
namespace {

using render::Image;
using Rgba = std::array<std::uint8_t, 4>;

/// The smallest box around all that is not black.
Box inkOf(const Image& image) {
    int left = image.width, top = image.height, right = 0, bottom = 0;
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            if (image.at(x, y) == Rgba{0, 0, 0, 255}) continue;
            left = std::min(left, x), right = std::max(right, x + 1);
            top = std::min(top, y), bottom = std::max(bottom, y + 1);
        }
    }
    return right == 0 ? Box() : Box{1.0 * left, 1.0 * top, 1.0 * right - left, 1.0 * bottom - top};
}

class Painting : public testing::Test {
protected:
    static constexpr Box kWhole{0, 0, 200, 100};

    Image picture(const std::function<void()>& paint) {
        renderer.beginFrame();
        renderer.bind({}, {.background = {0, 0, 0}, .lights = {}, .bloom = 0});
        painter.beginFrame();
        paint();
        EXPECT_OK(renderer.endFrame());
        return renderer.readImage().value();
    }
    Image written(std::string_view text, const TextStyle& style = {}) {
        return picture([&] { painter.text(text, kWhole, style); });
    }

    render::Renderer renderer =
        render::Renderer::create({.size = {200, 100}, .driver = gpu::DriverChoice::Software}).value();
    Painter painter{renderer};
};

TEST_F(Painting, TextIsAlignedAndFillsWhatWasMeasured) {
    const double width = painter.measure("HELLO", {}).width;
    const Box left = inkOf(written("HELLO"));
    EXPECT_NEAR(left.x, 1, 1);
    EXPECT_NEAR(left.width, width, 4);
    EXPECT_NEAR(left.y + left.height / 2, 50, 1);
    EXPECT_NEAR(inkOf(written("HELLO", {.align = Align::Center})).x - left.x, (200 - width) / 2, 1);
    EXPECT_NEAR(inkOf(written("HELLO", {.align = Align::Right})).x - left.x, 200 - width, 1);
}

TEST_F(Painting, TextIsCrispAtEverySize) {
    for (const double size : {18.0, 33.3, 90.0, 380.0}) {
        // Across the stem of an I, only the two pixels at its edges may be grey.
        const Image image = written("I", {.size = size});
        int white = 0, grey = 0;
        for (int x = 0; x < image.width; x++) {
            const int light = image.at(x, 50)[0];
            white += light == 255;
            grey += light > 0 && light < 255;
        }
        EXPECT_NEAR(white, size * 0.126, 2) << size;
        EXPECT_LE(grey, 2) << size;
    }
}

TEST_F(Painting, AnOutlineSurroundsTheLettersAndAShadowLiesBelow) {
    const Box plain = inkOf(written("O", {.size = 60, .align = Align::Center}));
    const Image outlined = written("O", {.size = 60, .align = Align::Center, .outline = 4, .outlineColor = {1, 0, 0}});
    EXPECT_NEAR(inkOf(outlined).width, plain.width + 8, 1);
    EXPECT_EQ(outlined.at(static_cast<int>(plain.x) - 2, 50), (Rgba{255, 0, 0, 255}));

    const Image shadowed = picture([&] {
        painter.panel(kWhole);
        painter.text("O", kWhole, {.size = 60, .align = Align::Center, .shadow = 4});
    });
    EXPECT_LT(shadowed.at(100, static_cast<int>(plain.y + plain.height) + 1)[0], 160);
    EXPECT_EQ(shadowed.at(100, static_cast<int>(plain.y) - 2)[0], 255);
}

TEST_F(Painting, BadBytesAreReplacementCharacters) {
    EXPECT_EQ(written("a\xff\xe2\x82z"), written("a\uFFFD\uFFFD\uFFFDz"));
    EXPECT_NE(written("\uFFFD"), written("\U0010FFFD"));
}

TEST_F(Painting, APanelHasSharpSidesSmoothCornersAndABorder) {
    const Image image = picture([&] {
        painter.panel({20.3, 9.8, 100, 60}, {.color = {0, 0, 1}, .radius = 20, .border = 3, .borderColor = {0, 1, 0}});
    });
    EXPECT_EQ(inkOf(image), (Box{20, 10, 100, 60}));
    EXPECT_EQ(image.at(20, 40), (Rgba{0, 255, 0, 255}));
    EXPECT_EQ(image.at(22, 40), (Rgba{0, 255, 0, 255}));
    EXPECT_EQ(image.at(23, 40), (Rgba{0, 0, 255, 255}));
    EXPECT_EQ(image.at(22, 12), (Rgba{0, 0, 0, 255}));
    int partial = 0;
    for (int x = 20; x < 40; x++) partial += image.at(x, 11)[1] > 0 && image.at(x, 11)[1] < 250;
    EXPECT_GE(partial, 2);
}

TEST_F(Painting, NumbersThatMakeNoSenseDrawNothing) {
    const Image image = picture([&] {
        for (const double bad : {double{NAN}, HUGE_VAL, -1e300}) {
            painter.panel({0, 0, bad, 10});
            painter.panel({bad, 0, 10, 10});
            painter.text("a", {bad, 0, 10, 10});
            painter.text("a", kWhole, {.size = bad});
        }
    });
    EXPECT_EQ(inkOf(image), Box());
}

TEST_F(Painting, TheAtlasIsBoundedAndOldGlyphsComeBack) {
    const Image first = written("Rondo");
    for (int frame = 0; frame < 12; frame++) {
        picture([&] {
            for (int i = 0; i < 9; i++) painter.text("W", kWhole, {.size = 400 - 0.25 * (frame * 9 + i)});
        });
    }
    EXPECT_EQ(painter.pageCount(), Painter::kMaxPages);
    EXPECT_EQ(written("Rondo"), first);

    // A frame that wants more than there is room for keeps what it drew first.
    const Image crowded = picture([&] {
        painter.text("Rondo", kWhole);
        for (int i = 0; i < 120; i++) painter.text("W", {199, 0, 0, 100}, {.size = 400 - 0.25 * i});
    });
    for (int x = 0; x < 100; x++) EXPECT_EQ(crowded.at(x, 50), first.at(x, 50));
}

TEST_F(Painting, ASteadyFrameIsOneCallAndAllocatesNothing) {
    std::size_t allocations = 0;
    for (int frame = 0; frame < 3; frame++) {
        picture([&] {
            const std::size_t before = test::allocationCount();
            for (int i = 0; i < 4; i++) {
                painter.panel(kWhole, {.radius = 8});
                painter.text("Some text that is wrapped ♥", kWhole, {.wrapWidth = 150, .outline = 1});
            }
            allocations = test::allocationCount() - before;
        });
    }
    EXPECT_EQ(allocations, 0U);
    EXPECT_EQ(renderer.stats().overlayCalls, 1U);
}

} // namespace
} // namespace rondo::ui
