// The light and the air around a scene, and how its picture is developed. Colours are sRGB and angles are degrees.
#pragma once

#include <rondo/core/math.hpp>
#include <rondo/render/material.hpp>

#include <limits>
#include <vector>

namespace rondo::render {

struct Light {
    enum class Kind : std::uint8_t { Directional, Point, Spot };

    Kind kind = Kind::Directional;
    Color color = Color::hex(0xfff6e8);
    /// At 1, a white light shows a matte surface that faces it in about its own colour.
    float intensity = 0.9F;
    Vec3 direction{-0.45, -0.8, -0.55}; ///< The way that a directional or spot light shines.
    Vec3 position;                      ///< Of a point or spot light, which fades to nothing at `range`.
    double range = 10;
    double innerCone = 30, outerCone = 40; ///< From a spot light's axis to where it starts to fade, and ends.
    /// Of the directional lights that ask, the first does. Of the others, `Quality::shadowedLamps` do.
    bool castsShadows = kind == Kind::Directional;
};

/// What is seen in every direction, and lights the scene from there.
struct Sky {
    /// Without a panorama it is a gradient, with the first directional light as its sun.
    Color zenith = Color::hex(0x4a80cc), horizon = Color::hex(0xc4d8ec), ground = Color::hex(0x6e6a62);
    Texture panorama;    ///< Equirectangular, with the way forward in its middle.
    double rotation = 0; ///< Of the panorama, about Y.
    float intensity = 1;
    bool visible = true; ///< Otherwise it only gives light, and the background shows.
};

/// Thickens evenly from `start` to `end`, and from `start` also by `density`.
struct Fog {
    std::optional<Color> color; ///< By default that of the sky's horizon, or the background's.
    double start = 0, end = std::numeric_limits<double>::infinity();
    double density = 0; ///< A metre lets through e to the minus this.
};

/// How light of any strength becomes a colour that a screen can show.
enum class ToneMapping : std::uint8_t {
    None,    ///< Light past white is clipped.
    Neutral, ///< Colours stay as they are, but for the brightest, which ease toward white.
    Filmic,  ///< More contrast, like ACES.
};

struct Environment {
    static constexpr std::size_t kMaxSuns = 8; ///< Directional lights; the first are used.
    /// Point and spot lights in view. Of more, those that reach nearest to the camera are used.
    static constexpr std::size_t kMaxLamps = 1024;
    static constexpr Color kDefaultBackground = Color::hex(0x1d2330);

    Color background = kDefaultBackground; ///< Shown exactly, whatever the exposure and tone mapping.
    /// Light from all around, where there is no sky. It is half as strong again from above, and half from below.
    Color ambient = Color::hex(0x687082);
    float ambientIntensity = 1; ///< Scales the light of a sky too.
    std::vector<Light> lights{Light{}};
    double shadowDistance = 100; ///< How far from the camera the sun's shadows reach. The less, the sharper.
    std::optional<Sky> sky;
    std::optional<Fog> fog;
    float emissiveFactor = 1; ///< Dims or brightens every emissive surface.

    // A frame's first environment gives these.

    float exposure = 1;
    ToneMapping toneMapping = ToneMapping::Neutral;
    float bloom = 0.4F; ///< How much emissive surfaces, and anything far brighter than white, spill around them.
};

} // namespace rondo::render
