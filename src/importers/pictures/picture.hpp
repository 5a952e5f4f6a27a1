// Decodes PNG, JPEG, WebP, TGA and Radiance pictures. Colour profiles are ignored, as glTF asks.
#pragma once

#include "isolation.hpp"

#include <rondo/core/canvas.hpp>

namespace rondo::importers {

struct Picture {
    static constexpr int kMaxSide = 16'384;
    static constexpr std::int64_t kMaxPixels = 16'384 * 8192;

    PixelSize size;
    bool isHalf = false;           ///< Each channel is a 16-bit float, and not a byte.
    std::vector<std::byte> pixels; ///< Red, green, blue and alpha, from the top row down.
};

/// By its first bytes, or else its extension.
[[nodiscard]] bool isPicture(std::string_view name, std::string_view bytes);

/// Fails with "import.unsupported", "import.too-large" or "import.malformed".
[[nodiscard]] Result<Picture> decodePicture(std::string_view name, std::string_view bytes, Supervisor& supervisor);

/// What a decoder is given. Its errors say only what is wrong, and not with what.
struct Decoding {
    std::string_view bytes;
    Supervisor& supervisor;
    Picture picture;

    /// Makes room for the pixels, unless there are more than the format could ever pack into so few bytes.
    [[nodiscard]] Status allocate(std::int64_t width, std::int64_t height, std::int64_t mostPixelsPerByte);
};

[[nodiscard]] Status decodeTga(Decoding& decoding);
[[nodiscard]] Status decodeRadiance(Decoding& decoding);

} // namespace rondo::importers
