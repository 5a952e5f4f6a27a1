// What a surface is made of: glTF's metallic-roughness model. Colours are sRGB.
#pragma once

#include <rondo/core/color.hpp>

#include <array>
#include <memory>

namespace rondo::render {

struct TextureResource;

/// A texture on the GPU, for the renderer that made it. Copies share it, and the last one frees it.
using Texture = std::shared_ptr<TextureResource>;

/// What is done with the alpha of a material's colour, its albedo map and the vertices.
enum class Alpha : std::uint8_t {
    Auto, ///< `Blend` if the colour or a vertex is not opaque; otherwise `Ignore`.
    Ignore,
    Cutout, ///< The surface has holes where it is under `cutoff`.
    Blend,
};

/// Each map multiplies the values that it goes with.
struct Material {
    Color color;
    float metalness = 0;
    float roughness = 0.5F;
    Color emissive{0, 0, 0}; ///< Added whatever the lights, and glows.
    float emissiveIntensity = 1;
    float opacity = 1; ///< Below 1 the surface is blended, whatever `alpha` says.

    Texture albedoMap;
    Texture normalMap; ///< Red points right along the texture, and green up it.
    Texture ormMap;    ///< Occlusion, roughness and metalness, in red, green and blue.
    Texture emissiveMap;
    std::array<float, 2> uvScale{1, 1}, uvOffset{};
    float normalScale = 1;
    float occlusionStrength = 1;
    bool occlusionUsesSecondUv = false;

    Alpha alpha = Alpha::Auto;
    float cutoff = 0.5F;
    bool doubleSided = false;
    bool unlit = false;       ///< Shows its colour as it is.
    bool castsShadows = true; ///< Unless it is blended.
    bool receivesShadows = true;
};

} // namespace rondo::render
