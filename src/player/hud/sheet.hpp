// One frame of the HUD: what widgets' keys mean in the window's pixels, for the one who is looking.
#pragma once

#include "fonts.hpp"

#include <rondo/player/hud.hpp>
#include <rondo/sim/simulation.hpp>
#include <rondo/ui/painter.hpp>
#include <rondo/world/screen.hpp>

namespace rondo::player {

struct Point {
    double x = 0, y = 0;
};

[[nodiscard]] inline Color faded(Color color, double opacity) {
    color.a *= static_cast<float>(opacity);
    return color;
}

struct Sheet {
    const sim::Simulation& simulation;
    const HudSight& sight;
    ui::Painter& painter;
    Fonts& fonts;
    ui::Box window;
    std::uint32_t players; ///< A bit for each whose things show.

    const World& world = simulation.world();
    const Screen& screen = simulation.screen();
    /// Pixels for each of the design's. All of the design fits in the window.
    double scale = std::min(window.width / screen.design().width, window.height / screen.design().height);

    [[nodiscard]] double pixels(const Widget& widget, WidgetKey key, double fallback = 0) const {
        return widget.number(key, fallback) * scale;
    }
    [[nodiscard]] std::string_view text(const Widget& widget, WidgetKey key = WidgetKey::Text) const {
        return world.texts()[widget.text(key)];
    }
    [[nodiscard]] bool shows(const Widget& widget) const;
    [[nodiscard]] ui::TextStyle textStyle(const Widget& widget, double opacity = 1) const;

    [[nodiscard]] static bool isInWorld(const Widget& widget) {
        return widget.has(WidgetKey::Entity) || widget.has(WidgetKey::EntityId) || widget.has(WidgetKey::Position);
    }
    /// Where the point that it follows is seen. Nothing if that is behind the camera, or its entity is not active.
    [[nodiscard]] std::optional<Point> project(const Widget& widget) const;
    /// A box of this size with its `pivot` at `point`, and then moved by its `offset`.
    [[nodiscard]] ui::Box pin(const Widget& widget, ui::Extent size, Point point, Vec3 defaultPivot) const;
};

/// Of a widget in the world: the middle of its bottom edge.
inline constexpr Vec3 kStanding{0.5, 1};

} // namespace rondo::player
