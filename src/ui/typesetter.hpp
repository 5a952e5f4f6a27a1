// Turns UTF-8 into lines of glyphs.
#pragma once

#include "face.hpp"

#include <rondo/ui/painter.hpp>

#include <span>

namespace rondo::ui {

class Typesetter {
public:
    /// Lengths are in ems.
    struct Placed {
        Face* face;
        std::uint32_t glyph;
        double x; ///< From the start of its line.
    };
    struct Line {
        std::size_t first, count; ///< Among `glyphs`.
        double width;             ///< Without the spaces at which it was wrapped.
    };

    Typesetter();

    /// The results last until the next call.
    void set(std::string_view text, const TextStyle& style);
    /// Spaces have none.
    [[nodiscard]] std::span<const Placed> glyphs() const { return glyphs_; }
    /// At least one.
    [[nodiscard]] std::span<const Line> lines() const { return lines_; }

private:
    /// Where the line could end: before this glyph, when it was so wide.
    struct Break {
        std::size_t glyph = 0;
        double width = 0;
    };

    [[nodiscard]] std::pair<Face*, Face::Glyph> choose(char32_t character, Face* preferred);
    [[nodiscard]] std::size_t lineStart() const {
        return lines_.empty() ? 0 : lines_.back().first + lines_.back().count;
    }
    void endLine(Break at);

    Font text_;
    Font symbols_; ///< Null until a character needs it.
    std::vector<Placed> glyphs_;
    std::vector<Line> lines_;
};

} // namespace rondo::ui
