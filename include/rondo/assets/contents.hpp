// What there is to draw in a model: a catalogue of its bulk data, and how to put that together.
//
// Each node with a mesh draws all that mesh's parts, each with its own material.
#pragma once

#include <rondo/assets/outline.hpp>
#include <rondo/assets/splats.hpp>
#include <rondo/assets/texture.hpp>

namespace rondo::assets {

enum class AlphaMode : std::uint8_t { Opaque, Mask, Blend };

/// As in glTF. Colours are linear, and each factor multiplies its map.
struct Material {
    std::string name;
    std::array<float, 4> color{1, 1, 1, 1};
    float metalness = 0, roughness = 1;
    std::array<float, 3> emissive{};
    float emissiveStrength = 1;
    AlphaMode alphaMode = AlphaMode::Opaque;
    float alphaCutoff = 0.5F;
    bool doubleSided = false, unlit = false;
    float normalScale = 1, occlusionStrength = 1;
    bool occlusionUsesSecondUv = false;
    std::array<float, 2> uvScale{1, 1}, uvOffset{}; ///< Of the first UV, in that order.
    /// Textures. The ORM map has occlusion in red, roughness in green and metalness in blue.
    std::uint32_t albedoMap = kNone, normalMap = kNone, ormMap = kNone, emissiveMap = kNone;
};

/// What is known of a part before it is read.
struct PartInfo {
    std::uint32_t material = 0;
    std::uint32_t vertexCount = 0, indexCount = 0, detailCount = 0;
    std::uint32_t triangleCount = 0; ///< At full detail.
    std::uint32_t jointCount = 0;    ///< Its influences name only joints below this. Zero if it has none.
    std::uint32_t targetCount = 0;   ///< Its mesh's, or zero if no morph target moves this part.
    Point centre{};
    float radius = 0, morphReach = 0;

    [[nodiscard]] std::uint64_t bytes() const;
};

struct Mesh {
    std::uint32_t firstPart = 0, partCount = 0;
    std::vector<std::string> targets; ///< The names of its morph targets.
};

struct Skin {
    std::vector<std::uint32_t> joints; ///< Nodes.
    std::vector<Affine> inverseBinds;  ///< For each joint, from the mesh's space to the joint's.
};

struct Contents {
    static constexpr int kMaxTextureSide = 8192;

    std::vector<Mesh> meshes;
    std::vector<PartInfo> parts;
    std::vector<Material> materials;
    std::vector<TextureInfo> textures;
    std::vector<Skin> skins;
    CloudInfo cloud; ///< Gaussian splats, if its count is not zero. They belong to the first node.
};

/// The most that a part or a band holds, so that reading, checking and uploading one takes about a millisecond.
inline constexpr std::size_t kPieceBytes = 1 << 20;

/// Some rows of one level of a texture.
struct Band {
    std::uint32_t texture = 0;
    int level = 0, firstRow = 0, rowCount = 0;
};

} // namespace rondo::assets
