// What sprites, tiles, backgrounds and particles all need in order to be drawn.
#pragma once

#include "gallery.hpp"
#include "motion.hpp"

#include <rondo/world/sheet.hpp>

#include <algorithm>

namespace rondo {
struct Json;
}

namespace rondo::player {

/// What is painted over what, within one layer.
enum class Stratum : std::uint8_t { Backgrounds, Tiles, Sprites, SortedSprites, Particles };

/// One frame.
struct Easel {
    const World& world;
    Motion& motion;
    Gallery& gallery;
    render::Renderer& renderer;
    const render::Camera& camera;
    double alpha = 1;
    bool isFlat = false;

    /// Game time, between the last two ticks.
    [[nodiscard]] double tick() const { return world.shownTick(alpha); }
    /// From the middle of a flat view to its sides and its top, however it is turned.
    [[nodiscard]] Vec3 reach() const;
};

/// For `render::Sprite::order`. Only the low bits of `place` count.
[[nodiscard]] constexpr std::uint32_t orderOf(Stratum stratum, std::uint64_t place) {
    return static_cast<std::uint32_t>(stratum) << 29 | (place & ((1U << 29) - 1));
}

[[nodiscard]] constexpr std::int16_t toLayer(double layer) {
    return static_cast<std::int16_t>(std::clamp<double>(layer, INT16_MIN, INT16_MAX));
}

/// A frame as the game file names it: a cell of a sheet, or a rectangle.
struct FrameName {
    std::uint32_t cell = 0;
    PixelRect rectangle;

    [[nodiscard]] static FrameName read(const Json& json);
    /// `later` cells on.
    [[nodiscard]] render::Frame in(const SheetCells& cells, std::uint32_t later = 0) const {
        const auto [x, y, width, height] = rectangle.width > 0 ? rectangle : cells[cell + later];
        return {x, y, width, height};
    }
};

/// Frames in turn: an animator's, a clip's or a tile's.
struct FrameRun {
    std::vector<FrameName> frames;
    double ticksPerFrame = 6;
    bool loops = true;

    /// `ticksPerFrame` is for one that does not say.
    [[nodiscard]] static FrameRun read(const Json& json, double ticksPerFrame = 6);
    /// There must be a frame.
    [[nodiscard]] const FrameName& at(double ticks) const;
};

/// In units. A width or a height of 0 follows from the other, or else from `pixelsPerUnit`.
[[nodiscard]] inline std::pair<double, double> sizeOf(render::Frame frame, double width, double height,
                                                      double pixelsPerUnit) {
    if (width > 0 && height > 0) return {width, height};
    const double pixel = width > 0 ? width / frame.width : height > 0 ? height / frame.height : 1 / pixelsPerUnit;
    return {frame.width * pixel, frame.height * pixel};
}

/// A colour, or `fallback` if it is not one.
[[nodiscard]] Color colorOf(const Json& json, Color fallback = {});
/// From `[x, y, z]` or `{x, y, z}`, or one number for all.
[[nodiscard]] Vec3 vectorOf(const Json& json, Vec3 fallback = {});
[[nodiscard]] constexpr Color operator*(Color a, Color b) {
    return {a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
}

/// The keys that tilemaps, backgrounds and emitters share: `tint`, `opacity`, `layer`, `sampling`, `blend`, `glow` and
/// `unlit`. `look` has the defaults.
[[nodiscard]] render::Sprite readLook(const Json& json, render::Sprite look);

} // namespace rondo::player
