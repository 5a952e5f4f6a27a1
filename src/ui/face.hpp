// One font file. This is the only code that names FreeType.
#pragma once

#include "pair_kerning.hpp"

#include <rondo/ui/font.hpp>

#include <array>
#include <vector>

namespace rondo::ui {

/// How a glyph is to be drawn. Lengths are in 64ths of a pixel.
struct GlyphForm {
    std::uint32_t glyph = 0;
    std::int32_t size = 0;
    std::int32_t outline = 0; ///< It is made fatter by so much all round.
    std::int16_t shift = 0;   ///< Rightwards.
    bool bold = false;

    bool operator==(const GlyphForm&) const = default;
};

struct GlyphBitmap {
    int left = 0, top = 0; ///< Of its corner from the pen, rightwards and upwards.
    int width = 0, height = 0;
    std::vector<std::uint8_t> coverage; ///< Rows from the top.
};

class Face {
public:
    /// How much wider bold makes a glyph, in ems.
    static constexpr double kBoldness = 0.04;

    struct Glyph {
        std::uint32_t index = 0; ///< 0 for a character that the font lacks.
        float advance = 0;       ///< In ems.
    };

    /// `file` must outlive the face, which `owner` may see to.
    [[nodiscard]] static Result<Font> open(std::string_view file, std::shared_ptr<const std::string> owner = {});
    Face();
    Face(const Face&) = delete;
    Face& operator=(const Face&) = delete;
    ~Face();

    /// No two faces have the same.
    [[nodiscard]] std::uint64_t serial() const { return serial_; }
    [[nodiscard]] Glyph find(char32_t character) const {
        return character < latin_.size() ? latin_[character] : lookUp(character);
    }
    /// In ems.
    [[nodiscard]] double kerning(std::uint32_t left, std::uint32_t right) const;
    /// A glyph that is broken, or has a side longer than `largest`, comes out empty.
    void draw(const GlyphForm& form, int largest, GlyphBitmap& out);

private:
    struct Handles;

    [[nodiscard]] Glyph lookUp(char32_t character) const;

    std::shared_ptr<const std::string> owner_;
    std::unique_ptr<Handles> handles_;
    std::uint64_t serial_;
    std::array<Glyph, 256> latin_;
    PairKerning pairs_; ///< For a font that has no table of the older kind.
};

/// Ubuntu Medium.
[[nodiscard]] std::string_view textFontFile();
/// DejaVu Sans, for the symbols and scripts that the other lacks. A browser fetches it when it is first asked for, and
/// until it has come it is empty.
[[nodiscard]] std::string_view symbolFontFile();

} // namespace rondo::ui
