#include "looks.hpp"

#include <rondo/behaviors/behaviors.hpp>

#include <algorithm>
#include <cmath>

namespace rondo::player {
namespace {

using Key = WidgetKey;

constexpr Color kPanel{0.07F, 0.09F, 0.14F, 0.88F}, kTrack{0.04F, 0.05F, 0.09F, 0.7F};
constexpr Color kFill = Color::hex(0x4cc46a), kButton = Color::hex(0x3a63c8), kNothing{0, 0, 0, 0};

/// Toward white, or below 0 toward black.
Color lit(Color color, float by) {
    const auto shift = [by](float channel) { return channel + (by > 0 ? 1 - channel : channel) * by; };
    return {shift(color.r), shift(color.g), shift(color.b), color.a};
}

/// With the widget's corners and border. `radius` and `border` are the defaults, in the design's pixels.
ui::PanelStyle boxStyle(const Sheet& sheet, const PlacedWidget& placed, Color color, double radius, double border = 0) {
    const Widget& widget = *placed.widget;
    const bool isBordered = widget.has(Key::Border) || widget.has(Key::BorderColor);
    // A rim that nobody asked for is only a lighter edge.
    const Color edge = widget.color(Key::BorderColor, isBordered ? Color{1, 1, 1, 0.8F} : lit(color, 0.16F));
    return {.color = faded(color, placed.opacity),
            .radius = sheet.pixels(widget, Key::CornerRadius, radius),
            .border = sheet.pixels(widget, Key::Border, isBordered ? 2 : border),
            .borderColor = faded(edge, placed.opacity)};
}

void shade(ui::PanelStyle& style) {
    style.bottomColor = lit(style.color, -0.12F);
    style.color = lit(style.color, 0.08F);
}

void paintBackdrop(const Sheet& sheet, const PlacedWidget& placed, Color color) {
    const bool isWash = placed.widget->flag(Key::Stretch) && !placed.widget->has(Key::Parent);
    sheet.painter.panel(placed.box,
                        boxStyle(sheet, placed, color, isWash ? 0 : 12, color == kPanel && !isWash ? 1 : 0));
}

double fullnessOf(const Sheet& sheet, const Widget& bar) {
    if (!bar.has(Key::HealthOf)) return std::min(bar.number(Key::Value) / bar.number(Key::Max, 1), 1.0);
    const behaviors::Behaviors* rules = sheet.simulation.behaviors();
    return rules ? rules->healthShare(sheet.world.findById(sheet.text(bar, Key::HealthOf))).value_or(0) : 0;
}

ui::Box filledPart(ui::Box box, WidgetDirection direction, double share) {
    using enum WidgetDirection;
    if (direction == RightToLeft) box.x += box.width * (1 - share);
    if (direction == BottomToTop) box.y += box.height * (1 - share);
    (direction == LeftToRight || direction == RightToLeft ? box.width : box.height) *= share;
    return box;
}

void paintBar(const Sheet& sheet, const PlacedWidget& placed) {
    const Widget& bar = *placed.widget;
    const double thickness = std::min(placed.box.width, placed.box.height) / sheet.scale;
    const ui::PanelStyle track =
        boxStyle(sheet, placed, bar.color(Key::Background, kTrack), std::min(thickness / 2, 8.0), thickness >= 10);
    sheet.painter.panel(placed.box, track);

    const double inset = track.border > 0 ? std::max(std::round(track.border), 1.0) : 0;
    ui::PanelStyle fill{.color = faded(bar.color(Key::Color, kFill), placed.opacity), .radius = track.radius - inset};
    shade(fill);
    const WidgetDirection direction = bar.choice(Key::Direction, WidgetDirection::LeftToRight);
    sheet.painter.panel(filledPart(placed.box.inset(inset), direction, fullnessOf(sheet, bar)), fill);
}

void paintText(const Sheet& sheet, const PlacedWidget& placed) {
    ui::TextStyle style = sheet.textStyle(*placed.widget, placed.opacity);
    style.wrapWidth = placed.wrapWidth;
    const double padding = paddingOf(sheet, *placed.widget).x;
    const auto& [x, y, width, height] = placed.box;
    sheet.painter.text(sheet.text(*placed.widget), {x + padding, y, width - 2 * padding, height}, style);
}

void paintButton(const Sheet& sheet, PlacedWidget placed, ButtonLook look) {
    const Widget& button = *placed.widget;
    const double unit = std::max(std::round(sheet.scale), 1.0);
    if (!button.flag(Key::Enabled, true)) placed.opacity *= 0.4;
    const float light = look.held ? -0.2F : look.hovered || look.focused ? 0.14F : 0;
    ui::PanelStyle style = boxStyle(sheet, placed, lit(button.color(Key::Background, kButton), light), 10, 1);
    shade(style);
    if (look.held) {
        placed.box = placed.box.moved(0, unit);
    } else {
        const Color shadow = faded({0, 0, 0, 0.3F}, style.color.a * style.color.a);
        sheet.painter.panel(placed.box.moved(0, 2 * unit), {.color = shadow, .radius = style.radius, .blur = 2 * unit});
    }
    sheet.painter.panel(placed.box, style);
    if (look.focused) {
        const double ring = std::max(std::round(2 * sheet.scale), 1.0);
        sheet.painter.panel(placed.box.inset(-ring - unit), {.color = {1, 1, 1, 0},
                                                             .radius = style.radius + ring + unit,
                                                             .border = ring,
                                                             .borderColor = faded({}, placed.opacity)});
    }
    paintText(sheet, placed);
}

void paintImage(const Sheet& sheet, const PlacedWidget& placed) {
    const Widget& image = *placed.widget;
    if (!sheet.sight.picture || !image.has(Key::AssetId)) return;
    if (const render::Texture picture =
            sheet.sight.picture(sheet.screen.design().pathOf(sheet.text(image, Key::AssetId))))
        sheet.painter.image(picture, placed.box, faded(image.color(Key::Color, {}), placed.opacity));
}

} // namespace

void paintWidget(const Sheet& sheet, const PlacedWidget& placed, ButtonLook look) {
    const Widget& widget = *placed.widget;
    if (placed.opacity == 0) return;
    switch (widget.kind) {
    case WidgetKind::Panel: return paintBackdrop(sheet, placed, widget.color(Key::Color, kPanel));
    case WidgetKind::Image: return paintImage(sheet, placed);
    case WidgetKind::Text: return paintText(sheet, placed);
    case WidgetKind::Bar: return paintBar(sheet, placed);
    case WidgetKind::Button: return paintButton(sheet, placed, look);
    default:
        if (widget.has(Key::Background) || widget.has(Key::Border) || widget.has(Key::BorderColor))
            paintBackdrop(sheet, placed, widget.color(Key::Background, kNothing));
    }
}

} // namespace rondo::player
