// A picture in memory, and saving it.
#pragma once

#include <rondo/core/error.hpp>

#include <array>

namespace rondo::render {

struct Image {
    int width = 0, height = 0;
    std::vector<std::uint8_t> pixels; ///< Rows from the top; red, green, blue (as sRGB) and alpha for each pixel.

    [[nodiscard]] std::array<std::uint8_t, 4> at(int x, int y) const {
        const std::uint8_t* pixel = &pixels[(static_cast<std::size_t>(y) * width + x) * 4];
        return {pixel[0], pixel[1], pixel[2], pixel[3]};
    }

    bool operator==(const Image&) const = default;
};

/// Replaces the file in one step, so a failure leaves what was there before.
[[nodiscard]] Status writePng(const Image& image, const std::string& path);

} // namespace rondo::render
