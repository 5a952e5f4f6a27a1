#include "support/testing.hpp"
#include "typesetter.hpp"

#include <random>

namespace rondo::ui {
namespace {

Result<Font> fontFrom(std::string bytes) {
    return loadFont(std::make_shared<std::string>(std::move(bytes)));
}

/// The default font with a table renamed, and so without it.
std::string lacking(std::string_view table) {
    std::string bytes(textFontFile());
    bytes[bytes.find(table) + 3] = '_';
    return bytes;
}

class Typesetting : public testing::Test {
protected:
    double widthOf(std::string_view text, const TextStyle& style = {}) {
        typesetter.set(text, style);
        return typesetter.lines()[0].width;
    }
    /// How many glyphs each line has, if the lines may be as wide as `model`.
    std::vector<std::size_t> wrapped(std::string_view text, std::string_view model) {
        const double room = widthOf(model);
        typesetter.set(text, {.size = 1, .wrapWidth = room});
        std::vector<std::size_t> counts;
        for (const Typesetter::Line& line : typesetter.lines()) counts.push_back(line.count);
        return counts;
    }

    Typesetter typesetter;
};

TEST_F(Typesetting, PairsAreKernedByEitherKindOfTable) {
    const Font newer = fontFrom(lacking("kern")).value();
    EXPECT_LT(widthOf("AV"), widthOf("A") + widthOf("V") - 0.02);
    for (const char* pair : {"AV", "To", "LT", "P.", "Ya", "mm"})
        EXPECT_NEAR(widthOf(pair, {.font = newer}), widthOf(pair), 1e-6) << pair;
}

TEST_F(Typesetting, LinesBreakBetweenWordsIfTheyCan) {
    using Counts = std::vector<std::size_t>;
    EXPECT_EQ(wrapped("000 000 000", "000 000"), (Counts{6, 3}));
    EXPECT_EQ(wrapped("000   0000", "000 000"), (Counts{3, 4}));
    EXPECT_EQ(typesetter.glyphs()[3].x, 0);
    EXPECT_EQ(wrapped("00-0000", "00000"), (Counts{3, 4}));
    EXPECT_EQ(wrapped("0 0000000", "000"), (Counts{1, 3, 3, 1}));
    EXPECT_EQ(wrapped("00", "."), (Counts{1, 1}));
    EXPECT_EQ(wrapped("0\r\n\n00", "000"), (Counts{1, 0, 2}));
    EXPECT_EQ(wrapped("", "0"), (Counts{0}));
}

TEST_F(Typesetting, AFontFallsBackOnTheDefaults) {
    const Font mono = fontFrom(test::readFile(test::programPath("mono.ttf"))).value();
    EXPECT_EQ(widthOf("iiii", {.font = mono}), widthOf("WWWW", {.font = mono}));
    typesetter.set("a♥\uFE0F", {.font = mono});
    ASSERT_EQ(typesetter.glyphs().size(), 2U);
    EXPECT_EQ(typesetter.glyphs()[0].face, mono.get());
    EXPECT_NE(typesetter.glyphs()[1].face, mono.get());
    EXPECT_NE(typesetter.glyphs()[1].glyph, 0U);
}

TEST_F(Typesetting, WhatIsNoFontIsRefused) {
    const std::string_view good = textFontFile();
    EXPECT_OK(checkFont(good));
    for (const std::string_view bad :
         {std::string_view(), std::string_view("<html>"), good.substr(0, 9000), good.substr(0, good.size() - 100)})
        EXPECT_EQ(test::outcome(checkFont(bad)), "font.unreadable");
    EXPECT_EQ(test::outcome(checkFont(lacking("glyf"))), "font.unreadable");
}

TEST_F(Typesetting, ADamagedFontIsRefusedOrSetsText) {
    std::mt19937 random(7); // NOLINT(bugprone-random-generator-seed): repeatable
    const std::string whole = lacking("kern");
    int usable = 0;
    for (int round = 0; round < 20; round++) {
        std::string bytes = whole;
        for (int i = 0; i < 20 << round / 2; i++)
            bytes[400 + random() % (bytes.size() - 400)] = static_cast<char>(random());
        const Result<Font> font = fontFrom(bytes);
        if (!font) continue;
        usable++;
        typesetter.set("AVATAR To Åland", {.font = *font});
        EXPECT_EQ(typesetter.glyphs().size(), 13U);
        GlyphBitmap bitmap;
        for (const Typesetter::Placed& placed : typesetter.glyphs()) {
            placed.face->draw({.glyph = placed.glyph, .size = 64 * 40, .outline = 64}, 100, bitmap);
            EXPECT_LE(bitmap.width, 100);
        }
    }
    EXPECT_GT(usable, 0);
}

} // namespace
} // namespace rondo::ui
