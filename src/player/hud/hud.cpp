#include "looks.hpp"

#include <rondo/render/renderer.hpp>

namespace rondo::player {

struct Hud::Parts {
    void drawWidgets(const Sheet& sheet);

    render::Renderer& renderer;
    Fonts fonts;
    std::optional<ui::Painter> painter; ///< Made for the first frame of a simulation.
    Layout layout;
    Buttons buttons;
    std::uint32_t sharers = 0;
    const TouchLayout* touch = nullptr;
    std::string notice;
    Tone tone = Tone::Plain;
};

void Hud::Parts::drawWidgets(const Sheet& sheet) {
    const std::span<const PlacedWidget> all = layout.arrange(sheet);
    const auto idOf = [&](const PlacedWidget& placed) { return sheet.world.texts().hashOf(placed.widget->id); };
    buttons.begin();
    for (const PlacedWidget& placed : all) {
        const Widget& widget = *placed.widget;
        if (!widget.has(WidgetKey::Action) || !widget.flag(WidgetKey::Enabled, true)) continue;
        buttons.add({idOf(placed), placed.box, placed.isInMenu, placed.player}, sheet.text(widget, WidgetKey::Action));
    }
    buttons.end();
    for (const PlacedWidget& placed : all)
        paintWidget(sheet, placed, placed.widget->has(WidgetKey::Action) ? buttons.lookOf(idOf(placed)) : ButtonLook());
}

Hud::Hud(render::Renderer& renderer, std::function<void(const Error&)> onWarning)
    : parts_(std::make_unique<Parts>(renderer, Fonts(std::move(onWarning)))) {}
Hud::~Hud() = default;

void Hud::draw(const sim::Simulation& simulation, const HudSight& sight) {
    Parts& parts = *parts_;
    const PixelSize size = parts.renderer.size();
    if (size.empty()) return;
    if (!parts.painter) parts.painter.emplace(parts.renderer);
    parts.painter->beginFrame();
    const ui::Box window{0, 0, static_cast<double>(size.width), static_cast<double>(size.height)};
    const Sheet sheet{simulation, sight, *parts.painter, parts.fonts, window, parts.sharers | 1U << sight.player % 32};

    paintWorldLabels(sheet); // Name tags must not show through a menu.
    parts.drawWidgets(sheet);
    paintScreenLabels(sheet);
    if (parts.touch) paintTouchControls(sheet, *parts.touch);
    paintNotice(sheet, parts.notice, parts.tone);
}

bool Hud::offer(const platform::Event& event) {
    return parts_->buttons.offer(event);
}

void Hud::press(InputFrame& frame) {
    parts_->buttons.press(frame);
}

bool Hud::wantsPointer() const {
    return parts_->buttons.hasMenu();
}

void Hud::shareWith(std::uint32_t players) {
    parts_->sharers = players;
}

void Hud::showTouchControls(const TouchLayout* layout) {
    parts_->touch = layout;
}

void Hud::showNotice(std::string_view text, Tone tone) {
    constexpr std::size_t kLongest = 4096; // More would not fit on any screen.
    parts_->notice = text.substr(0, kLongest);
    parts_->tone = tone;
}

} // namespace rondo::player
