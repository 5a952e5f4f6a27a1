#include "face.hpp"

#include <freetype/freetype.h>
#include <freetype/ftadvanc.h>
#include <freetype/ftoutln.h>
#include <freetype/ftstroke.h>
#include <freetype/tttables.h>
#include <freetype/tttags.h>

#include <algorithm>
#include <atomic>

namespace rondo::ui {
namespace {

std::unexpected<Error> unreadable(std::string why) {
    return fail("font.unreadable", std::move(why), {}, "a font is a .ttf or .otf file with outlines");
}

std::uint64_t nextSerial() {
    static std::atomic<std::uint64_t> last;
    return ++last;
}

std::string readTable(FT_Face face, FT_ULong tag) {
    FT_ULong size = 0;
    if (FT_Load_Sfnt_Table(face, tag, 0, nullptr, &size) != 0) return {};
    std::string table(size, '\0');
    FT_Load_Sfnt_Table(face, tag, 0, reinterpret_cast<FT_Byte*>(table.data()), &size);
    return table;
}

/// FreeType takes a table that runs past the end of the file for one that the font never had, such as its kerning.
bool lacksEndOfTable(std::string_view file) {
    if (!file.starts_with(std::string_view("\0\1\0\0", 4)) && !file.starts_with("OTTO")) return false;
    const auto numberAt = [&](std::size_t at, std::size_t size) {
        std::uint64_t number = 0;
        for (const unsigned char byte : file.substr(std::min(at, file.size()), size)) number = number << 8 | byte;
        return number;
    };
    for (std::size_t table = 0; table < numberAt(4, 2); table++)
        if (const std::size_t entry = 12 + 16 * table; numberAt(entry + 8, 4) + numberAt(entry + 12, 4) > file.size())
            return true;
    return false;
}

/// FreeType takes a font that has lost its outlines for one whose letters are all blank.
bool hasOutlines(FT_Face face) {
    const auto has = [face](FT_ULong tag) {
        FT_ULong size = 0;
        return FT_Load_Sfnt_Table(face, tag, 0, nullptr, &size) == 0;
    };
    return FT_IS_SCALABLE(face) && (!FT_IS_SFNT(face) || has(TTAG_glyf) || has(TTAG_CFF) || has(TTAG_CFF2));
}

bool fitsWithin(const FT_Outline& outline, FT_Pos side) {
    FT_BBox box;
    FT_Outline_Get_CBox(&outline, &box);
    return box.xMax - box.xMin < side && box.yMax - box.yMin < side;
}

void copy(const FT_BitmapGlyphRec& drawn, GlyphBitmap& out) {
    const FT_Bitmap& bitmap = drawn.bitmap;
    out.left = drawn.left;
    out.top = drawn.top;
    out.width = static_cast<int>(bitmap.width);
    out.height = static_cast<int>(bitmap.rows);
    for (int row = 0; row < out.height; row++)
        out.coverage.insert(out.coverage.end(), bitmap.buffer + row * bitmap.pitch,
                            bitmap.buffer + row * bitmap.pitch + out.width);
}

} // namespace

/// Each face has a library of its own, since those cannot be shared between threads.
struct Face::Handles {
    Handles() = default;
    Handles(const Handles&) = delete;
    Handles& operator=(const Handles&) = delete;
    ~Handles() {
        FT_Stroker_Done(stroker);
        FT_Done_FreeType(library); // It frees the face too.
    }

