// The geometry of upright boxes.
#pragma once

#include <rondo/physics/collision2d.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace rondo::physics::flat {

/// A share of a coordinate that is far above its rounding error, and far below anything that a game can see.
inline constexpr double kRounding = 0x1p-44;

/// What the broad phase compares.
struct Bounds {
    double minX = 0, minY = 0, maxX = 0, maxY = 0;

    [[nodiscard]] bool meets(const Bounds& other) const {
        // No short cuts: their branches would be hard to predict.
        return (minX <= other.maxX) & (other.minX <= maxX) & (minY <= other.maxY) & (other.minY <= maxY);
    }
    [[nodiscard]] bool contains(const Bounds& other) const {
        return minX <= other.minX && minY <= other.minY && other.maxX <= maxX && other.maxY <= maxY;
    }
    [[nodiscard]] Bounds with(const Bounds& other) const {
        return {std::min(minX, other.minX), std::min(minY, other.minY), std::max(maxX, other.maxX),
                std::max(maxY, other.maxY)};
    }
    [[nodiscard]] Bounds shifted(Vec2 by) const { return {minX + by.x, minY + by.y, maxX + by.x, maxY + by.y}; }
    [[nodiscard]] Bounds swept(Vec2 by) const { return with(shifted(by)); }
    /// Larger by `margin`, and by enough that rounding cannot make an exact test see what these bounds miss.
    [[nodiscard]] Bounds grown(double margin = 0) const {
        const double x = margin + (std::abs(minX) + std::abs(maxX)) * kRounding;
        const double y = margin + (std::abs(minY) + std::abs(maxY)) * kRounding;
        return {minX - x, minY - y, maxX + x, maxY + y};
    }
    [[nodiscard]] double halfPerimeter() const { return (maxX - minX) + (maxY - minY); }
};

struct Box {
    double x = 0, y = 0, halfWidth = 0, halfHeight = 0;

    [[nodiscard]] double left() const { return x - halfWidth; }
    [[nodiscard]] double right() const { return x + halfWidth; }
    [[nodiscard]] double bottom() const { return y - halfHeight; }
    [[nodiscard]] double top() const { return y + halfHeight; }
    [[nodiscard]] Bounds bounds() const { return {left(), bottom(), right(), top()}; }
    [[nodiscard]] Box shifted(Vec2 by) const { return {x + by.x, y + by.y, halfWidth, halfHeight}; }
};

/// The space between two boxes on each axis, which is negative where they overlap.
[[nodiscard]] inline Vec2 gapBetween(const Box& a, const Box& b) {
    return {std::abs(a.x - b.x) - (a.halfWidth + b.halfWidth), std::abs(a.y - b.y) - (a.halfHeight + b.halfHeight)};
}

[[nodiscard]] constexpr std::int8_t signOf(double value) {
    return static_cast<std::int8_t>((value > 0) - (value < 0));
}

/// A set of the faces of a box.
using Faces = std::uint8_t;
inline constexpr Faces kLeft = 1, kRight = 2, kBottom = 4, kTop = 8;

struct Normal {
    std::int8_t x = 0, y = 0;

    /// The face that points this way.
    [[nodiscard]] Faces face() const { return x < 0 ? kLeft : x > 0 ? kRight : y < 0 ? kBottom : y > 0 ? kTop : 0; }
};

/// For boxes that rest on or in each other: towards `a`, on the axis of the greater gap.
[[nodiscard]] inline Normal restingNormal(const Box& a, const Box& b) {
    const Vec2 gap = gapBetween(a, b);
    return gap.x >= gap.y ? Normal{.x = signOf(a.x - b.x)} : Normal{.y = signOf(a.y - b.y)};
}

struct Hit {
    double time = 0; ///< From 0 to 1.
    Normal normal;   ///< Towards the box that moved.
};

/// What counts as a hit between boxes that overlap from the start.
enum class Overlap : std::uint8_t { Always, GoingDeeper };

/// Where `moving` first meets `still` on its way through `motion`.
[[nodiscard]] std::optional<Hit> sweep(const Box& moving, Vec2 motion, const Box& still, Overlap overlap);

/// Whether `motion` runs along a face of `still` that `moving` has sunk into by no more than rounding.
[[nodiscard]] bool skims(const Box& moving, Vec2 motion, const Box& still);

} // namespace rondo::physics::flat
