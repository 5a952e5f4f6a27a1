// How a picture is cut into frames.
#pragma once

#include <rondo/core/canvas.hpp>

#include <cstdint>

namespace rondo {

struct Json;

/// In pixels from the top left.
struct PixelRect {
    int x = 0, y = 0, width = 0, height = 0;

    /// From `{x, y, width, height}`. Anything else has no size.
    [[nodiscard]] static PixelRect read(const Json& json);
};

struct Sheet {
    /// The part of the picture that the cells fill. A size of 0 reaches its edge.
    std::uint32_t left = 0, top = 0, areaWidth = 0, areaHeight = 0;
    std::uint32_t cellWidth = 0, cellHeight = 0; ///< With 0, the area is one cell.
    std::uint32_t spacing = 0;                   ///< Between cells.

    /// From an object's `frameSize`, `margin` and `spacing`, and its `frame` if that is a rectangle.
    [[nodiscard]] static Sheet read(const Json& owner);
    bool operator==(const Sheet&) const = default;
};

/// A sheet laid over a picture of a known size. Its cells count along the rows.
class SheetCells {
public:
    SheetCells() = default;
    SheetCells(const Sheet& sheet, PixelSize picture);

    /// At least 1.
    [[nodiscard]] std::uint32_t count() const { return count_; }
    /// Past the last, it starts again.
    [[nodiscard]] PixelRect operator[](std::uint32_t index) const {
        const auto row = static_cast<int>(index % count_ / columns_), column = static_cast<int>(index % columns_);
        return {first_.x + column * (first_.width + spacing_), first_.y + row * (first_.height + spacing_),
                first_.width, first_.height};
    }

private:
    PixelRect first_;
    int spacing_ = 0;
    std::uint32_t columns_ = 1, count_ = 1;
};

} // namespace rondo
