// A flat picture to draw, and the light that falls on such pictures. Colours are sRGB.
#pragma once

#include <rondo/core/color.hpp>
#include <rondo/core/math.hpp>

#include <vector>

namespace rondo::render {

/// A part of a texture, in pixels from the top left.
struct Frame {
    int x = 0, y = 0, width = 0, height = 0;

    bool operator==(const Frame&) const = default;
};

struct Sprite {
    Vec3 centre;
    Vec3 right = kRight, up = kUp; ///< Its whole bottom and left edges. Reversing one flips the picture.
    Frame frame;                   ///< With no size, the whole texture. Nothing outside it ever shows.
    Color tint;                    ///< Its alpha is the opacity.
    float flash = 0;               ///< How far it is turned to white, from 0 to 1.
    float glow = 0;                ///< How much it spills around itself, from 0 to 4.
    /// In a flat scene the lowest layer is painted first, within it the lowest order, and then what was drawn first.
    /// Elsewhere the farthest is, and the layer only settles a tie.
    std::int16_t layer = 0;
    std::uint32_t order = 0;
    bool additive = false;
    bool smooth = false; ///< Otherwise its pixels are sharp squares.
    bool snaps = false;  ///< In a flat scene, unless it is turned, its edges go to the nearest of the picture's pixels.
    bool unlit = false;
};

struct FlatLight {
    Vec3 position;
    Color color;
    float intensity = 1;
    double radius = 5;
    float falloff = 1; ///< The power to which the share of the radius that is left is raised.
};

/// A scene for an orthographic camera, whose sprites are painted over each other in just their own colours, at the
/// picture's full size. Its meshes, if it has any, lie under the sprites of layer 0.
struct Flat {
    bool lit = false; ///< Whether sprites are multiplied by the light below.
    Color ambient;
    std::vector<FlatLight> lights;
};

} // namespace rondo::render
