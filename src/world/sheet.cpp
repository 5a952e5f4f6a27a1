#include <rondo/core/json_access.hpp>
#include <rondo/world/sheet.hpp>

#include <algorithm>

namespace rondo {
namespace {

/// Far past any picture, and small enough to add up.
constexpr std::uint32_t kMostPixels = 1 << 20;

std::uint32_t pixels(const Json& number) {
    return static_cast<std::uint32_t>(std::clamp<double>(number.number, 0, kMostPixels));
}

int bounded(std::uint32_t value) {
    return static_cast<int>(std::min(value, kMostPixels));
}

} // namespace

PixelRect PixelRect::read(const Json& json) {
    const auto part = [&](std::string_view key) { return bounded(pixels(child(json, key))); };
    return {part("x"), part("y"), part("width"), part("height")};
}

Sheet Sheet::read(const Json& owner) {
    const Json &area = child(owner, "frame"), &size = child(owner, "frameSize");
    const std::uint32_t margin = pixels(child(owner, "margin"));
    return {.left = pixels(child(area, "x")) + margin,
            .top = pixels(child(area, "y")) + margin,
            .areaWidth = pixels(child(area, "width")),
            .areaHeight = pixels(child(area, "height")),
            .cellWidth = pixels(size.items.empty() ? size : size.items.front()),
            .cellHeight = pixels(size.items.empty() ? size : size.items.back()),
            .spacing = pixels(child(owner, "spacing"))};
}

SheetCells::SheetCells(const Sheet& sheet, PixelSize picture) : spacing_(bounded(sheet.spacing)) {
    // Gives how many cells fit along one side.
    const auto fit = [this](int start, std::uint32_t area, std::uint32_t cell, int side, int& size) {
        const int room = std::max(area > 0 ? std::min(bounded(area), side - start) : side - start, 1);
        size = cell > 0 ? std::min(bounded(cell), room) : room;
        return static_cast<std::uint32_t>((room + spacing_) / (size + spacing_));
    };
    first_ = {bounded(sheet.left), bounded(sheet.top)};
    columns_ = fit(first_.x, sheet.areaWidth, sheet.cellWidth, picture.width, first_.width);
    count_ = columns_ * fit(first_.y, sheet.areaHeight, sheet.cellHeight, picture.height, first_.height);
}

} // namespace rondo
