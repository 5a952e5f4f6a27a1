// Text, panels and pictures over a renderer's frame. Everything is in the frame's own pixels, from its top left.
//
//     ui::Painter painter(renderer);
//     ...each frame, between `beginFrame` and `endFrame`:
//     painter.beginFrame();
//     painter.panel({20, 20, 240, 60}, {.color = Color::hex(0x203050), .radius = 12});
//     painter.text("Grüße ♥", {20, 20, 240, 60}, {.size = 28, .align = ui::Align::Center});
//
// It allocates only for a glyph that is new at its size, or for a longer text than before.
#pragma once

#include <rondo/render/material.hpp>
#include <rondo/ui/font.hpp>

namespace rondo::render {
class Renderer;
}

namespace rondo::ui {

struct Extent {
    double width = 0, height = 0;
};

struct Box {
    double x = 0, y = 0, width = 0, height = 0;

    [[nodiscard]] bool contains(double pointX, double pointY) const {
        return pointX >= x && pointY >= y && pointX < x + width && pointY < y + height;
    }
    /// Smaller by so much on every side.
    [[nodiscard]] Box inset(double by) const { return {x + by, y + by, width - 2 * by, height - 2 * by}; }
    [[nodiscard]] Box moved(double right, double down) const { return {x + right, y + down, width, height}; }

    bool operator==(const Box&) const = default;
};

enum class Align : std::uint8_t { Left, Center, Right };

struct TextStyle {
    static constexpr double kLineHeight = 1.25; ///< As a multiple of `size`.

    Font font;
    double size = 24; ///< Of an em.
    Color color;      ///< Its alpha fades the outline and the shadow too.
    Align align = Align::Left;
    bool bold = false;
    double wrapWidth = 0; ///< Above 0, lines are broken to fit it: between words, if they can be.
    double outline = 0;   ///< How far it reaches beyond the letters.
    Color outlineColor{0, 0, 0};
    double shadow = 0; ///< How far below the letters it lies.
};

struct PanelStyle {
    Color color;
    std::optional<Color> bottomColor; ///< For a gradient.
    double radius = 0;                ///< Of the corners. Half the size of a square makes a circle.
    double border = 0;                ///< Its width, inwards.
    Color borderColor;
    double blur = 0; ///< How far the edge fades each way, for a shadow or a glow.
};

class Painter {
public:
    /// Glyphs are kept in at most this many textures. What a single frame needs beyond them is not drawn.
    static constexpr int kMaxPages = 8, kPageSize = 1024;

    /// `renderer` must outlive the painter.
    explicit Painter(render::Renderer& renderer);
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;
    ~Painter();

    /// Call it once a frame. Glyphs that only earlier frames used may then make way for new ones.
    void beginFrame();

    /// It is in proportion to `size` and `wrapWidth`, so a layout is the same at any scale.
    [[nodiscard]] Extent measure(std::string_view text, const TextStyle& style);
    /// `text` is UTF-8, in which a bad byte stands for U+FFFD. Its lines are aligned across the box, and together are
    /// in the middle of its height. The box does not cut them off.
    void text(std::string_view text, const Box& box, const TextStyle& style = {});
    /// Its edges are moved to the nearest whole pixels, and its corners are smoothed.
    void panel(const Box& box, const PanelStyle& style = {});
    void image(const render::Texture& texture, const Box& box, Color tint = {});

    /// How many textures of glyphs there are.
    [[nodiscard]] std::size_t pageCount() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace rondo::ui
