#include "typesetter.hpp"

#include <rondo/core/text.hpp>

#include <cmath>

namespace rondo::ui {
namespace {

constexpr char32_t kReplacement = 0xfffd;
constexpr double kTabStop = 2;
/// So that rounding cannot wrap a text in a box that it was measured for.
constexpr double kSlack = 1e-6;

char32_t takeCharacter(std::string_view& text) {
    const std::size_t length = utf8SequenceLength(text);
    char32_t character = length == 0 ? kReplacement : static_cast<unsigned char>(text[0]);
    if (length > 1) character &= 0x7f >> length;
    for (std::size_t i = 1; i < length; i++) character = character << 6 | (text[i] & 0x3f);
    text.remove_prefix(std::max<std::size_t>(length, 1));
    return character;
}

/// Controls, soft hyphens, joiners, marks of direction, selectors of variants and the byte-order mark.
bool isInvisible(char32_t c) {
    return c < ' ' || (c >= 0x7f && c < 0xa0) || c == 0xad || (c >= 0x200b && c <= 0x200f) ||
           (c >= 0xfe00 && c <= 0xfe0f) || c == 0xfeff;
}

/// Chinese and Japanese have no spaces to break at.
bool isIdeographic(char32_t c) {
    return (c >= 0x3040 && c <= 0x9fff) || (c >= 0x20000 && c <= 0x3ffff);
}

} // namespace

Typesetter::Typesetter() : text_(Face::open(textFontFile()).value()) {}

std::pair<Face*, Face::Glyph> Typesetter::choose(char32_t character, Face* preferred) {
    for (Face* face : {preferred, text_.get()})
        if (const Face::Glyph glyph = face ? face->find(character) : Face::Glyph(); glyph.index != 0)
            return {face, glyph};
    if (!symbols_) symbols_ = Face::open(symbolFontFile()).value_or(nullptr);
    if (!symbols_) return {text_.get(), text_->find(' ')};
    return {symbols_.get(), symbols_->find(character)}; // An empty box, if this lacks it too.
}

void Typesetter::endLine(Break at) {
    lines_.push_back({lineStart(), at.glyph - lineStart(), at.width});
}

void Typesetter::set(std::string_view text, const TextStyle& style) {
    glyphs_.clear();
    lines_.clear();
    const double room = style.wrapWidth > 0 ? style.wrapWidth / style.size + kSlack : HUGE_VAL;
    double pen = 0, inked = 0; // The pen, and where it was after the last glyph.
    Break lastBreak;
    Placed previous{};
    while (!text.empty()) {
        const char32_t character = takeCharacter(text);
        if (character == '\n') {
            endLine({glyphs_.size(), pen});
            pen = inked = 0;
            previous = {};
        } else if (character == '\t') {
            pen = (std::floor(pen / kTabStop) + 1) * kTabStop;
        }
        if (character == ' ' || character == '\t' || isIdeographic(character)) lastBreak = {glyphs_.size(), inked};
        if (isInvisible(character)) continue;

        const auto [face, glyph] = choose(character, style.font.get());
        if (face == previous.face) pen += face->kerning(previous.glyph, glyph.index);
        previous = {face, glyph.index, pen};
        pen += glyph.advance + (style.bold && glyph.advance > 0 ? Face::kBoldness : 0);
        if (character == ' ') continue;

        glyphs_.push_back(previous);
        while (pen > room && glyphs_.size() > lineStart() + 1) {
            const Break at = lastBreak.glyph > lineStart() ? lastBreak : Break{glyphs_.size() - 1, inked};
            endLine(at);
            const double start = glyphs_[at.glyph].x;
            for (Placed& carried : std::span(glyphs_).subspan(at.glyph)) carried.x -= start;
            pen -= start;
            inked -= start;
        }
        inked = pen;
        if (character == '-') lastBreak = {glyphs_.size(), inked};
    }
    endLine({glyphs_.size(), pen > room ? inked : pen});
}

} // namespace rondo::ui
