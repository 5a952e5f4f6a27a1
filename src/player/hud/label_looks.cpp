// Labels, and what the engine itself puts on the screen.
#include "looks.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <cmath>

namespace rondo::player {
namespace {

using Key = WidgetKey;

/// The last share of its life, in which a label that rises fades away.
constexpr double kFading = 0.35;

/// From 0 to 1, for a label that has `seconds`.
double lifeUsed(const Sheet& sheet, const Widget& label) {
    if (!label.has(Key::Seconds)) return 0;
    const double ticks = label.number(Key::Seconds) * sheet.world.ticksPerSecond();
    return std::clamp((label.number(Key::Age) - 1 + sheet.sight.alpha) / ticks, 0.0, 1.0);
}

std::optional<ui::Box> boxOf(const Sheet& sheet, const Widget& label, ui::Extent size, ui::Align align) {
    const Point given{label.number(Key::X), label.number(Key::Y)};
    const auto from = [&](Point origin, Vec3 pivot) {
        return sheet.pin(label, size, {origin.x + given.x * sheet.scale, origin.y + given.y * sheet.scale}, pivot);
    };
    if (Sheet::isInWorld(label)) return sheet.project(label).transform([&](Point at) { return from(at, kStanding); });
    const ui::Box& window = sheet.window;
    if (const Vec3 anchor = label.point(Key::Anchor); label.has(Key::Anchor))
        return from({anchor.x * window.width, anchor.y * window.height}, anchor);
    // In a window of another shape, what was at an edge or in the middle still is.
    const ScreenDesign& design = sheet.screen.design();
    return sheet.pin(label, size, {given.x * window.width / design.width, given.y * window.height / design.height},
                     {std::to_underlying(align) * 0.5});
}

/// Where the labels go that have not been given a place: one under another, from the top left.
class Column {
public:
    explicit Column(const Sheet& sheet) : margin_(16 * sheet.scale), top_(margin_) {}

    ui::Box take(ui::Extent size) {
        return {margin_, std::exchange(top_, top_ + size.height), size.width, size.height};
    }

private:
    double margin_, top_;
};

void paintLabel(const Sheet& sheet, const Widget& label, Column& column) {
    if (!sheet.shows(label)) return;
    const double used = lifeUsed(sheet, label);
    const double fade = label.has(Key::Rise) ? std::min((1 - used) / kFading, 1.0) : 1;
    ui::TextStyle style = sheet.textStyle(label, label.number(Key::Opacity, 1) * fade);
    style.wrapWidth = sheet.pixels(label, Key::Width);
    if (label.has(Key::Anchor) && !label.has(Key::Align))
        style.align = static_cast<ui::Align>(std::lround(2 * label.point(Key::Anchor).x));
    const std::string_view text = sheet.text(label);
    const ui::Extent size = sheet.painter.measure(text, style);
    const bool isPlaced = Sheet::isInWorld(label) || label.has(Key::X) || label.has(Key::Y) || label.has(Key::Anchor);
    if (const std::optional<ui::Box> box = isPlaced ? boxOf(sheet, label, size, style.align) : column.take(size))
        sheet.painter.text(text, box->moved(0, -sheet.pixels(label, Key::Rise) * used * (2 - used)), style);
}

void paintLabels(const Sheet& sheet, bool inWorld, Column column) {
    for (const std::span labels : {sheet.screen.labels(), sheet.screen.popups()})
        for (const Widget& label : labels)
            if (Sheet::isInWorld(label) == inWorld) paintLabel(sheet, sheet.screen.styled(label), column);
}

void paintStanding(const Sheet& sheet, Column& column) {
    const Screen& screen = sheet.screen;
    Widget plain;
    plain.kind = WidgetKind::Label;
    ui::TextStyle style = sheet.textStyle(screen.styled(plain));
    if (screen.design().showsScore && !screen.find("score")) {
        std::array<char, 40> text{};
        const auto written = fmt::format_to_n(text.data(), text.size(), "Score: {}", sheet.simulation.score());
        const std::string_view score(text.data(), written.out);
        sheet.painter.text(score, column.take(sheet.painter.measure(score, style)), style);
    }
    if (sheet.simulation.won() && !screen.find("win")) {
        for (double* length : {&style.size, &style.outline, &style.shadow}) *length *= 3;
        style.color = Color::hex(0xffd95a);
        style.align = ui::Align::Center;
        style.bold = true;
        sheet.painter.text("You win!", {0, 0, sheet.window.width, sheet.window.height / 2}, style);
    }
}

} // namespace

void paintWorldLabels(const Sheet& sheet) {
    paintLabels(sheet, true, Column(sheet));
}

void paintScreenLabels(const Sheet& sheet) {
    Column column(sheet);
    paintStanding(sheet, column);
    paintLabels(sheet, false, column);
}

void paintTouchControls(const Sheet& sheet, const TouchLayout& layout) {
    if (!layout.visible) return;
    for (const auto& [x, y, radius, held, label] : layout.circles) {
        const ui::Box box = ui::Box{x, y}.inset(-radius);
        sheet.painter.panel(box, {.color = held ? Color{1, 1, 1, 0.35F} : Color{0.05F, 0.06F, 0.1F, 0.3F},
                                  .radius = radius,
                                  .border = sheet.window.height / 360,
                                  .borderColor = {1, 1, 1, 0.6F}});
        ui::TextStyle style{.size = radius / 2, .color = {1, 1, 1, 0.9F}, .align = ui::Align::Center};
        style.size *= std::min(1.6 * radius / sheet.painter.measure(label, style).width, 1.0);
        sheet.painter.text(label, box, style);
    }
}

void paintNotice(const Sheet& sheet, std::string_view text, Hud::Tone tone) {
    if (text.empty()) return;
    const ui::Box& window = sheet.window;
    const bool isError = tone == Hud::Tone::Error;
    const double size = std::max(std::min(window.height / 36, window.width / 64), 13.0);
    const ui::TextStyle style{
        .size = size, .align = isError ? ui::Align::Left : ui::Align::Center, .wrapWidth = window.width - 4 * size};
    const auto [width, height] = sheet.painter.measure(text, style);
    const ui::Box box{(window.width - width) / 2, std::max(window.height - height - 2 * size, 2 * size), width, height};
    sheet.painter.panel({box.x - size, box.y - size * 0.6, width + 2 * size, height + 1.2 * size},
                        {.color = isError ? Color{0.24F, 0.05F, 0.07F, 0.94F} : Color{0.07F, 0.09F, 0.14F, 0.9F},
                         .radius = size / 2,
                         .border = size / 14,
                         .borderColor = Color::hex(isError ? 0xe5565f : 0x56607a)});
    sheet.painter.text(text, box, style);
}

} // namespace rondo::player
