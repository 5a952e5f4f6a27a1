// Facts about pictures, for tests.
#pragma once

#include <rondo/render/image.hpp>

#include <cstdlib>

namespace rondo::test {

using Pixel = std::array<std::uint8_t, 4>;
inline constexpr Pixel kBlack{0, 0, 0, 255}, kRed{255, 0, 0, 255}, kGreen{0, 255, 0, 255}, kBlue{0, 0, 255, 255};

inline int brightness(Pixel pixel) {
    return pixel[0] + pixel[1] + pixel[2];
}

/// How many pixels differ by more than `tolerance` in some channel.
inline int differences(const render::Image& a, const render::Image& b, int tolerance = 0) {
    int count = 0;
    for (int y = 0; y < a.height; y++) {
        for (int x = 0; x < a.width; x++) {
            const Pixel p = a.at(x, y), q = b.at(x, y);
            const auto differs = [&](int channel) { return std::abs(p[channel] - q[channel]) > tolerance; };
            count += differs(0) || differs(1) || differs(2);
        }
    }
    return count;
}

inline int countOf(const render::Image& image, Pixel pixel) {
    int count = 0;
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++) count += image.at(x, y) == pixel;
    return count;
}

} // namespace rondo::test
