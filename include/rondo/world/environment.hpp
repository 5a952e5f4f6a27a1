// The air and the light around a scene. `World::root()` holds those of these components that the scene has.
#pragma once

#include <rondo/core/color.hpp>
#include <rondo/world/component.hpp>

namespace rondo {

/// What is seen in every direction. It lights the scene in place of the ambient colour.
struct SkyComponent {
    static constexpr ComponentId kId = ComponentId::Sky;

    TextId panorama{}; ///< The path of a picture on the `assets::Shelf`. Without one the sky is a gradient.
    Color zenith = Color::hex(0x4a80cc), horizon = Color::hex(0xc4d8ec), ground = Color::hex(0x6e6a62);
    float rotation = 0; ///< Of the panorama, about Y, in degrees.
    float intensity = 1;
    bool visible = true; ///< Otherwise it only gives light.
};

/// Thickens evenly from `start` to `end`, and from `start` also by `density`.
struct FogComponent {
    static constexpr ComponentId kId = ComponentId::Fog;

    Color color{0, 0, 0, 0}; ///< With an alpha of 0, that of the sky's horizon or the background.
    float start = 0;
    float end = 0;     ///< 0 for none.
    float density = 0; ///< A metre lets through e to the minus this.
};

enum class ToneCurve : std::uint8_t { None, Neutral, Filmic };
inline constexpr std::array<std::string_view, 3> kToneCurveNames{"linear", "neutral", "aces"};

/// How the scene becomes a picture. A scene without this has these defaults.
struct Imaging {
    static constexpr ComponentId kId = ComponentId::Imaging;

    float exposure = 1;
    ToneCurve toneMapping = ToneCurve::Neutral;
    float bloom = 0.4F;
    float emissiveFactor = 1; ///< Dims or brightens every emissive surface.
    bool shadows = true;      ///< Otherwise no light casts any.
    float shadowDistance = 0; ///< How far from the camera the sun's shadows reach. With 0, the player chooses.
};

} // namespace rondo
