// What is sent for each copy of a mesh that is drawn. These match shaders/placement.wgsl.
#pragma once

#include "linear.hpp"

#include <rondo/render/material.hpp>

namespace rondo::render {

using Rows = std::array<std::array<float, 4>, 3>;

[[nodiscard]] inline Rows rowsOf(const Affine& map, Vec3 origin) {
    const auto row = [&](double Vec3::* axis) {
        return std::array{static_cast<float>(map.x.*axis), static_cast<float>(map.y.*axis),
                          static_cast<float>(map.z.*axis), static_cast<float>(origin.*axis)};
    };
    return {row(&Vec3::x), row(&Vec3::y), row(&Vec3::z)};
}

/// All that a solid mesh's shadow needs.
struct Placement {
    static constexpr std::uint32_t kUsesAlpha = 1 << 24, kBlended = 1 << 25, kUnlit = 1 << 26, kUnshadowed = 1 << 27,
                                   kSecondUv = 1 << 28, kNormalMapped = 1 << 29;

    Rows rows;                  ///< From the mesh's space to the world's, less the camera's position.
    std::uint32_t poseAndFlags; ///< Where its pose starts, in the 24 bits under the flags.
};

/// A material's numbers.
struct Finish {
    std::array<std::uint16_t, 4> color;
    std::array<float, 3> emissive;
    float normalScale;
    std::array<float, 2> uvScale, uvOffset;
    std::array<std::uint8_t, 4> factors; ///< Metalness, roughness, occlusion and cutoff.
};

struct Instance {
    Placement placement;
    Finish finish;
};

/// How many of a material's maps the shader reads.
enum class Shading : std::uint8_t { Plain, Painted, Mapped, Cutout };

/// What a pipeline must be made for.
struct Variant {
    static constexpr std::size_t kCount = 64;

    Shading shading = Shading::Plain;
    bool doubleSided = false, mirrored = false, blended = false, posed = false;

    [[nodiscard]] std::size_t index() const {
        return static_cast<std::size_t>(shading) << 4 | doubleSided << 3 | mirrored << 2 | blended << 1 | posed;
    }
    bool operator==(const Variant&) const = default;
};

class Group;

/// The material in force, ready for the draws that follow.
struct Paint {
    Finish finish{};
    std::uint32_t flags = 0;
    Variant variant;
    const Group* maps = nullptr;
    bool castsShadows = true;
    bool blendsVertices = true; ///< A mesh with a vertex that is not opaque is blended.

    /// All but `maps`.
    void set(const Material& material) {
        const float opacity = saturate(material.opacity);
        const bool usesAlpha = material.alpha == Alpha::Auto ? material.color.a < 1 : material.alpha != Alpha::Ignore;
        const auto [red, green, blue, alpha] = toLinear(material.color);
        const Int4 color = nearestSteps(Float4{red, green, blue, usesAlpha ? alpha * opacity : opacity}, 0xffff);
        const Int4 factors = nearestSteps(
            Float4{material.metalness, material.roughness, material.occlusionStrength, material.cutoff * opacity},
            0xff);
        finish = {.color = narrowed<std::uint16_t>(color),
                  .emissive = {},
                  .normalScale = material.normalScale,
                  .uvScale = material.uvScale,
                  .uvOffset = material.uvOffset,
                  .factors = narrowed<std::uint8_t>(factors)};
        if (material.emissive.r > 0 || material.emissive.g > 0 || material.emissive.b > 0)
            finish.emissive = rgb(toLinear(material.emissive, material.emissiveIntensity));

        variant = {.shading = material.alpha == Alpha::Cutout                                 ? Shading::Cutout
                              : material.normalMap || material.ormMap || material.emissiveMap ? Shading::Mapped
                              : material.albedoMap                                            ? Shading::Painted
                                                                                              : Shading::Plain,
                   .doubleSided = material.doubleSided,
                   .blended = opacity < 1 || (usesAlpha && material.alpha != Alpha::Cutout)};
        flags = (usesAlpha ? Placement::kUsesAlpha : 0) | (variant.blended ? Placement::kBlended : 0) |
                (material.unlit ? Placement::kUnlit : 0) | (material.receivesShadows ? 0 : Placement::kUnshadowed) |
                (material.occlusionUsesSecondUv ? Placement::kSecondUv : 0) |
                (material.normalMap ? Placement::kNormalMapped : 0);
        castsShadows = material.castsShadows;
        blendsVertices = material.alpha == Alpha::Auto;
    }
};

} // namespace rondo::render
