// Textures, laid out as the GPU reads them: each level's rows from the top, the largest level first, with no padding.
#pragma once

#include <rondo/core/canvas.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace rondo::assets {

/// Each has red, green, blue and alpha.
enum class PixelFormat : std::uint8_t {
    Srgb8,   ///< Colours.
    Linear8, ///< Normals, and other numbers.
    Half,    ///< Linear light of any strength, as 16-bit floats.
};

enum class Wrap : std::uint8_t { Repeat, Clamp, Mirror };

struct TextureInfo {
    PixelSize size;
    PixelFormat format = PixelFormat::Srgb8;
    Wrap wrapU = Wrap::Repeat, wrapV = Wrap::Repeat;
    bool pixelated = false; ///< Seen from near, its pixels are sharp squares.

    /// Every texture has all its mipmaps, down to one pixel.
    [[nodiscard]] int levels() const {
        return std::bit_width(static_cast<unsigned>(std::max(size.width, size.height)));
    }
    [[nodiscard]] PixelSize sizeOf(int level) const {
        return {std::max(size.width >> level, 1), std::max(size.height >> level, 1)};
    }
    [[nodiscard]] std::size_t bytesPerRow(int level) const {
        return static_cast<std::size_t>(sizeOf(level).width) * (format == PixelFormat::Half ? 8 : 4);
    }
    /// The bytes before a level. Of `levels()`, all of them.
    [[nodiscard]] std::size_t offsetOf(int level) const;
};

/// Appends the smaller levels to `pixels`, which holds the largest. Colours are averaged as light, by their alpha.
void addMipmaps(const TextureInfo& info, std::vector<std::byte>& pixels);

/// Rounds to the nearest 16-bit float from 0 to 65,504. NaN is 0.
[[nodiscard]] std::uint16_t toHalf(float light);
[[nodiscard]] float fromHalf(std::uint16_t half);

} // namespace rondo::assets
