#include "shapes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace rondo::ui {
namespace {

using Vertex = render::OverlayVertex;

constexpr int kMostSteps = 16; ///< In a corner.

Vertex vertexAt(double x, double y, double u, double v, Color color) {
    const auto byte = [](float share) {
        return static_cast<std::uint8_t>(std::lround(std::clamp(share, 0.0F, 1.0F) * 255));
    };
    return {static_cast<float>(x),
            static_cast<float>(y),
            static_cast<float>(u),
            static_cast<float>(v),
            {byte(color.r), byte(color.g), byte(color.b), byte(color.a)}};
}

Color mix(Color from, Color to, float share) {
    return {std::lerp(from.r, to.r, share), std::lerp(from.g, to.g, share), std::lerp(from.b, to.b, share),
            std::lerp(from.a, to.a, share)};
}

Color clear(Color color) {
    color.a = 0;
    return color;
}

/// A panel is a series of outlines, each within the last, with colours blended between them. A band one pixel wide
/// that fades to nothing smooths an edge.
class Outlines {
public:
    Outlines(Triangles& out, const Box& box, double radius, float white)
        : out_(out), box_(box), half_(std::min(box.width, box.height) / 2), radius_(std::clamp(radius, 0.0, half_)),
          steps_(std::clamp(static_cast<int>(std::ceil(1.5 * std::sqrt(radius_))), 1, kMostSteps)), white_(white) {
        for (int step = 0; step <= steps_; step++) sines_[step] = std::sin(std::numbers::pi / 2 * step / steps_);
    }

    void add(double inset, Color top, Color bottom) {
        const Ring outer = ring_;
        trace(std::min(inset, half_), top, bottom);
        for (int i = 0; started_ && i < count(); i++) {
            const int next = (i + 1) % count();
            out_.insert(out_.end(), {outer[i], outer[next], ring_[i], ring_[i], outer[next], ring_[next]});
        }
        started_ = true;
    }

    void fill() {
        for (int i = 2; i < count(); i++) out_.insert(out_.end(), {ring_[0], ring_[i - 1], ring_[i]});
    }

private:
    using Ring = std::array<Vertex, 4 * (kMostSteps + 1)>;

    [[nodiscard]] int count() const { return 4 * (steps_ + 1); }

    /// Clockwise, from the top left corner.
    void trace(double inset, Color top, Color bottom) {
        const double radius = std::max(radius_ - inset, 0.0);
        const Box centers = box_.inset(inset + radius);
        for (int i = 0; i < count(); i++) {
            const int corner = i / (steps_ + 1), step = i % (steps_ + 1);
            const int turned = corner % 2 == 0 ? step : steps_ - step;
            const double across = radius * sines_[steps_ - turned], along = radius * sines_[turned];
            const double x = corner == 1 || corner == 2 ? centers.x + centers.width + across : centers.x - across;
            const double y = corner >= 2 ? centers.y + centers.height + along : centers.y - along;
            ring_[i] = vertexAt(x, y, white_, white_, mix(top, bottom, static_cast<float>((y - box_.y) / box_.height)));
        }
    }

    Triangles& out_;
    Box box_;
    double half_, radius_;
    int steps_;
    float white_;
    std::array<double, kMostSteps + 1> sines_{};
    Ring ring_;
    bool started_ = false;
};

} // namespace

void addQuad(Triangles& out, const Box& box, const Box& part, Color color) {
    const auto corner = [&](int right, int down) {
        return vertexAt(box.x + right * box.width, box.y + down * box.height, part.x + right * part.width,
                        part.y + down * part.height, color);
    };
    const Vertex topRight = corner(1, 0), bottomLeft = corner(0, 1);
    out.insert(out.end(), {corner(0, 0), topRight, bottomLeft, bottomLeft, topRight, corner(1, 1)});
}

void addPanel(Triangles& out, const Box& box, const PanelStyle& style, float white) {
    const double soft = 0.5 + style.blur;
    const Color top = style.color, bottom = style.bottomColor.value_or(top);
    Outlines outlines(out, box, style.radius, white);
    if (style.border > 0) {
        const Color edge = style.borderColor;
        const double width = std::max(std::round(style.border), 1.0);
        outlines.add(-soft, clear(edge), clear(edge));
        outlines.add(soft, edge, edge);
        if (width - 0.5 > soft) outlines.add(width - 0.5, edge, edge);
        outlines.add(std::max(width + 0.5, soft), top, bottom);
    } else {
        outlines.add(-soft, clear(top), clear(bottom));
        outlines.add(soft, top, bottom);
    }
    if (top.a > 0 || bottom.a > 0) outlines.fill();
}

} // namespace rondo::ui
