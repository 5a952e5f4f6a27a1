#include "atlas.hpp"
#include "shapes.hpp"
#include "typesetter.hpp"

#include <rondo/render/renderer.hpp>

#include <algorithm>
#include <cmath>

namespace rondo::ui {
namespace {

/// From the top of a line, in ems. It puts capitals in the middle.
constexpr double kBaseline = 0.97;
/// Larger text is drawn at this size, and enlarged.
constexpr double kLargestGlyphs = 400;
/// Below this size, a glyph is placed to a quarter of a pixel, which keeps the spacing even.
constexpr double kFinelyPlacedBelow = 48;
constexpr Color kShadow{0, 0, 0, 0.5F};

Box snapped(const Box& box) {
    const double x = std::round(box.x), y = std::round(box.y);
    return {x, y, std::round(box.x + box.width) - x, std::round(box.y + box.height) - y};
}

Color faded(Color color, float by) {
    color.a *= by;
    return color;
}

} // namespace

struct Painter::Parts {
    /// Text is painted up to three times over: its shadow, its outline and itself.
    struct Coat {
        Color color;
        double outline = 0, drop = 0;
    };

    /// False too if a number is not finite.
    [[nodiscard]] bool shows(const Box& box) const {
        const PixelSize size = renderer.size();
        return box.width > 0 && box.height > 0 && box.x < size.width && box.y < size.height && box.x + box.width > 0 &&
               box.y + box.height > 0 && std::isfinite(box.width + box.height);
    }
    void paint(const Box& box, const TextStyle& style, const Coat& coat);
    void paintGlyph(Face& face, GlyphForm form, double x, double y, double zoom, Color color);
    void submit(const render::Texture& texture) {
        renderer.drawOverlay(triangles, texture);
        triangles.clear();
    }

    render::Renderer& renderer;
    Atlas atlas{renderer};
    Typesetter typesetter;
    Triangles triangles;
    int page = 0; ///< That of the glyphs in `triangles`.
};

void Painter::Parts::paintGlyph(Face& face, GlyphForm form, double x, double y, double zoom, Color color) {
    const double grid = form.size < kFinelyPlacedBelow * 64 ? 4 : 1;
    x = std::round(x * grid) / grid;
    form.shift = static_cast<std::int16_t>((x - std::floor(x)) * 64);
    const Atlas::Entry* entry = atlas.find(face, form);
    if (!entry || entry->width == 0) return;
    if (entry->page != page && !triangles.empty()) submit(atlas.texture(page));
    page = entry->page;
    constexpr double kTexel = 1.0 / Atlas::kSide;
    addQuad(triangles,
            {std::floor(x) + entry->left * zoom, y - entry->top * zoom, entry->width * zoom, entry->height * zoom},
            {entry->x * kTexel, entry->y * kTexel, entry->width * kTexel, entry->height * kTexel}, color);
}

void Painter::Parts::paint(const Box& box, const TextStyle& style, const Coat& coat) {
    const double size = style.size, zoom = std::max(size / kLargestGlyphs, 1.0), pitch = size * TextStyle::kLineHeight;
    const double lean = style.align == Align::Left ? 0 : style.align == Align::Center ? 0.5 : 1;
    GlyphForm form{.size = static_cast<std::int32_t>(std::max(std::lround(size / zoom * 4), 4L) * 16),
                   .outline = static_cast<std::int32_t>(std::lround(std::min(coat.outline, size / 4) / zoom * 8) * 8),
                   .bold = style.bold};
    double top = box.y + (box.height - pitch * static_cast<double>(typesetter.lines().size())) / 2;
    for (const Typesetter::Line& line : typesetter.lines()) {
        const double left = std::round(box.x + lean * (box.width - line.width * size));
        const double baseline = std::round(top + kBaseline * size) + coat.drop;
        top += pitch;
        for (const Typesetter::Placed& placed : typesetter.glyphs().subspan(line.first, line.count)) {
            const double x = left + placed.x * size;
            form.glyph = placed.glyph;
            if (shows({x - size, baseline - 2 * size, 4 * size, 3 * size}))
                paintGlyph(*placed.face, form, x, baseline, zoom, coat.color);
        }
    }
}

Painter::Painter(render::Renderer& renderer) : parts_(std::make_unique<Parts>(renderer)) {}
Painter::~Painter() = default;

void Painter::beginFrame() {
    parts_->atlas.beginFrame();
}

Extent Painter::measure(std::string_view text, const TextStyle& style) {
    parts_->typesetter.set(text, style);
    const std::span lines = parts_->typesetter.lines();
    return {std::ranges::max(lines, {}, &Typesetter::Line::width).width * style.size,
            static_cast<double>(lines.size()) * TextStyle::kLineHeight * style.size};
}

void Painter::text(std::string_view text, const Box& box, const TextStyle& style) {
    if (!(style.size > 0 && std::isfinite(style.size) && style.color.a > 0)) return;
    Parts& parts = *parts_;
    const double outline = style.outline > 0 ? style.outline : 0;
    const float alpha = style.color.a;
    parts.typesetter.set(text, style);
    // What lies under the letters fades faster than they do, or it would show through them.
    if (style.shadow > 0)
        parts.paint(box, style, {faded(kShadow, alpha * alpha), outline, std::max(std::round(style.shadow), 1.0)});
    if (outline > 0) parts.paint(box, style, {faded(style.outlineColor, alpha * alpha), outline});
    parts.paint(box, style, {style.color});
    parts.atlas.flush();
    if (!parts.triangles.empty()) parts.submit(parts.atlas.texture(parts.page));
}

void Painter::panel(const Box& box, const PanelStyle& style) {
    const Box whole = snapped(box);
    if (!parts_->shows(whole) || !std::isfinite(style.radius)) return;
    addPanel(parts_->triangles, whole, style, Atlas::kWhite);
    parts_->submit(parts_->atlas.recent());
}

void Painter::image(const render::Texture& texture, const Box& box, Color tint) {
    if (!parts_->shows(box)) return;
    addQuad(parts_->triangles, snapped(box), {0, 0, 1, 1}, tint);
    parts_->submit(texture);
}

std::size_t Painter::pageCount() const {
    return parts_->atlas.pageCount();
}

} // namespace rondo::ui
