#include "sheet.hpp"

#include <algorithm>
#include <cmath>

namespace rondo::player {

using Key = WidgetKey;

bool Sheet::shows(const Widget& widget) const {
    const auto owner = static_cast<std::uint32_t>(widget.number(Key::Player));
    return widget.flag(Key::Visible, true) && (!widget.has(Key::Player) || (players >> owner & 1) != 0);
}

ui::TextStyle Sheet::textStyle(const Widget& widget, double opacity) const {
    const bool isButton = widget.kind == WidgetKind::Button;
    const double size = pixels(widget, Key::Size, screen.design().textSize);
    ui::TextStyle style{.size = size, .color = widget.color(Key::Color, {})};
    const bool isDark = std::max({style.color.r, style.color.g, style.color.b}) < 0.45F;
    if (widget.flag(Key::Shadow, !isButton && !isDark)) {
        style.outline = std::max(size / 22, 0.75);
        style.outlineColor = {0.03F, 0.04F, 0.08F, 0.6F};
        style.shadow = size / 20;
    }
    if (widget.has(Key::Outline)) {
        style.outline = std::max(size / 12, 1.0);
        style.outlineColor = widget.color(Key::Outline, {});
    }
    style.color = faded(style.color, opacity);
    style.bold = widget.flag(Key::Bold);
    // The first three of `WidgetAlign` are those of `ui::Align`.
    style.align = widget.choice(Key::Align, isButton || isInWorld(widget) ? ui::Align::Center : ui::Align::Left);
    if (widget.has(Key::FontId))
        style.font = fonts.find(simulation.shelf(), screen.design().pathOf(text(widget, Key::FontId)));
    return style;
}

std::optional<Point> Sheet::project(const Widget& widget) const {
    Vec3 place = widget.point(Key::Position);
    if (widget.has(Key::Entity) || widget.has(Key::EntityId)) {
        const Entity entity = widget.has(Key::Entity) ? widget.entity() : world.findById(text(widget, Key::EntityId));
        if (!world.active(entity)) return std::nullopt;
        place += sight.placeOf ? sight.placeOf(entity) : world.worldPosition(entity);
    }
    const render::Camera& camera = sight.camera;
    const Vec3 seen = inverse(camera.rotation) * (place - camera.position);
    double viewHeight = camera.height;
    if (camera.projection == render::Camera::Projection::Perspective) {
        if (-seen.z < camera.nearClip) return std::nullopt;
        viewHeight = -seen.z * 2 * std::tan(radians(camera.fieldOfView) / 2);
    }
    const double density = window.height / viewHeight;
    return Point{window.width / 2 + seen.x * density, window.height / 2 - seen.y * density};
}

ui::Box Sheet::pin(const Widget& widget, ui::Extent size, Point point, Vec3 defaultPivot) const {
    const Vec3 pivot = widget.point(Key::Pivot, defaultPivot), offset = widget.point(Key::Offset) * scale;
    return {point.x - pivot.x * size.width + offset.x, point.y - pivot.y * size.height + offset.y, size.width,
            size.height};
}

} // namespace rondo::player