    FT_Library library = nullptr;
    FT_Face face = nullptr;
    FT_Stroker stroker = nullptr;
    std::int32_t size = 0;
};

Face::Face() : handles_(std::make_unique<Handles>()), serial_(nextSerial()) {}
Face::~Face() = default;

Result<Font> Face::open(std::string_view file, std::shared_ptr<const std::string> owner) {
    if (file.empty()) return unreadable("the file is empty");
    if (lacksEndOfTable(file)) return unreadable("the font is cut short");
    Font font = std::make_shared<Face>();
    font->owner_ = std::move(owner);
    auto& [library, face, stroker, size] = *font->handles_;
    if (FT_Init_FreeType(&library) != 0 || FT_Stroker_New(library, &stroker) != 0)
        return unreadable("FreeType could not start");
    const FT_Error error = FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(file.data()),
                                              static_cast<FT_Long>(file.size()), 0, &face);
    if (error == FT_Err_Unknown_File_Format) return unreadable("it is not a font");
    if (error != 0) return unreadable("the font is damaged or cut short");
    if (!hasOutlines(face) || face->units_per_EM == 0) return unreadable("the font has no outlines, or has lost them");
    if (!face->charmap) return unreadable("the font has no table of Unicode characters");

    for (char32_t character = 0; character < font->latin_.size(); character++) {
        const Glyph glyph = font->latin_[character] = font->lookUp(character);
        if (glyph.index != 0 && FT_Load_Glyph(face, glyph.index, FT_LOAD_NO_SCALE) != 0)
            return unreadable("some of the font's letters are damaged");
    }
    if (!FT_HAS_KERNING(face)) font->pairs_ = PairKerning(readTable(face, TTAG_GPOS));
    return font;
}

Face::Glyph Face::lookUp(char32_t character) const {
    FT_Face face = handles_->face;
    const FT_UInt index = FT_Get_Char_Index(face, character);
    FT_Fixed advance = 0;
    FT_Get_Advance(face, index, FT_LOAD_NO_SCALE, &advance);
    return {index, static_cast<float>(advance) / static_cast<float>(face->units_per_EM)};
}

double Face::kerning(std::uint32_t left, std::uint32_t right) const {
    FT_Vector change{};
    FT_Get_Kerning(handles_->face, left, right, FT_KERNING_UNSCALED, &change);
    return static_cast<double>(change.x + pairs_.between(left, right)) / handles_->face->units_per_EM;
}

void Face::draw(const GlyphForm& form, int largest, GlyphBitmap& out) {
    out.width = out.height = 0;
    out.coverage.clear();
    auto& [library, face, stroker, size] = *handles_;
    if (size != form.size && FT_Set_Char_Size(face, 0, form.size, 72, 72) != 0) return;
    size = form.size;
    // Light hinting sharpens horizontal strokes, and leaves widths as they were measured.
    if (FT_Load_Glyph(face, form.glyph, FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP) != 0) return;
    FT_Outline& outline = face->glyph->outline;
    if (face->glyph->format != FT_GLYPH_FORMAT_OUTLINE || outline.n_points == 0) return;
    if (form.bold) FT_Outline_EmboldenXY(&outline, static_cast<FT_Pos>(kBoldness * form.size), 0);
    FT_Outline_Translate(&outline, form.shift, 0);
    if (!fitsWithin(outline, (largest - 2) * 64 - 2 * form.outline)) return;

    FT_Glyph glyph = nullptr;
    if (FT_Get_Glyph(face->glyph, &glyph) != 0) return;
    if (form.outline > 0) {
        FT_Stroker_Set(stroker, form.outline, FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND, 0);
        FT_Glyph_StrokeBorder(&glyph, stroker, 0, 1);
    }
    if (FT_Glyph_To_Bitmap(&glyph, FT_RENDER_MODE_NORMAL, nullptr, 1) == 0) {
        const auto& drawn = *reinterpret_cast<FT_BitmapGlyph>(glyph);
        if (std::max(drawn.bitmap.width, drawn.bitmap.rows) <= static_cast<unsigned>(largest)) copy(drawn, out);
    }
    FT_Done_Glyph(glyph);
}

Result<Font> loadFont(std::shared_ptr<const std::string> file) {
    const std::string_view bytes = file ? std::string_view(*file) : std::string_view();
    return Face::open(bytes, std::move(file));
}

Status checkFont(std::string_view file) {
    return Face::open(file).transform([](const Font&) {});
}

} // namespace rondo::ui
