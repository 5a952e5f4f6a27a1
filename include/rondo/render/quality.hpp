// What a renderer spends on a picture. A value out of range becomes the nearest in it.
#pragma once

namespace rondo::render {

struct Quality {
    bool antialias = true; ///< Four samples a pixel.
    int shadowSize = 2048; ///< Pixels along each cascade, to 4,096; a lamp's views have a quarter. 0 for no shadows.
    int cascades = 4;      ///< 1 to 4.
    int shadowedLamps = 6; ///< How many point and spot lights may cast shadows at once, to 10: the nearest.
    bool softShadows = true;
    bool bloom = true;
    int anisotropy = 8;    ///< 1 to 16. Keeps textures sharp at a slant.
    double resolution = 1; ///< The scene is drawn at this share of the picture's width and height, from 0.25 to 2.

    [[nodiscard]] static constexpr Quality high() { return {}; }
    [[nodiscard]] static constexpr Quality medium() {
        return {.shadowSize = 1024, .cascades = 3, .shadowedLamps = 2, .anisotropy = 4};
    }
    [[nodiscard]] static constexpr Quality low() {
        return {.antialias = false,
                .shadowSize = 1024,
                .cascades = 2,
                .shadowedLamps = 0,
                .softShadows = false,
                .bloom = false,
                .anisotropy = 1};
    }

    bool operator==(const Quality&) const = default;
};

} // namespace rondo::render
